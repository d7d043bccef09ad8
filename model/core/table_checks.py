"""Where a table's rows and its dice disagree. None of it stops the table from being rolled."""

from bisect import bisect_left
from collections.abc import Sequence

from panfire.model.core.errors import BadInput
from panfire.model.core.expression import Expression
from panfire.model.core.tables import RandomTable, span_text
from panfire.model.core.words import listed

Span = tuple[int, int]

SPANS_SHOWN = 8


def faults(table: RandomTable) -> list[str]:
    """Gaps, overlaps, rows that cannot come up, and rows with no text: a sentence for each kind."""
    if not table.rows:
        return []
    try:
        expression = Expression(table.dice)
        totals = expression.totals()
    except BadInput as error:
        return [str(error)]
    spans = sorted((row.low, row.high) for row in table.rows)
    holes, overlaps = [], []
    reach = min(totals[0], spans[0][0]) - 1
    for low, high in spans:
        if low > reach + 1:
            holes.append((reach + 1, low - 1))
        elif low <= reach:
            overlaps.append((low, min(high, reach)))
        reach = max(reach, high)
    holes.append((reach + 1, totals[-1]))
    gaps = [span for hole in holes if (span := _within(totals, hole))]
    beyond = [] if expression.aces else [span for span in spans if not _within(totals, span)]
    if not beyond and not expression.aces and reach > totals[-1]:
        beyond = [(totals[-1] + 1, reach)]
    blank = sorted((row.low, row.high) for row in table.rows if not row.text.strip())
    sentences = (
        ("No row covers {}.", gaps),
        ("More than one row covers {}; the first is used.", overlaps),
        (f"{table.dice} cannot roll {{}}.", beyond),
        ("There is no text for {}.", blank),
    )
    return [sentence.replace("{}", _listed(found)) for sentence, found in sentences if found]


def _within(totals: Sequence[int], span: Span) -> Span | None:
    """The part of a span that can be rolled."""
    if isinstance(totals, range):  # which may be too long to have a length
        low, high = max(span[0], totals[0]), min(span[1], totals[-1])
        return (low, high) if low <= high else None
    first, end = bisect_left(totals, span[0]), bisect_left(totals, span[1] + 1)
    return (totals[first], totals[end - 1]) if first < end else None


def _listed(spans: Sequence[Span]) -> str:
    joined: list[Span] = []
    for low, high in spans:
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    more = [f"{len(joined) - SPANS_SHOWN:,} more"] * (len(joined) > SPANS_SHOWN)
    return listed([span_text(*span) for span in joined[:SPANS_SHOWN]] + more)
