"""Labels, buttons and choices that hold users' text of any length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QEnterEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QStyleOptionComboBox,
    QWidget,
)

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.second_click import note_a_pick

_PADDING = 10


def tip_whole(widget: QWidget, text: str) -> None:
    """As the pointer comes: the text that is cut short, or none, unless the widget has a tooltip of its own."""
    if widget.toolTip() in ("", widget.property("whole")):
        widget.setToolTip(plain.tip(text))
        widget.setProperty("whole", widget.toolTip())


class Label(QLabel):
    """Plain text that wraps or, on one line, ends in an ellipsis rather than widen the page."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def setWordWrap(self, on: bool) -> None:
        # Qt would measure it, lay out its box and paint it again, even with nothing changed.
        if on != self.wordWrap():
            super().setWordWrap(on)

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), theme.px(70)), hint.height())

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        return QSize(min(hint.width() + 1, theme.px(520)), hint.height())

    def _is_cut(self) -> bool:
        return not self.wordWrap() and self.fontMetrics().horizontalAdvance(self.text()) > self.contentsRect().width()

    def enterEvent(self, event: QEnterEvent) -> None:
        tip_whole(self, self.text() if self._is_cut() else "")
        super().enterEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_cut():
            super().paintEvent(event)
            return
        room = self.contentsRect()
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


class Button(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self.commands: Sequence[Command | None] = ()  # its menu, if it has one
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # A click leaves the keyboard where it was, and the focus ring to those who use the keyboard.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _spare(self) -> int:
        """The width beyond what its text needs, if need be at the cost of half its padding."""
        return self.width() - self.sizeHint().width() + _PADDING

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._spare() >= _PADDING or not self.text():
            super().paintEvent(event)
            return
        option, metrics, mnemonic = QStyleOptionButton(), self.fontMetrics(), Qt.TextFlag.TextShowMnemonic
        self.initStyleOption(option)
        room = metrics.size(mnemonic, self.text()).width() + self._spare()
        option.text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, room, mnemonic)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonBevel, option, painter, self)
            # The style would keep the whole padding, and cut off the first and last letters.
            inside = self.style().subElementRect(QStyle.SubElement.SE_PushButtonContents, option, self)
            option.rect = inside.adjusted(-_PADDING // 2, 0, _PADDING // 2, 0)
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonLabel, option, painter, self)

    def enterEvent(self, event: QEnterEvent) -> None:
        tip_whole(self, self.text().replace("&&", "&") if self._spare() < 0 else "")
        super().enterEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Choice(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.values: list[object] = []
        self._texts: list[str] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(18)
        self.activated.connect(self._picked)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    def _picked(self) -> None:
        note_a_pick(self.view().window())

    def show_options(self, options: Sequence[tuple[object, str]], current: object) -> None:
        self.values = [value for value, _ in options]
        if (texts := [text for _, text in options]) != self._texts:
            self._texts = texts
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(self.values.index(current) if current in self.values else -1)

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        return QSize(min(hint.width() + 8, theme.px(240)), hint.height())

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(hint.width(), theme.px(80)), hint.height())

    def _shortened(self) -> QStyleOptionComboBox:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        field = QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(QStyle.ComplexControl.CC_ComboBox, option, field, self).width()
        option.currentText = self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideRight, room)
        return option

    def paintEvent(self, event: QPaintEvent) -> None:
        option = self._shortened()
        if option.currentText == self.currentText():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def enterEvent(self, event: QEnterEvent) -> None:
        tip_whole(self, "" if self._shortened().currentText == self.currentText() else self.currentText())
        super().enterEvent(event)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, theme.px(480)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a page must not change the choices that pass under the pointer.
        event.ignore()


@dataclass(frozen=True)
class Command:
    """One line of a menu. `None` in a list of them is a separator."""

    text: str
    run: Callable[[], object]
    shortcut: str = ""
    why_not: str = ""
    checked: bool | None = None  # for a line that is a switch
    id: str = ""  # what it is known by, whatever its text says; each command of the menu bar has one


def add_command(menu: QMenu, command: Command, limit: int = 70) -> QAction:
    """Its line, which does nothing yet. Past `limit` characters, the text is cut short."""
    action = menu.addAction(plain.caption(command.text, limit))
    action.triggered.connect(lambda: note_a_pick(menu))
    if command.checked is not None:
        action.setCheckable(True)
        action.setChecked(command.checked)
    if command.why_not:
        action.setEnabled(False)
        action.setToolTip(plain.tip(command.why_not))
    return action


def fill_menu(menu: QMenu, commands: Sequence[Command | None], call: Callable[[Callable[[], object]], object]) -> None:
    """`call` runs the chosen command, and shows what it refuses."""
    menu.clear()
    menu.setToolTipsVisible(True)
    for command in commands:
        if command is None:
            menu.addSeparator()
        else:
            add_command(menu, command).triggered.connect(lambda _=False, run=command.run: call(run))


def explain(widget: QWidget, hint: str = "", why_not: str = "") -> None:
    """A tooltip or, for a move that is not allowed, the reason; screen readers get the same."""
    widget.setEnabled(not why_not)
    if widget.accessibleDescription() != (description := plain.opening(why_not or hint)):
        widget.setAccessibleDescription(description)
        widget.setToolTip(plain.tip(why_not or hint))


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say it, wherever the focus is."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, plain.opening(text)))
