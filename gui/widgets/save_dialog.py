"""Asking where to write a file."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

STEM_LIMIT = 60  # of any script, this many characters fit a file name


def ask_where(
    parent: QWidget | None, title: str, folder: Path, name: str, suffix: str, kinds: str
) -> tuple[Path, str] | None:
    """The path and the chosen one of `kinds`, or None for Cancel. `name` may be any text, such as a character's."""
    stem = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())[:STEM_LIMIT].strip(". ") or title
    chosen, kind = QFileDialog.getSaveFileName(parent, title, str(folder / f"{stem}{suffix}"), kinds)
    if not chosen:
        return None
    path = Path(chosen)
    # The dialog asked about overwriting the name as typed, and about no other.
    if not path.suffix and not path.with_suffix(suffix).exists():
        path = path.with_suffix(suffix)
    return path, kind
