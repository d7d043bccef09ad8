"""What a link's name means."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from panfire.model.core import words
from panfire.model.core.change import Key
from panfire.model.core.names import RULES, Named, name_key, writable
from panfire.model.core.words import sort_key

# Each plural's ending, and its singular's.
_IRREGULAR = (
    ("men", "man"),
    ("geese", "goose"),
    ("mice", "mouse"),
    ("lice", "louse"),
    ("children", "child"),
    ("oxen", "ox"),
)
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), *_IRREGULAR)


def singulars(key: str) -> list[str]:
    return [key.removesuffix(plural) + single for plural, single in _PLURALS if key.endswith(plural)]


def singular(name: str) -> str:
    """With a capital, for one of "wolves". A name that is no plain plural stays as it is."""
    one = min((one for one in singulars(name) if words.plural(one) == name), key=_is_unlikely, default=name)
    return one[:1].upper() + one[1:]


def _is_unlikely(one: str) -> bool:
    """ "Wolve" and "harpie" have the same plurals as "wolf" and "harpy"."""
    is_a_word = one.lower().endswith(("zombie", "xie", "kie", "lpie", "erie", "brownie", "genie", "axe"))
    return one.endswith(("lve", "rve", "eve", "che", "she", "sse", "xe", "ie")) and not is_a_word


def spellings(thing: Named) -> set[str]:
    """The key of every name by which a link could mean it."""
    keys = {name_key(name) for name in (thing.name, *thing.aliases)} - {""}
    return keys | {
        key.removesuffix(single) + plural for key in keys for plural, single in _PLURALS if key.endswith(single)
    }


class Directory:
    """Everything that has a name. `topics` is asked only about a name that nothing of the campaign's own has."""

    def __init__(self, things: Iterable[Named] = (), topics: Callable[[], Iterable[Named]] = tuple) -> None:
        self.version = 0  # grows whenever some name may have come to mean something else
        self._topics = topics
        self._things: dict[Key, Named] = {}
        self._by_name: defaultdict[str, list[Named]] = defaultdict(list)
        self._by_alias: defaultdict[str, list[Named]] = defaultdict(list)
        for thing in things:
            self.update(thing.key, thing)

    def __iter__(self) -> Iterator[Named]:
        return iter(self._things.values())

    def topics(self) -> list[Named]:
        return list(self._topics())

    def get(self, kind: str, id: str) -> Named | None:
        if kind == RULES:
            return next((topic for topic in self._topics() if topic.id == id), None)
        return self._things.get((kind, id))

    def link_to(self, thing: Named) -> str:
        """Its name or, where others share that, its folder and its name."""
        shared = thing.folder and len(self.find(thing.name)) > 1
        return writable(f"{thing.folder}/{thing.name}" if shared else thing.name)

    def beginning(self, typed: str, limit: int, likeliest: str = "") -> list[Named]:
        """For completing a link: names with a word that begins so or, with none, those that hold it.

        Those whose noun is the `likeliest` come first.
        """
        wanted = name_key(typed)
        indexes = self._by_name, self._by_alias
        holding = [(key, one) for index in indexes for key in index if key and wanted in key for one in index[key]]
        found = [(key, one) for key, one in holding if f" {wanted}" in f" {key}"] or holding
        found.sort(key=lambda pair: (pair[1].noun != likeliest, not pair[0].startswith(wanted), pair[0]))
        return list(dict.fromkeys(one for _, one in found))[:limit]

    def of_kind(self, kind: str) -> list[Named]:
        """By name."""
        return sorted((one for one in self if one.kind == kind), key=lambda one: (sort_key(one.name), one.id))

    def update(self, key: Key, thing: Named | None) -> None:
        if (old := self._things.get(key)) == thing:
            return
        self.version += 1
        if old:
            del self._things[key]
            for bearers in self._places(old):
                bearers.remove(old)
        if thing:
            self._things[key] = thing
            for bearers in self._places(thing):
                bearers.append(thing)

    def _places(self, thing: Named) -> list[list[Named]]:
        return [
            self._by_name[name_key(thing.name)],
            *(self._by_alias[key] for key in set(map(name_key, thing.aliases))),
        ]

    def find(self, name: str, nouns: Collection[str] = ()) -> list[Named]:
        """By name, or else by alias, or else as a plural. If there are several, the GM must pick."""
        key = name_key(name)
        folder, _, last = key.rpartition("/")
        found = self._bearing(key, nouns)
        if not found and last != key:
            found = self._bearing(last.strip(), nouns)
            within = f"/{folder.lstrip('./')}"
            found = [one for one in found if f"/{name_key(one.folder)}".endswith(within)] or found
        if not found and key and not nouns:
            found = [topic for topic in self._topics() if name_key(topic.name) in (key, *singulars(key))]
        return sorted(found, key=lambda one: (one.noun, sort_key(one.folder), one.id))

    def _bearing(self, key: str, nouns: Collection[str]) -> list[Named]:
        for spelling in filter(None, (key, *singulars(key))):
            for index in (self._by_name, self._by_alias):
                if found := [one for one in index.get(spelling, ()) if not nouns or one.noun in nouns]:
                    return found
        return []
