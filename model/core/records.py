"""Immutable values, and the limits on what they hold."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Any, ClassVar, Self, TypeVar
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from panfire.model.core.errors import BadInput
from panfire.model.core.marks import PICTURE, Public, Refers

NAME_LIMIT = 500
LINE_LIMIT = 5_000
TEXT_LIMIT = 200_000
NUMBER_LIMIT = 9_999

Id = Annotated[str, Field(min_length=1, max_length=100)]
Name = Annotated[str, Field(max_length=NAME_LIMIT)]
Line = Annotated[str, Field(max_length=LINE_LIMIT)]
Text = Annotated[str, Field(max_length=TEXT_LIMIT)]
Count = Annotated[int, Field(ge=0, le=NUMBER_LIMIT)]
Number = Annotated[int, Field(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT)]
PictureId = Annotated[Name, Refers(PICTURE, "clear")]

T = TypeVar("T")


def new_id(rng: Random | None = None) -> str:
    """A fresh id, which repeats with the seed when a generator is given."""
    return f"{rng.getrandbits(128):032x}" if rng else uuid4().hex


class Record(BaseModel):
    # Deferred building keeps records that a session never touches out of start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The campaign validates it before writing."""
        if not changes.keys() <= self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {changes.keys() - self.__dict__.keys()}")
        return self.model_copy(update=changes)

    @classmethod
    def upgraded(cls, fields: dict[str, Any], format: int) -> dict[str, Any]:
        """Its fields as the next format has them, given their JSON in `format`. The given ones must not be changed.

        Records inside it are upgraded afterwards, each by its own method. A new field whose default suits old
        records needs nothing here.
        """
        return fields

    def for_players(self) -> Self | None:
        """Before a player's file takes its public fields: None if all of it is a secret."""
        return self


class Entity(Record):
    """A record that the campaign stores on its own, under its kind and id."""

    kind: ClassVar[str]
    id: Public[Id] = Field(default_factory=new_id)


ONLY = "only"


class Single(Entity):
    """An entity that a campaign has exactly one of. Its defaults stand until it is first written."""

    id: Public[Id] = ONLY


def bad_record(error: ValidationError, what: str) -> BadInput:
    """A validation failure as one line that names the field."""
    first = error.errors()[0]
    field = ".".join(str(part) for part in first["loc"])
    return BadInput(f"{what}: {field + ': ' if field else ''}{first['msg']}.")


def replaced(items: Iterable[T], index: int, item: T) -> tuple[T, ...]:
    return tuple(item if at == index else old for at, old in enumerate(items))


def without(items: Iterable[T], index: int) -> tuple[T, ...]:
    return tuple(old for at, old in enumerate(items) if at != index)


def moved(items: Iterable[T], index: int, to: int) -> tuple[T, ...]:
    """The items with one of them taken out and put back so that it stands at `to`."""
    result = list(items)
    result.insert(max(to, 0), result.pop(index))
    return tuple(result)


def toggled(items: Iterable[T], item: T, present: bool) -> tuple[T, ...]:
    others = tuple(old for old in items if old != item)
    return (*others, item) if present else others


def clipped(text: str, limit: int = NAME_LIMIT) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
