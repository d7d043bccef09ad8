"""What can be done with a character, wherever they are listed."""

from collections.abc import Callable

from panfire.gui.pages.desk import Desk
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core import companions, company
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.notebook import Pin, Showing
from panfire.model.core.words import listed
from panfire.model.text.acts import pin


def begin_character(desk: Desk, label: str, blank: Character, added: Callable[[str], object] | None = None) -> None:
    """Add a blank character and open their form. If that is left with nothing done, they go again."""
    from panfire.gui.pages.character_form import CharacterForm

    if isinstance(desk.in_front, CharacterForm) and desk.in_front.is_untouched:
        desk.close_task()
    if not desk.put(label, blank):
        return
    if added:
        added(blank.id)
    desk.open_character(blank.id)
    if isinstance(desk.in_front, CharacterForm) and not desk.solo:
        desk.in_front.made_at = desk.changes


def print_pages(desk: Desk, kind: str = "sheets", *ids: str) -> None:
    desk.print_wanted.emit(kind, list(ids))


def export(desk: Desk, *ids: str) -> None:
    desk.export_wanted.emit(list(ids))


def companion_command(desk: Desk, npc: Character) -> Command:
    world = desk.campaign
    if npc.is_companion:
        fighting = "Take them out of the fight first." if world.one(Fight).combatant(npc.id) else ""
        return Command("Dismiss", lambda: desk.commit(companions.dismiss(world, npc)), why_not=fighting)
    return Command(
        "Hire as a companion",
        lambda: desk.commit(companions.hire(world, desk.system, npc)),
        why_not=companions.why_not_hired(npc),
    )


def character_commands(desk: Desk, character: Character) -> list[Command | None]:
    world, system = desk.campaign, desk.system
    printing = Command("Print…", lambda: print_pages(desk, "sheets", character.id))
    deleting = Command("Delete", lambda: delete_characters(desk, character))
    if desk.solo:
        return [printing, deleting] if world.characters(roles=("player",), offset=1, limit=1) else [printing]
    sending = Command("Send to the player…", lambda: desk.send_wanted.emit(character.id))
    retired = character.status == "retired"
    role = "npc" if character.is_player else "player"
    lasting = "Copies last only as long as their fight." if character.role == "extra" else ""
    fighting = "Take them out of the fight first." if world.one(Fight).combatant(character.id) else ""
    return [
        printing,
        *([sending] if character.is_player else []),
        Command("Export…", lambda: export(desk, character.id), why_not=lasting),
        Command(
            "Show the portrait to the players",
            lambda: desk.put("Show a portrait", Showing(portrait=character.portrait)),
            why_not="" if character.portrait else "There is no portrait.",
        ),
        Command(
            "Pin in the side panel",
            lambda: desk.commit(pin(world, Pin(kind=character.kind, id=character.id))),
            why_not=lasting,
        ),
        None,
        *([] if character.is_player else [companion_command(desk, character)]),
        Command("Keep in the library" if lasting else "Duplicate", lambda: desk.commit(company.duplicate(character))),
        Command(
            "Make an NPC" if character.is_player else "Make a player character",
            lambda: desk.put(
                f"{character.label}: side", character.but(role=role, important=role == "npc", companion=False)
            ),
            why_not=lasting or fighting,
        ),
        Command(
            "Bring back" if retired else "Retire",
            lambda: desk.commit(company.retire(world, system, character, not retired)),
            why_not=lasting or ("Finish the draft first." if character.status == "draft" else ""),
        ),
        deleting,
    ]


def delete_characters(desk: Desk, *characters: Character) -> None:
    change = company.delete(desk.campaign, desk.system, *characters)
    emptier = [entity.label for entity in change.put if isinstance(entity, Encounter)]
    if desk.commit(change) and emptier:
        desk.refused.emit(f"That also took them out of {listed(emptier)}. Undo brings it all back.")


def important_check(box: Box, desk: Desk, npc: Character, text: str) -> None:
    box.check(
        text,
        npc.important,
        lambda on: desk.put(f"{npc.label}: important", desk.campaign.get(Character, npc.id).but(important=on)),
        name="Important",
        hint="An important NPC fights in person, and keeps the harm. Others join as numbered copies.",
        why_not="Take them out of the fight first." if desk.campaign.one(Fight).combatant(npc.id) else "",
    )
