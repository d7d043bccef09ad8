"""A game's options, as a list that can be shown without knowing the game."""

from typing import NamedTuple

from panfire.model.core.records import NUMBER_LIMIT, Single


class Option(NamedTuple):
    key: str
    title: str
    description: str
    value: bool | int
    low: int
    high: int


def options_of(options: Single) -> list[Option]:
    return [
        Option(
            key,
            field.title or key,
            field.description or "",
            getattr(options, key),
            next((bound.ge for bound in field.metadata if hasattr(bound, "ge")), 0),
            next((bound.le for bound in field.metadata if hasattr(bound, "le")), NUMBER_LIMIT),
        )
        for key, field in type(options).model_fields.items()
        if key != "id"
    ]
