"""Text that looks like a class or a price list, and gave none."""

import re

from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.homebrew.letters import lettered_lines
from panfire.model.exchange.documents.homebrew.lines import SHORT, free_lines
from panfire.model.exchange.documents.homebrew.sections import LISTS, section_at
from panfire.model.exchange.documents.stat_blocks import VITAL

_TITLES = 3  # the first lines, among which a text says what it is
_CLASS = re.compile(r"(?<!armor )(?<!armour )\b(?:class|glog)\b", re.I)
_PRICES = re.compile(r"\b(?:prices?|costs?|shop|for sale|wares)\b", re.I)
_AMOUNT = re.compile(r"(?<![\w+-])[0-9][0-9,.]* ?(?!d[0-9])[^\W\d]{0,8}\.?\)?$")
_FEWEST = 3  # amounts


def near_misses(claims: Claims) -> None:
    """A folder's notes are kept whatever they hold, and many speak of classes and prices."""
    if claims.is_note or claims.has_entries:
        return
    top = (line.text[:SHORT] for block in claims.outline.blocks[:_TITLES] for line in block.lines[:_TITLES])
    titles = " ".join([claims.file_title, *(text for text in top if not text.endswith(".") or "glog" in text.lower())])
    if not (_CLASS.search(titles) or _PRICES.search(titles)):
        return
    lines = list(free_lines(claims))
    has_parts = any(section.kind in LISTS for line in lines if (section := section_at(line)))
    amounts = [line for line in lines if _AMOUNT.search(line.whole[-SHORT:]) and not VITAL.search(line.whole[:SHORT])]
    if _CLASS.search(titles) and (has_parts or lettered_lines(lines)):
        claims.hint(
            "it looks like a class, but gave none. A class needs “Class: Name”, “Starting Equipment: …”"
            " and a line for each template, such as “A: Parry”."
        )
    elif _PRICES.search(titles) and len(amounts) >= _FEWEST and not any(line.heads_table for line in lines):
        claims.hint(
            "it looks like a price list, but gave no gear. Write each line as “Rope: 1 gp”, or use a grid"
            " with a column headed Cost that has the prices in it."
        )
