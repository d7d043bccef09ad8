from random import Random

import pytest

from panfire.model.core import groups, morale, roster, together
from panfire.model.core.allegiance import enmity, sides_in
from panfire.model.core.character import Character
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight
from panfire.model.core.order import in_view, order_rows
from panfire.model.core.words import plural
from tests.support.scuffle.system import SYSTEM
from tests.support.scuffle.tavern import GUARD, fight_of, knock_down, turn


def rows(world, **more):
    return [row.name for row in order_rows(world, SYSTEM, **more)]


def with_guards(count=4):
    world = fight_of("A")
    return world, [guard.id for guard in roster.join(world, SYSTEM, GUARD, count)]


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Guard", "Guards"),
        ("Famine wolf", "Famine wolves"),
        ("Harpy", "Harpies"),
        ("Monkey", "Monkeys"),
        ("Witch", "Witches"),
        ("Boss", "Bosses"),
        ("Gallows crows", "Gallows crows"),
        ("Man-at-arms", "Men-at-arms"),
        ("Shaman", "Shamans"),
        ("Furious goose", "Furious geese"),
        ("Mongoose", "Mongooses"),
        ("Dire mouse", "Dire mice"),
        ("Feral child", "Feral children"),
        ("Ox", "Oxen"),
        ("Eye of Doom", "Eyes of Doom"),
        ("Rat, giant", "Rats, giant"),
        ("竜", "竜"),
    ],
)
def test_a_group_goes_by_its_plural(one, many):
    assert plural(one) == many


def test_copies_are_one_row_whenever_they_join_unless_hidden_or_on_another_side():
    world, _ = with_guards(2)
    roster.join(world, SYSTEM, GUARD.but(name="Hound"))
    roster.join(world, SYSTEM, GUARD)
    [lurker] = roster.join(world, SYSTEM, GUARD, hidden=True)
    roster.join(world, SYSTEM, GUARD, 2, side="ally")
    assert [(row.name, len(row.ids), row.side) for row in order_rows(world, SYSTEM)][1:] == [
        ("Guards", 3, "foe"),
        ("Hound", 1, "foe"),
        (world.get(Character, lurker.id).label, 1, "foe"),
        ("Guards", 2, "ally"),
    ]
    roster.set_hidden(world, lurker.id, False)
    assert len(order_rows(world, SYSTEM)[1].ids) == 4


def test_a_group_is_opened_split_and_joined():
    world, ids = with_guards()
    key = world.one(Fight).combatant(ids[0]).group
    assert rows(world, opened={key}) == ["A", "Guards", "Guard 1", "Guard 2", "Guard 3", "Guard 4"]
    groups.split(world, ids[1:2])
    assert rows(world) == ["A", "Guards", "Guard 2"]
    groups.split(world, ids, each=True)
    groups.move(world, ids[2], 0)
    assert rows(world) == ["Guard 3", "A", "Guard 1", "Guard 2", "Guard 4"]
    groups.unite(world, SYSTEM, ids[2])
    assert rows(world) == ["Guards", "A"]
    assert [pip.number for pip in order_rows(world, SYSTEM)[0].members] == ["1", "2", "3", "4"]
    with pytest.raises(NotAllowed):
        groups.unite(world, SYSTEM, "A")


def test_a_group_takes_one_turn_and_one_who_acts_alone_leaves_it_to_the_rest():
    world, ids = with_guards(3)
    roster.next_row(world, SYSTEM)
    roster.finish_turns(world, SYSTEM, ids[1:2])
    assert turn(world) == (1, ids[0])
    assert [one.name for one in groups.ready(world, SYSTEM, ids[0])] == ["Guard 1", "Guard 3"]
    roster.next_row(world, SYSTEM)
    assert turn(world) == (2, "A")


def test_a_pip_shows_who_is_down_and_a_click_on_the_row_means_one_who_is_up():
    world, ids = with_guards(3)
    roster.set_exits(world, SYSTEM, ids[:2], "fled")
    row = order_rows(world, SYSTEM)[1]
    assert (row.standing, row.likeliest()) == ("1 of 3 up", ids[2])
    assert world.entries[-1].public == "Guard 1 and Guard 2 flee."


@pytest.mark.parametrize("seed", range(30))
def test_however_groups_are_handled_nobody_acts_twice_or_is_passed_over(seed):
    rng, (world, _) = Random(seed), with_guards(5)
    roster.join(world, SYSTEM, GUARD.but(name="Hound"), 3)
    acted = []
    while world.one(Fight).round == 1:
        fight = world.one(Fight)
        id, move = rng.choice(fight.ids), rng.randrange(6)
        if move == 0:
            groups.split(world, rng.sample(fight.ids[1:], 1), each=rng.random() < 0.5)
        elif move == 1 and len(groups.joinable(world, id)) > 1:
            groups.unite(world, SYSTEM, id)
        elif move == 2:
            groups.move(world, id, rng.randrange(4))
        elif move > 2:
            ready = [one.id for one in groups.ready(world, SYSTEM, fight.active)]
            acting = rng.sample(ready, rng.randint(1, len(ready)))
            acted += acting
            roster.finish_turns(world, SYSTEM, acting)
    assert sorted(acted) == sorted(world.one(Fight).ids)


def test_sides_change_and_sort_the_order():
    world, ids = with_guards(2)
    roster.set_side(world, ids[:1], "ally")
    roster.order_by_side(world, SYSTEM, party_first=False)
    assert list(sides_in(world).values()) == ["foe", "party", "ally"]
    assert [enmity("ally", side) for side in ("party", "neutral", "foe")] == [0, 1, 2]


def test_the_cards_in_view_are_those_involved_and_the_villain_once_each():
    world, ids = with_guards(3)
    assert [one.name for one in in_view(world, ["A"], 3)] == ["Guard 1"]
    villain = GUARD.but(id="villain", name="Baron", important=True)
    world.put(villain)
    roster.join(world, SYSTEM, villain)
    assert [one.name for one in in_view(world, ["A"], 3)] == ["Baron"]
    assert [one.name for one in in_view(world, [*ids[1:], "A"], 3)] == ["Guard 2", "Baron"]


def test_morale_holds_on_its_number_and_only_those_on_their_feet_can_flee():
    world, ids = with_guards(3)
    guard = world.get(Character, ids[0]).but(morale=8)
    assert morale.rolled(world, guard, 8).log[0].text == "Guards: morale holds (2d6 shows 8, against 8)"
    assert morale.breaks(guard, 9)
    knock_down(world, ids[1])
    assert groups.able_to_flee(world, SYSTEM, ids[0]) == [ids[0], ids[2]]


def test_a_newcomer_goes_by_the_name_that_the_players_know_the_others_by():
    world, ids = with_guards(2)
    world.put(*(world.get(Character, id).but(known_as="Shadow") for id in ids))
    [late] = roster.join(world, SYSTEM, GUARD)
    assert late.public_label == "Shadow 3" and "Known as Shadow" in order_rows(world, SYSTEM)[1].spoken


def test_short_names_keep_a_copys_number_and_tell_like_names_apart():
    named = [GUARD.but(name=name) for name in ("Dagny Voss", "Bartholomew Ash", "Bartholomew Oak", "Cy", "")]
    shorts = together.short_names([*named, GUARD.but(name="Guard 12", role="extra")], 4)
    assert shorts[:4] == ["Dagny", "BarA", "BarO", "Cy"] and shorts[4] and shorts[5] == "Gu12"


@pytest.mark.parametrize(("count", "told"), [(2, "A, Guard 1 and Guard 2"), (8, "A and 8 Guards")])
def test_the_log_names_a_few_copies_and_counts_many(count, told):
    world, _ = with_guards(count)
    assert groups.roll_call([world.get(Character, id) for id in world.one(Fight).ids]) == told
