"""The part of a `Box` that adds controls, and hands what the user does with them to the form.

A control is known by its `name`, which is also what a screen reader says and what a test looks for.
`why_not` switches a control off and gives the reason.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QSizePolicy

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.container import Container, Shape, W
from panfire.gui.widgets.controls import Button, Choice, Command, explain, fill_menu
from panfire.gui.widgets.die_field import DieField
from panfire.gui.widgets.pips import Pips
from panfire.gui.widgets.typed import Stepper, TextArea, TextField, typing
from panfire.model.core.dice import Die
from panfire.model.core.log import Tone
from panfire.model.core.records import NUMBER_LIMIT

if TYPE_CHECKING:
    from panfire.gui.widgets.form import Form

T = TypeVar("T")
ButtonLook = Literal["", "primary", "small", "quiet", "chip", "tab"]


class ControlBox(Container):
    def __init__(self, form: "Form", shape: Shape = "column") -> None:
        super().__init__(shape)
        self.form = form

    def _control(
        self,
        kind: str,
        name: str,
        make: Callable[[Callable[..., None]], W],
        handler: Callable[..., object],
        stretch: int,
    ) -> W:
        def made() -> W:
            widget = make(lambda *values: self.form.handle(widget, *values))
            widget.setAccessibleName(name)
            return widget

        return self.form.bind(self.keep((kind, name), made, stretch), handler)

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
    ) -> Button:
        """With an icon and no text, it needs a `name`."""

        def make(fire: Callable[..., None]) -> Button:
            button = Button()
            button.clicked.connect(lambda: fire())
            return button

        button = self._control("button", name or text, make, on_click, stretch)
        button.setText(plain.caption(text))
        button.setFont(theme.font("strong" if look == "primary" else "small" if look in ("chip", "small") else "body"))
        if icon:
            ink = "faint" if why_not else "panel" if look == "primary" else "text" if text or not look else "dim"
            button.setIcon(theme.icon(icon, ink, spaced=bool(text)))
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
            menu.aboutToShow.connect(typing.flush)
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
        def make(fire: Callable[..., None]) -> QCheckBox:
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
    ) -> Choice:
        """A drop-down of (value, text). It shows the placeholder while `current` is none of the values."""

        def make(fire: Callable[..., None]) -> Choice:
            choice = Choice()
            choice.activated.connect(lambda index: fire(choice.values[index]))
            return choice

        choice = self._control("choice", name, make, on_pick, stretch)
        choice.setPlaceholderText(placeholder)
        choice.show_options(options, current)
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
    ) -> TextField:
        """One line, handed on as it is typed. Commit it with a `merge` key, so that it is one undo step."""
        field = self._control("text", name, TextField, on_edit, stretch if self.shape == "row" else 0)
        field.setPlaceholderText(placeholder)
        field.setFont(theme.font("title" if title else "body"))
        theme.dress(field, look="title" if title else "")
        field.show_value(value)
        return field

    def text_area(
        self, name: str, value: str, on_edit: Callable[[str], object], placeholder: str = "", lines: int = 4
    ) -> TextArea:
        area = self._control("area", name, TextArea, on_edit, 0)
        area.lines = lines
        area.setPlaceholderText(placeholder)
        area.show_value(value)
        return area

    def entry(self, name: str, on_enter: Callable[[str], object], placeholder: str = "", stretch: int = 1) -> QLineEdit:
        """A line that adds something on Enter, and then empties, unless `on_enter` raises or gives False."""

        def make(fire: Callable[..., None]) -> QLineEdit:
            field = QLineEdit()
            field.returnPressed.connect(lambda: fire())
            return field

        def enter() -> None:
            if field.text().strip() and on_enter(field.text().strip()) is not False:
                field.clear()

        field = self._control("entry", name, make, enter, stretch if self.shape == "row" else 0)
        field.setPlaceholderText(placeholder or name)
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
    ) -> Stepper:
        stepper = self._control("number", name, Stepper, on_change, 0)
        stepper.signed = signed
        stepper.setFont(theme.font("strong"))
        stepper.show_value(value, low, high)
        explain(stepper, name, why_not)
        return stepper

    def pips(
        self, name: str, value: int, count: int, on_change: Callable[[int], object], low: int = 0, size: int = 19
    ) -> Pips:
        def make(fire: Callable[..., None]) -> Pips:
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

        def make(fire: Callable[..., None]) -> DieField:
            return DieField(fire, self.form.advance)

        def handle(roll: bool) -> object:
            return on_roll() if roll else on_face(field.face())

        field = self._control(f"die {die.slot}", die.label, make, handle, 0)
        field.show_die(die, tone, big, names or {})
        return field
