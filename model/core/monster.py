"""A monster as an old-school stat line gives it, before any game converts it."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class MonsterAttack:
    """ "2 × claw (1d4+1)" is 2 times 1 die of 4 sides, with a bonus of 1."""

    name: str
    times: int
    dice: int
    sides: int
    bonus: int = 0


@dataclass(frozen=True)
class Monster:
    name: str
    original: str
    hit_dice: Fraction | None = None
    hit_dice_modifier: int = 0
    hit_points: int | None = None
    ascending_ac: int | None = None
    armor: int | None = None  # from games that give Armor in place of AC
    attack_bonus: int | None = None
    critical_range: int = 1  # how many top faces are critical
    attacks: tuple[MonsterAttack, ...] = ()
