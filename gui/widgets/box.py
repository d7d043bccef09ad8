"""The words that a form draws itself with. Each call adds one thing to the box, and gives it back.

A control is known by its `name`, which is also what a screen reader says and what a test looks for.
`why_not` switches a control off and gives the reason. `stretch` is its share of the spare room.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QMenu, QScrollArea, QSizePolicy, QWidget

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.container import Container, Shape, W
from panfire.gui.widgets.controls import Button, Choice, Command, Label, explain, fill_menu
from panfire.gui.widgets.die_field import DieField
from panfire.gui.widgets.pips import Bar, Pips
from panfire.gui.widgets.typed import Stepper, TextArea, TextField
from panfire.model.core.dice import Die
from panfire.model.core.log import LogLine, Tone
from panfire.model.core.records import NUMBER_LIMIT

if TYPE_CHECKING:
    from panfire.gui.widgets.form import Form

T = TypeVar("T")
ButtonLook = Literal["", "primary", "small", "quiet", "chip", "tab"]
_Policy = QSizePolicy.Policy


class Box(Container):
    def __init__(self, form: "Form", shape: Shape = "column") -> None:
        super().__init__(shape)
        self.form = form

    # Boxes. Give one a `key` when it comes and goes among others of its shape.

    def _box(self, shape: Shape, key: Hashable, stretch: int, gap: int, look: str = "") -> "Box":
        box = self.keep((shape, look, key), lambda: Box(self.form, shape), stretch)
        box.arrangement.setSpacing(gap)
        return self.form.open(box)

    def column(self, key: Hashable = "", stretch: int = 0, gap: int = 8) -> "Box":
        return self._box("column", key, stretch, gap)

    def row(self, key: Hashable = "", stretch: int = 0, gap: int = 8) -> "Box":
        return self._box("row", key, stretch, gap)

    def flow(self, key: Hashable = "", stretch: int = 0, gap: int = 6) -> "Box":
        """A row that wraps: for chips, dice and buttons of any number."""
        return self._box("flow", key, stretch, gap)

    def grid(self, columns: Sequence[int], key: Hashable = "", gap: int = 8, row_gap: int = 6) -> "Box":
        """Cells filled left to right, with each column's stretch. `space()` leaves a cell empty."""
        box = self._box("grid", (key, len(columns)), 0, gap)
        box.columns = tuple(columns)
        assert isinstance(box.arrangement, QGridLayout)
        box.arrangement.setVerticalSpacing(row_gap)
        for column, stretch in enumerate(columns):
            box.arrangement.setColumnStretch(column, stretch)
        return box

    def card(
        self, title: str = "", stretch: int = 0, look: Literal["card", "result", "well"] = "card", gap: int = 8
    ) -> "Box":
        """A panel. End it with `space()` to keep its contents at the top. Side by side, equal stretches are equal."""
        box = self._box("column", title, stretch, gap, look)
        box.paint_background()
        theme.dress(box, look=look)
        box.arrangement.setContentsMargins(*((10, 7, 10, 7) if look == "well" else (12, 10, 12, 11)))
        if stretch and self.shape == "row":
            box.setSizePolicy(_Policy.Ignored, _Policy.Preferred)
        if title:
            box.label(title, "heading")
        return box

    def scroll_area(self, key: Hashable = "", stretch: int = 1, gap: int = 10) -> "Box":
        """A column that scrolls when it is too tall."""

        def make() -> QScrollArea:
            area = QScrollArea()
            area.setWidgetResizable(True)
            area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            area.setWidget(Box(self.form))
            return area

        box = self.keep(("scroll", key), make, stretch).widget()
        assert isinstance(box, Box)
        box.arrangement.setSpacing(gap)
        return self.form.open(box)

    def space(self, stretch: int = 1) -> None:
        self.wanted.append((None, stretch))

    def rule(self) -> None:
        line = self.keep("rule", QWidget)
        line.setFixedHeight(1)
        theme.dress(line, look="rule")

    def add(self, widget: W, stretch: int = 0) -> W:
        """A widget that the form made and keeps itself, such as a list view or another form."""
        self.wanted.append((widget, stretch))
        return self.form.host(widget)

    # Things to read

    def label(
        self, text: str, style: theme.Style = "body", tone: Tone = "plain", wrap: bool = False, stretch: int = 0
    ) -> Label:
        label = self.keep(("label", style, wrap), Label, stretch)
        label.setText(text)
        label.setWordWrap(wrap)
        label.setFont(theme.font(style))
        theme.dress(label, tone=tone)
        return label

    def note(self, text: str, tone: Tone = "dim", stretch: int = 0) -> Label:
        """Small wrapped text: a hint, the working, or what is wrong."""
        return self.label(text, "small", tone, True, stretch)

    def spans(self, spans: LogLine, style: theme.Style = "body", stretch: int = 0) -> Label:
        """Wrapped text in several tones, built as a log line is."""
        label = self.keep("spans", Label, stretch)
        label.setTextFormat(Qt.TextFormat.RichText)
        label.setWordWrap(True)
        label.setFont(theme.font(style))
        label.setText(plain.marked_up(spans))
        label.setAccessibleName("".join(span.text for span in spans))
        return label

    def badge(self, text: str, tone: Tone = "plain") -> Label:
        label = self.keep("badge", Label)
        label.setText(text)
        label.setFont(theme.font("small"))
        label.setSizePolicy(_Policy.Maximum, _Policy.Fixed)
        theme.dress(label, look="badge", tone=tone)
        return label

    def bar(self, name: str, parts: Sequence[tuple[int, Tone]], whole: int, stretch: int = 0) -> Bar:
        bar = self.keep("bar", Bar, stretch)
        bar.setAccessibleName(name)
        bar.show_parts(parts, whole)
        return bar

    def empty(self, title: str, advice: str) -> "Box":
        """Fills a page that has nothing yet. Gives a centred row for the buttons that say what to do first."""
        box = self.column("empty", stretch=1)
        box.space(2)
        box.label(title, "title").setAlignment(Qt.AlignmentFlag.AlignCenter)
        box.label(advice, tone="dim", wrap=True).setAlignment(Qt.AlignmentFlag.AlignCenter)
        outer = box.row()
        outer.space()
        buttons = outer.row()
        outer.space()
        box.space(3)
        return buttons

    # Controls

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
            button.setSizePolicy(_Policy.Fixed, _Policy.Fixed)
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
        if button.menu() is None:
            button.setMenu(QMenu(button))
        fill_menu(button.menu(), commands, lambda run: self.form.attempt(button, run))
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
