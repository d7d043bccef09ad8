"""Bringing the party, library NPCs, ready-made foes and improvised ones into the fight."""

import re
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSizePolicy

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.quick_npc import QuickNpc
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.list_model import PagedModel
from panfire.gui.widgets.rows import Caption, RowList
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.gui.widgets.typed import typing
from panfire.model.campaign import ready_made
from panfire.model.campaign.campaign import CharacterRow
from panfire.model.core import library, roster
from panfire.model.core.allegiance import SIDES
from panfire.model.core.change import Notice
from panfire.model.core.character import Character
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import COMBATANT_LIMIT, Allegiance, Encounter, Fight
from panfire.model.core.records import new_id
from panfire.model.text.directory import singular, singulars

_COUNT = re.compile(r"^ *([1-9][0-9]{0,2}) +")


def _count_in(typed: str) -> int:
    """0 if it starts with none."""
    count = _COUNT.match(typed)
    return min(int(count[1]), COMBATANT_LIMIT) if count else 0


class AddCombatants(DeskForm):
    done = Signal()
    added = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._search = ""
        self._count = 1
        self._hidden = False
        self._side: Allegiance = "foe"
        self._ready_made: dict[str, Character] = {}  # by id. They follow the library's own in the list
        self._quick = QuickNpc(desk.system, desk.drafts, "improvised NPC")
        self.npcs: PagedModel[CharacterRow] = PagedModel(lambda row: row.id, lambda row: row.label, self._fetch, self)
        self._list = RowList("NPCs to add", self.npcs, self._caption)
        self._list.setSizeAdjustPolicy(RowList.SizeAdjustPolicy.AdjustToContents)
        for chosen in (self._list.entered_row, self._list.doubleClicked):
            chosen.connect(lambda: self.attempt(self._list, self._add_chosen))
        self._list.typed.connect(self._type_in_search)

    def _caption(self, row: CharacterRow) -> Caption:
        if foe := self._ready_made.get(row.id):
            return Caption(row.label, library.summary(self.desk.system, foe), "ready-made")
        return Caption(
            row.label, library.summary_by_id(self.campaign, self.desk.system, row.id), "★ important" * row.important
        )

    def _type_in_search(self, letters: str) -> None:
        self.focus("search", select=True)
        if isinstance(search := self.control("search"), QLineEdit):
            search.insert(letters)

    def _fetch(self, rows: Sequence[CharacterRow], count: int) -> Sequence[CharacterRow]:
        if rows and rows[-1].id in self._ready_made:
            return []
        words = _COUNT.sub("", self._search).strip()
        spellings = (words, *singulars(words.lower()))
        find = partial(self.campaign.characters, roles=("npc",), statuses=("active",))
        spelling = next((one for one in spellings if find(one, limit=1)), words)
        own = find(spelling, offset=len(rows), limit=count)
        if len(own) == count:
            return own
        matches = (ready_made.matching(self._ready_made.values(), one) for one in spellings)
        return [*own, *next(filter(None, matches), [])]

    def begin(self) -> None:
        """Until now Hidden has stayed ticked, so that a key pressed twice shows the players nobody."""
        self._search, self._count, self._hidden = "", 1, False
        self._list_ready_made()
        self.refresh()

    def noticed(self, notice: Notice) -> None:
        if self.isVisible() and notice.touches(Character) and not notice.touches(Fight):
            self._list_ready_made()

    def _list_ready_made(self) -> None:
        """Not the important ones, who join in person and so must be in the library."""
        foes = [foe.but(id=new_id()) for foe in self.desk.system.foes_for(self.campaign) if not foe.is_major]
        self._ready_made = {foe.id: foe for foe in ready_made.not_in_library(self.campaign, foes)}

    def _look_for(self, typed: str) -> None:
        """ "8 drones" says how many, too."""
        if self._count == _count_in(self._search):
            self._count = 1  # it went with those words
        self._search, self._count = typed, _count_in(typed) or self._count
        self._list.setCurrentIndex(QModelIndex())  # so that the best match is chosen, and not the last one

    def draw(self, ui: Box) -> None:
        self._draw_ready(ui.card())
        options = ui.row("options")
        options.label("How many")
        options.number("How many", self._count, partial(setattr, self, "_count"), 1, COMBATANT_LIMIT)
        options.check("Hidden from players", self._hidden, partial(setattr, self, "_hidden"))
        sides = [(side, word) for side, word in SIDES.items() if side != "party"]
        options.choice("Side", sides, self._side, partial(setattr, self, "_side"))
        options.space()
        ways = ui.row("ways", stretch=1, gap=10)
        listed, improvised = ways.column("library", stretch=1), ways.column("improvise", stretch=1)
        for half in (listed, improvised):
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._draw_library(listed.card("From the library"))
        listed.space()
        side = improvised.scroll_area()
        improvise = side.card("Improvise")
        side.space()
        self._quick.draw(improvise)
        improvise.button("Add this NPC", self._add_improvised, "primary", icon="plus", id="improvise")

    def _draw_ready(self, card: Box) -> None:
        head = card.row("title")
        head.label("Add to the fight", "heading", stretch=1)
        head.button("Done", self.done.emit, "small")
        fighting = self.campaign.one(Fight).ids
        waiting = [member for member in roster.called_up(self.campaign, self.desk.system) if member.id not in fighting]
        flow = card.flow()
        why_not = "" if waiting else "No player character is waiting to join."
        flow.button("The whole party", lambda: self._join(*waiting), "small", icon="users", why_not=why_not)
        for member in waiting[:12]:
            flow.button(member.label, partial(self._join, member), "small", name=f"Add {member.label}")
        options = [(encounter, encounter.label) for encounter in library.encounters(self.campaign)]
        if options:
            flow.choice("A saved encounter", options, None, self._start, placeholder="A saved encounter…")

    def _draw_library(self, card: Box) -> None:
        card.text(
            "Search the library",
            self._search,
            self._look_for,
            "A name, a tag, or “8 guards”",
            id="search",
        )
        self.npcs.reload(keep_length=True)
        if self.npcs.rows and not self._list.currentIndex().isValid():
            self._list.setCurrentIndex(self.npcs.index(0))
        why_not = "" if self.npcs.rows else "No NPC matches."
        if why_not:
            card.note("No NPC matches. Improvise one, or stock the Library.")
        else:
            card.add(self._list, 1)
        card.button("Add from the library", self._add_chosen, "primary", icon="plus", why_not=why_not, id="add")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        field = next((id for id in ("search", "npc-name") if self.focusWidget() is self.control(id)), "")
        if field and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.proceed()
            self.focus(field, select=True)
        else:
            super().keyPressEvent(event)

    def proceed(self) -> None:
        """Add the improvised NPC if the keyboard is among their numbers, or else the one from the library."""
        improvise, focused = self.control("improvise"), self.focusWidget()
        card = improvise.parentWidget() if improvise else None
        button = improvise if card and focused and card.isAncestorOf(focused) else self.control("add")
        typing.flush()
        if button is improvise and focused is not improvise and not self._quick.name.strip():
            self.focus("npc-name")  # as after the last one was added, by a key that is often pressed twice
        elif isinstance(button, QAbstractButton):
            button.click()

    def _add_improvised(self) -> None:
        """ "6 riggers" says how many, as it does in the search."""
        npc = self._quick.character()
        if count := _count_in(npc.name):
            self._count, npc = count, npc.but(name=singular(_COUNT.sub("", npc.name)))
        if self._add(npc):
            self._quick.clear()

    def _start(self, encounter: Encounter | None) -> None:
        if encounter and self._hidden:
            encounter = encounter.but(groups=tuple(group.but(hidden=True) for group in encounter.groups))
        if encounter and self.desk.commit(library.start(self.campaign, self.desk.system, encounter)):
            self.done.emit()

    def _join(self, *members: Character) -> None:
        groups = [(member, 1, False) for member in members]
        self.desk.edit("Add to the fight", lambda edit: roster.add(edit, self.desk.system, groups))

    def _add_chosen(self) -> None:
        if row := self.npcs.at(self._list.currentIndex()):
            self._add(self._ready_made.get(row.id) or self.campaign.get(Character, row.id))

    def _add(self, npc: Character) -> bool:
        if npc.is_major and self.campaign.one(Fight).combatant(npc.id):
            raise NotAllowed(f"{npc.label} is important, so joins in person, and is in the fight already.")
        groups, side = [(npc, self._count, self._hidden)], self._side
        added = self.desk.edit(f"Add {npc.label}", lambda edit: roster.add(edit, self.desk.system, groups, side))
        if added:
            self._search, self._count, self._side = _COUNT.sub("", self._search), 1, "foe"
            self.added.emit()
            ignore_a_second_enter()
        return added
