"""Undo and redo. A step keeps the other version of each row that it touched, and trades it for the live one."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, or_, select

from panfire.model.core.change import Key
from panfire.model.core.errors import StorageError
from panfire.model.storage import entities, logbook, portraits
from panfire.model.storage.entities import Row
from panfire.model.storage.tables import CHARACTER, RECORD, STEP, VERSION

STEP_LIMIT = 1_000

_TO_UNDO = STEP.select().where(STEP.c.undone == 0).order_by(STEP.c.number.desc()).limit(1)
_TO_REDO = STEP.select().where(STEP.c.undone == 1).order_by(STEP.c.number).limit(1)
_SAVE_STEP = STEP.insert()
_UPDATE_STEP = STEP.update().where(STEP.c.number == bindparam("step"))
_KEEP_FIRST = VERSION.insert().prefix_with("OR IGNORE")
_KEEP_LAST = VERSION.insert().prefix_with("OR REPLACE")
_VERSIONS = VERSION.select().where(VERSION.c.step == bindparam("step"))
_SPENT = or_(STEP.c.number >= bindparam("new"), STEP.c.number <= bindparam("old"))
_SPENT_PORTRAITS = select(VERSION.c.portrait).where(VERSION.c.step.in_(select(STEP.c.number).where(_SPENT)))
_DROP_SPENT = STEP.delete().where(_SPENT)


class Step(NamedTuple):
    number: int
    label: str
    undone: int
    first_entry: int
    last_entry: int


class Neighbours(NamedTuple):
    """The steps on either side of the present."""

    undo: Step | None
    redo: Step | None


def _first(connection: Connection, query: Executable) -> Step | None:
    found = connection.execute(query).first()
    return Step(*found) if found else None


def neighbours(connection: Connection) -> Neighbours:
    return Neighbours(_first(connection, _TO_UNDO), _first(connection, _TO_REDO))


def record(connection: Connection, label: str, before: dict[Key, Row | None], logged: range, merge: bool) -> Step:
    """Note a change that has just been written: as a new step or, if `merge`, as more of the last one."""
    last = _first(connection, _TO_UNDO)
    if merge and last:
        step = last._replace(label=label, last_entry=logged.stop - 1)
        freed = [row.get("portrait") for row in before.values() if row]
        connection.execute(_UPDATE_STEP, {"step": step.number, "label": label, "last_entry": step.last_entry})
    else:
        step = Step(last.number + 1 if last else 1, label, 0, logged.start, logged.stop - 1)
        # What could have been redone goes, and so does the oldest step.
        spent = {"new": step.number, "old": step.number - STEP_LIMIT}
        freed = list(connection.scalars(_SPENT_PORTRAITS, spent))
        connection.execute(_DROP_SPENT, spent)
        connection.execute(_SAVE_STEP, step._asdict())
    if before:
        connection.execute(_KEEP_FIRST, _versions(step.number, before))
    portraits.collect(connection, freed)
    return step


def reverse(connection: Connection, step: Step) -> tuple[dict[Key, Row | None], Neighbours]:
    """Undo a step, or redo one that is undone. Gives the rows and the history as they now stand."""
    try:
        rows = read_versions(connection, step.number)
    except ValueError as error:
        raise StorageError(f"The history of “{step.label}” is damaged, so that step cannot be taken.") from error
    if rows:
        connection.execute(_KEEP_LAST, _versions(step.number, {key: entities.read(connection, key) for key in rows}))
        entities.write(connection, rows)
    logbook.strike(connection, step.first_entry, step.last_entry, struck=not step.undone)
    connection.execute(_UPDATE_STEP, {"step": step.number, "undone": int(not step.undone)})
    return rows, neighbours(connection)


def steps(connection: Connection) -> list[Step]:
    return [Step(*row) for row in connection.execute(STEP.select().order_by(STEP.c.number))]


def read_versions(connection: Connection, step: int) -> dict[Key, Row | None]:
    """Raises `ValueError` if one is unreadable."""
    rows: dict[Key, Row | None] = {}
    for version in connection.execute(_VERSIONS, {"step": step}).all():
        row = rows[version.kind, version.id] = None if version.row is None else json.loads(version.row)
        columns = set((CHARACTER if version.kind == CHARACTER.name else RECORD).columns.keys())
        if row is not None and not (isinstance(row, dict) and row.keys() == columns and row["id"] == version.id):
            raise ValueError("it is not a row of its table")
    return rows


def _versions(step: int, rows: dict[Key, Row | None]) -> list[Row]:
    return [
        {
            "step": step,
            "kind": kind,
            "id": id,
            "portrait": (row or {}).get("portrait") or None,
            "row": row and json.dumps(row, ensure_ascii=False, separators=(",", ":"), default=repr),
        }
        for (kind, id), row in rows.items()
    ]
