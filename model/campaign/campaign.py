"""The open campaign: what views read, and the one way to write."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Self, TypeVar

from panfire.model.campaign.held import Held as Held
from panfire.model.campaign.held import as_rewritten, keys_in, log_in, picture_in
from panfire.model.campaign.links import Links
from panfire.model.campaign.shelf import UNREADABLE, Shelf, cause_of
from panfire.model.campaign.unapplied import Unapplied
from panfire.model.campaign.vetting import read_back, vet, vet_logged
from panfire.model.core.action import Action
from panfire.model.core.change import Change, Key, Notice
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.log import Logged
from panfire.model.core.packs import Pack
from panfire.model.core.records import ONLY
from panfire.model.core.words import has_words, sort_key
from panfire.model.core.world import C, Chronicle, E, World
from panfire.model.storage import drafts, entities, history, logbook, pending, pictures
from panfire.model.storage.database import Connection
from panfire.model.storage.entities import CharacterRow as CharacterRow
from panfire.model.storage.entities import Row
from panfire.model.storage.errors import unknown_game
from panfire.model.storage.file import CampaignFile, create_file
from panfire.model.systems import SYSTEMS, system_for
from panfire.model.text.renaming import Renamer

A = TypeVar("A", bound=Action)


def _as_rows(kind: str, things: Iterable[tuple[str, str | None]]) -> dict[Key, Row | None]:
    return {(kind, id): history.as_row((kind, id), data) for id, data in things}


class Campaign(World):
    """Use `create` or `open`. Records come back as the game's own subclasses."""

    def __init__(self, file: CampaignFile) -> None:
        if file.system not in SYSTEMS:
            raise unknown_game(file.path, file.system)
        self.file = file
        self.path = file.path
        self.read_only = file.read_only
        self.system = system_for(file.system)
        self._shelf = Shelf(file, self.system)
        self.held: list[Held] = []  # changes that the file would not take, oldest first
        self._world: World = self._shelf
        self._listeners: list[Callable[[Notice], None]] = []
        self._merging = ""
        self.links = Links(self)
        self._renamer = Renamer(self, lambda: self.links.directory, self.links.mentioning, self.links.logged)
        with file.reading() as connection:
            self._unapplied = Unapplied(connection, self._shelf.unreadable)
            self._steps = history.neighbours(connection)

    @classmethod
    def create(
        cls,
        path: Path | str,
        system_key: str,
        name: str = "",
        sample: bool = False,
        packs: Sequence[str | Pack] = (),
        solo: bool = False,
    ) -> Self:
        """A new campaign, with nothing to undo. It never overwrites, and leaves a whole file or none.

        A bundled pack is given by its key. Where two packs have a table for one role, the later one's fills it.
        """
        path, system, edit = Path(path), system_for(system_key), Edit()
        system.set_up(edit)
        if sample:
            system.add_sample(edit)
        chronicle = edit.one(Chronicle).but(name=name or (system.sample_name if sample else path.stem), solo=solo)
        edit.put(chronicle)
        change = edit.change("")
        if sample:
            from panfire.model.campaign.adventure import with_adventure  # which opening a campaign can do without

            change = with_adventure(change, system)
        if packs:
            from panfire.model.campaign.packs.bundled import with_packs

            change = with_packs(change, system, packs)
        start = vet(change, system.entity_types)

        def fill(connection: Connection) -> None:
            entities.write(connection, start.rows())
            pictures.add(connection, start.pictures)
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
        """Held changes, and a campaign whose file has gone, are rescued as a backup."""

        def add_held(rescued: CampaignFile) -> None:
            copy = Campaign(rescued)
            for held in self.held:
                copy.commit(*held)

        self._listeners.clear()
        self.file.close(add_held if self.held else None)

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
        """By name. Each word of `search` must be in the name, a tag or the description; names that match come first."""
        with self.file.reading() as connection:
            if not (unsaved := self._held_characters()):
                return entities.list_characters(connection, search, roles, statuses, offset, limit)
            saved = entities.list_characters(connection, search, roles, statuses, 0, None)
        return entities.with_unsaved(saved, unsaved, search, roles, statuses)[offset:][:limit]

    def each(self, kind: type[E]) -> Iterator[E]:
        """As `all`, but one at a time and with none kept: for the pages, which may be large."""
        held = {id for of, id in self.held_keys() if of == kind.kind}
        yield from (entity for entity in self._shelf.each(kind) if entity.id not in held)
        yield from filter(None, (self.find(kind, id) for id in sorted(held)))

    def held_keys(self) -> set[Key]:
        """Of the entities that held changes write or delete."""
        return keys_in(self.held)

    def _held_characters(self) -> dict[str, Character | None]:
        return {id: self.find(Character, id) for kind, id in self.held_keys() if kind == Character.kind}

    def tags(self) -> list[str]:
        with self.file.reading() as connection:
            saved = entities.list_tags(connection)
        held = [tag for character in self._held_characters().values() if character for tag in character.tags]
        return sorted({*saved, *held}, key=sort_key) if held else saved

    def log(
        self,
        before: int | None = None,
        limit: int | None = 100,
        search: str = "",
        session: int | None = None,
        only_notes: bool = False,
    ) -> list[Logged]:
        """Newest first, from before an entry's number. Each word of `search` must occur, in any letter case."""
        with self.file.reading() as connection:
            held = [
                logged
                for logged in log_in(self.held, connection, self.one(Chronicle).session)
                if (before is None or logged.number < before)
                and session in (None, logged.session)
                and (logged.entry.kind == "note" or not only_notes)
                and has_words(logged.entry.text, search)
            ]
            rows = logbook.read(connection, before, search, session, only_notes)
            found = map(partial(as_rewritten, self.held), chain(held, filter(None, map(self._logged, rows))))
            return list(islice((one for one in found if one.entry.lines or one.entry.kind != "note"), limit))

    def sessions(self) -> list[int]:
        """Those that the log has entries for, latest first."""
        with self.file.reading() as connection:
            return logbook.sessions(connection)

    def picture(self, id: str) -> bytes | None:
        with self.file.reading() as connection:
            return pictures.read(connection, id) or picture_in(self.held, id) if id else None

    portrait = picture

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
        change = self._renamer.with_links(self._settling(change, settles))
        notice = self._write(change, journal)
        self._renamer.took_effect()
        self._unapplied.follow(change)
        self._announce(notice)

    def hold(self, change: Change, settles: type[Action] | None = None) -> None:
        """Keep a change that `commit` could not write. Everything reads as if it had, so later edits build on it."""
        change = self._renamer.with_links(self._settling(change, settles))
        keys = frozenset(vet(change, self._shelf.kinds).entities)
        self._renamer.took_effect()
        overlay = self._world if isinstance(self._world, Edit) else Edit(self._shelf)
        overlay.include(change)
        self._world = overlay
        self.held.append(Held(change, settles))
        self._unapplied.follow(change)
        logs = bool(change.log or change.rewrites)
        self._announce(Notice(keys, logs) if keys or logs else None)

    def save_held(self) -> None:
        """Write the held changes in order. If the file still refuses, this raises and the rest stay held."""
        while self.held:
            notice = self._write(self.held[0].change)
            self.held.pop(0)
            self._announce(notice)
        self._world = self._shelf

    def _settling(self, change: Change, settles: type[Action] | None) -> Change:
        """With the end of that pending action, and of any that needs what the change deletes."""
        ended = self._unapplied.orphaned(self.system.action_types, change)
        if settles and settles.kind in self._unapplied.pending:
            ended.append(settles.kind)
        return replace(change, pending=tuple((dict.fromkeys(ended) | dict(change.pending)).items()))

    def _write(self, change: Change, journal: Sequence[Logged] = ()) -> Notice | None:
        """Gives what changed, if that was an undo step."""
        vetted = vet(change, self._shelf.kinds)
        if not self.read_only:
            self.file.verify()  # or another file's rows might be taken for ours
        chronicle = vetted.entities.get((Chronicle.kind, ONLY), self._shelf.one(Chronicle))
        entries = [logbook.copied_row(vet_logged(logged)) for logged in journal]
        entries += logbook.new_rows(vetted.log, chronicle.session if isinstance(chronicle, Chronicle) else 0)
        waiting = _as_rows(pending.KIND, change.pending)
        notes = _as_rows(logbook.KIND, [(str(at), logbook.stored(entry)) for at, entry in vetted.rewrites.items()])
        rows = vetted.rows() | waiting | notes
        with self.file.reading() as connection:
            before = {key: old for key in rows if (old := history.read(connection, key)) != rows[key]}
        changed = frozenset(filter(history.is_entity, before))
        is_step = bool(changed or entries or (before and change.label))
        if not (is_step or waiting or change.drafts):
            return None
        # A pending action is written even if it is the same, which makes it the latest.
        after = {key: rows[key] for key in changed} | waiting | notes
        merge = bool(change.merge) and change.merge == self._merging
        retold = self._steps.undo if merge and change.retells else None
        label, texts, new_pictures = change.label, change.drafts, vetted.pictures
        differing, already_read = tuple(before), [before]

        def write(connection: Connection) -> history.Step | None:
            # This is kept until the next backup, to rebuild a lost file. So it lets go of the old rows.
            old = already_read.pop() if already_read else {key: history.read(connection, key) for key in differing}
            history.write(connection, after)
            for key, text in texts:
                drafts.write(connection, key, text)
            if not is_step:
                return None
            pictures.add(connection, new_pictures)
            if retold:
                logbook.take_back(connection, retold.first_entry)
            return history.record(connection, label, old, logbook.append(connection, entries), merge)

        if (step := self.file.write(write)) is None:
            return None
        self._steps, self._merging = history.Neighbours(step, None), change.merge
        for key in changed:
            self._shelf.unreadable.pop(key, None)
            self._shelf.update(key, vetted.entities[key])
        return Notice(changed, bool(entries or notes or (retold and retold.first_entry <= retold.last_entry)))

    def merges(self, merge: str) -> bool:
        """Whether a change with this key would join the latest undo step."""
        latest = next((held.change.merge for held in reversed(self.held) if held.change.label), self._merging)
        return bool(merge) and merge == latest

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
        """Write the campaign to another file, held changes included. It replaces one that is not open."""
        self.file.copy_to(Path(path))
        if self.held:
            with Campaign.open(path) as copy:
                for held in self.held:
                    copy.commit(*held)

    # Pending actions and drafts

    def pending(self, kind: type[A]) -> A | None:
        return self._unapplied.action(kind)

    def pending_kinds(self) -> list[str]:
        """Latest first."""
        return list(reversed(self._unapplied.pending))

    def keep(self, action: Action) -> None:
        """Save an action that waits for Apply, in place of the last of its kind."""
        if change := self.keeping(action):
            self.commit(change)

    def keeping(self, action: Action) -> Change | None:
        """The change that `keep` commits, or None if that action is the latest already."""
        kept = action.kind, read_back(action, type(action), "This roll").model_dump_json()
        return None if list(self._unapplied.pending.items())[-1:] == [kept] else Change("", pending=(kept,))

    def discard(self, kind: type[Action]) -> None:
        """Drop a pending action for good. To be able to undo that, commit a labelled change that settles it."""
        if kind.kind in self._unapplied.pending:
            self.commit(Change(""), kind)

    def draft(self, key: str) -> str:
        return self._unapplied.drafts.get(key, "")

    def _reverse(self, step: history.Step | None) -> None:
        if step is None:
            return
        rows, self._steps = self.file.write(lambda connection: history.reverse(connection, step))
        self._merging = ""
        self._renamer.forget()
        keys = frozenset(filter(history.is_entity, rows))
        for key, row in rows.items():
            if key in keys:
                self._shelf.unreadable.pop(key, None)
                self._shelf.update(key, self._shelf.parse(key, row))
            elif key[0] == pending.KIND:
                self._unapplied.set(key[1], row["data"] if row else None)
        waiting = frozenset(id for kind, id in rows if kind == pending.KIND)
        logs = step.first_entry <= step.last_entry or any(kind == logbook.KIND for kind, _ in rows)
        self._announce(Notice(keys, logs, waiting))

    def _announce(self, notice: Notice | None) -> None:
        if notice:
            self.links.follow(notice)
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
