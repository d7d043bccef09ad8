"""A PDF that is given to import: each sheet in it, with what its player changed."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.goods.money import Currency
from panfire.model.core.system import AnySystem
from panfire.model.core.upgrading import Upgrader
from panfire.model.core.words import counted, folded
from panfire.model.exchange.export import VERSION
from panfire.model.exchange.findings import Archive, Sent, Source, quoted
from panfire.model.exchange.forms.applying import Applying
from panfire.model.exchange.forms.carried import RECORD, SHEET_LIMIT, unpacked
from panfire.model.exchange.forms.fields import DAMAGED, Form, read_fields
from panfire.model.exchange.sent import read_sent
from panfire.model.systems import SYSTEMS

_FIELD = re.compile(r"([0-9]{1,4})/(.+)")
_FIRST_PIECE = f"{RECORD}/1"
_FLATTENED = "Have it saved with the viewer's Save, and not printed or exported to a PDF."
_COPY = "Copy the text from it and paste that."


def read_form(source: Source, path: Path, system: AnySystem) -> None:
    form = read_fields(source, path)
    sheets = _sheets(form)
    whole = [typed for _, typed in sheets if _FIRST_PIECE in typed]
    if not whole:
        raise source.refusal(0, _why_none(form, bool(sheets)))
    if len(whole) > SHEET_LIMIT:
        raise source.refusal(0, f"it has more than the limit of {SHEET_LIMIT} sheets.")
    for number in (number for number, typed in sheets if _FIRST_PIECE not in typed):
        source.warn(0, f"sheet {number} has lost its first page, and was left out.")

    characters: dict[str, Character] = {}
    sent = {}
    for at, typed in enumerate(whole, 1):
        source.progress.report(f"{source.place()}: sheet {at}…", source.progress.done, source.progress.total)
        if not (both := _read_sheet(source, typed, system)):
            continue
        before, after = both
        if characters.get(after.id, after) != after:
            source.warn(0, f"{quoted(before.sheet.label)} has sheets that differ. The last one with changes was taken.")
        if after.id not in characters or after != before.sheet:
            characters[after.id], sent[after.id] = after, before
    if not characters:
        raise source.refusal(0, "nothing has been typed on this blank sheet. Was it saved after it was filled in?")
    source.findings.archives.append(Archive(False, tuple(characters.values()), for_players=True, sent=sent))


def _sheets(form: Form) -> list[tuple[str, dict[str, str]]]:
    """Each one's number and fields. In files that have been joined, a number comes more than once."""
    sheets: list[tuple[str, dict[str, str]]] = []
    latest: dict[str, dict[str, str]] = {}
    for page in form.pages:
        on_page: dict[str, dict[str, str]] = {}
        for name, value in page.items():
            if found := _FIELD.fullmatch(name):
                on_page.setdefault(found[1], {})[found[2]] = value
        for number, typed in on_page.items():
            if number in latest and latest[number].keys().isdisjoint(typed):
                latest[number] |= typed
            else:
                latest[number] = typed
                sheets.append((number, typed))
    # Flattening may spare a field that is hidden.
    return [(number, typed) for number, typed in sheets if not all(name.startswith(RECORD) for name in typed)]


def _why_none(form: Form, has_own_names: bool) -> str:
    if form.was_fillable and has_own_names:
        return "this sheet has lost its first page, or the hidden field that says how it was sent."
    if form.was_fillable:
        return f"this sheet has been flattened, so it has no fields to read. {_FLATTENED}"
    if form.was_printed:
        return "this PDF was printed with no fields, and cannot be read back. Send a fillable one."
    if any(form.pages):
        return f"this PDF is a form, but not a fillable sheet of Panfire's. {_COPY}"
    return (
        "this PDF has no form fields, so it is either flattened or no sheet of Panfire's."
        " Have a sheet saved, and not printed to a PDF. From any other PDF, copy the text and paste that."
    )


def _record(source: Source, typed: dict[str, str], system: AnySystem) -> dict[str, Any]:
    pieces: list[str] = []
    while (name := f"{RECORD}/{len(pieces) + 1}") in typed:
        pieces.append(typed[name])
    record = unpacked("".join(pieces))
    if record is None or type(record.get("version")) is not int or record["version"] < 1:
        raise source.refusal(0, "the hidden field that says how this sheet was sent is damaged. Send a fresh sheet.")
    if record["version"] > VERSION:
        raise source.refusal(0, "this sheet was made by a newer Panfire. Update Panfire.")
    if (game := record.get("system")) != system.key:
        title = SYSTEMS[game].title if isinstance(game, str) and game in SYSTEMS else quoted(game)
        raise source.refusal(0, f"this sheet is for {title}, and this campaign plays {system.title}.")
    return record


def _read_sheet(source: Source, typed: dict[str, str], system: AnySystem) -> tuple[Sent, Character] | None:
    """The character as sent and as edited. None for a blank that is still blank."""
    record = _record(source, typed, system)
    upgrader, world = Upgrader(record["version"], VERSION, system.action_types), Edit()
    try:
        fields = TypeAdapter(dict[str, str]).validate_python(record.get("fields"))
        world.put(Currency.model_validate(upgrader.record(Currency, record.get("currency"))))
    except ValidationError as error:
        raise source.refusal(0, DAMAGED) from error

    applying = Applying(system.form(), world, fields, typed)
    if record.get("sent") is not None:
        if not (sent := read_sent(system, record["sent"])):
            raise source.refusal(0, DAMAGED)
        after = applying.to(sent.sheet)
    elif changed := applying.changed:
        after = applying.to(system.draft().but(status="active"), is_blank=True)
        # Only the name tells two players' copies of one blank apart. With none, all that was typed has to.
        who = " ".join(folded(after.name).split()) or changed
        after = after.but(id=sha256(json.dumps([record.get("blank"), who], sort_keys=True).encode()).hexdigest()[:32])
        # Nothing went out, so a later return is compared with the one before it.
        sent = Sent(after)
    else:
        return None
    for sentence in applying.left_out:
        source.warn(0, f"on the sheet of {quoted(after.label)}, {sentence}")
    if missing := len(fields.keys() - typed.keys()):
        lost = counted(missing, "field is", "fields are")
        source.warn(0, f"on the sheet of {quoted(after.label)}, {lost} missing, and taken to be unchanged.")
    return sent, after
