"""From a file or a paste to findings, whatever kind it is."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from charset_normalizer import CharsetMatch, from_bytes

from panfire.model.core.errors import BadInput
from panfire.model.core.progress import Progress
from panfire.model.core.system import AnySystem
from panfire.model.core.words import counted
from panfire.model.exchange import export
from panfire.model.exchange.archive import read_archive
from panfire.model.exchange.documents import generators, sources
from panfire.model.exchange.documents.linking import Anchors
from panfire.model.exchange.documents.outline import Outline
from panfire.model.exchange.documents.recognising import left_out, leftovers, page_of, recognise
from panfire.model.exchange.documents.workbooks import WORKBOOK_SUFFIXES, sheets_in
from panfire.model.exchange.findings import Findings, Source, unreadable
from panfire.model.exchange.foundry import foundry_outline, is_foundry, is_foundry_folder
from panfire.model.exchange.markup import unfenced
from panfire.model.systems import SYSTEMS

MEGABYTE = 1_000_000
FILE_LIMIT = 20 * MEGABYTE
# A long campaign with portraits outgrows the limit for tables, and still has to come back.
EXPORT_LIMIT = export.LIMIT_MB * MEGABYTE
LINE_COUNT_LIMIT = sources.LINE_COUNT_LIMIT
LINE_LENGTH_LIMIT = sources.LINE_LENGTH_LIMIT

_EXPORT = re.compile(rb'\s*\{\s*"format":\s*"panfire"')
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_SPACE = re.compile(r"\s*")
_NOTHING = (
    "no table or stat line was found, nor any class, spell or price list. For a table, number the rows or put the die"
    " in the title, as in “d6 Omens”. Or keep it as a page with --pages."
)
_NOT_TEXT = {
    b"%PDF": "this is a PDF. A filled sheet's name must end in .pdf. From any other, copy the text and paste that.",
    b"PK\x03\x04": "this is a document, a zip file or a misnamed workbook. Save it as CSV or text, or paste the table.",
    b"\xd0\xcf\x11\xe0": "this is an older or locked Office file. Save it as xlsx, CSV or text, or paste the table.",
    b"{\\rtf": "this is rich text. Save it as plain text, or paste the table.",
    b"SQLite format 3": "this is a campaign or another database. Open the campaign, export it and import that.",
}


class _Fruitless(BadInput):
    """It was read, but gave nothing. Among other files, that is only a warning."""


def read_files(
    paths: Iterable[Path],
    system: AnySystem,
    split_columns: bool = False,
    progress: Progress | None = None,
    pages: bool = False,
    goes_on: bool = False,
    folder: str = "",
) -> Findings:
    """Everything in some files, or `BadInput` for the first that cannot be read.

    With `pages`, one that holds more than tables and monsters gives a page too. With `goes_on`, one that cannot be read
    is named in a warning, unless no other gives anything.
    """
    findings, paths, progress = Findings(), list(paths), progress or Progress()
    refusals: list[BadInput] = []
    for done, path in enumerate(paths):
        name = path.name.encode("utf-8", "replace").decode("utf-8") or str(path)
        progress.report(f"Reading {name}…", done, len(paths))
        source = replace(Source.to(system, name, findings, split_columns, progress), folder=folder)
        warned, lengths = len(findings.warnings), [len(found) for found in _lists_of(findings)]
        try:
            _read_file(source, path, system, pages)
        except BadInput as error:
            if not goes_on and not isinstance(error, _Fruitless):
                raise
            refusals.append(error)
            if not isinstance(error, _Fruitless):
                for found, length in zip(_lists_of(findings), lengths, strict=True):
                    del found[length:]
            if len(findings.warnings) == warned:
                findings.warnings.append(f"{error} The file was left out.")
    Anchors([findings]).join(findings)
    if refusals and not findings.count:
        raise refusals[0]
    return findings


def game_of(path: Path) -> str:
    """The key of the game that one of Panfire's exports is for."""
    source = Source(path.name.encode("utf-8", "replace").decode("utf-8"), Findings(), False, False, Progress())
    data = next(_json_values(source, unfenced(decoded(_bytes_of(source, path)) or "")), None)
    if not isinstance(data, dict) or "format" not in data:
        raise source.refusal(0, "it is not a character from Panfire. Make or open a campaign, and import it there.")
    if not isinstance(game := data.get("system"), str) or game not in SYSTEMS:
        raise source.refusal(0, "it is not for any game that this Panfire knows.")
    return game


def read_paste(
    text: str, system: AnySystem, split_columns: bool = False, progress: Progress | None = None, pages: bool = False
) -> Findings:
    source = Source.to(system, "", Findings(), split_columns, progress or Progress())
    if len(text) > FILE_LIMIT:
        raise source.refusal(0, f"it is larger than the limit of {FILE_LIMIT // MEGABYTE} MB.")
    _read(source, _outlines(source, text, "", system), system, pages)
    Anchors([source.findings]).join(source.findings)
    return source.findings


def _lists_of(findings: Findings) -> list[list[Any]]:
    return [value for value in vars(findings).values() if isinstance(value, list)]


def _read_file(source: Source, path: Path, system: AnySystem, pages: bool) -> None:
    if path.suffix.lower() == ".pdf":
        from panfire.model.exchange.forms.reading import read_form

        read_form(source, path, system)
        return
    data, suffix = _bytes_of(source, path), path.suffix.lower()
    # Many programs give the name .xls to a web page or to tabbed text.
    if suffix in WORKBOOK_SUFFIXES and (suffix != ".xls" or data.startswith((b"PK", b"\xd0\xcf"))):
        _read(source, _sheets(source, data), system, pages)
        return
    if (match := _match(data)) is None:
        raise source.refusal(0, "it holds bytes that are not text. Save it as UTF-8 text, CSV or JSON.")
    if match.encoding == "cp1252":
        kind = "CSV UTF-8" if suffix in (".csv", ".tsv") else "UTF-8"
        source.warn(
            0, f"it is not Unicode, and was read as Windows-1252. If its letters look wrong, save it as {kind}."
        )
    _read(source, _outlines(source, str(match), suffix, system), system, pages)


def _bytes_of(source: Source, path: Path) -> bytes:
    if path.suffix.lower() == ".panfire":
        # Even opening the campaign that is being imported into would drop SQLite's locks on it.
        raise source.refusal(0, _NOT_TEXT[b"SQLite format 3"])
    try:
        with path.open("rb") as file:
            data = file.read(100)
            trouble = next((text for start, text in _NOT_TEXT.items() if data.startswith(start)), "")
            if trouble and not (data.startswith((b"PK", b"\xd0\xcf")) and path.suffix.lower() in WORKBOOK_SUFFIXES):
                raise source.refusal(0, trouble)
            limit = EXPORT_LIMIT if _EXPORT.match(data) else FILE_LIMIT
            if path.stat().st_size > limit or len(data := data + file.read(limit)) > limit:
                raise source.refusal(0, f"it is larger than the limit of {limit // MEGABYTE} MB.")
    except OSError as error:
        raise unreadable(path, error) from error
    return data


def decoded(data: bytes) -> str | None:
    """None for bytes that are not text."""
    return None if (match := _match(data)) is None else str(match)


def _match(data: bytes) -> CharsetMatch | None:
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        # Its scoring is switched off: that prefers Windows-1252 for one UTF-8 file in eight.
        steps=1,
        chunk_size=1,
        threshold=10,
        language_threshold=1.1,
        preemptive_behaviour=False,
    ).best()
    return None if match is None or "\0" in str(match) else match


def _sheets(source: Source, data: bytes) -> Iterator[tuple[Outline, Source]]:
    sheets = [(name, rows) for name, rows in sheets_in(source, data) if any(row.filled for row in rows)]
    for name, rows in sheets:
        is_named = not re.fullmatch(r"(?:Sheet|Tabelle|Feuil|Hoja|Foglio|Planilha|Blad|Arkusz|Лист) ?[0-9]*", name)
        own = replace(source, sheet=name) if len(sheets) > 1 or is_named else source
        yield sources.rows_outline(own, rows), own


def _outlines(source: Source, text: str, suffix: str, system: AnySystem) -> Iterator[tuple[Outline, Source]]:
    text = unfenced(text)
    if not text.strip():
        raise (_Fruitless if suffix in sources.MARKDOWN_SUFFIXES else BadInput)(f"{source.place()}: it is empty.")
    if suffix != ".json" and not _JSON.match(text):
        yield sources.outline_of(source, text, suffix)
        return
    tables = []
    for value in _json_values(source, text):
        for data in value if isinstance(value, list) else [value]:
            if generators.is_tracery(data):
                yield generators.tracery_outline(source, data), source
            elif is_foundry(data):
                tables.append(data)
            elif isinstance(data, dict) and "format" in data:
                source.findings.archives.append(read_archive(source, data, system))
            elif not is_foundry_folder(data):
                trouble = "this JSON is neither a Panfire export nor a Foundry VTT table nor a Tracery grammar."
                raise source.refusal(0, trouble)
    yield foundry_outline(source, tables), source


def _read(source: Source, outlines: Iterable[tuple[Outline, Source]], system: AnySystem, pages: bool) -> None:
    findings = source.findings
    before, failures, are_monsters, hint = findings.count, [], False, ""
    for outline, own in outlines:
        count, monsters = findings.count, len(findings.monsters)
        claims = recognise(own, outline)
        failures += claims.failures
        hint = hint or claims.hinted
        are_monsters |= claims.lost_monsters > 0
        findings.warnings += map(left_out, claims.failures)
        unconverted = 0 if system.converts_monsters else len(findings.monsters) - monsters
        if unconverted:
            del findings.monsters[monsters:]
            trouble = f"{system.title} has no rules for converting old-school monsters"
            source.warn(0, f"{trouble}, so {counted(unconverted, 'stat line was', 'stat lines were')} left out.")
            failures.append(source.refusal(0, f"it holds only stat lines, and {trouble}."))
        findings.warnings += (rest := leftovers(claims))
        # A paste whose only entry went wrong is for putting right, and not for keeping.
        is_wanted = rest or (failures and (source.name or findings.count > count))
        if pages and is_wanted and (page := page_of(claims, own.title if own.name else "", rest)):
            findings.pages.append(replace(page, is_all=findings.count == count and not claims.failures))
    if findings.count == before:
        is_note = source.name.lower().endswith(sources.MARKDOWN_SUFFIXES)
        cause = str(failures[0]) if failures else f"{source.place()}: {hint or _NOTHING}"
        raise _Fruitless(cause) if is_note or are_monsters else BadInput(cause)


def _json_values(source: Source, text: str) -> Iterator[Any]:
    """One value, or one to a line as in Foundry's compendium packs."""
    # Foundry's older exports hold raw tabs and line ends inside strings.
    decoder = json.JSONDecoder(strict=False)
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            cause = "it stops too soon" if error.pos >= len(text.rstrip()) else error.msg.removesuffix(" at").lower()
            raise source.refusal(error.lineno, f"this is not valid JSON ({cause}, column {error.colno}).") from error
        except (RecursionError, ValueError) as error:
            raise source.refusal(0, "this JSON is nested too deeply, or holds a number that is too long.") from error
        yield value
