"""The log, in which the links and dice of notes and tables' results can be clicked."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QTextDocument

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.live.pointer import Pointer, spot_in
from panfire.gui.pages.log_view import PADDING, LogView, entry_document, preview
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.controls import Command
from panfire.model.core import journal
from panfire.model.core.change import Notice
from panfire.model.core.goods.money import Currency
from panfire.model.core.log import Logged, LogLine
from panfire.model.text.runs import as_result, is_live

if TYPE_CHECKING:
    from panfire.gui.pages.live.inline import Spot

_KEPT = 80


class LiveLog(LogView):
    """The keyboard reaches an entry's links through its menu, with Space or the Menu key."""

    def __init__(self, desk: Desk, name: str = "Log") -> None:
        super().__init__(desk.campaign, name)
        self.edit_note: Callable[[Logged], object] = lambda row: desk.open(journal.NOTE, str(row.number))
        self.edits_on_entering = False
        self._desk = desk
        self._made: dict[int, tuple[Logged, object, QTextDocument, list[Spot]]] = {}
        self._names = -1  # the directory's version, as the live entries have it
        Pointer(desk, self, self.spot_at)
        desk.changed.connect(self._noticed)

    def document_of(self, row: Logged) -> QTextDocument:
        return self._live(row)[0] if _is_live(row) else super().document_of(row)

    def enter(self, row: Logged) -> None:
        all_shown = preview(row.entry) == row.entry.lines
        if self.edits_on_entering and all_shown and row.entry.kind == "note" and not row.struck:
            self.edit_note(row)
        else:
            super().enter(row)

    def spots_of(self, row: Logged) -> list["Spot"]:
        return self._live(row)[1] if _is_live(row) else []

    def _live(self, row: Logged) -> tuple[QTextDocument, list["Spot"]]:
        from panfire.gui.pages.live.acts import follow
        from panfire.gui.pages.live.inline import Setting, Spot
        from panfire.gui.pages.live.markup import Markup
        from panfire.model.text.parsing import parse_line

        self._names = self._desk.campaign.links.directory.version
        wanted = self._names, self.text_width, theme.current.mode, theme.current.scale
        if (made := self._made.get(row.number)) and made[0] is row and made[1] == wanted:
            return made[2:]
        markup = Markup(self._desk, Setting(), self.text_width, self.devicePixelRatio())

        lines, result = preview(row.entry), _is_result(row)
        tables = self._desk.campaign.links.directory.find(lines[0][0].text, ("table",)) if result else []

        def live(text: str) -> str:
            runs = as_result(parse_line(text)) if result else parse_line(text)
            style = f"white-space:pre-wrap; color:{theme.colour('text').name()}"
            html = f'<span style="{style}">{" " * text.startswith(" ")}{markup.runs(runs)}</span>'
            return html + markup.treasure(parse_line(text), result)

        def marked_up(spans: LogLine) -> str:
            html = "".join(
                live(one.text) if row.entry.is_live(spans, one) else plain.marked_up((one,)) for one in spans
            )
            if tables and spans is lines[-1]:
                again = Spot(f"Roll again on {tables[0].label}", partial(follow, self._desk, tables))
                html += f" &nbsp;{markup.pill('Roll again', again, 'text')}"
            return html

        document = entry_document(lines, self.text_width, marked_up, markup.images)
        if len(self._made) > _KEPT:
            self._made.clear()
        self._made[row.number] = row, wanted, document, markup.spots
        return document, markup.spots

    def _noticed(self, notice: Notice) -> None:
        """A link that has come to mean an NPC gains a button, which may take another line."""
        if self._made and (notice.touches(Currency) or self._names != self._desk.campaign.links.directory.version):
            self._made.clear()
            self.measure_again()

    def spot_at(self, point: QPoint) -> "Spot | None":
        index = self.indexAt(point)
        if (row := self.entries.at(index)) is None or not _is_live(row):
            return None
        return spot_in(*self._live(row), point - self.visualRect(index).topLeft() - QPoint(0, PADDING + 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._offer()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._offer()

    def _offer(self) -> None:
        from panfire.gui.pages.live.acts import choose

        if (row := self.entries.at(self.currentIndex())) is None:
            return
        commands = [Command(spot.label, spot.run) for spot in self.spots_of(row)]
        if row.entry.kind == "note" and not row.struck:
            commands.append(Command("Edit the note", partial(self.edit_note, row)))
            commands.append(Command("Delete the note", partial(self._desk.commit, journal.delete_note(row))))
        if commands:
            choose(self._desk, commands)


def _is_result(row: Logged) -> bool:
    """A table's, which begins with the table's name."""
    return row.entry.live and row.entry.kind == "roll"


def _is_live(row: Logged) -> bool:
    entry = row.entry
    shown = (span.text for spans in preview(entry) for span in spans if entry.is_live(spans, span))
    return not row.struck and (_is_result(row) or any(map(is_live, shown)))
