"""A double click, or Enter pressed twice, does a thing once."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from panfire.gui.party.shop import buy_spot
from panfire.gui.peril.slot_grid import use_spot
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.world import Chronicle
from tests.support import hands

ENTER = Qt.Key.Key_Return


@pytest.fixture
def app(open_app):
    app = open_app("peril")
    app.desk.rng = Random(1)
    return app


@pytest.mark.parametrize("slip", ["Enter twice", "double click"])
def test_a_hidden_foe_is_added_once_and_never_in_sight(app, slip):
    before = app.campaign.one(Fight).ids
    app.click("Add to the fight")
    app.click("Hidden from players")
    app.type("Search the library", "bog")
    if slip == "Enter twice":
        app.find("Search the library").setFocus()
        app.press(ENTER, ENTER)
    else:
        hands.double_click(app.find("Add from the library"))
    assert [one.hidden for one in app.campaign.one(Fight).order if one.id not in before] == [True]


def test_hidden_stays_ticked_until_the_adding_is_done(app):
    before = app.campaign.one(Fight).ids
    app.click("Add to the fight")
    app.click("Hidden from players")
    app.press((ENTER, hands.CTRL), (ENTER, hands.CTRL))
    assert [one.hidden for one in app.campaign.one(Fight).order if one.id not in before] == [True, True]
    app.go("Notebook")
    app.go("Combat")
    saved = app.campaign.all(Encounter)
    app.choose("A saved encounter", "Lights on the fen")
    joined = [one for one in app.campaign.one(Fight).order if one.id not in before]
    assert len(joined) == 5 and all(one.hidden for one in joined) and app.campaign.all(Encounter) == saved
    app.click("Add to the fight")
    assert not app.find("Hidden from players").isChecked()


def test_the_second_click_on_a_menus_line_does_not_reach_what_was_under_it(app):
    app.click("More for this fight")
    menu = QApplication.activePopupWidget()
    line = menu.actionGeometry(next(one for one in menu.actions() if one.text() == "Foes go first")).center()
    spot, pressed = app.window.mapFromGlobal(menu.mapToGlobal(line)), []
    cover = QPushButton(app.window, clicked=lambda: pressed.append(True))
    cover.setGeometry(app.window.rect())
    cover.show()
    QCursor.setPos(menu.mapToGlobal(line))
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=line)
    hands.click(cover, spot)
    assert app.campaign.undo_label == "Foes go first" and not pressed
    hands.click(cover, spot)
    assert pressed


def test_roll_does_not_go_on_to_apply(app):
    fight = app.campaign.one(Fight)
    hands.double_click(app.find("Roll"))
    assert app.page.panel.action.faces and app.campaign.one(Fight) == fight and not app.campaign.undo_label


def test_ending_a_session_does_not_start_the_next(app):
    app.menu("Fight", "End the fight")
    hands.double_click(app.find("End session"))
    assert not app.campaign.one(Chronicle).in_session


def test_undo_takes_every_click_of_a_quick_run(app):
    app.go("Party")
    hands.double_click(app.find("Random character"))
    assert len(app.campaign.party(Character)) == 4
    app.click("Random character")
    hands.double_click(app.find("Undo"))
    assert len(app.campaign.party(Character)) == 3


def test_the_shop_buys_only_what_was_chosen_and_once(app):
    def bought():
        return sum(" buys " in row.entry.text for row in app.campaign.log())

    app.press((Qt.Key.Key_K, hands.CTRL), "shop", ENTER, ENTER)
    assert bought() == 0
    app.press("rope", ENTER, ENTER)
    assert bought() == 1
    wares = app.find("For sale")
    hands.double_click(wares.viewport(), buy_spot(wares.visualRect(wares.currentIndex())).center())
    assert bought() == 2


def test_use_one_uses_one(app):
    ash = app.character("Ash Kettle")
    app.desk.open_character(ash.id)
    grid = app.find("Inventory")
    at = next(at for at, slot in enumerate(grid.slots.rows) if slot.usable)
    hands.double_click(grid.viewport(), use_spot(grid.visualRect(grid.slots.index(at))).center())
    assert "Rations × 2" in [item.tally for item in app.character("Ash Kettle").items]
