"""What the room in a window of 1920 by 1080 is used for."""

import pytest

from panfire.gui.widgets.typed import typing
from tests.gui.test_every_screen import faults_of
from tests.support import live


@pytest.fixture
def app(open_app):
    app = open_app("peril")
    app.window.resize(1920, 1080)
    return app


def cards(app):
    for _ in range(6):  # they are drawn after the rest has been painted
        app.settle()
    return [view.accessibleName() for view in live.views(app) if view.accessibleName().endswith("’s card")]


def test_a_fight_has_a_second_row_of_cards_which_follows_the_turn(app):
    assert cards(app) == ["Owlbear’s card", "Ash Kettle’s card", "Bandit’s card", "Bryn Sloe’s card"]
    assert faults_of(app) == []
    app.card_menu("Cole", "Give the turn")
    assert "Cole Harrow’s card" in cards(app)
    app.window.resize(1280, 680)
    assert cards(app) == ["Owlbear’s card"]


def test_the_partys_notes_are_written_under_its_grid_and_a_side_list_widens(app):
    app.go("Party")
    cards(app)
    app.type("Bryn Sloe’s GM notes", "Owes the reeve")
    assert app.character("Bryn").gm_notes == "Owes the reeve" and faults_of(app) == []
    app.click("Undo")
    assert app.find("Bryn Sloe’s GM notes").toPlainText() == app.character("Bryn").gm_notes == ""
    app.go("Tables")
    wide = app.page.list.width()
    app.window.resize(1280, 680)
    cards(app)
    assert (wide, app.page.list.width()) == (396, 264)
    app.go("Party")
    cards(app)
    assert "Bryn Sloe’s GM notes" not in app.names()


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_a_builder_gains_the_notes_as_its_window_grows(open_app, game):
    app = open_app(game, sample=False)
    app.menu("Edit", "New character")
    assert "GM notes" not in app.names()
    app.window.resize(1920, 1080)
    app.type("GM notes", "A spy")
    assert app.page.character.gm_notes == "A spy"
    app.window.resize(1280, 680)
    app.settle()
    app.press(" for hire")
    typing.flush()
    assert app.page.character.gm_notes == "A spy for hire"


def test_notes_that_are_being_written_stay_when_the_window_shrinks(app):
    app.go("Party")
    cards(app)
    app.type("Bryn Sloe’s GM notes", "Owes")
    app.window.resize(1280, 680)
    cards(app)
    app.press(" the reeve")
    typing.flush()
    assert app.character("Bryn").gm_notes == "Owes the reeve"
    assert not app.find("Bryn Sloe’s GM notes").visibleRegion().isEmpty()
