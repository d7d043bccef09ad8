"""What an import would do to a campaign. Carrying it out is one change."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import LogEntry, Logged, line, strong
from panfire.model.core.records import Entity, new_id
from panfire.model.core.table_checks import faults
from panfire.model.core.table_edits import give_role
from panfire.model.core.words import counted, listed, number
from panfire.model.exchange.findings import Findings, FoundMonster, quoted
from panfire.model.exchange.merging import Clash, Merger, Verdict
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

    @property
    def undecided(self) -> list[Clash]:
        return [clash for clash in self.clashes if clash.verdict is None]

    @property
    def summary(self) -> str:
        """Such as "2 tables and 1 character"; empty if there is nothing to do."""
        kinds = Counter(entity.kind.rpartition("_")[2] for entity in (*self.added, *self.replaced))
        parts = [counted(count, kind, kind + "es" if kind.endswith("s") else "") for kind, count in kinds.items()]
        if self.restores:
            parts += [counted(len(self.journal), "journal entry", "journal entries")] * bool(self.journal)
            return f"a campaign with {listed(parts)}" if parts else "a campaign"
        return listed(parts)

    def carry_out(self, campaign: Campaign) -> None:
        if self.undecided:
            raise NotAllowed(f"{self.undecided[0].here.label} is here already: choose to replace or to keep both.")
        campaign.commit(self.change, journal=self.journal)


def plan(campaign: Campaign, findings: Findings, choices: Choices) -> Plan:
    edit = Edit(campaign)
    merger = Merger(campaign, edit, lambda id: choices.verdicts.get(id, choices.verdict))
    for archive in findings.archives:
        merger.merge(archive)
    for table in findings.tables:
        merger.warnings += [f"{quoted(table.name)}: {fault}" for fault in faults(table)]
        merger.add(table)
        if table.rows and (role := campaign.system.table_roles().get(choices.roles.get(table.id, ""))):
            give_role(edit, role, table.id)
    rng = None if choices.seed is None else Random(choices.seed)
    npcs = [_npc(campaign, found, choices, rng, merger.warnings) for found in findings.monsters]
    for npc in npcs:
        merger.add(npc)
    portraits = tuple(picture for archive in findings.archives for picture in archive.portraits.values())
    made = Plan(
        replace(edit.change(""), portraits=portraits),
        merger.journal,
        merger.added,
        merger.replaced,
        merger.unchanged,
        npcs,
        merger.clashes,
        findings.warnings + merger.warnings,
        merger.restored,
    )
    # A restored campaign's journal is the file's and nothing else.
    logged = (LogEntry(lines=(line("Imported ", strong(made.summary), "."),)),) * bool(
        made.summary and not made.restores
    )
    return replace(made, change=replace(made.change, label=f"Import {made.summary}", log=logged))


def _npc(
    campaign: Campaign, found: FoundMonster, choices: Choices, rng: Random | None, warnings: list[str]
) -> Character:
    monster = found.monster
    if (ac := found.lone_ac) is not None:
        counting = choices.counting or ("ascending" if ac > UNARMORED else "descending")
        monster = replace(monster, ascending_ac=ac if counting == "ascending" else AC_BASE - ac)
        if not choices.counting:
            warnings.append(
                f"{found.place}: AC {number(ac)} of {quoted(monster.name)} may count up or down."
                f" It was assumed to be {counting}."
            )
    npc: Character = campaign.system.from_monster(monster, rng)
    return npc.but(id=new_id())
