"""The outline of Markdown, with its front matter and the HTML inside it."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from panfire.model.exchange.documents.generators import perchance_outline
from panfire.model.exchange.documents.inline import ORNAMENT, parser, words_of
from panfire.model.exchange.documents.outline import Fence, Fields, ItemList, Outline
from panfire.model.exchange.documents.plain_text import Builder, with_d66_joined
from panfire.model.exchange.documents.web import without_html_blocks
from panfire.model.exchange.documents.yaml_fields import front_matter
from panfire.model.exchange.drafts import DraftRow, check_length
from panfire.model.exchange.faces import Faces
from panfire.model.exchange.findings import Source
from panfire.model.exchange.lists import Listing
from panfire.model.exchange.markers import mark
from panfire.model.exchange.markup import tidy
from panfire.model.exchange.titles import Caption

if TYPE_CHECKING:
    from markdown_it.token import Token

# "# Attacks: 3" is a field.
_SIGNS = re.compile(
    r"^(?!# (?i:of )?\w+: [0-9])#{1,6} |\*\*\w|^\||--- ?\||^```\w|`dice:|<summary\b|\A---\n[\w-]+:"
    r"|^(?:- )?\*[A-Z][^*\n]{1,60}(?<! )\*",
    re.M,
)
_QUOTE = re.compile(r"^(?: {0,3}> ?(?![0-9=]))+", re.M)
_ANCHOR = re.compile(r"(?:^|\s)\^([\w-]+)\s*$")
_ROLLER_ALONE = re.compile(r"\s*`dice: ?\[[^`]*`\s*")
_LEAD = re.compile(
    r"\s*(?:(?:[-*+▶•]|[0-9]{1,2}[.)]) +)?(?:([*_]{1,3})([^*_\s][^*_]{0,60})[*_]|<(?:ins|b|u|strong)>([^<]{1,60})<"
    r"|\[!(?!quote|tip|example|todo)\w+\][+-]? (.{1,60})$)"
)
_ITALIC = re.compile(r"(?:[*_][^*_]{1,100}[*_][ /,]*){1,5}")
_MARKER = re.compile(r"\s*(?:[-*+]|[0-9]{1,9}[.)])(?:\s+|$)")
_YAML_KEY = re.compile(r"^[ \t]*\W?[\w-]+\W?:(?:\s|$)", re.M)
_YAML = ("statblock", "yaml", "yml")


def looks_like_markdown(text: str) -> bool:
    return _SIGNS.search(text) is not None


def markdown_outline(source: Source, text: str) -> tuple[Outline, Source]:
    """Also the source that knows the lines by their numbers in the file, since HTML may take more or fewer."""
    text, numbers = without_html_blocks(text)
    source = replace(source, line_numbers=numbers)
    outline = Outline(written=text.split("\n"), is_markdown=True)
    raw = _QUOTE.sub("", with_d66_joined(text.replace("\xa0", " "))).split("\n")
    references: dict[str, Any] = {}
    builder = Builder(source, lambda line: tidy(words_of(line, references)))
    if matter := front_matter(text):
        count = matter.count("\n") + 2
        builder.add(Fields([Caption(at, "") for at in range(1, count + 1)], matter, is_front_matter=True))
        raw[:count] = [""] * count
    for at, line in enumerate(raw):
        if "^" in line and (anchor := _ANCHOR.search(line[-200:])):
            outline.anchors[at + 1] = anchor[1]
        if lead := _LEAD.match(ORNAMENT.sub("", line[:200])):
            outline.leads[at + 1] = tidy(words_of(lead[2] or lead[3] or lead[4]))
        if _ITALIC.fullmatch(line):
            outline.italics.add(at + 1)
        if _ROLLER_ALONE.fullmatch(line) or (at + 1 in outline.anchors and line.lstrip().startswith("^")):
            raw[at] = ""
    tokens: list[Token] = []
    parser().block.parse("\n".join(raw), parser(), references, tokens)
    for reference in references.get("references", {}).values():
        start, end = reference["map"]
        raw[start:end] = [""] * (end - start)
    done = 0
    for group in _top_level(tokens):
        source.progress.check()
        start, _ = group[0].map or (0, 0)
        if _is_sure(group, raw):
            builder.add_text(done + 1, raw[done:start])
            done = _add(source, builder, group, raw, outline.anchors)
    builder.add_text(done + 1, raw[done:])
    outline.blocks = builder.finished()
    return outline, source


def _top_level(tokens: Sequence["Token"]) -> Iterator[Sequence["Token"]]:
    start = 0
    for at, token in enumerate(tokens):
        if token.level == 0 and token.nesting < 1:
            yield tokens[start : at + 1]
            start = at + 1


def _item_starts(group: Sequence["Token"]) -> list[int]:
    return [token.map[0] for token in group if token.type == "list_item_open" and token.level == 1 and token.map]


def _is_sure(group: Sequence["Token"], raw: Sequence[str]) -> bool:
    """Whether Markdown's reading can be trusted. It knows no rolls such as "2-3.", and takes them for prose."""
    token = group[0]
    if token.type == "fence":
        if token.info.split()[:1] == ["statblock"] and not _YAML_KEY.search(token.content):
            return False  # it holds a stat block as a book prints it
        # A bare fence only keeps the columns of some text straight.
        return token.info.strip() not in ("", "text", "txt", "md", "markdown") and not token.info.startswith("ad-")
    if not token.type.endswith("list_open") or not token.map:
        return token.type in ("heading_open", "table_open")
    (start, end), starts = token.map, set(_item_starts(group))
    before = [line for line in raw[max(start - 2, 0) : start] if line.strip()][-1:]
    after = [line for line in raw[end : end + 2] if line.strip()][:1]
    lazy = [raw[at] for at in range(start, end) if at not in starts and raw[at][:1].strip()]
    rolled = (mark(Caption(0, tidy(words_of(line[:100])))).faces for line in (*before, *after))
    has_grid = any(inner.type in ("table_open", "fence") for inner in group)
    is_numbered = token.type == "ordered_list_open"
    return len(starts) > 1 and not lazy and not has_grid and not (is_numbered and any(rolled))


def _add(source: Source, builder: Builder, group: Sequence["Token"], raw: Sequence[str], named: Container[int]) -> int:
    """Gives the index of the first line that it did not take. `named` are the lines that name a block."""
    token = group[0]
    start, end = token.map or (0, 0)
    if token.type == "heading_open":
        builder.add_heading(start + 1, group[1].content, int(token.tag[1]))
    elif token.type == "table_open":
        end = next((at for at in range(start + 2, end) if "|" not in raw[at]), end)
        builder.add_grid(start + 1, raw[start:end])
    elif token.type == "fence" and token.info.strip() == "perchance":
        for block in perchance_outline(source, token.content, start + 2).blocks:
            builder.add(replace(block, lines=[Caption(start + 1, "")]))
    elif token.type == "fence":
        lines = [Caption(at + 1, "") for at in range(start, end)]
        builder.add(Fields(lines, token.content) if token.info.strip().lower() in _YAML else Fence(lines))
    else:
        starts = _item_starts(group)
        check_length(source, starts[-1] + 1, len(starts))
        items: list[int] = []
        for first, past in pairwise([*starts, end]):
            items.append(first)
            # A block's name on a line of its own ends a list, though Markdown would go on.
            if past == end or any(at + 1 in named and not raw[at] for at in range(first, past)):
                builder.add(_item_list(builder, raw, [*items, past], token.type == "ordered_list_open"))
                items = []
    return end


def _item_list(builder: Builder, raw: Sequence[str], starts: Sequence[int], is_ordered: bool) -> ItemList:
    lines: list[Caption] = []
    rolls: list[tuple[int, Faces | None, str, str]] = []
    for start, end in pairwise(starts):
        marker = _MARKER.match(raw[start])
        sign = marker[0].strip() if marker else "-"
        words = builder.caption(start + 1, raw[start][marker.end() if marker else 0 :]).text
        first = Caption(start + 1, f"{sign if is_ordered else '-'} {words}".strip())
        rest = [line for at in range(start + 1, end) if (line := builder.caption(at + 1, raw[at])).text]
        lines += [first, *rest]
        marked, more = mark(first), [line.text for line in rest]
        with_roll = words if is_ordered else marked.text
        faces = mark(Caption(0, sign)).faces if is_ordered else marked.faces
        rolls.append((start + 1, faces, " ".join([with_roll, *more]), " ".join([words, *more])))
    # Markdown lets every item be "1.".
    has_rolls = all(faces for _, faces, _, _ in rolls) and len({faces for _, faces, _, _ in rolls}) > 1
    has_rolls = has_rolls and not (is_ordered and rolls[0][1] == rolls[1][1])
    rows: list[DraftRow] = []
    for at, (number, faces, text, whole) in enumerate(rolls, 1):
        if faces and has_rolls:
            rows.append(DraftRow(number, faces.after(rows[-1].faces if rows else None), text.strip()))
        else:
            rows.append(DraftRow(number, Faces(at, at), whole.strip()))
    return ItemList(lines, Listing(builder.title(), has_rolls or is_ordered, rows))
