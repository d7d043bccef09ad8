import threading

import pytest

from panfire.gui.prep import forecast
from panfire.model.core.system import Simulation
from tests.support.scuffle.system import SYSTEM

ENDLESS = 10**9


def open_forecast(app, monkeypatch, fights):
    monkeypatch.setattr(forecast, "FIGHTS", fights)
    app.go("Library")
    app.click("Encounters")
    app.click("Forecast")
    return app.page


def finished(app, qtbot):
    qtbot.waitUntil(lambda: "Run again" in app.names())
    app.window.grab()
    return app.find("Chance to win").accessibleDescription()


def running():
    return [thread for thread in threading.enumerate() if thread.name == "forecast"]


def test_it_plays_again_whenever_a_side_changes(app, monkeypatch, qtbot):
    open_forecast(app, monkeypatch, 100)
    finished(app, qtbot)
    assert {"Dot: Sits down", "Gus: Sits down", "Rounds"} <= set(app.names())
    assert "100 fights" in app.text()
    assert "Everyone shoves the first foe standing" in app.text()
    app.set("How many Bouncer", 30)
    assert finished(app, qtbot) == "0% ± 3.7"
    assert "The party should run" in app.text()
    app.click("Gus")
    finished(app, qtbot)
    assert "Gus: Sits down" not in app.names()
    app.click("Dot")
    assert "needs at least one player character" in app.text()


def test_cancelling_keeps_the_estimate_so_far(app, monkeypatch, qtbot):
    page = open_forecast(app, monkeypatch, ENDLESS)
    qtbot.waitUntil(lambda: "Chance to win" in app.names())
    assert "Progress" in app.names()
    app.click("Cancel")
    assert not running()
    assert f"{page.run.latest.fights:,} fights" in app.text()


@pytest.mark.parametrize("leave", [lambda app: app.click("Back"), lambda app: app.window.close_campaign()])
def test_leaving_stops_the_thread(app, monkeypatch, leave):
    open_forecast(app, monkeypatch, ENDLESS)
    assert running()
    leave(app)
    assert not running()


def test_a_bug_in_the_rules_is_raised_on_the_windows_thread(app, monkeypatch, qtbot):
    monkeypatch.setattr(SYSTEM, "simulation", lambda *_: Simulation((), (), lambda rng: 1 / 0))
    with qtbot.captureExceptions() as raised:
        open_forecast(app, monkeypatch, 10)
        qtbot.waitUntil(lambda: bool(raised))
    assert raised[0][0] is ZeroDivisionError
