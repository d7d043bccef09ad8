"""Draws the program's icon in the formats that each system wants."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ICON = Path(__file__).resolve().parent.parent / "resources" / "icons" / "panfire.svg"


def draw_icons(folder: Path) -> None:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(folder / "large.png"))
    with Image.open(folder / "large.png") as large:
        large.save(folder / "panfire.ico")
        large.save(folder / "panfire.icns")
        large.resize((256, 256), Image.Resampling.LANCZOS).save(folder / "panfire.png")
