"""A laid-out page: marks at fixed places, in points from its top left corner."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtGui import QImage

BLACK, GREY, FAINT = "#111111", "#555555", "#aaaaaa"


class Style(NamedTuple):
    size: float
    heading: bool = False
    bold: bool = False
    colour: str = BLACK


class Words(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    style: Style


class Rule(NamedTuple):
    x: float
    y: float
    across: float
    down: float = 0
    colour: str = FAINT
    weight: float = 0.6


class Box(NamedTuple):
    """With a radius of half its side, a circle."""

    x: float
    y: float
    width: float
    height: float
    radius: float
    filled: bool = False


class Picture(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    image: QImage


class Group(NamedTuple):
    """Marks whose places count from this one's."""

    x: float
    y: float
    ink: "list[Ink]"
    zoom: float = 1


Ink = Words | Rule | Box | Picture | Group


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    ink: list[Ink]
