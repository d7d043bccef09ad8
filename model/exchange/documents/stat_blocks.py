"""Where a monster's numbers stand: in a run of lines, in a grid or in YAML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from panfire.model.exchange.documents.clauses import DAMAGE
from panfire.model.exchange.documents.labels import part_named
from panfire.model.exchange.markers import mark
from panfire.model.exchange.stat_fields import LIFE, Field, fields_in
from panfire.model.exchange.titles import Caption

VITAL = re.compile(
    r"(?<![a-z])(?:A?AC|HD|HP|THAC0|Armou?r Class|Hit[- ]Dic?e|Hit[- ]Points"
    r"|Hit Protection|(?:Lvl?|Level):? [0-9]+\W+(?:Def\w*|Armou?r))(?![a-z])",
    re.I,
)
# With the words that are a monster's only beside a weapon's dice.
MAY_BE_VITAL = re.compile(
    rf"{VITAL.pattern}|\b(?:{LIFE}|Level):? [0-9]|[0-9] (?:{LIFE})\b|\bArmou?r\b|[0-9] (?-i:[A-Z]{{3}}),", re.I
)
OTHER_FIELD = re.compile(
    r"(?:climate|terrain|frequency|organi[sz]ation|activity|diet|intelligence|treasure|size|magic resistance"
    r"|special|alignment|species|behaviou?r|habitat|weight)\b",
    re.I,
)
# Fields that some books write with no colon, and ability scores, in two rows or one to a line.
BARE_FIELD = re.compile(
    r"(?:(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)|Senses|Languages|Skills|Challenge|CR|Type"
    r"|Encounters|Behaviou?r|Speech|Possessions|Sources?|Page|Proficiency Bonus)\.? (?:[0-9A-Z+—:].*|.*(?:[^.]|ft\.)$)"
    r"|(?:(?:[A-Z]{3}|[0-9]+ \([-+−–]?[0-9]+\))(?: \| ?| |$)){3,6}$"
    r"|(?:STR|DEX|CON|INT|WIS|CHA|[0-9]+ \([-+−–][0-9]+\))$|(?:CON|INT|WIS) [0-9]+ \([-+−–]?[0-9]+\)$"
)
NAME_WORDS = 8
_LABELLED = re.compile(r"(?!Name:)[^:]{1,30}: ?\S")
_SPECIAL = re.compile(r"special|critical(?!:? [0-9])", re.I)
_LEADS_IN = re.compile(r"(?:\b(?:ha[sd]|have|is|are|with|of|an?|as|by|at|to|and|gains?|has an?)|[:.] An?) $")
# "DF +1, AR 1" is no name.
_UNKNOWN_FIELDS = re.compile(
    r"(?:(?:[A-Z]{1,4}|Level|Size|Init\w*):? [+-]?[0-9/]++[,;| ]*+|[A-Z][a-z]{1,2} [+-][0-9],? ?)+"
)
_WEAPON = re.compile(
    r"[A-Za-z][A-Za-z' -]{1,30} \([0-9]?d[0-9]+(?:\+\w+)?[,) ]|[0-9]?[dD][0-9]+(?: [A-Za-z'-]+){1,2}(?: \(.*\))?\.?$"
    r"|[A-Z][a-z]+(?: [a-z]+){0,2} [0-9]?d[0-9]+(?:\+[0-9])?$"
)
_ARMED = re.compile(r"\([0-9]?d[0-9]|, (?:[a-z]+ ){1,2}[0-9]?d[0-9]+(?:[+-][0-9])?(?:,|\.?$)")  # "(d8)" or ", beak d8"
_SMALL_WORDS = re.compile(r"\b(?:the|of|is|are|will|be|has|have|can|who|which|that|there|it|every|having)\b")
_UNFINISHED = (",", ";", "×", " x", " or", ":", " Spec", " Atk", " Att", " AC", " ML", " MV", " NA", " THAC0")
_ONCE = {"ac", "hd", "hp"}  # a second of these belongs to the next monster
_SIZES = {"life", "level"}  # which may stand for hit points
_STAT_LINE_LIMIT = 2_000


@dataclass
class StatBlock:
    start: int  # the index of its first line
    end: int  # and of its last
    name: str = ""  # if it carries its own
    stats: str = ""
    keys: set[str] = field(default_factory=set)
    line: int = 0  # for messages
    has_own_name: bool = False  # from a field, so that it is no passing mention
    is_whole_note: bool = False  # as its front matter shows

    def add(self, at: int, text: str, keys: set[str], joint: str) -> None:
        self.stats = f"{self.stats.rstrip(',') if joint == ', ' else self.stats}{joint}{text}".lstrip(", ")
        self.keys |= keys
        self.end = at

    @property
    def is_unfinished(self) -> bool:
        return self.stats.count("(") > self.stats.count(")") or self.stats.endswith(_UNFINISHED)

    @property
    def is_monster(self) -> bool:
        """False for prose that only mentions a number or two."""
        fields = fields_in(self.stats)
        numbered = {one.key for one in fields if re.match(r"[-+]?[0-9]", one.value)}
        is_armed = _ARMED.search(self.stats) is not None
        is_guarded = bool(self.keys & {"ac", "aac", "armor"})
        if "level" in numbered and not is_guarded:
            return False  # a class's table of levels
        if re.search(r"\bHP:? [0-9]+ ?/ ?[0-9]", self.stats, re.I) and not self.keys & {"morale", "attacks", "damage"}:
            return is_armed  # "HP 14/20" keeps count of a player's wounds
        is_worded = len(_SMALL_WORDS.findall(re.sub(r"\([^()]*\)", "", self.stats))) > 2
        if is_worded and not numbered & {"ac", "aac", "armor"} and not re.search(r"(?:HD|HP|Hit \w+):", self.stats):
            return False  # "One in ten is a leader of 3 HD, who…"
        if "level" in numbered and (DAMAGE.search(self.stats) or self.keys & {"attacks", "morale"}):
            return True
        if "life" in numbered and not numbered & {"hd", "hp"}:
            return len(fields) > 2 and not is_worded and DAMAGE.search(self.stats) is not None
        if numbered & {"hd", "hp"}:
            return is_guarded or is_armed or bool(self.keys & {"attacks", "damage", "morale"}) or len(numbered) > 1
        if numbered & {"ac", "thac0"} and self.keys & {"hd", "attacks"}:
            return True
        return "armor" in numbered and "hd" in self.keys


def _opening(text: str) -> tuple[str, list[Field]]:
    """What stands before a line's first field, and its fields; none if it reads as prose."""
    fields = fields_in(text) if len(text) <= _STAT_LINE_LIMIT else []
    # A name may hold a label's word: "Animated Armor", "Attack Dog".
    while fields and not re.match(r"[-+]?[0-9d]|as \w", fields[0].value) and fields[0].key not in ("ac", "hd"):
        is_label = not fields[0].start and re.match(r"[^:,]{1,20}: (?!A?AC|HD|HP|[0-9]+ ?H)", text) is not None
        if is_label or not VITAL.search(text, fields[0].start + 1) or text[: fields[0].start].endswith((": ", "(")):
            break
        fields = fields[1:]
    name = text[: fields[0].start].strip(" :,;.([|–—-") if fields else ""
    if fields and (_LEADS_IN.search(text[: fields[0].start]) if name else _is_prose(text, fields)):
        return "", []
    if _UNKNOWN_FIELDS.fullmatch(name):
        return "", [Field("other", 0, name), *fields]
    return (name, fields) if len(name.split()) <= NAME_WORDS else ("", [])


def _is_prose(text: str, fields: Sequence[Field]) -> bool:
    """Such as "Attacks from behind.", and "Special: only silver harms it", which is an ability."""
    has_numbers = sum(one.value[:1].isdigit() for one in fields[1:]) > 1
    if _SPECIAL.match(text):
        return not has_numbers
    first = fields[0]
    if re.match(r"\S+ (?:is|are|means) |[a-z][a-z ]{2,25}: [A-Z].*\.$", first.value):
        return True  # or an ability whose name opens with a label: "Armor plates: They turn blades."
    is_worded = first.value[:1].isalpha() and ":" not in text[:30] and first.key not in _ONCE and not has_numbers
    is_name = text.istitle() and not re.search(r"[0-9]", text)  # "Attack Dog"
    return is_worded and (is_name or (text.endswith(".") and "(" not in text))


def stat_blocks(lines: Sequence[Caption]) -> list[StatBlock]:
    """The runs of lines that give a monster's numbers. Blank lines may part its fields."""
    blocks: list[StatBlock] = []
    block: StatBlock | None = None
    for at, line in enumerate(lines):
        if line.heading and not (block and part_named(line.text) == "main"):
            block = None
        if line.heading or not line.text or (part_named(line.text) == "main" and not line.text.endswith(":")):
            continue
        marked = mark(line)
        text = marked.text if marked.mark else line.text
        name, fields = _opening(text)
        keys = {one.key for one in fields if one.key != "other"}
        is_vital = bool(fields) and VITAL.search(text) is not None
        touches = at > 0 and bool(lines[at - 1].text)
        is_set_off = text.startswith((f"{name} - ", f"{name} – ", f"{name} — ", f"{name}: ")) and _ARMED.search(text)
        is_worded = name and (": " in name or (name.split()[-1].islower() and not is_set_off))
        if block and is_worded and "ac" in block.keys - keys:
            is_vital = False  # "Chief: A 3 HD leader…" is part of a description
        if block and not name and "damage" in [one.key for one in fields[:1]]:
            keys -= {"hd"}  # "Damage: 4d6 (7 HD), 5d6 (9 HD)"
        repeats = bool(block and keys & block.keys & _ONCE)
        if block and repeats and not name and _is_only_name(block, lines, keys):
            # "Ash Hound, 4 HD", above its own Hit Dice.
            block.stats, block.name = block.stats.partition(", ")[2], ""
            block.start, repeats = block.start + 1, False
        if block and len(block.stats) > _STAT_LINE_LIMIT:
            block = None
        if block and marked.mark and not is_vital and DAMAGE.search(text) and block.stats.lower().endswith("attacks:"):
            block = None  # they are listed below
        elif block and touches and not (repeats and is_vital and len(keys) > 1) and block.is_unfinished:
            block.add(at, text, keys, " ")
        elif block and BARE_FIELD.match(text) and not keys:
            continue
        elif block and fields and not name and not repeats:
            block.add(at, text, keys, ", ")
        elif block and block.end == at - 1 and not marked.mark and not repeats and _runs_on(text, name, fields):
            block.add(at, text, keys, " ")
        elif block and not is_vital and _WEAPON.match(text) and _takes_weapon(block, lines, at):
            block.add(at, text, keys, ", ")
        elif is_vital or (fields and not name) or (not block and not touches and _opens_with_name(text, name, fields)):
            blocks.append(block := StatBlock(at, at, name, text[fields[0].start :], keys, line.line))
        elif not _is_other_field(text, touches) and not (block and touches and _goes_on(block, lines[at : at + 4])):
            block = None
    return [block for block in blocks if (VITAL.search(block.stats) or block.keys & _SIZES) and block.is_monster]


def _goes_on(block: StatBlock, lines: Sequence[Caption]) -> bool:
    """Whether its fields go on below some short lines that are not understood, such as "Max. Stride 2"."""
    for line in lines:
        if not line.text or line.heading or len(line.text) > 60 or DAMAGE.search(line.text) or line.text.endswith("."):
            return False
        name, fields = _opening(line.text)
        if keys := {one.key for one in fields if one.key != "other" and not name}:
            return keys.isdisjoint(block.keys) and re.search("[0-9]", lines[0].text) is not None
    return False


def _takes_weapon(block: StatBlock, lines: Sequence[Caption], at: int) -> bool:
    """Right below it or, if it has no weapon yet, past one blank line."""
    if "attacks" in block.keys:
        return False
    is_unarmed = not re.search(r"\([0-9]?d[0-9]", block.stats) and "damage" not in block.keys
    is_spaced = block.end == at - 2 and not lines[at - 1].text and not mark(lines[at]).mark
    return block.end == at - 1 or (is_spaced and is_unarmed and not re.search(r"\)[.:] ", lines[at].text))


def _opens_with_name(text: str, name: str, fields: Sequence[Field]) -> bool:
    """As "Imp: Att fork (1d6)" does, above the rest of its numbers."""
    return bool(fields) and fields[0].key in ("attacks", "morale") and text[: fields[0].start] == f"{name}: "


def _is_other_field(text: str, touches: bool) -> bool:
    """One of no interest, such as "% in lair: 30%" or "Size L"."""
    is_terse = touches and 0 < text.count(" ") < 3 and not text.endswith(".") and OTHER_FIELD.match(text)
    return bool(is_terse or (_LABELLED.match(text) and len(text) < 200))


def _is_only_name(block: StatBlock, lines: Sequence[Caption], keys: set[str]) -> bool:
    first = _opening(lines[block.start].text)[1]
    return bool(block.name) and len(first) == 1 and keys & block.keys & _ONCE == {first[0].key}


def _runs_on(text: str, name: str, fields: Sequence[Field]) -> bool:
    """Whether it is the rest of a line that was wrapped."""
    if _LABELLED.match(text) and not VITAL.search(text):
        return False
    if text.startswith(("(", "or ", "and ", "+ ")):
        return True
    return bool(fields) and (not name[0].isupper() or (VITAL.search(text) is not None and ": " not in text))


def is_stat_line(text: str) -> bool:
    return VITAL.search(text) is not None and bool(stat_blocks([Caption(0, text)]))


def has_stats(text: str) -> bool:
    """As `is_stat_line`, but even in the middle of a sentence."""
    if not VITAL.search(text := text[:_STAT_LINE_LIMIT]):
        return False
    return StatBlock(0, 0, stats=text, keys={one.key for one in fields_in(text)}).is_monster
