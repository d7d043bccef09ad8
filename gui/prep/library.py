"""The Library page: NPCs, the encounters made of them, and the other entries."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QListView, QSizePolicy

from panfire.gui.pages.character_menu import begin_character
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.prep.encounters import Encounters
from panfire.gui.prep.entries import EntryTab, entry_tabs
from panfire.gui.prep.npc_details import NpcDetails
from panfire.gui.prep.npc_list import NpcList
from panfire.gui.prep.npc_makers import NpcMakers
from panfire.gui.prep.packs import PacksTab
from panfire.gui.widgets.box import Box
from panfire.model.core import company
from panfire.model.core.change import Key
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter


class LibraryPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._tab = "NPCs"
        self._way = ""  # of adding NPCs, while it is open in place of the selection
        self.npcs = NpcList(desk, "NPCs")
        self.encounters = Encounters(desk)
        tabs: list[EntryTab[Any] | PacksTab] = [*entry_tabs(desk), PacksTab(desk)]
        self._entries = {tab.title: tab for tab in tabs}
        for form in (self.npcs, self.encounters, *self._entries.values()):
            form.setParent(self)
            form.hide()
        self._makers = NpcMakers(desk, self._made)
        self._details = NpcDetails(desk, self.show_npc, self.show_encounter)
        self._following = QTimer(self, singleShot=True)
        self._following.timeout.connect(self._follow_selection)
        view = self.npcs.view
        view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        view.selectionModel().selectionChanged.connect(self._selected)
        view.doubleClicked.connect(self._open)
        view.entered_row.connect(self._open)

    def show_record(self, kind: str, id: str) -> None:
        if kind == Encounter.kind:
            self.show_encounter(id)
        elif tab := next((tab for tab in self._entries.values() if tab.kind.kind == kind), None):
            self._tab = tab.title
            tab.select(id)
            self.refresh()
        else:
            self.show_npc(id)

    @property
    def shown_record(self) -> Key | None:
        if self._tab == "Encounters":
            return Encounter.kind, self.encounters.current
        if tab := self._entries.get(self._tab):
            # A class would open its own page.
            return None if tab.kind is self.desk.system.class_type else (tab.kind.kind, tab.current)
        return ("npc", self.npcs.view.chosen[0].id) if self.npcs.view.chosen else None

    def take_keyboard(self) -> None:
        view = self.npcs.view
        if (tab := self._entries.get(self._tab)) and tab.view.isVisible():
            tab.view.setFocus()
            return
        if self.encounters.view.isVisible():
            self.encounters.view.setFocus()
            return
        if not self.npcs.isVisible() or self._way:
            self.setFocus()
            return
        if not view.chosen:
            view.setCurrentIndex(self.npcs.model.index(0))
        view.setFocus()

    def show_npc(self, id: str) -> None:
        self._tab, self._way = "NPCs", ""
        self.npcs.select(id)
        self.refresh()

    def show_encounter(self, id: str) -> None:
        self._tab = "Encounters"
        self.encounters.select(id)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field for new NPCs adds them."""
        add, focused = self.control("add-npc"), self.focusWidget()
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if (
            entered
            and isinstance(add, QAbstractButton)
            and focused
            and (form := add.parentWidget())
            and form.isAncestorOf(focused)
        ):
            add.click()
        else:
            super().keyPressEvent(event)

    def draw(self, ui: Box) -> None:
        top = ui.row("top", gap=6)
        top.label("Library", "title").setContentsMargins(0, 0, 8, 0)
        titles = ("NPCs", "Encounters", *self._entries)
        top.tabs([(title, title) for title in titles], self._tab, self._show_tab)
        top.space()
        if self._tab == "Encounters":
            top.button("New encounter", self.encounters.make, icon="plus")
            ui.add(self.encounters, 1)
        elif tab := self._entries.get(self._tab):
            tab.draw_buttons(top)
            ui.add(tab, 1)
        else:
            self._draw_npcs(ui)

    def _show_tab(self, title: str) -> None:
        self._tab = title
        if title != "NPCs":
            # Or Qt would hand the keyboard to the first field, where a stray key renames an entry.
            self.after_drawing(self.take_keyboard)

    def _draw_npcs(self, ui: Box) -> None:
        ways = ui.row("ways", gap=6)
        ways.label("Add", tone="dim")
        for way in self._makers.ways:
            ways.chip(way, way == self._way, partial(self._pick_way, way))
        ways.button("Person", self._add_person, "chip", name="Add a person", hint="Only a name, a line and a picture")
        ways.button("Full sheet", self._makers.full_sheet, "chip", hint="Build an NPC as a player builds a character")
        ways.space()
        stocked = bool(self.campaign.characters(roles=("npc",), limit=1))
        if not stocked and not self._way:
            buttons = ui.empty("No NPCs yet", "Start with Panfire's own foes, or make one from a few numbers.")
            buttons.button("Browse the ready-made foes", partial(self._open_way, "Ready-made"), "primary")
            buttons.button("Make an NPC", partial(self._open_way, "From numbers"))
            return
        body = ui.row("body", stretch=1, gap=10)
        body.add(self.npcs, 1)
        side = body.column("side", stretch=1, gap=0)
        side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._draw_side(side)

    def _draw_side(self, side: Box) -> None:
        if self._way:
            is_short = self._way in ("From numbers", "Generate")
            room = side if self._way == "Ready-made" else side.card(stretch=int(not is_short))
            self._makers.ways[self._way](room.column(self._way, stretch=1))
            side.space(int(is_short))
        elif npcs := [npc for row in self.npcs.view.chosen if (npc := self.campaign.find(Character, row.id))]:
            # One NPC's notes take the spare room, and several have nothing to fill it with.
            self._details.draw(side.card(stretch=int(len(npcs) == 1)), npcs)
            side.space(int(len(npcs) > 1))
        else:
            side.empty("Pick an NPC", "Then send them to a fight or an encounter. Shift picks several.")

    def ask_for_npc(self) -> None:
        self._tab, self._way = "NPCs", "From numbers"
        self.refresh()
        self._open_way(self._way)

    def _pick_way(self, way: str, _on: bool) -> None:
        """A second click leaves it open."""
        self._open_way(way)

    def _open_way(self, way: str) -> None:
        self._way = way
        self.npcs.view.selectionModel().clear()
        if field := {"From numbers": "npc-name", "Paste monsters": "stat-lines"}.get(way):
            self.focus(field)

    def _add_person(self) -> None:
        begin_character(self.desk, "Add a person", company.person(self.desk.system, ""), self.show_npc)

    def _made(self, ids: Sequence[str]) -> None:
        self.show_npc(ids[0])

    def _selected(self) -> None:
        # The selection also changes halfway through a reload, when the rows cannot be read, and twice in a search.
        self._following.start(0)

    def _follow_selection(self) -> None:
        if self.npcs.view.chosen:
            self._way = ""
        self.refresh()

    def _open(self, index: QModelIndex) -> None:
        if row := self.npcs.model.at(index):
            self.desk.open_character(row.id)
