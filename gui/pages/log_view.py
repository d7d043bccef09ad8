"""The log as a list that loads as it scrolls."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from PySide6.QtCore import QObject, QPoint, QSize, Qt, QUrl
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.controls import Button
from panfire.gui.widgets.list_model import Index, PagedModel
from panfire.gui.widgets.viewport import give_viewport
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.log import LogEntry, Logged, LogLine, Span, line_text

PADDING = 8
# The characters and lines that an entry shows. Rules write more lines than a note needs, as when many act at once.
_NOTE_PREVIEW, _PREVIEW = (600, 10), (4000, 80)
_READ_ON = (Span(text="Double-click or press Enter to read it all.", tone="accent"),)


class LogModel(PagedModel[Logged]):
    """Newest first. Set `search`, `session` or `only_notes`, then `reload`."""

    page = 25

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(lambda row: row.number, _spoken, self._older, parent)
        self._campaign = campaign
        self.search = ""
        self.session: int | None = None
        self.only_notes = False

    def _older(self, rows: Sequence[Logged], count: int) -> Sequence[Logged]:
        return self._campaign.log(rows[-1].number if rows else None, count, self.search, self.session, self.only_notes)

    def catch_up(self) -> None:
        """After a change: new entries go on top and old ones drop off the end, so the rows between are left alone."""
        rows = self._older([], self.page)
        if rows and self.rows and rows[-1].number <= self.rows[0].number:
            self.set_rows([row for row in self.rows if row.number >= rows[-1].number])
        self.start_with(rows, self.page)

    def catch_up_to(self, oldest: int) -> None:
        """As `catch_up`, but every entry back to this number stays loaded."""
        rows = list(self._older([], len(self.rows) + self.page))
        while rows and rows[-1].number > oldest and (older := self._older(rows, self.page)):
            rows += older
        kept = [row for row in rows if row.number >= oldest]
        self.start_with(kept or rows, len(kept))


def preview(entry: LogEntry) -> tuple[LogLine, ...]:
    """Its lines or, if it is long, the first of them. Laying out a whole long note takes many seconds."""
    room, most = _NOTE_PREVIEW if entry.kind == "note" else _PREVIEW
    lines: list[LogLine] = []
    for spans in entry.lines:
        for at, span in enumerate(spans):
            fits = "\n".join(span.text[:room].split("\n")[: most - len(lines)])
            if fits != span.text:
                return (*lines, (*spans[:at], span.but(text=fits + "…")), _READ_ON)
            room, most = room - len(fits), most - fits.count("\n")
        lines.append(spans)
    return entry.lines


def _spoken(row: Logged) -> str:
    text = "\n".join(map(line_text, preview(row.entry)))
    return ("Undone: " if row.struck else "") + text


def entry_document(
    lines: Sequence[LogLine],
    width: int,
    marked_up: Callable[[LogLine], str],
    images: Mapping[str, Callable[[], QPixmap]] | None = None,
) -> QTextDocument:
    """`images` is read once every line is marked up."""
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setDefaultFont(theme.font())
    html = []
    for spans in lines:
        size = theme.px(12 if all(span.tone == "dim" for span in spans) else 13)
        html.append(f'<div style="font-size:{size}px; line-height:112%">{marked_up(spans)}</div>')
    for name, make in (images or {}).items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), make())
    document.setHtml("".join(html))
    document.setTextWidth(width)
    return document


def _struck_out(spans: LogLine) -> str:
    return f"<s>{plain.marked_up(tuple(span.but(tone='dim') for span in spans))}</s>"


@lru_cache(maxsize=80)  # a tall window's worth
def _document(lines: tuple[LogLine, ...], struck: bool, width: int, mode: str, scale: float) -> QTextDocument:
    return entry_document(lines, width, _struck_out if struck else plain.marked_up)


class _LogDelegate(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self._view = view
        # Every row is measured again for each new entry, so this is by number: hashing whole entries is slow.
        # Each height is kept with its row, since another entry may take the same number.
        self.heights: dict[tuple[int, int, float], tuple[Logged, int]] = {}

    def _text(self, index: Index) -> QTextDocument:
        return self._view.document_of(self._view.entries.rows[index.row()])

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        rows = self._view.entries.rows
        row = rows[index.row()]
        key = row.number, self._view.viewport().width(), theme.current.scale
        if key not in self.heights or self.heights[key][0] is not row:
            if len(self.heights) > 4 * len(rows):
                self.heights.clear()
            self.heights[key] = row, int(self._text(index).size().height())
        return QSize(1, self.heights[key][1] + 2 * PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        current = self._view.hasFocus() and self._view.currentIndex() == index
        painter.save()
        if current:
            painter.fillRect(option.rect, theme.colour("sunken"))
        painter.setPen(theme.colour("line"))
        painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        painter.translate(option.rect.left(), option.rect.top() + PADDING + 1)
        self._text(index).drawContents(painter)
        painter.restore()


class LogView(QListView):
    def __init__(self, campaign: Campaign, name: str = "Log") -> None:
        super().__init__()
        give_viewport(self)
        self.entries = LogModel(campaign, self)
        self.setModel(self.entries)
        self._delegate = _LogDelegate(self)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName(name)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        theme.dress(self, look="bare")
        self._news: Button | None = None
        self.entries.dataChanged.connect(self.scheduleDelayedItemsLayout)
        self.doubleClicked.connect(self._show_whole)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    @property
    def text_width(self) -> int:
        return self.viewport().width() - 4

    def document_of(self, row: Logged) -> QTextDocument:
        return _document(preview(row.entry), row.struck, self.text_width, theme.current.mode, theme.current.scale)

    def measure_again(self) -> None:
        self._delegate.heights.clear()
        self.scheduleDelayedItemsLayout()

    def catch_up(self) -> None:
        """After a change: follow the newest entry or, if an older part is being read, hold that still."""
        self.entries.patiently(self._catch_up)

    def _catch_up(self) -> None:
        entries, bar = self.entries, self.verticalScrollBar()
        top = self.indexAt(QPoint(1, 0)) if bar.value() else None
        if top is None or (reading := entries.at(top)) is None:
            entries.catch_up()
            self.scrollToTop()  # Qt follows the current row if that was dropped
            self.executeDelayedItemsLayout()  # or it would be painted, laid out, and painted again
            return
        newest, offset = entries.rows[0], self.visualRect(top).top()
        entries.catch_up_to(entries.rows[-1].number)
        self.doItemsLayout()
        bar.setValue(bar.value() + self.visualRect(entries.index_of(reading.number)).top() - offset)
        if bar.value() and entries.rows[0] != newest:
            self._show_news()

    def _show_news(self) -> None:
        if self._news is None:
            self._news = Button()
            self._news.setParent(self)
            self._news.setText("↑ New in the log")
            self._news.setAccessibleName("New in the log")
            self._news.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Home does the same
            self._news.clicked.connect(self.scrollToTop)
            theme.dress(self._news, look="primary")
        self._news.show()
        self._place_news()

    def _place_news(self) -> None:
        if self._news:
            self._news.adjustSize()
            self._news.move(self.viewport().geometry().center().x() - self._news.width() // 2, PADDING)

    def _scrolled(self, position: int) -> None:
        if self._news and not position:
            self._news.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_news()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._show_whole(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _show_whole(self, index: Index) -> None:
        if row := self.entries.at(index):
            self.enter(row)

    def enter(self, row: Logged) -> None:
        """What Enter or a double-click does."""
        from panfire.gui.pages.whole_entry import show_whole

        show_whole(self, row.entry.text)
