"""Numbers, lists and names as people write them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from unicodedata import normalize

# What decomposing leaves as it is, and people still type plainly.
_PLAINLY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ`′", "'")
    | dict.fromkeys("“”„‟″", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")  # accents
)
# Most text has little of it, and the rest folds quickly. A range up to the last character would be slow to compile.
_NOT_PLAIN = re.compile(r"[^\x00-_a-\x7f]{1,30}")
_DIGITS = re.compile(r"0*([0-9]+)")

_PLURALS = (
    (r"(?i)(human|shaman|talisman|caiman)$", r"\1s"),
    (r"([Mm])an$", r"\1en"),
    (r"\b([Gg])oose$", r"\1eese"),
    (r"\b([MmLl])ouse$", r"\1ice"),
    (r"\b([Cc]hild)$", r"\1ren"),
    (r"\b([Oo]x)$", r"\1en"),
    (r"(?i)(wol|el|dwar|thie|cal|hal)f$", r"\1ves"),
    (r"(?i)([^aeiou])y$", r"\1ies"),
    (r"(?i)([^su]s|folk|fish|sheep|deer|dead|[^a-z])$", r"\1"),
    (r"(?i)(s|x|z|ch|sh)$", r"\1es"),
)


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def plural(name: str) -> str:
    """Of a creature's name, by the common English endings: Guards, Wolves, Harpies, Men-at-arms."""
    head, joint, tail = (*re.split(r"((?:[ -](?:of|at|in|with|from|the)[ -]|,| \())", name, maxsplit=1), "", "")[:3]
    for ending, many in _PLURALS:
        if found := re.search(ending, head):
            return head[: found.start()] + found.expand(many) + joint + tail
    return head + "s" + joint + tail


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


def folded(text: str) -> str:
    """For matching names and searching: with no letter case, accents or curly quotes."""
    return _NOT_PLAIN.sub(lambda found: _fold(found[0]), text).lower()


@lru_cache(maxsize=4_096)
def _fold(letters: str) -> str:
    return normalize("NFKD", letters).casefold().translate(_PLAINLY)


def same_name(one: str, other: str) -> bool:
    return folded(one).split() == folded(other).split()


def sort_key(name: str) -> str:
    """Puts Élodie among the Es, and Rat 2 before Rat 10. It is text, so that the file can sort by it too."""
    return _DIGITS.sub(lambda digits: f"{len(digits[1]):03}{digits[1]}", folded(name).strip())


def has_words(text: str, search: str) -> bool:
    """Whether each word of a search is part of the text."""
    words = folded(search).split()
    text = folded(text) if words else ""
    return all(word in text for word in words)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, or the first of "name 2", "name 3"… that is not taken in any spelling."""
    used = {folded(other) for other in taken}
    candidate, count = name, 1
    while folded(candidate) in used:
        count += 1
        candidate = f"{name} {count}"
    return candidate
