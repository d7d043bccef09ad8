"""The recogniser of spells: a name, its range, target and duration, and its text."""

import re
from collections.abc import Sequence

from panfire.model.core.entries import link_to
from panfire.model.core.errors import BadInput
from panfire.model.core.names import unlinked
from panfire.model.core.records import LINE_LIMIT, NAME_LIMIT, TEXT_LIMIT, new_id
from panfire.model.core.spells import Spell
from panfire.model.core.tables import RandomTable, Row
from panfire.model.core.words import counted
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.homebrew.lines import Line, free_lines, numbers_of, prose, unwrapped
from panfire.model.exchange.documents.homebrew.spell_layouts import (
    MAGIC_DICE,
    SPELLS,
    SpellLines,
    is_spells_title,
    lines_of,
    spells_among,
)
from panfire.model.exchange.documents.homebrew.terms import terms_in
from panfire.model.exchange.documents.outline import Fields
from panfire.model.exchange.documents.tables import grids_within
from panfire.model.exchange.documents.yaml_fields import yaml_fields
from panfire.model.exchange.findings import FoundSpell, SpareList, quoted
from panfire.model.exchange.titles import split_title

_HINT = re.compile(
    rf"{SPELLS.pattern}|[\[<{{(](?:dice|sum)|\b(?:range|rng|duration)\b|(?-i:\b[RD] ?[:=]|\bR .* D |DICE|SUM)", re.I
)
_FILING = ("tags", "type", "category", "aliases", "cssclasses", "created", "updated", "date")
_UNDOING = re.compile(r"(?:^|(?<=\s))undone by:? (.{1,500})\Z", re.I)


def spells(claims: Claims) -> None:
    source = claims.source
    texts = (source.name, source.folder, *claims.outline.written)
    if not any(_HINT.search(text[:1000].replace("*", "").replace("_", "")) for text in texts):
        return
    is_unwanted = source.system is not None and not source.system.has_spells
    reading = Claims(claims.trial(), claims.outline, claims.is_note, set(claims.taken)) if is_unwanted else claims
    if not _whole_note(reading):
        take_spells(reading, unwrapped(free_lines(reading)))
    if source.system and is_unwanted and (count := len(reading.source.findings.entries)):
        were = counted(count, "spell was", "spells were")
        source.warn(0, f"{source.system.title} keeps no spells, so {were} read as any other text.")


def take_spells(claims: Claims, lines: Sequence[Line], of_class: bool = False) -> tuple[list[str], set[int]]:
    """Claims the spells in some lines. Gives their ids, and the indexes of their lines and titles."""
    ids: list[str] = []
    entries = spells_among(claims, lines, of_class)
    used = lines_of(entries)
    places = {line.number: at for at, line in reversed([*enumerate(lines)])}
    # The Library gives its spells in the order of their ids, and a class that comes later wants them in the list's.
    rising = iter(sorted(new_id() for _ in entries))
    for title, run in _runs(lines, entries):
        found = [one for entry in run if (one := _add(claims, lines, entry, title, next(rising)))]
        ids += [one.id for one in found]
        used.update([places[title.number]] if title and found else [])
        are_sure = of_class or any(one.spell.terms or MAGIC_DICE.search(one.spell.text) for one in found)
        if found and not are_sure and not lines[run[0].start].cells:
            said = "and its like have no range or magic dice, and are spells only by their title."
            claims.source.warn(lines[run[0].start].number, f"{quoted(found[0].name)} {said}")
        if title and title.heads_table and found and not of_class:
            _offer_table(claims, title, found)
    for at, line in enumerate([] if of_class else lines):
        if at not in used and line.number in claims.taken:
            claims.source.warn(line.number, f"{quoted(line.whole)} is in no spell, and was left out.")
    return ids, used


def _runs(lines: Sequence[Line], entries: Sequence[SpellLines]) -> list[tuple[Line | None, list[SpellLines]]]:
    """The spells under each title of a list."""
    runs: list[tuple[Line | None, list[SpellLines]]] = []
    done = 0
    for entry in entries:
        titles = [line for line in lines[done : entry.start] if is_spells_title(line)]
        if titles or not runs:
            runs.append((titles[-1] if titles else None, []))
        runs[-1][1].append(entry)
        done = entry.end
    return runs


def _add(claims: Claims, lines: Sequence[Line], entry: SpellLines, title: Line | None, id: str) -> FoundSpell | None:
    numbers = numbers_of(lines[entry.start : entry.end])
    text = "\n".join([*entry.opening, prose(lines[entry.body : entry.end])]).strip()
    with claims.entry(numbers):
        list_name = split_title(title.whole).name if title else ""
        found = _spell(claims, numbers[0], entry.name, entry.terms, text, id, list_name)
        grids_within(claims, numbers, found.name)
        claims.claim(numbers, [found.id])
        claims.claim([title.number] if title else [])
        if remark := entry.remark:
            said = f"{quoted(remark.whole)} was taken for a remark, and is not in the text of {quoted(entry.name)}."
            claims.source.warn(remark.number, said)
        return found
    return None


def _spell(
    claims: Claims, line: int, name: str, terms: dict[str, str], text: str, id: str, list_name: str = ""
) -> FoundSpell:
    source = claims.source
    if not name:
        raise source.refusal(line, "a spell has no name. Write one above its range.")
    if len(text) > TEXT_LIMIT or any(len(value) > NAME_LIMIT for value in (name, *terms.values())):
        limits = f"{NAME_LIMIT} characters in its name, range, target or duration, and {TEXT_LIMIT:,} in its text"
        raise source.refusal(line, f"the spell {quoted(name)} is too long. One may have {limits}.")
    undoing = ""
    if said := _UNDOING.search(text, max(len(text) - LINE_LIMIT, 0)):
        text, undoing = text[: said.start()].strip(), said[1].strip(" .")
    folder = source.name.rpartition("/")[0].rpartition("/")[2] or source.folder
    origin = list_name or (folder if SPELLS.search(folder) else source.name)
    spell = Spell(id=id, name=unlinked(name), text=text, undoing=undoing, source=origin[:NAME_LIMIT]).but(**terms)
    if (spell.terms and not text) or text.endswith(":"):
        source.warn(line, f"the text of the spell {quoted(name)} seems to be missing or cut short.")
    source.add_entry(line, found := FoundSpell(spell, source.place(line)))
    return found


def _offer_table(claims: Claims, title: Line, found: Sequence[FoundSpell]) -> None:
    """A list that has a die may be wanted for rolling too."""
    rows = tuple(Row(low=at, high=at, text=link_to(one.name)) for at, one in enumerate(found, 1))
    name, source = split_title(title.whole).name, claims.source
    table = RandomTable(name=name, dice=f"1d{len(rows)}", rows=rows, source=source.name[:NAME_LIMIT])
    source.findings.spare.append(SpareList(table, source.place(title.number), is_of_spells=True))


def _whole_note(claims: Claims) -> bool:
    """A note that is one spell, by its front matter or by its folder."""
    source, block = claims.source, next(claims.free(), None)
    fields = {}
    if isinstance(block, Fields) and block.is_front_matter:
        try:
            fields = yaml_fields(block.text)
        except BadInput:
            return False  # the monsters' recogniser names the cause
    terms = {key: value for key in ("range", "target", "duration") if isinstance(value := fields.get(key), str)}
    is_tagged = any(re.search(r"\bspells?\b", str(fields.get(key, "")), re.I) for key in ("tags", "type", "category"))
    folders = [source.folder, *source.name.split("/")[:-1]]
    is_filed = claims.is_note and bool(SPELLS.search(folders[-1])) and not SPELLS.search(source.title)
    if not (len(terms) > 1 and ("range" in terms or is_tagged)) and not is_tagged and not is_filed:
        return False
    lines = free_lines(claims)
    heading = lines[0].text if lines and lines[0].level else ""
    body = lines[1:] if heading else lines
    if not terms:
        is_more = any(line.level or line.cells or line.is_item or terms_in(line.text) for line in body)
        if not body or is_more or re.fullmatch("index|readme|contents", source.title, re.I):
            return False
    given = [value for key in ("name", "title") if isinstance(value := fields.get(key), str)]
    name = next(filter(None, [*given, heading, claims.file_title]), "")
    said = [value for key in ("description", "effect", "text") if isinstance(value := fields.get(key), str)]
    said += [
        f"{key.capitalize().replace('_', ' ')}: {value}"
        for key, value in fields.items()
        if isinstance(value, str) and value and value not in (*given, *said) and key not in (*terms, *_FILING)
    ]
    numbers = [number for one in claims.free() for number in one.numbers]
    with claims.entry(numbers):
        found = _spell(claims, 1, name, terms, "\n\n".join([*said, prose(body)]).strip(), new_id())
        grids_within(claims, numbers, found.name)
        claims.claim(numbers, [found.id])
    return True
