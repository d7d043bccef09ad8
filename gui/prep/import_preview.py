"""What an import would bring, warnings first, to be corrected before any of it is saved."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.prep import import_panes
from panfire.gui.prep.import_arrival import show_arrivals
from panfire.gui.prep.import_draft import ImportDraft
from panfire.gui.prep.import_entries import draw_entry
from panfire.gui.prep.import_exports import NAMES_SHOWN as NAMES_SHOWN
from panfire.gui.prep.import_exports import draw_export
from panfire.gui.prep.import_models import Item, ItemsModel
from panfire.gui.prep.import_monsters import draw_monster
from panfire.gui.prep.import_sheets import VERDICTS as VERDICTS
from panfire.gui.prep.import_sheets import ClashPane
from panfire.gui.prep.import_warnings import WARNINGS_SHOWN as WARNINGS_SHOWN
from panfire.gui.prep.import_warnings import WarningsPane
from panfire.gui.prep.tables_editor import TableEditor
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.drafts import Drafts
from panfire.gui.widgets.rows import Caption, RowList
from panfire.gui.widgets.typed import EntryField
from panfire.model.core.change import Notice
from panfire.model.core.errors import BadInput
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import has_words
from panfire.model.exchange.findings import Findings
from panfire.model.exchange.notes.planning import NotesPlan, tally
from panfire.model.exchange.planning import Choices, Counting, Plan

COUNTINGS: list[tuple[Counting | None, str]] = [
    (None, "as its size suggests"),
    ("descending", "down: lower is better"),
    ("ascending", "up: higher is better"),
]
EDITABLE_TEXT = 500_000
_LONG_LIST = 12
_KINDS = {"table": "Tables", "monster": "Monsters", "page": "Pages", "file": "Files", "list": "Lists left as prose"}
_ENTRIES = {"class": "Classes", "spell": "Spells", "gear": "Gear"}


class ImportPreview(Page):
    imported = Signal()

    def __init__(self, desk: Desk, given: Sequence[Path] | str, wait: bool = True) -> None:
        """Files, folders, pictures or a paste. Trouble with a paste is shown, to be put right here.

        With `wait`, it is all read at once, and files that cannot be raise `BadInput`. Without, a slow read goes on
        in the background, and `trouble` has the cause.
        """
        super().__init__(desk)
        self.drafts = Drafts()  # nothing here is in the campaign until it is imported
        self._draft = draft = ImportDraft(self, self._troubled)
        self.text: str | None = None  # of a paste
        self.trouble = ""
        self.current: tuple[str, int] = ("", 0)
        self.showing_text = False
        self._unread: dict[str, tuple[str, int] | None] = {}  # whose each refused edit is, until the GM is told of it
        self._warnings = WarningsPane()
        self._kind = self._search = ""
        self.editor = TableEditor(self, draft.save_table)
        ticks = ItemsModel(lambda item, on: self.attempt(self.list, partial(draft.tick, [item], on)))
        self.list: RowList[Item] = RowList("Found", ticks, lambda item: Caption(item.name, aside=item.detail), lines=1)
        for view in (self.list, self.editor.view):
            view.setSizeAdjustPolicy(view.SizeAdjustPolicy.AdjustToContents)
        self.list.picked.connect(self._picked)
        self._clash_pane = ClashPane(self, draft, desk.solo)
        self.differences = self._clash_pane.differences
        self._read(given)
        if wait:
            draft.reading.finish()
            draft.planning.finish()
        if wait and self.trouble and not isinstance(given, str):
            self.deleteLater()
            raise BadInput(self.trouble)

    def noticed(self, notice: Notice) -> None:
        self._draft.is_outdated = True

    def closeEvent(self, event: QCloseEvent) -> None:
        self._draft.cancel()

    @property
    def findings(self) -> Findings:
        return self._draft.intake.findings

    @property
    def choices(self) -> Choices:
        return self._draft.choices

    @choices.setter
    def choices(self, choices: Choices) -> None:
        self._draft.choose(**vars(choices))

    @property
    def left_out(self) -> set[tuple[str, int]]:
        return self._draft.left_out

    @property
    def plan(self) -> Plan:
        """It waits for one that is under way."""
        self._draft.finish()
        if not self._draft.planned:
            raise BadInput(self.trouble)
        return self._draft.planned.whole

    def draw(self, ui: Box) -> None:
        draft = self._draft
        self._unread = {field: self._unread.get(field, self.current) for field in self.drafts.refused}
        if draft.is_outdated and not draft.intake.is_empty:
            QTimer.singleShot(0, self, self._plan_if_outdated)
        self._draw_title(ui, draft.planned)
        if draft.reading.running or (draft.planning.running and not draft.planned):
            (draft.reading if draft.reading.running else draft.planning).draw(ui, self._cancel)
        if self.trouble:
            ui.card(look="well").label(self.trouble, tone="bad", wrap=True)
        elif draft.warnings:
            self._warnings.draw(ui, draft.warnings)
        if self.showing_text or not draft.planned or not draft.items:
            if self.text is None:
                ui.space()
            else:
                self._draw_text(ui)
            return
        self._draw_questions(ui, draft.planned)
        items = [
            item
            for item in draft.items
            if self._kind in ("", item.kind) and (not self._search or has_words(item.name, self._search))
        ]
        item = next((item for item in items if item.key == self.current), items[0] if items else None)
        self.current = item.key if item else self.current
        body = ui.row("body", stretch=1, gap=14)
        if len(draft.items) > 1:
            self._draw_list(body.column("list"), items)
        main = body.column("main", stretch=1)
        if unfolded := self._warnings.unfolded(draft.warnings):
            self._warnings.draw_cause(main.column("cause", stretch=1), unfolded)
        elif item:
            self._draw_item(main, item, draft.planned)
        else:
            main.note("Nothing that was found has such a name.")
            main.space()

    def _draw_title(self, ui: Box, planned: NotesPlan | None) -> None:
        title = ui.row("title")
        self.back_button(title)
        title.label("Import", "title").setContentsMargins(0, 0, 6, 0)
        if self.text is not None:
            is_text = self.showing_text or self._draft.intake.is_empty
            title.tabs([(False, "Preview"), (True, "Pasted text")], is_text, self._show_text)
        title.space()
        summary = planned.whole.summary if planned else ""
        why_not = "" if summary else "There is nothing new to import."
        if planned and (planned.whole.undecided or planned.files.undecided):
            first = (planned.whole.undecided or planned.files.undecided)[0]
            why_not = f"Say what to do with {first.here.label} first."
        text = f"Import {summary}" if 0 < len(summary) < 36 else "Import"
        title.button(text, self.proceed, "primary", name="Import", hint="Import (Ctrl+Enter)", why_not=why_not)
        if planned and self._draft.intake.notes.files:
            amounts = [f"{heading}: {amount}." for heading, amount in tally(planned, self._draft.intake.notes)]
            ui.label(" ".join(amounts if summary else [*amounts, why_not]), wrap=True)

    def _draw_text(self, ui: Box) -> None:
        example = "d6 Ferry passengers\n1. A nun\n2-3. Drovers\n4-6. Geese"
        hint = f"Paste a table, monsters, a class, spells, a price list or notes here.\n\n{example}"
        area = ui.text_area("Text to import", self.text or "", self._retype, hint)
        area.undoes_itself = True
        area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        area.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        ui.note("Changing the text reads it again, and drops edits made in the preview.")

    def _draw_questions(self, ui: Box, planned: NotesPlan) -> None:
        draft, monsters, clashes = self._draft, self.findings.monsters, planned.whole.clashes
        differing = [one.here.id for one in clashes] + [one.here.id for one in planned.files.conflicts]
        differing += planned.whole.entries.differing
        if not (monsters or len(differing) > 1 or self.findings.has_columns or planned.whole.mentions):
            return
        row = ui.row("questions", gap=14)
        if self.findings.has_columns:
            row.check("A table for each column", draft.split, self._split_columns, hint="Drops edits made here")
        if any(found.lone_ac is not None for found in monsters):
            row.label("A lone AC counts")
            row.choice("A lone AC counts", COUNTINGS, self.choices.counting, lambda way: draft.choose(counting=way))
        if any(found.monster.hit_dice for found in monsters):
            row.check("Roll Hit Dice", self.choices.seed is not None, self._roll, hint="Otherwise, their average")
        if planned.whole.mentions:
            hint = "In the new pages, and in tables that were here before the monsters"
            row.check(
                "Link monsters' names", self.choices.link_names, lambda on: draft.choose(link_names=on), hint=hint
            )
        row.space()
        if len(differing) > 1:
            row = ui.row("differing", gap=14)
            row.label(f"{len(differing):,} things here differ from those that are coming in.")
            answers = VERDICTS if clashes or not planned.files.conflicts else import_panes.NOTE_VERDICTS
            row.choice(
                "For all of them", answers, None, partial(draft.decide, differing), placeholder="For all of them…"
            )
            row.space()

    def _draw_list(self, ui: Box, items: list[Item]) -> None:
        draft = self._draft
        self.size_list(ui, 244)
        if len(draft.items) > _LONG_LIST:
            kinds = {item.kind for item in draft.items}
            row = ui.row("narrow", gap=6)
            row.text("Search what was found", self._search, partial(setattr, self, "_search"), "Search")
            options = [("", "All"), *((kind, name) for kind, name in (_ENTRIES | _KINDS).items() if kind in kinds)]
            row.choice("Kind", options, self._kind, partial(setattr, self, "_kind")).setFixedWidth(theme.px(112))
        self.list.show_rows(items, self.current)
        ui.add(self.list).setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        if ticked := [item for item in items if item.wanted is not None]:
            # Prose becomes tables only when that is asked for.
            likely = [item for item in ticked if item.kind != "list" or self._kind == "list"]
            row = ui.row(gap=6)
            row.button("All", partial(draft.tick, likely, True), name="Tick all", stretch=1)
            row.button("None", partial(draft.tick, ticked, False), name="Tick none", stretch=1)
        ui.space()

    def _draw_item(self, ui: Box, item: Item, planned: NotesPlan) -> None:
        draft = self._draft
        if item.kind == "table":
            self._draw_table(ui, self.findings.tables[item.at])
        elif item.kind == "list":
            spare = self.findings.spare[item.at]
            if not item.wanted:
                row = ui.row("spare")
                why = "its spells go into the Library" if spare.is_of_spells else "this shows no die, so it stays prose"
                row.note(f"{spare.place}: {why}.", stretch=1)
                row.button("Make it a table", partial(draft.tick, [item], True))
            self._draw_table(ui, spare.table)
        elif item.kind == "monster":
            draw_monster(ui.column(item.key, stretch=1), self.desk, draft, item.at, self._show_monster)
        elif item.kind in _ENTRIES:
            draw_entry(ui.column(item.key, stretch=1), self.desk, draft, item.at)
        elif item.kind == "page":
            import_panes.draw_page(ui.column(item.key, stretch=1), draft, item.at)
        elif item.kind == "file":
            import_panes.draw_file(ui.column(item.key, stretch=1), self.desk, draft, draft.intake.notes.files[item.at])
        elif item.kind == "conflict":
            import_panes.draw_conflict(ui.column("conflict", stretch=1), planned.files.conflicts[item.at], draft.decide)
        elif item.kind == "clash":
            self._clash_pane.draw(ui, planned.whole.clashes[item.at])
        else:
            draw_export(ui, self.campaign, draft, planned.whole)

    def _draw_table(self, ui: Box, table: RandomTable) -> None:
        roles, chosen = self.desk.system.table_roles(), self.choices.roles
        key = chosen.get(table.id, "")
        options = [("", "No role"), *((role.key, f"Use for {role.title}") for role in roles.values())]
        title = self.editor.draw_title(ui, table)
        title.choice("Use for", options, key, lambda key: self._draft.choose(roles={**chosen, table.id: key}))
        if key and roles[key].hint:
            ui.note(roles[key].hint)
        self.editor.draw_rows(ui.column("editor"), with_faults=False)
        import_panes.draw_written(ui, self.findings.written.get(table.id, ""))

    # What the controls do

    def _read(self, given: Sequence[Path] | str) -> None:
        self.text = given if isinstance(given, str) and len(given) <= EDITABLE_TEXT else None
        self.trouble = self._kind = self._search = ""
        self._warnings.fold()
        self.drafts = Drafts()
        self._draft.read(given)

    def _troubled(self, trouble: str) -> None:
        self.trouble = trouble
        self.showing_text = self.showing_text or (bool(trouble) and self.text is not None)

    def _plan_if_outdated(self) -> None:
        if self._draft.is_outdated and self.isVisible():
            self._draft.plan_again()
            self.refresh()

    def _retype(self, text: str) -> None:
        self.showing_text = True
        self._read(text)

    def _cancel(self) -> None:
        self._draft.cancel()
        if not self.showing_text:
            self.desk.close_task()

    def _split_columns(self, on: bool) -> None:
        self._draft.split = on
        self._read(self._draft.given)

    def _enter_lines(self) -> bool:
        """What is typed in a line and not yet entered is meant too. False if some of it is refused."""
        typed = [line for line in self.findChildren(EntryField) if line.isVisible() and line.text().strip()]
        for line in typed:
            line.enter_all()
        return not any(line.text().strip() for line in typed)

    def _shows_unread_edit(self) -> bool:
        """Once for each, since the import would go ahead without it."""
        for field, key in self._unread.items():
            if key and key not in self.left_out:
                self._unread[field] = None
                self.current, self.showing_text, self._kind, self._search = key, False, "", ""
                self.tell(self, "This edit could not be read. Put it right, or import again to do without it.", "bad")
                return True
        return False

    def _show_text(self, on: bool) -> None:
        self._enter_lines()
        self.showing_text = on or self._draft.intake.is_empty

    def _picked(self, item: Item) -> None:
        self._warnings.fold()
        self._enter_lines()
        self.attempt(self.list, lambda: setattr(self, "current", item.key))

    def _show_monster(self, at: int) -> None:
        self._enter_lines()
        self.current, self._search = ("monster", at), ""

    def _roll(self, on: bool) -> None:
        self._draft.choose(seed=self.desk.rng.getrandbits(64) if on else None)

    def proceed(self) -> None:
        desk, draft = self.desk, self._draft
        if draft.reading.running or draft.intake.is_empty:
            return
        if not self._enter_lines() or self._shows_unread_edit():
            return
        draft.finish()
        planned = draft.planned
        if not planned or not planned.whole.summary:
            return
        if not desk.attempt(partial(planned.carry_out, self.campaign)):
            self.tell(self, "Nothing was imported. It is all still here, to be imported once that is put right.", "bad")
            return
        if desk.trouble:
            desk.try_again()  # whatever was held went into the file first
        self.imported.emit()
        desk.close_task()
        show_arrivals(desk, planned.whole, is_export=bool(self.findings.archives))
