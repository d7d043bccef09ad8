"""What a screen shows only where the window has room to spare."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QWidget

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.widgets import theme

_TALL = 860  # a window's height


class SpareForm(DeskForm):
    """It asks for no room, and shows nothing while it has only a sliver."""

    least_height = 64

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._behind = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh_after_paint(self) -> None:
        """So that it never holds up what the window is there for."""
        self._behind = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._behind:
            self._behind = False
            QTimer.singleShot(0, self, self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._root.setVisible(self.height() >= theme.px(self.least_height) or is_written_in(self))

    def tab_stops(self) -> list[QWidget]:
        return [] if self._root.isHidden() else super().tab_stops()


def is_written_in(form: QWidget) -> bool:
    """Whether the keyboard is in some notes of the form's. Those must stay when the window shrinks."""
    focused = form.window().focusWidget()
    return isinstance(focused, QPlainTextEdit) and form.isAncestorOf(focused)


def is_tall(widget: QWidget) -> bool:
    """Whether its window has room to spare under what fills a laptop's."""
    return widget.window().height() >= theme.px(_TALL)
