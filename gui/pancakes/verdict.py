"""How a roll stands, in words large enough to read from across the table."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core.log import Tone
from panfire.model.core.words import number
from panfire.model.pancakes.checks import Face
from panfire.model.pancakes.rules import CRITICALS


def _centre(*labels: QLabel) -> None:
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)


def draw_verdict(card: Box, verdict: str, tone: Tone, aside: str, news: str = "") -> None:
    """For a card that has little else to show. End the card with `space()`, to centre it."""
    card.space()
    _centre(card.label(verdict, "display" if len(verdict) <= 22 else "total", tone, wrap=True), card.note(aside))
    if news:
        _centre(card.label(news, "strong", "accent", wrap=True))


def draw_faces(card: Box, faces: Sequence[Face], rolled: int | None) -> None:
    """The twelve faces, worst first, each over the total that it makes."""
    row = card.row("faces", gap=4)
    for face, total, succeeds in faces:
        tile = row.column(face, stretch=1, gap=0)
        tile.paint_background()
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        tile.arrangement.setContentsMargins(0, 7, 0, 7)
        theme.dress(tile, look="result" if face == rolled else "card" if succeeds else "well")
        tone: Tone = "good" if succeeds else "dim"
        comes_to = f"{'✓' if succeeds else '='} {number(total)}"
        if face in CRITICALS:
            comes_to = "✓" if succeeds else "fails"
        _centre(tile.label(CRITICALS.get(face, str(face)), "heading", tone), tile.label(comes_to, "small", tone))
