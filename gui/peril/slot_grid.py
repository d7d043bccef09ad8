"""Numbered slots in which a large thing spans several. Things move by drag or by keyboard."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QItemSelection, QMimeData, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.lettering import RIGHT, write
from panfire.gui.widgets.list_model import Index, ListModel
from panfire.model.peril.slots import Slot

SLOT_HEIGHT = 20
KEYS = "Drag, or Ctrl+Up and Ctrl+Down, to move. Enter edits, Space equips, Delete removes."
_MIME = "application/x-panfire-slot"
_Align = Qt.AlignmentFlag


class SlotModel(ListModel[Slot]):
    moved = Signal(int, int)  # a thing's index, and where it should stand

    def __init__(self) -> None:
        super().__init__(lambda slot: (slot.first, slot.thing), lambda slot: slot.spoken)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        slot = self.at(index)
        if role == Qt.ItemDataRole.ToolTipRole and slot and not slot.is_empty:
            return plain.tip(f"{slot.spoken}\n{slot.note}".strip())
        return super().data(index, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        slot = self.at(index)
        if slot is None:
            return Qt.ItemFlag.ItemIsDropEnabled
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags if slot.thing is None else flags | Qt.ItemFlag.ItemIsDragEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        # The campaign does the moving. Were this a move to Qt, the view would remove the row as well.
        return Qt.DropAction.CopyAction

    def mimeTypes(self) -> list[str]:
        return [_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_MIME, f"{id(self)} {indexes[0].row()}".encode())
        return data

    def canDropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        return bytes(data.data(_MIME).data()).startswith(f"{id(self)} ".encode())

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        if not self.canDropMimeData(data, action, row, column, parent):
            return False
        source = int(bytes(data.data(_MIME).data()).split()[1])
        self.move(source, len(self.rows) if row < 0 else row - (row > source))
        return True

    def move(self, source: int, to: int) -> None:
        """Things stand first, in the character's order, so a thing's row is its index."""
        things = sum(slot.thing is not None for slot in self.rows)
        to = min(max(to, 0), things - 1)
        if 0 <= source < things and to != source:
            self.moved.emit(source, to)


def use_spot(row: QRect) -> QRect:
    return QRect(row.right() - theme.px(54) - 9, row.top() + 1, theme.px(54), theme.px(SLOT_HEIGHT) - 2)


def _remark(slot: Slot, metrics: QFontMetrics, room: int) -> str:
    """Whole words or none, since the tooltip has them all. Only a warning takes room from the name."""
    fitting = (words for words in (slot.remark, slot.brief) if metrics.horizontalAdvance(words) <= room)
    return next(fitting, slot.brief if slot.over else "")


class _Delegate(QStyledItemDelegate):
    def __init__(self, grid: "SlotGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        slot = self._grid.slots.at(index)
        return QSize(100, theme.px(SLOT_HEIGHT) * (slot.height if slot else 1))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        slot = self._grid.slots.at(index)
        if slot is None:
            return
        step, rect = theme.px(SLOT_HEIGHT), option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font("small"))
        painter.setPen(theme.colour("bad" if slot.over else "dim"))
        for at, number in enumerate(slot.numbers):
            painter.drawText(QRect(rect.x(), rect.y() + at * step, theme.px(22), step), _Align.AlignCenter, number)
        box = rect.adjusted(theme.px(24), 1, -2, -1)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        pen = QPen(theme.colour("accent" if selected else "bad" if slot.over else "line"))
        pen.setWidth(2 if option.state & QStyle.StateFlag.State_HasFocus else 1)
        pen.setStyle(Qt.PenStyle.DashLine if slot.is_empty else Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.setBrush(theme.colour("panel" if slot.is_empty else "sunken"))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        text = QRect(box.x() + 8, box.y(), box.width() - 16, step - 2)
        if slot.usable:
            write(painter, use_spot(rect), "Use one", "small", "accent", RIGHT)
            text.setRight(use_spot(rect).left())
        style: theme.Style = "strong" if slot.equipped else "body"
        # The name has the first call on the room.
        name = min(QFontMetrics(theme.font(style)).horizontalAdvance(slot.name) + 2, text.width() * 3 // 4)
        room = text.width() - name - 8
        remark = _remark(slot, painter.fontMetrics(), room)
        painter.setPen(theme.colour("bad" if slot.over else "dim"))
        painter.drawText(text, _Align.AlignRight | _Align.AlignVCenter, remark)
        write(
            painter, text.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(remark), 0), slot.name, style, "plain"
        )
        painter.restore()


class SlotGrid(QListView):
    """Its signals carry a thing's index."""

    removed = Signal(int)
    toggled = Signal(int)
    used = Signal(int)
    opened = Signal()
    chosen = Signal()
    typed = Signal(QKeyEvent)  # the start of a new thing

    def __init__(self, name: str) -> None:
        super().__init__()
        self._showing = False
        self.slots = SlotModel()
        self.slots.setParent(self)
        self.setModel(self.slots)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setAccessibleDescription(KEYS)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)
        theme.dress(self, look="bare")

    @property
    def current(self) -> Slot | None:
        return next((self.slots.at(index) for index in self.selectedIndexes()), None)

    def select(self, row: int) -> None:
        self.setCurrentIndex(self.slots.index(row))

    def show_slots(self, slots: Sequence[Slot]) -> None:
        before = self.current
        self._showing = True
        if slots != self.slots.rows:
            self.slots.set_rows(slots)
            same = (at for at, slot in enumerate(slots) if before and slot.is_like(before))
            self.select(next(same, -1))
            self.doItemsLayout()
        self._showing = False
        # All but one of the empty slots make way for the editor of a selected thing.
        filled, empty = sum(slot.height for slot in slots if not slot.is_empty), sum(slot.is_empty for slot in slots)
        editing = self.current is not None and not self.current.is_empty
        self.setFixedHeight(theme.px(SLOT_HEIGHT) * (filled + (min(empty, 1) if editing else empty)) + 2)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._showing:
            self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        slot = self.slots.at(index := self.indexAt(point))
        on_spot = event.button() == Qt.MouseButton.LeftButton and use_spot(self.visualRect(index)).contains(point)
        if slot and slot.usable and on_spot:
            self.used.emit(slot.thing)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click did all there is to do, and may have scrolled another slot under the pointer."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            event.accept()  # or the window would take it for a table to import
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        slot, key = self.current, event.key()
        thing = slot.thing if slot else None
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif thing is not None and held and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.slots.move(thing, thing + (1 if key == Qt.Key.Key_Down else -1))
        elif thing is not None and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(thing)
        elif thing is not None and key == Qt.Key.Key_Space:
            self.toggled.emit(thing)
        elif event.matches(QKeySequence.StandardKey.Paste) or (event.text().strip() and event.text().isprintable()):
            self.typed.emit(event)
        else:
            super().keyPressEvent(event)
