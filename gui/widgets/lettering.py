"""One line of painted text."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from panfire.gui.widgets import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def write(
    painter: QPainter, rect: QRect | QRectF, text: str, font: theme.Style | QFont, tone: str, align: int = LEFT
) -> int:
    """The text, cut short to fit. Gives the width that it took."""
    painter.setFont(theme.font(font) if isinstance(font, str) else font)
    painter.setPen(theme.colour(tone))
    metrics = painter.fontMetrics()
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, align, text)
    return metrics.horizontalAdvance(text)
