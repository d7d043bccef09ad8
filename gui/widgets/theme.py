"""One set of colours, fonts and icons, light or dark, at an adjustable text size."""

from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from panfire.gui.widgets.fonts import HEADING, TEXT, load_fonts
from panfire.model.core.folders import resource

ANY_SIZE = 2**24 - 1  # Qt's own limit for a widget
_NAMES = ("background", "panel", "sunken", "line", "text", "dim", "accent", "good", "bad", "warning", "faint", "friend")
_LIGHT = "#f6f1e8 #fffdf9 #ece5d8 #d9cfbd #2a231c #6e6254 #b0440d #2f6f46 #b02a2a #8a5a00 #a99c8b #2b5c8a"
_DARK = "#1b1815 #26221e #151311 #3d362f #efe7da #a99c8b #f0923f #7cc795 #f2857a #e7bd5c #6e6254 #86b6e6"
# "faint" is for what is switched off or decorative, never for text that must be read.
COLOURS = {
    "light": dict(zip(_NAMES, _LIGHT.split(), strict=True)),
    "dark": dict(zip(_NAMES, _DARK.split(), strict=True)),
}

Style = Literal["body", "strong", "small", "small_strong", "heading", "title", "total", "display"]
_STYLES: dict[Style, tuple[str, int, bool]] = {
    "body": (TEXT, 13, False),
    "strong": (TEXT, 13, True),
    "small": (TEXT, 12, False),
    "small_strong": (TEXT, 12, True),
    "heading": (HEADING, 18, True),
    "title": (HEADING, 24, True),
    "total": (HEADING, 28, True),
    "display": (HEADING, 44, True),
}


class _Current(QObject):
    changed = Signal()
    mode = "light"
    scale = 1.0
    applied = False


current = _Current()


def colour(name: str) -> QColor:
    """One of the theme's colours, or the colour of a log tone."""
    colours = COLOURS[current.mode]
    return QColor(colours.get(name, colours["text"]))


def is_large() -> bool:
    """Whether the text is larger than usual."""
    return current.scale > 1


def px(size: float) -> int:
    """A length that grows with the text size."""
    return round(size * current.scale)


def font(style: Style = "body") -> QFont:
    return QFont(_font(style, current.scale))


@cache
def _font(style: Style, scale: float) -> QFont:
    family, size, bold = _STYLES[style]
    result = QFont(family)
    result.setPixelSize(round(size * scale))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


def icon(name: str, tone: str = "text", spaced: bool = False) -> QIcon:
    """A file of resources/icons in one of the theme's colours. `spaced` makes it 4:3, with room before a caption."""
    return _icon(name, colour(tone).name(), spaced)


@cache
def _icon(name: str, ink: str, spaced: bool) -> QIcon:
    from PySide6.QtSvg import QSvgRenderer

    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode())
    pixmap = QPixmap(80 if spaced else 60, 60)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing).render(painter, QRectF(0, 0, 60, 60))
    return QIcon(pixmap)


def dress(widget: QWidget, **properties: str) -> None:
    """Set the `look` or `tone` that the style sheet selects on."""
    changed = {name: value for name, value in properties.items() if (widget.property(name) or "") != value}
    for name, value in changed.items():
        widget.setProperty(name, value)
    if changed and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        kept = widget.font()  # polishing goes back to the font that the widget was first shown with
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.setFont(kept)
        widget.updateGeometry()


def _light_or_dark(mode: str) -> str:
    if mode in COLOURS:
        return mode
    return "dark" if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"


def ground(mode: str) -> QColor:
    """The window's background, for a first frame that cannot wait for fonts and the style sheet."""
    return QColor(COLOURS[_light_or_dark(mode)]["background"])


def apply(mode: str = "system", scale: float = 1.0) -> None:
    """Dress the whole application: `mode` is "light", "dark" or "system"."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    mode = _light_or_dark(mode)
    if current.applied and (mode, scale) == (current.mode, current.scale):
        return
    load_fonts()
    current.mode, current.scale, current.applied = mode, scale, True
    app.setFont(font())
    app.setPalette(_palette())
    sheet = Template(resource("theme.qss").read_text(encoding="utf-8"))
    icons = resource("icons").as_posix()
    app.setStyleSheet(sheet.substitute(COLOURS[mode], mode=mode, icons=icons, pill=px(9), step=px(17), tick=px(14)))
    current.changed.emit()


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("panel"), colour("background"))
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "panel": (role.Base, role.HighlightedText, role.ToolTipBase),
        "background": (role.AlternateBase,),
        "accent": (role.Highlight, role.Link, role.Accent),
        "dim": (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, colour("faint"))
    return palette
