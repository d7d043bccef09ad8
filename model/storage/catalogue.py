"""Names, folders and links, read from indexes that spare reading the records themselves."""

import json
from collections.abc import Collection
from os.path import commonprefix

from sqlalchemy import Connection

from panfire.model.core.change import Key
from panfire.model.core.character import Character
from panfire.model.core.names import Named, noun_for

_RECORDS = "SELECT kind, id, listing FROM record WHERE listing != ''"
_CHARACTERS = "SELECT id, name, role FROM character INDEXED BY character_list WHERE role != 'extra'"
_LINKING = """
    WITH wanted AS (SELECT char(10) || value || char(10) AS line FROM json_each(?))
    SELECT kind, id FROM (
        SELECT kind, id, links FROM record WHERE links != ''
        UNION ALL SELECT 'character', id, links FROM character WHERE links != ''
    ) WHERE instr(links, ?) AND EXISTS (SELECT 1 FROM wanted WHERE instr(char(10) || links || char(10), line))
"""


def read_names(connection: Connection) -> list[Named]:
    found = [
        Named(Character.kind, id, str(name), noun_for(Character.kind, role))
        for id, name, role in connection.exec_driver_sql(_CHARACTERS)
    ]
    for kind, id, listing in connection.exec_driver_sql(_RECORDS):
        try:
            name, folder, *aliases = map(str, json.loads(listing))
        except (ValueError, TypeError):
            continue
        found.append(Named(kind, id, name, noun_for(kind), folder, tuple(aliases)))
    return found


def linking_to(connection: Connection, keys: Collection[str]) -> list[Key]:
    """The entities whose live text may link to one of these names."""
    # What they all begin with rules out most rows, at a fraction of the cost.
    stem = commonprefix(list(keys))  # noqa: RUF071
    return [(kind, id) for kind, id in connection.exec_driver_sql(_LINKING, (json.dumps(list(keys)), stem))]
