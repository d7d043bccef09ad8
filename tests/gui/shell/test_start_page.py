import pytest
from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QApplication

from panfire.gui.pages.preferences import Preferences
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.character import Character
from panfire.model.core.fight import Fight
from panfire.model.systems import SYSTEMS

GAMES = [(key, listing.title) for key, listing in SYSTEMS.items()]


@pytest.mark.parametrize(("key", "title"), GAMES)
def test_a_new_campaign_opens_on_an_empty_party_and_becomes_recent(open_app, answer, tmp_path, key, title):
    app = open_app()
    answer(tmp_path / "Moor v1.2")
    app.click(f"New campaign: {title}")
    assert (app.campaign.path.name, app.campaign.system.key) == ("Moor v1.2.panfire", key)
    assert "Nobody here yet" in app.text()
    app.menu("File", "Close")
    app.click("Open Moor v1.2")
    assert app.window.windowTitle().startswith("Moor v1.2")


@pytest.mark.parametrize(("key", "title"), GAMES)
def test_just_a_character_asks_for_no_file_and_opens_the_builder(open_app, key, title):
    app = open_app()
    app.click(f"Just make a character: {title}")
    app.type("Name", "Wren")
    assert [(c.name, c.status) for c in app.campaign.all(Character)] == [("Wren", "draft")]


def test_a_players_file_goes_by_its_character_among_the_recent_files(open_app):
    app = open_app()
    app.click("Just make a character: PANCAKES")
    app.type("Name", "Wren, & <b>Żó")
    path = app.campaign.path
    app.menu("File", "Close")
    app = open_app()
    app.click("Open Wren, & <b>Żó")
    assert app.campaign.path == path


def test_the_sample_is_fresh_each_time_and_a_played_one_is_kept(open_app):
    app = open_app()
    app.click("Sample campaign: PANCAKES")
    first = app.campaign.path
    assert app.campaign.one(Fight).running
    app.menu("File", "Close")
    app.click("Sample campaign: PANCAKES")
    assert app.campaign.path == first
    app.menu("Fight", "End the fight")
    app.menu("File", "Close")
    app.click("Sample campaign: PANCAKES")
    assert app.campaign.path != first and app.campaign.one(Fight).running


def test_new_never_overwrites(open_app, answer, tmp_path):
    taken = tmp_path / "Taken.panfire"
    taken.write_bytes(b"years of play")
    app = open_app()
    answer(taken)
    app.click("New campaign: PANCAKES")
    assert "already exists" in app.text()
    assert taken.read_bytes() == b"years of play"


def test_a_damaged_recent_file_is_refused_with_its_backups_on_offer(open_app):
    app = open_app("peril")
    path = app.campaign.path
    app.enter("Roll or write a note", "Something to back up")
    app.menu("File", "Close")
    path.write_bytes(b"")
    app = open_app()
    app.click(f"Open {path.stem}")
    assert "is empty" in app.text() and "Restore a backup…" in app.names()
    assert app.desk is None and path.read_bytes() == b""


def test_a_campaign_in_use_can_be_opened_for_reading(open_app, tmp_path):
    with Campaign.create(tmp_path / "Busy.panfire", "peril") as writer:
        app = open_app()
        assert not app.window.files.open(writer.path)
        app.click("Open for reading")
        app.click("Random character")
        assert "Read-only" in app.text() and "Saved" not in app.text().splitlines()
        assert writer.all(Character) == []


def test_damaged_settings_give_the_defaults(open_app, home):
    (home / "settings.ini").write_bytes(
        b"[General]\ntheme=7\ntext_size=big\nwindow_place=@ByteArray(\xff\x01\n\x00\x00"
    )
    assert "Recent campaigns" in open_app().text()


def test_a_window_that_was_on_a_missing_screen_comes_back_on_this_one(open_app):
    window = open_app().window
    window.move(30_000, 30_000)
    place = QByteArray(window.saveGeometry())
    Preferences().set("window_place", place)
    assert QApplication.primaryScreen().geometry().intersects(open_app().window.geometry())
