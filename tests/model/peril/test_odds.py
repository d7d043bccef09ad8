from fractions import Fraction
from math import sqrt
from random import Random

import icepool
import pytest
from icepool import d

from panfire.model.core.dice import Throw
from panfire.model.peril import odds
from panfire.model.peril.character import Trait
from panfire.model.peril.check import Check
from panfire.model.peril.exchange import Shot
from panfire.model.peril.magic import Cast
from panfire.model.peril.state import PerilOptions
from tests.model.peril.table import melee, outcome, person

RUNS = 1200


def test_the_stated_odds():
    assert [odds.success(), odds.success([0]), odds.success(hinders=[0])] == [Fraction(n, 20) for n in (8, 11, 5)]
    assert odds.wound((1, 6, 0), (1, 6, 0)) == Fraction(5, 36)
    assert odds.casting(4) == (Fraction(5, 8), Fraction(7, 72))


@pytest.mark.parametrize(
    ("choices", "passes"),
    [
        ({"helps": (2, 0), "hinders": (1,)}, d(20) + 2 >= 10),
        ({"helps": (0,), "hinders": (2,), "advantage": 1}, d(20).highest(2, 1) - 1 >= 16),
        ({"helps": (1,), "hinders": (1, 0), "advantage": -1, "modifier": 3}, d(20).lowest(2, 1) + 2 >= 13),
        ({"boons": 3}, d(20) + d(6).highest(3, 1) >= 13),
        ({"boons": -2}, d(20) - d(6).highest(2, 1) >= 13),
    ],
)
def test_checks_agree_with_icepool(choices, passes):
    assert odds.success(**choices) == passes.probability(True)


@pytest.mark.parametrize("attacker", [(1, 8, 1), (2, 6, 0), (3, 4, 2), (1, 4, -5)])
@pytest.mark.parametrize("defender", [(1, 10, 3), (2, 4, 0), (1, 6, -2)])
@pytest.mark.parametrize("reach", [1, 2])
def test_wounds_agree_with_icepool(attacker, defender, reach):
    dice, sides, might = attacker

    def wounds(against, *faces):
        return max(sum(faces) + might, 0) > max(against, 0) and max(faces) > sides - reach

    expected = icepool.map(wounds, defender[0] @ d(defender[1]) + defender[2], *[d(sides)] * dice)
    assert odds.wound(attacker, defender, reach) == expected.probability(True)


@pytest.mark.parametrize("dice", [1, 2, 3, 5, 7, 12, 13])
def test_castings_agree_with_icepool(dice):
    alike = d(6).pool(dice).largest_count()
    assert odds.casting(dice) == (alike.probability(2), (alike >= 3).probability(True))


def played(world, action):
    rng = Random(7)
    return [action.resolve(world, Throw(rng=rng)) for _ in range(RUNS)]


def near(hits, chance):
    return abs(sum(hits) / RUNS - chance) <= 3.5 * sqrt(chance * (1 - chance) / RUNS)


def test_the_chance_shown_for_a_check_is_how_often_it_passes(world):
    person(world, "A", traits=[Trait(name="Stout", rank=1)])
    runs = played(world, Check(who="A", helps=["Stout"], advantage=-1, boons=2, insist=True))
    assert near([run.success for run in runs], runs[0].chance)


@pytest.mark.parametrize("overflow", [False, True])
def test_the_chance_shown_for_an_exchange_is_how_often_it_wounds(world, overflow):
    world.put(PerilOptions(overflow_wounds=overflow))
    person(world, "A", "Flail (2d4)", might=1)
    person(world, "B", "Sword (d8)", current=5)
    runs = played(world, melee("A", "B"))
    assert near([bool(run.wounds) for run in runs], runs[0].chance)


def test_a_shot_cannot_wound_unaimed_and_must_at_0(world):
    person(world, "A", "Bow (d6)")
    person(world, "B")
    person(world, "C", current=0)
    assert [outcome(world, melee("A", name, Shot)).chance for name in "BC"] == [0, 1]


def test_the_chances_shown_for_a_casting_are_how_often_it_backfires(world):
    person(world, "A", magic_dice=4)
    runs = played(world, Cast(who="A", spell="Fire", dice=3, bonus=2))
    for kind, chance in zip(("mishap", "doom"), runs[0].chances, strict=True):
        assert near([bool(run.backfire) and run.backfire.kind == kind for run in runs], chance)
