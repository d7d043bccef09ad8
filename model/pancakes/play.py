"""What every PANCAKES action shares: bennies, Trait rolls, the log entry, and being reopened after Apply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Annotated, Self, TypeVar

from panfire.model.core.action import Action, Outcome
from panfire.model.core.condition import Condition
from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight, is_unseen
from panfire.model.core.log import LogLine, Moment, Span, bad, dim, good, line
from panfire.model.core.marks import KeepsAction
from panfire.model.core.records import Name
from panfire.model.core.words import number
from panfire.model.core.working import Term, total, working
from panfire.model.core.world import World
from panfire.model.pancakes import turns
from panfire.model.pancakes.bennies import GM, Offer, Purses, Spend, Stands, accepted
from panfire.model.pancakes.rules import Rank, rank
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance, Use
from panfire.model.pancakes.state import LastRoll, Options, Session
from panfire.model.pancakes.throws import acing, d10_plus


@dataclass(frozen=True, kw_only=True)
class Result(Outcome):
    offers: tuple[Offer, ...] = ()

    def offers_on(self, roll: Stands) -> list[Offer]:
        return [offer for offer in self.offers if offer.spend.roll == roll.key]


R = TypeVar("R", bound=Result)


class Roll(Action):
    spends: tuple[Spend, ...] = ()
    reopens: Name = ""  # the serial of the applied roll that this one replaces

    def accept(self, offer: Offer) -> Self:
        return self.but(spends=accepted(self.spends, offer))


class MassRoll(Roll):
    """Everyone's dice at once, which is too much to lose to a stray click on Discard."""

    discarded: Annotated[str, KeepsAction()] = ""

    def replacing(self, old: Self) -> Self:
        """This in place of `old`, which can be brought back. A blank one never displaces what was put aside."""
        bare = old.but(discarded="")
        return self.but(discarded=old.discarded if bare == self else bare.model_dump_json())

    def brought_back(self) -> Self:
        earlier = self.model_validate_json(self.discarded)
        return earlier.replacing(self) if self.faces else earlier


@dataclass(frozen=True)
class Side:
    """One character's d10+ and what is added to it."""

    sheet: Sheet
    stance: Stance
    use: Use
    terms: tuple[Term, ...]
    roll: Stands

    @property
    def bonus(self) -> int:
        return total(self.terms)

    @property
    def face(self) -> int | None:
        return self.roll.thrown.die.face

    @property
    def critical(self) -> str:
        return self.roll.thrown.critical

    @property
    def rank(self) -> Rank:
        return rank(self.face or 0, self.bonus)

    @property
    def shown(self) -> str:
        """The total, or "Flub" or "Kick". Empty until the die has a face."""
        return "" if self.face is None else self.critical or number(self.face + self.bonus)

    @property
    def working(self) -> str:
        if self.critical:
            return f"{self.critical} with {', '.join(term.name for term in self.terms)}"
        return f"{working(self.face or 0, self.terms)} = {self.shown}"


def exclaimed(critical: str) -> Span | str:
    """ " Kick!" in its colour, or nothing."""
    return critical and _coloured(critical, f" {critical}!")


def called_out(sides: Sequence[Side], for_players: bool = False) -> LogLine:
    """ " Mara Kicks!" in its colour, for each side with a critical."""
    return tuple(
        shouted(side.sheet.public_label if for_players else side.sheet.label, side.critical)
        for side in sides
        if side.critical
    )


def shouted(name: str, critical: str, several: bool = False) -> Span:
    """ " Mara Kicks!" or " Guards Flub!", in its colour."""
    return _coloured(critical, f" {name} {critical}{'' if several else 's'}!")


def _coloured(critical: str, text: str) -> Span:
    return good(text) if critical == "Kick" else bad(text)


def _fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _dumps(sheet: Sheet) -> Iterator[str]:
    # Conditions come and go as the turn passes, which must not close a roll to bennies.
    yield sheet.model_dump_json(exclude={"conditions"})
    # A roll from an earlier format knew only the fields that were stored then.
    yield sheet.model_dump_json(exclude_unset=True, exclude={"conditions"})


def _is_unchanged(sheet: Sheet, fingerprint: str) -> bool:
    return fingerprint in map(_fingerprint, _dumps(sheet))


def can_reopen(world: World) -> bool:
    """Whether there is a last roll, and nobody in it has changed since."""
    last = world.one(LastRoll)
    return bool(last.serial) and all(
        (sheet := world.find(Sheet, id)) is not None and _is_unchanged(sheet, print_)
        for id, print_ in last.after.items()
    )


class Play:
    """One working-out of an action, written into an edit as it goes."""

    def __init__(self, world: World, throw: Throw, action: Roll) -> None:
        self.edit, self.throw, self.action = Edit(world), throw, action
        self.options = world.one(Options)
        self._before: dict[str, Sheet] = {}
        self._met: dict[str, Sheet] = {}  # as they stood before this blow, in an action that has several
        self._conditions: dict[str, tuple[Condition, ...]] = {}  # those that a reopened roll was made under
        self._penalties: dict[str, int] = {}
        self._questions: list[str] = []
        self._criticals: list[tuple[list[Sheet], str]] = []
        self._blocks: list[str] = []
        self._sides: list[Side] = []
        self._volley_before = turns.volley(world)
        if action.reopens:
            self._rewind(world)
        self.volley = self._volley_met = self._volley_before
        self.purses = Purses(self.edit, throw, action.spends)

    def _rewind(self, world: World) -> None:
        last, session, fight = world.one(LastRoll), world.one(Session), world.one(Fight)
        if last.serial != self.action.reopens or not can_reopen(world):
            raise NotAllowed(
                "It is too late to reopen that roll: there has been another, or someone in it has changed."
            )
        self._conditions = {sheet.id: sheet.conditions for sheet in last.before}
        self.edit.put(*(sheet.but(conditions=world.get(Sheet, sheet.id).conditions) for sheet in last.before))
        self.edit.put(session.but(gm_bennies=session.gm_bennies + last.gm_spent))
        self.options, self._penalties = last.options, dict(last.penalties)
        self._volley_before = last.volley
        for sheet in last.before:
            if world.get(Sheet, sheet.id).dead and not sheet.dead and (combatant := fight.combatant(sheet.id)):
                self.edit.put(self.edit.one(Fight).with_combatant(combatant.but(exit="")))

    def sheet(self, id: str) -> Sheet:
        """A character as they stood before this action."""
        if id not in self._met:
            sheet = self.edit.get(Sheet, id)
            self._met[id] = sheet.but(conditions=self._conditions[id]) if id in self._conditions else sheet
            self._before.setdefault(id, self._met[id])
        return self._met[id]

    def next_blow(self) -> None:
        """What follows finds everyone as a separate action would."""
        self._mark()
        self._met, self._penalties, self._volley_met = {}, {}, self.volley

    def _mark(self) -> None:
        for side in self._sides:
            sheet = self.now(side.sheet.id)
            if (marked := side.stance.marked(sheet, side.use, self.options)) != sheet:
                self.edit.put(marked)
        self._sides = []

    def now(self, id: str) -> Sheet:
        self.sheet(id)
        return self.edit.get(Sheet, id)

    def block(self, reason: str) -> None:
        if reason:
            self._blocks.append(reason)

    def ask(self, question: str) -> None:
        """A ruling holds up Apply, and never the dice."""
        self._questions.append(question)

    def show(self, who: list[Sheet], critical: str) -> None:
        """Note one roll's Flub or Kick, if it is one, for the player view."""
        if critical:
            self._criticals.append((who, critical))

    def awake(self, sheet: Sheet) -> bool:
        return sheet.id in self._penalties or self._volley_met.hit_points(sheet) > 0

    def terms(self, stance: Stance, use: Use) -> tuple[Term, ...]:
        sheet = self.sheet(stance.who)
        if self.awake(sheet):
            penalty = self.options.penalty(self._volley_met.hit_points(sheet), sheet.max_hit_points)
            self._penalties.setdefault(sheet.id, penalty)
        else:
            self.block(f"{sheet.label} is {'dead' if sheet.dead else 'unconscious'}.")
        self.block(stance.barred(sheet))
        return tuple(stance.terms(sheet, use, self.options, self._penalties.get(sheet.id, 0)))

    def side(
        self,
        stance: Stance,
        use: Use,
        label: str,
        rivals: Sequence[Sheet] = (),
        key: str = "",
        band: Sequence[Sheet] = (),
    ) -> Side:
        """A Trait test's roll, perhaps on behalf of a `band`. What it uses is marked when the action is applied."""
        sheet = self.sheet(stance.who)
        side = Side(sheet, stance, use, self.terms(stance, use), self.d10_plus(key or use, label, sheet, rivals, band))
        self._sides.append(side)
        return side

    def d10_plus(
        self, key: str, label: str, sheet: Sheet, rivals: Sequence[Sheet] = (), band: Sequence[Sheet] = ()
    ) -> Stands:
        owner, what = sheet, f"{sheet.label}'s {label}"
        if len(band) > 1:
            owner = sheet.but(name=turns.band_name(self.edit, list(band)))
            what = f"the {label} of the {owner.label}"
        roll = self.purses.settle(
            key, what, sheet, rivals, lambda throw, again: d10_plus(throw, f"{key}.{again}", label, owner)
        )
        self.show(list(band) or [sheet], roll.thrown.critical)
        return roll

    def healing(self, sheet: Sheet, dice: int, medic: Sheet | None = None) -> Stands:
        key = f"healing.{sheet.id}"
        what = f"{sheet.label}'s healing"
        return self.purses.settle(
            key, what, sheet, (), lambda throw, again: acing(throw, f"{key}.{again}", dice, "healing", sheet), medic
        )

    @property
    def complete(self) -> bool:
        return not self.throw.missing and not self._blocks and not self._questions and not self.purses.overdrawn()

    def waiting(self, result: R) -> R:
        """The result as far as it goes, with nothing to apply."""
        purses = self.purses
        offers = tuple(replace(one, why_not=purses.why_not(one), left=purses.left(one.by)) for one in purses.offers)
        reasons = self._blocks if self.throw.missing else self._blocks + self._questions
        blocked = next(iter(reasons), self.purses.overdrawn())
        return replace(result, offers=offers, blocked=blocked, moments=tuple(self.moments()))

    def done(
        self,
        result: R,
        label: str,
        lines: Sequence[LogLine],
        public: str = "",
        reopenable: Roll | None = None,
        about: Sequence[str] | None = None,
    ) -> R:
        """The result with its change. `reopenable` is the action that a later bennie takes up again.

        `public` is taken to name everyone in the action, unless `about` says whom.
        """
        edit, action = self.edit, self.action
        self._mark()
        for purse, count in self.purses.spent.items():
            if purse == GM:
                edit.put(edit.one(Session).but(gm_bennies=self.purses.held(GM) - count))
            else:
                edit.put(self.now(purse).but(bennies=self.purses.held(purse) - count))
        turns.keep_volley(edit, self.volley)
        again = [line(dim("Reopened, and put right:"))] if action.reopens else []
        story = [*self.purses.story, line(action.narration.strip())]
        moments = self.moments()
        if not public or any(is_unseen(edit, id) for id in (self._before if about is None else about)):
            public = " ".join(moment.text for moment in moments)
        public = f"A bennie! {public}" if public and action.reopens and action.spends else public
        replaces = edit.one(LastRoll).shown if action.reopens else ""
        edit.log(*again, *lines, *story, kind="roll", public=public, replaces=replaces, moments=moments)
        offered = any(offer.move != "take_back" for offer in self.purses.offers)
        edit.put(self._remembered(reopenable, edit.entries[-1].public) if reopenable and offered else LastRoll())
        return replace(self.waiting(result), change=edit.change(f"Bennie: {label}" if action.reopens else label))

    def moments(self) -> list[Moment]:
        moments = []
        for who, critical in self._criticals:
            if seen := [sheet for sheet in who if not is_unseen(self.edit, sheet.id)]:
                shout = shouted(turns.band_name(self.edit, seen, for_players=True), critical, len(seen) > 1)
                moments.append(Moment(text=shout.text.strip(), tone=shout.tone))
        return moments

    def _remembered(self, action: Roll, shown: str) -> LastRoll:
        text = action.model_dump_json()
        return LastRoll(
            serial=_fingerprint(text),
            action_kind=action.kind,
            action=text,
            before=tuple(self._before.values()),
            after={id: _fingerprint(next(_dumps(self.now(id)))) for id in self._before},
            gm_spent=self.purses.spent.get(GM, 0),
            options=self.options,
            penalties=self._penalties,
            volley=self._volley_before,
            shown=shown,
        )
