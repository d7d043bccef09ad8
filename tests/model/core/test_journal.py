import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PySide6.QtGui import QTextDocument

from panfire.model.core import journal
from panfire.model.core.errors import BadInput
from panfire.model.core.log import LogEntry, line, strong
from panfire.model.core.records import TEXT_LIMIT
from tests.support.scuffle.tavern import logged


def markdown(title, log):
    manuscript = journal.Manuscript(title)
    for entry in log:
        manuscript.add(entry)
    return manuscript.markdown()


def test_the_export_is_by_session_without_what_was_undone():
    log = [
        logged(journal.note("Ask about the key.\n\nAnd the map.").log[0], 3, session=2),
        logged(LogEntry(lines=(line("Undone"),)), 2, struck=True),
        logged(LogEntry(lines=(line(strong("Dot"), " shoves"), line("d6 shows 4"))), 1, session=0),
    ]
    assert markdown("Closing Time", log).split("\n\n") == [
        "# Closing Time",
        "## Before the first session",
        "*7 March 2026*",
        "- 19:30 · **Dot** shoves  \n  d6 shows 4",
        "## Session 2",
        "*7 March 2026*",
        "> **GM’s note**, 19:30  \n> Ask about the key.  \n> And the map.\n",
    ]


MARKUP = st.lists(st.sampled_from([*"\\`*_[]()<>&~|#!-+=.:1a \n\t", "<b>", "&amp;", "---", "    "]), max_size=12).map(
    "".join
)


@given(MARKUP, MARKUP, st.sampled_from(["note", "event"]))
@example("<img src=x> ![a](b)", "1. one\n# two\n===\n```", "note")
def test_users_text_reads_back_as_it_was_typed(qapp, name, text, kind):
    entry = LogEntry(lines=(line(strong(name), text), line(text, strong(name))), kind=kind)
    document = QTextDocument()
    document.setMarkdown(markdown(f"T{name}", [logged(entry)]))
    lead = "GM’s note, 19:30" if kind == "note" else "19:30 ·"
    assert document.toPlainText().split() == f"T{name} Session 1 7 March 2026 {lead} {entry.text}".split()


@pytest.mark.parametrize("text", [" \n", "x" * (TEXT_LIMIT + 1)], ids=["blank", "too long"])
def test_a_note_has_limits(text):
    with pytest.raises(BadInput):
        journal.note(text)


def test_reading_backwards_turns_every_page():
    log = [logged(LogEntry(lines=()), number) for number in range(7, 0, -1)]
    assert list(journal.backwards(lambda before: [old for old in log if old.number < (before or 99)][:3])) == log
