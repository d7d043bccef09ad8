from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from panfire.model.campaign.campaign import Campaign
from panfire.model.core import conditions, roster
from panfire.model.core.character import Character
from panfire.model.core.condition import Condition, read_condition
from panfire.model.core.edit import Edit
from panfire.model.core.elapsing import elapse
from panfire.model.core.errors import BadInput
from panfire.model.core.fight import Fight
from panfire.model.pancakes.wrap_up import WrapUp
from panfire.model.peril import passing
from panfire.model.systems import system_for
from tests.support.playing import change_of
from tests.support.scuffle.system import SYSTEM
from tests.support.scuffle.tavern import GUARD, fight_of


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("Grappled -2, 2 rounds", "Grappled −2 · 2 rounds"),
        ("Grappled, −2 for two rounds", "Grappled −2 · 2 rounds"),
        ("grappled (-2; 2 RDS)", "Grappled −2 · 2 rounds"),
        ("2 rounds grappled-2", "Grappled −2 · 2 rounds"),
        ("Blessed +1 to all rolls for a day", "Blessed +1 · 1 day"),
        ("Poisoned", "Poisoned"),
        ("Burning 1d6", "Burning · 1d6 a round"),
        ("Burning, 1d4+1 damage each round, 3 rounds", "Burning · 1d4+1 a round · 3 rounds"),
        ("Bleeding 2 a round", "Bleeding · 2 a round"),
        ("Bleeding -2 hp/round", "Bleeding · 2 a round"),
        ("Poisoned -1, takes 3 damage per round for 4 turns", "Poisoned −1 · 3 a round · 4 turns"),
        ("(-2) Grappled", "Grappled −2"),
        ("Flat-footed", "Flat-footed"),
        ("Held by Guard 2", "Held by Guard 2"),
        ("Turned around, dazed", "Turned around, dazed"),
        ("Żółć <b>", "Żółć <b>"),
    ],
)
def test_a_condition_is_understood_as_typed(typed, label):
    condition = read_condition(typed)
    assert condition.label == label
    assert read_condition(condition.text) == condition


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("-2, 2 rounds", "a name"),
        ("Stunned 1d4 rounds", "Roll the 1d4 first"),
        ("Asleep 2 hours", "rounds, turns or days"),
        ("Slow -1 -2", "one modifier"),
        ("Slow 2 rounds, 3 days", "one duration"),
        ("Slow 0 rounds", "from 1 to"),
        ("Slow -200", "modifier runs"),
        ("x" * 600, "at most 500"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_condition(typed)


@given(st.lists(st.sampled_from([*"ab-+,()/ 0129d", "round", "day", " damage ", "for ", "−", "٣"]), max_size=14))
def test_any_line_is_read_or_refused(parts):
    world = fight_of("A", "B")
    with suppress(BadInput):
        conditions.add(world, SYSTEM, ["A"], "".join(parts), Random(1))
        [held] = world.get(Character, "A").conditions
        assert Condition.model_validate(held.model_dump()) == held
        roster.next_round(world, SYSTEM)


def held(world, id):
    return [one.label for one in conditions.of(world, world.get(Character, id))]


def give(world, id, text, system=SYSTEM):
    conditions.add(world, system, [id], text, Random(1))


def test_it_counts_down_says_when_it_ends_and_is_offered_again():
    world = fight_of("A", "B")
    give(world, "B", "grappled -2 for two rounds")
    assert world.entries[-1].text == "B: Grappled −2, 2 rounds, until round 2 ends"
    roster.next_round(world, SYSTEM)
    assert held(world, "B") == ["Grappled −2 · 1 round"]
    roster.next_round(world, SYSTEM)
    assert held(world, "B") == [] and world.entries[-1].text == "Grappled ends for B."
    assert conditions.offered(world) == ("Grappled −2, 2 rounds",)


def test_one_that_comes_after_its_bearers_turn_lasts_through_their_next():
    world = fight_of("A", "B")
    roster.next_turn(world, SYSTEM)
    give(world, "A", "Stunned, 1 round")
    roster.next_round(world, SYSTEM)
    assert held(world, "A") == ["Stunned · 1 round"]
    roster.next_round(world, SYSTEM)
    assert held(world, "A") == []


def test_it_outlasts_the_fight_until_a_longer_time_passes():
    world = fight_of("A", "B")
    for text in ("Poisoned", "Dazed, 3 rounds", "Cursed, 2 days"):
        give(world, "A", text)
    roster.end(world, SYSTEM)
    assert held(world, "A") == ["Poisoned", "Dazed · 3 rounds", "Cursed · 2 days"]
    elapse(world, "day")
    assert held(world, "A") == ["Poisoned", "Cursed · 1 day"]


def test_one_of_the_same_name_takes_its_place_and_a_bare_name_can_be_ended():
    world = fight_of("A", "B")
    roster.set_condition(world, "A", "Prone", True)
    give(world, "A", "Slow -1")
    give(world, "A", "slow -3")
    assert held(world, "A") == ["Slow −3", "Prone"]
    conditions.end(world, ["A"], "prone")
    assert held(world, "A") == ["Slow −3"]


def test_a_foes_condition_is_not_told_to_the_players():
    world = fight_of("A")
    [guard] = roster.join(world, SYSTEM, GUARD)
    give(world, guard.id, "Burning 1d6, 1 round")
    roster.next_round(world, SYSTEM)
    told = [entry for entry in world.entries if "Burning" in entry.text]
    assert len(told) == 3 and not any(entry.public for entry in told)


@pytest.mark.parametrize("key", ["pancakes", "peril"])
def test_damage_is_taken_as_each_round_ends_and_is_the_same_however_often_it_is_worked_out(key):
    system, world = system_for(key), Edit()
    system.set_up(world)
    hero = system.generate(world, Random(1))
    world.put(hero)
    roster.add(world, system, [(hero, 1, False)])
    give(world, hero.id, "Burning, 2 a round, 2 rounds", system)
    for _ in range(3):
        roster.next_round(world, system)
    gauge = system.gauge(world, world.get(Character, hero.id))
    assert gauge.current == gauge.maximum - 4
    give(world, hero.id, "Acid 1d6", system)
    once, again = Edit(world), Edit(world)
    roster.next_round(once, system)
    roster.next_round(again, system)
    assert once.change("") == again.change("") and once.one(Fight).round == 5
    assert 1 <= gauge.current - system.gauge(once, once.get(Character, hero.id)).current <= 6


def test_in_pancakes_its_d4s_ace():
    written = ("1d4", "2d4+1", "d4!", "1d40", "1d6", "4")
    assert [system_for("pancakes").damage_dice(one) for one in written] == ["1d4!", "2d4!+1", "d4!", "1d40", "1d6", "4"]


@pytest.mark.parametrize("game", ["pancakes", "peril"])
@pytest.mark.parametrize("fight_goes_on", [False, True])
def test_rounds_end_with_the_session_unless_the_fight_goes_on(tmp_path, game, fight_goes_on):
    campaign = Campaign.create(tmp_path / "one.panfire", game, sample=True)
    edit, hero = Edit(campaign), campaign.party(Character)[0]
    edit.put(hero.but(conditions=(read_condition("Dazed -2, 2 rounds"), read_condition("Blessed for a day"))))
    if not fight_goes_on:
        roster.end(edit, campaign.system)
    campaign.commit(edit.change("Daze"))
    if game == "peril":
        campaign.commit(passing.end_session(campaign))
    else:
        campaign.commit(change_of(campaign, WrapUp(session=1).rolled(campaign, Random(1))))
    left = [one.name for one in campaign.get(Character, hero.id).conditions]
    assert left == ["Dazed"] * fight_goes_on + ["Blessed"]
    campaign.close()
