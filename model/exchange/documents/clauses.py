"""A list of attacks or of damage, cut into its clauses: "2 × claw (1d4)", "1d8 bite + poison", "gaze"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

_N = r"[0-9]{1,9}"
# The 1 of "1d4 + 1 point of Strength" is no bonus.
_DRAINED = r" (?:points? (?!(?:of )?damage)\w|levels?\b|(?:str|dex|con|int|wis|cha)\w*\b|rounds?\b)"
DAMAGE = re.compile(rf"(?<![\w+])({_N})?d({_N})((?:\+d\2\b)*)(?: ?([+-]) ?({_N})(?![\w%]|{_DRAINED}))?", re.I)
COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}

_SPREAD = re.compile(rf"(?<![\w+])({_N})-({_N})\b(?!')")
_SO_MANY = re.compile(r"\b([0-9]{1,2})(?:-| to )[0-9]{1,2}(?= [a-z×][a-z ]{1,30}\([0-9]*d[0-9])")  # "5-12 bites (1d6)"
_NEXT_WEAPON = re.compile(r" \+ (?=[0-9] [a-z ]{3,20} \(?[0-9]*d[0-9])")  # "claw 1d4 + 1 bite 1d6" has no bonus
# "claws (2 × 1d4)", "(2) claws 1d4" and "claws 1d4 (×2)".
_COUNTS_IN_BRACKETS = (
    (re.compile(r"\(([2-4]) ?[×x] ?([0-9]?d[0-9]+(?:[+-][0-9]+)?)"), r"(\2 ×\1"),
    (re.compile(r"(?:^|(?<=[,;] ))\(([1-9])\) (?=[a-zA-Z]{3})"), r"\1 "),
    (re.compile(r"(d[0-9]+(?:[+-][0-9]+)?) \([×x] ?([2-4])\)"), r"\1 ×\2"),
)
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*+\)?")
_TOTAL = re.compile(r"^\W*[0-9]+ ?\(([^()]*)\)(?=\W*$)")  # "3 (2 claws, bite)" has counted them twice
_SLASHED = re.compile(r"\(([0-9d+-]{2,12}(?: ?/ ?[0-9]*d[0-9+-]{1,9})+)\)")  # "(1d4/1d4/1d8)"
_JOINT = re.compile(
    r"[,;|&]|/(?! ?(?:round|rd|turn|day)\b)|\b(?:or|and|plus)\b|\+(?![0-9]+\b(?! ?[×x%]))|(?<!\bvs)\.(?= |$)", re.I
)
_TO_HIT = re.compile(r"(?<![\w@])([+-][0-9]{1,2})(?![\w%])(?: to[- ]hit)?")
_COUNT = re.compile(
    rf"^(?:({_N})(?: to [0-9]+)?(?: ?[×x*](?![^\W\d]{{2}})|[×x]| |$)|({'|'.join(COUNTS)}) )|(?<!\w)[×x] ?({_N})$", re.I
)
_MULTIPLIED = re.compile(r"\)? ?[×x*] ?([0-9]{1,9})(?!\w| ?\()")
_MOST_REPEATS = 4  # "1d8 × 2" is two blows, and "1d6 × 10" a larger one
_FILLER = re.compile(
    r"^(?:(?:an?|the|by|with|its|of|points?|hp|damage|dmg|each|all)\b ?)+"
    r"|(?:^| )(?:per|if|see|save|when|against|vs|each|for|at|on|to|damage|dmg|melee|ranged|missile fire|ft)\b.*",
    re.I,
)
_ONLY_ATTACK = re.compile(r"attacks?|special|none|nil", re.I)
_REMARK_LENGTH = 40  # a die so far into brackets is part of a remark


@dataclass
class Clause:
    written: str
    joint: str = ""  # the sign or word that joins it to the one before
    name: str = ""
    times: int = 1  # 0 if that is itself rolled, as in "1d6 quills"
    dice: re.Match[str] | None = None
    to_hit: int | None = None
    rider: str = ""  # what it does besides, such as "poison"
    dropped: str = ""  # a part of its damage that no weapon can have
    is_die_first: bool = False


def clauses(text: str, are_counts: bool = False) -> list[Clause]:
    """With `are_counts`, damage is given elsewhere, and dice here are how many attacks there are."""
    text = _SO_MANY.sub(r"\1", re.sub(r"[\[\]@]", " ", text))
    text = _NEXT_WEAPON.sub(", ", re.sub(r"^[0-9]: (?=[a-z])", "", text))  # "3: two claws; fangs"
    for counted, plain in _COUNTS_IN_BRACKETS:
        text = counted.sub(plain, text)
    text = _SLASHED.sub(r" \1", _SPREAD.sub(_as_dice, text))
    if (total := _TOTAL.match(text)) and re.search(r"[,/]|[a-z]{3}", total[1]) and not DAMAGE.match(total[1]):
        text = total[1] if re.search(r"[,/]|^[0-9]| or | and ", total[1]) else text.replace("(", " ").replace(")", "")
    found: list[Clause] = []
    for joint, written in _pieces(text):
        clause = _counted(written) if are_counts else _clause(written)
        clause.joint = "+" if joint == "plus" else joint
        if found and found[-1].dice and clause.joint == "+" and not clause.dice:
            found[-1].rider = " + ".join(filter(None, (found[-1].rider, written)))
        else:
            found.append(clause)
    return found


def named(words: str) -> tuple[str, int]:
    """A weapon's name, which may be empty, and how many blows it strikes."""
    words = " ".join(_TO_HIT.sub("", _BRACKETS.sub(" ", words)).split()).strip(" .:+|-)")
    count = _COUNT.search(words)
    times = (COUNTS[count[2].lower()] if count[2] else int(count[1] or count[3])) if count else 1
    name = _FILLER.sub("", _COUNT.sub("", words).strip()).strip(" .:*-")
    return "" if _ONLY_ATTACK.fullmatch(name) else name[:100], times


def _masked(text: str) -> str:
    """The same length, with dice as #, and what brackets hold as _."""
    text = DAMAGE.sub(lambda dice: "#" * len(dice[0]), text)
    return _BRACKETS.sub(lambda held: ("$" if "#" in held[0][:_REMARK_LENGTH] else "_") * len(held[0]), text)


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    mask, start, joint = _masked(text), 0, ""
    for found in [*_JOINT.finditer(mask), None]:
        end = found.start() if found else len(text)
        for cut in [*_unmarked_cuts(mask, start, end), end]:
            if re.search(r"\w", piece := re.sub(r"^\s*- | -\s*$", "", text[start:cut]).strip()):
                yield joint, piece
                joint = ""
            start = cut
        if found:
            start, joint = found.end(), found[0].lower()


def _unmarked_cuts(mask: str, start: int, end: int) -> list[int]:
    """Where nothing parts two weapons: "claw 1d4 bite 1d6", or "1d4 claw 1d6 bite"."""
    dice = list(re.compile(r"#+|\$+").finditer(mask, start, end))
    if not dice or mask[start : dice[0].start()].strip():
        return [one.end() for one, after in pairwise(dice) if mask[one.end() : after.start()].strip()]
    return [one.start() for one in dice[1:] if one[0][0] == "#"]


def _counted(written: str) -> Clause:
    rolled = DAMAGE.match(written)
    name, times = named(written[rolled.end() :] if rolled else written)
    return Clause(written, name=name, times=0 if rolled else times, to_hit=_to_hit(written))


def _clause(written: str) -> Clause:
    mask = _masked(written)
    places = [found.start() for found in re.finditer(r"#+|\$+", mask)]
    # "1d6 × quill (1d3)" counts its attacks by a die.
    is_count = len(places) > 1 and places[0] == 0 and re.match(r"#+ [^#$]+\$", mask) is not None
    dice = DAMAGE.search(written, places[1] if is_count else places[0]) if places else None
    if not dice:
        return _counted(written)
    if re.match(r" (?:rounds|turns|hours|days)\b", written[dice.end() :]):
        return Clause(written)  # how long it lasts
    before, after = written[mask.index(" ") if is_count else 0 : dice.start()], written[dice.end() :]
    name, times = named(before.lstrip(" ×x") if is_count else before)
    clause = Clause(written, name=name, times=times, dice=dice, is_die_first=not name)
    if multiplied := _MULTIPLIED.match(after):
        after = after[multiplied.end() :]
        if 0 < int(multiplied[1]) <= _MOST_REPEATS:
            # "2 claws (1d4 × 2)" says the same thing twice.
            clause.times *= 1 if clause.times == int(multiplied[1]) else int(multiplied[1])
        else:
            clause.dropped = multiplied[0].strip(" )")
    if second := re.match(r"\+[0-9]*d[0-9]+(?! ?\w)", after):
        clause.dropped = second[0]
    if rider := re.search(
        r"(?:\+(?![0-9]+\b(?![%]| \w))|\bplus |\band |^, (?=save )) ?(.+)", after[second.end() if second else 0 :]
    ):
        words = re.sub(r" or [0-9]*d[0-9]+\)?$", "", rider[1])  # that die is another weapon's
        clause.rider = words.removesuffix(")") if words.count(")") > words.count("(") else words
    if not name:
        words = re.sub(r"^/\w+", "", after[: rider.start()] if rider else after)
        bracketed = re.match(r" ?\(((?:[a-z]+ ?){1,2}+)(?:[+-][0-9]+)?\)", words, re.I)
        clause.name, more = named(bracketed[1] if bracketed else words.partition(",")[0])
        clause.times *= more if re.search(r"[×x] ?[0-9]+$", words) else 1
    clause.to_hit = _to_hit(before)
    # In "+1 lance (2d4+1)" it is the weapon's magic.
    if clause.to_hit and before.startswith("+") and dice[4] == "+" and clause.to_hit <= int(dice[5]):
        clause.to_hit = None
    return clause


def _to_hit(words: str) -> int | None:
    found = _TO_HIT.search(re.sub(r"\([^()]{30,}\)?", "", words))
    return int(found[1]) if found else None


def _as_dice(spread: re.Match[str]) -> str:
    """The oldest books give damage as 2-8."""
    low, high = int(spread[1]), int(spread[2])
    if not 0 < low < high or high == 20 < low + 10:
        return spread[0]
    is_multiple = high % low == 0 and (high, low) not in ((4, 2), (6, 3))  # nobody rolls 3d2
    return f"{low}d{high // low}" if is_multiple else f"1d{high - low + 1}+{low - 1}"
