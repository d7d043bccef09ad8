"""The Journal page: the whole log by session, with the GM's notes."""

from collections.abc import Generator
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QWidget

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.live_log import LiveLog
from panfire.gui.pages.log_view import PADDING, LogView
from panfire.gui.prep.search import SearchField
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.list_model import ListModel
from panfire.gui.widgets.pacer import Pacer
from panfire.gui.widgets.rows import Caption, RowList
from panfire.gui.widgets.save_dialog import ask_where
from panfire.model.campaign.campaign import Campaign
from panfire.model.core import journal
from panfire.model.core.change import Notice
from panfire.model.core.log import Logged, Tone
from panfire.model.core.world import Chronicle

ENTRIES_A_STEP = 100
_NOTE = "journal note"  # its draft
_EDITING = "journal note being edited"  # the draft that holds its number


def _title(session: int | None) -> str:
    return "Every session" if session is None else journal.session_title(session) if session else "Before session 1"


class JournalPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._behind = True
        self._arriving = False  # at one entry, which then takes the keyboard
        self._news: tuple[str, Tone] = ("", "plain")
        self._exporting = Pacer(self.refresh, self._exported, self)
        self.log = _Entries(desk, "Journal entries")
        _Margin(self.log)
        self.log.edits_on_entering = True
        self.log.edit_note = self._edit
        self.log.selectionModel().currentChanged.connect(self._entry_picked)
        self.search = SearchField("Search the journal", self._filter)
        self.sessions = RowList(
            "Sessions", ListModel[int | None](lambda row: row, _title), lambda row: Caption(_title(row)), lines=1
        )
        self.sessions.selectionModel().currentChanged.connect(self._picked)
        for view in (self.log, self.sessions):
            view.setParent(self)
            view.hide()

    def take_keyboard(self) -> None:
        if len(self.sessions.rows.rows) == 1:  # there is nothing to search
            self.focus("new-note")
            return
        (self.log if self._arriving else self.search).setFocus()
        if self._arriving:
            self._arriving = False
            QTimer.singleShot(0, self, lambda: self.log.scrollTo(self.log.currentIndex()))

    def show_record(self, kind: str, id: str) -> None:
        """An entry, by its number, among the rest of its session."""
        found, entries = self.campaign.log(int(id) + 1, 1), self.log.entries
        if not found:
            return
        entries.only_notes, entries.session, self._behind = False, found[0].session, True
        self.search.clear()
        self._filter()
        while not entries.index_of(found[0].number).isValid() and entries.canFetchMore(QModelIndex()):
            entries.fetchMore(QModelIndex())
            if entries.trouble:
                break
        self.log.setCurrentIndex(entries.index_of(found[0].number))
        self._arriving = kind != journal.NOTE
        if kind == journal.NOTE:
            self._edit(found[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        self._cancel()

    def noticed(self, notice: Notice) -> None:
        self._behind |= notice.log

    def concerns(self, notice: Notice) -> bool:
        return notice.log

    def draw(self, ui: Box) -> None:
        entries = self.log.entries
        if self._behind:
            self.sessions.rows.set_rows([None, *self.campaign.sessions()])
            self.sessions.setCurrentIndex(self.sessions.rows.index_of(entries.session))
            self.log.catch_up()
            self._behind = False
        top = ui.row("top")
        top.label("Journal", "title")
        top.space(int(not self.desk.narrow))
        top.chip("Notes only", entries.only_notes, self._list_notes, hint="Leave out the rolls and what came of them")
        top.add(self.search, 1)
        if self._exporting.running:
            top.button("Cancel the export", self._cancel)
        else:
            why_not = "" if entries.rows else "There is nothing to export."
            top.button("Export as Markdown…", self._export, hint="What is listed here, oldest first", why_not=why_not)
        if self._news[0]:
            ui.note(*self._news)
        body = ui.row("body", stretch=1, gap=10)
        if self._has_choice:
            side = body.column("sessions")
            side.setFixedWidth(theme.px(140 if self.desk.narrow else 200))
            self.sessions.add_to(side)
        main = body.column("main", stretch=1)
        if entries.rows or entries.trouble:
            card = main.card(stretch=1)
            card.arrangement.setSizeConstraint(QLayout.SizeConstraint.SetMinAndMaxSize)
            card.arrangement.setContentsMargins(12, 0, 12, 2)  # the rule above the first entry lies on the border
            card.add(self.log, 1)
        else:
            title, advice = self._why_empty()
            main.label(title, "heading")
            main.label(advice, tone="dim", wrap=True)
        self._draw_writing(main.column("note"))

    @property
    def _has_choice(self) -> bool:
        return len(self.sessions.rows.rows) > 2  # "Every session", and two more

    def _why_empty(self) -> tuple[str, str]:
        entries = self.log.entries
        if entries.search:
            return "Nothing matches", "Try fewer words, or every session." if self._has_choice else "Try fewer words."
        if entries.only_notes:
            return "No notes yet", "Write one below, or under the log on any page."
        return "Nothing has happened yet", "Write a first note below. Every roll and blow will be kept here too."

    def _draw_writing(self, ui: Box) -> None:
        number = self.drafts.read(_EDITING)
        if number and (note := self._note_numbered(int(number))):
            ui.draft_area("The note", f"{_NOTE} {number}", lines=4, id="edited-note")
            buttons = ui.row("buttons")
            buttons.space()
            buttons.button("Save the note", partial(self._save_note, note), "primary")
            buttons.button("Cancel", partial(self._stop_editing, note))
            return
        hint = "A note of your own: a name, a promise, what to prepare. The players never see it."
        if self.desk.solo:
            hint = "A note of your own: a name, a promise, a suspicion."
        ui.draft_area("New note", _NOTE, hint, lines=2, id="new-note")
        buttons = ui.row("buttons")
        buttons.space()
        buttons.button("Add the note", self._add_note, "primary")
        chosen = self.log.entries.at(self.log.currentIndex())
        if chosen and (note := self._note_numbered(chosen.number)):
            buttons.button("", partial(self._edit, note), icon="pencil", name="Edit the note")
            delete = partial(self.desk.commit, journal.delete_note(note))
            buttons.button("", delete, icon="trash", name="Delete the note")

    def _note_numbered(self, number: int) -> Logged | None:
        found = self.campaign.log(number + 1, 1, only_notes=True)
        return found[0] if found and found[0].number == number and not found[0].struck else None

    def _edit(self, note: Logged) -> None:
        key = f"{_NOTE} {note.number}"
        self.drafts.keep(key, self.drafts.read(key) or note.entry.text)
        self.drafts.keep(_EDITING, str(note.number))
        self.refresh()
        # A menu that is closing gives the keyboard back to the list first.
        QTimer.singleShot(0, self, self._write_in_note)

    def _write_in_note(self) -> None:
        if isinstance(area := self.control("edited-note"), QPlainTextEdit):
            area.setFocus()
            area.moveCursor(QTextCursor.MoveOperation.End)

    def _save_note(self, note: Logged) -> None:
        key = f"{_NOTE} {note.number}"
        self.desk.commit(replace(journal.edit_note(note, self.drafts.read(key)), drafts=((key, ""), (_EDITING, ""))))

    def _stop_editing(self, note: Logged) -> None:
        for key in (f"{_NOTE} {note.number}", _EDITING):
            self.drafts.keep(key, "")

    def _entry_picked(self) -> None:
        # The current row also changes halfway through a reload, when the rows cannot be read.
        QTimer.singleShot(0, self, self.refresh)

    def _list_notes(self, only: bool) -> None:
        self.log.entries.only_notes = only
        self._filter()

    def _add_note(self) -> None:
        if self.desk.commit(replace(journal.note(self.drafts.read(_NOTE)), drafts=((_NOTE, ""),))):
            self.log.scrollToTop()
            self.search.clear()
            self.sessions.setCurrentIndex(self.sessions.rows.index_of(None))

    def _picked(self, index: QModelIndex) -> None:
        self.log.entries.session = self.sessions.rows.at(index)
        self._filter()

    def _filter(self) -> None:
        self.log.entries.search = self.search.text()
        self.log.entries.patiently(self._start_again)

    def _start_again(self) -> None:
        self.log.entries.reload()
        self.log.scrollToTop()
        self.refresh()

    def _export(self) -> None:
        own, entries = self.campaign.path, self.log.entries
        if answer := ask_where(self, "Export the journal", own.parent, f"{own.stem} journal", ".md", "Markdown (*.md)"):
            self._exporting.start(self._write(answer[0], entries.search, entries.session, entries.only_notes))

    def _write(self, path: Path, search: str, session: int | None, only_notes: bool) -> Generator[None, None, None]:
        from panfire.model.exchange.export import save

        manuscript = journal.Manuscript(self.campaign.one(Chronicle).name, self.desk.solo)
        log = journal.backwards(
            lambda before: self.campaign.log(before, search=search, session=session, only_notes=only_notes)
        )
        for count, logged in enumerate(log, 1):
            manuscript.add(logged)
            if count % ENTRIES_A_STEP == 0:
                self._news = f"Exporting: {count:,} entries so far…", "dim"
                yield
        save(self.campaign, manuscript.markdown(), path)
        self._news = f"Exported to {path}", "good"

    def _exported(self, trouble: str) -> None:
        if trouble:
            self._news = trouble, "bad"
        self.refresh()

    def _cancel(self) -> None:
        self._exporting.cancel()
        self._news = "", "plain"


class _Entries(LiveLog):
    """It is no taller than its entries."""

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.setMaximumHeight(self.contentsSize().height() + 2 * self.frameWidth())


class StampedLog(LogView):
    """A plain log with the Journal's margin."""

    def __init__(self, campaign: Campaign, name: str) -> None:
        super().__init__(campaign, name)
        _Margin(self)

    def viewportEvent(self, event: QEvent) -> bool:
        """Release 1 offered this, for subclasses to call."""
        return super().viewportEvent(event)


class _Margin(QWidget):
    """Beside a log, it says when each entry was made and which are notes."""

    def __init__(self, log: LogView) -> None:
        super().__init__(log)
        self._log = log
        log.installEventFilter(self)
        log.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and watched is not self._log:
            self.update()
        elif event.type() == QEvent.Type.Resize:
            self.setGeometry(0, 0, theme.px(128), self._log.height())
            if self._log.viewportMargins().left() != self.width():
                self._log.setViewportMargins(self.width(), 0, 0, 0)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        log = self._log
        with QPainter(self) as painter:
            for at in range(max(log.indexAt(QPoint(1, 0)).row(), 0), len(log.entries.rows)):
                row, top = log.entries.rows[at], log.visualRect(log.entries.index(at)).top()
                if top > self.height():
                    break
                painter.setPen(theme.colour("line"))
                painter.drawLine(0, top, self.width(), top)
                time, note = datetime.fromisoformat(row.time), row.entry.kind == "note"
                painter.setFont(theme.font("small_strong" if note else "small"))
                painter.setPen(theme.colour("accent" if note else "dim"))
                text = f"{time.day} {time:%b %H:%M}" + " · Note" * note
                painter.drawText(0, top + PADDING + 2, self.width(), self.height(), Qt.AlignmentFlag.AlignTop, text)
