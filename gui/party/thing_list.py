"""One holder's things as a painted list. They are counted, dragged and handed on from it."""

from typing import Any

from PySide6.QtCore import QMimeData, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.cards import text_width
from panfire.gui.widgets.lettering import CENTRE, RIGHT, write
from panfire.gui.widgets.list_model import Index, ListModel
from panfire.gui.widgets.tab_order import ancestors
from panfire.gui.widgets.theme import px
from panfire.model.core.goods.listing import Listed

_KEYS = (
    "Drag a thing, or press Ctrl+Left or Ctrl+Right, to hand it on; with Shift, only one of a stack."
    " Minus uses one, Space lists all that can be done, Enter edits and Delete removes."
)
_MIME = "application/x-panfire-thing"
_SLOT, _LINE = 25, 17
_LEAST_NAME = 48  # what a name may be cut to, to keep its row one slot high
_TALLEST = 4  # slots, however many a thing fills
_SIGN = 16  # the width of a counter's minus or plus
_Key = Qt.Key


def _style(row: Listed) -> theme.Style:
    return "strong" if row.in_use else "body"


def _asides(row: Listed) -> list[tuple[str, str]]:
    """From the right, each with its tone."""
    asides = (row.remark, "dim"), (row.state, "warning"), ("no room" if row.over else "", "bad")
    return [(words, tone) for words, tone in asides if words]


def _name_lines(row: Listed, width: int, in_slots: bool) -> list[str]:
    """The counter stands beside the first, and the numbers beside the last, which may be left empty for them."""
    whole, style = width - 2 * px(7), _style(row)
    first = whole if row.count is None else counter_spots(QRect(0, 0, width, 0), row)[0].left() - px(7)
    numbers = sum(text_width(words, "small") + px(6) for words, _ in _asides(row))
    one_slot = in_slots and row.slots <= 1
    if text_width(row.name, style) < first - numbers or (one_slot and first - numbers >= px(_LEAST_NAME)):
        return [row.name]
    words, fitting = row.name.split(), 1
    while fitting < len(words) and text_width(" ".join(words[: fitting + 1]), style) < first:
        fitting += 1
    opening, rest = " ".join(words[:fitting]), " ".join(words[fitting:])
    if rest and numbers and not in_slots and text_width(rest, style) >= whole - numbers:
        return [opening, rest, ""]
    return [opening, rest] if rest or numbers else [opening]


def _count_text(row: Listed) -> str:
    sign = "×" if row.count and _asides(row) else ""  # or "d8 − 2" would read as a subtraction
    return f"{sign}{row.count:,}" if row.count else "none"


def counter_spots(rect: QRect, row: Listed) -> tuple[QRect, QRect, QRect]:
    """The minus, the count and the plus, on the first line."""
    plus = QRect(rect.right() - px(_SIGN) - 1, rect.top(), px(_SIGN), px(_SLOT) - 3)
    width = text_width(_count_text(row), "small_strong") + 2
    count = QRect(plus.left() - width, plus.top(), width, plus.height())
    return plus.translated(-width - plus.width(), 0), count, plus


class _Model(ListModel[Listed]):
    def __init__(self, view: "ThingList") -> None:
        super().__init__(lambda row: row.at, lambda row: row.spoken, view)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole and (row := self.at(index)):
            return plain.tip(f"{row.spoken}\n{row.about}".strip())
        return super().data(index, role)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "ThingList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.height_of(self._view.things.rows[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box = self._view.things.rows[index.row()], option.rect.adjusted(0, 0, 0, -3)
        chosen = bool(option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus))
        edge = "text" if chosen else "accent" if row.matches else "bad" if row.over else "sunken"
        width = 2 if row.matches or option.state & QStyle.StateFlag.State_HasFocus else 1
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour(edge), width))
        painter.setBrush(theme.colour("sunken"))
        painter.drawRoundedRect(QRectF(box).adjusted(width / 2, width / 2, -width / 2, -width / 2), 5, 5)
        line = QRect(box.left() + px(7), box.top(), box.width() - 2 * px(7), px(_SLOT) - 3)
        text = QRect(line)
        if row.count is not None:
            minus, count, plus = counter_spots(option.rect, row)
            write(painter, minus, "−" if row.count else "", "body", "dim", CENTRE)
            write(painter, count, _count_text(row), "small_strong", "plain" if row.count else "bad", CENTRE)
            write(painter, plus, "+", "body", "dim", CENTRE)
            text.setRight(minus.left() if row.count else minus.right())
        style, ink = _style(row), "accent" if row.matches else "plain"
        *above, name = _name_lines(row, box.width(), self._view.has_slots)
        for words in above:
            write(painter, text, words, style, ink)
            text = line.translated(0, text.top() - line.top() + px(_LINE))
        for words, tone in _asides(row):
            text.setRight(text.right() - write(painter, text, words, "small", tone, RIGHT) - px(5))
        write(painter, text, name, style, ink)
        painter.restore()


class ThingList(QListView):
    """Its signals carry a thing's place among its holder's."""

    chosen = Signal(int)
    opened = Signal(int)
    stepped = Signal(int, int)  # and by how many
    removed = Signal(int)
    reordered = Signal(int, int)
    handed_on = Signal(int, int, bool)  # to the list so many along, and whether only one of the stack
    dropped = Signal(str, int, int, bool)  # whose it was, its place there, the place here, and whether only one
    left = Signal(int)  # for the list so many along
    menu_wanted = Signal(int, QPoint)
    typed = Signal(QKeyEvent)  # the start of a new thing

    def __init__(self, owner: str) -> None:
        super().__init__()
        self.owner = owner
        self.things = _Model(self)
        self._free = 0  # empty slots
        self.has_slots = False
        self.scrolls = True  # by itself, or else it is as tall as its things
        self._pressed: QPoint | None = None
        self._hovered = False  # by a drag
        self.setModel(self.things)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleDescription(_KEYS)
        self.setAcceptDrops(True)
        self.setAutoScroll(False)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        theme.dress(self, look="bare")

    def show_things(self, name: str, rows: list[Listed], free: int, chosen: int | None) -> None:
        self.setAccessibleName(name)
        if (rows, free) != (self.things.rows, self._free):
            self._free = free
            self.things.set_rows(rows)
            self.doItemsLayout()
        self.updateGeometry()
        if chosen is None:
            self.clearSelection()
        elif [index.row() for index in self.selectedIndexes()] != [chosen]:
            self.setCurrentIndex(self.things.index(chosen))

    def height_of(self, row: Listed) -> int:
        """Where height stands for slots, a name is cut short before it gets a second line."""
        lines = _name_lines(row, self.viewport().width(), self.has_slots)
        return max(px(_SLOT) * min(row.slots, _TALLEST), px(_SLOT) + px(_LINE) * (len(lines) - 1))

    def _filled(self) -> int:
        return sum(map(self.height_of, self.things.rows))

    def _blanks(self) -> int:
        """An empty list has one, to show the keyboard in."""
        return self._free if self.things.rows else max(self._free, 1)

    def sizeHint(self) -> QSize:
        return QSize(1, self._filled() + px(_SLOT) * self._blanks() + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return QSize(1, max(0 if self.scrolls else self._filled(), px(_SLOT)) + 2 * self.frameWidth())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.doItemsLayout()
            self.updateGeometry()

    def reveal(self, at: int) -> None:
        self.scrollTo(self.things.index(at))
        self._scroll_to(self.visualRect(self.things.index(at)).center())

    def _scroll_to(self, point: QPoint) -> None:
        for area in ancestors(self):
            if isinstance(area, QScrollArea) and (inside := area.widget()):
                there = self.mapTo(inside, point)
                area.ensureVisible(there.x(), there.y(), 0, px(2 * _SLOT))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        top, room, step = self._filled() - self.verticalOffset(), self.viewport().rect(), px(_SLOT)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DashLine))
            for at in range(min(self._blanks(), (room.height() - top) // step)):
                painter.drawRoundedRect(QRectF(1, top + at * step + 0.5, room.width() - 2, step - 4), 5, 5)
            if self._hovered or (self.hasFocus() and not self.things.rows):
                painter.setPen(QPen(theme.colour("accent"), 2, Qt.PenStyle.DashLine))
                painter.drawRoundedRect(QRectF(room).adjusted(1, 1, -1, -3), 5, 5)

    # The mouse

    def _place(self, index: Index) -> int | None:
        row = self.things.at(index)
        return row.at if row else None

    def _step_at(self, point: QPoint) -> int:
        row = self.things.at(index := self.indexAt(point))
        if row is None or row.count is None:
            return 0
        minus, _, plus = counter_spots(self.visualRect(index), row)
        return 1 if plus.contains(point) else -1 if row.count and minus.contains(point) else 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, self._pressed = event.position().toPoint(), None
        if event.button() != Qt.MouseButton.LeftButton or (at := self._place(self.indexAt(point))) is None:
            return
        if step := self._step_at(point):
            self.stepped.emit(at, step)
        else:
            self._pressed = point

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._pressed
        if start and (event.position().toPoint() - start).manhattanLength() >= QApplication.startDragDistance():
            self._pressed = None
            index = self.indexAt(start)
            drag, rect = QDrag(self), self.visualRect(index)
            drag.setMimeData(self.carrying(index.row()))
            drag.setPixmap(self.viewport().grab(rect))
            drag.setHotSpot(start - rect.topLeft())
            drag.exec(Qt.DropAction.MoveAction)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, self._pressed = self._pressed, None
        if start and (at := self._place(self.indexAt(start))) is not None:
            self.chosen.emit(at)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        self._offer(self._place(self.indexAt(event.pos()) if by_mouse else self.currentIndex()))

    def _offer(self, at: int | None) -> None:
        if at is not None:
            corner = self.visualRect(self.things.index(at)).bottomLeft()
            self.menu_wanted.emit(at, self.viewport().mapToGlobal(corner))

    def carrying(self, at: int) -> QMimeData:
        data = QMimeData()
        data.setData(_MIME, f"{self._mark} {at} {self.owner}".encode())
        return data

    @property
    def _mark(self) -> str:
        """Tells this window's drags from those of another campaign's."""
        return f"{QApplication.applicationPid()}-{id(self.window())}"

    def _carried(self, event: QDropEvent) -> tuple[str, int] | None:
        mark, *rest = bytes(event.mimeData().data(_MIME).data()).decode(errors="replace").split(" ", 2)
        return (rest[1], int(rest[0])) if mark == self._mark else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if self.welcome(event):
            point, bar, edge = event.position().toPoint(), self.verticalScrollBar(), px(_SLOT)
            bar.setValue(bar.value() + min(point.y() - edge, 0) + max(point.y() + edge - self.height(), 0))
            self._scroll_to(point)

    def welcome(self, event: QDragMoveEvent) -> bool:
        """Says whether it is a thing that is being dragged."""
        carried = self._carried(event)
        event.setAccepted(carried is not None)
        self._hover(carried is not None and carried[0] != self.owner)
        return carried is not None

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._hover(False)

    def _hover(self, on: bool) -> None:
        self._hovered = on
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take(event, self._place(self.indexAt(event.position().toPoint())))

    def take(self, event: QDropEvent, to: int | None = None) -> None:
        """With no place, it goes last."""
        self._hover(False)
        if carried := self._carried(event):
            event.acceptProposedAction()
            one = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.dropped.emit(*carried, len(self.things.rows) if to is None else to, one)

    # The keyboard

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._choose_current()

    def _choose_current(self) -> None:
        self.scrollTo(self.currentIndex())
        if (at := self._place(self.currentIndex())) is not None:
            self.chosen.emit(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at = _Key(event.key()), self._place(self.currentIndex())
        held = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        across = {_Key.Key_Left: -1, _Key.Key_Right: 1}.get(key)
        down = {_Key.Key_Up: -1, _Key.Key_Down: 1}.get(key)
        step = {_Key.Key_Minus: -1, _Key.Key_Plus: 1, _Key.Key_Equal: 1}.get(key)
        if across and not held:
            self.left.emit(across)
        elif event.text().isalnum() and not held:
            self.typed.emit(event)
        elif at is None:
            super().keyPressEvent(event)
        elif across:
            self.handed_on.emit(at, across, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif down and held:
            self.reordered.emit(at, at + down)
        elif step:
            self.stepped.emit(at, step)
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.opened.emit(at)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self.removed.emit(at)
        elif key == _Key.Key_Space:
            self._offer(at)
        else:
            super().keyPressEvent(event)
            if event.isAccepted():
                self._choose_current()
