"""The values in a PDF's form fields, or the reason why it has none to give."""

import logging
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from pypdf import PdfReader
from pypdf.errors import DependencyError
from pypdf.generic import DictionaryObject, NameObject, StreamObject, create_string_object

from panfire.model.core.errors import PanfireError
from panfire.model.core.progress import Cancelled
from panfire.model.core.sheet_form import TICKED
from panfire.model.exchange.findings import Source, unreadable
from panfire.model.exchange.forms.carried import FIELD_LIMIT, FILE_LIMIT, MARK, MEGABYTE, PAGE_LIMIT

DAMAGED = "this PDF is damaged or incomplete. Have it saved and sent again."
_LOCKED = "this PDF is encrypted. Have it saved again with no password."
_DEEPEST = 8  # a field's parents

# Or else Python prints each flaw that pypdf reads past.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class Form(NamedTuple):
    pages: list[dict[str, str]]  # the values on each, by name
    was_fillable: bool  # Panfire gave it fields, whatever has become of them
    was_printed: bool  # Panfire made it


def read_fields(source: Source, path: Path) -> Form:
    data = _whole_pdf(source, path)
    try:
        reader = PdfReader(BytesIO(data))
        if reader.is_encrypted:
            raise source.refusal(0, _LOCKED)
        about: dict[str, Any] = reader.metadata or {}
        return Form(_values(source, reader), MARK in about, about.get("/Creator") == "Panfire")
    except (PanfireError, Cancelled):
        raise
    except DependencyError as error:
        # It is raised for want of a cipher, as pypdf tries the empty password.
        raise source.refusal(0, _LOCKED) from error
    except Exception as error:
        # On a broken file, pypdf raises most of Python's own errors as well as its own.
        raise source.refusal(0, _LOCKED if b"/Encrypt" in data else DAMAGED) from error


def _whole_pdf(source: Source, path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > FILE_LIMIT or len(data := file.read(FILE_LIMIT + 1)) > FILE_LIMIT:
                raise source.refusal(0, f"it is larger than the limit of {FILE_LIMIT // MEGABYTE} MB for a PDF.")
    except OSError as error:
        raise unreadable(path, error) from error
    if b"%PDF-" not in data[:1024]:
        raise source.refusal(0, "it is named as a PDF, and is not one." if data else "it is empty.")
    # Viewers add what was typed at the end. Cut short, such a file would read as if nothing had been.
    before, end, after = data.rpartition(b"%%EOF")
    if not end or after.strip(b"\0\t\n\r\x1a ") or b"startxref" not in before[-100:]:
        raise source.refusal(0, DAMAGED)
    return data


def _values(source: Source, reader: PdfReader) -> list[dict[str, str]]:
    """From the pages, where the player saw them: flattening may leave the form's own list behind."""
    pages: Any = reader.root_object["/Pages"]
    if pages.get("/Count", 0) > PAGE_LIMIT or len(reader.pages) > PAGE_LIMIT:
        raise source.refusal(0, f"it has more than the limit of {PAGE_LIMIT:,} pages.")
    on_pages: list[Any] = [page.annotations or () for page in reader.pages]
    if sum(map(len, on_pages)) > FIELD_LIMIT:
        raise source.refusal(0, f"it has more than the limit of {FIELD_LIMIT:,} fields.")
    found, progress = [], source.progress
    for number, annotations in enumerate(on_pages, 1):
        progress.report(f"{source.place()}: page {number} of {len(on_pages)}…", progress.done, progress.total)
        families = (list(_with_parents(annotation.get_object())) for annotation in annotations)
        # Joining files may put each one's fields under a parent. Ours are known by their own names.
        found.append({_text(_inherited(one, "/T")): _value(one) for one in families if _inherited(one, "/FT")})
    return found


def _with_parents(field: Any) -> Iterator[DictionaryObject]:
    for _ in range(_DEEPEST):
        if not isinstance(field, DictionaryObject):
            return
        yield field
        field = field["/Parent"] if "/Parent" in field else None  # noqa: SIM401 (`get` would not follow the reference)


def _inherited(family: list[DictionaryObject], key: str) -> Any:
    return next((field[key] for field in family if key in field), None)


def _value(family: list[DictionaryObject]) -> str:
    if _inherited(family, "/FT") == "/Btn":
        state = _inherited(family, "/V") or _inherited(family, "/AS")
        return "" if _text(state) in ("", "Off") else TICKED
    return _text(_inherited(family, "/V"))


def _text(value: Any) -> str:
    if isinstance(value, list):
        value = value[0].get_object() if value else ""
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    if isinstance(value, NameObject):
        return value[1:]
    if isinstance(value, bytes):
        return value.decode("utf-16-be" if value.startswith(b"\xfe\xff") else "utf-8", "replace").lstrip("\ufeff")
    if isinstance(value, str) and value.startswith("ï»¿"):
        # PDF 2.0 allows UTF-8, which pypdf takes for the older encoding.
        return _text(getattr(value, "original_bytes", b""))
    return str(value) if isinstance(value, str | int | float) else ""
