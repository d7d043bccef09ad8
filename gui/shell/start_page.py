"""The first page: a new campaign, an old one, a sample, or just a character."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QResizeEvent

from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.form import Form
from panfire.model.core.folders import resource
from panfire.model.systems import SYSTEMS

if TYPE_CHECKING:
    from panfire.gui.shell.files import Files

_WIDTH = 780


class StartPage(Form):
    margins = (24, 12, 24, 12)

    def __init__(self, files: "Files") -> None:
        super().__init__()
        self._files = files
        self._is_narrow = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_narrow != (self.width() < theme.px(_WIDTH)):
            self.refresh()

    def draw(self, ui: Box) -> None:
        self._is_narrow = self.width() < theme.px(_WIDTH)
        page = ui.scroll_area()
        page.space(1)
        across = page.row()
        across.space()
        middle = across.column(stretch=100, gap=14)
        middle.setMaximumWidth(theme.px(_WIDTH))
        across.space()
        page.space(2)
        self._draw_title(middle.row("title", gap=14))
        games = middle.row("games", gap=14)
        for key, listing in SYSTEMS.items():
            card = games.card(listing.title, 1)
            card.label(listing.pitch, tone="dim", wrap=True)
            files, title = self._files, listing.title
            card.button("New campaign…", partial(files.new, key), "primary", icon="plus", name=f"New campaign: {title}")
            others = card.grid((1,) if self._is_narrow else (1, 1), row_gap=8)
            others.button("Try the sample", partial(files.sample, key), name=f"Sample campaign: {title}", stretch=1)
            alone = "Just make a character"
            others.button(alone, partial(files.just_a_character, key), name=f"{alone}: {title}", stretch=1)
        self._draw_recent(middle.card(gap=2))
        middle.note("Unofficial, offline, and saved as you go. Press F1 for help.")

    def _draw_title(self, row: Box) -> None:
        logo = QIcon(str(resource("icons", "panfire.svg"))).pixmap(
            QSize(theme.px(72), theme.px(72)), self.devicePixelRatio()
        )
        row.label("").setPixmap(logo)
        words = row.column(stretch=1, gap=0)
        words.label("Panfire", "display")
        words.label("Character sheets and a GM screen, quicker than paper.", tone="dim", wrap=True)

    def _draw_recent(self, card: Box) -> None:
        head = card.row("head")
        head.label("Recent campaigns", "heading")
        head.space()
        head.button("Open…", self._files.choose, icon="folder-open", name="Open a campaign")
        recent = self._files.preferences.recent
        if not recent:
            card.note("None yet. A campaign is one file: open it, or drop it on this window.")
        for path in recent:
            row, name = card.row(str(path)), self._files.preferences.name_of(path)
            row.button(name, partial(self._files.open, path), "quiet", name=f"Open {name}").setFont(
                theme.font("strong")
            )
            row.label(str(path.parent if name == path.stem else path), "small", "dim", stretch=1)
            row.button("", partial(self._forget, path), "quiet", icon="x", name=f"Take {name} off this list")

    def _forget(self, path: Path) -> None:
        self._files.preferences.remember(path, keep=False)
