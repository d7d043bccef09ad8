"""Rolls with no foe give what the same dice give against one."""

from random import Random

import pytest

from panfire.model.core.errors import BadInput
from panfire.model.pancakes.actions import late_bennies
from panfire.model.pancakes.calls import Call
from panfire.model.pancakes.checks import Check
from panfire.model.pancakes.harm import Harm
from panfire.model.pancakes.initiative import Initiative
from panfire.model.pancakes.system import SYSTEM
from tests.model.pancakes.table import SWORD, Table, attack, hero


@pytest.mark.parametrize("seed", range(12))
def test_each_total_is_the_one_that_a_fight_gives(seed):
    rng, table = Random(seed), Table(hero("Foe", npc=True))
    SYSTEM.set_up(table)
    sheet = SYSTEM.generate(table, rng).but(id="Mara", name="Mara")
    table.put(sheet := sheet.with_hit_points(rng.randint(1, sheet.max_hit_points)))
    face, calls = (
        rng.randint(1, 12),
        {use: Call.usual(sheet, use) for use in ("attack", "defence", "initiative", "test")},
    )
    table.fight()
    foe = attack("Foe", "Foe").attacker

    def after(action, *faces):
        return table.result(table.throw(action, *faces))

    fought = {
        "attack": after(attack("Mara", "Foe").but(attacker=calls["attack"].stance, defender=foe), face).attack,
        "defence": after(attack("Foe", "Mara").but(defender=calls["defence"].stance), 1, face).defence,
        "initiative": after(Initiative(), face).sides[0],
        "test": after(Check.usual(sheet), face).side,
    }
    assert {use: after(call, face).shown for use, call in calls.items()} == {
        use: side.shown for use, side in fought.items()
    }


def test_damage_aces_and_is_that_of_the_last_attacks_weapon():
    table = Table(hero(gear=[SWORD, "Pin (WM 0, HD 1)"]))
    assert table.apply(Call.usual(table["Mara"], "damage"), 4, 4, 1, 2, 3, 4, 2).shown == "20"
    table.apply(Call.usual(table["Mara"], "attack", weapon="Pin"), 5)
    assert table.apply(Call.usual(table["Mara"], "damage"), 3).shown == "3"
    assert table["Mara"].used_traits == ("fighting",)


def test_a_bennie_goes_on_a_call_before_or_after_it_is_applied():
    table = Table(hero())
    call = table.throw(Call.usual(table["Mara"]), 1)
    assert table.apply(table.spend(call, ("reroll", "Mara", "Mara's roll"), 2)).shown == "5"
    [(offer, again)] = late_bennies(table)
    assert (table.apply(again.accept(offer), 12).shown, table["Mara"].bennies) == ("Kick", 1)


def test_a_target_number_gives_a_verdict_and_may_be_secret():
    table = Table(hero())
    result = table.apply(Call.usual(table["Mara"]).but(target=12, secret=True), 9)
    assert (result.verdict, result.change.log[0].public) == ("Success, exactly", "Mara tests Perception: 12.")


def test_the_players_hear_no_npcs_total():
    table = Table(hero("Foe", npc=True))
    assert table.apply(Call.usual(table["Foe"], "defence"), 9).change.log[0].public == "Foe defends."


@pytest.mark.parametrize(("face", "hit_points"), [(8, 0), (9, 1)])
def test_only_the_unconscious_roll_coming_to_and_nothing_else(face, hit_points):
    table = Table(hero(hit_points=0), hero("Bo"))
    assert table.result(Call.usual(table["Mara"], "attack")).blocked == "Mara is unconscious."
    assert table.result(Call.usual(table["Bo"], "coming_to")).blocked == "Bo is awake."
    table.apply(Call.usual(table["Mara"], "coming_to"), face)
    assert table["Mara"].hit_points == hit_points


def test_a_lesson_takes_the_roll_of_a_teacher_who_is_not_in_the_file():
    table = Table(hero())
    table.apply(Call.usual(table["Mara"], "lesson", untrained="Knots"), 12)
    table.apply(Call.usual(table["Mara"], "lesson", untrained="Chess"), 11)
    assert (table["Mara"].skill("Knots").level, table["Mara"].attempt("Chess").lesson) == (1, "flubbed")
    assert "has had a lesson" in table.result(Call.usual(table["Mara"], "lesson")).blocked


@pytest.mark.parametrize(
    ("typed", "faces", "left"),
    [
        *((text, (), 33) for text in ("7", " -7 ", "−7", "7 damage", "take 7", "7hp")),
        ("2d4+1", (3, 2), 34),
        ("D4", (4, 1), 35),
        ("heal 3", (), 43),
        ("+30", (), 44),
        ("Heal 1d4", (2,), 42),
    ],
)
def test_harm_as_it_is_called(typed, faces, left):
    table = Table(hero(hit_points=40))
    table.apply(Harm.called("Mara", typed), *faces)
    assert table["Mara"].hit_points == left


def test_a_called_blow_that_maims_takes_its_injury():
    table = Table(hero())
    table.apply(Harm.called("Mara", "31, a crushed hand"))
    assert (table["Mara"].hit_points, table["Mara"].injuries) == (13, ("a crushed hand",))


@pytest.mark.parametrize("typed", ["lots", "0", "heal", "2d6", "7 8", "999d4", "99999", "7.5", "0d4"])
def test_harm_that_cannot_be_read_says_what_can(typed):
    with pytest.raises(BadInput, match="7 or 3d4"):
        Harm.called("Mara", typed)
