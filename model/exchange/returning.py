"""Merging a sheet that comes back: the file's changes are taken, and those made here meanwhile are kept."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from panfire.model.core.character import Character
from panfire.model.core.goods.money import Currency
from panfire.model.core.secrecy import public_part
from panfire.model.core.system import AnySystem
from panfire.model.exchange.differences import NOTHING, Difference, are_named, by_name, differences
from panfire.model.exchange.sent import Basis

Answer = Literal["replace", "skip"]  # take the file's, or keep the campaign's
_Path = tuple[str, ...]
_Showing = Callable[[Character, Character], list[Difference]]

_ABSENT: Any = object()
_MONEY = ("coins", "small_change")  # one field on the sheet


class Question(NamedTuple):
    """A field that both sides changed, or that the file may only have from an earlier copy."""

    key: str
    differences: list[Difference]  # between keeping it and taking it
    answer: Answer | None


@dataclass(frozen=True)
class SheetMerge:
    sheet: Character  # with the campaign's value wherever a question is open
    taken: list[Difference]  # without a question
    kept: list[Difference]  # the campaign's own changes, from the sheet as it went out
    questions: list[Question]
    warnings: list[str]
    has_news: bool  # the file says something that the last one did not
    as_sent: frozenset[str] = frozenset()  # the keys of questions about a field that is back to what was sent out


class _Sides(NamedTuple):
    """One part of the sheet, in each of its versions."""

    sent: Any
    last: Any
    ours: Any
    theirs: Any

    def part(self, key: str) -> "_Sides":
        return _Sides(*(side.get(key, _ABSENT) if isinstance(side, dict) else _ABSENT for side in self))


def _keyed(items: Any) -> Any:
    """A list by its items' names or, if they have none, by the items themselves."""
    if not isinstance(items, list):
        return items
    if are_named(items):
        return by_name(items)
    wrapped = by_name([{"name": repr(item), "item": item} for item in items])
    return {key: named["item"] for key, named in wrapped.items()}


def _combined(sides: _Sides, takes: Callable[[_Path, _Sides], bool], path: _Path = ()) -> Any:
    """Ours, with theirs in each place that they changed and that `takes` agrees to."""
    _, last, ours, theirs = sides
    if theirs in (last, ours):
        return ours
    if all(isinstance(side, list) for side in (last, ours, theirs)):
        return list(_combined_parts(_Sides(*map(_keyed, sides)), takes, path).values())
    if all(isinstance(side, dict) for side in (last, ours, theirs)):
        return _combined_parts(sides, takes, path)
    return theirs if takes(path, sides) else ours


def _combined_parts(sides: _Sides, takes: Callable[[_Path, _Sides], bool], path: _Path) -> dict[str, Any]:
    _, last, ours, theirs = sides
    they_rearranged = [key for key in theirs if key in last] != [key for key in last if key in theirs]
    keys = theirs | ours if they_rearranged or list(ours) == list(last) else ours | theirs
    parts = {key: _combined(sides.part(key), takes, (*path, key)) for key in keys}
    return {key: part for key, part in parts.items() if part is not _ABSENT}


def _fields(sheet: Character) -> dict[str, Any]:
    fields = sheet.as_merged()
    if all(key in fields for key in _MONEY):
        fields["money"] = tuple(fields.pop(key) for key in _MONEY)
    return fields


class _Merging:
    def __init__(self, system: AnySystem, basis: Basis, here: Character, theirs: Character) -> None:
        self._system, self._here = system, here
        self._sides = _Sides(*map(_fields, (*basis, here, theirs)))
        self.changes: dict[_Path, _Sides] = {}
        _combined(self._sides, self._note)

    def _note(self, path: _Path, sides: _Sides) -> bool:
        self.changes[path] = sides
        return False

    def _fields_with(self, paths: Iterable[_Path]) -> dict[str, Any]:
        taken = set(paths)
        fields = dict(_combined(self._sides, lambda path, _: path in taken))
        return fields | dict(zip(_MONEY, fields.pop("money"), strict=True)) if "money" in fields else fields

    def sheet_with(self, paths: Iterable[_Path]) -> Character | None:
        """None if the rules allow no such sheet."""
        try:
            sheet: Character = self._system.character_type.from_merged(self._fields_with(paths))
        except ValidationError:
            return None
        return sheet

    def allowed(self, paths: list[_Path]) -> list[_Path]:
        """As many of them as make a legal sheet. One may need a later one, as more Defense needs its maximum."""
        if self.sheet_with(paths):
            return paths
        allowed: list[_Path] = []
        for path in (*paths, *paths):
            if path not in allowed and self.sheet_with([*allowed, path]):
                allowed.append(path)
        return allowed

    def told(self, shown: _Showing, before: list[_Path], path: _Path) -> list[Difference]:
        """What taking one more change would do."""
        old, new = self.sheet_with(before), self.sheet_with([*before, path])
        if old and new:
            return shown(old, new)
        ours, theirs = self.changes[path][2:]
        return [Difference.of(self._here, path, *(None if side is _ABSENT else side for side in (ours, theirs)))]


def _shown(system: AnySystem, currency: Currency | None, old: Character, new: Character) -> list[Difference]:
    return differences(system, old, new, old.bookkeeping | old.behind_derived, currency)


def _goes_on(system: AnySystem, basis: Basis, theirs: Character) -> bool:
    """Whether it is the file that came last, edited further: it still has something that was typed then.

    A tick proves nothing, since a fresh copy may well get the same one.
    """
    then, now = (_Merging(system, Basis(basis.sent, basis.sent), basis.sent, one) for one in (basis.last, theirs))
    return any(
        now.changes.get(path) == sides and path[0] not in theirs.bookkeeping and bool not in map(type, sides)
        for path, sides in then.changes.items()
    )


def merge_sheet(
    system: AnySystem,
    basis: Basis,
    here: Character,
    theirs: Character,
    answer: Callable[[str], Answer | None],
    currency: Currency | None = None,
) -> SheetMerge:
    """`answer` is asked about each question, by its key."""
    # A file with no picture wipes none.
    theirs = theirs.but(portrait=theirs.portrait or basis.last.portrait)
    merging = _Merging(system, basis, here, theirs)
    shown = partial(_shown, system, currency)
    as_sent = {path for path, sides in merging.changes.items() if sides.theirs == sides.sent}
    if as_sent and _goes_on(system, basis, theirs):
        as_sent.clear()
    plain, asked, warnings = list[_Path](), list[_Path](), list[str]()
    for path, sides in merging.changes.items():
        is_plain = sides.ours in (sides.sent, sides.last) and path not in as_sent
        (plain if is_plain or path[0] in here.bookkeeping else asked).append(path)
    settled = merging.allowed(plain)
    questions, wanted = [], list(plain)
    for path in asked:
        key = _key(here, path)
        question = Question(key, merging.told(shown, settled, path), answer(key))
        if not question.differences:
            continue
        if question.answer is None and path in as_sent:
            # Either it was changed back, or an earlier copy of the file was filled in.
            question = question._replace(answer="skip")
            warnings += _left_out(here, question.differences, "is back to what was sent out")
        questions.append(question)
        if question.answer == "replace":
            wanted.append(path)
    taken = merging.allowed(wanted)
    for path in wanted:
        if path not in taken:
            warnings += _left_out(here, merging.told(shown, taken, path), "does not fit with the changes made here")
    return SheetMerge(
        merging.sheet_with(taken) or here,
        shown(here, merging.sheet_with(settled) or here),
        _own_changes(system, shown, basis.last, here, theirs),
        questions,
        warnings,
        theirs != basis.last,
        frozenset(_key(here, path) for path in as_sent),
    )


def _key(here: Character, path: _Path) -> str:
    return "/".join((here.id, *path))


def _own_changes(
    system: AnySystem, shown: _Showing, last: Character, here: Character, theirs: Character
) -> list[Difference]:
    """The merge as the other side would see it, with no secret among the changes."""
    if not last.portrait:  # a PDF carries none, though the character may have had one all along
        here = here.but(portrait="")
    last, here, theirs = (public_part(sheet) or sheet for sheet in (last, here, theirs))
    merging = _Merging(system, Basis(last, last), theirs, here)
    alone = [path for path, sides in merging.changes.items() if sides.ours == sides.last]
    return shown(theirs, merging.sheet_with(merging.allowed(alone)) or theirs)


def _left_out(here: Character, found: Iterable[Difference], why: str) -> Iterator[str]:
    for what, ours, there in found:
        if there == NOTHING:
            yield f"{here.label}: {what} “{ours[:60]}” is not in the file, and stays."
        else:
            yield f"{here.label}: {what} “{there[:60]}” {why}, and was left out."
