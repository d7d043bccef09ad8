"""A list whose rows have a title, a line under it and perhaps a picture."""

import re
from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from typing import Generic, NamedTuple

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QHelpEvent, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.cards import text_width
from panfire.gui.widgets.lettering import RIGHT, write
from panfire.gui.widgets.list_model import Index, ListModel, R
from panfire.gui.widgets.retries import try_later
from panfire.model.core.errors import StorageError

_EDGE = 11
_DETAIL_LIMIT = 300  # characters
_WRAPPED = Qt.TextFlag.TextWordWrap
_BETWEEN_WORDS = r"(?<!×)[,.;:]? (?!×|[^(]*\))"  # but not inside "2 × Guard" or "(hidden, ally)"


def in_whole_parts(text: str, width: int) -> str:
    """Small text without the parts that do not fit, or else without such words, so that none is cut in two."""
    text = " ".join(plain.opening(text, _DETAIL_LIMIT).split())
    if text_width(text, "small") <= width:
        return text
    for gaps, ending in ((" · ", " · …"), (_BETWEEN_WORDS, "…")):
        starts = (text[: gap.start()] + ending for gap in re.finditer(gaps, text))
        if fitting := list(takewhile(lambda start: text_width(start, "small") <= width, starts)):
            return fitting[-1]
    return text


class Caption(NamedTuple):
    title: str
    detail: str = ""
    aside: str = ""  # to the right of the title
    picture: QPixmap | None = None


class RowList(QListView, Generic[R]):
    """`caption` is asked only about the rows that are painted, or that a screen reader reads.

    With `wraps`, which is for short lists, every row is asked and is as tall as its detail needs.
    """

    # Unlike `activated`, it is the same on every platform and never follows a click.
    entered_row = Signal(QModelIndex)
    picked = Signal(object)  # the row that the user went to; `show_rows` does not send it
    typed = Signal(str)  # letters, for a search field to take

    def __init__(
        self, name: str, rows: ListModel[R], caption: Callable[[R], Caption], lines: int = 2, wraps: bool = False
    ) -> None:
        super().__init__()
        self._ends_with_rows = False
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
        self.setUniformItemSizes(not wraps)
        self.setWordWrap(wraps)
        if wraps:
            self.setResizeMode(QListView.ResizeMode.Adjust)
            rows.dataChanged.connect(self.scheduleDelayedItemsLayout)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def add_to(self, column: Box) -> None:
        """It takes the column's spare height, but no more than its rows need."""
        self._ends_with_rows = True
        column.add(self, 1)
        column.space(0)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if self._ends_with_rows:
            self.setMaximumHeight(self.contentsSize().height() + 2 * self.frameWidth() if self.rows.rows else 0)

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
        self._cut: dict[int, bool] = {}  # for each row, as it was last painted

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        height = theme.px(14 + 18 * self._lines)
        if self._view.wordWrap():
            metrics = QFontMetrics(theme.font("small"))
            room = QRect(0, 0, self._view.viewport().width() - 2 * _EDGE, 0)
            detail = plain.opening(self._caption(index).detail, _DETAIL_LIMIT)
            height += max(metrics.boundingRect(room, _WRAPPED, detail).height() - metrics.height(), 0)
        return QSize(1, height)

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        whole = ""
        if self._cut.get(index.row()):
            caption = self._caption(index)
            whole = "\n".join(filter(None, (caption.title, caption.detail, caption.aside)))
        QToolTip.showText(event.globalPos(), plain.tip(whole), view)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        caption, selected = self._caption(index), bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if selected or focused:
            painter.setPen(theme.colour("dim" if focused else "sunken"))
            painter.setBrush(theme.colour("sunken" if selected else "panel"))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(3.5, 2.5, -3.5, -1.5), 7, 7)
        room = option.rect.adjusted(_EDGE, theme.px(7), -_EDGE, -theme.px(7))
        if index.flags() & Qt.ItemFlag.ItemIsUserCheckable:
            room.setLeft(self._paint_tick(painter, option, index) + 8)
        if caption.picture is not None:
            side = theme.px(32)
            painter.drawPixmap(QRect(room.left(), room.center().y() - side // 2 + 1, side, side), caption.picture)
            room.setLeft(room.left() + side + 9)
        top = QRect(room.left(), room.top(), room.width(), theme.px(18))
        # The title has the first call on the room, up to most of it.
        kept = min(text_width(caption.title, "strong") + 10, top.width() * 4 // 5)
        aside = in_whole_parts(caption.aside, top.width() - kept)
        used = write(painter, top.adjusted(kept, 0, 0, 0), aside, "small", "dim", RIGHT)
        style: theme.Style = "strong" if selected or self._lines > 1 else "body"
        tone = "accent" if selected else "text"
        titled = write(painter, top.adjusted(0, 0, -used - 8, 0), caption.title, style, tone)
        detail_is_whole = self._paint_detail(painter, room.adjusted(0, top.height(), 0, 0), caption.detail)
        is_whole = (titled, used) == (text_width(caption.title, style), text_width(caption.aside, "small"))
        self._cut[index.row()] = not (is_whole and detail_is_whole)
        painter.restore()

    def _paint_detail(self, painter: QPainter, room: QRect, detail: str) -> bool:
        """Says whether all of it is there."""
        if not self._view.wordWrap():
            return write(painter, room, in_whole_parts(detail, room.width()), "small", "dim") == text_width(
                detail, "small"
            )
        painter.setFont(theme.font("small"))
        painter.setPen(theme.colour("dim"))
        painter.drawText(room, _WRAPPED | Qt.AlignmentFlag.AlignVCenter, plain.opening(detail, _DETAIL_LIMIT))
        return len(detail) <= _DETAIL_LIMIT

    def _paint_tick(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> int:
        """Where the style puts it, which is where Qt looks for clicks. Gives its right edge."""
        box, style = QStyleOptionViewItem(option), self._view.style()
        self.initStyleOption(box, index)
        box.rect = style.subElementRect(QStyle.SubElement.SE_ItemViewItemCheckIndicator, box, self._view)
        if box.checkState == Qt.CheckState.Checked:
            box.state |= QStyle.StateFlag.State_On
        style.drawPrimitive(QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck, box, painter, self._view)
        return box.rect.right()
