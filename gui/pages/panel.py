"""The frame around an action: its saved choices and faces, the narration, Roll, Discard and Apply."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QScrollArea, QWidget

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.widgets.box import Box, scroll_to_result, wanted_height
from panfire.gui.widgets.controls import announce
from panfire.gui.widgets.die_field import DieField, expect_a_bounce
from panfire.gui.widgets.paging import Pager
from panfire.gui.widgets.typed import EntryField, TextField
from panfire.model.core.action import Action, Outcome
from panfire.model.core.allegiance import sides_in
from panfire.model.core.change import Notice
from panfire.model.core.character import Character
from panfire.model.core.dice import Die, Throw, Total
from panfire.model.core.errors import NotAllowed, PanfireError
from panfire.model.core.fight import Fight, on_stage
from panfire.model.core.lapsing import has_the_turn, narration_key, with_turn_passed
from panfire.model.core.log import Tone
from panfire.model.core.order import OrderRow, is_won

A = TypeVar("A", bound=Action)
O = TypeVar("O", bound=Outcome)  # noqa: E741

_SPARE_STRETCH = 10_000  # so that the action's own cards take only the room that they need


def _result(outcome: Outcome) -> list[str]:
    return [entry.text for entry in outcome.change.log] if outcome.change else []


class ActionPanel(DeskForm, Generic[A, O]):
    """A game's panel gives `start` and `draw_action`. On the combat page it has about 640 by 490 above the buttons."""

    settled = Signal()  # applied or discarded
    aimed = Signal()  # `who_acts` or `targets` has changed

    title: str
    action_type: type[A]
    in_combat = True  # has a tab on the combat page; others are reached through `Desk.begin`
    ends_with_fight = False  # as one with a tab does
    stands_in_for: type[Action] | None = None  # whose tab it is shown under, whenever it `suits`
    home = ""  # the id of a page that shows it in place, where `Desk.begin` then goes
    attacks = False  # its targets are enemies, unless the GM picks a friend
    picks_many = False  # each `pick` adds or drops a target
    aims_once = True  # once dice are down, a click in the turn order asks before it moves them to someone else
    narration_hint = "What happened? (optional)"
    face_keys = frozenset("123456789")  # what a typed face can start with
    last_field = ""  # the id, or the name, of a control in which Enter presses the main button

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._missing: list[Die] = []
        self._asking = False
        self._proposed: tuple[A, A, str] | None = None  # an action, what a click would make of it, and who was clicked
        self._announced = ""
        self._drawing: A | None = None  # the action, while it is being drawn
        self._worked_out: tuple[A, O] | None = None  # as it was last drawn
        self._left_at: tuple[A, list[str]] | None = None  # a roll and its result, when it last went out of sight
        self._drawn_after = -1  # which of the desk's changes
        self.pager = Pager()  # for its rows, if there may be many
        self.who_acts: tuple[str, ...] = ()
        self.targets: tuple[str, ...] = ()
        self.passes_turns = False  # it stands beside the order
        self.alone = desk.solo  # it is for one character, and offers no choice of who acts or of targets
        self.spare: QWidget | None = None  # what fills the room that the action leaves
        self.give_spare: Callable[[ActionPanel[Any, Any]], None] | None = None  # to a panel that it shows in its place

    @classmethod
    def suits(cls, desk: Desk) -> bool:
        """Whether it should be shown now, in place of the panel that it `stands_in_for`."""
        return False

    @classmethod
    def sheet_of(cls, action: A) -> str:
        """The id of the character whose sheet shows this action in place, if any does."""
        return ""

    @classmethod
    def has_begun(cls, action: A) -> bool:
        """Whether something has happened at the table, so that it is more than a set of choices."""
        return bool(action.faces)

    def start(self) -> A:
        """The choices to begin with: whoever has the turn, as they last chose. May raise `NotAllowed`, with advice."""
        raise NotImplementedError

    def draw_action(self, ui: Box, action: A, outcome: O) -> None:
        """Into a scrolling column. It must show every die that the action asks for, through `die`."""
        raise NotImplementedError

    def pick(self, id: str) -> None:
        """The GM clicked this combatant in the turn order: make them the target."""
        if self.picks_many:
            self.toggle_targets([id])

    def applied(self, action: A, outcome: O) -> None:
        """Called once the change is committed."""

    @property
    def action(self) -> A:
        action = self.campaign.pending(self.action_type) or self._drawing or self.start()
        draft = self.campaign.draft(narration_key(self.action_type))
        return action.but(narration=draft) if draft and not action.narration else action

    def set(self, action: A) -> None:
        if self._asking and self._proposed:
            self._proposed = self._proposed[0], action, self._proposed[2]
        else:
            self.desk.keep(action)
        self.refresh()

    def set_targets(self, targets: tuple[str, ...]) -> None:
        """For a panel that `picks_many`."""
        raise NotImplementedError

    def toggle_targets(self, ids: Sequence[str]) -> None:
        """Adds the rest of them or, with all of them chosen, drops them all."""
        chosen = self.action.whom_it_targets()
        new = [id for id in ids if id not in chosen]
        self.set_targets((*chosen, *new) if new else tuple(id for id in chosen if id not in ids))

    def choose_row(self, row: OrderRow) -> None:
        """A click on a group means one of them or, where there may be many targets, all who are up."""
        if self.picks_many and (up := [member.id for member in row.members if not member.down]):
            self.toggle_targets(up)
        else:
            self.choose(row.likeliest())

    def choose(self, id: str) -> None:
        """A click in the turn order, which must not move dice that are already down by accident."""
        action = self.action
        if self._has_no_enemy(action):
            self.desk.keep(action)  # the click may be on the very friend whom it would have proposed
        self._asking = self.aims_once and bool(action.faces) and self._stands(action)
        self._proposed = (action, action, id) if self._asking else None
        try:
            self.pick(id)
        finally:
            self._asking = False

    def _has_no_enemy(self, action: A) -> bool:
        if not self.attacks or self.campaign.pending(self.action_type):
            return False
        if self.campaign.one(Fight).running and not is_won(self.campaign, self.desk.system):
            return False
        return all(sides_in(self.campaign).get(id) != "foe" for id in action.whom_it_targets())

    def _stands(self, action: A) -> bool:
        try:
            action.resolve(self.campaign, Throw(action.faces))
        except PanfireError:
            return False
        return True

    def change(self, **choices: Any) -> None:
        self.set(self.action.but(**choices))

    def die(
        self, box: Box, die: Die, tone: Tone = "plain", big: bool = False, names: Mapping[int, str] | None = None
    ) -> DieField:
        return box.die(
            die,
            lambda face: self.set(self.action.with_face(die, face)),
            lambda: self.roll(lambda other: other.key == die.key),
            tone,
            big,
            names,
        )

    def total(self, box: Box, total: Total, dice: Sequence[Die], big: bool = False) -> DieField:
        """The field for a handful's called total. Draw it before the `dice`, of which there are none once it is called.

        It shows their sum when they all have faces, and emptying it picks them up again.
        """
        faces = [die.face for die in dice if die.face is not None]
        summed = replace(total, face=sum(faces)) if dice and len(faces) == len(dice) else total

        def call(face: int | None) -> None:
            action = self.action
            for die in dice:
                action = action.with_face(die, None)
            # Faces that are typed here are kept, so that no rule has to ask what they were.
            typed = total.faces_in(field.text()) if face else []
            action = action.with_face(total, None)
            empty = list(filter(is_its_own, self.work_out(action)[0].missing)) if typed else []
            given = zip(empty, typed, strict=True) if typed and len(empty) == len(typed) else [(total, face)]
            for die, shown in given:
                action = action.with_face(die, shown)
            self.set(action)

        def is_its_own(die: Die) -> bool:
            return die.key.startswith(f"{total.key}.") or any(die.key == own.key for own in dice)

        field = box.die(summed, call, lambda: self.roll(is_its_own), big=big)
        field.begun = bool(faces)
        return field

    def who_choice(self, box: Box, name: str, id: str, on_pick: Callable[[str], object], stretch: int = 0) -> None:
        """A drop-down of those who may roll, and of the one chosen, who may be any NPC of the library."""
        labels = {one.id: one.label for one in (*on_stage(self.campaign, Character), self.campaign.get(Character, id))}
        box.choice(name, list(labels.items()), id, on_pick, stretch)

    def roll(self, only: Callable[[Die], bool] | None = None) -> None:
        self.set(self.action.rolled(self.campaign, self.desk.rng, only))

    def apply(self, and_next: bool = False) -> None:
        action = self.action
        if self._worked_out and self._worked_out[0] == action and self._drawn_after == self.desk.changes:
            outcome = self._worked_out[1]
        else:
            outcome = self.work_out(action)[1]
        if outcome.change is None or outcome.blocked:
            return
        told = replace(outcome.change, drafts=((narration_key(self.action_type), ""),))
        if and_next:
            told = with_turn_passed(self.campaign, self.desk.system, told, action.who_acts())
        if self.desk.commit(told, self.action_type):
            self._left_at = None
            self.pager.turn_to_first()
            self._scroll_to_top()
            self.refresh()
            self.settled.emit()
            self.applied(action, outcome)
            expect_a_bounce()

    def _scroll_to_top(self) -> None:
        if area := self.findChild(QScrollArea):
            area.verticalScrollBar().setValue(0)

    def discard(self) -> None:
        if self.desk.discard(self.action_type):
            self.refresh()
            self.settled.emit()

    def proceed(self) -> None:
        """Press the main button: Roll while dice are missing, then Apply."""
        if isinstance(button := self.control("roll") or self.control("apply"), QAbstractButton):
            button.click()
        self.turn_to_ruling()

    def turn_to_ruling(self) -> None:
        """In a crowd, the question that holds up Apply may be on another page of rows."""
        if self._worked_out and self._worked_out[1].blocked and not self._missing and self.pager.turn_to_unfinished():
            self.refresh()

    def take_keyboard(self) -> None:
        """To the first empty die at a table that rolls real ones, or else to the main button."""
        # While Apply waits for a ruling, the next Enter must not land on some button outside the panel.
        self.setFocus()
        self.after_drawing(self._place_keyboard)

    def _place_keyboard(self) -> None:
        self.turn_to_ruling()
        if not (self.desk.types_dice and super().advance()):
            self.focus("roll" if self._missing else "apply")

    def advance(self, field: DieField | None = None) -> bool:
        on_die = super().advance(field)
        if not on_die and self.pager.turn_to_unfinished():
            self.refresh()
            on_die = super().advance()
        if on_die:
            self.keep_focus_in_sight()  # an ace may have begun a new line of dice
        else:
            self.focus("apply")
            QTimer.singleShot(0, self, partial(scroll_to_result, self))
        return on_die

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter leaves a line of text for the dice. A face that is typed on a button goes to the first empty die."""
        focused = self.focusWidget()
        in_last = bool(self.last_field) and focused is (
            self.control(self.last_field) or self.find_control(self.last_field)
        )
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        adds = isinstance(focused, EntryField) and not focused.was_empty
        has_no_more = isinstance(focused, EntryField) and focused.was_empty
        if entered and (in_last or (has_no_more and not self.desk.types_dice)):
            self.proceed()
        elif entered and isinstance(focused, TextField) and not adds:
            self.take_keyboard()
        elif not isinstance(focused, QLineEdit) and event.text().upper() in self.face_keys and self.advance():
            QApplication.sendEvent(self.focusWidget(), event.clone())
        else:
            super().keyPressEvent(event)

    def draw(self, ui: Box) -> None:
        self._worked_out, self._drawn_after = None, self.desk.changes
        try:
            action = self.action
            if self._has_no_enemy(action):
                why = "Nobody is left to attack." if self.campaign.one(Fight).running else "There is no fight yet."
                raise NotAllowed(f"{why} To attack someone all the same, click them in the order.")
            throw, outcome = self.work_out(action)
        except PanfireError as error:
            buttons = ui.empty(self.title, str(error))
            if self.campaign.pending(self.action_type):
                buttons.button("Discard", self.discard)
            elif self.passes_turns and not on_stage(self.campaign, Character):
                buttons.button("New character", partial(self.desk.run, "edit.new-character"), icon="plus")
            self._tell_aim((), ())
            return
        self._tell_aim(action.who_acts(), action.whom_it_targets())
        self._missing = throw.missing
        self._draw_proposal(ui, action)
        if self._left_at and self._left_at[0] == action and self._left_at[1] != _result(outcome):
            ui.label("Something changed while this roll waited, and so did its result.", tone="warning", wrap=True)
        column = ui.scroll_area()
        self._drawing, self._worked_out = action, (action, outcome)
        try:
            self.draw_action(column, action, outcome)
        finally:
            self._drawing = None
        if self.spare:
            column.add(self.spare, _SPARE_STRETCH)
        else:
            column.space(_SPARE_STRETCH)
        self._announce(outcome)
        if outcome.blocked:
            ui.label(outcome.blocked, tone="warning", wrap=True)
        self._draw_buttons(ui.row("buttons"), action, outcome)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._worked_out and self._worked_out[0].faces and self._worked_out[1].change:
            self._left_at = self._worked_out[0], _result(self._worked_out[1])

    def whole_height(self, width: int, watcher: QObject) -> int:
        """With nothing left to scroll to. `watcher` is sent the events of what scrolls, to learn when that changes."""
        area = self.findChild(QScrollArea)
        if area is None or (inside := area.widget()) is None:
            return wanted_height(self, width)
        inside.installEventFilter(watcher)
        around = wanted_height(self, width) - area.sizeHint().height()
        return around + wanted_height(inside, width)

    def work_out(self, action: A) -> tuple[Throw, O]:
        throw = Throw(action.faces)
        return throw, cast("O", action.resolve(self.campaign, throw))

    def noticed(self, notice: Notice) -> None:
        if notice.pending:
            self.forget_remark()  # Undo has brought back other dice than those that it was about

    def concerns(self, notice: Notice) -> bool:
        """The page may have drawn it already, in passing the turn."""
        return self._drawn_after != self.desk.changes

    def _tell_aim(self, who_acts: tuple[str, ...], targets: tuple[str, ...]) -> None:
        if (who_acts, targets) != (self.who_acts, self.targets):
            if who_acts != self.who_acts and self.in_combat and not self.picks_many:
                self._scroll_to_top()
            self.who_acts, self.targets = who_acts, targets
            self.aimed.emit()

    def _uses_the_turn(self, action: A) -> bool:
        """Not while another roll waits, which would be left over into the next turn."""
        if not self.passes_turns or not has_the_turn(self.campaign.one(Fight), action.who_acts()):
            return False
        return not any(other.faces for other in self.desk.fight_actions() if other.kind != action.kind)

    def _draw_proposal(self, ui: Box, action: A) -> None:
        if self._proposed is None:
            return
        old, new, id = self._proposed
        if old == action != new and (clicked := self.campaign.find(Character, id)):
            row = ui.column("proposal").card(look="well").row()
            row.note("These dice are already rolled. Apply or discard them first, or move them.", "warning", 1)
            row.button(f"Move them to {clicked.label}", lambda: self.set(new), "small", id="move-roll")

    def _announce(self, outcome: O) -> None:
        """A screen reader hears a roll's result before it is applied."""
        result = outcome.change.log[0].text.partition("\n")[0] if outcome.change and outcome.change.log else ""
        if result and result != self._announced and self.action.faces:
            announce(self, result)
        self._announced = result

    def _narrate(self, text: str) -> None:
        self.change(narration=text)
        if not text:
            self.drafts.keep(narration_key(self.action_type), "")

    def _draw_buttons(self, row: Box, action: A, outcome: O) -> None:
        row.text("Narration", action.narration, self._narrate, self.narration_hint)
        # It goes when it is pressed, and Discard must not slide under the second click of a double one.
        if {die.player for die in self._missing} == {True, False}:
            row.button("Roll NPCs", self._roll_npcs, hint="Roll the GM's dice, and type the players'")
        row.button("Discard", self.discard)
        why_not = outcome.blocked or ("" if outcome.change else "There is nothing to apply yet.")
        if passes := self._uses_the_turn(action):
            row.button("Apply", self.apply, why_not=why_not, hint="Keep the turn, for a second action", id="apply-only")
        words = "Apply and next" if passes else "Apply"
        if self._missing:
            main = row.button("Roll", self._roll_all, "primary", icon="dices", why_not=outcome.blocked, id="roll")
        else:
            main = row.button(words, partial(self.apply, passes), "primary", icon="check", why_not=why_not, id="apply")
        main.setMinimumWidth(main.fontMetrics().horizontalAdvance(words) + 50)

    def _goes_to_mistyped(self) -> bool:
        """The program's die must never take the place of a real one that was typed wrongly."""
        field = next((one for one in self.tab_stops() if isinstance(one, DieField) and one.is_mistyped), None)
        if field:
            field.setFocus()
            field.selectAll()
            self.after_drawing(partial(self.attempt, field, field.face))
        return field is not None

    def _roll_all(self) -> None:
        if self._goes_to_mistyped():
            return
        self.roll()
        self.focus("apply")
        QTimer.singleShot(0, self, partial(scroll_to_result, self))

    def _roll_npcs(self) -> None:
        if self._goes_to_mistyped():
            return
        self.roll(lambda die: not die.player)
        self.after_drawing(self.advance)
