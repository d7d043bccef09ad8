from collections import Counter
from random import Random
from statistics import mean

import pytest

from panfire.model.core import company
from panfire.model.core.tables import Row
from panfire.model.peril import content, creation, opposites, slots, suiting
from panfire.model.peril.character import PerilCharacter, Trait
from panfire.model.peril.state import CharacterClass
from panfire.model.peril.system import SYSTEM
from tests.model.peril.table import packed_world

PARTY = 5


@pytest.fixture(scope="module")
def packed():
    return packed_world()


@pytest.fixture(scope="module")
def crowd(packed):
    """A hundred parties of five."""
    return [one for seed in range(100) for one in batch(packed, seed, PARTY)]


def batch(world, seed, count, strength=None):
    return company.generate(world, SYSTEM, Random(seed), count, strength).put


def hints(world, one):
    if one.class_id:
        return suiting.of_class(world.get(CharacterClass, one.class_id))
    return suiting.of_background(content.table(world, "backgrounds"), one.picks["background"].face, one.background)


def row(pick):
    return Row(low=1, high=1, text=pick.text)


def with_rows(world, role, *texts):
    world.put(content.numbered(role, texts, content.table(world, role).id))


def test_every_calling_comes_up_and_every_character_is_ready_to_play(packed, crowd):
    classes = Counter(one.class_name for one in crowd)
    assert len(classes) == 9 and 75 <= classes.pop("") <= 175 and min(classes.values()) >= 30
    assert len({one.background for one in crowd if not one.class_id}) == 20
    for one in crowd:
        assert not creation.problems(one) and not slots.excess(packed, one)
        assert len(one.skills) == 1 and len(one.spells) == (2 if one.magic_dice else 0)
        assert any(item.weapon and item.equipped for item in one.items)
        assert len({item.name for item in one.items}) == len(one.items)
    assert 110 <= sum(bool(one.magic_dice) for one in crowd) <= 180


def test_whoever_has_a_bow_has_something_to_shoot(packed, crowd):
    shots = {"Short bow": "Arrows", "Crossbow": "Bolts"}
    npcs = batch(packed, 1, 40, 1)
    for made in (crowd, npcs):
        counts = [{item.name: item.count for item in one.items} for one in made]
        assert {has.get(shot) for has in counts for bow, shot in shots.items() if bow in has} == {20}


def test_ammunition_goes_with_the_weapon_that_brought_it(world):
    made, had = PerilCharacter(), []
    for face in (19, 20, 18):
        made = creation.picked(world, made, Random(1), "weapon", face)
        had.append([item.name for item in made.items])
    assert had == [["Short bow", "Arrows"], ["Crossbow", "Bolts"], ["Sling"]]


def test_a_party_shares_no_name_class_or_skill(crowd):
    for at in range(0, len(crowd), PARTY):
        party = crowd[at : at + PARTY]
        for part in (0, 1):
            assert len({one.name.split(" ", 1)[part] for one in party}) == PARTY
        assert len({one.class_id or one.background for one in party}) == PARTY
        assert len({one.skills[0].name for one in party}) == PARTY


def test_nothing_is_shared_until_the_tables_run_out(world):
    made = batch(world, 1, 40)
    assert len({one.name.split()[0] for one in made[:30]}) == 30 and len({one.name for one in made}) == 40
    assert len({one.skills[0].name for one in made[:20]}) == 20
    assert max(Counter(one.class_id for one in made[:20] if one.class_id).values()) == 1


def test_traits_and_things_suit_the_calling_but_for_one_surprise(packed, crowd):
    surprises = Counter()
    for one in crowd:
        suits = hints(packed, one)
        words = [row(one.picks[key]) for key in creation.TRAIT_STEPS]
        assert sum(map(suits.names, words)) >= 2 and all(map(suits.allows, words))
        keys = [key for key in ("weapon", "gear1", "gear2", "ability1", "ability2") if key in one.picks]
        odd = sum(not suits.mentions(row(one.picks[key])) for key in keys)
        surprises[odd + bool(one.class_id and one.background)] += 1
    assert surprises[1] >= 475


def test_every_hint_names_something(packed):
    roles = ("weapons", "armor", "gear", "abilities", *creation.CARDS)
    known = [one for role in roles for one in content.table(packed, role).rows]
    backgrounds = content.table(packed, "backgrounds")
    every = [suiting.of_class(one) for one in content.classes(packed)]
    every += [suiting.of_background(backgrounds, one.low, one.text.split(" (")[0]) for one in backgrounds.rows]
    assert all(one.words for one in every)
    words = {word for one in every for word in one.words}
    assert [word for word in words if not any(map(suiting.Hints((word,)).mentions, known))] == []


def test_an_npcs_weapon_suits_its_strength(packed):
    made = [batch(packed, strength, 15, strength) for strength in range(4)]
    damage = [[one.weapons()[0].weapon for one in npcs] for npcs in made]
    damage = [[weapon.dice * (weapon.sides + 1) / 2 for weapon in weapons] for weapons in damage]
    assert [(min(one), max(one)) for one in damage] == [(2.5, 3.5), (3.5, 4.5), (4.5, 5.5), (5.5, 6.5)]
    assert mean(one.armor for one in made[1]) < mean(one.armor for one in made[3])
    casters = [one for npcs in made for one in npcs if one.magic_dice]
    assert casters and all(len(one.spells) > 2 and all(spell.undoing for spell in one.spells) for one in casters)
    assert all(PerilCharacter.model_validate(one.model_dump()) == one for one in casters)


def test_own_tables_and_classes_work_with_no_hints_and_follow_any_that_they_have(world):
    world.delete(*world.all(CharacterClass))
    world.put(CharacterClass(), CharacterClass(name="Knight", text="Sworn. (suits: Towering, Stoic, lance)"))
    with_rows(world, "backgrounds", "Chandler", "Diver (suits: Tiny, Sly, spear)")
    with_rows(world, "weapons", "Lance (d10)", "Spear (d6)", "Stick (d4)", "Whip (d4)")
    with_rows(world, "names", "Al")
    made = batch(world, 1, 20)
    assert {one.calling for one in made} == {"Level 1 knight", "Level 1 chandler", "Level 1 diver"}
    assert {one.skills[0].name for one in made} == {"Chandler", "Diver"}
    expected = {"Level 1 knight": ("Towering", "Lance"), "Level 1 diver": ("Tiny", "Spear")}
    for one in made:
        assert not creation.problems(one)
        form, weapon = expected.get(one.calling, ("", one.items[0].name))
        assert form in one.traits[1].name and one.items[0].name == weapon
    assert batch(world, 1, 1, 3)[0].items[0].name == "Lance"


@pytest.mark.parametrize(
    ("names", "questions"),
    [
        (("Wrathful, Serene", "Swift", "Clumsy"), ["Wrathful, yet Serene: how?", "", ""]),
        (("Sly, Scarred", "Swift", "sluggish"), ["", "", "Swift, yet sluggish: how?"]),
    ],
)
def test_opposed_traits_ask_how(names, questions):
    traits = [Trait(name=name, kind=kind) for name, kind in zip(names, ("profile", "gift", "fault"), strict=True)]
    assert [opposites.question(PerilCharacter(traits=traits), trait) for trait in traits] == questions
