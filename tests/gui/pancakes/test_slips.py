"""Second clicks, and keys pressed without looking where the keyboard is."""

import pytest
from PySide6.QtCore import QPoint, Qt

from panfire.gui.pancakes.session import Attendance, Days
from panfire.gui.widgets.pips import Pips
from panfire.model.core import roster
from panfire.model.core.fight import Fight
from panfire.model.core.world import Chronicle
from panfire.model.pancakes.checks import Check, Lesson
from panfire.model.pancakes.harm import Harm
from tests.support import hands

ENTER = Qt.Key.Key_Return


@pytest.fixture
def app(open_app):
    return open_app("pancakes")


def test_start_session_clicked_twice_asks_who_is_here_once(open_app):
    app = open_app("pancakes", sample=False)
    app.click("Start session")
    app.click("Start session")
    app.press(ENTER)
    assert app.campaign.one(Chronicle).in_session and not isinstance(app.desk.in_front, Attendance)


def test_the_next_session_does_not_begin_on_the_summary_of_the_last(app):
    app.click("End session")
    app.click("Apply")
    assert "Session 1 is over" in app.text()
    app.click("Start session")
    app.press(ENTER)
    assert app.campaign.one(Chronicle).session == 2 and "Session 1 is over" not in app.text()


def test_pass_days_takes_a_typed_number_and_no_nonsense(app):
    app.menu("Game", "Pass days…")
    app.menu("Game", "Pass days…")
    app.press("0", ENTER)
    assert app.campaign.one(Chronicle).day == 1
    app.enter("Days", "2")
    app.menu("Game", "Pass days…")
    app.press("5", ENTER)
    assert app.campaign.one(Chronicle).day == 8 and not isinstance(app.desk.in_front, Days)


def test_a_lesson_asks_for_the_skill_and_then_for_the_die(app):
    app.go("Party")
    app.click("Teach")
    assert app.find("Skill taught").hasFocus()
    app.click("Teach Falls well")
    app.press("6", ENTER, ENTER)
    assert app.character("Bo").attempt("Falls well").lesson == "fresh"


@pytest.mark.parametrize(
    ("face", "shown"), [(6, "Juggling (taught)"), (11, "Juggling (lesson Flubbed)"), (12, "Juggling 1")]
)
def test_the_list_of_skillz_says_what_a_lesson_came_to(app, face, shown):
    bo = app.character("Bo")
    app.desk.begin(Check.usual(bo, untrained="Juggling"))
    app.desk.begin(Lesson.usual(app.campaign, bo, "Juggling"))
    app.die("teaching", face)
    app.click("Apply")
    assert app.find("Test Skill").currentText() == shown


def test_ending_the_act_keeps_the_keyboard_on_the_screen_that_waits_for_picks(app):
    app.click("End session")
    app.click("The Act ends")
    assert not app.find("Apply").isEnabled() and app.page.isAncestorOf(app.window.focusWidget())


def test_one_taken_out_of_a_party_roll_leaves_a_title_that_reads(app):
    app.go("Party")
    app.heading("Aim")
    app.click("Bo Tanner does not roll")
    assert "3 characters roll Aim" in app.text()


def test_a_second_enter_after_a_task_starts_no_roll(app):
    app.go("Party")
    app.cell("Bo Tanner", "Luck")
    app.click("Discard")
    app.menu("Game", "Pass days…")
    app.press(ENTER, ENTER)
    assert app.campaign.one(Chronicle).day == 3 and app.campaign.pending_kinds() == []


def test_the_main_key_passes_the_days(app):
    app.menu("Game", "Pass days…")
    app.press((ENTER, Qt.KeyboardModifier.ControlModifier))
    assert app.campaign.one(Chronicle).day == 3


def test_a_roll_says_so_if_its_result_changed_while_it_was_out_of_sight(app):
    notice = "Something changed while this roll waited"
    app.go("Party")
    app.cell("Bo", "Perception")
    app.die("Bo", 7)
    app.go("Library")
    app.go("Party")
    assert notice not in app.text()
    app.go("Library")
    app.desk.put("Hurt", app.character("Bo").but(damage=app.character("Bo").max_hit_points - 1))
    app.go("Party")
    assert notice in app.text()
    app.die("Bo", 8)
    assert notice not in app.text()


def test_enter_on_the_last_intention_leads_to_the_round(app):
    app.click("Roll")
    app.click("Apply")
    last = [stop for stop in app.page.tab_stops() if "intention" in stop.accessibleName()][-1]
    app.enter(last.accessibleName(), "run")
    assert app.find("Begin the round").hasFocus()


def test_a_double_click_on_a_pip_fills_it(app):
    app.go("Party")
    app.click("New character")
    pips = app.visible(Pips)[0]
    hands.double_click(pips, QPoint(pips.width() * 9 // 20, pips.height() // 2))
    assert pips.value() == 5


def test_in_a_crowd_a_question_of_death_comes_first(app):
    rat = app.desk.system.quick_npc("Rat", {})
    app.desk.edit("Rats", lambda edit: roster.add(edit, app.desk.system, [(rat, 12, False)]))
    bo = app.character("Bo")
    app.desk.put("Fell Bo", bo.but(damage=bo.max_hit_points))
    app.desk.begin(Harm(targets=(*app.campaign.one(Fight).ids[-12:], bo.id)))
    app.type("Amount", "1")
    assert f"Spare {bo.label}" in app.names()


def test_once_a_page_of_deaths_is_ruled_on_the_next_is_turned_to(app):
    sleepers = [app.character("Bo").but(id=f"bo{at}", name=f"Bo {at}", damage=36) for at in range(13)]
    app.desk.put("Sleepers", *sleepers)
    app.desk.begin(Harm(targets=tuple(one.id for one in sleepers), amount=1))
    for one in sleepers:
        app.click(f"Spare {one.name}")
    assert app.find("Apply").isEnabled()
