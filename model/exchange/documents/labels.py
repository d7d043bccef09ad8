"""What a label or a heading in a monster's text says of the words below it."""

import re
from typing import Literal

# "main" is the monster's own text, and "aside" its lore or its loot. "notes" may hold a rule among other things, and
# so may "other", whose heading is not known.
Part = Literal["main", "attacks", "abilities", "aside", "notes", "other"]

# What tells a rule from a description.
RULE = re.compile(
    r"\b(?:sav(?:es?|ing throws?)\b|damage|dmg|hit points?|hp\b|to[- ]hit|attack rolls?|morale|initiative"
    r"|immun|resist|unharmed|unaffected|vulnerab|regenerat|poison|venom|paraly[sz]|petrif|drain|invisib|teleport"
    r"|surpris(?!ingly)|regrow|regains|heals\b|charm|swallow|casts?\b|spell"
    r"|breath weapon|infravision|darkvision|(?:dis)?advantage on|penalty|bonus|checks?\b"
    r"|rounds?\b(?<!a round)|at will|(?:per|a) day|[0-9][- ]in[- ][0-9]|[0-9]% chance"
    r"|(?:only|not) be (?:hit|harmed|hurt)|must \w|(?:silver|magic\w*) weapons?|(?-i:AC|DC|STR|DEX|WIL|CON)\b"
    r"|(?:acts?|attacks?|strikes?) (?:first|last|twice)|(?:ignor|bypass)\w* armou?r|impaired|(?:is|are) enhanced)",
    re.I,
)
_DESCRIBES = re.compile(
    r"(?:physical )?description|appearance|(?:\w+ )?notes?|source(?:s|books?)?|narration|size|(?:\w+ )?type|frequency"
    r"|lair.*|number|wants|diet|habitat"
    r"|terrain|climate|treasure|loot|alignment|languages?|move(?:ment)?|speed|stats|skills|feats|morale|xp|equipment|gear"
    r"|senses|challenge.*|tactics|ecology|behaviou?rs?|society|habitat/society|voice|speech|morality|intelligence|lore"
    r"|history|origins?|background|personality|motiv\w+|goals?|desires?|dislikes|likes|possessions|inventory|rewards?"
    r"|(?:\w+ )?(?:hooks?|seeds?|tips?|ideas?)|encounter(?:s|ed)?|rumou?rs?|environment|organi[sz]ation|variants?"
    r"|activity(?: cycle)?|disposition|demeanou?r|temperament|quirks?|mannerisms?|instincts?|drives?|role-?play\w*"
    r"|looks?|smell|sounds?|tags|credits?|author|art|see also|references?|related|links?|status|inspiration|summary"
    r"|sav(?:es?|ing throws?)(?: as)?|(?:no\.|number) \w+|% in lair|combat|(?:\w+ )?found(?: in| at)?|biomes?|regions?"
    r"|bounty|locations?|rarity|experience|page|player|class|cr|role|quote|secrets?|knows|needs|fears|hates|factions?"
    r"|weight|height|age|space/reach|advancement|level.*|(?:xp|experience) \w+|hoard|drops|harvest\w*|salvage|carries"
    r"|(?:session|day|round|chapter) [0-9]+.*|flavou?r(?: text)?|strategy|names|omens|signs|spoor|allies|relationships"
    r"|category|species|race|family|threat(?: level)?|difficulty|tier|base at\w+(?:/grapple)?|(?:ability )?scores"
    r"|avoids|says|traps?|doors?|exits?|running (?:the|it|them|this)\b.*"
    r"|attributes|fort|str|initiative|proficiency bonus|(?:type|size|cr|initiative) (?:line|text)",
    re.I,
)
# Labels of a description that may as well name an ability, and the words that show it to be one.
_EITHER = re.compile(
    r"(?:\w+ )?(?:hooks?|seeds?|tips?)|voice|speech|smell|sounds?|looks?|fears|hates|weight|age|size|secrets?|needs"
    r"|instincts?|drives?|drops|harvest\w*|omens|signs|allies|quirks?|lair .*|level .*",
    re.I,
)
_IN_PLAY = re.compile(
    r"\b(?:on a hit|to[- ]hit|damage|saves? (?:vs|versus|or|against)|must (?:save|succeed)|saving throw|(?-i:DC) [0-9]"
    r"|(?:morale|(?-i:STR|DEX|CON|WIL|WIS)) (?:check|save|test))",
    re.I,
)
_ATTACKS = r"(?:(?:melee|ranged|combat|natural|basic) )?(?:attacks?|actions?|weapons)(?: (?:&|and) \w+)?"
_ABILITIES = (
    r"(?:(?:special|unique|passive|racial|notable|combat|other) )?(?:abilities|traits|features|powers|qualities)"
    r"(?: (?:&|and) \w+)?|specials?(?: (?:attacks|defen[cs]es|rules|moves))?|reactions|moves|\w+ actions"
)
_MAIN = (
    r"(?:(?:game|combat|monster|core|basic|base|quick|(?-i:[A-Z&/0-9]{2,6}e?|5e)) )?"
    r"(?:stats?|statistics|stat ?block|statline)"
    r"|combat|defen[cs]es?|offen[cs]e|vitals|attributes|(?:ability )?scores|sav(?:es|ing throws)|movement|mechanics"
)
_REMARK = r"(?: \(.*\))?:?"
_PARTS: dict[Part, re.Pattern[str]] = {
    "attacks": re.compile(rf"(?:{_ATTACKS}){_REMARK}", re.I),
    "abilities": re.compile(rf"(?:{_ABILITIES}){_REMARK}", re.I),
    "main": re.compile(rf"(?:{_MAIN}){_REMARK}", re.I),
}
_ABOUT_RULES = re.compile(r"abilit|trait|special|attack|action|immun|resist|weakness|vulnerab|spell|defen[cs]", re.I)
_GENERAL = re.compile(r"combat|description|notes?|overview|summary|at a glance|details|info(?:box)?", re.I)


def part_named(label: str) -> Part | None:
    """Of a line that is only such a label as "Attacks:" or "Special Abilities"."""
    return next((part for part, words in _PARTS.items() if words.fullmatch(label)), None)


def part_under(heading: str) -> Part:
    words = heading.rstrip(":").split()
    if part := part_named(heading):
        return part
    if any(map(_DESCRIBES.fullmatch, (*words[:1], *words[-1:], " ".join(words)))):
        is_mixed = _GENERAL.fullmatch(" ".join(words)) or _ABOUT_RULES.search(heading)
        return "notes" if is_mixed and not heading.lower().startswith("personality") else "aside"
    if is_general(heading):
        return "notes"
    return "main" if _ABOUT_RULES.search(heading) else "other"


def is_general(heading: str) -> bool:
    """Whether any monster might have it, so that it names neither a monster nor an ability."""
    return bool(part_named(heading) or _GENERAL.fullmatch(heading.rstrip(":")))


def is_field_name(words: str) -> bool:
    return bool(_DESCRIBES.fullmatch(words) or part_named(words) or words.lower().startswith("special"))


def only_describes(label: str, text: str, has_stop: bool = False) -> bool:
    """`has_stop` if it is written "Hook.", as abilities are, and not "Hook:"."""
    is_ability = _EITHER.fullmatch(label) and (has_stop or _IN_PLAY.search(text))
    label = label if RULE.search(label) else label.partition(" and ")[0]  # "Habitat and range"
    return bool(_DESCRIBES.fullmatch(label)) and not is_ability
