"""Who is in the fight and whose turn it is, and the encounters that start one."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from panfire.model.core.character import Character, CharacterId, RememberedId
from panfire.model.core.marks import Live, Private, Public, Refers
from panfire.model.core.notebook import Pin
from panfire.model.core.records import NAME_LIMIT, Count, Entity, Name, Record, Single, Text
from panfire.model.core.words import folded
from panfire.model.core.world import C, World

COMBATANT_LIMIT = 200

Exit = Literal["", "out", "fled", "dead"]
Allegiance = Literal["party", "ally", "foe", "neutral"]


class Combatant(Record):
    id: CharacterId
    hidden: bool = False
    exit: Exit = ""
    conditions: Public[tuple[Name, ...]] = ()  # bare names, as format 1 had them. Characters hold their own now
    # Of a copy that the players have never seen: its name without the number, which is settled when they do.
    unseen_name: Private[Name] = ""
    side: Allegiance | None = None  # None for the one that goes with their role
    copy_of: Private[Name] = ""  # the name of the NPC that they are a numbered copy of
    group: Private[Name] = ""  # a key that copies share while they are one row of the order

    def for_players(self) -> Self | None:
        return None if self.hidden else self


class Fight(Single):
    kind: ClassVar[str] = "fight"

    name: Private[Name] = ""
    round: Count = 0  # 0 while there is no fight
    order: tuple[Combatant, ...] = ()
    active: Annotated[str, Refers("character", "clear")] = ""  # empty while nobody has the turn
    # The last number that the players saw on a copy of each name, so that a label never comes back.
    numbered: Private[dict[str, int]] = Field(default_factory=dict)
    # Whose turn is over this round. It outlasts leaving the fight, so that coming back gives no second turn.
    acted: tuple[RememberedId, ...] = ()
    sources: tuple[Pin, ...] = ()  # the encounters and pages that it came from, whose notes stay in view
    ending: bool = False  # the round's turns are over, and its conditions' damage is not taken yet

    @classmethod
    def upgraded(cls, fields: dict[str, Any], format: int) -> dict[str, Any]:
        if format != 1:
            return fields
        # The turn went straight down the order, so those above it had had theirs.
        ids, active = [combatant["id"] for combatant in fields.get("order", ())], fields.get("active")
        lowest_first = sorted(fields.get("numbered", {}).items(), key=lambda pair: pair[1])
        numbered = {folded(name): last for name, last in lowest_first}
        return fields | {"acted": ids[: ids.index(active)] if active in ids else [], "numbered": numbered}

    def for_players(self) -> Self | None:
        """A hidden combatant's turn looks like that of the next one who can be seen."""
        seen = [combatant.id for combatant in self.order if not combatant.hidden]
        if not seen:
            return None
        active = self.active
        if active in self.hidden_ids:
            active = next((one.id for one in self.waiting if one.id in seen and not one.exit), "")
        return self.but(active=active, acted=tuple(id for id in self.acted if id in seen), sources=())

    @property
    def running(self) -> bool:
        return self.round > 0

    @property
    def awaits_damage(self) -> bool:
        """Giving someone the turn takes the round up again."""
        return self.ending and not self.active

    @property
    def ids(self) -> list[str]:
        return [combatant.id for combatant in self.order]

    @property
    def hidden_ids(self) -> set[str]:
        return {combatant.id for combatant in self.order if combatant.hidden}

    @property
    def waiting(self) -> list[Combatant]:
        """Those whose turn is still to come this round. While nobody has the turn, the round starts from the top."""
        done = {self.active, *self.acted} if self.active else set()
        return [combatant for combatant in self.order if combatant.id not in done]

    def turn_passed_to(self, id: str) -> Self:
        acted = tuple(dict.fromkeys((*self.acted, self.active))) if self.active else ()
        return self.but(active=id, acted=acted)

    def combatant(self, id: str) -> Combatant | None:
        return next((combatant for combatant in self.order if combatant.id == id), None)

    def with_combatant(self, changed: Combatant) -> Self:
        return self.but(order=tuple(changed if old.id == changed.id else old for old in self.order))


class Group(Record):
    """So many of one library NPC."""

    npc: CharacterId
    count: Annotated[int, Field(ge=1, le=COMBATANT_LIMIT)] = 1
    hidden: bool = False
    side: Allegiance = "foe"

    def for_players(self) -> Self | None:
        return None if self.hidden else self


class Danger(Record):
    name: Public[Name]
    secret: bool = False

    def for_players(self) -> Self | None:
        return None if self.secret else self


class Encounter(Entity):
    kind: ClassVar[str] = "encounter"

    name: Public[Name] = ""
    groups: tuple[Group, ...] = ()
    dangers: tuple[Danger, ...] = ()
    notes: Private[Live[Text]] = ""

    @property
    def label(self) -> str:
        return self.name.strip() or "Unnamed encounter"


def combatants(world: World, kind: type[C]) -> list[C]:
    """Everyone in the fight, in order."""
    return [found for id in world.one(Fight).ids if (found := world.find(kind, id))]


def copy_name(npc: Character) -> str:
    """It leaves room for a number."""
    return npc.label[: NAME_LIMIT - 10]


def is_unseen(world: World, id: str) -> bool:
    """Hidden in the fight. So is a library NPC, while each of its copies there is hidden or goes by another name."""
    fight = world.one(Fight)
    if combatant := fight.combatant(id):
        return combatant.hidden
    npc = world.find(Character, id) if fight.order else None
    if npc is None or npc.role != "npc":
        return False

    def is_disguised(copy: Character | None) -> bool:
        return copy is not None and copy.known_as not in ("", npc.known_as)

    copies = [one for one in fight.order if one.copy_of == copy_name(npc)]
    return bool(copies) and all(one.hidden or is_disguised(world.find(Character, one.id)) for one in copies)


def on_stage(world: World, kind: type[C]) -> list[C]:
    """Everyone who may be picked for a roll: the combatants, then the rest of the cast."""
    fighting = combatants(world, kind)
    ids = {character.id for character in fighting}
    return fighting + [character for character in world.cast(kind) if character.id not in ids]
