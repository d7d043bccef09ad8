"""Is the file sound? The database, then every record, then what the records say of each other."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from panfire.model.campaign.campaign import Campaign
from panfire.model.campaign.shelf import Shelf
from panfire.model.core.change import Key, picture_id
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.marks import PICTURE
from panfire.model.core.records import Entity
from panfire.model.core.references import Reference, pictures_in, references
from panfire.model.core.words import counted
from panfire.model.storage import entities, history, pictures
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
            characters, others, problems = _read_records(connection, shelf)
            problems += _history_problems(connection)
            stored = set(pictures.ids(connection))
        for kind in campaign.system.action_types:
            campaign.pending(kind)
        entries = before = 0
        while page := campaign.log(before or None, LOG_PAGE):
            entries, before = entries + len(page), page[-1].number
        problems += campaign.unreadable
        # Scripts may read this line, so what release 1 did not count comes last.
        counts = [
            counted(len(characters), "character"),
            counted(len(stored - others), "portrait"),
            counted(entries, "log entry", "log entries"),
        ]
        if others:
            counts.append(counted(len(others), "other picture"))
        return Report(", ".join(counts), list(dict.fromkeys(problems)))


def _read_records(connection: Connection, shelf: Shelf) -> tuple[set[str], set[str], list[str]]:
    """The ids of all characters, readable or not; those of the pictures that other records hold; and what is wrong."""
    there = {(PICTURE, id) for id in pictures.ids(connection) if picture_id(pictures.read(connection, id) or b"") == id}
    needed: list[tuple[Key, str]] = []
    others: set[str] = set()
    for kind in (Character.kind, *entities.record_kinds(connection)):
        for row in entities.read_all(connection, kind):
            there.add((kind, row["id"]))
            if entity := shelf.parse((kind, row["id"]), row):
                needed += [(one.key, _loose_end(entity, one)) for one in references(entity) if not one.may_dangle]
                if not isinstance(entity, Character):
                    others.update(pictures_in(entity))
    characters = {id for kind, id in there if kind == Character.kind}
    loose_ends = [problem for key, problem in needed if key not in there]
    return characters, others, [*shelf.unreadable.values(), *loose_ends]


def _loose_end(entity: Entity, reference: Reference) -> str:
    if isinstance(entity, Character) and reference.key == (PICTURE, entity.portrait):
        return f"The portrait of “{entity.label}” is missing or damaged."
    if isinstance(entity, Fight) and reference.kind == Character.kind:
        return "The fight holds a combatant who is not in the campaign."
    if isinstance(entity, Encounter) and reference.kind == Character.kind:
        return f"The encounter “{entity.name}” holds an NPC who is not in the campaign."
    name = f" “{entity.label}”" if hasattr(entity, "label") else ""
    holder, kind = entity.kind.replace("_", " ") + name, reference.kind.replace("_", " ")
    if reference.kind == PICTURE:
        return f"A picture of the {holder} is missing or damaged."
    return f"The {holder} names a {kind} that is not in the campaign."


def _history_problems(connection: Connection) -> Iterator[str]:
    # Only the rows' shape is tested: a step that deleted an unreadable record is right to hold it as it was.
    for step in history.steps(connection):
        try:
            history.read_versions(connection, step.number)
        except ValueError:
            yield f"The history of “{step.label}” is damaged."
