"""A check for one or for the whole party, each with their own Traits and Skills, against the scene's dangers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, ClassVar, Self

from pydantic import Field

from panfire.model.core.action import Action, Outcome
from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import is_unseen
from panfire.model.core.log import line
from panfire.model.core.records import replaced
from panfire.model.core.together import resolve_part
from panfire.model.core.words import listed
from panfire.model.core.world import World
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.check import Check, CheckOutcome

_SHARED = ("task", "advantage", "modifier", "boons", "banes", "ignored")
_READ_AT_A_GLANCE = 200  # characters


@dataclass(frozen=True, kw_only=True)
class PartyCheckOutcome(Outcome):
    title: str
    checks: tuple[CheckOutcome, ...]


class PartyCheck(Action):
    """Its checks hold the choices. Their dice are kept here."""

    kind: ClassVar[str] = "peril_party_check"

    checks: Annotated[tuple[Check, ...], Field(max_length=200)]

    def who_acts(self) -> tuple[str, ...]:
        return tuple(check.who for check in self.checks)

    def check_for(self, id: str) -> Check:
        """Their own or, for one who is not rolling yet, one in the same circumstances."""
        own = next((check for check in self.checks if check.who == id), None)
        shared = {field: getattr(self.checks[0], field) for field in _SHARED} if self.checks else {}
        # The GM has asked for the roll, so it is made even where no danger is named.
        return own or Check(who=id, insist=True).but(**shared)

    def with_check(self, check: Check) -> Self:
        return self.but(checks=replaced(self.checks, self.who_acts().index(check.who), check))

    def for_all(self, **choices: object) -> Self:
        return self.but(checks=tuple(check.but(**choices) for check in self.checks))

    def without(self, id: str) -> Self:
        return self.but(checks=tuple(check for check in self.checks if check.who != id))

    def resolve(self, world: World, throw: Throw) -> PartyCheckOutcome:
        if not self.checks:
            raise NotAllowed("Those who were rolling have left. Discard this roll.")
        edit, outcomes = Edit(world), []
        for check in self.checks:
            outcome = resolve_part(edit, throw, check, partial(_own_key, check.who))
            assert isinstance(outcome, CheckOutcome)
            outcomes.append(outcome)
        whole = PartyCheckOutcome(title=self._title(world), checks=tuple(outcomes))
        if throw.missing:
            return whole
        entries = [entry for outcome in outcomes if outcome.change for entry in outcome.change.log]
        edit.log(
            *(spans for entry in entries for spans in entry.lines),
            line(self.narration),
            kind="roll",
            public=self._public(edit, outcomes, [entry.public for entry in entries if entry.public]),
            moments=[moment for entry in entries for moment in entry.moments],
        )
        return replace(whole, change=edit.change(whole.title))

    def _public(self, world: World, outcomes: Sequence[CheckOutcome], each: Sequence[str]) -> str:
        """Where the TV has no room for it all, it starts with who succeeded and who failed."""
        told = " ".join(f"{text.removesuffix('.')}." for text in each)
        if len(told) <= _READ_AT_A_GLANCE:
            return told
        names: dict[str, list[str]] = {"Success": [], "Failure": []}
        for check, outcome in zip(self.checks, outcomes, strict=True):
            if not outcome.safe and not is_unseen(world, check.who):
                who = world.get(PerilCharacter, check.who)
                names["Success" if outcome.success else "Failure"].append(who.public_label)
        verdicts = [f"{verdict}: {listed(group)}." for verdict, group in names.items() if group]
        return " ".join([*verdicts, told])

    def _title(self, world: World) -> str:
        if len(self.checks) == 1:
            return f"{world.get(PerilCharacter, self.checks[0].who).label} makes a check"
        everyone = {one.id for one in world.party(PerilCharacter)} <= set(self.who_acts())
        return "Everyone makes a check" if everyone else f"{len(self.checks)} make a check"


def _own_key(who: str, key: str) -> str:
    return f"{who}.{key}"
