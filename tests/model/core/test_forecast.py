from collections import Counter
from itertools import cycle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from panfire.model.core.condition import Condition
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Encounter, Fight, Group
from panfire.model.core.forecast import Estimate, Forecast, forecasts, matchup
from panfire.model.core.system import Simulation, Trial, ended
from panfire.model.systems import SYSTEMS, system_for
from tests.support.scuffle.system import SYSTEM, Options, Scuffler
from tests.support.scuffle.tavern import GUARD, fight_of

ONE_GUARD = Encounter(groups=(Group(npc="guard"),))


def duel(hero, foe, *records, **choices):
    world = fight_of("A")
    world.put(foe, *records)
    return matchup(world, SYSTEM, ONE_GUARD, [hero], **choices).simulation


def final(simulation, fights=2000, **more):
    return list(forecasts(simulation, Random(5), fights, **more))[-1]


def test_a_duel_agrees_with_its_exact_odds():
    # The hero has one shove, and needs a 5 or a 6.
    forecast = final(duel(Scuffler(puff=1), GUARD.but(puff=5)))
    low, high = forecast.ending(True).interval
    assert low < 1 / 3 < high
    assert forecast.fates == ((forecast.ending(False),),)
    assert forecast.rounds == (1, 0)
    assert forecast.dice == 2000 + forecast.ending(False).times
    assert forecast.verdict == "The odds are against the party"


def test_the_campaigns_options_count():
    hero, foe = Scuffler(puff=1, brawn=9), GUARD.but(puff=7)
    assert final(duel(hero, foe), 20).ending(True).chance == 1
    assert final(duel(hero, foe, Options(brawn_counts=False)), 20).ending(True).chance == 0


def test_the_party_fights_as_it_stands_unless_rested():
    hero, foe = Scuffler(puff=99, lost=99), GUARD.but(puff=1)
    assert final(duel(hero, foe), 20).ending(True).chance == 0
    assert final(duel(hero, foe, rested=True), 20).ending(True).chance == 1


def test_reinforcements_can_be_left_out_and_a_running_fight_is_ignored():
    world = fight_of("A", "H", hidden="H")
    encounter = Encounter(groups=(Group(npc="H", count=4), Group(npc="guard", count=3, hidden=True)))
    before = world.change("")
    sides = [matchup(world, SYSTEM, encounter, world.party(Scuffler), reinforcements=too) for too in (True, False)]
    assert [(side.party, side.foes) for side in sides] == [(("A",), 4), (("A",), 1)]
    assert world.change("") == before


def test_both_sides_are_needed():
    world = fight_of("A")
    with pytest.raises(NotAllowed, match="player character"):
        matchup(world, SYSTEM, ONE_GUARD, [])
    with pytest.raises(NotAllowed, match="foe"):
        matchup(world, SYSTEM, Encounter(), world.party(Scuffler))


@pytest.mark.parametrize("rested", [False, True])
def test_whoever_the_gm_has_marked_dead_is_left_out(rested):
    world = fight_of("A", "B")
    fight = world.one(Fight)
    world.put(fight.with_combatant(fight.combatant("B").but(exit="dead")))
    sides = matchup(world, SYSTEM, ONE_GUARD, world.party(Scuffler), rested)
    assert (sides.party, sides.dead) == (("A",), ("B",))


def test_both_sides_falling_is_neither_a_win_nor_a_loss():
    standing = cycle([(True, False), (False, True), (False, False), (False, False), (True, True)])
    forecast = final(Simulation((), (), lambda rng: ended(*next(standing), 1, 0, [])), 100)
    shares = forecast.ending(True), forecast.lost, forecast.both_fall, forecast.ending(None)
    assert [share.times for share in shares] == [20, 20, 40, 20]
    assert forecast.verdict == "It could go either way"


@pytest.mark.parametrize(
    ("won", "both", "verdict"),
    [
        (34, 32, "It could go either way"),
        (70, 30, "The odds favour the party"),
        (10, 10, "The odds are against the party"),
        (20, 60, "Both sides are likely to fall"),
    ],
)
def test_fights_in_which_both_sides_fall_draw_the_verdict_towards_even(won, both, verdict):
    assert Forecast(Counter({(True, 1): won, (False, 1): 100 - won}), (), 0, both).verdict == verdict


def test_the_toll_counts_each_fight_in_which_anyone_dies_once():
    deaths = cycle([(True, False)] * 10 + [(False, True)] * 10 + [(True, True)] + [(False, False)] * 79)

    def play(rng):
        return Trial(True, 1, 0, [(True, dies) for dies in next(deaths)])

    forecast = final(Simulation(("Drops", "Dies"), (), play, toll="Someone dies"), 100)
    assert [dies.times for _, dies in forecast.fates] == [11, 11]
    assert forecast.toll == Estimate(21, 100)
    assert (forecast.verdict, forecast.win_tone) == ("A likely win, at a price", "warning")


@pytest.mark.parametrize("toll", [None, Estimate(1, 100)])
def test_a_win_with_no_real_toll_is_green(toll):
    forecast = Forecast(Counter({(True, 1): 100}), (), 0, toll=toll)
    assert (forecast.verdict, forecast.win_tone) == ("A near-certain win", "good")


def test_batches_refine_and_do_not_change_the_result():
    simulation = duel(Scuffler(), GUARD)
    steps = list(forecasts(simulation, Random(5), 50, batch_seconds=0))
    assert [step.fights for step in steps] == list(range(1, 51))
    assert steps[-1] == final(simulation, 50, batch_seconds=1000)


def test_it_stops_at_the_next_fight():
    steps = []
    for step in forecasts(duel(Scuffler(), GUARD), Random(5), 10**9, lambda: len(steps) == 3, batch_seconds=0):
        steps.append(step)
    assert steps[-1].fights == 3


def test_margins_match_worked_values():
    assert Estimate(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Estimate(0, 100).interval == pytest.approx((0, 0.0370), abs=1e-4)
    assert Estimate(2500, 5000).margin_text == "± 1.4"
    assert Forecast(Counter({(True, 1): 50, (False, 3): 50}), (), 0).rounds == pytest.approx((2, 0.197), abs=1e-3)


def test_fights_that_never_end_are_a_stalemate():
    assert Forecast(Counter({(None, 50): 9, (True, 3): 1}), (), 0).verdict == "A stalemate"


@given(
    st.dictionaries(
        st.tuples(st.sampled_from([True, False, None]), st.integers(0, 200)), st.integers(1, 300), min_size=1
    )
)
def test_the_histogram_holds_every_fight_in_its_own_bar(endings):
    forecast = Forecast(Counter(endings), (), 0)
    bars = forecast.lengths()
    assert len(bars) <= 16
    assert sum(bar.won + bar.not_won for bar in bars) == pytest.approx(1)
    for bar in bars:
        won = sum(times for (won, rounds), times in endings.items() if won and bar.first <= max(rounds, 1) <= bar.last)
        assert bar.won == pytest.approx(won / forecast.fights)


@pytest.mark.parametrize("game", SYSTEMS)
def test_allies_help_neutrals_and_conditions_do_nothing_and_only_the_party_is_counted(game):
    world, system = Edit(), system_for(game)
    system.set_up(world)
    hero, npc = system.generate(world, Random(1)), system.quick_npc("Thug", {})
    world.put(hero, npc, friend := npc.but(id="friend", important=True))

    def played(*others, member=hero):
        encounter = Encounter(groups=(Group(npc=npc.id, count=3), *others))
        return final(matchup(world, system, encounter, [member]).simulation, 100)

    alone = played()
    assert played(Group(npc=npc.id, count=9, side="neutral")) == alone
    assert played(member=hero.but(conditions=(Condition(name="Blind", modifier=-9),))) == alone
    helped = played(Group(npc=friend.id, side="ally"), Group(npc=npc.id, count=6, side="ally"))
    assert helped.ending(True).chance > alone.ending(True).chance
    hired = matchup(world, system, Encounter(groups=(Group(npc=npc.id),)), [hero, friend.but(companion=True)])
    assert (hired.party, hired.allies) == ((hero.label,), 1)
    assert hired.simulation.assumptions[-1].startswith("Companions fight as the party does")
    assert len(helped.fates) == 1 and helped.toll == helped.fates[0][-1]
    with pytest.raises(NotAllowed, match="at least one foe"):
        matchup(world, system, Encounter(groups=(Group(npc=npc.id, side="ally"),)), [hero])
