"""What a class's reading missed. These look at the result, so they serve for layouts that nothing here knows."""

import re
from collections.abc import Iterator, Sequence

from panfire.model.core.words import listed
from panfire.model.core.written_class import WrittenAbility, WrittenClass
from panfire.model.exchange.documents.homebrew.letters import DELTA, delta_names, letter_of, lettered_lines
from panfire.model.exchange.documents.homebrew.lines import SHORT, Line, opening, without_brackets
from panfire.model.exchange.documents.homebrew.sections import LISTS, kind_at, section_at
from panfire.model.exchange.documents.homebrew.templates import TemplateReader
from panfire.model.exchange.findings import quoted

_START_LABEL = re.compile(r"start(?:ing|s)?\b(?! with)|.*\b(?:skills?|professions?|careers?|backgrounds?)$", re.I)
_STARTS_WITH = re.compile(r"\b(?:start|begin)s? (?:play |the game )?with (?:an?|[0-9]+) ", re.I)
_CHOICE = re.compile(r"\b(?:either|or|any|choose|choice|random|roll)\b", re.I)
_SEVERAL = re.compile(r"\b(?:choose|pick|roll) (?:two|three|four|twice|[2-9])\b", re.I)
_NAMES_SHOWN = 5


def faults_of(written: WrittenClass, lines: Sequence[Line], left: Sequence[Line]) -> Iterator[tuple[int, str]]:
    """Each with its line. `left` are those of its lines that no part of it has taken."""
    first, name = lines[0].number, quoted(written.name)
    if untold := [one.name for template in written.templates for one in template.abilities if _is_untold(one)]:
        yield first, f"in {name}, no text was found for {_some(untold)}."
    empty = [letter_of(step) for step, template in enumerate(written.templates) if not any(template)]
    if empty and len(written.templates) > 1:
        yield first, f"in {name}, nothing was found for template {listed(empty)}."
    if choices := [thing for thing in written.things if _CHOICE.search(without_brackets(thing))]:
        yield first, f"in {name}, {_some(choices)} may be a choice, but a member gets it as it is written."
    for line in lines:
        kind = kind_at(line)
        if kind == "skills" and _SEVERAL.search(line.whole[:SHORT]):
            yield line.number, f"a member of {name} starts with one of these Skills, and not several."
        sides = re.search(r"\b1?d([0-9]+)\b", line.whole[:40]) if kind in ("skills", "mishaps") else None
        if sides and (count := len(getattr(written, kind))) not in (0, int(sides[1])):
            yield line.number, f"{quoted(line.whole)} names a d{sides[1]}, but gave {count} {LISTS[kind]}."
    if deltas := [line for line in left if DELTA.match(line.text)]:
        called = f" They are {_some(names)}." if (names := delta_names(deltas)) else ""
        yield deltas[0].number, f"the Δ templates of {name} stay as text, since no level brings them.{called}"
    if len({line.number for line in lines}) < len(lines) - 2:
        yield first, f"{name} was run together in a paragraph, so check where its parts begin and end."
    if strays := [left[one.at] for one in lettered_lines(left) if one.step and one.rest]:
        yield strays[0].number, f"{quoted(strays[0].whole)} may be a template, but stays as text."
    for line in left:
        if not line.faces and (what := _missed_part(written, line)):
            yield line.number, f"{quoted(line.whole)} was not read as {what}, and stays as text."


def guesses_of(written: WrittenClass, reader: TemplateReader) -> Iterator[tuple[int, str]]:
    for line, name in reader.guesses:
        yield line.number, f"{quoted(line.whole)} was taken for the text of {quoted(name)}."
    for line in reader.strays:
        yield line.number, f"{quoted(line.whole)} is in no template of {quoted(written.name)}, and stays as text."


def _missed_part(written: WrittenClass, line: Line) -> str:
    if (section := section_at(line)) and section.kind in LISTS:
        is_none = section.rest.strip(". ").lower() in ("none", "nothing")
        return "" if is_none or getattr(written, section.kind) else f"a list of {LISTS[section.kind]}"
    label, _ = opening(line) or ("", "")
    if _START_LABEL.match(without_brackets(label)) and not (written.skills and written.things):
        return "starting things or Skills"
    return "starting things" if not written.things and _STARTS_WITH.search(line.whole[:SHORT]) else ""


def _is_untold(ability: WrittenAbility) -> bool:
    """ "+1 to hit" says it all."""
    return not ability.text and not re.search(r"[0-9]", ability.name) and ability.name.count(" ") < 7


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return listed([*map(quoted, names[:_NAMES_SHOWN]), *([f"{more:,} more"] if more > 0 else [])])
