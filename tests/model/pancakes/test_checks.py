import pytest

from panfire.model.pancakes.checks import NOBODY, Check, Contest, Lesson
from panfire.model.pancakes.rules import FLUB, KICK
from panfire.model.pancakes.sheet import Skill
from panfire.model.pancakes.stance import Stance
from tests.model.pancakes.table import Table, hero


def check(who="Mara", target=12, secret=False, **stance):
    return Check(stance=Stance(who=who, trait="aim", **stance), target=target, secret=secret)


def contest(*names):
    return Contest(stances=tuple(Stance(who=name) for name in names))


@pytest.mark.parametrize(
    ("hit_points", "hurt", "total", "success"),
    [
        (44, True, "12", True),
        (20, True, "12", True),
        (19, True, "11", False),
        (9, True, "10", False),
        (4, True, "9", False),
        (4, False, "12", True),
    ],
)
def test_hurt_on_a_trait_test(hit_points, hurt, total, success):
    table = Table(hero(skills=[("Guns", 2)], aim=4, hit_points=hit_points), hurt=hurt)
    result = table.apply(check(skills=("Guns",)), 6)
    assert (result.side.shown, result.success) == (total, success)
    assert table["Mara"].used_traits == ("aim",) and table["Mara"].skills[0].used


def test_a_kick_succeeds_untrained_and_the_skill_is_noted():
    table = Table(hero(aim=1))
    assert table.apply(check(target=17, untrained="Darts"), KICK).success
    assert table["Mara"].attempt("darts").tried


def test_a_flub_fails_but_a_total_of_11_does_not():
    table = Table(hero())
    assert not table.apply(check(target=2), FLUB).success
    assert table.apply(check(target=2), 8).success


@pytest.mark.parametrize(("several", "bonus"), [(False, 5), (True, 9)])
def test_several_skills_add_up_only_by_option(several, bonus):
    table = Table(hero(skills=[("A", 2), ("B", 4)]), several_skills=several)
    assert table.apply(check(skills=("A", "B", "a")), 1).side.bonus == bonus
    assert table["Mara"].skill("B").used == several


def test_the_players_learn_no_secret_number_and_none_of_an_npcs():
    table = Table(hero(), hero("Spy", npc=True))
    table.apply(check(target=14, secret=True), 5)
    table.apply(check("Spy", target=14), 5)
    assert [entry.public for entry in table.entries[-2:]] == ["Mara tests Aim: 8.", "Spy tests Aim: failure."]


def test_the_unconscious_cannot_roll():
    assert Table(hero(hit_points=0)).result(check()).blocked == "Mara is unconscious."


@pytest.mark.parametrize(
    ("faces", "verdict", "wild"),
    [
        ((1, 10, 5), "Ace wins", False),
        ((10, KICK, 10), "Bo wins", False),
        ((FLUB, 1, FLUB), "Bo wins", True),
        ((KICK, KICK, 3), "A tie", True),
    ],
)
def test_a_contest_of_three(faces, verdict, wild):
    table = Table(hero("Ace", perception=30), hero("Bo"), hero("Cy"))
    result = table.result(table.throw(contest("Ace", "Bo", "Cy"), *faces))
    assert (result.verdict, bool(result.uproar)) == (verdict, wild)


def test_a_tie_waits_for_the_gm():
    table = Table(hero("Bo"), hero("Cy"))
    tied = table.throw(contest("Bo", "Cy"), 4, 4)
    assert table.result(tied).change is None
    assert [table.apply(tied.but(ruling=who)).verdict for who in ("Cy", NOBODY)] == ["Cy wins", "Nobody wins"]


def taught(face):
    table = Table(hero(), hero("Bo", [("Darts",)]))
    lesson = table.throw(Lesson(teacher="Bo", learner="Mara", skill="Darts"), face)
    assert not table.offers(lesson)
    table.apply(lesson)
    assert table.result(lesson).blocked
    return table


def test_a_lesson_makes_the_first_attempt_0_and_later_ones_minus_1():
    table = taught(5)
    assert [table.apply(check(untrained="Darts"), 5).side.bonus for _ in range(3)] == [3, 2, 2]


def test_a_kicked_lesson_gives_a_skill_that_can_advance():
    assert taught(KICK)["Mara"].skills == (Skill(name="Darts", used=True),)


def test_a_flubbed_lesson_bars_the_skill():
    assert "may not try Darts" in taught(FLUB).result(check(untrained="darts ")).blocked
