"""Pieces that several of the game's screens draw."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.panel import ActionPanel
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.gui.widgets.paging import Pager
from panfire.gui.widgets.tab_order import ancestors
from panfire.model.core.action import Action, Outcome
from panfire.model.core.dice import Die
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight, on_stage
from panfire.model.core.log import LogLine, Tone, bad, dim, good, line, strong
from panfire.model.core.records import toggled
from panfire.model.core.world import World
from panfire.model.peril import calling
from panfire.model.peril.calling import Handful, Question
from panfire.model.peril.character import PerilCharacter, Trait
from panfire.model.peril.harming import Toll
from panfire.model.peril.perils import PerilDie, SkillUse

A = TypeVar("A", bound=Action)
O = TypeVar("O", bound=Outcome)  # noqa: E741
_U = TypeVar("_U", bound=SkillUse)

_DICE_SHOWN = 60
_CHIPS_SHOWN = 16
_PERIL_TONES: dict[str, Tone] = {"Disaster": "bad", "Glimmering": "good"}
_EFFECTS: dict[int, tuple[str, Tone]] = {1: (" helps", "good"), 0: ("", "plain"), -1: (" hinders", "bad")}


def actor(world: World) -> PerilCharacter:
    """Whoever has the turn or, outside a fight, the first of the party."""
    active = world.find(PerilCharacter, world.one(Fight).active)
    found = active or next(iter(world.party(PerilCharacter) or on_stage(world, PerilCharacter)), None)
    if found is None:
        raise NotAllowed("Nobody is here yet. Make a character, or add someone to the fight.")
    return found


def peril_tone(peril: PerilDie) -> Tone:
    return _PERIL_TONES.get(peril.result, "plain")


def heading(card: Box, title: str, note: str = "", tone: Tone = "dim") -> Box:
    row = card.row("heading")
    row.label(title, "heading")
    row.space()
    if note:
        row.label(note, "small", tone)
    return row


def written(
    box: Box,
    name: str,
    value: str,
    on_edit: Callable[[str], object],
    hint: str = "",
    style: theme.Style = "body",
    id: str = "",
) -> None:
    """A field that reads as plain text until it is pointed at."""
    field = box.text(name, value, on_edit, hint, title=True, id=id)
    field.setFont(theme.font(style))
    field.setToolTip(plain.tip(value))  # it may be longer than its column


def add_line(box: Box, name: str, on_enter: Callable[[str], object], hint: str = "", id: str = "") -> None:
    """The quiet last line of a list, which adds to it."""
    theme.dress(box.entry(name, on_enter, f"+ {hint or name}", id=id), look="title")


def defense_change(before: PerilCharacter, after: PerilCharacter) -> LogLine:
    now = (good if after.defense > before.defense else bad if after.defense < before.defense else strong)(
        str(after.defense)
    )
    maximum = f" of {after.max_defense}" if after.max_defense != before.max_defense else ""
    return line(strong(before.label), f"   Defense {before.defense} → ", now, dim(maximum))


def toll_line(toll: Toll) -> LogLine:
    return line(*defense_change(toll.before, toll.after), bad(", out") if toll.out else "")


def in_one_line(lines: Sequence[LogLine]) -> LogLine:
    return line(*[part for one in lines for part in (dim("   ·   "), *one)][1:])


def trait_switch(flow: Box, owner: PerilCharacter, trait: Trait, effect: int, on_set: Callable[[int], object]) -> None:
    """A pill in two halves, so that helping, hindering and neither are each one click away."""
    pair = flow.row(("trait", trait.name), gap=0)
    verb, tone = _EFFECTS[effect]
    for sign, text, word, square in ((1, trait.label + verb, "helps", "right"), (-1, "−", "hinders", "left")):
        half = pair.button(
            text,
            partial(on_set, 0 if effect == sign else sign),
            "chip",
            name=f"{owner.label}: {trait.name} {word}",
            hint=f"{trait.name} {word}. {trait.note}".strip(),
        )
        half.setCheckable(True)
        half.setChecked(effect == sign)
        theme.dress(half, tone=tone if effect or trait.kind != "wound" else "warning")
        if not half.styleSheet():
            corners = f"border-top-{square}-radius: 0; border-bottom-{square}-radius: 0;"
            half.setStyleSheet(f"QPushButton {{ {corners} padding-left: 6px; padding-right: 6px; }}")


def skill_chips(
    flow: Box, owner: PerilCharacter, chosen: Sequence[str], on_set: Callable[[tuple[str, ...]], object]
) -> None:
    def toggle(name: str, on: bool) -> None:
        on_set(toggled(chosen, name, on))

    for skill in owner.skills:
        flow.chip(
            f"{skill.name} {skill.rank}",
            skill.name in chosen,
            partial(toggle, skill.name),
            name=f"{owner.label}: Skill {skill.name}",
            hint="Then say which dangers it answers: one for each rank.",
        )


def answer_chips(
    box: Box, owner: PerilCharacter, use: _U, dice: Sequence[PerilDie], peril: PerilDie, on_set: Callable[[_U], object]
) -> None:
    """Beside a Peril Die, a switch for each Skill in use: whether it answers this danger."""

    def answer(skill: str, on: bool) -> None:
        on_set(use.with_answer(dice, peril.danger.name, skill if on else ""))

    for skill in dict.fromkeys(one.name for one in owner.skills if one.name in use.skills):
        name = f"{owner.label}: {skill} answers {peril.danger.name}"
        box.chip(skill, peril.skill == skill, partial(answer, skill), name=name, hint=name)


def ask_for_answers(card: Box, use: SkillUse, dice: Sequence[PerilDie]) -> None:
    if use.skills and dice and all(one.die for one in dice):
        card.note("Click the Skill beside each danger that it answers.", "accent")


def reveal(widget: QWidget) -> None:
    """Scroll a widget into view, once it has been laid out."""

    def scroll() -> None:
        if area := next((one for one in ancestors(widget) if isinstance(one, QScrollArea)), None):
            area.ensureWidgetVisible(widget, 0, 4)

    QTimer.singleShot(30, widget, scroll)


class PerilPanel(ActionPanel[A, O]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.wound_pager = Pager("Wounds")
        self.open_wound = ""  # the key of a brief one that is to be typed
        self.settled.connect(self._forget_the_view)

    def _forget_the_view(self) -> None:
        self.open_wound = ""
        self.wound_pager.turn_to_first()

    def handful(
        self,
        box: Box,
        handful: Handful,
        stands_out: Callable[[Die], bool] = lambda die: False,
        big: bool = False,
        most: int = _DICE_SHOWN,
        tone: Tone = "accent",
    ) -> None:
        """The field for a called total, and then the dice. Of more than `most`, the total stands for them all."""
        if handful.total:
            field = self.total(box, handful.total, handful.dice, big)
            if handful.faces:
                field.setToolTip(plain.tip(calling.shown(handful.total.dice, handful.faces, None)))
        if len(handful.dice) <= most or not handful.total:
            for die in handful.dice[:most]:
                self.die(box, die, tone if stands_out(die) else "plain", big=big and not handful.total)

    def question(self, box: Box, question: Question) -> None:
        field = box.die(question, lambda face: self.set(self.action.with_face(question, face)), lambda: None)
        field.setToolTip(plain.tip(question.label))

    def question_row(self, card: Box, question: Question) -> None:
        row = card.row(("question", question.short))
        self.question(row, question)
        row.label(question.label, tone="accent" if question.face is None else "dim", wrap=True, stretch=1)

    def target_chips(self, flow: Box, every: bool) -> None:
        """A chip for `every` one on stage, if they are few. Or else for the chosen, with a menu of the rest."""
        everyone, chosen = on_stage(self.campaign, PerilCharacter), set(self.action.whom_it_targets())

        def toggle(id: str, _on: bool = True) -> None:
            self.toggle_targets([id])

        picked = [one for one in everyone if one.id in chosen]
        every = every and len(everyone) <= _CHIPS_SHOWN
        for one in everyone if every else picked[:_CHIPS_SHOWN]:
            flow.chip(one.label, one.id in chosen, partial(toggle, one.id), id=f"target-{one.id}")
        if len(picked) > _CHIPS_SHOWN:
            flow.label(f"and {len(picked) - _CHIPS_SHOWN} more", "small", "dim")
        if not every:
            others = [Command(one.label, partial(toggle, one.id)) for one in everyone if one.id not in chosen]
            flow.menu("+ Target", others, "chip", name="Add a target")

    def draw_tolls(self, card: Box, tolls: Sequence[Toll]) -> None:
        """One label, however many they are."""
        if tolls:
            card.spans(in_one_line([toll_line(toll) for toll in tolls]))

    def start_again(self, action: A) -> None:
        """With new choices and no dice. What was narrated stays."""
        self.set(action.but(narration=self.action.narration))

    def remembered(self, what: str) -> str:
        """A choice that goes with a half-written line, and so is kept with the drafts."""
        return self.drafts.read(f"{self.subject}/{what}")

    def remember(self, what: str, value: str) -> None:
        self.drafts.keep(f"{self.subject}/{what}", value)

    def who_row(self, card: Box, title: str, id: str, on_pick: Callable[[str], object]) -> Box:
        row = card.row("who")
        if not self.alone:
            row.label(title, tone="dim")
            self.who_choice(row, title, id, on_pick)
        return row

    def dice_count(self, row: Box, name: str, field: str, low: int, high: int) -> None:
        """How many dice to roll."""
        self.roll_number(row, name, getattr(self.action, field), lambda value: self.change(**{field: value}), low, high)

    def roll_number(
        self, row: Box, name: str, value: int, on_change: Callable[[int], object], low: int, high: int
    ) -> None:
        """After a click on it, typed faces go to the dice, and not into the number."""

        def count(value: int) -> None:
            on_change(value)
            if stepper.underMouse() and self.desk.types_dice:
                self.take_keyboard()

        stepper = row.number(name, value, count, low, high, signed=low < 0)

    def peril_cell(self, row: Box, peril: PerilDie) -> None:
        """A Peril Die and its result alone. Its name tells whose it is, and for what."""
        tone = peril_tone(peril)
        if peril.die:
            self.die(row, peril.die, tone)
        result = row.label(peril.result, "small", tone, stretch=1)
        result.setMinimumWidth(theme.px(24))  # with long names in the row, it is this that gives way

    def peril_row(self, box: Box, peril: PerilDie, on_spare: Callable[[], object] | None = None) -> Box:
        """A Peril Die with its result and its danger. `on_spare` has a Skill remove this die instead of another."""
        row = box.row(("peril", peril.danger.name), gap=7)
        if peril.die:
            self.die(row, peril.die, peril_tone(peril))
        if peril.result or not peril.die:
            row.label(peril.result or "No die", "strong", peril_tone(peril))
        else:
            row.label("Peril Die", "small_strong", "dim")
        row.label(peril.cause, "small", "dim", stretch=1)
        if peril.die and on_spare:
            name = f"Use the Skill on {peril.danger.name}"
            row.button("Skill", on_spare, "small", name=name, hint=f"{name} instead")
        return row
