"""Names for tables that have no title, and doubts about the titles that were found."""

import re
from collections import Counter
from collections.abc import Iterator

from panfire.model.core.tables import RandomTable
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.outline import Block, Grid, Heading, ItemList, Paragraph
from panfire.model.exchange.findings import quoted
from panfire.model.exchange.titles import Title, split_title
from panfire.model.text.rollers import block_title

_NO_TITLE = re.compile(r"(?:untitled|index|readme|notes?|tables?)[ 0-9]*", re.I)
_TITLE_WORDS = 5
_ODD = re.compile(r"^[a-z]\S* .* |(?:\S+ ){9}|\[\[|[,;]$|[a-z]{3}[.!] [A-Z]|: \S*[0-9]d[0-9\[]|https?:")


def anchor_of(claims: Claims, block: Block) -> str:
    last, anchors = block.lines[-1].line, claims.outline.anchors
    return next((anchors[line] for line in (last + 1, last + 2, last) if line in anchors), "")


def name_the_untitled(claims: Claims) -> None:
    """Obsidian knows a table by its block's name, and a note's only table by the note's."""
    blocks = [block for block in claims.outline.blocks if isinstance(block, Grid | ItemList)]
    heads: dict[Block, str] = {block: _results_head(block) for block in blocks if isinstance(block, Grid)}
    uses = Counter(heads.values())
    for block in blocks:
        head, anchor = heads.get(block, ""), anchor_of(claims, block)
        # One word, such as "Encounter", only labels its column. More are a title.
        is_only = claims.is_note and len(heads) == 1 and block in heads and " " not in head
        if is_only and not _NO_TITLE.fullmatch(claims.source.title):
            title = Title(claims.source.title)
        elif blocks[1:] and not (head and uses[head] == 1) and block_title(anchor):
            title = Title(block_title(anchor))
        else:
            continue
        block.title = block.title.over(title)


def name_the_first(claims: Claims) -> None:
    """Where the second table under a heading has a line of its own for a title, the first has too."""
    blocks = claims.outline.blocks
    for heading, line, first, other, second in zip(*(blocks[at:] for at in range(5)), strict=False):
        are_titles = all(isinstance(one, Paragraph) and len(one.lines) == 1 for one in (line, other))
        if not (isinstance(heading, Heading) and are_titles and type(first) is type(second)):
            continue
        if isinstance(first, Grid | ItemList) and isinstance(second, Grid | ItemList):
            words = line.lines[0].text
            is_alike = words.endswith(":") == other.lines[0].text.endswith(":") and words.count(" ") < _TITLE_WORDS
            if is_alike and other.line in second.title.lines and (own := split_title(words)).name:
                first.title = own._replace(lines=(line.line,)).over(first.title._replace(lines=()))


def _results_head(grid: Grid) -> str:
    cells = grid.rows[0].filled[:2] if grid.rows else []
    return next(filter(None, (split_title(cell[:100]).name for cell in reversed(cells))), "")


def doubts_about_name(table: RandomTable) -> Iterator[str]:
    if _ODD.search(table.name):
        yield f"{quoted(table.name)} may be the wrong name. Put the table's own right above it."
    elif (die := re.search(r"\b[0-9]*d[0-9]+\b", table.name)) and not table.dice.endswith(die[0]):
        yield f"{quoted(table.name)} names a die, but rolls {table.dice}."
