"""Long text, a locked file, and what a screen reader hears."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QEnterEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QPlainTextEdit

from panfire.gui.widgets import controls, plain, retries
from panfire.model.core import journal
from panfire.model.core.change import Change
from panfire.model.core.fight import Encounter
from panfire.model.core.log import LogEntry, line
from panfire.model.core.system import Topic
from panfire.model.storage import database
from tests.support import hands, scuffle
from tests.support.rows import rows

LONG = {"unbroken": "x" * 199_997 + "end", "short lines": "a b\n" * 49_999 + "end"}


@pytest.fixture
def app(open_app, monkeypatch):
    scuffle.install(monkeypatch)
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    monkeypatch.setattr(retries, "_EVERY_MS", 20)
    monkeypatch.setattr(retries, "_waiting", [])
    return open_app("scuffle")


@pytest.fixture
def heard(app, monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    return said


@contextmanager
def locked(app):
    with closing(sqlite3.connect(app.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def write(app, *texts, **how):
    app.desk.commit(Change("Write", log=tuple(LogEntry(lines=(line(text),)) for text in texts), **how))
    app.settle()


def height(log, at=0):
    return log.visualRect(log.entries.index(at)).height()


def top_of(log):
    index = log.indexAt(QPoint(1, 0))
    return index.data(), log.visualRect(index).top()


def open_log(app, name):
    if name != "Log":
        app.go("Journal")
    return app.find(name)


both_logs = pytest.mark.parametrize("name", ["Log", "Journal entries"])

# Long text


@both_logs
@pytest.mark.parametrize("shape", LONG)
def test_a_long_note_shows_its_start_and_opens_whole(app, name, shape):
    app.desk.commit(journal.note(LONG[shape]))
    log = open_log(app, name)
    assert height(log) < 600
    assert len(log.entries.index(0).data(Qt.ItemDataRole.AccessibleTextRole)) < 700
    hands.click(log.viewport(), QPoint(20, 20))
    app.press(Qt.Key.Key_Return)
    assert log.findChild(QPlainTextEdit).toPlainText() == LONG[shape]


@pytest.mark.parametrize("shape", LONG)
def test_long_text_is_cut_short_wherever_else_it_is_laid_out_or_spoken(app, heard, shape):
    text = LONG[shape]
    app.desk.commit(Change("Tell", log=(LogEntry(lines=(line(text),), public=text),)))
    assert height(app.find("Log")) < 3000
    app.menu("View", "Player view")
    assert len(app.window.workspace.player_view.stage.accessibleDescription()) < 1500
    app.window.banner.say(text)
    assert len(heard[-1]) < 1100 and len(plain.tip(text)) < 1100


# The log


@both_logs
def test_the_log_holds_still_while_an_older_part_is_read(app, name):
    write(app, *(f"Old {number}" for number in range(90)))
    log = open_log(app, name)
    hands.click(log.viewport(), QPoint(20, 20))
    app.press(*[Qt.Key.Key_PageDown] * 4)
    reading = top_of(log)
    assert reading[0] != "Old 89" and "New in the log" not in app.names()
    for news in (["One"], [f"Many {number}" for number in range(70)]):
        write(app, *news)
        assert top_of(log) == reading
    app.desk.undo()
    assert top_of(log) == reading
    app.click("New in the log")
    assert top_of(log) == ("Undone: Many 69", 0) and "New in the log" not in app.names()
    write(app, "Latest")
    assert top_of(log) == ("Latest", 0)


def test_an_entry_that_is_retold_or_taken_back_leaves_no_trace(app):
    log, before = app.find("Log"), rows(app, "Log")
    write(app, "Short", merge="edit", retells=True)
    short = height(log)
    write(app, "Much longer " * 20, merge="edit", retells=True)
    assert height(log) > short and rows(app, "Log")[1:] == before
    write(app, merge="edit", retells=True, put=(Encounter(name="Any"),))
    assert rows(app, "Log") == before


def test_a_held_entry_shows_once_before_and_after_it_is_saved(app):
    before = rows(app, "Log")
    app.path.chmod(0o400)
    app.enter("Roll or write a note", "Held")
    assert app.campaign.held and rows(app, "Log") == ["Held", *before]
    app.path.chmod(0o600)
    app.click("Try again")
    assert not app.campaign.held and rows(app, "Log") == ["Held", *before]


# A locked file


@pytest.mark.parametrize(("page", "shown"), [("Journal", "Add the note"), ("Library", "Bouncer")])
def test_a_page_opened_under_a_lock_says_so_and_draws_once_it_can(app, qtbot, page, shown):
    with locked(app):
        app.go(page)
        assert "This cannot be shown yet" in app.text()
    qtbot.waitUntil(lambda: shown in app.text().splitlines() and "cannot be shown" not in app.text())


def test_a_list_that_meets_a_lock_says_so_and_catches_up(app, qtbot):
    app.menu("View", "Player view")
    app.go("Journal")
    write(app, "Owls", "Bats")
    with locked(app):
        app.type("Search the journal", "owl")
        assert "The list will catch up." in app.text()
        app.enter("Roll or write a note", "More owls")
    qtbot.waitUntil(lambda: "Journal entries" in app.names() and "catch up" not in app.text())
    assert rows(app, "Journal entries") == ["More owls", "Owls"] and rows(app, "Log")[0] == "More owls"


# Screen readers


def test_a_roll_under_the_log_is_heard_once_and_a_note_is_not(app, heard):
    app.enter("Roll or write a note", "2d1+3 wolves")
    app.enter("Roll or write a note", "A note")
    assert heard == ["2d1+3: 5 wolves"]


def test_a_roll_on_a_table_is_heard_once(app, heard):
    app.go("Tables")
    app.click("New table")
    app.type("Table's name", "Beasts")
    for text in ("A hare", "A bear"):
        app.enter("Add a row", text)
    app.enter("Table’s dice: Beasts, d2", "2")
    assert heard == ["Beasts: A bear"]
    app.click("Roll")
    assert heard[1:] == [app.campaign.log()[0].entry.text.partition("\n")[0]]


def test_an_error_beside_a_field_is_heard(app, heard):
    app.enter("Roll or write a note", "2d0")
    assert len(heard) == 1 and heard[0] in app.text().splitlines()


def test_a_row_is_heard_with_its_summary(app):
    app.go("Library")
    row = app.find("NPCs", QAbstractItemView).model().index(0)
    summary = app.desk.system.summary(app.character("Bouncer"))
    assert row.data(Qt.ItemDataRole.AccessibleTextRole).startswith(f"Bouncer, {summary}")


# Small things


def test_the_players_window_leaves_the_keyboard_with_the_gm(app):
    app.press((Qt.Key.Key_P, hands.CTRL | Qt.KeyboardModifier.ShiftModifier))
    assert app.window.workspace.player_view.isVisible() and QApplication.activeWindow() is app.window


def test_the_first_encounters_name_is_ready_to_be_typed_over(open_app):
    app = open_app("peril", sample=False)
    app.go("Library")
    app.click("Encounters")
    app.click("Make an encounter")
    app.press("Ambush", Qt.Key.Key_Tab)
    assert rows(app, "Saved encounters") == ["Ambush"]


def test_from_numbers_starts_afresh(app):
    app.go("Library")
    app.click("From numbers")
    usual = app.find("Puff").text()
    app.set("Puff", int(usual) + 1)
    app.click("Add to the library")
    app.click("From numbers")
    assert app.find("Puff").text() == usual


def test_a_button_too_narrow_for_its_text_ends_in_an_ellipsis_and_has_a_tooltip(qtbot):
    pictures = []
    for text in ("Salt & Ghoul of the deep marsh", "Salt & Ghoul of the deep marsh, the second"):
        qtbot.addWidget(button := controls.Button())
        button.setText(plain.caption(text))
        button.setFixedSize(110, 30)
        pictures.append(button.grab().toImage())
        QApplication.sendEvent(button, QEnterEvent(QPoint(), QPoint(), QPoint()))
        assert button.toolTip() == plain.tip(text)
    assert pictures[0] == pictures[1]  # clipped about its middle, each would show other letters


def test_the_rules_are_searched_whatever_the_accents_and_quotes(app, monkeypatch):
    topics = [Topic("Blades", "🗡 Cæsar’s épée cuts."), Topic("Other", "Nothing.")]
    monkeypatch.setattr(type(app.desk.system), "reference", lambda *_: topics)
    app.go("Rules")
    app.press("caesar's EPEE")
    assert rows(app, "Topics") == ["Blades"]
    assert [mark.cursor.selectedText() for mark in app.find("Rules text").extraSelections()] == ["Cæsar’s", "épée"]
