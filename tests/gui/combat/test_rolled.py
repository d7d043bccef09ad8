"""A roll that waits for Apply is never left, moved or made by accident."""

from random import Random

import pytest
from PySide6.QtCore import Qt

from panfire.gui.pages.preferences import Preferences
from panfire.gui.widgets.box import Box
from panfire.model.core.fight import Fight
from panfire.model.pancakes.gear import Item
from tests.support import hands

ENTER = Qt.Key.Key_Return


@pytest.fixture(params=["pancakes", "peril"])
def app(open_app, request):
    app = open_app(request.param)
    app.desk.rng = Random(1)
    if request.param == "pancakes":
        app.press(ENTER, ENTER, ENTER)
    return app


def bystander(app):
    action = app.page.panel.action
    everyone = (one for row in app.page.order.list.rows for one in row.members or (row,))
    return next(one for one in everyone if one.id not in (action.attacker.who, action.defender.who))


def test_the_turn_waits_for_a_rolled_action(app):
    fight = app.campaign.one(Fight)
    app.click("Roll")
    app.press("n")
    assert app.campaign.one(Fight) == fight and "A roll is waiting" in app.window.banner.message
    app.click("Discard")
    app.press("n")
    assert app.campaign.one(Fight).active != fight.active and not app.window.banner.isVisible()


def test_a_click_on_another_combatant_asks_before_it_moves_the_dice(app):
    app.click("Roll")
    rolled, other = app.page.panel.action, bystander(app)
    app.target(other.name)
    assert app.page.panel.action == rolled
    app.click(f"Move them to {other.name}")
    assert app.page.panel.action.defender.who == other.id and "already rolled" not in app.text()


def test_a_rolled_action_ends_with_its_fight_and_comes_back_with_it(app):
    app.click("Roll")
    rolled = app.page.panel.action
    app.menu("Fight", "End the fight")
    assert "a roll not applied" in app.window.banner.message
    app.reopen()
    app.go("Combat")
    assert app.campaign.pending_kinds() == [] and "no longer in the campaign" not in app.text()
    app.click("Undo")
    assert app.page.panel.action == rolled


def test_choices_lapse_with_their_turn_even_before_the_combat_page_has_been_made(app):
    app.target(bystander(app).name)
    del app.window.workspace.pages["Combat"]
    app.desk.changed.disconnect()
    app.menu("Fight", "Next turn")
    assert app.campaign.pending_kinds() == []


def test_keys_go_to_the_add_panel_while_it_is_in_front(app):
    fight = app.campaign.one(Fight)
    app.click("Add to the fight")
    hands.click(app.find("NPC's name"))
    app.press("Cook", (ENTER, hands.CTRL))
    assert app.character("Cook").role == "extra" and app.campaign.pending_kinds() == []
    app.find("NPCs to add").setFocus()
    app.press("n", Qt.Key.Key_Escape)
    assert app.campaign.one(Fight).active == fight.active and "Roll" in app.names()


@pytest.mark.parametrize("name", ["Attacker", "Turn order"])
def test_a_letter_in_a_list_or_a_drop_down_does_not_pass_the_turn(app, name):
    fight = app.campaign.one(Fight)
    app.find(name).setFocus()
    app.press("n")
    assert app.campaign.one(Fight) == fight


@pytest.mark.parametrize("word", ["Roll", "Apply", "roll"])
def test_armor_does_not_take_over_the_command_that_it_is_named_after(open_app, word):
    app = open_app("pancakes")
    app.desk.rng = Random(1)
    app.click("Attack")
    victim = app.character(app.find("Defender").currentText())
    app.desk.put("Armor", victim.but(gear=(Item(name=word, kind="armor", am=1),)))
    app.press((ENTER, hands.CTRL))
    assert app.page.panel.action.faces and not app.page.panel.action.defender.bare
    app.press((ENTER, hands.CTRL))
    assert "attacks" in app.campaign.undo_label


def test_a_turn_that_is_refused_shows_the_roll_that_waits(app):
    app.click("Roll")
    rolled = app.page.kind
    app.click("Damage or heal")
    app.menu("Fight", "Next turn")
    assert app.page.kind == rolled and "A roll is waiting" in app.window.banner.message


def test_a_rows_menu_that_is_closed_gives_the_keyboard_back(app):
    order = app.page.order.list
    hands.click(order.viewport(), order.menu_spot(order.place_of(order.rows[0].id)).center())
    hands.press(Qt.Key.Key_Escape)
    app._come_back()
    assert app.find("Roll").hasFocus()


def test_with_the_largest_text_a_roll_brings_all_of_its_result_into_sight(open_app):
    Preferences().set("text_size", 150)
    app = open_app("pancakes")
    app.click("Attack")
    for die, face in (("attack", 10), ("defence", 2)):
        app.die(die, face)
    app.click("Roll")
    for _ in range(8):
        app.settle()
    card = next(box for box in app.visible(Box) if box.property("look") == "result")
    assert hands.in_sight(card)
