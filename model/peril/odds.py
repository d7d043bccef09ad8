"""Exact chances, worked out through the same rules as real rolls."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, perm

from panfire.model.core.errors import BadInput
from panfire.model.peril import rules

Arms = tuple[int, int, int]  # dice, sides, Might


def success(
    helps: Sequence[int] = (), hinders: Sequence[int] = (), modifier: int = 0, advantage: int = 0, boons: int = 0
) -> Fraction:
    """The chance to pass a check. `helps` and `hinders` are Trait ranks, and `boons` is boons less banes."""
    footing = rules.footing(tuple(helps), tuple(hinders))
    d20s = Counter(rules.kept_d20(faces, advantage) for faces in product(range(1, 21), repeat=2 if advantage else 1))
    count = abs(boons)
    highest = {face: face**count - (face - 1) ** count for face in range(1, 7)} if boons else {0: 1}
    passes = sum(
        ways * more
        for kept, ways in d20s.items()
        for face, more in highest.items()
        if rules.succeeds(kept + footing.bonus + modifier + rules.boon_bonus([face], boons), footing.target)
    )
    return Fraction(passes, d20s.total() * sum(highest.values()))


def _sums(dice: int, faces: Sequence[int]) -> Counter[int]:
    """How many ways there are to roll each sum."""
    sums = Counter({0: 1})
    for _ in range(dice):
        before, sums = sums, Counter()
        for pips, ways in before.items():
            for face in faces:
                sums[pips + face] += ways
    return sums


def _totals(arms: Arms, faces: Sequence[int] | None = None) -> Counter[int]:
    dice, sides, might = arms
    if dice < 0 or (dice and sides < 1):
        raise BadInput(f"{dice}d{sides} cannot be rolled.")
    totals: Counter[int] = Counter()
    for pips, ways in _sums(dice, range(1, sides + 1) if faces is None else faces).items():
        totals[rules.damage(pips, might) if dice else 0] += ways
    return totals


@lru_cache(maxsize=256)
def _wound(attacker: Arms, against: tuple[tuple[int, int], ...], wound_range: int, floor: int | None) -> Fraction:
    sides = attacker[1]
    every = _totals(attacker)
    harmless = _totals(attacker, [f for f in range(1, sides + 1) if not rules.is_top_face(f, sides, wound_range)])
    wounding = 0
    for total, ways in every.items():
        for other, more in against:
            if floor is not None and rules.take(floor, total, overflow=True)[1]:
                wounding += ways * more
            elif rules.wounding_dice([sides], sides, wound_range, total, other):
                wounding += (ways - harmless[total]) * more
    return Fraction(wounding, every.total() * sum(more for _, more in against))


def wound(attacker: Arms, defender: Arms | int, wound_range: int = 1, past: int | None = None) -> Fraction:
    """The chance that melee calls for a Wound roll. A defender who rolls nothing new is the total to beat.

    Damage beyond `past` Wounds whatever the dice show, as it does at 0 Defense.
    """
    against = {defender: 1} if isinstance(defender, int) else _totals(defender)
    dice, sides, might = attacker
    return _wound((dice, sides, might), tuple(against.items()), wound_range, past)


def casting(dice: int) -> tuple[Fraction, Fraction]:
    """The chances of a mishap and of a doom."""
    if dice < 0:
        raise BadInput("A casting cannot have fewer than no dice.")
    sides = rules.MAGIC_SIDES
    ways: Counter[rules.Backlash] = Counter()
    for pairs in range(dice // 2 + 1):
        singles = dice - 2 * pairs
        if pairs + singles <= sides:
            faces = comb(sides, pairs) * comb(sides - pairs, singles)
            ways[rules.backlash(2 if pairs else 1)] += faces * perm(dice) // 2**pairs
    ways[rules.backlash(3)] += sides**dice - ways.total()
    return Fraction(ways["mishap"], sides**dice), Fraction(ways["doom"], sides**dice)
