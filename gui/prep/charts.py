"""The forecast's charts. Each also says in words, for a screen reader, what it shows."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from panfire.gui.widgets import theme
from panfire.gui.widgets.lettering import CENTRE, RIGHT, write
from panfire.gui.widgets.pips import paint_bar
from panfire.model.core.forecast import Estimate, Length
from panfire.model.core.words import percent


class Chart(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter, QRectF(self.rect()))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        raise NotImplementedError

    def describe(self, name: str, text: str) -> None:
        self.setAccessibleName(name)
        self.setAccessibleDescription(text)
        self.update()


class WinRing(Chart):
    """The shares of fights won and lost, round the chance to win. The gap between them is those that nobody won."""

    def show_endings(self, won: Estimate, lost: Estimate, win_tone: str = "good") -> None:
        self._won, self._lost, self._win_tone = won, lost, win_tone
        self.setMinimumSize(theme.px(136), theme.px(136))
        self.describe("Chance to win", f"{won.text} {won.margin_text}")

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        across = min(rect.width(), rect.height()) - 2
        width = across / 10
        ring = QRectF(0, 0, across - width, across - width)
        ring.moveCenter(rect.center())
        for tone, turns in (("faint", 1.0), ("bad", self._lost.chance), (self._win_tone, -self._won.chance)):
            painter.setPen(QPen(theme.colour(tone), width - (tone == "faint"), c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(ring, 90 * 16, round(turns * 360 * 16))
        write(painter, rect.translated(0, -theme.px(7)), self._won.text, "total", "text", CENTRE)
        write(painter, rect.translated(0, theme.px(19)), f"to win, {self._won.margin_text}", "small", "dim", CENTRE)


class LengthChart(Chart):
    """How many rounds the fights took. The hatched part of a bar was not won."""

    def show_lengths(self, lengths: Sequence[Length], win_tone: str = "good") -> None:
        self._lengths, self._win_tone = lengths, win_tone
        self.setMinimumSize(theme.px(200), theme.px(110))
        self.describe("Rounds", ", ".join(f"{bar.text}: {percent(bar.share)}" for bar in lengths))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        line = theme.px(18)
        pitch, floor = min(rect.width() / len(self._lengths), theme.px(130)), rect.bottom() - line
        left = rect.center().x() - pitch * len(self._lengths) / 2
        scale = (rect.height() - 2 * line) / max(bar.share for bar in self._lengths)
        for at, bar in enumerate(self._lengths):
            slot = QRectF(left + at * pitch, floor, pitch, line)
            won = QRectF(slot.left() + 2, floor - bar.won * scale, pitch - 4, bar.won * scale)
            rest = QRectF(won.left(), floor - bar.share * scale, won.width(), bar.not_won * scale)
            painter.fillRect(won, theme.colour(self._win_tone))
            painter.fillRect(rest, theme.colour("bad"))
            painter.fillRect(rest, QBrush(theme.colour("panel"), Qt.BrushStyle.BDiagPattern))
            roomy = pitch >= theme.px(44)
            write(
                painter,
                slot,
                bar.text if roomy else f"{bar.first}{'+' * (bar.last > bar.first)}",
                "small",
                "dim",
                CENTRE,
            )
            if bar.share >= 0.005 and pitch >= theme.px(29):
                write(
                    painter, slot.translated(0, rest.top() - floor - line), percent(bar.share), "small", "text", CENTRE
                )
        painter.setPen(theme.colour("line"))
        painter.drawLine(QPointF(rect.left(), floor + 0.5), QPointF(rect.right(), floor + 0.5))


class ChanceBar(Chart):
    """One chance as a number, its margin and a bar."""

    def show_chance(self, name: str, estimate: Estimate, tone: str) -> None:
        self._estimate, self._tone = estimate, tone
        self.setMinimumSize(theme.px(130), theme.px(20))
        self.describe(name, f"{estimate.text} {estimate.margin_text}")

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        estimate = self._estimate
        number = QRectF(0, 0, theme.px(42), rect.height())
        write(painter, number, estimate.text, "strong", "text", RIGHT)
        write(painter, number.translated(theme.px(47), 0), estimate.margin_text, "small", "dim")
        track = QRectF(theme.px(88), rect.center().y() - 4.5, rect.width() - theme.px(88), 9)
        paint_bar(painter, track, [(estimate.chance, self._tone)])
