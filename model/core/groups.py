"""Copies of one NPC, which are one row of the order and take one turn."""

from collections.abc import Collection, Sequence

from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Combatant, Fight
from panfire.model.core.records import new_id
from panfire.model.core.system import AnySystem, Badge
from panfire.model.core.words import folded, listed, plural, sort_key
from panfire.model.core.world import World, by_name

Row = tuple[Combatant, ...]

_NAMED_COPIES = 3


def _row_key(combatant: Combatant) -> object:
    """Those who are hidden, or have changed sides, stand apart from their group for as long as that lasts."""
    return (combatant.group, combatant.hidden, combatant.side) if combatant.group else combatant.id


def rows(fight: Fight) -> list[Row]:
    """The order with each group gathered where its first member stands."""
    gathered: dict[object, list[Combatant]] = {}
    for combatant in fight.order:
        gathered.setdefault(_row_key(combatant), []).append(combatant)
    return [tuple(row) for row in gathered.values()]


def row_of(fight: Fight, id: str) -> Row:
    """A combatant with the rest of their group. Empty for anyone who is not in the fight."""
    combatant = fight.combatant(id)
    if combatant is None or not combatant.group:
        return (combatant,) if combatant else ()
    key = _row_key(combatant)
    return tuple(other for other in fight.order if _row_key(other) == key)


def title(world: World, row: Sequence[Combatant], for_players: bool = False) -> str:
    """ "Guards", or the name of one who is alone."""
    first = world.get(Character, row[0].id)
    if len(row) == 1:
        return first.public_label if for_players else first.label
    # Renaming the copies may be a disguise, so the players are never told what they are copies of.
    return plural((first.known_as.strip() if for_players else row[0].copy_of) or unnumbered(first))


def roll_call(characters: Sequence[Character]) -> str:
    """ "Bo and 8 Guards": a few copies are named, and more are counted."""
    alike: dict[str, list[Character]] = {}
    for one in characters:
        alike.setdefault(unnumbered(one) if one.role == "extra" else one.id, []).append(one)
    names: list[str] = []
    for kind, copies in alike.items():
        names += [f"{len(copies)} {plural(kind)}"] if len(copies) > _NAMED_COPIES else [one.label for one in copies]
    return listed(names)


def number_of(character: Character, combatant: Combatant | None) -> str:
    """Within their group. A copy who came alone has none in their name, and is the first."""
    return character.copy_number or ("1" if combatant and character.name == combatant.copy_of else "")


def unnumbered(character: Character, for_players: bool = False) -> str:
    """A copy's name without its number."""
    label = character.public_label if for_players else character.label
    return label.removesuffix(character.copy_number).strip()


def kind_of(combatant: Combatant, character: Character) -> str:
    """What a copy is a copy of, or anyone else's own name. A fight from format 1 has only their names to go by."""
    return combatant.copy_of or unnumbered(character)


def alias_among(world: World, name: str) -> str:
    """What the players already call the copies of an NPC, so that a newcomer does not give the true name away."""
    copies = (world.find(Character, one.id) for one in world.one(Fight).order if one.copy_of == name)
    return next((one.known_as for one in copies if one and one.known_as), "")


def ready(world: World, system: AnySystem, id: str) -> list[Character]:
    """Those of a combatant's row who can act and, if the turn is with that row, have not acted yet."""
    fight = world.one(Fight)
    row = row_of(fight, id)
    done = set(fight.acted) - {fight.active} if any(one.id == fight.active for one in row) else set()
    able = (world.find(Character, one.id) for one in row if not one.exit and one.id not in done)
    return by_name(one for one in able if one and not system.sits_out(world, one))


def key_for(fight: Fight, newcomer: Combatant) -> str:
    """Of the group that a new copy falls in with."""
    if not newcomer.copy_of:
        return ""
    alike = (one for one in fight.order if one.group and one.copy_of == newcomer.copy_of and one.side == newcomer.side)
    return next((one.group for one in alike), None) or new_id()


def split(edit: Edit, ids: Collection[str], each: bool = False) -> None:
    """Make these a row of their own or, with `each`, a row each."""
    fight, key = edit.one(Fight), new_id()
    order = (one.but(group="" if each else key) if one.id in ids else one for one in fight.order)
    edit.put(fight.but(order=tuple(order)))


def joinable(world: World, id: str) -> Row:
    """The copies of the same NPC who could be one row with this one, itself among them."""
    fight = world.one(Fight)

    def likeness(combatant: Combatant) -> object:
        character = world.find(Character, combatant.id)
        if character is None or character.role != "extra":
            return combatant.id
        return folded(kind_of(combatant, character)), combatant.hidden, combatant.side

    own = fight.combatant(id)
    wanted = likeness(own) if own else None
    return tuple(one for one in fight.order if likeness(one) == wanted)


def unite(edit: Edit, system: AnySystem, id: str) -> None:
    """Gather every copy of the same NPC into this one's row."""
    fight, ids = edit.one(Fight), [one.id for one in joinable(edit, id)]
    if len(ids) < 2:
        raise NotAllowed("There are no other copies on that side to join.")
    key, first = new_id(), row_of(fight, id)[0].id
    members = [one.but(group=key) for one in fight.order if one.id in ids]
    # The row's own first member leads, so that the others take that place in the round.
    members.sort(key=lambda one: (one.id != first, sort_key(edit.get(Character, one.id).name)))
    order: list[Combatant] = []
    for one in fight.order:
        if one.id == first:
            order += members
        elif one.id not in ids:
            order.append(one)
    edit.put(fight.but(order=tuple(order)))
    system.regroup(edit)


def move(edit: Edit, id: str, to: int) -> None:
    """Put a combatant's row at this place among the rows."""
    fight = edit.one(Fight)
    own = row_of(fight, id)
    others = [row for row in rows(fight) if row != own]
    others.insert(max(to, 0), own)
    edit.put(fight.but(order=tuple(one for row in others for one in row)))


def able_to_flee(world: World, system: AnySystem, id: str) -> list[str]:
    """Those of a combatant's row who are still in the fight and on their feet."""
    present = (world.get(Character, one.id) for one in row_of(world.one(Fight), id) if not one.exit)
    return [one.id for one in present if not is_down(world, system, one)]


def is_down(world: World, system: AnySystem, character: Character) -> bool:
    return system.gauge(world, character).current <= 0 and system.sits_out(world, character)


def gathered_badges(members: Sequence[tuple[str, Sequence[Badge]]]) -> tuple[Badge, ...]:
    """Of members, each with their number. A badge that only some of them have says whose it is."""
    bearers: dict[Badge, list[str]] = {}
    for number, badges in members:
        for badge in badges:
            bearers.setdefault(badge, []).append(number)
    return tuple(
        badge if len(numbers) == len(members) else Badge(f"#{', #'.join(numbers)} {badge.text}", badge.tone)
        for badge, numbers in bearers.items()
    )
