"""A container that keeps its children from one drawing to the next."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Literal, TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import delete

from panfire.gui.widgets.flow import FlowLayout

W = TypeVar("W", bound=QWidget)
Shape = Literal["column", "row", "flow", "grid"]
REST_OF_ROW = -1  # as the stretch of something in a grid


def move_aside(widget: QWidget) -> None:
    """Before a hidden widget is deleted, for which Qt would paint again whatever is now in its place."""
    if widget.isHidden() and not widget.isWindow():
        widget.move(-widget.width(), -widget.height())


class Container(QWidget):
    """Between `begin` and `finish` its children are named in order. Those named last time are reused."""

    def __init__(self, shape: Shape = "column") -> None:
        super().__init__()
        self.shape = shape
        self.columns: tuple[int, ...] = ()
        self.wanted: list[tuple[QWidget | None, int]] = []  # None is empty space
        self._gap: int | None = None
        self._laid: list[tuple[QWidget | None, int]] = []
        self._kept: dict[Hashable, QWidget] = {}
        self._resting: dict[Hashable, QWidget] = {}  # some of those that the last change dropped
        self._seen: Counter[Hashable] = Counter()
        layouts = {"column": QVBoxLayout, "row": QHBoxLayout, "flow": FlowLayout, "grid": QGridLayout}
        self.arrangement: QLayout = layouts[shape]()
        self.arrangement.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self.arrangement)

    def set_gap(self, gap: int) -> None:
        # Qt would lay the box out again, even for the gap that it has.
        if gap != self._gap:
            self._gap = gap
            self.arrangement.setSpacing(gap)

    def begin(self) -> None:
        self.wanted = []
        self._seen.clear()

    def keep(self, key: Hashable, make: Callable[[], W], stretch: int = 0) -> W:
        """The child with this key, made if it is new. Children that share a key are told apart by their order."""
        self._seen[key] += 1
        key = (key, self._seen[key])
        if key in self._resting:
            self._kept[key] = self._resting.pop(key)
        elif key not in self._kept:
            self._kept[key] = make()
            self._kept[key].setParent(self)
        self.wanted.append((self._kept[key], stretch))
        return cast("W", self._kept[key])

    def finish(self) -> None:
        """Lay out what was named and drop the rest."""
        if self.wanted == self._laid:
            return
        named = {widget for widget, _ in self.wanted}
        while item := self.arrangement.takeAt(0):
            # A widget reports its new heights only to the first item made for it, for as long as that one lives.
            delete(item)
        self._drop({key: widget for key, widget in self._kept.items() if widget not in named})
        cell = 0
        for widget, stretch in self.wanted:
            cells = len(self.columns) - cell % len(self.columns) if stretch == REST_OF_ROW else 1
            self._lay(cell, cells, widget, stretch)
            cell += cells
        self._laid = self.wanted
        # Or each widget that is shown would lay the whole box out again.
        self.arrangement.setEnabled(False)
        for widget, _ in self.wanted:
            if widget is not None and widget.isHidden():
                widget.show()
        self.arrangement.setEnabled(True)
        self.arrangement.invalidate()

    def _drop(self, dropped: dict[Hashable, QWidget]) -> None:
        """Roll and Apply take turns all evening, and styling a new widget is slow. So what holds no typing may rest."""
        if not dropped:
            return
        for rested in self._resting.values():
            move_aside(rested)
            rested.deleteLater()
        self._resting = {}
        for key, widget in dropped.items():
            del self._kept[key]
            widget.hide()
            if not _holds_typing(widget) and not (isinstance(widget, Container) and widget._had_a_guest()):
                self._resting[key] = widget
            else:
                move_aside(widget)
                widget.deleteLater()

    def _had_a_guest(self) -> bool:
        """A widget that the form keeps itself has been taken out of it by now, and would not come back."""
        own = set(self._kept.values())
        inner = (widget for widget in own if isinstance(widget, Container))
        return any(widget and widget not in own for widget, _ in self._laid) or any(box._had_a_guest() for box in inner)

    def _lay(self, cell: int, cells: int, widget: QWidget | None, stretch: int) -> None:
        layout = self.arrangement
        if widget is None:
            if isinstance(layout, QBoxLayout):
                layout.addStretch(stretch)
            return
        if isinstance(layout, QGridLayout):
            layout.addWidget(widget, *divmod(cell, len(self.columns)), 1, cells)
        elif isinstance(layout, QBoxLayout):
            layout.addWidget(widget, stretch)
        else:
            layout.addWidget(widget)

    def paint_background(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)


def _holds_typing(widget: QWidget) -> bool:
    """Or a scroll position, or anything else that should start afresh when it comes back."""
    stateful = (QLineEdit, QAbstractScrollArea, QAbstractSpinBox, QComboBox)
    return any(isinstance(widget, kind) or widget.findChild(kind) for kind in stateful)
