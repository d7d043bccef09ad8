from functools import partial

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel

from panfire.gui.widgets import theme
from panfire.gui.widgets.form import Form
from panfire.model.core.dice import Die


class Sample(Form):
    def __init__(self):
        super().__init__()
        self.name, self.extra, self.number, self.pips = "", False, 3, 2
        self.faces = {}

    def draw(self, ui):
        if self.extra:
            ui.row().button("Extra", lambda: None)
        ui.row().text("Name", self.name, partial(setattr, self, "name"))
        ui.number("Number", self.number, partial(setattr, self, "number"), 0, 9)
        ui.pips("Pips", self.pips, 9, partial(setattr, self, "pips"), low=1)
        for key in "ab":
            keep = partial(self.faces.__setitem__, key)
            ui.die(Die(key, 12, key, face=self.faces.get(key)), keep, partial(keep, 5), names={12: "Kick"})


@pytest.fixture
def form(qtbot):
    theme.apply("light")
    form = Sample()
    qtbot.addWidget(form)
    with qtbot.waitActive(form):
        form.show()
        form.activateWindow()
    return form


def test_typing_is_handed_on_without_leaving_the_field_and_keeps_its_place(form, qtbot):
    form.focus_on("Name")
    field = QApplication.focusWidget()
    qtbot.keyClicks(field, "Mra")
    field.setCursorPosition(1)
    qtbot.keyClicks(field, "a")
    qtbot.waitUntil(lambda: form.name == "Mara")
    assert (QApplication.focusWidget(), field.cursorPosition()) == (field, 2)


def test_the_keyboard_stays_with_a_control_that_moved(form):
    form.focus_on("Name")
    form.extra = True
    form.refresh()
    assert QApplication.focusWidget().accessibleName() == "Name"


def test_tab_follows_the_reading_order_after_a_control_appears(form):
    form.extra = True
    form.refresh()
    form.focus_on("Extra")
    seen = []
    for _ in range(5):
        form.focusNextChild()
        seen.append(QApplication.focusWidget().accessibleName())
    assert seen == ["Name", "Number", "Pips", "a", "b"]


@pytest.mark.parametrize(("typed", "face"), [("7", 7), ("k", 12), ("", 5)])
def test_enter_takes_a_face_or_rolls_the_die_and_moves_on(form, qtbot, typed, face):
    form.focus_on("a")
    qtbot.keyClicks(form.find_control("a"), typed + "\r")
    assert form.faces == {"a": face}
    assert QApplication.focusWidget().accessibleName() == "b"


@pytest.mark.parametrize("typed", ["13", "0", "x", "-1"])
def test_a_face_that_the_die_lacks_is_refused_beside_it(form, qtbot, typed):
    form.focus_on("a")
    qtbot.keyClicks(form.find_control("a"), typed + "\r")
    assert form.faces == {}
    assert any("A d12 has no face" in label.text() for label in form.findChildren(QLabel))
    assert QApplication.focusWidget().accessibleName() == "a"


def test_a_stepper_steps_at_its_ends_and_pips_take_digits(form, qtbot):
    stepper = form.find_control("Number")
    qtbot.mouseClick(stepper, Qt.MouseButton.LeftButton, pos=QPoint(stepper.width() - 6, 10))
    qtbot.keyClicks(form.find_control("Pips"), "7")
    assert (form.number, form.pips) == (4, 7)
    qtbot.keyClicks(form.find_control("Pips"), "0")
    assert form.pips == 1


def test_a_row_that_wraps_grows_after_its_box_was_laid_out_again(qtbot):
    class Growing(Form):
        chips = 0

        def draw(self, ui):
            card = ui.scroll_area().card()
            if self.chips:
                card.label("Now there is more")
            self.flow = card.flow()
            for chip in range(self.chips):
                self.flow.button(f"Chip {chip}", print)
            card.space()

    form = Growing()
    qtbot.addWidget(form)
    form.resize(300, 600)
    form.show()
    for form.chips in (1, 12):
        form.refresh()
        for _ in range(8):
            QApplication.processEvents()
    assert form.flow.rect().contains(form.find_control("Chip 11").geometry())


def test_a_button_that_is_switched_off_leaves_the_keyboard_with_its_form(qtbot):
    class Once(Form):
        used = False

        def draw(self, ui):
            ui.button("Use", partial(setattr, self, "used", True), why_not="Used." * self.used, id="use")
            ui.button("Delete", lambda: None)

    form = Once()
    qtbot.addWidget(form)
    with qtbot.waitActive(form):
        form.show()
    form.focus("use")
    qtbot.keyClick(form.control("use"), Qt.Key.Key_Space)
    assert form.used and QApplication.focusWidget() is form
