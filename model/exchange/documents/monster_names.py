"""What a monster is called, and so where its section begins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from panfire.model.core.names import unlinked
from panfire.model.core.records import NAME_LIMIT
from panfire.model.core.words import folded, has_words, same_name
from panfire.model.exchange.documents.checks import UNNAMED, is_no_creature
from panfire.model.exchange.documents.labels import is_field_name, is_general
from panfire.model.exchange.documents.monster_text import MonsterText
from panfire.model.exchange.documents.stat_blocks import NAME_WORDS, OTHER_FIELD, StatBlock
from panfire.model.exchange.markers import mark
from panfire.model.exchange.titles import Caption, is_sentence

# A field, a short description, or "Small humanoid, neutral evil".
_NO_NAME = re.compile(
    r"(?!Name:)[^:]{1,30}: \S|.* .*[.!?]$|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [a-z].*, "
    r"|(?i:(?:tiny|small|medium|large|huge|gargantuan)\b.*\b|\w+(?: \w+)?, )(?i:lawful|chaotic|neutral|unaligned)\b"
    r"|[LNC][GNE]? (?:Tiny|Small|Medium|Large|Huge|Gargantuan) |(?:XP|CR) [0-9]"
    r"|(?i:(?:art|artwork|illustration|image|photo|picture|written|posted) (?:by|from|courtesy|credit)|by )"
    r"|[^\w]*$|!?\[\[[^\]]*\.\w+"
)
_SUFFIX = re.compile(
    r"(?<=\w)(?: [–—-]|:)? (?:stats|statistics|stat ?block)$"
    r"|(?<=\w),? (?:[–—-] )?\(?CR:? [0-9/]+\)?$|(?<=\w) \((?:LVL?|Level|HD):? ?[0-9/]+\)$"
    r"|(?<=\w) \((?:[^()]{0,30} )?p(?:g|age)?\.? ?[0-9]+\)$|(?<=\w)[:,] (?-i:[CFT]|MU?)[0-9]{1,2}$"
    r"|(?<=\w) (?-i:(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [a-z]+(?: \([a-z ]+\))?, [a-z].*)$",
    re.I,
)
_KIND = re.compile(r"(?:\w+ )?(?:humanoid|undead|beast|animal|construct|monstrosity|aberration|fiend|fey|plant)", re.I)
MANY = re.compile(r"bestiary|monsters|creatures|foes|enemies|npcs|encounters?|stat", re.I)
# "2d6 Wolves", "Wolves ×4", "Wolves (4)" and "3. Wolves".
_COUNT = re.compile(
    r"^(?:[0-9]{1,3}(?:[-–d][0-9]{1,3}(?:\+[0-9])?)?(?: ?[×x])?|[0-9]{1,3}[a-z]?[.):]) (?=[^\W\d])"
    r"(?!(?i:HD|headed|eyed|legged))"
    r"|(?<=\S)(?: ?×| x) ?[0-9]{1,3}$|(?<=\S) ?\([×x]?[0-9]{1,3}(?:[-–d][0-9]{1,3})?\)$"
)
_GLOSSED = re.compile(r"([^.:,(]{2,40}?)(?: \([^()]{1,20}\))? [—–·|-] .{15,}")  # "Bog Leech — as long as a man."
_INTRODUCED = re.compile(r"([A-Z][^:.!?]{1,40}): \S+(?: \S+){3,}")
_HERALD = re.compile(
    r"^.{0,30}?\b(?:monster|creature)(?: \w+day| (?:of|for) the \w+)?(?:\]|:| [–—-]) (?=[^\W\d])", re.I
)
_REMARK = re.compile(r"(?<=\w) ?\((?=[^()]*\b[a-z]{2})[^ ()]+(?: [^ ()]+){2}.*\)$")  # "Imp (from an old tale)"
# Words that only bring it on: "Next comes the Imp", "Night encounter: 3 Imps", “I” is for “Imp”.
_BROUGHT_ON = re.compile(
    r"(?:.*\b(?:is|are|have|comes?|meet|presents?|behold) (?:for |the |an? )|[^:]* [^:]*: (?=[0-9]))"
    r"[\"“]?((?:[0-9d]+ )?[A-Z][^\"“”:]*?)[\"”]?[.!:]?"
)
_ABOVE = 12  # how far above its numbers a name may stand, in lines


@dataclass
class Section:
    stats: StatBlock
    name: str
    start: int  # the index of its first line
    level: int | None = None  # of the heading that names it, with 0 for a whole file
    name_at: int | None = None  # the index of a line that is only its name
    end: int = 0  # past its last line
    rival: str = ""  # another line that may as well be its name


def named_section(text: MonsterText, stats: StatBlock, floor: int, is_alone: bool, title: str) -> Section:
    """By its own line, a line above it, its heading or the file, in that order. `floor` is past the monster before."""
    if stats.is_whole_note:
        first = next((at for at in text.headings[:1] if _is_same(stats.name, text.lines[at].text)), None)
        return Section(stats, stats.name, 0, 0, first)
    heading = text.heading_over(stats.start)
    while heading is not None and _is_part(text, heading):
        heading = text.parent_of(heading)
    if heading is not None and heading < floor:
        heading = None
    headed = text.lines[heading].text.strip(" :") if heading is not None else ""
    # "Warband scale 15hp" only remarks on its size.
    is_remark = re.fullmatch(r"[^:]* [a-z]+", stats.name) and f"{stats.name} " in text.lines[stats.start].text
    is_below_name = _name_above(text, stats.start, max(floor, stats.start - 1)) is not None
    # "CR: 2 (without pipes) | HD: 5" opens with a field.
    is_field = not stats.has_own_name and ": " in stats.name and is_field_name(stats.name.partition(": ")[0])
    is_named = stats.name and not is_general(stats.name) and not is_field
    if is_named and not (is_remark and is_below_name and not stats.has_own_name):
        if heading is not None and is_alone and (stats.has_own_name or _is_same(stats.name, headed)):
            return Section(stats, stats.name, heading, text.level(heading), heading)
        if title and (stats.has_own_name or _is_same(stats.name, title)):
            return Section(stats, stats.name, 0, 0)
        near = range(max(stats.start - _ABOVE, floor), stats.start)
        again = next((at for at in near if _is_same(stats.name, mark(text.lines[at]).text.rstrip(":"))), None)
        return Section(stats, stats.name, stats.start if again is None else again, name_at=again)
    floor = floor if heading is None else heading + 1
    above = _name_above(text, stats.start, floor)
    name = mark(text.lines[above]).text.removeprefix("Name:").strip(" :") if above is not None else ""
    if above is None and not (is_alone and (headed or title)):
        above, name = _name_far_above(text, stats.start, floor)
        if above is not None:
            return Section(stats, name, above, name_at=above if name == text.lines[above].text else None)
    if above is not None and (glossed := _glossed_name(text, above)):
        if heading is None or not (is_alone and has_words(headed, glossed)):
            return Section(stats, glossed, above)
        above = None
    is_capitalised = name[:1].isupper() and not any(word[0].islower() for word in name.split() if len(word) > 3)
    is_proper = is_capitalised or (heading is None and not title)
    is_subtitle = _KIND.fullmatch(name) or (above is not None and text.lines[above].line in text.italics)
    is_subtitle = is_subtitle or name.endswith(".")
    is_better = not is_alone or (is_proper and not (is_subtitle and (headed or title)))
    if above is not None and is_better and not _is_same(name, headed) and not _is_same(name, title):
        section = _among_rivals(text, Section(stats, name, above, name_at=above), floor)
        return _against(text, section, heading, headed or title) if is_alone else section
    if heading is not None:
        section = Section(stats, headed, heading, text.level(heading), heading)
        # Under "In battle", the text may speak only of what the note is named for.
        used = _used(text, section, heading + 1)
        is_rival = _name_words(title) & used and not _name_words(headed) & (used | _name_words(title))
        return replace(section, rival=title) if is_rival and not MANY.search(title) else section
    if title:
        return Section(stats, title, 0, 0)
    return Section(stats, name, stats.start if above is None else above, name_at=above)


def _is_part(text: MonsterText, heading: int) -> bool:
    """Such as "Stats", or "Goblin stat block" under "Goblin"."""
    words, parent = text.lines[heading].text, text.parent_of(heading)
    return is_general(words) or (parent is not None and _is_same(words, text.lines[parent].text))


def _among_rivals(text: MonsterText, section: Section, floor: int) -> Section:
    """Of short lines with no sentence between them, the first is the name if the text goes on to use it."""
    rivals = []
    for at in range(section.start - 1, max(section.start - _ABOVE, floor) - 1, -1):
        line = text.lines[at]
        if not line.text and not floor:
            continue
        if not line.text or _name_above(text, at + 1, at) is None or _is_wrapped(text.lines, at, section.start, floor):
            break
        rivals += [] if MANY.search(line.text) or _is_same(line.text, section.name) or not line.text[1:] else [at]
    if not rivals:
        return section
    first, rival = rivals[-1], text.lines[rivals[-1]].text
    below = takewhile(lambda line: not line.heading, text.lines[section.stats.end + 1 : section.stats.end + _ABOVE])
    used = _name_words(" ".join(line.text for line in below))
    if _name_words(section.name) & (used | _name_words(rival)):
        return section
    if _name_words(rival) & used:
        return Section(section.stats, rival, first, name_at=first)
    return replace(section, rival=rival)


def _against(text: MonsterText, section: Section, heading: int | None, titled: str) -> Section:
    """A short line above the numbers may be a kind or a motto, and the heading its name. The text may tell which."""
    own, other = _name_words(section.name), _name_words(titled)
    is_no_name = MANY.search(titled) or is_no_creature(bare_name(titled)) or re.search("[0-9]", titled)
    if not other or own & other or is_no_name:
        return section
    used = _used(text, section, 0 if heading is None else heading + 1)
    if own & used:
        return section
    is_odd = is_no_creature(bare_name(section.name))
    if heading is None and is_odd:
        return Section(section.stats, titled, 0, 0)
    if heading is not None and (other & used or is_odd):
        return Section(section.stats, titled, heading, text.level(heading), heading)
    return replace(section, rival=section.rival or titled)


def _used(text: MonsterText, section: Section, floor: int) -> set[str]:
    """The words around it."""
    end = section.stats.end + 1
    around = [*text.lines[max(floor, section.start - _ABOVE) : section.start], *text.lines[end : end + _ABOVE]]
    return _name_words(" ".join(line.text for line in around if not line.heading))


def _name_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]{3,}", folded(text))} - {"the", "and", "with"}


def _is_same(name: str, heading: str) -> bool:
    return bool(heading) and same_name(*(_SUFFIX.sub("", unlinked(one)) for one in (name, heading)))


def _glossed_name(text: MonsterText, at: int) -> str:
    """Empty unless the line opens with an emphasised name, and goes on to describe it."""
    found = _GLOSSED.fullmatch(text.lines[at].text)
    is_name = found and found[1] == text.leads.get(text.lines[at].line) and not mark(text.lines[at]).mark
    return found[1] if found and is_name else ""


def _is_wrapped(lines: Sequence[Caption], at: int, start: int, floor: int) -> bool:
    """Whether it is part of a sentence that runs over several lines."""
    above, own = lines[at - 1].text if at > floor else "", lines[at].text
    below = lines[at + 1].text if at + 1 < start else ""
    runs_on = below[:1].islower() and not (own.istitle() or own.isupper())
    is_end = own.endswith(".") and re.search(r" \w+,?$", above[30:]) is not None
    return runs_on or is_end or (own[:1].islower() and above[-1:].isalpha())


def _name_above(text: MonsterText, start: int, floor: int) -> int | None:
    """The index of the nearest line above that looks like a name."""
    for at in range(start - 1, max(start - _ABOVE, floor) - 1, -1):
        line = text.lines[at]
        if _glossed_name(text, at):
            return at
        words = _REMARK.sub("", _HERALD.sub("", line.text[:300]))
        is_short = words and not is_sentence(words) and len(words.split()) <= NAME_WORDS
        if _is_wrapped(text.lines, at, start, floor):
            continue
        is_item = mark(line).bullet and at < start - 1
        is_above_field = OTHER_FIELD.match(text.lines[at + 1].text) is not None
        if OTHER_FIELD.match(line.text) and ((at > floor and text.lines[at - 1].text) or is_above_field):
            continue
        if line.heading and is_field_name(line.text):
            continue
        if is_short and not is_item and not _NO_NAME.match(words) and not is_general(line.text):
            return at
    return None


def _name_far_above(text: MonsterText, start: int, floor: int) -> tuple[int | None, str]:
    """What opens "Goblin: A small, sly thing." right above its numbers, or the title of a text that has no other."""
    written = [at for at in range(max(start - _ABOVE, floor), start) if text.lines[at].text]
    opening = next((at for at in reversed(written) if at == floor or not text.lines[at - 1].text), None)
    found = _INTRODUCED.fullmatch(text.lines[opening].text) if opening is not None else None
    if found and not is_field_name(found[1]):
        return opening, found[1]
    first = next((at for at in range(start) if text.lines[at].text), None) if not floor else None
    if first is not None and _name_above(text, first + 1, first) is not None:
        return first, text.lines[first].text
    return None, ""


def brought_on(name: str) -> str:
    """The creature in a line that is more than its name, or else an empty string."""
    found = _BROUGHT_ON.fullmatch(name[:NAME_LIMIT])
    return bare_name(found[1]) if found else ""


def bare_name(name: str) -> str:
    name = _SUFFIX.sub("", _REMARK.sub("", _HERALD.sub("", unlinked(name))).rstrip("* ¶#🔗"))
    name = re.sub(r" \([^()]*[;.:][^()]*$", "", name)  # its numbers began at the bracket, with a label that is unknown
    return _COUNT.sub("", name)[:NAME_LIMIT] or UNNAMED
