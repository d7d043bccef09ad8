"""Which outline a text gets: that of a sheet, of Markdown, of a generator's lists or of plain text."""

import re
from collections.abc import Sequence

from panfire.model.core.errors import BadInput
from panfire.model.core.tables import ROW_LIMIT
from panfire.model.exchange.documents import generators
from panfire.model.exchange.documents.markdown import looks_like_markdown, markdown_outline
from panfire.model.exchange.documents.outline import Outline, Paragraph, sheet_outline
from panfire.model.exchange.documents.plain_text import text_outline
from panfire.model.exchange.documents.rosters import roster
from panfire.model.exchange.documents.stat_blocks import stat_blocks
from panfire.model.exchange.documents.web import is_web_page, markdown_from, opens_with_tag
from panfire.model.exchange.drafts import check_length
from panfire.model.exchange.findings import Source
from panfire.model.exchange.grids import GridRow, has_rolls
from panfire.model.exchange.sheets import all_tabbed, delimiter_of, plain_rows, sheet_rows

LINE_COUNT_LIMIT = 100_000
LINE_LENGTH_LIMIT = 50_000
MARKDOWN_SUFFIXES = (".md", ".markdown")

_SHEETS = (".csv", ".tsv", ".tab")
_PAST_THE_LAST_ROW = re.compile(rf"\n\W{{0,3}}{ROW_LIMIT}\W.*\n\W{{0,3}}{ROW_LIMIT + 1}\b")


def outline_of(source: Source, text: str, suffix: str = "") -> tuple[Outline, Source]:
    """Also the source to name its lines by. Raises `BadInput` for a text that cannot be read at all."""
    if is_web_page(text) or (suffix not in MARKDOWN_SUFFIXES and opens_with_tag(text)):
        try:
            text, suffix = markdown_from(text), ".md"
        except BadInput as error:
            raise source.refusal(0, str(error)) from error
    text = re.sub("\r+\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", re.sub("[\0\ud800-\udfff]", "", text))
    _check_size(source, text)
    if generators.is_roll20(text):
        return generators.roll20_outline(source, text), source
    if suffix in MARKDOWN_SUFFIXES:
        return markdown_outline(source, text)
    if suffix not in _SHEETS and generators.is_perchance(text):
        return generators.perchance_outline(source, text), source
    if delimiter := delimiter_of(text, suffix in _SHEETS):
        rows = sheet_rows(source, text, delimiter)
        if has_rolls(rows) or roster(rows, ""):
            return sheet_outline(rows), source
    lines = text.strip("\n").split("\n")
    if suffix in _SHEETS or (len(lines) > 1 and "\t" in lines[0].strip() and all_tabbed(lines)):
        return rows_outline(source, plain_rows(source, text)), source
    return markdown_outline(source, text) if looks_like_markdown(text) else (text_outline(source, text), source)


def rows_outline(source: Source, rows: Sequence[GridRow]) -> Outline:
    if any(len(row.filled) > 1 for row in rows):
        return sheet_outline(rows)
    # A list or stat lines may have been pasted into one column.
    cells = {row.line: row.filled[0] for row in rows if row.filled}
    outline = text_outline(source, "\n".join(cells.get(at, "") for at in range(1, max(cells, default=0) + 1)))
    return sheet_outline(rows) if _is_one_list(outline) else outline


def _is_one_list(outline: Outline) -> bool:
    lines = [line for block in outline.blocks for line in block.lines]
    return all(isinstance(block, Paragraph) for block in outline.blocks) and not stat_blocks(lines)


def _check_size(source: Source, text: str) -> None:
    if text.count("\n") > LINE_COUNT_LIMIT:
        raise source.refusal(0, f"it has more than {LINE_COUNT_LIMIT:,} lines. A table may have at most 10,000 rows.")
    if long := next((at for at, line in enumerate(text.split("\n"), 1) if len(line) > LINE_LENGTH_LIMIT), 0):
        raise source.refusal(long, f"a line may have at most {LINE_LENGTH_LIMIT:,} characters.")
    # The recognisers would find this too, but only after some seconds.
    if past := _PAST_THE_LAST_ROW.search(text):
        line = text.count("\n", 0, past.end()) + 1
        check_length(source, line, line)
