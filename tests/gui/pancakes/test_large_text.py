"""The program's own words fit a laptop's window at the largest text."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollArea

from panfire.gui.pages.preferences import Preferences
from panfire.gui.widgets import theme
from panfire.gui.widgets.controls import Label
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.system import SYSTEM
from tests.gui.pancakes.test_crowds import Loaded, add_guards, begin
from tests.support.hands import in_sight


@pytest.fixture
def app(open_app):
    Preferences().set("text_size", 150)
    app = open_app("pancakes")
    app.window.resize(1280, 680)
    return app


def fits(widget, words):
    return widget.fontMetrics().horizontalAdvance(words) <= widget.contentsRect().width()


def test_a_forced_re_roll_and_the_uses_of_traits_are_not_cut(app):
    app.desk.begin(Attack.usual(app.campaign, app.character("Dagny")))
    app.click("Roll")
    force = app.find(next(name for name in app.names() if name.startswith("Force a re-roll")))
    assert force.text() == "Re-roll: Dagny Voss's bennie (2 left)" and fits(force, force.text())
    app.click("Discard")
    app.desk.open_character(app.character("Mara").id)
    app.settle()
    use = next(label for label in app.visible(Label) if label.text() == "strength, running")
    assert fits(use, use.text())


def test_a_quick_npcs_numbers_fill_the_room_beside_its_traits(app):
    cook = SYSTEM.quick_npc("Cook", {})
    app.desk.edit("Cook", lambda edit: edit.put(cook))
    app.desk.open_character(cook.id)
    app.settle()
    titles = {label.text(): label.mapTo(app.window, QPoint()) for label in app.visible(Label)}
    assert titles["Traits"].x() < titles["Quick numbers"].x() == titles["Stuff"].x() == titles["Injuries"].x()


def test_typed_dice_bring_a_maiming_into_sight_and_the_next_attack_starts_at_its_top(app):
    attack = Attack.usual(app.campaign, app.character("Dagny"))
    app.desk.put("Toughen", app.campaign.get(Sheet, attack.whom_it_targets()[0]).with_trait("health", 10))
    app.desk.begin(attack)
    app.die("Dagny", 9)
    app.die("", 2)
    app.die("total", 31)
    for _ in range(8):
        app.settle()
    injury = app.find(next(name for name in app.names() if name.endswith("'s injury")))
    assert in_sight(injury)
    app.click("Apply")
    assert app.page.panel.findChild(QScrollArea).verticalScrollBar().value() == 0


def test_no_words_stay_large_once_the_text_is_small_again(app):
    app.window.resize(1900, 1000)
    app.go("Party")
    for scale in (1.5, 1.0):
        theme.apply(theme.current.mode, scale)
        for _ in range(8):
            app.settle()
    app.heading("Perception")
    app.click("Discard")
    app.settle()
    names = [label for label in app.visible(Label) if label.text() == "Bo Tanner"]
    assert {label.font().pixelSize() for label in names} == {theme.font("strong").pixelSize()}


def roll_for_twelve_guards(app, *d12s, unfolded=False):
    app.go("Combat")
    add_guards(app, 9)
    begin(app, 4, 1, 1, 2, 1, 10)
    app.click("All on one")
    app.target("Bo")
    if unfolded:
        app.click("Change")
    app.desk.rng = Loaded(*d12s)
    app.click("Roll")
    for _ in range(8):
        app.settle()


@pytest.mark.parametrize("unfolded", [False, True])
def test_a_tie_in_a_long_group_attack_is_brought_into_sight(app, unfolded):
    roll_for_twelve_guards(app, *[1, 10] * 11, 3, 6, unfolded=unfolded)
    assert "1 tie" in app.text() and in_sight(app.find("Ties hit"))


def test_a_long_group_attack_shows_what_it_comes_to(app):
    roll_for_twelve_guards(app, *[1, 10] * 11, 9, 1)
    assert in_sight(next(label for label in app.visible(Label) if "Bo Tanner" in label.text() and "→" in label.text()))
