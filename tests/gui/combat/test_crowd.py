"""Groups, sides, conditions and the spare room on the combat page."""

from functools import partial
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from panfire.gui.pages.preferences import Preferences
from panfire.gui.widgets.controls import Button
from panfire.model.core import conditions, roster
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight, Group
from tests.support import live
from tests.support.counting import at_most
from tests.support.hands import CTRL

ENTER = Qt.Key.Key_Return


def crowd(app):
    """Twenty in nine rows, in place of the sample's fight."""
    system, party = app.desk.system, app.campaign.party(app.desk.system.character_type)
    foes = {name: system.quick_npc(name, {}) for name in ("Guard", "Hound", "Baron", "Petrus", "Sniper")}
    foes["Guard"] = foes["Guard"].but(morale=2, notes="Never shoots upwards.")
    foes["Baron"] = foes["Baron"].but(important=True, gm_notes="Has the only parachute.")
    details = {"Guard": {"count": 8}, "Hound": {"count": 5}, "Petrus": {"side": "ally"}, "Sniper": {"hidden": True}}
    encounter = Encounter(
        name="Gondola",
        notes="- [ ] The lights go out",
        groups=tuple(Group(npc=npc.id, **details.get(name, {})) for name, npc in foes.items()),
    )

    def write(edit):
        roster.end(edit, system)
        edit.put(*foes.values(), encounter, *(system.generate(edit, Random(1)) for _ in range(4 - len(party))))
        roster.start_encounter(edit, system, encounter)
        roster.give_turn(edit, party[0].id)

    app.desk.edit("Crowd", write)
    app.settle()
    return app


def rows(app):
    return [row.name for row in app.find("Turn order").rows][4:]


@pytest.fixture
def app(open_app):
    return crowd(open_app("peril"))


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_twenty_fit_in_nine_rows_beside_the_foes_cards_and_the_notes(open_app, game):
    app = crowd(open_app(game))
    order = app.find("Turn order")
    assert (len(app.campaign.one(Fight).order), len(order.rows), order.verticalScrollBar().maximum()) == (20, 9, 0)
    app.target("Guard 3")
    assert [pip.targeted for pip in order.rows[4].members] == [False, False, True, *[False] * 5]
    for words in ("Never shoots upwards.", "Has the only parachute.", "The lights go out"):
        assert words in app.text()
    live.click(app, "Tick The lights go out")
    assert [one.notes for one in app.campaign.all(Encounter) if one.name == "Gondola"] == ["- [x] The lights go out"]


def test_a_group_is_opened_by_key_and_split_joined_and_turned_from_its_menu(app):
    app.press((Qt.Key.Key_T, CTRL), Qt.Key.Key_End, *[Qt.Key.Key_Up] * 3, Qt.Key.Key_Right)
    assert rows(app)[:4] == ["Guards", "Hounds", "Hound 1", "Hound 2"]
    app.press(Qt.Key.Key_Down, Qt.Key.Key_Left)
    app.card_menu("Guard 8", "Side: ally")
    app.card_menu("Hounds", "Split in two")
    assert rows(app)[:4] == ["Guards", "Guard 8", "Hounds", "Hounds"]
    app.card_menu("Hounds", "Join with their like")
    assert rows(app)[:4] == ["Guards", "Guard 8", "Hounds", "Baron"]


def test_a_condition_is_typed_refused_beside_its_field_and_offered_again(app):
    app.card_menu("Ash", "Add a condition")
    app.press("Grappled 1d4 rounds\n")
    assert "Roll the 1d4 first" in app.text()
    app.enter("Condition", "Grappled -2, 2 rounds")
    assert "Grappled −2 · 2 rounds" in app.find("Turn order").rows[0].spoken
    app.card_menu("Hounds", "Add a condition")
    app.click("Add Grappled −2, 2 rounds")
    assert app.character("Hound 5").conditions[0].modifier == -2
    app.card_menu("Ash", "End “Grappled”")
    assert app.character("Ash").conditions == ()


def test_morale_is_one_click_and_the_flight_another(app):
    app.desk.rng = Random(1)
    app.target("Guards")
    app.click("Roll Guard’s morale")
    assert app.campaign.log()[0].entry.text.startswith("Guards: morale breaks")
    app.click("Guard flees")
    assert app.find("Turn order").rows[4].standing == "0 of 8 up"


def test_a_foe_takes_another_name_for_the_players(app):
    app.card_menu("Guards", "Another name")
    app.press("Shadow\n")
    assert app.character("Guard 2").public_label == "Shadow 2"
    app.card_menu("Guards", "the true name")
    assert app.character("Guard 2").public_label == "Guard 2"


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_a_row_whose_attacker_or_target_has_gone_drops_out_and_the_other_dice_stay(open_app, game):
    app = crowd(open_app(game))
    app.card_menu("Guards", "Give the turn")
    app.click("Roll")
    rolled = app.page.panel.action
    app.card_menu("Guards", "Open the group")
    app.card_menu("Guard 2", "Remove from the fight")
    app.card_menu("Guard 3", "Dead")
    app.card_menu("Petrus", "Remove from the fight")
    left = app.page.panel.action
    assert len(left.pairs) == 5 and left.faces == rolled.faces and "5 Guards attack" in app.text()


def test_the_end_is_offered_when_no_foe_is_left(app):
    for name in ("Guards", "Hounds", "Baron", "Sniper"):
        assert "End the fight" not in app.names()
        app.card_menu(name, "Fled")
    assert "Nobody is left to attack" in app.text() and "Roll" not in app.names()
    app.target("Bryn")
    assert app.page.panel.targets == (app.character("Bryn").id,) and "Roll" in app.names()
    app.click("End the fight")
    assert not app.campaign.one(Fight).running


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_after_all_on_one_eight_attack_three_in_five_actions_and_a_row_turns_in_one_click(open_app, game):
    app = crowd(open_app(game))
    party = app.campaign.party(Character)
    app.card_menu("Guards", "Give the turn")
    app.page.panel.set(app.page.panel.action.all_on(party[3].id).but(hand_picked=False))  # as it is then proposed
    with at_most(3):
        for one in party[:3]:
            app.target(one.name)
    assert app.page.panel.targets == tuple(one.id for one in party[:3])
    with at_most(1):
        app.click("Guard 2 attacks Petrus")
    assert app.page.panel.action.pairs[1].target == app.character("Petrus").id
    app.settle()
    assert app.page.panel.spare.height() >= 180
    app.click("All on one")
    app.target(party[3].name)
    assert app.page.panel.targets == (party[3].id,)


def test_a_conditions_real_dice_are_typed_as_the_round_ends_and_undone_with_it(app):
    ash = app.character("Ash")
    app.desk.edit("Burn", lambda edit: conditions.add(edit, app.desk.system, [ash.id], "Burning 2d6", Random(1)))
    app.click("I type dice")
    app.menu("Fight", "Next round")
    app.press("7", ENTER)
    app.click("Undo")
    assert app.campaign.pending_kinds() == [] and app.page.kind == "peril_melee"
    app.click("Redo")
    app.press("n")
    assert "damage is waiting" in app.window.banner.message
    app.press("7", ENTER, ENTER)
    assert (app.character("Ash").defense, app.campaign.one(Fight).round) == (ash.defense - 7, 2)
    app.card_menu("Ash", "Add a condition")
    app.press("Prone", ENTER, ENTER)
    assert app.campaign.pending_kinds() == []


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_a_whole_group_is_picked_for_damage_in_one_write(open_app, game):
    app, writes = crowd(open_app(game)), []
    app.click("Damage or heal")
    app.desk.pending_changed.connect(lambda: writes.append(1))
    app.target("Guards")
    assert (len(app.page.panel.targets), len(writes)) == (8, 1)


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_with_the_largest_text_and_many_enemies_a_rolled_row_is_one_whole_line(open_app, game):
    Preferences().set("text_size", 150)
    app = crowd(open_app(game))
    system, hounds = app.desk.system, [app.character(f"Hound {number}").id for number in range(1, 6)]
    guards = [app.character(f"Guard {number}").id for number in range(1, 9)]

    def write(edit):
        roster.set_side(edit, hounds, "ally")
        conditions.add(edit, system, guards, "Blinded", Random(1))
        conditions.add(edit, system, guards[1:2], "Grappled -2", Random(1))

    app.desk.edit("Muddle", write)
    app.card_menu("Guards", "Give the turn")
    app.desk.rng = Random(7)
    app.pick("Guard 1’s target", "Attack Hound 5")
    assert app.page.panel.action.pairs[0].target == hounds[4]
    app.click("Roll")
    assert "All: Blinded" in app.text() and "#2: Grappled −2" in app.text()
    app.settle()
    assert not app.page.panel.findChild(QScrollArea).horizontalScrollBar().maximum()
    assert len({button.y() for button in app.visible(Button) if button.property("look") == "target"}) == 1


def test_the_pip_of_one_who_fled_is_not_that_of_one_who_fell(app):
    order, looks = app.find("Turn order"), []
    for exit in ("fled", "out"):
        id = app.character("Guard 3").id
        app.desk.edit("Leave", partial(roster.set_exits, system=app.desk.system, ids=[id], exit=exit))
        app.settle()
        looks.append(order.viewport().grab(order.place_of(id)).toImage())
    assert looks[0] != looks[1]


def test_a_copy_who_came_alone_is_the_first_of_the_group_that_joins_them(open_app):
    app = open_app("peril")
    app.click("Add to the fight")
    for typed in ("famine wolf", "2 famine wolves"):
        app.enter("Search the library", typed)
    app.click("Done")
    app.card_menu("Famine wolves", "Give the turn")
    captions = [one.text() for one in app.visible(Button) if one.text().startswith("#")]
    assert captions == ["#1", "#2", "#3"]
