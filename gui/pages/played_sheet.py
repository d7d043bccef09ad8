"""What a sheet in play has in every game: a row of rolls, a line for harm, and the roll in hand at its foot."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt

from panfire.gui.pages.character_form import CharacterForm
from panfire.gui.pages.character_menu import important_check
from panfire.gui.pages.desk import Desk
from panfire.gui.pages.game import PanelType
from panfire.gui.pages.panel import ActionPanel
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, announce
from panfire.gui.widgets.keystrokes import typing
from panfire.model.core.action import Action
from panfire.model.core.dice import Throw
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import Tone
from panfire.model.core.world import C

_STILL_WAITS = "The last one still waits below. Apply or discard it first."
_ROLL_FIRST = 1000  # the roll has all the height that it needs, and the sheet scrolls in the rest


class Rolls(NamedTuple):
    """Each has an id, since a player's window lists them in its Game menu."""

    usual: Sequence[Command]  # a button each
    more: Sequence[Command | None]


def beside_total(card: Box, total: str, caption: str = "", tone: Tone = "plain") -> Box:
    """The number to call out, large, at a card's right. Gives the column to its left."""
    row = card.row("calling", gap=10)
    left, right = row.column("working", stretch=1, gap=6), row.column("total", gap=0)
    right.setMinimumWidth(theme.px(96))
    right.space()
    for label in (
        right.label(total or "–", "display", tone if total else "dim"),
        right.label(caption, "small", "dim"),
    ):
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    right.space()
    return left


class PlayedSheet(CharacterForm[C]):
    harm_hint: str  # what the line for harm shows while it is empty

    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk, id)
        self._panels: dict[PanelType, ActionPanel[Any, Any]] = {}
        self._shown: ActionPanel[Any, Any] | None = None
        desk.pending_changed.connect(self._follow_roll)

    def rolls(self) -> Rolls:
        raise NotImplementedError

    def harm_called(self, typed: str) -> Action:
        """Damage or healing to this character, from the line that takes it."""
        raise NotImplementedError

    def begin(self, make: Callable[[C], Action]) -> None:
        """The roll in hand is applied first, since the next may follow from it."""
        self.settle()
        self.desk.begin(self._unless_one_waits(make(self.character)))

    def settle(self) -> None:
        """Apply the roll in hand if it is whole, and drop it if it has not begun. Any other goes on waiting."""
        typing.flush()
        if (panel := self._in_hand()) is None:
            return
        action = panel.action
        if not panel.has_begun(action):
            panel.discard()
        elif action.kind in self.desk.just_rolled:
            panel.apply()
        elif panel.work_out(action)[1].change:
            # It may have been undone to be rid of it, or to mend it. Only its roller knows.
            raise NotAllowed(_STILL_WAITS)

    def _unless_one_waits(self, action: Action) -> Action:
        """A kind of action is pending only once, so this would take the place of one that lacks only a ruling."""
        old = self.campaign.pending(type(action))
        if old and self.hosts(old) and self._panel_for(old).has_begun(old):
            old.resolve(self.campaign, throw := Throw(old.faces))
            if not throw.missing:
                self.desk.begin(old)
                raise NotAllowed(_STILL_WAITS)
        return action

    def hosts(self, action: Action) -> bool:
        return self._panel_for(action).sheet_of(action) == self.id

    def _panel_for(self, action: Action) -> PanelType:
        return next(panel for panel in self.desk.game.panels() if panel.action_type is type(action))

    def _in_hand(self) -> ActionPanel[Any, Any] | None:
        """The panel of the latest waiting action that is this sheet's."""
        if not (kinds := self.campaign.pending_kinds()):
            return None
        types = {kind.kind: kind for kind in self.desk.system.action_types}
        waiting = (self.campaign.pending(types[kind]) for kind in kinds if kind in types)
        if (action := next((one for one in waiting if one and self.hosts(one)), None)) is None:
            return None
        if (kind := self._panel_for(action)) not in self._panels:
            panel = self._panels[kind] = kind(self.desk)
            panel.alone = True
            panel.setParent(self)
            panel.hide()
            panel.settled.connect(self.forget_remark)
            panel.settled.connect(self.take_keyboard)
        return self._panels[kind]

    def _follow_roll(self) -> None:
        if self._in_hand() is not self._shown:
            self.refresh()

    @property
    def is_rolling(self) -> bool:
        return self._in_hand() is not None

    def shows(self, kind: type[Action]) -> bool:
        panel = self._in_hand()
        return panel is not None and panel.action_type is kind

    def show_action(self, kind: type[Action]) -> None:
        if panel := self._in_hand():
            panel.refresh()
        self.forget_remark()
        self.take_keyboard()

    def take_keyboard(self) -> None:
        if panel := self._in_hand():
            self.after_drawing(panel.take_keyboard)
        else:
            super().take_keyboard()

    def proceed(self) -> None:
        if panel := self._in_hand():
            panel.proceed()

    def close_front(self) -> bool:
        """A GM who leaves the sheet finds rolled dice still waiting."""
        panel = self._in_hand()
        if panel is None or (panel.action.faces and not self.desk.solo):
            return False
        panel.discard()
        return True

    def draw(self, ui: Box) -> None:
        super().draw(ui)
        panel = self._shown = self._in_hand()
        if panel:
            ui.rule()
            ui.add(panel, _ROLL_FIRST)
            panel.installEventFilter(self)
            self.after_drawing(self._fit_roll)

    def draw_rolls(self, ui: Box) -> None:
        rolls, row = self.rolls(), ui.row("rolls", gap=5)
        for command in rolls.usual:
            row.button(command.text, command.run, why_not=command.why_not)
        row.menu("More", rolls.more, name="Other rolls")
        harm = row.entry("Take damage", self._take_harm, self.harm_hint, 100, id="harm", each_line=False)
        harm.setMaximumWidth(theme.px(260))
        row.space()

    def send_button(self, row: Box) -> None:
        def send() -> None:
            self.settle()
            self.desk.send_wanted.emit(self.id)

        if self.character.is_player:
            text = "Send to the GM…" if self.desk.solo else "Send to the player…"
            hint = "Write this character to one file. For someone without Panfire, Print has a fillable PDF"
            row.button(text, send, icon="arrow-up-right", hint=hint)
        elif self.character.role == "npc" and not self.character.companion:
            important_check(row, self.desk, self.character, "Important")

    def _take_harm(self, typed: str) -> bool:
        """One step, unless there are dice to roll or something to decide."""
        self.harm_called(typed)  # a line that cannot be read must leave the roll in hand as it is
        self.settle()
        action = self._unless_one_waits(self.harm_called(typed))
        if (change := action.resolve(self.campaign, Throw()).change) is None:
            self.desk.begin(action)
            return True
        if taken := self.desk.commit(change):
            announce(self, change.log[0].text)
        return taken

    def _fit_roll(self) -> None:
        if panel := self._shown:
            panel.setMaximumHeight(panel.whole_height(panel.width(), self) + 2)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit_roll()
        return False
