"""Numbers that no monster's section took: those in brackets within a room's description, and those not understood."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from panfire.model.exchange.documents.claims import Claims
from panfire.model.exchange.documents.outline import Block, Fence, Fields
from panfire.model.exchange.documents.stat_blocks import VITAL, has_stats
from panfire.model.exchange.stat_fields import fields_in

_BRACKETED = re.compile(r"\(((?:[^()]|\([^()]{0,200}\)){10,600}+)\)")
_STRESSED = re.compile(r"\*\*([^*]{2,60})\*\*|\[\[([^\[\]|]{2,60})\]\]")
_LAST_WORDS = re.compile(
    r"(?:.*(?:[.:;,]|\b(?:[0-9]+|an?|the|two|three|four|five|six|of)) )?((?:[^\W\d]+[ '-]?){1,3}+)$", re.I
)
_LONGEST = 4_000  # characters of a block that are looked through


class Aside(NamedTuple):
    line: int
    name: str
    stats: str
    is_guessed: bool = False  # its name is only the words before the bracket


def asides(claims: Claims) -> Iterator[Aside]:
    """One with no stats stands for numbers that could not be read as a monster's."""
    seen: set[tuple[str, str]] = set()
    for block in claims.outline.blocks:
        if block.line in claims.tables_at or isinstance(block, Fields):
            continue
        claims.source.progress.check()
        for line, text, written in _passages(claims, block):
            brackets = [found for found in _BRACKETED.finditer(text) if _has_numbers(found[1])]
            if isinstance(block, Fence) or not brackets:
                yield from [Aside(line, "", "")] if _has_numbers(text) else ()
                continue
            for found in brackets:
                one = _named(line, text[: found.start()].strip(" :"), written, found[1])
                if (key := (one.name.strip("0123456789×x ").casefold(), one.stats)) not in seen:
                    seen.add(key)
                    yield one


def _passages(claims: Claims, block: Block) -> Iterator[tuple[int, str, str]]:
    """Its free lines that hold a vital number, with wrapped ones joined: the line, the words and the markup."""
    run: list[tuple[int, str, str]] = []
    for line in [*block.lines, None]:
        is_free = line is not None and line.line > 0 and line.line not in claims.taken
        if run and not (line and is_free and not run[-1][1].endswith(".") and len(run) < 20):
            text = " ".join(words for _, words, _ in run)[:_LONGEST]
            if VITAL.search(text):
                first = next(at for at, words, _ in [*run, (run[0][0], text, "")] if VITAL.search(words))
                yield first, text, " ".join(written for _, _, written in run)[:_LONGEST]
            run = []
        if line and is_free:
            written = claims.outline.raw(line.line)
            run.append((line.line, written if isinstance(block, Fence) else line.text, written))


def _has_numbers(text: str) -> bool:
    if not VITAL.search(text):
        return False
    numbered = {field.key for field in fields_in(text) if re.match(r"[-+]?[0-9]", field.value)}
    return bool(numbered & {"hd", "hp"} and numbered & {"ac", "aac", "armor", "morale"}) and has_stats(text)


def _named(line: int, before: str, written: str, stats: str) -> Aside:
    for stressed in _STRESSED.finditer(written):
        if before.removesuffix("]]").endswith(name := (stressed[1] or stressed[2]).strip(" :")):
            return Aside(line, name, stats)
    words = _LAST_WORDS.fullmatch(before[-80:])
    return Aside(line, words[1].strip() if words else before.rpartition(" ")[2], stats, is_guessed=True)
