"""One page, to read or to write."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent

from panfire.gui.notebook import pasting
from panfire.gui.notebook.writer import Writer
from panfire.gui.pages.character_menu import print_pages
from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live.card_view import page_ticker, pin_button
from panfire.gui.pages.live.holdings import offer_holdings
from panfire.gui.pages.live.inline import Setting
from panfire.gui.pages.live.view import LiveView
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.gui.widgets.keystrokes import typing
from panfire.model.core import library
from panfire.model.core.change import Notice
from panfire.model.core.names import Named, named
from panfire.model.core.notebook import NotebookPage
from panfire.model.text import pages
from panfire.model.text.contents import folder_path
from panfire.model.text.parsing import parse_lazily
from panfire.model.text.tree import Link, Paragraph, Run, Words

_MENTIONS_SHOWN = 30
_HINT = """Write as you would on paper.

[[Double brackets]] link to a page, a person or a table.
2d6 rolls when you click it, and 2d6 [[Bandit]]s starts a fight.
Paste from a browser, or drop a picture here."""
_OWN_HINT = """Write as you would on paper.

[[Double brackets]] link to another page, and 2d6 rolls when you click it."""


class PageView(DeskForm):
    gap = 6
    writing_ended = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.id = ""
        self.writing = False
        self.reader = LiveView(desk, "Page")
        self._mentions = LiveView(desk, "Mentioned in", tallest=48)
        self._mentioned_by: list[Named] | None = None
        self._writer: Writer | None = None
        self._typed: dict[str, str] = {}  # the folder and the aliases, before they are tidied
        for view in (self.reader, self._mentions):
            view.setParent(self)
            view.hide()

    @property
    def subject(self) -> str:
        return f"{super().subject}/{self.id}"

    @property
    def page(self) -> NotebookPage:
        return self.campaign.get(NotebookPage, self.id)

    def show_page(self, id: str) -> None:
        """An empty one is for writing in."""
        if id != self.id:
            typing.flush()
            self.id, self._mentioned_by, self._typed = id, None, {}
            self.writing = not self.page.text.strip()
            self.refresh()

    @property
    def writing_at(self) -> int:
        return self._writer.textCursor().position() if self._writer else 0

    def resume_writing(self, position: int) -> None:
        self.writing = True
        self.refresh()
        self.after_drawing(lambda: self._writer.go_to(position) if self._writer else None)

    def set_writing(self, writing: bool) -> None:
        """The other view opens at the same heading."""
        typing.flush()
        if writing == self.writing:
            return
        line = self._writer.top_line() if self.writing and self._writer else self.reader.top_line()
        self.writing = writing
        self.refresh()
        if not writing:
            self.writing_ended.emit()  # a long page's outline stands still while it is written
        self.after_drawing(partial(self.go_to_line, line))
        self.take_keyboard()

    def go_to_line(self, line: int) -> None:
        if self.writing and self._writer:
            self._writer.go_to_line(line)
        else:
            self.reader.scroll_to_line(line)

    def take_keyboard(self) -> None:
        self.after_drawing(lambda: (self._writer if self.writing and self._writer else self.reader).setFocus())

    def take_drop(self, data: QMimeData) -> None:
        """While the page is being read, what is dropped goes at its end."""
        if text := pasting.markdown_of(self.desk, data, self.page.folder):
            self._save("picture", text=f"{self.page.text.rstrip()}\n\n{text}\n".lstrip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes from the name to the text."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.take_keyboard()
        else:
            super().keyPressEvent(event)

    def noticed(self, notice: Notice) -> None:
        if notice.keys - {(NotebookPage.kind, self.id)} or not self.writing:
            self._mentioned_by = None

    def concerns(self, notice: Notice) -> bool:
        return bool(notice.keys)

    def draw(self, ui: Box) -> None:
        page = self.campaign.find(NotebookPage, self.id)
        if page is None or (thing := named(page)) is None:
            return
        row = ui.row("title", gap=6)
        row.text("Page’s name", page.name, lambda name: self._save("name", name=name), "Name", title=True, id="name")
        row.chip("Read", not self.writing, lambda _: self.set_writing(False), hint="Read (Ctrl+E)")
        row.chip("Write", self.writing, lambda _: self.set_writing(True), hint="Write (Ctrl+E)")
        pin_button(self.desk, row, thing, look="")
        row.menu("", page_commands(self.desk, self.id), icon="ellipsis", name="More for this page")
        if self.writing:
            self._draw_writer(ui.column(page.id, stretch=1, gap=6), page)
            return
        self.reader.show_text(parse_lazily(page.text), Setting(thing, page_ticker(self.desk, page.id), size=14))
        ui.add(self.reader, 1)
        self._draw_mentions(ui, thing)

    def _draw_writer(self, ui: Box, page: NotebookPage) -> None:
        tools = ui.flow("tools", gap=2)
        make = partial(Writer, self.desk, lambda: self.page.folder)
        hint = _OWN_HINT if self.desk.solo else _HINT
        self._writer = ui.own_area("Page’s text", make, page.text, self._save_text, hint, "text", stretch=1)
        self._writer.follow_theme()
        self._writer.draw_tools(tools)
        row = ui.row("filing")
        row.label("Folder", "small", "dim")
        self._tidied(row, "Folder", "folder", page.folder, folder_path, "Such as Places")
        row.label("Also called", "small", "dim")
        self._tidied(row, "Also called", "aliases", ", ".join(page.aliases), library.tags_from, "Other names")

    def _tidied(self, row: Box, name: str, field: str, saved: str, tidy: Callable[[str], object], hint: str) -> None:
        """Tidying the text while it is typed would eat each slash and comma."""
        typed = self._typed.get(field, "")

        def save(text: str) -> None:
            self._typed[field] = text
            self._save(field, **{field: tidy(text)})

        row.text(name, typed if tidy(typed) == getattr(self.page, field) else saved, save, hint)

    def _draw_mentions(self, ui: Box, thing: Named) -> None:
        links = self.campaign.links
        if self._mentioned_by is None:
            self._mentioned_by = links.backlinks(thing)
        if not self._mentioned_by:
            return
        runs: list[Run] = []
        for other in self._mentioned_by[:_MENTIONS_SHOWN]:
            runs += [Words(" · " if runs else "Mentioned in ", "d"), Link("", other.label, thing=other)]
        if (more := len(self._mentioned_by) - _MENTIONS_SHOWN) > 0:
            runs.append(Words(f" and {more:,} more", "d"))
        self._mentions.show_text((Paragraph(tuple(runs)),), Setting(thing, size=12))
        ui.rule()
        ui.add(self._mentions)

    def _save_text(self, text: str) -> None:
        self._save("writing", text=text)

    def _save(self, what: str, **fields: object) -> None:
        page = self.page.but(**fields)
        self.desk.put(f"{page.label}: {what}", page, merge=f"page {page.id} {what}")


def page_commands(desk: Desk, id: str) -> list[Command | None]:
    def duplicate() -> None:
        copy = pages.copy_of(desk.campaign.links.directory, desk.campaign.get(NotebookPage, id))
        if desk.put(f"Add {copy.label}", copy):
            desk.open(copy.kind, copy.id)

    def delete() -> None:
        page = desk.campaign.get(NotebookPage, id)
        desk.commit(pages.delete(desk.campaign, desk.system, page))

    return [
        *([] if desk.solo else [Command("Its tables and monsters…", partial(offer_holdings, desk, id))]),
        Command("Print…", partial(print_pages, desk, "pages", id)),
        *([] if desk.solo else [Command("Print a handout…", partial(print_pages, desk, "handouts", id))]),
        None,
        Command("Duplicate", duplicate),
        Command("Delete", delete),
    ]
