"""Paints one row of the order."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from panfire.gui.widgets import theme
from panfire.gui.widgets.cards import CardList, paint_pill, paint_turn_arrow, pill_places, text_width
from panfire.gui.widgets.lettering import CENTRE, RIGHT, write
from panfire.gui.widgets.list_model import Index
from panfire.gui.widgets.pips import paint_bar, paint_flight
from panfire.gui.widgets.rows import in_whole_parts
from panfire.gui.widgets.theme import px
from panfire.model.core.glance import Glance
from panfire.model.core.order import OrderRow
from panfire.model.core.system import Badge

_STRIPES = {"party": "good", "ally": "friend", "foe": "bad", "neutral": "faint"}
_FLED = Badge("Fled", "bad")
_MARK, _PIP, _END = 36, 22, 26  # the widths of the initiative's column, a pip and the menu's corner


def menu_spot(rect: QRect) -> QRect:
    return QRect(rect.right() - px(_END), rect.top() + px(21), px(_END), px(20))


def pip_places(row: OrderRow, rect: QRect) -> list[QRect]:
    if row.opened:
        return []
    step, left, top = px(_PIP + 2), rect.left() + px(_MARK), rect.top() + px(27)
    across = max((rect.width() - px(_MARK + _END)) // step, 1)
    return [
        QRect(left + at % across * step, top + at // across * step, px(_PIP), px(_PIP))
        for at in range(len(row.members))
    ]


def _is_quiet(badge: Badge) -> bool:
    return badge.tone in ("plain", "dim")


def _pills(row: OrderRow, rect: QRect) -> tuple[list[tuple[Badge, QRect]], int]:
    """The badges that call for notice, each with its place, and where the row ends. A group has no room for others."""
    pips = pip_places(row, rect)
    top = pips[-1].bottom() + px(4) if pips else rect.top() + px(40)
    badges = [badge for badge in row.badges if not _is_quiet(badge)]
    places = [one.translated(rect.left() + px(_MARK), top) for one in pill_places(badges, rect.width() - px(_MARK + 6))]
    return list(zip(badges, places, strict=True)), places[-1].bottom() + px(4) if places else top + 1


class RowPainter(QStyledItemDelegate):
    def __init__(self, view: CardList, portrait: Callable[[Glance], QPixmap]) -> None:
        super().__init__(view)
        self._view, self._portrait = view, portrait

    def _row(self, index: Index) -> OrderRow:
        row = self._view.cards.rows[index.row()]
        assert isinstance(row, OrderRow)
        return row

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, _pills(self._row(index), QRect(0, 0, self._view.viewport().width(), 0))[1] + 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, rect = self._row(index), option.rect
        painter.save()
        self._paint_ground(painter, rect, row, self._view.hasFocus() and self._view.currentIndex() == index)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self._paint_name(painter, rect, row)
        if places := pip_places(row, rect):
            for member, place in zip(row.members, places, strict=True):
                if place.intersects(self._view.viewport().rect()):
                    _paint_pip(painter, place, member)
        else:
            _paint_bar(painter, rect, row)
        for badge, place in _pills(row, rect)[0]:
            paint_pill(painter, place, badge.text, badge.tone)
        if row.side != "party" and not (row.opened and not row.members):
            word = QRect(rect.left() + 5, rect.top() + px(23), px(_MARK) - 6, px(16))
            write(painter, word, "neut." if row.side == "neutral" else row.side, "small", "dim", CENTRE)
        theme.icon("ellipsis", "dim").paint(painter, menu_spot(rect).adjusted(px(5), px(2), -px(5), -px(2)))
        painter.restore()

    def _paint_ground(self, painter: QPainter, rect: QRect, row: OrderRow, focused: bool) -> None:
        """The rows are the card, so that it ends where they do."""
        member = row.opened and not row.members
        painter.fillRect(rect, theme.colour("line"))
        painter.fillRect(rect.adjusted(1, int(row is self._view.cards.rows[0]), -1, 0), theme.colour("panel"))
        if row.active and not member:
            tint = theme.colour("accent")
            tint.setAlphaF(0.08)
            painter.fillRect(rect, tint)
        painter.fillRect(QRect(rect.left(), rect.bottom(), rect.width(), 1), theme.colour("line"))
        if focused or (row.active and not member):
            painter.setPen(QPen(theme.colour("text" if focused else "accent"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(rect.adjusted(1, 1, -1, -1))
        stripe = "faint" if row.aside else _STRIPES[row.side]
        painter.fillRect(QRect(rect.left(), rect.top(), 2 if member else 4, rect.height() - 1), theme.colour(stripe))

    def _paint_name(self, painter: QPainter, rect: QRect, row: OrderRow) -> None:
        line = QRect(rect.left() + px(_MARK), rect.top() + px(4), rect.width() - px(_MARK + 8), px(21))
        member = row.opened and not row.members
        if not member:
            mark = QRect(rect.left() + 5, line.top(), px(_MARK) - 6, line.height())
            write(painter, mark, row.mark, "small", "text" if row.active else "dim", CENTRE)
            painter.drawPixmap(QRect(line.topLeft(), QSize(line.height(), line.height())), self._portrait(row))
            line.setLeft(line.left() + px(26))
        if row.active:
            paint_turn_arrow(painter, line, px(4.5))
            line.setLeft(line.left() + px(11))
        numbers: list[tuple[str, theme.Style, str]] = [(row.standing, "small", "dim")]
        if not row.members:
            numbers = [(f"/ {row.gauge.maximum}", "body", "dim"), (str(row.gauge.current), "strong", "plain")]
        for text, style, tone in numbers:
            line.setRight(line.right() - write(painter, line, text, style, tone, RIGHT) - 3)
        marks = (
            ("crosshair", "accent", row.targeted),
            ("eye-off", "dim", row.hidden),
            ("star", "warning", row.important),
        )
        for icon, tone, _ in filter(lambda mark: mark[2], marks):
            theme.icon(icon, tone).paint(painter, QRect(line.right() - px(15), line.top() + px(4), px(14), px(14)))
            line.setRight(line.right() - px(17))
        write(painter, line, row.name, "body" if member else "strong", "dim" if row.aside else "plain")


def _paint_bar(painter: QPainter, rect: QRect, row: OrderRow) -> None:
    """With the quiet badges beside it. Every row's bar is as long, so that they can be compared."""
    line = QRect(rect.left() + px(_MARK), rect.top() + px(23), rect.width() - px(_MARK + _END), px(16))
    bar = QRectF(line.left(), line.top() + px(6), min(line.width() * 0.38, max(line.width() - px(122), px(30))), px(5))
    room = line.adjusted(int(bar.width()) + 6, 0, 0, 0)
    words = " · ".join(badge.text for badge in row.badges if _is_quiet(badge))
    if text_width(words, "small") > room.width():
        words = words.replace(" of ", "/")
    write(painter, room, in_whole_parts(words, room.width()), "small", "dim", RIGHT)
    paint_bar(painter, bar, [(row.gauge.share, "faint" if row.aside else row.gauge.tone)])


def _paint_pip(painter: QPainter, place: QRect, member: OrderRow) -> None:
    fled = _FLED in member.badges
    felled = member.down and not fled
    edge = QPen(theme.colour("dim"), 1, Qt.PenStyle.DashLine) if fled else QPen(theme.colour("line"), 1)
    painter.setPen(QPen(theme.colour("accent"), 2) if member.targeted else edge)
    painter.setBrush(theme.colour("sunken" if felled else "panel"))
    painter.drawRoundedRect(QRectF(place).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    font = theme.font("small_strong" if member.targeted else "small")
    font.setStrikeOut(felled)
    if len(member.number) > 2:
        font.setPixelSize(px(10))
    write(painter, place.adjusted(-1, 0, 1, -px(4)), member.number, font, "dim" if member.down else "text", CENTRE)
    if fled:
        paint_flight(painter, QRectF(place.left() + px(5), place.bottom() - px(6), place.width() - px(10), px(5)))
    elif not member.down:
        bar = QRectF(place.left() + 2, place.bottom() - px(4), (place.width() - 4) * member.gauge.share, px(3))
        painter.fillRect(bar, theme.colour(member.gauge.tone))
