"""Where a monster's section ends, and what it has in common with its family."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from panfire.model.core.words import folded, has_words, plural
from panfire.model.exchange.documents.abilities import POINTER
from panfire.model.exchange.documents.labels import part_named
from panfire.model.exchange.documents.monster_names import Section
from panfire.model.exchange.documents.monster_text import MonsterText
from panfire.model.exchange.documents.outline import Block, Grid, ItemList, Paragraph
from panfire.model.exchange.documents.stat_blocks import stat_blocks
from panfire.model.exchange.markers import mark
from panfire.model.exchange.titles import Caption, is_sentence

_FAMILY = 300  # lines, within which a family of monsters stands
_MOST_POINTED_TO = 12


def end_of(text: MonsterText, section: Section, limit: int) -> int:
    """Under its own heading it has the whole section. Among other things, it has what seems to be about it."""
    is_passing = section.level is None and section.name_at is None
    has_list = False
    for at in range(section.stats.end + 1, limit):
        line, block = text.lines[at], text.blocks[at]
        # Many books give "Actions" a heading as large as the monster's own.
        is_own_part = line.heading and not is_passing and part_named(line.text) in ("attacks", "abilities")
        if line.heading and not is_own_part and (section.level is None or text.level(at) <= section.level):
            return at
        if (item := mark(line)).faces and item.mark in (".", ")") and item.text[:1].isupper():
            if item.faces.low > 1 and not has_list:
                return at  # the next room of a map, whose numbers began above the monster
            has_list = True
        if section.level is not None or not line.text or at in text.ready:
            continue
        if isinstance(block, ItemList) and block.listing.numbered and line.line == block.line:
            return at
        if at in text.tables:
            return at
        if text.lines[at - 1].text:
            continue
        below = next((one for one in text.blocks[at : at + 4] if one is not block), None)
        titles = isinstance(below, ItemList | Grid) and len(block.lines) == 1 and not is_sentence(line.text)
        if isinstance(block, Paragraph) and titles and not line.text.endswith((":", ".")):
            return at
        is_about_it = item.bullet or re.match(r"[^:.]{1,30}: ", line.text) or _mentions(block, section.name)
        if is_passing and not is_about_it:
            return at
    return max(limit, section.stats.end + 1)


def _mentions(block: Block, name: str) -> bool:
    words = " ".join(line.text for line in block.lines[:20])
    return bool(re.match(r"(?:It|Its|They|Their) ", words)) or has_words(words, name.rpartition(" ")[2])


def shared_with(text: MonsterText, section: Section) -> Iterator[Caption]:
    """What "Bear" says above "Black Bear" and "Cave Bear" holds for each. So does what "See main entry" means."""
    parent = text.parent_of(section.start) if section.level else None
    kind = folded(section.name).partition(",")[0].rpartition(" ")[2]
    if parent is not None and folded(text.lines[parent].text).partition(",")[0] in (kind, plural(kind)):
        lines = text.lines[parent + 1 : text.headings[bisect_right(text.headings, parent)]]
        if not stat_blocks(lines):
            yield from (Caption(0, ""), *lines)
            return
    for line in text.lines[section.stats.end + 1 : section.end]:
        names, _, words = mark(line).text.partition(": ")
        if POINTER.fullmatch(words):
            found = (_explained_above(text, section.start, name) for name in names.split("; ")[:_MOST_POINTED_TO])
            yield from filter(None, found)


def _explained_above(text: MonsterText, start: int, ability: str) -> Caption | None:
    for line in reversed(text.lines[max(start - _FAMILY, 0) : start]):
        name, _, words = mark(line).text.partition(": ")
        if name == ability and not POINTER.fullmatch(words):
            return line
    return None
