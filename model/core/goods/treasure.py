"""The money and things that a line of prose or a table's result holds: "3d6×10 coins and a [[Short sword]]"."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from random import Random
from typing import NamedTuple

from panfire.model.core.change import Change
from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.expression import Expression
from panfire.model.core.goods import shop
from panfire.model.core.goods.holders import Holder
from panfire.model.core.goods.kit import AnyKit
from panfire.model.core.goods.lines import NUMBER_WORDS
from panfire.model.core.goods.money import FIGURE, NOTHING, Currency, read_money
from panfire.model.core.goods.moves import receive
from panfire.model.core.goods.thing import Thing
from panfire.model.core.names import WIKI_LINK, split_link
from panfire.model.core.real_dice import Faces, Handful, next_handful
from panfire.model.core.tables import DICE_IN_TEXT
from panfire.model.core.words import listed
from panfire.model.core.world import World

_LONGEST = 2_000  # characters of a line that are looked at
_NAME_WORDS = 4
# "7 (2d6)" is what a table's roll leaves.
_AMOUNT = rf"(?:(?i:{DICE_IN_TEXT.pattern})|(?<![\w.,−-]){FIGURE}(?: \([^()]*d[^()]*\))?)"
_COUNT = rf"(?:(?P<count>{_AMOUNT}|\b(?i:{'|'.join(NUMBER_WORDS)}))(?: ?[x×])? |\b(?i:an?|the|some) )?"
_NOT_IN_BRACKETS = r"(?![^()\[\]]*[)\]])"
_SENTENCES = re.compile(rf"(?:[.;:!?](?: |$)|\n){_NOT_IN_BRACKETS}")
_PARTS = re.compile(rf"(?:,? and |, | plus ){_NOT_IN_BRACKETS}")
_LINKED = re.compile(rf"{_COUNT}(?P<link>{WIKI_LINK.pattern})[a-z]{{0,4}}")
_NAMED = re.compile(rf"{_COUNT}(?P<name>[^\W\d][^()\[\]]*?)(?P<rest> \([^()]*\)| worth .*)?")
_PROSE = re.compile(r"\b(?:is|are|was|has|have|will|no|not|nothing|none|if|but|which|who|it|he|she|they|roll)\b", re.I)
# Money after these is a price, and nobody's to take.
_PRICED = re.compile(r"\b(?:worth|costs?|charges?|for|at|owes?|fee of|fine of|toll of|asks?|wants?|take|price) $", re.I)
_RATE_OR_METAL = re.compile(r" (?:a|an|per|each)\b|(?<=gold) |(?<=silver) |(?<=copper) ")


class Find(NamedTuple):
    text: str
    amount: str  # as written, and perhaps still to be rolled
    thing: Thing | None = None  # with none, the amount is money
    working: str = ""


@lru_cache(maxsize=8)
def _money_pattern(currency: Currency) -> re.Pattern[str]:
    return re.compile(rf"{_AMOUNT} ?{currency.units}{_NOT_IN_BRACKETS}")


def _may_hold_treasure(world: World, kit: AnyKit, text: str) -> bool:
    """Quick, since it is asked of every line of a page."""
    if _figure_and_coin(world.one(Currency)).search(text):
        return True
    return any(shop.stock(world, kit).named(split_link(inside)[0]) for inside in WIKI_LINK.findall(text))


@lru_cache(maxsize=8)
def _figure_and_coin(currency: Currency) -> re.Pattern[str]:
    return re.compile(rf"[0-9)] ?{currency.units}")


def treasure_in(world: World, kit: AnyKit, text: str, is_result: bool = False) -> list[Find]:
    """A table's result may be only a thing's name. In prose, a thing needs a link, a price or a place in a list."""
    currency, text = world.one(Currency), text[:_LONGEST].removeprefix(":").strip()
    if not kit.has_things or not (is_result or _may_hold_treasure(world, kit, text)):
        return []
    if is_result and (ware := shop.stock(world, kit).by_row.get(text)):
        return [Find(ware.thing.tally, "", ware.thing)]
    reader = _Reader(world, kit, currency, is_result)
    return [find for sentence in _SENTENCES.split(text) for find in reader.sentence(sentence)]


class _Reader:
    def __init__(self, world: World, kit: AnyKit, currency: Currency, is_result: bool) -> None:
        self._world = world
        self._kit = kit
        self._money = _money_pattern(currency)
        self._is_result = is_result

    def _gear(self, name: str) -> Thing | None:
        return shop.stock(self._world, self._kit).named(name)

    def sentence(self, text: str) -> Iterator[Find]:
        parts = [part.strip() for part in _PARTS.split(text)]
        by_name = self._is_result and not _PROSE.search(text)
        wholes = [self._whole(part, by_name) for part in parts]
        for part, whole in zip(parts, wholes, strict=True):
            if found := [whole] if whole else list(self._within(part)):
                yield from found
            elif any(wholes) and (named := self._named(part, lambda thing: True)):
                yield named

    def _whole(self, part: str, by_name: bool) -> Find | None:
        """A part that is treasure and nothing else."""
        if self._money.fullmatch(part):
            return Find(part, part)
        if linked := _LINKED.fullmatch(part):
            return self._linked(linked)
        return self._named(part, partial(self._speaks_for_itself, by_name))

    def _speaks_for_itself(self, by_name: bool, thing: Thing) -> bool:
        known = by_name and (thing.is_arms or self._gear(thing.name) is not None)
        return self._kit.is_loot(thing) and (thing.price is not None or known)

    def _within(self, part: str) -> Iterator[Find]:
        for found in self._money.finditer(part):
            other = _RATE_OR_METAL.match(part, found.end()) and not re.match(r" (?:in|on|under)\b", part[found.end() :])
            if not other and not _PRICED.search(part[: found.start()]):
                yield Find(found[0], found[0])
        yield from filter(None, map(self._linked, _LINKED.finditer(part)))

    def _linked(self, found: re.Match[str]) -> Find | None:
        thing = self._gear(split_link(found["link"][2:-2])[0])
        return _counted(thing, found["count"]) if thing else None

    def _named(self, part: str, wanted: Callable[[Thing], bool]) -> Find | None:
        found = _NAMED.fullmatch(part)
        if not found or len(found["name"].split()) > _NAME_WORDS or _PROSE.search(found["name"]):
            return None
        name = found["name"][:1].upper() + found["name"][1:]
        try:
            thing = self._kit.read(self._world, name + (found["rest"] or ""))
        except BadInput:
            return None
        if not wanted(thing):
            return None
        return _counted(thing if found["rest"] else self._gear(name) or thing, found["count"])


def _counted(thing: Thing, count: str | None) -> Find:
    if not count:
        return Find(thing.tally, "", thing)
    count = str(NUMBER_WORDS.index(count.lower()) + 1) if count.lower() in NUMBER_WORDS else count.partition(" (")[0]
    return Find(f"{thing.title} × {count}", count.replace(",", ""), thing)


def gear_called(world: World, kit: AnyKit, name: str) -> Find | None:
    """For a link that means nothing else."""
    thing = shop.stock(world, kit).named(name) if kit.has_things else None
    return _counted(thing, None) if thing else None


def described(finds: Iterable[Find]) -> str:
    return listed(find.text for find in finds)


def rolled(finds: Iterable[Find], faces: Faces, rng: Random | None) -> Handful | list[Find]:
    """The next dice that they need or else, with each amount a number, the finds."""
    throw, settled = Throw(faces, rng), []
    for at, find in enumerate(finds):
        if dice := DICE_IN_TEXT.match(find.amount):
            total = Expression(dice[0].replace(",", "")).roll(throw, f"find{at}").total
            if handful := next_handful(throw.dice.values(), "Treasure", dice[0], find.text):
                return handful
            total = max(total or 0, 0)
            find = find._replace(amount=f"{total}{find.amount[dice.end() :]}", working=f"{dice[0]} came to {total:,}.")
        settled.append(find)
    return settled


def give(world: World, finds: Sequence[Find], taker: Holder) -> Change:
    """Once they are `rolled`."""
    money, things = NOTHING, []
    for find in finds:
        if find.thing is None:
            money += read_money(find.amount, world.one(Currency)).value
        elif not find.amount:
            things.append(find.thing)
        elif not find.amount.isdecimal():
            raise BadInput(f"“{find.text}” is no whole number of things.")
        elif count := int(find.amount):
            things.append(find.thing.with_count(count))
    if not money and not things:
        raise NotAllowed("That comes to nothing.")
    return receive(world, taker, things, money, " ".join(find.working for find in finds if find.working))
