"""The side panel where the window has no room for it beside a page: it lies over the page until it is put away."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from panfire.gui.widgets.second_click import FirstClick


class _Shade(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(0, 0, 0, 90))


class Drawer(QObject):
    def __init__(self, space: QWidget, parts: Sequence[QWidget], put_away: Callable[[], object]) -> None:
        super().__init__(space)
        self.is_out = False
        self.shade = _Shade(space)  # for laying over the page, which would otherwise look cut off
        self.shade.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.shade.hide()
        self._opening = FirstClick()
        self._space = space
        self._parts = parts
        self._put_away = put_away

    def set_out(self, out: bool) -> None:
        window = self._space.window().windowHandle()
        if window and out != self.is_out:
            (window.installEventFilter if out else window.removeEventFilter)(self)
        if out and not self.is_out:
            self._opening.note()
        self.is_out = out
        self.shade.setVisible(out)
        for part in (self.shade, *self._parts) if out else ():
            part.raise_()

    def close(self) -> bool:
        """Says whether it was out."""
        if was_out := self.is_out:
            self._put_away()
        return was_out

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A click on the page closes it, and still counts. It has closed by the time that the click acts."""
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            if self._opening.is_repeated_by(event):
                return False
            point = self._space.mapFromGlobal(event.globalPosition().toPoint())
            outside = not any(part.isVisible() and part.geometry().contains(point) for part in self._parts)
            if outside and self.shade.geometry().contains(point) and not QApplication.activePopupWidget():
                self.close()
        return False
