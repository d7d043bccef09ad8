"""What stands where on PANCAKES' own screens, in a laptop's window."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication

from panfire.gui.pages.preferences import Preferences
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Label
from panfire.gui.widgets.die_field import DieField
from panfire.model.pancakes.harm import Harm


@pytest.fixture
def app(open_app):
    return open_app("pancakes")


def place(app, widget):
    for _ in range(8):  # each round lays out one more level
        app.settle()
    return QRect(widget.mapTo(app.window, QPoint()), widget.size())


def is_in_sight(app, widget):
    return place(app, widget).size() == widget.visibleRegion().boundingRect().size()


def share_a_line(app, *widgets):
    places = [place(app, widget) for widget in widgets]
    return max(one.top() for one in places) < min(one.bottom() for one in places)


def label(app, start):
    app.settle()
    return next(one for one in app.visible(Label) if (one.accessibleName() or one.text()).startswith(start))


def test_a_sheet_shows_all_ten_traits_and_a_roll_takes_few_lines(app):
    app.desk.open_character(app.character("Bo").id)
    assert is_in_sight(app, app.find("Roll Willpower"))
    app.type("Concept", "Retired cardsharp")
    assert app.character("Bo").concept == "Retired cardsharp"
    app.click("Initiative")
    assert share_a_line(app, app.find("Initiative Trait"), app.find("Initiative modifier"))
    bennie = app.find(next(name for name in app.names() if name.startswith("Re-roll")))
    assert share_a_line(app, app.visible(DieField)[0], bennie)


def test_an_npc_has_no_card_for_bennies(app):
    app.desk.open_character(app.character("Sniper").id)
    app.settle()
    assert "Hit points section" in app.names() and "Bennies section" not in app.names()


def test_a_player_who_is_taught_types_the_skill_at_once(open_app):
    app = open_app()
    app.click("Just make a character: PANCAKES")
    app.click("Roll the rest")
    app.click("Finish character")
    app.pick("Other rolls", "Be taught a Skill")
    assert QApplication.focusWidget() is app.find("Skill taught")


def test_damage_with_nobody_to_take_it_is_refused(open_app):
    app = open_app("pancakes", sample=False)
    app.menu("Game", "Damage or heal")
    assert "Make a character first" in app.window.banner.message and not app.campaign.pending(Harm)


def test_damage_shows_a_result_only_when_it_has_one_and_then_a_line_each(app):
    app.menu("Game", "Damage or heal")
    assert not [card for card in app.visible(Box) if card.property("look") == "result"]
    app.click("The party")
    app.set("Acing d4s", 1)
    assert len(app.visible(DieField)) == 1
    app.die("", 3)
    assert share_a_line(app, label(app, "Bo Tanner   Hit points 36 → 33"), app.find("Bennie for Bo Tanner"))
    app.pick("Bennie for Bo Tanner", "Re-roll")
    app.click("Apply")
    assert app.character("Bo").bennies == 3


@pytest.mark.parametrize("real_dice", [False, True])
def test_the_keyboard_goes_from_the_party_to_the_amount_and_on_to_the_dice(app, real_dice):
    app.desk.types_dice = real_dice
    app.menu("Game", "Damage or heal")
    app.click("The party")
    app.press("5", Qt.Key.Key_Tab, "2", Qt.Key.Key_Return)
    harm = app.campaign.pending(Harm)
    assert (harm.amount, harm.dice, len(harm.targets)) == (5, 2, 4)
    assert bool(harm.faces) != real_dice and isinstance(QApplication.focusWidget(), DieField) == real_dice


def test_a_total_stands_between_its_working_and_the_skill_and_a_kick_moves_no_column(app):
    app.go("Combat")
    app.click("Initiative")
    app.die("Bo Tanner", 8)
    line = (label(app, "+ Reflexes 3"), label(app, "11"), app.find("Bo Tanner's initiative Skill"))
    assert share_a_line(app, *line) and sorted(line, key=lambda one: place(app, one).x()) == list(line)
    app.go("Party")
    app.heading("Aim")
    before = place(app, app.find("Bo Tanner Skill"))
    app.die("Cy Marrow", 12)
    assert place(app, app.find("Bo Tanner Skill")) == before


def test_the_end_of_a_quiet_session_needs_no_scrolling(app):
    app.click("End session")
    assert is_in_sight(app, app.find("What will change section"))


def test_with_large_text_the_builder_shows_its_points_and_wraps_no_use(open_app):
    Preferences().set("text_size", 150)
    app = open_app("pancakes", sample=False)
    app.click("New character")
    assert is_in_sight(app, label(app, "20 of 30 left"))
    assert place(app, label(app, "strength, running")).height() == place(app, label(app, "shooting")).height()
