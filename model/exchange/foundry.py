"""Foundry VTT's rollable tables: `text` in the older form, `name` and `description` since version 13."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from panfire.model.core.errors import BadInput
from panfire.model.core.expression import Expression
from panfire.model.core.names import writable
from panfire.model.core.records import LINE_LIMIT
from panfire.model.exchange.documents.outline import Outline, tables_outline
from panfire.model.exchange.drafts import DraftRow, add_table, check_length
from panfire.model.exchange.faces import Faces, faces_in
from panfire.model.exchange.findings import Source, quoted
from panfire.model.exchange.lists import Listing
from panfire.model.exchange.markup import from_html, tidy
from panfire.model.exchange.titles import Title

_LINK = re.compile(r"@(\w{1,30})\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]{0,200})(?:#[^\[\]]{0,200})?\]\](?:\{([^{}]{0,200})\})?")


def is_foundry(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("results"), list)


def is_foundry_folder(data: Any) -> bool:
    """A compendium pack lists its folders among its tables."""
    return isinstance(data, dict) and "_id" in data and ("sorting" in data or data.get("type") == "Folder")


def read_foundry(source: Source, data: dict[str, Any]) -> None:
    if listing := _listing(source, data, {}):
        add_table(source, listing.title, listing.rows)


def foundry_outline(source: Source, tables: Sequence[dict[str, Any]]) -> Outline:
    names = {str(data.get("_id")): _name(data) for data in tables if _name(data) and data.get("_id")}
    listings, failures = [], []
    for data in tables:
        source.progress.check()
        try:
            listings.append(_listing(source, data, names))
        except BadInput as error:
            failures.append(error)
    return tables_outline([listing for listing in listings if listing], failures)


def _name(data: dict[str, Any]) -> str:
    return tidy(data["name"]) if isinstance(data.get("name"), str) else ""


def _listing(source: Source, data: dict[str, Any], names: Mapping[str, str]) -> Listing | None:
    name, results = _name(data), data["results"]
    label = quoted(name or source.title)
    if not results:
        source.warn(0, f"{label} has no rows, and was left out.")
        return None
    check_length(source, 0, len(results))
    # With no formula, Foundry sets the ranges anew from the weights before it rolls.
    by_weight = not data.get("formula") and any(isinstance(one, dict) and one.get("weight") for one in results)
    rows: list[DraftRow] = []
    for at, result in enumerate(results, 1):
        last = rows[-1].faces.high if rows else 0
        faces = _faces(result | {"range": None} if by_weight else result, last) if isinstance(result, dict) else None
        if faces is None:
            raise source.refusal(0, f"result {at} of {label} needs a range of two whole numbers, such as [1, 3].")
        if faces.low > faces.high:
            raise source.refusal(0, f"result {at} of {label} has a range that runs backwards.")
        rows.append(DraftRow(0, faces, _text(result, names)))
    return Listing(Title(name, _dice(source, label, data.get("formula"))), True, _drawn_together(source, label, rows))


def _drawn_together(source: Source, label: str, rows: list[DraftRow]) -> list[DraftRow]:
    """Foundry gives every row that covers a roll, where Panfire gives the first. So the first has them all."""
    waiting = sorted(rows, key=lambda row: row.faces.low)
    if all(row.faces.high < below.faces.low for row, below in pairwise(waiting)):
        return rows
    source.warn(0, f"{label} has rows that overlap. As in Foundry, such a roll gives all of them.")
    edges = sorted({edge for row in rows for edge in (row.faces.low, row.faces.high + 1)})
    covering: list[DraftRow] = []
    joined: list[DraftRow] = []
    waiting.reverse()
    for low, end in pairwise(edges):
        covering = [row for row in covering if row.faces.high >= low]
        while waiting and waiting[-1].faces.low == low:
            covering.append(waiting.pop())
        if len(text := "; ".join(row.text for row in covering if row.text)) > LINE_LIMIT:
            raise source.refusal(0, f"the rows of {label} that overlap have more than {LINE_LIMIT:,} characters.")
        # A row that has the very same range as another stays too, so that the GM can give it a roll of its own.
        twins = [row for row in covering if row.faces[:2] == (low, end - 1)][1:]
        joined += [DraftRow(0, Faces(low, end - 1), text), *twins] if covering else []
    return joined


def _faces(result: dict[str, Any], last: int) -> Faces | None:
    ends = result.get("range")
    if not ends:
        weight = faces_in(str(result.get("weight") or 1))
        return Faces(last + 1, last + weight.low) if weight and weight.low > 0 else None
    if not isinstance(ends, list) or len(ends) != 2:
        return None
    low, high = (faces_in(str(end)) for end in ends)
    return Faces(low.low, high.high) if low and high else None


def _text(result: dict[str, Any], names: Mapping[str, str]) -> str:
    parts = [result.get("name"), result.get("description") or result.get("text")]
    words = [from_html(str(part)) for part in parts if isinstance(part, str | int | float)]
    words = [
        _LINK.sub(lambda link: _link(link, names), _ROLL.sub(_roll, part)) for part in dict.fromkeys(words) if part
    ]
    # Where it points has had three names, and a compendium's kind is known only by its name.
    kind = " ".join(str(result.get(key) or "") for key in ("documentUuid", "documentCollection", "collection"))
    id = str(result.get("documentUuid") or result.get("documentId") or result.get("resultId")).rpartition(".")[2]
    if id in names or (words and "table" in kind.lower()):
        words[:1] = [f"[[{writable(names.get(id) or words[0])}]]"]
    return ": ".join(words)


def _link(link: re.Match[str], names: Mapping[str, str]) -> str:
    kind, target, words = link.groups()
    name = names.get(target.rpartition(".")[2], "")
    is_table = name or "RollTable" in kind + target
    return f"[[{writable(name or words or target)}]]" if is_table else words or target


def _roll(roll: re.Match[str]) -> str:
    dice, words = roll[1].strip(), roll[2] or ""
    return words if dice.replace(" ", "") in words.replace(" ", "") else f"{dice} {words}".strip()


def _dice(source: Source, label: str, formula: Any) -> str:
    dice = re.sub(r"(?<![0-9])d", "1d", "".join(tidy(str(formula or "")).lower().split()))
    try:
        if dice and Expression(dice).span() and Expression(dice).dice_count:
            return dice
    except BadInput:
        pass
    if dice:
        source.warn(0, f"{label} rolls {quoted(formula)}, which Panfire cannot, so a die was chosen to fit its rows.")
    return ""
