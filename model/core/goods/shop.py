"""The campaign's gear for sale, and buying it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from panfire.model.core.change import Change
from panfire.model.core.edit import Edit
from panfire.model.core.entries import entry_called, link_to, linked_name
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.goods.gear import Gear
from panfire.model.core.goods.holders import STASH, Holder
from panfire.model.core.goods.kit import AnyKit, Load, Prices
from panfire.model.core.goods.lines import read_thing
from panfire.model.core.goods.listing import matches
from panfire.model.core.goods.money import Currency, figure, money_line
from panfire.model.core.goods.moves import paying, settled
from panfire.model.core.goods.thing import Thing, kind_keys
from panfire.model.core.log import line, strong
from panfire.model.core.names import name_key, unlinked, writable
from panfire.model.core.records import NUMBER_LIMIT
from panfire.model.core.tables import DICE_IN_TEXT
from panfire.model.core.words import counted, folded, has_words, sort_key
from panfire.model.core.world import World

_ROWS_ON_SALE = 500  # of each table
_NO_THING = ("", "none", "nothing", "no armor", "no armour", "-")


class Ware(NamedTuple):
    """A piece of gear from the Library, or one row of a table of gear."""

    row: str
    shelf: str
    thing: Thing
    gear: Gear | None = None

    @property
    def key(self) -> str:
        return self.gear.id if self.gear else self.row

    @property
    def price(self) -> Decimal | None:
        """Of as many as the row has."""
        return self.thing.value


class Stock:
    """All that is for sale."""

    def __init__(self, wares: Iterable[Ware]) -> None:
        wares = list(wares)
        self.by_row = {ware.row: ware for ware in wares}
        in_library = {key for ware in wares if ware.gear for key in kind_keys(ware.thing.name)}
        # Two rows may come to the same thing at the same price, and an entry takes the place of a row of its name.
        distinct: dict[Thing, Ware] = {}
        for ware in wares:
            if ware.gear or in_library.isdisjoint(kind_keys(ware.thing.name)):
                distinct.setdefault(ware.thing, ware)
        self.wares = list(distinct.values())
        self._by_name = {key: ware.thing for ware in reversed(self.wares) for key in kind_keys(ware.thing.name)}

    def named(self, name: str) -> Thing | None:
        return next((self._by_name[key] for key in sorted(kind_keys(name), key=len) if key in self._by_name), None)


# Each game's latest, with all that it was read from. Every line of a page may ask for it.
_READ: dict[AnyKit, tuple[object, Stock]] = {}


def stock(world: World, kit: AnyKit) -> Stock:
    gear = world.all(kit.gear_type)
    basis = world.one(Currency), world.one(Prices), gear, [shelf.table for shelf in kit.shelves(world)]
    if kit not in _READ or _READ[kit][0] != basis:
        _READ[kit] = basis, Stock([*_entries(gear), *_wares(world, kit)])
    return _READ[kit][1]


def _entries(gear: Iterable[Gear]) -> Iterator[Ware]:
    for one in sorted(gear, key=lambda one: (sort_key(one.shelf), sort_key(one.name), one.id)):
        if one.name.strip() and one.thing.count:
            yield Ware(link_to(one.name), one.shelf, one.thing, one)


def _wares(world: World, kit: AnyKit) -> Iterator[Ware]:
    """A price that was typed in the shop comes first, then the row's own, then the one that Panfire ships."""
    currency, typed, usual = world.one(Currency), world.one(Prices).rows, kit.usual_prices()
    in_library = {name_key(gear.name) for gear in world.all(kit.gear_type)} - {""}
    for shelf in kit.shelves(world):
        for row in shelf.table.rows[:_ROWS_ON_SALE]:
            if name_key(linked_name(row.text)) in in_library:
                continue
            text = unlinked(row.text).strip()
            try:
                if folded(text).strip(" .") in _NO_THING or DICE_IN_TEXT.match(text) or money_line(text, currency):
                    continue
                thing = read_thing(text, currency, shelf.read)
            except BadInput:
                continue  # the generators name such a row when they meet it
            price = typed.get(row.text, usual.get(text.partition(" (")[0]) if thing.price is None else None)
            if thing.count:
                yield Ware(
                    row.text, shelf.title, thing if price is None else thing.but(price=price, price_for=thing.count)
                )


class Offer(NamedTuple):
    """A ware as the shop lists it."""

    ware: Ware
    price: str
    slots: str
    short: str  # what the payer lacks

    @property
    def affordable(self) -> bool:
        return not self.short

    @property
    def spoken(self) -> str:
        thing = self.ware.thing
        parts = (thing.tally, thing.brief if thing.is_arms else "", self.slots, self.price)
        return ", ".join(filter(None, (*parts, self.short)))


def offers(world: World, search: str, payer: Holder) -> list[Offer]:
    """The closest names come first, since Enter buys the first."""
    currency, kit = world.one(Currency), payer.kit
    found = [ware for ware in stock(world, kit).wares if matches(ware.thing, search) or has_words(ware.shelf, search)]
    found.sort(key=lambda ware: _distance(ware.thing.name, search))
    return [
        Offer(
            ware,
            "no price" if ware.price is None else currency.text(ware.price),
            counted(kit.size(ware.thing), "slot") if kit.has_slots else "",
            f"{figure(lack)} short" if (lack := shortfall(ware, 1, payer)) else "",
        )
        for ware in found
    ]


def shortfall(ware: Ware, lots: int, payer: Holder) -> Decimal:
    return max((ware.price or 0) * lots - payer.money, Decimal(0))


def usual_payer(buyer: Holder, everyone: Sequence[Holder]) -> Holder:
    """The first who has money, of the buyer, the stash and whoever has the most."""
    others = sorted(everyone, key=lambda one: (one.id != STASH, -one.money))
    return next((one for one in (buyer, *others) if one.money), buyer)


def _distance(name: str, search: str) -> tuple[bool, ...]:
    """For "bow": Bow, Short bow, Bowstring, Crossbow, and last what is found only by its shelf or its description."""
    keys, words = kind_keys(search), re.findall(r"\w+", name)
    is_same, is_a_word = not keys.isdisjoint(kind_keys(name)), any(keys & kind_keys(word) for word in words)
    begins = folded(name).startswith(folded(search).strip())
    return not is_same, not is_a_word, not begins, not has_words(name, search)


def most(ware: Ware) -> int:
    """How many times it can be bought at once."""
    return NUMBER_LIMIT // ware.thing.count


def set_price(world: World, ware: Ware, price: Decimal) -> Change:
    prices = world.one(Prices)
    priced = ware.gear.priced(price) if ware.gear else prices.but(rows=prices.rows | {ware.row: price})
    return Change(f"Price {ware.thing.title}", put=(priced,))


def as_gear(world: World, kit: AnyKit) -> Change:
    """Each row that is on sale becomes an entry, and then a link to it. Of rows that share a name, the first does."""
    edit, made = Edit(world), dict[str, Gear]()
    for ware in stock(world, kit).wares:
        if not ware.gear and not entry_called(edit, kit.gear_type, ware.thing.name) and writable(ware.thing.name):
            made[ware.row] = kit.gear_type.of(ware.thing, shelf=ware.shelf)
            edit.put(made[ware.row])
    for shelf in kit.shelves(world):
        rows = [row.but(text=link_to(made[row.text].name)) if row.text in made else row for row in shelf.table.rows]
        edit.put(shelf.table.but(rows=rows))
    return edit.change("Take gear from the tables")


def _lots(ware: Ware, lots: int) -> Thing:
    if lots < 1:
        raise BadInput("Buy at least one.")
    return ware.thing.with_count(ware.thing.count * lots)


def load_after(world: World, ware: Ware, lots: int, buyer: Holder, payer: Holder) -> Load | None:
    """The buyer's slots once it is bought, with the coins that it costs gone."""
    if buyer.character is None:
        return None
    # Not through the holder, which may refuse.
    after = Holder(buyer.kit, buyer.kit.receiving(buyer.character, _lots(ware, lots)))
    if payer.id == buyer.id:
        after = after.with_money(max(after.money - (ware.price or 0) * lots, Decimal(0)))
    return after.load(world)


def buy(world: World, ware: Ware, lots: int, buyer: Holder, payer: Holder) -> Change:
    if ware.price is None:
        raise NotAllowed(f"Type a price for {ware.thing.title} first.")
    thing, cost = _lots(ware, lots), ware.price * lots
    payer = paying(world, payer, cost, "pay")
    words = f" buys {thing.tally} for {world.one(Currency).text(cost)}"
    if payer.id == buyer.id:
        after, words = [payer.receiving(thing)], f"{words}."
    else:
        after, words = [payer, buyer.receiving(thing)], f"{words}, which {payer.label} pays."
    return settled(world, f"Buy {thing.title}", [line(strong(buyer.subject), words)], *after)
