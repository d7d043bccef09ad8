"""A layout that wraps like words."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem


class FlowLayout(QLayout):
    def __init__(self) -> None:
        super().__init__()
        self.centred = False  # in its height, as its neighbours in a row are
        self._items: list[QLayoutItem] = []
        self._known: dict[int, list[QRect]] = {}  # places by width, which Qt asks for dozens of times in a row

    def invalidate(self) -> None:
        self._known = {}
        super().invalidate()

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._known = {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        whole = QRect()
        for place in self._places(10_000):
            whole = whole.united(place)
        return QSize(whole.right() + 1, whole.bottom() + 1)

    def minimumSize(self) -> QSize:
        return QSize(40, max((item.minimumSize().height() for item in self._items), default=0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        spare = max(rect.height() - self.heightForWidth(rect.width()), 0) * self.centred
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.left(), rect.top() + spare // 2))

    def _places(self, width: int) -> list[QRect]:
        if width not in self._known:
            self._known[width] = self._wrapped(width)
        return self._known[width]

    def _wrapped(self, width: int) -> list[QRect]:
        lines: list[list[QRect]] = [[]]
        left = 0
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(max(width, 1), 10_000))
            if lines[-1] and left + size.width() > width:
                lines.append([])
                left = 0
            lines[-1].append(QRect(left, 0, size.width(), size.height()))
            left += size.width() + self.spacing()
        places, top = [], 0
        for line in lines:
            height = max((place.height() for place in line), default=0)
            places += [place.translated(0, top + (height - place.height()) // 2) for place in line]
            top += height + self.spacing()
        return places
