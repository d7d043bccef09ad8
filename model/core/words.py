"""Numbers and lists as people write them."""

from collections.abc import Iterable
from fractions import Fraction


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Iterable[str]) -> str:
    """Ash, Bryn and Cole."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def percent(chance: Fraction | float) -> str:
    """A chance that never rounds to impossible or to certain."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, or the first of "name 2", "name 3"… that is not taken in any letter case."""
    used = {other.casefold() for other in taken}
    candidate, count = name, 1
    while candidate.casefold() in used:
        count += 1
        candidate = f"{name} {count}"
    return candidate
