"""Paints the party's grid, and opens a field over a cell that is being changed."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
    QWidget,
)

from panfire.gui.party.grid_model import GridModel
from panfire.gui.widgets import theme
from panfire.gui.widgets.cards import paint_pill, pill_places, text_width
from panfire.gui.widgets.lettering import CENTRE, write
from panfire.gui.widgets.list_model import Index
from panfire.gui.widgets.theme import px
from panfire.model.core.overview import Figure, Member, Tag
from panfire.model.core.records import NAME_LIMIT
from panfire.model.core.system import Badge

NEW_CONDITION = Tag("condition", "", "+ Condition", "dim")
_PLUS = Tag("condition", "", "+", "dim")
_TOKENS_DRAWN = 6
_INDENT = 44  # of the names, after the portrait


def placed_tags(member: Member, cell: QRect, last: Tag = NEW_CONDITION) -> list[tuple[Tag, QRect]]:
    """The way to a new condition comes last."""
    tags = [*member.tags, last] if member.active or not member.tags else member.tags
    places = pill_places([Badge(tag.text) for tag in tags], cell.width() - 10)
    return [(tag, one.translated(cell.left() + 4, cell.top() + 1)) for tag, one in zip(tags, places, strict=True)]


def way_to_a_condition(members: Sequence[Member], cell: QRect) -> Tag:
    """The same on every row: a bare plus, if the words would cost anyone a line."""

    def depths(last: Tag) -> list[int]:
        return [placed_tags(one, cell, last)[-1][1].top() for one in members]

    return NEW_CONDITION if depths(NEW_CONDITION) == depths(_PLUS) else _PLUS


def menu_spot(name_cell: QRect) -> QRect:
    return QRect(name_cell.right() - px(24), name_cell.top() + px(5), px(24), px(22))


class CellPainter(QStyledItemDelegate):
    def __init__(self, view: QTableView, grid: GridModel, portrait: Callable[[Member], QPixmap]) -> None:
        super().__init__(view)
        self._view, self._grid, self._portrait = view, grid, portrait
        self.current_tag = 0  # the one that has the keyboard, within the current cell
        self.last_tag = NEW_CONDITION

    def helpEvent(self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index) -> bool:
        if index.isValid() and self._grid.part(index) == "tags":
            tag, place = placed_tags(self._grid.member(index), option.rect, self.last_tag)[-1]
            if tag is _PLUS and place.contains(event.pos()):
                QToolTip.showText(event.globalPos(), "Add a condition", view)
                return True
        return super().helpEvent(event, view, option, index)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field, figure = QLineEdit(parent), self._grid.figure(index)
        field.setMaxLength(NAME_LIMIT)
        field.setAccessibleName(f"{self._grid.member(index).name}: {figure.title if figure else 'player'}")
        field.setStyleSheet("QLineEdit { padding: 0 3px; min-height: 0; }")
        return field

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        cell = option.rect.adjusted(px(_INDENT - 4) if index.column() == 0 else 0, 0, 0, 0)
        cell.setHeight(min(cell.height(), px(28)))
        editor.setGeometry(cell)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        member, part, cell = self._grid.member(index), self._grid.part(index), option.rect
        current = self._view.currentIndex()
        focused = self._view.hasFocus() and current.row() == index.row() and self._grid.part(current) == part
        focused = focused and (part == "tags" or current.column() == index.column())
        painter.save()
        if index.row() % 2:
            painter.fillRect(QRect(cell.left(), cell.bottom(), cell.width(), 1), theme.colour("line"))
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        line = QRect(cell.left(), cell.top() + (0 if index.row() % 2 else px(4)), cell.width(), px(22))
        if part == "tags":
            self._paint_tags(painter, cell, member, focused)
        elif part in ("name", "player"):
            self._paint_who(painter, cell, line, member, index)
        elif part == "health":
            _paint_health(painter, line, member)
        elif figure := self._grid.figure(index):
            if part == "tokens":
                _paint_tokens(painter, line, figure)
            else:
                self._paint_figure(painter, line, member, figure, self._grid.rolls(index))
        if focused and part != "tags":
            _ring(painter, line.adjusted(px(_INDENT - 4) if index.column() == 0 else 0, 0, 0, 0), 4)
        painter.restore()

    def _paint_who(self, painter: QPainter, cell: QRect, line: QRect, member: Member, index: Index) -> None:
        """The portrait spans both lines, so each paints its own part of it."""
        top = self._view.rowViewportPosition(index.row() - index.row() % 2)
        painter.setClipRect(cell)
        painter.drawPixmap(QRect(cell.left() + px(7), top + px(11), px(32), px(32)), self._portrait(member))
        words = line.adjusted(px(_INDENT), 0, 0, 0)
        if self._grid.part(index) == "name":
            write(painter, words.adjusted(0, 0, -px(22), 0), member.name, "strong", "plain" if member.active else "dim")
            theme.icon("ellipsis", "dim").paint(painter, menu_spot(cell).adjusted(px(4), px(3), -px(4), -px(3)))
        else:
            write(painter, words, (member.player or "+ Player") if member.is_player else "companion", "small", "dim")

    def _paint_figure(self, painter: QPainter, line: QRect, member: Member, figure: Figure, rolls: bool) -> None:
        rolling = (member.id, figure.key) in self._grid.in_use
        if rolling:
            tint = theme.colour("accent")
            tint.setAlphaF(0.12)
            painter.setPen(theme.colour("accent"))
            painter.setBrush(tint)
            painter.drawRoundedRect(QRectF(line).adjusted(4.5, 0.5, -4.5, -0.5), 5, 5)
        tone = "accent" if rolling else "plain" if member.active else "dim"
        write(painter, line, figure.text, "heading" if rolls else "strong", tone, CENTRE)

    def _paint_tags(self, painter: QPainter, cell: QRect, member: Member, focused: bool) -> None:
        for at, (tag, place) in enumerate(placed_tags(member, cell, self.last_tag)):
            tone = self._grid.in_use.get((member.id, tag.name)) if tag.kind in ("skill", "trait") else None
            if tone:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour(tone))
                painter.drawRoundedRect(QRectF(place), place.height() / 2, place.height() / 2)
                write(painter, place.adjusted(px(8), 0, -px(6), 0), tag.text, "small", "panel")
            else:
                paint_pill(painter, place, tag.text, tag.tone)
            if focused and at == self.current_tag:
                _ring(painter, place, place.height() / 2)


def _paint_health(painter: QPainter, line: QRect, member: Member) -> None:
    current, gauge = str(member.gauge.current), member.gauge
    rest = line.adjusted(px(8), 0, 0, 0)
    write(painter, rest, current, "strong", "plain" if gauge.tone == "good" else gauge.tone)
    write(painter, rest.adjusted(text_width(current, "strong") + 4, 0, 0, 0), f"/ {gauge.maximum}", "body", "dim")


def _paint_tokens(painter: QPainter, line: QRect, figure: Figure) -> None:
    count, rest = figure.value or 0, line.adjusted(px(8), 0, 0, 0)
    if not 0 < count <= _TOKENS_DRAWN:
        write(painter, rest, f"{count} {figure.title.lower()}", "small", "dim")
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("accent"))
    for at in range(count):
        painter.drawEllipse(QRectF(rest.left() + at * px(11), line.top() + px(6), px(9), px(9)))


def _ring(painter: QPainter, rect: QRect, radius: float) -> None:
    painter.setPen(QPen(theme.colour("text"), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(rect).adjusted(1, 1, -1, -1), radius, radius)
