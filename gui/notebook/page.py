"""The Notebook: its contents, beside the page or the picture that is open."""

from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QHideEvent

from panfire.gui.notebook.contents import Contents
from panfire.gui.notebook.last_open import INTERRUPTED, READING, WRITING, LastOpen
from panfire.gui.notebook.page_view import PageView, page_commands
from panfire.gui.notebook.picture_view import PictureView, picture_commands
from panfire.gui.pages.character_menu import print_pages
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.change import Key, Notice
from panfire.model.core.notebook import NamedPicture, NotebookPage, Pin, Pins
from panfire.model.core.words import free_name
from panfire.model.text import acts, contents
from panfire.model.text.contents import FOLDER, HEADING, Entry, Folder
from panfire.model.text.pages import heading_called, new_page
from panfire.model.text.parsing import parse_lazily
from panfire.model.text.tree import Heading

_OUTLINED_WHILE_WRITING = 100_000  # characters; a longer page is read again only when writing ends


class NotebookScreen(Page):
    wants_prose = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shown: Key = ("", "")
        self.contents = Contents(self._commands, desk.attempt)
        self.page_view = PageView(desk)
        self.picture_view = PictureView(desk)
        self._opened: set[str] = set()
        self._shelves: tuple[int, Folder] = (-1, Folder())
        self._outline: list[Heading] = []
        self._renaming = ""  # the folder whose new name is being typed
        for part in (self.contents, self.page_view, self.picture_view):
            part.setParent(self)
            part.hide()
        self.contents.chosen.connect(lambda entry: self.attempt(self.contents, partial(self._choose, entry)))
        self.contents.dropped.connect(lambda entry, to: self.attempt(self.contents, partial(self._move, entry, to)))
        self.page_view.writing_ended.connect(self.refresh)
        self._resume()
        if len(self._top.folders) <= 6:
            self._opened.update(folder.path for folder in self._top.folders.values() if len(folder.things) <= 12)

    def _resume(self) -> None:
        last = LastOpen.read(self.drafts)
        self.show_record(last.kind, last.id)
        if last.mode != READING and self.shown[0] == NotebookPage.kind:
            self.page_view.resume_writing(last.cursor)

    def hideEvent(self, event: QHideEvent) -> None:
        # Not worth a warning, if the file cannot take it.
        if self.shown[1] and not self.campaign.read_only and not self.desk.trouble:
            holder = self.parentWidget()  # which stays in sight when the GM only turns to another screen
            writing = WRITING if holder and holder.isVisible() else INTERRUPTED
            is_written = self.page_view.writing and self.shown[0] == NotebookPage.kind
            mode, cursor = (writing, self.page_view.writing_at) if is_written else (READING, 0)
            LastOpen(self.shown[0], mode, cursor, self.shown[1]).keep(self.drafts)

    @property
    def _top(self) -> Folder:
        directory = self.campaign.links.directory
        if self._shelves[0] != directory.version:
            self._shelves = directory.version, contents.shelved(directory)
        return self._shelves[1]

    def show_record(self, kind: str, id: str) -> None:
        if thing := self.campaign.links.directory.get(kind, id):
            self.shown = thing.key
            self._opened.update(contents.folders_to(thing.folder))
            if kind == NotebookPage.kind:
                self.page_view.show_page(id)
            else:
                self.picture_view.show_picture(id)
            self.refresh()

    def show_heading(self, heading: str) -> None:
        if self.shown[0] != NotebookPage.kind:
            return
        text = parse_lazily(self.page_view.page.text)
        if found := heading_called(text.headings, heading) or heading_called(tuple(text), heading):
            self.page_view.go_to_line(found.line)

    @property
    def shown_record(self) -> Key | None:
        return self.shown if self.shown[1] else None

    @property
    def _front(self) -> PageView | PictureView:
        return self.picture_view if self.shown[0] == NamedPicture.kind else self.page_view

    def take_keyboard(self) -> None:
        self.setFocus()
        if self.shown[1]:
            self._front.take_keyboard()

    def close_front(self) -> bool:
        """Esc leaves off writing before it goes back."""
        if self._renaming:
            self._renaming = ""
            self.refresh()
            return True
        if self.shown[0] == NotebookPage.kind and self.page_view.writing and self.page_view.page.text.strip():
            self.page_view.set_writing(False)
            return True
        return self.shown[0] == NamedPicture.kind and self.picture_view.put_tool_down()

    def take_picture(self, data: QMimeData) -> bool:
        if self.shown[0] != NotebookPage.kind:
            self.new_page()
        self.page_view.take_drop(data)
        return True

    def print_here(self) -> bool:
        if self.shown[0] == NotebookPage.kind:
            print_pages(self.desk, "pages", self.shown[1])
        return self.shown[0] == NotebookPage.kind

    def switch(self) -> None:
        """From reading to writing, or back."""
        if self.shown[0] == NotebookPage.kind:
            self.page_view.set_writing(not self.page_view.writing)

    def new_page(self, folder: str | None = None) -> None:
        """Beside the open one, unless a folder is given."""
        beside = self.campaign.links.directory.get(*self.shown)
        page = new_page(
            self.campaign.links.directory, folder=(beside.folder if beside else "") if folder is None else folder
        )
        if self.desk.put("New page", page):
            self.show_record(page.kind, page.id)
            self.page_view.focus("name", select=True)

    def noticed(self, notice: Notice) -> None:
        """The open page stays in sight when it is filed elsewhere."""
        if self.shown in notice.keys and (thing := self.campaign.links.directory.get(*self.shown)):
            self._opened.update(contents.folders_to(thing.folder))

    def concerns(self, notice: Notice) -> bool:
        return any(kind in (NotebookPage.kind, NamedPicture.kind) for kind, _ in notice.keys)

    def draw(self, ui: Box) -> None:
        self._find_something_to_show()
        if not self.shown[1] and self.desk.solo:
            advice = "Keep names, clues and debts here. It is yours alone, and is never sent with the character."
            ui.empty("Nothing is written yet", advice).button("Write a page", self.new_page, "primary", icon="plus")
            return
        if not self.shown[1]:
            buttons = ui.empty(
                "Nothing is written yet",
                "Keep the adventure here. A name in [[double brackets]] is a link, dice roll when you click them,"
                " and “2d6 [[Bandit]]s” starts the fight.",
            )
            buttons.button("Import a folder of notes…", self._import)
            buttons.button("Write a page", self.new_page, "primary", icon="plus")
            return
        sides = ui.row(stretch=1, gap=12)
        self._draw_contents(sides.column("contents"))
        card = sides.card(stretch=1)
        card.setAccessibleName("Open page section")
        card.add(self._front, 1)

    def _find_something_to_show(self) -> None:
        if self.shown[1] and self.campaign.links.directory.get(*self.shown):
            return
        self.shown, folders = ("", ""), [self._top]
        for folder in folders:
            if folder.things:
                self.show_record(*folder.things[0].key)
                return
            folders += folder.folders.values()

    def _draw_contents(self, column: Box) -> None:
        self.size_list(column, 180 if self.desk.narrow else 200)
        row = column.row("title", gap=2)
        row.label("Pages" if self.desk.narrow else "Notebook", "title", stretch=1)
        more = [
            Command("New folder", partial(self._new_folder, "")),
            None,
            *([] if self.desk.solo else [Command("Import a folder of notes…", self._import)]),
            Command("Export as Markdown…", partial(self.desk.run, "file.export-notebook")),
        ]
        row.menu("", more, "quiet", icon="ellipsis", name="More for the notebook")
        row.button("", self.new_page, icon="plus", name="New page")
        if self._renaming:
            column.entry("Folder’s name", self._rename_folder, f"New name for {self._renaming}", id="folder")
        page = self.page_view.page if self.shown[0] == NotebookPage.kind else None
        if not (page and self.page_view.writing and len(page.text) > _OUTLINED_WHILE_WRITING):
            self._outline = parse_lazily(page.text).headings if page else []
        entries = contents.entries(self._top, self._opened, page.id if page else "", self._outline)
        self.contents.show_entries(list(entries), self.shown)
        column.add(self.contents, 1)

    def _choose(self, entry: Entry) -> None:
        if entry.kind == FOLDER:
            self._opened ^= {entry.id}
        elif entry.kind == HEADING:
            self.page_view.go_to_line(int(entry.id))
        else:
            self.desk.open(entry.kind, entry.id)
            self.contents.setFocus()

    def _move(self, entry: Entry, folder: str) -> None:
        if entry.kind != FOLDER:
            self.desk.commit(contents.move(self.campaign, entry.kind, entry.id, folder))
        elif entry.id not in contents.folders_to(folder):
            self._move_folder(entry.id, f"{folder}/{entry.text}")
        self._opened.update(contents.folders_to(folder))

    def _move_folder(self, old: str, new: str) -> bool:
        opened = [new + path[len(old) :] for path in self._opened if old in contents.folders_to(path)]
        self._opened.update(*map(contents.folders_to, (new, *opened)))
        return self.desk.commit(contents.move_folder(self.campaign, self.campaign.links.directory, old, new))

    def _new_folder(self, inside: str) -> None:
        """A folder is only where its pages are, so it begins with one."""
        taken = [entry.text for entry in self.contents.entries.rows if entry.kind == FOLDER]
        self.new_page(folder := contents.folder_path(f"{inside}/{free_name('New folder', taken)}"))
        self._ask_folder_name(folder)

    def _ask_folder_name(self, folder: str) -> None:
        self._renaming = folder
        self.refresh()
        self.focus("folder")

    def _rename_folder(self, name: str) -> bool:
        old, self._renaming = self._renaming, ""
        return bool(old) and self._move_folder(old, f"{old.rpartition('/')[0]}/{name}")

    def _import(self) -> None:
        self.desk.run("file.import-folder")

    def _commands(self, entry: Entry) -> list[Command | None]:
        desk = self.desk
        if entry.kind == HEADING:
            pin = Pin(kind=NotebookPage.kind, id=self.shown[1]).but(heading=entry.text)
            pinned = pin in self.campaign.one(Pins).pins
            text = "Unpin this section" if pinned else "Pin this section"
            return [] if desk.solo else [Command(text, lambda: desk.commit(acts.pin(self.campaign, pin, not pinned)))]
        if entry.kind != FOLDER:
            return (page_commands if entry.kind == NotebookPage.kind else picture_commands)(desk, entry.id)
        pages = self.campaign.links.directory.of_kind(NotebookPage.kind)
        inside = [page.id for page in pages if entry.id in contents.folders_to(page.folder)]
        return [
            Command("New page here", partial(self.new_page, entry.id)),
            Command("New folder here", partial(self._new_folder, entry.id)),
            None,
            Command("Rename…", partial(self._ask_folder_name, entry.id)),
            Command(
                "Print…", partial(print_pages, desk, "pages", *inside), why_not="" if inside else "It has no pages."
            ),
        ]
