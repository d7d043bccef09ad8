"""Tables in rows and columns, from a spreadsheet or from Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from panfire.model.exchange.drafts import DraftRow, add_table, check_length
from panfire.model.exchange.faces import Faces, faces_in, is_date, roll_trouble
from panfire.model.exchange.findings import Source, quoted
from panfire.model.exchange.titles import Caption, Title, heads_numbers, split_title, title_in

COLUMN_LIMIT = 256
CELL_LIMIT = 200_000
# A spreadsheet counts days from 1900. These are the years 2000 to 2099.
_DAY_NUMBERS = range(36_526, 73_051)
_FOOTER = re.compile(r"total|sum|source|note|credit|\*", re.I)
_WEIGHT = re.compile(r"weight|chance|probability|frequency|odds|percent(?:age)?|%", re.I)
_LOWER_END = re.compile(r"min|minimum|low|from", re.I)
_UPPER_END = re.compile(r"max|maximum|high|to", re.I)


class GridRow(NamedTuple):
    line: int
    cells: Sequence[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def check_cells(source: Source, line: int, cells: int) -> None:
    if cells > CELL_LIMIT:
        raise source.refusal(line, f"a sheet may have at most {CELL_LIMIT:,} cells. Delete some columns.")


def has_rolls(rows: Sequence[GridRow]) -> bool:
    return _roll_column(_turned(_weighted(Source(), [row for row in rows if any(row.cells)]))) is not None


def read_grid(source: Source, rows: Sequence[GridRow], above: Title) -> bool:
    """Add the grid's tables. False if it has no column or row of rolls."""
    rows = [row for row in rows if any(row.cells)]
    if wide := next((row for row in rows if any(row.cells[COLUMN_LIMIT:])), None):
        raise source.refusal(wide.line, f"a table may have at most {COLUMN_LIMIT} columns.")
    rows = _turned(_weighted(source, rows))
    column = _roll_column(rows)
    if column is None:
        return False
    sections = list(_sections(source, rows, column))
    if not sections:
        _check_header(source, rows, column)
        return False
    for captions, body in sections:
        _check_header(source, captions, column)
        _read_section(source, captions, body, column, above)
        above = Title()
    return True


def _check_header(source: Source, captions: Sequence[GridRow], column: int) -> None:
    """Below the heading of the rolls, a result with no roll is a row gone wrong."""
    for header, row in pairwise(captions):
        roll = row.cell(column)
        if heads_numbers(header.cell(column)) and len(row.filled) > bool(roll) and not heads_numbers(roll):
            raise source.refusal(row.line, roll_trouble(roll) if roll else f"{quoted(row.filled[0])} has no roll.")


def _width(rows: Sequence[GridRow]) -> int:
    return min(max((len(row.cells) for row in rows), default=0), COLUMN_LIMIT)


def _run(cells: Sequence[str]) -> list[Faces]:
    """The cells' faces, if each follows on from the one before."""
    run: list[Faces] = []
    for cell in cells:
        faces = faces_in(cell)
        if faces is None or (run and faces.after(run[-1]).low != run[-1].high + 1):
            return []
        run.append(faces.after(run[-1] if run else None))
    return run


def _weighted(source: Source, rows: list[GridRow]) -> list[GridRow]:
    """With ranges in place of weights, if a column of those stands beside one of results."""
    heads = rows[0].cells if len(rows) > 2 and len(rows[0].filled) == 2 else ()
    x = next((x for x, head in enumerate(heads) if _WEIGHT.fullmatch(head)), None)
    if x is None or not all(re.fullmatch(r"[1-9][0-9]{0,3} ?%?", row.cell(x)) for row in rows[1:]):
        return rows
    tops = list(accumulate((int(row.cell(x).rstrip(" %")) for row in rows[1:]), initial=0))
    if heads[x] == "%" and tops[-1] != 100:
        return rows  # percentile rolls
    source.warn(rows[0].line, f"the column {quoted(heads[x])} was read as weights, which add up to {tops[-1]:,}.")
    rolls = [f"d{tops[-1]}", *(f"{low + 1}-{high}" for low, high in pairwise(tops))]
    return [GridRow(line, [roll, *cells[:x], *cells[x + 1 :]]) for roll, (line, cells) in zip(rolls, rows, strict=True)]


def _turned(rows: list[GridRow]) -> list[GridRow]:
    """With any table that runs across the page stood upright."""
    upright: list[GridRow] = []
    taken = -1
    for at, row in enumerate(rows):
        if at == taken:
            continue
        cells = row.filled[heads_numbers(row.filled[0]) :]
        below = rows[at + 1] if at + 1 < len(rows) else None
        # Numbers side by side may as well be a roll and its results, as they are below another roll.
        across = len(cells) > 1 and not (at - 1 > taken and faces_in(rows[at - 1].filled[0]))
        across = across and all(faces_in(cell) or is_date(cell) for cell in cells)
        if across and below and len(below.filled) > 1 and not faces_in(below.filled[0]):
            upright += [GridRow(row.line, (cell, below.cell(x))) for x, cell in enumerate(row.cells) if cell]
            taken = at + 1
        else:
            upright.append(row)
    return upright


def _roll_column(rows: Sequence[GridRow]) -> int | None:
    """The column that is headed by a die, or else the first that counts like one. Prices do neither."""
    columns = [(x, cells) for x in range(_width(rows)) if (cells := [row.cell(x) for row in rows if row.cell(x)])]
    for x, cells in columns:
        if any(heads_numbers(head) and (faces_in(cell) or is_date(cell)) for head, cell in pairwise(cells[:20])):
            return x
    for at, (x, cells) in enumerate(columns if len(columns) > 1 else []):
        numbers = [cell for cell in cells if faces_in(cell) or is_date(cell)]
        if at == 0 and len(numbers) >= max(2, len(cells) / 3):
            return x
        if len(numbers) > 2 and (run := _run(numbers)) and run[0].low <= 2:
            return x
    headed = (x for x, cells in columns if split_title(cells[0][:100]).dice or cells[0].casefold() == "roll")
    return next((x for x in headed if len(columns) > 1), None)


def _sections(source: Source, rows: Sequence[GridRow], column: int) -> Iterator[tuple[list[GridRow], list[GridRow]]]:
    """Each table in a sheet: the rows above its first roll, and its own."""
    captions: list[GridRow] = []
    body: list[GridRow] = []
    between: list[GridRow] = []
    seen: set[int] = set()
    last = None
    for row in rows:
        if is_date(row.cell(column)) and (body or len(row.filled) > 1):
            raise source.refusal(row.line, roll_trouble(row.cell(column)))
        faces = faces_in(row.cell(column))
        if faces is None:
            between.append(row)
            continue
        faces = faces.after(last)
        again = faces.low in seen or (last is not None and faces.low < last.low)
        if body and again and (between or (faces.low == min(seen) and len(seen) > 1)):
            yield captions, body
            body, seen = [], set()
        if not body:
            captions = between
        else:
            if between and last and faces.low > last.high + 1 and not between[0].cell(column):
                raise source.refusal(between[0].line, f"{quoted(between[0].filled[0])} has no roll.")
            _settle(source, between, captions, body, column, inside=True)
        between, last = [], faces
        seen.add(faces.low)
        body.append(row)
        check_length(source, row.line, len(body))
    if body:
        _settle(source, between, captions, body, column, inside=False)
        yield captions, body


def _settle(
    source: Source, strays: list[GridRow], captions: list[GridRow], body: list[GridRow], column: int, inside: bool
) -> None:
    """Deal with rows that have no roll, inside a table or at its foot."""
    for row in strays:
        roll = row.cell(column)
        if captions and row.filled == captions[-1].filled:
            continue  # the header again, on a new page
        if roll and len(row.filled) > 1 and (inside or not _FOOTER.match(roll)):
            raise source.refusal(row.line, roll_trouble(roll))
        result = next((row.cell(x) for x, cell in enumerate(body[-1].cells) if cell and x != column), "")
        if result and not roll and not inside and row.line == body[-1].line + 1 and not _FOOTER.match(result):
            raise source.refusal(row.line, f"{quoted(row.filled[0])} has no roll.")
        if not roll and inside:
            joined = [f"{body[-1].cell(x)} {row.cell(x)}".strip() for x in range(_width([body[-1], row]))]
            body[-1] = GridRow(body[-1].line, joined)
            source.warn(row.line, f"{quoted(row.filled[0])} has no roll, and was joined to the row above.")
        else:
            _leave_out(source, row)


def _leave_out(source: Source, row: GridRow) -> None:
    source.warn(row.line, f"{quoted(row.filled[0])} has no roll, and was left out.")


def _read_section(source: Source, captions: list[GridRow], body: list[GridRow], first: int, above: Title) -> None:
    header = GridRow(0, ())
    if (
        len(captions) > 1
        and len(captions[-1].filled) == 1
        and len(captions[-2].filled) > 1
        and heads_numbers(captions[-2].cell(first))
    ):
        *captions, below = captions
        _leave_out(source, below)
    if captions and (len(captions[-1].filled) > 1 or heads_numbers(captions[-1].filled[0])):
        *captions, header = captions
        if header.cell(first)[:1].isdigit() and not split_title(header.cell(first)).dice:
            raise source.refusal(header.line, roll_trouble(header.cell(first)))
        if (head := header.cell(first)) and not heads_numbers(head) and not split_title(head).dice:
            source.warn(header.line, f"the column {quoted(head)} was read as the rolls.")
    title = title_in([Caption(row.line, " ".join(row.filled)) for row in captions if _is_title(row)])
    for row in captions:
        if row.line not in title.lines:
            _leave_out(source, row)
    title = title.over(above)
    used = [x for x in range(_width(body)) if any(row.cell(x) for row in body)]
    if len(used) < 2:
        raise source.refusal(body[0].line, "these rolls have no results beside them.")
    starts = _starts(header, body, first, used)
    tables: list[tuple[Title, list[DraftRow]]] = []
    for start, end in pairwise([*starts, COLUMN_LIMIT]):
        results = [x for x in used if x != start and (start if start != first else -1) < x < end]
        upper = _upper_end(header, body, start, results)
        results = [x for x in results if x != upper]
        if upper is not None and not results:
            raise source.refusal(body[0].line, "these rolls have no results beside them.")
        source.findings.has_columns |= len(results) > 1
        # Columns that each name a die are rolled one by one.
        dice = {x: split_title(header.cell(x)[:100]).dice for x in results}
        are_apart = bool(results[1:]) and all(dice.values())
        groups = [[x] for x in results] if (source.split_columns or are_apart) and results else [results]
        for group in groups:
            # Its first part, if the table is folded.
            before = tables[-len(groups)][1] if start != first and len(tables) >= len(groups) else []
            rows = _rows(
                source, _labelled(header, body, group), start, upper, group, before[-1].faces if before else None
            )
            if before and {row.faces.low for row in rows}.isdisjoint(row.faces.low for row in before):
                before.extend(rows)
                continue
            heads = [header.cell(x) for x in group if header.cell(x)]
            if len(group) > 1:
                columns = f"the columns {quoted(', '.join(heads), 80)}" if heads[1:] else f"{len(group)} columns"
                source.warn(header.line or body[0].line, f"{columns} were joined into one result.")
            name = split_title(heads[0]).name if heads else ""
            if are_apart:
                rows = [row for row in rows if row.text]
            tables.append((Title(name, dice[group[0]] if are_apart else split_title(header.cell(start)).dice), rows))
    for own, rows in tables:
        name = (own.name or title.name) if len(tables) > 1 else (title.name or own.name)
        add_table(source, Title(name, own.dice or title.dice), rows)


def _labelled(header: GridRow, body: list[GridRow], results: list[int]) -> list[GridRow]:
    """Once an empty cell is skipped, only its heading tells which column a result came from."""
    skips = any(not row.cell(x) and row.cell(after) for row in body for x, after in pairwise(results))
    if not skips or not all(header.cell(x) for x in results):
        return body
    return [
        GridRow(line, [f"{header.cell(x)}: {cell}" if cell and x in results else cell for x, cell in enumerate(cells)])
        for line, cells in body
    ]


def _is_title(row: GridRow) -> bool:
    """One cell, perhaps with the die in another."""
    return sum(not heads_numbers(cell) for cell in row.filled) <= 1


def _starts(header: GridRow, body: list[GridRow], first: int, used: list[int]) -> list[int]:
    """The columns of rolls, when a long table is folded or several stand side by side."""
    starts = [first]
    for x in used[:-1]:
        cells = [row.cell(x) for row in body if row.cell(x)]
        if not any(starts[-1] < other < x for other in used):
            continue
        before = [faces.high for row in body if (faces := faces_in(row.cell(starts[-1])))]
        follows = (top := faces_in(cells[0])) is not None and top.low == max(before, default=0) + 1
        mostly = sum(bool(faces_in(cell) or is_date(cell)) for cell in cells) * 2 > len(cells)
        head = header.cell(x)
        if mostly and (
            follows or (head and head == header.cell(first)) or (heads_numbers(head) and split_title(head).dice)
        ):
            starts.append(x)
    return starts


def _upper_end(header: GridRow, body: list[GridRow], start: int, results: list[int]) -> int | None:
    """The column that holds the other end of each range."""
    is_lower = _LOWER_END.fullmatch(header.cell(start))
    headed = (x for x in results if _UPPER_END.fullmatch(header.cell(x)) and (is_lower or x == start + 1))
    if (upper := next(headed, None)) is not None and (is_lower or len(results) > 1):
        return upper
    is_bare = len(results) > 1 and results[0] == start + 1 and not header.cell(start + 1)
    return start + 1 if is_bare and _run([f"{row.cell(start)}-{row.cell(start + 1)}" for row in body]) else None


def _rows(
    source: Source, body: list[GridRow], start: int, upper: int | None, results: list[int], last: Faces | None
) -> list[DraftRow]:
    rows = []
    for row in body:
        roll, text = row.cell(start), " — ".join(row.cell(x) for x in results if row.cell(x))
        if not roll and not text:
            continue
        ends: list[Faces] = []
        for cell in [roll, row.cell(upper)] if upper is not None and row.cell(upper) else [roll]:
            if (faces := faces_in(cell)) is None:
                raise source.refusal(row.line, roll_trouble(cell) if cell else f"{quoted(text)} has no roll.")
            if faces.low == faces.high and faces.low in _DAY_NUMBERS and (not last or faces.low - last.high > 30_000):
                raise source.refusal(row.line, roll_trouble(cell))
            if ends and faces.high == 0 < ends[0].low:
                faces = Faces(top := 10 ** len(str(ends[0].low)), top)  # a spreadsheet writes 00 as 0
            ends.append(faces.after(ends[0] if ends else last))
        last = ends[0]._replace(high=ends[-1].high)
        rows.append(DraftRow(row.line, last, text))
    return rows
