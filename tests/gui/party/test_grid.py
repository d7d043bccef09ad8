"""The party's grid, and rolling in place."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from panfire.gui.party.grid_cells import placed_tags, way_to_a_condition
from panfire.model.core import roster
from panfire.model.core.change import Change
from panfire.model.core.overview import Tag
from panfire.model.peril.state import Scene

ENTER, SHIFT = Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier


def on_party(open_app, game):
    app = open_app(game)
    app.desk.edit("End the fight", lambda edit: roster.end(edit, app.desk.system))
    app.go("Party")
    app.desk.rng = Random(5)
    return app


@pytest.fixture
def app(open_app, qtmodeltester):
    app = on_party(open_app, "pancakes")
    qtmodeltester.check(app.page.glance.grid.model())
    return app


def told(app):
    return app.campaign.log()[0].entry.text


def test_everyone_rolls_in_three_actions_and_one_undo_gives_the_dice_back(app):
    app.heading("Perception")
    app.press(ENTER)
    faces = app.page.glance.waiting.faces
    app.press(ENTER)
    assert told(app).startswith("Everyone rolls Perception against 12") and told(app).count("\n") == 4
    assert app.page.glance.waiting is None and app.window.workspace.tasks == []
    app.click("Undo")
    assert app.page.glance.waiting.faces == faces and len(faces) == 4


def test_a_skill_joins_after_the_dice_a_bennie_is_spent_and_the_skill_remembers_its_trait(app):
    app.heading("Luck")
    for name in ("Bo", "Cy", "Dagny", "Mara"):
        app.die(name, 5)
    app.tag("Mara", "Danger sense")
    app.pick("Bennie for Cy Marrow", "Re-roll")
    app.click("Apply")
    assert "5 + Luck 3 + Danger sense 1 = 9" in told(app) and "Cy Marrow spends a bennie" in told(app)
    app.cell("Mara", "Aim")
    app.press(ENTER, ENTER)
    app.tag("Mara", "Danger sense")
    assert "Mara Quill rolls Luck" in app.text()


def test_a_contest_with_a_stranger_takes_five_actions(app):
    app.cell("Bo", "Charisma")
    app.type("Against", "+4")  # a click and a word
    app.press(ENTER, ENTER)
    assert told(app).startswith("Bo Tanner rolls Charisma against the opponent") and "+ bonus 4" in told(app)


def test_the_opponent_is_any_npc_by_name_and_nobody_is_refused_beside_the_field(app):
    app.cell("Bo", "Charisma")
    app.type("Against", "Zebedee")
    assert "Nobody is called “Zebedee”" in app.text()
    app.type("Against", "orlov")
    assert app.find("Opponent’s Trait").currentText().startswith("Charisma")
    assert "Baroness Orlov: roll" in app.names()


def test_a_waiting_roll_is_seen_from_every_page_and_is_never_lost_to_a_click(app):
    app.cell("Bo", "Aim")
    app.press(ENTER)
    rolled = app.page.glance.waiting
    for name, trait in (("Cy", "Aim"), ("Bo", "Charisma")):
        app.cell(name, trait)
        assert app.page.glance.waiting == rolled and "already rolled" in app.text()
    assert "A roll is waiting" not in app.text()
    for page in ("Combat", "Journal"):
        app.go(page)
        assert "A roll is waiting\nBo Tanner rolls Aim" in app.text()
    app.click("Go to the waiting roll: Test")
    app.press(ENTER)
    assert told(app).startswith("Bo Tanner rolls Aim")


def test_numbers_the_player_and_conditions_change_in_place(app):
    app.cell("Bo", "Hit points")
    app.press("-5\n")
    app.cell("Bo", "Hit points", line=1)
    app.press("lots\n")
    assert "“lots” is not a number" in app.text()
    app.cell("Bo", "Who", line=1)
    app.press("<b>Żaneta\n")
    app.card_menu("Bo", "Add a condition")
    app.press("Poisoned -1", ENTER, ENTER)
    assert app.campaign.pending_kinds() == []
    grid = app.find("Party")
    for width in range(200, 800, 7):
        assert all(placed_tags(one, QRect(0, 0, width, 0))[-1][0].text[0] == "+" for one in grid.grid.members)
    bo = app.character("Bo")
    assert (bo.damage, bo.bennies, bo.player, bo.conditions[0].modifier) == (5, 4, "<b>Żaneta", -1)
    app.cell("Bo", "Aim")
    assert "+ Aim 3 − Poisoned 1" in app.text()


def test_it_all_works_by_keyboard_and_says_what_each_cell_is(app):
    grid = app.find("Party")
    grid.setFocus()
    app.press(Qt.Key.Key_Right, Qt.Key.Key_Right, "7")
    assert grid.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole) == "Bo Tanner: Aim 3"
    app.press(Qt.Key.Key_F2, "7\n")
    assert app.character("Bo").traits.aim == 7
    app.press((ENTER, SHIFT))
    assert "Everyone rolls Aim" in app.text()
    grid.setFocus()
    app.press(Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Space)
    assert app.page.glance.waiting.stances[0].skills == (app.character("Bo").skills[1].name,)


def test_twelve_fit_with_their_roll(app):
    more = tuple(app.desk.system.generate(app.campaign, Random(seed)) for seed in range(8))
    app.desk.commit(Change("More", put=more))
    app.heading("Willpower")
    app.press(ENTER, ENTER)
    assert told(app).startswith("Everyone rolls Willpower") and app.find("Party").horizontalScrollBar().maximum() == 0


def test_in_peril_a_trait_rolls_its_owner_against_the_scenes_dangers(open_app):
    app = on_party(open_app, "peril")
    app.desk.put("New scene", Scene())
    app.tag("Ash", "Brawny")
    app.enter("Name a danger", "(the noise carries)")
    app.press((ENTER, Qt.KeyboardModifier.ControlModifier), ENTER)
    assert "Brawny helps" in told(app) and "the noise carries, secret" in told(app)
    assert "noise" not in app.campaign.log()[0].entry.public
    app.heading("Check")
    app.tag("Bryn", "Woodcraft")
    app.tag("Cole", "Stout")
    app.tag("Cole", "Stout")
    app.press(ENTER, ENTER)
    assert "no die for the noise carries" in told(app) and "Stout hinders" in told(app)
    assert told(app).count("makes a check") == 3


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_a_sheet_gives_shows_and_ends_a_condition(open_app, game):
    app = on_party(open_app, game)
    name = app.find("Party").grid.members[0].name
    app.target(name)
    app.pick("More for this character", "Add a condition")
    app.press("Poisoned, 2 days\n")
    assert "Poisoned · 2 days" in app.text()
    app.click("End Poisoned")
    assert app.character(name).conditions == ()


def test_enter_hit_twice_does_not_roll_the_next_players_real_die(app, monkeypatch):
    monkeypatch.setattr("panfire.gui.widgets.die_field._BOUNCE_MS", 60_000)
    app.click("I type dice")
    app.heading("Luck")
    app.press("3", ENTER, ENTER, "4", ENTER)
    assert list(app.page.glance.waiting.faces.values()) == [3, 4]
    app.choose("Mara Quill Skill", "Danger sense")
    app.die("Dagny", "")  # a click on it first says that it is meant
    app.press("5", ENTER, ENTER)
    assert "5 + Luck 3 + Danger sense 1 = 9" in told(app)


def test_ctrl_r_opens_the_check_that_is_at_hand_and_a_small_party_has_cards_otherwise(open_app):
    app = on_party(open_app, "peril")
    assert "Standing " in app.text() and "Rations × 3" in app.text()
    app.press((Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier))
    assert "Everyone makes a check" in app.text() and app.window.workspace.tasks == []
    app.click("Discard")
    assert "Standing " in app.text() and "Click a Trait" not in app.text()
    app.target("Bryn Sloe")
    app.press((Qt.Key.Key_R, Qt.KeyboardModifier.ControlModifier))
    assert app.page.is_rolling and app.page.character.name == "Bryn Sloe"


def test_each_concept_stands_under_the_grid(open_app):
    app = open_app("pancakes")
    app.go("Party")
    assert app.character("Bo").concept in app.text().splitlines()


def test_an_unknown_opponent_is_never_rolled_against_and_goes_with_the_roll(app):
    app.cell("Bo", "Charisma")
    app.type("Against", "Zebedee")
    app.press(ENTER)
    assert not app.page.glance.waiting.faces
    app.click("Discard")
    app.cell("Bo", "Aim")
    assert not app.desk.typing_refused and app.find("Against").text() == ""


def test_dangers_are_typed_one_after_another_and_an_empty_line_rolls(open_app):
    app = on_party(open_app, "peril")
    app.desk.put("New scene", Scene())
    app.tag("Ash", "Brawny")
    app.enter("Name a danger", "slick steps")
    app.press("a hungry eel", ENTER, ENTER, ENTER)
    assert "slick steps" in told(app) and "a hungry eel" in told(app)


def test_a_refusal_is_scrolled_into_sight(open_app):
    app = on_party(open_app, "peril")
    app.window.resize(1280, 600)
    app.click("I type dice")
    app.heading("Check")
    app.press("25", ENTER)
    app.settle()
    (refusal,) = (label for label in app.visible(QLabel) if "no face 25" in label.text())
    assert refusal.visibleRegion().boundingRect().height() == refusal.height()


def laid_out(app):
    for _ in range(6):  # each round lays out one more level
        app.settle()


def test_a_roll_has_its_height_first_and_the_strip_folds_until_it_is_wanted(open_app):
    app = on_party(open_app, "peril")
    app.desk.put("More", *(app.desk.system.generate(app.campaign, Random(seed)) for seed in range(6)))
    app.window.resize(1280, 680)
    turn, grid = app.find("A turn passes"), app.find("Party")
    app.heading("Check")
    app.press(ENTER)
    laid_out(app)
    assert app.page.glance.panel.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    assert grid.viewport().height() in [grid.rowViewportPosition(row) for row in range(2, 16, 2)]
    assert not turn.isVisible()
    app.menu("Game", "XP for each")
    laid_out(app)
    assert app.find("XP for each of the party").hasFocus() and turn.isVisible()
    app.press(Qt.Key.Key_Escape)
    app.click("Apply")
    laid_out(app)
    assert turn.isVisible() and grid.height() > 300


def test_the_way_to_a_condition_is_worded_only_if_that_costs_nobody_a_line(app):
    bare = replace(app.find("Party").grid.members[0], tags=())
    full = replace(bare, tags=(Tag("skill", "Knots", "Knots 1"),))
    cell = QRect(0, 0, placed_tags(full, QRect(0, 0, 900, 0))[-1][1].right() - 5, 0)
    assert [way_to_a_condition(party, cell).text for party in ([bare], [bare, full])] == ["+ Condition", "+"]


def test_the_cards_of_eight_stand_in_two_rows_once_the_window_is_tall(app):
    app.desk.put("More", *(app.desk.system.generate(app.campaign, Random(seed)) for seed in range(4)))
    app.window.resize(1920, 1080)
    laid_out(app)
    cards = [app.find(f"{one.name} section") for one in app.find("Party").grid.members]
    tops = [card.mapTo(app.page, card.rect().topLeft()).y() for card in cards]
    assert tops == [min(tops)] * 4 + [max(tops)] * 4 and min(tops) < max(tops)
