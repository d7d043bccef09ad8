"""The Tables page: find a random table, roll on it, edit it, and say which table the game uses for what."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent

from panfire.gui.pages.character_menu import print_pages
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.live.card_view import pin_button
from panfire.gui.pages.live.dice_prompt import DicePrompt
from panfire.gui.pages.live.inline import Setting
from panfire.gui.pages.live.view import LiveView
from panfire.gui.prep.namesakes import warn_of_namesakes
from panfire.gui.prep.search import SearchField
from panfire.gui.prep.tables_editor import TableEditor
from panfire.gui.prep.tables_live import LiveRowsView
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, announce, explain
from panfire.gui.widgets.list_model import ListModel
from panfire.gui.widgets.rows import Caption, RowList
from panfire.model.core import table_edits
from panfire.model.core.change import Key, Notice
from panfire.model.core.names import named
from panfire.model.core.notebook import Pins
from panfire.model.core.packs import origin_of
from panfire.model.core.real_dice import Handful, advanced
from panfire.model.core.table_rolls import TableRoll
from panfire.model.core.tables import RandomTable, TableChoices, TableRole, table_for
from panfire.model.text.parsing import parse_line
from panfire.model.text.rolling import roll_table, table_roll
from panfire.model.text.runs import as_result
from panfire.model.text.tree import Paragraph

WANTED = RandomTable.kind  # what `Desk.open` is asked for
DIE_FIELDS = 8  # only for old programs: any number of dice can now be typed
RESULT_LENGTH = 600


def show_table(desk: Desk, id: str) -> None:
    desk.open(WANTED, id)


def _caption(table: RandomTable) -> Caption:
    return Caption(table.label, aside=table.dice.removeprefix("1") if table.dice.startswith("1d") else table.dice)


class TablesPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = SearchField("Search tables", self._searched, "Search names and rows")
        self.current = ""
        self.showing_roles = False
        self._rolling: RandomTable | None = None  # the table that the prompt and the result are of
        self._result: TableRoll | None = None
        self._prompt = DicePrompt(desk, "Table’s dice", stays=True)
        self._prompt.setParent(self)
        self._prompt.hide()
        self._prompt.ended.connect(self._wait_for_dice)
        self.editor = TableEditor(self, self._save, partial(LiveRowsView, desk))
        names: ListModel[RandomTable] = ListModel(lambda table: table.id, lambda table: table.label)
        self.list = RowList("Tables", names, _caption, lines=1)
        self.list.picked.connect(self._picked)
        self.list.typed.connect(self.search.take)
        for signal in (self.list.entered_row, self.list.doubleClicked, self.search.returnPressed):
            signal.connect(lambda: self.attempt(self.list, self._entered))

    def concerns(self, notice: Notice) -> bool:
        return notice.touches(RandomTable) or notice.touches(TableChoices) or notice.touches(Pins)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes from the name to the rows."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.focusWidget() is self.control("table-name"):
            self.focus("add-row")
        else:
            super().keyPressEvent(event)

    def show_record(self, kind: str, id: str) -> None:
        self._go_to(id)
        self.refresh()

    @property
    def shown_record(self) -> Key | None:
        return (RandomTable.kind, self.current) if self.current else None

    @property
    def subject(self) -> str:
        return f"{super().subject}/{self.current}"

    def draw(self, ui: Box) -> None:
        every = self.campaign.all(RandomTable)
        tables = table_edits.matching(every, self.search.text())
        table = next((table for table in tables if table.id == self.current), tables[0] if tables else None)
        self.current = table.id if table else ""
        page = ui.row(stretch=1, gap=14)
        self._draw_list(page.column("list"), tables)
        main = page.column("main", stretch=1)
        if self.showing_roles:
            self._draw_roles(main, table_edits.matching(every, ""))
        elif table:
            self._draw_table(main, table)
        elif every:
            main.empty("Nothing found", "No table has all of those words in its name or its rows.")
        else:
            buttons = main.empty("No tables", "Copy one from a blog, a PDF or a spreadsheet, and paste it here.")
            buttons.button("Paste a table", self._paste, "primary")

    def _draw_list(self, ui: Box, tables: list[RandomTable]) -> None:
        self.size_list(ui, 264)
        top = ui.row()
        top.label("Tables", "title", stretch=1)
        top.chip("Roles", self.showing_roles, self._show_roles, hint="Choose which table the game uses for what")
        ui.add(self.search)
        self.list.show_rows(tables, None if self.showing_roles else self.current)
        self.list.add_to(ui)
        buttons = ui.row("buttons", gap=6)
        buttons.button("New", self._new, icon="plus", name="New table", stretch=1)
        buttons.button("Paste", self._paste, hint="Import the table on the clipboard", stretch=1)
        buttons.button("Import…", self._import, hint="Text, CSV, Markdown or Foundry VTT files", stretch=1)

    def _draw_table(self, ui: Box, table: RandomTable) -> None:
        title = self.editor.draw_title(ui, table)
        if thing := named(table):
            pin_button(self.desk, title, thing, look="")
            warn_of_namesakes(ui, self.campaign, thing)
        title.menu("", self._commands(table), icon="ellipsis", name="More for this table")
        self._draw_uses(ui, table)
        if table != self._rolling:
            self._rolling, self._result = table, None
            self._prompt.drop()
        # One card in either look, or the die that is being typed into would be made anew.
        theme.dress(card := ui.card(), look="result" if self._result else "card")
        self._draw_roll(card, table)
        self.editor.draw_rows(ui)
        ui.space(0)

    def _commands(self, table: RandomTable) -> list[Command | None]:
        roles = self.desk.system.table_roles().values()
        shipped = next((role.table for role in roles if role.table.id == table.id), table)
        reset = partial(self.desk.put, f"Reset {table.label}", shipped)
        origin = origin_of(self.campaign, (table.kind, table.id))
        not_ours = f"It is from the pack {origin.pack.title}." if origin else ""
        return [
            Command("Print…", self._print),
            Command("Export…", self._export),
            Command("Duplicate", partial(self._new, table)),
            Command("Reset to Panfire's", reset, why_not="Nothing was changed." if shipped == table else not_ours),
            None,
            Command("Delete", partial(self._delete, table)),
        ]

    def _draw_uses(self, ui: Box, table: RandomTable) -> None:
        roles = list(self.desk.system.table_roles().values())
        filled = table_edits.roles_of(self.campaign, roles, table)
        row = ui.row("uses")
        words = [f"Used for {', '.join(role.title for role in filled)}." if filled else ""]
        words += dict.fromkeys(role.hint for role in filled)
        row.note(" ".join([*filter(None, words), f"From {table.source}." if table.source else ""]), stretch=1)
        others = [(role, role.title) for role in roles if role not in filled]
        row.choice("Use for", others, None, partial(self._give, table_id=table.id), placeholder="Use for…")

    def _draw_roll(self, card: Box, table: RandomTable) -> None:
        row = card.row(gap=10)
        row.button("Roll", self._roll_dice, "primary", icon="dices", why_not="" if table.rows else "Add a row first.")
        if self._prompt.waiting:
            row.add(self._prompt, 1)
        else:
            row.note("" if table.rows else "Type its rows below. The die grows with them.", stretch=1)
        if (roll := self._result) is None:
            return
        words, text = card.column("words", gap=2), plain.opening(roll.text, RESULT_LENGTH)
        if roll.row:
            view = words.keep("live result", lambda: LiveView(self.desk, "Result", tallest=110))
            view.show_text((Paragraph(as_result(parse_line(text))),), Setting(size=15, is_result=True))
        else:
            words.label(text, "strong", "warning", wrap=True).setAccessibleName("Result")
        words.note(roll.working)

    def _draw_roles(self, ui: Box, tables: list[RandomTable]) -> None:
        ui.label("Roles", "title")
        ui.note("The table that the game rolls on for each job. Any table with rows will do.")
        room = ui.scroll_area()
        grid = room.card().grid((0, 1), gap=12)
        options = [(table.id, table.label) for table in tables]
        hints: set[str] = set()
        for role in self.desk.system.table_roles().values():
            gone = [] if self.campaign.find(RandomTable, role.table.id) else [(role.table.id, role.table.label)]
            grid.label(role.title, "strong")
            chosen = table_for(self.campaign, role).id
            choice = grid.choice(f"Table for {role.title}", options + gone, chosen, partial(self._give, role))
            explain(choice, role.hint)
            if role.hint and role.hint not in hints:  # six kinds of Wound share one
                hints.add(role.hint)
                grid.space()
                grid.note(role.hint)
        room.space()

    # What the controls do

    def _go_to(self, id: str) -> None:
        self.current, self.showing_roles = id, False
        with QSignalBlocker(self.search):
            self.search.clear()

    def _picked(self, table: RandomTable) -> None:
        def pick() -> None:
            self.current, self.showing_roles = table.id, False

        self.attempt(self.list, pick)

    def _searched(self) -> None:
        self.current, self.showing_roles = "" if self.search.text().strip() else self.current, False
        self.refresh()

    def _show_roles(self, on: bool) -> None:
        self.showing_roles = on

    def _save(self, table: RandomTable, what: str, merge: str) -> bool:
        if not table_edits.matching([table], self.search.text()):
            self._go_to(table.id)  # or the table would vanish from under the GM's typing
        return self.desk.put(f"{table.label}: {what}", table, merge=merge and f"table {table.id} {merge}")

    def _new(self, like: RandomTable | None = None) -> None:
        table = table_edits.new_table(self.campaign, like)
        if self.desk.put(f"Add {table.label}", table):
            self._go_to(table.id)
            self.focus("table-name", select=True)

    def _give(self, role: TableRole, table_id: str) -> None:
        self.desk.edit(f"Choose the table for {role.title}", lambda edit: table_edits.give_role(edit, role, table_id))

    def _wait_for_dice(self) -> None:
        """The prompt here always stands ready, unless the table has no dice to ask for."""
        if (table := self._rolling) and table.rows:
            roll = partial(table_roll, self.campaign, self.campaign.links.directory, table)
            if isinstance(advanced(roll, {})[0], Handful):
                self._prompt.ask(roll, self._log)

    def _entered(self) -> None:
        if self.desk.types_dice and self._prompt.waiting:
            self.after_drawing(self._prompt.take_keyboard)
        else:
            self._roll_dice()

    def _roll_dice(self) -> None:
        if self._prompt.waiting:
            self._prompt.roll_the_rest()
        elif (table := self._rolling) and table.rows:
            self._log(roll_table(self.campaign, self.campaign.links.directory, table, rng=self.desk.rng))

    def _log(self, roll: TableRoll) -> None:
        self._result = roll
        self.editor.point_at(roll.row)
        announce(self, f"{roll.table.label}: {roll.text}")
        self.desk.commit(roll.change())
        self.refresh()

    # The importer and the printer are heavy, and are loaded when they are first asked for.

    def _paste(self) -> None:
        from panfire.gui.prep.importing import paste

        paste(self.desk)

    def _import(self) -> None:
        from panfire.gui.prep.importing import choose_files

        choose_files(self.desk)

    def _delete(self, table: RandomTable) -> None:
        self.desk.commit(table_edits.delete(self.campaign, table, self.desk.system.entity_types.values()))

    def _export(self) -> None:
        from panfire.gui.prep.exporting import export_tables

        export_tables(self.desk, [self.current])

    def _print(self) -> None:
        print_pages(self.desk, "table", self.current)
