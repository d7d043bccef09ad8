"""The cards on the players' screen, and how they share it. Each is measured for a width, and then painted."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from panfire.gui.combat.stage_text import Block, block, largest, lettering
from panfire.gui.widgets import theme
from panfire.gui.widgets.dial import paint_dial
from panfire.gui.widgets.lettering import CENTRE
from panfire.gui.widgets.pips import paint_bar, paint_flight
from panfire.model.core.allegiance import SIDES
from panfire.model.core.clocks import Dial
from panfire.model.core.fight import Allegiance
from panfire.model.core.public import EXITS, Figure, Member

Pictures = Callable[[str, str], QPixmap]

_BAND, _FACE, _PAD, _GAP, _PIP = 36, 46, 7, 8, 42
_ARROW = 28
_BASELINE = 0.8  # of a line's height
_TEXT_LEFT = _BAND + _FACE + 20
_MOST_PIPS = 40  # a larger group has only its count
_NARROWEST = 540  # of a card, before it is zoomed
_ZOOMS = (1.6, 1.4, 1.25, 1.12, 1.0, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5, 0.4, 0.3, 0.2)
_ONE_COLUMN_ZOOM = 1.0  # the least
_SIGNS: dict[Allegiance, tuple[str, str]] = {
    "party": ("users", "good"),
    "ally": ("user", "friend"),
    "foe": ("swords", "bad"),
    "neutral": ("minus", "dim"),
}


def _frame(painter: QPainter, card: QRectF, fill: str, pen: QPen | None = None) -> None:
    painter.setPen(pen or QPen(theme.colour("line"), 1.5))
    painter.setBrush(theme.colour(fill))
    painter.drawRoundedRect(card, 12, 12)


def _flowed(
    sizes: Sequence[QSizeF], corner: QPointF, width: float, gap: float, line_gap: float
) -> tuple[list[QRectF], float]:
    """Where each goes in lines of that width, and the bottom of them all. They come tallest first."""
    places, left, top, bottom = [], 0.0, corner.y(), corner.y()
    for size in sizes:
        if left and left + size.width() > width:
            left, top = 0, bottom + line_gap
        bottom = max(bottom, top + size.height())
        places.append(QRectF(QPointF(corner.x() + left, top + (bottom - top - size.height()) * _BASELINE), size))
        left += size.width() + gap
    return places, bottom


class _FigureCard:
    def __init__(self, figure: Figure, width: float) -> None:
        self._figure, self._width = figure, width
        room = width - _TEXT_LEFT - 14
        self._state = self._state_of(figure)
        # The arrow's room is always kept, so that nothing moves as the turn passes.
        name_room = room - sum(part.width + 8 for part, _ in self._state) - _ARROW
        self.name = largest(figure.name, (36, 32), "title", name_room, 52)
        if self.name.height > 52:
            self.name = largest(figure.name, (29, 25, 21), "title", name_room, 84)
        self._head = max(self.name.height, _FACE)
        self._badges = self._badges_of(figure, room)
        self._members = figure.members if len(figure.members) <= _MOST_PIPS else ()
        pips = [QSizeF(_PIP + 12 * (len(member.number) - 1), _PIP) for member in self._members]
        self._below = _PAD + self._head + (14 if figure.gauge else 0)
        self._pips, bottom = _flowed(pips, QPointF(_TEXT_LEFT, self._below), room, 6, 6)
        words = [QSizeF(words.width, words.height) for words, _ in self._badges]
        self._places, bottom = _flowed(words, QPointF(_TEXT_LEFT, bottom + (2 if pips else 0)), room, 22, 0)
        self.height = bottom + _PAD

    @staticmethod
    def _state_of(figure: Figure) -> list[tuple[Block, str]]:
        """A side is named unless it is the usual one."""
        side = [(block(f"{SIDES[figure.side]} ·", 27, "strong"), "text")] if figure.side else []
        if gauge := figure.gauge:
            current, maximum = block(str(gauge.current), 38, "strong"), block(f"/ {gauge.maximum}", 24)
            return [*side, (current, "text"), (maximum, "dim")]
        return [*side, *((block(state.text, 27, "strong"), state.tone) for state in figure.badges[:1])]

    @staticmethod
    def _badges_of(figure: Figure, room: float) -> list[tuple[Block, str]]:
        """Harm and conditions are large, and come first."""
        badges = sorted(figure.badges if figure.gauge else figure.marks, key=lambda badge: badge.tone == "plain")
        return [
            (block(text, 23, "body", room), "dim") if tone == "plain" else (block(text, 29, "strong", room), tone)
            for text, tone in badges
        ]

    def paint(self, painter: QPainter, pictures: Pictures) -> None:
        figure, card, middle = self._figure, QRectF(0, 0, self._width, self.height), _PAD + self._head / 2
        self._paint_ground(painter, card, middle)
        picture = pictures(figure.portrait, figure.name)
        painter.drawPixmap(QRectF(_BAND + 10, middle - _FACE / 2, _FACE, _FACE), picture, QRectF(picture.rect()))
        right, left = self._width - 6, _TEXT_LEFT
        for words, tone in reversed(self._state):
            right -= words.width + 8
            words.paint(painter, right, middle - words.height / 2, tone)
        if figure.active:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent"))
            painter.drawPolygon(QPolygonF([QPointF(0, -13), QPointF(21, 0), QPointF(0, 13)]).translated(left, middle))
            left += _ARROW
        self.name.paint(painter, left, middle - self.name.height / 2 + 2, "dim" if figure.gone else "text")
        if gauge := figure.gauge:
            bar = QRectF(_TEXT_LEFT, self._below - 14, self._width - _TEXT_LEFT - 14, 11)
            paint_bar(painter, bar, [(gauge.share, gauge.tone)])
        for (words, tone), place in zip(self._badges, self._places, strict=True):
            words.paint(painter, place.left(), place.top(), tone)
        for member, place in zip(self._members, self._pips, strict=True):
            _paint_pip(painter, place, member)

    def _paint_ground(self, painter: QPainter, card: QRectF, middle: float) -> None:
        figure = self._figure
        icon, tone = _SIGNS[figure.allegiance]
        _frame(painter, card, "background" if figure.gone else "panel")
        outline, band = QPainterPath(), QPainterPath()
        outline.addRoundedRect(card, 12, 12)
        band.addRect(0, 0, _BAND, card.height())
        if figure.active:
            glow = theme.colour("accent")
            glow.setAlphaF(0.14)
            painter.fillPath(outline, glow)
        painter.fillPath(outline.intersected(band), theme.colour("faint" if figure.gone else tone))
        sign = theme.icon(icon, "panel").pixmap(60, 60)
        painter.drawPixmap(QRectF(5, middle - 14, 28, 28), sign, QRectF(sign.rect()))
        if figure.active:
            painter.strokePath(outline, QPen(theme.colour("accent"), 6))


def _paint_pip(painter: QPainter, pip: QRectF, member: Member) -> None:
    """Its foot is as long as its state is good, one who has fled has an arrow, and the felled are struck through."""
    fled = member.state == EXITS["fled"]
    felled, stroke = not member.up and not fled, Qt.PenStyle.DashLine if fled else Qt.PenStyle.SolidLine
    painter.setPen(QPen(theme.colour("text" if member.active else "faint"), 3 if member.active else 1.5, stroke))
    painter.setBrush(theme.colour("sunken" if felled else "panel"))
    painter.drawRoundedRect(pip, 7, 7)
    painter.setFont(lettering(26, "strong"))
    painter.setPen(theme.colour("text" if member.up else "dim"))
    painter.drawText(pip.adjusted(0, 0, 0, 0 if felled else -9), CENTRE, member.number)
    if member.up:
        foot = QRectF(pip.left() + 2, pip.bottom() - 11, pip.width() - 4, 9)
        paint_bar(painter, foot, [(member.fullness, member.state.tone)])
    elif fled:
        paint_flight(painter, QRectF(pip.left() + 9, pip.bottom() - 13, pip.width() - 18, 10))
    else:
        painter.setPen(QPen(theme.colour("dim"), 3))
        painter.drawLine(pip.bottomLeft() + QPointF(4, -4), pip.topRight() + QPointF(-4, 4))


class _ClockCard:
    def __init__(self, dial: Dial, width: float) -> None:
        self._dial, self._width = dial, width
        self._count = block("Full" if dial.filled >= dial.size else f"{dial.filled} of {dial.size}", 27, "strong")
        self.name = largest(dial.name, (30, 25, 21), "strong", width - _TEXT_LEFT - self._count.width - 28, 76)
        self.height = max(self.name.height, 56) + 2 * _PAD

    def paint(self, painter: QPainter, pictures: Pictures) -> None:
        dial, middle = self._dial, self.height / 2
        _frame(painter, QRectF(0, 0, self._width, self.height), "panel")
        paint_dial(painter, QRectF(22, middle - 28, 56, 56), dial.filled, dial.size)
        self.name.paint(painter, _TEXT_LEFT, middle - self.name.height / 2, "text")
        tone = "bad" if dial.filled >= dial.size else "text"
        self._count.paint(painter, self._width - self._count.width - 14, middle - self._count.height / 2, tone)


class Spread(NamedTuple):
    """Cards in columns, in units that `zoom` makes the stage's."""

    zoom: float
    cards: list[tuple[QPointF, _FigureCard | _ClockCard]]
    height: float  # on the stage

    def paint(self, painter: QPainter, corner: QPointF, pictures: Pictures) -> None:
        for place, card in self.cards:
            painter.save()
            painter.translate(corner + place * self.zoom)
            painter.scale(self.zoom, self.zoom)
            card.paint(painter, pictures)
            painter.restore()


def spread(things: Sequence[Figure | Dial], room: QSizeF, most_columns: int) -> Spread:
    """As large as they all fit, in order down each column. One column reads best, if it is large enough."""
    for zoom in (one for one in _ZOOMS if one >= _ONE_COLUMN_ZOOM and len(things) * _FACE * one <= room.height()):
        found = _in_columns(things, zoom, room.width() / zoom + _GAP, 1)
        if found.height <= room.height():
            return found
    for zoom in _ZOOMS:
        whole = room.width() / zoom + _GAP
        for columns in range(1, max(min(most_columns, len(things), int(whole / _NARROWEST)), 1) + 1):
            # Most tries are ruled out by this, before any text is measured.
            if len(things) / columns * _FACE * zoom > room.height() and zoom != _ZOOMS[-1]:
                continue
            found = _in_columns(things, zoom, whole / columns, columns)
            if found.height <= room.height():
                return found
    return found


def _in_columns(things: Sequence[Figure | Dial], zoom: float, pitch: float, columns: int) -> Spread:
    width = pitch - _GAP
    cards = [_FigureCard(one, width) if isinstance(one, Figure) else _ClockCard(one, width) for one in things]
    tops = [0.0]
    for card in cards:
        tops.append(tops[-1] + card.height + _GAP)

    def tallest(breaks: Sequence[int]) -> float:
        return max(tops[end] - tops[start] for start, end in pairwise(breaks)) - _GAP

    # Of equally short ways, the one that fills the first columns most.
    ways = [(0, *inner, len(cards)) for inner in combinations(range(1, len(cards)), columns - 1)]
    breaks = min(reversed(ways), key=tallest)
    placed = [
        (QPointF(column * pitch, tops[at] - tops[start]), cards[at])
        for column, (start, end) in enumerate(pairwise(breaks))
        for at in range(start, end)
    ]
    return Spread(zoom, placed, tallest(breaks) * zoom)
