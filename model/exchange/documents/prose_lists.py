"""Numbered lists that are not for rolling: the rooms of a map, and the steps of a procedure."""

import re
from itertools import pairwise

from panfire.model.exchange.documents.outline import ItemList
from panfire.model.exchange.lists import Listing

_PLACES = re.compile(
    r"\b(?:entrance|exits?|doors?|stairs?|stairway|hall|hallway|rooms?|corridor|chamber|passage|larder|crypt|cellar)\b",
    re.I,
)
_STEPS = re.compile(
    r"\b(?:steps?|how to|procedures?|sequence|order|turns?|rounds?|rules?|contents|to ?do|creation|creating|summary"
    r"|checklist|phases?|agenda|sessions?|key|rooms|levels?|principles|advice|install\w*|usage|setup)\b",
    re.I,
)
_ORDERS = re.compile(r"(?:roll|choose|pick|determine|declare|check|note|record|select|then|first|finally)\b", re.I)
_ROOM_HEADING = re.compile(r"[0-9]{1,3}[.):] [A-Z][^\s.,:]*(?: [^\s.,:]+){0,4}")
_PARAGRAPH = re.compile(r"(?:[A-Z]|[0-9]+(?:d[0-9]+)? ).*(?:[.!?](?: |$)|.{60})")
_DIE_SIZES = (6, 8, 10, 12, 20, 100)


def is_key(block: ItemList) -> bool:
    """Whether it is the rooms of a map: "2. Hall of Urns. Six rats nest here.", or "2. Nave" above a paragraph."""
    rows = block.listing.rows
    starts = {row.line for row in rows}
    headed = [
        bool(_ROOM_HEADING.fullmatch(line.text) and below.line not in starts and _PARAGRAPH.match(below.text[:200]))
        for line, below in pairwise(block.lines)
        if line.line in starts
    ]
    named = sum(bool(re.match(r"[^.:]{1,30}[.:](?: |$)", row.text)) for row in rows)
    places = sum(bool(_PLACES.search(row.text)) for row in rows)
    if sum(headed) * 2 > len(headed) and not block.listing.title.dice:
        # As many as a die has sides are rooms only if they speak of doors, halls or the like.
        return len(rows) not in _DIE_SIZES or places * 4 >= len(rows)
    return named * 2 > len(rows) and places * 2 >= len(rows)


def is_procedure(listing: Listing) -> bool:
    orders = sum(bool(_ORDERS.match(row.text)) for row in listing.rows)
    return bool(_STEPS.search(listing.title.name)) or orders * 3 > len(listing.rows)
