"""What the recognisers share as they go through one outline: who has claimed which lines."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from panfire.model.core.errors import BadInput
from panfire.model.core.progress import Progress
from panfire.model.exchange.documents.outline import Block, Grid, Outline
from panfire.model.exchange.findings import Findings, Part, Source


@dataclass
class Claims:
    source: Source
    outline: Outline
    is_note: bool = False  # it is kept whole as a page, so nothing in it is ever "all that was pasted"
    taken: set[int] = field(default_factory=set)
    done: set[Block] = field(default_factory=set)  # for those from JSON, which have no lines to be taken
    parts: list[Part] = field(default_factory=list)
    tables_at: dict[int, list[str]] = field(default_factory=dict)  # names, by their block's first line
    table_lines: dict[str, int] = field(default_factory=dict)  # by their ids
    failures: list[BadInput] = field(default_factory=list)
    has_monsters: bool = False
    lost_monsters: int = 0  # how many of the failures are monsters
    explained: set[int] = field(default_factory=set)  # free lines whose numbers gave a monster or a warning
    # For each class: its index among the entries, all of its lines, and those that it has claimed so far.
    classes: list[tuple[int, range, list[int]]] = field(default_factory=list)
    hinted: str = ""  # what it looked like, and lacked
    entries_before: int = 0  # that other files of the import gave
    is_one_monster: bool = False  # all of its text is about the monster that it holds

    @property
    def has_entries(self) -> bool:
        """Whether it gave a class, a spell or gear, beside which a list is not all that was pasted."""
        return len(self.source.findings.entries) > self.entries_before

    @property
    def file_title(self) -> str:
        """Empty for a paste."""
        return self.source.title if self.source.name else ""

    def free(self) -> Iterator[Block]:
        """The blocks of which no line is claimed."""
        for block in self.outline.blocks:
            self.source.progress.check()
            if block not in self.done and self.taken.isdisjoint(block.numbers):
                yield block

    def claim(self, lines: Iterable[int], ids: Iterable[str] = ()) -> None:
        self.taken.update(lines := set(lines) - {0})
        self.offer(lines, ids)

    def offer(self, lines: Iterable[int], ids: Iterable[str]) -> None:
        """If the things with these ids are imported, their cards stand on the page in place of the lines."""
        part = Part(tuple(sorted(lines)), tuple(ids))
        if part.lines and part.ids:
            self.parts.append(part)

    def written(self, numbers: Iterable[int]) -> str:
        """From the first of some lines to the last. Empty for a sheet, whose lines are not as they were written."""
        lines, first = set(numbers) - {0}, self.outline.blocks[0]
        if not lines or (isinstance(first, Grid) and first.is_sheet):
            return ""
        return "\n".join(self.outline.written[min(lines) - 1 : max(lines)]).strip("\n")

    def hint(self, text: str) -> None:
        self.hinted = text
        self.source.warn(0, text)

    def trial(self) -> Source:
        """For a reading that may be thrown away."""
        return replace(self.source, findings=Findings(), progress=Progress())

    def fail(self, error: BadInput, lines: Iterable[int]) -> None:
        """One bad entry costs only itself. Its lines stay on the page."""
        self.failures.append(error)
        self.claim(lines)

    @contextmanager
    def entry(self, lines: Iterable[int]) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.fail(error, lines)
