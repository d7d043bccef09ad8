"""What holds on every screen of both games: names for screen readers, room for everything, and text that stays text."""

from itertools import combinations, takewhile

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAccessible, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
)
from shiboken6 import isValid

from panfire.gui.pages.preferences import TEXT_SIZES
from panfire.gui.printing.dialog import PrintForm
from panfire.gui.shell.middle import Middle
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Button
from panfire.gui.widgets.die_field import DieField
from panfire.gui.widgets.pips import Pips
from panfire.gui.widgets.tab_order import ancestors
from panfire.gui.widgets.typed import TextArea, TextField, typing
from panfire.model.core.change import Change
from panfire.model.peril.state import Casting
from panfire.model.systems import SYSTEMS
from tests.support.detours import detours, in_front
from tests.support.tour import tour

MARKUP = "<b>R&D</b><img src=x>"


def controls(app):
    inner = (QAbstractSpinBox, QComboBox)
    return [
        widget
        for widget in app.visible()
        if widget.focusPolicy() != Qt.FocusPolicy.NoFocus
        and not isinstance(widget.parentWidget(), inner)
        and not isinstance(widget, QHeaderView)
        and not widget.focusProxy()
    ]


def unnamed(app, shown=None):
    for widget in shown or controls(app):
        reader = QAccessible.queryAccessibleInterface(widget)
        has_role = reader.role() not in (QAccessible.Role.NoRole, QAccessible.Role.Client)
        if not (widget.accessibleName() and has_role):
            yield f"{type(widget).__name__} “{widget.accessibleName()}” has no name or no role"
        if isinstance(widget, Pips) and reader.valueInterface().currentValue() != widget.value():
            yield f"“{widget.accessibleName()}” has no value"
        if isinstance(widget, DieField) and reader.text(QAccessible.Text.Value) != str(widget.die.face or ""):
            yield f"“{widget.accessibleName()}” has no value"


def out_of_reach(app, shown=None):
    orders = [app.window.workspace, *app.visible(PrintForm)]
    stops = [stop for order in orders for stop in order.tab_stops()]
    stops = {stop for stop in stops if stop.focusPolicy().value & Qt.FocusPolicy.TabFocus.value}
    missed = [
        widget for widget in shown or controls(app) if widget not in stops and stops.isdisjoint(ancestors(widget))
    ]
    return [f"Tab misses “{widget.accessibleName()}”" for widget in missed]


def fits_its_parent(widget):
    return widget.parentWidget().rect().contains(widget.geometry())


def does_not_scroll(widget):
    return not isinstance(widget.parentWidget().parentWidget(), QScrollArea)


def cramped(app, shown=None):
    for area in app.visible(QScrollArea):
        if area.horizontalScrollBar().maximum():
            yield f"scrolls sideways by {area.horizontalScrollBar().maximum()}"
    for widget in shown or controls(app):
        squeezed = isinstance(widget, QAbstractButton) and widget.property("look") != "nav"
        squeezed = squeezed and (widget.text() or widget.minimumWidth() < widget.maximumWidth())  # icons may be small
        squeezed = squeezed and widget.width() < widget.minimumSizeHint().width() - 2
        if squeezed or not all(map(fits_its_parent, takewhile(does_not_scroll, [widget, *ancestors(widget)[:-1]]))):
            yield f"“{widget.accessibleName()}” is clipped"
    for box in app.visible(Box):
        places = [widget.geometry() for widget, _ in box.wanted if widget]
        yield from (f"{one} overlaps {other}" for one, other in combinations(places, 2) if one.intersects(other))


def faults_of(app):
    shown = controls(app)
    return [*unnamed(app, shown), *out_of_reach(app, shown), *cramped(app, shown)]


def misread(app):
    def rendered(html):
        return QTextDocumentFragment.fromHtml(html).toPlainText()

    for widget in app.visible():
        texts = [rendered(widget.toolTip())]
        if isinstance(widget, QLabel) and widget.textFormat() != Qt.TextFormat.PlainText:
            texts.append(rendered(widget.text()))
        if isinstance(widget, QAbstractButton):
            if menu := getattr(widget, "menu", lambda: None)():
                menu.aboutToShow.emit()
            for caption in [widget.text(), *(action.text() for action in (menu.actions() if menu else []))]:
                texts.append(caption.replace("&&", "\0").replace("&", "").replace("\0", "&"))
        if isinstance(widget, QAbstractItemView) and widget.model():
            tips = (
                widget.model().index(row, 0).data(Qt.ItemDataRole.ToolTipRole)
                for row in range(widget.model().rowCount())
            )
            texts += [rendered(tip or "") for tip in tips]
        yield from (text for text in texts if "RD</b>" in text or text.count("R&D") > text.count("<b>R&D"))


@pytest.mark.parametrize("sample", [True, False], ids=["full", "empty"])
@pytest.mark.parametrize("key", SYSTEMS)
def test_every_control_has_a_name_a_role_a_tab_stop_and_room_in_the_smallest_window(open_app, key, sample):
    app = open_app(key, sample)
    faults = {screen: faults_of(app) for screen in tour(app)}
    assert len(faults) > 12
    assert {screen: found for screen, found in faults.items() if found} == {}
    assert (app.window.width(), app.window.height()) == (1280, 680)


@pytest.mark.parametrize("key", SYSTEMS)
def test_so_has_every_control_of_the_bars_and_windows_that_open_from_a_page(open_app, key):
    app, faults = open_app(key), {}
    for screen in detours(app):
        shown = controls(app)
        # Find keeps the keyboard in its field, and the other windows have Qt's own order.
        in_order = app.window.workspace and in_front(app) is app.window and not screen.startswith(("Find", "A pin"))
        faults[screen] = [*unnamed(app, shown), *cramped(app, shown), *(out_of_reach(app, shown) if in_order else ())]
    assert len(faults) > 30
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_a_typed_ace_moves_every_later_die_along(open_app):
    app = open_app("pancakes")
    app.click("Attack")
    for die, face in (("attack", 10), ("defence", 1), ("damage die 1", 4)):
        app.die(die, face)
    assert sum("damage die" in die.accessibleName() for die in app.visible(DieField)) == 4
    assert list(cramped(app)) == []


def marked(value, key=""):
    """A record's data with markup in every name."""
    if isinstance(value, dict):
        return {name: marked(inner, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [marked(inner) for inner in value]
    return f"{MARKUP} {value}" if key in ("name", "notes", "gm_notes") and isinstance(value, str) else value


def type_markup(field):
    """Says whether it did: a field that has some already is left alone."""
    if not isValid(field) or "search" in field.accessibleName().lower():
        return False
    is_line = isinstance(field, QLineEdit)
    if MARKUP in (field.text() if is_line else field.toPlainText()):
        return False
    field.insert(MARKUP) if is_line else field.insertPlainText(MARKUP)
    typing.flush()
    return True


def mark_every_name(app):
    records = [record for kind in app.desk.system.entity_types.values() for record in app.campaign.all(kind)]
    app.campaign.commit(Change("Mark", put=tuple(type(r).model_validate(marked(r.model_dump())) for r in records)))


def test_markup_in_names_stays_text_in_what_opens_from_a_page(open_app):
    app = open_app("peril")
    mark_every_name(app)
    assert {screen: found for screen in detours(app) if (found := list(misread(app)))} == {}


@pytest.mark.parametrize("key", SYSTEMS)
def test_markup_in_names_and_in_every_field_stays_text(open_app, key):
    app, faults = open_app(key), {}
    mark_every_name(app)
    for screen in tour(app):
        faults[screen] = list(misread(app))
        if [field for field in app.visible(TextField) + app.visible(TextArea) if type_markup(field)]:
            faults[screen] += misread(app)
    assert MARKUP in app.text()
    assert {screen: found for screen, found in faults.items() if found} == {}


class _Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_no_page_keeps_painting_itself(open_app):
    app, paints = open_app("peril"), _Paints()
    app.window.installEventFilter(paints)
    for place in app.window.workspace.places:
        app.go(place)
        for _ in range(10):
            app.settle()
        paints.count = 0
        for _ in range(30):
            app.settle()
        assert paints.count < 10, place  # a text cursor may blink


def test_with_the_largest_text_every_page_and_a_rolls_buttons_stay_in_sight(open_app):
    app = open_app("peril")
    app.go("Party")
    app.heading("Check")
    theme.apply(theme.current.mode, max(TEXT_SIZES) / 100)
    app.click("Roll")
    assert list(cramped(app)) == []
    assert not app.window.workspace.rail.findChild(QScrollArea).verticalScrollBar().maximum()
    assert not app.window.findChild(Middle).verticalScrollBar().maximum()


def test_with_the_largest_text_a_recap_and_reminders_squash_no_page(open_app):
    app = open_app("peril")
    cole = app.character("Cole")
    old = {"caster": cole.id, "caster_name": "Cole", "undoing": "salt", "dice": 0, "day": -99, "reminded": -99}
    app.desk.put("Cast", *(Casting(spell=name, **old) for name in ("Sleep", "Web", "Mend")))
    for number in range(6):
        app.enter("Roll or write a note", f"The miller lied about sack {chr(65 + number)}")
    for command in ("fight.end", "game.end-session", "game.start-session"):
        app.desk.run(command)
    theme.apply(theme.current.mode, max(TEXT_SIZES) / 100)
    for page, tab in (("Party", "At a glance"), ("Library", "From numbers"), ("Party", "Things")):
        app.go(page)
        app.click(tab)
        for _ in range(8):
            app.settle()
        assert ("Close the recap" in app.names()) == (page == "Party")
        assert list(cramped(app)) == []
        squashed = [one for one in app.visible(Button) if one.height() < one.minimumSizeHint().height()]
        assert [one.text() for one in squashed if one.text()] == []
    assert app.find("Ash Kettle’s things").height() > theme.px(40)
