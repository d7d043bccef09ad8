from random import Random

import pytest

from panfire.model.core import conditions, groups, roster
from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput
from panfire.model.core.fight import Fight, combatants
from panfire.model.core.together import paired
from panfire.model.pancakes import odds, sessions, turns
from panfire.model.pancakes.actions import late_bennies
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.checks import Check, Contest, Lesson
from panfire.model.pancakes.group_attack import JointAttack
from panfire.model.pancakes.harm import Harm
from panfire.model.pancakes.initiative import ComingTo, Initiative
from panfire.model.pancakes.rules import FLUB, KICK
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Round, Session
from panfire.model.pancakes.system import SYSTEM
from panfire.model.pancakes.wrap_up import WrapUp
from tests.model.pancakes.table import SWORD, Table, attack, hero

GROUPED = Initiative(by_group=True)
GUARD = hero("Guard", gear=[SWORD], npc=True)


def brawl(*party, guards=3, guard=GUARD):
    table = Table(*party, backwards=False)
    roster.add(table, SYSTEM, [*((one, 1, False) for one in party), (guard, guards, False)])
    return table, [one.id for one in combatants(table, Sheet) if not one.is_player]


def rows(table):
    return [groups.title(table, row) for row in groups.rows(table.one(Fight))]


def badges(table, id):
    return [badge.text for badge in SYSTEM.badges(table, table[id])]


def moments(table):
    return [moment.text for moment in table.entries[-1].moments]


def afflict(table, id, text):
    conditions.add(table, SYSTEM, [id], text, Random(1))


def called(table, action, thrown, total):
    return action.with_face(thrown(table.result(action)).handful, total)


# Initiative


def test_a_group_rolls_one_die_with_its_best_bonus_and_is_not_tied_with_itself():
    table, guards = brawl(hero())
    afflict(table, guards[0], "Slowed -2")
    assert [die.label for die in table.missing(GROUPED)] == ["Mara: initiative", "Guards: initiative"]
    assert len(table.missing(Initiative())) == 4
    table.apply(GROUPED, 2, 6)
    assert [table.one(Round).slots[id].mark for id in guards] == ["9"] * 3
    assert rows(table) == ["Guards", "Mara"] and badges(table, guards[1]) == []
    assert table.entries[-1].text == "Round 1\nGuards: 9 (6+3) · Mara: 5 (2+3)"
    table.apply(GROUPED, 6, 6)
    assert "Same time as Guards" in badges(table, "Mara") and badges(table, guards[0]) == ["Same time as Mara"]


def test_latecomers_take_their_groups_slot_and_a_group_declares_and_is_excused_as_one():
    table, guards = brawl(hero())
    table.apply(GROUPED, 2, FLUB)
    assert moments(table) == ["Guards Flub!"]
    late = roster.join(table, SYSTEM, GUARD)[0]
    assert SYSTEM.sits_out(table, late)
    table.include(turns.excuse(table, guards[1]))
    table.include(turns.declare(table, guards[0], "charge"))
    assert [len(band) for band in turns.declaring(table)] == [4, 1]
    assert table.one(Round).slots[late.id].intention == "charge"


def test_one_of_a_group_who_is_healed_acts_with_it():
    table, guards = brawl(hero())
    table.put(table[guards[0]].with_hit_points(0))
    table.apply(GROUPED, 2, 6)
    assert table.active == guards[1]
    table.apply(Harm(mode="heal", targets=(guards[0],), amount=5))
    assert SYSTEM.turn_mark(table, table[guards[0]]) == "9"


def test_a_split_group_rolls_each_and_shares_one_slot_again_once_joined():
    table, guards = brawl(hero())
    groups.split(table, guards, each=True)
    table.apply(GROUPED, 5, 9, 1, 7)
    groups.unite(table, SYSTEM, guards[1])
    assert {table.one(Round).slots[id].mark for id in guards} == {"4"} and rows(table) == ["Mara", "Guards"]


def test_sides_decide_default_targets_and_who_may_force_an_initiative():
    table = Table(hero(), hero("Petrus", npc=True), hero("Thug", npc=True)).fight()
    table.put(table["Mara"].but(habits=table["Mara"].habits.but(target="Petrus")))
    fight = table.one(Fight)
    table.put(fight.with_combatant(fight.combatant("Petrus").but(side="ally")))
    usual = [Attack.usual(table, table[id]).defender.who for id in ("Mara", "Petrus")]
    assert usual == ["Thug", "Thug"] and turns.other_than(table, "Petrus").id == "Thug"
    forced = [what for move, _, what in table.offers(table.throw(GROUPED, 1, 2, 3)) if move == "force"]
    assert forced == ["Thug's initiative"]


# A group's attack


def _random_brawl(seed):
    rng = Random(seed)
    party = [hero(name, hit_points=rng.randint(1, 44), athletics=rng.randint(1, 7)) for name in ("Bo", "Cy", "Mara")]
    guard = hero("Guard", gear=[f"Club (WM 1, HD {rng.choice((1, 4, 9))})"], npc=True)
    table, guards = brawl(*party, guards=rng.randint(2, 8), guard=guard)
    afflict(table, rng.choice([*guards, "Cy"]), "Grappled -2")
    # With no initiative the blows are in no tied slot, and each finds what the last one left.
    if rng.random() < 0.7:
        table.apply(GROUPED, 1, 2, 3, 10)
    action = JointAttack(pairs=paired(guards, rng.sample(["Bo", "Cy", "Mara"], rng.randint(1, 3))))
    action = action.with_ruling(rng.choice(("hit", "miss")))
    for one in party:
        action = action.answer(one.id, dies=rng.random() < 0.5, injury="A scar")
    action = action.rolled(table, rng)
    for _ in range(rng.randint(0, 4)):
        if offers := list(table.offers(action).values()):
            action = action.accept(rng.choice(offers)).rolled(table, rng)
    return table, action


@pytest.mark.parametrize("seed", range(40))
def test_a_groups_attack_equals_single_attacks_die_for_die(seed):
    table, action = _random_brawl(seed)
    together, at_once, singly = table.result(action), Edit(table), Edit(table)
    at_once.include(together.change)
    for pair, blow in zip(action.pairs, together.blows, strict=True):
        own = f"{pair.attacker}."
        faces = {key.removeprefix(own): face for key, face in action.faces.items() if key.startswith(own)}
        spends = tuple(one.but(roll=one.roll.removeprefix(own)) for one in action.spends if one.roll.startswith(own))
        alone = action.single(singly, pair).but(spends=spends).resolve(singly, Throw(faces))
        singly.include(alone.change)
        assert (alone.verdict, alone.chance, alone.public) == (blow.verdict, blow.chance, blow.public)
    for kind in (Sheet, Session, Round, Fight):
        assert at_once.all(kind) == singly.all(kind)
    assert len(together.change.log) == 1


def test_one_ruling_settles_every_tie_and_never_holds_up_the_dice():
    table, guards = brawl(hero())
    table.apply(GROUPED, 1, 10)
    action = table.throw(JointAttack(pairs=paired(guards, ["Mara"])), 3, 5)
    assert not table.result(action).blocked
    action = table.throw(action, 4, 6, 1, KICK)
    assert table.result(action).blocked == "The GM decides a tie."
    action = action.with_ruling("miss").with_aside(guards[1], ruling="hit").with_aside(guards[2], story="She ducks")
    table.apply(called(table, action, lambda result: result.blows[1].damage.thrown, 14))
    entry = table.entries[-1]
    assert entry.text.splitlines() == [
        "3 Guards attack: 1 hit. Mara Kicks!",
        "Mara: hit points 44 → 30",
        "At Mara: 8 to 8 ruled a miss, 9 to 9 ruled a hit for 14 (called as a total), 6 to Kick",
        "Guard 3 against Mara: She ducks",
    ]
    assert (entry.public, moments(table)) == ("Guards hit Mara for 14. Mara Kicks!", ["Mara Kicks!"])


def test_a_late_bennie_takes_back_a_death_that_the_blows_added_up_to():
    table, guards = brawl(hero(hit_points=5), hero("Bo"), guards=2)
    table.apply(GROUPED, 1, 2, 10)
    action = table.throw(JointAttack(pairs=paired(guards, ["Mara"])), 9, 1, 2, 2, 2, 2, 9, 1, 2, 2, 2, 2)
    assert table.result(action).blocked == "The GM decides whether Mara dies."
    table.apply(action.answer("Mara", dies=True))
    roster.finish_turns(table, SYSTEM, guards)
    assert table["Mara"].dead
    offer, again = next(late for late in late_bennies(table) if late[0].by == "Mara" and "2's damage" in late[0].what)
    table.apply(again.accept(offer), 1, 1, 1, 1)
    mara = table["Mara"]
    assert (mara.dead, mara.hit_points, mara.bennies, table.one(Fight).combatant("Mara").exit) == (False, 0, 2, "")


def test_a_purse_is_shared_by_all_the_rows():
    table, guards = brawl(hero(luck=1), guards=2)
    action = table.throw(JointAttack(pairs=paired(guards, ["Mara"])), 1, 9, 1, 9)
    action = table.spend(action, ("force", "Mara", "Guard 2's attack"))
    assert not [offer for offer in table.offers(action) if offer[1] == "Mara"]


def test_a_group_starts_from_its_last_aim_at_those_who_still_stand():
    table, guards = brawl(hero(), hero("Bo"), hero("Cy"))

    def usual():
        return JointAttack.usual(table, [table[id] for id in guards], ["Bo", "Cy", "Mara"])

    assert usual().spread and usual().whom_it_targets() == ("Bo", "Cy", "Mara")
    action = usual().re_aimed(guards[0], "Mara")
    table.apply(action, *[1, 9] * 3)
    assert usual() == action.but(hand_picked=False)
    table.put(table["Cy"].with_hit_points(0))
    assert usual().spread and usual().whom_it_targets() == ("Mara",)
    table.apply(usual().all_on("Bo"), *[1, 9] * 3)
    assert not usual().spread and usual().whom_it_targets() == ("Bo",)


# What the players read


def test_every_public_text_has_the_name_that_the_players_know():
    villain = hero("Orlov", skills=[("Lying",)], npc=True).but(known_as="The Voice", important=True)
    table = Table(hero(), villain).fight()
    start = len(table.entries)
    table.apply(GROUPED, KICK, KICK)
    assert "Same time as The Voice" in badges(table, "Mara")
    table.apply(attack("Mara", "Orlov"), 1, KICK)
    table.apply(Check(stance=Stance(who="Orlov")), FLUB)
    table.apply(Contest(stances=(Stance(who="Orlov"), Stance(who="Mara"))), KICK, FLUB)
    table.apply(Lesson(teacher="Orlov", learner="Mara", skill="Lying"), KICK)
    table.apply(Harm(targets=("Orlov",), amount=44).answer("Orlov", unmaimed=True))
    roster.next_round(table, SYSTEM)
    table.apply(ComingTo(), KICK)
    entries = table.entries[start:]
    assert all("The Voice" in entry.public and "Orlov" not in entry.public for entry in entries)
    assert [sum("The Voice" in one.text for one in entry.moments) for entry in entries] == [1, 1, 1, 1, 1, 0, 1]


def test_a_kick_against_someone_hidden_is_shown_without_them():
    table = Table(hero(), hero("Sniper", npc=True)).fight()
    roster.set_hidden(table, "Sniper", True)
    table.apply(attack("Sniper", "Mara"), FLUB, KICK)
    assert (table.entries[-1].public, moments(table)) == ("Mara Kicks!", ["Mara Kicks!"])


# Conditions


def test_a_condition_counts_by_name_in_the_arithmetic_and_the_odds():
    table = Table(hero(), hero("Bo", hit_points=0)).fight()
    afflict(table, "Mara", "Grappled -2")
    afflict(table, "Bo", "Blessed +3")
    result = table.apply(Check(stance=Stance(who="Mara")), 6)
    assert (result.side.working, result.chance) == ("6 + Perception 3 − Grappled 2 = 7", odds.success(1, 12))
    roster.next_round(table, SYSTEM)
    assert table.apply(ComingTo(), 6).sleepers[0].chance == odds.success(6, 12)
    assert table["Bo"].hit_points == 1 and "6 + Health 3 + Blessed 3" in table.entries[-1].text


def test_a_reopened_roll_keeps_a_modifier_that_has_ended_and_does_not_bring_it_back():
    table = Table(hero()).fight()
    afflict(table, "Mara", "Grappled -2, 1 round")
    table.apply(Check(stance=Stance(who="Mara")), 6)
    roster.next_round(table, SYSTEM)
    for face in (7, 8):
        offer, again = late_bennies(table)[0]
        assert table.apply(again.accept(offer), face).side.shown == str(face + 1)
        assert table["Mara"].conditions == ()


def test_a_conditions_damage_fells_and_never_kills_and_days_count_it_down():
    table = Table(hero(hit_points=3)).fight()
    afflict(table, "Mara", "Burning 40 a round, 2 days")
    roster.next_round(table, SYSTEM)
    assert table.entries[-1].text == "Mara takes 40 from Burning: hit points 3 → 0, Unconscious"
    assert not table["Mara"].dead and not table["Mara"].injuries and not SYSTEM.refreshed(table["Mara"]).conditions
    table.include(sessions.pass_days(table, 2))
    assert table["Mara"].conditions == ()


# Called totals


def test_a_called_total_is_logged_and_can_be_bennied():
    table = Table(hero(gear=[SWORD]), hero("Bo"))
    action = table.throw(attack("Mara", "Bo"), 9, 1)
    with pytest.raises(BadInput, match="4d4 cannot total 3"):
        called(table, action, lambda result: result.damage.thrown, 3)
    action = called(table, action, lambda result: result.damage.thrown, 31)
    action = table.spend(action, ("force", "Bo", "the damage"))
    table.apply(called(table, action, lambda result: result.damage.thrown, 11))
    text = table.entries[-1].text
    assert "11 damage (Short Sword: called as a total)" in text and "which showed 31" in text
    assert (table["Bo"].hit_points, table["Bo"].injuries) == (33, ())


@pytest.mark.parametrize(
    ("action", "thrown", "left"),
    [
        (Harm(targets=("Mara", "Bo"), dice=2), lambda result: result.common, 13),
        (Harm(targets=("Mara",), dice=2, mode="heal"), lambda result: result.shares[0].roll.thrown, 27),
        (Harm(targets=("Mara",), mode="rest"), lambda result: result.shares[0].roll.thrown, 27),
        (WrapUp(session=1), lambda result: result.everyone[1].healing.thrown, 27),
    ],
)
def test_any_handful_of_d4s_may_be_called(action, thrown, left):
    table = Table(hero(hit_points=20).but(healing_owed=2), hero("Bo"))
    action = called(table, action, thrown, 7)
    throw = Throw(action.faces)
    table.include(action.resolve(table, throw).change)
    assert not throw.dice and table["Mara"].hit_points == left and "called as a total" in table.entries[-1].text


def test_the_healing_called_at_the_end_of_a_session_is_logged_with_its_number():
    table = Table(hero(hit_points=20))
    action = called(table, WrapUp(session=1), lambda result: result.everyone[0].healing.thrown, 7)
    assert "healing: 7, called as a total" in table.result(action).change.log[0].text
