"""Tab follows the reading order, whenever and in whatever order the controls were made."""

from itertools import pairwise

from PySide6.QtWidgets import QWidget


def ancestors(widget: QWidget) -> list[QWidget]:
    """Nearest first, up to its window."""
    parent = None if widget.isWindow() else widget.parentWidget()
    return [] if parent is None else [parent, *ancestors(parent)]


class TabOrdered(QWidget):
    """A widget that knows the order of the controls inside it. The outermost one orders them all."""

    def tab_stops(self) -> list[QWidget]:
        raise NotImplementedError

    def focusNextPrevChild(self, next: bool) -> bool:
        # Ordered when Tab is pressed, so that drawing never pays for it.
        if not any(isinstance(widget, TabOrdered) for widget in ancestors(self)):
            for first, second in pairwise(self.tab_stops()):
                QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(next)
