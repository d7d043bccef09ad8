"""The passing of time: sessions, days, meals and the two kinds of rest."""

from collections.abc import Collection, Sequence

from panfire.model.core.change import Change
from panfire.model.core.edit import Edit
from panfire.model.core.elapsing import elapse, end_with_the_session
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.fight import Fight
from panfire.model.core.log import dim, line, strong, warning
from panfire.model.core.words import counted, listed
from panfire.model.core.world import Chronicle, World
from panfire.model.peril import aiming, ledger, light, meals, perils, turns
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.state import TURNS_A_DAY, Scene, Turns
from panfire.model.peril.telling import defense_from

DAYS_LIMIT = 9_999
_FULL_REST = 48  # turns of ten minutes


def start_session(world: World) -> Change:
    """Nothing comes back with a new session: dice return through rest and undoing alone."""
    edit, chronicle = Edit(world), world.one(Chronicle)
    edit.put(chronicle.but(session=chronicle.session + 1, in_session=True))
    edit.log(line(strong(f"Session {chronicle.session + 1}"), f" begins, on day {chronicle.day}."))
    return edit.change("Start the session")


def end_session(world: World) -> Change:
    edit, chronicle = Edit(world), world.one(Chronicle)
    edit.put(chronicle.but(in_session=False))
    end_with_the_session(edit)
    edit.log(line(strong(f"Session {chronicle.session}"), " ends."))
    return edit.change("End the session")


def why_no_rest(world: World, resting: Sequence[PerilCharacter]) -> str:
    if not resting:
        return "Nobody is resting."
    fight = world.one(Fight)
    busy = [one.label for one in resting if (place := fight.combatant(one.id)) and place.exit != "fled"]
    return f"Nobody rests in combat. End the fight first, or leave out {listed(busy)}." if busy else ""


def rest(world: World, resting: Sequence[PerilCharacter], full: bool = False) -> Change:
    """Ten minutes restore Defense, and are a turn. A meal and a full rest bring back Defense Dice too."""
    edit, what = Edit(world), "A meal and a full rest" if full else "Ten minutes’ rest"
    _recover(edit, what, resting, resting if full else ())
    # A fight that goes on without them keeps its own time.
    if not world.one(Fight).running:
        if full:
            turns.go_by(edit, _FULL_REST)
        else:
            turns.count_turn(edit)
    turns.tell_as_one(edit)
    return edit.change(what)


def meal_and_sleep(
    world: World,
    resting: Sequence[PerilCharacter],
    sparing: Collection[str] = (),
    others_fed: bool = True,
    sharing: bool = False,
) -> Change:
    """Until next morning. Each eats a ration who has one and is not `sparing` it. The hungry get no Defense Dice."""
    edit, what = Edit(world), "Meal and sleep"
    eating = [one for one in resting if meals.rations_of(one) and one.id not in sparing]
    ate = meals.eat(edit, eating, [one for one in resting if not meals.rations_of(one)], sharing)
    resting = [edit.get(PerilCharacter, one.id) for one in resting]
    hungry = [] if others_fed else [one for one in resting if one.id not in ate]
    if hungry:
        edit.log(line(warning(f"No meal for {listed(one.label for one in hungry)}.")))
    _recover(edit, what, resting, [one for one in resting if one not in hungry])
    # The rest is told first, though who is fed had to be known before it.
    edit.entries.insert(0, edit.entries.pop())
    if not world.one(Fight).running:
        turns.go_by(edit, _FULL_REST)
        _dawn(edit, 1, "The night passes")
    turns.tell_as_one(edit)
    return edit.change(what)


def _recover(edit: Edit, what: str, resting: Sequence[PerilCharacter], fed: Sequence[PerilCharacter]) -> None:
    if reason := why_no_rest(edit, resting):
        raise NotAllowed(reason)
    edit.put(*(one.rested().but(spent_dice=0 if one in fed else one.spent_dice) for one in resting))
    gains = [f"{defense_from(one)}{one.max_defense}" for one in resting if one.defense < one.max_defense]
    dice = [one.label for one in fed if one.spent_dice]
    edit.log(
        line(strong(what), f" for {listed(one.label for one in resting)}."),
        line(dim(" · ".join(gains))) if gains else (),
        line(dim(f"Defense Dice return to {listed(dice)}.")) if dice else (),
        *(aiming.lapse(edit, one) for one in resting),
        public=f"{what}.",
    )


def pass_days(world: World, days: int) -> Change:
    if not 1 <= days <= DAYS_LIMIT:
        raise BadInput(f"From 1 to {DAYS_LIMIT:,} days can pass at once.")
    edit, words = Edit(world), "1 day passes" if days == 1 else f"{counted(days, 'day')} pass"
    _dawn(edit, days, words)
    light.burn(edit, days * TURNS_A_DAY)
    turns.tell_as_one(edit)
    return edit.change(words)


def _dawn(edit: Edit, days: int, words: str) -> None:
    chronicle, scene, today = edit.one(Chronicle), edit.one(Scene), edit.one(Turns)
    edit.put(chronicle.but(day=chronicle.day + days))
    if today.turn:
        edit.put(today.but(turn=0))
    # A running fight's dangers are still at hand.
    past = () if edit.one(Fight).running else scene.dangers
    if past:
        edit.put(perils.with_unticked(scene, past))
    edit.log(
        line(strong(words), f". It is day {chronicle.day + days}."),
        perils.unticked_line(past) if past else (),
        *(
            line(warning("Still standing: "), f"{casting.label}, for {counted(ledger.age(edit, casting), 'day')}.")
            for casting in ledger.due(edit)
        ),
        public=f"{words}.",
    )
    elapse(edit, "day", days)
