"""The count and the price in a typed line: "Torches (6)", "3 rations", "Arrows x20", "Silver torc, 200 coins"."""

import re
from collections.abc import Callable
from decimal import Decimal
from random import Random

from panfire.model.core.errors import BadInput
from panfire.model.core.goods.money import FIGURE, Currency, money_line, read_price
from panfire.model.core.goods.thing import T
from panfire.model.core.records import NAME_LIMIT
from panfire.model.core.words import folded

_LONGEST = 2 * NAME_LIMIT  # a longer line is prose
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_MANY = r"[0-9]{1,3}(?:,[0-9]{3})|[0-9]{1,9}"
# Words that make the number before them a size, and no count.
_MEASURE = re.compile(
    r"(?:foot|feet|ft|inch(?:es)?|in|yards?|yds?|fathoms?|paces?|miles?|leagues?|(?:centi|milli)?met(?:re|er)s?|[cmk]?m"
    r"|pounds?|lbs?|ounces?|oz|stone|tons?|kg|kilos?|grams?|g|gallons?|gal|pints?|quarts?|lit(?:re|er)s?|ml|l"
    r"|gauge|bore|cal|calib(?:re|er)|volts?|watts?|carats?|proof|sided|handed|man|person|piece|shot|speed|string|o'clock"
    r"|minutes?|hours?|days?|weeks?|months?|years?|of|and|or|to|by|x)\b"
)
_PLURAL = re.compile(r"(?:[^su']s|\bdice|\bteeth|\bmice|\bgeese|men|\bsheep|fish)$")
# Each gives the count, and is cut out of the line.
_MARKED = (
    re.compile(rf"^({_MANY}) ?[x×] (?=\D)", re.I),
    re.compile(rf"(?<=\D)(?: [x×]|×) ?({_MANY})(?= ?\(|$)", re.I),
    re.compile(r"(?<=\S) ?\([x×]? ?([0-9]{1,3})\)", re.I),
    re.compile(r"(?<=\()[x×]?([0-9]{1,3})[,;] |[,;] [x×]([0-9]{1,4})(?=\))", re.I),
    re.compile(r"(?<=rations) \(([0-9]{1,3}) days?\)|^([0-9]{1,3}) days?['’]?(?: of)? (?=(?:\w+ )?rations)", re.I),
)
# The shipped gear has one, which must not burn away as a single torch.
_BUNDLE, _IN_A_BUNDLE = re.compile(r"bundle of (torches)", re.I), 6
_LEADING = re.compile(rf"({_MANY}|{'|'.join(NUMBER_WORDS)})(?: \([0-9]*d[^()]*\))? (?=[^\W\d])", re.I)
_BETWEEN_FINDS = re.compile(r"(?:[,;](?: and)?| and) (?![^()]*\))")
_ARTICLE = re.compile(r"^an? ", re.I)


def _count_in(text: str, in_words: bool) -> tuple[int | None, str]:
    if bundle := _BUNDLE.fullmatch(text):
        return _IN_A_BUNDLE, bundle[1]
    for pattern in _MARKED:
        if found := pattern.search(text):
            return int(next(filter(None, found.groups())).replace(",", "")), text[: found.start()] + text[found.end() :]
    if not (found := _LEADING.match(text)):
        return None, text
    number, rest = found[1].lower(), text[found.end() :]
    is_word = number in NUMBER_WORDS
    count = NUMBER_WORDS.index(number) + 1 if is_word else int(number.replace(",", ""))
    head = re.split(r" (?:of|with|in|for|from) |,| ?\(", rest)[0]
    # "5 chalk" is a count, where "1911 Colt" and "One ring" are names.
    bare = not is_word and (count == 1 or (count <= 100 and head.isalpha() and head.islower()))
    if _MEASURE.match(folded(rest)) or (is_word and not in_words) or not (bare or _PLURAL.search(folded(head))):
        return None, text
    return count, rest


def _price_in(text: str, currency: Currency) -> tuple[Decimal | None, bool, str]:
    """The price, whether it is for each one, and the rest of the line."""
    price = rf"(?:worth |for |at )?(?P<price>(?:{FIGURE} ?{currency.units} ?){{1,4}})(?P<each>each|apiece)?"
    for pattern in (
        rf"(?<=\S) ?\({price}\)",
        rf"(?<=\S)[,;] {price}(?=[,;)])",
        rf"(?<=\(){price}[,;] ",
        rf"(?<=\S)(?:[,;:] | [-–—@] |(?<=\)) | (?=worth |for |at )){price}\.?$",
    ):
        if found := re.search(pattern, text):
            rest = text[: found.start()] + text[found.end() :]
            return read_price(found["price"], currency), bool(found["each"]), rest
    return None, False, text


def read_thing(text: str, currency: Currency, read: Callable[[str], T]) -> T:
    """`read` is the game's own reading, which gets what is left without the count and the price."""
    if len(text) > _LONGEST:
        return read(text)
    price, each, line = _price_in(text.strip().replace("\t", ", "), currency)
    count, rest = _count_in(line, in_words=True)
    if count is not None and read(rest).is_arms:
        # "Three wool coats (Armor 1)" are one suit.
        count, rest = _count_in(line, in_words=False)
    if count is None:
        return read(line).but(price=price)
    if not line.startswith(rest[:2]):
        rest = rest[:1].upper() + rest[1:]
    thing = read(rest).but(supply=True).with_count(count)
    if thing.is_arms and not count:
        raise BadInput(f"There must be at least one of “{thing.title[:60]}”.")
    return thing.but(price=price, price_for=1 if each or price is None else max(count, 1))


def hoard_in(text: str, currency: Currency) -> list[str]:
    """The parts of "340 gp, a garnet (50 gp) and 3 torches". Money must come first: after a thing, it is the price."""
    if len(text) > _LONGEST:
        return []
    parts = [part.strip() for part in _BETWEEN_FINDS.split(text.strip().removesuffix("."))]
    is_money = (money_line(part, currency, Random()) is not None for part in parts)
    if not next(is_money) or all(is_money):
        return []
    return [_ARTICLE.sub("", part) for part in parts if part]


def as_stack(thing: T) -> T:
    """One of "Three rations" can only be used once they are three."""
    return with_count_read(thing) or thing


def with_count_read(thing: T) -> T | None:
    """A thing whose name holds its count, as a stack of that many. None if it holds no count."""
    count, rest = _count_in(thing.name.strip(), in_words=not thing.is_arms)
    if not count or thing.is_counted:
        return None
    try:
        stack = thing.but(name=rest[:1].upper() + rest[1:], supply=True).with_count(count)
    except BadInput:
        return None
    return stack if stack.price is None else stack.but(price_for=count)
