"""A new character's things, from a table's rows and from a class's list."""

from decimal import Decimal
from random import Random

from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput
from panfire.model.core.goods import shop
from panfire.model.core.goods.money import Currency, money_line
from panfire.model.core.names import unlinked
from panfire.model.core.records import clipped, without
from panfire.model.core.tables import roll_inside
from panfire.model.core.world import World
from panfire.model.peril import gear, rows
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.kit import KIT
from panfire.model.peril.things import Item
from panfire.model.peril.weapon_names import ammunition_for


def _is_thing(world: World, text: str) -> bool:
    return not rows.is_nothing(text) and rows.read_coins(text) is None and not money_line(text, world.one(Currency))


def from_row(world: World, text: str) -> Item | None:
    """None for money, and for "Nothing"."""
    return KIT.read_row(world, text, rows.read_item) if _is_thing(world, text) else None


def from_class(world: World, written: str, rng: Random) -> tuple[str, Item | None]:
    """The line with its dice rolled, and the thing."""
    if item := gear.linked_item(world, written):
        return item.name, item
    text = unlinked(written if "(" in written else roll_inside(written, Throw(rng=rng))).strip()
    if not _is_thing(world, text):
        return text, None
    text = text[:1].upper() + text[1:]
    try:
        item = KIT.read(world, text)
    except BadInput:
        return text, Item(name=clipped(text))  # its numbers are past the limits, and are left as words
    return text, item


def ammunition(world: World, weapon: str) -> Item | None:
    """What a weapon of that name shoots, as the shop sells it."""
    sold = shop.stock(world, KIT).named(name) if (name := ammunition_for(weapon)) else None
    return sold if isinstance(sold, Item) else None


def with_ammunition(world: World, character: PerilCharacter, weapon: str) -> PerilCharacter:
    shot = ammunition(world, weapon)
    lacks = shot and all(item.name != shot.name for item in character.items)
    return gear.with_item(character, shot) if shot and lacks else character


def _paid(world: World, character: PerilCharacter, text: str, sign: int) -> PerilCharacter:
    if (coins := rows.read_coins(text)) is not None:
        return gear.with_coins(character, sign * coins)
    money = money_line(text, world.one(Currency))
    return character.with_money(max(character.money + sign * money.value, Decimal(0))) if money else character


def with_line(world: World, character: PerilCharacter, text: str, item: Item | None) -> PerilCharacter:
    return gear.with_item(character, item) if item else _paid(world, character, text, 1)


def without_line(world: World, character: PerilCharacter, text: str, name: str) -> PerilCharacter:
    """`name` is of the thing that it gave, which a draft from release 1 does not record."""
    if not name and not _is_thing(world, text):
        return _paid(world, character, text, -1)
    names, name = [item.name for item in character.items], name or rows.read_item(text).name
    if name not in names:
        return character
    # What is left is taken up afresh, in case it was second to the one that has gone.
    left, character = without(character.items, names.index(name)), character.with_items(())
    for item in left:
        character = gear.with_item(character, item)
    return character
