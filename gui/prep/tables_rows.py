"""A random table's rows, edited in place."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from panfire.gui.widgets import theme
from panfire.gui.widgets.list_model import ROOT, Index
from panfire.gui.widgets.typed import typing
from panfire.model.core.tables import Row

FACES, TEXT = range(2)
_Role = Qt.ItemDataRole


class RowsModel(QAbstractTableModel):
    """It changes no row itself: `on_edit(row, column, text)` does, and `set_rows` follows."""

    def __init__(self, on_edit: Callable[[int, int, str], object], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: Sequence[Row] = ()
        self._on_edit = on_edit

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole and section in (FACES, TEXT):
            return ("Roll", "Result")[section]
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if index.isValid() else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role in (_Role.DisplayRole, _Role.EditRole, _Role.AccessibleTextRole):
            row = self.rows[index.row()]
            return row.faces if index.column() == FACES else row.text
        return theme.font("strong") if role == _Role.FontRole and index.column() == FACES else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if not index.isValid() or role != _Role.EditRole:
            return False
        if value != self.data(index):
            self._on_edit(index.row(), index.column(), str(value))
        return True

    def set_rows(self, rows: Sequence[Row], another_table: bool = False) -> None:
        old = self.rows
        if another_table:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        if len(rows) < len(old):
            self.beginRemoveRows(ROOT, len(rows), len(old) - 1)
            self.rows = rows
            self.endRemoveRows()
        elif len(rows) > len(old):
            self.beginInsertRows(ROOT, len(old), len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        self.rows = rows
        if changed := [
            at for at, (was, now) in enumerate(zip(old, rows, strict=False)) if was is not now and was != now
        ]:
            self.dataChanged.emit(self.index(changed[0], FACES), self.index(changed[-1], TEXT))


class RowEditing(QStyledItemDelegate):
    """Results are saved as they are typed, like any other field. Half a range makes no sense, so rolls wait."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName("Row's roll" if index.column() == FACES else "Row's result")
        if index.column() == TEXT:
            editor.textEdited.connect(lambda: typing.began(editor, lambda: self.commitData.emit(editor)))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.text().strip() != index.data():
            editor.setText(index.data())
            editor.selectAll()

    def destroyEditor(self, editor: QWidget, index: Index) -> None:
        if typing.field is editor:
            typing.field = None
        super().destroyEditor(editor, index)


class WrappingView(QTableView):
    """Rows as tall as their text. Only those in sight are measured, since there may be thousands."""

    def __init__(self, name: str, model: QAbstractTableModel) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setModel(model)
        model.setParent(self)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        for signal in (
            model.modelReset,
            model.rowsInserted,
            model.dataChanged,
            header.sectionResized,
            self.verticalScrollBar().valueChanged,
        ):
            signal.connect(self.fit_rows)

    def sizeHintForRow(self, row: int) -> int:
        if not 0 <= row < self.model().rowCount():
            return -1
        # Qt's own measure leaves out the style sheet's padding once text wraps.
        heights = (
            self.fontMetrics()
            .boundingRect(
                QRect(0, 0, self.columnWidth(column) - 22, 0),
                Qt.TextFlag.TextWordWrap,
                self.model().index(row, column).data() or " ",
            )
            .height()
            for column in range(self.model().columnCount())
        )
        return min(max(heights) + theme.px(13), theme.px(240))

    def fit_rows(self) -> None:
        row = max(self.rowAt(0), 0)
        while row < self.model().rowCount() and self.rowViewportPosition(row) < self.viewport().height():
            self.setRowHeight(row, self.sizeHintForRow(row))
            row += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()


class RowsView(WrappingView):
    deletion_wanted = Signal()

    def __init__(self, rows: RowsModel) -> None:
        super().__init__("Rows", rows)
        self.setItemDelegate(RowEditing(self))
        self.setAccessibleDescription("Double-click a cell or press Enter to edit it. Delete removes the chosen rows.")
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked | QAbstractItemView.EditTrigger.EditKeyPressed)
        self.horizontalHeader().setSectionResizeMode(FACES, QHeaderView.ResizeMode.Fixed)

    def updateGeometries(self) -> None:
        """It is no taller than its rows."""
        super().updateGeometries()
        rows, heading = self.verticalHeader().length(), self.horizontalHeader().sizeHint().height()
        self.setMaximumHeight(heading + rows + 2 * self.frameWidth())

    def chosen(self) -> set[int]:
        return {index.row() for index in self.selectionModel().selectedRows()}

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A roll's result takes room from the rows after the one that came up has been scrolled to."""
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height() and self.selectionModel().hasSelection():
            self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not editing:
            self.deletion_wanted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not editing and self.currentIndex().isValid():
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)
