from fractions import Fraction
from math import sqrt
from random import Random

import icepool
import pytest

from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput
from panfire.model.pancakes import odds
from panfire.model.pancakes.checks import Check
from panfire.model.pancakes.growth import Growth, Plan
from panfire.model.pancakes.prospect import prospect
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Options
from panfire.model.pancakes.throws import acing
from tests.model.pancakes.table import SWORD, Table, attack, hero


def d10_plus(bonus):
    return icepool.Die([*range(1 + bonus, 11 + bonus), -1000, 1000])


def agrees(chance, trial, runs=800):
    rng = Random(1)
    seen = sum(bool(trial(Throw(rng=rng))) for _ in range(runs)) / runs
    return abs(seen - chance) < 4 * sqrt(chance * (1 - chance) / runs)


def test_the_worked_odds():
    assert odds.success(5, 12) == Fraction(5, 12)
    assert odds.contest(3, 3) == (Fraction(11, 24), Fraction(1, 12), Fraction(11, 24))
    assert odds.average_damage(4) == Fraction(40, 3)
    assert round(float(odds.damage_at_least(4, 31)) * 100, 3) == 0.986
    assert odds.advancement(1, "skill") == Fraction(109, 132)


@pytest.mark.parametrize("bonus", [-12, -1, 0, 5, 9, 25])
def test_tests_and_contests_against_icepool(bonus):
    mine = d10_plus(bonus)
    for target in (-5, 7, 12, 17, 40):
        assert odds.success(bonus, target) == mine.probability(">=", target)
    margin = mine - d10_plus(4)
    assert odds.contest(bonus, 4) == tuple(margin.probability(sign, 0) for sign in (">", "==", "<"))
    assert odds.winning(bonus, [2, 6]) == (mine > icepool.highest(d10_plus(2), d10_plus(6))).probability(True)


@pytest.mark.parametrize("dice", [0, 1, 2, 4, 7])
def test_damage_against_icepool(dice):
    # Twelve aces deep, the cut-off lies beyond every amount asked about.
    damage = dice @ icepool.d4.explode(depth=12)
    for amount in (-1, 0, 1, 4, 5, 8, 13, 31, 44):
        assert odds.damage_at_least(dice, amount) == damage.probability(">=", amount)
    assert odds.damage_spread(dice, 20) == [damage.probability(total) for total in range(21)]


@pytest.mark.parametrize(
    ("standing", "bonus", "above", "cap"), [("skill", 1, 1, 9), ("strength", 3, 0, 10), ("mastery", 3, 0, 99)]
)
def test_advancement_against_icepool(standing, bonus, above, cap):
    roll = icepool.Die([*range(1, 11), -1000, icepool.Again + bonus], again_depth=14)
    for level in range(16):
        expected = roll.probability(">=", level + above) if level < cap else 0
        assert abs(odds.advancement(level, standing) - expected) < 1e-12


def test_nonsense_is_refused():
    with pytest.raises(BadInput):
        odds.advancement(1, "expert")
    with pytest.raises(BadInput):
        odds.damage_at_least(-1, 5)


def test_the_chart_marks_what_fells_and_maims():
    chart = prospect(4, 2, 20, True)
    assert (chart.least, chart.fells, chart.maims) == (
        6,
        (20, odds.damage_at_least(4, 18)),
        (31, odds.damage_at_least(4, 29)),
    )


def test_the_odds_agree_with_seeded_runs_of_the_real_rules():
    sheet = hero(skills=[("A", 7, "strength", True)], gear=[SWORD])
    table = Table(sheet, hero("Bo"))
    check, blow = Check(stance=Stance(who="Mara")), attack("Mara", "Bo")
    assert agrees(odds.success(3, 12), lambda throw: check.resolve(table, throw).success)
    assert agrees(odds.contest(5, 3)[0], lambda throw: blow.resolve(table, throw).hit)
    assert agrees(odds.damage_at_least(4, 15), lambda throw: acing(throw, "", 4, "", None).total >= 15)
    plan, options = Plan(who="Mara"), Options()
    assert agrees(odds.advancement(7, "strength"), lambda throw: Growth(sheet, plan, options, throw, False).gains)


@pytest.mark.parametrize(
    ("chance", "arguments"),
    [
        (odds.damage_at_least, (10_000, 5)),
        (odds.damage_at_least, (4, 10**9)),
        (odds.average_damage, (-1,)),
        (odds.advancement, (10**9, "mastery")),
    ],
)
def test_odds_past_the_limits_are_refused(chance, arguments):
    with pytest.raises(BadInput):
        chance(*arguments)
