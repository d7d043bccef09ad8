"""The words inside Markdown and HTML."""

import html
import re

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_FENCE = re.compile(r"(\s*)```\w*")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_FRONT_MATTER = re.compile(r"---\r?\n[\w-]+:(?:.*\n){1,100}?---(?=\r?\n)")
_MARKED = re.compile(r"[*_`\[<&\\=^]")
# Obsidian's links, dice and highlights keep their words. Its callouts' kinds and blocks' names go.
_OBSIDIAN = re.compile(
    r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]|]{1,300})\]\]|`dice: ([0-9d+*% -]{1,50})`|==(\w[^=]{0,300})=="
    r"|^\[!\w+\][+-]?|^\^[\w-]+$"
)
_LINK = re.compile(r"!?\[([^\[\]]{0,300})\]\([^()]{0,500}\)")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])((?:(?!\1).){1,500}?)(?<=[^\s\\])\1(?![\w*])")
_ESCAPE = re.compile(r"\\([\\`*_\[\]()#+.!|<>-])")
_ENTITY = re.compile(r"&#?\w{1,10};")
_BREAK = re.compile(r"</?(?:p|br|div|li|tr|td|th|h[1-6])\b[^<>]*>", re.I)
# Only real tags: "<name of a rival>" is a blank for the GM to fill.
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|sub|sup|code|img|hr|ul|ol|table|thead|tbody|section|blockquote)\b[^<>]*>",
    re.I,
)


def tidy(text: str) -> str:
    """On one line, without the invisible characters and ligatures that PDFs leave."""
    if not (text.isascii() and text.isprintable()):
        text = _INVISIBLE.sub("", _COLOUR.sub("", text)).translate(_LIGATURES)
    return " ".join(text.split())


def unwrapped(text: str) -> str:
    """Without a terminal's colours, a note's front matter or a chat's code fence. Lines keep their numbers."""
    text = _COLOUR.sub("", text.removeprefix("\ufeff"))
    if matter := _FRONT_MATTER.match(text):
        return "\n" * matter[0].count("\n") + text[matter.end() :]
    if (fence := _FENCE.match(text)) and text.count("```") == 2 and text.rstrip().endswith("```"):
        return fence[1] + text[fence.end() : text.rindex("```")]
    return text


def from_markdown(text: str) -> str:
    if not _MARKED.search(text):
        return tidy(text)
    text = _OBSIDIAN.sub(r"\1\2\3", _LINK.sub(r"\1", _BREAK.sub(" ", text)))
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _ESCAPE.sub(r"\1", text)))


def from_html(text: str) -> str:
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub("", _BREAK.sub(" ", text))))
