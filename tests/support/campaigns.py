"""Real campaign files for the tests of storage, and ways to look at them from outside."""

import os
import sqlite3
from contextlib import closing

import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.log import LogEntry, line
from tests.support import scuffle
from tests.support.scuffle.system import Scuffler

posix = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete, move or replace an open file")


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A closed campaign whose one change added Ash."""
    scuffle.install(monkeypatch)
    (tmp_path / "games").mkdir()
    path = tmp_path / "games" / "Tavern.panfire"
    with Campaign.create(path, "scuffle") as campaign:
        campaign.commit(adding("Ash"))
    return path


@pytest.fixture
def campaign(path):
    with Campaign.open(path) as campaign:
        yield campaign


def entry(text):
    return LogEntry(lines=(line(text),))


def adding(name, **fields):
    return Change(f"Add {name}", put=(Scuffler(id=name, name=name, **fields),), log=(entry(f"{name} joined."),))


def names(world):
    return [character.name for character in world.all(Character)]


def names_in(path):
    with Campaign.open(path, read_only=True) as campaign:
        return names(campaign)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def garble_table(path, table):
    """Overwrite a table's first page, as a failing disk might."""
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)
