"""What the GM waits for in an open window."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from random import Random
from statistics import median, quantiles
from time import sleep

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from panfire.gui.pages.live.acts import show_picture
from panfire.gui.shell.main_window import MainWindow
from panfire.model.core import roster
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.fight import Fight
from tests.benchmarks import campaigns
from tests.benchmarks.measure import Figure, timed
from tests.benchmarks.pages import MAPS, add_map
from tests.support import playing

ROUNDS = 41
# Each is typed and then erased: common words, rare ones, several at once, and one that is nowhere.
SEARCHES = {
    "Library": ("Search NPCs", ("guard", "region 17", "a e", "qqx")),
    "Journal": ("Search the journal", ("attacks", campaigns.OLDEST_WORD, "d6 shows 3", "qqx")),
}


def settle():
    """Let layouts and paints that are due happen. One may bring on the next."""
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until_painted(run):
    settle()
    return timed(lambda: (run(), settle()))


class Table:
    """A window with 30 in the fight."""

    def __init__(self, window):
        self.window, self.desk, self.campaign = window, window.desk, window.desk.campaign
        campaigns.crowd_the_fight(self.campaign)

    def go(self, page):
        self.desk.show_page(page)
        settle()

    def repaint(self):
        settle()
        return timed(self.window.repaint)

    def attack(self, rng, button="apply-only"):
        """The time from pressing Apply, with the dice rolled, on the attacker's own turn. "apply" passes that on."""
        action, _ = campaigns.attack(self.campaign, rng)
        self.desk.edit("Give the turn", lambda edit: roster.give_turn_out_of_order(edit, action.attacker.who))
        change = playing.change_of(self.campaign, action)
        self.desk.discard(type(action))  # or the banner would tell of the last one, which Undo brought back
        self.desk.begin(action)
        time = until_painted(self.window.workspace.current.panel.control(button).click)
        assert (self.campaign.undo_label, self.campaign.pending(type(action))) == (change.label, None)
        return time

    def play(self, rng):
        """An attack, and an edit that heals it, so that the fight goes on for ever."""
        before = [self.campaign.get(Character, id) for id in self.campaign.one(Fight).ids]
        self.attack(rng)
        self.desk.commit(Change("Recover", put=tuple(before)))

    def sheet(self):
        time = until_painted(lambda: self.desk.open_character(self.campaign.party(Character)[0].id))
        self.desk.close_task()
        return time

    def keystrokes(self, page):
        self.go(page)
        name, searches = SEARCHES[page]
        [field] = [one for one in self.window.findChildren(QLineEdit) if one.accessibleName() == name]
        for search in searches:
            for key, text in [(0, letter) for letter in search] + [(Qt.Key.Key_Backspace, "")] * len(search):
                event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
                before = field.text()
                yield until_painted(lambda event=event: QApplication.sendEvent(field, event))
                assert field.text() != before

    def show_a_map(self, rng, drawn):
        """One of twelve million pixels, in the notebook and on a TV of 1920 by 1080."""
        chart = add_map(self.campaign, rng, MAPS, drawn)
        self.window.workspace.show_players()
        self.window.workspace.player_view.resize(1920, 1080)
        self.desk.open(chart.kind, chart.id)
        show_picture(self.desk, chart.id)
        for _ in range(20):
            settle()
            sleep(0.02)

    def tour(self):
        for page in self.window.workspace.places:
            self.go(page)
        for page in SEARCHES:
            list(self.keystrokes(page))
        self.sheet()
        self.go("Combat")


def open_table(path):
    window = MainWindow()
    window.resize(1366, 768)
    assert window.files.open(path), window.banner.message
    window.show()
    return Table(window)


def raw_file(scratch):
    raw = sqlite3.connect(scratch / "raw.sqlite", isolation_level=None)
    raw.executescript("PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS rows (data)")
    return closing(raw)


def raw_commit(connection):
    return timed(lambda: connection.execute("INSERT INTO rows VALUES (randomblob(500))"))


def window(files, scratch):
    with ExitStack() as stack:
        raw = stack.enter_context(raw_file(scratch))
        tables = {}
        for size, path in files.items():
            copy = shutil.copyfile(path, scratch / f"window-{path.name}")
            stack.callback(copy.unlink)
            tables[size] = open_table(copy)
            stack.callback(tables[size].window.close)
        yield from _fighting(tables, raw)
        for size in list(tables)[1:]:
            for page in SEARCHES:
                keystroke = quantiles(tables[size].keystrokes(page), n=10)[-1]
                repaint = median(tables[size].repaint() for _ in range(ROUNDS))
                yield Figure(f"{page.lower()} search: slow keystroke, {size} / repaint", 5, keystroke, repaint)


def _fighting(tables, raw):
    rounds = {size: [] for size in tables}
    for seed in range(ROUNDS):
        for size, table in tables.items():
            table.window.activateWindow()
            attack, yardstick = table.attack(Random(seed)), raw_commit(raw) + table.repaint()
            rounds[size].append((attack, until_painted(table.desk.undo), table.sheet(), yardstick))
    times = {size: [median(column) for column in zip(*rows, strict=True)] for size, rows in rounds.items()}
    sample = times.pop("sample")
    yield Figure("attack among 30: sample / raw commit + repaint", 2.5, sample[0], sample[-1])
    for size, larger in times.items():
        for at, what in enumerate(("attack", "undo", "open a sheet")):
            yield Figure(f"{what}: {size} / sample", 1.2, larger[at], sample[at])
