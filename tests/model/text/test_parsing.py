"""The syntax of live text."""

import re
import sys
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from panfire.model.core.fight import Danger
from panfire.model.text import parsing, runs, tree
from panfire.model.text.pages import heading_called, outline, section, ticked
from panfire.model.text.parsing import parse, parse_line
from panfire.model.text.tree import Dice, Link, WebLink, Words

PIECES = (
    *("[[", "]]", "![[", "[", "](", ")", "(", "*", "**", "_", "~~", "`", "```\n", "|", "\\", "#", "# ", "<", ">", "&"),
    *("\n", "\n\n", "\r\n", " ", "\t", "- ", "- [ ] ", "1. ", "> ", "> [!read] ", "---\n", "|-|-|\n", "Dangers: "),
    *("2d6", "d", "9", "×", "+", "a", "é", "http://x.y", "\0", "\ud800", "!", ","),
)


def live(text):
    return [run for run in parse_line(text) if not isinstance(run, Words)]


@pytest.mark.parametrize(
    ("text", "run"),
    [
        ("[[Widow Annis]]", Link("Widow Annis", "Widow Annis")),
        ("[[Annis|the widow]]", Link("Annis", "the widow")),
        ("[[Annis\\|the widow]]", Link("Annis", "the widow")),
        ("[[The Barrow#Larder]]", Link("The Barrow", "The Barrow › Larder", "Larder")),
        ("[[#Larder]]", Link("", "Larder", "Larder")),
        ("![[barrow.png|300]]", Link("barrow.png", "barrow.png", embeds=True)),
        ("[her](People/Widow%20Annis.md#Her%20son)", Link("People/Widow Annis", "her", "Her son")),
        ("![a map](<old map.png>)", Link("old map.png", "old map.png", embeds=True)),
        ("**[[Rat]]**", Link("Rat", "Rat", style="b")),
        ("3 [[Ghoul]]s wait", Link("Ghoul", "Ghouls", how_many="3")),
        ("Three [[Ghoul]]s", Link("Ghoul", "Ghouls", how_many="3")),
        ("**4** × [[Ghoul]]", Link("Ghoul", "Ghoul", how_many="4")),
        ("in 1923 [[Ghoul]]s came", Link("Ghoul", "Ghouls")),
        ("holds 3d6×10 coins.", Dice("3d6×10")),
        ("a d10+ test", Dice("d10+")),
        ("takes 3d4! damage", Dice("3d4!")),
        ("see https://example.org/a.", WebLink("https://example.org/a", "https://example.org/a")),
        ("![far](https://example.org/a.png)", WebLink("https://example.org/a.png", "far")),
    ],
)
def test_each_mark(text, run):
    assert live(text) == [run]


def test_dice_before_a_link_count_it_and_a_rolled_count_stands():
    assert live("2d6 [[Brine Rat]]s") == [Dice("2d6"), Link("Brine Rat", "Brine Rats", how_many="2d6")]
    assert live("7 (2d6) [[Rat]]s")[-1].how_many == "7"


@pytest.mark.parametrize(
    "text",
    ["<b onclick='x'>hi</b>", "[[]]", "[[ | ]]", "==bright== %%aside%%", "9999d6", "R2d2", "a [1] b", "2 * 3 * 4"],
)
def test_what_is_not_ours_stays_text(text):
    assert parse_line(text) == (Words(text),)


@pytest.mark.parametrize("text", ["`[[Rat]] 2d6`", "[x](file:///etc/passwd)", "[x](javascript:go())", "[x](ftp://a.b)"])
def test_code_and_other_addresses_are_not_live(text):
    assert live(text) == []


PAGE = """---
aliases: [Barrow]
---
# The Barrow
One line
and the next.
## 2. Hall
> [!read] Forty urns.
> One is *chewing*.

Rats nest here.
**Dangers:** toppling urns, (the noise, which carries).
- [x] A boot
- [ ] Scratches
  1. inside

| Roll | Find |
|--:|---|
| 1 | [[Torc\\|a torc]] |
## 3. Stair
~~Dry~~
"""


def test_a_page_is_read_into_blocks_that_know_their_lines():
    title, lines, hall, passage, _, dangers, clues, grid, _, struck = parse(PAGE)
    assert (title.title, title.line, hall.level, hall.line) == ("The Barrow", 3, 2, 6)
    assert tree.plain(lines.runs) == "One line\nand the next."
    assert passage.read_aloud and tree.plain_text(passage.blocks) == "Forty urns.\nOne is chewing."
    assert dangers.dangers == (Danger(name="toppling urns"), Danger(name="the noise, which carries", secret=True))
    assert [(item.ticked, item.line) for item in clues.items] == [(True, 12), (False, 13)]
    assert grid.aligns == ("right", "left") and grid.rows[1][1] == (Link("Torc", "a torc"),)
    assert struck.runs == (Words("Dry", "s"),)


def test_a_section_is_found_by_its_words_or_its_number():
    blocks = parse(PAGE)
    assert heading_called(blocks, "hall") == heading_called(blocks, "2") == blocks[2]
    assert section(blocks, "2. Hall") == blocks[3:8] and section(blocks, "Attic") == ()


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_tick_changes_one_character(end):
    page = PAGE.replace("\n", end)
    assert ticked(page, parse(page)[6].items[1].line, True) == page.replace("[ ]", "[x]")


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_no_text_raises_and_every_box_can_be_ticked(text):
    for listing in (block for block in tree.every_block(parse(text)) if isinstance(block, tree.Listing)):
        for item in (item for item in listing.items if item.ticked is not None):
            assert ticked(text, item.line, not item.ticked) != text


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_the_short_cuts_read_what_the_long_way_does(text):
    lazy = parsing.LazyText(text)
    assert tuple(lazy) == tuple(lazy) == parse(text) and lazy.headings == outline(parse(text))
    with patch.object(parsing, "_INLINE_MARK", re.compile("")), patch.object(runs, "_PERHAPS_LIVE", re.compile("")):
        slowly = parse_line.__wrapped__(text)
    assert parse_line(text) == slowly


def test_a_long_list_is_read_lazily_in_parts_that_count_on():
    assert [(one.start, len(one.items)) for one in parsing.LazyText("3. a\n" * 30)] == [(3, 25), (28, 5)]


def test_the_dice_of_a_result_are_a_dim_aside_and_others_still_roll():
    shown = runs.as_result(parse_line("3 (1d4+1) [[Rat]]s, 2 (d4) axes (d8)"))
    assert [run.text for run in shown if isinstance(run, Words) and run.style == "d"] == ["(1d4+1)", "(d4)"]
    assert [run.text for run in shown if isinstance(run, tree.Dice)] == ["d8"]
    assert tree.plain(shown) == "3 (1d4+1) Rats, 2 (d4) axes (d8)" and shown[3].how_many == "3"


def calls_to_parse(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    parse_line.cache_clear()
    sys.setprofile(count)
    try:
        parse.__wrapped__(text)
    finally:
        sys.setprofile(None)
    return calls


def repeats():
    rng = Random(1)
    known = ["[", "[[", "![[a", "*a ", "[a](", "`a``", "> ", "- ", ">a\nb\n", "|a\n|-\n", "a\n", "1", "d1+", "[a]: "]
    return known + ["".join(rng.choices(PIECES, k=3)) for _ in range(12)]


@pytest.mark.parametrize("unit", repeats(), ids=ascii)
def test_the_work_grows_in_step_with_the_text(unit, monkeypatch):
    monkeypatch.setattr("panfire.model.text.parsing._PIECE", 200)
    # Numbered, so that no piece is served from a cache.
    short, long = ("".join(f"{unit * (100 // len(unit))}{at}" for at in range(count)) for count in (6, 24))
    assert calls_to_parse(long) < 5.5 * calls_to_parse(short)


def test_rooms_keyed_as_a_numbered_list_are_found_as_headings_are():
    blocks = parse("## 3. Cellar\n\n1. Gate. Ajar.\n2. Well room: deep.\n3. Attic\n")
    for asked in ("2", "Well room", "2. Well room"):
        assert (heading_called(blocks, asked).title, heading_called(blocks, asked).line) == ("2. Well room", 3)
    assert tree.plain_text(section(blocks, "2")) == "Well room: deep."
    assert heading_called(blocks, "3").title == "3. Cellar" and heading_called(blocks, "4") is None


@pytest.mark.parametrize("after", ["", " A door leads on.", "\nA door leads on."])
def test_a_sentence_of_dangers_is_one_in_the_middle_of_a_line_too(after):
    before, dangers, *rest = parse(f"Knee deep. Dangers: eels, (a drop).{after}")
    assert [(one.name, one.secret) for one in dangers.dangers] == [("eels", False), ("a drop", True)]
    assert (tree.plain(before.runs), [tree.plain(one.runs) for one in rest]) == (
        "Knee deep.",
        [after.strip()] if after else [],
    )


def test_an_article_counts_only_after_another_count():
    links = live("A [[Spy]] led 6 [[Thug]]s, an [[Ogre]] and the [[Baron]]")
    assert [link.how_many for link in links] == ["", "6", "1", ""]


@pytest.mark.parametrize(
    "passage",
    [
        "The door weeps. %%he lies%%",
        "The door <!-- it is a\n> **mimic** --> weeps.",
        "The door weeps.\n>\n> %% one\n>\n> - two %%",
        "The door weeps. %% never closed",
    ],
)
def test_a_comment_is_no_part_of_a_passage_to_read_aloud(passage):
    [quote] = parse(f"> [!read] {passage}")
    assert tree.read_out(quote) == "The door weeps."
    assert "he lies" in tree.plain_text(parse("> The door weeps. %%he lies%%"))
