import pytest

from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight
from panfire.model.pancakes import sessions
from panfire.model.pancakes.actions import late_bennies
from panfire.model.pancakes.checks import Check
from panfire.model.pancakes.harm import Harm
from panfire.model.pancakes.initiative import ComingTo, Initiative
from panfire.model.pancakes.rules import FLUB, KICK
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Options, Session
from tests.model.pancakes.table import SWORD, Table, attack, hero

THIRTY_ONE = (4, 4, 4, 3, 4, 4, 3, 3, 2)
CHECK = Check(stance=Stance(who="Mara"))
REROLL = ("reroll", "Mara", "Mara's roll")


@pytest.fixture
def table():
    return Table(hero(gear=[SWORD]), hero("Bo"), hero("Guard", gear=[SWORD], npc=True))


def late(table, what, payer="Mara"):
    return next(
        action.accept(offer) for offer, action in late_bennies(table) if (offer.payer, offer.what) == (payer, what)
    )


def test_who_may_spend_on_an_npcs_attack(table):
    assert set(table.offers(table.throw(attack("Guard", "Mara"), 9, 1, 1, 1, 1, 1))) == {
        ("reroll", "GM", "Guard's attack"),
        ("force", "Mara", "Guard's attack"),
        ("reroll", "Mara", "Mara's defence"),
        ("reroll", "GM", "the damage"),
        ("force", "Mara", "the damage"),
    }


def test_the_gm_never_forces_a_player_to_reroll(table):
    offers = table.offers(table.throw(attack("Mara", "Guard"), 9, 1, 1, 1, 1, 1))
    assert [offer for offer in offers if offer[1] == "GM"] == [("reroll", "GM", "Guard's defence")]


def test_a_worse_roll_stands_until_the_bennies_run_out(table):
    action = table.throw(CHECK, 9)
    for face in (5, 3, 1):
        action = table.spend(action, REROLL, face)
    assert table.result(action).offers[0].why_not == "Mara has no bennies left."
    assert (table.apply(action).side.face, table["Mara"].bennies) == (1, 0)


@pytest.mark.parametrize("face", [FLUB, KICK])
def test_a_critical_is_never_rerolled(table, face):
    assert not table.offers(table.throw(CHECK, face))
    assert not table.offers(table.spend(table.throw(CHECK, 2), REROLL, face))


def test_a_cancel_brings_the_old_roll_back_and_cannot_be_cancelled(table):
    action = table.spend(table.throw(attack("Guard", "Mara"), 1, 9), ("reroll", "GM", "Guard's attack"), 10)
    action = table.spend(action, ("cancel", "Mara", "Guard's attack"))
    assert not [offer for offer in table.offers(action) if offer[0] == "cancel"]
    assert table.apply(action).attack.face == 1
    assert (table["Mara"].bennies, table.one(Session).gm_bennies) == (2, 1)


def test_a_bennie_that_is_taken_back_costs_nothing(table):
    action = table.spend(table.throw(CHECK, 9), REROLL, 2)
    assert table.apply(action.accept(table.result(action).offers[-1])).side.face == 9
    assert table["Mara"].bennies == 3


def test_bennies_lost_meanwhile_cannot_be_overspent(table):
    action = table.spend(table.throw(CHECK, 9), REROLL, 2)
    table.put(table["Mara"].but(bennies=0))
    assert table.result(action).change is None and "too few bennies" in table.result(action).blocked


def test_a_bennie_on_shared_damage_helps_only_its_spender(table):
    action = table.throw(Harm(targets=("Mara", "Bo"), dice=2), 3, 3)
    table.apply(table.spend(action, ("force", "Mara", "the damage to Mara"), 1, 1))
    assert (table["Mara"].hit_points, table["Bo"].hit_points) == (42, 38)


def test_a_late_bennie_puts_hurt_and_maimed_right_together(table):
    table.apply(attack("Guard", "Mara"), 9, 1, *THIRTY_ONE)
    assert (table["Mara"].hit_points, len(table["Mara"].injuries)) == (13, 1)
    table.apply(late(table, "the damage"), 3, 3, 3, 2)
    assert (table["Mara"].hit_points, table["Mara"].injuries, table["Mara"].bennies) == (33, (), 2)
    table.apply(late(table, "the damage", "GM"), 1, 1, 1, 1)
    table.apply(late(table, "the damage"), 2, 2, 2, 2)
    assert (table["Mara"].hit_points, table["Mara"].bennies, table.one(Session).gm_bennies) == (36, 1, 1)


def test_a_late_bennie_undoes_a_death(table):
    table.fight().put(table["Mara"].with_hit_points(20))
    table.apply(attack("Guard", "Mara").answer("Mara", dies=True), 9, 1, *THIRTY_ONE)
    assert table.one(Fight).combatant("Mara").exit == "dead"
    table.apply(late(table, "Mara's defence"), KICK)
    assert (table["Mara"].hit_points, table["Mara"].dead, table.one(Fight).combatant("Mara").exit) == (20, False, "")


def test_a_reopened_roll_keeps_the_options_that_it_was_made_under(table):
    table.put(table["Mara"].with_hit_points(4))
    table.apply(CHECK, 5)
    table.put(Options(hurt=False))
    assert table.apply(late(table, "Mara's roll"), 5).side.bonus == 0


def test_initiative_and_coming_to_reopen_too(table):
    table.fight().put(table["Bo"].with_hit_points(0))
    table.apply(Initiative(), 1, 5)
    table.apply(late(table, "Mara's initiative"), 9)
    assert [table.next_turn() for _ in range(3)] == ["Mara", "Guard", ""] and not late_bennies(table)
    table.apply(ComingTo(), 1)
    table.apply(late(table, "Bo's Coming To", "Bo"), 9)
    assert (table["Bo"].hit_points, table["Bo"].bennies) == (1, 2)


def test_an_edit_or_the_next_roll_closes_the_last_one(table):
    table.apply(CHECK, 5)
    reopened = late(table, "Mara's roll")
    table.put(table["Bo"].but(notes="Not in that roll"))
    assert late_bennies(table)
    table.put(table["Mara"].but(notes="Edited"))
    assert not late_bennies(table)
    table.apply(Check(stance=Stance(who="Bo")), 5)
    with pytest.raises(NotAllowed, match="too late"):
        table.result(reopened)


def test_a_session_cannot_be_started_twice(table):
    with pytest.raises(NotAllowed, match="still going"):
        sessions.start(table)
