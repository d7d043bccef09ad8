"""Purses, the campaign's coins, and amounts as they are typed: "130", "-5 sp", "3d6×10 coins"."""

import re
from decimal import Decimal
from functools import lru_cache
from random import Random
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field

from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput
from panfire.model.core.expression import Expression
from panfire.model.core.marks import Public
from panfire.model.core.records import Record, Single
from panfire.model.core.words import folded, same_name

COIN_LIMIT = 999_999
NOTHING = Decimal(0)
SMALLEST = Decimal("0.01")
_RATE_LIMIT = 20
_COIN_NAME_LIMIT = 40
_TYPED_LIMIT = 200

Money = Annotated[Decimal, Field(ge=0, lt=COIN_LIMIT + 1, decimal_places=2)]
_CoinName = Annotated[str, Field(max_length=_COIN_NAME_LIMIT)]

FIGURE = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,6})?"
_METALS = {"pp": "platinum", "gp": "gold", "sp": "silver", "cp": "copper"}
# "11 (3d6)" is what a table's roll leaves.
_PLAIN = re.compile(rf"({FIGURE}|\.[0-9]{{1,6}})(?: \([^()]*\))?")
_THOUSANDS = re.compile(r"(?<=[0-9])[, ](?=[0-9]{3}(?![0-9d]))")
_AMOUNT_ONLY = re.compile(r"(?:,| and)? ?[-+−–]? ?(?=[0-9.]|d[0-9])[0-9dD.,x×*+−() -]{1,40}")
_WITH_SYMBOL = re.compile(rf"([-+−–]?)([$£€¥]) ?({FIGURE})\.?")
_RATE = re.compile(rf"(?:({FIGURE}) ?)?([^\W\d][^=]*?) ?= ?(.+)")


class Purse(Record):
    coins: Annotated[int, Field(ge=0, le=COIN_LIMIT)] = 0
    small_change: Annotated[Decimal, Field(ge=0, lt=1, decimal_places=2)] = NOTHING

    @property
    def money(self) -> Decimal:
        return self.coins + self.small_change

    def with_money(self, money: Decimal) -> Self:
        if not 0 <= money < COIN_LIMIT + 1:
            raise BadInput(f"That makes {figure(money)}, and a purse holds from 0 to {COIN_LIMIT:,}.")
        return self.but(coins=int(money), small_change=(money % 1).normalize())


class _Coin(Record):
    name: Public[_CoinName]
    worth: Annotated[Decimal, Field(gt=0, le=COIN_LIMIT, decimal_places=2)]


_USUAL_COINS = (("gp", "1"), ("sp", "0.1"), ("cp", "0.01"))


class Currency(Single):
    """What the campaign calls its money, and what other coins are worth in it."""

    kind: ClassVar[str] = "currency"

    name: Public[_CoinName] = "coins"
    rates: Annotated[tuple[_Coin, ...], Field(max_length=_RATE_LIMIT)] = Field(
        default_factory=lambda: tuple(_Coin(name=name, worth=Decimal(worth)) for name, worth in _USUAL_COINS)
    )

    @property
    def label(self) -> str:
        return self.name.strip() or "coins"

    @property
    def title(self) -> str:
        return self.label[:1].upper() + self.label[1:]

    def text(self, money: Decimal | int) -> str:
        """ "1 coin", "12.5 credits"."""
        return f"{figure(money)} {_one(self.label) if abs(money) == 1 else self.label}"

    @property
    def other_example(self) -> str:
        """To end a hint with: " or 5 sp"."""
        return f" or 5 {self.rates[len(self.rates) // 2].name}" if self.rates else ""

    @property
    def units(self) -> str:
        """A pattern for the name of any coin, in any letter case."""
        return _units(self)

    def _worth_of(self, unit: str) -> Decimal:
        return _worths(self)[folded(unit)]

    def named(self, name: str) -> Self:
        return self.but(name=_checked_name(name))

    def with_rate(self, typed: str) -> Self:
        """ "sp = 0.1", or "10 sp = 1"."""
        found = _RATE.fullmatch(" ".join(typed[:_TYPED_LIMIT].split()))
        if not found:
            raise BadInput("Type a coin and its worth, such as sp = 0.1 or 10 sp = 1.")
        name, many = _checked_name(found[2]), _decimal(found[1] or "1")
        worth = read_money(found[3], self).value / many if many else NOTHING
        if folded(name) in (folded(self.label), folded(_one(self.label))):
            raise BadInput(f"“{name}” is the campaign's own money, which is worth 1.")
        if not 0 < worth <= COIN_LIMIT or worth % SMALLEST:
            raise BadInput(
                f"A coin is worth from 0.01 to {COIN_LIMIT:,}, in whole hundredths."
                " For other rates, make the smallest coin the campaign's money."
            )
        others = [coin for coin in self.rates if not same_name(coin.name, name)]
        if len(others) >= _RATE_LIMIT:
            raise BadInput(f"A campaign has at most {_RATE_LIMIT} other coins.")
        return self.but(rates=tuple(sorted([*others, _Coin(name=name, worth=worth)], key=lambda coin: -coin.worth)))


def _checked_name(name: str) -> str:
    if len(name) > _COIN_NAME_LIMIT or re.search(r"[0-9]", name):
        raise BadInput(f"A coin's name has at most {_COIN_NAME_LIMIT} characters, and no digits.")
    return name


def _one(name: str) -> str:
    head, joint, tail = name.partition(" of ")
    return re.sub(r"(?<=[^\W\d]{2})(?<!s)s$", "", re.sub(r"(?<=[^\W\d]{2})ies$", "y", head)) + joint + tail


def _spellings(currency: Currency) -> dict[str, Decimal]:
    worths = dict.fromkeys(("coin", "coins"), Decimal(1))
    for name, worth in (*((coin.name.strip(), coin.worth) for coin in currency.rates), (currency.label, Decimal(1))):
        names = [name, _one(name), f"{name}s"]
        for short, metal in _METALS.items():
            if folded(name) in (short, metal, f"{metal} pieces", f"{metal} coins"):
                names += [short, metal, *(f"{metal} {noun}" for noun in ("piece", "pieces", "coin", "coins"))]
        worths |= dict.fromkeys(names if name else (), worth)
    return worths


@lru_cache(maxsize=8)
def _worths(currency: Currency) -> dict[str, Decimal]:
    return {folded(name): worth for name, worth in _spellings(currency).items()}


@lru_cache(maxsize=8)
def _units(currency: Currency) -> str:
    longest_first = sorted({*_spellings(currency), *_worths(currency)}, key=lambda name: (-len(name), name))
    return rf"(?<![^\W\d])(?i:{'|'.join(map(re.escape, longest_first))})(?![\w-])"


def figure(money: Decimal | int) -> str:
    return f"{Decimal(money):,.2f}".rstrip("0").rstrip(".").replace("-", "−")


def _decimal(text: str) -> Decimal:
    return Decimal(text.replace(",", ""))


class _Sum(NamedTuple):
    value: Decimal
    is_change: bool = False  # it began with a sign
    working: str = ""  # what its dice rolled


def read_money(text: str, currency: Currency, rng: Random | None = None) -> _Sum:
    """One or more amounts, each with a coin's name or none. Dice need the generator."""
    text = " ".join(text.replace("−", "-").replace("–", "-").split()).removesuffix(".")
    refusal = BadInput(f"“{text[:40]}” is no amount of money. Type one such as 12.5{currency.other_example}.")
    if not text or len(text) > _TYPED_LIMIT:
        raise refusal
    pieces = re.split(f"({currency.units})", text)
    total, sign, rolls = NOTHING, "+", []
    for amount, unit in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        amount = amount.strip(" ,").removeprefix("and ")
        if not amount and not unit:
            continue
        if amount[:1] in ("+", "-"):
            sign, amount = amount[0], amount[1:].strip()
        try:
            value, working = _amount(sign, amount, rng)
        except BadInput:
            raise refusal from None
        total += value * (currency._worth_of(unit) if unit else 1)
        rolls += [f"{amount} rolled {working}."] if working else []
    if abs(total) >= COIN_LIMIT + 1:
        raise BadInput(f"An amount of money is at most {COIN_LIMIT:,}.")
    if total % SMALLEST:
        raise BadInput(f"Small change is kept down to {currency.text(SMALLEST)}, and “{text[:40]}” is finer than that.")
    return _Sum(total, text[0] in "+-", " ".join(rolls))


def _amount(sign: str, text: str, rng: Random | None) -> tuple[Decimal, str]:
    text = _THOUSANDS.sub("", text)
    if plain := _PLAIN.fullmatch(text):
        return _decimal(sign + plain[1]), ""
    expression = Expression(f"-{text}" if sign == "-" else text)
    rolled = expression.roll(Throw(rng=rng))
    if rolled.total is None or rolled.critical:
        raise BadInput("It gives no number.")
    return Decimal(rolled.total), rolled.working.removeprefix("0 ") if expression.dice_count else ""


def read_price(text: str, currency: Currency, rng: Random | None = None) -> Decimal:
    """An amount that cannot be below nothing."""
    value = read_money(text, currency, rng).value
    if value < 0:
        raise BadInput("That amount cannot be less than nothing.")
    return value


def typed_money(text: str, now: Decimal, currency: Currency, rng: Random) -> _Sum:
    """What a field comes to hold: the amount or, after a sign, what it held with that change."""
    typed = read_money(text, currency, rng)
    value = now + typed.value if typed.is_change else typed.value
    if value < 0:
        raise BadInput(f"That takes {currency.text(now - value)}, and there is only {figure(now)}.")
    if value >= COIN_LIMIT + 1:
        raise BadInput(f"That makes {figure(value)}, and it can be at most {COIN_LIMIT:,}.")
    return typed._replace(value=value)


def money_line(text: str, currency: Currency, rng: Random | None = None) -> _Sum | None:
    """What a line comes to if it is nothing but money, with a coin's name at its end or a sign such as $ before it."""
    if len(text) > _TYPED_LIMIT:
        return None
    if signed := _WITH_SYMBOL.fullmatch(text.strip()):
        text = f"{signed[1]}{signed[3]} {signed[2] if signed[2] in _worths(currency) else 'coins'}"
    *amounts, rest = re.split(currency.units, text.strip())
    is_money = amounts and rest in ("", ".") and all(map(_AMOUNT_ONLY.fullmatch, amounts))
    return read_money(text, currency, rng) if is_money else None
