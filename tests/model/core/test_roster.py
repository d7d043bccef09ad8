import pytest
from hypothesis import given
from hypothesis import strategies as st

from panfire.model.core import roster
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import COMBATANT_LIMIT, Encounter, Fight, Group, combatants
from panfire.model.core.records import NAME_LIMIT
from tests.support.scuffle.system import SYSTEM, Scuffler
from tests.support.scuffle.tavern import GUARD, fight_of, knock_down, labels, turn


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
    roster.give_turn(world, active)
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
