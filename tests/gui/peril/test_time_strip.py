"""Each `click`, `press` and typed number here is one action, and `pick` and `choose` are two."""

import pytest
from PySide6.QtCore import Qt

from panfire.model.core import companions, roster
from panfire.model.core.fight import Danger
from panfire.model.core.tables import RandomTable, Row
from panfire.model.core.world import Chronicle
from panfire.model.peril import gear, light, meals
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import Scene, Turns
from tests.support import hands

RATS = RandomTable(name="Barrow wanderers", dice="d2", rows=(Row(low=1, high=2, text="2 [[Bandit]]s"),))


@pytest.fixture
def app(open_app):
    app = open_app("peril")
    world, desk = app.campaign, app.desk
    desk.edit("End", lambda edit: roster.end(edit, desk.system))
    desk.commit(companions.hire_new(world, desk.system, "Pib"))
    things = {"Ash Kettle": "3 rations", "Bryn Sloe": "Torches (2)", "Cole Harrow": "Rations x2", "Pib": "Rations x2"}
    desk.put("Pack", RATS, *(gear.with_line(one.with_items(()), things[one.name]) for one in party(app)))
    app.go("Party")
    return app


def party(app):
    return app.campaign.travellers(PerilCharacter)


def latest(app, count):
    return [logged.entry for logged in app.campaign.log(limit=count)]


def test_a_turn_is_one_action_and_one_undo_step_with_its_torch_and_its_table(app):
    app.desk.commit(light.set_lit(app.campaign, app.character("Bryn"), 0, True))
    app.pick("More for the party", "Roll a table")
    app.choose("Table to roll as turns pass", "Barrow wanderers")
    app.enter("Turns between rolls", "3")
    app.press(Qt.Key.Key_Escape)
    assert "Turns between rolls" not in app.names()

    place = app.find("A turn passes").pos()
    app.click("A turn passes")
    assert app.find("A turn passes").pos() == place
    hands.press(Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
    app.click("Ten minutes’ rest")
    assert "Session 4 · Day 12 · Turn 3" in app.text() and "3 turns left" in app.text()
    assert "Bryn Sloe’s Torch clock" in app.names()
    rolled, rest = latest(app, 2)
    assert rolled.live and rolled.text.startswith("Barrow wanderers: 2 [[Bandit]]s") and "Turn 3." in rest.text
    app.click("Undo")
    assert (app.campaign.one(Turns).turn, app.character("Bryn").items[0].turns_left) == (2, 4)

    app.click("I type dice")
    app.click("A turn passes")
    assert app.campaign.one(Turns).turn == 2
    app.press("1", Qt.Key.Key_Return)
    assert app.campaign.one(Turns).turn == 3 and "d2 shows 1" in latest(app, 1)[0].text


def test_a_meal_is_two_actions_and_one_for_each_who_is_unticked_and_the_morning_unticks_the_dangers(app):
    app.desk.put("Scene", Scene(dangers=(Danger(name="owls", secret=True),)))
    app.click("Things")
    app.click("Meal and sleep")
    assert "Bryn Sloe has no rations." in app.text()
    app.click("Cole Harrow eats a ration")
    app.click("Eat and sleep")
    assert [meals.rations_of(one) for one in party(app)] == [2, 0, 2, 1]
    assert "Day 13" in app.text() and not app.find("Secret danger: owls").isChecked()
    app.click("Undo")
    assert [meals.rations_of(one) for one in party(app)] == [3, 0, 2, 2]
    assert app.campaign.one(Chronicle).day == 12 and app.find("Secret danger: owls").isChecked()

    app.click("Meal and sleep")
    app.press(Qt.Key.Key_Return)
    app.click("Secret danger: owls")
    assert app.campaign.one(Scene).dangers == (Danger(name="owls", secret=True),)


def test_twenty_dangers_keep_to_one_row(app):
    strip = app.find("A turn passes").parentWidget()
    size = strip.size()
    app.desk.put("Scene", Scene(dangers=tuple(Danger(name=f"danger {at}") for at in range(20))))
    app.pick("More dangers", "danger 19")
    assert strip.size() == size and strip.minimumSizeHint().width() <= size.width()
    assert app.campaign.one(Scene).unticked == (Danger(name="danger 19"),)
    app.click("New scene")
    assert app.campaign.one(Scene) == Scene()


def test_a_second_light_is_lit_while_the_first_burns(app):
    app.desk.put("A lantern", gear.with_line(app.character("Ash"), "Lantern"))
    app.pick("Light a torch", "Bryn Sloe’s Torch")
    app.click("Light Ash Kettle’s Lantern")
    assert [who.name for who, _ in light.burning(app.campaign)] == ["Ash Kettle", "Bryn Sloe"]
    assert not any(name.startswith("Light ") for name in app.names())


def test_days_that_pass_bring_up_a_standing_spell_on_their_own_page(app):
    app.desk.run("game.pass-days")
    app.press("3", Qt.Key.Key_Return)
    assert "Standing for 4 days" in app.text()
    app.click("Let Briar Wall, on the ford be")
    assert "Standing for" not in app.text()
