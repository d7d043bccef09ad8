from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from panfire.gui.combat import turn_order
from panfire.model.core import roster
from panfire.model.core.character import Character
from panfire.model.core.fight import Fight, combatants
from panfire.model.core.jotting import jot
from panfire.model.pancakes.state import Session
from tests.support.turns import Referee


def order(app):
    return [character.name for character in combatants(app.campaign, Character)]


def turn(app):
    fight = app.campaign.one(Fight)
    return fight.round, app.campaign.get(Character, fight.active).name


def improvise(app, name, count=1):
    app.click("Add to the fight")
    app.type("NPC's name", name)
    app.set("How many", count)
    app.click("Add this NPC")
    app.click("Done")


def drag(cards, row, to):
    first, last = (cards.visualRect(cards.cards.index(at)).center() for at in (row, to))
    QTest.mousePress(cards.viewport(), Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(cards.viewport(), last)
    QTest.mouseRelease(cards.viewport(), Qt.MouseButton.LeftButton, pos=last)


@pytest.fixture
def app(open_app, qtmodeltester):
    app = open_app("peril", sample=False)
    app.go("Combat")
    qtmodeltester.check(app.page.order.list.model())
    improvise(app, "Rat", 3)
    app.card_menu("Rats", "Split into singles")
    return app


def test_a_label_never_comes_back(app):
    app.card_menu("Rat 3", "Remove")
    improvise(app, "Rat")
    assert order(app) == ["Rat 1", "Rat 2", "Rat 4"]


def test_n_passes_the_turn_which_is_announced_and_survives_a_restart(app, monkeypatch):
    said = []
    monkeypatch.setattr(turn_order, "announce", lambda _, text: said.append(text))
    app.press("n", "n", "n", "n")
    assert said == ["Round 1: Rat 2’s turn", "Round 1: Rat 3’s turn", "Round 2: Rat 1’s turn", "Round 2: Rat 2’s turn"]
    app.reopen()
    assert turn(app) == (2, "Rat 2") and "Round 2" in app.text()


def test_removing_the_active_the_last_and_the_only_combatant(app):
    app.card_menu("Rat 1", "Remove")
    assert turn(app) == (1, "Rat 2")
    app.click("Next turn")
    app.card_menu("Rat 3", "Remove")
    assert turn(app) == (2, "Rat 2")
    app.card_menu("Rat 2", "Remove")
    assert "No fight" in app.text() and app.campaign.all(Character) == []


def test_cards_move_by_dragging_and_by_keyboard(app):
    cards = app.find("Turn order")
    drag(cards, 0, 2)
    assert order(app) == ["Rat 2", "Rat 3", "Rat 1"]
    cards.setFocus()
    app.press((Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier))
    assert order(app) == ["Rat 2", "Rat 1", "Rat 3"]
    assert turn(app) == (1, "Rat 2")  # nobody has acted, so the new leader begins


def test_once_dice_have_fallen_a_move_leaves_the_turn_where_it_is(open_app):
    app = open_app("peril")
    app.desk.run("fight.end")
    app.click("Start a fight")
    app.enter("Search the library", "bandit")
    app.click("Done")
    first = turn(app)
    app.click("Roll")
    drag(app.find("Turn order"), 0, 2)
    assert turn(app) == first
    app.desk.commit(jot("2d6", Random(1)))
    app.click("Discard")
    drag(app.find("Turn order"), 2, 0)
    drag(app.find("Turn order"), 0, 2)
    assert turn(app) == first


def test_a_long_order_shows_who_has_just_joined_and_then_whose_turn_it_is(app):
    system = app.desk.system
    thugs = [(system.quick_npc(f"Thug {chr(65 + number)}", {}), 1, False) for number in range(16)]
    app.desk.edit("Thugs", lambda edit: roster.add(edit, system, thugs))
    bar = app.find("Turn order").verticalScrollBar()
    app.click("Add to the fight")
    app.enter("NPC's name", "Troll")
    assert bar.value() == bar.maximum() > 0
    app.click("Done")
    assert bar.value() == 0


def test_conditions_hiding_and_fleeing_show_on_the_card(app):
    app.card_menu("Rat 2", "Add a condition")
    app.enter("Condition", "On fire")
    app.card_menu("Rat 2", "Hide")
    app.card_menu("Rat 1", "Fled")
    first, second, _ = app.find("Turn order").cards.rows
    assert "Fled" in first.spoken
    assert second.active and "On fire, Hidden from players" in second.spoken


def test_library_npcs_join_as_copies(open_app, qtmodeltester):
    app = open_app("pancakes")
    app.click("Add to the fight")
    qtmodeltester.check(app.find("NPCs to add").model())
    app.type("Search the library", "guard")
    app.click("Add from the library")
    assert order(app)[-1] == "Guard 4"


def test_the_log_names_only_those_who_really_join(open_app):
    app = open_app("pancakes")
    app.menu("Fight", "End the fight")
    app.desk.put("Stay at home", app.campaign.one(Session).but(absent=(app.character("Bo").id,)))
    app.click("Start a fight")
    assert app.campaign.log()[0].entry.text == "Cy Marrow, Dagny Voss and Mara Quill join the fight."


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", ["peril", "pancakes"])
def test_however_the_cards_are_handled_everyone_acts_once_a_round(open_app, game, seed):
    app, rng = open_app(game, sample=False), Random(seed)
    app.go("Combat")
    improvise(app, "Rat", 4)
    app.card_menu("Rats", "Split into singles")
    cards, referee, orders = app.find("Turn order"), Referee(app.campaign, app.desk.system), set()

    def pass_turn(_):
        cards.setFocus()
        app.press(Qt.Key.Key_Tab, "n")  # a list keeps letters for itself

    def arrows(row):
        cards.setFocus()
        app.press(Qt.Key.Key_Home, *[Qt.Key.Key_Down] * row)
        app.press(*[(rng.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]), Qt.KeyboardModifier.AltModifier)] * 2)

    def menu(row):
        one = referee.fight.order[row]
        lines = ["Move up", "Move down", "Back in the fight" if one.exit else "Out of the fight"]
        lines += ["Remove from the fight"] if len(order(app)) > 3 else []
        lines += [] if one.id in referee.had_turn else ["Give the turn"]
        app.card_menu(order(app)[row], line := rng.choice(lines))
        referee.look(given=one.id if line == "Give the turn" else "")

    def join(_):
        if len(order(app)) < 5:
            improvise(app, f"Bat{len(orders)}")

    moves = [pass_turn] * 4 + [arrows, menu, menu, join, lambda row: drag(cards, row, rng.randrange(3))]
    for _ in range(45):
        if game == "pancakes" and "Initiative for" in app.text() and not referee.fight.active:
            app.click("Roll")
            app.click("Apply")
            referee.look()
        rng.choice(moves)(rng.randrange(len(order(app))))
        app.settle()
        referee.look()
        orders.add(tuple(order(app)))
    assert referee.fight.round > 2 and len(orders) > 5
