"""The words that a form draws itself with. Each call adds one thing to the box, and gives it back.

The words for buttons and fields are in `control_box.py`. `stretch` is a thing's share of the spare room.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QScrollArea, QSizePolicy, QWidget

from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.container import Shape, W
from panfire.gui.widgets.control_box import ControlBox
from panfire.gui.widgets.controls import Label
from panfire.gui.widgets.flow import FlowLayout
from panfire.gui.widgets.pips import Bar
from panfire.model.core.log import LogLine, Tone, line_text

_Policy = QSizePolicy.Policy
_DEEPEST = 8  # boxes within boxes


class Box(ControlBox):
    unnamed_card: "Box | None" = None  # the card that it is in, which a screen reader knows by its first heading
    must_be_seen = False  # before a roll is applied

    # Boxes. Give one a `key` when it comes and goes among others of its shape.

    def _box(self, shape: Shape, key: Hashable, stretch: int, gap: int, look: str = "") -> "Box":
        box = self.keep((shape, look, key), lambda: Box(self.form, shape), stretch)
        return self._open(box, key, gap)

    def _open(self, box: "Box", key: Hashable, gap: int) -> "Box":
        box.set_gap(gap)
        box.path = f"{self.path}/{key}" if key else self.path
        box.unnamed_card = self.unnamed_card
        return self.form.open(box)

    def part(
        self, key: Hashable, inputs: object, draw: Callable[["Box"], object], stretch: int = 0, gap: int = 8
    ) -> None:
        """A column that is not drawn again while `inputs`, which must cover all that it shows, stay equal."""
        box = self.keep(("part", key), lambda: Box(self.form), stretch)
        self.form.draw_part(box, inputs, lambda: draw(self._open(box, key, gap)))

    def column(self, key: Hashable = "", stretch: int = 0, gap: int = 8) -> "Box":
        return self._box("column", key, stretch, gap)

    def row(self, key: Hashable = "", stretch: int = 0, gap: int = 8) -> "Box":
        return self._box("row", key, stretch, gap)

    def flow(self, key: Hashable = "", stretch: int = 0, gap: int = 6) -> "Box":
        """A row that wraps: for chips, dice and buttons of any number."""
        box = self._box("flow", key, stretch, gap)
        assert isinstance(box.arrangement, FlowLayout)
        box.arrangement.centred = self.shape == "row"
        return box

    def grid(self, columns: Sequence[int], key: Hashable = "", gap: int = 8, row_gap: int = 6) -> "Box":
        """Cells filled left to right, with each column's stretch. `space()` leaves a cell empty."""
        box = self._box("grid", (key, len(columns)), 0, gap)
        assert isinstance(box.arrangement, QGridLayout)
        if (box.columns, box.arrangement.verticalSpacing()) != (tuple(columns), row_gap):
            box.columns = tuple(columns)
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
        box.unnamed_card = box if look != "well" else None
        if title:
            box.label(title, "heading")
        return box

    def consequence(self, gap: int = 8) -> "Box":
        """A well for what a roll brings about, such as a Wound, which the GM must see before applying it."""
        well = self.card(look="well", gap=gap)
        well.must_be_seen = True
        return well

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
        return self._open(box, key, gap)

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

    def _label(self, key: Hashable, stretch: int = 0) -> Label:
        """A new one for each text size, since Qt gives a label its first font back whenever its form moves."""
        return self.keep((key, theme.current.scale), Label, stretch)

    def label(
        self, text: str, style: theme.Style = "body", tone: Tone = "plain", wrap: bool = False, stretch: int = 0
    ) -> Label:
        label = self._label(("label", style, wrap), stretch)
        label.setText(text)
        label.setWordWrap(wrap)
        label.setFont(theme.font(style))
        theme.dress(label, tone=tone)
        if style in ("heading", "strong") and (card := self.unnamed_card) and card.unnamed_card:
            card.setAccessibleName(f"{text} section")
            card.unnamed_card = None
        return label

    def note(self, text: str, tone: Tone = "dim", stretch: int = 0) -> Label:
        """Small wrapped text: a hint, the working, or what is wrong."""
        return self.label(text, "small", tone, True, stretch)

    def spans(self, spans: LogLine, style: theme.Style = "body", stretch: int = 0) -> Label:
        """Wrapped text in several tones, built as a log line is."""
        label = self._label("spans", stretch)
        label.setTextFormat(Qt.TextFormat.RichText)
        label.setWordWrap(True)
        label.setFont(theme.font(style))
        label.setText(plain.marked_up(spans))
        label.setAccessibleName(line_text(spans))
        return label

    def badge(self, text: str, tone: Tone = "plain") -> Label:
        label = self._label("badge")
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


def wanted_height(widget: QWidget, width: int) -> int:
    return widget.heightForWidth(width) if widget.hasHeightForWidth() else max(widget.sizeHint().height(), 0)


def scroll_to_result(form: QWidget) -> None:
    """With large text, the result's card may be out of sight. One too tall shows what must be seen in it."""
    area = form.findChild(QScrollArea)
    for _ in range(_DEEPEST if theme.is_large() else 0):  # Qt makes room for the new dice a level at a time
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    if area and area.verticalScrollBar().maximum():
        for card in area.findChildren(Box):
            if card.property("look") == "result" and card.isVisible():
                for shown in [card] if card.height() < area.height() else _must_be_seen(card):
                    area.ensureWidgetVisible(shown, 0, 0)


def _must_be_seen(card: Box) -> list[Box]:
    """From the bottom up, so that the top one is in sight even if they do not all fit."""
    parts = [one for one in card.findChildren(Box) if one.must_be_seen and one.isVisible()]
    return sorted(parts, key=lambda one: one.mapTo(card, QPoint()).y(), reverse=True)
