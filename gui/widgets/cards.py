"""Characters as painted cards in a list: name, hit points or Defense, and badges."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QListView, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from panfire.gui.widgets import theme
from panfire.gui.widgets.controls import Command, fill_menu
from panfire.gui.widgets.lettering import write
from panfire.gui.widgets.list_model import Index, PagedModel
from panfire.gui.widgets.pips import paint_bar
from panfire.gui.widgets.theme import px
from panfire.gui.widgets.viewport import give_viewport

# The start page imports this module, and must not wait for the records.
if TYPE_CHECKING:
    from panfire.model.core.glance import Glance
    from panfire.model.core.system import Badge

GAP = 6


@lru_cache(maxsize=500)
def _width(text: str, style: theme.Style, scale: float) -> int:
    """Kept, since every card is measured and painted again when one of them changes."""
    return QFontMetrics(theme.font(style)).horizontalAdvance(text)


def text_width(text: str, style: theme.Style) -> int:
    return _width(text, style, theme.current.scale)


def _pill_width(text: str) -> int:
    return text_width(text, "small") + px(17)


def pill_places(badges: Sequence["Badge"], width: int) -> list[QRect]:
    """From the top left, wrapping at this width."""
    places, left, top = [], 0, 0
    for badge in badges:
        needed = min(_pill_width(badge.text), width)
        if left and left + needed > width:
            left, top = 0, top + px(23)
        places.append(QRect(left, top, needed, px(20)))
        left += needed + 4
    return places


def paint_pill(painter: QPainter, rect: QRect, text: str, tone: str) -> None:
    painter.setPen(theme.colour("line"))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), rect.height() / 2, rect.height() / 2)
    write(painter, rect.adjusted(px(8), 0, -px(6), 0), text, "small", tone)


def paint_turn_arrow(painter: QPainter, line: QRect, size: int) -> None:
    """At the line's left end, before the name of whoever has the turn."""
    x, y = line.left(), line.center().y() + 1
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("accent"))
    painter.drawPolygon(QPolygonF([QPointF(x, y - size), QPointF(x + 1.7 * size, y), QPointF(x, y + size)]))


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, view: "CardList") -> None:
        super().__init__(view)
        self._view = view

    def _badges(self, glance: "Glance", width: int) -> list[QRect]:
        """Where each badge goes, below the bar."""
        return [one.translated(0, px(86 if self._view.picture else 44)) for one in pill_places(glance.badges, width)]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.card_width()
        if self._view.picture:
            return QSize(width, px(118 if all(len(row.badges) < 4 for row in self._view.cards.rows) else 140) + GAP)
        badges = self._badges(self._view.cards.rows[index.row()], width - 22)
        # A column's cards stretch to the viewport, which narrows when the scroll bar comes.
        return QSize(1, (badges[-1].bottom() + px(8) if badges else px(47)) + GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        glance = view.cards.rows[index.row()]
        card = option.rect.adjusted(0, 0, -GAP if view.picture else 0, -GAP)
        focused = view.hasFocus() and view.currentIndex() == index
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = "accent" if glance.active else "dim" if focused else "line"
        painter.setPen(QPen(theme.colour("text" if focused and glance.active else edge), 1 if edge == "line" else 2))
        painter.setBrush(theme.colour("background" if glance.aside else "panel"))
        inset = 0.5 if edge == "line" else 1
        painter.drawRoundedRect(QRectF(card).adjusted(inset, inset, -inset, -inset), 9, 9)
        inner = card.adjusted(11, 0, -11, 0)
        if view.picture:
            self._paint_portrait(painter, inner, glance, view.picture(glance))
        else:
            self._paint_line(painter, QRect(inner.left(), inner.top() + px(7), inner.width(), px(20)), glance)
            bar = QRectF(inner.left(), inner.top() + px(31), inner.width(), px(7))
            paint_bar(painter, bar, [(glance.gauge.share, "faint" if glance.aside else glance.gauge.tone)])
        for badge, place in zip(glance.badges, self._badges(glance, inner.width()), strict=True):
            if place.bottom() < inner.height():
                paint_pill(painter, place.translated(inner.topLeft()), badge.text, badge.tone)
        theme.icon("ellipsis", "dim").paint(painter, view.menu_spot(option.rect).adjusted(5, 5, -5, -5))
        painter.restore()

    def _paint_numbers(self, painter: QPainter, line: QRect, glance: "Glance") -> None:
        """At the line's right end, which then ends before them."""
        parts: tuple[tuple[str, theme.Style, str], ...] = (
            (f"/ {glance.gauge.maximum}", "body", "dim"),
            (str(glance.gauge.current), "strong", "plain"),
        )
        for text, style, tone in parts:
            width = _width(text, style, theme.current.scale) + 2
            write(painter, QRect(line.right() - width + 1, line.top(), width, line.height()), text, style, tone)
            line.setRight(line.right() - width - 3)

    def _paint_line(self, painter: QPainter, line: QRect, glance: "Glance") -> None:
        line.setRight(line.right() - px(19))
        self._paint_numbers(painter, line, glance)
        if glance.active:
            paint_turn_arrow(painter, line, px(5))
            line.setLeft(line.left() + px(13))
        if glance.mark:
            paint_pill(
                painter, QRect(line.topLeft(), QSize(_pill_width(glance.mark), line.height())), glance.mark, "plain"
            )
            line.setLeft(line.left() + _pill_width(glance.mark) + 5)
        write(painter, line, glance.name, "strong", "dim" if glance.aside else "plain")

    def _paint_portrait(self, painter: QPainter, inner: QRect, glance: "Glance", picture: QPixmap) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(QRect(inner.left(), inner.top() + px(11), px(46), px(46)), picture)
        text = QRect(inner.left() + px(56), inner.top() + px(11), inner.width() - px(56), px(26))
        write(painter, text.adjusted(0, 0, -px(20), 0), glance.name, "heading", "plain")
        write(painter, text.translated(0, px(22)), glance.summary, "small", "dim")
        line = QRect(inner.left(), inner.top() + px(61), inner.width(), px(20))
        self._paint_numbers(painter, line, glance)
        bar = QRectF(line.left(), line.top() + px(7), line.width() - 6, px(7))
        paint_bar(painter, bar, [(glance.gauge.share, "faint" if glance.aside else glance.gauge.tone)])


class CardList(QListView):
    """Given `picture`, the cards are large and fill the page; without, they are a narrow column."""

    chosen = Signal(str)  # by a click, Space or Enter

    def __init__(
        self,
        name: str,
        fetch: Callable[[Sequence["Glance"], int], Sequence["Glance"]],
        commands: Callable[[str], Sequence[Command | None]],
        call: Callable[[Callable[[], object]], object],
        picture: Callable[["Glance"], QPixmap] | None = None,
    ) -> None:
        super().__init__()
        give_viewport(self)
        self.picture = picture
        self._commands = commands
        self._call = call
        self.cards: PagedModel[Glance] = PagedModel(lambda glance: glance.id, lambda glance: glance.spoken, fetch, self)
        self.menu = QMenu(self)
        self.setModel(self.cards)
        self.setItemDelegate(_CardDelegate(self))
        self.setAccessibleName(name)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if picture:
            self.setFlow(QListView.Flow.LeftToRight)
            self.setWrapping(True)
        theme.dress(self, look="bare")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu_at)
        self.cards.dataChanged.connect(self.scheduleDelayedItemsLayout)

    def card_width(self) -> int:
        if not self.picture:
            return self.width() - 10
        # A wrapping list always leaves room for its scroll bar.
        room = self.width() - 14
        return room // max(room // px(400), 1)

    def menu_spot(self, card: QRect) -> QRect:
        return QRect(card.right() - px(29) - (GAP if self.picture else 0), card.top() + px(4), px(26), px(26))

    def current_id(self) -> str:
        glance = self.cards.at(self.currentIndex())
        return glance.id if glance else ""

    def open_menu(self, id: str) -> None:
        fill_menu(self.menu, self._commands(id), self._call)
        spot = self.menu_spot(self.visualRect(self.cards.index_of(id)))
        self.menu.popup(self.viewport().mapToGlobal(spot.bottomLeft()))

    def _menu_at(self, point: QPoint) -> None:
        if id := self.current_id():
            self.open_menu(id)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        glance = self.cards.at(index := self.indexAt(point))
        if glance and event.button() == Qt.MouseButton.LeftButton:
            if self.menu_spot(self.visualRect(index)).contains(point):
                self.open_menu(glance.id)
            else:
                self.chosen.emit(glance.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        id = self.current_id()
        if id and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(id)
        elif id and event.key() == Qt.Key.Key_M:
            self.open_menu(id)
        else:
            super().keyPressEvent(event)
