"""What installing or removing a pack does, in words that the command and the window share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from panfire.model.campaign.packs.installing import Installation
from panfire.model.campaign.packs.removing import Removal
from panfire.model.core.names import Named, named
from panfire.model.core.packs import PackLabel
from panfire.model.core.records import Entity
from panfire.model.core.system import AnySystem
from panfire.model.core.words import counted, listed, plural, sort_key
from panfire.model.exchange.notes.contents import amounts
from panfire.model.exchange.packs.arriving import PackArrival
from panfire.model.exchange.packs.kinds import packed_kinds

ADDED = "Added"
_NAMES_SHOWN = 12
_OF_A_KIND = 40
_ALWAYS_NAMED = 200  # of what the GM may want to go and look at


class Told(NamedTuple):
    heading: str
    words: str


def byline(label: PackLabel) -> str:
    """ "Version 2 · by Ann · CC BY 4.0"."""
    parts = (label.version and f"Version {label.version}", label.author and f"by {label.author}", label.licence)
    return " · ".join(filter(None, parts))


def headline(arrival: PackArrival) -> str:
    had, version = arrival.done.had, arrival.done.pack.label.version
    if had is None:
        return "It is new to this campaign."
    if arrival.is_older:
        return f"Version {version} is older than version {had.version}, which this campaign has."
    if had.version != version:
        return f"It takes the place of version {had.version}."
    if arrival.changes:
        return f"This campaign has a version {version} already, but not just as this file has it."
    return f"This campaign has version {version} already."


def names_of(entities: Sequence[Entity], limit: int = _ALWAYS_NAMED) -> str:
    names = sorted((thing.label for thing in map(named, entities) if thing), key=sort_key)
    return _some(names, limit)


def _some(names: Sequence[str], limit: int = _ALWAYS_NAMED) -> str:
    shown = [f"“{name}”" if "," in name else name for name in names[:limit]]
    return listed([*shown, f"{len(names) - limit:,} more"] if len(names) > limit else shown)


def heading_for(noun: str) -> str:
    return {"gear": "Gear", "NPC": "NPCs"}.get(noun) or plural(noun).capitalize()


def by_kind(system: AnySystem, things: Iterable[Named]) -> list[Told]:
    groups: dict[str, list[Named]] = {kind: [] for kind in packed_kinds(system)}
    for thing in sorted(things, key=lambda thing: sort_key(thing.name)):
        groups.setdefault(thing.kind, []).append(thing)
    return [
        Told(f"{heading_for(group[0].noun)} ({len(group):,})", _some([thing.label for thing in group], _OF_A_KIND))
        for group in groups.values()
        if group
    ]


def contents(system: AnySystem, entries: Iterable[Entity]) -> list[Told]:
    return by_kind(system, filter(None, map(named, entries)))


def _briefly(entities: Sequence[Entity]) -> str:
    return amounts(entities) if len(entities) > _NAMES_SHOWN else names_of(entities)


def told(done: Installation) -> list[Told]:
    lines = [
        Told(ADDED, _briefly(done.added)),
        Told("Updated", names_of(done.updated)),
        Told("Kept as you edited", names_of(done.kept)),
        Told("Left out, since you deleted", names_of(done.left_out)),
        Told("Renamed, since the name is taken", _some([new for _, new in done.renamed])),
        *told_of_removal(done.dropped),
        Told("Its tables now give", listed(done.roles_taken)),
        Told("Your own tables still give", listed(done.roles_left)),
        Told("Unchanged", counted(len(done.unchanged), "entry", "entries") if done.unchanged else ""),
    ]
    return [line for line in lines if line.words]


def told_of_removal(removal: Removal) -> list[Told]:
    lines = [
        Told("Removed", _briefly(removal.removed)),
        Told("Yours now, since you edited", names_of(removal.edited)),
        Told("Yours now, since something still uses", names_of(removal.in_use)),
    ]
    return [line for line in lines if line.words]
