"""Reading one of Panfire's own exports, and trusting nothing in it."""

from base64 import b64decode
from collections import Counter
from datetime import datetime
from typing import Any, TypeVar

from pydantic import ValidationError

from panfire.model.core.change import portrait_id
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.log import Logged
from panfire.model.core.records import NUMBER_LIMIT, ONLY, Entity, Record, Single, bad_record
from panfire.model.core.system import AnySystem
from panfire.model.core.tables import RandomTable
from panfire.model.exchange.export import FORMAT, STORED, VERSION
from panfire.model.exchange.findings import Archive, Source, quoted
from panfire.model.systems import SYSTEMS

R = TypeVar("R", bound=Record)
T = TypeVar("T", list[Any], dict[str, Any])

_KEYS = {"format", "version", "system", "scope", "characters", "tables", "records", "portraits", "journal"}
_PICTURES = (b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")


def read_archive(source: Source, data: dict[str, Any], system: AnySystem) -> Archive:
    _check_header(source, data, system)
    for key in sorted(data.keys() - _KEYS):
        source.warn(0, f"{quoted(key)} is not part of the format, and was left out.")
    portraits = {id: _picture(source, id, text) for id, text in _part(source, data, "portraits", dict).items()}
    characters = [
        _character(source, at, item, system, portraits)
        for at, item in enumerate(_part(source, data, "characters", list), 1)
    ]
    tables = _part(source, data, "tables", list)
    records: list[Entity] = [_record(source, RandomTable, at, item) for at, item in enumerate(tables, 1)]
    others = _part(source, data, "records", dict)
    for name in others:
        kind = system.entity_types.get(name)
        if kind is None or name == Character.kind:
            raise source.refusal(0, f"{system.title} has no records of the kind {quoted(name)}.")
        records += [_record(source, kind, at, item) for at, item in enumerate(_part(source, others, name, list), 1)]
    journal = [_logged(source, at, item) for at, item in enumerate(_part(source, data, "journal", list), 1)]
    whole = data.get("scope") == "campaign"
    if not whole and not characters and not records:
        raise source.refusal(0, "this export holds no characters and no tables.")
    _check_links(source, characters, records)
    return Archive(whole, tuple(characters), tuple(records), portraits, tuple(journal))


def _check_header(source: Source, data: dict[str, Any], system: AnySystem) -> None:
    version, game = data.get("version"), data.get("system")
    if data["format"] != FORMAT:
        raise source.refusal(0, "it is not a Panfire export: its “format” must be exactly “panfire”.")
    if type(version) not in (int, float) or not isinstance(version, int | float) or not version >= 1 or version % 1:
        raise source.refusal(0, "its “version” must be a whole number, from 1.")
    if version > VERSION:
        raise source.refusal(
            0,
            f"it is in version {version} of the export format, and this Panfire reads up to {VERSION}. Update Panfire.",
        )
    if game is None:
        raise source.refusal(0, "it does not say which game it is for: “system” is missing.")
    if game != system.key:
        title = SYSTEMS[game].title if isinstance(game, str) and game in SYSTEMS else quoted(game)
        raise source.refusal(0, f"it is for {title}, and this campaign plays {system.title}.")
    if data.get("scope") not in (None, "campaign", "selection"):
        raise source.refusal(0, "its “scope” must be “campaign” or “selection”.")


def _part(source: Source, data: dict[str, Any], key: str, kind: type[T]) -> T:
    part = data.get(key)
    if part is None:
        return kind()
    if not isinstance(part, kind):
        raise source.refusal(0, f"{quoted(key)} must be {'a list' if kind is list else 'an object'}.")
    return part


def _what(kind: str, at: int, item: Any) -> str:
    name = item.get("name") if isinstance(item, dict) else None
    return f"{kind.replace('_', ' ')} {at}" + (f", {quoted(name)}" if name else "")


def _record(source: Source, kind: type[R], at: int, item: Any) -> R:
    try:
        record = kind.model_validate(item)
        record.model_dump_json()
    except ValidationError as error:
        trouble = bad_record(error, _what(getattr(kind, "kind", "journal entry"), at, item))
        raise source.refusal(0, quoted(trouble, 300)[1:-1].replace("Value error, ", "")) from error
    except ValueError as error:
        raise source.refusal(0, f"{_what('record', at, item)} holds a broken character.") from error
    return record


def _character(source: Source, at: int, item: Any, system: AnySystem, portraits: dict[str, bytes]) -> Character:
    what = _what("character", at, item)
    if not isinstance(item, dict) or "name" not in item:
        raise source.refusal(0, f"{what} must be an object with a “name”.")
    fields = system.character_type.model_fields
    stored = {key: value for key, value in item.items() if key in fields} | _part(source, item, STORED, dict)
    character: Character = _record(source, system.character_type, at, stored)
    if fields.keys() - item.keys():
        # It was written by hand, and says what the sheet shows in place of what is stored.
        shown = system.with_numbers(character, {key: n for key, n in item.items() if type(n) is int})
        character = _record(source, system.character_type, at, shown.model_dump())
    derived = system.derived(character)
    for key in sorted(item.keys() - fields.keys() - {STORED}):
        if key not in derived:
            source.warn(0, f"{what}: {quoted(key)} is not on the sheet, and was left out.")
        elif item[key] != derived[key]:
            source.warn(0, f"{what}: {key} is {quoted(item[key])} in the file, but works out as {derived[key]}.")
    if character.portrait and character.portrait not in portraits:
        source.warn(0, f"{what}: the portrait is not in the file.")
        return character.but(portrait="")
    return character


def _picture(source: Source, id: str, text: Any) -> bytes:
    try:
        picture = b64decode(text, validate=True)
    except (ValueError, TypeError):
        picture = b""
    if portrait_id(picture) != id or not picture.startswith(_PICTURES):
        raise source.refusal(0, f"the portrait {quoted(id, 12)} is damaged, or is not a PNG or JPEG picture.")
    return picture


def _logged(source: Source, at: int, item: Any) -> Logged:
    logged = _record(source, Logged, at, item | {"number": at} if isinstance(item, dict) else item)
    try:
        datetime.fromisoformat(logged.time)
    except ValueError as error:
        raise source.refusal(0, f"journal entry {at}: {quoted(logged.time)} is not an ISO 8601 time.") from error
    if not 0 <= logged.session <= NUMBER_LIMIT:
        raise source.refusal(0, f"journal entry {at}: its session must be from 0 to {NUMBER_LIMIT:,}.")
    return logged


def _check_links(source: Source, characters: list[Character], records: list[Entity]) -> None:
    for (kind, id), count in Counter((entity.kind, entity.id) for entity in (*characters, *records)).items():
        if count > 1:
            raise source.refusal(0, f"{count} records of the kind “{kind}” share the id {quoted(id)}.")
    known = {character.id for character in characters}
    for record in records:
        if isinstance(record, Single) and record.id != ONLY:
            raise source.refusal(0, f"the id of the {record.kind} record must be “{ONLY}”.")
        named = record.ids if isinstance(record, Fight) else []
        named += [group.npc for group in record.groups] if isinstance(record, Encounter) else []
        if missing := [id for id in named if id not in known]:
            raise source.refusal(
                0, f"its {record.kind} names a character, {quoted(missing[0])}, who is not in the file."
            )
