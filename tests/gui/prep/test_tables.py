import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from panfire.gui.printing.dialog import PrintDialog
from panfire.model.core.tables import RandomTable, Row, table_for
from panfire.model.text.parsing import parse_line
from tests.support import live
from tests.support.window import open_app  # noqa: F401


@pytest.fixture
def app(open_app, qtmodeltester):  # noqa: F811
    app = open_app("peril", sample=False)
    app.go("Tables")
    qtmodeltester.check(app.page.list.rows)
    qtmodeltester.check(app.page.editor.rows)
    app.click("New table")
    app.type("Table's name", "<b>Beasts</b> & co")
    for text in ("A hare", "2d6 wolves", "A bear"):
        app.enter("Add a row", text)
    return app


def shown(app):
    table = app.campaign.get(RandomTable, app.page.current)
    return table.dice, [(row.faces, row.text) for row in table.rows]


def edit_cell(app, row, column, text):
    view = app.find("Rows")
    view.setFocus()
    view.setCurrentIndex(view.model().index(row, column))
    app.press(Qt.Key.Key_Return, text, Qt.Key.Key_Return)


def test_rows_are_added_edited_deleted_and_undone(app):
    edit_cell(app, 0, 1, "A stoat")
    assert shown(app) == ("1d3", [("1", "A stoat"), ("2", "2d6 wolves"), ("3", "A bear")])
    app.press(Qt.Key.Key_Delete)
    assert shown(app) == ("1d2", [("1", "2d6 wolves"), ("2", "A bear")])
    app.campaign.undo()
    edit_cell(app, 2, 0, "5-6")
    assert "1d3 cannot roll 5–6" in app.text()
    app.click("Renumber")
    assert shown(app) == ("1d4", [("1", "A stoat"), ("2", "2d6 wolves"), ("3–4", "A bear")])


def test_bad_edits_are_refused_beside_the_field(app):
    before = shown(app)
    edit_cell(app, 0, 0, "six")
    assert "“six” is not a roll" in app.text()
    app.type("Table's dice", "2000d6")
    assert "at most 1,000 dice" in app.text() and shown(app) == before


def test_real_dice_are_asked_for_in_turn_and_the_result_is_logged(app):
    app.enter("Table’s dice: <b>Beasts</b> & co, d3", "4")
    assert "A d3 cannot show “4”: type 1 to 3." in app.text()
    app.press("2", Qt.Key.Key_Return)
    assert app.campaign.log() == [] and "In <b>Beasts</b> & co, 2d6" in app.text()
    app.press("7", Qt.Key.Key_Return)
    assert app.campaign.log()[0].entry.text == "<b>Beasts</b> & co: 7 (2d6) wolves\n1d3 shows 2"
    app.press("2", Qt.Key.Key_Return)
    app.click("Roll")
    assert len(app.campaign.log()) == 2 and "(2d6) wolves" in app.campaign.log()[0].entry.text


def test_a_rows_dice_roll_and_the_row_is_still_edited_in_place(app):
    live.click_in_log(app, "Roll 2d6", "Rows")
    assert app.campaign.log()[0].entry.text.startswith("2d6: ")
    edit_cell(app, 1, 1, "1d4 bats")
    app.press(Qt.Key.Key_Space)
    live.choose(app, "Roll 1d4")
    assert app.campaign.log()[0].entry.text.startswith("1d4: ")


def test_only_the_rows_in_sight_are_read(app):
    rows = tuple(Row(low=at, high=at, text=f"2d6 [[Rat {at}]]s") for at in range(1, 1001))
    app.desk.put("Add", RandomTable(id="long", name="Long", dice="1d1000", rows=rows))
    parse_line.cache_clear()
    app.desk.open(RandomTable.kind, "long")
    app.settle()
    assert 5 < parse_line.cache_info().currsize < 60


def test_search_covers_names_and_rows(app):
    app.page.list.setFocus()
    app.press("H", "ARE wolves", Qt.Key.Key_Return)
    assert app.campaign.log()[0].entry.text.startswith("<b>Beasts</b> & co: ")
    assert [table.name for table in app.page.list.rows.rows] == ["<b>Beasts</b> & co"]
    app.type("Search tables", "zzzz")
    assert "Nothing found" in app.text()


def test_roles_are_chosen_from_either_side_and_fall_back_on_deletion(app):
    roles, mine = app.desk.system.table_roles(), app.page.current
    app.choose("Use for", "Mishaps")
    app.click("Roles")
    app.choose("Table for Dooms", "Beasts")
    assert [table_for(app.campaign, roles[key]).id for key in ("mishaps", "dooms")] == [mine, mine]
    app.click("Roles")
    app.pick("More for this table", "Delete")
    assert table_for(app.campaign, roles["dooms"]) == roles["dooms"].table


def test_printing_opens_on_this_table(app):
    app.pick("More for this table", "Print")
    [dialog] = [
        widget for widget in QApplication.topLevelWidgets() if isinstance(widget, PrintDialog) and widget.isVisible()
    ]
    assert list(dialog.form.order.ids) == [app.page.current]
    dialog.close()


def test_the_row_that_came_up_is_in_sight_under_the_result(open_app):  # noqa: F811
    app = open_app("peril", sample=False)
    app.go("Tables")
    app.page._prompt.take_keyboard()
    app.press("20\n")
    for _ in range(4):
        app.settle()
    view = app.page.editor.view
    assert view.currentIndex().row() == 19
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()).center())


def test_a_new_table_is_named_and_filled_without_the_mouse(app):
    app.click("New table")
    app.press("Weather", Qt.Key.Key_Return, "Rain", Qt.Key.Key_Return, "Fog", Qt.Key.Key_Return)
    table = app.campaign.get(RandomTable, app.page.current)
    assert (table.name, [row.text for row in table.rows]) == ("Weather", ["Rain", "Fog"])
