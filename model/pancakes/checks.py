"""Trait tests, contests and teaching."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from panfire.model.core.character import CharacterId
from panfire.model.core.dice import Throw
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import on_stage
from panfire.model.core.log import LogLine, bad, dim, good, line, line_text, strong
from panfire.model.core.records import Name, Number
from panfire.model.core.words import listed, number
from panfire.model.core.world import Chronicle, World
from panfire.model.pancakes import odds, turns
from panfire.model.pancakes.play import Play, Result, Roll, Side, called_out, exclaimed
from panfire.model.pancakes.rules import FLUB, KICK, MEDIUM, succeeds
from panfire.model.pancakes.sheet import Sheet, Skill, Untrained, same
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.throws import Thrown, d10_plus

CONTEST_LIMIT = 20
NOBODY = "nobody"


class Face(NamedTuple):
    """What one face of the die would come to."""

    face: int
    total: int
    succeeds: bool


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    side: Side
    chance: Fraction
    faces: tuple[Face, ...]  # worst first
    success: bool | None = None
    verdict: str = ""


class Check(Roll):
    """A Trait test against a target number."""

    kind: ClassVar[str] = "test"

    stance: Stance
    target: Number = MEDIUM
    secret: bool = False

    @classmethod
    def usual(cls, sheet: Sheet, **choices: object) -> Self:
        return cls(stance=Stance.usual(sheet, "test").but(**choices))

    def who_acts(self) -> tuple[str, ...]:
        return (self.stance.who,)

    def resolve(self, world: World, throw: Throw) -> CheckResult:
        play = Play(world, throw, self)
        result = self.judged(play.side(self.stance, "test", "roll"))
        if not play.complete:
            return play.waiting(result)
        return play.done(result, f"{result.side.sheet.label}'s test", *self.told(result), self)

    def judged(self, side: Side) -> CheckResult:
        chance = odds.success(side.bonus, self.target)
        order = (FLUB, *range(1, FLUB), KICK)
        faces = tuple(Face(face, face + side.bonus, succeeds(face, side.bonus, self.target)) for face in order)
        if side.face is None:
            return CheckResult(side=side, chance=chance, faces=faces)
        success = succeeds(side.face, side.bonus, self.target)
        word, margin = "Success" if success else "Failure", abs(side.face + side.bonus - self.target)
        verdict = (
            f"{side.critical}! {word}" if side.critical else f"{word} by {margin}" if margin else f"{word}, exactly"
        )
        return CheckResult(side=side, chance=chance, faces=faces, success=success, verdict=verdict)

    def told(self, result: CheckResult) -> tuple[tuple[LogLine, ...], str]:
        """The log's lines, and what the players hear."""
        side, word = result.side, "success" if result.success else "failure"
        name, trait = side.sheet.label, side.terms[0].name
        against = f"against {'a secret ' * self.secret}{number(self.target)}"
        lines = (
            line(strong(name), f" tests {trait}: ", (good if result.success else bad)(result.verdict)),
            line(dim(f"{side.working}, {against}")),
        )
        # Even success or failure would narrow a secret number down.
        told = [side.shown] if side.sheet.is_player or side.critical else []
        if not self.secret:
            told.append(f"{word} {against}" if side.sheet.is_player else word)
        public = f"{side.sheet.public_label} tests {trait}: {', '.join(told)}." if told else ""
        return lines, public


@dataclass(frozen=True, kw_only=True)
class ContestResult(Result):
    sides: tuple[Side, ...]
    chances: tuple[Fraction, ...]  # of winning outright
    leaders: tuple[Sheet, ...] = ()  # more than one is a tie
    verdict: str = ""
    uproar: str = ""

    @property
    def tie_chance(self) -> Fraction:
        return 1 - sum(self.chances, Fraction(0))


def uproar(sides: tuple[Side, ...], for_players: bool = False) -> str:
    """Calls out two or more criticals in one contest."""
    criticals = [shout.text.strip().removesuffix("!") for shout in called_out(sides, for_players)]
    return f"{listed(criticals)}. Things get wild!" if len(criticals) > 1 else ""


class Contest(Roll):
    kind: ClassVar[str] = "contest"

    stances: Annotated[tuple[Stance, ...], Field(min_length=2, max_length=CONTEST_LIMIT)]
    ruling: Name = ""  # who the GM says wins a tie, or NOBODY

    @classmethod
    def usual(cls, world: World, first: Sheet) -> Self:
        return cls(stances=(Stance.usual(first, "test"), Stance.usual(turns.other_than(world, first.id), "test")))

    def who_acts(self) -> tuple[str, ...]:
        return (self.stances[0].who,)

    def whom_it_targets(self) -> tuple[str, ...]:
        return tuple(stance.who for stance in self.stances[1:])

    def resolve(self, world: World, throw: Throw) -> ContestResult:
        play = Play(world, throw, self)
        sheets = [play.sheet(stance.who) for stance in self.stances]
        if len({sheet.id for sheet in sheets}) < len(sheets):
            play.block("Nobody can be in a contest twice.")
        sides = tuple(
            play.side(stance, "test", "roll", [other for other in sheets if other.id != stance.who], stance.who)
            for stance in self.stances
        )
        chances = tuple(odds.winning(side.bonus, [one.bonus for one in sides if one is not side]) for side in sides)
        if throw.missing:
            return play.waiting(ContestResult(sides=sides, chances=chances))
        best = max(side.rank for side in sides)
        leaders = tuple(side.sheet for side in sides if side.rank == best)
        winner = leaders[0] if len(leaders) == 1 else next((one for one in leaders if one.id == self.ruling), None)
        verdict = f"{winner.label} wins" if winner else "Nobody wins" if self.ruling == NOBODY else "A tie"
        if not winner and self.ruling != NOBODY:
            play.block("The GM decides a tie.")
        result = ContestResult(sides=sides, chances=chances, leaders=leaders, verdict=verdict, uproar=uproar(sides))
        if not play.complete:
            return play.waiting(result)
        versus = " against ".join(sheet.label for sheet in sheets)
        ruled, criticals = " by the GM's ruling" if len(leaders) > 1 else "", called_out(sides)
        lines = [
            line(f"{versus}: ", strong(verdict), ruled, "." if criticals else "", *criticals),
            *(line(dim(f"{side.sheet.label}: {side.working}"), exclaimed(side.critical)) for side in sides),
            line(result.uproar and strong(result.uproar)),
        ]
        news = f" {uproar(sides, True)}" if result.uproar else line_text(called_out(sides, True))
        names = " against ".join(sheet.public_label for sheet in sheets)
        told = f"{winner.public_label} wins" if winner else verdict
        return play.done(result, "Contest", lines, f"{names}: {told}.{news}", self)


@dataclass(frozen=True, kw_only=True)
class LessonResult(Result):
    teacher: Sheet
    learner: Sheet
    thrown: Thrown
    verdict: str = ""


class Lesson(Roll):
    """The teacher may have a related Skill and not this very one, so the table judges who is trained."""

    kind: ClassVar[str] = "lesson"

    teacher: CharacterId
    learner: CharacterId
    skill: Name = ""

    @classmethod
    def usual(cls, world: World, learner: Sheet, skill: str = "") -> Self:
        """In the Skill that the learner last tried, from someone who has it if anyone does."""
        skill = skill or next((tried.name for tried in reversed(learner.untrained)), "")
        others = [sheet for sheet in on_stage(world, Sheet) if sheet.id != learner.id]
        if not others:
            raise NotAllowed("There is nobody else here to teach.")
        teacher = max(others, key=lambda sheet: (sheet.skill(skill) is not None, sheet.is_player))
        return cls(teacher=teacher.id, learner=learner.id, skill=skill)

    def who_acts(self) -> tuple[str, ...]:
        return (self.teacher,)

    def whom_it_targets(self) -> tuple[str, ...]:
        return (self.learner,)

    def resolve(self, world: World, throw: Throw) -> LessonResult:
        play = Play(world, throw, self)
        teacher, learner, name = play.sheet(self.teacher), play.sheet(self.learner), self.skill.strip()
        refusals = {
            "Pick someone else to teach.": teacher.id == learner.id,
            f"{teacher.label} has no Skill to teach from.": not teacher.skills and not teacher.quick,
            "Both must be conscious.": not (teacher.hit_points and learner.hit_points),
        }
        play.block(why_no_lesson(learner, name) or next((reason for reason, holds in refusals.items() if holds), ""))
        thrown = d10_plus(throw, "lesson", "teaching", teacher)
        if not play.complete:
            return play.waiting(LessonResult(teacher=teacher, learner=learner, thrown=thrown))
        fate = learn(play, learner, name, thrown, teacher.label)
        play.show([teacher], thrown.critical)
        verdict = learner.label + fate
        rolled = exclaimed(thrown.critical) or f" {thrown.text}."
        lines = [line(strong(teacher.label), " teaches ", strong(learner.label), f" {name}:", rolled), line(verdict)]
        result = LessonResult(teacher=teacher, learner=learner, thrown=thrown, verdict=verdict)
        shout = line_text(line(exclaimed(thrown.critical)))
        public = f"{teacher.public_label} teaches {name}.{shout} {learner.public_label}{fate}"
        return play.done(result, f"Teach {learner.label}", lines, public)


def why_no_lesson(learner: Sheet, name: str) -> str:
    if not name:
        return "Name the Skill."
    if learner.skill(name):
        return f"{learner.label} already has {name}."
    attempt = learner.attempt(name)
    return f"{learner.label} has had a lesson in {name} this session." if attempt and attempt.lesson else ""


def learn(play: Play, learner: Sheet, name: str, thrown: Thrown, teacher: str) -> str:
    """What the teacher's roll does. Gives the words that follow the learner's name."""
    attempt = learner.attempt(name) or Untrained(name=name, tried=False)
    if thrown.die.face == KICK:
        fate = " has it at level 1."
        taught = learner.but(
            skills=(*learner.skills, Skill(name=name, used=True)),
            untrained=tuple(other for other in learner.untrained if not same(other.name, name)),
        ).with_gain(play.edit.one(Chronicle).session, f"Learned {name} from {teacher}")
    elif thrown.die.face == FLUB:
        fate = " fails, and may not try it again this session."
        taught = learner.with_attempt(attempt.but(lesson="flubbed"))
    else:
        fate = "'s next attempt counts as level 0."
        taught = learner.with_attempt(attempt.but(lesson="fresh"))
    play.edit.put(taught)
    return fate
