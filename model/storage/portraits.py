"""Pictures, stored once under their own hash for as long as anything refers to them."""

from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, exists, select

from panfire.model.storage.tables import CHARACTER, PORTRAIT, VERSION

PORTRAIT_LIMIT = 5_000_000  # bytes, after scaling


def add(connection: Connection, pictures: dict[str, bytes]) -> None:
    if pictures:
        rows = [{"id": id, "picture": picture} for id, picture in pictures.items()]
        connection.execute(PORTRAIT.insert().prefix_with("OR REPLACE"), rows)


def read(connection: Connection, id: str) -> bytes | None:
    picture = connection.scalar(select(PORTRAIT.c.picture).where(PORTRAIT.c.id == id))
    return picture if isinstance(picture, bytes) else None


def ids(connection: Connection) -> list[str]:
    return list(connection.scalars(select(PORTRAIT.c.id)))


def collect(connection: Connection, candidates: Iterable[str | None]) -> None:
    """Delete those of these pictures that neither a character nor the history refers to."""
    if rows := [{"id": id} for id in set(candidates) if id]:
        id = bindparam("id", type_=PORTRAIT.c.id.type)
        unused = [~exists().where(table.c.portrait == id) for table in (CHARACTER, VERSION)]
        connection.execute(PORTRAIT.delete().where(PORTRAIT.c.id == id, *unused), rows)
