"""The order as the GM sees it: a row for each combatant or group, and whose cards belong beside it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from panfire.model.core import groups
from panfire.model.core.allegiance import FRIENDLY, side_of, sides_in, usual_side
from panfire.model.core.character import Character
from panfire.model.core.fight import Allegiance, Combatant, Fight
from panfire.model.core.glance import Glance, turn_order
from panfire.model.core.system import AnySystem, Badge, Gauge
from panfire.model.core.words import sort_key
from panfire.model.core.world import World

_GROUP = "group of "  # and its first member's id, as that row's id
_HIDDEN = Badge("Hidden from players", "dim")


@dataclass(frozen=True)
class OrderRow(Glance):
    side: Allegiance = "party"
    hidden: bool = False
    important: bool = False
    targeted: bool = False
    number: str = ""  # on their pip
    down: bool = False  # out of the fight, or in no state to be attacked
    members: tuple["OrderRow", ...] = ()  # of a group
    opened: bool = False  # a group whose members follow it, or one of those

    @property
    def ids(self) -> list[str]:
        return [member.id for member in self.members or (self,)]

    @property
    def standing_ids(self) -> list[str]:
        return [member.id for member in self.members if not member.down] or self.ids

    @property
    def standing(self) -> str:
        return f"{sum(not member.down for member in self.members)} of {len(self.members)} up"

    @property
    def spoken(self) -> str:
        parts = [
            self.name,
            "has the turn" if self.active else "",
            self.mark,
            self.standing if self.members else f"{self.gauge.current} of {self.gauge.maximum}",
            *(badge.text for badge in self.badges),
            _HIDDEN.text if self.hidden else "",
            "" if self.side == "party" else self.side,
            "targeted" if self.targeted else "",
        ]
        return ", ".join(filter(None, parts))

    def with_targets(self, targets: Collection[str]) -> "OrderRow":
        targeted = any(id in targets for id in self.ids) if self.members else self.id in targets
        if not targeted and not self.targeted:
            return self
        return replace(self, targeted=targeted, members=tuple(one.with_targets(targets) for one in self.members))

    def likeliest(self) -> str:
        """Whom a click on the row means: in a group, the one who is aimed at already, or else the first who is up."""
        return max(self.members or (self,), key=lambda one: (not one.down, one.targeted)).id


def order_rows(world: World, system: AnySystem, opened: Collection[str] = ()) -> list[OrderRow]:
    """With no fight, the party. A group whose key is among the `opened` is followed by its members."""
    fight = world.one(Fight)
    glances = {glance.id: glance for glance in turn_order(world, system)}
    if not fight.running:
        return [OrderRow(**vars(glance)) for glance in glances.values()]
    rows = []
    for group in groups.rows(fight):
        members = [_row(world, system, one, glances[one.id]) for one in group if one.id in glances]
        members.sort(key=lambda member: sort_key(member.name))
        if len(members) < 2:
            rows += members
            continue
        whole = _gathered(groups.title(world, group), members)
        if group[0].group in opened:
            rows += [replace(one, opened=True) for one in (whole, *members)]
        else:
            rows.append(whole)
    return rows


def _row(world: World, system: AnySystem, combatant: Combatant, glance: Glance) -> OrderRow:
    character = world.get(Character, combatant.id)
    if combatant.hidden:
        glance = replace(glance, badges=tuple(badge for badge in glance.badges if badge != _HIDDEN))
    if alias := "" if character.is_player else character.known_as.strip():
        glance = replace(glance, badges=(Badge(f"Known as {alias}", "accent"), *glance.badges))
    return OrderRow(
        **vars(glance),
        side=combatant.side or usual_side(character),
        hidden=combatant.hidden,
        important=character.is_major and not character.is_player,
        number=groups.number_of(character, combatant) or character.label[:1],
        down=glance.aside or groups.is_down(world, system, character),
    )


def _gathered(title: str, members: list[OrderRow]) -> OrderRow:
    """The pips already show who is down."""
    up = [member for member in members if not member.down]
    badges = groups.gathered_badges([(member.number, member.badges) for member in up])
    first = (up or members)[0]
    return OrderRow(
        _GROUP + members[0].id,
        title,
        first.portrait,
        Gauge(len(up), len(members)),
        badges,
        mark=first.mark,
        active=any(member.active for member in members),
        aside=not up,
        side=first.side,
        hidden=first.hidden,
        down=not up,
        members=tuple(members),
    )


def in_view(world: World, involved: Sequence[str], count: int) -> list[Character]:
    """So many NPCs whose cards the GM needs, one for each group.

    First come the one who acts, which is the first of the `involved`, and any of the others who is no friend.
    Then come the important foes and, with none of all those, any foe.
    """
    fight = world.one(Fight)
    places = {combatant.id: combatant for combatant in fight.order}
    found = (world.find(Character, id) for id in dict.fromkeys(involved))
    npcs = [one for one in found if one and not one.is_player]
    npcs = [one for one in npcs if one.id == involved[0] or side_of(world, one) not in FRIENDLY]
    present = (world.find(Character, one.id) for one in fight.order if not one.exit and not one.copy_of)
    npcs += [one for one in present if one and one.is_major and side_of(world, one) == "foe"]
    if not npcs:
        foes = (id for id, side in sides_in(world).items() if side == "foe" and not places[id].exit)
        npcs = [world.get(Character, id) for id in foes]
    shown: dict[str, Character] = {}
    for npc in npcs:
        shown.setdefault(groups.kind_of(places[npc.id], npc) if npc.id in places else npc.id, npc)
    return list(shown.values())[:count]


def is_won(world: World, system: AnySystem) -> bool:
    """Whether there have been foes, and none of them is still up."""
    any_foe = False
    for combatant in world.one(Fight).order:
        character = world.find(Character, combatant.id)
        if character and (combatant.side or usual_side(character)) == "foe":
            if not combatant.exit and not groups.is_down(world, system, character):
                return False
            any_foe = True
    return any_foe
