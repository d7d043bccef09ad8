"""The clocks in the side panel: the line that makes one, and a row for each."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from panfire.gui.pages.desk import DeskForm
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, announce
from panfire.gui.widgets.dial import DialFace
from panfire.model.core import clocks
from panfire.model.core.clocks import SIZE_LIMIT, Clock, Clocks, Dial

_AID = "Clocks are Panfire’s own aid, and not in the game’s rules."


class ClockRows(QObject):
    """Draws into its form."""

    def __init__(self, form: DeskForm) -> None:
        super().__init__(form)
        self._form, self._desk, self._world = form, form.desk, form.campaign
        self.adding = False
        self._editing = ""
        self._asker: QWidget | None = None  # what had the keyboard before the line opened

    def listed(self) -> tuple[Clock | Dial, ...]:
        """The GM's clocks, then the game's own."""
        return (*self._world.one(Clocks).clocks, *self._desk.system.own_clocks(self._world))

    def ask(self) -> None:
        if not self.adding:
            self.adding, self._asker = True, QApplication.focusWidget()
        self._form.show()
        self._form.refresh()
        self._form.focus("new-clock")

    def draw_opener(self, row: Box) -> None:
        if self.adding:
            row.button("Cancel", self._close, "quiet", name="Cancel the new clock")
        else:
            row.button("+ Clock", self.ask, "quiet", name="New clock", hint=_AID)

    def draw_line(self, ui: Box) -> None:
        if self.adding:
            line = ui.entry("New clock", self._add, "Alarm, 6, each round", id="new-clock", each_line=False)
            line.installEventFilter(self)
            ui.note(f"End with “shown” to show the players. {_AID}")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Escape:
            return False
        event.accept()  # or else it would be the window's Back
        if event.type() == QEvent.Type.KeyPress and isinstance(watched, QWidget):
            self._form.attempt(watched, self._close)
        return True

    def _add(self, text: str) -> bool:
        clock = clocks.read_clock(text, self._desk.system.has_turns)
        if added := self._desk.commit(clocks.add(self._world, clock)):
            announce(self._form, f"{clock.name}, {clock.dial.words}")
            self._close()
        return added

    def _close(self) -> None:
        self.adding = False
        if self._asker is not None and isValid(self._asker) and self._asker.isVisible():
            self._form.after_drawing(self._asker.setFocus)

    def draw(self, ui: Box) -> None:
        for at, clock in enumerate(self.listed()):
            if isinstance(clock, Clock):
                ui.part(clock.id, (clock, clock.id == self._editing), partial(self._draw_clock, clock), gap=4)
            else:
                row = ui.row(("own", at), gap=2)
                self._draw_face(row, clock).setEnabled(False)
                _draw_words(row, clock)

    def _draw_face(self, row: Box, dial: Dial) -> DialFace:
        face = row.keep("face", lambda: DialFace(self._form.handle))
        face.setAccessibleName(f"{dial.name} clock")
        face.setAccessibleDescription(dial.words)
        face.show_count(dial.filled, dial.size)
        return face

    def _draw_clock(self, clock: Clock, ui: Box) -> None:
        row, dial = ui.row(gap=2), clock.dial
        self._form.bind(self._draw_face(row, dial), lambda filled: self._tick(clock, filled - dial.filled))
        _draw_words(row, dial)
        icon, hint = ("eye", "The players see it. Hide, edit, reset or delete") if clock.shown else ("ellipsis", "")
        more, back, on = self._commands(clock), partial(self._tick, clock, -1), partial(self._tick, clock, 1)
        for button in (
            row.menu("", more, "quiet", icon=icon, name=f"More for {clock.name}", hint=hint, id=f"{clock.id} more"),
            row.button("", back, "quiet", icon="minus", name=f"Turn {clock.name} back", id="back", repeats=True),
            row.button("", on, "small", icon="plus", name=f"Tick {clock.name}", id="tick", repeats=True),
        ):
            button.setFixedSize(theme.px(25), theme.px(28))
        if clock.id == self._editing:
            self._draw_fields(ui.card(look="well", gap=5), clock)

    def _commands(self, clock: Clock) -> list[Command | None]:
        return [
            Command("Show the players", partial(self._revise, clock, shown=not clock.shown), checked=clock.shown),
            Command("Edit", partial(self._edit, clock.id)),
            Command("Reset", partial(self._revise, clock, filled=0), why_not="" if clock.filled else "It is empty."),
            None,
            Command("Delete", lambda: self._desk.commit(clocks.delete(self._world, clock))),
        ]

    def _draw_fields(self, ui: Box, clock: Clock) -> None:
        revise = partial(self._revise, clock)
        name = ui.text("Clock’s name", clock.name, lambda text: revise("name", name=text), id="clock-name")
        row = ui.row(gap=5)
        row.number("Clock’s parts", clock.size, lambda size: revise("size", size=size), 1, SIZE_LIMIT)
        paces = list(clocks.paces(self._desk.system.has_turns).items())
        row.choice("Clock ticks", paces, clock.pace, lambda pace: revise(pace=pace), stretch=1)
        done = ui.button("Done", partial(self._edit, ""), "small")
        name.returnPressed.connect(done.click, Qt.ConnectionType.UniqueConnection)

    def _edit(self, id: str) -> None:
        self._form.focus("clock-name" if id else f"{self._editing} more", select=True)
        self._editing = id

    def _revise(self, clock: Clock, typed: str = "", **fields: Any) -> bool:
        """What is `typed` into one field is one undo step."""
        merge = f"{clock.id} {typed}" if typed else ""
        return self._desk.commit(clocks.revise(self._world, clock.but(**fields), merge))

    def _tick(self, clock: Clock, parts: int) -> None:
        after = clock.ticked(parts)
        if after != clock:
            self._desk.commit(clocks.tick(self._world, clock, parts))
        announce(self._form, f"{clock.name}, {after.dial.words}")


def _draw_words(row: Box, dial: Dial) -> None:
    column = row.column(stretch=1, gap=0)
    column.label(dial.name)
    column.label(dial.words, "small", "dim")
