"""Keeps users' text as text in the places where Qt would read it as markup."""

import re
from html import escape

from panfire.gui.widgets import theme
from panfire.model.core.log import LogLine
from panfire.model.core.records import clipped

CAPTION_LIMIT = 48
_PASSAGE_LIMIT, _LINE_LIMIT = 1000, 30
_BEFORE_A_NUMBER = re.compile(r"(?<=[^\W\d]) (?=[0-9]+(?:[,;)]| ·|$))")


def opening(text: str, limit: int = _PASSAGE_LIMIT) -> str:
    """The start of a long text. Laying out all of it could take many seconds, and hearing it hours."""
    start = "\n".join(text[:limit].split("\n")[:_LINE_LIMIT])
    return text if start == text else start + "…"


def caption(text: str, limit: int = CAPTION_LIMIT) -> str:
    """For buttons, tabs and menus, which eat & and never wrap."""
    text = " ".join(text.split())
    return clipped(text, limit).replace("&", "&&")


def with_numbers_tied(text: str) -> str:
    """Or "Heck 2" would break across lines."""
    return _BEFORE_A_NUMBER.sub("\N{NO-BREAK SPACE}", text)


def tip(text: str) -> str:
    """For tooltips, which guess whether they hold HTML."""
    return f"<qt>{escape(opening(text)).replace(chr(10), '<br>')}</qt>" if text else ""


def qt_length(text: str) -> int:
    """Qt counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def marked_up(spans: LogLine) -> str:
    """A log line as HTML in the theme's colours. "10 → 6" is never split between lines."""
    html = "".join(
        f'<span style="white-space:pre-wrap; color:{theme.colour(span.tone).name()};'
        f' font-weight:{400 if span.tone in ("plain", "dim") else 600}">{escape(span.text)}</span>'
        for span in spans
    )
    return html.replace(" → ", "&nbsp;→&nbsp;")
