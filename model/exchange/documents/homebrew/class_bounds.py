"""Where each class of a document begins and ends, and what it is called."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from panfire.model.core.words import folded
from panfire.model.exchange.documents.homebrew.letters import (
    DELTA,
    Lettered,
    gives_magic_dice,
    lettered_lines,
    unlettered_lines,
)
from panfire.model.exchange.documents.homebrew.lines import SHORT, Line, comma_parts, is_name, named_text
from panfire.model.exchange.documents.homebrew.sections import LISTS, kind_at, section_at, starting_sentence
from panfire.model.exchange.documents.homebrew.terms import terms_in
from panfire.model.exchange.findings import quoted

_ENOUGH = 2  # signs that letters are a class's, and not a quiz's or a map's
_ABOVE = 80  # lines in which its title is looked for
_NEAR = 8  # lines
_DRESSED = re.compile(
    r"^\W*(?:glog|osr)\W+|[ ,:–—-]*[(\[]?\b(?:an? )?(?:(?:glog|osr) (?:\w+ )?)?class(?: for .*)?[)\]]?$"
    r"| ?[(\[](?:glog|[^()]*\bby [^()]*)[)\]]$",
    re.I,
)
_TITLE_PARTS = re.compile(r"[:()\[\]|]| [–—-] |, (?=an? )")
_KIND = re.compile(
    r".*\b(?:glog|osr)\b.*\b(?:class|classis|chassis|school|wizard)"
    r"|(?:(?:an?|new|character|wizard) )*(?:class|school)(?: for .*)?|glog|osr",
    re.I,
)
_GLOG = re.compile(r"\bglog\b|goblin laws", re.I)
_EACH = re.compile(
    r"(?i:\b(?:each|every|per)) (?:((?:[A-Z][\w'’-]+ ){1,3})(?i:template|level)"
    r"|(?i:template|level) (?:of|in) ([A-Z][\w'’-]+)|template)"
)
_DATE = re.compile(r"\b20[0-9]{2}\b")
_NAME_DOUBT = "may have the wrong name, as no line says “Class: …”"


class ClassLines(NamedTuple):
    name: str
    lines: Sequence[Line]
    title: Sequence[int]  # the index of the line that names it, if one does
    lettered: Sequence[Lettered]
    is_school: bool = False
    doubts: Sequence[str] = ()  # what had to be guessed


class _Core(NamedTuple):
    """What makes it a class: its templates, or a school's perk and drawback."""

    first: int
    last: int
    lettered: list[Lettered]
    doubt: str = ""


def class_lines(lines: Sequence[Line], file_title: str, may_guess: bool) -> Iterator[ClassLines]:
    cores = _cores(lines) or (_guessed_cores(lines) if may_guess else [])
    # Letters that make no class, such as an ability's choices, must not end the class above them.
    cores = [
        core for at, (core, one) in enumerate(_classes(lines, cores, file_title)) if _is_class(one, file_title, not at)
    ]
    return (one for _, one in _classes(lines, cores, file_title))


def _classes(lines: Sequence[Line], cores: Sequence[_Core], file_title: str) -> Iterator[tuple[_Core, ClassLines]]:
    starts = [_start(lines, core, cores[at - 1].last + 1 if at else 0) for at, core in enumerate(cores)]
    for core, (start, title), following in zip(cores, starts, [*starts[1:], (len(lines), None)], strict=False):
        own = lines[start : _end(lines, core, title, following[0])]
        lettered = [one._replace(at=one.at - start) for one in core.lettered]
        if title is None:
            name, is_named = _bare(file_title) or _used_name(own) or "Pasted class", bool(file_title)
        else:
            is_named = _is_sure_title(own, name := _name_in(lines[title]), core)
            name = name if is_named else _used_name(own) or name
        doubts = [*filter(None, [core.doubt, "" if is_named else _NAME_DOUBT])]
        is_school = not lettered and not core.doubt
        yield core, ClassLines(name, own, [] if title is None else [title - start], lettered, is_school, doubts)


def _is_class(one: ClassLines, file_title: str, is_first: bool) -> bool:
    above = one.lines[: one.lettered[0].at] if one.lettered else []
    has_head = any(announced(line) or line.level or section_at(line) for line in above)
    is_whole = is_first or has_head or not one.lettered or any(step == 3 for _, step, _ in one.lettered)
    return is_whole and _signs(one.lines, one.lettered, file_title) >= _ENOUGH


def _is_sure_title(lines: Sequence[Line], name: str, core: _Core) -> bool:
    """A first line may as well be a blog's name or a picture's caption."""
    is_alone = not any(line.is_title and not _is_part(line) for line in lines[1:3])
    stands_out = (lines[0].level or is_alone) and name.count(" ") < 3
    return bool(announced(lines[0]) or (stands_out and not core.doubt)) or _is_used(name, lines[1:])


def _used_name(lines: Sequence[Line]) -> str:
    """The one in "for each Drover template"."""
    found = (one[1] or one[2] for line in lines for one in _EACH.finditer(line.whole[:1000]))
    return next(filter(None, found), "").strip()


def _is_used(name: str, lines: Sequence[Line]) -> bool:
    key = folded(name).removeprefix("the ")
    return any(key in folded(line.whole[:1000]) for line in lines)


def _guessed_cores(lines: Sequence[Line]) -> list[_Core]:
    """For a text that has no lettered templates."""
    later = lettered_lines(lines)
    if [one.step for one in later] == [1, 2, 3]:
        first = lines[later[0].at - 1]
        if later[0].at and first.is_title and _is_used(first.text.partition(",")[0], lines[later[-1].at :]):
            doubt = f"has no template A, so {quoted(first.text)} was taken for it"
            return [_Core(later[0].at - 1, later[-1].at, [Lettered(later[0].at - 1, 0, first.text), *later], doubt)]
        return [_Core(later[0].at, later[-1].at, later, "begins at template B")]
    if four := unlettered_lines(lines):
        return [_Core(four[0].at, four[-1].at, four, "has no letters, so four lines of names were taken as A to D")]
    parts = [(at, one.kind) for at, line in enumerate(lines) if (one := section_at(line)) and one.kind in LISTS]
    is_one_class = 0 < len(parts) == len({kind for _, kind in parts}) and parts[0][0] < _ABOVE
    if is_one_class and parts[1:] and any(_GLOG.search(one.whole[:1000]) for one in lines[: min(parts[0][0], _NEAR)]):
        doubt = "shows no templates, so its abilities stay as text. Write each as “A: Parry”"
        return [_Core(parts[0][0], parts[-1][0], [], doubt)]
    return []


def _cores(lines: Sequence[Line]) -> list[_Core]:
    titles = [at for at, line in enumerate(lines) if announced(line)]
    runs: list[list[Lettered]] = []
    for one in lettered_lines(lines):
        if one.step == 3 and one.at and terms_in(lines[one.at - 1].text) and lines[one.at - 1].text[:1] in "RT":
            continue  # "D: 1 hour", under a spell's range and target
        run = runs[-1] if runs else []
        is_parted = bool(run) and any(run[-1].at < at < one.at for at in titles)
        if run and not is_parted and (0 <= one.step - run[-1].step <= 1 or _repeats(run, one)):
            run.append(one)
        elif one.step == 0:
            runs.append([one])
    cores = [
        _Core(run[0].at, run[-1].at, run)
        for run in runs
        if run[-1].step or len(run) > 1 or any(0 < run[0].at - at < _ABOVE for at in titles)
    ]
    apart: list[_Core] = []
    for core in sorted([*cores, *_schools(lines, cores, titles)], key=lambda core: core.first):
        if not apart or core.first > apart[-1].last:
            apart.append(core)
    return apart


def _repeats(run: Sequence[Lettered], one: Lettered) -> bool:
    """Whether it tells in full what an overview has named: "A: Parry. Once a day…"."""
    overview = next((known for known in run if known.step == one.step), None)
    if not overview or not one.rest:
        return bool(overview) and run[1].at == run[0].at + 1 and sum(known.step == one.step for known in run) == 1
    told = folded(one.rest[:SHORT])
    is_same = told == folded(overview.rest[:SHORT]) and "," in told
    names = [folded(part) for part in comma_parts(overview.rest[: 2 * SHORT]) if part[0].isalpha()]
    return not is_same and any(told.startswith(name) for name in names)


def _schools(lines: Sequence[Line], cores: Sequence[_Core], titles: Sequence[int]) -> Iterator[_Core]:
    """A school of wizards gives a perk and a drawback, and leaves its templates to the wizard's rules."""
    kinds = [kind_at(line) for line in lines]
    perks = [at for at, kind in enumerate(kinds) if kind == "perk"]
    for at, following in zip(perks, [*perks[1:], len(lines)], strict=False):
        low = max((title for title in titles if title < at), default=0)
        high = min((title for title in titles if title > at), default=len(lines))
        has_templates = any(low <= core.first < high for core in cores) and sum(low <= one < high for one in perks) == 1
        end = min(following, high, at + _ABOVE)
        near = [*range(at, end), *range(at, max(at - _NEAR, low - 1), -1)]
        drawback = next((one for one in near if kinds[one] == "drawback"), None)
        is_magic = not {"spells", "mishaps", "dooms", "cantrips"}.isdisjoint(kinds[at:end])
        is_magic = is_magic or any(
            re.search(r"(?i)\bwizard|\bMD\b", line.whole) for line in lines[max(at - _NEAR, 0) : end]
        )
        if not has_templates and drawback is not None and is_magic:
            yield _Core(min(at, drawback), max(at, drawback), [])


def announced(line: Line) -> str:
    """The name in "GLOG Class: Salt Witch", "Grave Matters (Class: Salt Witch)" or "Salt Witch, a GLOG class"."""
    if len(line.text) > SHORT or line.faces or line.cells or not re.search("class|school|glog", line.text, re.I):
        return ""
    parts = [part.strip() for part in _TITLE_PARTS.split(line.text) if part.strip()]
    kinds = [at for at, part in enumerate(parts) if _KIND.fullmatch(part)]
    if not kinds:
        return ""
    names = [part for at, part in enumerate(parts) if at not in kinds]
    name = next(iter([*parts[kinds[-1] + 1 :], *names]), "") or _bare(line.text)
    is_other = section_at(line._replace(text=name)) or (not names and name == line.text)
    return _bare(name) if is_name(name) and not is_other else ""


def _bare(title: str) -> str:
    return re.sub(r"^class\b\W*", "", _DRESSED.sub("", title[:SHORT]), flags=re.I).strip(" :/")


def _name_in(line: Line) -> str:
    return announced(line) or _bare(line.text) or line.text


def _start(lines: Sequence[Line], core: _Core, floor: int) -> tuple[int, int | None]:
    """Its first line, and the line that names it."""
    above = range(core.first - 1, max(core.first - _ABOVE, floor) - 1, -1)
    if (title := next((at for at in above if announced(lines[at])), None)) is not None:
        return title, title
    first = core.first
    for at in above:
        section = section_at(lines[at])
        if section and section.kind in ("things", "skills", "perk", "drawback", "templates"):
            first = at
        elif (section and floor) or (lines[at].level and lines[at].level < (lines[first].level or 3)):
            break
    names = [at for at in above if at < first and lines[at].is_title and not _is_part(lines[at])]
    names = [at for at in names if not _DATE.search(lines[at].text)]
    headings = [at for at in names if 0 < lines[at].level < (lines[core.first].level or 7)]
    if headings:
        return headings[0], headings[0]
    names = [at for at in names if not lines[at].text.endswith(":")]
    # Of a blog's date, its title and a picture's caption, the title is the one that the text goes on to use.
    used = [at for at in names if _is_used(_name_in(lines[at]), lines[first : core.last + _ABOVE])]
    names = [at for at in names if lines[at].is_apart or at < 2]
    used = [at for at in used if at in names] or used
    title = next(iter(used or ([at for at in names[-1:] if at < 2] or names)), None)
    return (first if floor or first > _ABOVE else 0, None) if title is None else (title, title)


def _is_part(line: Line) -> bool:
    return bool(section_at(line)) or line.heads_table


def _end(lines: Sequence[Line], core: _Core, title: int | None, limit: int) -> int:
    """Under a heading, a class is its section, and any after it that are plainly its own."""
    level = lines[title].level if title is not None else 0
    named = folded(" ".join(one.rest[: 2 * SHORT] for one in core.lettered))
    for at in range(core.last + 1, limit):
        line = lines[at]
        if line.is_footer:
            return at
        if 0 < line.level <= level:
            is_spell = at + 1 < limit and line.level == level and terms_in(lines[at + 1].text)
            if not (is_spell or section_at(line) or folded(line.text) in named or DELTA.match(line.text)):
                return at
    return limit


def _signs(lines: Sequence[Line], lettered: Sequence[Lettered], file_title: str) -> int:
    if not lettered:
        return _ENOUGH
    sections = [section for line in lines if (section := section_at(line))]
    told = {folded(named[0] if (named := named_text(line)) else line.text[:SHORT]) for line in lines}
    names = [folded(part) for one in lettered for part in comma_parts(one.rest[: 2 * SHORT])]
    titles, text = f"{file_title} {lines[0].whole[:SHORT]}", "\n".join(line.whole[:1000] for line in lines)
    is_four = {one.step for one in lettered} >= {0, 1, 2, 3}
    has_letters = lettered[-1].rest != lines[lettered[-1].at].text
    are_told = is_four and sum(name in told for name in names) >= 3 and len(names) > 4
    sure = (
        _GLOG.search(titles),
        any("start" in section.label.lower() for section in sections),
        any(gives_magic_dice(one.rest) for one in lettered),
        is_four and _EACH.search(text),
        are_told and has_letters,
    )
    likely = (
        re.search(r"\bclass\b", titles, re.I),
        is_four and has_letters and announced(lines[0]),
        are_told,
        _GLOG.search(text),
        re.search(r"\btemplates?\b", text, re.I),
        is_four and any(re.search(r"\+[0-9]", one.rest[:SHORT]) for one in lettered),
        is_four and len(re.findall(r"\b[Yy]ou (?:can|may|gain|get|have)\b", text)) >= 3,
        any(DELTA.match(line.text) for line in lines),
        any(map(starting_sentence, lines)),
        any(re.match("(?:You s|S)tart with ", line.text) for line in lines),
        *(any(section.kind == kind for section in sections) for kind in LISTS),
    )
    return _ENOUGH * any(sure) + sum(map(bool, likely))
