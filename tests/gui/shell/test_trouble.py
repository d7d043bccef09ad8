"""The window when its file cannot be written, and when Panfire itself is at fault."""

import stat
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from panfire.gui.shell.error_reporter import ErrorReporter, error_log
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.world import Chronicle


def name_in(path):
    with Campaign.open(path, read_only=True) as campaign:
        return campaign.one(Chronicle).name


@pytest.fixture
def app(open_app):
    app = open_app("peril", sample=False)
    app.go("Settings")
    return app


@pytest.fixture
def stuck(app):
    """The file became read-only, and then the GM typed."""
    app.campaign.path.chmod(stat.S_IREAD)
    app.type("Campaign name", "Fen")
    app.type("Campaign name", "Fenland")
    yield app
    app.path.chmod(stat.S_IREAD | stat.S_IWRITE)


def test_the_window_says_not_saved_and_keeps_what_was_typed(stuck):
    lines = stuck.text().splitlines()
    assert "Not saved" in lines and "Saved" not in lines and "Fenland" in lines
    assert "read-only" in stuck.window.banner.message and "are kept" in stuck.window.banner.message


def test_trying_again_saves_it_once_the_cause_is_gone(stuck):
    stuck.click("Try again")
    assert "Not saved" in stuck.text()
    stuck.path.chmod(stat.S_IREAD | stat.S_IWRITE)
    stuck.click("Try again")
    assert name_in(stuck.path) == "Fenland"
    assert "Saved" in stuck.text().splitlines() and not stuck.window.banner.isVisible()


def test_a_copy_holds_what_was_typed_and_play_goes_on_there(stuck, answer, tmp_path):
    answer(tmp_path / "Rescue.panfire")
    stuck.click("Save a copy…")
    assert stuck.campaign.path.name == "Rescue.panfire" and name_in(stuck.campaign.path) == "Fenland"


def test_several_unsaved_edits_of_one_character_all_survive(open_app):
    app = open_app("peril")
    app.desk.open_character(app.character("Ash").id)
    app.path.chmod(stat.S_IREAD)
    app.type("Notes", "Owes the ferryman")
    app.type("Name", "Ash Tree")
    app.path.chmod(stat.S_IREAD | stat.S_IWRITE)
    app.type("GM notes", "Cursed")
    assert "Saved" in app.text().splitlines()
    app.reopen()
    ash = app.character("Ash Tree")
    assert (ash.notes, ash.gm_notes) == ("Owes the ferryman", "Cursed")


def test_closing_asks_before_losing_anything(stuck, monkeypatch):
    monkeypatch.setattr(QMessageBox, "warning", lambda *_: QMessageBox.StandardButton.Cancel)
    assert not stuck.window.close()
    assert stuck.campaign.held


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file vanish")
def test_a_vanished_file_is_noticed_before_the_next_edit_and_can_be_rescued(app, answer, tmp_path):
    app.type("Campaign name", "Fenland")
    app.path.unlink()
    app.desk.try_again()
    assert "Not saved" in app.text()
    answer(app.path)
    app.click("Save a copy…")
    assert name_in(app.path) == "Fenland" and "Saved" in app.text().splitlines()


def test_an_oversize_text_is_refused_with_the_limit_and_stays_in_its_field(app):
    app.type("Campaign name", "x" * 501)
    assert "500" in app.window.banner.message and "x" * 501 in app.text()
    assert "Saved" not in app.text().splitlines()
    app.type("Campaign name", "Short")
    assert not app.window.banner.isVisible() and "Saved" in app.text().splitlines()


def test_an_unexpected_exception_is_logged_and_shown_and_the_program_goes_on(app):
    reporter = ErrorReporter(app.window.banner)
    try:
        {}["<b>gone"]
    except KeyError:
        reporter.report(*sys.exc_info())
    app.settle()
    assert "KeyError: '<b>gone'" in app.text()
    assert "Traceback" in error_log().read_text(encoding="utf-8")
    app.type("Campaign name", "Still here")
    assert name_in(app.path) == "Still here"
