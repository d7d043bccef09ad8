"""What the writer's keys and buttons do to a line of Markdown."""

import re
from itertools import pairwise, takewhile

_LOOKED_BACK = 300  # characters
_LEAD = r"(?P<lead>[ \t]*(?:> ?)*[ \t]*)"
_ITEM = r"(?:(?P<bullet>[-*+])|(?P<number>[0-9]{1,9})(?P<dot>[.)])) +(?P<box>\[[ xX]\] +)?"
_MARKER = re.compile(f"{_LEAD}(?:{_ITEM})?")
_BEGINNING = re.compile(r"[ \t]*(?:#{1,6} +|[-*+] +(?:\[[ xX]\] +)?|[0-9]{1,9}[.)] +|> ?(?:\[!read\] ?)?)?")
_BAR = re.compile(r"\[\[[^\]]{0,600}\]\]|\\\||\|")  # one in a link, or escaped, divides no cells
_BLOCK = re.compile(r"^(?:!\[\[|#{1,6} |[->|] |1\. )", re.MULTILINE)


def marker_of(line: str) -> str:
    """What makes the line part of a list or a quote. Empty for any other line."""
    found = _MARKER.match(line)
    return found[0] if found and found[0].strip() else ""


def next_marker(line: str) -> str:
    """What the line after it begins with, to go on with its list or quote."""
    found = _MARKER.match(line)
    if not found or not found[0].strip():
        return ""
    mark = f"{found['bullet']} " if found["bullet"] else ""
    if found["number"]:
        mark = f"{int(found['number']) + 1}{found['dot']} "
    return found["lead"] + mark + ("[ ] " if found["box"] else "")


def said_once(line: str) -> str:
    """ "2. 2. " as "2. ", for a writer who types the marker that Enter has already put there. Other lines stay."""
    marker = marker_of(line)
    given, typed = marker.strip(), line[len(marker) :]
    if given and typed == f"{given} ":
        return marker
    # Their own number stands, since a table's rows may skip some.
    if (own := re.fullmatch(r"[0-9]{1,9}[.)] ", typed)) and given[:1].isdecimal():
        return marker[: marker.index(given)] + own[0]
    if given.endswith("[ ]") and typed.lower() == f"{given.removesuffix('[ ]')}[x] ":
        return marker.replace("[ ]", "[x]")
    return line


def cells_of(line: str) -> list[tuple[int, int]]:
    """Where the words of each cell of a table's row begin and end. Empty for any other line."""
    if not line.lstrip().startswith("|"):
        return []
    bars = [found.start() for found in _BAR.finditer(line) if found[0] == "|"]
    cells = []
    for left, right in pairwise(bars):
        inside = line[left + 1 : right]
        start = left + 1 + (len(inside) - len(inside.lstrip()) if inside.strip() else min(len(inside), 1))
        cells.append((start, start + len(inside.strip())))
    return cells


def is_rule_row(line: str) -> bool:
    """The line of dashes under a table's header."""
    return "-" in line and not line.strip("|-: \t")


def empty_row(cells: int) -> str:
    return "|" + "  |" * cells


def begun_with(line: str, mark: str) -> str:
    """As a heading, a list's item or a passage, in place of what it was. If it was that already, as a plain line."""
    found = _BEGINNING.match(line)
    old = found[0] if found else ""
    indent = old[: len(old) - len(old.lstrip())]
    same = re.sub(r"[0-9]+", "1", old.lstrip()).replace("[x]", "[ ]") == mark
    return indent + ("" if same else mark) + line[len(old) :]


def set_apart(text: str, before: str, after: str) -> str:
    """With the blank lines that a picture, a heading, a list or a table needs between what is before and after it."""
    if not _BLOCK.search(text):
        return text
    above = 2 - (len(before) - len(before.rstrip("\n"))) if before.strip() else 0
    below = 2 - (len(after) - len(after.lstrip("\n"))) if after.strip() else 0
    return "\n" * above + text + "\n" * below


def wrapped(text: str, before: str, after: str) -> str:
    """Inside those marks or, if it was already, without them. Markdown's marks must touch the words."""
    words = text.strip()
    left, right = text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :] if words else ""
    if len(words) >= len(before + after) and words.startswith(before) and words.endswith(after):
        return left + words[len(before) : -len(after)] + right
    return left + before + words + after + right


def marked_between(left: str, right: str, before: str, after: str) -> tuple[str, str]:
    """The two sides of the cursor after a key for marks, with nothing selected. Typing on from there loses nothing."""
    opening, closing = re.escape(before), re.escape(after)
    # One star of two is no italic.
    has_closing = right.startswith(after) and not (after == "*" and re.match(r"\*\*(?!\*)", right))
    if has_closing and left.endswith(before):
        return left.removesuffix(before), right.removeprefix(after)
    if has_closing and before in left:
        words = left.rstrip()
        return words + after + left[len(words) :], right.removeprefix(after)
    if marked := re.search(rf"(?<!\*){opening}([^*\[\]]+){closing}$", left[-_LOOKED_BACK:]):
        return left.removesuffix(marked[0]) + marked[1], right
    start = "".join(takewhile(str.isalnum, reversed(left)))[::-1]
    end = "".join(takewhile(str.isalnum, right))
    if start:
        return left.removesuffix(start) + before + start + end + after, right.removeprefix(end)
    return left + before, after + right
