"""Writing and editing classes."""

from functools import partial
from typing import Any

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.live.notes import notes_area
from panfire.gui.peril.parts import heading
from panfire.gui.peril.row_menu import rows_menu
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.change import Change, Key, Notice
from panfire.model.core.records import clipped, moved, replaced, without
from panfire.model.core.spells import Spell
from panfire.model.peril import content, spellbook
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.classes import member_ids, save_class
from panfire.model.peril.rows import read_ability
from panfire.model.peril.state import TEMPLATE_LIMIT, CharacterClass, Template, letter


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


class ClassPage(Page):
    def __init__(self, desk: Desk, id: str = "", back_to: str = "") -> None:
        super().__init__(desk)
        self._id = id
        self._back_to = back_to  # a character to offer a button to; the window itself goes by Back
        self._members: dict[str, set[str]] = {}  # by class: found at its first edit, and added to as others join
        # Lists are tidied when they are saved. What was typed stays on screen for as long as it means the same.
        self._typed: dict[str, tuple[object, str]] = {}

    @property
    def subject(self) -> str:
        return f"{super().subject}/{self._id}"

    @property
    def shown_record(self) -> Key | None:
        return (CharacterClass.kind, self._id) if self._id else None

    def take_keyboard(self) -> None:
        super().take_keyboard()
        if (chosen := self.campaign.find(CharacterClass, self._id)) and chosen.name.startswith("New class"):
            self.focus("name", select=True)

    def noticed(self, notice: Notice) -> None:
        for id in notice.ids(PerilCharacter) if self._members else ():
            if (one := self.campaign.find(PerilCharacter, id)) is not None:
                for training in one.trainings:
                    self._members.get(training.class_id, set()).add(id)

    def draw(self, ui: Box) -> None:
        classes = content.classes(self.campaign)
        chosen = next((one for one in classes if one.id == self._id), classes[0] if classes else None)
        row = self.title_row(ui, "Classes")
        if self._back_to:
            row.button("Back to the character", lambda: self.desk.open_character(self._back_to))
        if chosen is None:
            buttons = ui.empty("No classes", "Without one, characters roll their abilities.")
            buttons.button("New class", self._add, "primary", icon="plus")
            return
        self._id = chosen.id
        row.choice("Class", [(one.id, one.label) for one in classes], chosen.id, self._show)
        row.button("New class", self._add, icon="plus")
        row.button("", partial(self._delete, chosen), icon="trash", name="Delete this class")
        body = ui.scroll_area()
        names = body.card()
        names.setAccessibleName("Name and Skill section")
        row = names.row("names")
        row.label("Name", tone="dim")
        row.text("Class name", chosen.name, lambda text: self._save("name", name=text), id="name")
        row.label("Starting Skill", tone="dim")
        skills = self._as_typed("skills", chosen.skill_choices, " or ".join(chosen.skill_choices))
        row.text("Starting Skill", skills, self._save_skills, "Embalmer or Smuggler", stretch=2)
        if chosen.source:
            row.badge(f"From {chosen.source}", "dim")
        self._draw_templates(body.card(), chosen)
        row = body.row("outfit", gap=10)
        card = row.card(stretch=1)
        heading(card, "Starting things", "A new member has them all")
        shown = self._as_typed("things", chosen.things, "\n".join(chosen.things))
        hint = "One to a line, such as Bone knife (d6) or 3 candles"
        lines = min(max(len(chosen.things), 3), 8)
        card.text_area("Starting things", shown, partial(self._save_list, "things"), hint, lines=lines)
        self._draw_spells(row.card(stretch=1), chosen)
        row = body.row("tables", gap=10)
        for field, texts in (("mishaps", chosen.mishaps), ("dooms", chosen.dooms)):
            card = row.card(stretch=1)
            in_order = field == "dooms" and chosen.dooms_in_order
            dice = "" if in_order else f"d{len(texts)}"
            top = heading(card, field.title(), dice if texts else "The campaign’s table is used")
            if field == "dooms":
                hint = "A caster takes the next doom, with no roll, and their sheet counts them."
                top.check("In order", in_order, lambda on: self._save("", dooms_in_order=on), hint=hint)
            shown = self._as_typed(field, texts, "\n".join(texts))
            card.text_area(field.title(), shown, partial(self._save_list, field), "One to a line", lines=6)
        write = partial(self._save_field, "text")
        notes_area(body.card("About", stretch=1), self.desk, "About the class", chosen.text, write, "Anything else")

    def _draw_spells(self, card: Box, chosen: CharacterClass) -> None:
        own = spellbook.own_spells(self.campaign, chosen)
        heading(card, "Spells", f"d{len(own)}" if own else "The campaign’s table is used")
        flow = card.flow("spells", gap=4) if own else card  # an empty one would still take its gap
        for face, spell in enumerate(own, 1):
            ids = [one.id for one in own]
            commands = [
                Command("Open", partial(self.desk.open, Spell.kind, spell.id)),
                Command(
                    "Move up",
                    partial(self._save, "", spells=moved(ids, face - 1, face - 2)),
                    why_not="" if face > 1 else "It is the first.",
                ),
                Command("Take off the list", partial(self._save, "", spells=without(ids, face - 1))),
            ]
            flow.menu(f"{face} · {clipped(spell.label, 30)}", commands, "small", name=f"Spell {face}: {spell.label}")
        row = card.row("add")
        row.entry("Add a spell", self._add_spell, "+ A name, or Name: what it does")
        if (library := spellbook.library(self.campaign)).entries:
            name, entries = "Add a spell from the Library", library.entries
            rows_menu(row, "From the Library", name, [], library.table, lambda one: self._list_spell(entries[one]))
        card.space()

    def _draw_templates(self, card: Box, chosen: CharacterClass) -> None:
        heading(card, "Templates", "One a level. A caster’s pool is twice the magic dice given here.")
        if chosen.casts and not any(template.spells for template in chosen.templates):
            card.note("With Spells left at 0, each template with magic dice gives one spell, and the first gives two.")
        for at, template in enumerate(chosen.templates):
            name = f"Template {letter(at)}"
            row = card.row(("template", at))
            row.label(letter(at), "title").setMinimumWidth(theme.px(22))
            written = "\n".join(f"{one.name}: {one.text}" if one.text else one.name for one in template.abilities)
            shown = self._as_typed(name, template.abilities, written)
            hint = "Name: what it does (one ability to a line)"
            lines = min(max(2 * len(template.abilities), 2), 8)
            row.column(stretch=1).text_area(
                f"{name} abilities",
                shown,
                partial(self._save_abilities, at),
                hint,
                lines=lines,
            )
            row.label("Magic dice", tone="dim")
            row.number(f"{name} magic dice", template.magic_dice, partial(self._save_dice, at), high=10)
            row.label("Spells", tone="dim")
            row.number(f"{name} spells", template.spells, partial(self._save_spells, at), high=20)
            remove = partial(self._save, "", templates=without(chosen.templates, at))
            row.button("", remove, "quiet", icon="x", name=f"Remove {name}")
        card.flow("add").button(
            "Add a template",
            partial(self._save, "", templates=(*chosen.templates, Template())),
            icon="plus",
            why_not="There are no more letters." if len(chosen.templates) >= TEMPLATE_LIMIT else "",
        )

    @property
    def _class(self) -> CharacterClass:
        return self.campaign.get(CharacterClass, self._id)

    def _as_typed(self, key: str, value: object, written: str) -> str:
        meant, typed = self._typed.get(key, (None, ""))
        return typed if meant == value else written

    def _show(self, id: str) -> None:
        self._id, self._typed = id, {}

    def _add(self) -> None:
        new = CharacterClass()
        if self.desk.put("New class", new):
            self._show(new.id)
            self.focus("name")

    def _delete(self, chosen: CharacterClass) -> None:
        self.desk.commit(Change(f"Delete {chosen.label}", delete=((chosen.kind, chosen.id),)))

    def _save(self, what: str, **fields: Any) -> None:
        merge = what and f"{self._id} {what}"
        if self._id not in self._members:
            self._members[self._id] = set(member_ids(self.campaign, self._id))
        self.desk.commit(save_class(self.campaign, self._class.but(**fields), self._members[self._id], merge))

    def _save_field(self, field: str, text: str) -> None:
        self._save(field, **{field: text})

    def _save_skills(self, text: str) -> None:
        skills = tuple(skill.strip() for skill in text.split(" or ") if skill.strip())
        self._typed["skills"] = skills, text
        self._save("skill", skill="" if len(skills) > 1 else "".join(skills), skills=skills if len(skills) > 1 else ())

    def _add_spell(self, text: str) -> bool:
        return self._list_spell(spellbook.entry_from(self.campaign, text))

    def _list_spell(self, spell: Spell) -> bool:
        return self.desk.commit(spellbook.add_to_class(self.campaign, self._class, spell))

    def _save_list(self, field: str, text: str) -> None:
        self._typed[field] = _lines(text), text
        self._save(field, **{field: _lines(text)})

    def _save_template(self, at: int, **fields: Any) -> None:
        templates = self._class.templates
        self._save(f"template {at}", templates=replaced(templates, at, templates[at].but(**fields)))

    def _save_abilities(self, at: int, text: str) -> None:
        abilities = tuple(map(read_ability, _lines(text)))
        self._typed[f"Template {letter(at)}"] = abilities, text
        self._save_template(at, abilities=abilities)

    def _save_dice(self, at: int, dice: int) -> None:
        self._save_template(at, magic_dice=dice)

    def _save_spells(self, at: int, spells: int) -> None:
        self._save_template(at, spells=spells)
