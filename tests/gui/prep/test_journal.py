import pytest
from PySide6.QtWidgets import QFileDialog

from panfire.model.core.journal import note as jotted
from panfire.model.core.world import Chronicle
from tests.support.rows import click_row, rows


@pytest.fixture
def journal(empty_app):
    app = empty_app
    app.go("Journal")
    assert "Nothing has happened yet" in app.text()
    for session, note in enumerate(("A <b>key</b>", "A map", "The key fits"), 1):
        app.desk.put("Next session", app.campaign.one(Chronicle).but(session=session))
        app.type("New note", note)
        app.click("Add the note")
    return app


def export_to(app, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    app.click("Export as Markdown…")
    while "Cancel the export" in app.names():
        app.settle()


def test_notes_are_listed_by_session_and_searched(journal, qtmodeltester):
    qtmodeltester.check(journal.page.sessions.rows)
    assert journal.find("New note").toPlainText() == ""
    assert rows(journal, "Sessions") == ["Every session", "Session 3", "Session 2", "Session 1"]
    journal.type("Search the journal", "KEY")
    assert rows(journal, "Journal entries") == ["The key fits", "A <b>key</b>"]
    journal.window.grab()
    click_row(journal, "Sessions", "Session 1")
    assert rows(journal, "Journal entries") == ["A <b>key</b>"]
    click_row(journal, "Sessions", "Session 2")
    assert "Nothing matches" in journal.text()


def test_the_note_box_has_the_room_that_the_entries_leave(empty_app):
    app = empty_app
    app.go("Journal")
    app.press("A key")
    app.click("Add the note")
    assert rows(app, "Journal entries") == ["A key"] and "Sessions" not in app.names()
    log, box = app.find("Journal entries"), app.find("New note")
    assert log.height() == log.sizeHintForRow(0) and box.height() > app.page.height() / 2
    for _ in range(20):
        app.desk.commit(jotted("A map"))
    assert app.find("New note").height() == box.minimumSizeHint().height()


def test_the_export_holds_what_is_listed_and_was_not_undone(journal, monkeypatch, tmp_path):
    journal.click("Undo")
    journal.type("Search the journal", "key")
    export_to(journal, monkeypatch, tmp_path / "journal.md")
    text = (tmp_path / "journal.md").read_text(encoding="utf-8")
    assert r"> A \<b\>key\</b\>" in text
    assert "map" not in text
    assert "fits" not in text


def test_a_cancelled_export_writes_nothing(journal, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "journal.md"), ""))
    journal.find("Export as Markdown…").click()
    journal.page.find_control("Cancel the export").click()
    journal.settle()
    assert not (tmp_path / "journal.md").exists()


def test_the_export_never_replaces_the_campaign(journal, monkeypatch):
    export_to(journal, monkeypatch, journal.campaign.path)
    assert "is a campaign" in journal.text()
    journal.reopen()
    assert len(journal.campaign.log()) == 3
