"""A stat block in YAML, as the lines that would be typed for it."""

import re
from collections.abc import Iterator
from typing import Any

from panfire.model.exchange.documents.labels import part_named

# Fantasy Statblocks lets each layout name its fields. These are the usual names, and the label that each stands for.
_YAML_LABELS = {
    "AC": ("ac", "armor_class", "armour_class", "armorclass", "armourclass"),
    "AAC": ("aac",),
    "Armor": ("armor", "armour"),
    "HD": ("hit_dice", "hitdice", "hd"),
    "HP": ("hp", "hit_points", "hitpoints", "max_hp", "hp_max", "hit_point_max"),
    "Stamina": ("stamina",),
    "Health": ("health",),
    "LVL": ("level", "lv", "lvl"),
    "THAC0": ("thaco", "thac0"),
    "AB": ("attack_bonus", "atk_bonus", "to_hit", "ab"),
    "Attacks": ("attack", "attacks", "att", "atk"),
    "Damage": ("damage", "dmg"),
    "Move": ("speed", "move", "movement", "mv"),
    "Morale": ("morale", "moral", "ml"),
}
_BLOW = (
    ("count", "number", "num", "times", "qty", "quantity"),
    ("name",),
    ("bonus", "to_hit", "tohit", "attack_bonus", "hit"),
    ("damage",),
)
_DEALT = re.compile(r"d[0-9][^.]{0,40} damage")
_BOXED = {"ac": "ac", "hp": "hp", "perception": "senses", "skills": "skills"}
_ONLY_REACH = re.compile(r"\**(?:Melee|Ranged)(?: strike)?\**", re.I)
_OPENING_WEAPON = re.compile(r"(?:`[^`]*`|\W)*([^\W\d][\w' -]{1,40}?) (?=[+-][0-9])")  # "jaws +7 (agile)"
_SCORES = re.compile(r"[+-]?[0-9]|(?:\w+ )?str(?:ength)?\b", re.I)
_YAML_PROSE = ("description", "desc", "flavor", "flavour", "subtype")
_YAML_UNSHOWN = re.compile(
    r"name|title|layout|image|token|columns?\w*|forcecolumns|statblock|dice|render|bestiary|tags|alias(?:es)?|permalink"
    r"|cssclass(?:es)?|obsidianuimode|roll[-_].*"
)


def yaml_lines(fields: dict[str, Any]) -> tuple[list[str], list[str]]:
    """A stat block as it would be typed: its numbers as labelled lines, and then its words, traits and actions."""
    for key, inner in list(fields.items()):
        if isinstance(inner, dict) and inner.keys() & {*_YAML_LABELS["HD"], *_YAML_LABELS["HP"]}:
            fields = inner | {other: value for other, value in fields.items() if other != key}  # grouped as "stats"
    fields = {key.replace("-", "_").replace(" ", "_"): value for key, value in fields.items() if value}
    stats: list[str] = []
    fields = {key: _plainer(key, value) for key, value in _unboxed(fields).items()}
    if re.fullmatch(r"[+-][0-9]+", _flat(fields.get("atk", ""))):
        fields["ab"] = fields.pop("atk")
    for label, keys in _YAML_LABELS.items():
        key = next((key for key in keys if key in fields and not any(_entries(fields[key]))), "")
        if key:
            stats.append(f"{label}: {_flat(fields.pop(key))}")
    others: list[str] = []
    named: list[str] = []
    for key, value in fields.items():
        label = key.replace("_", " ").capitalize()
        is_listed = part_named(label) == "abilities" and not _SCORES.match(_flat(value))
        if _YAML_UNSHOWN.fullmatch(key):
            continue
        if key == "spells":
            others.append(f"Spells: {_flat(value)}")
        elif entries := list(_entries(value, is_listed)):
            named += ["", label]
            named += [f"- {name.rstrip('.:')}: {text}" if name else f"- {text}" for name, text in entries]
        elif key in _YAML_PROSE:
            others.insert(0, _flat(value))
        else:
            others.append(f"{label}: {_flat(value)}")
    return stats, others + named


def _unboxed(fields: dict[str, Any]) -> dict[str, Any]:
    """Pathfinder's layouts write a number as they do a trait: "health: [{name: HP, desc: 7; Immunities fire}]"."""
    plain = dict(fields)
    for key, value in fields.items():
        entries = [(name.lower(), text) for name, text in _entries(value) if text]
        if len(entries) != 1 or entries[0][0] not in _BOXED:
            continue
        name, text = entries[0]
        del plain[key]
        first, *remarks = text.split("; ")
        plain.setdefault(_BOXED[name], first if name in ("ac", "hp") else text)
        for remark in remarks if name == "hp" else ():
            label, _, words = remark.partition(" ")
            plain[label.strip("_*").lower()] = words
    return plain


def _plainer(key: str, value: Any) -> Any:
    """An AC with its parts as its number, and attacks with theirs as a line."""
    if isinstance(value, dict):
        return next((value[part] for part in ("value", "base", "average", "max") if part in value), value)
    if key in _YAML_LABELS["Attacks"] and isinstance(value, list) and all(_is_blow(one) for one in value):
        return list(map(_blow, value))
    return value


def _is_blow(value: Any) -> bool:
    return isinstance(value, dict) and "name" in value and "damage" in value and "desc" not in value


def _blow(parts: dict[str, Any]) -> str:
    count, name, bonus, damage = (next((_flat(parts[key]) for key in keys if key in parts), "") for keys in _BLOW)
    return f"{count} {name} {_signed(bonus)} ({damage})"


def _entries(value: Any, is_listed: bool = False) -> Iterator[tuple[str, str]]:
    """`is_listed` if its key says that they are abilities."""
    if is_listed and isinstance(value, dict) and "name" not in value:
        value = [{name: text} for name, text in value.items()]
    entries = value if isinstance(value, list) else []
    has_sentences = any(isinstance(entry, str) and entry.endswith(".") and entry.count(" ") > 2 for entry in entries)
    for entry in entries:
        if isinstance(entry, list) and len(entry) == 2 and all(isinstance(part, str) for part in entry):
            yield _flat(entry[0]), _flat(entry[1])
        if isinstance(entry, str) and entry and (has_sentences or is_listed):
            yield "", _flat(entry)
        if isinstance(entry, dict) and ("name" in entry or "desc" in entry):
            yield _entry(entry)
        elif isinstance(entry, dict) and is_listed and len(entry) == 1:
            yield from ((name.replace("_", " ").capitalize(), _flat(text)) for name, text in entry.items())


def _entry(entry: dict[str, Any]) -> tuple[str, str]:
    """An attack whose numbers have keys of their own opens with them, whatever language its text is in."""
    name = _flat(entry.get("name", ""))
    told = _flat(next((entry[key] for key in ("desc", "description", "text") if entry.get(key)), ""))
    damage = entry.get("damage")
    parts = damage if isinstance(damage, dict) else {}
    dice = _flat(entry.get("damage_dice") or parts.get("dice", ""))
    if dice and not _DEALT.search(told):
        bonus = _flat(entry.get("damage_bonus") or parts.get("modifier") or parts.get("bonus", ""))
        to_hit = next((_flat(entry[key]) for key in _BLOW[2] if entry.get(key)), "")
        rest = told or _flat([text for key, text in entry.items() if "effect" in key])
        blow = f"{dice}{_signed(bonus.removeprefix('0'))} damage. {rest}".strip()
        return name, f"{_signed(to_hit)} to hit, {blow}" if to_hit else blow
    if _ONLY_REACH.fullmatch(name) and (weapon := _OPENING_WEAPON.match(told)):
        return weapon[1], told[weapon.end() :]
    told = told or _flat([text for key, text in entry.items() if key != "name"])
    return _ONLY_REACH.sub("", name, count=1).strip() if name.startswith("**") else name, told


def _signed(number: str) -> str:
    return f"{'+' * number[:1].isdigit()}{number}"


def _flat(value: Any) -> str:
    match value:
        case [[str(name)]]:
            return f"[[{name}]]"  # to YAML, Obsidian's link is a list in a list
    if isinstance(value, dict):
        return ", ".join(f"{key} {_flat(inner)}" for key, inner in value.items())
    return ", ".join(filter(None, map(_flat, value))) if isinstance(value, list) else " ".join(str(value).split())
