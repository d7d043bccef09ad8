"""The end of a session: the Act break, everyone's advancement and healing, applied as one change."""

from dataclasses import dataclass
from typing import ClassVar, Self

from panfire.model.core.dice import Throw
from panfire.model.core.elapsing import end_with_the_session
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import LogLine, dim, line, strong
from panfire.model.core.records import Count
from panfire.model.core.world import Chronicle, World
from panfire.model.pancakes.bennies import Stands
from panfire.model.pancakes.growth import Growth, Plan
from panfire.model.pancakes.harm import Effect, heal
from panfire.model.pancakes.play import MassRoll, Play, Result
from panfire.model.pancakes.rules import CRITICALS
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.state import Session


@dataclass(frozen=True)
class Progress:
    """How one character's end of session stands."""

    sheet: Sheet
    growth: Growth | None = None  # None for an NPC who is left out
    healing: Stands | None = None
    healed: Effect | None = None
    missing: int = 0  # dice

    @property
    def ready(self) -> bool:
        return not self.missing and not (self.growth and self.growth.problem)

    @property
    def summary(self) -> list[str]:
        told = list(self.growth.gains) if self.growth else []
        if self.healed:
            after = self.healed.after
            told.append(f"Hit points {self.healed.before.hit_points} → {after.hit_points} of {after.max_hit_points}")
        return told


@dataclass(frozen=True, kw_only=True)
class WrapUpResult(Result):
    everyone: tuple[Progress, ...]
    act: int


class WrapUp(MassRoll):
    kind: ClassVar[str] = "wrap_up"

    session: Count  # so that it can never be applied to another one
    act_ends: bool = False
    plans: tuple[Plan, ...] = ()

    def plan(self, id: str) -> Plan:
        return next((plan for plan in self.plans if plan.who == id), None) or Plan(who=id)

    def with_plan(self, id: str, **choices: object) -> Self:
        return self.but(plans=(*(plan for plan in self.plans if plan.who != id), self.plan(id).but(**choices)))

    def resolve(self, world: World, throw: Throw) -> WrapUpResult:
        chronicle, session = world.one(Chronicle), world.one(Session)
        if not chronicle.in_session or chronicle.session != self.session:
            raise NotAllowed(f"Session {self.session} is not in progress.")
        play = Play(world, throw, self)
        everyone = []
        for sheet in sorted(world.cast(Sheet), key=lambda sheet: not sheet.is_player):
            present = sheet.is_player and sheet.id not in session.absent
            played = present or sheet.has_marks
            # The end of an Act is everyone's, so a player who stayed at home may still have their pick.
            grows = played or (sheet.is_player and self.act_ends)
            if not sheet.dead and (grows or sheet.healing_owed):
                everyone.append(self._advance(play, sheet, played, grows))
        result = WrapUpResult(everyone=tuple(everyone), act=session.act)
        # A missing pick holds up Apply, and never the dice.
        if not throw.missing:
            play.block(next((one.growth.problem for one in everyone if one.growth and one.growth.problem), ""))
        if not play.complete:
            return play.waiting(result)
        edit = play.edit
        edit.put(*(sheet.without_marks() for sheet in edit.cast(Sheet) if sheet.has_marks or sheet.rested))
        edit.put(chronicle.but(in_session=False), session.but(act=session.act + self.act_ends, absent=()))
        end_with_the_session(edit)
        title = f"Session {self.session} ends" + f", and with it Act {session.act}" * self.act_ends
        lines = [line(strong(title), "."), *(spans for one in everyone for spans in _lines(one))]
        return play.done(result, f"End session {self.session}", lines, f"{title}.", about=())

    def _advance(self, play: Play, sheet: Sheet, played: bool, grows: bool) -> Progress:
        plan, missing = self.plan(sheet.id), len(play.throw.missing)
        play.sheet(sheet.id)
        growth = None
        if grows and not plan.left_out:
            growth = Growth(sheet, plan, play.options, play.throw, self.act_ends, must_pick=played and sheet.is_player)
            grown = growth.sheet
            for gain in growth.gains:
                grown = grown.with_gain(self.session, gain)
            play.edit.put(grown)
            for die in (die for step in growth.steps for die in step.dice if sheet.is_player):
                play.show([sheet], CRITICALS.get(die.face or 0, ""))
        dice = sheet.healing_owed + int(played and not sheet.has_session_die)
        play.edit.put(play.now(sheet.id).but(healing_owed=0, healing_carried=0))
        healing = play.healing(sheet, dice) if dice and sheet.damage else None
        amount = healing.thrown.total if healing else None
        healed = None if amount is None else heal(play, sheet.id, amount)
        return Progress(sheet, growth, healing, healed, len(play.throw.missing) - missing)


def _lines(progress: Progress) -> list[LogLine]:
    steps = progress.growth.steps if progress.growth else []
    rolls = [f"{step.title}: {'→'.join(str(die.face) for die in step.dice)}" for step in steps if step.dice]
    if progress.healing:
        thrown = progress.healing.thrown
        rolls.append(f"healing: {thrown.called}, {thrown.text}" if thrown.called else f"healing: {thrown.text}")
    return [
        line(strong(progress.sheet.label), f": {'; '.join(progress.summary) or 'no change'}."),
        line(dim(f"Dice · {' · '.join(rolls)}") if rolls else ""),
    ]
