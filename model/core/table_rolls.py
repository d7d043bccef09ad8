"""A roll on a random table, with typed faces or the program's."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from panfire.model.core.change import Change
from panfire.model.core.dice import Die, Throw
from panfire.model.core.expression import Expression
from panfire.model.core.log import LogEntry, dim, line, strong
from panfire.model.core.tables import RandomTable, Row, roll_inside
from panfire.model.core.words import number

WORKING_LIMIT = 200


@dataclass(frozen=True)
class TableRoll:
    table: RandomTable
    faces: Mapping[str, int]
    dice: tuple[Die, ...]  # those that pick the row
    inside: tuple[Die, ...] = ()  # those of its text, as in "2d6 wolves"
    row: Row | None = None
    working: str = ""  # empty until the row's dice all have faces
    text: str = ""

    @property
    def done(self) -> bool:
        return bool(self.working) and all(die.face is not None for die in self.inside)

    def rolled(self, rng: Random) -> "TableRoll":
        """With the program's dice for the missing faces or, when none is missing, for all of them."""
        return roll_on(self.table, {} if self.done else self.faces, rng, rng)

    def with_face(self, die: Die, face: int | None, rng: Random) -> "TableRoll":
        """With a typed face. A new row gets the program's dice for its text, which can be typed over in turn."""
        picks = die in self.dice
        kept = {other.slot for other in self.dice + (() if picks else self.inside)} - {die.slot}
        faces = {slot: old for slot, old in self.faces.items() if slot in kept}
        if face is not None:
            faces[die.slot] = die.check(face)
        return roll_on(self.table, faces, inside=rng if picks else None)

    def change(self) -> Change:
        entry = LogEntry(lines=(line(strong(self.table.label), f": {self.text}"), line(dim(self.working))), kind="roll")
        return Change(f"Roll on {self.table.label}", log=(entry,))


def roll_on(
    table: RandomTable, faces: Mapping[str, int], rng: Random | None = None, inside: Random | None = None
) -> TableRoll:
    """`rng` rolls the missing dice that pick the row, and `inside` those of its text."""
    throw = Throw(faces, rng)
    rolled = Expression(table.dice).roll(throw, label="Table")
    dice = tuple(throw.dice.values())
    if rolled.total is None:
        return TableRoll(table, throw.faces, dice)
    total = rolled.critical or number(rolled.total)
    plain = rolled.working == f"[{total}]" or len(rolled.working) > WORKING_LIMIT
    working = f"{table.dice} shows {total}" if plain else f"{table.dice}: {rolled.working} = {total}"
    row = None if rolled.critical else table.row(rolled.total)
    if row is None:
        return TableRoll(table, throw.faces, dice, working=working, text=f"No row covers {total}.")
    if not row.low <= rolled.total <= row.high:
        working += ", past the end of the table"
    second = Throw(throw.faces, inside)
    text = roll_inside(row.text, second, label="Result")
    return TableRoll(table, second.faces, dice, tuple(second.dice.values()), row, working, text)
