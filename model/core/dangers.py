"""A list of dangers as a GM writes it: "smoke, (a pit)". One in brackets is secret, as is "a pit (secret)"."""

import re
from collections.abc import Iterator

from panfire.model.core.fight import Danger
from panfire.model.core.records import NAME_LIMIT

_DANGER = re.compile(r"\(([^()]+)\)|([^,;()]+)")
_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;])+")
_SECRET_ONE = re.compile(r"(?:^|[,;]) *\(")
_MARK = re.compile(
    r"[(\[] ?(?:secret|hidden|unseen|gm only)(?: (?:to|from) (?:the )?players)? ?[)\]]|\b(?:secret|hidden):", re.I
)


def _named(entry: str) -> Iterator[tuple[str, bool]]:
    unmarked, marks = _MARK.subn("", entry)
    for bracketed, bare in _DANGER.findall(unmarked if unmarked.strip(" .") else entry):
        yield (bracketed or bare).strip(" .")[:NAME_LIMIT], bool(bracketed or marks)


def dangers_listed(text: str) -> tuple[Danger, ...]:
    names = dict(named for entry in _ENTRY.findall(text) for named in _named(entry))
    return tuple(Danger(name="", secret=secret).but(name=name) for name, secret in names.items() if name)


def dangers_typed(line: str) -> list[tuple[str, bool]]:
    """Names, and whether each is secret. A field's line is one danger, unless a secret one makes it a list."""
    has_secret = _SECRET_ONE.search(line) or _MARK.search(line)
    listed = dangers_listed(line) if has_secret and len(line) <= NAME_LIMIT else ()  # a list cuts a long name short
    return [(one.name, one.secret) for one in listed] or [(line, False)]
