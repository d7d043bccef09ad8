"""Joining, leaving and taking turns. Each function writes into an edit."""

from collections.abc import Collection, Iterable, Sequence

from panfire.model.core import ailments
from panfire.model.core.allegiance import FRIENDLY, sides_in, usual_side
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.elapsing import elapse
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import (
    COMBATANT_LIMIT,
    Allegiance,
    Combatant,
    Encounter,
    Exit,
    Fight,
    combatants,
    copy_name,
)
from panfire.model.core.goods import loot
from panfire.model.core.groups import alias_among, key_for, roll_call, row_of
from panfire.model.core.log import line, strong
from panfire.model.core.notebook import Pin
from panfire.model.core.numbering import seen_labels, settle_label, unseen_labels
from panfire.model.core.records import moved, new_id, toggled
from panfire.model.core.system import AnySystem
from panfire.model.core.words import counted, listed
from panfire.model.core.world import World

FIGHT_ENDS = "The fight ends."  # as the players read it
EXIT_WORDS: dict[Exit, str] = {"": "is back in the fight", "out": "is out", "fled": "flees", "dead": "is dead"}
_EXIT_WORDS_FOR_MANY = {"": "are back in the fight", "out": "are out", "fled": "flee", "dead": "are dead"}


def join(
    edit: Edit,
    system: AnySystem,
    character: Character,
    count: int = 1,
    hidden: bool = False,
    side: Allegiance | None = None,
) -> list[Character]:
    """Put a major character in the order as themselves, or anyone else as so many copies. Gives those who joined."""
    if character.numberless:
        character = character.but(numberless=False)
        if in_library := edit.find(Character, character.id):
            edit.put(in_library.but(numberless=False))
    if character.is_major:
        count = 0 if edit.one(Fight).combatant(character.id) else 1
    if len(edit.one(Fight).order) + count > COMBATANT_LIMIT:
        raise NotAllowed(f"A fight holds at most {COMBATANT_LIMIT} combatants.")
    if character.is_major:
        joined, name = [character] * count, ""
    else:
        name, fresh = copy_name(character), system.refreshed(character)
        fresh = fresh.but(known_as=fresh.known_as or alias_among(edit, name))
        labels = unseen_labels(edit, name, count) if hidden else seen_labels(edit, name, count)
        joined = [fresh.but(id=new_id(), name=one, role="extra", status="active", important=False) for one in labels]
        edit.put(*joined)
    fight = edit.one(Fight)
    side = None if side == usual_side(character) else side
    place = Combatant(id=character.id, hidden=hidden, unseen_name=name if hidden else "", side=side, copy_of=name)
    place = place.but(group=key_for(fight, place))
    edit.put(fight.but(order=(*fight.order, *(place.but(id=new.id) for new in joined))))
    system.regroup(edit)
    return joined


def add(
    edit: Edit, system: AnySystem, groups: Iterable[tuple[Character, int, bool]], side: Allegiance | None = None
) -> None:
    """Add characters, each with a count and whether they are hidden, starting a fight if there is none."""
    _welcome(
        edit, system, [new for one, count, hidden in groups for new in join(edit, system, one, count, hidden, side)]
    )


def _welcome(edit: Edit, system: AnySystem, joined: Sequence[Character]) -> None:
    if joined and not edit.one(Fight).running:
        begin(edit, system)
    # A game may leave some out as the fight begins, such as those whose players are absent.
    if came := [new for new in joined if edit.one(Fight).combatant(new.id)]:
        edit.log(line(strong(roll_call(came)), " joins the fight." if len(came) == 1 else " join the fight."))


def _join_groups(edit: Edit, system: AnySystem, encounter: Encounter) -> list[Character]:
    # The hidden are numbered last, so that none has to give its number up.
    seen_first = sorted(encounter.groups, key=lambda group: group.hidden)
    return [
        new
        for group in seen_first
        for new in join(edit, system, edit.get(Character, group.npc), group.count, group.hidden, group.side)
    ]


def called_up(world: World, system: AnySystem) -> list[Character]:
    """Who is in a fight from its start: the party, and its living companions."""
    return [one for one in world.travellers(Character) if one.is_player or not system.is_dead(one)]


def muster(edit: Edit, system: AnySystem, encounter: Encounter) -> list[Character]:
    """Put the party, its companions and an encounter's groups in the order, without beginning. Gives the groups."""
    for member in called_up(edit, system):
        join(edit, system, member)
    return _join_groups(edit, system, encounter)


def start_encounter(edit: Edit, system: AnySystem, encounter: Encounter) -> None:
    """The party against an encounter's groups. In a running fight, the groups join that."""
    if edit.one(Fight).running:
        _welcome(edit, system, _join_groups(edit, system, encounter))
        system.join_fight(edit, encounter)
    else:
        foes = muster(edit, system, encounter)
        how, what = (": ", encounter.name) if encounter.name else (" with ", roll_call(foes))
        edit.log(line(f"A fight begins{how}", strong(what), ".") if what else line("A fight begins."))
        begin(edit, system, encounter)
    if edit.find(Encounter, encounter.id):
        keep_in_view(edit, Pin(kind=Encounter.kind, id=encounter.id))


def keep_in_view(edit: Edit, source: Pin) -> None:
    """Keep an encounter's notes, or a section of a page, beside the fight that came from it."""
    fight = edit.one(Fight)
    if source not in fight.sources:
        edit.put(fight.but(sources=(*fight.sources, source)))


def begin(edit: Edit, system: AnySystem, encounter: Encounter | None = None) -> None:
    edit.put(edit.one(Fight).but(name=encounter.name if encounter else ""))
    system.begin_fight(edit, encounter)
    next_round(edit, system)


def first_to_act(world: World, system: AnySystem, among: Sequence[Combatant]) -> str:
    for combatant in among:
        character = world.find(Character, combatant.id)
        if character and not combatant.exit and not system.sits_out(world, character):
            return combatant.id
    return ""


def next_round(edit: Edit, system: AnySystem) -> None:
    """It stops short while conditions' damage waits for the GM. Called again, it goes on without them."""
    fight = edit.one(Fight)
    if fight.running and not fight.awaits_damage and ailments.wait_for_the_gm(edit, system):
        edit.put(fight.turn_passed_to("").but(ending=True))
        return
    if fight.running:
        ailments.take_damage(edit, system)
    turn_the_round(edit, system)


def turn_the_round(edit: Edit, system: AnySystem) -> None:
    """Once conditions have done their damage."""
    if edit.one(Fight).running:
        elapse(edit, "round")
    fight = edit.one(Fight)
    first = first_to_act(edit, system, fight.order)
    edit.put(fight.but(round=fight.round + 1, acted=(), active=first, ending=False))
    system.begin_round(edit)


def next_turn(edit: Edit, system: AnySystem) -> None:
    """Pass the turn to the highest in the order who has not had one. With nobody left, exactly one new round begins."""
    fight = edit.one(Fight)
    if not fight.running:
        return
    if not fight.awaits_damage and (following := first_to_act(edit, system, fight.waiting)):
        edit.put(fight.turn_passed_to(following))
    else:
        next_round(edit, system)


def finish_turns(edit: Edit, system: AnySystem, ids: Collection[str]) -> None:
    """Pass the turn on from several who have acted as one. Others of their group go before anybody else."""
    fight = edit.one(Fight)
    row = row_of(fight, fight.active)
    acted = tuple(dict.fromkeys((*fight.acted, *(id for id in fight.ids if id in ids))))
    if following := first_to_act(edit, system, [one for one in row if one.id not in acted]):
        edit.put(fight.but(acted=acted, active=following))
    else:
        edit.put(fight.but(acted=acted))
        next_turn(edit, system)


def next_row(edit: Edit, system: AnySystem) -> None:
    """As `next_turn`, but a group's turn is one turn."""
    fight = edit.one(Fight)
    finish_turns(edit, system, [one.id for one in row_of(fight, fight.active)])


def give_turn(edit: Edit, id: str) -> None:
    """The round goes on down the order from this combatant, whoever has acted."""
    fight = edit.one(Fight)
    above = fight.ids[: fight.order.index(_combatant(edit, id))]
    edit.put(fight.but(active=id, acted=tuple(above)))


def give_turn_out_of_order(edit: Edit, id: str) -> None:
    """Those who are jumped over keep their turns.

    So does whoever has it, if it goes back: to one who has acted or, on the round's first turn, up the order.
    """
    fight, combatant = edit.one(Fight), _combatant(edit, id)
    new_leader = not fight.acted and fight.active in fight.ids[fight.ids.index(id) :]
    goes_back = new_leader or combatant not in fight.waiting
    edit.put(fight.but(active=id) if goes_back else fight.turn_passed_to(id))


def give_turn_to_one(edit: Edit, id: str) -> None:
    """Out of order, but if that ends the turn of a group's member, it ends that of the whole group."""
    active = edit.one(Fight).active
    leaving = [one.id for one in row_of(edit.one(Fight), active)]
    give_turn_out_of_order(edit, id)
    fight = edit.one(Fight)
    if active in fight.acted and id not in leaving:
        edit.put(fight.but(acted=tuple(dict.fromkeys((*fight.acted, *leaving)))))


def give_turn_to_row(edit: Edit, system: AnySystem, id: str) -> None:
    """To a whole group, whether or not they have acted."""
    row = row_of(edit.one(Fight), id)
    give_turn_to_one(edit, first_to_act(edit, system, row) or id)
    fight, ids = edit.one(Fight), {one.id for one in row}
    edit.put(fight.but(acted=tuple(other for other in fight.acted if other not in ids)))


def move(edit: Edit, id: str, to: int) -> None:
    fight = edit.one(Fight)
    edit.put(fight.but(order=moved(fight.order, fight.order.index(_combatant(edit, id)), to)))


def order_by_side(edit: Edit, system: AnySystem, party_first: bool) -> None:
    """Sort by side. If the round had not got past its first turn, that turn goes to the new leader."""
    fight = edit.one(Fight)
    friends = {id for id, side in sides_in(edit).items() if side in FRIENDLY}
    order = tuple(sorted(fight.order, key=lambda combatant: (combatant.id in friends) != party_first))
    edit.put(fight.but(order=order))
    follow_new_leader(edit, system, fight)


def follow_new_leader(edit: Edit, system: AnySystem, before: Fight) -> None:
    """After a change of order, if the round had not got past its first turn."""
    if not before.acted and before.active == first_to_act(edit, system, before.order):
        fight = edit.one(Fight)
        edit.put(fight.but(active=first_to_act(edit, system, fight.order)))


def _combatant(world: World, id: str) -> Combatant:
    combatant = world.one(Fight).combatant(id)
    if combatant is None:
        raise NotAllowed("That combatant has left the fight.")
    return combatant


def set_hidden(edit: Edit, id: str, hidden: bool) -> None:
    edit.put(edit.one(Fight).with_combatant(_combatant(edit, id).but(hidden=hidden)))
    if not hidden:
        settle_label(edit, id)


def set_side(edit: Edit, ids: Collection[str], side: Allegiance) -> None:
    changing = [edit.get(Character, id) for id in ids]
    for one in changing:
        own = None if side == usual_side(one) else side
        edit.put(edit.one(Fight).with_combatant(_combatant(edit, one.id).but(side=own)))
    edit.log(line(strong(roll_call(changing)), f": side is now {side}."))


def set_condition(edit: Edit, id: str, condition: str, present: bool) -> None:
    combatant = _combatant(edit, id)
    conditions = toggled(combatant.conditions, condition.strip(), present and bool(condition.strip()))
    edit.put(edit.one(Fight).with_combatant(combatant.but(conditions=conditions)))


def set_exit(edit: Edit, system: AnySystem, id: str, exit: Exit) -> None:
    """Mark a combatant out, fled, dead or back. They keep their place, and the turn passes if it was theirs."""
    edit.put(edit.one(Fight).with_combatant(_combatant(edit, id).but(exit=exit)))
    who, words = edit.get(Character, id), EXIT_WORDS[exit]
    edit.log(line(strong(who.label), f" {words}."), public=f"{who.public_label} {words}.", about=[id])
    if exit and edit.one(Fight).active == id:
        next_turn(edit, system)


def set_exits(edit: Edit, system: AnySystem, ids: Sequence[str], exit: Exit) -> None:
    """As `set_exit`, for several at once, with one line in the log."""
    if len(ids) == 1:
        set_exit(edit, system, ids[0], exit)
        return
    if not ids:
        raise NotAllowed("None of them is left to do that.")
    fight, leaving = edit.one(Fight), [edit.get(Character, id) for id in ids]
    edit.put(fight.but(order=tuple(one.but(exit=exit) if one.id in ids else one for one in fight.order)))
    words, public = _EXIT_WORDS_FOR_MANY[exit], listed(one.public_label for one in leaving)
    edit.log(line(strong(roll_call(leaving)), f" {words}."), public=f"{public} {words}.", about=ids)
    if exit and fight.active in ids:
        next_turn(edit, system)


def remove_all(edit: Edit, system: AnySystem, ids: Sequence[str]) -> None:
    # Whoever has the turn goes last, so that it passes only once.
    for id in sorted(ids, key=lambda id: id == edit.one(Fight).active):
        remove(edit, system, id)


def remove(edit: Edit, system: AnySystem, id: str) -> None:
    """Take a combatant out of the order. Removing the only one ends the fight."""
    leaving = _combatant(edit, id)
    fight = edit.one(Fight)
    if len(fight.order) == 1:
        end(edit, system)
        return
    if fight.active == id:
        edit.put(fight.with_combatant(leaving.but(exit="out")))
        next_turn(edit, system)
        fight = edit.one(Fight)
    edit.put(fight.but(order=tuple(other for other in fight.order if other.id != id)))
    if character := edit.find(Character, id):
        edit.log(line(strong(character.label), " leaves the fight."))
        _dismiss(edit, system, character)


def end(edit: Edit, system: AnySystem) -> None:
    rounds = edit.one(Fight).round
    loot.gather(edit, system)
    system.end_fight(edit)
    for character in combatants(edit, Character):
        _dismiss(edit, system, character)
    edit.put(Fight())
    edit.log(line(strong("The fight ends"), f" after {counted(rounds, 'round')}."), public=FIGHT_ENDS)


def _dismiss(edit: Edit, system: AnySystem, character: Character) -> None:
    if character.role == "extra":
        system.forget(edit, character)
        edit.delete(character)
