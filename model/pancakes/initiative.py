"""The rolls between rounds: Coming To, then initiative."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import ClassVar, Self

from panfire.model.core import conditions, roster
from panfire.model.core.allegiance import SIDES, enmity, sides_in
from panfire.model.core.character import CharacterId
from panfire.model.core.dice import Throw
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Allegiance, Fight
from panfire.model.core.log import LogLine, bad, dim, good, line, line_text, strong
from panfire.model.core.records import toggled
from panfire.model.core.words import listed, number
from panfire.model.core.working import Term, total, working
from panfire.model.core.world import World
from panfire.model.pancakes import odds, turns
from panfire.model.pancakes.bennies import Stands, purse_of
from panfire.model.pancakes.play import MassRoll, Play, Result, Roll, Side, exclaimed, shouted
from panfire.model.pancakes.rules import FLUB, succeeds
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Round, Slot, Volley


@dataclass(frozen=True, kw_only=True)
class InitiativeResult(Result):
    sides: tuple[Side, ...]
    late: bool  # only those who joined after the round's roll
    bands: tuple[tuple[Sheet, ...], ...] = ()  # whom each side rolls for
    names: tuple[str, ...] = ()  # and what they are called


class Initiative(MassRoll):
    kind: ClassVar[str] = "initiative"

    stances: tuple[Stance, ...] = ()  # of those who depart from their habit
    rolled_by: tuple[CharacterId, ...] = ()  # filled in on Apply, for reopening
    by_group: bool = False  # a group rolls one die, and adds the best of its members' bonuses

    def with_stance(self, stance: Stance) -> Self:
        return self.but(stances=(*(other for other in self.stances if other.who != stance.who), stance))

    def resolve(self, world: World, throw: Throw) -> InitiativeResult:
        play = Play(world, throw, self)
        fight, slots = world.one(Fight), world.one(Round).slots
        awake = [sheet for sheet in turns.in_play(play.edit) if sheet.hit_points]
        if not fight.running:
            raise NotAllowed("There is no fight yet. Start one, or add a saved encounter.")
        if not awake:
            raise NotAllowed("Nobody in the fight is conscious. Pass the turn for another round, or end the fight.")
        unplaced = set(self.rolled_by) if self.reopens else {sheet.id for sheet in awake if sheet.id not in slots}
        # The players' dice come first, in an order that does not shift from round to round.
        rolling = [sheet for sheet in awake if sheet.id in unplaced] or list(awake)
        rolling.sort(key=lambda sheet: (not sheet.is_player, len(sheet.label) * (not sheet.is_player), sheet.label))
        bands = turns.bands(world, rolling) if self.by_group else [[sheet] for sheet in rolling]
        chosen = {stance.who: stance for stance in self.stances}
        allegiances = sides_in(world)
        foes = _foes(awake, allegiances)
        sides = tuple(
            play.side(
                _best_stance(play, band, chosen),
                "initiative",
                "initiative",
                foes[allegiances[band[0].id]],
                f"{fight.round}.{band[0].id}",
                band,
            )
            for band in bands
        )
        names = tuple(turns.band_name(world, band) for band in bands)
        late = len(rolling) < len(awake)
        result = InitiativeResult(sides=sides, late=late, bands=tuple(map(tuple, bands)), names=names)
        if not play.complete:
            return play.waiting(result)
        self._seat(play, result)
        title = f"Round {fight.round}"
        news = [f"{moment.text.removesuffix('!')}." for moment in play.moments()]
        public = "" if result.late else " ".join([f"{title}.", *news])
        rolled = self.but(rolled_by=tuple(sheet.id for sheet in rolling))
        # The round is announced even with someone hidden in it, since silence would be a hint.
        return play.done(result, f"Initiative for {title.lower()}", _lines(title, result), public, rolled, about=())

    def _seat(self, play: Play, result: InitiativeResult) -> None:
        edit = play.edit
        fight, old = edit.one(Fight), edit.one(Round).slots
        slots = dict(old) if result.late else {}
        for side, band in zip(result.sides, result.bands, strict=True):
            intention = old[band[0].id].intention if band[0].id in old else ""
            slot = Slot(face=side.face or 0, bonus=side.bonus, intention=intention)
            slots |= {sheet.id: slot for sheet in band}
        # Within a tie the grid's order holds, so the players go first.
        places = {id: at for at, id in enumerate(sorted(slots, key=lambda id: slots[id].rank, reverse=True))}
        order = sorted(fight.order, key=lambda one: places.get(one.id, len(places)))
        if not result.late:
            play.volley = Volley()
        round = Round(slots=slots, each_rolled=not self.by_group)
        edit.put(round, fight.but(order=tuple(order), active=fight.active if result.late else ""))
        # Those of a group who are down keep its place, in case they are healed.
        turns.regroup(edit)
        if not result.late and not play.options.backwards and (acting := turns.declarers(edit)):
            roster.give_turn_out_of_order(edit, acting[-1].id)


def _foes(awake: list[Sheet], allegiances: dict[str, Allegiance]) -> dict[Allegiance, list[Sheet]]:
    """For each side, one foe for each purse that may force or cancel a bennie."""
    return {
        side: list({purse_of(sheet): sheet for sheet in awake if enmity(side, allegiances[sheet.id]) == 2}.values())
        for side in SIDES
    }


def _best_stance(play: Play, band: list[Sheet], chosen: dict[str, Stance]) -> Stance:
    """A choice that is made for one of a group is made for all."""
    picked = next((stance for stance in reversed(chosen.values()) if any(one.id == stance.who for one in band)), None)
    stances = [picked.but(who=sheet.id) if picked else Stance.usual(sheet, "initiative") for sheet in band]
    return max(stances, key=lambda stance: total(play.terms(stance, "initiative"))) if len(band) > 1 else stances[0]


def _lines(title: str, result: InitiativeResult) -> list[LogLine]:
    rolls = list(zip(result.names, result.sides, result.bands, strict=True))
    criticals = [shouted(name, side.critical, len(band) > 1) for name, side, band in rolls if side.critical]
    rolls.sort(key=lambda roll: roll[1].rank, reverse=True)
    news = []
    for _, group in groupby(rolls, lambda roll: roll[1].rank):
        tied = list(group)
        if len(tied) > 1 and tied[0][1].face != FLUB:
            news.append(f"{listed(name for name, _, _ in tied)} tie")
    totals = [
        f"{name}: {side.shown}" + ("" if side.critical else f" ({side.face}{side.bonus:+})") for name, side, _ in rolls
    ]
    heading = line(strong(title), "." if criticals else "", *criticals)
    return [heading, line(" · ".join(news)), line(dim(" · ".join(totals)))]


@dataclass(frozen=True)
class Stirring:
    sheet: Sheet
    chance: Fraction
    roll: Stands | None = None  # None for one who does not roll
    wakes: bool | None = None
    terms: tuple[Term, ...] = ()

    @property
    def shown(self) -> str:
        """The total, or "Flub" or "Kick"."""
        if self.roll is None or self.roll.thrown.total is None:
            return ""
        return self.roll.thrown.critical or number(self.roll.thrown.total + total(self.terms))

    @property
    def public(self) -> str:
        return f"{self.sheet.public_label} {self._words}.{line_text(self._critical)}"

    def log_line(self, target: int) -> LogLine:
        if self.roll is None:
            return line(strong(self.sheet.label), " does not roll Coming To.")
        rolled = self.roll.thrown.critical or working(self.roll.thrown.total or 0, self.terms)
        verdict = (good if self.wakes else bad)(f" {self._words}")
        return line(strong(self.sheet.label), verdict, dim(f" ({rolled} against {target})"), *self._critical)

    @property
    def _words(self) -> str:
        return "comes to" if self.wakes else "stays unconscious"

    @property
    def _critical(self) -> LogLine:
        return line(exclaimed(self.roll.thrown.critical if self.roll else ""))


def _asleep(play: Play, sheet: Sheet) -> Stirring:
    terms = (Term("Health", sheet.traits.health), *conditions.terms(sheet))
    return Stirring(sheet, odds.success(total(terms), play.options.coming_to_target), terms=terms)


def stir(play: Play, sheet: Sheet, key: str) -> Stirring:
    """One character's Coming To."""
    sleeper, roll = _asleep(play, sheet), play.d10_plus(key, "Coming To", sheet)
    face = roll.thrown.die.face
    wakes = None if face is None else succeeds(face, total(sleeper.terms), play.options.coming_to_target)
    marked = play.now(sheet.id).but(used_traits=toggled(sheet.used_traits, "health", True))
    play.edit.put(marked.with_hit_points(1) if wakes else marked)
    return replace(sleeper, roll=roll, wakes=wakes)


@dataclass(frozen=True, kw_only=True)
class ComingToResult(Result):
    sleepers: tuple[Stirring, ...]
    target: int


class ComingTo(Roll):
    kind: ClassVar[str] = "coming_to"

    resting: tuple[CharacterId, ...] = ()  # who stays down without a roll
    rolled_by: tuple[CharacterId, ...] = ()  # filled in on Apply, for reopening

    def resolve(self, world: World, throw: Throw) -> ComingToResult:
        play = Play(world, throw, self)
        ids = self.rolled_by if self.reopens else tuple(sheet.id for sheet in turns.stirring(world))
        if not ids:
            raise NotAllowed("Nobody may roll Coming To until the round ends.")
        target, sleepers, lines, told = play.options.coming_to_target, [], [], []
        round = world.one(Fight).round
        for sheet in map(play.sheet, ids):
            sleeper = _asleep(play, sheet) if sheet.id in self.resting else stir(play, sheet, f"{round}.{sheet.id}")
            sleepers.append(sleeper)
            lines.append(sleeper.log_line(target))
            told += [sleeper.public] if sleeper.roll else []
        result = ComingToResult(sleepers=tuple(sleepers), target=target)
        if not play.complete:
            return play.waiting(result)
        play.edit.put(world.one(Round).but(stirring=()))
        return play.done(result, "Coming To", lines, " ".join(told), self.but(rolled_by=ids))
