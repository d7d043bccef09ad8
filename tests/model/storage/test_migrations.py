import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.errors import StorageError
from panfire.model.storage import migrations
from panfire.model.storage.backups import list_backups
from tests.support.campaigns import names, names_in, sql


def shout(connection):
    connection.exec_driver_sql("CREATE TABLE extra (id)")
    connection.exec_driver_sql("UPDATE character SET name = upper(name)")


def stumble(connection):
    connection.exec_driver_sql("DROP TABLE log")
    connection.exec_driver_sql("UPDATE nowhere SET nothing = 1")


def add_steps(monkeypatch, *steps):
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, *steps])


def test_an_older_file_is_backed_up_and_then_updated_once(path, monkeypatch):
    add_steps(monkeypatch, shout)
    for _ in range(2):
        with Campaign.open(path) as campaign:
            assert names(campaign) == ["ASH"]
    assert sql(path, "PRAGMA user_version") == [(migrations.current_format(),)]
    [backup] = [backup for backup in list_backups(path) if backup.reason == "before-update"]
    assert sql(backup.path, "SELECT name FROM character") == [("Ash",)]


def test_a_failing_step_takes_back_the_steps_before_it(path, monkeypatch):
    before = path.read_bytes()
    add_steps(monkeypatch, shout, stumble)
    with pytest.raises(StorageError, match=r"could not be updated.*left as it was"):
        Campaign.open(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_nothing_is_updated_without_a_backup(path, monkeypatch):
    before = path.read_bytes()
    add_steps(monkeypatch, shout)
    monkeypatch.setenv("PANFIRE_HOME", str(path))
    with pytest.raises(StorageError):
        Campaign.open(path)
    assert path.read_bytes() == before


def test_a_reader_updates_only_its_own_copy(path, monkeypatch):
    before = path.read_bytes()
    add_steps(monkeypatch, shout)
    assert names_in(path) == ["ASH"]
    path.chmod(0o444)
    with Campaign.open(path) as campaign:
        assert names(campaign) == ["ASH"]
    assert path.read_bytes() == before
