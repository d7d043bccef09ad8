"""The numbers that pick a row: 4, 01–40, 96-00, 5+, 2 or less."""

import re
from typing import Literal, NamedTuple
from unicodedata import normalize

from panfire.model.core.errors import BadInput
from panfire.model.exchange.findings import quoted

DASH = "[-‐‑‒–—−]"

_NUMBER = r"[-−]?[0-9]{1,7}"
FACES = (
    rf"(?:(?P<sign>[<>]=?|[≤≥]) ?)?(?P<low>(?P<minus>[-−])?[0-9]{{1,7}})"
    # "2--5" has a dash typed as two hyphens, and "-5--2" a minus.
    rf"(?: ?(?:(?(minus){DASH}|--)|{DASH}|--|to|\.\.\.?|…) ?(?P<high>{_NUMBER})"
    rf"|(?P<up> ?\+| (?:or|and) (?:more|higher|above|over|up)\b)|(?P<down> (?:or|and) (?:less|lower|below|under)\b))?"
)
_CELL = re.compile(rf"[(\[']?{FACES}(?:[.,]0{{1,2}}|[.):\]%]|(?P<under>{DASH}))?", re.I)
_RUN = re.compile(r"[0-9]{1,3}(?:(?:, ?| or | & )[0-9]{1,3})+")
_MONTH = (
    "(?:jan|ene|gen|feb|f[eé]v|m[aä]r|mrz|a[pbv]r|ma[iyg]|mei|ju[nli]|giu|lug|aug|ago|ao[uû]|se[pt]|o[cktu]t|nov"
    r"|d[eé][cz]|dic)[^\W\d]{0,6}\.?"
)
_DATE = re.compile(
    rf"(?:\d\d?[-./ ]+{_MONTH}(?:[-./, ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{1,4}([-./])\d\d?\1\d{1,4}|\d\d?/\d\d?|\d\d?\.\d\d?\.)(?:[ T]\d\d?:\d\d\S*(?: [AP]M)?)?",
    re.I,
)


class Faces(NamedTuple):
    low: int
    high: int
    open: Literal["", "up", "down"] = ""
    zeros: int = 0  # how many digits wrote a zero: "00" is 100, unless the table starts there

    def after(self, previous: "Faces | None") -> "Faces":
        """As it reads below another row, where a zero is the die's top face."""
        if self.zeros and previous and previous.high + 1 in (10, 100, 1000):
            return Faces(previous.high + 1, previous.high + 1)  # a spreadsheet writes 00 as 0
        if self.zeros > 1 and previous and previous.low > 0:
            return Faces(10**self.zeros, 10**self.zeros)
        return self


def matched(match: re.Match[str]) -> Faces:
    """From a match of `FACES`."""
    low = int(match["low"].replace("−", "-"))
    if match["high"]:
        high = int(match["high"].replace("−", "-"))
        return Faces(low, 10 ** max(len(match["high"]), len(str(low))) if high == 0 < low else high)
    sign = match["sign"] or ""
    low += {"<": -1, ">": 1}.get(sign, 0)
    if match["up"] or sign in (">", ">=", "≥"):
        return Faces(low, low, "up")
    if match["down"] or sign:
        return Faces(low, low, "down")
    return Faces(low, low, zeros=len(match["low"]) if low == 0 else 0)


def run_of(text: str) -> Faces | None:
    """From "1,2" or "3, 4 or 5", if each number follows the one before."""
    numbers = [int(number) for number in re.findall(r"[0-9]{1,3}", text)]
    return Faces(numbers[0], numbers[-1]) if numbers == list(range(numbers[0], numbers[-1] + 1)) else None


def faces_in(cell: str) -> Faces | None:
    """The faces that a cell names, if that is all that it holds."""
    if len(cell) > 30:
        return None
    # ="2-5" is how a CSV file stops Excel from making a date.
    cell = re.sub(r'^="(.*)"$', r"\1", cell) if cell.startswith("=") else normalize("NFKC", cell)
    if _RUN.fullmatch(cell) and (run := run_of(cell)):
        return run
    if match := _CELL.fullmatch(cell):
        return matched(match)._replace(open="down") if match["under"] else matched(match)
    return None


def typed_faces(text: str) -> Faces:
    faces = faces_in(" ".join(text.split()))
    if faces is None:
        raise BadInput(_no_roll(text))
    return Faces(100, 100) if faces.zeros == 2 else faces


def _no_roll(text: str) -> str:
    return f"{quoted(text)} is not a roll. Write a number or a range, such as 2-5."


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def roll_trouble(cell: str) -> str:
    """Why a cell will not do as a roll. Bare digits are a date that has lost its format."""
    if not is_date(cell) and not cell.isdecimal():
        return _no_roll(cell)
    return (
        f"“{cell}” is a date: a spreadsheet has turned a range such as 2-5 into it."
        " Format that column as text, type the range again and save."
    )
