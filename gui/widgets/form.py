"""A page or panel that says what it should show, and has its widgets brought into line.

Records are immutable, so a form has one method for showing them, `draw`, and no second one for keeping up with
changes. Widgets are reused by name, which keeps the focus and whatever is being typed. Lists that can grow long
are item views, which a form holds through `Box.add`.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.container import W, move_aside
from panfire.gui.widgets.controls import announce
from panfire.gui.widgets.die_field import DieField
from panfire.gui.widgets.drafts import Drafts
from panfire.gui.widgets.list_model import PagedModel
from panfire.gui.widgets.retries import try_later
from panfire.gui.widgets.tab_order import TabOrdered, ancestors
from panfire.gui.widgets.typed import typing
from panfire.model.core.errors import PanfireError, StorageError
from panfire.model.core.log import Tone

_RNG = Random()


class _Part(NamedTuple):
    """What a part of a form was last drawn from, and the controls that it made."""

    inputs: object
    stops: list[QWidget]
    handlers: dict[QWidget, Callable[..., object]]


class _Remark(NamedTuple):
    control: QWidget
    text: str
    tone: Tone


def _paged(widget: QWidget) -> PagedModel[object] | None:
    rows = widget.model() if isinstance(widget, QAbstractItemView) else None
    return rows if isinstance(rows, PagedModel) else None


def _scroll_to(widget: QWidget) -> None:
    for area in ancestors(widget):
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(widget)


def _scroll_to_new(widget: QWidget) -> None:
    """Each box around it must first make room, and Qt would do that a level at a time."""
    for box in ancestors(widget):
        QApplication.sendPostedEvents(box, QEvent.Type.LayoutRequest)
    _scroll_to(widget)


class Form(TabOrdered):
    """It draws itself when first shown, after each of its own handlers, and on `refresh`.

    A `PanfireError` from a handler is shown under the control that caused it. If the file cannot be read for
    drawing, the form says so, and tries again until it can.
    """

    margins = (0, 0, 0, 0)
    gap = 10
    die_side = 32

    def __init__(self) -> None:
        super().__init__()
        self._root = Box(self)
        self._boxes: list[Box] = []
        self._handlers: dict[QWidget, Callable[..., object]] = {}
        self._stops: list[QWidget] = []
        self._guests: set[QWidget] = set()
        self._remark: _Remark | None = None
        self._parts: dict[Box, _Part] = {}
        self._drawn_parts: dict[Box, _Part] = {}
        self._passed_over: set[QWidget] = set()  # the controls whose handlers know older records
        self.drafts = Drafts()
        self._stale = True
        self._why_undrawn = ""
        self._busy = 0
        self._afterwards: list[Callable[[], object]] = []
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*self.margins)
        layout.addWidget(self._root)
        theme.current.changed.connect(self._draw_whole)

    def draw(self, ui: Box) -> None:
        raise NotImplementedError

    @property
    def subject(self) -> str:
        """Tells its drafts from those of other forms, and of this form when it shows something else."""
        return type(self).__name__

    @property
    def rng(self) -> Random:
        """For dice that are typed into a number field."""
        return _RNG

    def refresh(self) -> None:
        """Draw again: now if it can be seen, or else when it next is."""
        self._stale = True
        if self.isVisible():
            self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def deleteLater(self) -> None:
        move_aside(self)
        super().deleteLater()

    def control(self, id: str) -> QWidget | None:
        return next((stop for stop in self._stops if stop.objectName() == id), None)

    def focus(self, id: str, select: bool = False) -> None:
        """Give the keyboard to a control. From a handler, it may be one that is about to be drawn."""
        self.after_drawing(lambda: self._give_focus(self.control(id), select))

    def find_control(self, name: str) -> QWidget | None:
        return next((stop for stop in self._stops if stop.accessibleName() == name), None)

    def focus_on(self, name: str) -> None:
        """As `focus`, by name. Prefer that: a user's own words may be the same as a control's."""
        self.after_drawing(lambda: self._give_focus(self.find_control(name)))

    def keep_focus_in_sight(self) -> None:
        """Once a change of size has been laid out."""
        if focused := self.focusWidget():
            QTimer.singleShot(0, focused, partial(_scroll_to_new, focused))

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
        if field is not None and self._remark and self._remark.control is field:
            field.selectAll()
            return True
        dice = [stop for stop in self._stops if isinstance(stop, DieField)]
        start = dice.index(field) + 1 if field in dice else 0
        for other in dice[start:] + dice[:start]:
            if other.die.face is None and not other.begun and other.isEnabled():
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
        if guest not in self._guests and (rows := _paged(guest)):
            rows.trouble_changed.connect(self.refresh, Qt.ConnectionType.UniqueConnection)
        self._guests.add(guest)
        self._stops.append(guest)
        return guest

    def draw_part(self, box: Box, inputs: object, draw: Callable[[], object]) -> None:
        part = self._parts.get(box)
        if part and part.inputs == inputs:
            self._stops += part.stops
            self._handlers |= part.handlers
            self._passed_over.update(part.stops)
        else:
            first = len(self._stops)
            draw()
            stops = self._stops[first:]
            part = _Part(inputs, stops, {stop: self._handlers[stop] for stop in stops if stop in self._handlers})
        self._drawn_parts[box] = part

    def pass_over(self) -> None:
        """In place of `refresh`, when the records have changed and nothing that the form shows has."""
        self._passed_over.update(self._stops)

    def freshen(self, control: QWidget) -> bool:
        """Before a control acts: its handler must see the records as they now are. False if typing was refused."""
        accepted = typing.flush()
        if control in self._passed_over:
            self._draw_whole()
        return accepted

    def handle(self, control: QWidget, *values: object) -> bool:
        """Says whether the control's handler took it."""
        if not self.freshen(control):
            self._draw_whole()  # a switch has moved, and must go back
            return False
        handler, results = self._handlers.get(control), []
        if handler:
            self.attempt(control, lambda: results.append(handler(*values)))
        return bool(results) and results[0] is not False

    def attempt(self, control: QWidget, run: Callable[[], object]) -> None:
        typing.flush()
        self._forget_parts(control)
        self._remark = None
        self._busy += 1
        try:
            run()
        except PanfireError as error:
            self.tell(control, str(error), "bad")
        finally:
            self._busy -= 1
            self.refresh()

    def tell(self, control: QWidget, text: str, tone: Tone) -> None:
        """A line under a control, until the next thing that the user does here."""
        self._forget_parts(control)
        self._remark = _Remark(control, text, tone)
        announce(control, text)
        self.refresh()

    def forget_remark(self) -> None:
        """When the control that it was about has been closed by a key."""
        self._remark = None
        self._draw_whole()

    # Drawing

    def _forget_parts(self, control: QWidget) -> None:
        """Those that hold this control or the last remark, since they show more than their inputs say."""
        touched = {control, self._remark.control} if self._remark else {control}
        self._parts = {box: part for box, part in self._parts.items() if touched.isdisjoint(part.stops)}

    def _draw_whole(self) -> None:
        self._parts = {}
        self.refresh()

    def _catch_up(self) -> None:
        while self._stale and not self._busy:
            self._stale = False
            self._busy += 1
            try:
                self._draw()
                self._why_undrawn = ""
            except StorageError as error:
                self._draw_why_not(str(error))
            finally:
                self._busy -= 1
        while self._afterwards and not self._busy:
            self._afterwards.pop(0)()

    def _draw_why_not(self, trouble: str) -> None:
        for box in self._boxes:
            box.finish()  # as far as it got, so that nothing is left half made
        self._parts, self._remark = {}, None
        self._draw_with(lambda ui: ui.empty("This cannot be shown yet", f"{trouble} Panfire keeps trying."))
        if trouble != self._why_undrawn:
            announce(self, trouble)
        self._why_undrawn = trouble
        try_later(self, self.refresh)

    def _draw(self) -> None:
        self._draw_with(self.draw)

    def _draw_with(self, draw: Callable[[Box], object]) -> None:
        focused = QApplication.focusWidget() or self
        had_focus = focused if focused in self._stops else None
        self._boxes, self._handlers, self._stops = [], {}, []
        self._drawn_parts, self._passed_over = {}, set()
        if self._remark:
            self._forget_parts(self._remark.control)
        self._root.set_gap(self.gap)
        draw(self.open(self._root))
        for trouble in {rows.trouble for stop in self._guests if (rows := _paged(stop)) and rows.trouble}:
            self._root.note(f"{trouble} The list will catch up.", "warning")
        self._parts = self._drawn_parts
        self._show_remark()
        leaving = self._guests.difference(self._stops)
        lost = had_focus is not None and (had_focus not in self._stops or not had_focus.isEnabled())
        if lost or any(guest.isAncestorOf(focused) for guest in leaving):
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
            id = had_focus.objectName()
            self._give_focus(self.control(id) if id else self.find_control(had_focus.accessibleName()))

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

    def _show_remark(self) -> None:
        if self._remark is None:
            return
        child, text, tone = self._remark
        if child not in self._stops:
            self._root.note(text, tone)
            return
        for box in ancestors(child):
            if isinstance(box, Box) and box.shape == "column":
                note = box.note(text, tone)
                QTimer.singleShot(0, note, partial(_scroll_to_new, note))
                at = next(at for at, (widget, _) in enumerate(box.wanted) if widget is child)
                box.wanted.insert(at + 1, box.wanted.pop())
                return
            child = box

    def _give_focus(self, control: QWidget | None, select: bool = False) -> None:
        if control is None:
            return
        control.setFocus()
        if isinstance(control, QLineEdit):
            control.end(False)
            if select:
                control.selectAll()
        _scroll_to(control)
