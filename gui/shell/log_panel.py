"""The log beside every page, with the line that rolls dice and takes notes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget
from shiboken6 import isValid

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live.dice_prompt import DicePrompt, DiceWanted
from panfire.gui.pages.live_log import LiveLog
from panfire.gui.pages.preferences import Preferences
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import announce
from panfire.model.core.change import Notice
from panfire.model.core.errors import StorageError
from panfire.model.core.jotting import jot
from panfire.model.core.names import Named
from panfire.model.core.real_dice import Roll, T
from panfire.model.text.rolling import table_asked_for, tables_beginning

INPUT = "Roll or write a note"
_OFFERED = 3


class LogPanel(DeskForm):
    margins = (13, 12, 10, 12)
    gap = 8

    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__(desk)
        self._preferences = preferences
        self.view = LiveLog(desk)
        self.view.catch_up()
        self._prompt: DicePrompt | None = None
        self._flat = 0
        self._line: QLineEdit | None = None
        self._offered: list[Named] = []  # tables whose names complete the line
        self._asker: QWidget | None = None  # what had the keyboard before the prompt
        wanted = DiceWanted(desk)
        wanted.asked.connect(self._ask)
        if not desk.solo:
            wanted.logged.connect(self._come_into_sight)
        theme.dress(self, look="side")

    def noticed(self, notice: Notice) -> None:
        if notice.log:
            self.view.catch_up()

    def concerns(self, notice: Notice) -> bool:
        return notice.log

    def inputs(self) -> object:
        """The list keeps itself up to date."""
        return bool(self.view.entries.rows)

    def draw(self, ui: Box) -> None:
        self._fit_height()
        head = ui.row(gap=5)
        head.label("Log", "heading")
        self._draw_line(head) if self._flat else head.space()
        typed = self.desk.types_dice
        head.chip("App rolls", not typed, lambda _: self._set_dice(False), hint="The keyboard goes to Roll")
        head.chip(
            "I type dice",
            typed,
            lambda _: self._set_dice(True),
            hint="Every roll waits for your real dice",
        )
        if not self.view.entries.rows and not self.view.entries.trouble:
            ui.note("Rolls and what came of them are written here.")
        ui.add(self.view, 1)
        if self._prompt and self._prompt.waiting:
            theme.dress(card := ui.card(gap=4), look="result")
            card.setAccessibleName("Real dice section")
            card.add(self._prompt)
            buttons = card.row(gap=4)
            buttons.button("Roll the rest", self._prompt.roll_the_rest, "small")
            buttons.button("Drop it", self._prompt.drop, "small", hint="Drop this roll (Esc)")
            buttons.space()
        for table in self._offered:
            ui.button(table.label, partial(self._complete, table), "small", icon="dices")
        if self._offered:
            ui.note("Tab takes the first." if len(self._offered) > 1 else "Tab takes it.")
        if not self._flat:
            self._draw_line(ui)

    def lie_flat(self, height: int) -> None:
        """As a strip of this height under the page or, with 0, beside it again."""
        if height != self._flat:
            self._flat = height
            theme.dress(self, look="foot" if height else "side")
            self._fit_height()
            self.refresh()

    def _fit_height(self) -> None:
        asking = self._prompt is not None and self._prompt.waiting
        self.setMinimumHeight(self._flat * 2 if asking else self._flat)
        self.setMaximumHeight(self.minimumHeight() or theme.ANY_SIZE)

    def _draw_line(self, box: Box) -> None:
        hint = "2d6+1, or a note" if self.desk.solo else "2d6+1, a table’s name or a note"
        line = box.entry(INPUT, self._jot, hint, id="jot", each_line=False)
        if line is not self._line:
            self._line = line
            line.textChanged.connect(self._offer)
            line.installEventFilter(self)

    def _offer(self, typed: str) -> None:
        if self.desk.solo:
            return
        try:
            offered = tables_beginning(self.campaign.links.directory, typed, _OFFERED)
        except StorageError:
            offered = []
        if offered != self._offered:
            self._offered = offered
            self.refresh()

    def _complete(self, table: Named) -> None:
        if self._line:
            self._line.setFocus()
            self._line.selectAll()
            self._line.insert(table.name)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if pressed == Qt.Key.Key_Tab and self._offered:
            self._complete(self._offered[0])
            return True
        return False

    def _jot(self, text: str) -> bool:
        try:
            if not self.desk.solo and (table := table_asked_for(self.campaign.links.directory, text)):
                from panfire.gui.pages.live.acts import roll_table  # with the Markdown parser, which a launch spares

                roll_table(self.desk, table.id)
                self.view.scrollToTop()
                return True
        except StorageError:
            pass  # no table can be read, but a note or a roll can be held
        change = jot(text, self.desk.rng)
        if not self.desk.commit(change):
            return False
        self.view.scrollToTop()  # whoever rolls here wants to see what came up
        if change.log[0].kind == "roll":
            announce(self, change.log[0].text.partition("\n")[0])
        return True

    def _come_into_sight(self) -> None:
        if self.isHidden():
            self.desk.run("view.log")

    def _ask(self, roll: Roll[T], then: Callable[[T], object]) -> None:
        if self._prompt is None:
            self._prompt = DicePrompt(self.desk, "Real dice")
            self._prompt.ended.connect(self._asked)
        self._come_into_sight()
        if not self._prompt.field.hasFocus():
            self._asker = QApplication.focusWidget()
        self._prompt.ask(roll, then)
        self.refresh()
        self.after_drawing(self._prompt.take_keyboard)

    def _asked(self) -> None:
        if self._asker is not None and isValid(self._asker) and self._asker.isVisible():
            self._asker.setFocus()
        self.view.scrollToTop()
        self.refresh()

    def _set_dice(self, typed: bool) -> None:
        self.desk.types_dice = typed
        self._preferences.set("dice", "typed" if typed else "rolled")
