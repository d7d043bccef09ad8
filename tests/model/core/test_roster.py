from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from panfire.model.core import roster
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import COMBATANT_LIMIT, Encounter, Fight, Group, combatants
from panfire.model.core.glance import turn_order
from panfire.model.core.records import NAME_LIMIT
from tests.support.scuffle.system import SYSTEM, Scuffler
from tests.support.scuffle.tavern import GUARD, fight_of, knock_down, labels, turn
from tests.support.turns import Referee


def test_turns_go_in_order_and_then_a_round_begins():
    world, seen = fight_of("A", "B"), []
    for _ in range(3):
        seen.append(turn(world))
        roster.next_turn(world, SYSTEM)
    assert seen == [(1, "A"), (1, "B"), (2, "A")]


def test_passing_the_turn_starts_no_fight():
    world = Edit()
    roster.next_turn(world, SYSTEM)
    assert not world.one(Fight).running


@pytest.mark.parametrize(
    ("active", "leaving", "then"),
    [
        ("A", "A", (1, "B")),
        ("B", "A", (1, "B")),
        ("B", "B", (1, "C")),
        ("B", "C", (1, "B")),
        ("C", "A", (1, "C")),
        ("C", "C", (2, "A")),
    ],
)
def test_removing_anyone_leaves_the_turn_right(active, leaving, then):
    world = fight_of("A", "B", "C")
    while turn(world) != (1, active):
        roster.next_turn(world, SYSTEM)
    roster.remove(world, SYSTEM, leaving)
    assert turn(world) == then
    assert labels(world) == [name for name in "ABC" if name != leaving]
    assert world.find(Scuffler, leaving)


def test_removing_the_only_combatant_ends_the_fight():
    world = fight_of("A")
    roster.remove(world, SYSTEM, "A")
    assert world.one(Fight) == Fight()


def test_the_down_and_the_gone_are_skipped():
    world = fight_of("A", "B", "C", "D")
    knock_down(world, "B")
    roster.set_exit(world, SYSTEM, "C", "dead")
    roster.set_exit(world, SYSTEM, "A", "fled")
    assert turn(world) == (1, "D")
    assert labels(world) == list("ABCD")


def test_with_everyone_down_each_pass_is_one_round():
    world = fight_of("A", "B")
    knock_down(world, "A", "B")
    roster.next_turn(world, SYSTEM)
    assert turn(world) == (2, "")
    world.put(SYSTEM.refreshed(world.get(Scuffler, "B")))
    roster.next_turn(world, SYSTEM)
    assert turn(world) == (2, "B")


def test_a_label_never_comes_back():
    world = fight_of("A")
    roster.join(world, SYSTEM, GUARD)
    _, third = roster.join(world, SYSTEM, GUARD, 2)
    roster.remove(world, SYSTEM, third.id)
    roster.join(world, SYSTEM, GUARD)
    assert labels(world) == ["A", "Guard", "Guard 2", "Guard 4"]
    assert world.find(Scuffler, third.id) is None


NAMES = ["Guard", "guard", "Guard 2", "Guard 2 2", "A", "", "x" * NAME_LIMIT]


@given(st.lists(st.tuples(st.sampled_from(NAMES), st.integers(1, 3), st.integers(0, 20)), max_size=10))
def test_labels_never_repeat_or_change(steps):
    world, given_to = fight_of("A"), {}
    for name, count, leaving in steps:
        roster.join(world, SYSTEM, GUARD.but(name=name), count)
        for character in combatants(world, Scuffler):
            assert given_to.setdefault(character.id, character.label) == character.label
            assert len(character.label) <= NAME_LIMIT
        if 0 < leaving < len(world.one(Fight).order):
            roster.remove(world, SYSTEM, world.one(Fight).ids[leaving])
    assert len({label.casefold() for label in given_to.values()}) == len(given_to)


def test_copies_come_fresh_and_leave_with_the_fight():
    world = fight_of("A")
    world.put(GUARD.but(lost=4))
    (copy,) = roster.join(world, SYSTEM, GUARD.but(lost=4))
    assert (copy.lost, copy.role) == (0, "extra")
    roster.end(world, SYSTEM)
    assert world.all(Scuffler) == [world.get(Scuffler, "A"), GUARD.but(lost=4)]


def test_an_important_npc_joins_once_as_themself():
    world, boss = fight_of("A"), GUARD.but(important=True)
    world.put(boss)
    roster.add(world, SYSTEM, [(boss, 3, False), (boss, 1, False)])
    assert world.one(Fight).ids == ["A", "guard"]


def test_a_fight_has_a_limit():
    with pytest.raises(NotAllowed, match=str(COMBATANT_LIMIT)):
        roster.join(fight_of("A"), SYSTEM, GUARD, 10**9)


def test_an_encounter_brings_the_party_and_numbers_the_hidden_last():
    world = Edit()
    world.put(GUARD, Scuffler(name="Dot"), Scuffler(name="Old Ned", status="retired"))
    groups = (Group(npc="guard", hidden=True), Group(npc="guard", count=2))
    roster.start_encounter(world, SYSTEM, Encounter(name="Gate", groups=groups))
    assert labels(world) == ["Dot", "Guard 1", "Guard 2", "Guard 3"]
    assert [combatant.hidden for combatant in world.one(Fight).order] == [False, False, False, True]


def test_moving_keeps_the_turn():
    world = fight_of("A", "B", "C")
    roster.move(world, "A", 2)
    assert (labels(world), turn(world)) == (list("BCA"), (1, "A"))


def test_ordering_by_side_gives_an_untaken_first_turn_to_the_new_leader():
    world = fight_of("A", "H", "B", hidden="H")
    roster.order_by_side(world, SYSTEM, party_first=False)
    assert (labels(world), turn(world)) == (list("HAB"), (1, "H"))
    roster.next_turn(world, SYSTEM)
    roster.next_turn(world, SYSTEM)
    roster.order_by_side(world, SYSTEM, party_first=True)
    assert (labels(world), turn(world)) == (list("ABH"), (1, "B"))


def test_conditions_are_trimmed_and_never_blank_or_doubled():
    world = fight_of("A")
    for condition in (" Prone ", "Prone", "  "):
        roster.set_condition(world, "A", condition, True)
    assert world.one(Fight).order[0].conditions == ("Prone",)


@pytest.mark.parametrize(
    "move",
    [
        lambda world: roster.give_turn(world, "Z"),
        lambda world: roster.move(world, "Z", 0),
        lambda world: roster.remove(world, SYSTEM, "Z"),
        lambda world: roster.set_hidden(world, "Z", True),
    ],
)
def test_someone_who_has_left_cannot_be_moved(move):
    with pytest.raises(NotAllowed, match="left the fight"):
        move(fight_of("A"))


def rest_of_round(world):
    seen = []
    while turn(world)[0] == 1:
        seen.append(turn(world)[1])
        roster.next_turn(world, SYSTEM)
    return "".join(seen)


@pytest.mark.parametrize(("who", "to", "rest"), [("B", 3, "BCD"), ("B", 0, "BCD"), ("A", 3, "BCD"), ("D", 0, "BDC")])
def test_moving_anyone_costs_no_turn_and_gives_none(who, to, rest):
    world = fight_of(*"ABCD")
    roster.next_turn(world, SYSTEM)
    roster.move(world, who, to)
    assert rest_of_round(world) == rest


@pytest.mark.parametrize(("who", "rest"), [("D", "DC"), ("A", "ABCD"), ("B", "BCD")])
def test_giving_the_turn_ahead_or_back_costs_nobody_theirs(who, rest):
    world = fight_of(*"ABCD")
    roster.next_turn(world, SYSTEM)
    roster.give_turn_out_of_order(world, who)
    assert rest_of_round(world) == rest


@pytest.mark.parametrize(("who", "rest"), [("D", "D"), ("A", "ABCD"), ("B", "BCD")])
def test_give_turn_goes_on_down_the_order_as_in_release_1(who, rest):
    world = fight_of(*"ABCD")
    for _ in range(2):
        roster.next_turn(world, SYSTEM)
    roster.give_turn(world, who)
    assert rest_of_round(world) == rest


def test_one_who_is_put_first_and_given_the_first_turn_takes_it_from_nobody():
    world = fight_of(*"ABC")
    roster.move(world, "C", 0)
    roster.give_turn_out_of_order(world, "C")
    assert rest_of_round(world) == "CAB"


def test_a_card_below_the_turn_says_that_it_has_acted():
    world = fight_of(*"ABCD")
    for _ in range(2):
        roster.next_turn(world, SYSTEM)
    roster.move(world, "A", 3)
    assert [glance.name for glance in turn_order(world, SYSTEM) if "Has acted" in glance.spoken] == ["A"]


@pytest.mark.parametrize("seed", range(40))
def test_whatever_is_done_to_the_order_everyone_acts_once_a_round(seed):
    rng, world = Random(seed), fight_of(*"ABCDH", hidden="H")
    referee = Referee(world, SYSTEM)
    roster.next_turn(world, SYSTEM)
    referee.look()
    moves = [
        lambda id: roster.move(world, id, rng.randrange(8)),
        lambda id: roster.add(world, SYSTEM, [(world.get(Scuffler, rng.choice([*"ABCD", "guard"])), 1, False)]),
        lambda id: len(labels(world)) > 2 and roster.remove(world, SYSTEM, id),
        lambda id: roster.order_by_side(world, SYSTEM, rng.random() < 0.5),
        lambda id: roster.set_exit(world, SYSTEM, id, rng.choice(["", "", "out"])),
        lambda id: id not in referee.had_turn and roster.give_turn_out_of_order(world, id),
        *[lambda id: roster.next_turn(world, SYSTEM)] * 3,
    ]
    for _ in range(120):
        move, id = rng.choice(moves), rng.choice(world.one(Fight).ids)
        move(id)
        referee.look(sorted_by_side=move is moves[3], given=id if move is moves[5] else "")
    assert turn(world)[0] > 2


def seen_labels(world):
    return sorted(one.label for one in combatants(world, Scuffler) if one.id not in world.one(Fight).hidden_ids)


def test_a_visible_copy_after_hidden_ones_takes_the_next_number_that_players_expect():
    world = fight_of("A")
    roster.join(world, SYSTEM, GUARD, 2)
    roster.join(world, SYSTEM, GUARD, 2, hidden=True)
    roster.join(world, SYSTEM, GUARD)
    assert labels(world) == ["A", "Guard 1", "Guard 2", "Guard 5", "Guard 4", "Guard 3"]
    assert world.entries[-1].text.startswith("Guard 3 is now Guard 5") and not world.entries[-1].public


def test_a_hidden_copy_that_the_gm_has_named_keeps_that_name():
    world = fight_of("A")
    _, second = roster.join(world, SYSTEM, GUARD, 2, hidden=True)
    world.put(second.but(name="Sergeant Pike"))
    roster.set_hidden(world, second.id, False)
    assert seen_labels(world) == ["A", "Sergeant Pike"]


@pytest.mark.parametrize("seed", range(40))
def test_labels_look_as_if_each_hidden_copy_had_joined_when_it_was_revealed(seed):
    rng, world, plain, lurking = Random(seed), fight_of("A"), fight_of("A"), []
    for _ in range(15):
        npc, count, step = GUARD.but(name=rng.choice(["Guard", "Guard", "Rat"])), rng.randint(1, 3), rng.randrange(5)
        if step == 0:
            for each in (world, plain):
                roster.join(each, SYSTEM, npc, count)
        elif step == 1 or not lurking:
            lurking += [(copy.id, npc) for copy in roster.join(world, SYSTEM, npc, count, hidden=True)]
        elif step == 2:
            roster.remove(world, SYSTEM, lurking.pop(rng.randrange(len(lurking)))[0])
        else:
            id, npc = lurking.pop(rng.randrange(len(lurking)))
            roster.set_hidden(world, id, False)
            roster.join(plain, SYSTEM, npc)
        assert seen_labels(world) == seen_labels(plain)
        assert len(set(labels(world))) == len(labels(world))


def test_copies_share_their_numbers_across_spellings():
    world = fight_of("A")
    for name in ("Épée", "epee"):
        roster.join(world, SYSTEM, GUARD.but(name=name))
    assert labels(world) == ["A", "Épée", "epee 2"]
