import pytest

from panfire.model.core import company, roster
from panfire.model.core.errors import NotAllowed
from panfire.model.peril import ledger, passing
from panfire.model.peril.magic import Cast, Fester, filled_in
from panfire.model.peril.state import PerilOptions
from panfire.model.peril.system import SYSTEM
from tests.model.peril.table import apply, now, outcome, person

FIRE = Cast(who="Cole", spell="Fire", dice=2, undoing="rain")


@pytest.fixture
def cole(world):
    return person(world, "Cole", "Phoenix egg", magic_dice=4, memories=["Fire (spell): [sum] damage to [dice] foes"])


def test_own_dice_are_bound_until_the_spell_is_undone_and_bonus_dice_vanish(world, cole):
    cast = apply(world, FIRE.but(bonus=2, component="Phoenix egg"), 1, 3, 3, 6, 5)
    assert (cast.text, cast.backfire.kind) == ("13 damage to 4 foes", "mishap")
    assert "thunderclap" in cast.backfire.text
    assert (ledger.free_dice(world, cole), now(world, "Cole").items) == (2, ())
    world.include(ledger.undo_casting(world, *ledger.standing(world)))
    assert ledger.free_dice(world, cole) == 4


@pytest.mark.parametrize(("faces", "kind"), [((1, 2, 3, 4), None), ((2, 2, 5, 5), "mishap"), ((2, 2, 2, 5), "doom")])
def test_alike_dice_backfire(world, cole, faces, kind):
    backfire = outcome(world, FIRE.but(dice=4), *faces).backfire
    assert (backfire and backfire.kind) == kind


def test_the_first_casting_fixes_the_undoing(world, cole):
    assert "say what undoes it" in outcome(world, FIRE.but(undoing=""), 1, 2).blocked
    apply(world, FIRE, 1, 2)
    assert apply(world, FIRE.but(undoing="never"), 1, 2).undoing == "rain"
    assert "0 dice free" in outcome(world, FIRE).blocked


def test_a_class_has_its_own_mishaps(world, cole):
    world.put(cole.but(class_id="peril-hedge-wizard"))
    assert "Nettles" in apply(world, FIRE, 4, 4, 1).backfire.text


def test_reminders_come_every_few_days_until_they_are_dealt_with(world, cole):
    apply(world, FIRE, 1, 2)
    due = []
    for _ in range(7):
        world.include(passing.pass_days(world, 1))
        due.append(len(ledger.due(world)))
        if len(due) == 4:
            apply(world, Fester(casting=ledger.due(world)[0].id, doom=True), 1)
    assert due == [0, 0, 1, 1, 0, 1, 1]
    world.put(PerilOptions(reminder_days=10))
    assert not ledger.due(world)


def test_a_spell_outlasts_its_caster(world, cole):
    apply(world, FIRE, 1, 2)
    world.include(company.delete(world, SYSTEM, cole))
    (casting,) = ledger.standing(world)
    assert casting.caster_name == "Cole"
    world.include(ledger.undo_casting(world, casting))
    assert not ledger.standing(world)


def test_the_two_rests_restore_different_things_and_no_magic(world, cole):
    apply(world, FIRE, 1, 2)
    tired = now(world, "Cole").but(defense=1, spent_dice=1)
    world.include(passing.rest(world, [tired]))
    assert (now(world, "Cole").defense, now(world, "Cole").dice_left) == (20, 0)
    world.include(passing.rest(world, [tired], full=True))
    assert (now(world, "Cole").dice_left, ledger.free_dice(world, cole)) == (1, 2)
    roster.add(world, SYSTEM, [(tired, 1, False)])
    with pytest.raises(NotAllowed, match="Nobody rests in combat"):
        passing.rest(world, [tired])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Within [dice] paces, for [sum] rounds", "Within 1 pace, for 4 rounds"),
        ("3 x [dice] days", "3 x 1 days"),
        ("[dice] creatures or things", "1 creature or thing"),
        (
            "Up to [dice] tall people rise, and do chores. They go.",
            "Up to 1 tall person rises, and does chores. They go.",
        ),
        ("[dice] handfuls of hot, dry sand become glass", "1 handful of hot, dry sand becomes glass"),
        ("Choose up to [dice] allies within [dice] feet of you", "Choose up to 1 ally within 1 foot of you"),
        ("Target: [dice] creatures · Duration: an hour", "Target: 1 creature · Duration: an hour"),
        ("[dice] foes dance", "1 foes dance"),
        ("It burns [dice] foes that are near", "It burns 1 foes that are near"),
        ("[dice] times ten paces", "1 times ten paces"),
    ],
)
def test_a_count_of_one_loses_its_plural_wherever_the_verb_can_follow(text, told):
    assert filled_in(text, 1, 4) == told
