"""Foundry VTT's rollable tables: `text` in the older form, `name` and `description` since version 13."""

import re
from typing import Any

from panfire.model.core.errors import BadInput
from panfire.model.core.expression import Expression
from panfire.model.exchange.drafts import DraftRow, add_table, check_length
from panfire.model.exchange.faces import Faces, faces_in
from panfire.model.exchange.findings import Source, quoted
from panfire.model.exchange.markup import from_html, tidy
from panfire.model.exchange.titles import Title

_LINK = re.compile(r"@\w{1,30}\[([^\[\]]{0,300})\](?:\{([^{}]{0,300})\})?")
_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]{0,200})(?:#[^\[\]]{0,200})?\]\](?:\{[^{}]{0,200}\})?")


def is_foundry(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("results"), list)


def read_foundry(source: Source, data: dict[str, Any]) -> None:
    name = tidy(data["name"]) if isinstance(data.get("name"), str) else ""
    label = quoted(name or source.title)
    if not data["results"]:
        source.warn(0, f"{label} has no rows, and was left out.")
        return
    check_length(source, 0, len(data["results"]))
    rows: list[DraftRow] = []
    for at, result in enumerate(data["results"], 1):
        faces = _faces(result, rows[-1].faces.high if rows else 0) if isinstance(result, dict) else None
        if faces is None:
            raise source.refusal(0, f"result {at} of {label} needs a range of two whole numbers, such as [1, 3].")
        if faces.low > faces.high:
            raise source.refusal(0, f"result {at} of {label} has a range that runs backwards.")
        rows.append(DraftRow(0, faces, _text(result)))
    add_table(source, Title(name, _dice(source, label, data.get("formula"))), rows)


def _faces(result: dict[str, Any], last: int) -> Faces | None:
    ends = result.get("range")
    if not ends:
        weight = faces_in(str(result.get("weight", 1)))
        return Faces(last + 1, last + weight.low) if weight and weight.low > 0 else None
    if not isinstance(ends, list) or len(ends) != 2:
        return None
    low, high = (faces_in(str(end)) for end in ends)
    return Faces(low.low, high.high) if low and high else None


def _text(result: dict[str, Any]) -> str:
    parts = [result.get("name"), result.get("description") or result.get("text")]
    words = [from_html(str(part)) for part in parts if isinstance(part, str | int | float)]
    text = ": ".join(dict.fromkeys(filter(None, words)))
    return _ROLL.sub(lambda roll: roll[1].strip(), _LINK.sub(lambda link: link[2] or link[1], text))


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
