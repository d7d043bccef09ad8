"""The words of a line of Markdown. Links to notes and tables stay links, written `[[Name]]`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from panfire.model.core.names import WIKI_LINK, file_target
from panfire.model.text.rollers import Roller, roller_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_MARKED = re.compile(r"[*_`\[<&\\~]")
_OBSIDIAN = re.compile(
    r"==(\w[^=]{0,300})==|^\[!\w+(?:\|[^\]]{0,50})?\][+-]?|(?:^| )\^[\w-]+$|%%[^%]{0,1000}%%|\{: [^{}]{0,200}\}"
    r"|(?<![\w:]):(?:[A-Z][a-z]{1,2}){2}[A-Za-z0-9]{2,40}: ?|`pf2:\w`|[⬲⬺⬻⬽⭓]"  # plugins' icons
)
_HARD_BREAK = re.compile(r"(?<=[^\\])\\$")
_BREAKS = {"p", "br", "div", "li", "tr", "td", "th", "hr", "summary", "details", "h1", "h2", "h3", "h4", "h5", "h6"}
_DRESSING = re.compile(
    r"a|b|i|u|s|em|strong|span|font|sub|sup|code|img|ul|ol|table|thead|tbody|section|blockquote|ins|del|mark|small"
    r"|big|center|button|abbr|kbd|figure|figcaption"
)
_TAG_NAME = re.compile(r"</?(\w*)")
# A button beside the number that it rolls: "1d6 (`dice: 1d6`)", "+4 (`dice: 1d20+4`)".
_ECHO = re.compile(
    r"\b([0-9]{0,3}d[0-9]{1,3}(?:[+-][0-9]{1,3})?) \(`dice: ?\1`\)|([+-][0-9]{1,2}) \(`dice: ?1?d20\2`\)"
    r"|`dice: ?1?d20 ?(?=[+-][0-9]{1,2}\|[^`]{0,60}text\()[^`]{0,60}text\(([^()`]{1,10})\)`"
)
# An emoji that opens a line, as a bullet would.
ORNAMENT = re.compile(r"(?:^|(?<=^[-*][ *]))(?:[\u2600-\u27bf\u2b50\U0001f300-\U0001faff][\ufe0f\u200d]*)+ ?")
# What notes that were exported from 5etools keep of its markup: "{@hit 5}", "{@damage 1d6}".
_TAGGED = re.compile(r"\{@(\w{1,20}) ?([^{}|]{0,200})(?:\|[^{}]{0,200})?\}")
_TAG_WORDS = {"atk": "Attack:", "atkr": "Attack:", "h": "Hit: ", "hit": "+{}", "dc": "DC {}"}
_MOST_CALLS = 10
WHOLE_NOTE = "#^-"  # marks a note that is to be rolled, until it is known which table it holds


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Notes indent for looks, put Markdown inside HTML, and rule off stat lines without meaning a heading.
    made = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block", "lheading"])
    made.inline.ruler.before("link", "wiki_link", _wiki_link)
    return made


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    link = WIKI_LINK.match(state.src, state.pos, state.posMax)
    if link and not silent:
        state.pending += link[0].replace("\\|", "|")
    state.pos = link.end() if link else state.pos
    return link is not None


def words_of(text: str, references: dict[str, Any] | None = None) -> str:
    """`references` is what the parser learnt from the whole document."""
    text = _OBSIDIAN.sub(r"\1", _HARD_BREAK.sub("", text.strip()))
    text = _TAGGED.sub(_untagged, text) if "{@" in text else text
    if not _MARKED.search(text):
        return text
    text = _ECHO.sub(r"\1\2\3", text) if "`" in text else text
    return "".join(_words(parser().parseInline(text, references)[0].children or ()))


def _untagged(tag: re.Match[str]) -> str:
    form = _TAG_WORDS.get(tag[1], "{}" if tag[2] else tag[1].removeprefix("act"))
    return form.format(tag[2]).replace("++", "+").replace("+-", "-")


def _words(tokens: Sequence["Token"]) -> Iterator[str]:
    note = ""
    for token in tokens:
        if token.type == "text":
            yield token.content
        elif token.type == "code_inline":
            roller = roller_in(token.content)
            yield _rolled(roller) if roller else token.content
        elif token.type == "html_inline":
            yield _tag(token.content)
        elif token.type in ("s_open", "s_close"):
            yield "~~"
        elif token.type == "link_open" and ".md" in (note := file_target(str(token.attrs["href"]))):
            yield f"[[{note.replace('.md', '', 1)}|"
        elif token.type == "link_close" and ".md" in note:
            yield "]]"


def _tag(tag: str) -> str:
    """Only real tags go: "<name of a rival>" is a blank for the GM to fill."""
    name = found[1].lower() if (found := _TAG_NAME.match(tag)) else ""
    if name in _BREAKS:
        return " "
    return "" if not name or _DRESSING.fullmatch(name) else tag


def _rolled(roller: Roller) -> str:
    """Its dice, or a link to the block that it rolls, with any column after a second `#`."""
    times, target, column = roller
    if not target:
        return roller.dice
    target = target if "#" in target else target + WHOLE_NOTE
    link = f"[[{target}#{column}]]" if column and "^" in target else f"[[{target}]]"
    if times.isdecimal() and 0 < int(times) <= _MOST_CALLS:
        return ", ".join([link] * int(times))
    return f"{times} × {link}" if times else link
