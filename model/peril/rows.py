"""Reading table rows and typed lines: "Short bow (d6 piercing, ranged)". What is not understood stays as text."""

import re
from random import Random
from typing import Any

from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput
from panfire.model.core.records import LINE_LIMIT, clipped
from panfire.model.core.tables import roll_inside
from panfire.model.peril.things import (
    ARMORS,
    HARMS,
    MASTERED_SKILL_RANK,
    SHIELDS,
    SIZE_LIMIT,
    SKILL_RANK,
    WEAPON_DICE_LIMIT,
    WEAPON_SIDES_LIMIT,
    Ability,
    Item,
    Memory,
    MemoryKind,
    Weapon,
)
from panfire.model.peril.weapon_names import harm_of as harm_of
from panfire.model.peril.weapon_names import is_missile as is_missile
from panfire.model.peril.weapon_names import is_natural as is_natural

_BRACKETS = re.compile(r"([^()]*)\(([^()]*)\)(.*)", re.S)
_DAMAGE = re.compile(r"([0-9]{0,4})d([0-9]{1,4})(?: ?([+-]) ?([0-9]{1,3}))?((?: [a-z]+)*)")
_WEAPON_WORDS = {*HARMS, "ranged", "natural", "melee", "damage", "slashing", "bludgeoning"}
_COINS = r"([+-]?[0-9][0-9,]{0,8})(?: \([^()]*\))? ?(?:coins?|gp|sp|(?:gold|silver)(?: coins| pieces)?)\.?"
_HEADING = re.compile(r":\s|\.\s|\s[–—-]\s")
# As GLOG spells begin: "Desiccate R: 30' T: creature D: 0 The target…". The duration ends where a sentence starts.
_TERMS = re.compile(
    r"(.{1,100}?)[\s:.–—-]+R: ?(.{1,60}?)[\s,;]+T: ?(.{1,60}?)[\s,;]+D: ?(.{1,60}?)"
    r"(?:[.;]\s+|\s*\n|\s+(?=[A-Z])|\.?$)(.*)",
    re.S,
)
_BY_WEIGHT = re.compile(r"(?:an? )?(?:(light|medium|heavy|great) )?(?:(?!of )[\w-]+ ){0,2}(armor|shield)s?")
_LASTING = re.compile(r"\sif permanent:\s", re.I)


def wound_form(text: str, permanent: bool) -> str:
    """One half of "Numb hand: it tingles. If permanent: Dead hand". A row with one form has it for both."""
    passing, *lasting = _LASTING.split(text.strip(), maxsplit=1)
    return lasting[0] if permanent and lasting else passing


def titled(text: str) -> tuple[str, str]:
    """ "Cracked ribs: it hurts to laugh" as a name and the rest."""
    name, *rest = _HEADING.split(text.strip(), maxsplit=1)
    return clipped(name.rstrip(".")), clipped("".join(rest).strip(), LINE_LIMIT)


def short(text: str) -> str:
    """A row without its description, for a list to pick from."""
    match = _BRACKETS.fullmatch(text)
    name = titled(text)[0]
    return f"{match[1]}({match[2]})" if match and len(match[1]) <= len(name) else name


def _bracketed(text: str) -> tuple[str, list[str], str]:
    match = _BRACKETS.fullmatch(text.strip())
    if not match or not match[1].strip():
        return text.strip(), [], ""
    return match[1].strip(), [part.strip() for part in re.split("[,;]", match[2])], match[3].strip(" :.")


def _number(pattern: str, text: str) -> int | None:
    match = re.fullmatch(pattern.replace("#", "([0-9]{1,4})"), text)
    return int(next(filter(None, match.groups()))) if match else None


def _slots(part: str) -> int | None:
    slots = _number("# slots?", part)
    if slots is not None and slots > SIZE_LIMIT:
        raise BadInput(f"“{part}” is too large: a thing takes at most {SIZE_LIMIT} slots.")
    return slots


def read_coins(text: str) -> int | None:
    """ "250 coins", "-30 gp", or "11 (3d6) coins" as a roll leaves it."""
    match = re.fullmatch(_COINS, text.strip().replace("−", "-"), re.I)
    return int(match[1].replace(",", "")) if match else None


def coins_rolled(text: str, rng: Random) -> str:
    """ "3d6 coins" is rolled. Other dice in a row are a weapon's, and stay."""
    rolled = text if "(" in text else roll_inside(text, Throw(rng=rng))
    return text if read_coins(rolled) is None else rolled


def is_nothing(text: str) -> bool:
    return text.strip(" .").lower() in ("", "none", "nothing", "no armor", "no armour", "-", "–", "—")


def _weapon(name: str, match: re.Match[str], words: set[str]) -> Weapon:
    dice, sides = int(match[1] or 1), int(match[2])
    if not (1 <= dice <= WEAPON_DICE_LIMIT and 1 <= sides <= WEAPON_SIDES_LIMIT):
        raise BadInput(f"“{clipped(name, 60)}” needs 1 to {WEAPON_DICE_LIMIT} dice of 1 to {WEAPON_SIDES_LIMIT} sides.")
    named = [harm for harm in HARMS if harm in words]
    return Weapon(
        dice=dice,
        sides=sides,
        bonus=int(match[3] + match[4]) if match[3] else 0,
        harm=named[0] if named else harm_of(" ".join([name, *words])),
        ranged="ranged" in words or ("melee" not in words and is_missile(name)),
        natural="natural" in words,
    )


def _by_weight(name: str, parts: list[str]) -> tuple[dict[str, int], list[str]]:
    """The rules' own words: "Medium shield", "Armor (heavy)", "Kite shield (+4)". Also the parts that are left."""
    found = _BY_WEIGHT.fullmatch(name.lower().replace("armour", "armor").rstrip("."))
    if not found:
        return {}, parts
    weight, noun = found.groups()
    values = ARMORS if noun == "armor" else SHIELDS | {f"+{defense}": defense for defense in SHIELDS.values()}
    said = next((part for part in parts if part.lower() in values), weight or "")
    value = values.get(said.lower())
    return {noun: value} if value else {}, [part for part in parts if part != said]


def read_item(text: str) -> Item:
    name, parts, note = _bracketed(text)
    fields: dict[str, Any] = {}
    damage, reach = None, 1
    words: set[str] = set()
    unread = []
    for written in parts:
        part = written.lower().replace("armour", "armor").replace("−", "-")
        weight, _, noun = part.partition(" ")
        if (match := _DAMAGE.fullmatch(part)) and _WEAPON_WORDS.issuperset(match[5].split()):
            damage = match
            words.update(match[5].split())
        elif part in _WEAPON_WORDS:
            words.add(part)
        elif (slots := _slots(part)) is not None:
            fields["slots"] = slots
        elif armor := _number(r"armor \+?#|\+?# armor", part) or (noun == "armor" and ARMORS.get(weight)):
            fields["armor"] = armor
        elif shield := _number(r"(?:shield|defense) \+?#", part) or (noun == "shield" and SHIELDS.get(weight)):
            fields["shield"] = shield
        elif faces := _number("wound range #", part):
            reach = min(faces, WEAPON_SIDES_LIMIT)
        else:
            unread.append(written)
    if damage:
        fields["weapon"] = _weapon(name, damage, words).but(wound_range=reach)
        fields.setdefault("slots", 0 if "natural" in words else 1)
    if fields.keys() <= {"slots"}:
        weighed, unread = _by_weight(name, unread)
        fields |= weighed
    if not fields:
        return Item(name=clipped(text.strip()))
    return Item(name=clipped(name), note=clipped(", ".join(filter(None, [*unread, note])), LINE_LIMIT), **fields)


def read_ability(text: str) -> Ability:
    name, rest = titled(text)
    return Ability(name=name, text=rest)


def read_spell(text: str) -> Memory:
    """ "Briar Wall: what it does. Undone by: birdsong"."""
    body, *undoing = re.split(r"\sundone by:?\s", text, maxsplit=1, flags=re.I)
    name, rest = titled(body)
    spell = Memory(
        name=name, kind="spell", note=rest, suggested_undoing=clipped("".join(undoing).strip(" ."), LINE_LIMIT)
    )
    if terms := _TERMS.fullmatch(body.strip()):
        name, reach, target, duration, rest = (part.strip() for part in terms.groups())
        return spell.but(name=name, range=reach, target=target, duration=duration, note=clipped(rest, LINE_LIMIT))
    return spell


def read_memory(text: str, kind: MemoryKind = "memory") -> Memory:
    """ "Diver (Skill 2)", "Briar Wall (spell)", "The old map (2 slots)"."""
    name, parts, note = _bracketed(text)
    fields: dict[str, Any] = {}
    for part in map(str.lower, parts):
        if part in ("skill", "spell", "memory"):
            fields["kind"] = part
        elif rank := _number("(?:skill|rank) #", part):
            if rank > MASTERED_SKILL_RANK:
                raise BadInput(f"A Skill's rank is at most {MASTERED_SKILL_RANK}.")
            fields |= {"kind": "skill", "rank": rank, "master": rank > SKILL_RANK}
        elif (slots := _slots(part)) is not None:
            fields["slots"] = slots
    if not fields:
        return read_spell(text) if kind == "spell" else Memory(name=clipped(text.strip()), kind=kind)
    return Memory(**{"name": clipped(name), "kind": kind, "note": clipped(note, LINE_LIMIT), **fields})


def read_background(text: str) -> tuple[str, Memory]:
    """ "Pearl gatherer (Skill: Diver)". With no Skill named, the trade is the Skill."""
    name, parts, note = _bracketed(text)
    if not parts:
        name, note = titled(text)
    skill = next((part[6:].strip() for part in parts if part.lower().startswith("skill:")), name)
    return clipped(name), Memory(name=clipped(skill), kind="skill", note=clipped(note, LINE_LIMIT))
