"""The open campaign: what views read, and the one way to write."""

import typing
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from panfire.model.campaign.shelf import UNREADABLE, Shelf, cause_of
from panfire.model.campaign.vetting import read_back, vet, vet_logged
from panfire.model.core.action import Action
from panfire.model.core.change import Change, Key, Notice
from panfire.model.core.edit import Edit
from panfire.model.core.errors import StorageError
from panfire.model.core.log import Logged
from panfire.model.core.records import ONLY
from panfire.model.core.world import C, Chronicle, E, World
from panfire.model.storage import entities, history, logbook, pending, portraits
from panfire.model.storage.database import Connection
from panfire.model.storage.entities import CharacterRow as CharacterRow
from panfire.model.storage.entities import Row
from panfire.model.storage.errors import Unusable
from panfire.model.storage.file import CampaignFile, create_file
from panfire.model.systems import SYSTEMS, system_for

A = TypeVar("A", bound=Action)


class Held(NamedTuple):
    change: Change
    settles: type[Action] | None


class Campaign(World):
    """Use `create` or `open`. Records come back as the game's own subclasses."""

    def __init__(self, file: CampaignFile) -> None:
        if file.system not in SYSTEMS:
            raise Unusable(f"“{file.path.name}” is for a game that this Panfire does not know: “{file.system}”.")
        self.file = file
        self.path = file.path
        self.read_only = file.read_only
        self.system = system_for(file.system)
        self._shelf = Shelf(file, self.system)
        self.held: list[Held] = []  # changes that the file would not take, oldest first
        self._world: World = self._shelf
        self._listeners: list[Callable[[Notice], None]] = []
        self._merging = ""
        self._actions: dict[str, Action | None] = {}
        with file.reading() as connection:
            self._pending = pending.read_all(connection)
            self._steps = history.neighbours(connection)

    @classmethod
    def create(cls, path: Path | str, system_key: str, name: str = "", sample: bool = False) -> Self:
        """A new campaign, with nothing to undo. It never overwrites, and leaves a whole file or none."""
        path, system, edit = Path(path), system_for(system_key), Edit()
        system.set_up(edit)
        if sample:
            system.add_sample(edit)
        chronicle = edit.one(Chronicle).but(name=name or (system.sample_name if sample else path.stem))
        edit.put(chronicle)
        start = vet(edit.change(""), system.entity_types)

        def fill(connection: Connection) -> None:
            entities.write(connection, start.rows())
            logbook.append(connection, logbook.new_rows(start.log, chronicle.session))

        create_file(path, system_key, fill)
        campaign = cls.open(path)
        campaign.file.keeper.note_change()
        return campaign

    @classmethod
    def open(cls, path: Path | str, read_only: bool = False) -> Self:
        """With `read_only`, the campaign as it is now, even beside a writer. A protected file is always read-only."""
        file = CampaignFile(Path(path), read_only)
        try:
            return cls(file)
        except BaseException:
            file.close()
            raise

    def close(self) -> None:
        self._listeners.clear()
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Reading

    def find(self, kind: type[E], id: str) -> E | None:
        return self._world.find(kind, id)

    def all(self, kind: type[E]) -> list[E]:
        return self._world.all(kind)

    def cast(self, kind: type[C]) -> list[C]:
        return self._world.cast(kind)

    def characters(
        self,
        search: str = "",
        roles: Sequence[str] = ("player", "npc"),
        statuses: Sequence[str] = ("draft", "active", "retired"),
        offset: int = 0,
        limit: int | None = None,
    ) -> list[CharacterRow]:
        """By name. Each word of `search` must be part of the name or of a tag, in any letter case."""
        with self.file.reading() as connection:
            return entities.list_characters(connection, search, roles, statuses, offset, limit)

    def tags(self) -> list[str]:
        with self.file.reading() as connection:
            return entities.list_tags(connection)

    def log(
        self, before: int | None = None, limit: int | None = 100, search: str = "", session: int | None = None
    ) -> list[Logged]:
        """Newest first, from before an entry's number. Each word of `search` must occur, in any letter case."""
        with self.file.reading() as connection:
            rows = logbook.read(connection, before, search, session)
            return list(islice(filter(None, map(self._logged, rows)), limit))

    def sessions(self) -> list[int]:
        """Those that the log has entries for, latest first."""
        with self.file.reading() as connection:
            return logbook.sessions(connection)

    def portrait(self, id: str) -> bytes | None:
        with self.file.reading() as connection:
            return portraits.read(connection, id) if id else None

    @property
    def unreadable(self) -> list[str]:
        """A line for each record that was skipped so far. Such records stay in the file as they are."""
        return list(self._shelf.unreadable.values())

    @property
    def backup_trouble(self) -> str:
        """Why the latest automatic backup failed, if it did."""
        return self.file.keeper.trouble

    # Writing

    def listen(self, callback: Callable[[Notice], None]) -> None:
        """Be told of each commit, undo and redo, once it is in the file."""
        self._listeners.append(callback)

    def commit(self, change: Change, settles: type[Action] | None = None, journal: Sequence[Logged] = ()) -> None:
        """Write all of a change durably, or raise and write none.

        `settles` clears that pending action with it. `journal` adds another campaign's entries, oldest first.
        """
        self.save_held()
        self._write(change, settles, journal)

    def hold(self, change: Change, settles: type[Action] | None = None) -> None:
        """Keep a change that `commit` could not write. Records read as if it had, so later edits build on it."""
        keys = frozenset(vet(change, self._shelf.kinds).entities)
        overlay = self._world if isinstance(self._world, Edit) else Edit(self._shelf)
        overlay.include(change)
        self._world = overlay
        self.held.append(Held(change, settles))
        if settles:
            self._forget(settles.kind)
        self._announce(Notice(keys))

    def save_held(self) -> None:
        """Write the held changes in order. If the file still refuses, this raises and the rest stay held."""
        while self.held:
            first = self.held.pop(0)
            try:
                self._write(*first)
            except StorageError:
                self.held.insert(0, first)
                raise
        self._world = self._shelf

    def _write(self, change: Change, settles: type[Action] | None, journal: Sequence[Logged] = ()) -> None:
        vetted = vet(change, self._shelf.kinds)
        if not self.read_only:
            self.file.verify()  # or another file's rows might be taken for ours
        chronicle = vetted.entities.get((Chronicle.kind, ONLY), self._shelf.one(Chronicle))
        entries = [logbook.copied_row(vet_logged(logged)) for logged in journal]
        entries += logbook.new_rows(vetted.log, chronicle.session if isinstance(chronicle, Chronicle) else 0)
        rows = vetted.rows()
        with self.file.reading() as connection:
            before = {key: old for key in rows if (old := entities.read(connection, key)) != rows[key]}
        if not before and not entries:
            if settles:
                self.discard(settles)
            return
        after, pictures = {key: rows[key] for key in before}, vetted.pictures
        label, merge = change.label, "" != change.merge == self._merging

        def write(connection: Connection) -> history.Step:
            entities.write(connection, after)
            portraits.add(connection, pictures)
            if settles:
                pending.write(connection, settles.kind, None)
            return history.record(connection, label, before, logbook.append(connection, entries), merge)

        self._steps = history.Neighbours(self.file.write(write), None)
        if settles:
            self._forget(settles.kind)
        self._merging = change.merge
        for key in before:
            self._shelf.unreadable.pop(key, None)
            self._shelf.update(key, vetted.entities[key])
        self._announce(Notice(frozenset(before), bool(entries)))

    @property
    def undo_label(self) -> str:
        return self._steps.undo.label if self._steps.undo else ""

    @property
    def redo_label(self) -> str:
        return self._steps.redo.label if self._steps.redo else ""

    def undo(self) -> None:
        self.save_held()
        self._reverse(self._steps.undo)

    def redo(self) -> None:
        self.save_held()
        self._reverse(self._steps.redo)

    def save_copy(self, path: Path | str) -> None:
        """Write the campaign to another file, held changes included."""
        self.file.copy_to(Path(path))
        if self.held:
            with Campaign.open(path) as copy:
                for held in self.held:
                    copy.commit(*held)

    # Pending actions

    def pending(self, kind: type[A]) -> A | None:
        if kind.kind in self._pending and kind.kind not in self._actions:
            try:
                self._actions[kind.kind] = kind.model_validate_json(self._pending[kind.kind])
            except UNREADABLE as error:
                self._actions[kind.kind] = None
                self._note(("pending", kind.kind), f"The pending {kind.kind}", error)
        return typing.cast("A | None", self._actions.get(kind.kind))

    def pending_kinds(self) -> list[str]:
        """Latest first."""
        return list(reversed(self._pending))

    def keep(self, action: Action) -> None:
        """Save an action that waits for Apply, in place of the last of its kind."""
        action = read_back(action, type(action), "This roll")
        data = action.model_dump_json()
        if list(self._pending.items())[-1:] != [(action.kind, data)]:
            self.file.write(lambda connection: pending.write(connection, action.kind, data))
            self._forget(action.kind)
            self._pending[action.kind], self._actions[action.kind] = data, action

    def discard(self, kind: type[Action]) -> None:
        if kind.kind in self._pending:
            self.file.write(lambda connection: pending.write(connection, kind.kind, None))
            self._forget(kind.kind)

    def _forget(self, kind: str) -> None:
        self._pending.pop(kind, None)
        self._actions.pop(kind, None)
        self._shelf.unreadable.pop(("pending", kind), None)

    def _reverse(self, step: history.Step | None) -> None:
        if step is None:
            return
        rows, self._steps = self.file.write(lambda connection: history.reverse(connection, step))
        self._merging = ""
        for key, row in rows.items():
            self._shelf.unreadable.pop(key, None)
            self._shelf.update(key, self._shelf.parse(key, row))
        self._announce(Notice(frozenset(rows), step.first_entry <= step.last_entry))

    def _announce(self, notice: Notice) -> None:
        for listener in tuple(self._listeners):
            listener(notice)

    def _logged(self, row: Row) -> Logged | None:
        try:
            return logbook.from_row(row)
        except UNREADABLE as error:
            self._note(("log", str(row["number"])), f"Log entry {row['number']}", error)
            return None

    def _note(self, key: Key, what: str, error: Exception) -> None:
        self._shelf.unreadable[key] = f"{what} cannot be read ({cause_of(error)})."
