from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.fight import Fight
from panfire.model.core.tables import RandomTable, Row, TableChoices
from panfire.model.pancakes import creation, edits, generation
from panfire.model.pancakes.gear import Item, read_item
from panfire.model.pancakes.generation import look_up
from panfire.model.pancakes.growth import Growth, Plan, Relabel
from panfire.model.pancakes.sheet import TRAITS, Approach, Habits, Sheet, Skill
from panfire.model.pancakes.state import Options
from panfire.model.pancakes.system import SYSTEM
from tests.model.pancakes.table import hero


def wrong(sheet):
    return [problem.text for problem in creation.problems(sheet)]


def test_threes_all_round_with_six_skills_and_a_strength():
    sheet = creation.ready(hero(skills=[("A", 2, "strength"), *zip("BCDEF")]))
    assert (wrong(sheet), sheet.hit_points, sheet.bennies) == ([], 44, 3)


@pytest.mark.parametrize(
    ("aim", "luck", "skills", "problems"),
    [
        (1, 3, [("A", 3, "strength"), ("B", 2)], []),
        (1, 3, [("A", 4, "strength")], ["No Skill starts above 3."]),
        (1, 2, [], ["3 points are unspent. Raise a Trait."]),
        (2, 3, [("A",)], ["One point is unspent. Raise a Trait or a Skill."]),
        (1, 2, [("A", 3), ("B", 2)], ["At most 2 points may go to Skillz."]),
        (4, 3, [], ["1 point too many. Lower a Trait or a Skill."]),
        (0, 6, [], ["Aim must start from 1 to 9."]),
        (3, 3, list(zip("ABCDEFG")), ["A new character has at most 6 Skillz."]),
        (3, 3, [("A", 2, "strength"), ("B", 2, "strength")], ["Only one Skill starts as a Strength."]),
        (3, 3, [("A", 2, "mastery")], ["A Mastery is earned in play."]),
        (3, 3, [("A",), (" a",)], ["Two Skillz have the same name."]),
    ],
)
def test_the_limits_of_creation(aim, luck, skills, problems):
    assert wrong(hero(skills=skills, aim=aim, luck=luck)) == problems


def test_only_a_veteran_finishes_past_the_limits():
    sheet = hero(skills=[("A", 12, "mastery"), *zip("BCDEFGHI")], aim=7)
    with pytest.raises(NotAllowed, match="at most 6"):
        creation.finish(Edit(), sheet)
    assert creation.finish(Edit(), sheet.but(veteran=True)).put[0].status == "active"


def test_two_masteries_are_never_valid():
    with pytest.raises(ValidationError, match="one Mastery"):
        hero(skills=[("A", 2, "mastery"), ("B", 2, "mastery")])


def test_moving_the_star_moves_only_the_free_level():
    sheet = creation.starred(hero(skills=[("A", 3, "strength"), ("B", 1)]), 1)
    assert [(skill.level, skill.standing) for skill in sheet.skills] == [(2, "skill"), (2, "strength")]


STANDINGS = st.sampled_from(["skill", "strength"])


@given(
    st.fixed_dictionaries(dict.fromkeys(TRAITS, st.integers(-2, 12))),
    st.lists(st.tuples(st.text("ab ", max_size=2), st.integers(0, 6), STANDINGS), max_size=9),
    st.integers(),
)
def test_rolling_the_rest_makes_any_draft_legal_and_armed(traits, skills, seed):
    sheet = generation.roll_the_rest(Edit(), Random(seed), hero("x", skills, **traits).but(name=""))
    assert wrong(sheet) == [] and len(sheet.weapons) == 2 and len(sheet.skills) == 6


def test_rolling_the_rest_keeps_what_was_chosen():
    draft = hero(skills=[("Sailing", 3, "strength")], gear=["Oar (WM 1, HD 2)"], aim=7, luck=1, heck=1, health=1)
    sheet = generation.roll_the_rest(Edit(), Random(1), draft)
    assert (sheet.name, sheet.skills[0], sheet.gear[0]) == ("Mara", draft.skills[0], draft.gear[0])
    assert all(sheet.traits[trait] >= draft.traits[trait] for trait in TRAITS)


def test_the_seed_decides_a_character_and_stronger_npcs_have_more():
    assert SYSTEM.generate(Edit(), Random(5)) == SYSTEM.generate(Edit(), Random(5))
    npcs = [SYSTEM.generate(Edit(), Random(5), strength) for strength in range(len(SYSTEM.strengths))]
    assert [creation.budget(npc).in_traits for npc in npcs] == [16, 23, 30, 39, 50]


def test_a_gms_own_one_row_table_serves_every_role():
    world, table = Edit(), RandomTable(name="Mine", dice="1d1", rows=(Row(low=1, high=1, text="Mop - WM1/HD2"),))
    world.put(table, TableChoices(tables=dict.fromkeys(SYSTEM.table_roles(), table.id)))
    sheet = SYSTEM.generate(world, Random(1))
    assert wrong(sheet) == [] and (sheet.weapons[0].name, sheet.weapons[0].hd) == ("Mop", 2)


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Short Sword (WM 2, HD 4)", Item(name="Short Sword", kind="weapon", wm=2, hd=4)),
        ("9mm Pistol - WM2/HD4", Item(name="9mm Pistol", kind="weapon", wm=2, hd=4)),
        ("Bow (ranged; wm −1, hd 3d4)", Item(name="Bow", kind="weapon", wm=-1, hd=3, ranged=True)),
        ("Buckler AM2", Item(name="Buckler", kind="armor", am=2)),
        ("Helm (dented) (AM 3, head)", Item(name="Helm (dented)", kind="armor", am=3, note="head")),
        ("Ham 2 (smoked)", Item(name="Ham 2 (smoked)")),
    ],
)
def test_reading_gear(text, item):
    assert read_item(text) == item == read_item(item.text)


def test_gear_past_the_limit_is_refused():
    with pytest.raises(BadInput, match="HD runs from 0 to 100"):
        read_item("Moon (HD 5000)")


def test_the_shipped_content():
    roles = SYSTEM.table_roles()
    assert all(len({row.text for row in role.table.rows}) >= 20 for role in roles.values())
    for role, kind in {
        "melee_weapons": "weapon",
        "ranged_weapons": "weapon",
        "armor": "armor",
        "stuff": "thing",
    }.items():
        assert {read_item(row.text).kind for row in roles[role].table.rows} == {kind}
    world = Edit()
    SYSTEM.add_sample(world)
    assert [wrong(sheet) for sheet in world.party(Sheet)] == [[]] * 4 and world.one(Fight).running
    assert len(SYSTEM.foes()) == 16
    for sheet in (*SYSTEM.foes(), *world.all(Sheet)):
        habits = sheet.habits
        assert all(map(sheet.skill, habits.attack.skills + habits.defence.skills + habits.initiative.skills))


def test_a_quick_npc_has_the_exported_keys():
    npc = SYSTEM.quick_npc("Guard", {"hit_points": 15})
    exported = npc.model_dump(mode="json") | SYSTEM.derived(npc)
    assert (list(exported["traits"]), exported["skills"], exported["max_hit_points"]) == (list(TRAITS), [], 15)


def test_the_reference_follows_the_options():
    def text(**options):
        world = Edit()
        world.put(Options(**options))
        return "\n".join(topic.markdown for topic in SYSTEM.reference(world))

    assert "**Maimed:**" in text() and "**Maimed:**" not in text(maimed=False)
    assert "Health test against 9" in text(coming_to_target=9)
    assert "no Trait rises above 9" in text(trait_cap=True)


def test_a_bare_name_from_the_gear_tables_brings_its_numbers():
    typed = ("9MM pistol", "Kevlar (AM 3)", "Kev")
    assert [look_up(Edit(), text).text for text in typed] == ["9mm Pistol (WM 2, HD 4, Aim)", "Kevlar (AM 3)", "Kev"]


def test_rolling_the_rest_moves_no_trait_that_was_set():
    draft = SYSTEM.draft().with_trait("aim", 3).with_trait("charisma", 2)
    for seed in range(20):
        sheet = generation.roll_the_rest(Edit(), Random(seed), draft)
        assert (sheet.traits.aim, sheet.traits.charisma, wrong(sheet)) == (3, 2, [])


@pytest.mark.parametrize("name", ["ÉPÉE WORK", "epee  work", " Épée work "])
def test_no_spelling_of_a_skill_gets_onto_a_sheet_twice(name):
    sheet = hero(skills=[("Épée work", 1), ("Knots", 1), ("Sails", 1)])
    with pytest.raises(BadInput, match="already on the sheet"):
        edits.with_new_skill(sheet, Skill(name=name))
    with pytest.raises(BadInput, match="already on the sheet"):
        edits.with_skill_renamed(sheet, 1, name)
    plan = Plan(who="Mara", relabels=(Relabel(name=name, skills=("Knots", "Sails")),))
    assert "already has a Skill" in Growth(sheet, plan, Options(), Throw(), False).problem
    assert edits.with_skill_renamed(sheet, 0, name).skills[0].name == name


def test_a_habit_follows_its_skill_to_a_new_name():
    sheet = hero(skills=[("Knots", 1)]).but(habits=Habits(attack=Approach(skills=("Knots",))))
    assert edits.with_skill_renamed(sheet, 0, "Ropes").habits.attack.skills == ("Ropes",)


@pytest.mark.parametrize("text", ["Ham 2", "Jam 3 jars", "Claim (WM 1, HD 2, reclaimed, arranged)"])
def test_gear_is_read_by_whole_words(text):
    item = generation.look_up(Edit(), text)
    assert item.kind != "armor" and not item.ranged


def test_a_typed_gun_or_bow_starts_from_aim():
    typed = ("Revolver (WM 2, HD 4)", "Elephant gun HD 6", "Rifle butt (HD 2)", "Hair bow", "Axe (HD 5)")
    assert [look_up(Edit(), text).ranged for text in typed] == [True, True, False, False, False]
