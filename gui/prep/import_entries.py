"""The import preview's panes for a class, a spell and a piece of gear."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QResizeEvent

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.thing_fields import labelled
from panfire.gui.prep.import_draft import ImportDraft
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.typed import TextArea
from panfire.model.core.cataloguing import classes_with, gear_facts
from panfire.model.core.edit import Edit
from panfire.model.core.goods.gear import Gear
from panfire.model.core.log import dim, line, strong
from panfire.model.core.records import Entity, replaced, without
from panfire.model.core.spells import Spell
from panfire.model.core.words import counted, listed
from panfire.model.core.written_class import WrittenAbility, WrittenClass, WrittenTemplate
from panfire.model.exchange.findings import FoundClass, FoundGear, FoundSpell
from panfire.model.exchange.merging import Verdict

_VERDICTS: list[tuple[Verdict, str]] = [("skip", "Keep mine"), ("replace", "Take this one"), ("keep both", "Keep both")]
_LISTS = {"things": "Starting things", "skills": "Skills", "mishaps": "Mishaps", "dooms": "Dooms, in order"}
_HINTS = {
    "count": "As its name says",
    "numbers": "Damage or armor, if its name has none",
    "shelf": "In the shop",
    "undoing": "A suggestion for its first casting",
}
_MAGIC_DICE_LIMIT, _SPELLS_LIMIT = 10, 20
_MOST_LINES = 8


def draw_entry(ui: Box, desk: Desk, draft: ImportDraft, at: int) -> None:
    found = draft.intake.findings.entries[at]
    if isinstance(found, FoundClass):
        _ClassPane(desk, draft, at).draw(ui)
    elif isinstance(found, FoundSpell):
        _SpellPane(desk, draft, at).draw(ui)
    else:
        _GearPane(desk, draft, at).draw(ui)


class _FittedArea(TextArea):
    """As tall as its text wraps to, up to a limit."""

    def __init__(self, hand_on: Callable[[str], object]) -> None:
        super().__init__(hand_on)
        self.lines = 1
        self.document().contentsChanged.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        block, lines = self.document().begin(), 0
        while block.isValid() and lines < _MOST_LINES:
            self.blockBoundingRect(block)  # Qt wraps a paragraph only once it is asked about it
            block, lines = block.next(), lines + block.lineCount()
        self.lines = min(lines, _MOST_LINES)
        self.updateGeometry()


class _Pane:
    noun: str

    def __init__(self, desk: Desk, draft: ImportDraft, at: int) -> None:
        self._desk, self._draft, self._at = desk, draft, at

    @property
    def _found(self) -> Any:
        """Read afresh, since two fields may be handed on between one draw and the next."""
        return self._draft.intake.findings.entries[self._at]

    @property
    def _made(self) -> Entity | None:
        planned = self._draft.planned
        return planned.whole.entries.made.get(self._found.id) if planned else None

    def draw(self, ui: Box) -> None:
        name = f"{self.noun.capitalize()}'s name"
        card = ui.card(stretch=1)
        title = card.row("title")
        title.text(name, self._found.name, partial(self._set, "name"), "Name", title=True)
        title.badge(self._found.place, "dim").setMaximumWidth(theme.px(200))
        self._draw_standing(card)
        self._draw_fields(card.scroll_area(gap=6))

    def _draw_standing(self, ui: Box) -> None:
        if not (planned := self._draft.planned):
            return
        id, draft = self._found.id, self._draft
        if verdict := planned.whole.entries.differing.get(id):
            row = ui.row("standing")
            row.label(f"The Library has another {self.noun} of this name.", tone="warning", wrap=True, stretch=1)
            row.tabs(_VERDICTS, verdict, partial(draft.decide, [id]))
        elif self._made in planned.whole.unchanged:
            ui.note("It is in the Library already.")

    def _draw_fields(self, ui: Box) -> None:
        raise NotImplementedError

    def _set(self, field: str, value: Any) -> None:
        raise NotImplementedError

    def _draw_line(self, ui: Box, fields: dict[str, str], of: object) -> None:
        """Short fields side by side, each under its title."""
        grid = ui.grid((1,) * len(fields), tuple(fields), row_gap=2)
        for title in fields.values():
            grid.label(title, "small", "dim")
        for field, title in fields.items():
            grid.text(title, getattr(of, field), partial(self._set, field), _HINTS.get(field, ""))

    def _draw_text(self, ui: Box, title: str, field: str, text: str, hint: str = "") -> None:
        """The long field, which takes the spare room."""
        ui.label(title, "small", "dim")
        ui.own_area(title, _FittedArea, text, partial(self._set, field), hint, stretch=1)


class _SpellPane(_Pane):
    noun = "spell"

    def _set(self, field: str, value: Any) -> None:
        self._draft.save_entry(self._at, replace(self._found, spell=self._found.spell.but(**{field: value})))

    def _draw_fields(self, ui: Box) -> None:
        spell, made, planned = self._found.spell, self._made, self._draft.planned
        self._draw_line(ui, {"range": "Range", "target": "Target", "duration": "Duration"}, spell)
        self._draw_text(ui, "What it does", "text", spell.text)
        self._draw_line(ui, {"undoing": "Undone by"}, spell)
        if planned and isinstance(made, Spell):
            after = Edit(self._desk.campaign)
            after.put(*planned.whole.added, *planned.whole.replaced)
            if classes := classes_with(after, self._desk.system, made):
                ui.note(f"A spell of {listed(getattr(one, 'label', '') for one in classes)}.", "plain")


class _GearPane(_Pane):
    noun = "piece of gear"

    def _set(self, field: str, value: Any) -> None:
        self._draft.save_entry(self._at, replace(self._found, **{field: value}))

    def _draw_fields(self, ui: Box) -> None:
        found: FoundGear = self._found
        made, kit = self._made, self._desk.system.kit
        if isinstance(made, Gear):
            facts = " · ".join(gear_facts(self._desk.campaign, kit, made))
            ui.spans(line(dim("In the shop: "), strong(made.label), f" {facts}"))
        slots = {"slots": "Slots"} if kit.has_slots else {}
        self._draw_line(ui, {"price": "Price", "count": "How many", **slots}, found)
        self._draw_line(ui, {"numbers": "Numbers", "shelf": "Shelf"}, found)
        self._draw_text(ui, "Description", "note", found.note, "What it is good for")


class _ClassPane(_Pane):
    noun = "class"

    def _set(self, field: str, value: Any) -> None:
        self._draft.save_entry(self._at, replace(self._found, written=self._found.written._replace(**{field: value})))

    def _set_lines(self, field: str, text: str) -> None:
        self._set(field, tuple(text.split("\n")))

    def _set_template(self, step: int, field: str, value: Any) -> None:
        templates = self._found.written.templates
        self._set("templates", replaced(templates, step, templates[step]._replace(**{field: value})))

    def _abilities(self, step: int) -> tuple[WrittenAbility, ...]:
        written: WrittenClass = self._found.written
        return written.templates[step].abilities

    def _set_ability(self, step: int, at: int, field: str, value: str) -> None:
        abilities = self._abilities(step)
        self._set_template(step, "abilities", replaced(abilities, at, abilities[at]._replace(**{field: value})))

    def _add_ability(self, step: int) -> None:
        self._set_template(step, "abilities", (*self._abilities(step), WrittenAbility("")))

    def _remove_ability(self, step: int, at: int) -> None:
        self._set_template(step, "abilities", without(self._abilities(step), at))

    def _draw_fields(self, ui: Box) -> None:
        written: WrittenClass = self._found.written
        spells = len(getattr(self._made, "spells", ()))
        sides = ui.row("sides", stretch=1, gap=16)
        left, right = sides.column("templates", stretch=3), sides.column("lists", stretch=2, gap=4)
        for step, template in enumerate(written.templates):
            left.rule()
            self._draw_template(left.column(step, gap=5), step, template)
        left.space()
        right.note(
            f"It has {counted(spells, 'spell')} of its own." if spells else "It has no spells of its own.", "plain"
        )
        for field, title in _LISTS.items():
            right.label(title, "small", "dim")
            right.own_area(title, _FittedArea, "\n".join(getattr(written, field)), partial(self._set_lines, field))
        self._draw_text(right, "The rest of its text", "text", written.text)

    def _draw_template(self, ui: Box, step: int, template: WrittenTemplate) -> None:
        letter, row = chr(ord("A") + step), ui.row("gains", gap=12)
        row.label(letter, "heading")
        for field, title, most in (
            ("magic_dice", "Magic dice", _MAGIC_DICE_LIMIT),
            ("spells", "Spells", _SPELLS_LIMIT),
        ):
            set_number = partial(self._set_template, step, field)
            labelled(row, title).number(f"{title} at {letter}", getattr(template, field), set_number, high=most)
        row.space()
        row.button("", partial(self._add_ability, step), icon="plus", name=f"Add an ability to {letter}")
        for at, ability in enumerate(template.abilities):
            name, head = f"ability {at + 1} of {letter}", ui.row(at, gap=4)
            head.text(f"Name of {name}", ability.name, partial(self._set_ability, step, at, "name"), "Name")
            head.button("", partial(self._remove_ability, step, at), icon="x", name=f"Remove {name}")
            ui.own_area(f"Text of {name}", _FittedArea, ability.text, partial(self._set_ability, step, at, "text"))
