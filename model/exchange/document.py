"""Plain text or Markdown, from one pasted list up to a whole rulebook."""

import re
from collections.abc import Sequence
from itertools import groupby

from panfire.model.core.tables import ROW_LIMIT
from panfire.model.core.words import counted
from panfire.model.exchange.drafts import add_table, check_length, in_order
from panfire.model.exchange.faces import faces_in
from panfire.model.exchange.findings import Source, quoted
from panfire.model.exchange.grids import GridRow, check_cells, read_grid
from panfire.model.exchange.lists import Listing, find_lists
from panfire.model.exchange.markup import from_markdown, tidy
from panfire.model.exchange.monsters import count_monsters, take_monsters
from panfire.model.exchange.titles import Caption, Title, is_sentence, split_title, title_in

_HEADING = re.compile(r"#{1,6}(?: |$)")
_RULE = re.compile(r"[-=_*+|: ]{3,}|(?:```|~~~)\w*")
# A d66 whose dice are written apart: 1-1, 1-2 and so on to 6-6.
_D66 = re.compile(r"^1([-–.,/])1\s.*(?:\n+[1-6]\1[1-6]\s.*){34}\n+6\1[6]\s", re.M)
_PIPE = re.compile(r"(?<!\\)\|")
# With this many sentences outside its lists, a text is a book, and a list in it is prose unless it shows otherwise.
_BOOK_SENTENCES = 12
_SHORTEST_IN_BOOK = 6


def read_document(source: Source, text: str, markdown: bool) -> None:
    raw = _D66.sub(lambda run: re.sub(r"(?m)^(.).(.)", r"\1\2", run[0]), text).split("\n")
    markdown = markdown or re.search(r"^#{1,6} |\*\*\w|^\||--- ?\|", text, re.M) is not None
    lines = _captions(raw, markdown)
    stretches: list[list[Caption]] = [[]]
    skipped: list[int] = []
    for is_grid, group in groupby(zip(lines, _in_grid(raw), strict=True), key=lambda pair: pair[1]):
        block = [line for line, _ in group]
        if not is_grid:
            stretches[-1] += take_monsters(source, block)
            continue
        # Its header and the rule below that are no rows.
        check_length(source, block[min(ROW_LIMIT + 2, len(block) - 1)].line, len(block) - 2)
        check_cells(source, block[0].line, sum(raw[at - 1].count("|") or raw[at - 1].count("\t") for at, *_ in block))
        title = title_in(_just_above(stretches[-1]))
        grid = [GridRow(line.line, _cells(raw[line.line - 1], markdown)) for line in block if line.text]
        if read_grid(source, grid, title):
            stretches[-1] = [line for line in stretches[-1] if line.line not in title.lines]
        else:
            skipped.append(block[0].line)
        stretches.append([])
    listings: list[Listing] = []
    outside: list[Caption] = []
    for stretch in stretches:
        found, rest = find_lists(source, stretch)
        listings += found
        outside += [*rest, Caption(0, "")]
    book = sum(is_sentence(line.text) and line.text.endswith(".") for line in outside) >= _BOOK_SENTENCES
    for listing in listings:
        if not _add_listing(source, listing, book):
            skipped.append(listing.rows[0].line)
    if not book:
        outside = _take_bare_lists(source, outside)
    _report(source, sorted(skipped), [line for line in outside if line.text and not line.heading])


def _captions(raw: Sequence[str], markdown: bool) -> list[Caption]:
    lines: list[Caption] = []
    for number, line in enumerate(map(tidy, raw), 1):
        line = line.removeprefix("> ") if markdown else line
        if _RULE.fullmatch(line):
            if set(line) <= set("=-") and lines and lines[-1].text and (number == 2 or not lines[-2].text):
                lines[-1] = lines[-1]._replace(heading=True)
            lines.append(Caption(number, ""))
        elif heading := _HEADING.match(line):
            lines.append(Caption(number, from_markdown(line[heading.end() :].rstrip("# ")), heading=True))
        else:
            spaced = raw[number - 1].expandtabs(4)
            indent = len(spaced) - len(spaced.lstrip())
            lines.append(Caption(number, from_markdown(line) if markdown else line, indent=indent))
    return lines


def _in_grid(raw: Sequence[str]) -> list[bool]:
    """For each line, whether it is part of a table drawn with pipes, or of one with several tabbed columns."""
    flags: list[bool] = []
    for separator, group in groupby(raw, key=lambda line: "|" if "|" in line else "\t" * ("\t" in line.strip())):
        block = list(group)
        if separator == "|":
            drawn = any(line.lstrip("> ").startswith("|") or _RULE.fullmatch(line.strip()) for line in block)
            grid = drawn or all(faces_in(tidy(line.partition("|")[0])) for line in block[1:])
        else:
            grid = bool(separator) and all(len(line.strip().split("\t")) > 2 for line in block)
        flags += [grid and len(block) > 1] * len(block)
    return flags


def _cells(line: str, markdown: bool) -> list[str]:
    if "|" not in line:
        return [tidy(cell) for cell in line.split("\t")]
    cells = _PIPE.split(line.lstrip("> \t").removeprefix("|"))
    return [from_markdown(cell) if markdown else tidy(cell) for cell in cells]


def _just_above(lines: Sequence[Caption]) -> list[Caption]:
    """The lines from the nearest heading on, or else the last two."""
    written = [line for line in lines[-20:] if line.text]
    return written if any(line.heading for line in written) else written[-2:]


def _add_listing(source: Source, listing: Listing, book: bool) -> bool:
    """As monsters if it has stat lines alone and names no die, or else as a table. False if it is neither."""
    rows = [Caption(row.line, row.text) for row in listing.rows]
    monsters = count_monsters(rows) if source.wants_monsters else 0
    if monsters == len(rows) and not listing.title.dice:
        source.warn(rows[0].line, "these stat lines became NPCs. For a table, put a die in a title above them.")
        for row in rows:
            take_monsters(source, [row])
    elif _is_table(listing, book):
        add_table(source, listing.title, listing.rows, listing.numbered)
        if monsters:
            stay = counted(monsters, "stat line stays", "stat lines stay")
            source.warn(rows[0].line, f"{stay} in this table. For NPCs, import the stat lines without their rolls.")
    else:
        return False
    for line, doubt in dict.fromkeys(listing.doubts):
        source.warn(line, doubt)
    return True


def _is_table(listing: Listing, book: bool) -> bool:
    if len(listing.rows) < 2:
        return bool(listing.title.dice) and not book
    if not book or (listing.title.dice and (listing.numbered or listing.title.name)):
        return True
    ranges = any(row.faces.low != row.faces.high for row in listing.rows)
    return listing.numbered and listing.rows[0].faces.low <= 3 and (ranges or len(listing.rows) >= _SHORTEST_IN_BOOK)


def _take_bare_lists(source: Source, lines: Sequence[Caption]) -> list[Caption]:
    """Add lists that lost their markers altogether, and give the lines that are left.

    In a file, only a die in the title tells such a list from prose. A paste was chosen, and has a preview.
    """
    left: list[Caption] = []
    blocks = [list(group) for written, group in groupby(lines, key=lambda line: bool(line.text)) if written]
    anything = not source.name and not source.findings.count
    while blocks:
        first, *rows = blocks.pop(0)
        title = Title() if is_sentence(first.text) else split_title(first.text)
        if not rows and blocks and title != Title():
            rows = blocks.pop(0) if len(blocks[0]) > 1 else []
            while title.dice and len(rows) < 2 and (alone := _take_lone_lines(blocks)):
                rows += alone
        if len(rows) > 1 and (title.dice or anything):
            if not title.dice:
                taken = "as the title" if title.name else "as a row too"
                source.warn(first.line, f"there are no rolls, so each line became a row, with the first {taken}.")
            rows = rows if title != Title() else [first, *rows]
            add_table(source, title, in_order([(row.line, row.text) for row in rows]), numbered=False)
        else:
            left += [first, *rows]
    return left


def _take_lone_lines(blocks: list[list[Caption]]) -> list[Caption]:
    """The rows of a list that has a blank line after each."""
    rows = []
    while blocks and len(blocks[0]) == 1 and not blocks[0][0].heading:
        rows += blocks.pop(0)
    return rows


def _report(source: Source, skipped: Sequence[int], prose: Sequence[Caption]) -> None:
    if skipped:
        others = f", as {'was' if len(skipped) == 2 else 'were'} {len(skipped) - 1:,} more" if skipped[1:] else ""
        source.warn(skipped[0], f"a list that shows no die was left out{others}. Paste one alone to import it.")
    if prose:
        others = f", with {counted(len(prose) - 1, 'other line')}" if prose[1:] else ""
        source.warn(prose[0].line, f"{quoted(prose[0].text)} is in no table, and was left out{others}.")
