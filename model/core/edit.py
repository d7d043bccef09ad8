"""A change in the making, which reads as the world would after it."""

import typing
from collections.abc import Iterable
from typing import Literal

from panfire.model.core.change import Change, Key
from panfire.model.core.fight import is_unseen
from panfire.model.core.log import LogEntry, LogLine, Moment
from panfire.model.core.records import Entity
from panfire.model.core.world import C, E, World, by_name


class Edit(World):
    """Collects writes over a world without touching it. With no world under it, it is a campaign in memory."""

    def __init__(self, base: World | None = None) -> None:
        self._base = base
        self.real_dice = base is not None and base.real_dice
        self._written: dict[Key, Entity | None] = {}
        self.entries: list[LogEntry] = []

    def put(self, *entities: Entity) -> None:
        for entity in entities:
            self._written[entity.kind, entity.id] = entity

    def delete(self, *entities: Entity) -> None:
        for entity in entities:
            self._written[entity.kind, entity.id] = None

    def log(
        self,
        *lines: LogLine,
        kind: Literal["roll", "event", "note"] = "event",
        public: str = "",
        about: Iterable[str] = (),
        replaces: str = "",
        moments: Iterable[Moment] = (),
    ) -> None:
        """Add an entry. It has no public text while any character that it is `about` is hidden."""
        if public and any(is_unseen(self, id) for id in about):
            public = ""
        written = tuple(spans for spans in lines if spans)
        shown = tuple(moments) if public else ()
        self.entries.append(LogEntry(lines=written, kind=kind, public=public, replaces=replaces, moments=shown))

    def include(self, change: Change) -> None:
        self.put(*change.put)
        self._written.update(dict.fromkeys(change.delete))
        self.entries.extend(change.log)

    def change(self, label: str, merge: str = "") -> Change:
        return Change(
            label,
            put=tuple(entity for entity in self._written.values() if entity is not None),
            delete=tuple(key for key, entity in self._written.items() if entity is None),
            log=tuple(self.entries),
            merge=merge,
        )

    def find(self, kind: type[E], id: str) -> E | None:
        if (kind.kind, id) in self._written:
            return typing.cast("E | None", self._written[kind.kind, id])
        return self._base.find(kind, id) if self._base else None

    def all(self, kind: type[E]) -> list[E]:
        return sorted(self._over(kind, self._base.all(kind) if self._base else []), key=lambda entity: entity.id)

    def cast(self, kind: type[C]) -> list[C]:
        known = self._over(kind, self._base.cast(kind) if self._base else [])
        return by_name(character for character in known if character.is_major and character.status == "active")

    def _over(self, kind: type[E], below: list[E]) -> list[E]:
        kept = [entity for entity in below if (entity.kind, entity.id) not in self._written]
        written = [entity for entity in self._written.values() if entity is not None and entity.kind == kind.kind]
        return kept + typing.cast("list[E]", written)
