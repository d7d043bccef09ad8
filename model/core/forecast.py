"""How an encounter is likely to go, from playing it many times."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from time import monotonic
from typing import NamedTuple

from panfire.model.core import roster
from panfire.model.core.allegiance import FRIENDLY
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.log import Tone
from panfire.model.core.system import AnySystem, BothFell, Simulation, Trial
from panfire.model.core.words import listed, percent
from panfire.model.core.world import World

FIGHTS = 5_000
BATCH_SECONDS = 0.2
Z = 1.96  # the margins hold 19 times in 20
_REAL_RISK = 0.02  # as much as a near-certain win leaves to chance

VERDICTS = (
    (0.98, "A near-certain win"),
    (0.85, "The party should win"),
    (0.6, "The odds favour the party"),
    (0.4, "It could go either way"),
    (0.15, "The odds are against the party"),
    (0.0, "The party should run"),
)


class Estimate(NamedTuple):
    """Something that happened so many `times` in so many `fights`."""

    times: int
    fights: int

    @property
    def chance(self) -> float:
        return self.times / self.fights

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval, which keeps a width when something never or always happened."""
        centre = (self.times + Z**2 / 2) / (self.fights + Z**2)
        spread = Z * sqrt(self.times * (1 - self.chance) + Z**2 / 4) / (self.fights + Z**2)
        return max(centre - spread, 0), min(centre + spread, 1)

    @property
    def margin(self) -> float:
        low, high = self.interval
        return max(self.chance - low, high - self.chance)

    @property
    def text(self) -> str:
        return percent(self.chance)

    @property
    def margin_text(self) -> str:
        return f"± {max(self.margin * 100, 0.1):.1f}"


class Length(NamedTuple):
    """The shares of all fights that lasted from `first` to `last` rounds."""

    first: int
    last: int
    won: float
    not_won: float

    @property
    def share(self) -> float:
        return self.won + self.not_won

    @property
    def text(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


@dataclass(frozen=True)
class Matchup:
    """The two sides, cut loose from the campaign."""

    party: tuple[str, ...]
    foes: int
    simulation: Simulation
    dead: tuple[str, ...] = ()  # the names of those who were left out, of either side
    allies: int = 0


@dataclass(frozen=True)
class Forecast:
    endings: Counter[tuple[bool | None, int]]  # fights by who won and in which round
    fates: tuple[tuple[Estimate, ...], ...]  # for each of the party, one for each of `Simulation.fates`
    dice: int
    both_fell: int = 0  # how many of the fights that were not won
    toll: Estimate | None = None  # that any of the party meets `Simulation.toll`, in a game that has one

    @property
    def fights(self) -> int:
        return self.endings.total()

    def ending(self, won: bool | None) -> Estimate:
        """The fights won, those in which the party fell or, for None, those called off undecided."""
        return Estimate(sum(times for (result, _), times in self.endings.items() if result is won), self.fights)

    @property
    def lost(self) -> Estimate:
        """The fights in which the party fell and a foe still stood."""
        return Estimate(self.ending(False).times - self.both_fell, self.fights)

    @property
    def both_fall(self) -> Estimate:
        return Estimate(self.both_fell, self.fights)

    @property
    def costly(self) -> bool:
        return self.toll is not None and self.toll.chance >= _REAL_RISK

    @property
    def win_tone(self) -> Tone:
        return "warning" if self.costly else "good"

    @property
    def verdict(self) -> str:
        if self.ending(None).chance > 0.5:
            return "A stalemate"
        if self.both_fall.chance > 0.5:
            return "Both sides are likely to fall"
        won = self.ending(True).chance
        if self.costly and won >= VERDICTS[1][0]:
            return "A likely win, at a price"
        # A fight that neither side won draws the verdict towards even, and never past it.
        standing = max(won, min(1 - self.lost.chance, 0.5))
        return next(words for least, words in VERDICTS if standing >= least)

    @property
    def rounds(self) -> tuple[float, float]:
        """The mean length of a fight, and its margin."""
        fights = self.fights
        mean = sum(rounds * times for (_, rounds), times in self.endings.items()) / fights
        squares = sum((rounds - mean) ** 2 * times for (_, rounds), times in self.endings.items())
        return mean, Z * sqrt(squares / max(fights - 1, 1) / fights)

    def lengths(self, bars: int = 16) -> list[Length]:
        """A histogram from round 1. Its last bar also takes the longest fight in a hundred, however long."""
        every = sorted(rounds for _, rounds in self.endings.elements())
        usual = max(every[len(every) * 99 // 100], 1)
        width = -(-usual // bars)
        count = -(-usual // width)
        shares = [[0.0, 0.0] for _ in range(count)]
        for (won, rounds), times in self.endings.items():
            shares[min(max(rounds - 1, 0) // width, count - 1)][not won] += times / len(every)
        lasts = [width * bar for bar in range(1, count)] + [max(width * count, every[-1])]
        return [Length(width * bar + 1, lasts[bar], won, not_won) for bar, (won, not_won) in enumerate(shares)]


def is_dead(world: World, system: AnySystem, character: Character) -> bool:
    """On their sheet, or by the GM's mark in the running fight."""
    combatant = world.one(Fight).combatant(character.id)
    return system.is_dead(character) or (combatant is not None and combatant.exit == "dead")


def matchup(
    world: World,
    system: AnySystem,
    encounter: Encounter,
    party: Sequence[Character],
    rested: bool = False,
    reinforcements: bool = True,
) -> Matchup:
    """The foes as they would join a real fight, against the party as they are now or, if `rested`, at their best.

    Allies, and any companions among the `party`, fight beside it.
    Neutrals, the dead of both sides and all conditions are left out.
    """
    groups = [
        (world.get(Character, group.npc), group)
        for group in encounter.groups
        if group.side != "neutral" and (reinforcements or not group.hidden)
    ]
    in_person = [*party, *(npc for npc, _ in groups if npc.is_major)]
    dead = {one.id: one.label for one in in_person if is_dead(world, system, one)}
    living = [member for member in party if member.id not in dead and not member.is_companion]
    companions = [member for member in party if member.id not in dead and member.is_companion]
    if not living:
        raise NotAllowed("The whole party is dead." if party else "A forecast needs at least one player character.")
    edit = Edit(world)
    edit.put(Fight())
    fighters = [system.refreshed(member) if rested else member for member in living]
    allies = [system.refreshed(member) if rested else member for member in companions]
    for member in (*fighters, *allies):
        edit.put(member)
        roster.join(edit, system, member)
    foes: list[Character] = []
    for npc, group in groups:
        if npc.id not in dead:
            side = allies if group.side in FRIENDLY else foes
            side += roster.join(edit, system, npc, group.count, side=group.side)
    if not foes:
        any_foe = any(group.side == "foe" for _, group in groups)
        raise NotAllowed("All the foes are dead." if any_foe else "A forecast needs at least one foe.")
    ours, theirs = ([one.but(conditions=()) for one in side] for side in ([*fighters, *allies], foes))
    simulation = _of_the_party(system.simulation(edit, ours, theirs), len(fighters), encounter, bool(companions))
    names = tuple(member.label for member in living)
    return Matchup(names, len(foes), simulation, tuple(dead.values()), len(allies))


def _of_the_party(simulation: Simulation, size: int, encounter: Encounter, companions: bool) -> Simulation:
    """With the fates of its first fighters alone, since the rest of that side are allies."""

    def play(rng: Random) -> Trial:
        trial = simulation.play(rng)
        return trial._replace(fates=trial.fates[:size])

    sides = {group.side for group in encounter.groups}
    assumptions = list(simulation.assumptions)
    helpers = ["companions"] * companions + ["allies"] * (not sides.isdisjoint(FRIENDLY))
    if who := listed(helpers).capitalize():
        assumptions.append(f"{who} fight as the party does, and can win for it. What becomes of them is not counted.")
    if "neutral" in sides:
        assumptions.append("Neutrals stay out of the fight.")
    return replace(simulation, assumptions=tuple(assumptions), play=play)


def forecasts(
    simulation: Simulation,
    rng: Random,
    fights: int = FIGHTS,
    stopped: Callable[[], bool] = lambda: False,
    batch_seconds: float = BATCH_SECONDS,
) -> Iterator[Forecast]:
    """Ever better forecasts, one after each batch. The last depends on the seed alone, however the batches fell."""
    if fights < 1:
        raise BadInput("A forecast needs at least one fight.")
    endings: Counter[tuple[bool | None, int]] = Counter()
    fates: Counter[tuple[int, tuple[bool, ...]]] = Counter()
    dice = both_fell = tolls = 0
    due = monotonic() + batch_seconds
    for played in range(1, fights + 1):
        if stopped():
            return
        trial = simulation.play(rng)
        endings[trial.won, trial.rounds] += 1
        fates.update(enumerate(map(tuple, trial.fates)))
        dice += trial.dice
        both_fell += isinstance(trial, BothFell)
        if simulation.toll:
            tolls += any(flags[-1] for flags in trial.fates)
        if played == fights or monotonic() >= due:
            met = [[0] * len(simulation.fates) for _ in trial.fates]
            for (member, flags), times in fates.items():
                met[member] = [so_far + times * flag for so_far, flag in zip(met[member], flags, strict=True)]
            chances = tuple(tuple(Estimate(times, played) for times in row) for row in met)
            toll = Estimate(tolls, played) if simulation.toll else None
            yield Forecast(endings.copy(), chances, dice, both_fell, toll)
            due = monotonic() + batch_seconds
