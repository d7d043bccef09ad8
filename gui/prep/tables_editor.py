"""The rows of one table and the ways to change them, on the Tables page and in the import preview."""

from collections.abc import Callable

from panfire.gui.prep.tables_rows import FACES, TEXT, RowsModel, RowsView
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.form import Form
from panfire.model.core import table_edits
from panfire.model.core.table_checks import faults
from panfire.model.core.tables import RandomTable, Row
from panfire.model.exchange.faces import typed_faces


class TableEditor:
    """Draws into its owner's form. `save(table, what, merge)` stores an edit."""

    def __init__(
        self,
        form: Form,
        save: Callable[[RandomTable, str, str], object],
        view: Callable[[RowsModel], RowsView] = RowsView,
    ) -> None:
        self._save = save
        self.table = RandomTable(name="", dice="1d1")
        self.rows = RowsModel(lambda *edit: form.attempt(self.view, lambda: self._edit(*edit)))
        self.view = view(self.rows)
        self.view.setParent(form)
        self.view.hide()
        self.view.deletion_wanted.connect(lambda: form.attempt(self.view, self._delete))

    def draw_title(self, ui: Box, table: RandomTable) -> Box:
        """The name and the dice. Gives the row, for the owner's buttons."""
        another, self.table = table.id != self.table.id, table
        self.rows.set_rows(table.rows, another)
        row = ui.row(("title", table.id))
        row.text("Table's name", table.name, self._rename, "Name", title=True, id="table-name")
        dice = row.text("Table's dice", table.dice, self._set_dice, "1d20", stretch=0)
        dice.setFixedWidth(theme.px(54 if len(table.dice) < 5 else 104))
        return row

    def draw_rows(self, ui: Box, with_faults: bool = True) -> None:
        widest = max((len(row.faces) for row in self.table.rows[-50:]), default=0)
        self.view.setColumnWidth(FACES, theme.px(max(64, 9 * widest + 22)))
        ui.add(self.view, 1)
        trouble = faults(self.table)
        if trouble and with_faults:
            ui.note(" ".join(trouble), "warning")
        row = ui.row("rows")
        row.entry("Add a row", self._add, "Add a row, then Enter", id="add-row")
        row.button("Delete rows", self._delete, icon="minus", hint="Delete the chosen rows (Delete)")
        if trouble:
            row.button("Renumber", self._renumber, hint="Number the rows from 1, with one die that covers them")

    def point_at(self, row: Row | None) -> None:
        self.view.clearSelection()
        if row is not None and row in self.table.rows:
            index = self.rows.index(self.table.rows.index(row), TEXT)
            self.view.setCurrentIndex(index)
            self.view.scrollTo(index, RowsView.ScrollHint.PositionAtCenter)

    def _rename(self, name: str) -> None:
        self._save(table_edits.with_name(self.table, name), "name", "name")

    def _set_dice(self, dice: str) -> None:
        self._save(table_edits.with_dice(self.table, dice), "dice", "dice")

    def _edit(self, at: int, column: int, text: str) -> None:
        row = self.table.rows[at]
        if column == FACES:
            faces = typed_faces(text)
            row = row.but(low=faces.low, high=faces.high)
        else:
            row = row.but(text=text.strip())
        self._save(table_edits.with_row(self.table, at, row), "edit a row", f"{at} {column}")

    def _add(self, text: str) -> bool:
        table = table_edits.with_row_added(self.table, text)
        if self._save(table, "add a row", "") is False:
            return False
        self.rows.set_rows(table.rows)
        self.view.scrollToBottom()
        return True

    def _delete(self) -> None:
        self._save(table_edits.without_rows(self.table, self.view.chosen()), "delete rows", "")
        self.view.clearSelection()

    def _renumber(self) -> None:
        self._save(table_edits.renumbered(self.table), "renumber", "")
