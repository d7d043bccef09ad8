"""The abilities among a monster's numbers: "Special: hug", immunities, and remarks at the end of a stat line."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from panfire.model.core.monster import MonsterAbility
from panfire.model.exchange.documents.labels import RULE, is_field_name, only_describes
from panfire.model.exchange.documents.stat_blocks import BARE_FIELD
from panfire.model.exchange.stat_fields import Field, fields_in, opens_with_field
from panfire.model.exchange.titles import Caption

UNNAMED_ABILITY = "Special"
WORD = re.compile(r"\b[^\W\d]{2,}\b")
NOTHING = re.compile(r"(?:nil|none|no|n/a|true|false|see below|\[?SB\]?|[-–—])\.?(?: \(.*)?", re.I)

_REMARK = re.compile(
    r"(?:; (?=[A-Za-z]{4}|[a-z]{3} |[-+][0-9] [a-z])|(?<!vs)\. (?=[A-Z][a-z])|\): (?=[a-z]{3})"
    r"|, (?=(?i:immun|resist|vulnerab|regenerat|spells:|casts |can |only )))(.+)"
)
_CELL = re.compile(r"[A-Za-z]{4}|[-+][0-9] [a-z]")
_NAMED = re.compile(r"([A-Z][A-Za-z' -]{2,30}(?: \([^()]{1,20}\))?): (\S.*)")
_WEAPON = re.compile(r"(?:[A-Za-z/]+ ){1,5}(?:/?[0-9]*d[0-9]++(?:[+-][0-9]++)?)++[;,. ]*$|[^;(]{1,40}\([0-9]*d[0-9]")
_ARMS = re.compile(r"melee|ranged|missiles?|weapons?|name", re.I)
_NEXT_FIELD = re.compile(r"[A-Z][\w/]*: [0-9]|(?<=, )(?:(?:MV|ML|XP|SV|NA) [0-9A-Z]|AL [LNC])")
_AFTER_NUMBER = re.compile(r"[0-9]+ ((?:[A-Z]|1/2 )\S* .{10,})")  # "ML 12 Takes no harm from fire."
# "Special: hug", "SA surprise", or "…XP 50. Cold blood: It cannot freeze." at the end of the numbers.
_AMONG_STATS = re.compile(
    r"(?:\b(?:(?:Special|SPECIAL)(?: \w+)?(?::| ?[—–])|Special (?:Attack|Defen[cs]e)s? |(?:S[ADP]|Spec):?(?= [\w+-]))"
    r"|(?<=\. )(?<!No\. )(?P<name>[A-Z][a-z' -]{2,30}):(?= )) ?"
)
# These name an ability, however few its words.
_TRAIT = re.compile(
    r"((?:(?:damage|condition|magic) )?(?:immun|resist|vulnerab|weakness)\w*(?: to)?|spells?|powers?)(:| ::| )", re.I
)


def trait(text: str) -> MonsterAbility | None:
    """From "Immunities: poison", or the same with no colon."""
    found = _TRAIT.match(text)
    if not found or not (":" in found[2] or BARE_FIELD.match(text)):
        return None
    words = text[found.end() :].strip(" :")
    is_something = re.search(r"[^\W0]", words) and not NOTHING.fullmatch(words) and words.lower() != "standard"
    return MonsterAbility(found[1], words) if is_something else None


def unwrapped(lines: Sequence[Caption]) -> list[str]:
    texts: list[str] = []
    for line in lines:
        runs_on = line.text[:1].islower() and not re.match(r"[\w ]{1,30}: ", line.text)
        if texts and texts[-1] and (runs_on or texts[-1].endswith(" NA")):
            texts[-1] += f" {line.text}"
        else:
            texts.append(line.text)
    return texts


def among_stats(text: str) -> Iterator[MonsterAbility]:
    text = text.removeprefix("- ")
    labels = list(_AMONG_STATS.finditer(text))
    fields = fields_in(text[: labels[0].start() if labels else None])
    if whole := trait(text) or (not labels and _own_line(text, fields)):
        yield whole
        return
    for field in fields:
        yield from _remarks(field)
    for label, following in pairwise([*labels, None]):
        assert label
        name, words = label["name"] or UNNAMED_ABILITY, text[label.end() : following.start() if following else None]
        # A semicolon may be the abilities' own.
        ends = [
            one.start
            for one in fields_in(words)
            if words[: one.start].endswith(("; ", "| ")) or _NEXT_FIELD.match(words, one.start)
        ]
        ends += [shouted.start() for shouted in re.finditer(r" [A-Z][A-Z. /]{3,30}: ", words)]
        words = words[: min(ends, default=None)].strip(" ,;|")
        is_field = label["name"] and opens_with_field(name)
        if WORD.search(words) and not (is_field or NOTHING.fullmatch(words) or only_describes(name, words)):
            yield MonsterAbility(name, words)


def _own_line(text: str, fields: Sequence[Field]) -> MonsterAbility | None:
    """Such as "Poison: save or die", between two fields."""
    named = _NAMED.fullmatch(text)
    has_numbers = any(one.key != "other" and one.value[:1].isdigit() for one in fields)
    if not named or has_numbers or any(one.start < named.start(2) for one in fields):
        return None
    is_field = is_field_name(named[1]) or _ARMS.fullmatch(named[1]) or NOTHING.fullmatch(named[2])
    return MonsterAbility(named[1], named[2]) if not is_field and RULE.search(text) and WORD.search(named[2]) else None


def _remarks(field: Field) -> Iterator[MonsterAbility]:
    """ "MV 9; immune to fire" and "HP 4 | Flies" have no label at all."""
    value, *cells = re.split(r" \| (?![^()]*\))", field.value) if field.key not in ("attacks", "damage") else [""]
    remarks = [cell for cell in cells if _CELL.match(cell)]
    if field.key == "morale" and (run_on := _AFTER_NUMBER.match(value)) and RULE.search(run_on[1]):
        remarks.insert(0, run_on[1])
    elif field.key != "critical" and (found := _REMARK.search(value)):
        is_in_brackets = "(" in value[: found.start()].rpartition(")")[2]
        if not is_in_brackets and (found[0][0] != "." or RULE.search(found[1])):
            remarks.insert(0, found[1])
    for remark in remarks:
        words = remark.strip(" ,;|")
        words = words if "(" in words else words.removesuffix(")")
        if named := trait(words):
            yield named
        elif labelled := _NAMED.fullmatch(words):
            if not is_field_name(labelled[1]) and " " in labelled[2] and not _WEAPON.match(labelled[2]):
                yield MonsterAbility(labelled[1], labelled[2])
        elif not (re.search(r":(?![0-9])", words) or _WEAPON.match(words) or BARE_FIELD.match(words)):
            yield MonsterAbility(UNNAMED_ABILITY, words)
