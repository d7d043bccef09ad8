"""Peril's things, as shared code sees them."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial

from panfire.model.core.change import Change
from panfire.model.core.goods.gear import Gear
from panfire.model.core.goods.holders import Holder
from panfire.model.core.goods.kit import Deed, Kit, Load, Shelf, shipped_prices
from panfire.model.core.goods.moves import settled
from panfire.model.core.goods.thing import Loot, Stash
from panfire.model.core.log import line, strong
from panfire.model.core.world import World
from panfire.model.peril import content, gear, light, slots
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.rows import read_item
from panfire.model.peril.things import ANY_WEAPON, Item

_SHELVES = ("supplies", "gear", "weapons", "armor")


class _Stash(Stash):
    things: tuple[Item, ...] = ()


class _Loot(Loot):
    things: tuple[Item, ...] = ()


class _Gear(Gear):
    numbers: Item = Item(name="")


class _Kit(Kit[PerilCharacter, Item]):
    has_things = True
    has_slots = True
    stash_type = _Stash
    loot_type = _Loot
    gear_type = _Gear
    example = "3 rations · Idol (3 slots) · Axe (d8) · 9 coins"

    def things(self, character: PerilCharacter) -> tuple[Item, ...]:
        return character.items

    def with_things(self, character: PerilCharacter, things: tuple[Item, ...]) -> PerilCharacter:
        return character.with_items(things)

    def receiving(self, character: PerilCharacter, thing: Item) -> PerilCharacter:
        return gear.with_stacked(character, thing)

    def read_plain(self, world: World, text: str) -> Item:
        return read_item(text)

    def read(self, world: World, text: str) -> Item:
        """A bare "crossbow" has the numbers of the one in the shop, and every shield gives some Defense."""
        from panfire.model.core.goods import shop

        item = super().read(world, text)
        if item.is_arms or not item.count:
            return item
        sold = shop.stock(world, self).named(item.name)
        if not isinstance(sold, Item):
            return self.listed(item)
        if not sold.is_arms:
            return item
        size = sold.slots if item.slots == 1 else item.slots
        return item.but(weapon=sold.weapon, armor=sold.armor, shield=sold.shield, slots=size).with_count(item.count)

    def listed(self, thing: Item, slots: int | None = None, armor_class: int | None = None) -> Item:
        from panfire.model.peril.written import as_listed

        return as_listed(thing, slots, armor_class)

    def load(self, world: World, character: PerilCharacter) -> Load:
        used = slots.used(world, character)
        return Load(used, character.inventory_slots, used - sum(item.size for item in character.items))

    def size(self, thing: Item) -> int:
        return thing.size

    def is_loot(self, thing: Item) -> bool:
        return not (thing.weapon and (thing.weapon.natural or thing.name == ANY_WEAPON))

    def deeds(self, world: World, character: PerilCharacter, index: int) -> Sequence[Deed]:
        item, deeds = character.items[index], []
        if item.can_burn:
            change = partial(light.set_lit, world, character, index, not item.lit)
            deeds.append(Deed(item.lighting, change))
        if item.thrown:
            deeds.append(Deed(item.handling, partial(gear.pick_up, world, character, index)))
        elif item.can_be_equipped:
            deeds.append(Deed(item.handling, partial(self._equip, world, character, index)))
        return deeds

    def _equip(self, world: World, character: PerilCharacter, index: int) -> Change:
        item = character.items[index]
        told = line(strong(character.label), f" {'puts away' if item.equipped else 'takes up'} {item.title}.")
        after = Holder(self, gear.equipped(character, index, not item.equipped))
        return settled(world, f"{item.handling} {item.title}", [told], after)

    def shelves(self, world: World) -> Sequence[Shelf[Item]]:
        return [Shelf(content.roles()[role].title, content.table(world, role), read_item) for role in _SHELVES]

    def usual_prices(self) -> Mapping[str, Decimal]:
        return shipped_prices("peril")


KIT = _Kit()
