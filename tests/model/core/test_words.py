from fractions import Fraction

import pytest

from panfire.model.core.words import counted, free_name, listed, number, percent, signed


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (0.0001, "<1%"), (Fraction(1, 8), "13%"), (0.994, "99%"), (Fraction(199, 200), ">99%"), (1, "100%")],
)
def test_a_chance_never_rounds_to_impossible_or_certain(chance, text):
    assert percent(chance) == text


def test_numbers_take_a_real_minus_sign():
    assert [number(-3), signed(-3), signed(0), signed(2)] == ["−3", "−3", "+0", "+2"]


def test_counts_and_lists():
    assert [counted(1, "foe"), counted(2500, "foe"), counted(0, "die", "dice")] == ["1 foe", "2,500 foes", "0 dice"]
    assert [listed("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]


def test_a_free_name_ignores_letter_case():
    assert free_name("Loot", ["loot", "LOOT 2"]) == "Loot 3"
    assert free_name("Loot", ["Loot 2"]) == "Loot"
