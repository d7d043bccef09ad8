"""What differs between two versions of a character, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import zip_longest
from typing import Any, NamedTuple, Self

from panfire.model.core.character import Character
from panfire.model.core.goods.money import Currency, Purse, figure
from panfire.model.core.system import AnySystem
from panfire.model.core.words import number

NOTHING = "—"
_LEAD = 30  # characters
_TITLES = {"gm_notes": "GM notes", "xp": "XP"}
_UNTOLD = ("id", "supply")  # no sheet shows them


class Difference(NamedTuple):
    what: str  # "Skills › Sailing › level"
    here: str
    there: str

    def shortened(self, limit: int = 240) -> Self:
        """Long texts are shown from a little before the place where they part."""
        if max(len(self.here), len(self.there)) <= limit:
            return self
        parting = next((at for at, (one, other) in enumerate(zip_longest(self.here, self.there)) if one != other), 0)
        start = max(parting - _LEAD, 0)
        here, there = (_cut(text, start, limit) for text in (self.here, self.there))
        return self._replace(here=here, there=there)

    @property
    def told(self) -> str:
        if self.here == NOTHING:
            return f"+ {self.there}"
        return f"− {self.here}" if self.there == NOTHING else f"{self.here} → {self.there}"

    @classmethod
    def of(cls, character: Character, path: Sequence[str], here: Any, there: Any) -> Self:
        inner = (_inner_title(character, key) for key in path[1:])
        return cls(" › ".join((_first_title(character, path[0]), *inner)), _shown(here), _shown(there))


def _cut(text: str, start: int, limit: int) -> str:
    return ("…" if start else "") + text[start : start + limit] + ("…" if text[start + limit :] else "")


def differences(
    system: AnySystem,
    here: Character,
    there: Character,
    hidden: Set[str] = frozenset(),
    currency: Currency | None = None,
) -> list[Difference]:
    """`hidden` names fields to pass over."""
    old, new = (_compared(system, character, hidden) for character in (here, there))
    differ = old != new
    found = []
    if old.pop("portrait") != new.pop("portrait"):
        found.append(
            Difference(
                "Portrait", "a picture" if here.portrait else NOTHING, "a new one" if there.portrait else NOTHING
            )
        )
    for key in filter(_is_told, old | new):
        title = currency.title if currency and key == "coins" else _first_title(here, key)
        found += _between(here, (title,), old.get(key), new.get(key))
    return found or ([Difference("Order of the lists", "as it was", "rearranged")] if differ else [])


def _compared(system: AnySystem, character: Character, hidden: Set[str]) -> dict[str, Any]:
    fields = character.as_compared()
    if isinstance(character, Purse):
        del fields["small_change"]
        fields["coins"] = figure(character.money)
    return {key: value for key, value in fields.items() if key not in hidden} | system.derived(character)


def _between(character: Character, path: tuple[str, ...], old: Any, new: Any) -> Iterator[Difference]:
    if old == new:
        return
    what = " › ".join(path)
    if _are_lines(old) and _are_lines(new):
        yield from (Difference(what, _shown(line), NOTHING) for line in (Counter(old) - Counter(new)).elements())
        yield from (Difference(what, NOTHING, _shown(line)) for line in (Counter(new) - Counter(old)).elements())
    elif are_named(old) and are_named(new):
        old, new = by_name(old), by_name(new)
        for name in old | new:
            if name in old and name in new:
                yield from _between(character, (*path, name), old[name], new[name])
            else:
                yield Difference(what, _shown(old.get(name)), _shown(new.get(name)))
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in filter(_is_told, old | new):
            yield from _between(character, (*path, _inner_title(character, key)), old.get(key), new.get(key))
    else:
        yield Difference(what, _shown(old), _shown(new))


def _are_lines(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _is_told(key: str) -> bool:
    return key not in _UNTOLD and not key.endswith("_id")


def _inner_title(character: Character, key: str) -> str:
    return character.titles.get(key) or key.replace("_", " ")


def _first_title(character: Character, key: str) -> str:
    return character.titles.get(key) or _TITLES.get(key) or key.replace("_", " ").capitalize()


def are_named(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) and "name" in item for item in value)


def by_name(items: list[dict[str, Any]]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for item in items:
        name, count = item["name"], 1
        while name in named:
            count += 1
            name = f"{item['name']} ({count})"
        named[name] = item
    return named


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, dict):
        if "name" in value:
            name = " ".join(str(value[key]) for key in ("name", "level", "rank") if value.get(key)) or "unnamed"
            return name if value.get("count", 1) == 1 else f"{name} × {value['count']}"
        return ", ".join(f"{key.replace('_', ' ')} {_shown(inner)}" for key, inner in value.items() if inner) or NOTHING
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or NOTHING
    return " ".join(str(value or "").split()) or NOTHING
