"""The library's NPCs, searched as the GM types and loaded as the list scrolls."""

from collections.abc import Sequence
from functools import partial

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.portraits import thumbnail
from panfire.gui.prep.search import SearchField
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.list_model import PagedModel
from panfire.gui.widgets.rows import Caption, RowList
from panfire.model.campaign.campaign import CharacterRow
from panfire.model.core import library
from panfire.model.core.change import Notice
from panfire.model.core.character import Character


class NpcList(DeskForm):
    """With `ready_only` it is narrow, and leaves out drafts and the retired."""

    gap = 8

    def __init__(self, desk: Desk, name: str, ready_only: bool = False) -> None:
        super().__init__(desk)
        self._ready_only = ready_only
        self._tag = ""
        self._tags: list[str] | None = None
        self.model = PagedModel[CharacterRow](lambda row: row.id, lambda row: row.label, self._fetch)
        self.view = RowList(name, self.model, self._caption)
        self.search = SearchField(f"Search {name}", self._searched, "Search names and tags")
        self.view.typed.connect(self.search.take)

    def noticed(self, notice: Notice) -> None:
        if notice.touches(Character):
            self._tags = None

    def concerns(self, notice: Notice) -> bool:
        return notice.touches(Character)

    def draw(self, ui: Box) -> None:
        if self._tags is None:
            tags = [] if self._ready_only else self.campaign.tags()
            self._tag = self._tag if self._tag in tags else ""
            self._reload()
            self._tags = tags
        row = ui.row()
        row.add(self.search, 1)
        if self._tags:
            row.choice("Tag", [("", "All tags"), *((tag, tag) for tag in self._tags)], self._tag, self._filter)
        if not self.model.rows:
            ui.note("No NPC matches that." if self.search.text() or self._tag else "New NPCs are listed here.")
        self.view.add_to(ui)

    def select(self, id: str) -> None:
        """Bring an NPC into view and select them, dropping a search that would hide them."""
        self._reload()
        if not self.model.index_of(id).isValid():
            self._tag = ""
            self.search.clear()
            self._reload()
        if not self.model.index_of(id).isValid() and (npc := self.campaign.find(Character, id)):
            self.search.setText(npc.name)
        self.view.setCurrentIndex(self.model.index_of(id))

    def _reload(self) -> None:
        """A rename moves a row, which must not lose its selection."""
        chosen = [row.id for row in self.view.chosen]
        self.model.reload(keep_length=True)
        if len(chosen) == 1 and (index := self.model.index_of(chosen[0])).isValid():
            self.view.setCurrentIndex(index)
        self.view.viewport().update()

    def _filter(self, tag: str) -> None:
        self._tag = tag
        self._searched()

    def _searched(self) -> None:
        self.model.patiently(self._start_again)

    def _start_again(self) -> None:
        self.view.selectionModel().clear()
        self.model.reload()
        self.view.scrollToTop()
        self.view.setCurrentIndex(self.model.index(0))
        self.refresh()

    def _fetch(self, loaded: Sequence[CharacterRow], count: int) -> Sequence[CharacterRow]:
        statuses = ("active",) if self._ready_only else ("draft", "active", "retired")
        find = partial(self.campaign.characters, f"{self.search.text()} {self._tag}", ("npc",), statuses)
        if not self._tag:
            return find(len(loaded), count)
        # The search also finds the tag inside names and longer tags.
        return [row for row in find() if self._tag in row.tags][len(loaded) :][:count]

    def _caption(self, row: CharacterRow) -> Caption:
        marks = ["★ important"] * row.important + [row.status] * (row.status != "active")
        aside = ", ".join(marks if self._ready_only else [*marks, *row.tags])
        detail = library.summary_by_id(self.campaign, self.desk.system, row.id)
        picture = None if self._ready_only else thumbnail(self.campaign, row.portrait, row.name.strip())
        return Caption(row.label, detail, aside, picture)
