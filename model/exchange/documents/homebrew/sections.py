"""The labelled parts of a class, such as "Starting Skill (d3):" and "Mishaps", and the lists under them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from panfire.model.exchange.documents.homebrew.lines import SHORT, Line, comma_parts, is_name

_START = r"(?:(?:\w+ )?starting|start(?:er)?|initial|class|bonus) "
_WORDS = r"(?:[^\s:.,()]{1,30} ){0,4}"
_OF = r"(?: (?:of|for) [^:.()\[\]]{1,50}?)?"
_LABELS = {
    "things": rf"(?:{_START})?(?:equipment|equip|gear|items?|inventory|possessions|belongings|kit|stuff|loadout)"
    r"|(?:you )?(?:starts?|begins?) with",
    "skills": rf"(?:{_START})?(?:skills?|skill\(s\)|backgrounds?)|(?:failed|former|previous) (?:career|profession)s?",
    "owned_skills": r"\w+ (?:skills|backgrounds)",
    "mishaps": rf"{_WORDS}(?:mishaps?|miscasts?)(?: table| list| (?:and|&) dooms?)?{_OF}",
    "dooms": rf"{_WORDS}dooms?(?: table| list)?{_OF}",
    "spells": rf"(?!.*\b(?:known|cast|casting|prepared|memori[sz]ed|learning|per|about|on)\b)\[?(?:\w+\] )?{_WORDS}"
    rf"(?:spells|spells? ?list|spell table|spell descriptions|grimoire){_OF}",
    "perk": r"perks?|boons?",
    "drawback": r"drawbacks?|restrictions?",
    "cantrips": r"cantrips?",
    "templates": r"(?:class |level )?(?:templates?|abilities|features|benefits|levels|progression|advancement)",
}
LISTS = {"things": "starting things", "skills": "Skills", "mishaps": "mishaps", "dooms": "dooms"}
_DIE = r"(?:roll )?[0-9]?d[0-9]{1,3}"
_SECTION = re.compile(
    rf"(?:{_DIE} )?(?:{'|'.join(f'(?P<{kind}>{label})' for kind, label in _LABELS.items())})"
    rf"(?: ?[(\[][^()\[\]]{{1,40}}[)\]]|,? {_DIE})?(?:, and [^:.]{{1,30}})?(?: ?:+-? ?| ?[–—] ?| ?- |\.?$)",
    re.I,
)
_STARTS_WITH = re.compile(
    r"(?:^|(?<=[.!] ))(?:[\w'’-]+ ){0,3}(?:start|begin)s? (?:play |the game |out |off )?with:? "
    r"(?!.{0,20}\b(?:templates?|spells?|MD|magic di|HP|skills?)\b)(?=[^.]*(?:,| and ))",
    re.I,
)
_ONE_DOOM = re.compile(
    r"(?:(?:\w+ ){0,2}doom(?: #?[1-3]| I{1,3})? ?[:.–—-] ?|(?=doom of [^:.]{2,40}(?::| [–—-]) ))(?=\S)", re.I
)
_ROLL_FIRST = re.compile(
    rf"[(\[]?(?:{_DIE}|roll|choose|pick|one of|either|(?:your )?choice of)"
    r"(?: (?:or|choose|pick|roll|one|of|from|for|a|[0-9]?d[0-9]+)\b)*"
    r"[)\]]? ?[:—–.,-]? ?",
    re.I,
)
_NUMBER = re.compile(
    r"(?:^|(?<=[ ,;:—]))[(\[]?([0-9]{1,2})(?:[.):\]]+ | ?[–—=-] |(?:[.):\]–—=-]+| |(?=[A-Z][a-z]))(?=[^\W\d]|[\"“]))"
)
_WEIGHT_LIMIT = 20  # of one row
_ROW_LINES = 5
USUAL_COUNTS = {"cantrips": 3, "mishaps": 6, "dooms": 3}


class Section(NamedTuple):
    kind: str
    label: str
    rest: str  # of its line


def kind_at(line: Line) -> str:
    return section.kind if (section := section_at(line)) else ""


def section_at(line: Line) -> Section | None:
    """The part of a class that a line opens."""
    if line.faces and line.marker and not line.level:
        return None
    text = f"{line.cells[0]}: {' '.join(line.cells[1:])}".strip() if line.cells and not line.faces else line.text
    if line.cells and re.fullmatch(_DIE, line.cells[0], re.I):
        text = line.whole
    lead = line.lead.rstrip(":")
    if lead and text.startswith(f"{lead} ") and text[len(lead) + 1 :][:1] not in ":([–—-":
        text = f"{lead}:{text[len(lead) :]}"  # bold does for the colon
    if found := _SECTION.match(text[:SHORT]):
        kind, rest = found.lastgroup or "", text[found.end() :].strip()
        # "Impending Doom: …" is an ability, and "Spells: …" a remark.
        label = found[kind]
        is_own = " " not in label or (not label[0].islower() and (" of " in label or not rest or rest[0].isdigit()))
        is_sure = kind not in ("mishaps", "dooms", "spells", "owned_skills")
        kind = kind.removeprefix("owned_")
        return Section(kind, label, rest) if is_own or is_sure else None
    return None


def starting_sentence(line: Line) -> Section | None:
    """ "Moth priests begin with a hook and a jar", wherever in the line it stands."""
    found = _STARTS_WITH.search(line.text[:2000])
    return Section("things", found[0], line.text[found.end() :]) if found else None


def doom_in(line: Line) -> str:
    """The text of "First Doom: …" or "Doom of Rags - …"."""
    found = _ONE_DOOM.match(line.text[:SHORT])
    return line.text[found.end() :] if found and not numbered_parts(line.text[found.end() :]) else ""


def numbered_parts(text: str) -> list[str]:
    """ "1. Embalmer 2. Smuggler" as its choices. Empty for a text that does not count from 1."""
    marks: list[re.Match[str]] = []
    for found in _NUMBER.finditer(text):
        if int(found[1]) == len(marks) + 1:
            marks.append(found)
    if len(marks) < 2 or (marks[0].start() and not _ROLL_FIRST.match(text)):
        return []
    ends = [mark.start() for mark in marks[1:]]
    parts = (text[mark.end() : end] for mark, end in zip(marks, [*ends, len(text)], strict=True))
    return [re.sub(r",? (?:or|and)$", "", part.strip(" ,;")).rstrip(" ,;") for part in parts]


def choices_in(text: str) -> list[str]:
    """Of a line of Skills."""
    if numbered := numbered_parts(text):
        return [part.rstrip(".") for part in numbered]
    if roll := _ROLL_FIRST.match(text):
        text = text[roll.end() :]
    *parts, last = comma_parts(text.rstrip(".")) or [""]
    parts += re.split(r"(?:^| )or (?![^()]*\))| ?/ ", last)
    return [part.removeprefix("and ").removeprefix("or ").strip('“”"') for part in parts if part]


def things_in(text: str) -> list[str]:
    """ "Flint and steel" is one thing, and "a bow and 20 arrows" two."""
    parts = [
        one for part in comma_parts(text.rstrip(".")) for one in re.split(r" and (?=an? |[0-9])(?![^()]*\))", part)
    ]
    return [thing for part in parts if (thing := re.sub(r"^(?:and |plus )?(?:an? )?", "", part, flags=re.I))]


def items_under(lines: Sequence[Line], at: int, kind: str) -> tuple[list[str], int]:
    """The list that follows a label, and where it ends. A mishap of "1-2" is there twice."""
    start = at + 1
    while start < min(at + 3, len(lines)) and not lines[start].is_item:
        is_remark = start == at + 1 and not lines[start].level and (lines[at].level or not lines[start].is_title)
        leads_in = lines[start].whole.endswith(":") or lines[start].heads_table or is_remark
        if not lines[start].cells and (not leads_in or section_at(lines[start])):
            break
        start += 1  # a grid's header, or "Roll 1d6:"
    if start == len(lines) or not lines[start].is_item or lines[start].level:
        return _bare_items(lines, at + 1, kind)
    rows, end = [lines[start]], start + 1
    while end < len(lines) and not lines[end].level and not (section_at(lines[end]) and not lines[end].is_item):
        line, last = lines[end], rows[-1]
        if line.is_item and line.indent <= last.indent + 1 and bool(line.faces) == bool(last.faces):
            if line.faces and last.faces and line.faces.low < last.faces.low:
                break
            rows.append(line)
        elif _goes_on(lines, end, last):
            rows[-1] = last._replace(
                text=f"{last.text}{':' * is_name(last.text) * line.text[:1].isupper()} {line.whole}"
            )
        else:
            break
        end += 1
    if len(rows) == 1 and (run_together := numbered_parts(rows[0].whole)):
        return run_together, end
    widths = [row.faces.high - row.faces.low + 1 if kind == "mishaps" and row.faces else 1 for row in rows]
    if not all(0 < width <= _WEIGHT_LIMIT for width in widths):
        widths = [1] * len(rows)
    return [row.text for row, width in zip(rows, widths, strict=True) for _ in range(width) if row.text], end


def _goes_on(lines: Sequence[Line], at: int, row: Line) -> bool:
    """Whether a line is more of a row: it is wrapped or indented, or the next number is still to come."""
    line = lines[at]
    following = next((one.faces for one in lines[at : at + _ROW_LINES] if one.faces), None)
    if row.faces and following and following.low == row.faces.high + 1:
        return True
    is_wrapped = line.is_item or line.text[:1].islower() or not (line.is_title or row.text.endswith("."))
    return line.indent > row.indent + 1 or (is_wrapped and not line.is_apart)


def _bare_items(lines: Sequence[Line], start: int, kind: str) -> tuple[list[str], int]:
    """A browser's plain text has lost the numbers, which leaves an item to a line or to a paragraph."""
    end = start
    for line in lines[start:]:
        if line.level or line.cells or section_at(line) or line.is_remark:
            break
        if kind in ("things", "skills") and end > start and not (is_name(line.text) or line.text[:1].islower()):
            break
        is_next = not line.is_title and end - start < USUAL_COUNTS.get(kind, 0)
        if end > start and line.is_apart and not (is_next and all(one.is_apart for one in lines[start + 1 : end])):
            break
        end += 1
    return [line.text for line in lines[start:end]], end
