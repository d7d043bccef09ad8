"""Small worlds for the tests of shared rules."""

from panfire.model.core import roster
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Fight, combatants
from panfire.model.core.log import Logged
from tests.support.scuffle.system import SYSTEM, Scuffler

GUARD = Scuffler(id="guard", name="Guard", role="npc")


def fight_of(*names, hidden=()):
    """A running fight in the given order. Each name is also an id; the hidden are NPCs and the rest are players."""
    world = Edit()
    cast = [Scuffler(id=name, name=name, role="npc" if name in hidden else "player", important=True) for name in names]
    world.put(GUARD, *cast)
    roster.add(world, SYSTEM, [(character, 1, character.id in hidden) for character in cast])
    return world


def labels(world):
    return [character.label for character in combatants(world, Character)]


def turn(world):
    return world.one(Fight).round, world.one(Fight).active


def knock_down(world, *ids):
    world.put(*(world.get(Scuffler, id).but(lost=10) for id in ids))


def logged(entry, number=1, **fields):
    return Logged(**{"number": number, "session": 1, "time": "2026-03-07T19:30:00+01:00", "entry": entry} | fields)


def log_of(world):
    return [logged(entry, number) for number, entry in enumerate(world.entries, 1)][::-1]
