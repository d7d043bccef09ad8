"""The list in which characters, encounters, tables or pages are ticked for printing."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListView

from panfire.gui.printing.choices import Choice
from panfire.gui.widgets.list_model import Index, ListModel
from panfire.model.core.words import has_words

CHECK = Qt.ItemDataRole.CheckStateRole


class Picker(ListModel[Choice]):
    ticked_changed = Signal()

    def __init__(self) -> None:
        super().__init__(lambda choice: choice.id, lambda choice: " · ".join(filter(None, (choice.name, choice.note))))
        self.offered: list[Choice] = []
        self.search = ""
        self.searches_notes = False
        self._ticked: set[str] = set()

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(choice.id for choice in self.offered if choice.id in self._ticked)

    def offer(self, choices: list[Choice], ticked: Iterable[str]) -> None:
        self.set_rows([])
        self.offered, self._ticked = choices, set(ticked)
        self.narrow("")

    def offer_again(self, choices: list[Choice], ticked: Iterable[str]) -> None:
        """The search and the place in the list stay."""
        self.offered, self._ticked = choices, set(ticked)
        self.narrow(self.search)
        self._show_ticks()

    def narrow(self, search: str) -> None:
        """Show only the names that hold these words. The others keep their ticks."""
        self.search = search
        self.set_rows([choice for choice in self.offered if has_words(self._searched(choice), search)])

    def _searched(self, choice: Choice) -> str:
        return f"{choice.name} {choice.note}" if self.searches_notes else choice.name

    def tick_shown(self) -> None:
        self._tick(self._ticked | {choice.id for choice in self.rows})

    def tick_none(self) -> None:
        self._tick(set())

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsUserCheckable if index.isValid() else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == CHECK and (choice := self.at(index)):
            return Qt.CheckState.Checked if choice.id in self._ticked else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != CHECK or (choice := self.at(index)) is None:
            return False
        on = Qt.CheckState(value) == Qt.CheckState.Checked
        self._tick(self._ticked | {choice.id} if on else self._ticked - {choice.id})
        return True

    def _tick(self, ids: set[str]) -> None:
        self._ticked = ids
        self._show_ticks()
        self.ticked_changed.emit()

    def _show_ticks(self) -> None:
        if self.rows:
            self.dataChanged.emit(self.index(0), self.index(len(self.rows) - 1), [CHECK])


class PickerView(QListView):
    """A click anywhere on a row ticks it."""

    def __init__(self, picker: Picker) -> None:
        super().__init__()
        self.setAccessibleName("What is printed")
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setModel(picker)
        # The rows' height is measured only once, and must include the style sheet's padding.
        self.ensurePolished()
        for signal in (picker.rowsInserted, picker.rowsRemoved, picker.modelReset):
            signal.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """As tall as its rows."""
        rows = self.model().rowCount()
        return QSize(super().sizeHint().width(), rows * self.sizeHintForRow(0) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(self.sizeHint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        on = index.data(CHECK) == Qt.CheckState.Checked
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and index == self.currentIndex():
            self.model().setData(index, Qt.CheckState.Unchecked if on else Qt.CheckState.Checked, CHECK)
