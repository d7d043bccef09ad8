"""What a weapon's name suggests. Only whole words count: a huge axe is no hug, and a rainbow no bow."""

import re

from panfire.model.core.words import folded
from panfire.model.peril.things import Harm

_BOWS = "(?:long|short|cross|great|war|hand|horse|self)?bow"
_HARMS: dict[Harm, str] = {
    "burning": "fire(?:ball|bolt|brand)?|(?:hell|balle?|wild)fire|flame|flaming|burn|acid(?:ic)?|breath|torch",
    "rending": "bite|biting|claw|talon|jaw|mauling|rake|raking|teeth",
    "piercing": f"(?:long|short|boar)?spear|lance|{_BOWS}|arrow|dagger|sting(?:er)?|horn|beak|gore|goring|tusk|pike"
    "|javelin|dart|rapier|fang",
    "crushing": "(?:great|war)?club|mace|(?:war|sledge)?hammer|fist|slam|tail|(?:quarter)?staff|sling(?:shot)?|rock"
    "|boulder|hoof|hooves|kick|crush|flail|(?:head)?butt|(?:bear)?hug|bludgeon|maul",
    "uncanny": "touch|gaze|drain|wail|curse|cursed|chill",
}
_MISSILES = f"{_BOWS}|sling(?:shot)?|javelin|dart|arrow|boulder|thrown"
_BODY_PARTS = (
    "bite|biting|claw|talon|jaw|teeth|fang|sting(?:er)?|horn|beak|gore|goring|tusk|fist|slam|tail|hoof|hooves|kick"
    "|(?:head)?butt|(?:bear)?hug|touch|gaze|breath|tentacle"
)
# In the singular: "darts" are a supply, as arrows are.
_THROWN = re.compile(r"\b(?:javelin|dart|spear|harpoon|axe|hatchet|knife|dagger|hammer)\b")
_ARMS = re.compile(
    rf"(?:sword|axe|spear|hammer|mail|\b(?:{_BOWS}|dagger|mace|club|flail|rapier|sabre|saber|scimitar|halberd|pike"
    r"|lance|javelin|sling|quarterstaff|armou?r|hauberk|gambeson|brigandine|breastplate|cuirass))s?$"
)


def _has(words: str, name: str) -> bool:
    return bool(re.search(rf"(?<![a-z])(?:{words})(?:e?s|ing)?(?![a-z])", folded(name)))


def is_natural(name: str) -> bool:
    return _has(_BODY_PARTS, name)


def harm_of(name: str) -> Harm:
    return next((harm for harm, words in _HARMS.items() if _has(words, name)), "cutting")


def is_missile(name: str) -> bool:
    return _has(_MISSILES, name)


def ammunition_for(name: str) -> str:
    """Empty for a weapon that needs none, or only a stone from the road."""
    return "Bolts" if _has("crossbow|arbalest", name) else "Arrows" if _has(_BOWS, name) else ""


def is_thrown(name: str) -> bool:
    """Whether a missile weapon is itself the missile."""
    return bool(_THROWN.search(folded(name))) and not _has(f"{_BOWS}|sling|thrower|gun", name)


def sounds_like_arms(name: str) -> bool:
    """The last word decides: a short sword does, and a sword belt does not."""
    return bool(_ARMS.search(folded(name).strip(" .")))
