"""Reading live text: CommonMark with GitHub's tables, tasks and strikethrough, and the marks that Obsidian has.

It never raises, and its time grows in step with the text. HTML, and any syntax that it does not know, stays text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from panfire.model.core.dangers import dangers_listed
from panfire.model.core.names import WIKI_LINK, file_target, split_link
from panfire.model.text import tree
from panfire.model.text.runs import WEB_ADDRESS, code_runs, enlivened
from panfire.model.text.tree import Block, Blocks, Link, Run, Runs, WebLink, Words

# Markdown's inline rules can be quadratic in one paragraph, so a longer one is read in pieces.
_PIECE = 4_000
_DANGERS_LIMIT = 20
_ITEMS_AT_ONCE = 25
_STYLES = {"strong": "b", "em": "i", "s": "s"}

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:[\w\"' -][^\n]{0,2000}\n|\n){1,500}?---[ \t]*(?:\n|\Z)")
_INLINE_MARK = re.compile(r"[\n\\`*_~\[<&]")
_BOX = re.compile(r"\[([ xX])\](?:[ \t]+|$)")
_BLOCK_NAME = re.compile(r"\^[\w-]+")  # Obsidian's, which Markdown takes for a table's last row
_CALLOUT = re.compile(r"\[!(\w{1,30})\][+-]?[ \t]*\n?")
_COMMENT = re.compile(r" ?(?:%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z))", re.DOTALL)
_DANGERS = re.compile(r"[*_]{0,2}Dangers?[*_]{0,2}:", re.IGNORECASE)
_DANGERS_WITHIN = re.compile(r"(?<=[.!?]) +(Dangers?:[^.!?]{1,500}[.!?]?) *")


def _wiki_link(state: StateInline, silent: bool) -> bool:
    embeds = state.src.startswith("![[", state.pos)
    found = WIKI_LINK.match(state.src, state.pos + embeds, state.posMax)
    if not found or not any(split_link(found[1])[:2]):
        return False
    if not silent:
        token = state.push("wiki_link", "", 0)
        token.content, token.markup = found[1], "!" if embeds else ""
    state.pos = found.end()
    return True


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "maxNesting": 40}).enable(["table", "strikethrough"])
_MARKDOWN.inline.ruler.before("link", "wiki_link", _wiki_link)
# A definition would vanish from the page, and "[1]: a thought" is more often a footnote than an address.
_MARKDOWN.disable("reference")


def _tokens(text: str) -> list[Token]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Front matter is for other programs. Blank lines in its place keep every line's number.
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    tokens: list[Token] = []
    _MARKDOWN.block.parse(text, _MARKDOWN, {}, tokens)
    return tokens


@lru_cache(maxsize=24)
def parse(text: str) -> Blocks:
    return _blocks(_tokens(text))


class LazyText:
    """A text whose headings are known at once, and whose other blocks are read only as they are reached.

    They are those of `parse`, except that a long list comes as several.
    """

    def __init__(self, text: str) -> None:
        groups = list(_grouped(_tokens(text)))
        self.headings = [_heading(token, inside) for token, inside in groups if token.type == "heading_open"]
        self._read: list[Block] = []
        self._unread = (block for group in groups for block in _block(*group, most_items=_ITEMS_AT_ONCE))

    def __iter__(self) -> Iterator[Block]:
        for at in count():
            if at == len(self._read):
                if (block := next(self._unread, None)) is None:
                    return
                self._read.append(block)
            yield self._read[at]


@lru_cache(maxsize=8)
def parse_lazily(text: str) -> LazyText:
    return LazyText(text)


@lru_cache(maxsize=2_000)
def parse_line(text: str) -> Runs:
    """For text that has no blocks, such as a table's row."""
    if text and not _INLINE_MARK.search(text):
        return enlivened([Words(text)])
    return enlivened(
        [run for piece in _pieces(text) for run in _runs(_MARKDOWN.inline.parse(piece, _MARKDOWN, {}, []))]
    )


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _PIECE:
        half, end = start + _PIECE // 2, start + _PIECE
        cut = next((at + 1 for mark in ("\n", ". ", " ") if (at := text.rfind(mark, half, end)) >= 0), end)
        yield text[start:cut]
        start = cut
    yield text[start:]


def _grouped(tokens: Sequence[Token]) -> Iterator[tuple[Token, Sequence[Token]]]:
    """Each outermost token, with those between it and its closing one."""
    depth = first = 0
    for at, token in enumerate(tokens):
        first = first if depth else at
        depth += token.nesting
        if not depth:
            yield tokens[first], tokens[first + 1 : at]


def _blocks(tokens: Sequence[Token]) -> Blocks:
    return tuple(block for token, inside in _grouped(tokens) for block in _block(token, inside))


def _block(token: Token, inside: Sequence[Token], most_items: int = 0) -> Iterator[Block]:
    match token.type:
        case "paragraph_open":
            yield from _paragraphs(inside[0].content)
        case "heading_open":
            yield _heading(token, inside)
        case "bullet_list_open" | "ordered_list_open":
            start = int(token.attrs.get("start", 1)) if token.tag == "ol" else None
            items = list(_grouped(inside))
            step = most_items or len(items)
            for at in range(0, len(items), step):
                some = tuple(_item(*item) for item in items[at : at + step])
                yield tree.Listing(some, None if start is None else start + at)
        case "blockquote_open":
            callout = _take(_CALLOUT, inside, only="read")
            if callout is not None:
                _drop_comments(inside)
            yield tree.Quote(_blocks(inside), read_aloud=callout is not None)
        case "table_open":
            rows = [list(_grouped(cells)) for _, part in _grouped(inside) for _, cells in _grouped(part)]
            aligns = tuple(str(cell.attrs.get("style", "left")).rpartition(":")[2] for cell, _ in rows[0])
            named = _BLOCK_NAME.fullmatch("".join(cell[0].content for _, cell in rows[-1])) if rows[1:] else None
            rows = rows[:-1] if named else rows
            yield tree.Grid(tuple(tuple(parse_line(cell[0].content) for _, cell in row) for row in rows), aligns)
            if named and "dice:" in rows[0][0][1][0].content:
                yield tree.Paragraph((Link("", "Roll on this table", named[0], rolls=True),))
        case "fence" | "code_block":
            yield tree.Code(token.content.rstrip("\n"))
        case "hr":
            yield tree.Rule()


def _heading(token: Token, inside: Sequence[Token]) -> tree.Heading:
    return tree.Heading(int(token.tag[1]), parse_line(inside[0].content), _line(token))


def _line(token: Token) -> int:
    return token.map[0] if token.map else 0


def _take(mark: re.Pattern[str], inside: Sequence[Token], only: str = "") -> str | None:
    """Take a mark off the start of the first paragraph, and give what it held."""
    found = mark.match(inside[1].content) if inside and inside[0].type == "paragraph_open" else None
    if not found or (only and found[1].lower() != only):
        return None
    inside[1].content = inside[1].content[found.end() :]
    return found[1]


def _drop_comments(inside: Sequence[Token]) -> None:
    """Other programs hide these, so their writer never meant the players to see them. One may span paragraphs."""
    whole = "\0".join(token.content.replace("\0", "") for token in inside)
    kept = _COMMENT.sub(lambda found: "\0" * found[0].count("\0"), whole)
    for token, content in zip(inside, kept.split("\0"), strict=True):
        token.content = content


def _item(token: Token, inside: Sequence[Token]) -> tree.Item:
    box = _take(_BOX, inside)
    return tree.Item(_blocks(inside), _line(token), None if box is None else box != " ")


def _paragraphs(text: str) -> Iterator[Block]:
    """A line or a sentence of dangers stands apart from those around it."""
    waiting: list[str] = []
    for line in _DANGERS_WITHIN.sub(r"\n\1\n", text).split("\n"):
        if dangers := _dangers(line.strip()):
            if any(waiting):
                yield tree.Paragraph(parse_line("\n".join(waiting)))
            yield dangers
            waiting = []
        elif line or waiting:
            waiting.append(line)
    if any(waiting):
        yield tree.Paragraph(parse_line("\n".join(waiting)))


def _dangers(line: str) -> tree.Dangers | None:
    if not _DANGERS.match(line):
        return None
    runs = parse_line(line)
    dangers = dangers_listed(tree.plain(runs).partition(":")[2])
    return tree.Dangers(dangers, runs) if 0 < len(dangers) <= _DANGERS_LIMIT else None


def _runs(tokens: Sequence[Token]) -> Iterator[Run]:
    styles: list[str] = []
    opened: Token | None = None  # the Markdown link that is being read
    words: list[str] = []
    for token in tokens:
        style = "".join(sorted(set(styles)))
        if token.type == "link_open":
            opened, words = token, []
        elif token.type == "link_close" and opened:
            yield _addressed(str(opened.attrs["href"]), "".join(words), style)
            opened = None
        elif opened:
            words.append(token.content)
        elif token.tag in _STYLES:
            styles.append(_STYLES[token.tag]) if token.nesting > 0 else styles.pop()
        elif token.type == "wiki_link":
            yield _link(token.content, style, embeds=bool(token.markup))
        elif token.type == "image":
            yield _addressed(str(token.attrs["src"]), token.content, style, embeds=True)
        elif token.type == "code_inline":
            yield from code_runs(token.content, style)
        else:
            yield Words("\n" if token.type.endswith("break") else token.content, style)


def _link(inside: str, style: str, embeds: bool) -> Link:
    name, heading, words = split_link(inside)
    shown = " › ".join(filter(None, (name, heading)))
    # After a picture's name, Obsidian takes a number for its width.
    return Link(name, shown if embeds else words or shown, heading, embeds, style=style)


def _addressed(address: str, words: str, style: str, embeds: bool = False) -> Run:
    """Nothing is ever fetched: a picture on the web is only a link to it."""
    if WEB_ADDRESS.match(address):
        return WebLink(address, words or address, style)
    target = file_target(address)
    if not any(split_link(target)[:2]):
        return Words(words, style)
    link = _link(target, style, embeds)
    return link._replace(text=words) if words and not embeds else link
