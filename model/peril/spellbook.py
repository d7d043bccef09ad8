"""Where a character's spells come from: the Library's entries, a class's own list, or a table's prose."""

from collections.abc import Mapping
from typing import NamedTuple

from panfire.model.core.change import Change
from panfire.model.core.entries import entry_called, link_to, linked_name
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.names import name_key, unlinked
from panfire.model.core.records import LINE_LIMIT, clipped
from panfire.model.core.spells import Spell
from panfire.model.core.tables import ROW_LIMIT, RandomTable, Row
from panfire.model.core.words import same_name, sort_key
from panfire.model.core.world import World
from panfire.model.peril import content, rows
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import CharacterClass
from panfire.model.peril.things import Memory

_FROM_THE_ENTRY = ("name", "range", "target", "duration", "note", "suggested_undoing")


def learned(spell: Spell) -> Memory:
    """The character's own copy, which outlasts the entry and may be reworded."""
    return Memory(
        name=spell.label,
        kind="spell",
        range=spell.range.strip(),
        target=spell.target.strip(),
        duration=spell.duration.strip(),
        note=clipped(unlinked(spell.text).strip(), LINE_LIMIT),
        suggested_undoing=spell.undoing,
        spell_id=spell.id,
    )


def knows(character: PerilCharacter, name: str) -> bool:
    return any(same_name(spell.name, name) for spell in character.spells)


def called(world: World, name: str) -> Memory:
    """The Library's spell of that name, or a new one that is only a name."""
    entry = entry_called(world, Spell, name)
    return learned(entry) if entry else Memory(name=name, kind="spell")


def completed(world: World, memory: Memory) -> Memory:
    """A spell that was typed as only a name, or as a link, is the Library's if that has one."""
    if memory.kind != "spell" or memory.note or memory.terms or memory.spell_id:
        return memory
    return called(world, linked_name(memory.name) or memory.name).but(slots=memory.slots)


class SpellList(NamedTuple):
    """Spells to roll or pick among."""

    table: RandomTable
    entries: Mapping[Row, Spell]  # of the rows that stand for one

    def spell(self, row: Row) -> Memory:
        entry = self.entries.get(row)
        return learned(entry) if entry else rows.read_spell(unlinked(row.text))

    @property
    def spells(self) -> list[Memory]:
        return [self.spell(row) for row in content.ordered_rows(self.table)]

    def unknown_to(self, character: PerilCharacter) -> list[Row]:
        return [row for row in self.table.rows if not knows(character, self.spell(row).name)]


def _listed(name: str, spells: list[Spell]) -> SpellList:
    table = content.numbered(name, [link_to(spell.label) for spell in spells[:ROW_LIMIT]])
    return SpellList(table, dict(zip(table.rows, spells, strict=False)))


def own_spells(world: World, chosen: CharacterClass) -> list[Spell]:
    return [spell for id in chosen.spells if (spell := world.find(Spell, id))]


def list_for(world: World, chosen: CharacterClass | None) -> SpellList:
    """The class's own list, or the campaign's table."""
    if chosen and (own := own_spells(world, chosen)):
        return _listed(f"{clipped(chosen.label, 90)} spells", own)
    table = content.table(world, "spells")
    by_name = {name_key(spell.name): spell for spell in reversed(world.all(Spell))}
    found = {row: by_name.get(name_key(linked_name(row.text) or row.text)) for row in table.rows if by_name}
    return SpellList(table, {row: spell for row, spell in found.items() if spell})


def library(world: World) -> SpellList:
    return _listed("The Library’s spells", sorted(world.all(Spell), key=lambda spell: sort_key(spell.label)))


def entry_from(world: World, text: str) -> Spell:
    """The Library's spell that a typed line names, or a new one in the line's words."""
    typed = rows.read_spell(unlinked(text))
    if not typed.name:
        raise BadInput("Type the spell’s name.")
    if entry := entry_called(world, Spell, linked_name(text) or typed.name):
        if typed.full_text:
            raise NotAllowed(f"The Library has {entry.label} already. Type only its name, or another name.")
        return entry
    terms = {field: getattr(typed, field) for field in ("range", "target", "duration")}
    return Spell(name=typed.name, text=typed.note, undoing=typed.suggested_undoing, **terms)


def add_to_class(world: World, chosen: CharacterClass, spell: Spell) -> Change:
    """A new spell enters the Library too."""
    if spell.id in chosen.spells:
        raise NotAllowed(f"{spell.label} is on the list already.")
    new = () if world.find(Spell, spell.id) else (spell,)
    return Change(f"Add {spell.label} to {chosen.label}", put=(*new, chosen.but(spells=(*chosen.spells, spell.id))))


def following(character: PerilCharacter, before: Spell, after: Spell) -> PerilCharacter:
    """Their copy takes the entry's new words, but keeps those that were changed on the sheet, and its undoing."""
    old, new = learned(before), learned(after)
    if not same_name(old.name, new.name) and knows(character, new.name):
        new = new.but(name=old.name)

    def follow(copy: Memory) -> Memory:
        untouched = (field for field in _FROM_THE_ENTRY if getattr(copy, field) == getattr(old, field))
        return copy.but(**{field: getattr(new, field) for field in untouched})

    return character.but(memories=tuple(follow(one) if one.spell_id == after.id else one for one in character.memories))
