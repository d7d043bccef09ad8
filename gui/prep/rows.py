"""A list whose rows have a title, a line under it and perhaps a picture."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NamedTuple

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.cards import text_width
from panfire.gui.widgets.lettering import RIGHT, write
from panfire.gui.widgets.list_model import Index, ListModel, R
from panfire.gui.widgets.retries import try_later
from panfire.model.core.errors import StorageError


class Caption(NamedTuple):
    title: str
    detail: str = ""
    aside: str = ""  # to the right of the title
    picture: QPixmap | None = None


class RowList(QListView, Generic[R]):
    """`caption` is asked only about the rows that are painted, or that a screen reader reads."""

    # Unlike `activated`, it is the same on every platform and never follows a click.
    entered_row = Signal(QModelIndex)
    picked = Signal(object)  # the row that the user went to; `show_rows` does not send it
    typed = Signal(str)  # letters, for a search field to take

    def __init__(self, name: str, rows: ListModel[R], caption: Callable[[R], Caption], lines: int = 2) -> None:
        super().__init__()
        self.rows = rows
        self._showing = False
        self._caption = caption
        self._title = rows.spoken
        self._trouble = ""
        rows.spoken = self._spoken
        rows.setParent(self)
        self.setModel(rows)
        self.setItemDelegate(_Delegate(self, lambda index: self._caption_of(rows.rows[index.row()]), lines))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def _caption_of(self, row: R) -> Caption:
        """Once the file has refused one row, the others do not wait for it too."""
        if not self._trouble:
            try:
                return self._caption(row)
            except StorageError as error:
                self._trouble = str(error)
                try_later(self, self._paint_again)
        return Caption(self._title(row), self._trouble)

    def _paint_again(self) -> None:
        self._trouble = ""
        self.viewport().update()

    def _spoken(self, row: R) -> str:
        caption = self._caption_of(row)
        return plain.opening(", ".join(filter(None, (caption.title, caption.detail, caption.aside))))

    @property
    def chosen(self) -> list[R]:
        return [self.rows.rows[at] for at in sorted(index.row() for index in self.selectedIndexes())]

    def show_rows(self, rows: Sequence[R], current: Hashable) -> None:
        self._showing = True
        self.rows.set_rows(rows)
        index = self.rows.index_of(current)
        if index != self.currentIndex() or not self.selectionModel().isSelected(index):
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._showing = False

    def setCurrentIndex(self, index: Index) -> None:
        """Qt's own would toggle the row or extend the selection while a shortcut's Ctrl or Shift is still held."""
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._showing and (row := self.rows.at(current)) is not None:
            self.picked.emit(row)

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered_row.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: QListView, caption: Callable[[Index], Caption], lines: int) -> None:
        super().__init__(view)
        self._view = view
        self._caption = caption
        self._lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.px(14 + 18 * self._lines))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        caption, selected = self._caption(index), bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if selected or option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(theme.colour("accent" if selected else "line"))
            painter.setBrush(theme.colour("background"))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(3.5, 2.5, -3.5, -1.5), 7, 7)
        room = option.rect.adjusted(11, theme.px(7), -11, -theme.px(7))
        if index.flags() & Qt.ItemFlag.ItemIsUserCheckable:
            room.setLeft(self._paint_tick(painter, option, index) + 8)
        if caption.picture is not None:
            side = theme.px(32)
            painter.drawPixmap(QRect(room.left(), room.center().y() - side // 2 + 1, side, side), caption.picture)
            room.setLeft(room.left() + side + 9)
        top = QRect(room.left(), room.top(), room.width(), room.height() // self._lines)
        # The title has the first call on the room, up to most of it.
        kept = min(text_width(caption.title, "strong") + 10, top.width() * 4 // 5)
        used = write(painter, top.adjusted(kept, 0, 0, 0), caption.aside, "small", "dim", RIGHT)
        style: theme.Style = "strong" if selected or self._lines > 1 else "body"
        write(painter, top.adjusted(0, 0, -used - 8, 0), caption.title, style, "accent" if selected else "text")
        write(painter, top.translated(0, top.height()), caption.detail, "small", "dim")
        painter.restore()

    def _paint_tick(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> int:
        """Where the style puts it, which is where Qt looks for clicks. Gives its right edge."""
        box, style = QStyleOptionViewItem(option), self._view.style()
        self.initStyleOption(box, index)
        box.rect = style.subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, box, self._view)
        if box.checkState == Qt.CheckState.Checked:
            box.state |= QStyle.StateFlag.State_On
        style.drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck, box, painter, self._view)
        return box.rect.right()
