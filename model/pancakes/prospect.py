"""What a damage roll may do to someone, for the chart that is shown before it."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from panfire.model.pancakes import odds
from panfire.model.pancakes.rules import MAIMED_ABOVE


class Mark(NamedTuple):
    total: int
    chance: Fraction  # of that total or more


class Prospect(NamedTuple):
    least: int
    spread: tuple[float, ...]  # the chance of each total from `least` up
    average: float
    fells: Mark | None
    maims: Mark | None


@lru_cache(maxsize=256)
def prospect(dice: int, bonus: int, hit_points: int, maiming: bool) -> Prospect:
    """With 0 hit points there is nobody to fell."""

    def mark(total: int) -> Mark:
        return Mark(total, odds.damage_at_least(dice, total - bonus))

    # Wide enough for all but the wildest aces, and for the marks of an ordinary fight.
    widest = max(dice * 5 + 16, MAIMED_ABOVE + 4, min(hit_points - bonus + 3, 60))
    spread = tuple(float(chance) for chance in odds.damage_spread(dice, widest)[dice:])
    average = float(odds.average_damage(dice)) + bonus
    fells, maims = mark(hit_points) if hit_points else None, mark(MAIMED_ABOVE + 1) if maiming else None
    return Prospect(dice + bonus, spread, average, fells, maims)
