"""Starting a session, and passing days."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.widgets.box import Box
from panfire.model.core.records import toggled
from panfire.model.core.words import counted
from panfire.model.core.world import Chronicle
from panfire.model.pancakes import sessions
from panfire.model.pancakes.sheet import Sheet


class Attendance(Page):
    opens_once = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._absent: tuple[str, ...] = ()

    def draw(self, ui: Box) -> None:
        number = self.campaign.one(Chronicle).session + 1
        self.title_row(ui, f"Start session {number}")
        party = [sheet for sheet in self.campaign.party(Sheet) if not sheet.dead]
        page = ui.scroll_area()
        card = page.card("Who is here?")
        if not party:
            card.note("The party has nobody yet. The session can begin without them.")
        grid = card.grid((0, 1), gap=20, row_gap=10)
        for sheet in party:
            here = sheet.id not in self._absent
            grid.check(sheet.label, here, partial(self._attend, sheet.id), f"{sheet.label} is here")
            refill = f"{counted(sheet.session_bennies, 'bennie')}, for Luck" if here else "sits this one out"
            grid.label(refill, tone="dim")
        card.rule()
        row = card.row("start")
        present = [sheet for sheet in party if sheet.id not in self._absent]
        row.label(f"The GM gets {counted(len(present), 'bennie')}, one for each character here.", stretch=1)
        row.button(f"Begin session {number}", self._start, "primary", name="Begin the session", id="main")
        page.space()

    def take_keyboard(self) -> None:
        self.focus("main")

    def _attend(self, id: str, here: bool) -> None:
        self._absent = toggled(self._absent, id, not here)

    def _start(self) -> None:
        if self.desk.commit(sessions.start(self.campaign, self._absent)):
            self.desk.close_task()


class Days(Page):
    opens_once = True

    def __init__(self, desk: Desk) -> None:
        from panfire.gui.combat.spare_room import CharacterCards

        super().__init__(desk)
        self._cards = CharacterCards(desk)
        self._days = 2

    def draw(self, ui: Box) -> None:
        self.title_row(ui, "Pass days")
        page = ui.scroll_area()
        card = page.card()
        row = card.row("days", gap=12)
        row.label("How many days?", "heading")
        row.number("Days", self._days, partial(setattr, self, "_days"), 1, 999, id="days")
        row.label(f"It is day {self.campaign.one(Chronicle).day}.", tone="dim", stretch=1)
        if party := [sheet for sheet in self.campaign.party(Sheet) if not sheet.dead]:
            self._draw_healing(card.grid((0, 0, 1), gap=20, row_gap=10), party)
        card.rule()
        row, where = card.row("pass"), "the sheet" if self.desk.solo else "Party"
        rule = f"Everyone who is wounded earns one acing d4 a day. Roll them from {where}, or as the session ends."
        row.label(rule, wrap=True, stretch=1)
        row.button("Pass the days", self._pass, "primary", id="main")
        page.add(self._cards, 1)

    def _draw_healing(self, grid: Box, party: list[Sheet]) -> None:
        dice = counted(self._days, "healing die", "healing dice")
        for sheet in party:
            grid.label(sheet.label, "strong")
            grid.label(f"{sheet.hit_points} of {sheet.max_hit_points} hit points", tone="dim")
            grid.label(f"earns {dice}" if sheet.damage else "unhurt", tone="plain" if sheet.damage else "dim")

    def take_keyboard(self) -> None:
        self.focus("days", select=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.attempt(self, self._pass)
        else:
            super().keyPressEvent(event)

    def _pass(self) -> None:
        if self.desk.commit(sessions.pass_days(self.campaign, self._days)):
            self.desk.close_task()
