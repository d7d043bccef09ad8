"""What must be in sight, whole and in its place on a laptop's screen."""

from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel

from panfire.gui.pages.preferences import Preferences
from panfire.gui.peril.sheet_numbers import Numbers
from panfire.gui.peril.slot_grid import _remark
from panfire.gui.widgets import theme
from panfire.gui.widgets.die_field import DieField
from panfire.model.peril.slots import Slot
from tests.gui.peril.test_screens import sheet
from tests.support.hands import in_sight


def opened(open_app, text_size=100, sample=True):
    Preferences().set("text_size", text_size)
    app = open_app("peril", sample)
    app.window.resize(1280, 680)
    app.desk.rng = Random(4)
    return app


def laid_out(app, kind):
    for _ in range(8):  # each round lays out one more level
        app.settle()
    return app.visible(kind)


def label(app, words):
    return next(one for one in laid_out(app, QLabel) if words in (one.accessibleName() or one.text()))


def place(widget):
    return widget.mapToGlobal(QPoint())


def test_a_check_with_large_text_shows_its_chance_and_every_die(open_app):
    app = opened(open_app, 150)
    app.go("Combat")
    app.click("Check")
    assert [in_sight(die) for die in laid_out(app, DieField)] == [True] * 4
    sheet(app, "Ash Kettle")
    app.click("Check or save")
    assert [in_sight(die) for die in laid_out(app, DieField)] == [True] * 4
    assert in_sight(label(app, "Chance 40%"))


def test_the_keyboard_stays_in_the_line_of_dangers_as_the_result_moves_beside_them(open_app):
    app = opened(open_app)
    sheet(app, "Ash Kettle")
    app.click("Check or save")
    app.click("New scene")
    for danger in ("sleet", "loose scree"):
        app.enter("Name a danger", danger)
    field = app.find("Name a danger")
    assert field.hasFocus()
    assert place(label(app, "Needs 13")).x() > place(field).x() + field.width()
    app.click("Modifiers…")
    app.set("Bonus", 2)
    app.die("d20", 11)
    assert "Success, 13 against 13" in app.text()
    assert "11 + 2 = 13" in app.text()


def test_the_partys_peril_dice_stay_where_they_are_when_rolled(open_app):
    app = opened(open_app)
    app.go("Party")
    app.heading("Check")
    before = [place(die) for die in laid_out(app, DieField)]
    app.click("Roll")
    assert len(before) == 12
    assert [place(die) for die in laid_out(app, DieField)] == before


@pytest.mark.parametrize("text_size", [100, 150])
def test_each_sides_weapon_is_read_whole_and_its_loss_stands_under_it(open_app, text_size):
    app = opened(open_app, text_size)
    app.go("Combat")
    for tab in ("Ranged", "Melee"):
        app.click(tab)
        weapon = app.find("Attacker’s weapon")
        assert weapon._shortened().currentText == weapon.currentText()
    app.click("Roll")
    assert place(label(app, "Ash Kettle   Defense")).x() < place(label(app, "Owlbear   Defense")).x()


def test_the_sheets_numbers_have_room_for_their_words_with_large_text(open_app):
    app = opened(open_app, 150)
    for name in ("Ash Kettle", "Cole Harrow"):
        sheet(app, name)
        (numbers,) = laid_out(app, Numbers)
        labels = numbers.findChildren(QLabel)
        assert len(labels) > 12
        assert [one.text() for one in labels if one._is_cut()] == []


def test_a_slots_remark_is_whole_or_left_out_unless_it_warns(qtbot):
    metrics, bow = QFontMetrics(theme.font("small")), Slot("Bow", "d6 piercing, ranged")
    brief = metrics.horizontalAdvance("d6 piercing")
    assert [_remark(bow, metrics, room) for room in (900, brief, brief - 1)] == [bow.detail, "d6 piercing", ""]
    assert _remark(Slot("Anvil", over=True), metrics, 5) == "no room"


def test_the_magic_page_has_the_mishaps_with_large_text_too(open_app):
    app = opened(open_app, 150)
    app.go("Magic")
    assert in_sight(label(app, "Hedge wizard mishaps"))


def test_a_new_campaign_says_how_to_get_a_caster_and_its_builder_needs_no_scrolling(open_app):
    app = opened(open_app, sample=False)
    app.go("Magic")
    assert "Give a character a class that casts." in app.text()
    app.go("Party")
    app.click("New character")
    assert [in_sight(die) for die in laid_out(app, DieField)] == [True] * 15
    assert place(app.find("Background die")).y() == place(app.find("Weapon die")).y()


def test_a_casters_spell_and_new_level_are_in_sight_with_large_text(open_app):
    app = opened(open_app, 150)
    sheet(app, "Cole Harrow")
    app.click("Cast")
    assert in_sight(label(app, "Undone by birdsong"))
    assert in_sight(app.find("Spell"))
    app.click("Discard")
    app.click("Grant a level")
    app.click("Roll")
    assert in_sight(label(app, "Kitchen components"))
    assert in_sight(app.find("Who"))


def test_a_sheets_steppers_stay_under_the_pointer_as_they_add_dice(open_app):
    app = opened(open_app)
    sheet(app, "Cole Harrow")

    def places(name):
        for count in (1, 2, 3):
            app.set(name, count)
            assert all(map(in_sight, laid_out(app, DieField)))
            yield place(app.find(name)).toTuple()

    app.click("Cast")
    assert len(set(places("Bonus dice"))) == 1
    app.click("Check or save")
    app.click("New scene")
    app.click("Roll anyway")
    app.click("Modifiers…")
    assert len(set(places("Boons"))) == 1
