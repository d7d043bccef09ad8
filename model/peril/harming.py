"""Damage with no weapon behind it, healing, and what the players hear of anybody's harm."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.fight import is_unseen
from panfire.model.core.log import LogLine, Moment, Span, bad, good, line, warning
from panfire.model.core.world import World
from panfire.model.peril import leaving, rules, wounds
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import PerilOptions
from panfire.model.peril.telling import defense_from
from panfire.model.peril.things import Harm
from panfire.model.peril.wounds import PendingWound, Ruling


@dataclass(frozen=True)
class Toll:
    """What an action does to one character's Defense."""

    before: PerilCharacter
    after: PerilCharacter
    out: bool = False
    wound: PendingWound | None = None

    @property
    def result(self) -> tuple[Span, ...]:
        """What follows the arrow."""
        tone = bad if self.after.defense < self.before.defense or not self.after.defense else good
        return (tone(str(self.after.defense)), bad(", out")) if self.out else (tone(str(self.after.defense)),)

    @property
    def log_line(self) -> LogLine:
        return line(defense_from(self.before), *self.result)


def damaged(
    world: World,
    throw: Throw,
    key: str,
    who: PerilCharacter,
    amount: int,
    harm: Harm,
    ruling: Ruling | None,
    wounding: bool = False,
) -> Toll:
    """With `wounding`, it Wounds even above 0 Defense."""
    defense, at_zero = rules.take(who.defense, amount, world.one(PerilOptions).overflow_wounds)
    after, out = who.with_defense(defense), leaving.felled(world, who, amount)
    if out or not (at_zero or wounding):
        return Toll(who, after, out)
    table, permanent = wounds.wound_table(world, harm), at_zero or who.defense == 0
    wound, after = wounds.pending_wound(throw, key, after, table, None, permanent, ruling)
    return Toll(who, after, wound=wound)


def brought_to(world: World, who: PerilCharacter, defense: int) -> Toll:
    """By healing or by a correction, which no Wound follows."""
    return Toll(who, who.with_defense(defense), defense <= 0 and leaving.applies(world, who))


def write(edit: Edit, tolls: Sequence[Toll]) -> None:
    """A foe who was out at 0, and is above it again, is back."""
    edit.put(*(toll.after for toll in tolls))
    leaving.put_out(edit, (toll.after.id for toll in tolls if toll.out))
    risen = (toll.after for toll in tolls if toll.before.defense == 0 < toll.after.defense)
    leaving.bring_back(edit, (one.id for one in risen if leaving.applies(edit, one)))


def suffer(edit: Edit, who: PerilCharacter, damage: int) -> LogLine:
    """With nobody asked, a Wound can only be said to be due. `PerilRoundEnd` asks."""
    toll = damaged(edit, Throw(), who.id, who, damage, "crushing", None)
    write(edit, [toll])
    due = warning(". A permanent Wound is due, for the GM to pick.") if toll.wound else ""
    return line(f"Defense {who.defense} → ", *toll.result, due)


def log(
    edit: Edit,
    *lines: LogLine,
    deed: str = "",
    about: Iterable[str] = (),
    moments: Sequence[Moment] = (),
    taken: Iterable[PendingWound] = (),
    tolls: Iterable[Toll] = (),
    more: Iterable[str] = (),
    kind: Literal["roll", "event"] = "roll",
) -> None:
    """The players hear of the Wounds and falls of whoever they can see, even if the `deed` was a hidden one's.

    `moments` and `more` go with the deed, which is left out while anyone that it is `about` is hidden.
    """
    seen = not any(is_unseen(edit, id) for id in about)
    harms = [one.public_title for one in taken if one.state == "taken" and not is_unseen(edit, one.victim.id)]
    falls = [f"{toll.after.public_label} is out." for toll in tolls if toll.out and not is_unseen(edit, toll.after.id)]
    sentences = [*(f"{harm}." for harm in harms), *falls]
    edit.log(
        *lines,
        kind=kind,
        public=" ".join(filter(None, [deed, *sentences, *more] if seen else sentences)),
        moments=[*(moments if seen else ()), *(Moment(text=harm, tone="bad") for harm in harms)],
    )
