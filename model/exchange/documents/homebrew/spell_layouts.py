"""Which lines are each spell's, in the ways that lists of spells are laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.homebrew.lines import SHORT, Line, is_name, named_text, prose
from panfire.model.exchange.documents.homebrew.sections import section_at
from panfire.model.exchange.documents.homebrew.terms import is_other_field, terms_in
from panfire.model.exchange.documents.stat_blocks import is_stat_line

MAGIC_DICE = re.compile(r"[\[<{(](?:dice|die|sum|highest|best)[\]>})]|(?-i:\b(?:DICE|SUM)\b)", re.I)
SPELLS = re.compile(r"\b(?:spells?|spellbook|spell-?list|grimoire|cantrips?|miracles|prayers|incantations)\b", re.I)
# The title of several spells, which "Delay Spell" is not.
_LIST = re.compile(
    r"\b(?:spells|spell[ -]?(?:lists?|tables?|descriptions|book)|grimoire|cantrips|miracles|prayers|incantations)\b",
    re.I,
)
_NO_LIST = re.compile(r"\b(?:known|cast|casting|prepared|memori[sz]ed|learning|per|about|on)\b|\?", re.I)
# What stands between a spell's name and its terms.
_LEVEL = re.compile(
    r"(?:[\w/-]+,? ){0,2}(?:[0-9](?:st|nd|rd|th)[ -]level|(?:level|tier|circle) [0-9])\b(?!.*spells)|\w+ cantrip$"
    r"|\(.*\)$|(?:(?:abjur|alter|conjur|divin|evoc|invoc|transmut)ation|enchantment|illusion|necromancy)"
    r"(?: ?[(\[,/].*)?$",
    re.I,
)
# Names that the rules of magic have, and no spell.
_RULES = re.compile(
    r"\b(?:casting|magic di|mishap|dooms|learning|scrolls|spells|spellbooks|component|slot|note|rules)|\?"
    r"|^(?:range|duration|level|targets?|area of effect|saving throws?|concentration|rituals?|schools?|overview)$",
    re.I,
)
_COLUMNS = {
    "name": re.compile(r"(?:spell ?)?name|spells?|title", re.I),
    "range": re.compile(r"r|range", re.I),
    "target": re.compile(r"t|targets?", re.I),
    "duration": re.compile(r"d|dur\.?|duration", re.I),
    "text": re.compile(r"text|effects?|description|desc\.?|rules|details", re.I),
}
_NAME_ABOVE = 8  # lines
_GAP = 6  # lines of prose, after which a list has ended


@dataclass
class SpellLines:
    """A spell, by the indexes of its lines."""

    start: int
    body: int  # where its text begins
    name: str
    terms: dict[str, str] = field(default_factory=dict)
    opening: list[str] = field(default_factory=list)  # words of its text from the lines before its body
    end: int = 0
    remark: Line | None = None  # that ended it


def lines_of(entries: Sequence[SpellLines]) -> set[int]:
    return {at for entry in entries for at in range(entry.start, entry.end)}


def spells_among(claims: Claims, lines: Sequence[Line], of_class: bool) -> list[SpellLines]:
    """In a class, a list of bare names counts too."""
    entries = _from_grids(lines)
    entries += _with_terms(claims, lines, lines_of(entries))
    entries += _without_terms(lines, lines_of(entries), of_class, claims.file_title)
    for entry in entries:
        remarks = (at for at in range(entry.body + (not entry.opening), entry.end) if lines[at].is_remark)
        if (at := next((at for at in remarks if not MAGIC_DICE.search(lines[at].text)), None)) is not None:
            entry.end, entry.remark = at, lines[at]
    return sorted(entries, key=lambda entry: entry.start)


def is_spells_title(line: Line) -> bool:
    is_title = line.is_title or line.heads_table or (not line.is_item and line.text.endswith((":", ":-")))
    names_list = _LIST.search(line.whole) or (line.heads_table and SPELLS.search(line.whole))
    return len(line.whole) < SHORT // 2 and is_title and bool(names_list)


# Spells that give their terms


def _with_terms(claims: Claims, lines: Sequence[Line], in_grids: set[int]) -> list[SpellLines]:
    entries: list[SpellLines] = []
    sure = False
    at, is_monster = 0, False
    while at < len(lines):
        line = lines[at]
        if line.level or is_spells_title(line):
            is_monster = False
        elif not entries and is_stat_line(line.whole[:1000]):
            is_monster = True  # a breath has a range too
        read = None if is_monster or at in in_grids else _terms_at(lines, at)
        if not read:
            at += 1
            continue
        entry, is_sure = read
        if not entry.name:
            _find_name(lines, entry, entries[-1].body if entries else 0)
        entries.append(entry)
        sure, at = sure or is_sure, entry.body
    # One term alone may be a weapon's or an ability's.
    is_list = sum(len(one.terms) > 1 for one in entries) > 1 or (len(entries) > 1 and any(map(is_spells_title, lines)))
    entries = [
        one for one in entries if len(one.terms) > 1 or (one.name and (is_list or SPELLS.search(claims.source.name)))
    ]
    if len(entries) == 1 and not entries[0].name:
        entries[0].name = claims.file_title
    if not sure and not _is_about_magic(claims, lines):
        return []
    entries = sorted([*entries, *_bare_siblings(lines, entries)], key=lambda entry: entry.start)
    for entry, following in zip_longest(entries, entries[1:]):
        entry.end = _end(lines, entry, following.start if following else None, in_grids)
    return entries


def _is_about_magic(claims: Claims, lines: Sequence[Line]) -> bool:
    words = (claims.source.name, claims.source.folder, *(line.whole for line in lines))
    return any(SPELLS.search(text) or MAGIC_DICE.search(text) or "caster" in text for text in words)


def _terms_at(lines: Sequence[Line], start: int) -> tuple[SpellLines, bool] | None:
    """Also whether nothing but a spell is written so."""
    entry, at, are_letters = SpellLines(start, start, ""), start, True
    while at < len(lines):
        terms = terms_in(lines[at].text)
        is_school = terms and at and _LEVEL.match(terms.before) and lines[at - 1].is_title
        has_name = bool(terms and terms.before and not is_other_field(terms.before) and not is_school)
        if terms and not (at > start and (has_name or terms.values.keys() & entry.terms.keys())):
            entry.name = terms.before if has_name else entry.name
            entry.terms |= terms.values
            entry.opening += filter(None, ["" if has_name else terms.before, terms.after])
            are_letters &= terms.are_letters
            entry.body = at + 1
        elif at > start and not terms and is_other_field(lines[at].text) and at < start + 10:
            entry.opening.append(lines[at].text)
            entry.body = at + 1
        else:
            break
        at += 1
    if not entry.terms:
        return None
    if entry.name and not is_name(entry.name):
        # "Sleep: they doze off. R: 50' D: 1 hour"
        entry.name, words = named_text(lines[start]._replace(text=entry.name)) or ("", entry.name)
        entry.opening.insert(0, words)
    is_mystic = re.match(r"touch|self|sight", entry.terms.get("range", ""), re.I)
    return entry, len(entry.terms) > 1 and (are_letters or len(entry.terms) == 3 or bool(is_mystic))


def _find_name(lines: Sequence[Line], entry: SpellLines, floor: int) -> None:
    above = range(entry.start - 1, max(entry.start - 1 - _NAME_ABOVE, floor - 1), -1)
    for at in above:
        line = lines[at]
        if given := re.match(r"(?i)(?:spell|name|spell name): (.{2,60})$", line.text):
            line = line._replace(text=given[1])
        elif is_other_field(line.text) or (_LEVEL.match(line.whole) and at and not line.level):
            continue
        if is_spells_title(line) and (section_at(line) or line.heads_table):
            return
        is_marked = bool(line.level or line.faces or line.lead)
        is_bare = at == above[0] and ((line.is_apart and line.text.count(" ") < 4) or not line.text.endswith("."))
        if line.name and (is_marked or is_bare or (is_name(line.text) and entry.start - at < 6)):
            entry.opening[:0] = [between.whole for between in lines[at + 1 : entry.start]]
            entry.name, entry.start = line.name, at
            return
        if is_marked and at == above[0] and (named := named_text(line)):
            entry.name, entry.start = named[0], at
            entry.opening.insert(0, named[1])
            return


def _bare_siblings(lines: Sequence[Line], entries: Sequence[SpellLines]) -> Iterator[SpellLines]:
    """Those that give no terms, but have their place among the others' numbers or headings."""
    if not entries:
        return
    given = {faces.low for entry in entries if (faces := lines[entry.start].faces)}
    first = lines[entries[0].start]
    for at in range(entries[0].start - 1, -1, -1):
        line = lines[at]
        if not first.faces or first.faces.low <= 1 or section_at(line) or is_spells_title(line):
            break
        if line.faces and line.faces.low == first.faces.low - 1 and (sibling := _termless(lines, at)):
            first = line
            yield sibling
    for entry, following in zip_longest(entries, entries[1:]):
        head = lines[entry.start]
        last, inner = head.faces.high if head.faces else None, 0
        for at in range(entry.body, following.start if following else len(lines)):
            line = lines[at]
            if _ends_list(line) or (line.level and line.level < head.level):
                break
            if line.faces and line.faces.low == inner + 1:
                inner += 1  # a list inside the spell
                continue
            is_next = line.faces and line.faces.low - 1 == last and line.faces.low not in given
            is_peer = following and line.level and line.level == head.level and not is_spells_title(line)
            if (is_next or is_peer) and (sibling := _termless(lines, at)):
                last, inner = line.faces.high if line.faces else None, 0
                yield sibling


def _termless(lines: Sequence[Line], at: int, may_be_bare: bool = True) -> SpellLines | None:
    line = lines[at]
    if not line.level and (named := named_text(line)) and named[1]:
        return SpellLines(at, at + 1, named[0], opening=[named[1]])
    return SpellLines(at, at + 1, line.name) if may_be_bare and line.name else None


def _ends_list(line: Line) -> bool:
    section = section_at(line)
    return bool(section and section.kind in ("mishaps", "dooms") and (line.is_title or line.is_apart))


def _end(lines: Sequence[Line], entry: SpellLines, following: int | None, taken: set[int]) -> int:
    """After the last spell, any title ends it. Before another, only one that cannot be the spell's own."""
    head = lines[entry.start]
    for at in range(entry.body, len(lines) if following is None else following):
        line = lines[at]
        is_lower = line.level > head.level > 0
        is_bold = line.lead == line.whole and not line.whole.endswith((".", ":"))
        is_title = is_bold or (line.is_apart and line.is_title)
        is_new = is_title and at > entry.body and not is_lower and following is None
        is_list = (line.is_apart or at + 1 == following) and line.is_title and is_spells_title(line)
        is_monster = following is None and line.is_apart and at > entry.body and is_stat_line(line.whole[:1000])
        if (line.level and not is_lower) or is_new or is_list or is_monster or _ends_list(line) or at in taken:
            return at
    return len(lines) if following is None else following


# Spells that are only a name and a text


def _without_terms(lines: Sequence[Line], taken: set[int], of_class: bool, file_title: str) -> Iterator[SpellLines]:
    """Of the runs of names that are written alike, the longest that read as spells."""
    titles = _titles_over(lines, taken)
    named: dict[object, list[SpellLines]] = {}
    for at, line in enumerate(lines):
        is_other = at in taken or line.cells or _breaks(line) or is_other_field(line.text)
        is_other = is_other or any(0 < line.level < below.level for below in lines[at + 1 : at + 2])
        may_be_bare = line.is_item or (line.is_title and not line.text[0].islower())
        if not is_other and (entry := _termless(lines, at, may_be_bare)):
            named.setdefault((line.shape, line.is_item or bool(entry.opening)), []).append(entry)
    runs = [run for entries in named.values() for run in _runs(lines, entries, taken)]
    listed: set[object] = set()  # the shapes that have been spells', under each title
    for run in sorted(runs, key=lambda run: -len({entry.name for entry in run})):
        own = range(run[0].start, run[-1].end)
        title = titles[own[0]]
        place = (title and title.number, lines[own[0]].shape, bool(run[0].opening))
        if taken.isdisjoint(own) and _are_spells(lines, run, title, of_class, file_title, place in listed):
            taken.update(own)
            listed.add(place)
            yield from run


def _breaks(line: Line) -> bool:
    return bool(section_at(line) and not line.is_item) or line.heads_table or is_spells_title(line)


def _titles_over(lines: Sequence[Line], taken: set[int]) -> list[Line | None]:
    """For each line, the title of spells or of a table that it stands under."""
    titles: list[Line | None] = []
    title, prose_lines = None, 0
    for at, line in enumerate(lines):
        is_above = bool(line.level and title and line.level <= (title.level or 6) and title.level)
        prose_lines += not (line.is_item or line.is_title or at in taken or named_text(line) or lines[at - 1].is_title)
        if is_spells_title(line) or line.heads_table:
            title, prose_lines = line, 0
        elif is_above or _breaks(line) or (title and not title.level and prose_lines > _GAP):
            title = None
        titles.append(title)
    return titles


def _runs(lines: Sequence[Line], entries: Sequence[SpellLines], taken: set[int]) -> Iterator[list[SpellLines]]:
    """Entries that follow one another, each with its end."""
    run: list[SpellLines] = []
    for entry, following in zip_longest(entries, entries[1:]):
        head, limit = lines[entry.start], following.start if following else len(lines)
        faces = lines[limit].faces if following else None
        is_next = following is not None and not (head.faces and faces and faces.low < head.faces.low)
        entry.end = entry.body
        while (
            entry.end < limit
            and entry.end not in taken
            and _is_text(lines, entry, is_next and limit - entry.end < _GAP)
        ):
            entry.end += 1
        run.append(entry)
        if entry.end < limit or not is_next:
            yield run
            run = []


def _is_text(lines: Sequence[Line], entry: SpellLines, is_between: bool) -> bool:
    """Whether the line at its end is more of it."""
    head, line = lines[entry.start], lines[entry.end]
    if _breaks(line) or 0 < line.level <= (head.level or 6):
        return False
    is_first = entry.end == entry.body and not entry.opening and not head.is_item
    is_between = is_between or (head.is_title and entry.end - entry.body < 3)
    if is_first or head.level or line.indent > head.indent + 1:
        return True
    if head.is_item and line.shape == head.shape:
        return False
    return not line.is_apart or (not line.is_title and (is_between or bool(MAGIC_DICE.search(line.text))))


def _are_spells(
    lines: Sequence[Line], run: Sequence[SpellLines], title: Line | None, of_class: bool, file_title: str, goes_on: bool
) -> bool:
    """`goes_on` says that another run of its shape has been."""
    texts = [" ".join([*entry.opening, prose(lines[entry.body : entry.end])]) for entry in run]
    words, head = title.whole if title else file_title, lines[run[0].start]
    is_titled = bool(_LIST.search(words)) and not _NO_LIST.search(words)
    magic = sum(bool(MAGIC_DICE.search(text)) for text in texts)
    are_rules = sum(bool(_RULES.search(entry.name)) for entry in run) * 3 > len(run) and not head.faces
    if are_rules or len({entry.name for entry in run}) * 2 <= len(run):
        return False
    if of_class:
        return bool(title and is_titled) and bool(run[1:] or magic or head.is_item or head.level)
    if title and title.heads_table and not (is_titled and magic):
        return False
    fewest = 0 if goes_on and (head.is_item or head.level) else 2
    are_told = sum(text.count(" ") >= 4 for text in texts) * 2 > max(len(run), fewest)
    return magic * 2 >= max(len(run), 1 if is_titled or goes_on else 3) or (is_titled and are_told)


def _from_grids(lines: Sequence[Line]) -> list[SpellLines]:
    entries: list[SpellLines] = []
    heads: dict[str, int] = {}
    header: Sequence[str] = ()
    first = None
    for at, line in enumerate(lines):
        found = {key: x for x, cell in enumerate(line.cells) for key, head in _COLUMNS.items() if head.fullmatch(cell)}
        is_named = "name" in found and (bool(SPELLS.search(line.whole)) or "duration" in found)
        has_terms = len(found.keys() & {"range", "target", "duration"}) >= 2
        if is_named and "text" in found and (has_terms or not line.heads_table):
            heads, header, first = found, line.cells, at
        elif not line.cells:
            heads = {}
        elif heads:
            cells = dict(enumerate(line.cells))
            values = {key: cells.pop(x, "") for key, x in heads.items()}
            if line.faces:
                cells.pop(0, "")
            others = [f"{header[x]}: {cell}" if x < len(header) else cell for x, cell in cells.items() if cell]
            name, text = values.pop("name"), values.pop("text")
            entries.append(SpellLines(at if first is None else first, at + 1, name, values, [text, *others], at + 1))
            first = None
    return entries
