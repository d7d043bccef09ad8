"""Where each labelled field of a stat line starts and ends. `stat_line` reads their values."""

import re
from typing import NamedTuple

LIFE = r"Health|Stamina|Vitality|Endurance|Grit|Guard(?=:)|GD|Res|Life"  # what other games have for hit points
_LABELS = {
    "aac": r"AAC|Ascending AC|Armou?r Defen[cs]e|(?-i:AD)(?=: [0-9])",
    "ac": r"AC|Armou?r Class(?:: AC)?|Def(?:en[cs]e)?(?=:? (?:[0-9]|as |none|unarm|leather|chain|plate))",
    "hd": r"HD(?:(?:/[a-z]{2,5})+(?=:))?|Hit[- ]Dic?e",
    "level": r"LVL?|Level(?=:? [0-9]+\W+(?:Def|Armou?r|A[CV]|Morale|ML)|: [0-9]+(?:,|$| \([0-9]+ ?HP))",
    "hp": r"HP|Hit[- ]Points|Hit Point Max(?:imum)?|Hit Protection",
    "life": rf"(?:{LIFE})(?=:? [0-9])",
    "armor": r"Armou?r(?: Value)?|(?-i:AV)(?=:? [0-9])",
    "thac0": r"THAC[0O]",
    "bonus": r"BAB|BHB|AB|(?:Attack|Hit) Bonus|To[- ]Hit",
    "attacks": r"# ?(?:(?:of )?Attacks|ATT?)|(?:No\.|Number)(?: of)? Attacks"
    r"|(?:Full )?Attacks?(?!/Dam)(?: Di[c]?e(?=:)| Forms?)?"
    r"|Att|Atks?|(?-i:AT)",
    "damage": r"(?:Attacks?/)?Damage(?! Immun| Resist| Vulner| Reduc)(?:(?:/| per | from )Attacks?| Di[c]?e)?"
    r"|Dmg(?:[/\\]Attacks?)?|Dam|(?-i:D)(?=: \w|:? [0-9d])",
    "critical": r"Crit(?:ical)?",
    "morale": r"MR?L|Morale|Mor(?=:? [0-9])",
    "other": r"Init|Int(?=:? [0-9])|MV|MOV|Move(?:ment)?|Speed|SV|Saves?(?: As)?(?! v[se])|Saving Throws?|Alignment|XP"
    r"|Challenge(?: Level)?(?=[:/])|(?-i:CL|HDE)(?=/XP)|Level/X\.?P|Encounter(?:s|ed)(?=:? [0-9d])"
    r"|(?:Strength|Dexterity|Willpower|Initiative)(?=:? [+-]?[0-9])|Base At(?:tac)?k(?:/Grapple)?"
    r"|(?-i:AL|NA|TT|SZ|SA|SD|SP(?=:? [a-zA-Z])|Act(?= [0-9]))"
    r"|No\. Appearing|No\. Enc\b\.?|Hoard Class|Number Appearing|Treasure(?: Type)?"
    r"|(?:Size|Frequency|Rarity|Intelligence|Magic Resistance|No\. Encountered)(?=:)|(?-i:Spec|Shock)"
    r"|Special(?: Attacks?| Defen[cs]es?)?|STR|DEX|WILL?(?=:? [0-9])|CHA",
}
# These may follow their number,
_UNITS = "HP|HD|Hit Dic?e(?=[,;.)]|$)|Armou?r|STR|DEX|WILL?|CHA|Health|Stamina|Grit|GD|Res"
_OWN_UNIT = r"(?<= )(?-i:[A-Z]{3})(?=, [0-9a-z])"  # and so may any game's own, as in "7 STA, 12 LUK, claws (d6)"
_DICE_FIRST = (
    r"(?:[0-9]{1,2} ?[+-][0-9]{1,2}\**|1/[2348]|½|[0-9]{1,2}\*+|[0-9]?\.5)(?= ?HD\b(?! ?[:=]? ?[0-9]))"  # "2+1 HD"
)
_UNIT_KEYS = {
    "hp": "hp",
    "hd": "hd",
    "hit die": "hd",
    "hit dice": "hd",
    "armor": "armor",
    "armour": "armor",
    "ac": "ac",
    "ml": "morale",
    "morale": "morale",
} | dict.fromkeys(("health", "stamina", "grit", "gd", "res"), "life")
_LABEL = re.compile(
    rf"(?<![\w#])(?<![a-z]-)(?:(?P<first>(?<!\(\+)(?<!, \+)(?:{_DICE_FIRST}|[0-9]{{1,9}})"
    r"|d[0-9]{1,2}(?= (?:STR|DEX|WIL)\b(?:,|$))) ?"
    rf"(?P<unit>{_UNITS}|(?<![+-][0-9] )(?:AC|ML|Morale)(?=[,;.]|$)|(?P<own>{_OWN_UNIT}))\b"
    rf"(?!/r| ?[:=] ?[0-9]| ?[0-9]+(?![0-9]| ?(?:{_UNITS})\b)| Class)|(?:"
    + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
    + r")(?![^\W\d½¼])\.?(?: ?(?:::|[:=])|[-–—](?= ))? ?)",
    re.I,
)
_BY_SIZE = re.compile(r"(?:XP|Sav)[\w ]*: [0-9]+\*? ?HD\b", re.I)  # "XP: 2 HD 75, 3 HD 145"
_OWN_NUMBER = re.compile(r"[0-9][0-9d+/-]{0,20}")
SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "‑": "-", "½": "1/2", "¼": "1/4", "⁄": "/", "·": ",", "•": ","}
)
ARMOR_WORDS = re.compile(
    r"(?:as |like )?(?:none|unarmou?red|leather|chain(?: ?mail)?|plate(?: ?mail)?)(?: (?:and|\+|&) shield)?", re.I
)


class Field(NamedTuple):
    key: str
    start: int
    value: str
    rest: str = ""  # what follows a field whose number comes first


def fields_in(text: str) -> list[Field]:
    """Each label with the text up to the next. Words inside brackets are no labels, hit points aside."""
    labels = _labels_in(text)
    fields: list[Field] = []
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=False):
        following = text[label.end() : end].translate(SPELLINGS)
        if label["first"]:
            # Such lines open with what their game has for hit points.
            key = _UNIT_KEYS.get(label["unit"].lower(), "life" if label["own"] and not fields else "other")
            fields.append(Field(key, label.start(), label["first"].translate(SPELLINGS), following))
        else:
            fields.append(Field(label.lastgroup or "other", label.start(), following))
    return fields


def _labels_in(text: str) -> list[re.Match[str]]:
    labels: list[re.Match[str]] = []
    at = 0
    while label := _LABEL.search(text, at):
        at = label.end()
        if not label["first"] and (own := _OWN_NUMBER.match(text, at)):
            at = own.end()  # the 2 of "HD 2 Armor 1" is not the Armor's
        if labels and label["attacks"] and labels[-1]["attacks"] and labels[-1].end() == label.start():
            continue  # "Atk attack (1d8)" names a weapon
        is_hit_dice = label["hd"] or (label["unit"] or "").upper() == "HD"
        if labels and is_hit_dice and ":" in labels[-1][0] and _BY_SIZE.match(text, labels[-1].start()):
            continue
        if labels and not label["first"] and _is_only_word(labels[-1], label):
            continue
        inside = text.rfind("(", 0, label.start()) > text.rfind(")", 0, label.start())
        if (
            not inside
            or not labels
            or (label["hp"] and text[label.end() : label.end() + 1].isdigit())
            or label["unit"]
            or text.rfind("(", 0, label.start()) < labels[0].start()
        ):
            labels.append(label)
    return labels


def opens_with_field(text: str) -> bool:
    return any(not field.start for field in fields_in(text[:60]))


def _is_only_word(before: re.Match[str], label: re.Match[str]) -> bool:
    """The "damage" of "bite for 1d6 damage" is no label, and nor is the "AC" of "Damage: 1d4 if the AC is beaten"."""
    text = label.string
    if ":" in label[0] or text[: label.start()].endswith((", ", "; ", "| ")):
        return False
    is_common_word = label[0][0].islower() and label.lastgroup in ("attacks", "damage", "armor")
    if is_common_word and before.lastgroup in ("other", "critical"):
        return True
    has_value = re.match(r"[-+−–]?d?[0-9½]", text[label.end() :]) or ARMOR_WORDS.match(text, label.end())
    if before.lastgroup in ("attacks", "damage"):
        is_in_sentence = ":" in before[0] or label[0][0].islower()
    else:
        is_in_sentence = label[0][0].islower() and (label["damage"] is not None or text[label.start() - 2].isalpha())
    return is_in_sentence and not has_value and not before[0][0].islower() and text[label.start() - 2] not in ".)"
