"""A small chart of a handful of acing d4s, which marks the totals that would fell or maim."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core.log import bad, dim, line, warning
from panfire.model.core.words import percent
from panfire.model.pancakes.prospect import Prospect


class DamageChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._prospect: Prospect | None = None
        self.setAccessibleName("Damage chart")

    def show_prospect(self, prospect: Prospect) -> None:
        self.setMinimumHeight(theme.px(84))
        self.setMaximumHeight(theme.px(220))
        if prospect != self._prospect:
            self._prospect = prospect
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (prospect := self._prospect) is None:
            return
        text = theme.px(16)
        floor, step, tallest = self.height() - text, self.width() / len(prospect.spread), max(prospect.spread)
        marks = [("Fells", prospect.fells, "bad"), ("Maims", prospect.maims, "warning")]
        with QPainter(self) as painter:
            painter.setFont(theme.font("small"))
            tick = max(len(prospect.spread) // 50, 1) * 5
            for index, chance in enumerate(prospect.spread):
                total = prospect.least + index
                tone = next((tone for _, mark, tone in marks if mark and total >= mark.total), "faint")
                height = max(chance / tallest * (floor - len(marks) * text), 1) if chance else 0
                painter.fillRect(QRectF(index * step, floor - height, step * 0.8, height), theme.colour(tone))
                if total % tick == 0 and 10 < index * step < self.width() - 20:
                    painter.setPen(theme.colour("dim"))
                    place = QRectF((index + 0.4) * step - 30, floor, 60, text)
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, str(total))
            for row, (word, mark, tone) in enumerate(marks):
                if mark and 0 < mark.total - prospect.least < len(prospect.spread):
                    left = (mark.total - prospect.least - 0.1) * step
                    painter.fillRect(QRectF(left, 0, 1, floor), theme.colour(tone))
                    painter.setPen(theme.colour(tone))
                    width = painter.fontMetrics().horizontalAdvance(word) + 8
                    place = QRectF(left if left + width < self.width() else left - width, row * text, width, text)
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, word)


def draw_prospect(box: Box, prospect: Prospect, lead: str) -> None:
    words = line(
        dim(f"{lead} average {prospect.average:.1f}"),
        *((dim("  ·  "), bad(f"{percent(m.chance)} to fell ({m.total}+)")) if (m := prospect.fells) else ()),
        *((dim("  ·  "), warning(f"{percent(m.chance)} to maim ({m.total}+)")) if (m := prospect.maims) else ()),
    )
    chart = box.keep("chart", DamageChart, stretch=100)
    chart.show_prospect(prospect)
    chart.setAccessibleDescription(box.spans(words, "small").accessibleName())
