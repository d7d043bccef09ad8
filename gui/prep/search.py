"""A search field."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QLineEdit

from panfire.gui.widgets.typed import is_history_key


class SearchField(QLineEdit):
    """Unlike a form's own fields it has nothing to save, and so answers every key at once."""

    def __init__(self, name: str, on_change: Callable[[], object], placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        self.setClearButtonEnabled(True)
        self.textChanged.connect(lambda: on_change())

    def take(self, letters: str) -> None:
        """Carry on with what was typed at the list."""
        self.setFocus()
        self.end(False)
        self.insert(letters)

    def event(self, event: QEvent) -> bool:
        return False if is_history_key(event) else super().event(event)
