"""The preparation screens: frames that end with their contents, whole words, and the same controls everywhere."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QPlainTextEdit

from panfire.gui.prep.importing import import_files, import_text
from panfire.model.core.notebook import Pins
from panfire.model.core.packs import PackLabel
from panfire.model.core.tables import RandomTable, Row
from panfire.model.exchange.export import pack_json
from panfire.model.exchange.packs import making
from tests.model.exchange.homebrew.samples import CLASS
from tests.support import live

TAKEN = "has this name, so a link to it asks which you mean"


def laid_out(app):
    for _ in range(8):  # each round lays out one more level
        app.settle()


def test_a_table_that_takes_anothers_name_is_told_so_until_it_has_its_own(app):
    app.go("Tables")
    app.click("New table")
    app.type("Table's name", "Omens")
    app.click("New table")
    assert TAKEN not in app.text()
    app.type("Table's name", "omens")
    assert f"Another table {TAKEN}, and other tables cannot roll it." in app.text()
    app.type("Table's name", "Omens at sea")
    assert TAKEN not in app.text()


@pytest.mark.parametrize(("tab", "noun"), [("Encounters", "encounter"), ("Spells", "spell"), ("Gear", "gear")])
def test_the_librarys_entries_are_told_of_namesakes_too(open_app, tab, noun):
    app = open_app("peril", sample=False)
    app.go("Library")
    app.click(tab)
    for is_second in (False, True):
        app.click(f"New {noun}")
        app.type(f"{noun.capitalize()}'s name", "Ember")
        assert (TAKEN in app.text()) == is_second


def test_npcs_encounters_and_tables_are_pinned_where_they_are_shown(app):
    app.go("Library")
    app.click("Pin Bouncer")
    app.click("Encounters")
    assert QApplication.focusWidget() is app.find("Saved encounters")
    app.click("Pin Last orders")
    app.go("Tables")
    table = app.page.editor.table
    app.click(f"Pin {table.label}")
    assert [pin.kind for pin in app.campaign.one(Pins).pins] == ["character", "encounter", table.kind]
    app.click(f"Unpin {table.label}")
    assert len(app.campaign.one(Pins).pins) == 2


def test_a_tables_frame_ends_with_its_rows_as_they_come_and_go(app):
    app.go("Tables")
    app.click("New table")
    rows = app.page.editor.view

    def spare():
        laid_out(app)
        return rows.viewport().height() - rows.verticalHeader().length()

    for text in ("Rain", "A long wind " * 30, "Hail"):
        app.enter("Add a row", text)
        assert spare() == 0
    rows.selectRow(1)
    app.click("Delete rows")
    assert (spare(), rows.model().rowCount()) == (0, 2)


def test_roles_that_share_a_hint_show_it_once(open_app):
    app = open_app("peril", sample=False)
    app.go("Tables")
    app.click("Roles")
    assert app.text().count("Rows worsen as they go") == 1
    assert "Rows worsen as they go" in app.find("Table for Rending Wounds").toolTip()


def test_a_classs_card_ends_with_its_text_or_else_scrolls(open_app):
    app = open_app("peril", sample=False)
    app.go("Library")
    app.click("Classes")
    laid_out(app)
    text = app.find("The class")
    assert text.verticalScrollBar().maximum() > 0
    app.window.resize(1920, 1080)
    laid_out(app)
    assert text.height() == text.text_height


def test_the_boxes_of_a_class_that_is_coming_in_are_as_tall_as_their_words(open_app):
    app = open_app("peril", sample=False)
    import_text(app.desk, CLASS.replace("Whoever grabs you sneezes.", "Whoever grabs you sneezes, and sneezes. " * 4))
    laid_out(app)
    areas = app.visible(QPlainTextEdit)
    assert [area.accessibleName() for area in areas if area.verticalScrollBar().maximum()] == []
    skills = app.find("Skills")
    before = skills.height()
    skills.setFocus()
    app.press("Fishing", Qt.Key.Key_Return)
    laid_out(app)
    assert skills.height() > before


def test_the_journals_note_is_as_wide_as_the_page(app):
    app.go("Journal")
    note, export = app.find("New note"), app.find("Export as Markdown…")
    laid_out(app)
    assert note.mapToGlobal(note.rect().topRight()).x() == export.mapToGlobal(export.rect().topRight()).x()


def test_what_a_pack_leaves_alone_is_offered_by_name(open_app, tmp_path):
    app, path = open_app("pancakes"), tmp_path / "Crew.json"
    npcs = [thing.key for thing in making.choices(app.campaign) if thing.noun == "NPC"]
    pack = making.make(app.campaign, PackLabel(name="Crew"), making.gather(app.campaign, npcs))
    path.write_text(pack_json(app.desk.system, pack), "utf-8")
    import_files(app.desk, [path])
    laid_out(app)
    *names, _all = (stop.text() for stop in app.page.tab_stops() if isinstance(stop, QCheckBox))
    assert len(names) >= len(npcs) and names == sorted(names)


def test_a_thing_that_a_table_gives_can_be_handed_out_from_its_result(open_app):
    app = open_app("peril")
    table = RandomTable(name="Pockets", dice="d2", rows=(Row(low=1, high=2, text="Crowbar"),))
    app.desk.put("New table", table)
    app.desk.open(table.kind, table.id)
    app.click("Roll")
    assert "Put Crowbar in the stash" in [spot.label for spot in app.find("Result").spots]


def test_a_task_has_the_only_way_back(open_app):
    app = open_app("peril")
    app.desk.open("npc", app.character("Bog bride").id)
    assert "Back to Combat" in app.names()
    import_text(app.desk, CLASS)
    assert "Back to Combat" not in app.names()
    app.click("Back")
    assert "Back to Combat" in app.names()


def test_a_classs_card_gives_each_letter_once(open_app):
    app = open_app("peril")
    app.go("Library")
    app.click("Classes")
    text = "\n".join(view.toPlainText() for view in live.views(app))
    assert text.count("A:") == 1 and "A: +1 magic die, +2 spells" in text
