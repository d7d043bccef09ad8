"""What belongs to this computer and not to a campaign. A damaged settings file gives the defaults."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QWidget

from panfire.model.core.folders import data_folder

RECENT_LIMIT = 8
TEXT_SIZES = (90, 100, 110, 125, 150)


def settings() -> QSettings:
    return QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)


class Preferences:
    def __init__(self) -> None:
        self._settings = settings()

    def set(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def _text(self, key: str) -> str:
        return str(self._settings.value(key, ""))

    @property
    def theme(self) -> str:
        return self._text("theme") or "system"

    @property
    def text_size(self) -> int:
        return next((size for size in TEXT_SIZES if str(size) == self._text("text_size")), 100)

    @property
    def types_dice(self) -> bool:
        return self._text("dice") == "typed"

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in self._text("recent").split("\n") if line.strip() and "\0" not in line]

    def remember(self, path: Path, keep: bool = True) -> None:
        paths = [path] * keep + [other for other in self.recent if other != path]
        self.set("recent", "\n".join(map(str, paths[:RECENT_LIMIT])))

    def name_of(self, path: Path) -> str:
        """What the recent files call it."""
        return self._names().get(str(path)) or path.stem

    def set_name(self, path: Path, name: str) -> None:
        """A player's file is made before its character has a name. With no name, it goes by its own again."""
        names = self._names()
        if names.get(str(path), "") != name:
            names[str(path)] = name
            self.set("recent_names", {str(one): names[str(one)] for one in self.recent if names.get(str(one))})

    def _names(self) -> dict[str, str]:
        names = self._settings.value("recent_names")
        return {path: str(name) for path, name in names.items()} if isinstance(names, dict) else {}

    def save_place(self, name: str, window: QWidget) -> None:
        self.set(f"{name}_place", window.saveGeometry())

    def restore_place(self, name: str, window: QWidget) -> bool:
        """Qt brings a window back onto a screen that still exists."""
        place = self._settings.value(f"{name}_place")
        return isinstance(place, QByteArray) and window.restoreGeometry(place)
