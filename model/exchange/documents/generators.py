"""Formats that hold nothing but weighted lists: Roll20's export, Perchance and Tracery."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from math import lcm
from typing import Any

from panfire.model.core.names import writable
from panfire.model.exchange.documents.outline import Outline, tables_outline
from panfire.model.exchange.drafts import DraftRow
from panfire.model.exchange.faces import Faces
from panfire.model.exchange.findings import Source, quoted
from panfire.model.exchange.lists import Listing
from panfire.model.exchange.markup import from_html, tidy
from panfire.model.exchange.titles import Title

_ROLL20 = re.compile(r"^[ \t]*!import-table(-item)? +--(.*)", re.M)
_ROLL20_CODE = re.compile(r"<%%([0-9]{1,5})%%>")
_ROLL20_ROLL = re.compile(r"\[\[ ?(?:([0-9])t\[([^\[\]]{1,200})\]|([^\[\]]{1,200})) ?\]\]")
_WEIGHT = r"[0-9]{0,6}\.?[0-9]{1,4}(?:/[1-9][0-9]{0,3})?"
_ODDS = re.compile(rf"\^({_WEIGHT})$")
_LIST_NAME = re.compile(r"[A-Za-z_$][\w$-]{0,100}")
_SQUARE = re.compile(r"(?<![\\\[])\[([^\[\]]{1,200})\]")
_CURLY = re.compile(r"(?<!\\)\{([^{}]{1,2000})\}")
_COMMENT = re.compile(r"(?:^|\s)//.*")
_SYMBOL = re.compile(r"#([^#\s]{1,200})#")
_DEEPEST_CHOICE = 5
_ABOUT_PAGE = ("title", "subtitle", "description")  # lists that Perchance's templates show, and never roll


@dataclass
class _Weighted:
    name: str
    line: int
    items: list[tuple[int, str, Fraction]] = field(default_factory=list)


def _outline(source: Source, lists: Sequence[_Weighted]) -> Outline:
    listings = []
    for one in lists:
        scale, top, rows = lcm(*(weight.denominator for _, _, weight in one.items)), 0, []
        for line, text, weight in one.items:
            if weight:
                rows.append(DraftRow(line, Faces(top + 1, top := top + int(weight * scale)), text))
            else:
                source.warn(line, f"{quoted(text)} has a weight of 0, and was left out.")
        if rows:
            listings.append(Listing(Title(one.name), True, rows))
        else:
            source.warn(one.line, f"{quoted(one.name)} has no rows, and was left out.")
    return tables_outline(listings)


def _weight(text: str) -> Fraction:
    over, _, under = text.partition("/")
    return Fraction(over) / int(under or 1)


def is_roll20(text: str) -> bool:
    return "!import-table" in text and len(_ROLL20.findall(text)) * 3 > sum(map(bool, text.split("\n")))


def roll20_outline(source: Source, text: str) -> Outline:
    """The chat commands that its TableExport script writes."""
    lists: dict[str, _Weighted] = {}
    for number, line in enumerate(text.split("\n"), 1):
        command = _ROLL20.match(line)
        if not command:
            if line.strip(" \t`"):
                source.warn(number, f"{quoted(line)} is no command of Roll20's, and was left out.")
            continue
        parts = [_ROLL20_CODE.sub(lambda code: chr(int(code[1])), part) for part in command[2].split(" --")]
        name, item, weight = map(tidy, [*parts, "", ""][:3])
        table = lists.setdefault(name, _Weighted(name, number))
        if command[1]:
            if weight and not re.fullmatch(_WEIGHT, weight):
                source.warn(number, f"{quoted(weight)} is not a weight, so 1 was used.")
                weight = ""
            table.items.append((number, _ROLL20_ROLL.sub(_roll20_roll, from_html(item)), _weight(weight or "1")))
    return _outline(source, list(lists.values()))


def _roll20_roll(roll: re.Match[str]) -> str:
    return ", ".join([f"[[{writable(roll[2])}]]"] * int(roll[1])) if roll[2] else roll[3].strip()


def is_perchance(text: str) -> bool:
    """Bare names at the margin, with lines indented below them that are neither bullets nor numbered."""
    lines = [line for line in (_COMMENT.sub("", line).rstrip() for line in text.split("\n", 500)[:500]) if line]
    names = [line for line in lines if not line[0].isspace()]
    items = [line.strip() for line in lines if line[0].isspace()]
    is_marked = sum(bool(re.match(r"[-*•] |[0-9]+[-–.):\t ]|[\w ]+: ", item)) for item in items) * 2 > len(items)
    are_names = all(_LIST_NAME.fullmatch(name.partition("=")[0].partition("(")[0].strip()) for name in names)
    is_bare = any(map(_LIST_NAME.fullmatch, names)) and not any(re.match(r"\w+ \(|[0-9]*d[0-9]+$", n) for n in names)
    return bool(items) and are_names and is_bare and not is_marked


def perchance_outline(source: Source, text: str, first_line: int = 1) -> Outline:
    lines = [
        (at, _COMMENT.sub("", line).rstrip().expandtabs(2)) for at, line in enumerate(text.split("\n"), first_line)
    ]
    lines = [(at, line) for at, line in lines if line]
    called = {word for call in _SQUARE.findall(text) for word in _LIST_NAME.findall(call)}
    lists: list[_Weighted] = []
    above: list[tuple[int, _Weighted | None]] = []  # the open lists, with None for code
    for (number, line), (_, below) in pairwise([*lines, (0, "")]):
        indent, item = len(line) - len(line.lstrip()), tidy(line)
        while above and above[-1][0] >= indent:
            above.pop()
        parent = above[-1][1] if above else None
        if above and not parent:
            continue
        odds = _ODDS.search(item)
        item, weight = (item[: odds.start()].strip(), _weight(odds[1])) if odds else (item, Fraction(1))
        name, equals, value = (part.strip() for part in item.partition("="))
        is_field = bool(equals) and _LIST_NAME.fullmatch(name) is not None
        if item.startswith("$") or item.endswith("=>") or (is_field and (parent or value.startswith("{import:"))):
            source.warn(number, f"{quoted(item)} is Perchance's code, and was left out.")
            above.append((indent, None))
        elif (name != "output" if is_field else not parent and name in _ABOUT_PAGE) and name not in called:
            source.warn(number, f"{quoted(item)} is a setting of Perchance's, and was left out.")
            above.append((indent, None))
        elif is_field:
            lists.append(_Weighted(name, number, [(number, value, weight)]))
        elif not parent or len(below) - len(below.lstrip()) > indent:
            lists.append(inner := _Weighted(f"{parent.name}.{item}" if parent else item, number))
            above.append((indent, inner))
            if parent:
                # As in Perchance, a list that holds lists gives only their names.
                parent.items.append((number, item, weight))
        else:
            parent.items.append((number, item, weight))
    names = {one.name for one in lists}
    for one in list(lists):
        choices: list[_Weighted] = []
        one.items = [(at, _perchance(source, at, item, names, one.name, choices), w) for at, item, w in one.items]
        lists += choices
    return _outline(source, lists)


def _perchance(source: Source, line: int, text: str, names: Collection[str], of: str, choices: list[_Weighted]) -> str:
    """With its calls as links. A choice such as {big|small} becomes a table of its own."""

    def curly(block: re.Match[str]) -> str:
        if span := re.fullmatch(r"([0-9]{1,6})-([0-9]{1,6})", block[1]):
            low, high = sorted(map(int, span.groups()))
            return f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "")
        if re.fullmatch(r"\[\[[^\[\]]*\]\]", block[1]):
            return block[1]
        if "|" not in block[1]:
            return {"a": "a(n)", "A": "A(n)", "s": "(s)"}.get(block[1], block[0])
        choices.append(choice := _Weighted(f"{of} choice {len(choices) + 1}", line))
        for option in block[1].split("|"):
            odds = _ODDS.search(option.strip())
            choice.items.append((line, _ODDS.sub("", option.strip()), _weight(odds[1] if odds else "1")))
        return f"[[{writable(choice.name)}]]"

    text = _SQUARE.sub(_linker(source, line, names, "Perchance"), text)
    for _ in range(_DEEPEST_CHOICE):
        text = _CURLY.sub(curly, text)
    if left := _CURLY.search(text) or re.search(r"\^\[.*", text):
        source.warn(line, f"{quoted(left[0])} is Perchance's code, and stays as text.")
    return re.sub(r"\\([\[\]{}^=])", r"\1", text).replace("\\s", " ")


def _linker(source: Source, line: int, names: Collection[str], program: str) -> Callable[[re.Match[str]], str]:
    def link(call: re.Match[str]) -> str:
        name = call[1].strip()
        while name not in names and "." in name:
            name = name.rpartition(".")[0]
        if name not in names:
            source.warn(line, f"{quoted(call[0])} is {program}'s code, and stays as text.")
            return call[0]
        if call[1].strip().removeprefix(name) not in ("", ".selectOne"):
            source.warn(line, f"{quoted(call[0])} rolls {quoted(name)}, but does not change its words.")
        return f"[[{writable(name)}]]"

    return link


def is_tracery(data: Any) -> bool:
    """Names for lists of texts, of which one is "origin" or calls another."""
    if not isinstance(data, dict) or not any(isinstance(rules, list) for rules in data.values()):
        return False
    rules = [rule for value in data.values() for rule in (value if isinstance(value, list) else [value])]
    if not all(isinstance(rule, str) for rule in rules):
        return False
    return "origin" in data or any(call.partition(".")[0] in data for rule in rules for call in _SYMBOL.findall(rule))


def tracery_outline(source: Source, data: dict[str, Any]) -> Outline:
    lists, link = [], _linker(source, 0, data, "Tracery")
    for name, rules in data.items():
        lists.append(one := _Weighted(tidy(name), 0))
        for rule in rules if isinstance(rules, list) else [rules]:
            if action := re.search(r"\[\w{1,100}:[^\[\]]{0,300}\]", rule):
                source.warn(0, f"{quoted(action[0])} is Tracery's code, and stays as text.")
            one.items.append((0, _SYMBOL.sub(link, tidy(rule)), Fraction(1)))
    return _outline(source, lists)
