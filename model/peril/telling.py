"""How the log tells of changes to a character."""

from collections import Counter
from collections.abc import Sequence

from panfire.model.core.goods.lines import as_stack
from panfire.model.core.goods.money import figure
from panfire.model.core.words import number
from panfire.model.peril.character import PerilCharacter, Trait
from panfire.model.peril.things import Ability, Item, Memory

_NUMBERS = {
    "defense": "Defense",
    "max_defense": "maximum Defense",
    "dice_left": "Defense Dice",
    "might": "Might",
    "armor": "Armor",
    "level": "level",
    "magic_dice": "magic dice",
    "dooms": "dooms",
    "xp": "XP",
}
_Things = Sequence[Memory | Trait | Ability]


def defense_from(before: PerilCharacter) -> str:
    """ "Rat 2: Defense 5 → ". A name may end in a number, so a word stands between them."""
    return f"{before.label}: Defense {before.defense} → "


def edits_told(before: PerilCharacter, after: PerilCharacter) -> list[str]:
    told = [
        *_gained_and_lost(before.items, after.items),
        *_come_and_gone(before.memories, after.memories, "learns", "forgets"),
        *_come_and_gone(_unhurt(before), _unhurt(after), "gains the Trait", "loses the Trait"),
        *_come_and_gone(before.wounds, after.wounds, "gains the Wound", "loses the Wound"),
        *_come_and_gone(before.abilities, after.abilities, "gains the ability", "loses the ability"),
        *_handled(before.items, after.items),
    ]
    for field, title in _NUMBERS.items():
        old, new = getattr(before, field), getattr(after, field)
        if old != new:
            told.append(f"{title} {number(old)} → {number(new)}")
    if before.money != after.money:
        told.append(f"money {figure(before.money)} → {figure(after.money)}")
    return told


def _unhurt(character: PerilCharacter) -> list[Trait]:
    return [trait for trait in character.traits if trait.kind != "wound"]


def _gained_and_lost(before: Sequence[Item], after: Sequence[Item]) -> list[str]:
    if len(before) == len(after):
        if Counter(before) == Counter(after):  # they were moved
            return []
        pairs = (
            (as_stack(old), new)
            for old, new in zip(before, after, strict=True)
            if old.tally != new.tally and (old.is_counted or new.is_counted)
        )
        return [f"{new.title} {old.count:,} → {new.count:,}" for old, new in pairs if old.count != new.count]
    old, new = (Counter(item.tally for item in items) for items in (before, after))
    return [f"gains {one}" for one in (new - old).elements()] + [f"loses {one}" for one in (old - new).elements()]


def _come_and_gone(before: _Things, after: _Things, gains: str, loses: str) -> list[str]:
    if len(before) == len(after):  # they were renamed or moved
        return []
    old, new = (Counter(thing.name for thing in things) for things in (before, after))
    gained, lost = (new - old).elements(), (old - new).elements()
    return [f"{gains} {name}" for name in gained] + [f"{loses} {name}" for name in lost]


def _handled(before: Sequence[Item], after: Sequence[Item]) -> list[str]:
    if len(before) != len(after) or Counter(before) == Counter(after):
        return []
    told = []
    for old, new in zip(before, after, strict=True):
        if old.equipped != new.equipped:
            told.append(f"takes up {new.name}" if new.equipped else f"puts away {new.name}")
    return told
