"""A check or a save: a d20 against a target that Traits set, and a Peril Die for each danger."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from panfire.model.core import conditions
from panfire.model.core.action import Action, Outcome
from panfire.model.core.change import Change
from panfire.model.core.character import CharacterId
from panfire.model.core.dice import Die, Throw
from panfire.model.core.edit import Edit
from panfire.model.core.log import bad, dim, good, line, strong
from panfire.model.core.records import Name, Number, toggled
from panfire.model.core.working import Term, total, working
from panfire.model.core.world import World
from panfire.model.peril import aiming, odds, rules
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.perils import PerilDie, SkillUse, peril_line, public_perils
from panfire.model.peril.state import Scene

BOON_LIMIT = 10


@dataclass(frozen=True, kw_only=True)
class CheckOutcome(Outcome):
    target: int
    reason: str  # why the target is what it is
    chance: Fraction
    terms: list[Term]
    d20s: list[Die]
    boon_dice: list[Die]
    perils: list[PerilDie]
    safe: bool  # there is no danger, so nothing is rolled
    result: int | None = None
    working: str = ""

    @property
    def success(self) -> bool:
        return self.safe or (self.result is not None and rules.succeeds(self.result, self.target))


class Check(Action, SkillUse):
    kind: ClassVar[str] = "peril_check"

    who: CharacterId
    task: Name = ""
    helps: tuple[Name, ...] = ()
    hinders: tuple[Name, ...] = ()
    advantage: Literal[-1, 0, 1] = 0
    modifier: Number = 0
    boons: Annotated[int, Field(ge=0, le=BOON_LIMIT)] = 0
    banes: Annotated[int, Field(ge=0, le=BOON_LIMIT)] = 0
    ignored: tuple[Name, ...] = ()  # the scene's dangers that do not bear on this roll
    insist: bool = False  # roll although there is no danger
    waiting: tuple[CharacterId, ...] = ()  # who makes the same check afterwards

    def passed_to(self, who: str) -> Self:
        """The same task and circumstances, for someone whose Traits, Skills and dice are their own."""
        waiting = toggled(self.waiting, who, False)
        unskilled = self.with_skills(()).but(removed=(), answers={})
        return unskilled.but(who=who, waiting=waiting, helps=(), hinders=(), faces={}, narration="")

    def swapped_for(self, who: str) -> Self:
        """Someone else goes first. If the whole party is rolling, the one who makes way still does."""
        return self.but(waiting=(*self.waiting, self.who) if self.waiting else ()).passed_to(who)

    def who_acts(self) -> tuple[str, ...]:
        """Not while others wait to make the same check, which is then nobody's turn."""
        return () if self.waiting else (self.who,)

    def effect(self, trait: str) -> int:
        return (trait in self.helps) - (trait in self.hinders)

    def with_trait(self, trait: str, effect: int) -> Self:
        return self.but(helps=toggled(self.helps, trait, effect > 0), hinders=toggled(self.hinders, trait, effect < 0))

    def resolve(self, world: World, throw: Throw) -> CheckOutcome:
        who = world.get(PerilCharacter, self.who)
        helps = [trait for trait in who.traits if trait.name in self.helps]
        hinders = [trait for trait in who.traits if trait.name in self.hinders]
        ranks = [trait.rank for trait in helps], [trait.rank for trait in hinders]
        footing, boons = rules.footing(*ranks), self.boons - self.banes
        named = zip(helps + hinders, footing.helps + footing.hinders, strict=True)
        terms = [Term(trait.name, value) for trait, value in named if value]
        flat = [term for term in (*conditions.terms(who), Term("", self.modifier)) if term.value]
        terms += flat
        reasons = [f"{trait.name} helps" for trait in helps] + [f"{trait.name} hinders" for trait in hinders]

        dangers = [danger for danger in world.one(Scene).dangers if danger.name not in self.ignored]
        safe = not dangers and not self.insist
        labels = [] if safe else ["d20", "second d20"][: 1 + abs(self.advantage)]
        d20s = [throw.die(label, 20, label, who) for label in labels]
        word = "boon" if boons > 0 else "bane"
        extra = [throw.die(f"{word}.{at}", 6, f"{word} {at + 1}", who) for at in range(0 if safe else abs(boons))]
        perils = self.peril_dice(throw, "check", who, dangers)

        result, shown = None, ""
        if not safe and all(die.face for die in d20s + extra):
            kept = rules.kept_d20([die.face or 0 for die in d20s], self.advantage)
            every = terms + [Term(word, rules.boon_bonus([die.face or 0 for die in extra], boons))] * bool(boons)
            result = kept + total(every)
            shown = f"{working(kept, every)} = {result}" if every else str(kept)
        outcome = CheckOutcome(
            target=footing.target,
            reason=", ".join(reasons),
            chance=odds.success(*ranks, total(flat), self.advantage, boons),
            terms=terms,
            d20s=d20s,
            boon_dice=extra,
            perils=perils,
            safe=safe,
            result=result,
            working=shown,
        )
        return outcome if throw.missing else replace(outcome, change=self._change(world, who, outcome))

    def _change(self, world: World, who: PerilCharacter, outcome: CheckOutcome) -> Change:
        edit = Edit(world)
        task = f" {self.task.strip()}: " if self.task.strip() else " makes a check: "
        if outcome.safe:
            verdict, detail = "no roll needed", "Nothing is dangerous here."
        else:
            verdict = "success" if outcome.success else "failure"
            both = f" ({' and '.join(str(die.face) for die in outcome.d20s)})" if self.advantage else ""
            reason = f" ({outcome.reason})" if outcome.reason else ""
            detail = f"d20{both} shows {outcome.working}, against {outcome.target}{reason}"
        edit.log(
            line(strong(who.label), task, (good if outcome.success else bad)(verdict)),
            line(dim(detail)),
            peril_line(outcome.perils),
            aiming.lapse(edit, who),
            line(self.narration),
            kind="roll",
            public=f"{who.public_label}{task}{verdict}. {public_perils(outcome.perils)}".strip(),
            about=[who.id],
        )
        return edit.change(f"{who.label}’s check")
