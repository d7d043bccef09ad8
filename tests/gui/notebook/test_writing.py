"""Making, writing, filing and reading pages."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from panfire.gui.notebook.last_open import INTERRUPTED, WRITING, LastOpen
from panfire.gui.shell import drops
from panfire.gui.widgets.keystrokes import typing
from panfire.model.core.notebook import PAGE_LIMIT, NamedPicture, NotebookPage
from panfire.model.exchange.documents.web import markdown_from
from panfire.model.text import tree
from panfire.model.text.parsing import parse
from tests.support import hands, live, notebook
from tests.support.hands import CTRL
from tests.support.notebook import listed, open_page

ENTER, TAB, ESC = Qt.Key.Key_Return, Qt.Key.Key_Tab, Qt.Key.Key_Escape
SWITCH = (Qt.Key.Key_E, CTRL)
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def app(open_app):
    app = open_app("peril", sample=False)
    app.go("Notebook")
    app.click("Write a page")
    app.press("Barrow", ENTER)
    return app


def text(app):
    typing.flush()
    return open_page(app).text


def paste(app, **parts):
    data = QMimeData()
    for kind, part in parts.items():
        getattr(data, f"set{kind[0].upper()}{kind[1:]}")(part)
    QApplication.clipboard().setMimeData(data)
    app.press((Qt.Key.Key_V, CTRL))
    QApplication.clipboard().clear()


def test_a_page_is_named_written_and_read_one_key_apart_and_is_there_after_quitting_mid_sentence(app):
    app.press("## Hall\nRoll 2d6 for", SWITCH)
    assert listed(app) == ["Barrow", "  Hall"] and live.spots(app) == ["Roll 2d6"]
    app.press(SWITCH, (Qt.Key.Key_End, CTRL), " the ur")
    app.reopen()
    app.go("Notebook")
    assert app.find("Page’s text").toPlainText() == "## Hall\nRoll 2d6 for the ur"


def test_lists_go_on_indent_and_end(app):
    app.press("- [ ] a\nb\n", TAB, "c\n", (Qt.Key.Key_Backtab, SHIFT), "\n1. one\ntwo\n\nPlain")
    assert text(app) == "- [ ] a\n- [ ] b\n    - [ ] c\n\n1. one\n2. two\n\nPlain"


def test_a_marker_that_is_typed_after_enter_gave_one_is_there_once(app):
    app.press("1. a\n2. 2 rats\n5. c\n\n- d\n- e\n1. f")
    assert text(app) == "1. a\n2. 2 rats\n5. c\n\n- d\n- e\n- 1. f"
    app.press("\n\n- [ ] g\n- [x] h")
    assert text(app).endswith("\n- [ ] g\n- [x] h")


def test_the_toolbar_and_its_keys_write_markdown_and_take_it_off_again(app):
    app.press("Forty urns", (Qt.Key.Key_B, CTRL))
    assert text(app) == "Forty **urns**"
    app.press((Qt.Key.Key_B, CTRL), (Qt.Key.Key_I, CTRL))
    app.click("Read aloud")
    assert text(app) == "> [!read] Forty *urns*"
    for tool, line in (
        ("Heading", "## Forty *urns*"),
        ("Box to tick", "- [ ] Forty *urns*"),
        ("Box to tick", "Forty *urns*"),
    ):
        app.click(tool)
        assert text(app) == line


def test_two_brackets_offer_names_and_then_headings(app):
    app.desk.put("Write", NotebookPage(name="Salt Market", text="## Fish stalls\n## Inn"))
    app.press("See [[mark")
    assert "Salt Market (page)" in app.text()
    app.press(ENTER, " and [[Salt Market#", Qt.Key.Key_Down, TAB, " or [[s", ESC, "\n")
    assert text(app) == "See [[Salt Market]] and [[Salt Market#Inn]] or [[s\n"


def test_after_a_count_foes_are_offered_first_and_the_middle_of_a_word_is_a_last_resort(app):
    pages = [NotebookPage(name=name) for name in ("Wolfsbane", "Werewolf lore")]
    app.desk.put("Write", app.desk.system.quick_npc("Starving wolf", {}), *pages)
    app.press("[[wol")
    assert "Werewolf lore (page)" not in app.text()
    app.press(ENTER, " 2d6 [[wol", ENTER, " [[rewo", ENTER)
    assert text(app) == "[[Wolfsbane]] 2d6 [[Starving wolf]] [[Werewolf lore]]"


def test_undo_takes_a_paste_back_by_itself_and_leaves_the_cursor_there(app):
    app.press("One. Three.", *[Qt.Key.Key_Left] * 6)
    hands.paste("Two. ")
    app.press((Qt.Key.Key_Z, CTRL), "2. ")
    assert text(app) == "One. 2. Three."


def test_a_browsers_headings_lists_and_tables_are_kept_and_an_editors_colours_are_not(app):
    html = "<h2>Inn</h2><ul><li>Ale <b>cheap</b></li></ul>"
    html += "<table><tr><td>d4</td><td>Find</td></tr><tr><td>1</td><td>Key</td></tr></table>"
    paste(app, html=f"{html}<script>steal()</script>", text="Inn Ale")
    assert text(app) == "## Inn\n\n- Ale **cheap**\n\n| d4 | Find |\n| --- | --- |\n| 1 | Key |"
    paste(app, html='<div><span style="color:red">*a*</span></div>', text="\n*a*")
    assert text(app).endswith("|\n*a*")


def test_pasted_and_dropped_pictures_are_stored_in_the_campaign(app, plan):
    paste(app, imageData=QImage(str(plan)))
    paste(app, urls=[QUrl.fromLocalFile(plan)])
    app.press(SWITCH)
    (dropped := QMimeData()).setUrls([QUrl.fromLocalFile(plan)])
    drops.take(app.window, dropped)
    original = plan.read_bytes()
    plan.unlink()
    app.reopen()
    app.go("Notebook")
    assert [spot for spot in live.spots(app) if "Open" in spot] == [
        f"Open {name}.png" for name in ("Pasted picture", "barrow", "barrow 2")
    ]
    assert original in [app.campaign.picture(one.picture) for one in app.campaign.all(NamedPicture)]


def test_a_picture_gets_a_paragraph_of_its_own_and_a_folder_is_left_to_the_window(app, plan):
    hands.paste("| a |\n|---|\n| 1 |")
    paste(app, urls=[QUrl.fromLocalFile(plan)])
    assert text(app).endswith("| 1 |\n\n![[barrow.png]]")
    (folder := QMimeData()).setUrls([QUrl.fromLocalFile(plan.parent)])
    assert not app.find("Page’s text").canInsertFromMimeData(folder)


def test_text_stands_beside_a_picture_in_a_wide_page(app, plan):
    paste(app, urls=[QUrl.fromLocalFile(plan)])
    hands.paste("\n- Roll 1d4\n\n" + "Salt.\n\n" * 20 + "Roll 1d6")
    app.press(SWITCH)
    reader = app.find("Page")
    beside, picture, _, below = map(reader.place_of, reader.spots)
    assert beside.right() < picture.left() and beside.top() < picture.bottom() < below.top()


def test_writing_that_the_window_closed_on_goes_on_where_it_stopped(app):
    app.press("Half a")
    app.go("Party")
    assert LastOpen.read(app.desk.drafts).mode == WRITING
    app.go("Notebook")
    app.reopen()
    assert LastOpen.read(app.desk.drafts).mode == INTERRUPTED
    app.go("Notebook")
    app.press(" word")
    assert text(app) == "Half a word"


def test_too_long_a_paste_is_refused_whole(app):
    app.press("Kept")
    hands.paste("word " * (PAGE_LIMIT // 5))
    assert text(app) == "Kept" and "1,000,000 characters" in app.window.banner.message


def test_pages_are_filed_by_typing_dragging_and_renaming_a_folder(app):
    app.type("Folder", "Places/ Fen/")
    app.type("Also called", "the grave, Old Salt")
    notebook.write(app, "Annis", "Wants [[old salt]] opened.")
    assert listed(app) == ["Annis", "Places", "  Fen", "    Barrow"] and live.spots(app) == ["Open Barrow"]
    hands.drag(app.find("Pages").viewport(), notebook.row_of(app, "Annis"), notebook.row_of(app, "Places"))
    notebook.row_menu(app, "Places", "Rename…")
    app.press("Marsh", ENTER)
    assert listed(app) == ["Marsh", "  Annis", "  Fen", "    Barrow"]
    notebook.pick(app, "Marsh")
    assert listed(app) == ["Marsh"]
    app.press(Qt.Key.Key_Right)
    assert len(listed(app)) == 4


def test_a_link_to_a_heading_scrolls_there_and_back_returns_to_the_same_place(app):
    filler = "\n\n".join(["Salt."] * 60)
    notebook.write(app, "Rooms", f"{filler}\n\n## 4. Larder\n{filler}")
    notebook.write(app, "Town", f"{filler}\n\nGo to [[Rooms#Larder]].")
    reader = app.find("Page")
    live.click(app, "Open Rooms")
    assert reader.top_line() == 120 and "Open Town" in live.spots(app) and "Mentioned in Town" in app.text()
    app.press(SWITCH)
    assert app.find("Page’s text").top_line() == 120
    app.press(ESC, ESC)
    assert open_page(app).name == "Town" and reader.verticalScrollBar().value() > 500


def test_deleting_the_open_page_shows_another_and_undo_brings_it_back(app):
    notebook.write(app, "Town", "Near [[Barrow]].")
    notebook.pick(app, "Barrow")
    app.pick("More for this page", "Delete")
    assert listed(app) == ["Town"] and live.spots(app) == ["Make Barrow"]
    app.click("Undo")
    assert listed(app) == ["Barrow", "Town"] and live.spots(app) == ["Open Barrow"]


def test_a_long_page_is_set_in_slices_and_a_link_and_back_both_reach_its_end(app, qtbot):
    long = "Salt and stone.\n\n" * 900 + "## Last room\nRoll 3d8 in [[Town]]."
    notebook.write(app, "Long", long)
    qtbot.waitUntil(lambda: "Roll 3d8" in live.spots(app) and "  Last room" in listed(app))
    app.desk.put("Write", NotebookPage(name="Longer", text=long))
    notebook.write(app, "Town", "[[Longer#Last room]]")
    live.click(app, "Open Longer")
    reader = app.find("Page")
    assert live.views(app)
    place = reader.place_of(reader.spots[0])
    assert reader.viewport().rect().contains(place)
    live.click(app, "Open Town")
    app.press(Qt.Key.Key_Escape)
    assert live.views(app) and reader.place_of(reader.spots[0]) == place


def test_a_page_set_in_slices_is_laid_out_as_it_would_be_at_once(app, monkeypatch):
    kinds = ["## Room", "Salt.", "- [ ] One\n- Two", "> [!read] Hush.", "|a|b|\n|-|-|\n|1|2|", "---", "Dangers: smoke"]
    text = "\n\n".join(f"{one}\n\n{other}" for one in kinds for other in kinds)
    layouts = []
    for size in (1, 10**9):
        monkeypatch.setattr("panfire.gui.pages.live.typesetting._SLICE", size)
        notebook.write(app, f"Page {size}", text)
        reader = app.find("Page")
        live.views(app)
        layouts.append((reader.toPlainText(), reader.text_height, [reader.place_of(one) for one in reader.spots]))
    assert layouts[0] == layouts[1]


@pytest.mark.parametrize("size", [1, 3_000])
def test_a_tick_leaves_the_page_where_it_was(app, monkeypatch, size):
    monkeypatch.setattr("panfire.gui.pages.live.typesetting._SLICE", size)
    befores = ["## Room", "Salt.", "> [!read] Hush.", "|a|b|\n|-|-|\n|1|2|", "---"] * 3
    notebook.write(app, "Clues", "".join(f"{one}\n\n- [ ] Clue {at}.\n\n" for at, one in enumerate(befores)))
    reader, ticks = app.find("Page"), []

    def layout():
        live.views(app)
        return reader.toPlainText(), reader.text_height, [reader.place_of(spot) for spot in reader.spots]

    live.click(app, "Tick Clue 14.")
    before = layout()
    for at in range(13, 8, -1):
        next(spot for spot in reader.spots if spot.label == f"Tick Clue {at}.").run()
        ticks.append(layout() == before and f"Untick Clue {at}." in live.spots(app))
    assert reader.verticalScrollBar().value() and all(ticks)


def test_a_folder_that_is_dropped_on_the_window_comes_in_as_pages(app, qtbot, tmp_path):
    (vault := tmp_path / "Vault").mkdir()
    (vault / "Town.md").write_text("Near [[Barrow]].", encoding="utf-8")
    (dropped := QMimeData()).setUrls([QUrl.fromLocalFile(vault)])
    drops.take(app.window, dropped)
    qtbot.waitUntil(lambda: "Import" in app.names())
    app.click("Import")
    qtbot.waitUntil(lambda: live.spots(app) == ["Open Barrow"])


def test_a_long_pages_outline_catches_up_when_it_is_read(app):
    hands.paste("## Hall\n" + "Salt and stone.\n\n" * 7_000)
    typing.flush()
    app.press(SWITCH)
    assert listed(app) == ["Barrow", "  Hall"]


def test_tab_goes_from_cell_to_cell_and_leaves_from_an_empty_row(app):
    app.click("Table")
    app.press("[[Ash|A]]", TAB, "Owes ten", TAB, "Bo", TAB, "x", (Qt.Key.Key_Backtab, SHIFT), "Bryn", TAB, TAB)
    assert text(app).split("---|\n")[1] == "| [[Ash|A]] | Owes ten |\n| Bryn | x |\n|  |  |\n"
    writer = QApplication.focusWidget()
    app.press(TAB, TAB)
    assert QApplication.focusWidget() is not writer


def test_the_die_in_a_grids_corner_rolls_a_row(app):
    paste(app, text="## Omens\n\n| d4 | Sign |\n|---|---|\n| 1-3 | Crows |\n| 4 | Crows again |\n")
    app.press(SWITCH)
    live.click(app, "Roll d4")
    assert app.campaign.log()[0].entry.text.startswith("Omens: Crows")


def test_a_pages_monster_is_offered_to_the_library(app):
    prose = "# Vault\nWet steps go down into the dark, where something drips.\n\n# Cistern\n"
    paste(app, text=f"{prose}Brine Monk: AC 7 [12], HD 1+1, Att flail (1d6), ML 8\n")
    app.press(SWITCH)
    app.pick("More for this page", "Its tables and monsters")
    live.choose(app, "Add Brine Monk to the library")
    pages = app.campaign.all(NotebookPage)
    app.click("Import")
    assert app.campaign.all(NotebookPage) == pages
    assert [row.name for row in app.campaign.characters("brine")] == ["Brine Monk"]
    [page] = [page for page in pages if "Brine Monk" in page.text]
    app.desk.put("Write", page := page.but(text=f"{page.text}\nBrine Abbot: AC 7 [12], HD 3, Att flail (1d6), ML 9\n"))
    app.desk.import_wanted.emit(page.text)
    app.click("Import")
    assert [row.name for row in app.campaign.characters("brine")] == ["Brine Abbot", "Brine Monk"]


def test_a_button_that_was_clicked_is_not_left_selected(app):
    notebook.write(app, "Clues", "- [ ] A clue.")
    live.click(app, "Tick A clue.")
    assert "Untick A clue." in live.spots(app) and not app.find("Page").textCursor().hasSelection()


@pytest.mark.parametrize(
    ("keys", "written"),
    [
        (("Bring a lamp", "B", " now"), "Bring a **lamp** now"),
        (("She is ", "B", "very", "B", " angry"), "She is **very** angry"),
        (("She is ", "I", "very ", "I", "angry"), "She is *very* angry"),
        (("She is ", "B", "B", "calm"), "She is calm"),
        (("A ", "B", "I", "hot", "I", "B", " day"), "A ***hot*** day"),
        (("He said it", Qt.Key.Key_Left, Qt.Key.Key_Left, "B", "never ", "B"), "He said **never** it"),
        (((Qt.Key.Key_K, CTRL | SHIFT), "Gull]] now"), "[[Gull]] now"),
        (("lamp", Qt.Key.Key_Left, "B", "!"), "**lamp**!"),
    ],
)
def test_typing_on_after_bold_or_italic_loses_nothing(app, keys, written):
    marks = {"B": (Qt.Key.Key_B, CTRL), "I": (Qt.Key.Key_I, CTRL)}
    app.press(*(marks.get(key, key) for key in keys))
    assert text(app) == written


def test_a_bar_in_a_pasted_tables_cell_stays_in_it():
    html = "<table><tr><th>Foe</th><th>N</th></tr><tr><td>Rats | <b>mice</b></td><td>2</td></tr></table>"
    [grid] = parse(markdown_from(html))
    assert [tree.plain(cell) for cell in grid.rows[1]] == ["Rats | mice", "2"]
