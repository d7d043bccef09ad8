"""The outline of text that has no markup to trust, as typed or as copied from a PDF."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from panfire.model.core.tables import ROW_LIMIT
from panfire.model.exchange.documents.outline import Block, Grid, Heading, ItemList, Outline, Paragraph
from panfire.model.exchange.drafts import check_length
from panfire.model.exchange.faces import faces_in
from panfire.model.exchange.findings import Source
from panfire.model.exchange.grids import GridRow, check_cells
from panfire.model.exchange.lists import find_lists
from panfire.model.exchange.markup import tidy
from panfire.model.exchange.titles import Caption, Title, title_in

Words = Callable[[str], str]

_RULE = re.compile(r"[-=_*+|: ]{3,}|(?:```|~~~|:::) ?[\w-]*")
_CROSSED_RULE = re.compile(r"\s*(?:\+[-=]{2,}+)+\+\s*")  # between the rows of a table that is drawn in text
_FIELD_ROW = re.compile(r"([^\W\d][^|:]{1,30}) \| ([^|]+) \|")  # "Hit Dice | 2 |", as a wiki's box is copied
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]{0,200}\]\])")
# A d66 whose dice are written apart: 1-1, 1-2 and so on to 6-6.
_D66 = re.compile(r"^1([-–.,/])1\s.*(?:\n+[1-6]\1[1-6]\s.*){34}\n+6\1[6]\s", re.M)
_LINES_ABOVE = 20  # in which a title is looked for


def text_outline(source: Source, text: str) -> Outline:
    builder = Builder(source, tidy)
    builder.add_text(1, with_d66_joined(text).split("\n"))
    return Outline(builder.finished(), text.split("\n"))


def with_d66_joined(text: str) -> str:
    return _D66.sub(lambda run: re.sub(r"(?m)^(.).(.)", r"\1\2", run[0]), text)


class Builder:
    """Takes a document from top to bottom. Loose lines wait until it is known which of them are lists."""

    def __init__(self, source: Source, words: Words) -> None:
        self._source, self._words = source, words
        self._blocks: list[Block] = []
        self._loose: list[Caption] = []
        self._levels: dict[int, int] = {}

    def finished(self) -> list[Block]:
        self._sort_loose()
        return sorted(self._blocks, key=lambda block: block.line)

    def add(self, block: Block) -> None:
        self._sort_loose()
        self._blocks.append(block)

    def title(self) -> Title:
        """For what comes next: from the nearest heading on, or else from the last two lines."""
        written = [line for line in self._loose if line.text]
        heading = [line for line in written if line.heading][-1:]
        near = [line for line in written[-_LINES_ABOVE:] if not heading or line.line > heading[0].line]
        return title_in(heading + near if heading else near[-2:])

    def caption(self, number: int, raw: str) -> Caption:
        spaced = raw.expandtabs(4)
        return Caption(number, self._words(raw), indent=len(spaced) - len(spaced.lstrip()))

    def add_heading(self, number: int, raw: str, level: int) -> None:
        self._levels[number] = level
        self._loose.append(Caption(number, self._words(raw), heading=True))

    def add_text(self, first: int, raw: Sequence[str]) -> None:
        for is_grid, run in _runs(raw):
            if is_grid:
                self.add_grid(first, run)
            else:
                for number, line in enumerate(run, first):
                    self._add_line(number, line)
            first += len(run)

    def _add_line(self, number: int, raw: str) -> None:
        loose = self._loose
        if not _RULE.fullmatch(rule := tidy(raw)):
            is_row = rule.startswith("|") and rule.endswith("|")  # all that is left of a table
            if field := _FIELD_ROW.fullmatch(rule):
                raw = f"{field[1]}: {field[2]}"
            loose.append(self.caption(number, raw.replace("|", " ") if is_row else raw))
            return
        is_alone = loose and loose[-1].text and (len(loose) == 1 or not loose[-2].text)
        if set(rule) <= set("=-") and is_alone and len(loose[-1].text) < 60 and not loose[-1].text.endswith("."):
            loose[-1] = loose[-1]._replace(heading=True)
            self._levels.setdefault(loose[-1].line, 1 if "=" in rule else 2)
        loose.append(Caption(number, ""))

    def add_grid(self, first: int, raw: Sequence[str]) -> None:
        # Its header and the rule below that are no rows.
        check_length(self._source, first + min(ROW_LIMIT + 2, len(raw) - 1), len(raw) - 2)
        check_cells(self._source, first, sum(line.count("|") or line.count("\t") for line in raw))
        lines = [(number, "" if _RULE.fullmatch(tidy(line)) else line) for number, line in enumerate(raw, first)]
        rows = [GridRow(number, self._cells(line)) for number, line in lines]
        captions = [Caption(row.line, " ".join(row.filled)) for row in rows]
        self.add(Grid(captions, [row for row in rows if row.filled], self.title()))

    def _cells(self, line: str) -> list[str]:
        cells = _PIPE.split(line.lstrip("> \t").removeprefix("|")) if "|" in line else line.split("\t")
        return [self._words(cell) for cell in cells]

    def _sort_loose(self) -> None:
        lines, self._loose = self._loose, []
        listings, outside = find_lists(self._source, lines)
        starts = {listing.rows[0].line: ItemList([], listing) for listing in listings}
        apart = {line.line for line in outside} | {at for listing in listings for at in listing.title.lines}
        items: ItemList | None = None
        paragraph: Paragraph | None = None
        for line in lines:
            if line.line in starts:
                self._blocks.append(items := starts[line.line])
            if not line.text:
                paragraph = None
            elif line.heading:
                self._blocks.append(Heading([line], self._levels[line.line]))
                paragraph = None
            elif items and (line.line in starts or line.line not in apart):
                items.lines.append(line)
                paragraph = None
            elif paragraph:
                paragraph.lines.append(line)
            else:
                self._blocks.append(paragraph := Paragraph([line]))


def _separator(line: str) -> str:
    if _PIPE.search(line) or _CROSSED_RULE.fullmatch(line):
        return "|"
    return "\t" if "\t" in line.strip() else ""


def _runs(raw: Sequence[str]) -> Iterator[tuple[bool, list[str]]]:
    """Runs of lines, and whether each is a table drawn with pipes, or one with several tabbed columns."""
    for separator, group in groupby(raw, key=_separator):
        run = list(group)
        if separator == "|":
            drawn = any(line.lstrip("> ").startswith("|") or _RULE.fullmatch(line.strip()) for line in run)
            grid = drawn or all(faces_in(tidy(line.partition("|")[0])) for line in run[1:])
        else:
            grid = bool(separator) and all(len(line.strip().split("\t")) > 2 for line in run)
        yield grid and len(run) > 1, run
