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
    QWheelEvent,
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
_TALLEST = 4  # slots, however many a thing fills
_SIGN = 16  # the width of a counter's minus or plus
_Key = Qt.Key


def _style(row: Listed) -> theme.Style:
    return "strong" if row.in_use else "body"


def _aside(row: Listed) -> tuple[str, str]:
    return (row.state, "warning") if row.state else ("no room", "bad") if row.over else (row.remark, "dim")


def _name_lines(row: Listed, width: int) -> list[str]:
    """Two, if a row of this width has no room for the name beside the briefest of its numbers."""
    room = width - (px(7) if row.count is None else width - counter_spots(QRect(0, 0, width, 0), row)[0].left()) - px(7)
    brief = _aside(row)[0].rpartition(", ")[2]
    if text_width(row.name, _style(row)) + (text_width(brief, "small") + px(7) if brief else 0) < room:
        return [row.name]
    words, fitting = row.name.split(), 1
    while fitting < len(words) and text_width(" ".join(words[: fitting + 1]), _style(row)) < room:
        fitting += 1
    return [" ".join(words[:fitting]), " ".join(words[fitting:])] if brief or words[fitting:] else [row.name]


def _count_text(row: Listed) -> str:
    return f"{row.count:,}" if row.count else "none"


def counter_spots(rect: QRect, row: Listed) -> tuple[QRect, QRect, QRect]:
    """The minus, the count and the plus."""
    plus = QRect(rect.right() - px(_SIGN) - 1, rect.top(), px(_SIGN), rect.height() - 3)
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
        text = box.adjusted(px(7), 0, -px(7), 0)
        if row.count is not None:
            minus, count, plus = counter_spots(option.rect, row)
            write(painter, minus, "−" if row.count else "", "body", "dim", CENTRE)
            write(painter, count, _count_text(row), "small_strong", "plain" if row.count else "bad", CENTRE)
            write(painter, plus, "+", "body", "dim", CENTRE)
            text.setRight(minus.left() if row.count else minus.right())
        style, (aside, tone), ink = _style(row), _aside(row), "accent" if row.matches else "plain"
        *first, name = _name_lines(row, box.width()) if box.height() > px(_SLOT) else [row.name]
        if first:
            text.setRect(text.left(), text.center().y() - px(_LINE) + 1, text.width(), px(_LINE))
            write(painter, text, first[0], style, ink)
            text.translate(0, px(_LINE))
        # The name has the first call on the room, unless the thing is burning.
        whole = text.width() - text_width(name, style) - px(7)
        fits = text_width(aside.rpartition(", ")[2], "small") < whole
        room = whole if fits else max(whole, text.width() - px(107))
        for words in filter(None, (aside, aside.rpartition(", ")[2])):
            if row.state or text_width(words, "small") <= room:
                text.setRight(text.right() - write(painter, text, words, "small", tone, RIGHT) - px(5))
                break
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
        self._pressed: QPoint | None = None
        self._hovered = False  # by a drag
        self.setModel(self.things)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleDescription(_KEYS)
        self.setAcceptDrops(True)
        self.setAutoScroll(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        theme.dress(self, look="bare")

    def show_things(self, name: str, rows: list[Listed], free: int, chosen: int | None) -> None:
        self.setAccessibleName(name)
        if (rows, free) != (self.things.rows, self._free):
            self._free = free
            self.things.set_rows(rows)
            self.doItemsLayout()
        self._fit_height()
        if chosen is None:
            self.clearSelection()
        elif [index.row() for index in self.selectedIndexes()] != [chosen]:
            self.setCurrentIndex(self.things.index(chosen))

    def height_of(self, row: Listed) -> int:
        """Where height stands for slots, a long name gets no second line of its own."""
        slots = min(max(row.slots, 1), _TALLEST)
        wraps = slots == 1 and not self.has_slots and len(_name_lines(row, self.viewport().width())) > 1
        return px(_SLOT) * slots + px(_LINE) * wraps

    def _fit_height(self) -> None:
        self.setMinimumHeight(sum(map(self.height_of, self.things.rows)) + px(_SLOT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self.has_slots and event.size().width() != event.oldSize().width():
            self.doItemsLayout()
            self._fit_height()

    def reveal(self, at: int) -> None:
        self._scroll_to(self.visualRect(self.things.index(at)).center())

    def _scroll_to(self, point: QPoint) -> None:
        for area in ancestors(self):
            if isinstance(area, QScrollArea) and (inside := area.widget()):
                there = self.mapTo(inside, point)
                area.ensureVisible(there.x(), there.y(), 0, px(2 * _SLOT))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        top, width, step = sum(map(self.height_of, self.things.rows)), self.viewport().width(), px(_SLOT)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at in range(min(max(self._free, 1), (self.height() - top) // step)):
                waits = at == 0 and (self._hovered or (self.hasFocus() and not self.things.rows))
                if self._free or waits:
                    painter.setPen(QPen(theme.colour("accent" if waits else "line"), 1 + waits, Qt.PenStyle.DashLine))
                    painter.drawRoundedRect(QRectF(1, top + at * step + 0.5, width - 2, step - 4), 5, 5)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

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
        carried = self._carried(event)
        event.setAccepted(carried is not None)
        if carried:
            self._hover(carried[0] != self.owner)
            self._scroll_to(event.position().toPoint())

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._hover(False)

    def _hover(self, on: bool) -> None:
        self._hovered = on
        self.viewport().update()

    def dropEvent(self, event: QDropEvent) -> None:
        self._hover(False)
        if carried := self._carried(event):
            event.acceptProposedAction()
            to = self._place(self.indexAt(event.position().toPoint()))
            one = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.dropped.emit(*carried, len(self.things.rows) if to is None else to, one)

    # The keyboard

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._choose_current()

    def _choose_current(self) -> None:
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
