"""The recogniser of price lists: a grid that has a column of prices, or lines such as "Rope, 50 ft … 1 gp"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from panfire.model.core.words import counted, folded
from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.homebrew.coins import money_in, odd_rates, with_coins
from panfire.model.exchange.documents.homebrew.lines import (
    SHORT,
    Line,
    free_lines,
    named_text,
    numbers_of,
    opening,
    without_brackets,
)
from panfire.model.exchange.documents.homebrew.price_columns import MONEY, NOT_FOR_SALE, SHELF, SHOP
from panfire.model.exchange.documents.homebrew.price_grids import take_grid, with_cells, with_headers
from panfire.model.exchange.documents.homebrew.price_lines import unglued, wares_on
from panfire.model.exchange.documents.homebrew.price_stacks import with_cards, with_stacked_grids
from panfire.model.exchange.documents.homebrew.shelves import add_wares, reads_as_shelf, shelf_in, title_above
from panfire.model.exchange.documents.stat_blocks import is_stat_line
from panfire.model.exchange.findings import FoundGear, quoted
from panfire.model.exchange.titles import split_title

_HINT = re.compile(rf"value|equipment|gear|weapons|{SHOP.pattern}|{MONEY}", re.I)
_NOTE_LIMIT = 3_000  # characters
_FEWEST = 3  # wares, in a list that has no header


def prices(claims: Claims) -> None:
    if claims.source.system and not claims.source.system.kit.has_things:
        return
    if not any(_HINT.search(line[:1000]) for line in (claims.source.name, *claims.outline.written)):
        return
    lines = unglued(free_lines(claims))
    money = money_in(lines, claims.file_title)
    lines = [*with_stacked_grids([*with_headers(claims, [*with_cells(claims, lines, money)])])]
    is_shop = not claims.is_note and not any(NOT_FOR_SALE.search(line.whole) for line in lines[:2])
    lines = [*with_cards(lines, money, is_shop, claims.source.warn)]
    entries = claims.source.findings.entries
    before, at = len(entries), 0
    while at < len(lines):
        at = max(take_grid(claims, lines, at), at + 1)
    _take_lines(claims, [line for line in lines if line.number not in claims.taken], len(lines), money)
    if wares := [one for one in entries[before:] if isinstance(one, FoundGear)]:
        wares, warning = with_coins(_described(claims, wares), lines)
        entries[before:] = wares
        if warning:
            claims.source.warn(0, warning)
        for line in odd_rates(lines):
            said = f"prices were counted at the campaign's rates, and not at {quoted(line.whole)}."
            claims.source.warn(line.number, said)
        _name_the_missed(claims, lines, money)


def _described(claims: Claims, wares: list[FoundGear]) -> list[FoundGear]:
    """With what is said of each below the list, under its name."""
    places = {folded(without_brackets(ware.name)): at for at, ware in reversed([*enumerate(wares)])}
    lines = free_lines(claims)
    for at, line in enumerate(lines):
        name, text = opening(line) or ("", "")
        if (place := places.get(folded(without_brackets(name)))) is None or line.cells or line.faces:
            continue
        below = takewhile(lambda one: not (one.is_title or one.cells or named_text(one)), lines[at + 1 : at + 20])
        own = [line, *([] if text else below)]
        note = " ".join(filter(None, [wares[place].note, text, *(one.whole for one in own[1:])]))
        # A mount that is for sale is a monster too.
        if (text or own[1:]) and len(note) < _NOTE_LIMIT and not any(is_stat_line(one.whole) for one in own):
            wares[place] = replace(wares[place], note=note)
            claims.claim(numbers_of(own), [wares[place].id])
    return wares


def _name_the_missed(claims: Claims, lines: Sequence[Line], money: str) -> None:
    free = (line for line in lines if line.number not in claims.taken and "=" not in line.whole)
    if not claims.is_note and (missed := [line for line in free if wares_on(line, money)]):
        others = f", with {counted(len(missed) - 1, 'other line')}" if missed[1:] else ""
        text = f"{quoted(missed[0].text)} has a price, but is in no price list, and was left out of the gear{others}."
        claims.source.warn(missed[0].number, text)


def _take_lines(claims: Claims, lines: Sequence[Line], in_all: int, money: str) -> None:
    wares = [wares_on(line, money) for line in lines]
    priced = [at for at, found in enumerate(wares) if found]
    is_all = not claims.is_note and (len(priced) + sum(line.is_title for line in lines)) * 5 >= in_all * 4
    runs: list[list[int]] = []
    for at in priced:
        between = lines[runs[-1][-1] + 1 : at] if runs else []
        is_odd_row = len(between) == 1 and not between[0].is_apart and not between[0].level
        if runs and (not between or is_odd_row):
            runs[-1].append(at)
        else:
            runs.append([at])
    headed = [(run, title_above(lines, run[0])) for run in runs]
    for is_list, group in groupby(headed, key=lambda one: _is_for_sale(claims, lines, one[0], one[1], is_all)):
        together = list(group)
        if is_list and sum(len(wares[at]) for run, _ in together for at in run) >= _FEWEST:
            for run, title in together:
                _take_run(claims, lines[run[0] : run[-1] + 1], wares[run[0] : run[-1] + 1], title)


def _is_for_sale(claims: Claims, lines: Sequence[Line], run: Sequence[int], title: Line | None, is_all: bool) -> bool:
    """Treasure is written just as wares are, so only a title tells them apart."""
    words = title.whole if title else ""
    heading = next((line.whole for line in reversed(lines[max(run[0] - 200, 0) : run[0]]) if line.level), "")
    is_shop = bool(SHOP.search(f"{words} {heading} {claims.file_title}"))
    if (title and title.heads_table) or (NOT_FOR_SALE.search(words or heading) and not SHOP.search(words)):
        return False
    is_numbered = sum(bool(lines[at].faces and lines[at].marker) for at in run) * 2 > len(run)
    if is_numbered:
        return bool(SHOP.search(words))
    is_shelf = bool(SHELF.fullmatch(split_title(words[:SHORT]).name)) and len(run) >= _FEWEST
    is_alone = is_all and not NOT_FOR_SALE.search(claims.source.title)
    return (is_shop and (len(run) > 1 or is_all)) or is_shelf or is_alone


def _take_run(claims: Claims, lines: Sequence[Line], wares: Sequence[Sequence[FoundGear]], title: Line | None) -> None:
    shelf, rows, read = shelf_in(title.whole) if title else "", [], []
    for at, (line, found) in enumerate(zip(lines, wares, strict=True)):
        if found:
            rows += [(line, ware, shelf) for ware in found]
        elif line.is_title and reads_as_shelf(line.whole):
            shelf = shelf_in(line.whole)
        elif line.is_title and lines[at + 1].marker == "•" and not lines[0].is_item:
            rows.append((line, FoundGear(line.text), shelf))
        else:
            claims.fail(claims.source.refusal(line.number, f"{quoted(line.text)} has no price."), [line.number])
            continue
        read.append(line.number)
    claims.claim(read, add_wares(claims, rows))
    claims.claim([title.number] if title and not title.level else [])
