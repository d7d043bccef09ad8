"""A monster put right in the import's preview. Each correction changes only what it is about."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar

from panfire.model.core.errors import BadInput
from panfire.model.core.monster import Monster
from panfire.model.core.records import NAME_LIMIT
from panfire.model.exchange.documents.attacks import weapons, within_limits
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.markdown import markdown_outline
from panfire.model.exchange.documents.monsters import UNARMED, monsters
from panfire.model.exchange.documents.remarks import UNNAMED_ABILITY
from panfire.model.exchange.documents.tables import rolled_tables
from panfire.model.exchange.findings import FoundMonster, NameDoubt, Source, quoted

_T = TypeVar("_T")
_TEXT_LIMIT = 100_000
_WEAPONS_LIMIT = 200


def renamed(found: FoundMonster, name: str) -> FoundMonster:
    doubts = tuple(doubt for doubt in found.doubts if not isinstance(doubt, NameDoubt))
    return replace(_but(found, name=name.strip()[:NAME_LIMIT]), doubts=doubts)


def vouched_for(found: FoundMonster) -> FoundMonster:
    return replace(found, doubts=())


def without_weapon(found: FoundMonster, at: int) -> FoundMonster:
    attacks = found.monster.attacks
    return _but(_without_doubts_of(found, attacks[at].name), attacks=attacks[:at] + attacks[at + 1 :])


def with_weapons(found: FoundMonster, text: str) -> FoundMonster:
    """From such words as "2 claws 1d4, bite 1d8"."""
    more = tuple(within_limits(weapons(text[:_WEAPONS_LIMIT], []).attacks, None))
    if not more:
        raise BadInput(f"{quoted(text)} has no damage dice. Type a weapon such as “2 claws 1d4”.")
    doubts = tuple(doubt for doubt in found.doubts if doubt != UNARMED)
    return replace(_but(found, attacks=found.monster.attacks + more), doubts=doubts)


def ability_as_description(found: FoundMonster, at: int) -> FoundMonster:
    abilities, one = found.monster.abilities, found.monster.abilities[at]
    words = one.text if one.name == UNNAMED_ABILITY else ": ".join(filter(None, (one.name, one.text)))
    notes = f"{words}\n\n{found.monster.notes}"
    return _but(_without_doubts_of(found, one.name), abilities=abilities[:at] + abilities[at + 1 :], notes=notes)


def rewritten(found: FoundMonster, text: str) -> FoundMonster:
    """With what the edit of its text changed, and with the doubts that are left or new.

    Out of its document a text may read a little differently, so both versions are read alike and then compared.
    """
    after, before = _read(found, text), found
    with suppress(BadInput):
        before = _read(found, found.text)
    changes: dict[str, Any] = {}
    for field in fields(Monster):
        now, old, new = (getattr(one.monster, field.name) for one in (found, before, after))
        if old != new and field.name != "name":
            changes[field.name] = _merged(now, old, new) if isinstance(new, tuple) else new
    if "notes" in changes:
        changes["notes"] = "\n\n".join(_merged(*(one.monster.notes.split("\n\n") for one in (found, before, after))))
    lone_ac = found.lone_ac if before.lone_ac == after.lone_ac else after.lone_ac
    doubts = _merged(found.doubts, before.doubts, after.doubts)
    return replace(_but(found, **changes), written=text, lone_ac=lone_ac, doubts=doubts)


def _but(found: FoundMonster, **changes: Any) -> FoundMonster:
    return replace(found, monster=replace(found.monster, **changes))


def _without_doubts_of(found: FoundMonster, name: str) -> FoundMonster:
    return replace(found, doubts=tuple(doubt for doubt in found.doubts if quoted(name) not in doubt))


def _merged(now: Sequence[_T], old: Sequence[_T], new: Sequence[_T]) -> tuple[_T, ...]:
    """What was taken out by hand stays out, and what was put in stays in."""
    kept = [one for one in new if one in now or one not in old]
    return (*kept, *(one for one in now if one not in old and one not in new))


def _read(found: FoundMonster, text: str) -> FoundMonster:
    if len(text) > _TEXT_LIMIT:
        raise BadInput(f"A monster's text may have at most {_TEXT_LIMIT:,} characters.")
    # In a note of its own name, all of the text is the monster's.
    outline, source = markdown_outline(Source(f"{found.monster.name}.md", wants_monsters=True), text)
    claims = Claims(source, outline, is_note=True, is_one_monster=True)
    rolled_tables(claims)
    monsters(claims)
    if not source.findings.monsters and claims.failures:
        raise BadInput(str(claims.failures[0]).partition(": ")[2])
    if len(source.findings.monsters) != 1:
        raise BadInput("This must be one monster, with numbers such as “AC 7, HD 2, bite (1d6)”.")
    return source.findings.monsters[0]
