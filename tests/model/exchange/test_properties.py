"""Any table survives being written in any form, and no damage to a file does worse than a one-line refusal."""

import csv
import io
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.errors import PanfireError
from panfire.model.core.table_checks import faults
from panfire.model.core.tables import RandomTable
from panfire.model.exchange.export import selection_json
from panfire.model.exchange.planning import Choices, plan
from panfire.model.exchange.reading import read_paste
from tests.model.exchange.reading import opened, pasted

WORDS = ["rats", "2d6", "Żółw", "&", "50", "gp,", "a;b", '"hi"', "(old)", "x.", "<i", "日本"]
texts = st.builds(
    lambda first, rest: " ".join([first, *rest]),
    st.sampled_from(["Ale", "Émile", "Two"]),
    st.lists(st.sampled_from(WORDS), max_size=5),
)


@st.composite
def rows(draw):
    made, high = [], 0
    for width, text in draw(st.lists(st.tuples(st.integers(1, 9), texts), min_size=2, max_size=9)):
        made.append((high + 1, high := high + width, text))
    return made


def faces(low, high):
    return str(low) if low == high else f"{low}-{high}"


def sheet(delimiter):
    def write(table):
        csv.writer(out := io.StringIO(), delimiter=delimiter).writerows(
            [("Roll", "Finds"), *((faces(a, b), t) for a, b, t in table)]
        )
        return out.getvalue()

    return write


FORMS = {
    "list": lambda table: "Finds\n" + "\n".join(f"{faces(a, b)}. {t}" for a, b, t in table),
    "bare": lambda table: "Finds\r\n" + "\r\n".join(f"{a:02}–{b:02} {t}" for a, b, t in table),
    "markdown": lambda table: (
        "# Finds\n|Roll|Result|\n|-|-|\n" + "\n".join(f"|{faces(a, b)}|{t}|" for a, b, t in table)
    ),
    "foundry": lambda table: json.dumps(
        {"name": "Finds", "results": [{"range": [a, b], "text": t} for a, b, t in table]}
    ),
    "csv": sheet(","),
    "semicolons": sheet(";"),
    "tsv": sheet("\t"),
}


@given(rows())
def test_a_table_reads_back_as_it_was_written(table):
    for form in FORMS:
        [found] = pasted(FORMS[form](table)).tables
        assert [(row.low, row.high, row.text) for row in found.rows] == table
        assert (found.name, found.dice, faults(found)) == ("Finds", f"1d{table[-1][1]}", [])


SAMPLES = [
    *(write([(1, 2, "Ale"), (3, 3, "2d6 rats"), (4, 6, "Rope, 50 ft")]) for write in FORMS.values()),
    "d4 Cups\n- Tin\n- Horn\n\nPots (2d6)\n2-6 Iron that\n10 men lift\n7+ Clay",
    "|d4|A|d4|A|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|\n\n|1-2|3|4|\n|a|b|c|",
    "Eel\nAC 7 [12], HD 2+2 (11hp), Att 2 × bite (1d6) or tail (2-8), THAC0 17 [+2]\n\nImp: 3 HP, 1 "
    "Armor, fork (d4+d4)",
    "Ogre: AC 5, HD 1/2, Attacks 2 fist/1 club, Damage 1-6/1-6/2-11, Crit 19-20",
]
PIECES = [
    *"\n\n\t|,;\"'-–+.:()[]{}#*0 19d/\r\0²٣",
    "00",
    "9999999",
    "d0",
    "d%",
    "HD ",
    "AC ",
    "02-May",
    "\ud800",
    "\n1. ",
    "\n- ",
    "sep=\n",
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 5)):
        at, length = rng.randrange(len(text) + 1), rng.choice([0, 0, 1, 1, 3, 12])
        start = rng.randrange(len(other := rng.choice(SAMPLES)))
        text = text[:at] + rng.choice([rng.choice(PIECES), "", other[start : start + 25]]) + text[at + length :]
    return text


def misshapen(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
        value = value.copy()
        value[key] = misshapen(value[key], rng)
        return value
    return rng.choice(
        [None, True, -1, 0, 10**30, 1.5, float("nan"), float("inf"), "", "\ud800", "x" * 600, [], [[]], {}, {"a": 1}]
    )


def survives(campaign, text):
    """True if it imports, and False if it is refused in one line."""
    try:
        made = plan(campaign, read_paste(text, campaign.system), Choices(verdict="keep both"))
    except PanfireError as error:
        assert str(error).encode("utf-8") and len(str(error).splitlines()) == 1
        return False
    for entity in made.change.put:
        assert entity.model_validate_json(entity.model_dump_json()) == entity
    assert all(warning.encode("utf-8") for warning in made.warnings)
    return True


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "fuzz.panfire", "peril", sample=True) as campaign:
        yield campaign


def test_damaged_text(campaign):
    rng = Random(1)
    assert {survives(campaign, damaged(rng.choice(SAMPLES), rng)) for _ in range(500)} == {True, False}


def test_misshapen_json(campaign):
    rng = Random(2)
    export = selection_json(campaign, [campaign.characters(roles=["player"])[0].id], [campaign.all(RandomTable)[0].id])
    values = [json.loads(export), json.loads(SAMPLES[3])]
    assert {survives(campaign, json.dumps(misshapen(rng.choice(values), rng))) for _ in range(300)} == {True, False}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rare_sign_in_plain_english_keeps_its_meaning(tmp_path, encoding):
    rng = Random(3)
    for sign in "é×½–•ß…" if encoding == "cp1252" else "é×−Ж日😀" * 3:
        words = rng.choices(["the", "rope", "is", "worn", "and", "a", "lamp", "(WM 2)"], k=rng.choice([1, 30, 300]))
        text = " ".join(["A", *words, f"{sign}1"])
        [table] = opened(tmp_path, "x.txt", f"Finds\n1. {text}\n2. Ale".encode(encoding)).tables
        assert table.rows[0].text == text
