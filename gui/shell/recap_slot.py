"""When the recap stands over the page: from the start of a session until the GM closes it."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout, QWidget

from panfire.gui.pages.desk import Desk
from panfire.model.core.world import Chronicle
from panfire.model.text.sessions import RECAP


class RecapSlot:
    def __init__(self, desk: Desk, column: QVBoxLayout, closed: Callable[[], object]) -> None:
        self.card: QWidget | None = None
        self.page = ""  # over which it came up
        self._desk = desk
        self._column = column
        self._closed = closed
        self._waiting = False

    def follow(self, page: str) -> None:
        """`page` is the id of the one in front."""
        chronicle = self._desk.campaign.one(Chronicle)
        last = chronicle.session - 1
        wanted = chronicle.in_session and last > 0 and self._desk.drafts.read(RECAP) == str(last)
        if self.card and not wanted:
            self.card.hide()
            self.card.deleteLater()
            self.card = None
        elif wanted and not self.card:
            from panfire.gui.shell.recap import RecapCard

            self.page = page
            self.card = RecapCard(self._desk, last, self._close)
            self._column.insertWidget(0, self.card)
            self.card.setVisible(not self._waiting)

    def set_waiting(self, waiting: bool) -> None:
        """It waits, hidden, while something else needs the room."""
        self._waiting = waiting
        if self.card:
            self.card.setVisible(not waiting)

    def _close(self) -> None:
        self._desk.drafts.keep(RECAP, "")
        self.follow(self.page)
        self._closed()
