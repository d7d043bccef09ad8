"""HTML as Markdown: a browser's clipboard, a saved page, and the HTML inside a note."""

import re

from panfire.model.core.errors import BadInput

_HTML_LIMIT = 5_000_000  # characters
# Editors also put HTML on the clipboard, to colour what is plain text, and often Markdown already.
_STRUCTURE = re.compile(r"<(?:h[1-6]|ul|ol|table|blockquote|a|b|strong|i|em)[\s>]", re.I)
_OPENING = re.compile(
    r"<(script|style|head|table|ol|ul|summary|h[1-6])(?:\s[^<>]*)?>|<!--|^ {0,3}(```|~~~)", re.I | re.M
)
_DETAILS = re.compile(r"</?details\b[^<>\n]*>", re.I)
_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.I)
_IN_CELL = re.compile(r"<t[dh]\b[^<]*(?:<(?!/?t[dhr]\b|/?table\b)[^<]*)*", re.I)
_LABELLED_CELL = re.compile(r"\s*<(b|strong)>[^<>:]{1,30}(?:</\1>:|: ?</\1>) ?[^<\s]", re.I)
_UNSEEN = ("script", "style", "head", "")


def is_web_page(text: str) -> bool:
    return re.match(r"\s*<(?:!doctype|html|\?xml|meta\b)", text, re.I) is not None


def opens_with_tag(text: str) -> bool:
    """As a part of a web page does, such as a blog's post or a journal entry."""
    return re.match(r"\s*<(?:p|div|section|article|main|body|h[1-6]|table|[ou]l|dl)[\s>]", text, re.I) is not None


def has_structure(html: str) -> bool:
    return _STRUCTURE.search(html) is not None


def copied_text(html: str, text: str) -> str:
    """What a clipboard holds. Its plain text has lost a web page's headings and the numbers of its lists."""
    is_sheet = "\t" in text and all("\t" in line for line in text.strip("\r\n").splitlines())
    return markdown_from(html) if (has_structure(html) or not text) and not is_sheet else text


def markdown_from(html: str) -> str:
    from markdownify import markdownify

    if len(html) > _HTML_LIMIT:
        raise BadInput(f"A web page may have at most {_HTML_LIMIT:,} characters. Copy less of it at a time.")
    html = re.sub(r"<title\b[^<>]*>[^<]*</title>", "", html, flags=re.I)
    html = "".join(map(_unboxed, re.split(r"(?i)(?=<table\b)|(?<=</table>)", html)))
    html = _IN_CELL.sub(lambda cell: cell[0].replace("|", "\\|"), html)
    try:
        return markdownify(html, heading_style="ATX", bullets="-", table_infer_header=True, autolinks=False).strip()
    except RecursionError:
        raise BadInput("That web page is nested too deeply to read. Copy less of it at a time.") from None


def _unboxed(html: str) -> str:
    """A table with a label in every cell only lays out some fields. As a grid, their lines and lists would run on."""
    cells = _CELL.split(html)[1:]
    if not cells or not all(map(_LABELLED_CELL.match, cells)):
        return html
    return re.sub(r"(?i)<(/?)(?:table|tbody|thead|t[rdh])\b[^<>]*>", r"<\1div>", html)


def without_html_blocks(text: str) -> tuple[str, list[int]]:
    """A note with its HTML tables, lists and headings as Markdown, and for each line the one that it came from."""
    parts: list[str] = []
    numbers, line, at = [1], 1, 0
    unclosed: set[str] = set()  # each is looked for once, which keeps this linear

    def keep(piece: str) -> None:
        nonlocal line
        parts.append(piece)
        numbers.extend(range(line + 1, line + 1 + piece.count("\n")))
        line += piece.count("\n")

    while opening := _OPENING.search(text, at):
        tag = (opening[1] or "").lower()
        end = opening[2] or (f"</{tag}>" if tag else "-->")
        closing = None if end in unclosed else re.compile(end, re.I).search(text, opening.end())
        if not closing:
            unclosed.add(end)
        if not closing or opening[2]:
            keep(text[at : (closing or opening).end()])
            at = (closing or opening).end()
            continue
        before, whole = text[at : opening.start()], text[opening.start() : closing.end()]
        is_in_cell = "|" in text[max(opening.start() - 300, 0) : opening.start()].rpartition("\n")[2]
        keep(before)
        if is_in_cell and tag not in _UNSEEN:
            keep(whole)
        else:
            parts.append(made := _as_markdown(tag, whole, text[opening.end() : closing.start()]))
            numbers.extend([line] * made.count("\n"))
            line += whole.count("\n")
        at = closing.end()
    keep(text[at:])
    return _DETAILS.sub("", "".join(parts)), numbers


def _as_markdown(tag: str, whole: str, inside: str) -> str:
    if tag in _UNSEEN:
        return ""
    if tag == "summary" or tag[0] == "h":
        return f"\n{'#' * (6 if tag == 'summary' else int(tag[1]))} {' '.join(inside.split())}\n"
    return f"\n\n{markdown_from(whole)}\n\n"
