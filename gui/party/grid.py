"""The party's grid: what its clicks and keys mean."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QLineEdit, QSizePolicy, QTableView

from panfire.gui.party.grid_cells import CellPainter, menu_spot, placed_tags, way_to_a_condition
from panfire.gui.party.grid_model import FIRST_FIGURE, GridModel
from panfire.gui.widgets import theme
from panfire.gui.widgets.controls import announce
from panfire.gui.widgets.list_model import Index
from panfire.gui.widgets.theme import px
from panfire.gui.widgets.viewport import give_viewport
from panfire.model.core.overview import Member, Tag

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier


class PartyGrid(QTableView):
    """Enter or Space does what a click does. With Shift everyone rolls, and with Ctrl one more joins the roll."""

    chosen = Signal(str)  # a name
    rolled = Signal(str, str, bool)  # whose number, or nobody's for everyone; the heading's key; whether they join in
    tagged = Signal(str, object, QPoint)
    menu_wanted = Signal(str, QPoint)

    def __init__(self, grid: GridModel, portrait: Callable[[Member], QPixmap]) -> None:
        super().__init__()
        give_viewport(self)
        self.grid = grid
        self._cells = CellPainter(self, grid, portrait)
        self._pressed = QModelIndex()
        self._kept: tuple[str, int, int] | None = None  # the current cell, while the members are replaced
        self.setModel(grid)
        self.setItemDelegate(self._cells)
        self.setAccessibleName("Party")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.EditKeyPressed)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().sectionClicked.connect(self._roll_everyone)
        theme.dress(self, look="party")
        grid.modelAboutToBeReset.connect(self._keep_place)
        grid.modelReset.connect(self._arrange)
        grid.dataChanged.connect(self._fit)
        theme.current.changed.connect(self._fit)

    # Layout

    def _keep_place(self) -> None:
        index = self.currentIndex()
        self._kept = (self.grid.member(index).id, index.row() % 2, index.column()) if index.isValid() else None

    def _arrange(self) -> None:
        self.clearSpans()
        for at, member in enumerate(self.grid.members):
            if len(self.grid.headings) > 1:
                self.setSpan(2 * at + 1, FIRST_FIGURE, 1, len(self.grid.headings))
            if self._kept and self._kept[0] == member.id:
                self.setCurrentIndex(self.grid.index(2 * at + self._kept[1], self._kept[2]))
        self._fit()

    def _fit(self) -> None:
        header, headings = self.horizontalHeader(), self.grid.headings
        header.setFont(theme.font("small"))
        least = [max(header.fontMetrics().horizontalAdvance(one.title) + 8, px(44)) for one in headings]
        health, room = px(84), self.viewport().width()
        names = min(max(room - health - sum(least), px(130)), max(px(180), room // 5))
        spare = max(room - names - health - sum(least), 0)
        widths = [names, health, *(width + spare // len(least) for width in least)]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)
        cell = QRect(0, 0, sum(widths[FIRST_FIGURE:]), 0)
        last = way_to_a_condition(self.grid.members, cell)
        if last != self._cells.last_tag:
            self._cells.last_tag = last
            self.viewport().update()
        for at, member in enumerate(self.grid.members):
            self.setRowHeight(2 * at, px(28))
            self.setRowHeight(2 * at + 1, placed_tags(member, cell, last)[-1][1].bottom() + px(6))
        self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        if event.size().height() < event.oldSize().height() and (row := self.currentIndex().row()) >= 0:
            first = row - row % 2
            if self.rowViewportPosition(first + 1) + self.rowHeight(first + 1) > event.size().height():
                self.updateGeometries()
                self.verticalScrollBar().setValue(self.verticalHeader().sectionPosition(first))

    def _heights(self) -> list[int]:
        """With one member in sight, with two, and so on."""
        bar, rows = self.horizontalScrollBar(), self.verticalHeader()
        rest = (
            self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth() + (bar.height() if bar.maximum() else 0)
        )
        return [rest + rows.sectionPosition(row) for row in range(2, rows.count(), 2)] + [rest + rows.length()]

    def height_within(self, room: int) -> int:
        """The most that cuts no member in two. One is always in sight."""
        first, *more = self._heights()
        return max((height for height in more if height <= room), default=first)

    def sizeHint(self) -> QSize:
        return QSize(1, self._heights()[-1])

    def minimumSizeHint(self) -> QSize:
        return QSize(1, min(self._heights()[0], 140))

    def place_of(self, index: Index, tag: int = 0) -> QRect:
        cell = self.visualRect(index)
        return self._tags(index)[tag][1] if self.grid.part(index) == "tags" else cell

    def point_at_new_condition(self, id: str) -> None:
        """The tags have shifted, and the next Enter must not begin some Skill's roll."""
        if (at := next((at for at, one in enumerate(self.grid.members) if one.id == id), None)) is not None:
            self.setCurrentIndex(self.grid.index(2 * at + 1, FIRST_FIGURE))
            self._cells.current_tag = len(self.grid.members[at].tags)

    # Acting

    def _roll_everyone(self, column: int) -> None:
        if (heading := self.grid.heading(column)) and heading.rolls:
            self.rolled.emit("", heading.key, False)

    def _act(self, index: QModelIndex, joins: bool) -> None:
        member, part, heading = self.grid.member(index), self.grid.part(index), self.grid.heading(index.column())
        if part == "name" or (not member.active and part != "player"):
            self.chosen.emit(member.id)
        elif part == "tags":
            self.tagged.emit(member.id, self._tag(index), self._below(self.place_of(index, self._cells.current_tag)))
        elif heading and heading.rolls:
            self.rolled.emit(member.id, heading.key, joins)
        elif self.grid.flags(index) & Qt.ItemFlag.ItemIsEditable:
            self.edit(index)

    def _tags(self, index: Index) -> list[tuple[Tag, QRect]]:
        return placed_tags(self.grid.member(index), self.visualRect(index), self._cells.last_tag)

    def _tag(self, index: Index) -> Tag:
        tags = self._tags(index)
        self._cells.current_tag = min(self._cells.current_tag, len(tags) - 1)
        return tags[self._cells.current_tag][0]

    def _below(self, place: QRect) -> QPoint:
        return self.viewport().mapToGlobal(place.bottomLeft())

    def _open_menu(self, index: QModelIndex) -> None:
        name = self.visualRect(self.grid.index(index.row() - index.row() % 2, 0))
        self.menu_wanted.emit(self.grid.member(index).id, self._below(menu_spot(name)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.currentIndex().isValid():
            self._open_menu(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed = self.indexAt(event.position().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a tag are two clicks."""
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        index, pressed, self._pressed = self.indexAt(point), self._pressed, QModelIndex()
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid() or index != pressed:
            return
        cell, part = self.visualRect(index), self.grid.part(index)
        if part == "name" and menu_spot(cell).contains(point):
            self._open_menu(index)
            return
        if part == "tags":
            under = [at for at, (_, one) in enumerate(self._tags(index)) if one.contains(point)]
            if not under:
                return
            self._cells.current_tag = under[0]
        self._act(index, bool(event.modifiers() & _Modifier.ControlModifier))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key, modifiers = self.currentIndex(), _Key(event.key()), event.modifiers()
        if not index.isValid() or self.state() == QAbstractItemView.State.EditingState:
            super().keyPressEvent(event)
        elif key in (_Key.Key_Return, _Key.Key_Enter, _Key.Key_Space):
            if modifiers & _Modifier.ShiftModifier and self.grid.part(index) == "figure":
                self._roll_everyone(index.column())
            else:
                self._act(index, bool(modifiers & _Modifier.ControlModifier))
        elif key == _Key.Key_M:
            self._open_menu(index)
        elif not (self._step_along_tags(index, key) or self._start_typing(index, event.text())):
            super().keyPressEvent(event)

    def _step_along_tags(self, index: QModelIndex, key: Qt.Key) -> bool:
        step = {_Key.Key_Right: 1, _Key.Key_Left: -1}.get(key)
        if step is None or self.grid.part(index) != "tags" or self._cells.current_tag + step < 0:
            return False
        self._cells.current_tag += step
        tag = self._tag(index)
        announce(
            self, f"{tag.text}, in the roll" if (self.grid.member(index).id, tag.name) in self.grid.in_use else tag.text
        )
        self.viewport().update()
        return True

    def _start_typing(self, index: QModelIndex, text: str) -> bool:
        """A digit or a sign begins a new value. Not on a number that rolls, where it may be meant for a die."""
        editable = self.grid.flags(index) & Qt.ItemFlag.ItemIsEditable and not self.grid.rolls(index)
        if not text or text not in "0123456789+-" or not editable:
            return False
        self.edit(index)
        if isinstance(field := self.indexWidget(index), QLineEdit):
            field.setText(text)
        return True

    def currentChanged(self, current: Index, previous: Index) -> None:
        if current.row() != previous.row():
            self._cells.current_tag = 0
        super().currentChanged(current, previous)
        self.viewport().update()
