"""Fitting an export into a campaign that may already hold some of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Key
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.goods.money import Currency
from panfire.model.core.log import Logged
from panfire.model.core.names import name_of
from panfire.model.core.notebook import NotebookPage
from panfire.model.core.received import Received
from panfire.model.core.records import NAME_LIMIT, Entity, Record, Single, new_id
from panfire.model.core.references import redirected, references
from panfire.model.core.secrecy import is_secret, with_secrets
from panfire.model.core.spells import Spell
from panfire.model.core.words import folded
from panfire.model.exchange import ledgers
from panfire.model.exchange.differences import Difference, differences
from panfire.model.exchange.findings import Archive, Sent, quoted
from panfire.model.exchange.notes.contents import check_room
from panfire.model.exchange.packs.arriving import (
    PackArrival,
    arrive,
    clear_for_restoring,
    is_peopled,
    without_pack_records,
)
from panfire.model.exchange.packs.reading import pack_in
from panfire.model.exchange.returning import Answer, SheetMerge, merge_sheet
from panfire.model.exchange.sent import Arrival, Basis
from panfire.model.exchange.snapshot import Known
from panfire.model.exchange.twins import Twins

Verdict = Literal["replace", "keep both", "skip"]
_Withheld = Callable[[object], bool]


@dataclass(frozen=True)
class Clash:
    """A character who is in the campaign already, and differs."""

    here: Character
    differences: list[Difference]
    verdict: Verdict | None
    merge: SheetMerge | None = None  # where the file says what it was changed from

    @property
    def state(self) -> str:
        return "differs" if self.is_undecided else self.verdict or "merge"

    @property
    def is_undecided(self) -> bool:
        if self.verdict or self.merge is None:
            return self.verdict is None
        return any(question.answer is None for question in self.merge.questions)


@dataclass
class Merger:
    """Writes into an edit, and notes what became of everything."""

    campaign: Known
    edit: Edit
    verdict_for: Callable[[str], Verdict | None]
    added: list[Entity] = field(default_factory=list)
    replaced: list[Entity] = field(default_factory=list)
    unchanged: list[Entity] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    journal: list[Logged] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    restored: bool = False
    packs: list[PackArrival] = field(default_factory=list, init=False)
    _names: dict[str, set[str]] = field(default_factory=dict)
    _numbers: dict[tuple[str, str], Iterator[int]] = field(default_factory=dict)
    _twins: dict[str, Twins] = field(default_factory=dict)

    def merge(self, archive: Archive) -> None:
        if archive.pack:
            assert isinstance(self.campaign, Campaign)
            pack = pack_in(archive, archive.pack)
            self.packs.append(arrive(self.campaign, self.edit, pack, lambda id: self.verdict_for(id) == "replace"))
            self._twins.clear()
        elif archive.whole and self._is_new():
            self.warnings += clear_for_restoring(self.edit, self.campaign.system, archive)
            self._restore(archive)
        else:
            self._merge(without_pack_records(archive))
        if any(isinstance(record, NotebookPage) for record in archive.records):
            check_room(len(self.edit.all(NotebookPage)))

    def _merge(self, archive: Archive) -> None:
        ids: dict[Key, str] = {}
        records = [record for record in archive.records if not isinstance(record, Single | Received)]
        if archive.sent and all(self.edit.find(Character, character.id) for character in archive.characters):
            # A class that only comes back with its member is the campaign's to revise.
            needed = {one.key for entity in (*archive.characters, *records) for one in references(entity)}
            records = [one for one in records if (one.kind, one.id) not in needed or not self._has(one)]
        carried = bool(archive.characters) and not archive.whole
        withheld, added_before = _withheld_from(archive), len(self.added)
        # What characters refer to is settled before them, and what refers to characters after. Classes refer to spells.
        early = {Spell.kind, *self._shipped.kinds}
        for record in sorted(records, key=lambda one: one.kind != Spell.kind):
            if record.kind in early:
                self._merge_record(record, ids, carried, withheld)
        ledger = list(filter(self._is_ledger, records))
        for character in archive.characters:
            if character.role != "extra" or not archive.whole:
                lasting = character.but(role="npc") if character.role == "extra" else character
                own = ledgers.about(character, ledger)
                if self._merge_character(lasting, ids, withheld, archive.sent.get(character.id), own):
                    records = [one for one in records if one not in own]
        newcomers = {(new.kind, new.id) for new in self.added[added_before:] if isinstance(new, Character)}
        for record in records:
            if self._is_ledger(record):
                dated = self.campaign.system.dated_today(self.edit, record) if archive.for_players else record
                self._merge_ledger(dated, ids, newcomers)
            elif record.kind not in early:
                self._merge_record(record, ids, carried, withheld)
        if archive.whole:
            self.warnings.append(
                "This campaign is under way, so it keeps its own options, session, fight, journal, stash, money and"
                " clocks. The file's were left out: import into a new campaign to get them."
            )

    def add(self, entity: Entity, numbered: bool = True) -> None:
        """Bring in something new, under a numbered name if its own is taken."""
        name = getattr(entity, "name", "")
        if numbered and name:
            taken = self._taken(type(entity))
            if _spelled(entity, name) in taken:
                # `free_name` would read every name again for each of thousands of copies.
                numbers = self._numbers.setdefault((entity.kind, _spelled(entity, name)), count(2))
                names = (f"{name[: NAME_LIMIT - 10]} {number}" for number in numbers)
                entity = entity.but(name=next(free for free in names if _spelled(entity, free) not in taken))
                self.warnings.append(f"The name {quoted(name)} is taken, so it becomes {quoted(name_of(entity), 60)}.")
            taken.add(_spelled(entity, name_of(entity)))
        self._put(entity)
        self.added.append(entity)

    def _has(self, record: Entity) -> bool:
        return self.edit.find(type(record), record.id) is not None

    def _taken(self, kind: type[Entity]) -> set[str]:
        if kind.kind not in self._names:
            known = self.campaign.characters() if issubclass(kind, Character) else self.campaign.all(kind)
            self._names[kind.kind] = {_spelled(entity, name_of(entity)) for entity in known}
        return self._names[kind.kind]

    @cached_property
    def _shipped(self) -> Twins:
        edit = Edit()
        self.campaign.system.set_up(edit)
        return Twins(edit.change("").put)

    def _twins_here(self, kind: type[Entity]) -> Twins:
        if kind.kind not in self._twins:
            self._twins[kind.kind] = Twins(self.edit.all(kind))
        return self._twins[kind.kind]

    def _put(self, entity: Entity) -> None:
        self.edit.put(entity)
        if entity.kind in self._twins:
            self._twins[entity.kind].note(entity)

    def _is_new(self) -> bool:
        assert isinstance(self.campaign, Campaign)
        peopled = is_peopled(self.campaign) or self.packs
        return not (peopled or self.restored or self.added or any(self.campaign.sessions()))

    def _restore(self, archive: Archive) -> None:
        """Make a new campaign the one that was exported. Only what the GM made or edited here stays beside it."""
        self.restored = True
        shipped = self._shipped
        theirs = {(entity.kind, entity.id): entity for entity in (*archive.characters, *archive.records)}
        for kind in self.campaign.system.entity_types.values():
            for entity in self.edit.all(kind):
                other = theirs.get((entity.kind, entity.id))
                if isinstance(entity, Single) and archive.for_players:
                    if other:
                        theirs[entity.kind, entity.id] = with_secrets(other, entity, is_secret)
                elif isinstance(entity, Single) or shipped.of(entity):
                    self.edit.delete(entity)
                elif other and other != entity:
                    self.edit.put(entity.but(id=new_id()))
        if archive.for_players:
            self._note_arrivals(archive)
        self.edit.put(*theirs.values())
        self._twins.clear()
        self.added += [
            entity for entity in theirs.values() if not isinstance(entity, Single | Received) and not shipped.of(entity)
        ]
        self.journal += archive.journal

    def _note_arrivals(self, archive: Archive) -> None:
        system, ledger = self.campaign.system, list(filter(self._is_ledger, archive.records))
        for player in (one for one in archive.characters if one.is_player):
            self.edit.put(*Arrival(self.edit, system, player, None, ledgers.about(player, ledger)).receipts())

    @cached_property
    def _ledger_kinds(self) -> tuple[type[Entity], ...]:
        return ledgers.kinds(self.campaign.system)

    def _is_ledger(self, record: Entity) -> bool:
        return isinstance(record, self._ledger_kinds)

    def _merge_ledger(self, record: Entity, ids: dict[Key, str], newcomers: set[Key]) -> None:
        """It comes only with a character who is new here. For the others, the campaign knows better."""
        moved = redirected(record, ids)
        here = self.edit.find(type(record), record.id)
        if not any(reference.key in newcomers for reference in references(moved)):
            if here is None:
                what = ledgers.label(record)
                self.warnings.append(f"{what} was left out, since this campaign keeps its own record of what stands.")
        elif here is None:
            self.add(moved)
        elif any(reference.kind == Character.kind and reference.key in ids for reference in references(record)):
            self.add(moved.but(id=new_id()))

    def _follow_ledger(self, arrival: Arrival, here: Character, ids: dict[Key, str]) -> None:
        system = self.campaign.system
        begun, ended = ledgers.news(self.edit, system, arrival, here)
        for record in begun:
            self.add(system.dated_today(self.edit, redirected(record, ids)))
            self.warnings.append(f"{ledgers.label(record)} stands in the file, and will stand here too.")
        for record in ended:
            self.edit.delete(record)
            self.warnings.append(f"{ledgers.label(record)} no longer stands in the file, and will end here too.")
        if (begun or ended) and here in self.unchanged:
            self.unchanged.remove(here)
            self._replace(arrival, here)

    def _merge_record(self, record: Entity, ids: dict[Key, str], carried: bool, withheld: _Withheld) -> None:
        """One that is only `carried` for a character's sake never replaces the GM's."""
        record = redirected(record, ids)
        here = self.edit.find(type(record), record.id)
        revised = with_secrets(record, here, withheld) if here else record
        if revised == here:
            return
        if twin := self._twins_here(type(record)).of(record):
            ids[record.kind, record.id] = twin
        elif here and (self._shipped.of(record) or self.verdict_for(record.id) == "skip"):
            # If the file's copy is as it was shipped, the one here is the GM's own revision of it.
            return
        elif here and self.verdict_for(record.id) == "replace" and not carried:
            self._put(revised)
            self.replaced.append(revised)
        else:
            if here:
                ids[record.kind, record.id] = new_id()
            self.add(record.but(id=ids.get((record.kind, record.id), record.id)))

    def _merge_character(
        self, written: Character, ids: dict[Key, str], withheld: _Withheld, sent: Sent | None, ledger: list[Entity]
    ) -> bool:
        """Says whether that has settled their `ledger` too."""
        arrival = Arrival(self.edit, self.campaign.system, written, sent, ledger)
        character, here = redirected(written, ids), self.edit.find(Character, written.id)
        if here is None:
            if character.is_player and folded(character.name) in self._taken(Character):
                self.warnings.append(f"Another character is called {quoted(character.label)} too. Both are kept.")
            self.add(character, numbered=False)
            self._keep_receipt(arrival, character)
            return False
        # With nobody's changes in it, an export can only be meant to bring back an earlier sheet.
        restores = arrival.is_unedited and sent is not None and sent.in_json
        if not restores and (basis := arrival.basis()):
            self._merge_sheet(arrival, Basis(*(redirected(sheet, ids) for sheet in basis)), here, character)
        else:
            self._compare(arrival, here, character, withheld, restores, sent)
        if self.verdict_for(character.id) == "keep both":
            ids[character.kind, character.id] = new_id()
            self.add(redirected(character, ids).but(id=ids[character.kind, character.id]))
        is_taken = self.verdict_for(character.id) in (None, "replace") and not arrival.is_outdated
        if follows := is_taken and arrival.is_from_another_campaign:
            self._follow_ledger(arrival, here, ids)
        return follows

    def _compare(
        self,
        arrival: Arrival,
        here: Character,
        theirs: Character,
        withheld: _Withheld,
        restores: bool,
        sent: Sent | None,
    ) -> None:
        verdict = self.verdict_for(here.id)
        # A player's own file has none of the GM's notes and may have no picture, and must wipe neither.
        revised = with_secrets(theirs, here, withheld).but(portrait=theirs.portrait or here.portrait)
        if revised != here:
            if restores and verdict is None:
                verdict = "skip"
                self.warnings.append(
                    f"{quoted(here.label)} is as it was sent out, so the campaign's later changes stay."
                    " Replace would undo them."
                )
            elif sent and arrival.is_outdated and verdict is None:
                verdict = "skip"
                self.warnings.append(f"{_outdated(here)} Replace takes it all the same.")
            found = differences(self.campaign.system, here, revised, currency=self.edit.one(Currency))
            self.clashes.append(Clash(here, found, verdict))
            if verdict == "replace":
                self._replace(arrival, revised)
        elif verdict != "keep both":
            self.unchanged.append(here)

    def _merge_sheet(self, arrival: Arrival, basis: Basis, here: Character, theirs: Character) -> None:
        verdict = self.verdict_for(here.id)

        def answer(key: str) -> Answer | None:
            given = self.verdict_for(key) or verdict
            return None if given == "keep both" else given

        merge = merge_sheet(self.campaign.system, basis, here, theirs, answer, self.edit.one(Currency))
        if arrival.is_unedited or not merge.has_news:
            self.unchanged += [] if verdict == "keep both" else [here]
            return
        if arrival.is_outdated and verdict is None:
            verdict = "skip"
            self.warnings.append(f"{_outdated(here)} Merge, or --replace, takes it all the same.")
        self.clashes.append(Clash(here, merge.taken, verdict, merge))
        if verdict in (None, "replace"):
            self.warnings += merge.warnings
            self._replace(arrival, merge.sheet)

    def _replace(self, arrival: Arrival, revised: Character) -> None:
        self.edit.put(revised)
        self.replaced.append(revised)
        self._keep_receipt(arrival, revised)

    def _keep_receipt(self, arrival: Arrival, character: Character) -> None:
        if character.is_player:
            self.edit.put(*arrival.receipts())


def _outdated(here: Character) -> str:
    return f"This sheet of {quoted(here.label)} was imported before, and a later one since, so it was left out."


def _spelled(entity: object, name: str) -> str:
    """A name is taken only within its own folder."""
    folder = getattr(entity, "folder", "")
    return folded(f"{folder}/{name}" if folder else name)


def _withheld_from(archive: Archive) -> _Withheld:
    """Tells the items of the campaign's records that the file could not have held."""
    there = {character.id for character in archive.characters}

    def withheld(item: object) -> bool:
        if not archive.for_players or not isinstance(item, Record):
            return False
        needed = (one for one in references(item) if one.kind == Character.kind and not one.may_dangle)
        return is_secret(item) or any(one.id not in there for one in needed)

    return withheld
