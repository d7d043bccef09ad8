from fractions import Fraction
from random import Random

import pytest

from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.monster import Monster, MonsterAttack
from panfire.model.core.tables import Row
from panfire.model.peril import content, creation, edits, gear, npcs, rows, slots
from panfire.model.peril.character import PerilCharacter, Sway
from panfire.model.peril.classes import member_ids, save_class, with_level
from panfire.model.peril.growth import LevelUp
from panfire.model.peril.state import CharacterClass, PerilOptions, Template
from panfire.model.peril.system import SYSTEM
from panfire.model.peril.things import HARMS, Ability
from panfire.model.peril.wounds import wound_trait
from tests.model.peril.table import apply, now, outcome, person

WIZARD = "peril-hedge-wizard"


def built(world, character=None, **faces):
    character = character or SYSTEM.draft()
    for key, face in faces.items():
        character = creation.picked(world, character, Random(0), key, face)
    return character


def test_six_rolls_make_four_traits(world):
    made = built(world, fault=10, profile1=5, profile2=6, form1=10, form2=10, gift=1)
    traits = [("Wrathful, Serene", 0), ("Stout", 1), ("Sharp Eyes", 0), ("Distracted", 0)]
    assert [(trait.name, trait.rank) for trait in made.traits] == traits
    assert (made.defense_die, made.defense, made.inventory_slots, made.memory_slots) == (12, 12, 16, 12)


def test_a_suggestion_follows_the_traits_until_the_user_decides(world):
    made = built(world, form1=10, fault=8)
    assert (made.memory_slots, built(world, made, fault=1).memory_slots) == (8, 12)
    made = built(world, creation.swayed(made, "defense", Sway(chosen=True)), gift=9)
    assert (made.defense_die, made.max_defense) == (10, 10)


def test_another_pick_replaces_what_the_last_one_gave(world):
    again = built(world, built(world, armor=8, purse=20, background=1, ability1=1), armor=9, purse=1, background=2)
    assert ([item.name for item in again.items], again.coins, again.defense) == (["Quilted coat"], 2, 10)
    assert [skill.name for skill in again.skills] == ["Woodcraft"]
    with pytest.raises(BadInput, match="no row 11"):
        built(world, gift=11)


def test_a_class_gives_the_one_skill_and_twice_its_magic_dice(world):
    wizard = creation.with_class(world, built(world, ability1=1), world.get(CharacterClass, WIZARD))
    wizard = creation.completed(world, wizard, Random(1))
    assert (wizard.magic_dice, len(wizard.spells), [s.name for s in wizard.skills]) == (2, 2, ["Herb Lore"])
    assert [ability.name for ability in wizard.abilities] == ["Hedge gossip"]
    assert [skill.name for skill in built(world, wizard, background=1).skills] == ["Diver"]
    plain = creation.with_class(world, wizard, None)
    assert (plain.magic_dice, plain.memories, plain.abilities) == (0, (), ())


@pytest.mark.parametrize("seed", range(25))
def test_a_generated_character_is_legal_and_repeats_with_the_seed(world, seed):
    made = SYSTEM.generate(world, Random(seed))
    assert made == SYSTEM.generate(world, Random(seed)) == PerilCharacter.model_validate(made.model_dump())
    assert not creation.problems(made)
    assert (made.might, made.defense, len(made.skills)) == (0, made.defense_die + made.shield, 1)
    assert len({ability.name for ability in made.abilities}) == (1 if made.class_id else 2)
    assert any(item.weapon and item.equipped for item in made.items)


def test_the_gms_own_tables_make_characters_too(world):
    for role, text in (("purse", "3d6 gp"), ("weapons", "Halberd (1d10)"), ("backgrounds", "Chandler")):
        world.put(content.table(world, role).but(dice="2d6", rows=(Row(low=2, high=12, text=text),)))
    made = SYSTEM.generate(world, Random(1))
    assert 3 <= made.coins <= 18
    assert (made.weapons()[0].label, made.skills[0].name) == ("Halberd, d10, cutting", "Chandler")


def test_slots_count_large_things_and_each_started_hundred_coins(world):
    ash = person(world, "Ash", *"abcde", "Idol (3 slots)", "250 coins")
    assert (ash.inventory_used, ash.inventory_slots, ash.overloaded) == (11, 12, False)
    heavy = gear.with_line(ash, "Anvil (2 slots)")
    assert heavy.overloaded and [slot.name for slot in slots.inventory(heavy) if slot.over] == ["250 coins"]


def test_a_shield_moves_defense_as_it_is_taken_up_swapped_and_handed_over(world):
    ash = person(world, "Ash", "Buckler (shield 2)", "Pavise (shield 6)", defense=10, current=5)
    assert (ash.defense, ash.max_defense) == (7, 12)
    ash = gear.equipped(ash, 1)
    assert (ash.defense, ash.max_defense, [item.equipped for item in ash.items]) == (7, 16, [False, True])
    world.include(gear.hand_item(world, ash, 1, person(world, "Cole")))
    assert [(now(world, n).defense, now(world, n).max_defense) for n in ("Ash", "Cole")] == [(7, 10), (26, 26)]
    with pytest.raises(NotAllowed, match="has 0 coins"):
        gear.hand_coins(world, ash, 5, now(world, "Cole"))


@pytest.mark.parametrize(
    ("text", "name", "detail", "size"),
    [
        ("Short bow (d6 piercing, ranged)", "Short bow", "d6 piercing, ranged", 1),
        ("Warhammer (1d8+1; 2 slots)", "Warhammer", "d8+1 crushing", 2),
        ("Sabre (d8 slashing)", "Sabre", "d8 cutting", 1),
        ("Brigandine (1 Armour, bulky)", "Brigandine", "Armor 1", 1),
        ("Tower (heavy shield)", "Tower", "Defense +6", 1),
        ("Rope (50 feet)", "Rope (50 feet)", "", 1),
        ("Torches (d6 hours)", "Torches (d6 hours)", "", 1),
        ("(d6)", "(d6)", "", 1),
    ],
)
def test_rows_are_read_as_gms_write_them(text, name, detail, size):
    item = rows.read_item(text)
    assert (item.name, item.detail, item.slots) == (name, detail, size)


@pytest.mark.parametrize("text", ["Axe (0d6)", "Axe (d0)", "Axe (99d6)", "House (500 slots)"])
def test_impossible_things_are_refused(text):
    with pytest.raises(BadInput):
        rows.read_item(text)


def test_the_shipped_content_is_complete_and_credited(world):
    tables = {key: role.table for key, role in content.roles().items()}
    assert {key for key, table in tables.items() if table.source != "Panfire"} == set(creation.CARDS)
    for key in ("names", "backgrounds", "abilities", "weapons", "armor", "gear", "spells"):
        assert len(tables[key].rows) >= 20
    for harm in HARMS:
        assert len({rows.titled(row.text)[0] for row in tables[f"wounds_{harm}"].rows}) >= 12
    assert all(rows.read_spell(row.text).suggested_undoing for row in tables["spells"].rows)
    assert all(rows.read_item(row.text).weapon for row in tables["weapons"].rows)
    assert all(rows.is_nothing(row.text) or rows.read_item(row.text).can_be_equipped for row in tables["armor"].rows)
    assert sum(len(foe.weapons()) > 1 for foe in SYSTEM.foes()) == 12


def test_the_reference_follows_the_options(world):
    world.put(PerilOptions(overflow_wounds=True, reminder_days=5))
    topics = dict(SYSTEM.reference(world))
    assert "every 5 days" in topics["Magic"] and "beyond the last point" in topics["Defense and Wounds"]


def test_a_level_in_a_class_gives_its_next_template(world):
    world.put(creation.with_class(world, person(world, "Cole", current=12), world.get(CharacterClass, WIZARD)))
    apply(world, LevelUp(who="Cole"), 7)
    cole = now(world, "Cole")
    assert (cole.level, cole.might, cole.defense, cole.max_defense, cole.magic_dice) == (2, 1, 19, 27, 4)
    assert [with_level(world, cole, level).magic_dice for level in (1, 4, 9)] == [2, 8, 8]
    rewritten = world.get(CharacterClass, WIZARD).but(name="Witch", templates=(Template(magic_dice=3),))
    world.include(save_class(world, rewritten, member_ids(world, WIZARD)))
    assert (now(world, "Cole").magic_dice, now(world, "Cole").abilities) == (6, ())


def test_a_classless_level_rolls_is_taught_or_improves(world):
    person(world, "Bryn", abilities=[Ability(name="Weather nose")])
    assert "Say which" in outcome(world, LevelUp(who="Bryn", choice="taught"), 1).blocked
    apply(world, LevelUp(who="Bryn"), 1, 2)
    apply(world, LevelUp(who="Bryn"), 1, 1)
    apply(world, LevelUp(who="Bryn", choice="taught", text="Juggling: three knives"), 1)
    apply(world, LevelUp(who="Bryn", choice="improve", improved=2, text="five knives"), 1)
    abilities = now(world, "Bryn").abilities
    assert [ability.label for ability in abilities] == ["Weather nose +1", "Light sleeper", "Juggling +1"]
    assert abilities[2].text == "five knives"


def test_every_member_follows_a_class_whatever_their_standing(world):
    wizard = world.get(CharacterClass, WIZARD)
    kinds = {"Draft": {"status": "draft"}, "Old": {"status": "retired"}, "Foe": {"role": "npc"}}
    world.put(*(creation.with_class(world, person(world, name, **kinds[name]), wizard) for name in kinds))
    world.include(save_class(world, wizard.but(templates=(Template(magic_dice=3),)), member_ids(world, WIZARD)))
    assert [now(world, name).magic_dice for name in kinds] == [6, 6, 6]


@pytest.mark.parametrize(
    ("text", "coins"),
    [("3d1 coins", 53), ("2d1×100 gp", 250), ("d1 gold pieces.", 51), ("+5 coins", 55), ("−30 coins", 20), ("7gp", 57)],
)
def test_coins_are_typed_as_numbers_or_dice(world, text, coins):
    world.include(gear.gain(world, person(world, "Ash", coins=50), text, Random(0)))
    assert (now(world, "Ash").coins, now(world, "Ash").items) == (coins, ())


def test_nobody_spends_coins_that_they_lack(world):
    with pytest.raises(NotAllowed, match="has 50 coins, and cannot spend 51"):
        gear.gain(world, person(world, "Ash", coins=50), "-51 coins", Random(0))


def test_a_picked_purse_is_rolled_and_taken_back(world):
    rows = (Row(low=1, high=1, text="3d1 coins"), Row(low=2, high=2, text="Nothing"))
    world.put(content.table(world, "purse").but(dice="1d2", rows=rows))
    rich = built(world, purse=1)
    assert (rich.coins, rich.items, built(world, rich, purse=2).coins) == (3, (), 0)


def test_rolled_equipment_fits_the_smallest_inventory(world):
    frail = creation.swayed(SYSTEM.draft(), "inventory", Sway(chosen=True)).but(extra_inventory=-5)
    made = [creation.completed(world, frail, Random(seed)) for seed in range(12)]
    assert not any(one.overloaded or slots.excess(world, one) for one in made)


def test_rolling_everything_again_keeps_the_name_and_the_class(world):
    wizard = creation.with_class(world, built(world, background=1).but(name="Nan"), world.get(CharacterClass, WIZARD))
    again = creation.rolled_again(world, wizard, Random(1))
    assert (again.name, again.magic_dice, len(again.spells), len(again.skills)) == ("Nan", 2, 2, 1)
    assert not creation.problems(again)


def test_a_card_names_wounds_and_says_what_is_spent_or_overloaded(world):
    hurt = [wound_trait("Cut"), wound_trait("Lost eye", permanent=True)]
    ash = person(world, "Ash", "Anvil (14 slots)", memories=["Epic (13 slots)"], traits=hurt, level=2, spent_dice=1)
    assert [badge.text for badge in SYSTEM.badges(world, ash)] == [
        "Cut",
        "Lost eye, permanent",
        "Defense Dice 1 of 2",
        "Overloaded by 2",
        "Memory overloaded by 1",
    ]
    assert SYSTEM.badges(world, ash.but(traits=(*hurt, wound_trait("Burn"))))[0].text == "3 Wounds, 1 permanent"


def test_a_shot_starts_from_something_that_can_be_shot(world):
    def offered(who):
        return [item.name for item in who.weapons(ranged=True)]

    assert offered(person(world, "A", "Sword (d8)")) == ["Something thrown", "Sword"]
    assert offered(person(world, "B", "Sword (d8)", "Sling (d4)")) == ["Sling", "Something thrown", "Sword"]
    assert offered(npcs.quick("Archer", {})) == ["Weapon", "Something thrown"]


def test_rank_3_needs_a_master(world):
    bryn = person(world, "Bryn", memories=["Diver (Skill 2)"])
    with pytest.raises(NotAllowed, match="master"):
        edits.with_memory(bryn, 0, bryn.memories[0].but(rank=3))
    assert edits.with_memory(bryn, 0, bryn.memories[0].but(rank=3, master=True)).skills[0].rank == 3


@pytest.mark.parametrize(
    ("fields", "numbers"),
    [
        ({"hit_dice": 2, "hit_dice_modifier": 2, "hit_points": 11, "ascending_ac": 12, "attack_bonus": 2}, (13, 2, 1)),
        ({"hit_dice": 4, "ascending_ac": 17, "attack_bonus": 3}, (22, 3, 3)),
        ({"hit_dice": Fraction(1, 2), "ascending_ac": 10, "attack_bonus": 0}, (2, 0, 0)),
        ({"hit_dice": 1, "hit_dice_modifier": -1, "ascending_ac": 11}, (4, 0, 0)),
        ({"hit_dice": 5, "ascending_ac": 25}, (27, 4, 4)),
        ({"hit_points": 6, "armor": 1}, (6, 0, 1)),
    ],
)
def test_monsters_convert(fields, numbers):
    npc = SYSTEM.from_monster(Monster("Beast", "the line", **fields))
    assert (npc.max_defense, npc.might, npc.armor, npc.notes) == (*numbers, "the line")


def test_two_claws_are_one_weapon_and_hit_dice_can_be_rolled():
    monster = Monster("Bear", "", Fraction(3), critical_range=2, attacks=(MonsterAttack("claw", 2, 1, 4),))
    (claws,) = SYSTEM.from_monster(monster).items
    assert (claws.detail, claws.weapon.natural) == ("2d4 rending, Wound range 2", True)
    rolled = {SYSTEM.from_monster(monster, Random(seed)).max_defense for seed in range(30)}
    assert len(rolled) > 5 and rolled <= set(range(3, 31))


def test_stronger_npcs_are_stronger(world):
    made = [SYSTEM.generate(world, Random(3), strength) for strength in range(len(npcs.STRENGTH_LEVELS))]
    assert [npc.might for npc in made] == [0, 1, 3, 6]
    assert made[0].max_defense < made[-1].max_defense
