"""A Peril character as the fields of a fillable sheet."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from panfire.model.core.errors import BadInput
from panfire.model.core.goods.form import COUNT_PART, coins_part, thing_name_part
from panfire.model.core.goods.money import Currency
from panfire.model.core.records import LINE_LIMIT, NAME_LIMIT, NUMBER_LIMIT, clipped, replaced, without
from panfire.model.core.sheet_form import (
    Lines,
    Part,
    SheetForm,
    choice_part,
    number_part,
    text_part,
    tick_part,
    within,
    worked_out,
)
from panfire.model.core.words import counted, same_name
from panfire.model.core.world import World
from panfire.model.peril import creation, edits, gear, rows
from panfire.model.peril.character import (
    LEVEL_LIMIT,
    POOL_LIMIT,
    TRAIT_RANK,
    XP_LIMIT,
    Effect,
    Measure,
    PerilCharacter,
    Sway,
    Trait,
)
from panfire.model.peril.kit import KIT
from panfire.model.peril.things import MASTERED_SKILL_RANK, SKILL_RANK, Ability, Item, Memory

SIZED: dict[Measure, str] = {"defense": "Defense Die", "inventory": "Inventory", "memory": "Memory"}

_TRAIT_KINDS = {"other": "", "profile": "Profile", "form": "Form", "gift": "Gift", "fault": "Fault"}


def _take_class(character: PerilCharacter, text: str) -> PerilCharacter:
    if character.class_id and not same_name(text, character.class_name):
        raise BadInput("a class brings abilities and dice, so it is changed on the sheet in Panfire")
    return character.but(class_name=within(text, NAME_LIMIT))


def _sway(measure: Measure) -> list[Part[PerilCharacter]]:
    def named(character: PerilCharacter, text: str) -> PerilCharacter:
        name = next((trait.name for trait in character.traits if same_name(trait.name, text)), "")
        if text and not name:
            raise BadInput("it is not one of the Traits")
        # A Trait that is named with nothing beside it is taken to help.
        effect = (character.sway(measure).effect or 1) if name else 0
        return creation.swayed(character, measure, Sway(trait=name, effect=effect, chosen=True))

    def turned(character: PerilCharacter, effect: Effect) -> PerilCharacter:
        name = character.sway(measure).trait if effect else ""
        if effect and not name:
            raise BadInput("no Trait is named beside it")
        return creation.swayed(character, measure, Sway(trait=name, effect=effect, chosen=True))

    label, effects = f"Trait for {SIZED[measure]}", {0: "", 1: "helps", -1: "hinders"}
    return [
        Part(f"{measure}_trait", label, lambda character: character.sway(measure).trait, named),
        choice_part(f"{measure}_effect", f"{label}, effect", effects, lambda one: one.sway(measure).effect, turned),
    ]


def _numbers(item: Item) -> str:
    """All that `rows.read_item` needs to give it the same numbers again."""
    weapon = item.weapon
    words = [
        item.but(lit=False, thrown=False, slots=1).detail,
        "natural" if weapon and weapon.natural else "",
        counted(item.slots, "slot") if item.slots != 1 else "",
    ]
    return ", ".join(filter(None, words))


def _take_numbers(item: Item, text: str) -> Item:
    """Other words go to its note, but never in place of the numbers of a weapon or of armor."""
    name, words = (re.sub(r"[()]", "", each) for each in (item.title, text))
    line = f"{name or 'Thing'} ({words})"
    typed = rows.read_item(line)
    is_read = typed.name != clipped(line)
    if unread := typed.note if is_read else text:
        if item.can_be_equipped and not typed.can_be_equipped:
            raise BadInput("it is not written like “d8 cutting”, “Armor 1”, “Defense +2” or “2 slots”")
        item = item.but(note=within(", ".join(filter(None, (item.note, unread))), LINE_LIMIT))
        if not is_read:
            return item
    changed = item.but(weapon=typed.weapon, armor=typed.armor, shield=typed.shield, slots=typed.slots)
    return changed.but(equipped=item.equipped and changed.can_be_equipped).revived()


def _revise_item(character: PerilCharacter, at: int, item: Item) -> PerilCharacter:
    was = character.items[at].equipped
    character = character.with_items(replaced(character.items, at, item.but(equipped=was and item.equipped)))
    return gear.equipped(character, at) if item.equipped and not was else character


def _remove_item(character: PerilCharacter, at: int) -> PerilCharacter:
    return character.with_items(without(character.items, at))


def _take_memory(memory: Memory, text: str) -> Memory:
    within(text, NAME_LIMIT)
    return memory.but(name=text) if memory.name else rows.read_memory(text)


def _with_rank(memory: Memory, rank: int) -> Memory:
    """Only a Skill has a rank, and only a master teaches the highest."""
    if memory.kind == "spell" and rank:
        raise BadInput("a spell has no rank")
    if not rank:
        return memory.but(rank=1)
    return memory.but(kind="skill", rank=rank, master=memory.master or rank > SKILL_RANK)


def _take_ability(ability: Ability, text: str) -> Ability:
    return ability.but(name=within(text, NAME_LIMIT)) if ability.name else rows.read_ability(text)


_PARTS: list[Part[PerilCharacter]] = [
    text_part("background", "Background"),
    Part("class", "Class", lambda character: character.class_name, _take_class),
    number_part("level", "Level", 1, LEVEL_LIMIT),
    number_part("xp", "XP", high=XP_LIMIT),
    *(part for measure in SIZED for part in _sway(measure)),
    number_part("max_defense", "Maximum Defense", put=edits.with_max_defense),
    number_part("defense", "Defense", high=lambda character: character.max_defense),
    number_part("dice_left", "Defense Dice left", high=lambda character: character.level, put=edits.with_dice_left),
    worked_out("defense_die", "Defense Die", "the Trait that counts for it"),
    number_part("might", "Might", -NUMBER_LIMIT),
    worked_out("armor", "Armor", "what is worn"),
    number_part("magic_dice", "Magic dice", high=POOL_LIMIT),
    number_part("dooms", "Dooms so far"),
]
_TRAIT_PARTS: list[Part[Trait]] = [
    text_part("name", ""),
    text_part("note", "note", LINE_LIMIT),
    number_part("rank", "rank", high=TRAIT_RANK, unwritten=0),
]
_ITEM_PARTS: list[Part[Item]] = [
    text_part("note", "note", LINE_LIMIT),
    COUNT_PART,
    Part("numbers", "damage, armor or slots", _numbers, _take_numbers),
    tick_part("equipped", "in use"),
]
_MEMORY_PARTS: list[Part[Memory]] = [
    Part("name", "", lambda memory: memory.name, _take_memory),
    choice_part("kind", "kind", {"memory": "", "skill": "Skill", "spell": "spell"}),
    number_part(
        "rank", "rank", 1, MASTERED_SKILL_RANK, lambda one: one.rank if one.kind == "skill" else 0, _with_rank, 0
    ),
    text_part("note", "what it does", LINE_LIMIT),
    text_part("undoing", "undone by", LINE_LIMIT),
]
_ABILITY_PARTS: list[Part[Ability]] = [
    Part("name", "", lambda ability: ability.name, _take_ability),
    text_part("text", "what it does", LINE_LIMIT),
    number_part("improved", "improved by", unwritten=0),
]


def _traits(key: str, last: Part[Trait], empty: Trait) -> Lines[PerilCharacter, Trait]:
    def belongs(trait: Trait) -> bool:
        return (trait.kind == "wound") == (empty.kind == "wound")

    parts = [*_TRAIT_PARTS, last]
    return Lines(key, key.title(), parts, "traits", empty, belongs, edits.with_new_trait, edits.with_trait)


class _Form(SheetForm[PerilCharacter]):
    def parts(self, world: World) -> Sequence[Part[PerilCharacter]]:
        return [*super().parts(world), *_PARTS, coins_part(world.one(Currency))]

    def lists(self, world: World) -> Sequence[Lines[PerilCharacter, Any]]:
        things = [thing_name_part(lambda text: KIT.read(world, text)), *_ITEM_PARTS]
        return [
            _traits("trait", choice_part("kind", "kind", _TRAIT_KINDS), Trait(name="")),
            _traits("wound", tick_part("permanent", "permanent"), Trait(name="", kind="wound")),
            Lines(
                "thing",
                "Thing",
                things,
                "items",
                Item(name=""),
                add=gear.with_item,
                revise=_revise_item,
                remove=_remove_item,
            ),
            Lines(
                "memory",
                "Memory",
                _MEMORY_PARTS,
                "memories",
                Memory(name=""),
                add=edits.with_new_memory,
                revise=edits.with_memory,
            ),
            Lines("ability", "Ability", _ABILITY_PARTS, "abilities", Ability(name="")),
        ]

    def implied(self, typed: Mapping[str, str]) -> Mapping[str, str]:
        defense = typed.get("defense", "")
        return {"max_defense": defense} if defense.isdecimal() else {}


FORM = _Form()
