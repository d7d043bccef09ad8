"""A whole fight on bare numbers, for the forecast."""

from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from panfire.model.core.system import Simulation, Trial
from panfire.model.core.working import total
from panfire.model.pancakes.rules import ACE, D10_PLUS, FLUB, blow, rank, succeeds
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance, Use
from panfire.model.pancakes.state import Options

ROUND_LIMIT = 50
_FLUBBED = rank(FLUB, 0)


class _Fighter(NamedTuple):
    hit_points: int
    initiative: int
    attack: int
    defence: int
    hit_dice: int
    health: int
    comes_to: bool


def usual_bonus(sheet: Sheet, use: Use, options: Options) -> int:
    """What the character's last or default choices add to a roll, unhurt."""
    return total(Stance.usual(sheet, use).terms(sheet, use, options, 0))


def _fighter(sheet: Sheet, options: Options) -> _Fighter:
    return _Fighter(
        sheet.hit_points,
        usual_bonus(sheet, "initiative", options),
        usual_bonus(sheet, "attack", options),
        usual_bonus(sheet, "defence", options),
        sheet.weapon(sheet.habits.attack.weapon).hd,
        sheet.traits.health,
        options.coming_to and sheet.is_major and not sheet.dead,
    )


class _Brawl:
    """One playing. Fighters go by index, the party first."""

    def __init__(self, fighters: Sequence[_Fighter], party: int, options: Options, rng: Random) -> None:
        self.fighters, self.party, self.options, self.rng = fighters, party, options, rng
        self.left = [fighter.hit_points for fighter in fighters]
        self.dropped = [not points for points in self.left]
        self.maimed = [False] * len(fighters)
        self.dead = [False] * len(fighters)
        self.dice = 0

    def play(self) -> Trial:
        rounds = 0
        while self._undecided() and rounds < ROUND_LIMIT:
            rounds += 1
            self._round()
        won = None if self._undecided() else any(self.left[: self.party])
        columns = [self.dropped, *[self.maimed] * self.options.maimed, *[self.dead] * self.options.death]
        return Trial(won, rounds, self.dice, [[column[at] for column in columns] for at in range(self.party)])

    def _undecided(self) -> bool:
        return any(self.left[: self.party]) and any(self.left[self.party :])

    def _roll(self, sides: int) -> int:
        self.dice += 1
        return self.rng.randint(1, sides)

    def _round(self) -> None:
        penalty = self.options.penalty
        ranks = {
            at: rank(self._roll(D10_PLUS), fighter.initiative + penalty(self.left[at]))
            for at, fighter in enumerate(self.fighters)
            if self.left[at]
        }
        for place, tied in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), ranks.__getitem__):
            if place != _FLUBBED:
                held = {at: self.left[at] for at in tied if self.left[at]}
                for at in held:
                    self._attack(at, held)
        if self._undecided():
            for at, fighter in enumerate(self.fighters):
                if fighter.comes_to and not self.left[at] and not self.dead[at]:
                    self.left[at] = int(succeeds(self._roll(D10_PLUS), fighter.health, self.options.coming_to_target))

    def _attack(self, at: int, held: dict[int, int]) -> None:
        left, penalty = self.left, self.options.penalty
        ours = at < self.party
        standing = [other for other in (range(self.party, len(left)) if ours else range(self.party)) if left[other]]
        if not standing:
            return
        target = min(standing, key=left.__getitem__) if ours else self.rng.choice(standing)
        attack = rank(self._roll(D10_PLUS), self.fighters[at].attack + penalty(held[at]))
        defence = rank(self._roll(D10_PLUS), self.fighters[target].defence + penalty(held.get(target, left[target])))
        if attack <= defence:
            return
        damage = 0
        for _ in range(self.fighters[at].hit_dice):
            while (face := self._roll(ACE)) == ACE:
                damage += face
            damage += face
        left[target], maims, kills = blow(left[target], damage)
        self.dropped[target] |= not left[target]
        self.maimed[target] |= maims
        self.dead[target] |= kills and self.options.death


def simulation(options: Options, party: Sequence[Sheet], foes: Sequence[Sheet]) -> Simulation:
    fighters = [_fighter(sheet, options) for sheet in (*party, *foes)]
    size = len(party)
    return Simulation(
        fates=("Drops", *["Maimed"] * options.maimed, *["Dies"] * options.death),
        assumptions=(
            "Everyone attacks once a round with the Trait, Skill and weapon that they last used, and all armor counts.",
            "The party gangs up on the foe with the fewest hit points. Foes pick anyone standing, at random.",
            "A tied attack misses, nobody strikes the unconscious, and the GM spares no one.",
            f"A side is beaten when all of it is unconscious. A fight is called off after {ROUND_LIMIT} rounds.",
            "Left out: bennies, the bonus for a Kick on initiative, healing, flight, surrender and cunning.",
        ),
        play=lambda rng: _Brawl(fighters, size, options, rng).play(),
    )
