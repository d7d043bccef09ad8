from random import Random

import pytest

from panfire.model.peril import gear
from panfire.model.peril.kit import KIT
from panfire.model.peril.system import SYSTEM
from tests.model.peril.table import now, person


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("Medium shield", "Defense +4"),
        ("light shield (+2)", "Defense +2"),
        ("Shield (heavy, painted red)", "Defense +6"),
        ("Light shield (shield 4)", "Defense +4"),
        ("Tower shield", "Defense +6"),
        ("shield", "Defense +4"),
        ("Heavy plate armour (3 slots)", "Armor 3"),
        ("3 hatchets", "d6 cutting"),
        ("Ring of shield", ""),
        ("Potion of light armor", ""),
    ],
)
def test_arms_in_the_rules_words_or_by_the_shops_name_have_their_numbers(world, typed, numbers):
    assert KIT.read(world, typed).detail == numbers


def test_a_medium_shield_gives_its_defense_from_a_sheet_and_from_a_table(world):
    world.include(gear.gain(world, person(world, "Ash", defense=10), "Medium shield", Random(), SYSTEM))
    for who in (now(world, "Ash"), person(world, "Bryn", "Medium shield", defense=10)):
        assert (who.defense, who.max_defense) == (14, 14)
