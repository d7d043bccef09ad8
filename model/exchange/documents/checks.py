"""A monster held against its text. Dice and numbers that ended up nowhere, or that disagree, are signs of a misreading.

Each doubt is in words that follow the monster's name.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from panfire.model.core.monster import Monster
from panfire.model.exchange.documents.attacks import left_over
from panfire.model.exchange.documents.stat_blocks import has_stats
from panfire.model.exchange.findings import NameDoubt, quoted
from panfire.model.exchange.stat_fields import fields_in

UNNAMED = "Unnamed monster"

_NO_CREATURE = re.compile(
    r"\b(?:room|hall|hallway|corridor|chamber|passage|entrance|cellar|stairs?|area|encounters?|stats|stat ?blocks?"
    r"|statistics|monsters|bestiary|examples?|results?|notes?|level|combat|here|is|are|has|have|the|an?|with|and|at)$"
    r"|^(?:room|area|hex|level) [0-9]|^example\b"
    r"|[:;=+|!?]|^[^\w“\"'‘]|\b(?:is|are|has|have|will|you|there|this|these)\b|(?-i:^[a-z].* .* )|\w{4}\. ",
    re.I,
)
_MENTIONED = re.compile(
    r"\b(?:(?P<morale>Morale|ML)|(?P<bonus>THAC0|Attack Bonus)|AC|Armou?r Class)(?: of| is)?:? [0-9]{1,2}\b(?![/%])"
)
_BONUS = re.compile(r"\b(?:b?ab|at[kt]|attacks?|hit|melee)\b[^,;.+(]{0,12}(?<![0-9])(?<![0-9] )\+[0-9]+\b(?! [a-z×])")
_DIE = re.compile(r"(?<![0-9H])([0-9]{1,2})?d([0-9]{1,3})(?![0-9])", re.I)
_ARMS = re.compile(r"(?:- )?(?:attacks?|atk|att|damage|dmg|melee|ranged|missiles?)(?: \w+)?:", re.I)
# A die after these words, or before those below, is no damage.
_COUNTED = re.compile(
    r"\b(?:HD|HP|hit dice|hit points|NA|TT|SAN|no\.|nbr|number|appear\w*|enc\w*|groups?|pack|lair|organi[sz]ation"
    r"|treasure|hoard|loot|possessions|equipment|gear|XP[0-9]*|init\w*|act|move\w*|MV|speed|size|saves?|SV|saving|morale|level|LVL?"
    r"|special|spec|SP|SA|SD|crit\w*)\b|#|, (?-i:[A-Z]{3}) (?:[0-9d]+/)?$",
    re.I,
)
_MOVED_ON = re.compile(r"(?:move\w*|MV|speed|size|morale|saves?|SV|level|XP)\W*[0-9].* [a-z]{3,} \(?$", re.I)
_MEASURED = re.compile(
    r"[-+0-9]* ?(?:[×x*]|[gscep]p\b|coins|rounds?|turns?|hours?|days?|minutes?|hp\b|'|to hit|(?:STR|DEX|WIL)(?:,|$))",
    re.I,
)
_FIXED = re.compile(r"(?:[,+×/]|\bAt[tk]:?|\bor) ?(?:[1-9] )?([a-z]{3,20}) ?\([1-9]\)")  # "bite (1)"
_NUMBERS = {"ac": "AC", "armor": "Armor", "hd": "Hit Dice", "morale": "morale", "thac0": "THAC0"}
_PAIR = re.compile(r"([+-]?[0-9]{1,2}) ?\[([+-]?[0-9]{1,2})\]")
_CHOICE = re.compile(r"(-?[0-9]+)(?: ?[\[(][^()\[\]]{1,30}[\])])?(?:,? or | to |-)([0-9]+)\b", re.I)
# "1 or 2 Armor", and "AC as leather or chain".
_OTHER_CHOICE = re.compile(
    r"(?<![\w+-])[0-9](?: or | to |[-–/])[0-9] Armou?r\b(?!:| Class| [0-9])"
    r"|\b(?:AC|Armou?r|Def\w*):? (?:as )?(?:none|leather|chain|plate)[a-z ]{0,20}?"
    r"(?:,? or |/)(?:as )?(?:leather|chain|plate)",
    re.I,
)
_PAIRED_SUMS = range(18, 22)  # books differ on whether no armor is 9 or 10, and 10 or 11
_LONGEST = 2_000  # characters of a line that are looked through
_MOST_POINTS = 20  # to a Hit Die


def doubts_about(
    monster: Monster, lone_ac: int | None, stats: str, within: Sequence[str], words: Sequence[str], known: Sequence[str]
) -> Iterator[str]:
    """`within` are the lines of its numbers, `words` its other lines, and `known` the doubts that there are already."""
    yield from _odd_names(monster)
    yield from _disagreements(monster, stats)
    told = " ".join(known)
    yield from _misplaced(monster, stats)
    yield from _unused_dice(monster, [*within, *(line for line in words if _ARMS.match(line))], told)
    has_armor = (lone_ac, monster.ascending_ac, monster.armor) != (None, None, None)
    is_explained = "rmor" in told
    for found in _MENTIONED.finditer("\n".join(words)):
        is_armor = not found["morale"] and not found["bonus"]
        has_own = has_armor if is_armor else monster.morale if found["morale"] else monster.attack_bonus is not None
        if not has_own and not (found["morale"] and "morale" in told):
            is_explained |= is_armor
            yield f"has {quoted(found[0])} apart from its other numbers, so that stays in its notes."
    if monster.attack_bonus is None and (bonus := _BONUS.search(stats.lower().partition("special")[0])):
        yield f"attacks by its Hit Dice, since its {quoted(bonus[0])} was not understood."
    # Games that count only hit points leave out an Armor of 0.
    if monster.hit_dice is not None and not has_armor and not is_explained:
        yield "has no Armor, since no AC was found among its numbers."


def is_no_creature(name: str) -> bool:
    return _NO_CREATURE.search(name) is not None or name.count("(") != name.count(")")


def _odd_names(monster: Monster) -> Iterator[str]:
    if is_no_creature(monster.name) and monster.name != UNNAMED:
        yield NameDoubt("may have the wrong name. Put its own before its stats, or on the line above.")
    for attack in monster.attacks:
        if attack.name.count(" ") > 3 or re.search(r"[.;|] |[0-9=:]|^\W|^actions$", attack.name):
            yield f"has a weapon called {quoted(attack.name)}, which may have been misread."


def _misplaced(monster: Monster, stats: str) -> Iterator[str]:
    for ability in monster.abilities:
        if has_stats(ability.text):
            yield f"has what may be another monster's numbers in its ability {quoted(ability.name)}."
    for attack in monster.attacks:
        if (attack.dice, attack.sides) == (1, 20):
            yield f"deals 1d20 with its {quoted(attack.name)}, which may rather be the roll to hit."
    if monster.attacks and (fixed := _FIXED.search(stats)):
        yield f"comes without its {quoted(fixed[1])}, since a weapon needs a die."


def _disagreements(monster: Monster, stats: str) -> Iterator[str]:
    fields = fields_in(stats)
    for key, label in _NUMBERS.items():
        values = [field.value.strip() for field in fields if field.key == key]
        numbers = list(dict.fromkeys(found[0] for value in values if (found := re.match(r"-?[0-9]+", value))))
        if key in ("ac", "armor") and values and (choice := _CHOICE.match(values[0])):
            numbers = list(choice.groups())
        if numbers[1:]:
            yield f"gives its {label} as both {numbers[0]} and {numbers[1]}, so the first was taken."
        pair = _PAIR.match(values[0]) if values and key in ("ac", "thac0") else None
        if pair and int(pair[1]) + int(pair[2]) not in _PAIRED_SUMS:
            yield f"has the {label} {quoted(pair[0])}, whose numbers disagree, so the second was taken."
    if choice := _OTHER_CHOICE.search(stats):
        yield f"has a choice of armor, {quoted(choice[0])}, of which only one was taken."
    if monster.hit_dice and monster.hit_points:
        modifier = monster.hit_dice_modifier
        least, most = int(monster.hit_dice) + min(modifier, 0), monster.hit_dice * _MOST_POINTS + max(modifier, 0)
        if not least <= monster.hit_points <= most:
            yield f"has hit points, {monster.hit_points}, that its Hit Dice cannot give. The Hit Dice were taken."


def _unused_dice(monster: Monster, lines: Sequence[str], told: str) -> Iterator[str]:
    """Dice where damage stands, that are in no weapon, ability or warning."""
    used = {(count, one.sides) for one in monster.attacks for count in (one.dice, one.dice * one.times, 1)}
    texts = " ".join([told, *(one.text for one in monster.abilities)])
    used.update(map(_size, _DIE.finditer(texts)))
    if "comes without" in told:
        return
    lines = [line[:_LONGEST] for line in lines]
    is_damage_apart = any(field.key == "damage" for line in lines for field in fields_in(line))
    for line in lines:
        fields = fields_in(line)
        starts = [0, *(field.start for field in fields), len(line)]
        for field in (line[start:end] for start, end in pairwise(starts)):
            is_arms = _ARMS.match(field) is not None
            for die in (die for die in _DIE.finditer(field) if _size(die) not in used):
                before, after = field[: die.start()], field[die.end() :]
                is_field = not is_arms and _COUNTED.search(before) and not _MOVED_ON.match(before)
                is_count = is_field or _MEASURED.match(after)
                counts_blows = is_damage_apart and re.match(r" [a-z ]+s\b", after) and "attack" in before.lower()
                # "bite (1d6, and 1d4 more if it clings)" remarks on a weapon.
                is_remark = re.search(r"\([^()]*d[0-9][^()]*(?:,|;|\+| and | plus )[^()]*$", before[-200:])
                is_remark = None if before.endswith(" or ") else is_remark
                is_head_count = field == line[: starts[1]] and fields and not re.search(r"\w: ", before)
                if not (is_count or counts_blows or is_remark or is_head_count):
                    yield left_over(die[0])


def _size(die: re.Match[str]) -> tuple[int, int]:
    return int(die[1] or 1), int(die[2])
