"""A spell's words where a count comes to 1: "Up to [dice] animals gain speech" as "… animal gains speech".

Only words that are listed here change. Where a verb would have to agree and is not known, the plural stays.
"""

import re

_MEASURES = "pace yard mile round turn minute hour day week month year question slot point"
_THINGS = "creature thing target animal corpse flame hair handful step object item beast foe weapon"
_ONE = {f"{noun}s": noun for noun in f"{_MEASURES} {_THINGS}".split()}
_ONE |= {"feet": "foot", "people": "person", "patches": "patch", "allies": "ally", "enemies": "enemy"}

_REGULAR = "appear bear become crumble fall flee follow gain grow hear lean look lose make rise sleep suffer take weigh"
_AGREED = {verb: f"{verb}s" for verb in _REGULAR.split()} | {"are": "is", "have": "has", "do": "does", "go": "goes"}
_AGREED |= {verb: verb for verb in ("can", "cannot", "may", "must", "will")}

_NOUN = rf"\b(?:{'|'.join(_ONE)})\b"
_VERB = rf"(?:{'|'.join(_AGREED)})\b"
_MEASURE = re.compile(rf" (?:{'|'.join(_MEASURES.split())})s\b| feet\b", re.I)
# The count's noun, with an adjective and an alternative, and then the rest of its sentence.
_COUNTED = (
    rf"(?P<nouns>(?: (?!or |and |of |to |per |times )[a-z]+)?? {_NOUN}(?: or {_NOUN})?)(?=(?P<rest>(?:(?! ·)[^.;:])*))"
)
_NO_VERB = re.compile(r" (?:of|at|in|on|to|for|from|with|within|near|you)\b")
_STARTS_A_SENTENCE = re.compile(r"(?:^|[.:;] |\n)(?:up to )?$", re.I)
_FIRST_VERB = re.compile(rf"(?:,? (?!that |which |who |you |and )[a-z]+){{0,5}}? (?P<verb>{_VERB})")
_LATER_VERB = re.compile(rf"(?<= and ){_VERB}")


def for_one(text: str, mark: str) -> str:
    """`mark` stands for the count, and stays where it is."""
    counts = re.compile(rf"(?<![x×+*] )(?<![x×+*]){re.escape(mark)}{_COUNTED}", re.I)
    # From the last, so that the places of those before it hold.
    for found in reversed(list(counts.finditer(text))):
        before, after = text[: found.start()], text[found.end() :]
        if found["rest"].startswith(" ") and not _MEASURE.match(found["nouns"]):
            if _STARTS_A_SENTENCE.search(before) and (verb := _FIRST_VERB.match(after)):
                after = _agreed(after, verb)
            elif not _NO_VERB.match(after) or re.search(rf"\b{_VERB}", found["rest"]):
                continue
        nouns = re.sub(_NOUN, lambda noun: _ONE[noun[0]], found["nouns"])
        text = text[: found.start("nouns")] + nouns + after
    return text


def _agreed(text: str, first: re.Match[str]) -> str:
    """With that verb in the singular, and those that "and" joins to it."""
    clause, *others = re.split(r"(?=[.;:])", text[first.end() :], maxsplit=1)
    clause = _LATER_VERB.sub(lambda verb: _AGREED[verb[0]], clause)
    return text[: first.start("verb")] + _AGREED[first["verb"]] + clause + "".join(others)
