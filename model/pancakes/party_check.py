"""A Trait test for one or for the whole party, against a number, an NPC or a stranger's bare bonus."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from panfire.model.core.character import Character, CharacterId
from panfire.model.core.dice import Throw
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import LogLine, Tone, bad, dim, good, line, strong
from panfire.model.core.records import NAME_LIMIT, Line, Name, Number, replaced
from panfire.model.core.words import number
from panfire.model.core.working import Term
from panfire.model.core.world import World
from panfire.model.pancakes import odds
from panfire.model.pancakes.play import Play, Result, Roll, Side, exclaimed
from panfire.model.pancakes.rules import MEDIUM, TARGETS, succeeds
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance

_STRANGER = "stranger"  # the key of the die of an opponent who has no sheet
_NAMELESS = "The opponent"
_BONUS = re.compile(r"(?:(.*?)[ ,]+)??([+\-−–]) ?([0-9]{1,3})")
_NUMBER = re.compile(r"[0-9]{1,3}")


@dataclass(frozen=True)
class Attempt:
    """How one character's roll stands."""

    side: Side
    chance: Fraction
    tied: bool = False
    success: bool | None = None
    verdict: str = ""

    @property
    def tone(self) -> Tone:
        return "warning" if self.success is None else "good" if self.success else "bad"


@dataclass(frozen=True, kw_only=True)
class PartyCheckResult(Result):
    title: str
    attempts: tuple[Attempt, ...]
    rival: Side | None


class PartyCheck(Roll):
    kind: ClassVar[str] = "party_test"

    stances: Annotated[tuple[Stance, ...], Field(max_length=200)]
    against: Name = ""  # as it was typed
    target: Number = MEDIUM  # unless there is an opponent or a bonus
    opponent: Stance | None = None
    bonus: Number | None = None  # a stranger's
    stranger: Name = ""
    secret: bool = False
    ruling: Literal["", "wins", "loses"] = ""  # of a character who ties with the opponent
    stories: dict[CharacterId, Line] = Field(default_factory=dict)  # what each Flub or Kick looks like

    @classmethod
    def usual(cls, sheet: Sheet) -> Self:
        return cls(stances=(Stance.usual(sheet, "test"),))

    def who_acts(self) -> tuple[str, ...]:
        return tuple(stance.who for stance in self.stances)

    def with_stance(self, stance: Stance) -> Self:
        return self.but(stances=replaced(self.stances, self.who_acts().index(stance.who), stance))

    def without(self, id: str) -> Self:
        return self.but(stances=tuple(stance for stance in self.stances if stance.who != id))

    def against_number(self, target: int) -> Self:
        return self.but(against="", target=target, opponent=None, bonus=None, stranger="", ruling="")

    def against_typed(self, text: str, find: Callable[[str], Sequence[Character]]) -> Self:
        """ "15", "hard", "Orlov", "+4" or "Innkeeper +4". `find` gives those who bear a name, the likeliest first.

        What names no opponent is kept as typed, and holds up the roll.
        """
        words, plain = " ".join(text.split()), self.against_number(self.target).but(against=text[:NAME_LIMIT])
        if not words:
            return plain
        if (target := _target_in(words)) is not None:
            return plain.but(target=target)
        if bonus := _BONUS.fullmatch(words):
            value = int(bonus[3]) if bonus[2] == "+" else -int(bonus[3])
            return plain.but(bonus=value, stranger=(bonus[1] or "")[:NAME_LIMIT])
        found = next((one for one in find(words) if one.id not in self.who_acts()), None)
        if found is None:
            return plain
        return plain.but(stranger=found.label) if found.numberless else plain.but(opponent=Stance(who=found.id))

    def _why_no_opponent(self) -> str:
        words = " ".join(self.against.split())
        if not words or self.opponent or self.bonus is not None or _target_in(words) is not None:
            return ""
        if self.stranger:
            return f"{self.stranger} has no numbers. Add a bonus, as in “{self.stranger} +4”."
        return f"Nobody is called “{words[:40]}”. Type a number, an NPC’s name, or a bonus such as +4."

    def resolve(self, world: World, throw: Throw) -> PartyCheckResult:
        if not self.stances:
            raise NotAllowed("Those who were rolling have left. Discard this roll.")
        play = Play(world, throw, self)
        sheets, against = [play.sheet(id) for id in self.who_acts()], self._opposer(play)
        play.block(self._why_no_opponent())
        if against and against.id in self.who_acts():
            play.block("Nobody can be in a contest twice.")
        sides = [play.side(one, "test", "roll", [against] if against else [], one.who) for one in self.stances]
        rival = self._rival(play, against, sheets, sides[0]) if against else None
        attempts = tuple(self._contested(play, side, rival) if rival else self._tested(side) for side in sides)
        result = PartyCheckResult(title=self._title(world, sides), attempts=attempts, rival=rival)
        if not play.complete:
            return play.waiting(result)
        return play.done(result, result.title, self._lines(result), self._public(result), self)

    def _opposer(self, play: Play) -> Sheet | None:
        if self.opponent:
            return play.sheet(self.opponent.who)
        if self.bonus is None:
            return None
        return Sheet(id=_STRANGER, role="extra", name=self.stranger.strip() or _NAMELESS)

    def _rival(self, play: Play, who: Sheet, sheets: Sequence[Sheet], first: Side) -> Side:
        """An NPC answers with the same Trait, until the GM picks another."""
        if self.opponent:
            stance = self.opponent.but(trait=self.opponent.trait or first.stance.trait_for(first.sheet, "test"))
            return play.side(stance, "test", "roll", sheets, who.id)
        roll = play.d10_plus(_STRANGER, "roll", who, sheets)
        return Side(who, Stance(who=who.id), "test", (Term("bonus", self.bonus or 0),), roll)

    def _tested(self, side: Side) -> Attempt:
        chance = odds.success(side.bonus, self.target)
        if side.face is None:
            return Attempt(side, chance)
        success = succeeds(side.face, side.bonus, self.target)
        return Attempt(side, chance, success=success, verdict="succeeds" if success else "fails")

    def _contested(self, play: Play, side: Side, rival: Side) -> Attempt:
        chance = odds.winning(side.bonus, [rival.bonus])
        if side.face is None or rival.face is None:
            return Attempt(side, chance)
        tied = side.rank == rival.rank
        if tied and not self.ruling:
            play.ask("The GM decides a tie.")
            return Attempt(side, chance, tied, verdict="ties")
        wins = self.ruling == "wins" if tied else side.rank > rival.rank
        return Attempt(side, chance, tied, wins, "wins" if wins else "loses")

    def _title(self, world: World, sides: Sequence[Side]) -> str:
        trait = _trait(sides)
        if len(sides) == 1:
            return f"{sides[0].sheet.label} rolls {trait}"
        everyone = {sheet.id for sheet in world.party(Sheet) if sheet.hit_points} <= set(self.who_acts())
        return f"Everyone rolls {trait}" if everyone else f"{len(sides)} characters roll {trait}"

    def _lines(self, result: PartyCheckResult) -> list[LogLine]:
        rival = result.rival
        against = _after_against(rival.sheet.label) if rival else f"{'a secret ' * self.secret}{number(self.target)}"
        lines = [line(strong(result.title), f" against {against}")]
        for attempt in result.attempts:
            side, verdict = attempt.side, (good if attempt.success else bad)(attempt.verdict)
            ruled = " by the GM's ruling" if attempt.tied else ""
            working = exclaimed(side.critical) or dim(f" {side.working}")
            told = line(f"{side.sheet.label} ", verdict, ruled, ".", working)
            lines += [told, line(self.stories.get(side.sheet.id, "").strip() if side.critical else "")]
        if rival:
            lines.append(line(dim(f"{rival.sheet.label}:"), exclaimed(rival.critical) or dim(f" {rival.working}")))
        return lines

    def _public(self, result: PartyCheckResult) -> str:
        """Even success or failure would narrow a secret number down."""
        told = []
        for attempt in result.attempts:
            side = attempt.side
            shown = side.shown if side.sheet.is_player or side.critical else ""
            words = ", ".join(filter(None, (shown, "" if self.secret else attempt.verdict)))
            told += [f"{side.sheet.public_label}: {words}."] if words else []
        against = _after_against(result.rival.sheet.public_label) if result.rival else number(self.target)
        trait = _trait([attempt.side for attempt in result.attempts])
        heading = trait[:1].upper() + trait[1:] + ("." if self.secret else f" against {against}.")
        return " ".join([heading, *told]) if told else ""


def _target_in(words: str) -> int | None:
    named = {name.lower(): target for name, target in TARGETS.items()}
    return int(words) if _NUMBER.fullmatch(words) else named.get(words.lower())


def _trait(sides: Sequence[Side]) -> str:
    traits = {side.terms[0].name for side in sides}
    return traits.pop() if len(traits) == 1 else "a test"


def _after_against(name: str) -> str:
    return name.lower() if name == _NAMELESS else name
