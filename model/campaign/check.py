"""Is the file sound? The database, then every record, then what the records say of each other."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from panfire.model.campaign.campaign import Campaign
from panfire.model.campaign.shelf import Shelf
from panfire.model.core.change import portrait_id
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.words import counted
from panfire.model.storage import entities, history, portraits
from panfire.model.storage.database import Connection

LOG_PAGE = 2_000


class Report(NamedTuple):
    contents: str  # "12 characters, 3 portraits, …"
    problems: list[str]


def check(path: Path) -> Report:
    """Raises `PanfireError` for a file that does not open at all."""
    with Campaign.open(path, read_only=True) as campaign:
        if faults := campaign.file.faults():
            return Report("", [f"The database is damaged ({fault})." for fault in faults])
        shelf = Shelf(campaign.file, campaign.system)
        with campaign.file.reading() as connection:
            characters, problems = _read_records(connection, shelf)
            problems += _history_problems(connection)
            pictures = portraits.ids(connection)
        for kind in campaign.system.action_types:
            campaign.pending(kind)
        entries = before = 0
        while page := campaign.log(before or None, LOG_PAGE):
            entries, before = entries + len(page), page[-1].number
        problems += campaign.unreadable
        problems += _loose_ends(shelf, characters)
        counts = (
            counted(len(characters), "character"),
            counted(len(pictures), "portrait"),
            counted(entries, "log entry", "log entries"),
        )
        return Report(", ".join(counts), list(dict.fromkeys(problems)))


def _read_records(connection: Connection, shelf: Shelf) -> tuple[set[str], list[str]]:
    """The ids of all characters, readable or not, and what is wrong."""
    characters, problems = set(), []
    whole = {id for id in portraits.ids(connection) if portrait_id(portraits.read(connection, id) or b"") == id}
    for kind in (Character.kind, *entities.record_kinds(connection)):
        for row in entities.read_all(connection, kind):
            entity = shelf.parse((kind, row["id"]), row)
            if kind == Character.kind:
                characters.add(row["id"])
            if isinstance(entity, Character) and entity.portrait and entity.portrait not in whole:
                problems.append(f"The portrait of “{entity.label}” is missing or damaged.")
    return characters, [*shelf.unreadable.values(), *problems]


def _history_problems(connection: Connection) -> Iterator[str]:
    # Only the rows' shape is tested: a step that deleted an unreadable record is right to hold it as it was.
    for step in history.steps(connection):
        try:
            history.read_versions(connection, step.number)
        except ValueError:
            yield f"The history of “{step.label}” is damaged."


def _loose_ends(shelf: Shelf, characters: set[str]) -> Iterator[str]:
    if not characters.issuperset(shelf.one(Fight).ids):
        yield "The fight holds a combatant who is not in the campaign."
    for encounter in shelf.all(Encounter):
        if not characters.issuperset(group.npc for group in encounter.groups):
            yield f"The encounter “{encounter.name}” holds an NPC who is not in the campaign."
