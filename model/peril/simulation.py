"""A whole fight on plain numbers, for the forecast."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from panfire.model.core.system import Simulation, Trial
from panfire.model.core.world import World
from panfire.model.peril import rules
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import PerilOptions
from panfire.model.peril.things import Weapon

ROUND_LIMIT = 100
FATES = ("Drops to 0", "Wounded", "Permanently Wounded")


class _Numbers(NamedTuple):
    defense: int
    might: int
    armor: int
    melee: Weapon
    bow: Weapon | None  # only when it hits at least as hard as anything in hand


def _average(weapon: Weapon) -> float:
    return weapon.dice * (weapon.sides + 1) / 2 + weapon.bonus


def _numbers(character: PerilCharacter) -> _Numbers:
    held = [item.weapon for item in character.weapons() if item.weapon]
    melee = max(held[:-1] or held, key=_average)
    bows = [item.weapon for item in character.items if item.weapon and item.weapon.ranged]
    bow = max((bow for bow in bows if _average(bow) >= _average(melee)), key=_average, default=None)
    return _Numbers(character.defense, character.might, character.armor, melee, bow)


class _Fighter:
    __slots__ = ("armor", "beaten", "bow", "defense", "melee", "might", "stand", "wounded")

    def __init__(self, numbers: _Numbers) -> None:
        self.defense, self.might, self.armor, self.melee, self.bow = numbers
        self.wounded = self.beaten = False
        self.stand: int | None = None


class _Bout:
    def __init__(self, roll: Callable[[int, int], int], overflow: bool) -> None:
        self.roll = roll
        self.overflow = overflow
        self.dice = 0

    def swing(self, fighter: _Fighter, weapon: Weapon) -> tuple[list[int], int]:
        faces = [self.roll(1, weapon.sides) for _ in range(weapon.dice)]
        self.dice += weapon.dice
        return faces, rules.damage(sum(faces), fighter.might + weapon.bonus)

    def hit(self, striker: _Fighter, weapon: Weapon, victim: _Fighter, amount: int, from_dice: int) -> None:
        victim.defense, at_zero = rules.take(victim.defense, amount, self.overflow)
        for _ in range(rules.wounds_due(from_dice, at_zero)):
            self.dice += 1
            if rules.wound_row(self.roll(1, weapon.sides), striker.might, victim.armor, at_zero):
                victim.wounded = True
                victim.beaten |= at_zero

    def attack(self, attacker: _Fighter, defender: _Fighter) -> None:
        weapon = attacker.bow or attacker.melee
        faces, total = self.swing(attacker, weapon)
        against = 0
        if not attacker.bow:
            if defender.stand is None:
                defender.stand = self.swing(defender, defender.melee)[1]
                self.hit(defender, defender.melee, attacker, defender.stand, 0)
            against = defender.stand
        can_wound = not attacker.bow or rules.shot_can_wound(False, defender.defense)
        from_dice = rules.wounding_dice(faces, weapon.sides, weapon.wound_range, total, against) if can_wound else 0
        self.hit(attacker, weapon, defender, total, from_dice)


def _play(party: Sequence[_Numbers], foes: Sequence[_Numbers], overflow: bool, rng: Random) -> Trial:
    heroes, enemies = [_Fighter(one) for one in party], [_Fighter(one) for one in foes]
    bout = _Bout(rng.randint, overflow)
    sides = [heroes, enemies] if rng.random() < 0.5 else [enemies, heroes]
    rounds = 0
    while rounds < ROUND_LIMIT and all(sides):
        rounds += 1
        for fighter in sides[0] + sides[1]:
            fighter.stand = None
        for acting in (0, 1):
            for attacker in sides[acting]:
                targets = [fighter for fighter in sides[1 - acting] if not fighter.beaten]
                if targets and not attacker.beaten:
                    bout.attack(attacker, rng.choice(targets))
        sides = [[fighter for fighter in side if not fighter.beaten] for side in sides]
    won = None if all(sides) else not all(hero.beaten for hero in heroes)
    return Trial(won, rounds, bout.dice, [(hero.defense == 0, hero.wounded, hero.beaten) for hero in heroes])


def simulation(world: World, party: Sequence[PerilCharacter], foes: Sequence[PerilCharacter]) -> Simulation:
    overflow = world.one(PerilOptions).overflow_wounds
    assumptions = (
        "The game has no death rule, so anyone who takes a permanent Wound counts as beaten and leaves the fight.",
        "A coin decides which side goes first. Everyone attacks a random foe with their hardest-hitting weapon.",
        "Archers shoot without aiming. A defender rolls once a round, and damages the first attacker.",
        f"Damage past the last point of Defense {'Wounds' if overflow else 'does not Wound'}, as in this campaign.",
        "Left out: magic, cunning, Traits, Peril Dice, maneuvers, rallying, sundering and running away.",
        f"A fight still going after {ROUND_LIMIT} rounds is undecided.",
    )
    return Simulation(FATES, assumptions, partial(_play, [*map(_numbers, party)], [*map(_numbers, foes)], overflow))
