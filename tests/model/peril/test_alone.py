"""One side of an exchange by itself, and harm as the GM calls it."""

from random import Random

import pytest

from panfire.model.core.errors import BadInput
from panfire.model.core.world import Chronicle
from panfire.model.peril import recovery
from panfire.model.peril.alone import Swing, called_hurt
from panfire.model.peril.sides import Side
from panfire.model.peril.state import Skirmish
from panfire.model.peril.system import SYSTEM
from tests.model.peril.table import apply, melee, now, outcome, person


@pytest.mark.parametrize("seed", range(12))
def test_a_total_is_the_one_that_an_exchange_gives(world, seed):
    rng = Random(seed)
    world.put(who := SYSTEM.generate(world, rng).but(id="Ash", might=rng.randint(-2, 4)))
    person(world, "Foe")
    side = Side(who="Ash", bonus=rng.randint(-3, 3)).with_trait(who.traits[0].name, rng.choice((-1, 0, 1)))
    alone = outcome(world, Swing(side=side).rolled(world, rng)).strike
    assert outcome(world, melee(side, "Foe"), *alone.faces).strikes["attacker"].total == alone.total


def test_a_highest_face_is_called_and_its_wound_is_rolled_with_might(world):
    ash = person(world, "Ash", "Sword (d8)", might=1)
    assert outcome(world, Swing.opening(world, ash), 7, 1).highest == ""
    assert outcome(world, Swing.opening(world, ash, "defend"), 8, 1).highest == ""
    result = apply(world, Swing.opening(world, ash).but(wounds=1), 8, 5, 4)
    assert result.change.log[0].text.splitlines() == [
        "Ash attacks: 9 damage",
        "Sword: d8 shows 8 + Might 1",
        "1 highest face: it Wounds, if this total is the higher.",
        "Wound roll: 5 cutting, with Might and before their Armor.",
        "Locality (the melee)",
    ]


def test_a_sundered_weapon_is_lost_and_gives_a_wound_die(world):
    person(world, "Ash", "Sword (d8)")
    result = apply(world, Swing(side=Side(who="Ash", sunders=True, usual_die=False)), 2, 3)
    assert (len(result.wound_dice), now(world, "Ash").items) == (1, ())


def test_an_aim_outlasts_a_defence_and_goes_with_the_shot(world):
    ash = person(world, "Ash", "Spear (d6)")
    world.include(recovery.set_aim(world, ash, True))
    apply(world, Swing.opening(world, ash, "evade"), 1)
    shot = Swing.opening(world, ash)
    result = apply(world, shot.but(side=shot.side.but(weapon=ash.items[0].label)), 6)
    assert (shot.move, result.highest) == ("shot", "1 highest face: it Wounds.")
    assert not world.one(Skirmish).aiming and now(world, "Ash").items[0].thrown


@pytest.mark.parametrize(
    ("typed", "defense", "wounds"),
    [
        ("7", 3, []),
        ("-7 damage", 3, []),
        ("heal 4", 14, []),
        ("7 split brow", 3, ["Split brow"]),
        ("7 damage and a wound: Split Brow", 3, ["Split brow"]),
        ("7, cutting 2", 3, ["Split brow"]),
        ("12 split brow", 0, ["Split brow"]),
        ("7 cutting damage", 3, []),
        ("split brow", 10, ["Split brow"]),
        ("wound dented pride", 10, ["Dented pride"]),
    ],
)
def test_harm_as_it_is_called(world, typed, defense, wounds):
    apply(world, called_hurt(world, person(world, "Ash", current=10), typed))
    assert (now(world, "Ash").defense, [one.name for one in now(world, "Ash").wounds]) == (defense, wounds)


def test_at_0_a_wound_is_asked_for_and_is_permanent(world):
    ash = person(world, "Ash", current=0)
    assert outcome(world, called_hurt(world, ash, "2")).blocked == "Pick or type Ash’s Wound."
    apply(world, called_hurt(world, ash, "2 cutting 2"))
    apply(world, called_hurt(world, now(world, "Ash"), "2 cutting 2"))
    assert [(one.name, one.permanent) for one in now(world, "Ash").wounds] == [
        ("Drooping eyelid", True),
        ("Stiff palm", True),
    ]


@pytest.mark.parametrize("typed", ["heal", "heal 3 split brow", "7.5", "7 8", "7x", "?", "lots", "hael 5", "7 fire"])
def test_harm_that_cannot_be_read_says_what_can(world, typed):
    with pytest.raises(BadInput, match="7 or 2d6"):
        called_hurt(world, person(world, "Ash"), typed)


def test_a_players_correction_is_not_the_gms(world):
    world.put(Chronicle(solo=True))
    person(world, "Ash")
    result = apply(world, recovery.Hurt(targets=("Ash",), mode="set", amount="4"))
    assert result.change.log[0].text.startswith("Corrected\n")


def test_two_highest_faces_are_two_wounds(world):
    ash = person(world, "Ash", "Flail (2d6)")
    result = outcome(world, Swing.opening(world, ash), 6, 6, 1)
    assert result.highest == "2 highest faces: each Wounds, if this total is the higher."
