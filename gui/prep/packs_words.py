"""What the Library's tab and the import preview both show of a pack."""

from collections.abc import Iterable

from PySide6.QtCore import Qt

from panfire.gui.widgets.box import Box
from panfire.model.core.packs import PackLabel
from panfire.model.exchange.packs.telling import Told, byline


def draw_label(ui: Box, label: PackLabel) -> Box:
    """Gives the name's row, for buttons."""
    title = ui.row("title", gap=6)
    title.label(label.name, "title", wrap=True, stretch=1)
    if line := byline(label):
        ui.note(line)
    if label.about:
        ui.label(label.about, wrap=True)
    return title


def draw_told(ui: Box, lines: Iterable[Told]) -> None:
    for heading, words in lines:
        part = ui.column(heading, gap=1)
        part.label(heading, "small_strong", "dim")
        part.label(words, wrap=True).setAlignment(Qt.AlignmentFlag.AlignTop)
