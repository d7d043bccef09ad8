from random import Random

import pytest

from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.pancakes.checks import Check, Contest
from panfire.model.pancakes.party_check import PartyCheck
from panfire.model.pancakes.sheet import TRAITS, Sheet
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Session
from panfire.model.pancakes.system import SYSTEM


def table(seed=0):
    world, rng = Edit(), Random(seed)
    SYSTEM.set_up(world)
    party, npc = [SYSTEM.generate(world, rng) for _ in range(3)], SYSTEM.generate(world, rng, 1)
    world.put(*party, npc, Session(gm_bennies=2))
    return world, party, npc


def with_faces(world, action, *faces):
    for face in faces:
        action.resolve(world, throw := Throw(action.faces))
        action = action.with_face(throw.missing[0], face)
    return action


def outcome(world, action, *faces):
    return action.resolve(world, Throw(with_faces(world, action, *faces).faces))


@pytest.mark.parametrize("seed", range(25))
def test_each_fares_as_in_a_test_or_a_contest_of_their_own(seed):
    (world, party, npc), rng = table(seed), Random(seed)
    stances = tuple(Stance(who=one.id, trait=rng.choice(list(TRAITS)), skills=(one.skills[0].name,)) for one in party)
    faces, target, theirs = [rng.randint(1, 12) for _ in party], rng.randint(5, 20), rng.randint(1, 12)
    rival = Stance(who=npc.id, trait="luck")
    tests = outcome(world, PartyCheck(stances=stances, target=target), *faces)
    contests = outcome(world, PartyCheck(stances=stances, opponent=rival, ruling="loses"), *faces, theirs)
    for stance, face, tested, contested in zip(stances, faces, tests.attempts, contests.attempts, strict=True):
        alone = outcome(world, Check(stance=stance, target=target), face)
        assert (tested.success, tested.chance) == (alone.success, alone.chance)
        assert next(one for one in alone.change.put if one.id == stance.who) in tests.change.put
        duel = outcome(world, Contest(stances=(stance, rival)), face, theirs)
        assert (contested.success, contested.chance) == (
            [one.id for one in duel.leaders] == [stance.who],
            duel.chances[0],
        )


@pytest.mark.parametrize(
    ("typed", "target", "bonus", "stranger"),
    [
        ("15", 15, None, ""),
        (" Hard ", 17, None, ""),
        ("+4", 12, 4, ""),
        ("− 1", 12, -1, ""),
        ("Innkeeper, +4", 12, 4, "Innkeeper"),
        ("Guard 2 +10", 12, 10, "Guard 2"),
        ("", 12, None, ""),
    ],
)
def test_the_opponent_is_read_as_typed(typed, target, bonus, stranger):
    roll = PartyCheck(stances=()).against_typed(typed, lambda name: [])
    assert (roll.target, roll.bonus, roll.stranger, roll.opponent) == (target, bonus, stranger, None)


@pytest.mark.parametrize(
    ("found", "why"), [([Sheet(name="Odile", numberless=True)], "as in “Odile +4”"), ([], "Nobody is called “odi”")]
)
def test_an_opponent_who_is_unknown_or_has_no_numbers_holds_up_the_roll(found, why):
    world, [hero, *_], _ = table()
    roll = PartyCheck.usual(hero).against_typed("odi", lambda name: found)
    assert why in outcome(world, roll, 5).blocked
    assert not outcome(world, roll.against_typed("0", lambda name: found), 5).blocked


def test_a_stranger_is_never_stored_rerolls_on_the_gms_bennie_and_a_tie_waits():
    world, [hero, *_], _ = table()
    roll = PartyCheck(stances=(Stance(who=hero.id, trait="aim"),), bonus=hero.traits.aim)
    roll = with_faces(world, roll, 5, 5)
    tied = outcome(world, roll)
    assert tied.change is None and "tie" in tied.blocked
    again = roll.accept(next(offer for offer in tied.offers_on(tied.rival.roll) if offer.move == "reroll"))
    change = outcome(world, again, 2).change
    assert "wins" in change.log[0].text and Session(gm_bennies=1) in change.put
    assert [one.id for one in change.put if isinstance(one, Sheet)] == [hero.id]


def test_a_secret_number_and_its_result_are_kept_from_the_players():
    world, [hero, *_], _ = table()
    roll = PartyCheck(stances=(Stance(who=hero.id, trait="aim"),), target=37, secret=True)
    assert outcome(world, roll, 4).change.log[0].public == f"Aim. {hero.name}: {4 + hero.traits.aim}."
