"""A search field."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit


def search_field(name: str, placeholder: str, on_change: Callable[[], object]) -> QLineEdit:
    """Unlike a form's own fields it has nothing to save, and so answers every key at once."""
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    field.setClearButtonEnabled(True)
    field.textChanged.connect(lambda: on_change())
    return field
