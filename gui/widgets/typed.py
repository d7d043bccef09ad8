"""Fields that take text, which is handed on within half a second and on leaving the field."""

import re
from bisect import bisect_left
from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QEnterEvent, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStyle, QStyleOptionFrame, QWidget

from panfire.gui.widgets import theme
from panfire.gui.widgets.controls import tip_whole
from panfire.gui.widgets.keystrokes import SAVE_AFTER_MS as SAVE_AFTER_MS
from panfire.gui.widgets.keystrokes import is_history_key as is_history_key
from panfire.gui.widgets.keystrokes import typing as typing
from panfire.gui.widgets.plain import qt_length
from panfire.gui.widgets.stepper import Stepper as Stepper

_LARGE_DELETION = 8  # characters that go at once
_LONGEST_SEEN = 1000  # characters: more than any window is wide
_LONGEST_LINE = 2**31 - 1  # or Qt would cut a paste short, in silence, at 32,767
_PHRASE_END = re.compile(r" · | \(|[,;.] (?![^(]*\))|(?<=.{10}): ")


def _deleted(old: str, new: str) -> int:
    """How much of the old text lies between what the two have in common at their ends."""
    start = _in_common(old, new)
    return len(old) - start - _in_common(old[start:][::-1], new[start:][::-1])


def _in_common(one: str, other: str) -> int:
    # By halves, since it runs at every key in a text of any length.
    return bisect_left(range(min(len(one), len(other))), True, key=lambda at: one[: at + 1] != other[: at + 1])


def _brings_files(data: QMimeData) -> bool:
    """Those are for the window to import. A field would take their addresses as typing."""
    return any(url.isLocalFile() for url in data.urls())


class _Text:
    """What a field holds, and the way to hand that on."""

    def __init__(self, field: QWidget, hand_on: Callable[[str], object]) -> None:
        self.text = ""
        self._field = field
        self._hand_on = hand_on
        self._behind = False  # the text from before the latest key is being handed on

    @property
    def busy(self) -> bool:
        """Whether the field is ahead of what it might be told to show."""
        return self._behind or typing.field is self._field

    def edited(self, text: str) -> None:
        if _deleted(self.text, text) >= _LARGE_DELETION:
            # What is being deleted must be in an undo step of its own.
            self._behind = True
            typing.flush()
            self._behind = False
            typing.new_run()
        typing.began(self._field, self._deliver)
        self.text = text

    def _deliver(self) -> None:
        self._hand_on(self.text)


class TextField(QLineEdit):
    def __init__(self, hand_on: Callable[[str], object]) -> None:
        super().__init__()
        self._shown = ""
        self._hint = ""
        self._typed = _Text(self, hand_on)
        self.setMaxLength(_LONGEST_LINE)
        self.textEdited.connect(self._edited)
        self.editingFinished.connect(typing.flush)

    def _edited(self) -> None:
        self._typed.edited(self.text())

    def show_value(self, value: str) -> None:
        """Only a new value replaces the text, so that what could not be saved stays on screen."""
        if value != self._shown and not self._typed.busy and value not in (self.text(), self.text().strip()):
            self.setText(value)
            self._typed.text = value
            if not self.hasFocus():
                self.setCursorPosition(0)
        self._shown = value

    def show_hint(self, hint: str) -> None:
        """The placeholder, which loses whole phrases from its end when there is no room for them."""
        if hint != self._hint:
            self._hint = hint
            self._fit_hint()

    def _fit_hint(self) -> None:
        ends = [len(self._hint), *reversed([found.start() for found in _PHRASE_END.finditer(self._hint)])]
        room, metrics = self._room().width(), self.fontMetrics()
        fitting = (self._hint[:end] for end in ends if metrics.horizontalAdvance(self._hint[:end]) <= room)
        self.setPlaceholderText(next(fitting, self._hint))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._hint:
            self._fit_hint()

    def _frame(self) -> QStyleOptionFrame:
        option = QStyleOptionFrame()
        self.initStyleOption(option)
        return option

    def _room(self) -> QRect:
        inside = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, self._frame(), self)
        return inside.marginsRemoved(self.textMargins()).adjusted(2, 0, -2, 0)

    def _shortened(self) -> str:
        """Nothing, if all of it fits or it is being typed in."""
        if self.hasFocus() or not (text := self.displayText()):
            return ""
        short = self.fontMetrics().elidedText(text[:_LONGEST_SEEN], Qt.TextElideMode.ElideRight, self._room().width())
        return "" if short == text else short

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (short := self._shortened()):
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, self._frame(), painter, self)
            painter.setPen(self.palette().text().color())
            painter.drawText(self._room(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, short)

    def enterEvent(self, event: QEnterEvent) -> None:
        tip_whole(self, self.text() if self._shortened() else "")
        super().enterEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _brings_files(event.mimeData()):
            event.ignore()
        else:
            super().dragEnterEvent(event)

    def event(self, event: QEvent) -> bool:
        return False if is_history_key(event) else super().event(event)


class EntryField(TextField):
    """A line that adds something on Enter. Its text is a draft until then, and Up brings back earlier ones."""

    def __init__(self, enter: Callable[[str], bool], keep: Callable[[str], object]) -> None:
        super().__init__(keep)
        self.each_line = True  # pasted lines are entered one by one
        self.was_empty = False  # at the latest Enter, which then added nothing
        self._enter = enter
        self._entered: list[str] = []
        self._recalled = 0  # how far back
        self.returnPressed.connect(self.enter_all)

    def enter_all(self) -> None:
        self.was_empty = not self.text()
        lines = [line.strip() for line in (self.text().splitlines() if self.each_line else [self.text()])]
        waiting = list(filter(None, lines))
        while waiting and self._enter(waiting[0]):
            self._entered.append(waiting.pop(0))
        self._recalled = 0
        if len(waiting) < len(lines):
            self._replace("\n".join(waiting))
            typing.flush()

    def _replace(self, text: str) -> None:
        self.setText(text)
        self._typed.text = text
        self._edited()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        earlier = ["", *reversed(self._entered)]
        if not step:
            super().keyPressEvent(event)
        # Never over something that has been typed since.
        elif self.text() in ("", earlier[self._recalled]) and 0 <= self._recalled + step < len(earlier):
            self._recalled += step
            self._replace(earlier[self._recalled])

    def event(self, event: QEvent) -> bool:
        # A draft is in no undo step of the campaign's, so the line keeps its own while it holds text.
        return QLineEdit.event(self, event) if is_history_key(event) and self.text() else super().event(event)


class TextArea(QPlainTextEdit):
    def __init__(self, hand_on: Callable[[str], object]) -> None:
        super().__init__()
        self._shown = ""
        self._typed = _Text(self, hand_on)
        self.lines = 4
        self.undoes_itself = False  # for text that is in no undo step of the campaign's
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._edited)

    def _edited(self) -> None:
        # A highlighter's work counts as a change too.
        if (text := self.toPlainText()) != self._typed.text:
            self._typed.edited(text)

    def show_value(self, value: str) -> None:
        if value != self._shown and not self._typed.busy and value != self.toPlainText():
            with QSignalBlocker(self):
                self._replace(value)
            self._typed.text = self.toPlainText()
        self._shown = value

    def _replace(self, value: str) -> None:
        """While it has the keyboard, as after Undo, the cursor goes to where the text changed."""
        old = self.toPlainText()
        # Repeated letters can leave a choice of places. Of those, the one as far from the end as the cursor was.
        first = len(value) - _in_common(old[::-1], value[::-1])
        last = max(first, _in_common(old, value))
        changed_to = min(max(self.textCursor().position() + len(value) - len(old), first), last)
        scrolled = self.verticalScrollBar().value()
        self.setPlainText(value)
        if self.hasFocus():
            cursor = self.textCursor()
            cursor.setPosition(min(qt_length(value[:changed_to]), self.document().characterCount() - 1))
            self.verticalScrollBar().setValue(scrolled)
            self.setTextCursor(cursor)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(80), (self.fontMetrics().lineSpacing() + 1) * self.lines + 22)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return not _brings_files(source) and super().canInsertFromMimeData(source)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        typing.flush()

    def event(self, event: QEvent) -> bool:
        if is_history_key(event) and not (self.undoes_itself and self.document().isUndoAvailable()):
            return False
        return super().event(event)
