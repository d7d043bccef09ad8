"""The one place where live text and tables ask for real dice."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import announce
from panfire.gui.widgets.keystrokes import is_history_key
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.model.core.change import Notice
from panfire.model.core.real_dice import Faces, Handful, Roll, T, advanced

_CONTEXT_LENGTH = 140


class _Asking(NamedTuple):
    roll: Roll[Any]
    then: Callable[[Any], object]
    steps: tuple[tuple[Handful, Faces], ...]  # each handful so far, with the faces before it; the last is being asked


class DicePrompt(DeskForm):
    """Enter takes what is typed or, if nothing is, rolls those dice. Backspace goes back, and Esc drops the roll."""

    gap = 4
    ended = Signal()  # with a result or without

    def __init__(self, desk: Desk, name: str, stays: bool = False) -> None:
        """One that `stays` on screen leaves Esc to the window until some of its dice are known."""
        super().__init__(desk)
        self._stays = stays
        self._name = name
        self._asking: _Asking | None = None
        self._answers: list[str] = []
        self.field = QLineEdit(self)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setMaxLength(12)
        self.field.installEventFilter(self)
        self.field.hide()
        theme.dress(self.field, look="die", tone="dim")

    @property
    def waiting(self) -> bool:
        return self._asking is not None

    def ask(self, roll: Roll[T], then: Callable[[T], object]) -> None:
        """In place of any roll that was waiting. One with nothing to ask ends at once."""
        self._go_on(_Asking(roll, then, ()), {}, [])

    def drop(self) -> None:
        self._asking, self._answers = None, []
        self.field.clear()
        self.refresh()
        self.ended.emit()

    def roll_the_rest(self) -> None:
        if asking := self._asking:
            self._finish(asking, asking.roll(asking.steps[-1][1], self.desk.rng))

    def take_keyboard(self) -> None:
        self.after_drawing(self.field.setFocus)

    def _go_on(self, asking: _Asking, faces: Faces, answers: list[str]) -> None:
        step, faces = advanced(asking.roll, faces)
        if not isinstance(step, Handful):
            self._finish(asking, step)
            return
        self._asking, self._answers = asking._replace(steps=(*asking.steps, (step, faces))), answers
        self.field.clear()
        self.refresh()
        if answers:
            announce(self.field, _title(step))

    def _finish(self, asking: _Asking, result: object) -> None:
        self.drop()
        self.desk.attempt(lambda: asking.then(result))
        if not self._stays:
            ignore_a_second_enter()

    def _enter(self) -> None:
        if asking := self._asking:
            (handful, faces), text = asking.steps[-1], self.field.text().strip()
            self.field.selectAll()  # if it is refused, the next number replaces it
            new = handful.typed(text) if text else handful.rolled(self.desk.rng)
            answer = text or str(sum(new.values()))
            self._go_on(asking, {**faces, **new}, [*self._answers, f"{handful.name}: {answer}"])

    def _step_back(self) -> None:
        if (asking := self._asking) and self._answers:
            self._go_on(asking._replace(steps=asking.steps[:-2]), asking.steps[-2][1], self._answers[:-1])

    def concerns(self, notice: Notice) -> bool:
        return False

    def draw(self, ui: Box) -> None:
        if self._asking is None:
            return
        handful = self._asking.steps[-1][0]
        self.field.setAccessibleName(f"{self._name}: {_title(handful)}")
        self.field.setPlaceholderText(handful.name)
        self.field.setFont(theme.font("strong"))
        self.field.setFixedSize(theme.px(56), theme.px(38))
        row = ui.row()
        row.add(self.field)
        words = row.column(stretch=1, gap=0)
        words.label(_title(handful), "strong", wrap=True)
        if handful.part_of not in ("", "…", handful.name, f"1{handful.name}"):
            words.note(plain.opening(handful.part_of, _CONTEXT_LENGTH), "plain")
        what = "their total" if len(handful.dice) > 1 else "its face"
        words.note(f"Type {what}, or press Enter to have it rolled.")
        if self._answers:
            words.note(f"So far {' · '.join(self._answers[-4:])}")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if is_history_key(event):
            return True  # not accepted, so it goes to the campaign's Undo
        keys: dict[int, Callable[[], None]] = {Qt.Key.Key_Return: self._enter, Qt.Key.Key_Enter: self._enter}
        if self._answers or not self._stays:
            keys[Qt.Key.Key_Escape] = self.drop
        if not self.field.text():
            keys[Qt.Key.Key_Backspace] = self._step_back
        if (run := keys.get(event.key())) is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.attempt(self.field, run)
        return True


def _title(handful: Handful) -> str:
    return f"{handful.whose}, {handful.name}"


class DiceWanted(QObject):
    """Carries a roll from wherever it was clicked to the side panel, which makes one of these for its desk."""

    asked = Signal(object, object)
    logged = Signal()  # a roll whose result is shown nowhere else


def bring_log_into_sight(desk: Desk) -> None:
    """For a result that is shown nowhere else."""
    if panel := desk.findChild(DiceWanted):
        panel.logged.emit()


def throw(desk: Desk, roll: Roll[T], then: Callable[[T], object]) -> None:
    """With the program's dice or, where the GM has chosen to type them, with real ones."""
    if desk.types_dice and (panel := desk.findChild(DiceWanted)) and isinstance(advanced(roll, {})[0], Handful):
        panel.asked.emit(roll, then)
    elif not isinstance(result := roll({}, desk.rng), Handful):
        then(result)
