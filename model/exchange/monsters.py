"""Finding monsters among other lines: where each begins and ends, and what it is called."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from panfire.model.core.errors import BadInput
from panfire.model.core.records import TEXT_LIMIT
from panfire.model.exchange.findings import Source, quoted
from panfire.model.exchange.markers import mark
from panfire.model.exchange.stat_line import Field, fields_in, read_stats
from panfire.model.exchange.titles import Caption, heads_numbers, is_sentence

_VITAL = re.compile(r"(?<![a-z])(?:A?AC|HD|HP|THAC0|Armou?r Class|Hit Dice|Hit Points)(?![a-z])", re.I)
_LABELLED = re.compile(r"(?!Name:)[^:]{1,30}: \S")
# A field, a short description, or "Small humanoid, neutral evil".
_NO_NAME = re.compile(rf"{_LABELLED.pattern}|.* .*\.$|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [a-z].*, ")
_NAME_WORDS = 8
_ABOVE = 10  # how far above its numbers a name may stand, in lines
_GRID_FIELDS = 30
_STAT_LINE_LIMIT = 2_000


@dataclass
class _Block:
    """One monster's lines."""

    name: str
    start: int  # the index of its first line, which may be its name
    lines: list[Caption] = field(default_factory=list)
    stats: str = ""
    stats_end: int = 0  # the number of their last line
    keys: set[str] = field(default_factory=set)
    noted: bool = False  # its numbers are over, and its description has begun


def take_monsters(source: Source, lines: Sequence[Caption]) -> list[Caption]:
    """Add the monsters, and give the lines back with theirs blanked."""
    left = list(lines)
    if not any(_VITAL.search(line.text) for line in lines):
        return left
    for block in _blocks(lines):
        if _add(source, block):
            for at in range(block.start, block.start + block.lines[-1].line - lines[block.start].line + 1):
                left[at] = Caption(lines[at].line, "")
    return left


def count_monsters(rows: Sequence[Caption]) -> int:
    """How many of a list's rows are stat lines that could be converted."""
    count = 0
    for row in rows:
        with suppress(BadInput):
            count += take_monsters(Source(), [row]) != [row]
    return count


def stat_lines(rows: Sequence[tuple[int, Sequence[str]]], title: str) -> list[Caption]:
    """A grid with a monster to a row, or to a column, as stat lines. Empty for any other grid."""
    (top, heads), *body = rows
    if not _heads_stats(heads) and len(rows) < _GRID_FIELDS and len({len(cells) for _, cells in rows}) == 1:
        heads, *columns = zip(*(cells for _, cells in rows), strict=True)
        body = [(top, column) for column in columns if any(column)]
    if not _heads_stats(heads):
        return []
    named = not _key(heads[0])
    lines = []
    for line, cells in body:
        pairs = list(zip(heads, cells, strict=False))[named:]
        stats = ", ".join(f"{head} {cell}" for head, cell in pairs if cell.strip("-–—"))
        name = cells[0] if named and cells[0].casefold() not in ("", "value") else title
        lines.append(Caption(line, f"{name}: {stats}"))
    return lines


def _key(head: str) -> str:
    found = fields_in(head[:100])
    return found[0].key if found and not found[0].start and not found[0].value.strip() else ""


def _heads_stats(heads: Sequence[str]) -> bool:
    keys = [_key(head) for head in heads]
    sized = 1 in (keys.count("hd"), keys.count("hp"))
    return sized and bool({"ac", "aac", "armor", "attacks"} & set(keys)) and not any(map(heads_numbers, heads))


def _opening(text: str) -> tuple[str, list[Field]]:
    """What stands before a line's first field, and its fields; none if it reads as prose."""
    fields = fields_in(text) if len(text) <= _STAT_LINE_LIMIT else []
    # A name may hold a label's word: "Animated Armor", "Attack Dog".
    while fields and not re.match(r"[-+]?[0-9d]", fields[0].value) and fields[0].key not in ("ac", "hd"):
        if not _VITAL.search(text, fields[0].start + 1) or text[: fields[0].start].endswith((": ", "(")):
            break
        fields = fields[1:]
    name = text[: fields[0].start].strip(" :,;.(|–—-") if fields else ""
    return (name, fields) if len(name.split()) <= _NAME_WORDS else ("", [])


def _blocks(lines: Sequence[Caption]) -> Iterator[_Block]:
    block = previous = None
    in_row = False  # stats inside a table's row stay there
    marks = [mark(line) for line in lines]
    rolls = [(line.line, line.faces) for line in marks if line.faces]
    # "4 Kobolds" is a row only in a list that counts.
    counting = {n for (a, one), (b, other) in pairwise(rolls) if other.low == one.high + 1 for n in (a, b)}
    for at, (line, marked) in enumerate(zip(lines, marks, strict=True)):
        if not line.text or line.heading:
            # Bullets below a monster describe it.
            described = not line.heading and any(below.bullet for below in marks[at + 1 : at + 2])
            block, in_row = block if described else None, False
            continue
        if in_row:
            continue
        text = marked.text if marked.bullet else line.text
        name, fields = _opening(text)
        if fields and fields[0].key == "critical" and not fields[0].value[:1].isdigit():
            fields = []  # "Critical damage: …" begins a description
        keys = {field.key for field in fields if field.key != "other"}
        listed = marked.mark or (block is None and (line.line in counting or len(fields) < 2))
        if marked.faces and (name or not fields) and listed:
            block, in_row = None, True
            continue
        if block and name and "ac" in block.keys - keys and (": " in name or name.split()[-1].islower()):
            fields, keys = [], set()  # "Chief: A 3 HD leader…" is part of a description
        repeats = block is not None and bool(keys & block.keys & {"ac", "hd", "hp"})
        vital = bool(fields) and _VITAL.search(text) is not None
        if vital and (block is None or (repeats and (len(fields) > 1 or not name))):
            start = at if name else _name_above(lines, at, previous)
            name = name or (marks[start].text.strip(" :") if start < at else "")
            if previous:
                previous.lines = [own for own in previous.lines if own.line < lines[start].line]
                yield previous
            block = previous = _Block(name, start, [above for above in lines[start:at] if above.text])
            text, repeats = text[fields[0].start :], False
        if block is None:
            continue
        block.lines.append(line)
        bracketed = block.stats.count("(") > block.stats.count(")")
        unfinished = bracketed or block.stats.endswith((",", ";", "×", " x", " or"))
        if not (fields or unfinished or marked.bullet) and _LABELLED.match(text):
            continue  # a field of no interest, such as "% in lair: 30%"
        carries_on = not block.stats or unfinished or (fields and (not name or not name[0].isupper() or vital))
        block.noted = block.noted or not (carries_on or text[0] == "(") or (marked.bullet and bool(name) and repeats)
        if not block.noted and len(block.stats) < _STAT_LINE_LIMIT:
            block.stats = f"{block.stats}{', ' if fields and not name and not unfinished else ' '}{text}".strip(", ")
            block.stats += "," * text.endswith(",")
            block.keys |= keys
            block.stats_end = line.line
    if previous:
        yield previous


def _name_above(lines: Sequence[Caption], at: int, previous: _Block | None) -> int:
    """The index of the nearest line above that looks like a name; `at` if there is none."""
    taken = previous.lines[-1].line if previous else 0
    short: list[int] = []
    for index in range(at - 1, max(at - _ABOVE - 1, -1), -1):
        line = lines[index]
        # With no blank line between two monsters, the name was taken for the end of the first one's description.
        if previous and (line.line <= previous.stats_end or (line.line <= taken and taken < lines[at - 1].line)):
            break
        if line.line <= taken and short and mark(line).bullet:
            break
        if line.text and not is_sentence(line.text) and len(line.text.split()) <= _NAME_WORDS:
            short.append(index)
    return next((index for index in short if not _NO_NAME.match(lines[index].text)), short[0] if short else at)


def _add(source: Source, block: _Block) -> bool:
    """False for prose that only mentions a number or two."""
    fields = fields_in(block.stats)
    numbered = {field.key for field in fields if re.match(r"[-+]?[0-9]", field.value)}
    sized = numbered & {"hd", "hp"}
    armed = re.search(r"\([0-9]?d[0-9]", block.stats) is not None
    if not (sized and (len(numbered) > 1 or armed or "ac" in block.keys)) and not (
        numbered & {"ac", "thac0"} and block.keys & {"hd", "attacks"}
    ):
        return False
    line = next(line.line for line in block.lines if _VITAL.search(line.text))
    name = block.name or "Unnamed monster"
    original = "\n".join(line.text for line in block.lines)
    if len(original) > TEXT_LIMIT // 2:
        raise source.refusal(line, f"a monster's text may have at most {TEXT_LIMIT // 2:,} characters.")
    try:
        monster, lone_ac = read_stats(name[:200], block.stats, original)
    except BadInput as error:
        raise source.refusal(line, f"{quoted(name)} cannot be converted: {error}") from error
    if not block.name:
        source.warn(line, "this monster has no name. Put one before its stats, or on the line above.")
    if not monster.attacks:
        source.warn(line, f"no damage dice were found for {quoted(name)}.")
    source.add_monster(line, monster, lone_ac)
    return True
