"""Rows as a reader met them, and the table that they make."""

from collections.abc import Sequence
from dataclasses import dataclass

from panfire.model.core.errors import BadInput
from panfire.model.core.expression import Expression
from panfire.model.core.records import LINE_LIMIT, NAME_LIMIT
from panfire.model.core.tables import ROW_LIMIT, ROW_NUMBER_LIMIT, RandomTable, Row, fitting_dice
from panfire.model.exchange.faces import Faces
from panfire.model.exchange.findings import Source, quoted
from panfire.model.exchange.titles import Title


@dataclass
class DraftRow:
    line: int
    faces: Faces
    text: str


def in_order(rows: Sequence[tuple[int, str]]) -> list[DraftRow]:
    """Lines that have no numbers of their own."""
    return [DraftRow(line, Faces(at, at), text) for at, (line, text) in enumerate(rows, 1)]


def check_length(source: Source, line: int, rows: int) -> None:
    if rows > ROW_LIMIT:
        raise source.refusal(line, f"a table may have at most {ROW_LIMIT:,} rows.")


def add_table(source: Source, title: Title, drafts: Sequence[DraftRow], numbered: bool = True) -> None:
    check_length(source, drafts[-1].line, len(drafts))
    line, name = drafts[0].line, title.name or source.title
    if len(name) > NAME_LIMIT:
        raise source.refusal(line, f"a table's name may have at most {NAME_LIMIT} characters.")
    rows = [_row(source, draft) for draft in drafts]
    dice = title.dice
    if dice in ("1d66", "1d88", "1d44", "1d666") and "*" in (by_digits := fitting_dice(rows)):
        dice = by_digits
    if min(row.low for row in rows) == 0 and dice == f"1d{max(row.high for row in rows) + 1}":
        dice += "-1"  # percentile dice read as 00 to 99
    try:
        lowest, highest = Expression(dice or fitting_dice(rows)).span()
    except BadInput as error:
        raise source.refusal(line, f"the die of {quoted(name)} cannot be rolled. {error}") from error
    if not numbered and highest - lowest + 1 == len(rows) and highest <= ROW_NUMBER_LIMIT:
        rows = [row.but(low=at, high=at) for at, row in enumerate(rows, lowest)]
    last = max(row.low for row in rows)
    for at, draft in enumerate(drafts):
        if draft.faces.open == "up" and draft.faces.low == last:
            rows[at] = rows[at].but(high=min(max(rows[at].high, highest), ROW_NUMBER_LIMIT))
        elif draft.faces.open == "down":
            rows[at] = rows[at].but(low=max(min(rows[at].low, lowest if dice else 1), -ROW_NUMBER_LIMIT))
    if not dice:
        dice = fitting_dice(rows)
        if not dice.startswith("1d") or "+" in dice:
            source.warn(line, f"{quoted(name)} names no die, so {dice} was chosen to fit its rows.")
    rows.sort(key=lambda row: row.low)
    source.add_table(line, RandomTable(name=name, dice=dice, rows=tuple(rows), source=source.name[:NAME_LIMIT]))


def _row(source: Source, draft: DraftRow) -> Row:
    low, high = draft.faces[:2]
    if low > high:
        raise source.refusal(draft.line, f"the range {low}–{high} runs backwards.")
    if max(-low, high) > ROW_NUMBER_LIMIT:
        raise source.refusal(draft.line, f"a row's number may be at most {ROW_NUMBER_LIMIT:,}.")
    if len(draft.text) > LINE_LIMIT:
        raise source.refusal(draft.line, f"a row may have at most {LINE_LIMIT:,} characters.")
    return Row(low=low, high=high, text=draft.text)
