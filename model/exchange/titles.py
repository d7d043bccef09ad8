"""A table's name and die, from the lines above it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_DIE = r"[0-9]{0,3}(?:[dw](?:[0-9]{1,5}|%)|(?<=[0-9])dF)(?: ?[+−-] ?(?:[0-9]{0,2}d)?[0-9]{1,3})?(?![\w%])"
_TITLES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<before>.*?)[(\[](?:roll )?(?:an? )?(?P<die>{_DIE})[)\]](?P<after>.*)",
        rf"(?P<before>.*?)\(roll (?:an? )?(?P<die>{_DIE}) (?:each|every|per|when|for|if|once)\b[^()]*\)(?P<after>.*)",
        rf"(?P<before>)(?:roll )?(?:an? )?(?P<die>{_DIE})(?: (?:for|on) )?(?P<after>.*)",
        rf"(?P<before>.*?) (?:roll )?(?:an? )?(?P<die>{_DIE})(?P<after>(?: table)?[:.]?)",
    )
]
_ROLL = re.compile(rf"\broll (?:an? )?({_DIE})", re.I)
_LEAD_IN = re.compile(
    r"(?:(?:use|when|whenever|if|each|every|then|once|for each|to) .*|(?:.*[,.] (?:then )?)?roll .*):", re.I
)
_STATS = re.compile(
    r"\b(?:AC|HD|HP|THAC0):? ?[0-9].*[0-9]|[0-9] ?HP,"
    r"|^(?:- )?(?:Armou?r Class|Hit Dice|Hit Points|Damage|Attacks?|(?:No\.|Number) \w+( \w+)?):? +d?[0-9]",
    re.I,
)
_REMARK = re.compile(r"#\^|^\((?:[^\W\d]+,? ){3}[^()]*\)$")  # a link to a block, or some words in brackets
_NUMBER_WORDS = r"(?:roll|rolls|die|dice|die roll|dice roll|range|number|no\.?|nr\.?|#|min|low|from)"
_NUMBER_HEADER = re.compile(_NUMBER_WORDS, re.I)
_ONLY_HEADER = re.compile(rf"(?:{_NUMBER_WORDS} ?)?(?:results?|effects?|outcomes?|text|description|entry)?", re.I)
TITLE_LENGTH = 100
_TITLE_WORDS = 8


class Caption(NamedTuple):
    """A line that is not a row."""

    line: int
    text: str
    heading: bool = False
    indent: int = 0


class Title(NamedTuple):
    name: str = ""
    dice: str = ""
    lines: tuple[int, ...] = ()  # those that it was taken from

    def over(self, other: "Title") -> "Title":
        """With what it lacks taken from another."""
        return Title(self.name or other.name, self.dice or other.dice, self.lines + other.lines)


def _spelled(die: str) -> str:
    die = die.lower().replace(" ", "").replace("w", "d").replace("−", "-").replace("f", "F")
    return re.sub(r"(?<![0-9])d", "1d", re.sub(r"d(?:%|00)", "d100", die))


def split_title(text: str) -> Title:
    """Both "d6 Omens" and "Omens (1D6)" are Omens on 1d6. Column headings such as "Roll Result" are no name."""
    text = re.sub(r"^dice:(?=\S)", "dice: ", text)
    text = re.sub(r"^([0-9]*d[0-9]+)(?=[A-Z][a-z])", r"\1 ", text)
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _TITLES)), None)
    name = " ".join(f"{match['before']} {match['after']}".split()) if match else text
    name = name.strip(" :,|–—-").removeprefix("# ")
    name = re.sub(r"(?<=\w{4})\.$", "", name) if match else name
    return Title("" if _ONLY_HEADER.fullmatch(name.rstrip(".")) else name, _spelled(match["die"]) if match else "")


def heads_numbers(cell: str) -> bool:
    """Whether a column's heading says that it holds the rolls."""
    if len(cell) > TITLE_LENGTH:
        return False
    title = split_title(cell)
    return bool(title.dice and not title.name) or _NUMBER_HEADER.fullmatch(cell) is not None


def is_sentence(text: str) -> bool:
    return len(text) > TITLE_LENGTH or (text.endswith((".", "!")) and not text.endswith("...") and text.count(" ") > 3)


def _is_own_title(text: str) -> bool:
    return text[:1].isupper() and not text.endswith((".", ":", ",")) and len(text) < 60 and bool(split_title(text).name)


def title_in(captions: Sequence[Caption]) -> Title:
    """The best name and die in the lines above a table: a line that has both, or else the heading or the first line."""
    start = max((at for at, caption in enumerate(captions) if caption.heading), default=0)
    titles: list[Title] = []
    is_below_stats = False
    for at, caption in enumerate(captions[start:], start):
        if not caption.heading and _STATS.search(caption.text[:300]):
            titles, is_below_stats = [], True  # "bite (1d4)" is no table's die, and what stands above is the monster's
            continue
        is_last = at == len(captions) - 1
        is_label = not captions[start].heading and caption.text.count(" ") < 3  # "Race:"
        words = caption.text.removesuffix(":") if is_label else caption.text
        is_below_prose = is_below_stats or captions[at - 1].text.endswith((".", "!"))
        if is_last and at > start + 1 and is_below_prose and _is_own_title(words):
            # Below some prose, a table has a title of its own, and the heading is the whole section's.
            titles = [title for title in titles[-1:] if not title.name]
        if not caption.heading and any(title.name for title in titles) and _LEAD_IN.fullmatch(caption.text[:300]):
            # "When they meet, roll 2d6:" gives the die, and the heading above it the name.
            die = _ROLL.search(caption.text)
            titles.append(Title("", _spelled(die[1]) if die else split_title(caption.text).dice, (caption.line,)))
        elif caption.heading or not (is_sentence(caption.text) or _REMARK.search(caption.text[:300])):
            titles.append(split_title(caption.text)._replace(lines=(caption.line,)))
        elif at >= len(captions) - 3 and (roll := _ROLL.search(caption.text)):
            titles.append(Title("", _spelled(roll[1]), (caption.line,)))
    titles = titles[-4:]
    if titles[1:] and titles[0].name.count(" ") > _TITLE_WORDS and _is_own_title(titles[-1].name):
        titles = titles if captions[start].heading or titles[0].dice else titles[1:]  # it only introduces them
    whole = [title for title in titles if title.name and title.dice]
    named = whole[-1:] or [title for title in titles if title.name][:1]
    best = Title()
    for title in named + [title for title in reversed(titles) if not title.name]:
        best = best.over(title)
    return best
