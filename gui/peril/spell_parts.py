"""A character's spells and classes, as the sheet shows them."""

from collections.abc import Callable
from functools import partial

from panfire.gui.pages.character_form import CharacterForm
from panfire.gui.pages.desk import Desk
from panfire.gui.peril.row_menu import rows_menu
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import dim, line, strong
from panfire.model.core.records import clipped
from panfire.model.core.spells import Spell
from panfire.model.core.tables import Row
from panfire.model.core.words import counted
from panfire.model.peril import classes, spellbook
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.things import Memory

# The rest can be read by selecting the spell.
_SPELLS_READ_OUT = 16
_LONGEST_TEXT = 400


def draw_spell_menus(row: Box, desk: Desk, character: PerilCharacter, add: Callable[[Memory], object]) -> None:
    """Their first casting class's list or the campaign's table, and then all that the Library has."""
    world = desk.campaign
    own = spellbook.list_for(world, next(iter(classes.casting_classes(world, character)), None))

    def take(spells: spellbook.SpellList, picked: Row) -> object:
        return add(spells.spell(picked))

    def roll() -> object:
        unknown = own.unknown_to(character)
        if not unknown:
            raise NotAllowed(f"{character.label} knows every spell on this list.")
        return take(own, desk.rng.choice(unknown))

    rows_menu(row, "+ Spell", "Add spell", [Command("Roll one", roll), None], own.table, partial(take, own))
    if (library := spellbook.library(world)).entries:
        name = "Add a spell from the Library"
        rows_menu(row, "+ From the Library", name, [], library.table, partial(take, library), numbered=False)


def draw_spell_texts(card: Box, character: PerilCharacter) -> None:
    for at, spell in enumerate(character.spells[:_SPELLS_READ_OUT]):
        if spell.full_text:
            words = card.column(("spell", at), gap=0)
            words.spans(line(strong(f"{spell.name}. "), dim(clipped(spell.note, _LONGEST_TEXT))), "small")
            if spell.terms:
                words.note(spell.terms)


def draw_terms(well: Box, desk: Desk, spell: Memory, edit: Callable[..., object]) -> None:
    grid = well.grid([0, 1], "terms", row_gap=4)

    def write(field: str, text: str) -> object:
        return edit(**{field: text})

    for field in ("range", "target", "duration"):
        grid.label(field.title(), tone="dim")
        grid.text(f"Spell’s {field}", getattr(spell, field), partial(write, field))
    if desk.campaign.find(Spell, spell.spell_id):
        well.flow("entry").button("Open in the Library", lambda: desk.open(Spell.kind, spell.spell_id), "small")


def draw_other_classes(grid: Box, form: CharacterForm[PerilCharacter], character: PerilCharacter) -> None:
    """A line of the sheet's grid for each."""
    casting = {one.id for one in classes.casting_classes(form.campaign, character)}

    def count(class_id: str, dooms: int) -> None:
        form.save("dooms", classes.with_dooms(form.character, class_id, dooms))

    def give_up(class_id: str) -> None:
        form.save("class", classes.without_class(form.campaign, form.character, class_id), merge=False)

    for other in character.other_classes:
        grid.label("Also", tone="dim")
        row, name = grid.row(("also", other.class_id)), other.class_name
        row.label(f"{name}, {counted(other.levels, 'level')}", stretch=1)
        if other.dooms or other.class_id in casting:
            row.label("Dooms", tone="dim")
            row.number(f"Dooms so far as {name}", other.dooms, partial(count, other.class_id))
        hint = "Its templates go, and its levels count for the first class."
        row.button("", partial(give_up, other.class_id), "quiet", icon="x", name=f"Give up {name}", hint=hint)
