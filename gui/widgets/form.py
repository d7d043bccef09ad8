"""A page or panel that says what it should show, and has its widgets brought into line.

Records are immutable, so a form has one method for showing them, `draw`, and no second one for keeping up with
changes. Widgets are reused by name, which keeps the focus and whatever is being typed. Lists that can grow long
are item views, which a form holds through `Box.add`.
"""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.container import W
from panfire.gui.widgets.die_field import DieField
from panfire.gui.widgets.tab_order import TabOrdered, ancestors
from panfire.gui.widgets.typed import typing
from panfire.model.core.errors import PanfireError


class Form(TabOrdered):
    """It draws itself when first shown, after each of its own handlers, and on `refresh`.

    A `PanfireError` from a handler is shown under the control that caused it.
    """

    margins = (0, 0, 0, 0)
    gap = 10

    def __init__(self) -> None:
        super().__init__()
        self._root = Box(self)
        self._boxes: list[Box] = []
        self._handlers: dict[QWidget, Callable[..., object]] = {}
        self._stops: list[QWidget] = []
        self._guests: set[QWidget] = set()
        self._problem: tuple[QWidget, str] | None = None
        self._stale = True
        self._busy = 0
        self._afterwards: list[Callable[[], object]] = []
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*self.margins)
        layout.addWidget(self._root)
        theme.current.changed.connect(self.refresh)

    def draw(self, ui: Box) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """Draw again: now if it can be seen, or else when it next is."""
        self._stale = True
        if self.isVisible():
            self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def find_control(self, name: str) -> QWidget | None:
        return next((stop for stop in self._stops if stop.accessibleName() == name), None)

    def focus_on(self, name: str) -> None:
        """Give the keyboard to the control of this name. From a handler, it may be one that is about to be drawn."""
        self.after_drawing(lambda: self._give_focus(self.find_control(name)))

    def after_drawing(self, run: Callable[[], object]) -> None:
        """Run it now or, from a handler, once the form has drawn what the handler did."""
        self._afterwards.append(run)
        if self.isVisible():
            self._catch_up()

    def take_keyboard(self) -> None:
        """Called when the form becomes the window's page or task."""
        self.setFocus()

    def focusNextPrevChild(self, next: bool) -> bool:
        if self.hasFocus() and (stops := [stop for stop in self.tab_stops() if stop.isEnabled()]):
            stops[0].setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().focusNextPrevChild(next)

    def advance(self, field: DieField | None = None) -> bool:
        """Move on to the next die that has no face. Says whether the keyboard is now on a die that needs one."""
        if field is not None and self._problem and self._problem[0] is field:
            field.selectAll()
            return True
        dice = [stop for stop in self._stops if isinstance(stop, DieField)]
        start = dice.index(field) + 1 if field in dice else 0
        for other in dice[start:] + dice[:start]:
            if other.die.face is None and other.isEnabled():
                self._give_focus(other)
                return True
        return False

    # What boxes call

    def open(self, box: Box) -> Box:
        box.begin()
        self._boxes.append(box)
        return box

    def bind(self, control: W, handler: Callable[..., object]) -> W:
        self._handlers[control] = handler
        self._stops.append(control)
        return control

    def host(self, guest: W) -> W:
        self._guests.add(guest)
        self._stops.append(guest)
        return guest

    def handle(self, control: QWidget, *values: object) -> None:
        # Typing goes first, and redraws, so that the handler looked up below sees the records as they now are.
        typing.flush()
        if handler := self._handlers.get(control):
            self.attempt(control, lambda: handler(*values))

    def attempt(self, control: QWidget, run: Callable[[], object]) -> None:
        typing.flush()
        self._problem = None
        self._busy += 1
        try:
            run()
        except PanfireError as error:
            self._problem = (control, str(error))
        finally:
            self._busy -= 1
            self.refresh()

    # Drawing

    def _catch_up(self) -> None:
        while self._stale and not self._busy:
            self._stale = False
            self._busy += 1
            try:
                self._draw()
            finally:
                self._busy -= 1
        while self._afterwards and not self._busy:
            self._afterwards.pop(0)()

    def _draw(self) -> None:
        focused = QApplication.focusWidget() or self
        had_focus = focused if focused in self._stops else None
        self._boxes, self._handlers, self._stops = [], {}, []
        self._root.arrangement.setSpacing(self.gap)
        self.draw(self.open(self._root))
        self._show_problem()
        leaving = self._guests.difference(self._stops)
        if (had_focus and had_focus not in self._stops) or any(guest.isAncestorOf(focused) for guest in leaving):
            # Left to itself, Qt would hand the focus to some neighbour, where the next key would press it.
            self.setFocus()
        for guest in leaving:
            guest.setParent(self)
            guest.hide()
        self._guests -= leaving
        for box in reversed(self._boxes):
            box.finish()
        # Left alone, Qt would lay out one level of boxes at a time, and paint between them.
        for box in reversed(self._boxes):
            box.arrangement.activate()
        if had_focus is not None and had_focus not in self._stops:
            self._give_focus(self.find_control(had_focus.accessibleName()))

    def tab_stops(self) -> list[QWidget]:
        """The controls in reading order, which need not be the order that they were drawn in."""
        return [stop for stop in self._in_order(self._root) if stop.focusPolicy() != Qt.FocusPolicy.NoFocus]

    def _in_order(self, widget: QWidget | None) -> list[QWidget]:
        if isinstance(widget, Box):
            return [stop for child, _ in widget.wanted for stop in self._in_order(child)]
        if isinstance(widget, QScrollArea) and isinstance(widget.widget(), Box):
            return self._in_order(widget.widget())
        if isinstance(widget, TabOrdered):
            return widget.tab_stops()
        return [] if widget is None else [widget]

    def _show_problem(self) -> None:
        if self._problem is None:
            return
        child, text = self._problem
        if child not in self._stops:
            self._root.note(text, "bad")
            return
        for box in ancestors(child):
            if isinstance(box, Box) and box.shape == "column":
                box.note(text, "bad")
                at = next(at for at, (widget, _) in enumerate(box.wanted) if widget is child)
                box.wanted.insert(at + 1, box.wanted.pop())
                return
            child = box

    def _give_focus(self, control: QWidget | None) -> None:
        if control is None:
            return
        control.setFocus()
        if isinstance(control, QLineEdit):
            control.end(False)
        for area in ancestors(control):
            if isinstance(area, QScrollArea):
                area.ensureWidgetVisible(control)
