"""Commands and pages by id, `Desk.open`, and Back."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from panfire.gui.pages.game import Place
from panfire.gui.shell.commands import MENUS
from panfire.gui.widgets.controls import Command
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter
from panfire.model.core.tables import RandomTable
from panfire.model.peril.state import Casting, CharacterClass

ESC = Qt.Key.Key_Escape


@pytest.fixture
def app(open_app):
    return open_app("peril")


@pytest.mark.parametrize("key", ["pancakes", "peril"])
def test_every_command_has_an_id_of_its_own_and_no_two_share_a_shortcut(open_app, key):
    menus = open_app(key).window.menus
    commands = menus.commands.all()
    ids, keys = [one.id for one in commands], [key for key, _ in menus.shortcuts()]
    assert len(set(ids)) == len(ids) and len(set(keys)) == len(keys)
    assert all(id.partition(".")[0] in MENUS and not id.partition(".")[2].isdigit() for id in ids)
    assert [action.objectName() for menu in menus.menus.values() for action in menu.actions() if action.text()] == ids


def test_commands_and_pages_with_the_same_captions_stay_apart(open_app, monkeypatch):
    game, ran = type(open_app("peril").desk.game), []
    twins = [Command("Quit", lambda at=at: ran.append(at), id=f"game.twin-{at}") for at in range(2)]
    monkeypatch.setattr(game, "commands", lambda *_: twins)
    monkeypatch.setattr(game, "pages", lambda _: {"tomes": Place("Library", "sparkles", lambda _: QLabel("Tomes"))})
    app = open_app("peril")
    app.window.menus.commands.run("game.twin-1")
    assert ran == [1]
    app.click("Library page", 0)
    assert "Tomes" in app.text()
    app.click("Library page", 1)
    assert "From numbers" in app.text()


def test_each_kind_of_thing_opens_and_back_returns(app):
    campaign, combat = app.campaign, app.page
    table, chosen = campaign.all(RandomTable)[-1], campaign.all(CharacterClass)[-1]
    [encounter, *_], [casting, *_] = campaign.all(Encounter), campaign.all(Casting)
    for kind, id, shown in [
        (RandomTable.kind, table.id, lambda: app.find("Table's name").text() == table.name),
        (Encounter.kind, encounter.id, lambda: app.find("Encounter's name").text() == encounter.name),
        ("npc", campaign.characters("Toll knight")[0].id, lambda: app.page.npcs.view.chosen[0].name == "Toll knight"),
        (Character.kind, app.character("Ash").id, lambda: app.find("Name").text() == "Ash Kettle"),
        (CharacterClass.kind, chosen.id, lambda: app.find("Class name").text() == chosen.name),
        (Casting.kind, casting.id, lambda: casting.label in app.text()),
    ]:
        app.desk.open(kind, id)
        assert shown(), kind
        app.press(ESC)
        assert app.page is combat and "Back to Combat" not in app.names()


def test_back_retraces_jumps_to_a_sheet_as_it_was_scrolled(app):
    first, second = app.campaign.all(RandomTable)[:2]
    app.desk.open_character(app.character("Ash").id)
    app.type("GM notes", "Cursed")
    sheet, scroll = app.page, app.page.findChild(QScrollArea).verticalScrollBar()
    scrolled = scroll.value()
    app.desk.open(RandomTable.kind, first.id)
    app.desk.open(RandomTable.kind, second.id)
    app.click("Back to Tables")
    assert app.find("Table's name").text() == first.name
    app.click("Back to Combat")
    assert app.page is sheet and scroll.value() == scrolled > 0


def test_back_passes_over_the_sheet_of_someone_who_has_gone_and_the_rail_starts_afresh(app):
    table, ash = app.campaign.all(RandomTable)[0], app.character("Ash")
    app.desk.put("Twin", ash.but(id="twin"))
    app.desk.open_character("twin")
    app.desk.open(RandomTable.kind, table.id)
    app.click("Undo")
    app.press(ESC)
    assert app.window.workspace.rail.current == "Combat" and not app.window.workspace.tasks
    app.desk.open(RandomTable.kind, table.id)
    app.go("Party")
    app.press(ESC)
    assert app.window.workspace.rail.current == "Party"


@pytest.mark.parametrize("key", ["pancakes", "peril"])
def test_a_task_that_is_asked_for_twice_is_left_by_one_escape(open_app, key):
    app = open_app(key)
    combat = app.page
    for _ in range(2):
        app.desk.run("game.pass-days")
    assert app.page is not combat
    app.press(Qt.Key.Key_Escape)
    assert app.page is combat
