"""The numbers in one monster's stat line, from the fields that `stat_fields` finds."""

import re
from fractions import Fraction

from panfire.model.core.errors import BadInput
from panfire.model.core.monster import Monster
from panfire.model.exchange.documents.attacks import Routine, left_over, paired, weapons, within_limits
from panfire.model.exchange.documents.clauses import DAMAGE
from panfire.model.exchange.findings import quoted
from panfire.model.exchange.stat_fields import ARMOR_WORDS, SPELLINGS
from panfire.model.exchange.stat_fields import Field as Field
from panfire.model.exchange.stat_fields import fields_in as fields_in

AC_BASE = 19  # ascending and descending AC add up to this, and so do THAC0 and the attack bonus
_LIMITS = {"Hit Dice": 100, "hit points": 9_999, "AC": 99, "Armor": 99, "attack bonus": 99}

_ARMED_CLAUSE = re.compile(r"; ([^;(]{1,40}\([0-9]*d[0-9][^)]*\))")
_AFTER_MOVE = re.compile(r"[0-9][^ ,;]* (?=[A-Z][a-z]+ \(?[0-9]*d[0-9]+\b(?! ?[×x] ?[0-9]{2}))")  # "Move 60 Bite 1d8"
_OWN_VALUE = re.compile(r"[-+]?[0-9][0-9d+*/-]*+(?: [+-] [0-9]+\b(?! ?\w))?(?: ?[\[(][^()\[\]]*[\])]?)?", re.I)
_ROLLED_POINTS = re.compile(r"[0-9]+ [0-9]+d[0-9]+(?: ?[+-] ?[0-9]+)?(?=,|$)")  # "Hit Points 7 2d6"
_NO_WEAPON = re.compile(r"\b[FTCM][0-9]{1,2}\b|(?i:no armou?r)")  # F3 is how it saves
_BARE_DAMAGE = re.compile(r"[0-9]?d[0-9]+(?:[+-][0-9])?(?:/[0-9]?d[0-9]+(?:[+-][0-9])?)*(?: \+ [a-z ]+)?")
_DAMAGE_LAST = re.compile(r"[,;] ([0-9]?d[0-9]+(?:[+-][0-9]+)?) (?:damage|dmg)(?:[,;.]|$)")
_SO_MANY_WITH = re.compile(r"(?:^|[,;.] )([2-9]) attacks (with (?:an? |its )?|(?=\([0-9]*d[0-9][^()/,]*\)))")
_STRAY_LABEL = re.compile(r"(?<![\w(])[A-Z][A-Za-z]{1,11}:? [+-]?[0-9]+(?![\w%])")
_N = r"[0-9]{1,9}"
_HIT_DICE = re.compile(
    rf"(?P<count>1/[1-9](?![0-9])|{_N}(?:[.,]5(?![0-9]))?)(?P<die>d{_N})?\**"
    rf"(?: ?(?P<modifier>[+-] ?{_N})|(?P<to>(?: (?:to |or )?|/)[0-9]))?",
    re.I,
)
_HALF_DIE = re.compile(r"\b(?:HD|Hit Dice):? ?(?:1[-–d][2-4] ?(?:hp|hit points)|1d4\b(?! ?\+))", re.I)
_AC = re.compile(rf"([+-]?{_N})(?: ?[\[(/] ?([+-]?{_N})(?! ?\w))?")
_POINTS_ONLY = re.compile(r"\b(?:HD|Hit Dice):? ?([0-9]{1,3}) ?(?:hp|hit points?)\b(?! ?[:=]? ?[0-9])", re.I)
_BARE_SKIN = re.compile(r", unarmou?red\b", re.I)
_WORN = {"none": 10, "unarmo": 10, "leather": 12, "chain": 14, "plate": 16}


def read_stats(name: str, stats: str, original: str, doubts: list[str] | None = None) -> tuple[Monster, int | None]:
    """The monster, and its AC if that could count either way. Raises `BadInput` with the cause.

    With `doubts`, a number that can be done without is noted there instead, in words that follow the monster's name.
    """
    noted = [] if doubts is None else doubts  # for those that never stop a monster
    stats = _POINTS_ONLY.sub(r"HP \1", _HALF_DIE.sub("HD 1/2", stats))
    fields = fields_in(stats)
    if any(stats.startswith("Full ", field.start) for field in fields):
        # A Full Attack has the single attack in it.
        fields = [field for field in fields if field.key != "attacks" or stats.startswith("Full ", field.start)]
    values = {field.key: field.value.strip() for field in reversed(fields)}
    if "life" in values and not values.keys() & {"hp", "hd"} and doubts is not None:
        values["hp"] = values["life"]
        written = re.match(r"[^,;|]*", stats[next(field.start for field in fields if field.key == "life") :])
        doubts.append(f"has no hit points, so its {quoted(written[0] if written else '')} was taken for them.")
    hit_points = _number(values.get("hp", ""), "hit points")
    hit_dice, modifier = _hit_dice(values["hd"], doubts) if values.get("hd", "").strip("( ") else (None, 0)
    if hit_dice is None and (rolled := DAMAGE.search(values.get("hp", "").partition(",")[0])):
        hit_dice, modifier = _hit_dice(f"{rolled[1] or 1}{rolled[4] or ''}{rolled[5] or ''}")
    if hit_dice is None and hit_points is None:
        if "level" not in values:
            raise BadInput("it gives neither Hit Dice nor hit points, such as HD 2 or 6 HP.")
        hit_dice, modifier = _hit_dice(values["level"])
    ascending, lone = _armor_class(values, stats, doubts)
    # "Modern Armour (Armour 1)"
    armor = _number(re.sub(r"(?i)^\((?:Armou?r )?(?=[0-9]\))", "", values.get("armor", "")), "Armor")
    if "armor" in values and ascending is None and lone is None and (armor is None or armor > 9):
        armor, ascending = None, armor or _worn(values["armor"])
        if ascending is None:
            noted.append(f"has the Armor {quoted(values['armor'].rstrip(',; '))}, which was read as none.")
    critical = re.match(r"(1[0-9]) ?(?:-20|\+)", values.get("critical", "")) or re.search(r"/(1[0-9])[-–]20\b", stats)
    routine = _routine(stats, fields, values, noted)
    if (armor, ascending, lone) == (None, None, None) and (stray := _stray_label(stats, fields)):
        noted.append(f"has no Armor, and its {quoted(stray)} was not understood.")
    monster = Monster(
        name=name,
        original=original,
        hit_dice=hit_dice,
        hit_dice_modifier=modifier,
        hit_points=hit_points,
        ascending_ac=ascending,
        armor=armor,
        attack_bonus=_attack_bonus(values, stats, routine.to_hit, doubts),
        critical_range=21 - int(critical[1]) if critical else 1,
        attacks=tuple(within_limits(routine.attacks, doubts)),
        abilities=tuple(routine.effects),
        morale=_morale(values.get("morale", ""), noted),
    )
    return monster, lone


def _do_without(outcome: str, trouble: str, doubts: list[str] | None) -> None:
    if doubts is None:
        raise BadInput(trouble)
    doubts.append(f"{outcome}, since {trouble}")


def _checked(value: int, what: str) -> int:
    if abs(value) > _LIMITS[what]:
        raise BadInput(f"its {what} may be at most {_LIMITS[what]:,}, not {value:,}.")
    return value


def _number(text: str, what: str) -> int | None:
    match = re.match(rf"\+?({_N})(?![0-9d])", text)
    return _checked(int(match[1]), what) if match else None


def _morale(text: str, doubts: list[str]) -> int:
    """One in words, such as "brave", stays in its notes."""
    text = re.sub(r"^[A-Za-z ]{3,20}\((?=[0-9]+\))", "", text)  # "Steady (9)"
    if unread := re.match(r"[+-][0-9]+|[0-9]*d[0-9]+|[0-9]+%|[A-Za-z ]{3,20}\([0-9]+-[0-9]+\)", text):
        doubts.append(f"has a morale of {quoted(unread[0])}, which is not on 2d6, so it stays in its notes.")
    score = int(found[0]) if (found := re.match(rf"{_N}(?![0-9d%])", text)) else 0
    if score > 12:
        doubts.append(f"has a morale of {score}, which is not on 2d6, so it stays in its notes.")
    return score if 2 <= score <= 12 else 0


def _hit_dice(text: str, doubts: list[str] | None = None) -> tuple[Fraction, int]:
    match = _HIT_DICE.match(re.sub(r"^(?:[CFT]|MU?)(?=[0-9])", "", text))  # F3 is a fighter of level 3
    if not match:
        raise BadInput(f"{quoted(text.rstrip(',; '))} is not a number of Hit Dice, such as 2, 2+1 or 1/2.")
    count: Fraction = Fraction(match["count"].replace(",", "."))
    modifier = _checked(int((match["modifier"] or "0").replace(" ", "")), "hit points" if match["die"] else "Hit Dice")
    _checked(int(count), "Hit Dice")
    # 1-1 is one die less a point; 3-7 would be a choice of sizes.
    if match["to"] or (-modifier > max(int(count), 2) and not match["die"]):
        written = quoted(text.rstrip(",;( "))
        if doubts is None:
            raise BadInput(f"its Hit Dice, {written}, are a range or a list. Choose one number.")
        doubts.append(f"has the Hit Dice {written}, which are a range or a list, so the first was taken.")
        return count, 0
    return count, modifier


def _worn(text: str) -> int | None:
    text = text.lower().partition(",")[0]
    worn = next((value for word, value in _WORN.items() if word in text), None)
    return None if worn is None else worn + ("shield" in text)


def _armor_class(values: dict[str, str], stats: str, doubts: list[str] | None) -> tuple[int | None, int | None]:
    """Ascending AC if that is certain, or else the lone number."""
    if "aac" in values:
        return _number(values["aac"], "AC"), None
    if "ac" not in values:
        return (_WORN["none"] if _BARE_SKIN.search(stats) else None), None
    if match := _AC.match(values["ac"]):
        first = _checked(int(match[1]), "AC")
        if match[2] and 18 <= first + int(match[2]) <= 21:
            return max(first, int(match[2])), None
        if match[2] and "[" in match[0]:
            return _checked(int(match[2]), "AC"), None
        return None, first
    if (worn := _worn(values["ac"])) is None:
        trouble = f"{quoted(values['ac'].rstrip(',; '))} is not an AC, such as 7, 7 [12] or “as leather”."
        _do_without("has no Armor", trouble, doubts)
    return worn, None


def _attack_bonus(values: dict[str, str], stats: str, to_hit: int | None, doubts: list[str] | None) -> int | None:
    if bonus := re.match(rf"\+{_N}", values.get("thac0", "")):
        return _checked(int(bonus[0]), "attack bonus")  # a layout's only place for it
    if "thac0" in values:
        match = re.match(rf"({_N})(?: ?[\[(] ?([+-]?{_N}))?", values["thac0"])
        if not match:
            trouble = f"{quoted(values['thac0'].rstrip(',; '))} is not a THAC0, such as 17 or 17 [+2]."
            _do_without("attacks by its Hit Dice", trouble, doubts)
            return None
        return _checked(int(match[2]) if match[2] else AC_BASE - int(match[1]), "attack bonus")
    # "Special: -1 to hit in sunlight" is not its usual bonus.
    usual = stats.translate(SPELLINGS).lower().partition("special")[0]
    match = (
        re.search(rf"([+-]{_N}) to[- ]hit", usual)
        or re.match(rf"([+-]?{_N})", values.get("bonus", ""))
        or re.search(rf"\((?:AB )?(\+{_N})\)", values.get("hd", ""))
    )
    return _checked(int(match[1]), "attack bonus") if match else to_hit


def _stray_label(stats: str, fields: list[Field]) -> str:
    """One that is unknown, with its number, such as "DF +1". It may be the monster's armor."""
    texts = [stats[: fields[0].start], *(field.rest or field.value for field in fields)]
    found = (_STRAY_LABEL.search(DAMAGE.sub("d", text)) for text in texts)
    return next((one[0] for one in found if one), "")


def _unlabelled(field: Field, stats: str) -> str:
    """What follows a field's own value. Number-first lines list their weapons there, and so does the GLOG."""
    if field.rest or (field.key == "critical" and not field.value[:1].isdigit()):
        return field.rest
    if field.key in ("ac", "aac", "armor", "hd", "hp", "level", "morale", "bonus"):
        if worn := ARMOR_WORDS.match(field.value):
            return field.value[worn.end() :].lower()
        if own := (field.key == "hp" and _ROLLED_POINTS.match(field.value)) or _OWN_VALUE.match(field.value):
            return field.value[own.end() :]
    if moved := _AFTER_MOVE.match(field.value):
        return field.value[moved.end() :]
    # Dice that follow its XP with no label are how many appear.
    rest = field.value.partition(",")[2]
    is_count = stats.startswith("XP", field.start) and not re.search(r"\([0-9]*d[0-9]", rest)
    return ", ".join(_ARMED_CLAUSE.findall(field.value)) or ("" if is_count else rest)


def _routine(stats: str, fields: list[Field], values: dict[str, str], doubts: list[str]) -> Routine:
    if not values.get("attacks", "").strip(",") and not values.get("damage", "").strip(","):
        loose = ", ".join(_NO_WEAPON.sub("", _unlabelled(field, stats)) for field in fields)
        dealt = None if values.keys() & {"attacks", "damage"} else _DAMAGE_LAST.search(stats)
        if dealt and not weapons(loose, [], is_labelled=False).attacks:
            return weapons(dealt[1], doubts)
        is_bare = "damage" not in values and _BARE_DAMAGE.fullmatch(loose.strip(" ,")) is not None
        if is_bare:
            doubts.append(f"has the dice {quoted(loose.strip(' ,'))} with no label, which were taken for its damage.")
        return weapons(loose, doubts, is_labelled=is_bare or "damage" in values)
    attacks = ", ".join(field.value for field in fields if field.key in ("attacks", "bonus"))
    if counted := _SO_MANY_WITH.search(stats):
        attacks = attacks.replace(counted[2], f"{counted[1]} × ", 1)
    damage = ", ".join(field.value for field in fields if field.key == "damage")
    damage = re.sub(r"(?<![\w)])/([a-z]+): ", r"\1 ", damage)  # "Damage/bite: 1d10"
    if not re.search(r"[0-9]-[0-9]|d[0-9]", damage, re.I):
        if damage.strip(", ") and re.match(r" ?(?:[0-9]*d|[0-9]+-)[0-9]+(?: [a-z]+s\b|[, ]*$)", attacks):
            return Routine()  # with its damage given apart, "1d4 rays" is how many there are
        return weapons(attacks, doubts)
    if score := re.fullmatch(r"(1[0-9])[,; ]*", values.get("attacks", "")):
        doubts.append(f"strikes once, since its Attack of {score[1]} looks like a number to roll under.")
        return paired("1", damage, doubts)
    if not re.search(r"\([0-9]*d[0-9]", attacks):
        return paired(values.get("attacks", ""), damage, doubts)
    routine = weapons(attacks, doubts)
    used = {(one.dice, one.sides) for one in routine.attacks}
    for one in weapons(damage, []).attacks:
        if (one.dice, one.sides) not in used:
            doubts.append(left_over(one.rolled, "damage"))
    return routine
