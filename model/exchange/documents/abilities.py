"""A monster's words: its description, its special abilities, and attacks that stand apart from its numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from panfire.model.core.monster import Monster, MonsterAbility
from panfire.model.core.words import folded, plural
from panfire.model.exchange.documents.attacks import (
    Routine,
    attack_in_sentence,
    left_over,
    listed_attacks,
    repeated,
    weapons,
    within_limits,
)
from panfire.model.exchange.documents.clauses import DAMAGE
from panfire.model.exchange.documents.labels import RULE, is_field_name, only_describes, part_named
from panfire.model.exchange.documents.passages import ANGLED, Passage
from panfire.model.exchange.documents.remarks import NOTHING, UNNAMED_ABILITY, WORD, among_stats, trait, unwrapped
from panfire.model.exchange.documents.stat_blocks import BARE_FIELD
from panfire.model.exchange.findings import quoted
from panfire.model.exchange.markers import mark
from panfire.model.exchange.stat_fields import fields_in
from panfire.model.exchange.titles import Caption

_NAMED = re.compile(r"([^\W_][^:.!?]{0,50}?(?: \([^()]{1,60}\))?)(:|\.| [–—-]) (\S.*)", re.S)
_TITLED = re.compile(r"[A-Z0-9][^ ]*(?: (?:[A-Z][^ ]*|of|the|by|in|and|to|for|from|an?|on|with)){0,4} ?")
_NAME_WORDS = 6
AFTER_NAME = re.compile(r"^(?:[ .:—]|[–-](?![0-9]))+")  # the minus of "-1 to hit" is none
POINTER = re.compile(r"See (?:main entry|above)\.?")  # to the abilities that a family of monsters shares
_SUBJECT = re.compile(r"(?:It|Its|They|He|She|The|An?)\b")
_BARE_ROLL = re.compile(r"d20 to hit\b", re.I)  # a button that repeats its attacks
_CARRIED = re.compile(r"(?:weapons?|arms|equipment|gear): (.*)", re.I)
_WIELDED = re.compile(r"(?i:melee|ranged|missiles?)(?i: attacks?| weapons?)?(?:: | (?=[a-z0-9]))(?!.*Hit:)(.*d[0-9].*)")
# It has no dice, but still a bonus to hit.
_FIXED_BLOW = re.compile(r"(?:Hit:|\bvs\. [A-Z]{2}:) [0-9]+ (?:\w+ )?damage")
_MULTIATTACK = re.compile(r"^multi-?at|^at\w+ m[uú]ltiple", re.I)  # as several languages spell it
_NOTED = re.compile(r"notes?: ", re.I)
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?])(?<!vs\.) (?=[A-Z])")
_TO_HIT = re.compile(
    r"(?<![0-9])([+-][0-9]{1,2})(?= to hit| a\w? \w+,|, [Rr](?:each|ange)|(?: \(|, )[0-9]*d[0-9]| vs\b)"
    r"|(?:(?i:to[- ]hit|attack(?: roll| bonus)?):?|(?<=[a-z]) ?:) ([+-][0-9]{1,2})\b"
)


def described(
    monster: Monster, above: Sequence[Passage], within: Sequence[Caption], below: Sequence[Passage], doubts: list[str]
) -> Monster:
    """`within` are the lines of its numbers."""
    abilities = [ability for line in unwrapped(within) for ability in among_stats(line)]
    notes: list[list[Passage]] = [[], []]
    own_names = folded(monster.name), plural(folded(monster.name))
    has_list = any(one.part == "abilities" and not one.is_label for one in below)
    for is_below, run in enumerate((above, below)):
        for before, one in pairwise([Passage(""), *run]):
            if monster.attacks and one.part == "attacks" and _BARE_ROLL.match(one.text.partition(": ")[2]):
                continue
            ability, rest = _sorted(one, bool(is_below))
            if ability and folded(ability.name) in own_names:
                ability, rest = None, one.text  # "Goblins. Small and sly, they…"
            if ability:
                abilities.append(ability)
            if ability and _is_guess(one, before, has_list):
                doubts.append(f"has the ability {quoted(ability.name)}, which may only be part of its description.")
            if rest and not (one.is_label and one.part in ("attacks", "abilities") and part_named(rest.rstrip(")"))):
                notes[is_below].append(replace(one, text=rest))
    passed = (_named(one) for one in below if one.part in ("notes", "other") and not one.is_heading)
    if not abilities and (named := next(filter(None, passed), None)):
        doubts.append(f"has no abilities, since {quoted(named.name)} states no rule and stays in its notes.")
    explained = {one.name for one in abilities if not POINTER.fullmatch(one.text)}
    abilities = [one for one in abilities if not (POINTER.fullmatch(one.text) and explained >= {*one.name.split("; ")})]
    routine = _routine(monster, within, [*above, *below], below, doubts)
    multiattack = next((one.text for one in abilities if _MULTIATTACK.search(one.name)), "")
    # "+ poison" says nothing new beside an ability that explains the poison.
    told = folded(" ".join(f"{one.name} {one.text}" for one in abilities))
    effects = (*monster.abilities, *routine.effects)
    abilities += [one for one in effects if folded(one.text.split()[-1])[:5] not in told]
    stats = "\n".join(line.text for line in within if line.text)
    first, second = ("\n".join(one.written for one in run).strip() for run in notes)
    return replace(
        monster,
        attacks=tuple(repeated([*monster.attacks, *dict.fromkeys(routine.attacks)], multiattack, doubts)),
        attack_bonus=routine.to_hit if monster.attack_bonus is None else monster.attack_bonus,
        abilities=tuple(dict.fromkeys(abilities)),
        notes="\n\n".join(filter(None, (first, second, stats))),
    )


def _sorted(one: Passage, is_below: bool) -> tuple[MonsterAbility | None, str]:
    """The ability that it states, and what is left for the notes."""
    is_stated = is_below or one.is_bullet or one.part in ("abilities", "attacks")
    is_apart = one.is_heading and one.part != "abilities"
    if one.is_label or is_apart or one.part == "aside" or _WIELDED.match(one.text) or not is_stated:
        return None, one.text
    ability = _named(one) or trait(one.text)
    if one.part == "attacks" and not one.text.endswith(".") and DAMAGE.search(one.text) and one.text.count(" ") < 8:
        return None, one.text  # only a weapon
    if ability and (one.part not in ("notes", "other") or RULE.search(one.text)):
        return ability, ""
    noted = _NOTED.match(one.text)
    if noted and RULE.search(one.text) and (inner := _named(Passage(one.text[noted.end() :]))):
        return inner, ""  # "Notes: Cold Blood: It is immune to frost."
    if one.part == "attacks" or _is_field(one.text) or (not noted and only_describes(one.lead.rstrip(":"), one.text)):
        return None, one.text
    if one.part == "abilities" or (one.is_bullet and one.is_only_name and one.part == "main" and is_below):
        if NOTHING.fullmatch(one.text) or not WORD.search(one.text) or is_field_name(one.text.rstrip(":")):
            return None, one.text
        if one.text.count(" ") < 3 and one.text[0].isupper() and not one.text.endswith(":"):
            return MonsterAbility(one.text.rstrip("."), ""), ""
        if one.is_bullet:
            return MonsterAbility(UNNAMED_ABILITY, one.text), ""
    # What leads up to the first sentence that states a rule is description.
    sentences = _SENTENCE_END.split(one.text) if " " in one.text else []
    first = next((at for at, sentence in enumerate(sentences) if RULE.search(sentence)), None)
    if first is None:
        return None, one.text
    label = _NAMED.fullmatch(one.text)
    rule = label[3] if label and label[2] == ":" and not first else " ".join(sentences[first:])
    return MonsterAbility(UNNAMED_ABILITY, rule), " ".join(sentences[:first])


def _is_field(text: str) -> bool:
    label = _NAMED.fullmatch(text)
    is_labelled = label and label[2] == ":" and not re.fullmatch("combat|tactics|notes?|description", label[1], re.I)
    return bool(is_labelled or BARE_FIELD.match(text) or " | " in text)


def _is_guess(one: Passage, before: Passage, has_list: bool) -> bool:
    """It is under an unknown heading. Or it states no rule, and follows a description's field or is off the list."""
    if one.part != "main":
        return one.part == "other"
    label, colon, words = before.text.partition(": ")
    is_after_field = bool(colon) and only_describes(label, words) and not BARE_FIELD.match(f"{label} :")
    is_labelled = re.match(r"[^.]{1,50}: ", one.text) is not None
    return is_labelled and (is_after_field or has_list) and not RULE.search(one.text)


def _named(one: Passage) -> MonsterAbility | None:
    if angled := ANGLED.fullmatch(one.text):
        return MonsterAbility(angled[1], angled[2])
    # In a list of abilities, "**Regenerate** heals 2 hp" needs no stop after its name.
    follows = r" \S" if one.part == "abilities" else r" [^a-z]"
    if one.lead and re.match(rf"{re.escape(one.lead)}(?:(?<=[.:]) \S|[.:] \S|{follows})", one.text):
        name, text = one.lead.rstrip(" .:"), AFTER_NAME.sub("", one.text[len(one.lead) :])
    elif (named := _NAMED.fullmatch(one.text)) and len(named[1].partition("(")[0].split()) <= _name_words(one, named):
        name, text = named[1], named[3]
        is_short_bullet = one.is_bullet and not _SUBJECT.match(name)
        if named[2] == "." and not (_TITLED.fullmatch(name.partition("(")[0]) or is_short_bullet):
            return None
    else:
        return None
    if part_named(name) == "abilities" and not re.match(r"(?i)str\b|[-+0-9]", text) and not NOTHING.fullmatch(text):
        # "Abilities: Smoulder: It sets straw alight."
        inner = _NAMED.fullmatch(text)
        is_named = inner and inner[2] != "." and _TITLED.fullmatch(inner[1])
        return MonsterAbility(inner[1], inner[3]) if inner and is_named else MonsterAbility(name, text)
    is_listed = one.is_bullet or one.part == "abilities"
    says_something = is_listed or text.endswith(".") or text.count(" ") > 3 or name.lower().startswith("special")
    has_words = WORD.search(text) or (one.is_bullet and one.lead and text.endswith("."))
    # "Speed" is a field, unless it stands among abilities and is written as they are.
    has_stop = one.text.startswith(f"{name}.")
    is_one_of_them = one.part == "abilities" and (has_stop or one.is_bullet) and text.endswith(".")
    describes = only_describes(name, text, has_stop) and not is_one_of_them
    is_field = describes or not name[1:] or re.match(r"str:? [0-9]", text, re.I)
    says_something = says_something or (RULE.search(name) is not None and not fields_in(name))
    is_ability = says_something and has_words and not is_field
    return MonsterAbility(name, text) if is_ability and not NOTHING.fullmatch(text) else None


def _name_words(one: Passage, named: re.Match[str]) -> int:
    """How many its name may have."""
    if named[2] == ":":
        return _NAME_WORDS * 2 if one.is_bullet and one.part in ("abilities", "attacks") else _NAME_WORDS
    return _NAME_WORDS if _TITLED.fullmatch(named[1]) else 3


def _routine(
    monster: Monster, within: Sequence[Caption], every: Sequence[Passage], below: Sequence[Passage], doubts: list[str]
) -> Routine:
    """The weapons that its numbers did not give."""
    texts = [*(mark(line).text for line in within), *(one.text for one in below if one.part != "aside")]
    routine = weapons(", ".join(found[1] for text in texts if (found := _WIELDED.fullmatch(text))), doubts)
    if not monster.attacks and not routine.attacks:
        routine = _in_passages(every, doubts)
    if not monster.attacks and not routine.attacks:
        carried = ", ".join(found[1] for text in texts if (found := _CARRIED.fullmatch(text)))
        routine = weapons(carried, [], is_labelled=False)
    own = {(one.dice, one.sides, folded(one.name)) for one in monster.attacks}
    new = [one for one in routine.attacks if (one.dice, one.sides, folded(one.name)) not in own]
    return replace(routine, attacks=list(within_limits(new, doubts)))


def _in_passages(every: Sequence[Passage], doubts: list[str]) -> Routine:
    routine, has_list = Routine(), any(one.part == "attacks" for one in every)
    for one in every:
        if one.is_heading and routine.attacks and one.part != "attacks":
            break  # past the heading that ends its attacks, one may be anybody's
        is_listed = one.part == "attacks"
        # Beside a list of actions, a trait or a reaction that deals damage is no weapon.
        if one.is_label or one.part == "aside" or (has_list and not is_listed and " to hit" not in one.text):
            continue
        ability, label = _named(one), _NAMED.fullmatch(one.text) if is_listed else None
        name, text = (ability.name, ability.text) if ability else (label[1], label[3]) if label else ("", one.text)
        if is_listed and (listed := listed_attacks(name, text, doubts)).attacks:
            routine.effects += listed.effects
        else:
            attack = attack_in_sentence(name, text, is_listed, doubts)
            listed = Routine([attack] if attack else [])
        if (listed.attacks or (is_listed and _FIXED_BLOW.search(one.text))) and routine.to_hit is None:
            to_hit = _TO_HIT.search(one.text)
            routine.to_hit = int(to_hit[1] or to_hit[2]) if to_hit else listed.to_hit
        routine.attacks += listed.attacks
        if is_listed and not listed.attacks and not ability and (dice := DAMAGE.search(text)):
            doubts.append(left_over(dice[0]))
    return routine
