"""A list that can end where its rows do, so that a few of them leave no empty card."""

from PySide6.QtWidgets import QListView

from panfire.gui.widgets.box import Box


class ShortList(QListView):
    ends_with_rows = False

    def add_to(self, column: Box) -> None:
        """It takes the column's spare height, but no more than its rows need."""
        self.ends_with_rows = True
        column.add(self, 1)
        column.space(0)

    def updateGeometries(self) -> None:
        super().updateGeometries()
        if self.ends_with_rows:
            self.setMaximumHeight(
                self.contentsSize().height() + 2 * self.frameWidth() if self.model().rowCount() else 0
            )
