"""The campaign file's tables. docs/file-format.md describes them for other programs."""

from typing import ClassVar

from sqlalchemy import Index, MetaData, text
from sqlmodel import Field, SQLModel

from panfire.model.storage.columns import APPLICATION_ID as APPLICATION_ID

METADATA = MetaData()


class Stored(SQLModel):
    # Our own, so that a script's tables never end up in a campaign.
    metadata: ClassVar[MetaData] = METADATA


class Campaign(Stored, table=True):
    """The one row that says what the file is."""

    system: str = Field(primary_key=True)
    stamp: str  # new at every write, so that a writer can tell whether the file is still as it left it


class Character(Stored, table=True):
    __table_args__ = (
        # It holds all that lists show, so that a search never reads a sheet.
        Index("character_list", "sort_name", "id", "role", "status", "search", "name", "important", "tags", "portrait"),
        Index("character_cast", "role", "status", "important"),
        Index("character_pictures", "pictures", sqlite_where=text("pictures != ''")),
        Index("character_links", "id", "links", sqlite_where=text("links != ''")),
    )

    id: str = Field(primary_key=True)
    name: str
    role: str
    status: str
    important: int
    tags: str  # a JSON list
    portrait: str
    sort_name: str
    search: str
    notes: str
    gm_notes: str
    sheet: str  # the game's own fields, as JSON
    pictures: str = ""  # the id of each one that it holds, with spaces between
    links: str = ""  # each name that its live text links to, folded, a line each


class Record(Stored, table=True):
    """Every entity but characters."""

    __table_args__ = (
        Index("record_pictures", "pictures", sqlite_where=text("pictures != ''")),
        Index("record_links", "kind", "id", "links", sqlite_where=text("links != ''")),
        Index("record_listing", "kind", "id", "listing", sqlite_where=text("listing != ''")),
    )

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    data: str
    pictures: str = ""
    links: str = ""
    listing: str = ""  # for one with a name: a JSON list of that, its folder and its aliases


class Portrait(Stored, table=True):
    """Every picture, whatever holds it."""

    id: str = Field(primary_key=True)  # the picture's SHA-256
    picture: bytes


class Pending(Stored, table=True):
    """Actions that wait for Apply."""

    number: int = Field(primary_key=True)
    kind: str
    data: str


class Draft(Stored, table=True):
    """Text that has been typed and not yet entered."""

    key: str = Field(primary_key=True)
    text: str


class Log(Stored, table=True):
    number: int = Field(primary_key=True)
    session: int = Field(index=True)
    time: str
    struck: int
    entry: str


class Glossary(Stored, table=True):
    """The words in one block of the log, each with the entries that hold it."""

    block: int = Field(primary_key=True)
    words: bytes
    places: bytes


class Step(Stored, table=True):
    """One change in the undo history."""

    number: int = Field(primary_key=True)
    label: str
    undone: int = Field(index=True)
    first_entry: int
    last_entry: int  # less than `first_entry` if it logged nothing
    size: int = 0  # of its versions, in bytes


class Version(Stored, table=True):
    """The row that a step replaced or, once the step is undone, the row that it had written."""

    __table_args__ = (Index("version_portrait", "portrait", sqlite_where=text("portrait IS NOT NULL")),)

    step: int = Field(primary_key=True, foreign_key="step.number", ondelete="CASCADE")
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    portrait: str | None  # that row's `pictures`
    row: str | None  # its columns as JSON, or nothing where the entity did not exist
    packed: bytes | None = None  # a long `row` is here instead, compressed with zlib


CAMPAIGN = METADATA.tables["campaign"]
CHARACTER = METADATA.tables["character"]
RECORD = METADATA.tables["record"]
PORTRAIT = METADATA.tables["portrait"]
PENDING = METADATA.tables["pending"]
LOG = METADATA.tables["log"]
GLOSSARY = METADATA.tables["glossary"]
STEP = METADATA.tables["step"]
VERSION = METADATA.tables["version"]
