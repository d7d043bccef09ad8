"""Find, and the pins in the side panel."""

import pytest
from PySide6.QtCore import Qt

from panfire.gui.cli import main
from panfire.gui.pages.live.card_view import CardView
from panfire.gui.shell.find import Find
from panfire.model.campaign.finding import Finder
from panfire.model.core import company, journal
from panfire.model.core.change import Change
from panfire.model.core.notebook import NotebookPage, Pin, Pins
from panfire.model.core.tables import RandomTable, Row
from tests.support import hands, live, notebook

ENTER, ESC = Qt.Key.Key_Return, Qt.Key.Key_Escape
TEXT = "A grave.\n\n## The larder\nHere **Élodie’s** zither lies in brine.\n- [ ] Found\n\n## Stair\nWet."


@pytest.fixture
def app(open_app):
    app = open_app("peril")
    pages = [
        NotebookPage(id="kurgan", name="The Kurgan", text=TEXT, aliases=("Salt tomb",)),
        NotebookPage(id="road", name="Road to the kurgans", text="Long."),
        NotebookPage(id="widow", name="Widow", text="Her son went into the kurgan."),
    ]
    table = RandomTable(id="t", name="Kurgan wanderers", dice="1d1", rows=(Row(low=1, high=1, text="A quagga"),))
    app.desk.put("Write", *pages, table, company.person(app.desk.system, "Zoë Fixer").but(notes="An ostler"))
    app.desk.commit(journal.note("They camp by the kurgan."))
    return app


def find(app, qtbot, words):
    app.press((Qt.Key.Key_K, hands.CTRL), words)
    [finder] = app.visible(Find)
    qtbot.waitUntil(lambda: not finder._reading.running)
    return [found.thing.label for found in finder.results.rows]


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("kurgan", ["The Kurgan", "Kurgan wanderers", "Road to the kurgans", "Widow", "Session 4"]),
        ("kurgna", ["The Kurgan"]),
        ("salt tomb", ["The Kurgan"]),
        ("elodie's zither", ["The Kurgan"]),
        ("zoe", ["Zoë Fixer"]),
        ("ostler", ["Zoë Fixer"]),
        ("quagga", ["Kurgan wanderers"]),
        ("next turn", ["Next turn"]),
        ("2d6+1", ["Roll 2d6+1"]),
    ],
)
def test_the_best_match_comes_first(app, qtbot, words, best):
    assert find(app, qtbot, words)[: len(best)] == best


def test_enter_opens_a_page_at_the_match_with_its_card_as_preview_and_back_returns(app, qtbot):
    combat = app.page
    find(app, qtbot, "zither")
    qtbot.waitUntil(lambda: "The larder’s card" in app.names())
    assert app.find("The larder’s card").toPlainText().startswith("Here Élodie’s zither")
    app.press(ENTER)
    assert app.page.shown_record == ("page", "kurgan") and not app.visible(Find)
    app.press(ESC)
    assert app.page is combat


def test_enter_rolls_tables_and_dice_and_does_commands_without_leaving(app, qtbot):
    combat, focused = app.page, app.window.focusWidget()
    for words, logged in (("kurgan wand", "A quagga"), ("3d6 gold", "gold"), ("random char", "joined the party")):
        find(app, qtbot, words)
        app.press(ENTER)
        assert logged in app.campaign.log(limit=1)[0].entry.text and app.page is combat
    find(app, qtbot, "zzzzqq")
    assert "Nothing found" in app.text()
    app.press(ENTER, ESC)
    assert not app.visible(Find) and app.window.focusWidget() is focused
    find(app, qtbot, "kurgan wand")
    app.press((ENTER, Qt.KeyboardModifier.ShiftModifier))
    assert app.find("Table's name").text() == "Kurgan wanderers"


def test_what_is_written_later_is_found_and_what_is_undone_is_not(app):
    finder = Finder(app.campaign)
    list(finder.reading())
    app.desk.put("Write", app.campaign.get(NotebookPage, "road").but(text="A xebec is moored here."))
    assert [found.excerpt for found in finder.find("xebec")] == ["A xebec is moored here."]
    app.desk.undo()
    assert finder.find("xebec") == []


def test_the_command_prints_a_kind_and_a_name_to_a_line(app, capsys):
    assert main(["find", str(app.path), "kurgan"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["page\tThe Kurgan", "table\tKurgan wanderers"] and lines[-1].startswith("journal\tSession 4: ")
    assert main(["find", str(app.path), "zzzzqq"]) == 1
    assert capsys.readouterr() == ("", "panfire: Nothing was found for “zzzzqq”.\n")


def test_a_pinned_section_stays_live_across_screens_and_restarts(app):
    app.desk.open("page", "kurgan")
    notebook.row_menu(app, "The larder", "Pin this section")
    app.go("Party")
    app.card_menu("Ash", "Pin in the side panel")
    app.reopen()
    assert "Wet" not in app.text() and "Ash Kettle’s card" in app.names()
    app.click("Fold Ash Kettle")
    live.click(app, "Tick Found")
    assert "[x] Found" in app.campaign.get(NotebookPage, "kurgan").text
    app.click("Unpin The larder")
    app.click("Unpin Ash Kettle")
    assert not app.window.workspace.pinned.isVisible()


def test_typing_in_the_headers_field_finds(app):
    app.find("Find anything").setFocus()
    app.press("kurgan")
    assert app.find("Find").text() == "kurgan" and app.find("Find anything").text() == ""
    app.press(ESC)
    hands.click(app.find("Find anything"))
    app.press("the kurgan", ENTER)
    assert notebook.open_page(app).id == "kurgan"


def test_a_long_pin_leaves_the_others_in_sight(app):
    long = NotebookPage(id="long", name="Saga", text="A line.\n\n" * 80)
    pins = (Pin(kind="page", id="kurgan", heading="Stair"), Pin(kind="page", id="long"))
    app.desk.commit(Change("Pin", put=(long, Pins(pins=pins))))
    for _ in range(8):  # each round lays out one more level
        app.settle()
    short = app.find("Stair’s card")
    assert hands.in_sight(short) and not short.verticalScrollBar().maximum()
    assert app.find("Saga’s card").height() > 3 * short.height()


def test_no_rules_card_breaks_a_word(open_app):
    app = open_app("pancakes", sample=False)
    card = CardView(app.desk, tallest=9_000)
    card.setParent(app.window)
    card.resize(328, 600)  # as in Find
    card.show()
    broken = []
    for topic in app.campaign.links.directory.topics():
        if "|" not in app.campaign.links.rules[topic.id]:
            continue
        card.show_thing(topic)
        live.views(app)
        block = card.view.document().begin()
        while block.isValid():
            card.view.document().documentLayout().blockBoundingRect(block)
            starts = [block.layout().lineAt(at).textStart() for at in range(1, block.layout().lineCount())]
            broken += [block.text() for at in starts if block.text()[at - 1 : at + 1].isalnum()]
            block = block.next()
    assert card.thing and broken == []
