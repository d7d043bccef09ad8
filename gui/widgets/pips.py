"""Small painted meters: a row of pips, and a bar."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QProgressBar, QSlider

from panfire.gui.widgets import theme


class Pips(QSlider):
    """A slider underneath, so that arrow keys and screen readers know it. Digits set it outright."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._pitch = 1
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_value(self, value: int, low: int, high: int, size: int) -> None:
        self.blockSignals(True)
        self.setRange(low, high)
        self.setValue(value)
        self.blockSignals(False)
        self._pitch = theme.px(size + 4)
        self.setFixedSize(self._pitch * high + 6, self._pitch + 6)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pip = int(event.position().x() - 3) // self._pitch + 1
        self.setValue(pip - 1 if pip == self.value() else pip)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Or its second half would empty the pip that its first has filled."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.setValue(int(event.text()))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for pip in range(self.maximum()):
                filled = pip < self.value()
                painter.setPen(theme.colour("accent" if filled else "faint"))
                painter.setBrush(theme.colour("accent" if filled else "panel"))
                painter.drawEllipse(QRectF(5.5 + pip * self._pitch, 5.5, self._pitch - 5, self._pitch - 5))
            if self.hasFocus():
                painter.setPen(QPen(theme.colour("accent"), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)


def paint_bar(painter: QPainter, rect: QRectF, parts: Sequence[tuple[float, str]]) -> None:
    """A rounded track, filled from the left with each share in its tone."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    radius = rect.height() / 2
    ends = [(1.0, "sunken")]
    for index, (_, tone) in reversed(list(enumerate(parts))):
        ends.append((min(sum(share for share, _ in parts[: index + 1]), 1), tone))
    for end, tone in ends:
        path = QPainterPath()
        path.addRoundedRect(QRectF(rect.x(), rect.y(), rect.width() * end, rect.height()), radius, radius)
        painter.fillPath(path, theme.colour(tone))
    painter.restore()


def paint_flight(painter: QPainter, foot: QRectF) -> None:
    """An arrow where the bar of one who has fled would be."""
    tip, barb = QPointF(foot.right(), foot.center().y()), foot.height() / 2
    painter.setPen(QPen(theme.colour("dim"), foot.height() / 4, c=Qt.PenCapStyle.RoundCap))
    for end in (QPointF(-foot.width(), 0), QPointF(-barb, -barb), QPointF(-barb, barb)):
        painter.drawLine(tip, tip + end)


class Bar(QProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self._parts: Sequence[tuple[float, str]] = ()
        self.setFixedHeight(9)

    def show_parts(self, parts: Sequence[tuple[int, str]], whole: int) -> None:
        self._parts = [(max(part, 0) / max(whole, 1), tone) for part, tone in parts]
        self.setRange(0, max(whole, 1))
        self.setValue(min(sum(part for part, _ in parts), whole))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_bar(painter, QRectF(self.rect()), self._parts)
