"""One character's roll with no foe, whose total is called out across the table."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, Literal, Self

from panfire.model.core.dice import Throw
from panfire.model.core.log import LogLine, dim, line, strong
from panfire.model.core.records import Number
from panfire.model.core.working import added
from panfire.model.core.world import World
from panfire.model.pancakes.bennies import Stands
from panfire.model.pancakes.checks import Check, learn, why_no_lesson
from panfire.model.pancakes.initiative import stir
from panfire.model.pancakes.play import Play, Result, Roll, Side, exclaimed
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance, Use
from panfire.model.pancakes.throws import Thrown, acing, d10_plus

Purpose = Literal["test", "attack", "damage", "defence", "initiative", "coming_to", "teaching", "lesson"]

TITLES: dict[Purpose, str] = {
    "test": "Test",
    "attack": "Attack",
    "damage": "Damage",
    "defence": "Defence",
    "initiative": "Initiative",
    "coming_to": "Coming To",
    "teaching": "Teaching",
    "lesson": "A lesson",
}
_USES: dict[Purpose, Use] = {"attack": "attack", "damage": "attack", "defence": "defence", "initiative": "initiative"}


@dataclass(frozen=True, kw_only=True)
class CallResult(Result):
    sheet: Sheet
    thrown: Thrown
    roll: Stands | None = None  # None for a roll that takes no bennies
    side: Side | None = None  # of a Trait test
    shown: str = ""  # what to call out, once the dice are down
    adds: str = ""  # the arithmetic that follows the die
    verdict: str = ""
    success: bool | None = None
    chance: Fraction | None = None
    lines: tuple[LogLine, ...] = ()
    public: str = ""


class Call(Roll):
    kind: ClassVar[str] = "call"

    purpose: Purpose = "test"
    stance: Stance  # a lesson's Skill is its `untrained`
    target: Number | None = None  # of a test, if the GM has named one
    secret: bool = False

    @classmethod
    def usual(cls, sheet: Sheet, purpose: Purpose = "test", **choices: object) -> Self:
        """As the character last chose. Damage is that of the last attack's weapon."""
        if purpose == "lesson" and sheet.untrained:
            choices = {"untrained": sheet.untrained[-1].name} | choices
        return cls(purpose=purpose, stance=Stance.usual(sheet, _USES.get(purpose, "test")).but(**choices))

    def who_acts(self) -> tuple[str, ...]:
        return (self.stance.who,)

    def resolve(self, world: World, throw: Throw) -> CallResult:
        play = Play(world, throw, self)
        sheet = play.sheet(self.stance.who)
        rules = {"damage": _damage, "coming_to": _coming_to, "teaching": _teaching, "lesson": _lesson}
        result = rules.get(self.purpose, _trait_test)(self, play, sheet)
        if not play.complete:
            return play.waiting(result)
        return play.done(result, f"{sheet.label}: {TITLES[self.purpose]}", result.lines, result.public, self)


def _told(result: CallResult, deed: str, working: str) -> CallResult:
    """The players hear an NPC's deed, and never their numbers."""
    sheet, critical = result.sheet, result.thrown.critical
    heading = line(strong(sheet.label), f" {deed}:", exclaimed(critical) or strong(f" {result.shown}"))
    heard = f": {result.shown}" if sheet.is_player or critical else ""
    return replace(result, lines=(heading, line(dim(working))), public=f"{sheet.public_label} {deed}{heard}.")


def _trait_test(call: Call, play: Play, sheet: Sheet) -> CallResult:
    use = _USES.get(call.purpose, "test")
    side = play.side(call.stance, use, "roll" if use == "test" else use)
    result = CallResult(
        sheet=sheet, thrown=side.roll.thrown, roll=side.roll, side=side, shown=side.shown, adds=added(side.terms)
    )
    if use == "test" and call.target is not None:
        check = Check(stance=call.stance, target=call.target, secret=call.secret)
        judged = check.judged(side)
        lines, public = check.told(judged)
        return replace(
            result, verdict=judged.verdict, success=judged.success, chance=judged.chance, lines=lines, public=public
        )
    deeds = {
        "test": f"tests {side.terms[0].name}",
        "attack": f"attacks with {play.options.weapon(sheet, call.stance.weapon).label}",
        "defence": "defends",
        "initiative": "rolls initiative",
    }
    return _told(result, deeds[use], side.working)


def _damage(call: Call, play: Play, sheet: Sheet) -> CallResult:
    weapon = play.options.weapon(sheet, call.stance.weapon)
    play.block("" if weapon.hd else f"{weapon.label} has no hit dice.")
    roll = play.purses.settle(
        "damage",
        "the damage",
        sheet,
        (),
        lambda throw, again: acing(throw, f"damage.{again}", weapon.hd, "damage", sheet),
    )
    shown = "" if roll.thrown.total is None else str(roll.thrown.total)
    result = CallResult(sheet=sheet, thrown=roll.thrown, roll=roll, shown=shown)
    return _told(result, "rolls damage", f"{weapon.label}: {roll.thrown.text}")


def _coming_to(call: Call, play: Play, sheet: Sheet) -> CallResult:
    play.block(f"{sheet.label} is dead." if sheet.dead else f"{sheet.label} is awake." if sheet.hit_points else "")
    stirring = stir(play, sheet, "coming to")
    assert stirring.roll
    verdict = {None: "", True: "Comes to, with 1 hit point", False: "Stays unconscious"}[stirring.wakes]
    return CallResult(
        sheet=sheet,
        thrown=stirring.roll.thrown,
        roll=stirring.roll,
        shown=stirring.shown,
        adds=f"{added(stirring.terms)}, against {play.options.coming_to_target}",
        verdict=verdict,
        success=stirring.wakes,
        chance=stirring.chance,
        lines=(stirring.log_line(play.options.coming_to_target),),
        public=stirring.public,
    )


def _bare(play: Play, sheet: Sheet, label: str, owner: Sheet | None) -> CallResult:
    thrown = d10_plus(play.throw, "lesson", label, owner)
    shown = "" if thrown.total is None else thrown.text
    return CallResult(sheet=sheet, thrown=thrown, shown=shown, adds="A bare d10+, with no bennies")


def _teaching(call: Call, play: Play, sheet: Sheet) -> CallResult:
    play.block("" if sheet.hit_points else f"{sheet.label} is unconscious.")
    return _told(_bare(play, sheet, "teaching", sheet), "teaches", "The learner puts it on their own sheet.")


def _lesson(call: Call, play: Play, sheet: Sheet) -> CallResult:
    """The teacher is at the table, and not in this file."""
    name, result = call.stance.untrained.strip(), _bare(play, sheet, "The teacher’s roll", None)
    play.block(why_no_lesson(sheet, name) or ("" if sheet.hit_points else f"{sheet.label} is unconscious."))
    if not play.complete:
        return result
    verdict = sheet.label + learn(play, sheet, name, result.thrown, "a teacher")
    return _told(replace(result, verdict=verdict), f"is taught {name}", verdict)
