import threading
from itertools import cycle

import pytest

from panfire.gui.prep import forecast
from panfire.gui.widgets import theme
from panfire.model.core.system import Simulation, ended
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
    low = app.find("Rounds").height()
    app.window.resize(1920, 1080)
    assert app.find("Rounds").height() > low + 100
    assert "Everyone shoves the first foe standing" in app.text()
    app.set("How many Bouncer", 30)
    assert finished(app, qtbot) == "0% ± 3.7"
    assert "The party should run" in app.text() and "Hatched: not won" in app.text()
    app.click("Gus")
    finished(app, qtbot)
    assert "Gus: Sits down" not in app.names()
    app.click("Dot")
    assert "needs at least one player character" in app.text()


def colours(widget):
    image = widget.grab().toImage()
    return {image.pixelColor(x, image.height() // 2).name() for x in range(image.width())}


@pytest.mark.parametrize(
    ("deaths", "verdict", "tone"), [(1, "A near-certain win", "good"), (21, "at a price", "warning")]
)
def test_the_headline_gives_the_toll_and_is_green_only_without_one(app, monkeypatch, qtbot, deaths, verdict, tone):
    dies = cycle([True] * deaths + [False] * (100 - deaths))
    simulation = Simulation(
        ("Dies",), (), lambda rng: ended(True, False, 1, 0, [[next(dies)], [False]]), "Someone dies"
    )
    monkeypatch.setattr(SYSTEM, "simulation", lambda *_: simulation)
    open_forecast(app, monkeypatch, 100)
    finished(app, qtbot)
    assert verdict in app.text() and f"Someone dies {deaths}%" in app.text()
    assert "Hatched" not in app.text()
    tones = {theme.colour(one).name(): one for one in ("good", "warning")}
    for chart in ("Chance to win", "Rounds"):
        assert [tones[colour] for colour in colours(app.find(chart)) if colour in tones] == [tone]


def test_both_sides_falling_has_a_line_of_its_own(app, monkeypatch, qtbot):
    simulation = Simulation((), (), lambda rng: ended(False, False, 1, 0, [[], []]))
    monkeypatch.setattr(SYSTEM, "simulation", lambda *_: simulation)
    open_forecast(app, monkeypatch, 100)
    finished(app, qtbot)
    assert "Both sides fall 100%" in app.text() and "Loses 0%" in app.text()


def test_the_dead_are_named_and_cannot_be_ticked(app, monkeypatch, qtbot):
    monkeypatch.setattr(SYSTEM, "is_dead", lambda character: character.name == "Gus")
    open_forecast(app, monkeypatch, 10)
    app.click("At full strength")
    finished(app, qtbot)
    assert "The dead are left out: Gus." in app.text()
    assert "Dot: Sits down" in app.names() and not {"Gus", "Gus: Sits down"} & set(app.names())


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
