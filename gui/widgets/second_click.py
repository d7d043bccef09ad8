"""Buttons get double-clicked. The second click must not act again, nor on whatever has come under the pointer."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

REPEATS = "repeats"  # the property of a button that is meant to be clicked in quick runs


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
            self._dropped = False
        elif event.type() == QEvent.Type.MouseButtonDblClick:
            under = self._pressed[0]
            acts_once = isinstance(under, QAbstractButton) and not under.property(REPEATS)
            self._dropped = acts_once or self._pressed != self._first
        return self._dropped and event.type() in (QEvent.Type.MouseButtonDblClick, QEvent.Type.MouseButtonRelease)
