"""The menu of a row in the order: one combatant, or a whole group."""

from collections.abc import Callable
from functools import partial

from panfire.gui.pages.character_menu import character_commands
from panfire.gui.pages.conditions import ending_commands
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.widgets.controls import Command
from panfire.model.core import groups, roster
from panfire.model.core.allegiance import SIDES
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Exit, Fight
from panfire.model.core.order import OrderRow

EXITS: dict[Exit, str] = {"out": "Out of the fight", "fled": "Fled", "dead": "Dead"}

_BACK: dict[Exit, str] = {"": "Back in the fight"}
_Lines = list[Command | None]


def rolled_title(desk: Desk) -> str:
    """Of the fight's action whose dice are down, if there is one. It may be under another tab."""
    kinds = {type(action) for action in desk.fight_actions() if action.faces}
    return next((panel.title for panel in desk.game.panels() if panel.action_type in kinds), "") if kinds else ""


def pass_turn(desk: Desk, label: str, write: Callable[[Edit], object]) -> None:
    if desk.campaign.one(Fight).awaits_damage:
        desk.refused.emit("The round is over, and its conditions’ damage is waiting. Apply or waive that first.")
    elif title := rolled_title(desk):
        rolled = next(action for action in desk.fight_actions() if action.faces)
        if isinstance(desk.in_front, Page) and desk.in_front.hosts(rolled):
            desk.begin(rolled)  # it may be under another tab
        desk.refused.emit(f"A roll is waiting ({title}). Apply it or discard it before the turn passes.")
    else:
        desk.edit(label, write)


def row_commands(desk: Desk, row: OrderRow, own: _Lines) -> _Lines:
    """`own` are the lines that need the list itself, such as those that ask for words."""
    world, system, id = desk.campaign, desk.system, row.likeliest()
    sheet = Command("Open the sheet", lambda: desk.open_character(id))
    conditions = [*own, *ending_commands(desk, row.ids)]
    if not world.one(Fight).combatant(id):
        return [sheet, None, *conditions, None, *character_commands(desk, world.get(Character, id))]
    to_row, to_one = partial(roster.give_turn_to_row, system=system, id=id), partial(roster.give_turn_to_one, id=id)
    give_turn = to_row if row.members else to_one
    return [
        sheet,
        Command("Give the turn", lambda: pass_turn(desk, f"{row.name}: Give the turn", give_turn)),
        *([] if row.members else desk.game.combatant_commands(desk, id)),
        None,
        *conditions,
        _command(desk, row, "Reveal" if row.hidden else "Hide from players", partial(_set_hidden, row=row)),
        *_side_commands(desk, row),
        None,
        *_group_commands(desk, row),
        None,
        *_exit_commands(desk, row),
    ]


def _command(desk: Desk, row: OrderRow, text: str, write: Callable[[Edit], object]) -> Command:
    return Command(text, lambda: desk.edit(f"{row.name}: {text}", write))


def _set_hidden(edit: Edit, row: OrderRow) -> None:
    for id in row.ids:
        roster.set_hidden(edit, id, not row.hidden)


def _side_commands(desk: Desk, row: OrderRow) -> _Lines:
    is_player = desk.campaign.get(Character, row.likeliest()).is_player
    sides = [side for side in SIDES if side not in (row.side, "ally" if is_player else "party")]
    return [
        _command(desk, row, f"Side: {SIDES[side].lower()}", partial(roster.set_side, ids=row.ids, side=side))
        for side in sides
    ]


def _group_commands(desk: Desk, row: OrderRow) -> _Lines:
    world, id = desk.campaign, row.ids[0]
    fight = world.one(Fight)
    own = groups.row_of(fight, id)
    lines: _Lines = []
    if len(row.members) > 3:
        lines.append(_command(desk, row, "Split in two", partial(groups.split, ids=row.ids[len(row.ids) // 2 :])))
    if row.members:
        lines.append(_command(desk, row, "Split into singles", partial(groups.split, ids=row.ids, each=True)))
    elif len(own) > 1:
        lines.append(_command(desk, row, "Split from the group", partial(groups.split, ids=row.ids)))
    if len(groups.joinable(world, id)) > len(own):
        lines.append(_command(desk, row, "Join with their like", partial(groups.unite, system=desk.system, id=id)))
    at = groups.rows(fight).index(own)
    lines.append(_command(desk, row, "Move up", partial(groups.move, id=id, to=at - 1)))
    lines.append(_command(desk, row, "Move down", partial(groups.move, id=id, to=at + 1)))
    return lines


def _exit_commands(desk: Desk, row: OrderRow) -> _Lines:
    """In a group, those who have left stay as they are when the rest do."""
    system = desk.system
    exits = {one.id: one.exit for one in desk.campaign.one(Fight).order if one.id in row.ids}
    present = [id for id, exit in exits.items() if not exit]
    lines: _Lines = []
    for exit, text in (_BACK | EXITS).items():
        ids = [id for id in (present if exit and present else row.ids) if exits[id] != exit]
        if ids:
            lines.append(_command(desk, row, text, partial(roster.set_exits, system=system, ids=ids, exit=exit)))
    return [
        *lines,
        _command(desk, row, "Remove from the fight", partial(roster.remove_all, system=system, ids=row.ids)),
    ]
