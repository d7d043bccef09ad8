"""Dice as data. Typed faces and the program's own go through the same path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput


@dataclass(frozen=True)
class Die:
    """One die that the rules asked for, and its face once it has one."""

    key: str
    sides: int
    label: str  # says whose die it is: "Mara: damage d4"
    player: bool = False  # a player would roll it, not the GM
    face: int | None = None

    @property
    def slot(self) -> str:
        """Where its face is kept. It holds the size, so that a stepped die never inherits a face."""
        return f"{self.key}/d{self.sides}"

    def check(self, face: int) -> int:
        if not 1 <= face <= self.sides:
            raise BadInput(f"A d{self.sides} has no face {face}: type 1 to {self.sides}.")
        return face


class Throw:
    """Hands the rules the faces known so far, and notes every die that they ask for.

    Given a generator, it rolls the dice that have no face, or those of them that `only` accepts.
    """

    def __init__(
        self,
        faces: Mapping[str, int] | None = None,
        rng: Random | None = None,
        only: Callable[[Die], bool] | None = None,
    ) -> None:
        self.faces = dict(faces or {})
        self.dice: dict[str, Die] = {}
        self._rng = rng
        self._only = only

    def die(self, key: str, sides: int, label: str, owner: Character | None = None) -> Die:
        """Ask for a die. The same key gives the same face, whatever choices change around it."""
        die = Die(key, sides, f"{owner.label}: {label}" if owner else label, owner is not None and owner.is_player)
        if die.slot not in self.faces and self._rng and (self._only is None or self._only(die)):
            self.faces[die.slot] = self._rng.randint(1, sides)
        if die.slot in self.faces:
            die = replace(die, face=die.check(self.faces[die.slot]))
        self.dice[key] = die
        return die

    @property
    def missing(self) -> list[Die]:
        return [die for die in self.dice.values() if die.face is None]
