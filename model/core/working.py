"""A number that can explain itself."""

from collections.abc import Iterable
from typing import NamedTuple

from panfire.model.core.words import number


class Term(NamedTuple):
    name: str  # may be empty, for a bare number
    value: int


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def added(terms: Iterable[Term]) -> str:
    """The arithmetic that follows a die: "+ Aim 3 − Hurt 1"."""
    return " ".join(f"{'−' if value < 0 else '+'} {f'{name} {abs(value)}'.strip()}" for name, value in terms)


def working(first: int, terms: Iterable[Term]) -> str:
    """The arithmetic with its first number: "8 + Might 1"."""
    return f"{number(first)} {added(terms)}".strip()
