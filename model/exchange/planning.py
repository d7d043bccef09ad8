"""What an import would do to a campaign. Carrying it out is one change."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Change, picture_id
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import LogEntry, Logged, line, strong
from panfire.model.core.names import name_key
from panfire.model.core.notebook import PAGE_LIMIT, NotebookPage
from panfire.model.core.progress import Progress
from panfire.model.core.records import Entity, new_id
from panfire.model.core.table_checks import faults
from panfire.model.core.table_edits import give_role
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import counted, listed, number
from panfire.model.exchange.documents.linking import Mentions, following, page_text
from panfire.model.exchange.documents.recognising import standing_warnings
from panfire.model.exchange.findings import Findings, FoundMonster, quoted
from panfire.model.exchange.library_entries import Fitted, fit_entries
from panfire.model.exchange.merging import Clash, Merger, Verdict
from panfire.model.exchange.notes.contents import check_room, counted_kind
from panfire.model.exchange.packs.arriving import PackArrival
from panfire.model.exchange.packs.own import keep
from panfire.model.exchange.snapshot import Known
from panfire.model.exchange.stat_line import AC_BASE

Counting = Literal["ascending", "descending"]

UNARMORED = 10  # descending AC is this or less, and ascending AC this or more


@dataclass(frozen=True)
class Choices:
    """The answers to what a file cannot say."""

    counting: Counting | None = None  # of a lone AC; None goes by its size
    seed: int | None = None  # rolls Hit Dice; None takes their average
    verdict: Verdict | None = None  # for everything that is here already
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)  # for one character, by id
    roles: Mapping[str, str] = field(default_factory=dict)  # the role that a table is to fill, by its id
    link_names: bool = False  # monsters' names become links in new pages, and in tables that were here
    portraits: Mapping[str, bytes] = field(default_factory=dict)  # by the id of a found monster or a character
    revised: Sequence[Character] = ()  # who are here already, with their new portraits


@dataclass(frozen=True)
class Plan:
    change: Change
    journal: Sequence[Logged]
    added: Sequence[Entity]
    replaced: Sequence[Entity]
    unchanged: Sequence[Entity]
    npcs: Sequence[Character]  # one for each of the findings' monsters
    clashes: Sequence[Clash]
    warnings: Sequence[str]
    restores: bool  # a whole campaign, into a new one
    made: Mapping[str, Entity] = field(default_factory=dict)  # of each table, monster and page, by its id
    mentions: int = 0  # of monsters with no link, in its new pages and in tables that were here
    packs: Sequence[PackArrival] = ()  # whose entries are not among the added and the replaced
    entries: Fitted = field(default_factory=Fitted)

    @property
    def undecided(self) -> list[Clash]:
        return [clash for clash in self.clashes if clash.is_undecided]

    @property
    def summary(self) -> str:
        """Such as "2 tables and 1 character"; empty if there is nothing to do."""
        kinds = Counter(entity.kind.rpartition("_")[2] for entity in (*self.added, *self.replaced))
        parts = [counted_kind(count, kind) for kind, count in kinds.items()]
        if self.restores:
            parts += [counted(len(self.journal), "journal entry", "journal entries")] * bool(self.journal)
            return f"a campaign with {listed(parts)}" if parts else "a campaign"
        return listed([*(arrival.summary for arrival in self.packs if arrival.changes), *parts])

    def carry_out(self, campaign: Campaign) -> None:
        if self.undecided:
            raise NotAllowed(f"{self.undecided[0].here.label} is here already: choose to replace or to keep both.")
        campaign.commit(self._followed(campaign), journal=self.journal)
        for arrival in self.packs:
            keep(campaign.system, arrival.done.pack)

    def _followed(self, campaign: Campaign) -> Change:
        """With the members of a class that it revises, whom the snapshot that it was planned on does not hold."""
        if not self.entries.revisions:
            return self.change
        edit = Edit(campaign)
        edit.put(*self.change.put)
        for before, after in self.entries.revisions:
            campaign.system.revised(edit, before, after)
        return replace(self.change, put=edit.change("").put)


def plan(
    campaign: Known,
    findings: Findings,
    choices: Choices,
    progress: Progress | None = None,
    pages: Sequence[NotebookPage] = (),
) -> Plan:
    """`pages` are new ones whose names are settled."""
    edit, progress = Edit(campaign), progress or Progress()
    merger = Merger(campaign, edit, lambda id: choices.verdicts.get(id, choices.verdict))
    for archive in findings.archives:
        merger.merge(archive)
    arrived: dict[str, Entity] = {}
    for done, table in enumerate(findings.tables):
        progress.report("Checking the tables…", done, len(findings.tables))
        merger.warnings += [f"{quoted(table.name)}: {fault}" for fault in faults(table)]
        merger.add(table)
        arrived[table.id] = merger.added[-1]
        if table.rows and (role := campaign.system.table_roles().get(choices.roles.get(table.id, ""))):
            give_role(edit, role, table.id)
    rng = None if choices.seed is None else Random(choices.seed)
    npcs, ascending = [], _counting_up(findings.monsters)
    for done, found in enumerate(findings.monsters):
        progress.report("Converting the monsters…", done, len(findings.monsters))
        npcs.append(_npc(campaign, found, choices, rng, merger.warnings, _collection(found) in ascending))
        merger.add(npcs[-1])
        arrived[found.id] = merger.added[-1]
    entries = fit_entries(merger, findings, progress.check)
    names = {id: getattr(entity, "name", "") for id, entity in (arrived | entries.made).items()}
    arrived |= {table.id: table for table in _relinked(findings, arrived)}
    for page in findings.pages:
        merger.add(NotebookPage(name=page.name, text=page_text(page, names)[:PAGE_LIMIT]))
        arrived[page.id] = merger.added[-1]
    for kept in pages:
        merger.add(kept, numbered=False)
        arrived[kept.id] = kept
    if findings.pages or pages:
        check_room(len(edit.all(NotebookPage)))
    new_names = [names[found.id] for found in findings.monsters]
    mentions, relinked = _link_monsters(campaign, arrived, new_names, choices.link_names, progress)
    edit.put(*arrived.values(), *relinked, *choices.revised)
    final = {entity.id: entity for entity in arrived.values()}
    portraits = tuple(picture for archive in findings.archives for picture in archive.portraits.values())
    made = Plan(
        replace(edit.change(""), portraits=(*portraits, *choices.portraits.values())),
        merger.journal,
        [final.get(entity.id, entity) for entity in merger.added],
        [*merger.replaced, *relinked, *choices.revised],
        merger.unchanged,
        npcs,
        merger.clashes,
        list(dict.fromkeys([*standing_warnings(findings), *merger.warnings])),
        merger.restored,
        arrived,
        mentions,
        packs=merger.packs,
        entries=entries,
    )
    # A restored campaign's journal is the file's and nothing else.
    entry = LogEntry(lines=(line("Imported ", strong(made.summary), "."),))
    logged = (entry,) if made.summary and not made.restores else ()
    return replace(made, change=replace(made.change, label=f"Import {made.summary}", log=logged))


def _link_monsters(
    campaign: Known, arrived: dict[str, Entity], new_names: Sequence[str], is_asked: bool, progress: Progress
) -> tuple[int, list[RandomTable]]:
    """New tables always get their links. New pages, and tables that were here before the monsters, only if asked.

    Gives how many links could be asked for, and the tables that were here as they become.
    """
    if not arrived:
        return 0, []
    mentions = 0
    every = Mentions([*(row.name for row in campaign.characters() if row.role == "npc"), *new_names])
    for id, one in arrived.items():
        progress.report("Looking for monsters' names…")
        if isinstance(one, RandomTable):
            arrived[id] = every.fights(one)
        elif isinstance(one, NotebookPage):
            text, count = every.linked(one.text, but=one.name)
            mentions += count
            arrived[id] = one.but(text=text) if is_asked and len(text) <= PAGE_LIMIT else one
    new = Mentions(new_names)
    here = [linked for table in campaign.all(RandomTable) if (linked := new.fights(table)) is not table]
    return mentions + len(here), here if is_asked else []


def _relinked(findings: Findings, arrived: Mapping[str, Entity]) -> Iterable[RandomTable]:
    """A table that came in as "Omens 2" is still the one that the rows beside it mean by "Omens"."""
    tables = {id: one for id, one in arrived.items() if isinstance(one, RandomTable)}
    renamed: dict[str, dict[str, str]] = {}
    for table in reversed(findings.tables):
        renamed.setdefault(table.source, {})[name_key(table.name)] = tables[table.id].name
    renamed = {
        source: {key: name for key, name in names.items() if key != name_key(name)} for source, names in renamed.items()
    }
    for id, table in tables.items():
        called = {key: tables[other].name for key, other in findings.calls.get(id, {}).items() if other in tables}
        yield following(table, renamed[table.source] | called)


def _collection(found: FoundMonster) -> str:
    """Its file or, for a note, its folder."""
    file = found.place.rpartition(", line ")[0]
    return file.rpartition("/")[0] or file


def _counting_up(monsters: Iterable[FoundMonster]) -> set[str]:
    """The collections most of whose lone ACs cannot count down. A zombie's 8 among them is no plate mail."""
    votes: Counter[str] = Counter()
    for found in monsters:
        if found.lone_ac is not None:
            votes[_collection(found)] += 1 if found.lone_ac > UNARMORED else -1
    return {collection for collection, lead in votes.items() if lead > 0}


def _npc(
    campaign: Known,
    found: FoundMonster,
    choices: Choices,
    rng: Random | None,
    warnings: list[str],
    counts_up: bool,
) -> Character:
    monster = found.monster
    if (ac := found.lone_ac) is not None:
        counting = choices.counting or ("ascending" if ac > UNARMORED or counts_up else "descending")
        monster = replace(monster, ascending_ac=ac if counting == "ascending" else AC_BASE - ac)
        if not choices.counting:
            warnings.append(
                f"{found.place}: AC {number(ac)} of {quoted(monster.name)} may count up or down."
                f" It was assumed to be {counting}."
            )
    npc: Character = campaign.system.from_monster(monster, rng)
    portrait = choices.portraits.get(found.id)
    return npc.but(id=new_id(), portrait=picture_id(portrait)) if portrait else npc.but(id=new_id())
