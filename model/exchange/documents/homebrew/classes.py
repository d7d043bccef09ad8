"""The recogniser of GLOG classes: templates and their abilities, starting things, Skills, spells, mishaps and dooms."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from panfire.model.core.entries import link_to
from panfire.model.core.records import LINE_LIMIT, NAME_LIMIT, TEXT_LIMIT, clipped
from panfire.model.core.words import counted, folded
from panfire.model.core.written_class import WrittenAbility, WrittenClass, WrittenTemplate
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.homebrew.class_bounds import ClassLines, class_lines
from panfire.model.exchange.documents.homebrew.class_checks import faults_of, guesses_of
from panfire.model.exchange.documents.homebrew.class_parts import read_parts
from panfire.model.exchange.documents.homebrew.letters import gives_magic_dice
from panfire.model.exchange.documents.homebrew.lines import Line, free_lines, numbers_of, prose, unwrapped
from panfire.model.exchange.documents.homebrew.run_together import parted
from panfire.model.exchange.documents.homebrew.spells import take_spells
from panfire.model.exchange.documents.homebrew.templates import DraftTemplate, TemplateReader
from panfire.model.exchange.documents.homebrew.terms import terms_in
from panfire.model.exchange.findings import FoundClass, FoundSpell, quoted

# Most notes have no line that could open a template or a school, and are not looked at further.
_HINT = re.compile(
    r"\bB\b|\bMD\b|^\W*A\W\W|(?i:template|\b(?:level|tier|rank) 2|(?:each|per|2nd) level"
    r"|abilities|levels|magic di|\bperk|\bboon|glog|class|starting)"
)
_EACH_TEMPLATE = re.compile(
    r"(?:MD|magic di(?:c?e))\b[^.]{0,60}\b(?:per|each|every)\b"
    r"(?! (?:[2-9]|two|other|second|even|odd))[^.]{0,30}\b(?:template|level)",
    re.I,
)
_WIZARD_SPELLS = (2, 1, 1, 1)  # that the usual wizard's templates bring
_LIST_LIMIT = 100


def classes(claims: Claims) -> None:
    if not any(_HINT.search(line[:2000]) for line in (claims.file_title, *claims.outline.written)):
        return
    for one in class_lines([*parted(unwrapped(free_lines(claims)))], claims.file_title, may_guess=not claims.is_note):
        numbers = numbers_of(one.lines)
        if (system := claims.source.system) and not system.class_type:
            trouble = f"{quoted(one.name)} is a GLOG class, and {system.title} has no classes."
            claims.fail(claims.source.refusal(numbers[0], trouble), numbers)
        else:
            _take(claims, one)


def class_remarks(claims: Claims) -> None:
    """Once a class's own tables and monsters are claimed, whatever is left among its lines is its text."""
    entries, lines = claims.source.findings.entries, free_lines(claims) if claims.classes else []
    monsters = {one.monster.name for one in claims.source.findings.monsters}
    for at, span, own in claims.classes:
        found = entries[at]
        assert isinstance(found, FoundClass)
        rest = [line for line in lines if line.number in span and not (line.level and line.text in monsters)]
        tables = [link_to(name) for line, names in claims.tables_at.items() if line in span for name in names]
        text = "\n\n".join(filter(None, [found.written.text, prose(rest), "\n".join(tables)]))
        if len(text) > TEXT_LIMIT:
            text, rest = found.written.text[:TEXT_LIMIT], []  # the lines stay free, and so are named
        entries[at] = replace(found, written=found.written._replace(text=text))
        claims.claim([*own, *numbers_of(rest)], [found.id])


def _take(claims: Claims, one: ClassLines) -> None:
    source, lines, first = claims.source, one.lines, one.lines[0].number
    lettered = {line.at for line in one.lettered}
    parts = read_parts(lines, lettered, one.title, one.is_school)
    reader = TemplateReader(lines, one.lettered, parts.used)
    texts = {at for at, line in enumerate(lines) if reader.opens_ability(line) and not _opens_spell(lines, at)}
    spells = _own_spells(claims, lines, parts.used, lettered | texts)
    templates = _completed(claims, one, reader.read(), bool(spells))
    for gift in parts.gifts:
        reader.give(templates[0], gift)
    left = [line for at, line in enumerate(lines) if at not in parts.used]
    long: list[str] = []
    written = WrittenClass(
        one.name[:NAME_LIMIT],
        tuple(_finished(template, long) for template in templates),
        tuple(_fitted(parts.lists.get("skills", []), NAME_LIMIT, long)),
        tuple(_fitted(parts.lists.get("things", []), LINE_LIMIT, long)),
        tuple(_fitted(parts.lists.get("mishaps", []), LINE_LIMIT, long)),
        tuple(_fitted(parts.lists.get("dooms", []), LINE_LIMIT, long)),
    )
    if long:
        source.warn(first, f"{quoted(long[0])} is too long for its place, and is whole in the class's text.")
    for doubt in one.doubts:
        source.warn(first, f"{quoted(one.name)} {doubt}.")
    for number, fault in (*parts.guesses, *guesses_of(written, reader), *faults_of(written, lines, left)):
        source.warn(number, fault)
    own = {*numbers_of(lines[at] for at in parts.used)}
    pieces = prose(line for line in left if line.number in own)  # of a line that is claimed for its other pieces
    written = written._replace(text="\n\n".join(filter(None, [pieces, *long])), source=source.name[:NAME_LIMIT])
    own -= claims.taken
    claims.classes.append((len(source.findings.entries), range(first, lines[-1].number + 1), [*own]))
    source.add_entry(first, FoundClass(written, source.place(first), tuple(spells)))
    claims.claim(own)


def _opens_spell(lines: Sequence[Line], at: int) -> bool:
    return bool(lines[at].faces) or any(terms_in(line.text) for line in lines[at : at + 2])


def _own_spells(claims: Claims, lines: Sequence[Line], used: set[int], others: set[int]) -> list[str]:
    """Each stretch of lines between the other parts is read alone, so that a last spell cannot run on into them."""
    entries, ids = claims.source.findings.entries, list[str]()
    before, apart = len(entries), used | others
    for is_other, group in groupby(range(len(lines)), apart.__contains__):
        if not is_other:
            stretch = list(group)
            found, taken = take_spells(claims, [lines[at] for at in stretch], of_class=True)
            ids += found
            used.update(stretch[at] for at in taken)
    # A list of bare names is often followed by their texts.
    spells = [one.spell for one in entries[before:] if isinstance(one, FoundSpell)]
    told = {folded(spell.name) for spell in spells if not spell.is_bare}
    twice = {spell.id for spell in spells if spell.is_bare and folded(spell.name) in told}
    entries[before:] = [one for one in entries[before:] if one.id not in twice]
    return [id for id in ids if id not in twice]


def _completed(
    claims: Claims, one: ClassLines, templates: list[DraftTemplate], has_spells: bool
) -> list[DraftTemplate]:
    """With the magic dice and spells that its author took for granted."""
    line, name = one.lines[0].number, quoted(one.name)
    if not templates and not one.is_school:
        return [DraftTemplate()]
    if not templates:
        usual = f"the usual wizard's: {counted(len(_WIZARD_SPELLS), 'template')}, each with a magic die"
        claims.source.warn(line, f"{name} has no templates of its own, so it got {usual}.")
        return [DraftTemplate([], 1, spells) for spells in _WIZARD_SPELLS]
    if not any(template.magic_dice for template in templates):
        if any(gives_magic_dice(line.whole) and _EACH_TEMPLATE.search(line.whole[:1000]) for line in one.lines):
            for template in templates:
                template.magic_dice = 1
        elif has_spells:
            claims.source.warn(line, f"{name} has spells, but no template was seen to give a magic die.")
    if has_spells and any(one.magic_dice for one in templates) and not any(one.spells for one in templates):
        claims.source.warn(line, f"no template of {name} counts its spells, so the first got two and each other one.")
        for at, template in enumerate(templates):
            template.spells = 1 if at else 2
    return templates


def _finished(template: DraftTemplate, long: list[str]) -> WrittenTemplate:
    names = _fitted([ability.name for ability in template.abilities], NAME_LIMIT, long)
    texts = _fitted([" ".join(ability.words) for ability in template.abilities], LINE_LIMIT, long)
    return WrittenTemplate(tuple(map(WrittenAbility, names, texts)), template.magic_dice, template.spells)


def _fitted(texts: Sequence[str], limit: int, long: list[str]) -> list[str]:
    """What has to be cut goes into `long`, whole."""
    long += [text for at, text in enumerate(texts) if len(text) > limit or at >= _LIST_LIMIT]
    return [clipped(text, limit) for text in texts[:_LIST_LIMIT]]
