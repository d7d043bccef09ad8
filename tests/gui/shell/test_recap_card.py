"""The recap that stands over the page."""

import pytest

from panfire.gui.pages.preferences import Preferences
from panfire.model.peril.character import PerilCharacter


def next_session(open_app, text_size=100):
    Preferences().set("text_size", text_size)
    app = open_app("peril")
    app.desk.run("fight.end")
    app.go("Tables")
    app.desk.run("game.end-session")
    app.desk.run("game.start-session")
    app.settle()
    return app


def stands(app):
    app.settle()
    return "Close the recap" in app.names()


def test_its_harm_is_said_to_be_of_now_and_is(open_app):
    app = next_session(open_app)
    ash = app.campaign.party(PerilCharacter)[0]
    app.desk.put("Hurt", ash.with_defense(1))
    told = app.find("Recap").toPlainText()
    assert f"Harm now: {ash.label} (1 of {ash.max_defense}" in told
    app.reopen()
    assert app.find("Recap").toPlainText() == told


@pytest.mark.parametrize("text_size", [100, 150])
def test_with_large_text_it_gives_way_to_rolls_sheets_and_other_pages(open_app, text_size):
    app, has_room = next_session(open_app, text_size), text_size == 100
    assert stands(app)
    app.go("Library")
    assert stands(app) == has_room
    app.go("Party")
    assert stands(app)
    app.heading("Check")
    assert stands(app) == has_room
    app.click("Roll")
    app.click("Apply")
    assert stands(app)
    app.target("Cole")
    assert stands(app) == has_room
