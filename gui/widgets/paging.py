"""A crowd's rows, a page at a time, since hundreds of rows of controls take seconds to build."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from panfire.gui.widgets.box import Box

_T = TypeVar("_T")

_ROWS = 12


class Pager:
    def __init__(self, what: str = "rows") -> None:
        self._what = what
        self._page = 0
        self._unfinished: int | None = None  # the first page with a die that has no face, or a question

    def has_pages(self, rows: Sequence[object]) -> bool:
        return len(rows) > _ROWS

    def shown(self, box: Box, rows: Sequence[_T], lacks_dice: Callable[[_T], bool] = lambda _: False) -> Sequence[_T]:
        """This page of the rows. If there are others, it draws the buttons that turn to them."""
        last = max(len(rows) - 1, 0) // _ROWS
        self._page = page = min(self._page, last)
        self._unfinished = next((at // _ROWS for at, row in enumerate(rows) if lacks_dice(row)), None)
        first = page * _ROWS
        if last:
            bar = box.row(("pages", self._what), gap=4)
            bar.label(f"{first + 1} to {min(first + _ROWS, len(rows))} of {len(rows)}", "small", "dim", stretch=1)
            at_top, at_end = "These are the first." if not page else "", "These are the last." if page == last else ""
            bar.button(f"Earlier {self._what}", partial(self._turn, page - 1), "small", why_not=at_top, repeats=True)
            bar.button(f"Later {self._what}", partial(self._turn, page + 1), "small", why_not=at_end, repeats=True)
        return rows[first : first + _ROWS]

    def turn_to_unfinished(self) -> bool:
        """Says whether that is another page."""
        if self._unfinished is None or self._unfinished == self._page:
            return False
        self._turn(self._unfinished)
        return True

    def turn_to_first(self) -> None:
        self._turn(0)

    def _turn(self, page: int) -> None:
        self._page = page
