"""The part of a `Box` that adds controls, and hands what the user does with them to the form.

A control's `name` is what a screen reader says and what a test looks for, and may be a user's words. One that code
must find again is given an `id`.
`why_not` switches a control off and gives the reason.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.container import Container, Shape, W
from panfire.gui.widgets.controls import Button, Choice, Command, explain, fill_menu
from panfire.gui.widgets.die_field import DieField
from panfire.gui.widgets.pips import Pips
from panfire.gui.widgets.second_click import REPEATS
from panfire.gui.widgets.typed import EntryField, Stepper, TextArea, TextField
from panfire.model.core.dice import Die
from panfire.model.core.log import Tone
from panfire.model.core.records import NUMBER_LIMIT

if TYPE_CHECKING:
    from panfire.gui.widgets.form import Form

T = TypeVar("T")
_Area = TypeVar("_Area", bound=TextArea)
ButtonLook = Literal["", "primary", "small", "quiet", "chip", "tab", "target"]
_BUTTON_STYLES: dict[str, theme.Style] = {"primary": "strong", "chip": "small", "small": "small", "target": "small"}


class ControlBox(Container):
    def __init__(self, form: "Form", shape: Shape = "column") -> None:
        super().__init__(shape)
        self.form = form
        self.path = ""  # the keys of the boxes that it is in

    def _draft_key(self, name: str) -> str:
        return f"{self.form.subject}{self.path}/{name}"

    def _control(
        self,
        kind: str,
        name: str,
        make: Callable[[Callable[..., bool]], W],
        handler: Callable[..., object],
        stretch: int,
        id: str = "",
    ) -> W:
        def made() -> W:
            widget = make(lambda *values: self.form.handle(widget, *values))
            widget.setObjectName(id)
            return widget

        control = self.keep((kind, id, "" if id else name), made, stretch)
        if control.accessibleName() != name:
            control.setAccessibleName(name)
        return self.form.bind(control, handler)

    def button(
        self,
        text: str,
        on_click: Callable[[], object],
        look: ButtonLook = "",
        *,
        icon: str = "",
        name: str = "",
        hint: str = "",
        why_not: str = "",
        stretch: int = 0,
        id: str = "",
        repeats: bool = False,
    ) -> Button:
        """With an icon and no text, it needs a `name`. Unless it `repeats`, a double click presses it once."""

        def make(fire: Callable[..., bool]) -> Button:
            button = Button()
            button.clicked.connect(lambda: fire())
            return button

        button = self._control("button", name or text, make, on_click, stretch, id)
        button.setText(plain.caption(text))
        button.setProperty(REPEATS, repeats)
        button.setFont(theme.font(_BUTTON_STYLES.get(look, "body")))
        if icon:
            ink = "faint" if why_not else "panel" if look == "primary" else "text" if text or not look else "dim"
            picture = theme.icon(icon, ink, spaced=bool(text))
            if picture.cacheKey() != button.icon().cacheKey():  # even the same one would have it laid out again
                button.setIcon(picture)
            button.setIconSize(QSize(theme.px(20 if text else 15), theme.px(15)))
        if self.shape != "column" and not stretch:
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        theme.dress(button, look=look)
        explain(button, hint or (name if not text else text if len(text) > plain.CAPTION_LIMIT else ""), why_not)
        return button

    def chip(
        self, text: str, on: bool, on_toggle: Callable[[bool], object], tone: Tone = "plain", **options: Any
    ) -> Button:
        """A pill that is on or off. It takes a button's options."""
        options.setdefault("name", text)
        chip = self.button(f"✓ {text}" if on else text, lambda: on_toggle(not on), "chip", **options)
        chip.setCheckable(True)
        chip.setChecked(on)
        theme.dress(chip, tone=tone)
        return chip

    def tabs(self, options: Sequence[tuple[T, str]], current: T, on_pick: Callable[[T], object]) -> None:
        for value, text in options:
            tab = self.button(text, lambda value=value: on_pick(value), "tab")  # type: ignore[misc]
            tab.setCheckable(True)
            tab.setChecked(value == current)

    def menu(self, text: str, commands: Sequence[Command | None], look: ButtonLook = "", **options: Any) -> Button:
        """A button that drops a menu. It takes a button's options."""
        button = self.button(text, lambda: None, look, **options)
        button.commands = commands
        if button.menu() is None:
            menu = QMenu(button)
            button.setMenu(menu)
            # Filled as it opens: a page is drawn far more often than its menus are used.
            menu.aboutToShow.connect(lambda: self.form.freshen(button))
            menu.aboutToShow.connect(lambda: fill_menu(menu, button.commands, partial(self.form.attempt, button)))
        return button

    def check(
        self,
        text: str,
        on: bool,
        on_toggle: Callable[[bool], object],
        name: str = "",
        hint: str = "",
        why_not: str = "",
    ) -> QCheckBox:
        def make(fire: Callable[..., bool]) -> QCheckBox:
            check = QCheckBox()
            check.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            check.clicked.connect(lambda: fire())
            return check

        check = self._control("check", name or text, make, lambda: on_toggle(not on), 0)
        check.setText(plain.caption(text, 70))
        check.setChecked(on)
        explain(check, hint, why_not)
        return check

    def choice(
        self,
        name: str,
        options: Sequence[tuple[T, str]],
        current: T,
        on_pick: Callable[[T], object],
        stretch: int = 0,
        placeholder: str = "",
        why_not: str = "",
        id: str = "",
    ) -> Choice:
        """A drop-down of (value, text). It shows the placeholder while `current` is none of the values."""

        def make(fire: Callable[..., bool]) -> Choice:
            choice = Choice()
            choice.activated.connect(lambda index: fire(choice.values[index]))
            return choice

        choice = self._control("choice", name, make, on_pick, stretch, id)
        choice.setPlaceholderText(placeholder)
        choice.show_options(options, current)
        if placeholder:
            theme.dress(choice, tone="dim" if choice.currentIndex() < 0 else "plain")
        explain(choice, why_not=why_not)
        return choice

    def text(
        self,
        name: str,
        value: str,
        on_edit: Callable[[str], object],
        placeholder: str = "",
        stretch: int = 1,
        title: bool = False,
        id: str = "",
    ) -> TextField:
        """One line, handed on as it is typed. Commit it with a `merge` key, so that it is one undo step."""
        drafts, key = self.form.drafts, self._draft_key(id or name)
        handler = partial(drafts.hand_on, key, value, on_edit)
        field = self._control("text", name, TextField, handler, stretch if self.shape == "row" else 0, id)
        field.show_hint(placeholder)
        field.setFont(theme.font("title" if title else "body"))
        theme.dress(field, look="title" if title else "")
        field.show_value(drafts.shown(key, value))
        return field

    def text_area(
        self,
        name: str,
        value: str,
        on_edit: Callable[[str], object],
        placeholder: str = "",
        lines: int = 4,
        id: str = "",
    ) -> TextArea:
        area = self.own_area(name, TextArea, value, on_edit, placeholder, id)
        area.lines = lines
        return area

    def own_area(
        self,
        name: str,
        make: Callable[[Callable[[str], object]], _Area],
        value: str,
        on_edit: Callable[[str], object],
        placeholder: str = "",
        id: str = "",
        stretch: int = 0,
    ) -> _Area:
        """As `text_area`, of some subclass."""
        drafts, key = self.form.drafts, self._draft_key(id or name)
        area = self._control("area", name, make, partial(drafts.hand_on, key, value, on_edit), stretch, id)
        area.setPlaceholderText(placeholder)
        area.show_value(drafts.shown(key, value))
        return area

    def draft_area(self, name: str, key: str, placeholder: str = "", lines: int = 4, id: str = "") -> TextArea:
        """Text that is kept as the draft `key`, until the form makes something of it."""
        drafts = self.form.drafts
        area = self.text_area(name, drafts.read(key), partial(drafts.keep, key), placeholder, lines, id)
        area.undoes_itself = True
        return area

    def entry(
        self,
        name: str,
        on_enter: Callable[[str], object],
        placeholder: str = "",
        stretch: int = 1,
        id: str = "",
        each_line: bool = True,
    ) -> EntryField:
        """A line that adds something on Enter, and then empties, unless `on_enter` raises or gives False."""
        drafts, key = self.form.drafts, self._draft_key(id or name)

        def make(fire: Callable[..., bool]) -> EntryField:
            # Kept without the form, which may have dropped the line by then.
            line = EntryField(fire, lambda text: drafts.hand_on(key, drafts.read(key), partial(drafts.keep, key), text))
            line.returnPressed.connect(self.form.keep_focus_in_sight)  # what it adds may push it down
            return line

        field = self._control(f"entry {key}", name, make, on_enter, stretch if self.shape == "row" else 0, id)
        field.each_line = each_line
        field.show_hint(placeholder or name)
        field.show_value(drafts.shown(key, drafts.read(key)))
        return field

    def number(
        self,
        name: str,
        value: int,
        on_change: Callable[[int], object],
        low: int = 0,
        high: int = NUMBER_LIMIT,
        signed: bool = False,
        why_not: str = "",
        id: str = "",
    ) -> Stepper:
        """If it cannot be negative, it takes a change too: -5, +2d4."""
        stepper = self._control("number", name, Stepper, on_change, 0, id)
        stepper.signed = signed
        stepper.setFont(theme.font("strong"))
        self.prepare_number(stepper)
        stepper.show_value(value, low, high)
        explain(stepper, name, why_not)
        return stepper

    def prepare_number(self, stepper: Stepper, stops: bool = False) -> None:
        stepper.stops, stepper.rng, stepper.tell = stops, self.form.rng, partial(self.form.tell, stepper)

    def pips(
        self, name: str, value: int, count: int, on_change: Callable[[int], object], low: int = 0, size: int = 19
    ) -> Pips:
        def make(fire: Callable[..., bool]) -> Pips:
            pips = Pips()
            pips.valueChanged.connect(lambda value: fire(value))
            return pips

        pips = self._control("pips", name, make, on_change, 0)
        pips.show_value(value, low, count, size)
        return pips

    def die(
        self,
        die: Die,
        on_face: Callable[[int | None], object],
        on_roll: Callable[[], object],
        tone: Tone = "plain",
        big: bool = False,
        names: Mapping[int, str] | None = None,
    ) -> DieField:
        """`names` lets a face be typed by its first letter. A face that the die lacks is refused beside it."""

        def make(fire: Callable[..., bool]) -> DieField:
            return DieField(fire, self.form.advance)

        def handle(roll: bool) -> None:
            if roll:
                on_roll()
            else:
                field.hand_face_to(on_face)

        field = self._control(f"die {die.slot}", die.label, make, handle, 0)
        field.side = self.form.die_side
        field.show_die(die, tone, big, names or {})
        return field
