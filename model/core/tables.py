"""Random tables, and which of them fills each role in a game."""

import re
from dataclasses import dataclass
from random import Random
from typing import Annotated, ClassVar

from pydantic import Field, field_validator

from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.expression import Expression
from panfire.model.core.records import Entity, Line, Name, Record, Single
from panfire.model.core.world import World

ROW_LIMIT = 10_000

RowNumber = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]

_DICE_IN_TEXT = re.compile(r"(?<![\w.])[0-9]*d[0-9]+(?:[+−-][0-9]+(?![\w-]))?(?: ?[x×*] ?[0-9]+(?![\w,]))?(?!\w)", re.I)


class Row(Record):
    low: RowNumber
    high: RowNumber
    text: Line


class RandomTable(Entity):
    kind: ClassVar[str] = "table"

    name: Name
    dice: Name
    rows: Annotated[tuple[Row, ...], Field(max_length=ROW_LIMIT)] = ()
    source: Name = ""  # whose words these are

    @field_validator("dice")
    @classmethod
    def _can_be_rolled(cls, dice: str) -> str:
        Expression(dice)
        return dice

    def row(self, total: int) -> Row | None:
        """The first row that covers the total; past either end, the row at that end; in a gap, none."""
        if not self.rows:
            return None
        total = min(max(total, min(row.low for row in self.rows)), max(row.high for row in self.rows))
        return next((row for row in self.rows if row.low <= total <= row.high), None)

    def pick(self, rng: Random) -> Row:
        """A row by the program's dice. A gap gives the nearest row, since a generator needs an answer."""
        if not self.rows:
            raise NotAllowed(f"The table “{self.name}” has no rows.")
        total = Expression(self.dice).roll(Throw(rng=rng)).total or 0
        return self.row(total) or min(self.rows, key=lambda row: min(abs(row.low - total), abs(row.high - total)))


def roll_inside(text: str, throw: Throw, key: str = "inside") -> str:
    """A result with its dice rolled: "2d6 wolves" becomes "7 (2d6) wolves"."""

    def rolled(match: re.Match[str]) -> str:
        try:
            total = Expression(match[0]).roll(throw, f"{key}.{match.start()}").total
        except BadInput:
            return match[0]
        return match[0] if total is None else f"{total} ({match[0]})"

    return _DICE_IN_TEXT.sub(rolled, text)


@dataclass(frozen=True)
class TableRole:
    """A job that a game has for a table, and the table that it ships for it."""

    key: str
    title: str
    table: RandomTable
    hint: str = ""  # how the game reads a row, for a GM who writes their own


class TableChoices(Single):
    """The roles that the GM gave to another table than the shipped one."""

    kind: ClassVar[str] = "table_choices"

    tables: dict[str, str] = Field(default_factory=dict)


def table_for(world: World, role: TableRole) -> RandomTable:
    """The chosen table, or the campaign's copy of the shipped one, or, if both were deleted, the shipped one."""
    chosen = world.one(TableChoices).tables.get(role.key, role.table.id)
    return world.find(RandomTable, chosen) or world.find(RandomTable, role.table.id) or role.table
