"""What the import preview holds: what was read, what the GM has changed, and the plan that follows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from panfire.gui.pages.desk import Page
from panfire.gui.prep.import_models import Item
from panfire.gui.widgets.background import Background
from panfire.model.core.character import Character
from panfire.model.core.errors import PanfireError
from panfire.model.core.notebook import NotebookPage
from panfire.model.core.records import NAME_LIMIT, Entity
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import folded
from panfire.model.exchange.causes import by_cause
from panfire.model.exchange.documents.linking import page_text
from panfire.model.exchange.findings import FoundClass, FoundEntry, FoundGear, FoundMonster
from panfire.model.exchange.intake import Intake, PictureUse, gather, plan_intake
from panfire.model.exchange.merging import Verdict
from panfire.model.exchange.notes.planning import NotesPlan
from panfire.model.exchange.planning import Choices
from panfire.model.exchange.snapshot import Snapshot

_T = TypeVar("_T")
_SPLIT_LIMIT = 10_000  # characters


def _kind_of(entry: FoundEntry) -> Literal["class", "spell", "gear"]:
    if isinstance(entry, FoundClass):
        return "class"
    return "gear" if isinstance(entry, FoundGear) else "spell"


class ImportDraft:
    """Reading and planning both go on in the background. `planned` is the last plan that was finished."""

    def __init__(self, page: Page, on_trouble: Callable[[str], object]) -> None:
        self._page, self._on_trouble = page, on_trouble
        self.reading, self.planning = Background(page), Background(page)
        self.given: Sequence[Path] | str = ""
        self.split = False
        self._keeps_pages = isinstance(front := page.desk.in_front, Page) and front.wants_prose
        self.intake = Intake()
        self.choices = Choices()
        self.left_out: set[tuple[str, int]] = set()
        self.uses: dict[str, PictureUse] = {}
        self.planned: NotesPlan | None = None
        self.warnings: list[list[str]] = []
        self.items: list[Item] = []
        self.is_outdated = False  # the campaign has changed under it
        self._known: Snapshot | None = None

    def read(self, given: Sequence[Path] | str) -> None:
        self.planning.cancel()
        self.given, self.intake, self.left_out, self.uses = given, Intake(), set(), {}
        self.planned, self.warnings, self.items = None, [], []
        self.reading.start(partial(gather, given, self._page.desk.system, self.split), self._read, self._on_trouble)

    def _read(self, intake: Intake) -> None:
        self.intake = intake
        self.left_out = {("list", at) for at in range(len(intake.findings.spare))}
        if is_a_page := self._is_a_page_already():
            self.left_out |= self._taken_before()
        if is_a_page or not self._keeps_pages:
            self.left_out |= {("page", at) for at, page in enumerate(intake.findings.pages) if not page.is_all}
        self.plan_again()

    def _is_a_page_already(self) -> bool:
        """As when a page offers its monsters to the library, which should bring no second copy of its prose."""
        if not isinstance(self.given, str):
            return False
        texts = [self.given, *(page_text(page, {}) for page in self.intake.findings.pages)]
        return any(page.text in texts for page in self._page.campaign.all(NotebookPage))

    def _taken_before(self) -> set[tuple[str, int]]:
        """Those of its monsters and tables whose names the campaign has."""
        campaign, found = self._page.campaign, self.intake.findings
        npcs = {folded(row.name) for row in campaign.characters()}
        tables = {folded(table.name) for table in campaign.all(RandomTable)}
        return {
            *(("monster", at) for at, one in enumerate(found.monsters) if folded(one.monster.name) in npcs),
            *(("table", at) for at, one in enumerate(found.tables) if folded(one.name) in tables),
        }

    def cancel(self) -> None:
        self.reading.cancel()
        self.planning.cancel()

    def finish(self) -> None:
        """Wait until the plan is that of the campaign and the preview as they now are."""
        self.reading.finish()
        if self.is_outdated or not (self.planned or self.planning.running):
            self.plan_again()
        self.planning.finish()

    def _wanted(self, kind: str, things: Iterable[_T]) -> list[_T]:
        return [thing for at, thing in enumerate(things) if (kind, at) not in self.left_out]

    def plan_again(self) -> None:
        campaign, found, notes = self._page.campaign, self.intake.findings, self.intake.notes
        tables = self._wanted("table", found.tables) + [one.table for one in self._wanted("list", found.spare)]
        monsters, pages = self._wanted("monster", found.monsters), self._wanted("page", found.pages)
        entries = [one for at, one in enumerate(found.entries) if (_kind_of(one), at) not in self.left_out]
        intake = Intake(
            replace(found, tables=tables, monsters=monsters, pages=pages, entries=entries),
            replace(notes, files=self._wanted("file", notes.files)),
        )
        if self.is_outdated:
            self._known, self.is_outdated = None, False
        uses = {
            id: use._replace(character=campaign.find(Character, use.character.id)) if use.character else use
            for id, use in self.uses.items()
        }
        self.items = self._listed()
        try:
            if found.archives:
                # Merging an export asks the campaign about every kind of record, which only this thread may do.
                self.planning.cancel()
                self._planned(plan_intake(campaign, intake, self.choices, uses))
                return
            self._known = self._known or Snapshot(campaign)
        except PanfireError as error:
            self._failed(str(error))
            return
        self.planning.start(partial(plan_intake, self._known, intake, self.choices, uses), self._planned, self._failed)

    def _planned(self, planned: NotesPlan) -> None:
        monsters = enumerate(self.intake.findings.monsters)
        settled = (one for at, one in monsters if not one.doubts or ("monster", at) in self.left_out)
        answered = {warning for one in settled for warning in one.warnings}
        self.planned, self.warnings = planned, by_cause(one for one in planned.whole.warnings if one not in answered)
        self.items = self._listed()
        self._on_trouble("")

    def _failed(self, trouble: str) -> None:
        self.planned = None
        self._on_trouble(trouble)

    def _listed(self) -> list[Item]:
        """Questions come first, and lists that stayed prose last."""
        found, files, items = self.intake.findings, self.intake.notes.files, []
        if planned := self.planned:
            whole = planned.whole
            items += [Item("clash", at, one.here.label, one.state) for at, one in enumerate(whole.clashes)]
            for at, conflict in enumerate(planned.files.conflicts):
                items.append(Item("conflict", at, conflict.here.label, "decided" if conflict.verdict else "differs"))
            if found.archives and (whole.added or whole.unchanged or whole.packs or not items):
                items.append(Item("export", 0, "The rest of the file" if items else "Panfire export", ""))
        for at, entry in sorted(enumerate(found.entries), key=lambda one: not isinstance(one[1], FoundClass)):
            key = _kind_of(entry), at
            detail = entry.price[:20] if isinstance(entry, FoundGear) else ""
            items.append(Item(*key, entry.name, detail or key[0], key not in self.left_out))
        kinds: dict[Literal["table", "monster", "page", "file", "list"], list[tuple[str, str]]] = {
            "table": [(table.label, table.dice) for table in found.tables],
            "monster": [(one.monster.name, "to check" if one.doubts else "NPC") for one in found.monsters],
            "page": [(page.name, "page") for page in found.pages],
            "file": [
                (kept.label, "page" if isinstance(kept, NotebookPage) else self.use_of(kept.id).kind)
                for kept in (file.kept for file in files)
            ],
            "list": [(one.table.label, "list") for one in found.spare],
        }
        for kind, rows in kinds.items():
            items += [Item(kind, at, *row, (kind, at) not in self.left_out) for at, row in enumerate(rows)]
        # A long price list would bury the tables and monsters.
        rest = next((at for at, item in enumerate(items) if item.kind in ("page", "file", "list")), len(items))
        return [*sorted(items[:rest], key=lambda item: item.kind == "gear"), *items[rest:]]

    def use_of(self, picture: str) -> PictureUse:
        return self.uses.get(picture, PictureUse())

    def made(self, id: str) -> Entity | None:
        """What the plan makes of a table, a monster or a page."""
        return self.planned.whole.made.get(id) if self.planned else None

    # What the GM changes

    def tick(self, items: Iterable[Item], on: bool) -> None:
        keys = {item.key for item in items}
        self.left_out = self.left_out - keys if on else self.left_out | keys
        self.plan_again()

    def choose(self, **answers: Any) -> None:
        self.choices = replace(self.choices, **answers)
        self.plan_again()

    def decide(self, ids: Iterable[str], verdict: Verdict | None) -> None:
        if verdict:
            self.choose(verdicts={**self.choices.verdicts, **dict.fromkeys(ids, verdict)})

    def use(self, picture: str, use: PictureUse) -> None:
        self.uses[picture] = use
        self.plan_again()

    def save_table(self, table: RandomTable, what: str = "", merge: str = "") -> None:
        found = self.intake.findings
        found.tables = [table if old.id == table.id else old for old in found.tables]
        found.spare = [old._replace(table=table) if old.table.id == table.id else old for old in found.spare]
        self.plan_again()

    def save_entry(self, at: int, entry: FoundEntry) -> None:
        self.intake.findings.entries[at] = entry
        self.plan_again()

    def rename_page(self, at: int, name: str) -> None:
        pages = self.intake.findings.pages
        pages[at] = replace(pages[at], name=name.strip()[:NAME_LIMIT])
        self.plan_again()

    def correct(self, at: int, correction: Callable[..., FoundMonster], *how: object) -> None:
        monsters = self.intake.findings.monsters
        monsters[at] = correction(monsters[at], *how)
        self.plan_again()

    def monsters_in(self, text: str) -> list[FoundMonster]:
        """Of a text that is short enough to read while drawing."""
        try:
            return gather(text, self._page.desk.system).findings.monsters if len(text) <= _SPLIT_LIMIT else []
        except PanfireError:
            return []

    def add_monsters(self, found: Sequence[FoundMonster], place: str) -> None:
        """They go last, so that every other monster keeps its number."""
        self.intake.findings.monsters += [replace(one, place=place) for one in found]
        self.plan_again()

    def next_to_check(self, after: int) -> int | None:
        """The next monster that is ticked and has a doubt, going round."""
        monsters = self.intake.findings.monsters
        around = [*range(after + 1, len(monsters)), *range(after)]
        return next((at for at in around if monsters[at].doubts and ("monster", at) not in self.left_out), None)
