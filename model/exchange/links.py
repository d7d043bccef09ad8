"""How records refer to each other. Games name their own fields, so a link is any string that equals an id."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from panfire.model.core.records import Entity
from panfire.model.core.world import E

_WORDS = ("name", "text", "notes", "gm_notes", "tags")
_MADE_ID = re.compile(r"[0-9a-f]{32}")


def _strings(value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key not in _WORDS:
                yield "", key
                yield from _strings(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, field)


def mentioned(entity: Entity) -> set[str]:
    return {text for _, text in _strings(entity.model_dump(mode="json"))}


def own_ids(entity: Entity) -> set[str]:
    """Its id, and those of the things in it, such as items."""
    strings = _strings(entity.model_dump(mode="json"))
    return {entity.id} | {text for field, text in strings if field == "id" and _MADE_ID.fullmatch(text)}


def relinked(entity: E, ids: Mapping[str, str]) -> E:
    """With each of some ids replaced wherever it stands."""

    def swapped(value: Any) -> Any:
        if isinstance(value, dict):
            return {ids.get(key, key): inner if key in _WORDS else swapped(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [swapped(inner) for inner in value]
        return ids.get(value, value) if isinstance(value, str) else value

    if not ids or mentioned(entity).isdisjoint(ids):
        return entity
    return entity.model_validate(swapped(entity.model_dump(mode="json")))
