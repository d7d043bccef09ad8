"""Scuffle, the smallest game that Panfire can run. It shows that shared code needs no word about any game."""

from panfire.gui import games
from panfire.model import systems


def install(monkeypatch):
    """A line in each of the two lists is all that a game adds outside its own packages."""
    listing = systems.Listing("Scuffle", "One die, one number.", f"{__name__}.system")
    monkeypatch.setitem(systems.SYSTEMS, "scuffle", listing)
    monkeypatch.setitem(games.PACKAGES, "scuffle", __name__)
