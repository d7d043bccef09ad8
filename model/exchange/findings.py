"""What the readers find in a file or a paste, before any of it enters a campaign."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.log import Logged
from panfire.model.core.monster import Monster
from panfire.model.core.packs import PackLabel
from panfire.model.core.progress import Progress
from panfire.model.core.records import Entity, clipped, new_id
from panfire.model.core.spells import Spell
from panfire.model.core.tables import RandomTable
from panfire.model.core.written_class import WrittenClass

if TYPE_CHECKING:
    from panfire.model.core.system import AnySystem

TABLE_LIMIT = 1_000
MONSTER_LIMIT = 5_000
ENTRY_LIMIT = 5_000  # classes, spells and gear together


class NameDoubt(str):
    """A doubt about a monster's name, which renaming it settles."""


@dataclass(frozen=True)
class FoundMonster:
    monster: Monster
    place: str
    lone_ac: int | None = None  # given with nothing to say whether it counts up or down
    id: str = field(default_factory=new_id, compare=False)
    written: str = field(default="", compare=False)  # its lines of the source, with their markup
    doubts: tuple[str, ...] = field(default=(), compare=False)  # in words that follow its name
    warnings: tuple[str, ...] = field(default=(), compare=False)  # those of the import that told its first doubts

    @property
    def text(self) -> str:
        return self.written or self.monster.original


@dataclass(frozen=True)
class FoundClass:
    written: WrittenClass
    place: str = field(compare=False)
    spells: tuple[str, ...] = field(default=(), compare=False)  # the ids of those that were found with it
    id: str = field(default_factory=new_id, compare=False)

    @property
    def name(self) -> str:
        return self.written.name


@dataclass(frozen=True)
class FoundSpell:
    spell: Spell
    place: str

    @property
    def id(self) -> str:
        return self.spell.id

    @property
    def name(self) -> str:
        return self.spell.name


@dataclass(frozen=True)
class FoundGear:
    """A row of a price list, as it was written. What that comes to depends on the campaign."""

    name: str
    price: str = ""
    slots: str = ""
    numbers: str = ""
    note: str = ""
    count: str = ""
    shelf: str = ""
    source: str = ""
    place: str = field(default="", compare=False)
    id: str = field(default_factory=new_id, compare=False)


FoundEntry = FoundClass | FoundSpell | FoundGear


class Part(NamedTuple):
    """Lines of a document, and the ids of the tables or the monster that they hold."""

    lines: tuple[int, ...]
    ids: tuple[str, ...]


@dataclass(frozen=True)
class FoundPage:
    """A file or a paste that holds more than tables and monsters."""

    name: str
    source: str
    written: tuple[str, ...]  # line by line
    parts: tuple[Part, ...] = ()
    unless_kept: tuple[str, ...] = ()  # the warnings that keeping it answers
    is_all: bool = False  # nothing else came of its source
    id: str = field(default_factory=new_id, compare=False)


class SpareList(NamedTuple):
    """A list that stays prose, as the table that it would make."""

    table: RandomTable
    place: str
    is_of_spells: bool = False  # its rows came in as spells, and the table would only link to them


class Anchor(NamedTuple):
    """Obsidian's name for a block that holds tables or a spare list."""

    source: str
    block: str
    tables: tuple[RandomTable, ...]
    has_columns: bool


class Sent(NamedTuple):
    """What a file remembers of one of its characters, so that changes on both sides can be told apart."""

    sheet: Character  # as it was when the file was written
    received: Character | None = None  # as the campaign that wrote the file last had it from elsewhere
    side: str = ""  # tells that campaign from the character's first one
    turn: int = 0  # how many sheets that campaign had received
    in_json: bool = False  # and not in a form
    ledger: tuple[str, ...] = ()  # the standing spells that that campaign has ever received with the character


@dataclass(frozen=True)
class Archive:
    """The contents of one of Panfire's own exports."""

    whole: bool  # a campaign, not a selection from one
    characters: tuple[Character, ...] = ()
    records: tuple[Entity, ...] = ()  # tables and every other kind
    portraits: dict[str, bytes] = field(default_factory=dict)
    journal: tuple[Logged, ...] = ()
    for_players: bool = False  # what it lacks may have been withheld
    sent: dict[str, Sent] = field(default_factory=dict)  # by a character's id
    pack: PackLabel | None = None


@dataclass
class Findings:
    tables: list[RandomTable] = field(default_factory=list)
    monsters: list[FoundMonster] = field(default_factory=list)
    archives: list[Archive] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    has_columns: bool = False  # some table has several columns of results, which could be joined or split
    pages: list[FoundPage] = field(default_factory=list)
    spare: list[SpareList] = field(default_factory=list)
    # By the warning that counts them, the place and the ids of each list that is left out.
    left_lists: dict[str, list[tuple[str, tuple[str, ...]]]] = field(default_factory=dict)
    anchors: list[Anchor] = field(default_factory=list)
    rolled: set[str] = field(default_factory=set)  # the blocks that Obsidian's Dice Roller is asked to roll
    calls: dict[str, dict[str, str]] = field(default_factory=dict)  # by a table's id, the id that each link's key means
    written: dict[str, str] = field(default_factory=dict)  # by the id of a table or a spare list, its lines
    entries: list[FoundEntry] = field(default_factory=list)
    earlier: dict[str, FoundEntry] = field(default_factory=dict)  # by an entry's id, as its note had it last time

    @property
    def count(self) -> int:
        return len(self.tables) + len(self.monsters) + len(self.archives) + len(self.pages) + len(self.entries)


@dataclass(frozen=True)
class Source:
    """The file or paste that is being read. Every warning and refusal names it, and the line."""

    name: str = ""  # empty for a paste
    findings: Findings = field(default_factory=Findings)
    wants_monsters: bool = False
    split_columns: bool = False
    progress: Progress = field(default_factory=Progress, compare=False)
    line_numbers: Sequence[int] = field(default=(), compare=False)  # in the file, where reading it moved its lines
    sheet: str = ""  # of a workbook
    folder: str = ""  # the name of the one that is being imported
    system: "AnySystem | None" = field(default=None, compare=False)  # with none, every kind of entry is wanted

    @classmethod
    def to(cls, system: "AnySystem", name: str, findings: Findings, split_columns: bool, progress: Progress) -> Self:
        return cls(name, findings, system.converts_monsters, split_columns, progress, system=system)

    @property
    def title(self) -> str:
        """For a table that has none of its own."""
        name = self.name.rpartition("/")[2]
        return self.sheet or (name.rpartition(".")[0] or name).replace("_", " ").strip() or "Pasted table"

    def place(self, line: int = 0) -> str:
        name = f"{self.name}, sheet {quoted(self.sheet)}" if self.sheet else self.name
        if not line:
            return name or "The pasted text"
        line = self.line_numbers[line - 1] if line <= len(self.line_numbers) else line
        return f"{name}, line {line}" if name else f"Line {line}"

    def warn(self, line: int, text: str) -> None:
        self.findings.warnings.append(f"{self.place(line)}: {text}")

    def refusal(self, line: int, text: str) -> BadInput:
        return BadInput(f"{self.place(line)}: {text}")

    def _found(self) -> None:
        progress = self.progress
        progress.report(f"{self.place()}: {self.findings.count:,} found so far…", progress.done, progress.total)

    def add_table(self, line: int, table: RandomTable) -> None:
        self._found()
        if len(self.findings.tables) == TABLE_LIMIT:
            raise self.refusal(line, f"one import may bring at most {TABLE_LIMIT:,} tables.")
        self.findings.tables.append(table)

    def add_monster(self, line: int, monster: Monster, lone_ac: int | None, **more: Any) -> None:
        self._found()
        if len(self.findings.monsters) == MONSTER_LIMIT:
            raise self.refusal(line, f"one import may bring at most {MONSTER_LIMIT:,} monsters.")
        self.findings.monsters.append(FoundMonster(monster, self.place(line), lone_ac, **more))

    def add_entry(self, line: int, entry: FoundEntry) -> None:
        self._found()
        if len(self.findings.entries) == ENTRY_LIMIT:
            raise self.refusal(
                line, f"one import may bring at most {ENTRY_LIMIT:,} classes, spells and pieces of gear."
            )
        self.findings.entries.append(entry)


def quoted(value: Any, limit: int = 40) -> str:
    """Something from the input, short enough for a one-line message."""
    text = " ".join(str(value).encode("utf-8", "replace").decode("utf-8").split())
    return f"“{clipped(text, limit)}”"


def unreadable(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{path} cannot be read: {'it is a folder' if path.is_dir() else error.strerror}.")
