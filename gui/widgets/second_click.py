"""Buttons get double-clicked. The second click must not act again, nor on whatever has come under the pointer."""

from time import monotonic

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

REPEATS = "repeats"  # the property of a button that is meant to be clicked in quick runs


class FirstClick:
    """Where and when a click did something, to tell whether the next press is its second half."""

    def __init__(self) -> None:
        self._noted: tuple[float, QPoint] | None = None

    def note(self) -> None:
        self._noted = monotonic(), QCursor.pos()

    def is_repeated_by(self, press: QMouseEvent) -> bool:
        if self._noted is None:
            return False
        (when, where), self._noted = self._noted, None
        is_soon = monotonic() - when < QApplication.doubleClickInterval() / 1000
        moved = press.globalPosition().toPoint() - where
        return is_soon and moved.manhattanLength() < QApplication.startDragDistance()


_pick = FirstClick()


def note_a_pick(popup: QWidget) -> None:
    """The popup has closed by the second click, which Qt then takes for a first one on the window under it."""
    if popup.geometry().contains(QCursor.pos()):
        _pick.note()


class SecondClickGuard(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._pressed: tuple[QWidget | None, str] = None, ""
        self._first: tuple[QWidget | None, str] = None, ""
        self._dropped = False
        window.winId()  # or a window that has not been shown has no handle
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window is told of a second press and then of the double click. Its widgets get only the latter."""
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            under = self._window.childAt(event.position().toPoint())
            self._first, self._pressed = self._pressed, (under, under.accessibleName() if under else "")
            self._dropped = _pick.is_repeated_by(event)
        elif event.type() == QEvent.Type.MouseButtonDblClick:
            under = self._pressed[0]
            acts_once = isinstance(under, QAbstractButton) and not under.property(REPEATS)
            self._dropped = acts_once or self._pressed != self._first
        return self._dropped and event.type() != QEvent.Type.MouseMove
