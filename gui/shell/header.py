"""The strip above every page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.shell.banner import Banner as Banner
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.keystrokes import is_history_key
from panfire.gui.widgets.lettering import RIGHT, write
from panfire.model.core.notebook import Showing
from panfire.model.core.world import Chronicle

_FIND = "Find, roll or do anything"


class _FindField(QLineEdit):
    """A click, Enter or the first letter opens Find, which takes over the typing."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Find anything")
        self.setToolTip(f"{_FIND} (Ctrl+K)")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # after a click, Find gives the keyboard back to the page
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(False)
        self.textEdited.connect(self._open)
        self.returnPressed.connect(self._open)
        theme.current.changed.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        # It has only the room that the rest of the header leaves.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(theme.px(36))
        self.setMaximumWidth(theme.px(300))
        self.setTextMargins(theme.px(20), 0, 0, 0)

    def _open(self) -> None:
        typed = self.text()
        self.clear()
        self._desk.run("view.find")
        if typed and isinstance(field := QApplication.focusWidget(), QLineEdit) and field is not self:
            field.insert(typed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._open()

    def event(self, event: QEvent) -> bool:
        return False if is_history_key(event) else super().event(event)

    def _has_room(self, words: str) -> bool:
        return self.width() > self.fontMetrics().horizontalAdvance(words) + theme.px(44)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setPlaceholderText(next(filter(self._has_room, (_FIND, "Find or roll", "Find")), ""))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        side, keys = theme.px(14), QKeySequence("Ctrl+K").toString(QKeySequence.SequenceFormat.NativeText)
        with QPainter(self) as painter:
            theme.icon("search", "dim").paint(painter, QRect(theme.px(10), (self.height() - side) // 2, side, side))
            if self._has_room(self.placeholderText() + keys):
                write(painter, self.rect().adjusted(0, 0, -10, 0), keys, "small", "dim", RIGHT)


class Header(DeskForm):
    margins = (14, 7, 14, 8)

    def __init__(self, desk: Desk, print_here: Callable[[], None], show_players: Callable[[], None]) -> None:
        super().__init__(desk)
        self._print_here = print_here
        self._show_players = show_players
        self.roomy = True
        self.log_shown = True
        self.way_back = ""  # the screen that Back returns to, after a jump to another page
        theme.dress(self, look="header")
        desk.saving_changed.connect(self.refresh)

    def draw(self, ui: Box) -> None:
        desk, campaign = self.desk, self.campaign
        row = ui.row()
        if self.way_back:
            back = f"Back to {self.way_back}"
            row.button("", desk.back, "quiet", icon="arrow-left", name=back, hint=f"{back} (Esc)", id="back")
        if self.roomy:  # the window's title has the name too
            row.label(campaign.one(Chronicle).name or campaign.path.stem, "heading").setMaximumWidth(theme.px(280))
            row.badge(desk.system.short_title)
        row.label(desk.system.progress(campaign), tone="dim")
        desk.game.draw_header(desk, row.row("game"))
        if not self.log_shown and campaign.one(Showing) != Showing():
            # With the side panel away, nothing else would say so.
            take_down = partial(desk.put, "Take it down", Showing())
            row.button("Take down", take_down, "small", hint="The players are being shown something")
        row.space()
        self.draw_tools(row)
        row.button("Print" * self.roomy, self._print_here, icon="printer", name="Print")
        row.button("Player view" * self.roomy, self._show_players, icon="monitor", name="Player view")
        if not self.roomy or not self.log_shown:
            name = "Hide the log" if self.log_shown else "Show the log"
            hint = f"{name} (Ctrl+Shift+L)"
            row.button("", partial(desk.run, "view.log"), icon="list", name=name, hint=hint, id="log")

    def draw_tools(self, row: Box) -> None:
        """Find, whether all is saved, Undo and Redo."""
        desk, campaign = self.desk, self.campaign
        if self.roomy:
            row.keep("find", partial(_FindField, desk), stretch=40)
            row.space()
        else:
            row.button(
                "", partial(desk.run, "view.find"), icon="search", name="Find anything", hint=f"{_FIND} (Ctrl+K)"
            )
        if desk.trouble or desk.typing_refused:
            row.label("Read-only: not saved" if campaign.read_only else "Not saved", "small_strong", "bad")
        elif campaign.read_only:
            row.label("Read-only", "small_strong", "warning")
        elif not desk.narrow:
            row.label("Saved", "small", "dim")
        undo, redo = campaign.undo_label, campaign.redo_label
        row.button(
            "Undo" * self.roomy,
            desk.undo,
            icon="undo-2",
            name="Undo",
            hint=f"Undo: {undo}",
            why_not="" if undo else "Nothing to undo.",
            repeats=True,
        )
        row.button(
            "",
            desk.redo,
            icon="redo-2",
            name="Redo",
            hint=f"Redo: {redo}",
            why_not="" if redo else "Nothing to redo.",
            repeats=True,
        )
