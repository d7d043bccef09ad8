"""The log as a record of the campaign: the GM's notes, and all of it as Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import groupby

from panfire.model.core.change import Change
from panfire.model.core.errors import BadInput
from panfire.model.core.log import LogEntry, Logged, LogLine, line
from panfire.model.core.records import TEXT_LIMIT

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")
# What would open a list or underline a heading, at the start of a line.
_BLOCK = re.compile(r"^([0-9]+(?=[.)])|(?=[-+=:]))")


def session_title(session: int) -> str:
    return f"Session {session}" if session else "Before the first session"


def note(text: str) -> Change:
    """A note of the GM's, which the players never see."""
    if not text.strip():
        raise BadInput("Write the note first.")
    if len(text) > TEXT_LIMIT:
        raise BadInput(f"A note holds at most {TEXT_LIMIT:,} characters.")
    lines = tuple(line(part) for part in text.strip().splitlines() if part.strip())
    return Change("Write a note", log=(LogEntry(lines=lines, kind="note"),))


def backwards(page: Callable[[int | None], list[Logged]]) -> Iterator[Logged]:
    """The log from its newest entry, a page at a time. `page` gives the entries before a number."""
    before = None
    while entries := page(before):
        yield from entries
        before = entries[-1].number


def markdown(title: str, log: Iterable[Logged]) -> str:
    """Oldest first, by session, without what was undone."""
    blocks = [f"# {_escaped(' '.join(title.split())) or 'Journal'}"]
    standing = sorted((logged for logged in log if not logged.struck), key=lambda logged: logged.number)
    for session, entries in groupby(standing, key=lambda logged: logged.session):
        blocks.append(f"## {session_title(session)}")
        for day, same_day in groupby(entries, key=lambda logged: datetime.fromisoformat(logged.time).date()):
            blocks.append(f"*{day.day} {day:%B %Y}*")
            blocks += [_block(logged) for logged in same_day]
    return "\n\n".join(blocks) + "\n"


def _block(logged: Logged) -> str:
    # Indented text would be code, and a blank line would end the entry.
    rows = [row.strip() for spans in logged.entry.lines for row in _inline(spans).splitlines() if row.strip()]
    rows = [_BLOCK.sub(r"\1\\", row) for row in rows]
    time = f"{datetime.fromisoformat(logged.time):%H:%M}"
    if logged.entry.kind == "note":
        return "  \n> ".join([f"> **GM’s note**, {time}", *rows])
    return f"- {time} · " + "  \n  ".join(rows)


def _inline(spans: LogLine) -> str:
    parts = []
    for bold, run in groupby(spans, key=lambda span: span.tone == "strong"):
        text = _escaped("".join(span.text for span in run))
        # Asterisks are sure to mean bold only when they hug letters or digits on one line.
        safe = bold and text[:1].isalnum() and text[-1:].isalnum() and text.isprintable()
        parts.append(f"**{text}**" if safe else text)
    return "".join(parts)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
