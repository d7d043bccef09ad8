"""A monster that is given twice: front matter is often only for searching, and a summary for copying."""

import re
from collections.abc import Sequence
from itertools import pairwise

from panfire.model.core.words import same_name
from panfire.model.exchange.documents.labels import is_general
from panfire.model.exchange.documents.monster_text import MonsterText
from panfire.model.exchange.documents.outline import Fields
from panfire.model.exchange.stat_fields import fields_in
from panfire.model.exchange.titles import Caption

_NUMBER = re.compile(r"(-?[0-9]+)(?![0-9d])(?: ?\[([0-9]+)\])?")
_SUMMARY = re.compile(r"(?:short|one-line|condensed|compact) stat ?(?:s|block|line):?", re.I)
_TELLING = ("ac", "armor", "hd", "hp", "level", "morale")


def drop_repeated_front_matter(text: MonsterText, title: str) -> Sequence[int]:
    """The monster below gains the numbers that only the front matter has, and those that disagree, for a warning.

    Gives the lines that were dropped.
    """
    home = text.blocks[text.stats[0].start] if text.stats[1:] else None
    if not (isinstance(home, Fields) and home.is_front_matter):
        return ()
    front, body = text.stats[:2]
    above, below = _numbers(front.stats), _numbers(body.stats)
    shared = above.keys() & below.keys()
    differing = {key for key in shared if above[key].isdisjoint(below[key])}
    heading = text.heading_over(body.start)
    name = body.name or (text.lines[heading].text if heading is not None else title)
    is_namesake = bool(name) and same_name(name, front.name or title)
    is_namesake |= len(text.stats) == 2 and is_general(name) and (not front.name or _is_titled(text, title))
    if not is_namesake and len(shared - differing) < max(2, len(differing) + 1):
        return ()
    has_own = body.keys | ({"attacks", "damage"} if re.search(r"\([^()]*d[0-9]", body.stats) else set())
    for line in text.lines[front.start : front.end + 1]:
        key = next((one.key for one in fields_in(line.text)), "other")
        if key in differing or key not in {*has_own, "other"}:
            body.stats += f", {line.text}"
    for at, block in enumerate(text.blocks):
        if block is home:
            text.lines[at] = text.lines[at]._replace(text="")
    del text.stats[0]
    if not body.name and len(text.stats) == 1 and (front.name or _is_titled(text, title)):
        body.name, body.is_whole_note = front.name or text.lines[text.headings[0]].text, True
    return home.numbers


def drop_summaries(text: MonsterText) -> None:
    """Under such a heading as "Short stat block", the numbers above are only given again."""
    kept = text.stats[:1]
    for first, again in pairwise(text.stats):
        heading = text.heading_over(again.start)
        if heading is None or again.name or not _heads_summary(text, heading, first.end):
            kept.append(again)
            continue
        for at in range(heading, again.end + 1):
            text.lines[at] = Caption(text.lines[at].line, "")
            text.labels.add(at)
    text.stats[:] = kept
    text.headings = [at for at in text.headings if at not in text.labels]


def _heads_summary(text: MonsterText, heading: int, end: int) -> bool:
    """Of the numbers that `end` there. With another heading between them, it is another monster's."""
    before = text.heading_over(heading - 1) or 0
    return before <= end < heading and _SUMMARY.fullmatch(text.lines[heading].text) is not None


def _is_titled(text: MonsterText, title: str) -> bool:
    """Under the note's own title, any other heading is that of a part of it."""
    return any(same_name(text.lines[at].text, title) for at in text.headings[:1])


def _numbers(stats: str) -> dict[str, set[str]]:
    """An AC of "5 [14]" has two."""
    found = ((one.key, _NUMBER.match(one.value)) for one in reversed(fields_in(stats)))
    return {key: set(filter(None, number.groups())) for key, number in found if number and key in _TELLING}
