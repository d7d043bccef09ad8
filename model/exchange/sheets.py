"""Comma-, semicolon- and tab-separated text."""

import csv
import io
import re
from itertools import islice

from panfire.model.exchange.drafts import add_table, in_order
from panfire.model.exchange.faces import faces_in, is_date
from panfire.model.exchange.findings import Source
from panfire.model.exchange.grids import GridRow, read_grid
from panfire.model.exchange.markup import tidy
from panfire.model.exchange.titles import TITLE_LENGTH, Caption, Title, heads_numbers, split_title

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.I)
_SAMPLE = 200


def delimiter_of(text: str, sheet: bool) -> str:
    """The separator that leaves a roll in a cell of its own on the most lines.

    Unless the text is known to be a sheet, it has to look like one.
    `csv.Sniffer` is misled by title rows and by the commas in results.
    """
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = list(islice((line for line in io.StringIO(text) if line.strip(' \n\t;,"')), _SAMPLE))
    scores = {}
    for delimiter in _DELIMITERS:
        rows = [[cell for part in line[:1000].split(delimiter) if (cell := tidy(part).strip('"'))] for line in lines]
        rolls = [row for row in rows if len(row) > 1 and any(faces_in(cell) or is_date(cell) for cell in row[:8])]
        headers = [row for row in rows if len(row) > 1 and any(map(heads_numbers, row))]
        scores[delimiter] = len(rolls) + len(headers) if rolls or sheet else 0
    best = max(_DELIMITERS, key=lambda delimiter: scores[delimiter])
    if sheet or not scores[best]:
        return best if scores[best] else ""
    if best == "|" or (best == "\t" and not re.search(r'\t"[^"]*(?:\n|"")', text) and not _all_tabbed(lines)):
        return ""  # a drawn table, or a list with wrapped rows
    return best if scores[best] * 2 >= len(lines) else ""


def _all_tabbed(lines: list[str]) -> bool:
    return all("\t" in line for line in lines[1:])


def read_sheet(source: Source, text: str, delimiter: str) -> bool:
    """Add the sheet's tables. False if it has no rolls."""
    return read_grid(source, _grid(source, text, delimiter), Title())


def only_column(source: Source, text: str) -> list[Caption]:
    """The cells of a sheet that has no column of rolls, provided that it has just one column."""
    delimiter = max(";,\t", key=text.count) if re.search(r'[;,\t]$|^"', text, re.M) else "\t"
    rows = [row for row in _grid(source, text, delimiter) if row.filled]
    if sum(bool(faces_in(row.filled[0])) for row in rows) * 2 > len(rows):
        raise source.refusal(0, "it has rolls, but no results beside them.")
    return [] if any(len(row.filled) > 1 for row in rows) else [Caption(row.line, row.filled[0]) for row in rows]


def read_column(source: Source, cells: list[Caption]) -> None:
    """One result to a cell. The first is the title if it names a die or is a heading such as "Result"."""
    title = split_title(cells[0].text[:TITLE_LENGTH])
    if title.dice or not title.name:
        cells = cells[1:]
    else:
        title = Title()
        source.warn(cells[0].line, "the sheet has no rolls, so every line became a row, the first one too.")
    add_table(source, title, in_order([(cell.line, cell.text) for cell in cells]), numbered=False)


def _grid(source: Source, text: str, delimiter: str) -> list[GridRow]:
    lines = text.split("\n")
    if _DECLARED.match(text):
        lines[0] = ""
    # Only a spreadsheet quotes its cells. Elsewhere, a row may begin with speech: "Halt!" he cries.
    speech = delimiter == "\t" and re.search(r'(?:^|\t)"[^"\t\n]+"[^"\t\n]', text, re.M)
    reader = csv.reader(
        # The added line can only end up in a cell if a quotation mark was left open.
        (line + "\n" for line in [*lines, ""]),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if speech else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
    )
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > len(lines) and cells:
                raise source.refusal(line, "a quotation mark is opened here and never closed.")
            rows.append(GridRow(line, [tidy(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.refusal(line, "a cell is far too long. Is a quotation mark left open?") from error
    return _rejoined(rows, delimiter) if delimiter in ",;" else rows


def _rejoined(rows: list[GridRow], delimiter: str) -> list[GridRow]:
    """In a typed file of two columns, a further comma belongs to the result."""
    widths = [len(row.cells) for row in rows if len(row.filled) > 1]
    if not widths or min(widths) != 2:
        return rows
    return [
        GridRow(row.line, [row.cells[0], f"{delimiter} ".join(filter(None, row.cells[1:]))])
        if len(row.cells) > 2 and faces_in(row.cells[0])
        else row
        for row in rows
    ]
