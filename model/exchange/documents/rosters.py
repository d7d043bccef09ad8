"""Grids with a monster to a row, or to a column."""

import re
from collections.abc import Sequence

from panfire.model.exchange.documents.stat_blocks import OTHER_FIELD
from panfire.model.exchange.stat_fields import fields_in
from panfire.model.exchange.titles import heads_numbers

_NAME_HEAD = re.compile(r"name|monster|creature|npc|enemy|foe", re.I)
_PARTY = re.compile(r"(?<!war )(?<!raiding )(?<!hunting )\bparty\b|\b(?:players?|pcs?|characters|heroes)\b", re.I)
_PARTY_HEAD = re.compile(r"(?:player|played by|class|race|ancestry|passive|current)\b", re.I)
_GRID_FIELDS = 40


def _key(head: str) -> str:
    found = fields_in(f"{head[:100].rstrip(': ')}: 1")
    return found[0].key if found and not found[0].start and found[0].value == "1" else ""


def _heads_stats(heads: Sequence[str]) -> bool:
    keys = [_key(head) for head in heads]
    sized = 1 in (keys.count("hd"), keys.count("hp")) or ("level" in keys and "morale" in keys)
    is_named = any(_NAME_HEAD.fullmatch(head) for head in heads) and not is_party(heads, "")
    is_guarded = bool({"ac", "aac", "armor"} & set(keys)) and (is_named or "hd" in keys)
    return sized and (is_guarded or bool({"attacks", "damage"} & set(keys))) and not any(map(heads_numbers, heads))


def is_party(heads: Sequence[str], title: str) -> bool:
    """A grid with no Hit Dice or attacks may as well list the players' characters."""
    has_arms = {"hd", "attacks", "damage"} & {_key(head) for head in heads}
    return not has_arms and bool(_PARTY.search(title) or any(_PARTY_HEAD.match(head) for head in heads))


def roster(rows: Sequence[tuple[int, Sequence[str]]], title: str) -> list[tuple[int, str, list[str]]]:
    """A grid with a monster to a row, or to a column: the line, name and fields of each. Empty for any other grid."""
    rows = [(line, cells) for line, cells in rows if any(cells)]
    # Titles may stand above the headings.
    rows = rows[next((at for at, (_, cells) in enumerate(rows[:10]) if _heads_stats(cells)), 0) :]
    if not rows:
        return []
    (top, heads), *body = rows
    if any(_key(cell) for _, cells in body for cell in cells[2:3] if cell):
        return []  # "| AC | 7 | HD | 3 |" has two fields to a row
    if not _heads_stats(heads) and len(rows) < _GRID_FIELDS:
        width = max(len(cells) for _, cells in rows)
        if body and heads[0] and not _key(heads[0]) and sum(map(bool, heads)) == sum(map(bool, body[0][1])) - 1 > 1:
            rows = [(top, ["", *heads[: width - 1]]), *body]  # a copied page loses the empty corner
        heads, *columns = zip(*([*cells, *[""] * (width - len(cells))] for _, cells in rows), strict=True)
        body = [(top, column) for column in columns if any(column[1:])]
    if not _heads_stats(heads):
        return []
    if heads[0].lower().startswith(("level", "lv")) and len(body) > 1:
        return []  # a class's table of levels has Hit Dice and attacks too
    is_field = _key(heads[0]) or OTHER_FIELD.match(heads[0])
    named = next((x for x, head in enumerate(heads) if _NAME_HEAD.fullmatch(head)), None if is_field else 0)
    monsters = []
    for line, cells in body:
        pairs = [pair for x, pair in enumerate(zip(heads, cells, strict=False)) if x != named]
        name = cells[named] if named is not None and named < len(cells) else ""
        fields = [f"{head.rstrip(': ')}: {cell}" for head, cell in pairs if cell.strip("-–—")]
        if (name or fields) and name.lower() != "total":
            monsters.append((line, title if name.lower() in ("", "value", "details") else name, fields))
    return monsters
