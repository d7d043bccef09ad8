"""The recognisers of random tables. A list or a grid is one only when it looks meant to be rolled."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from panfire.model.core.errors import BadInput
from panfire.model.core.expression import Expression
from panfire.model.core.table_checks import faults
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import counted
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.grid_shapes import straightened
from panfire.model.exchange.documents.outline import Block, Grid, Heading, ItemList, Paragraph
from panfire.model.exchange.documents.prose_lists import is_key, is_procedure
from panfire.model.exchange.documents.rosters import roster
from panfire.model.exchange.documents.stat_blocks import has_stats, is_stat_line
from panfire.model.exchange.documents.table_names import anchor_of, doubts_about_name, name_the_first, name_the_untitled
from panfire.model.exchange.drafts import add_table, in_order
from panfire.model.exchange.faces import faces_in
from panfire.model.exchange.findings import Anchor, Findings, Source, SpareList, quoted
from panfire.model.exchange.grids import GridRow, read_grid
from panfire.model.exchange.sheets import read_columns
from panfire.model.exchange.titles import Caption, Title, heads_numbers, is_sentence, split_title

_DOCUMENT = 3  # with this many sentences outside its lists, a text is more than a table with a remark
_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "1d30", "1d50", "1d100", "2d6", "3d6", "1d6*10+1d6")
_ROLLED = re.compile(r"\b(?:roll|rolls|die|dice|random|weight|chance|probability|frequency|odds)\b|^%$", re.I)
_COUNTED = re.compile(
    r"(?:\w+ )?(?:level|lvl?|xp|hd|hit dice|ac|room|area|key|hex|year|day|week|score|age|rank|tier|round|turn|page"
    r"|session|step|cr|str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma)s?\.?",
    re.I,
)
_STRIKES = re.compile(r"\+[0-9]+ (?:to )?hit, [0-9]*d[0-9]")
_LABELLED = re.compile(r"[^:.]{1,40}: \S|\[[ xX]\] ")


def rolled_tables(claims: Claims) -> None:
    """Those that show a die, or ranges of rolls."""
    name_the_first(claims)
    name_the_untitled(claims)
    for block in list(claims.free()):  # the lists of one fence share its lines
        if isinstance(block, ItemList):
            claims.done.update([block] if block.is_table else [])
            if block.is_table or _shows_rolls(claims, block) or _has_monsters_among_rows(block):
                _take(claims, block)
        elif isinstance(block, Grid) and _heads_rolls(block) and not roster(block.rows, ""):
            _take(claims, block)


def likely_tables(claims: Claims) -> None:
    """Numbered lists and grids that fit a die, and whatever is all that was pasted. The rest are kept in reserve."""
    blocks = [block for block in claims.free() if isinstance(block, ItemList | Grid)]
    titles = {line for block in blocks for line in block.title.lines}
    prose = [line for block in claims.free() if isinstance(block, Paragraph) for line in block.lines]
    sentences = sum(is_sentence(line.text) or line.text.endswith(".") for line in prose if line.line not in titles)
    count = sum(isinstance(block, ItemList | Grid) for block in claims.outline.blocks)
    is_file_of_lists = claims.outline.is_markdown and bool(claims.source.name) and count > 1
    is_chosen = not claims.is_note and not is_file_of_lists and not claims.has_entries
    if claims.outline.is_markdown and any(id not in claims.table_lines for part in claims.parts for id in part.ids):
        is_chosen = False  # beside monsters, a list is not all that there is
    for block in blocks:
        if isinstance(block, ItemList) and not block.listing.numbered:
            is_described = sum(bool(_LABELLED.match(row.text)) for row in block.listing.rows) * 2 > len(block.lines)
            is_alone = is_chosen and not sentences and not (is_described and claims.source.name)
        else:
            is_alone = is_chosen and sentences < _DOCUMENT
        _judge(claims, block, is_alone)


def fitting_lists(claims: Claims, blocks: Iterable[Block]) -> None:
    """The numbered lists that fit a die, among the blocks that another recogniser is about to claim."""
    for block in blocks:
        if isinstance(block, ItemList) and block.listing.numbered and claims.taken.isdisjoint(block.numbers):
            _judge(claims, block, is_alone=False)


def grids_within(claims: Claims, lines: Collection[int], owner: str) -> None:
    """Those that show a die, among the lines of something else, which keeps its text and lends them its name."""
    blocks = claims.outline.blocks
    start = bisect_left(blocks, min(lines), key=lambda block: block.line)
    for block in blocks[start : bisect_right(blocks, max(lines), key=lambda block: block.line)]:
        if isinstance(block, Grid) and not block.is_sheet and _heads_rolls(block):
            trial = claims.trial()
            try:
                _read(trial, replace(block, title=Title(owner)))
            except BadInput as error:
                claims.source.findings.warnings.append(f"{error} It stays in {quoted(owner)} as text.")
            else:
                _keep(claims, block, trial.findings, (), is_offered=False)


def bare_lists(claims: Claims) -> None:
    """Lines that lost their markers altogether. In a file, only a die in the title tells them from prose."""
    runs = [block.lines for block in claims.free() if isinstance(block, Paragraph | Heading)]
    sentences = sum(is_sentence(line.text) for run in runs for line in run)
    is_bare = all(isinstance(block, Paragraph | Heading) for block in claims.outline.blocks)
    anything = not claims.source.name and is_bare and not claims.taken and (sentences < _DOCUMENT or len(runs) < 3)
    at = 0
    while at < len(runs):
        (first, *rows), at = runs[at], at + 1
        title = Title() if is_sentence(first.text) else split_title(first.text)
        end = at
        if not rows and at < len(runs) and title != Title() and not runs[at][0].heading:
            end += 1
            while title.dice and len(runs[end - 1]) == 1 and end < len(runs) and _is_lone_line(runs[end]):
                end += 1
            rows = [line for run in runs[at:end] for line in run]
        fits = title.dice and (
            _fits(title.dice, len(rows)) or (is_bare and sentences < _DOCUMENT and not claims.is_note)
        )
        if len(rows) < 2 or not (fits or anything):
            continue
        at, trial = end, claims.trial()
        if not title.dice:
            taken = "as the title" if title.name else "as a row too"
            trial.warn(first.line, f"there are no rolls, so each line became a row, with the first {taken}.")
        rows = rows if title != Title() else [first, *rows]
        with claims.entry(row.line for row in rows):
            add_table(trial, title, in_order([(row.line, row.text) for row in rows]), numbered=False)
        _keep(claims, Paragraph(rows), trial.findings, [first.line])


def _is_lone_line(run: Sequence[Caption]) -> bool:
    return len(run) == 1 and not run[0].heading and not split_title(run[0].text[:200]).dice


def _fits(dice: str, rows: int) -> bool:
    with suppress(BadInput):
        low, high = Expression(dice).span()
        return rows == (36 if dice == "1d66" else high - low + 1)
    return False


def _shows_rolls(claims: Claims, block: ItemList) -> bool:
    listing = block.listing
    rows, title = listing.rows, listing.title
    if len(rows) < 2:
        return bool(title.dice) and len(claims.outline.blocks) < 3 and not claims.is_note
    if title.dice:
        # "2d6 rats" above three bullets names a die, but not theirs.
        return _fits(title.dice, len(rows)) or (listing.numbered and not is_key(block))
    follows = sum(below.faces.low == row.faces.high + 1 for row, below in pairwise(rows)) * 2 >= len(rows) - 1
    has_ranges = any(row.faces.low < row.faces.high for row in rows)
    return listing.numbered and has_ranges and follows and rows[0].faces.low <= 3 and not is_key(block)


def _has_monsters_among_rows(block: ItemList) -> bool:
    """A list of stat lines alone is a bestiary. With other rows too, it is a table of encounters."""
    rows = block.listing.rows
    monsters = sum(is_stat_line(row.text) for row in rows) if block.listing.numbered else 0
    is_short = all(len(row.text) < 300 for row in rows)
    return 0 < monsters < len(rows) and is_short and not is_key(block) and rows[0].faces.low == 1


def _heads_rolls(grid: Grid) -> bool:
    heads = [cell for row in grid.rows[: 20 if grid.is_sheet else 1] for cell in row.cells]
    is_headed = any(heads_numbers(head) and (split_title(head).dice or _ROLLED.search(head)) for head in heads)
    first = grid.rows[0].cell(0) if grid.rows else ""
    if grid.columns_of_rolls:
        return True
    if _COUNTED.fullmatch(first) and not is_headed:
        return False
    has_numbers = any(faces_in(cell) for row in grid.rows[:30] for cell in row.cells)
    has_numbers = has_numbers or (is_headed and not any(row.cell(0) for row in grid.rows[1:]))
    return (is_headed and has_numbers) or bool(has_numbers and (grid.title.dice or split_title(first[:100]).dice))


def _read(trial: Source, block: ItemList | Grid) -> bool:
    """False for a grid that has no rolls."""
    if isinstance(block, Grid) and block.columns_of_rolls:
        for heading, rows in block.columns_of_rolls:
            read_grid(trial, rows, Title(": ".join(filter(None, (block.title.name, heading)))))
        return True
    if isinstance(block, Grid):
        is_table = read_grid(trial, straightened(trial, block.rows), block.title)
        unrolled = [(row.line, row.cells[1:]) for row in block.rows] if is_table and trial.wants_monsters else []
        _warn_of_monsters(
            trial, block, len(roster(unrolled, "")) or sum(has_stats(" ".join(row)) for _, row in unrolled)
        )
        return is_table
    listing = block.listing
    if listing.trouble:
        raise listing.trouble
    add_table(trial, listing.title, listing.rows, listing.numbered)
    for line, doubt in dict.fromkeys(listing.doubts):
        trial.warn(line, doubt)
    _warn_of_monsters(trial, block, sum(has_stats(row.text) or bool(_STRIKES.search(row.text)) for row in listing.rows))
    return True


def _warn_of_monsters(trial: Source, block: ItemList | Grid, count: int) -> None:
    if count and trial.wants_monsters:
        stay = counted(count, "stat line stays", "stat lines stay")
        trial.warn(block.line, f"{stay} in this table. For NPCs, import the stat lines without their rolls.")


def _take(claims: Claims, block: ItemList | Grid) -> None:
    trial = claims.trial()
    try:
        _read(trial, block)
    except BadInput as error:
        if isinstance(block, Grid) and len(pieces := _stacked(block)) > 1:
            for piece in pieces:
                _take(claims, piece)
        else:
            claims.fail(error, [*block.numbers, *block.title.lines])
        return
    # A generator's code stays on its page.
    _keep(claims, block, trial.findings, block.title.lines, not (isinstance(block, ItemList) and block.is_table))


def _stacked(grid: Grid) -> list[Grid]:
    """A sheet's tables, where empty rows part them and each has its own heading of rolls."""
    pieces: list[list[GridRow]] = [[]]
    for at, row in enumerate(grid.rows):
        is_apart = at > 0 and row.line > grid.rows[at - 1].line + 1 and not any(map(faces_in, row.cells))
        is_headed = is_apart and any(heads_numbers(cell) for near in grid.rows[at : at + 2] for cell in near.filled)
        if is_headed and any(faces_in(cell) for above in pieces[-1] for cell in above.cells):
            pieces.append([])
        pieces[-1].append(row)
    return [Grid([Caption(row.line, "") for row in rows], rows, is_sheet=True) for rows in pieces]


def _judge(claims: Claims, block: ItemList | Grid, is_alone: bool) -> None:
    trial, title = claims.trial(), block.title
    if isinstance(block, ItemList):
        if len(block.listing.rows) < 2:
            return
        is_barred = is_key(block)
    else:
        heads = block.rows[0].filled if block.rows else []
        is_barred = any(_COUNTED.fullmatch(head) for head in heads[: 2 if heads and heads_numbers(heads[0]) else 1])
    try:
        has_rolls = _read(trial, block)
        if isinstance(block, Grid) and not has_rolls:
            has_rooms = is_barred and any(is_sentence(cell) for row in block.rows for cell in row.cells)
            _judge_columns(claims, block, is_alone and not has_rooms)
            return
    except BadInput as error:
        if is_alone and not is_barred:
            claims.fail(error, [*block.numbers, *title.lines])
        return
    found = trial.findings
    if not is_barred and is_alone:
        _keep(claims, block, found, title.lines)
    elif not is_barred and _fits_a_die(claims, block, found.tables):
        for table in found.tables:
            trial.warn(block.line, f"{quoted(table.name)} names no die, but its rows fit {table.dice}.")
        _keep(claims, block, found, title.lines)
    else:
        _spare(claims, block, found.tables)


def _fits_a_die(claims: Claims, block: ItemList | Grid, tables: Sequence[RandomTable]) -> bool:
    if isinstance(block, ItemList):
        if not block.listing.numbered or is_procedure(block.listing):
            return False
        # Many things come in fours, so those count only beside other tables.
        if len(block.listing.rows) == 4 and not claims.tables_at:
            return False
    elif (head := block.rows[0].cell(0)) and not (faces_in(head) or heads_numbers(head)):
        return False
    return all(table.dice in _DICE and not faults(table) for table in tables)


def _judge_columns(claims: Claims, grid: Grid, is_alone: bool) -> None:
    """A grid with no rolls: each column is a list, unless its rows are records such as a price list's."""
    rows, trial = grid.rows, claims.trial()
    if len(rows) < 2:
        return
    columns = [x for x in range(max(len(row.cells) for row in rows)) if any(row.cell(x) for row in rows)]
    has_amounts = len(columns) > 1 and any(
        sum(bool(re.match(r"[-+$£€]?[0-9][0-9,./]*(?: ?\w{1,4}\.?)?$", row.cell(x))) for row in rows) * 2 >= len(rows)
        for x in columns
    )
    if len(columns) == 1 and not grid.is_sheet:
        head = split_title(rows[0].filled[0][:100]) if rows[0].line == grid.line else None
        body = [(row.line, row.filled[0]) for row in (rows[1:] if head else rows)]
        add_table(trial, grid.title.over(head or Title()), in_order(body), numbered=False)
        is_table = is_alone or bool(anchor_of(claims, grid) or grid.title.dice or (head and head.dice))
    elif is_table := is_alone and not has_amounts:
        read_columns(trial, rows)
    else:
        body = [(row.line, " — ".join(row.filled)) for row in (rows[1:] if rows[0].line == grid.line else rows)]
        add_table(trial, grid.title, in_order(body), numbered=False)
        is_table = _fits(grid.title.dice, len(body)) if grid.title.dice else False
    if is_table:
        _keep(claims, grid, trial.findings, grid.title.lines)
    else:
        _spare(claims, grid, trial.findings.tables)


def _note_origin(claims: Claims, block: Block, tables: Sequence[RandomTable]) -> None:
    written = claims.written(block.numbers)
    claims.source.findings.written.update((table.id, written) for table in tables)
    if anchor := anchor_of(claims, block):
        has_columns = isinstance(block, Grid) and len(block.rows[-1].filled) > 2
        claims.source.findings.anchors.append(Anchor(claims.source.name, anchor, tuple(tables), has_columns))


def _keep(claims: Claims, block: Block, found: Findings, title_lines: Iterable[int], is_offered: bool = True) -> None:
    if not found.tables:
        return
    source = claims.source
    for table in found.tables:
        source.add_table(block.line, table)
        is_given = table.name == source.title or (isinstance(block, ItemList) and block.is_table)
        for doubt in () if is_given else doubts_about_name(table):
            source.warn(block.line, doubt)
    source.findings.warnings += found.warnings
    source.findings.has_columns |= found.has_columns
    claims.tables_at.setdefault(block.line, []).extend(table.name for table in found.tables)
    claims.table_lines.update((table.id, block.line) for table in found.tables)
    claims.claim(block.numbers, [table.id for table in found.tables if is_offered])
    claims.claim(title_lines)
    _note_origin(claims, block, found.tables)


def _spare(claims: Claims, block: Block, tables: Sequence[RandomTable]) -> None:
    claims.source.findings.spare += [SpareList(table, claims.source.place(block.line)) for table in tables]
    claims.offer(block.numbers, [table.id for table in tables])
    _note_origin(claims, block, tables)
