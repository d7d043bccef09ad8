import pytest

from panfire.model.core.dangers import dangers_listed
from panfire.model.core.errors import BadInput
from panfire.model.core.fight import Danger
from panfire.model.peril import perils
from panfire.model.peril.character import Trait
from panfire.model.peril.check import Check
from panfire.model.peril.party_check import PartyCheck
from panfire.model.peril.perils import with_dangers
from panfire.model.peril.state import DANGER_LIMIT, Scene
from tests.model.peril.table import apply, dangers, outcome, person


def check(world, helps=(), hinders=(), **choices):
    names = [f"help {at}" for at in range(len(helps))], [f"hinder {at}" for at in range(len(hinders))]
    traits = [Trait(name=name, rank=rank) for name, rank in zip(names[0] + names[1], (*helps, *hinders), strict=True)]
    person(world, "Bryn", traits=traits, memories=["Diver (Skill 2)"])
    return Check(who="Bryn", helps=names[0], hinders=names[1], **{"insist": True} | choices)


@pytest.mark.parametrize(
    ("helps", "hinders", "face", "result", "target", "success"),
    [
        ((2, 0), (1,), 8, 10, 10, True),
        ((0,), (2,), 17, 16, 16, True),
        ((1,), (1,), 12, 12, 13, False),
        ((1, 1), (1,), 12, 13, 13, True),
        ((), (), 13, 13, 13, True),
        ((), (3, 3, 3), 20, 15, 16, False),
    ],
)
def test_traits_set_the_target_and_the_bonus(world, helps, hinders, face, result, target, success):
    rolled = outcome(world, check(world, helps, hinders), face)
    assert (rolled.result, rolled.target, rolled.success) == (result, target, success)


def test_each_danger_has_its_die_and_players_never_read_a_secret_one(world):
    dangers(world, "night", "owlbears", secret=["owlbears"])
    rolled = apply(world, check(world, helps=[0]), 10, 4, 1)
    assert rolled.success
    assert [(one.danger.name, one.result) for one in rolled.perils] == [("night", "Loss"), ("owlbears", "Disaster")]
    entry = world.entries[-1]
    assert "Disaster (owlbears, secret)" in entry.text
    assert "Disaster" in entry.public and "owlbears" not in entry.public


def test_a_skill_removes_a_die_for_each_rank_and_the_player_says_which(world):
    dangers(world, "deep water", "current", "eel")
    diving = check(world, skills=["Diver"], removed=["current", "deep water"])
    assert [one.danger.name for one in outcome(world, diving).perils if one.die] == ["eel"]
    assert [
        one.danger.name for one in outcome(world, diving.but(removed=(*diving.removed, "eel"))).perils if one.die
    ] == ["current"]


def test_the_d20_is_rolled_although_skills_remove_every_die(world):
    dangers(world, "deep water")
    rolled = outcome(world, check(world, skills=["Diver"], removed=["deep water"], insist=False))
    assert rolled.d20s and not rolled.safe and rolled.change is None


def test_no_danger_needs_no_roll(world):
    assert apply(world, check(world, insist=False)).safe
    assert "no roll needed" in world.entries[-1].text


@pytest.mark.parametrize(
    ("choices", "faces", "result"),
    [
        ({"advantage": 1}, (4, 15), 15),
        ({"advantage": -1}, (4, 15), 4),
        ({"boons": 3, "banes": 1}, (10, 2, 5), 15),
        ({"banes": 2, "modifier": 1}, (10, 2, 5), 6),
        ({"boons": 2, "banes": 2}, (10,), 10),
    ],
)
def test_the_gms_modifiers(world, choices, faces, result):
    assert apply(world, check(world, **choices), *faces).result == result


def test_a_danger_is_named_once_and_there_is_a_limit(world):
    for name in ("Night", "night"):
        world.include(perils.add_danger(world, name))
    assert len(world.one(Scene).dangers) == 1
    dangers(world, *map(str, range(DANGER_LIMIT)))
    with pytest.raises(BadInput, match="at most 20"):
        perils.add_danger(world, "one more")


def test_nobody_misses_the_whole_partys_check_when_another_goes_first():
    check = Check(who="Ash", waiting=("Bryn", "Cole")).swapped_for("Cole")
    assert (check.who, check.waiting) == ("Cole", ("Bryn", "Ash"))
    assert Check(who="Ash").swapped_for("Cole").waiting == ()


@pytest.mark.parametrize(
    ("typed", "dangers"),
    [
        ("smoke, (a pit)", {"smoke": False, "a pit": True}),
        ("(a pit)", {"a pit": True}),
        ("cold, wet rock", {"cold, wet rock": False}),
        ("a pit (deep)", {"a pit (deep)": False}),
    ],
)
def test_a_danger_in_brackets_is_secret_wherever_it_stands_in_the_line(typed, dangers):
    assert {one.name: one.secret for one in with_dangers((), typed, False)} == dangers


@pytest.mark.parametrize("typed", ["{}", "({})", "dark, ({})"])
def test_a_danger_with_too_long_a_name_is_refused_and_not_cut_short(typed):
    with pytest.raises(BadInput, match="needs a name"):
        with_dangers((), typed.format("x" * 501), False)


@pytest.mark.parametrize(
    "typed", ["the bride (secret)", "(Secret) the bride", "the bride [hidden]", "secret: the bride"]
)
def test_a_danger_that_is_called_secret_is_secret_in_a_field_and_on_a_page(typed):
    both = (Danger(name="smoke"), Danger(name="the bride", secret=True))
    assert with_dangers((), typed, False) == both[1:]
    assert with_dangers((), f"smoke, {typed}", False) == dangers_listed(f"smoke, {typed}") == both


def test_the_players_read_a_party_check_as_a_sentence_for_each(world):
    checks = [Check(who=person(world, name).id) for name in ("Ash", "Bryn")]
    dangers(world, "mud")
    assert apply(world, PartyCheck(checks=checks), 13, 1, 12, 4).change.log[0].public == (
        "Ash makes a check: success. Disaster (mud). Bryn makes a check: failure. Loss (mud)."
    )
