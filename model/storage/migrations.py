"""Bringing a file of an earlier format up to date."""

from collections.abc import Callable

from sqlalchemy import Connection

from panfire.model.core.errors import StorageError
from panfire.model.storage.database import Database

# The first step turns format 1 into format 2, and so on. A step spells out its own SQL, since `tables` moves on,
# and converts the rows that `version` and `pending` hold along with the live ones.
STEPS: list[Callable[[Connection], None]] = []


def current_format() -> int:
    return len(STEPS) + 1


def migrate(database: Database, found: int) -> None:
    """Take every step from format `found`, or none."""
    try:
        with database.transaction() as connection:
            for step in STEPS[found - 1 :]:
                step(connection)
            connection.exec_driver_sql(f"PRAGMA user_version = {current_format()}")
    except StorageError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0]
        raise StorageError(
            f"“{database.path.name}” could not be updated from format {found}, and was left as it was: {cause}"
        ) from error
