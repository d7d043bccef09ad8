"""With large text in a small window, the side panel is put away, and the header stands in for it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest

from panfire.gui.pages.live.acts import show_words
from panfire.gui.pages.preferences import Preferences
from panfire.model.core.notebook import Showing
from tests.support import hands


@pytest.fixture
def cramped(open_app):
    Preferences().set("text_size", 150)
    return open_app("peril")


def click_through_the_window(app, name):
    """As a real click comes, which the panel watches for."""
    button = app.find(name)
    point = button.mapTo(app.window, button.rect().center())
    QTest.mouseClick(app.window.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    app.settle()


def test_one_button_brings_the_log_out_and_puts_it_away(cramped):
    log = cramped.window.workspace.log
    assert log.isHidden()
    click_through_the_window(cramped, "Show the log")
    assert log.isVisible()
    click_through_the_window(cramped, "Hide the log")
    assert log.isHidden()


def test_what_the_players_are_shown_can_be_taken_down_from_the_header(cramped):
    assert "Take down" not in cramped.names()
    show_words(cramped.desk, "A door.")
    cramped.click("Take down")
    assert cramped.campaign.one(Showing) == Showing() and "Take down" not in cramped.names()


def test_a_roomy_header_has_the_button_only_while_the_log_is_hidden(open_app):
    app = open_app("peril")
    assert not {"Show the log", "Hide the log"} & set(app.names())
    app.menu("View", "Log")
    app.click("Show the log")
    assert app.window.workspace.log.isVisible()


def test_the_log_comes_out_for_a_turn_that_brings_news_and_not_for_a_quiet_one(cramped):
    log = cramped.window.workspace.log
    cramped.menu("Fight", "End the fight")
    cramped.menu("Game", "A turn passes")
    assert log.isHidden()
    cramped.menu("Game", "Ten minutes’ rest")
    assert log.isVisible()


def test_a_double_click_that_brings_the_log_out_leaves_it_out(cramped):
    cramped.menu("Fight", "End the fight")
    cramped.go("Party")
    rest = cramped.find("Ten minutes’ rest")
    QCursor.setPos(rest.mapToGlobal(rest.rect().center()))
    hands.double_click(rest)
    assert cramped.window.workspace.log.isVisible()
