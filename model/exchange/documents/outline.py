"""The one shape that every source is read into. Each part knows its lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from panfire.model.core.errors import BadInput
from panfire.model.exchange.documents.grid_shapes import by_column
from panfire.model.exchange.grids import GridRow
from panfire.model.exchange.lists import Listing
from panfire.model.exchange.titles import Caption, Title


@dataclass(eq=False)
class Block:
    lines: list[Caption]  # its plain words, never empty

    @property
    def line(self) -> int:
        return self.lines[0].line

    @property
    def numbers(self) -> list[int]:
        return [line.line for line in self.lines]


@dataclass(eq=False)
class Heading(Block):
    """Its section runs to the next heading of its level or a higher one."""

    level: int

    @property
    def text(self) -> str:
        return self.lines[0].text


class Paragraph(Block):
    """Lines that touch."""


@dataclass(eq=False)
class ItemList(Block):
    listing: Listing
    is_table: bool = False  # its format has nothing but tables

    @property
    def title(self) -> Title:
        return self.listing.title

    @title.setter
    def title(self, title: Title) -> None:
        self.listing.title = title


@dataclass(eq=False)
class Grid(Block):
    rows: list[GridRow]
    title: Title = field(default_factory=Title)
    is_sheet: bool = False  # the whole of a spreadsheet's page, which may hold several tables

    @cached_property
    def columns_of_rolls(self) -> list[tuple[str, list[GridRow]]]:
        return by_column(self.rows) if self.rows else []


@dataclass(eq=False)
class Fields(Block):
    """YAML, as front matter or in a fence."""

    text: str
    is_front_matter: bool = False


class Fence(Block):
    """Code, in which nothing is looked for."""


@dataclass
class Outline:
    blocks: list[Block] = field(default_factory=list)
    written: Sequence[str] = ()  # line by line, as a page would keep it
    is_markdown: bool = False
    anchors: dict[int, str] = field(default_factory=dict)  # Obsidian's names for blocks, by their lines
    leads: dict[int, str] = field(default_factory=dict)  # the emphasised words that open a line
    italics: set[int] = field(default_factory=set)  # the lines that are all in italics
    failures: list[BadInput] = field(default_factory=list)  # of entries that could not even be outlined

    def raw(self, line: int) -> str:
        """With its markup. Empty for a block from JSON, which has no lines."""
        return self.written[line - 1] if 0 < line <= len(self.written) else ""


def tables_outline(listings: Sequence[Listing], failures: Sequence[BadInput] = ()) -> Outline:
    lists = [ItemList([Caption(0, one.title.name)], one, is_table=True) for one in listings]
    return Outline(list(lists), failures=list(failures))


def sheet_outline(rows: Sequence[GridRow], name: str = "") -> Outline:
    """Its page is a Markdown table."""
    rows = [row for row in rows if row.filled]
    if not rows:
        return Outline()
    width, written = max(len(row.cells) for row in rows), [""] * rows[-1].line
    for row in rows:
        cells = row.cells if row is not rows[0] else [row.cell(x) for x in range(width)]
        written[row.line - 1] = "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
    written[rows[0].line - 1] += "\n|" + "---|" * width
    lines = [Caption(row.line, " ".join(row.filled)) for row in rows]
    return Outline([Grid(lines, list(rows), Title(name), is_sheet=True)], written)
