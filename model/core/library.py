"""Stocking the library with NPCs, and making encounters of them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from panfire.model.core import roster
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import COMBATANT_LIMIT, Encounter, Fight, Group
from panfire.model.core.log import line, strong
from panfire.model.core.names import unlinked
from panfire.model.core.notebook import Pin
from panfire.model.core.records import NAME_LIMIT, new_id, replaced
from panfire.model.core.system import AnySystem
from panfire.model.core.words import counted, folded, free_name, listed, sort_key
from panfire.model.core.world import World


def summary(system: AnySystem, npc: Character) -> str:
    """One line for a list. Someone with no numbers has the first line of their notes."""
    if not npc.numberless:
        return system.summary(npc)
    return unlinked(npc.notes.strip().partition("\n")[0][:NAME_LIMIT]) or "No numbers"


def summary_by_id(world: World, system: AnySystem, id: str) -> str:
    npc = world.find(Character, id)
    return summary(system, npc) if npc else "Cannot be read"


def tags_from(text: str) -> tuple[str, ...]:
    """Tags typed with commas between them, each once whatever its letter case and accents."""
    tags: dict[str, str] = {}
    for part in text.split(","):
        if tag := " ".join(part.split())[:NAME_LIMIT]:
            tags.setdefault(folded(tag), tag)
    return tuple(tags.values())


def stock(npcs: Sequence[Character]) -> Change:
    return Change(f"Add {npcs[0].label if len(npcs) == 1 else counted(len(npcs), 'NPC')}", put=tuple(npcs))


def tagged(change: Change, text: str) -> Change:
    """The change, with more tags on each character that it writes."""
    put = tuple(
        entity.but(tags=tags_from(",".join((*entity.tags, text)))) if isinstance(entity, Character) else entity
        for entity in change.put
    )
    return replace(change, put=put)


def send_to_fight(world: World, system: AnySystem, npcs: Sequence[Character], count: int, hidden: bool) -> Change:
    """Into the running fight, or into a new one against the party."""
    edit = Edit(world)
    roster.start_encounter(edit, system, with_npcs(Encounter(), npcs, count, hidden))
    if not edit.entries:
        raise NotAllowed(
            f"{listed(npc.label for npc in npcs)} {'is' if len(npcs) == 1 else 'are'} in the fight already."
        )
    return edit.change(f"Add {npcs[0].label if len(npcs) == 1 else counted(len(npcs), 'NPC')} to the fight")


def encounters(world: World) -> list[Encounter]:
    return sorted(world.all(Encounter), key=lambda encounter: (sort_key(encounter.name), encounter.id))


def new_encounter(world: World, like: Encounter | None = None) -> Encounter:
    """An empty one, or a copy, under a name that is free."""
    name = like.label[: NAME_LIMIT - 10] if like else "New encounter"
    return (like or Encounter()).but(id=new_id(), name=free_name(name, (old.name for old in world.all(Encounter))))


def with_npcs(encounter: Encounter, npcs: Iterable[Character], count: int = 1, hidden: bool = False) -> Encounter:
    """With more foes. They swell a group of their like, and there is only ever one of an important NPC."""
    groups = encounter.groups
    for npc in npcs:
        same = [at for at, old in enumerate(groups) if old.npc == npc.id]
        alike = [at for at in same if npc.is_major or (groups[at].hidden == hidden and groups[at].side == "foe")]
        group = Group(npc=npc.id, hidden=hidden, side=groups[alike[0]].side if alike else "foe")
        if not npc.is_major:
            group = group.but(count=count + (groups[alike[0]].count if alike else 0))
        groups = replaced(groups, alike[0], group) if alike else (*groups, group)
    if sum(group.count for group in groups) > COMBATANT_LIMIT:
        raise NotAllowed(f"A fight holds at most {COMBATANT_LIMIT} combatants.")
    return encounter.but(groups=groups)


def line_up(world: World, encounter: Encounter) -> str:
    """One line for a list: "3 × Guard, Owlbear (hidden)"."""
    parts = []
    for group in encounter.groups:
        if npc := world.find(Character, group.npc):
            several = group.count > 1 and not npc.is_major
            name = group_label(group, npc)
            parts.append(f"{group.count} × {name}" if several else name)
    if parts:
        return ", ".join(parts)
    if encounter.dangers:
        return f"No foes: {', '.join(danger.name for danger in encounter.dangers)}"
    return "Notes, and no foes" if encounter.notes.strip() else "No foes yet"


def group_label(group: Group, npc: Character) -> str:
    """ "Guard", "Old Petrus (ally)" or "Owlbear (hidden)"."""
    remarks = [*(["hidden"] if group.hidden else []), *([group.side] if group.side != "foe" else [])]
    return f"{npc.label} ({', '.join(remarks)})" if remarks else npc.label


def why_not_start(encounter: Encounter) -> str:
    """Empty if it can be started."""
    empty = not (encounter.groups or encounter.dangers or encounter.notes.strip())
    return "Add a foe to the encounter first. Notes alone will also do." if empty else ""


def start(world: World, system: AnySystem, encounter: Encounter) -> Change:
    if why_not := why_not_start(encounter):
        raise NotAllowed(why_not)
    edit = Edit(world)
    if encounter.groups:
        roster.start_encounter(edit, system, encounter)
    else:
        _start_without_foes(edit, system, encounter)
    if not edit.entries:
        raise NotAllowed("All of its foes are in the fight already.")
    return edit.change(f"Start {encounter.label}")


def _start_without_foes(edit: Edit, system: AnySystem, encounter: Encounter) -> None:
    """The party takes turns against its dangers, with its notes in view."""
    fight, source = edit.one(Fight), Pin(kind=Encounter.kind, id=encounter.id)
    if not fight.running and not edit.party(Character):
        raise NotAllowed("An encounter with no foes needs at least one player character.")
    edit.log(line("An encounter begins: ", strong(encounter.label), "."))
    if fight.running:
        system.join_fight(edit, encounter)
    else:
        roster.muster(edit, system, encounter)
        roster.begin(edit, system, encounter)
    roster.keep_in_view(edit, source)
