"""The middle of the window: the screen in front, under whatever stands over it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget


def _least_height(widget: QWidget) -> int:
    """Qt's own minimum counts whatever wraps as one line."""
    if not widget.hasHeightForWidth():
        least = widget.minimumSizeHint().height()
    elif isinstance(layout := widget.layout(), QBoxLayout):
        least = _least_in(widget, layout)
    else:
        least = widget.heightForWidth(widget.width())
    return min(widget.minimumHeight() or max(least, 0), widget.maximumHeight())


def _least_in(owner: QWidget, layout: QBoxLayout) -> int:
    children = (one for one in owner.children() if isinstance(one, QWidget))
    heights = [_least_height(one) for one in children if not one.isHidden() and layout.indexOf(one) >= 0] or [0]
    is_column = layout.direction() == QBoxLayout.Direction.TopToBottom
    inner = sum(heights) + layout.spacing() * (len(heights) - 1) if is_column else max(heights)
    return inner + layout.contentsMargins().top() + layout.contentsMargins().bottom()


class Middle(QScrollArea):
    """It scrolls only where controls would else be squashed, as with large text under a recap and reminders."""

    def __init__(self) -> None:
        super().__init__()
        self._screen: QWidget | None = None
        self._inside = QWidget()
        self.column = QVBoxLayout(self._inside)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        # Qt's own resizing would give every list its full height as soon as one label wraps.
        self.column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.setViewport(QWidget())  # for the reason that `give_viewport` gives
        self.setWidget(self._inside)
        self._inside.setAutoFillBackground(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_screen(self, screen: QWidget) -> None:
        if self._screen is not None:
            self.column.removeWidget(self._screen)
            self._screen.hide()
        self._screen = screen
        screen.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.column.addWidget(screen, 1)
        screen.show()

    def _fit(self) -> None:
        room, bar = self.viewport().size(), self.verticalScrollBar()
        at_the_foot = 0 < bar.value() == bar.maximum()
        self._inside.resize(room.width(), self._inside.height())  # what wraps is measured at this width
        self._inside.resize(room.width(), max(room.height(), _least_in(self._inside, self.column)))
        if at_the_foot:  # where a bar or a roll opens
            bar.setValue(bar.maximum())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
