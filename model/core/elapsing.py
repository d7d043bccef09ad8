"""Time is one event: whatever counts down hears of it here, in the same change."""

from panfire.model.core import clocks, conditions
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.condition import Condition, Unit
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Fight
from panfire.model.core.log import line, strong, warning
from panfire.model.core.records import NUMBER_LIMIT
from panfire.model.core.world import World


def elapse(edit: Edit, unit: Unit, count: int = 1) -> None:
    conditions.count_down(edit, unit, count)
    clocks.tick_with(edit, unit, count)


def end_with_the_session(edit: Edit) -> None:
    """Outside a fight nobody counts rounds, so a condition's last one would else come back next week."""
    if not edit.one(Fight).running:
        conditions.count_down(edit, "round", NUMBER_LIMIT + 1)


def counts_rounds(condition: Condition) -> bool:
    return bool(condition.damage or (condition.left and condition.unit == "round"))


def round_alone(world: World) -> Change:
    """For a player, whose file has no fight. Damage is only named, since the GM's table rolls it."""
    edit = Edit(world)
    harmful = [one for who in world.party(Character) for one in who.conditions if one.damage]
    edit.log(line(strong("A round passes.")), *(line(warning(f"{one.name}: {one.damage} damage.")) for one in harmful))
    elapse(edit, "round")
    return edit.change("Pass a round")
