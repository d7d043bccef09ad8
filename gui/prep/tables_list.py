"""A list of names, each with a dim detail at its right."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from panfire.gui.widgets import theme
from panfire.gui.widgets.list_model import Index, ListModel

DETAIL_WIDTH = 58


class _Detailed(QStyledItemDelegate):
    def __init__(self, view: "NameList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.px(28))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setFont(theme.font("small"))
        metrics, room = painter.fontMetrics(), theme.px(DETAIL_WIDTH)
        detail = metrics.elidedText(self._view.detail(self._view.names.at(index)), Qt.TextElideMode.ElideRight, room)
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(option.rect, theme.colour("sunken"))
        painter.setPen(theme.colour("dim"))
        painter.drawText(
            option.rect.adjusted(0, 0, -8, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, detail
        )
        painter.restore()
        narrower = QStyleOptionViewItem(option)
        narrower.rect = option.rect.adjusted(0, 0, -metrics.horizontalAdvance(detail) - 10, 0)
        super().paint(painter, narrower, index)


class NameList(QListView):
    """`on_pick` hears of the user's choices, and not of `show_rows`."""

    def __init__(
        self, name: str, names: ListModel[Any], detail: Callable[[Any], str], on_pick: Callable[[Any], object]
    ) -> None:
        super().__init__()
        self.names = names
        self.detail = detail
        self._on_pick = on_pick
        self._showing = False
        names.setParent(self)
        self.setModel(names)
        self.setAccessibleName(name)
        self.setItemDelegate(_Detailed(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.selectionModel().currentChanged.connect(self._picked)

    def show_rows(self, rows: list[Any], current: Hashable) -> None:
        self._showing = True
        self.names.set_rows(rows)
        index = self.names.index_of(current)
        if index != self.currentIndex() or not self.selectionModel().isSelected(index):
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._showing = False

    def _picked(self, index: Index) -> None:
        if not self._showing and (row := self.names.at(index)) is not None:
            self._on_pick(row)
