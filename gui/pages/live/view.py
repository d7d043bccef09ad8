"""Live text to read and to click."""

from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QShowEvent,
    QTextCursor,
    QTextFragment,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.live.inline import Setting, Spot
from panfire.gui.pages.live.markup import Markup, is_narrow
from panfire.gui.pages.live.typesetting import Typesetter
from panfire.gui.widgets import theme
from panfire.gui.widgets.controls import announce
from panfire.gui.widgets.keystrokes import typing
from panfire.model.core.change import Key, Notice
from panfire.model.text.pages import keyed_rooms, outline
from panfire.model.text.parsing import LazyText
from panfire.model.text.tree import Blocks

_PEEK_AFTER_MS = 350
# The rest of a long text waits for its first screen to be painted, which one out of sight never is.
_AFTER_PAINT_MS, _UNPAINTED_MS = 20, 300


class LiveView(QTextBrowser):
    """Tab goes from one link to the next, and Enter follows it. It keeps itself true as names come and go.

    Given `tallest`, it is as tall as its text, up to that. What is below the screen is set between events.
    """

    clicked_beside = Signal()  # on no link, or Enter with none chosen

    def __init__(self, desk: Desk, name: str, tallest: int = 0, peeks: bool = True) -> None:
        super().__init__()
        self._desk = desk
        self._tallest = tallest
        self._room: int | None = None  # in pixels, in place of `tallest`
        self._peeks = peeks
        self._blocks: Blocks | LazyText = ()
        self._setting = Setting()
        self._on_tick: Callable[[int, bool], object] | None = None  # the latest, which needs no new rendering
        self._markup: Markup | None = None
        self._made_for: object = None
        self._scrolled: dict[Key | None, int | str] = {}
        self._another = False  # the document still holds another thing's text
        self._typesetter = Typesetter(self)
        self._busy = False
        self._look: object = None  # all besides the HTML that the document was set by
        self._sought: int | str | None = None  # a scroll position or a heading's anchor, until it has been set
        self._slices = QTimer(self, singleShot=True)
        self._slices.timeout.connect(self._set_more)
        self._pointed: Spot | None = None
        self._pressed_at: QPoint | None = None
        self._clicked_link = False  # Qt has chosen it, and the keyboard has not moved on
        self._peek_timer = QTimer(self, singleShot=True, interval=_PEEK_AFTER_MS)
        self._peek_timer.timeout.connect(self._peek)
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        theme.dress(self, look="bare")
        if tallest:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._point_at)
        desk.changed.connect(self._noticed)
        theme.current.changed.connect(self._catch_up)

    @property
    def spots(self) -> list[Spot]:
        return self._markup.spots if self._markup else []

    @property
    def is_whole(self) -> bool:
        return self._typesetter.done

    def show_text(self, blocks: Blocks | LazyText, setting: Setting) -> None:
        """Each thing's text comes back where it was scrolled to."""
        old, new = (owner.key if owner else None for owner in (self._setting.owner, setting.owner))
        if old != new or (blocks is not self._blocks and blocks != self._blocks):
            self._made_for = None
        if old != new:
            self._scrolled[old] = self._sought or (0 if self._another else self.verticalScrollBar().value())
            self._sought, self._another = self._scrolled.get(new), True
        self._blocks, self._setting = blocks, setting._replace(tick=self._tick if setting.tick else None)
        self._on_tick = setting.tick
        self._catch_up()

    def scroll_to_line(self, line: int) -> None:
        """To the heading or the keyed room on that line of the text, or else the nearest heading above it."""
        self._catch_up()
        headings = self._blocks.headings if isinstance(self._blocks, LazyText) else outline(self._blocks)
        above = [heading.line for heading in headings if heading.line <= line]
        if line and line not in above and line in (room.line for room in keyed_rooms(tuple(self._blocks))):
            above.append(line)
        self._sought = f"line-{above[-1]}" if above else 0
        self._seek()

    def top_line(self) -> int:
        """Of the last heading that has been scrolled to."""
        if isinstance(self._sought, str):
            return int(self._sought.removeprefix("line-"))
        top, line = self.cursorForPosition(QPoint(2, theme.px(20))).position(), 0
        for fragment in self._fragments() if self.verticalScrollBar().value() else ():
            if fragment.position() > top + 1:
                break
            line = max([line, *(int(name.removeprefix("line-")) for name in fragment.charFormat().anchorNames())])
        return line

    def place_of(self, spot: Spot) -> QRect:
        """Where it begins, in the viewport."""
        address = f"spot:{next(at for at, other in enumerate(self.spots) if other is spot)}"
        fragment = next(one for one in self._fragments() if one.charFormat().anchorHref() == address)
        cursor = QTextCursor(self.document())
        cursor.setPosition(fragment.position())
        start, shape = self.cursorRect(cursor), fragment.charFormat()
        if shape.isImageFormat():
            image = shape.toImageFormat()
            return QRect(start.left(), start.top(), int(image.width()), int(image.height()))
        return start.adjusted(0, 0, self.fontMetrics().averageCharWidth(), 0)

    def _fragments(self) -> Iterator[QTextFragment]:
        block = self.document().begin()
        while block.isValid():
            parts = block.begin()
            while not parts.atEnd():
                yield parts.fragment()
                parts += 1
            block = block.next()

    # Drawing

    def _noticed(self, notice: Notice) -> None:
        if self._markup and not self._markup.shown.isdisjoint(notice.keys):
            self._made_for = None
        self._catch_up()

    @property
    def _text_width(self) -> int:
        return max(self.width() - 24, 40)

    def _wanted(self) -> object:
        width = self.width() if self._markup and self._markup.fits_width else is_narrow(self._text_width)
        return self._desk.campaign.links.directory.version, theme.current.mode, theme.current.scale, width

    def _catch_up(self) -> None:
        if self.isVisible() and self._made_for != self._wanted():
            self._exclusively(self._set_again)

    def _exclusively(self, run: Callable[[], None]) -> None:
        """A scroll bar that comes or goes resizes the view in the middle of being set."""
        if not self._busy:
            self._busy = True
            try:
                run()
            finally:
                self._busy = False

    def _set_again(self) -> None:
        same, chosen, scrolled = not self._another, self.textCursor(), self.verticalScrollBar().value()
        start, end = chosen.anchor(), chosen.position()
        self._markup = Markup(self._desk, self._setting, self._text_width, self.devicePixelRatio())
        typesetter, look = self._typesetter, (theme.current.mode, self._setting.font, self.width())
        afresh = self._another or look != self._look
        self._another, self._look = False, look
        typesetter.begin(self._markup.flow(self._blocks), self._setting.font, afresh)
        # What was being read is set again at once, or the page would blink at each tick of a box.
        kept = scrolled if same and self._sought is None else 0
        while not typesetter.done and self.text_height < kept + max(self.height(), theme.px(self._tallest)):
            typesetter.add_slice()
        self._sought = self._sought or kept
        if same and self.hasFocus() and not self._clicked_link and start != end < self.document().characterCount():
            # The keyboard stays on the box that it has just ticked.
            chosen = QTextCursor(self.document())
            chosen.setPosition(start)
            chosen.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(chosen)
        self._after_slice(_UNPAINTED_MS)

    def _set_more(self) -> None:
        if not self.is_whole and self.isVisible():
            self._exclusively(self._typesetter.add_slice)
            self._after_slice(0)

    def _after_slice(self, pause: int) -> None:
        self._made_for = self._wanted()  # a picture may have come, which ties it to the width
        if not self.is_whole:
            self._slices.start(pause)
        self._seek()

    def _seek(self) -> None:
        """Scroll to what is sought, once a screen of text stands there."""
        sought, bar = self._sought, self.verticalScrollBar()
        if sought is None or self._made_for is None:
            return
        if sought:
            self.document().size()  # lays out all that is set, or there would be nowhere to scroll to yet
        if isinstance(sought, int):
            bar.setValue(sought)
            arrived = bar.value() == sought
        elif arrived := self._markup is not None and sought in self._markup.anchors:
            self.scrollToAnchor(sought)
            arrived = bar.value() < bar.maximum()
        if arrived or self.is_whole:
            self._sought = None
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Nothing, on the way to another part of the text."""
        if self._sought is None:
            super().paintEvent(event)
        if not self.is_whole and self._slices.interval() == _UNPAINTED_MS:
            self._slices.start(_AFTER_PAINT_MS)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Only our own images: nothing is ever read from a disk or a network."""
        make = self._markup.images.get(name if isinstance(name, str) else name.toString()) if self._markup else None
        if make is None:
            return QPixmap(1, 1)
        self.document().addResource(kind, name, pixmap := make())
        return pixmap

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._catch_up()
        if not self.is_whole:
            self._slices.start(_UNPAINTED_MS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._catch_up()

    def sizeHint(self) -> QSize:
        if not self._tallest:
            return super().sizeHint()
        return QSize(theme.px(200), min(self.text_height, self._room or theme.px(self._tallest)))

    @property
    def text_height(self) -> int:
        return int(self.document().size().height()) + 2 * self.frameWidth() + 1

    def limit_height(self, pixels: int) -> None:
        if pixels != self._room:
            self._room = pixels
            self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(60), self.sizeHint().height() if self._tallest else theme.px(40))

    # Clicks and keys

    def _spot(self, address: QUrl) -> Spot | None:
        return self.spots[int(address.path())] if address.scheme() == "spot" else None

    def _tick(self, line: int, on: bool) -> None:
        if self._on_tick:
            self._on_tick(line, on)

    def _follow(self, address: QUrl) -> None:
        if (spot := self._spot(address)) is None:
            return
        self._point_at(QUrl())
        typing.flush()
        if spot.run_at and self._pressed_at:
            place, run_at = self.place_of(spot), spot.run_at
            inside = self._pressed_at - place.topLeft()
            self._desk.attempt(lambda: run_at(inside.x() / place.width(), inside.y() / place.height()))
        else:
            self._desk.attempt(spot.run)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        beside = not self.anchorAt(self._pressed_at) and event.button() == Qt.MouseButton.LeftButton
        self._clicked_link = not beside
        super().mouseReleaseEvent(event)
        self._pressed_at = None
        if beside and not self.textCursor().hasSelection():
            self.clicked_beside.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.textCursor().hasSelection():
            self.clicked_beside.emit()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        self._clicked_link = False
        moved = super().focusNextPrevChild(next)
        if self.hasFocus() and self.textCursor().hasSelection():
            last = QTextCursor(self.document())
            last.setPosition(self.textCursor().selectionEnd())
            self._point_at(QUrl(last.charFormat().anchorHref()))
        return moved

    def _point_at(self, address: QUrl) -> None:
        self._pointed = spot = self._spot(address)
        if spot and self.hasFocus() and not self.underMouse():
            announce(self, spot.label)
        if self._peeks and (spot or self._desk.peek):
            self._peek_timer.start()

    def _peek(self) -> None:
        from panfire.gui.pages.live.card_view import hide_peek, show_peek

        spot = self._pointed
        if spot and spot.thing and self.isVisible() and any(spot is other for other in self.spots):
            place = self.place_of(spot)
            show_peek(self._desk, self, place.translated(self.viewport().pos()), spot.thing, spot.heading)
        else:
            hide_peek(self._desk)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at(QUrl())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point_at(QUrl())

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self._peeks and self._desk.peek:
            self._desk.peek.hide()
