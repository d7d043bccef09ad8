"""Fields that take typing, which is handed on within half a second and on leaving the field."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox, QWidget
from shiboken6 import isValid

from panfire.gui.widgets import theme

SAVE_AFTER_MS = 350


class _Typing:
    """The one field that holds typing which has not been handed on."""

    def __init__(self) -> None:
        self.field: QWidget | None = None
        self._hand_on: Callable[[], None] = lambda: None

    def began(self, field: QWidget, hand_on: Callable[[], None]) -> None:
        if self.field is not field:
            self.flush()
            self.field, self._hand_on = field, hand_on
            # Not restarted by later keys, so that steady typing is saved too.
            QTimer.singleShot(SAVE_AFTER_MS, field, self.flush)

    def flush(self) -> None:
        field, self.field = self.field, None
        if field is not None and isValid(field):
            self._hand_on()


typing = _Typing()


def is_history_key(event: QEvent) -> bool:
    """Saved fields leave Undo and Redo to the campaign's history, which holds their typing too."""
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
    )


class TextField(QLineEdit):
    def __init__(self, hand_on: Callable[[str], object]) -> None:
        super().__init__()
        self._shown = ""
        self._hand_on = hand_on
        self.textEdited.connect(self._edited)
        self.editingFinished.connect(typing.flush)

    def _edited(self) -> None:
        typing.began(self, self._deliver)

    def _deliver(self) -> None:
        self._hand_on(self.text())

    def show_value(self, value: str) -> None:
        """Only a new value replaces the text, so that what could not be saved stays on screen."""
        if value != self._shown and typing.field is not self and value not in (self.text(), self.text().strip()):
            self.setText(value)
            if not self.hasFocus():
                self.setCursorPosition(0)
        self._shown = value

    def event(self, event: QEvent) -> bool:
        return False if is_history_key(event) else super().event(event)


class TextArea(QPlainTextEdit):
    def __init__(self, hand_on: Callable[[str], object]) -> None:
        super().__init__()
        self._shown = ""
        self._hand_on = hand_on
        self.lines = 4
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._edited)

    def _edited(self) -> None:
        typing.began(self, self._deliver)

    def _deliver(self) -> None:
        self._hand_on(self.toPlainText())

    def show_value(self, value: str) -> None:
        if value != self._shown and typing.field is not self and value != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(value)
            self.blockSignals(False)
        self._shown = value

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(80), self.fontMetrics().lineSpacing() * self.lines + 22)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        typing.flush()

    def event(self, event: QEvent) -> bool:
        return False if is_history_key(event) else super().event(event)


class Stepper(QSpinBox):
    """A number between a minus and a plus."""

    def __init__(self, hand_on: Callable[[int], object]) -> None:
        super().__init__()
        self._hand_on = hand_on
        self.signed = False
        theme.dress(self, look="stepper")
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        self.valueChanged.connect(self._edited)
        self.editingFinished.connect(typing.flush)

    def _edited(self) -> None:
        typing.began(self, self._deliver)

    def _deliver(self) -> None:
        self._hand_on(self.value())

    def show_value(self, value: int, low: int, high: int) -> None:
        if typing.field is self:
            return
        self.blockSignals(True)
        if (wanted := (min(low, value), max(high, value))) != (self.minimum(), self.maximum()):
            self.setRange(*wanted)
        if value != self.value():
            self.setValue(value)
        self.blockSignals(False)
        digits = max(len(str(value)), 2 if high < 100 else 3)
        self.setFixedWidth(theme.px(42 + 9 * digits))

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        typing.flush()

    def textFromValue(self, value: int) -> str:
        return f"{value:+}" if self.signed and value else str(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.stepBy(-1 if event.position().x() < self.width() / 2 else 1)
        self.lineEdit().deselect()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a sheet must not change the numbers that pass under the pointer.
        event.ignore()

    def event(self, event: QEvent) -> bool:
        return False if is_history_key(event) else super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        side = theme.px(22)
        with QPainter(self) as painter:
            for sign, left, end in (("−", 0, self.minimum()), ("+", self.width() - side, self.maximum())):
                painter.setPen(theme.colour("dim" if self.isEnabled() and self.value() != end else "faint"))
                painter.drawText(QRect(left, 0, side, self.height()), Qt.AlignmentFlag.AlignCenter, sign)
