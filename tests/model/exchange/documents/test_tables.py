import json

import pytest

from panfire.model.core.errors import BadInput
from panfire.model.core.table_checks import faults
from panfire.model.exchange.documents.web import copied_text
from panfire.model.exchange.reading import read_files, read_paste
from panfire.model.systems import system_for
from tests.model.exchange.reading import brief, opened, pasted
from tests.support.vaults import fill

PERIL = system_for("peril")
PROSE = "The ferry runs at dawn. It costs a penny.\n\nNobody asks why it stops.\n\nThe pilot is mute.\n\n"
SIX = "".join(f"{at}. {word}\n" for at, word in enumerate(["Rook", "Wren", "Kite", "Owl", "Jay", "Tern"], 1))


@pytest.mark.parametrize(
    "text",
    [
        "# Bell\n\nA small brass bell that lies.\n\n- **Range:** A mile.\n- **Rust:** It hates rain.",
        "## Thief\n\n| Level | XP | HD |\n|-|-|-|\n| 1 | 0 | 1d4 |\n| 2 | 900 | 2d4 |\n| 3 | 1,800 | 3d4 |",
        "| LV | HP | AC | Damage |\n|-|-|-|-|\n| 1 | 4 | 11 | 1d4 |\n| 2 | 9 | 12 | 1d6 |",
        "# Mill\n\n1. Porch. A door leads north.\n2. Hall. Six rats.\n3. Stair. It creaks.\n4. Loft. Empty.",
        "Item\tWeight\tSlots\nRope\t1 kg\t1\nLamp\t5 kg\t1\nMule\t30 kg\t0",
        f"{PROSE}## Steps of a turn\n{SIX}",
        f"{PROSE}## Birds\n- Rook\n- Wren\n- Kite\n- Owl",
        f"{PROSE}## Birds\n1. Rook\n2. Wren\n3. Kite",
    ],
)
def test_a_list_that_is_not_for_rolling_stays_prose_and_can_be_made_a_table(text):
    found = read_paste(text, PERIL, pages=True)
    assert not found.tables and len(found.spare) == len(found.pages) == 1 and found.pages[0].is_all


def test_in_a_document_a_list_that_fits_a_die_is_taken_with_a_warning():
    found = pasted(f"{PROSE}## Birds\n{SIX}")
    assert found.tables[0].dice == "1d6" and "Line 8: “Birds” names no die, but its rows fit 1d6." in found.warnings


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("## Sky\n| Sky |\n|-|\n| Grey |\n| Blue |\n^sky", "Sky 1d2: 1 Grey | 2 Blue"),
        ("## Sky\n|d2|d2|Hue|\n|-|-|-|\n|1|1|A|\n||2|B|\n|2|1|C|\n||2|D|", "Sky 1d4: 1 A | 2 B | 3 C | 4 D"),
        ("## Sky\n|d3|d2|Hue|\n|-|-|-|\n|1-2|1|A|\n||2|B|\n|3|1|C|\n||2|D|", "Sky 1d6: 1–2 A | 3–4 B | 5 C | 6 D"),
        ("|Roll 2dF|Sky|\n|-|-|\n|-2 to -1|Wet|\n|0|Dry|\n|+1 to +2|Hot|", "Sky 2dF: −2 to −1 Wet | 0 Dry | 1–2 Hot"),
        ("## Sky\n|d2|Fen|Hill|\n|-|-|-|\n|1||Fog|\n|2|Sun||", "Sky 1d2: 1 Hill: Fog | 2 Fen: Sun"),
        ("Min,Max,Sky\n1,90,Grey\n91,0,Green", "Sky 1d100: 1–90 Grey | 91–100 Green"),
        ("d100,Sky\n1-99,Grey\n0,Green", "Sky 1d100: 1–99 Grey | 100 Green"),
        ("Sky\n1,2 Grey\n3,4,5 Blue\n6 Green", "Sky 1d6: 1–2 Grey | 3–5 Blue | 6 Green"),
        ("Sky (d3)\n1. Grey\n\n14\nFen Book | 15\n\n2. Blue\n3. Green", "Sky 1d3: 1 Grey | 2 Blue | 3 Green"),
        ("## Sky (d6)\n1. Grey\n2. Blue\n3-6. Green", "Sky 1d6: 1 Grey | 2 Blue | 3–6 Green"),
        ("## Sky (d2)\n- Grey\n  - and low\n- Blue", "Sky 1d2: 1 Grey - and low | 2 Blue"),
        ("<details>\n<summary>d2 Sky</summary>\n1. <ins>Grey</ins>\n1. Blue\n</details>", "Sky 1d2: 1 Grey | 2 Blue"),
        ("## Sky (d2)\n<ol><li>Grey</li><li>Blue</li></ol>\n<script>d2\n- a\n- b</script>", "Sky 1d2: 1 Grey | 2 Blue"),
        ("## Sky (d2)\n1. [Grey][g] ~~fog~~\n2. [a [b]](x_(y))\n\n[g]: grey.html", "Sky 1d2: 1 Grey ~~fog~~ | 2 a [b]"),
        (f"# Ferry\n{PROSE}**Sky**\n\n`dice: [[#^s]]`\n\n|dice: d2|Is|\n|-|-|\n|1|`dice: 1d4\\|avg` drops|\n|2|Blue|",
         "Sky 1d2: 1 1d4 drops | 2 Blue"),
        ("!import-table --Sky --show\n!import-table-item --Sky --[[1d4]] drops --3 --\n"
         "!import-table-item --Sky --<%%91%%><%%91%%>1t[Fog]<%%93%%><%%93%%> --1 --",
         "Sky 1d4: 1–3 1d4 drops | 4 [[Fog]]"),
        ("sky // above\n  grey^0.5\n  {2-5} [cloud]s\n\ncloud\n  {big|small} puff",
         "sky 1d3: 1 grey | 2–3 1d4+1 [[cloud]]s\ncloud 1d1: 1 [[cloud choice 1]] puff\n"
         "cloud choice 1 1d2: 1 big | 2 small"),
        (json.dumps({"origin": "A #sky#", "sky": ["fog", "sun"]}), "origin 1d1: 1 A [[sky]]\nsky 1d2: 1 fog | 2 sun"),
    ],
    ids=range(18),
)  # fmt: skip
def test_tables_of_other_shapes_and_programs(text, table):
    assert brief(pasted(text)) == table


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("sky\n  [hue.pluralForm]\nhue\n  red", "Line 2: “[hue.pluralForm]” rolls “hue”, but does not change"),
        ("sky\n  [h = hue.selectOne]\nhue\n  red", "is Perchance's code, and stays as text"),
        ('{"origin": ["#[a:#b#]c#"], "b": ["x"]}', "is Tracery's code"),
        ("|d2|Sky|\n|-|-|\n|1|`dice: [[Gone#^x]]`|\n|2|Blue|", "“Gone#^x”, which is no table here"),
        ("Sky (d3)\n1. Grey\nPage 14\n2. Blue\n3. Green", "Line 3: “Page 14” seems to be a page's footer"),
    ],
)
def test_what_cannot_be_carried_over_is_named(text, warning):
    assert any(warning in one for one in pasted(text).warnings)


def test_a_six_by_six_grid_is_a_d66():
    rows = "".join(f"|{a}|" + "".join(f"r{a}c{b}|" for b in range(1, 7)) + "\n" for a in range(1, 7))
    [table] = pasted(f"## Odds\n|d66|1|2|3|4|5|6|\n{'|-' * 7}|\n{rows}").tables
    assert (table.name, table.dice, table.row(25).text, faults(table)) == ("Odds", "1d6*10+1d6", "r2c5", [])


def test_dice_roller_links_reach_other_files_and_make_tables_of_what_they_roll(tmp_path):
    (tmp_path / "Loot.md").write_text(
        "|d2|Loot|\n|-|-|\n|1|`dice: 2[[Lists#^gems]]`|\n|2|`dice: [](Lists.md#^gems)`|", encoding="utf-8"
    )
    (tmp_path / "Lists.md").write_text(
        f"{PROSE}## Gems\n- Jet\n- Opal\n\n^gems\n\n## Cast\n- Al\n- Bo", encoding="utf-8"
    )
    found = read_files([tmp_path / "Loot.md", tmp_path / "Lists.md"], PERIL)
    assert brief(found) == "Loot 1d2: 1 [[Gems]], [[Gems]] | 2 [[Gems]]\nGems 1d2: 1 Jet | 2 Opal"


@pytest.mark.parametrize("call", ["`dice: [[Hoard]]`", "`dice: [[Hoard#Gems]]`", "[[Hoard#Gems|some gems]]"])
def test_a_link_to_a_note_or_a_heading_reaches_its_table(tmp_path, call):
    files = {"Loot.md": f"# Loot (d2)\n1. {call}\n2. [[Hoard]]", "Hoard.MD": "# Gems (d2)\n1. Jet\n2. Opal"}
    found = read_files([fill(tmp_path, files) / name for name in files], PERIL)
    assert brief(found).startswith("Loot 1d2: 1 [[Gems]] | 2 [[Hoard]]")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "d4 Pots\n1. Iron\n4-2. Clay\n\nd2 Cups\n1. Tin\n2. Horn", "line 3: the range 4–2"),
        ("a.txt", "d6 Pots\n1 Iron\n02-May Clay\n6 Tin\n\nd2 Cups\n1. Tin\n2. Horn", "line 3: “02-May” is a date"),
        ("a.csv", "d6,Pots\n1,Iron\n02-May,Clay\n,\nd2,Cups\n1,Tin\n2,Horn", "line 3: “02-May” is a date"),
        (
            "a.md",
            "<ul><li>a</li><li>b</li></ul>\n# d4 Pots\n1. A\n4-2. B\n# d2 Cups\n- Tin\n- Horn",
            "line 4: the range",
        ),
    ],
)
def test_one_bad_table_costs_only_itself(tmp_path, name, text, cause):
    found = opened(tmp_path, name, text)
    assert brief(found) == "Cups 1d2: 1 Tin | 2 Horn" and f"{name}, {cause}" in found.warnings[0]


def test_a_file_that_is_not_unicode_says_how_it_was_read(tmp_path):
    found = opened(tmp_path, "x.csv", "d2;Лес\n1;Волк\n2;Лиса".encode("cp1251"))
    assert "read as Windows-1252" in found.warnings[0] and "CSV UTF-8" in found.warnings[0]


def test_a_lone_column_with_a_title(tmp_path):
    assert brief(opened(tmp_path, "x.csv", "Cups\ntin;bent\nhorn")) == "Cups 1d2: 1 tin;bent | 2 horn"


def test_a_browsers_clipboard_keeps_the_numbers_that_its_text_loses():
    html = '<meta charset="utf-8"><h3>Cups (d2)</h3><ol><li><a href="/t">Tin</a></li><li>Horn*</li></ol>'
    assert brief(pasted(copied_text(html, "Cups (d2) Tin Horn*"))) == "Cups 1d2: 1 Tin | 2 Horn*"
    assert copied_text("<table><tr><td>1</td><td>Tin</td></tr></table>", "1\tTin\n") == "1\tTin\n"
    with pytest.raises(BadInput, match="nested too deeply"):
        copied_text("<b>" * 3_000, "")


def test_results_that_share_several_columns_of_rolls_give_a_table_for_each():
    found = pasted("## Moor\n|Day|Night|Met|\n|-|-|-|\n|1-3|—|Deer|\n|4|1-2|Wolves|\n|-|3-4|Ghost|")
    assert brief(found) == "Moor: Day 1d4: 1–3 Deer | 4 Wolves\nMoor: Night 1d4: 1–2 Wolves | 3–4 Ghost"


def test_a_dash_typed_as_two_hyphens_is_no_minus():
    assert brief(pasted("|d6|Deed|\n|-|-|\n|1--4|Sits|\n|5--6|Flees|")) == "Deed 1d6: 1–4 Sits | 5–6 Flees"
    rows = pasted("|4dF|Deed|\n|-|-|\n|-4--1|Sits|\n|0--4|Flees|").tables[0].rows
    assert [(row.low, row.high) for row in rows] == [(-4, -1), (0, 4)]
