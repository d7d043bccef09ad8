"""Numbers that stand apart from the rest of their monster's, as under a heading of their own."""

import re
from collections.abc import Iterable, Sequence

from panfire.model.exchange.documents.clauses import DAMAGE
from panfire.model.exchange.documents.passages import Passage
from panfire.model.exchange.stat_fields import Field, fields_in

# A monster has one of each, under whichever label.
_KINDS = {"aac": "ac", "armor": "ac", "thac0": "bonus", "level": "hd", "life": "hp"}
_WANTED = {"ac", "hd", "hp", "bonus", "attacks", "damage", "morale"}
_VALUE = re.compile(r"[+-]?[0-9½]|(?:as )?(?:leather|chain|plate)|[a-z ]{3,20}\([0-9]", re.I)
_LONGEST = 200  # characters of a line of numbers


def _kinds(keys: Iterable[str]) -> set[str]:
    return {_KINDS.get(key, key) for key in keys} & _WANTED


def take_strays(stats: str, runs: Sequence[list[Passage]]) -> list[str]:
    """Removes each passage that is a number which `stats` lacks, and gives their words."""
    known = _kinds(field.key for field in fields_in(stats) if field.value.strip(", "))
    if re.search(r"\([^()]*d[0-9]", re.sub(r"(?i)(?:HP|Hit Points|NA|Appearing)\W[^,]*", "", stats)):
        known |= {"attacks", "damage"}
    strays = []
    for run in runs:
        kept = []
        for one in run:
            fields = fields_in(one.text) if one.part in ("main", "attacks") and len(one.text) < _LONGEST else []
            kinds = _kinds(field.key for field in fields)
            if kinds and not fields[0].start and kinds.isdisjoint(known) and _is_number(one.text, fields[0]):
                strays.append(one.text)
                known |= kinds
            else:
                kept.append(one)
        run[:] = kept
    return strays


def _is_number(text: str, first: Field) -> bool:
    if text.endswith(".") and first.value.count(" ") > 3:
        return False
    is_weapon = first.key in ("attacks", "damage") and ":" in text[:20] and DAMAGE.search(first.value)
    return bool(is_weapon or _VALUE.match(first.value))
