"""The cards under the party's grid."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtGui import QResizeEvent

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.spare import SpareForm, is_tall, is_written_in
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core import company
from panfire.model.core.character import Character
from panfire.model.core.log import LogLine

_ACROSS, MOST_CARDS = 6, 12
_WITH_NOTES = 330  # the least height of a row of cards that hold notes


class Particulars(SpareForm):
    """A card for each of the party. A tall window has room for a second row, or for notes to read and to add to."""

    def __init__(self, desk: Desk, party: Callable[[], Sequence[Character]]) -> None:
        super().__init__(desk)
        self._party = party
        self._told: list[tuple[Character, list[LogLine]]] = []  # as `inputs` last found
        self._tall = False
        self._rows_with_notes = 0  # how many there is room for

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        tall = is_tall(self)
        rows = self.height() // theme.px(_WITH_NOTES) if tall else 0
        if (tall, rows) != (self._tall, self._rows_with_notes):
            self._tall, self._rows_with_notes = tall, rows
            self.refresh_after_paint()
        if is_written_in(self):
            self.keep_focus_in_sight()

    def inputs(self) -> object:
        if not self.isVisible():
            return None
        overview, party = self.desk.game.overview(), self._party()
        most = MOST_CARDS if is_tall(self) or is_written_in(self) else _ACROSS
        shown = [one for one in party if one.status == "active" and len(party) <= most]
        self._told = [(one, overview.particulars(self.campaign, self.desk.system, one)) for one in shown]
        return [(one.label, one.notes, one.gm_notes, lines) for one, lines in self._told]

    def draw(self, ui: Box) -> None:
        column, told = ui.scroll_area(gap=8), self._told
        rows = max(ceil(len(told) / _ACROSS), 1)
        across = max(ceil(len(told) / rows), 1)
        with_notes = bool(told) and ((rows <= self._rows_with_notes and not self._behind) or is_written_in(self))
        for first in range(0, len(told), across):
            row, some = column.row(gap=8), told[first : first + across]
            for one, lines in some:
                if lines or with_notes:
                    card = row.card(stretch=1, gap=4)
                    card.label(one.label, "strong", wrap=True)
                    for spans in lines:
                        card.spans(spans, "small")
                    card.space()
            if with_notes:
                self._draw_notes(column, [one for one, _ in some])
        if not with_notes:
            column.space()

    def _draw_notes(self, column: Box, party: Sequence[Character]) -> None:
        from panfire.gui.pages.live.notes import notes_area

        for title, what, field in (("Notes", "notes", "notes"), ("GM only", "GM notes", "gm_notes")):
            column.label(title, "small", "dim")
            row = column.row(field, stretch=1, gap=8)
            for one in party:
                name, write = f"{one.label}’s {what}", partial(self._write, one.id, what, field)
                notes_area(row.column(one.id, stretch=1), self.desk, name, getattr(one, field), write, name, lines=2)

    def _write(self, id: str, what: str, field: str, text: str) -> None:
        one = self.campaign.get(Character, id)
        written = one.but(**{field: text})
        self.desk.commit(company.edited(self.campaign, self.desk.system, what, one, written, f"{id} {what}"))
