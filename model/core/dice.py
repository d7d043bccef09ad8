"""Dice as data. Typed faces and the program's own go through the same path."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.records import NUMBER_LIMIT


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


@dataclass(frozen=True)
class Total(Die):
    """A handful's sum, which a player may call in place of its faces. It is never missing, and never rolled."""

    count: int = 1
    aces: bool = False  # a highest face is rolled again and added

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def slot(self) -> str:
        return f"{self.key}/{self.dice} total"

    def check(self, face: int) -> int:
        most = NUMBER_LIMIT if self.aces else self.count * self.sides
        if not self.count <= face <= most:
            span = f"{self.count} or more" if self.aces and face < most else f"{self.count} to {most:,}"
            raise BadInput(f"{self.dice} cannot total {face}: type {span}.")
        if self.aces and self.count == 1 and face % self.sides == 0:
            raise BadInput(f"One acing d{self.sides} cannot total {face}, since a {self.sides} is rolled again.")
        return face

    def faces_in(self, text: str) -> list[int]:
        """Each die's face, if a text that `read` takes gives them. With aces, it does not say which die went on."""
        words = _words(text)
        return [int(word) for word in words] if len(words) == self.count > 1 else []

    def read(self, text: str) -> int:
        """The total, or every face: "8", "3 2 3" or "3+2+3"."""
        words = _words(text)
        if not words or not all(word.isdecimal() for word in words):
            raise BadInput(f"Type the total of {self.dice} as a number.")
        if len(words) == 1:
            return self.check(int(words[0]))
        faces = [Die.check(self, int(word)) for word in words]
        wanted = self.count + (faces.count(self.sides) if self.aces else 0)
        if len(faces) != wanted:
            raise BadInput(f"Those are {len(faces)} faces, and this roll has {wanted}. Type them all, or their total.")
        return self.check(sum(faces))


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
        self._whole: Throw | None = None
        self._rename: Callable[[str], str] = str

    def die(self, key: str, sides: int, label: str, owner: Character | None = None) -> Die:
        """Ask for a die. The same key gives the same face, whatever choices change around it."""
        die = Die(self._rename(key), sides, *_whose(label, owner))
        if die.slot not in self.faces and self._rng and (self._only is None or self._only(die)):
            self.faces[die.slot] = self._rng.randint(1, sides)
        if die.slot in self.faces:
            die = replace(die, face=die.check(self.faces[die.slot]))
        self._note(die)
        return die

    def total(
        self, key: str, count: int, sides: int, label: str, owner: Character | None = None, aces: bool = False
    ) -> Total:
        """Offer to take a handful as its sum. If that has no face, go on to ask for the dice."""
        total = Total(self._rename(key), sides, *_whose(f"{label} total", owner), count=count, aces=aces)
        return replace(total, face=total.check(self.faces[total.slot])) if total.slot in self.faces else total

    def within(self, rename: Callable[[str], str]) -> "Throw":
        """For one roll among several: the same faces, under keys of its own. Only its own dice are `missing`."""
        part = Throw(None, self._rng, self._only)
        part.faces, part._whole = self.faces, self
        part._rename = lambda key: self._rename(rename(key))
        return part

    def aside(self) -> "Throw":
        """For reading faces that no longer count. It rolls nothing, and nothing that it is asked for goes missing."""
        aside = Throw(self.faces)
        aside._rename = self._rename
        return aside

    def _note(self, die: Die) -> None:
        self.dice[die.key] = die
        if self._whole:
            self._whole._note(die)

    @property
    def missing(self) -> list[Die]:
        return [die for die in self.dice.values() if die.face is None]


def _words(text: str) -> list[str]:
    return text.replace("+", " ").replace(",", " ").split()


def _whose(label: str, owner: Character | None) -> tuple[str, bool]:
    return (f"{owner.label}: {label}", owner.is_player) if owner else (label, False)
