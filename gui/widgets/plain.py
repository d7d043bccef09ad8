"""Keeps users' text as text in the places where Qt would read it as markup."""

from html import escape

from panfire.gui.widgets import theme
from panfire.model.core.log import LogLine

CAPTION_LIMIT = 48


def caption(text: str, limit: int = CAPTION_LIMIT) -> str:
    """For buttons, tabs and menus, which eat & and never wrap."""
    text = " ".join(text.split())
    return (text if len(text) <= limit else text[: limit - 1] + "…").replace("&", "&&")


def tip(text: str) -> str:
    """For tooltips, which guess whether they hold HTML."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def marked_up(spans: LogLine) -> str:
    """A log line as HTML in the theme's colours."""
    return "".join(
        f'<span style="white-space:pre-wrap; color:{theme.colour(span.tone).name()};'
        f' font-weight:{400 if span.tone in ("plain", "dim") else 600}">{escape(span.text)}</span>'
        for span in spans
    )
