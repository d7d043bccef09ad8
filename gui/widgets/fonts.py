"""The bundled fonts."""

from functools import cache

from PySide6.QtGui import QFontDatabase

from panfire.model.core.content import resource

TEXT = "Inter"
HEADING = "Vollkorn"


@cache
def load_fonts() -> None:
    """Needs a QGuiApplication."""
    for path in sorted(resource("fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(path))
