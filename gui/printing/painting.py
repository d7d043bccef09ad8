"""Draws a laid-out page. The preview, the printer and PDFs all come through here."""

from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from panfire.gui.printing.ink import BLACK, Box, Group, Ink, Page, Picture, Rule, Style, Words
from panfire.gui.printing.typesetter import FINE, font_for


@cache
def _pen(colour: str, weight: float) -> QPen:
    return QPen(QColor(colour), weight * FINE, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap)


class PagePainter:
    def __init__(self, painter: QPainter) -> None:
        self._painter = painter
        self._fonts: dict[Style, QFont] = {}
        self._style: Style | None = None
        self._pen: tuple[str, float] | None = None

    def paint(self, page: Page, target: QRectF) -> None:
        """As large as fits the target, from its top left corner."""
        painter = self._painter
        scale = min(target.width() / page.width, target.height() / page.height) / FINE
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.translate(target.topLeft())
        painter.scale(scale, scale)
        self._style = self._pen = None
        self._draw(page.ink, 0, 0)
        painter.restore()

    def _draw(self, ink: list[Ink], left: float, top: float) -> None:
        painter = self._painter
        for mark in ink:
            x, y = left + mark.x * FINE, top + mark.y * FINE
            match mark:
                case Group(zoom=1):
                    self._draw(mark.ink, x, y)
                case Group(zoom=zoom):
                    painter.scale(zoom, zoom)
                    self._draw(mark.ink, x / zoom, y / zoom)
                    painter.scale(1 / zoom, 1 / zoom)
                case Words():
                    self._use_style(mark.style)
                    painter.drawText(QPointF(x, y), mark.text)
                case Rule():
                    self._use_pen(mark.colour, mark.weight)
                    painter.drawLine(QLineF(x, y, x + mark.across * FINE, y + mark.down * FINE))
                case Box():
                    self._box(mark, QRectF(x, y, mark.width * FINE, mark.height * FINE))
                case Picture():
                    painter.drawImage(QRectF(x, y, mark.width * FINE, mark.height * FINE), mark.image)

    def _box(self, box: Box, rect: QRectF) -> None:
        self._use_pen(BLACK, 0.8)
        if box.filled:
            self._painter.setBrush(QColor(BLACK))
        self._painter.drawRoundedRect(rect, box.radius * FINE, box.radius * FINE)
        if box.filled:
            self._painter.setBrush(Qt.BrushStyle.NoBrush)

    def _use_style(self, style: Style) -> None:
        self._use_pen(style.colour, 0.8)
        if style != self._style:
            if style not in self._fonts:
                self._fonts[style] = font_for(style)
            self._painter.setFont(self._fonts[style])
            self._style = style

    def _use_pen(self, colour: str, weight: float) -> None:
        if (colour, weight) != self._pen:
            self._painter.setPen(_pen(colour, weight))
            self._pen = colour, weight
