"""The one way to write: a labelled change, and the notice that follows it."""

from dataclasses import dataclass
from hashlib import sha256

from panfire.model.core.log import LogEntry
from panfire.model.core.records import Entity

Key = tuple[str, str]  # an entity's kind and id


def portrait_id(picture: bytes) -> str:
    return sha256(picture).hexdigest()


@dataclass(frozen=True)
class Change:
    """One transaction and one undo step."""

    label: str
    put: tuple[Entity, ...] = ()
    delete: tuple[Key, ...] = ()
    log: tuple[LogEntry, ...] = ()
    # Pictures that the characters in `put` refer to by `portrait_id`.
    portraits: tuple[bytes, ...] = ()
    # Consecutive changes with the same non-empty key, such as typing in one field, become one undo step.
    merge: str = ""


@dataclass(frozen=True)
class Notice:
    """What a commit, an undo or a redo changed."""

    keys: frozenset[Key] = frozenset()
    log: bool = False

    def ids(self, kind: type[Entity]) -> set[str]:
        return {id for changed, id in self.keys if changed == kind.kind}

    def touches(self, kind: type[Entity], id: str | None = None) -> bool:
        return bool(self.ids(kind)) if id is None else (kind.kind, id) in self.keys
