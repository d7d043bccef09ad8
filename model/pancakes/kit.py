"""PANCAKES' stuff, as shared code sees it."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache

from panfire.model.core.goods.gear import Gear
from panfire.model.core.goods.kit import Kit, Shelf, shipped_prices
from panfire.model.core.goods.thing import Loot, Stash
from panfire.model.core.words import folded
from panfire.model.core.world import World
from panfire.model.pancakes import generation
from panfire.model.pancakes.gear import Item, read_item, vocabulary
from panfire.model.pancakes.sheet import Sheet, same

_IN_THE_RULES = ("Short Sword (WM 2, HD 4)", "9mm Pistol (WM 2, HD 4, Aim)", "Buckler (AM 2)", "Kevlar (AM 6, torso)")


@cache
def _gear_in_the_rules() -> list[Item]:
    return [read_item(text) for text in _IN_THE_RULES]


class _Stash(Stash):
    things: tuple[Item, ...] = ()


class _Loot(Loot):
    things: tuple[Item, ...] = ()


class _Gear(Gear):
    numbers: Item = Item()


class _Kit(Kit[Sheet, Item]):
    has_things = True
    stash_type = _Stash
    loot_type = _Loot
    gear_type = _Gear
    example = "3 flares · Axe (WM 1, HD 5) · Vest (AM 2) · 20 coins"

    def things(self, character: Sheet) -> tuple[Item, ...]:
        return character.gear

    def with_things(self, character: Sheet, things: tuple[Item, ...]) -> Sheet:
        return character.but(gear=things)

    def read_plain(self, world: World, text: str) -> Item:
        """The rules' own gear has its numbers in every setting, unless the setting's tables give others."""
        item = generation.look_up(world, text)
        if item != Item(name=item.name):
            return item
        return next((known for known in _gear_in_the_rules() if same(known.name, item.name)), item)

    def is_loot(self, thing: Item) -> bool:
        """The last word decides: a claw hammer is loot, and iron claws are not."""
        return not thing.is_arms or vocabulary("natural").isdisjoint(folded(thing.name).split()[-1:])

    def shelves(self, world: World) -> Sequence[Shelf[Item]]:
        return generation.shelves(world)

    def usual_prices(self) -> Mapping[str, Decimal]:
        return shipped_prices("pancakes")


KIT = _Kit()
