"""Grids that are rolled with two dice in turn, or with signed ones, rewritten with one plain column of rolls."""

import re
from collections.abc import Sequence
from itertools import pairwise

from panfire.model.exchange.faces import Faces, faces_in
from panfire.model.exchange.findings import Source
from panfire.model.exchange.grids import GridRow
from panfire.model.exchange.titles import heads_numbers, split_title

_Pair = tuple[int, Faces, Faces, Sequence[str]]  # a line, both rolls and the results


def straightened(source: Source, rows: Sequence[GridRow]) -> list[GridRow]:
    top = next((at for at, row in enumerate(rows[:5]) if len(row.filled) > 1), None)
    if top is None or len(rows) < top + 3:
        return list(rows)
    above, head, body = rows[:top], rows[top], rows[top + 1 :]
    if pairs := _two_columns(head, body):
        return [*above, *_on_one_die(source, GridRow(head.line, head.cells[2:]), pairs)]
    if pairs := _matrix(head, body):
        name = split_title(head.cell(0)).name if not re.search(r"[/\\]", head.cell(0)) else ""
        return [*above, *_on_one_die(source, GridRow(head.line, [name]), pairs)]
    if split_title(head.cell(0)[:100]).dice and not any(row.cell(0) for row in body):
        source.warn(head.line, "the column of rolls is empty, so the rows were counted from 1.")
        body = [GridRow(row.line, [str(at), *row.cells[1:]]) for at, row in enumerate(body, 1)]
    if heads_numbers(head.cell(0)):
        body = [GridRow(row.line, [re.sub(r"\+(?=[0-9])", "", row.cell(0)), *row.cells[1:]]) for row in body]
    return [*above, head, *body]


def by_column(rows: Sequence[GridRow]) -> list[tuple[str, list[GridRow]]]:
    """Where Forest and Swamp each have their own rolls for the same results: each one's heading, and its grid."""
    head, body = rows[0], rows[1:]
    rolls = {x: [row for row in body if row.cell(x).strip("-–— ")] for x in range(len(head.cells))}
    faces = {x: _counts([row.cell(x) for row in own]) for x, own in rolls.items() if head.cell(x)}
    rolls = {x: own for x, own in rolls.items() if faces.get(x)}
    tops = {faces[x][-1].high for x in rolls}
    results = [x for x in range(len(head.cells)) if x not in rolls]
    are_unlike = len({tuple(row.cell(x) for row in body) for x in rolls}) > 1
    if len(tops) != 1 or not are_unlike or not results or any(heads_numbers(head.cell(x)) for x in rolls):
        return []
    top = GridRow(head.line, [f"d{tops.pop()}", *map(head.cell, results)])
    return [
        (split_title(head.cell(x)).name, [top, *(GridRow(r.line, [r.cell(x), *map(r.cell, results)]) for r in own)])
        for x, own in rolls.items()
    ]


def _counts(cells: Sequence[str]) -> list[Faces]:
    """Their faces, if they run from 1 with no gap."""
    run = [faces for cell in cells if (faces := faces_in(cell))]
    follows = all(below.low == above.high + 1 for above, below in pairwise(run))
    is_sound = len(run) == len(cells) > 1 and all(faces.low <= faces.high <= 100 for faces in run)
    return run if is_sound and follows and run[0].low == 1 else []


def _two_columns(head: GridRow, body: Sequence[GridRow]) -> list[_Pair]:
    """The first die picks a group of rows, and the second a row in it."""
    if not all(heads_numbers(head.cell(x)) or split_title(head.cell(x)[:100]).dice for x in (0, 1)):
        return []
    groups: list[list[GridRow]] = []
    for row in body:
        if not groups or row.cell(0) not in ("", groups[-1][0].cell(0)):
            groups.append([])
        groups[-1].append(row)
    firsts = _counts([group[0].cell(0) for group in groups])
    seconds = [_counts([row.cell(1) for row in group]) for group in groups]
    if not firsts or not all(seconds) or len({run[-1].high for run in seconds}) > 1:
        return []
    return [
        (row.line, first, second, row.cells[2:])
        for group, first, run in zip(groups, firsts, seconds, strict=True)
        for row, second in zip(group, run, strict=True)
    ]


def _matrix(head: GridRow, body: Sequence[GridRow]) -> list[_Pair]:
    """One die down the side, and one across the top."""
    across = _counts([cell for cell in head.cells[1:] if cell])
    down = _counts([row.cell(0) for row in body]) if across and not faces_in(head.cell(0)) else []
    pairs: list[_Pair] = [
        (row.line, first, second, [row.cell(x)])
        for row, first in zip(body, down, strict=False)
        for x, second in enumerate(across, 1)
    ]
    # A grid of numbers is for looking things up.
    return pairs if sum(bool(faces_in(cells[0])) for *_, cells in pairs) * 2 < len(pairs) else []


def _on_one_die(source: Source, head: GridRow, pairs: Sequence[_Pair]) -> list[GridRow]:
    down, across = pairs[-1][1].high, pairs[-1][2].high
    if down == across and down in (4, 6, 8) and len(pairs) == down * across:
        rows = [GridRow(line, [f"{first.low}{second.low}", *cells]) for line, first, second, cells in pairs]
        return [GridRow(head.line, [f"d{down}{across}", *head.cells]), *rows]
    source.warn(head.line, f"a d{down} and a d{across} became one d{down * across}, with the same chances.")
    rows, top = [GridRow(head.line, [f"d{down * across}", *head.cells])], 0
    for line, first, second, cells in pairs:
        ways = (first.high - first.low + 1) * (second.high - second.low + 1)
        rows.append(GridRow(line, [f"{top + 1}-{top + ways}", *cells]))
        top += ways
    return rows
