"""A double click, or Enter pressed twice, does a thing once."""

from random import Random

import pytest
from PySide6.QtCore import Qt

from panfire.gui.party.shop import buy_spot
from panfire.model.core.character import Character
from panfire.model.core.fight import Fight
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
