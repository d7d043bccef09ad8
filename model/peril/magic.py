"""Casting a spell, and what a spell does when it is left standing."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import Field

from panfire.model.core.action import Action, Outcome
from panfire.model.core.change import Change
from panfire.model.core.character import CharacterId
from panfire.model.core.dice import Die, Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import is_unseen
from panfire.model.core.log import Moment, Tone, dim, line, strong
from panfire.model.core.marks import Refers
from panfire.model.core.records import NUMBER_LIMIT, Line, Name, clipped, replaced
from panfire.model.core.words import listed, same_name
from panfire.model.core.world import Chronicle, World
from panfire.model.peril import (
    aiming,
    backfires,
    calling,
    classes,
    gear,
    harming,
    leaving,
    ledger,
    odds,
    rules,
    spell_text,
    spellbook,
    wounds,
)
from panfire.model.peril.backfires import Backfire as Backfire
from panfire.model.peril.backfires import backlash_table as backlash_table
from panfire.model.peril.calling import Handful, Question
from panfire.model.peril.character import POOL_LIMIT, ClassId, PerilCharacter
from panfire.model.peril.harming import Toll
from panfire.model.peril.singular import for_one
from panfire.model.peril.spell_text import Effect
from panfire.model.peril.state import Casting
from panfire.model.peril.things import Harm, Memory
from panfire.model.peril.wounds import PendingWound, Ruling

BONUS_LIMIT = 20


def filled_in(text: str, dice: int, total: int | None, highest: int | None = None) -> str:
    for word, value in (("dice", dice), ("sum", total), ("highest", highest)):
        if value is not None:
            if value == 1:
                text = for_one(text, f"[{word}]")
            text = re.sub(rf"\[{word}\]", str(value), text, flags=re.I)
    return text


@dataclass(frozen=True, kw_only=True)
class CastOutcome(Outcome):
    spell: Memory
    known: bool
    free: int
    undoing: str
    chances: tuple[Fraction, Fraction]  # of a mishap, and of a doom
    text: str
    terms: str = ""  # its range, target and duration, filled in as the text is
    class_id: str = ""  # whose mishaps and dooms it risks
    dice: list[Die] = field(default_factory=list)
    total: int | None = None
    backfire: Backfire | None = None
    handful: Handful | None = None
    questions: list[Question] = field(default_factory=list)  # about a called total
    effect: Effect = "none"
    shared: bool = False
    tolls: list[Toll] = field(default_factory=list)  # on the targets, and then by a backfire on the caster

    @property
    def wounds(self) -> list[PendingWound]:
        return [toll.wound for toll in self.tolls if toll.wound]


class Cast(Action):
    kind: ClassVar[str] = "peril_cast"

    who: CharacterId
    spell: Name = ""  # one that is not in Memory is learned by casting it
    dice: Annotated[int, Field(ge=0, le=POOL_LIMIT)] = 1
    bonus: Annotated[int, Field(ge=0, le=BONUS_LIMIT)] = 0
    component: Name = ""  # the item that gives the bonus dice, and is used up
    subject: Name = ""
    undoing: Line = ""
    backfire: Line = ""  # the GM's own, in place of the table's
    targets: tuple[CharacterId, ...] = ()
    effect: Effect | None = None  # of [sum] on the targets. With None, as the spell's text suggests
    shared: bool | None = None  # among the targets, and not whole to each. With None, as the text suggests
    works_backfire: bool = False  # dice in a mishap or doom are rolled, and its damage befalls the caster
    spared: bool = False  # from that damage
    harm: Harm = "uncanny"
    rulings: dict[str, Ruling] = Field(default_factory=dict)
    as_class: ClassId = ""  # for a caster of two classes. With none, the one that the spell belongs to

    @classmethod
    def opening(cls, who: PerilCharacter) -> Self:
        return cls(who=who.id, spell=who.spells[0].name if who.spells else "")

    def who_acts(self) -> tuple[str, ...]:
        return (self.who,)

    def whom_it_targets(self) -> tuple[str, ...]:
        return self.targets

    def with_targets(self, world: World, targets: tuple[str, ...]) -> Self:
        """The subject follows the targets, unless another has been typed. A player's file may hold it."""

        def names(ids: tuple[str, ...]) -> str:
            seen = [world.get(PerilCharacter, id).public_label for id in ids if not is_unseen(world, id)]
            return clipped(listed(seen)) if seen else ""

        follows = self.subject.strip() in ("", names(self.targets))
        return self.but(targets=targets, subject=names(targets) if follows else self.subject)

    def resolve(self, world: World, throw: Throw) -> CastOutcome:
        who, name = world.get(PerilCharacter, self.who), self.spell.strip()
        known = next((spell for spell in who.spells if same_name(spell.name, name)), None)
        spell, count = known or spellbook.called(world, name), self.dice + self.bonus
        is_theirs = classes.levels_in(who, self.as_class) > 0
        outcome = CastOutcome(
            spell=spell,
            known=known is not None,
            free=ledger.free_dice(world, who),
            undoing=spell.undoing or self.undoing.strip(),
            chances=odds.casting(count),
            text=filled_in(spell.note, count, None),
            terms=filled_in(spell.terms, count, None),
            class_id=self.as_class if is_theirs else classes.class_for_spell(world, who, spell),
            effect=self.effect or spell_text.effect_of(spell.note),
            shared=spell_text.is_shared(spell.note) if self.shared is None else self.shared,
        )
        if blocked := self._forbidden(who, outcome):
            return replace(outcome, blocked=blocked)
        roll = self._handful(throw, who)
        outcome = replace(outcome, dice=roll.dice, handful=roll)
        if roll.pips is None:
            return outcome
        outcome = self._read(world, throw, who, replace(outcome, total=roll.pips), roll)
        edit = Edit(world)
        edit.put(self._caster_after(who, outcome))
        outcome = replace(outcome, tolls=self._tolls(edit, throw, outcome))
        if throw.missing:
            return outcome
        first = "" if outcome.undoing else f"This is the first casting of {spell.name}: say what undoes it."
        if blocked := calling.unanswered(throw, outcome.questions) or first or wounds.undecided(outcome.wounds):
            return replace(outcome, blocked=blocked)
        return replace(outcome, change=self._change(edit, who, outcome))

    def _handful(self, throw: Throw, who: PerilCharacter) -> Handful:
        count, sides = self.dice + self.bonus, rules.MAGIC_SIDES
        total = throw.total("magic", count, sides, "casting", who) if count > 1 else None
        if total and total.face:
            return Handful(total, [])
        dice = [throw.die(f"magic.{at}", sides, f"magic die {at + 1}", who) for at in range(self.dice)]
        dice += [throw.die(f"bonus.{at}", sides, f"bonus die {at + 1}", who) for at in range(self.bonus)]
        return Handful(total, dice)

    def _read(
        self, world: World, throw: Throw, who: PerilCharacter, outcome: CastOutcome, roll: Handful
    ) -> CastOutcome:
        """The backfire and the spell's text, as far as the faces, or the answers about a called total, tell them."""
        count, questions = self.dice + self.bonus, []
        alike: int | None = max(Counter(roll.faces).values(), default=None)
        highest = max(roll.faces, default=None)
        if roll.total and roll.called:
            counts = calling.alike_counts(count, roll.called)
            alike = counts[0]
            if len(set(map(rules.backlash, counts))) > 1:
                label = "How many dice are alike? Type 1 if none are, and 2 for one pair or several."
                questions.append(calling.ask(throw, roll.total, label, "alike", counts))
                alike = questions[-1].face
        backfire = None
        if kind := rules.backlash(alike or 1):
            backfire = backfires.of_caster(world, throw, who, outcome.class_id, kind, self.backfire)
        worked = backfire.text if backfire and self.works_backfire else ""
        if roll.total and roll.called and "[highest]" in f"{outcome.spell.full_text} {worked}".lower():
            faces = calling.highest_faces(count, rules.MAGIC_SIDES, roll.called)
            highest = faces[0]
            if len(faces) > 1:
                questions.append(calling.ask(throw, roll.total, "What is the highest face?", "high", faces))
                highest = questions[-1].face
        if backfire and worked:
            backfire = backfire.worked(throw, filled_in(worked, count, roll.pips, highest))
        text, terms = (filled_in(one, count, roll.pips, highest) for one in (outcome.spell.note, outcome.spell.terms))
        return replace(outcome, text=text, terms=terms, backfire=backfire, questions=questions)

    def _tolls(self, edit: Edit, throw: Throw, outcome: CastOutcome) -> list[Toll]:
        """Each is written into the edit, since the caster may be a target too."""
        tolls: list[Toll] = []

        def befall(key: str, id: str, amount: int, effect: Effect) -> None:
            one = edit.get(PerilCharacter, id)
            if effect == "heal":
                tolls.append(harming.brought_to(edit, one, one.defense + amount))
            else:
                tolls.append(harming.damaged(edit, throw, key, one, amount, self.harm, self.rulings.get(key)))
            edit.put(tolls[-1].after)

        total, targets = outcome.total or 0, self.targets if outcome.effect != "none" else ()
        amounts = spell_text.shares(total, len(targets)) if outcome.shared else [total] * len(targets)
        for id, amount in zip(targets, amounts, strict=True):
            befall(id, id, amount, outcome.effect)
        if outcome.backfire and outcome.backfire.damage and not self.spared:
            befall("backfire", self.who, outcome.backfire.damage, "damage")
        return tolls

    def _forbidden(self, who: PerilCharacter, outcome: CastOutcome) -> str:
        if self.dice > outcome.free:
            if not who.magic_dice:
                return f"{who.label} has no magic dice, and can cast with bonus dice only."
            return f"{who.label} has {ledger.dice_words(outcome.free)} free. Undo a standing spell to free more."
        if not outcome.spell.name:
            return "Name the spell."
        return "" if self.dice + self.bonus else "A casting needs at least one die."

    def _uses_component(self, who: PerilCharacter) -> bool:
        return bool(self.bonus) and any(item.name == self.component for item in who.items)

    def _caster_after(self, who: PerilCharacter, outcome: CastOutcome) -> PerilCharacter:
        spell = outcome.spell.but(undoing=outcome.undoing)
        if outcome.known:
            after = who.but(memories=replaced(who.memories, who.memories.index(outcome.spell), spell))
        else:
            after = who.but(memories=(*who.memories, spell))
        if self._uses_component(who):
            after = gear.without_item(after, [item.name for item in who.items].index(self.component))
        if outcome.backfire and outcome.backfire.kind == "doom":
            dooms = min(classes.dooms_in(who, outcome.class_id) + 1, NUMBER_LIMIT)
            after = classes.with_dooms(after, outcome.class_id, dooms)
        return after

    def _change(self, edit: Edit, who: PerilCharacter, outcome: CastOutcome) -> Change:
        spell, day, backfire = outcome.spell.name, edit.one(Chronicle).day, outcome.backfire
        casting = Casting(
            caster=who.id,
            caster_name=who.label,
            class_id=outcome.class_id,
            spell=spell,
            subject=self.subject.strip(),
            undoing=outcome.undoing,
            dice=self.dice,
            day=day,
            reminded=day,
        )
        edit.put(casting)
        harming.write(edit, outcome.tolls)
        source = self.component if self._uses_component(who) else "components"
        bonus = f" ({self.bonus} from {source})" if self.bonus else ""
        faces = ", ".join(str(die.face) for die in outcome.dice) or calling.CALLED
        dice = f"{ledger.dice_words(self.dice + self.bonus)}{bonus}: {faces}"
        deed = f"{who.public_label} casts {spell if who.is_player else 'a spell'}."
        moments = []
        if backfire:
            deed += f" A {backfire.kind}!"
            tone: Tone = "bad" if backfire.kind == "doom" else "warning"
            moments.append(Moment(text=f"{who.public_label}: a {backfire.kind}!", tone=tone))
        harming.log(
            edit,
            line(strong(who.label), f" casts {casting.label}"),
            line(dim(f"{dice} · sum {outcome.total} · undone by {outcome.undoing}")),
            line(dim(outcome.terms)) if outcome.terms else (),
            line(outcome.text),
            backfire.log_line if backfire else (),
            *(toll.log_line for toll in outcome.tolls),
            *(wound.log_line for wound in outcome.wounds),
            aiming.lapse(edit, who),
            line(self.narration),
            deed=deed,
            about=[who.id],
            moments=moments,
            taken=outcome.wounds,
            tolls=outcome.tolls,
        )
        leaving.pass_turn_from_the_fallen(edit)
        return edit.change(f"{who.label} casts {spell}")


@dataclass(frozen=True, kw_only=True)
class FesterOutcome(Outcome):
    casting: Casting
    backfire: Backfire


class Fester(Action):
    """A spell that has stood for days works a mishap or a doom on its subject."""

    kind: ClassVar[str] = "peril_fester"

    casting: Annotated[str, Refers("peril_casting")]
    doom: bool = False
    backfire: Line = ""
    works_backfire: bool = False  # dice in its text are rolled

    def resolve(self, world: World, throw: Throw) -> FesterOutcome:
        casting = world.find(Casting, self.casting)
        if casting is None:
            raise NotAllowed("That spell is no longer standing.")
        backfire = backfires.rolled(world, throw, casting.class_id, "doom" if self.doom else "mishap", self.backfire)
        if self.works_backfire:
            backfire = backfire.worked(throw, backfire.text)
        if throw.missing:
            return FesterOutcome(casting=casting, backfire=backfire)
        edit = Edit(world)
        edit.include(ledger.let_be(world, casting))
        edit.log(
            line(strong(casting.spell), f" works on {casting.subject or 'its subject'}"),
            backfire.log_line,
            line(self.narration),
            kind="roll",
        )
        return FesterOutcome(casting=casting, backfire=backfire, change=edit.change(f"{casting.spell} festers"))
