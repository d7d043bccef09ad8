"""The order's list: compact painted rows, in which a group has a numbered pip for each member."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import cast

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPixmap
from PySide6.QtWidgets import QListView, QToolTip

from panfire.gui.combat.order_row import RowPainter, menu_spot, pip_places
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.cards import CardList
from panfire.gui.widgets.controls import Command, fill_menu
from panfire.gui.widgets.grip import Grip
from panfire.model.core.glance import Glance
from panfire.model.core.order import OrderRow


class OrderList(CardList):
    """Rows move by dragging, or by Alt with an arrow key. Right and Left open and close a group."""

    moved = Signal(str, int)  # a row's id, and the line of the list that it goes to
    opened = Signal(str, bool)
    condition_wanted = Signal(str)

    def __init__(
        self,
        fetch: Callable[[Sequence[Glance], int], Sequence[Glance]],
        commands: Callable[[str], Sequence[Command | None]],
        call: Callable[[Callable[[], object]], object],
        portrait: Callable[[Glance], QPixmap],
    ) -> None:
        super().__init__("Turn order", fetch, commands, call)
        self.by_mouse = False  # how it was last used
        self.setItemDelegate(RowPainter(self, portrait))
        theme.dress(self, look="order")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.DefaultContextMenu)

    @cached_property
    def _grip(self) -> Grip[str]:
        return Grip(self)

    @property
    def rows(self) -> list[OrderRow]:
        return cast("list[OrderRow]", self.cards.rows)

    def row(self, id: str) -> OrderRow | None:
        """By its own id, which may be that of a member of a closed group."""
        return next((one for row in self.rows for one in (row, *row.members) if one.id == id), None)

    def place_of(self, id: str) -> QRect:
        """Of a row or, in a closed group, of a member's pip."""
        if (index := self.cards.index_of(id)).isValid():
            return self.visualRect(index)
        at, group = next((at, row) for at, row in enumerate(self.rows) if id in row.ids)
        return pip_places(group, self.visualRect(self.cards.index(at)))[group.ids.index(id)]

    def reload(self) -> None:
        self.cards.reload(keep_length=True)
        self.executeDelayedItemsLayout()  # or it would be painted, laid out, and painted again

    def mark(self, targets: Collection[str]) -> None:
        self.cards.set_rows([row.with_targets(targets) for row in self.rows])
        self.executeDelayedItemsLayout()

    def menu_spot(self, card: QRect) -> QRect:
        return menu_spot(card)

    def open_menu(self, id: str) -> None:
        fill_menu(self.menu, self._commands(id), self._call)
        place = self.place_of(id)
        spot = self.menu_spot(place) if self.cards.index_of(id).isValid() else place
        self.menu.popup(self.viewport().mapToGlobal(spot.bottomLeft()))

    def under(self, point: QPoint) -> OrderRow | None:
        """The row there, or the member whose pip is."""
        index = self.indexAt(point)
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        places = pip_places(row, self.visualRect(index))
        return next((one for one, place in zip(row.members, places, strict=False) if place.contains(point)), row)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        under = self.under(event.pos()) if event.reason() == QContextMenuEvent.Reason.Mouse else None
        if id := under.id if under else self.current_id():
            self.open_menu(id)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            under = self.under(event.pos())
            QToolTip.showText(event.globalPos(), plain.tip(under.spoken) if under else "", self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.by_mouse = True
        super().mousePressEvent(event)
        glance = self.cards.at(self.indexAt(event.position().toPoint()))
        self._grip.press(event, glance.id if glance else None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._grip.move(event)
        # The focus ring follows the pointer, and so shows where the row will land.
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        held, dragged = self._grip.release(event)
        if held and dragged and self.current_id() != held:
            self.setState(CardList.State.NoState)
            self.moved.emit(held, self.currentIndex().row())
            return
        QListView.mouseReleaseEvent(self, event)
        if held and (under := self.under(point)):
            if self.menu_spot(self.visualRect(self.indexAt(point))).contains(point):
                self.open_menu(under.id)
            else:
                self.chosen.emit(under.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.by_mouse = False
        key, id = Qt.Key(event.key()), self.current_id()
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(key)
        if id and step and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.moved.emit(id, self.currentIndex().row() + step)
        elif id and key in (Qt.Key.Key_Right, Qt.Key.Key_Left):
            self.opened.emit(id, key == Qt.Key.Key_Right)
        elif id and key in (Qt.Key.Key_Plus, Qt.Key.Key_Insert):
            self.condition_wanted.emit(id)
        else:
            super().keyPressEvent(event)
