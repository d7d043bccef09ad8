"""The numbers in one monster's stat line."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from panfire.model.core.errors import BadInput
from panfire.model.core.monster import Monster, MonsterAttack
from panfire.model.exchange.findings import quoted

AC_BASE = 19  # ascending and descending AC add up to this, and so do THAC0 and the attack bonus
_LIMITS = {"Hit Dice": 100, "hit points": 9_999, "AC": 99, "Armor": 99, "attack bonus": 99, "dice in an attack": 20}

_LABELS = {
    "aac": r"AAC|Ascending AC",
    "ac": r"AC|Armou?r Class",
    "hd": r"HD|Hit Dice",
    "level": r"LVL?",
    "hp": r"HP|Hit Points",
    "armor": r"Armou?r",
    "thac0": r"THAC[0O]",
    "bonus": r"BAB|AB|Attack Bonus|To[- ]Hit",
    "attacks": r"#ATT?|No\. of Attacks|Attacks?|Att|Atk|(?-i:AT)",
    "damage": r"Damage(?:/Attack)?|Dmg|Dam|(?-i:D)(?=:? [0-9d])",
    "critical": r"Crit(?:ical)?",
    "other": r"Init|MV|MOV|Move(?:ment)?|Speed|MR?L|Morale|SV|Saves?(?: As)?|Saving Throws?|Alignment|XP"
    r"|(?-i:AL|NA|TT|SA|SD)|No\. Appearing|Number Appearing|Treasure(?: Type)?|Special(?: Attacks?)?|STR|DEX|WIL|CHA",
}
_LABEL = re.compile(
    r"(?<![\w#])(?:(?P<first>[0-9]{1,9}) ?(?P<unit>HP|HD|Armou?r|STR|DEX|WIL|CHA)\b(?! ?[:=]? ?[0-9]| Class)|(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
    + r")(?![^\W\d])\.?(?: ?[:=])? ?)",
    re.I,
)
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-", "½": "1/2", "¼": "1/4", "⁄": "/"})
_N = r"[0-9]{1,9}"
_HIT_DICE = re.compile(
    rf"(?P<count>{_N}(?:/[1-9]|[.,]5(?![0-9]))?)(?:d{_N})?\**"
    rf"(?: ?(?P<modifier>[+-] ?{_N})|(?P<to> (?:to |or )?[0-9]))?",
    re.I,
)
_HALF_DIE = re.compile(r"\b(?:HD|Hit Dice):? ?(?:1[-–d]4 ?(?:hp|hit points)|1d4\b(?! ?\+))", re.I)
_AC = re.compile(rf"([+-]?{_N})(?: ?[\[(/] ?([+-]?{_N})(?! ?\w))?")
_DAMAGE = re.compile(rf"(?<![\w+])({_N})?d({_N})((?:\+d\2\b)*)(?: ?([+-]) ?({_N})(?![\w]))?", re.I)
_SPREAD = re.compile(rf"(?<![\w+])({_N})-({_N})\b")
_DIE_FIRST = re.compile(r"(^|,| or) ?([0-9]?d[0-9]{1,3}) (?!or |and |plus |per |by )([a-z ]{1,30}?)(?=[,.;]|$| or )")
_WORN = {"none": 10, "unarmo": 10, "leather": 12, "chain": 14, "plate": 16}


class Field(NamedTuple):
    key: str
    start: int
    value: str
    rest: str = ""  # what follows a field whose number comes first


def fields_in(text: str) -> list[Field]:
    """Each label with the text up to the next. Words inside brackets are no labels, hit points aside."""
    labels: list[re.Match[str]] = []
    for label in _LABEL.finditer(text):
        inside = text.rfind("(", 0, label.start()) > text.rfind(")", 0, label.start())
        if (
            not inside
            or not labels
            or label["hp"]
            or label["unit"]
            or text.rfind("(", 0, label.start()) < labels[0].start()
        ):
            labels.append(label)
    fields = []
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=False):
        following = text[label.end() : end].translate(_SPELLINGS)
        if label["first"]:
            key = {"hp": "hp", "hd": "hd", "armor": "armor", "armour": "armor"}.get(label["unit"].lower(), "other")
            fields.append(Field(key, label.start(), label["first"], following))
        else:
            fields.append(Field(label.lastgroup or "other", label.start(), following))
    return fields


def read_stats(name: str, stats: str, original: str) -> tuple[Monster, int | None]:
    """The monster, and its AC if that could count either way. Raises `BadInput` with the cause."""
    fields = fields_in(_HALF_DIE.sub("HD 1/2", stats))
    values = {field.key: field.value.strip() for field in reversed(fields)}
    hit_points = _number(values.get("hp", ""), "hit points")
    hit_dice, modifier = _hit_dice(values["hd"]) if values.get("hd", "").strip("( ") else (None, 0)
    if hit_dice is None and (rolled := _DAMAGE.search(values.get("hp", "").partition(",")[0])):
        hit_dice, modifier = _hit_dice(f"{rolled[1] or 1}{rolled[4] or ''}{rolled[5] or ''}")
    if hit_dice is None and hit_points is None:
        if "level" not in values:
            raise BadInput("it gives neither Hit Dice nor hit points, such as HD 2 or 6 HP.")
        hit_dice, modifier = _hit_dice(values["level"])
    ascending, lone = _armor_class(values)
    armor = _number(values.get("armor", ""), "Armor")
    if "armor" in values and ascending is None and lone is None and (armor is None or armor > 9):
        armor, ascending = None, armor or _worn(values["armor"])
    critical = re.match(r"(1[0-9]) ?(?:-20|\+)", values.get("critical", "")) or re.search(r"/(1[0-9])[-–]20\b", stats)
    monster = Monster(
        name=name,
        original=original,
        hit_dice=hit_dice,
        hit_dice_modifier=modifier,
        hit_points=hit_points,
        ascending_ac=ascending,
        armor=armor,
        attack_bonus=_attack_bonus(values, stats),
        critical_range=21 - int(critical[1]) if critical else 1,
        attacks=tuple(_attacks(fields, values)),
    )
    return monster, lone


def _checked(value: int, what: str) -> int:
    if abs(value) > _LIMITS[what]:
        raise BadInput(f"its {what} may be at most {_LIMITS[what]:,}, not {value:,}.")
    return value


def _number(text: str, what: str) -> int | None:
    match = re.match(rf"\+?({_N})(?![0-9d])", text)
    return _checked(int(match[1]), what) if match else None


def _hit_dice(text: str) -> tuple[Fraction, int]:
    match = _HIT_DICE.match(text)
    if not match:
        raise BadInput(f"{quoted(text.rstrip(',; '))} is not a number of Hit Dice, such as 2, 2+1 or 1/2.")
    count: Fraction = Fraction(match["count"].replace(",", "."))
    modifier = _checked(int((match["modifier"] or "0").replace(" ", "")), "Hit Dice")
    _checked(int(count), "Hit Dice")
    # 1-1 is one die less a point; 3-7 would be a choice of sizes.
    if match["to"] or -modifier > max(int(count), 2):
        raise BadInput(f"its Hit Dice, {quoted(text.rstrip(',;( '))}, are a range or a list. Choose one number.")
    return count, modifier


def _worn(text: str) -> int | None:
    text = text.lower().partition(",")[0]
    worn = next((value for word, value in _WORN.items() if word in text), None)
    return None if worn is None else worn + ("shield" in text)


def _armor_class(values: dict[str, str]) -> tuple[int | None, int | None]:
    """Ascending AC if that is certain, or else the lone number."""
    if "aac" in values:
        return _number(values["aac"], "AC"), None
    if "ac" not in values:
        return None, None
    if match := _AC.match(values["ac"]):
        first = _checked(int(match[1]), "AC")
        if match[2] and 18 <= first + int(match[2]) <= 21:
            return max(first, int(match[2])), None
        if match[2] and "[" in match[0]:
            return _checked(int(match[2]), "AC"), None
        return None, first
    if (worn := _worn(values["ac"])) is None:
        raise BadInput(f"{quoted(values['ac'].rstrip(',; '))} is not an AC, such as 7, 7 [12] or “as leather”.")
    return worn, None


def _attack_bonus(values: dict[str, str], stats: str) -> int | None:
    if "thac0" in values:
        match = re.match(rf"({_N})(?: ?[\[(] ?([+-]?{_N}))?", values["thac0"])
        if not match:
            raise BadInput(f"{quoted(values['thac0'].rstrip(',; '))} is not a THAC0, such as 17 or 17 [+2].")
        return _checked(int(match[2]) if match[2] else AC_BASE - int(match[1]), "attack bonus")
    # "Special: -1 to hit in sunlight" is not its usual bonus.
    usual = stats.translate(_SPELLINGS).lower().partition("special")[0]
    match = (
        re.search(rf"([+-]{_N}) to[- ]hit", usual)
        or re.match(rf"([+-]?{_N})", values.get("bonus", ""))
        or re.search(rf"\((\+{_N})\)", values.get("hd", ""))
        or re.search(rf"(?:^|[ (])([+-]{_N})\b", _DAMAGE.sub("", values.get("attacks", "")))
    )
    return _checked(int(match[1]), "attack bonus") if match else None


def _attacks(fields: list[Field], values: dict[str, str]) -> Iterator[MonsterAttack]:
    if "attacks" not in values and "damage" not in values:
        # Number-first lines list their weapons with no label.
        for field in fields:
            yield from _weapons(field.rest or field.value.partition(",")[2])
        return
    text = " ".join(field.value for field in fields if field.key in ("attacks", "bonus"))
    if _DAMAGE.search(text) or "damage" not in values:
        yield from _weapons(text)
        return
    # "Attacks 2 claws/1 bite, Damage 1d4/1d4/1d8" keeps the names apart from the dice.
    names = [_named(part) for part in re.split(r"[/,;]| and | or | \+ (?=[0-9])", text) if part.strip()]
    # A breath or a gaze has its name in place of dice.
    diceless = re.findall(r"(?:^|/| or )([a-z]+) ?(?=[/,;]|$)", values["damage"])
    names = [(name, times) for name, times in names if name not in diceless]
    damages = [weapon for part in values["damage"].split("/") for weapon in _weapons(part)]
    if len(damages) != len(names):
        names = [(name, 1) for name, times in names for _ in range(min(times, 20))]
    attacks: list[MonsterAttack] = []
    for at, damage in enumerate(damages):
        name, times = names[at] if at < len(names) else (damage.name, damage.times)
        last = attacks[-1] if attacks else None
        if last and (last.name, last.dice, last.sides, last.bonus) == (name, damage.dice, damage.sides, damage.bonus):
            times += attacks.pop().times
        attacks.append(_attack(name, times, damage.dice, damage.sides, damage.bonus))
    yield from attacks


def _weapons(text: str) -> Iterator[MonsterAttack]:
    """From "2 × claw (1d4), 1 × bite (1d8 + poison)"."""
    text = _DIE_FIRST.sub(r"\1 \3 (\2)", _SPREAD.sub(_as_dice, text))
    for before, match in pairwise([None, *_DAMAGE.finditer(text)]):
        assert match
        words = text[before.end() if before else 0 : match.start()]
        if before and text.rfind("(", 0, before.start()) > text.rfind(")", 0, before.start()):
            if ")" not in words:
                continue  # a second die in the same brackets, such as a poison's
            words = words.partition(")")[2]
        name, times = _named(re.split(r"[,;]", re.sub(r"\([^()]*\)?", "", words).rstrip(",; "))[-1])
        dice = int(match[1] or 1) + match[3].count("+")
        yield _attack(name, times, dice, int(match[2]), int(match[4] + match[5]) if match[5] else 0)


def _as_dice(spread: re.Match[str]) -> str:
    """The oldest books give damage as 2-8."""
    low, high = int(spread[1]), int(spread[2])
    if not 0 < low < high or high == 20 < low + 10:
        return spread[0]
    return f"{low}d{high // low}" if high % low == 0 else f"1d{high - low + 1}+{low - 1}"


def _named(words: str) -> tuple[str, int]:
    words = re.sub(r" ?[+-][0-9]+|[\[\]()]", "", words).strip(" ./:")
    words = re.sub(r"^(?:or|and|\+(?![0-9]))\s", "", words, flags=re.I)
    times = re.search(rf"^({_N})(?: ?[×x*](?![^\W\d]{{2}})|[×x]| |$)|(?<!\w)[×x] ?({_N})$", words.strip())
    name = words.strip().replace(times[0], "", 1) if times else words
    return name.strip(" .:(")[:100] or "attack", int(times[1] or times[2]) if times else 1


def _attack(name: str, times: int, dice: int, sides: int, bonus: int) -> MonsterAttack:
    if not times * dice or not 2 <= sides <= 100:
        raise BadInput(f"its {quoted(name)} needs at least one die, of 2 to 100 sides.")
    _checked(times * dice, "dice in an attack")
    return MonsterAttack(name, times, dice, sides, _checked(bonus, "attack bonus"))
