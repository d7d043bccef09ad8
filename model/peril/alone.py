"""One side of a fight whose other side is across the table: a total to call out, and harm that the GM calls."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from panfire.model.core.action import Action, Outcome
from panfire.model.core.amounts import as_called
from panfire.model.core.change import Change
from panfire.model.core.dice import Die, Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.fight import Danger
from panfire.model.core.log import dim, line, strong
from panfire.model.core.records import clipped
from panfire.model.core.words import counted, listed, number
from panfire.model.core.world import World
from panfire.model.peril import aiming, calling, gear, rules, wounds
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.exchange import prefers_to_shoot, usual_danger
from panfire.model.peril.perils import PerilDie, peril_line
from panfire.model.peril.recovery import Hurt
from panfire.model.peril.sides import Side, Strike, idle_strike, rolled_strike
from panfire.model.peril.state import Skirmish
from panfire.model.peril.things import HARMS, WEAPON_DICE_LIMIT
from panfire.model.peril.wounds import Ruling

Move = Literal["melee", "shot", "defend", "evade"]

_DEEDS: dict[Move, str] = {"melee": "attacks", "shot": "shoots", "defend": "defends", "evade": "is shot at"}
_AMOUNT = re.compile(r"(?:[0-9]*d[0-9]+|[0-9]+)(?: ?[-+] ?(?:[0-9]*d[0-9]+|[0-9]+))*(?![^ ,;])", re.IGNORECASE)
_BETWEEN = re.compile(r"^[ ,;]*(?:and\b ?)?", re.IGNORECASE)
_A_WOUND = re.compile(r"^(?:a )?wound\b[ :]*", re.IGNORECASE)
_HOW = "Type 7 or 2d6, or heal 5. A Wound may follow: 7 split brow, 7 cutting 2, or 7 wound and its name."
_ROW = re.compile(rf"({'|'.join(HARMS)}) (?:row )?([0-9]{{1,4}})", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class SwingOutcome(Outcome):
    strike: Strike
    perils: list[PerilDie]
    wound_dice: list[Die]
    aimed: bool
    may_sunder: bool
    highest: str = ""  # what to say of highest faces
    wound_rolls: str = ""


class Swing(Action):
    kind: ClassVar[str] = "peril_swing"

    move: Move = "melee"
    side: Side
    wounds: Annotated[int, Field(ge=0, le=WEAPON_DICE_LIMIT)] = 0  # the Wound rolls that the GM has asked for

    @classmethod
    def opening(cls, world: World, who: PerilCharacter, move: Move | None = None) -> Self:
        """With no move, the attack that they last made."""
        move, habit = move or ("shot" if prefers_to_shoot(world, who) else "melee"), world.one(Skirmish).habit(who.id)
        shoots = move == "shot"
        return cls(
            move=move, side=Side(who=who.id, weapon=habit.ranged if shoots else habit.melee, usual_die=not shoots)
        )

    @property
    def attacks(self) -> bool:
        return self.move in ("melee", "shot")

    @property
    def usual_danger(self) -> Danger:
        return usual_danger(ranged=self.move in ("shot", "evade"))

    def who_acts(self) -> tuple[str, ...]:
        return (self.side.who,)

    def resolve(self, world: World, throw: Throw) -> SwingOutcome:
        who = world.get(PerilCharacter, self.side.who)
        if self.move == "evade":
            strike = idle_strike(who)
        else:
            strike = rolled_strike(throw, "damage", self.side, who, ranged=self.move == "shot")
        may_sunder = self.move in ("melee", "defend") and wounds.can_sunder(strike.item)
        due = (self.wounds + (may_sunder and self.side.sunders)) if strike.handful else 0
        outcome = SwingOutcome(
            strike=strike,
            perils=self.side.peril_dice(throw, "swing", who, self.side.dangers_with(self.usual_danger)),
            wound_dice=[throw.die(f"wound.{at}", strike.sides, f"Wound die {at + 1}", who) for at in range(due)],
            aimed=self.move == "shot" and who.id in world.one(Skirmish).aiming,
            may_sunder=may_sunder,
        )
        outcome = replace(outcome, highest=self._highest(outcome), wound_rolls=_wound_rolls(outcome))
        return outcome if throw.missing else replace(outcome, change=self._change(world, outcome))

    def _highest(self, outcome: SwingOutcome) -> str:
        """Only an attacker's highest faces Wound, and only the GM knows whether the other side was beaten."""
        strike = outcome.strike
        counts = [sum(map(strike.is_top, strike.dice))]
        if strike.called:
            counts = calling.top_counts(strike.weapon.dice, strike.sides, strike.weapon.wound_range, strike.called)
        if not self.attacks or strike.total is None or not counts[-1]:
            return ""
        faces = counted(counts[0], "highest face") if len(counts) == 1 else "Each highest face"
        harms = "each Wounds" if len(counts) == 1 and counts[0] > 1 else "it Wounds"
        if self.move == "melee":
            return f"{faces}: {harms}, if this total is the higher."
        return f"{faces}: {harms}." if outcome.aimed else f"{faces}, but no aim: {harms} only a foe at 0 Defense."

    def _change(self, world: World, outcome: SwingOutcome) -> Change:
        edit, strike, deed = Edit(world), outcome.strike, _DEEDS[self.move]
        who, item, lost = strike.who, strike.item, ""
        if self.move == "shot" and gear.leaves_the_hand(item):
            edit.put(gear.after_shot(who, item))
            lost = f"{item.name} is out of hand until it is picked up."
        elif outcome.may_sunder and self.side.sunders:
            edit.put(wounds.sundered(who, item))
            lost = f"{who.label} sunders {item.name} to cause a Wound."
        if strike.handful:
            edit.put(self._remembered(world, strike))
        lost_aim = aiming.lapse(edit, who) if self.attacks else ()
        damage = line(": ", strong(f"{strike.total} damage")) if strike.handful else ()
        edit.log(
            line(strong(who.label), f" {deed}", ", aimed" * outcome.aimed, *damage),
            line(dim(f"{item.name}: {strike.working}")) if strike.handful else (),
            line(outcome.highest),
            line(outcome.wound_rolls),
            line(lost),
            () if outcome.aimed else lost_aim,
            peril_line(outcome.perils),
            line(self.narration),
            kind="roll",
            public=f"{who.public_label} {deed}.",
            about=[who.id],
        )
        return edit.change(f"{who.label} {deed}")

    def _remembered(self, world: World, strike: Strike) -> Skirmish:
        skirmish, who = world.one(Skirmish), strike.who
        shoots = self.move == "shot" if self.attacks else prefers_to_shoot(world, who)
        weapon = {"ranged" if self.move == "shot" else "melee": strike.item.label}
        return skirmish.but(habits=skirmish.habits | {who.id: skirmish.habit(who.id).but(shoots=shoots, **weapon)})


def _wound_rolls(outcome: SwingOutcome) -> str:
    dice, strike = outcome.wound_dice, outcome.strike
    if not dice or not all(die.face for die in dice):
        return ""
    totals = listed(number(rules.wound_roll(die.face or 0, strike.who.might)) for die in dice)
    return f"Wound roll: {totals} {strike.weapon.harm}, with Might and before their Armor."


def called_hurt(world: World, who: PerilCharacter, typed: str) -> Hurt:
    """As the GM says it: "7", "7 gashed thigh", "7, cutting 4", a Wound alone, or "heal 5"."""
    heals, text = as_called(typed)
    amount = found[0] if (found := _AMOUNT.match(text)) else ""
    rest = _BETWEEN.sub("", text[len(amount) :])
    if not (amount or rest) or (heals and rest) or (rest and not rest[0].isalpha()):
        raise BadInput(_HOW)
    hurt = Hurt(targets=(who.id,), mode="heal" if heals else "damage", amount=amount or "0")
    if not rest:
        return hurt
    if amount and (harm := rest.lower().removesuffix(" damage")) in HARMS:
        return hurt.but(harm=harm)
    return hurt.but(wounding=True, rulings={who.id: Ruling().but(text=_wound_called(world, who, rest))})


def _wound_called(world: World, who: PerilCharacter, called: str) -> str:
    """The text of a table's row. Any other words must be called a Wound, or a slip of the hand would become one."""
    words = _A_WOUND.sub("", called)
    if found := _ROW.fullmatch(words):
        table = wounds.wound_table(world, next(harm for harm in HARMS if harm == found[1].lower()))
        if row := wounds.read_row(table, int(found[2]), who)[0]:
            return row.text
        raise NotAllowed(f"{who.label} has that Wound and every worse one. Ask the GM to name another.")
    if text := wounds.row_named(world, words):
        return text
    if words == called:
        raise BadInput(f"No Wound table has “{clipped(words, 40)}”. {_HOW}")
    return words[:1].upper() + words[1:]
