"""What a character has in every game. Each game subclasses it with its sheet."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from panfire.model.core.condition import CONDITION_LIMIT, Condition
from panfire.model.core.marks import Live, Private, Public, Refers
from panfire.model.core.records import Entity, Id, Name, PictureId, Text

# An extra is a numbered copy or an improvised NPC, and lasts as long as its fight.
Role = Literal["player", "npc", "extra"]
Status = Literal["draft", "active", "retired"]

# References to a character: one that goes with them, and one that may outlast them.
CharacterId = Annotated[Id, Refers("character")]
RememberedId = Annotated[Name, Refers("character", "stay")]

MORALE_LIMIT = 12
_SEARCHED_NOTES = 200  # characters: enough for a description, and little enough for a search's index


class Character(Entity):
    kind: ClassVar[str] = "character"
    # For merging a sheet that comes back: fields that nobody is asked about, and those that a derived number shows.
    bookkeeping: ClassVar[frozenset[str]] = frozenset()
    behind_derived: ClassVar[frozenset[str]] = frozenset()
    titles: ClassVar[dict[str, str]] = {}  # of the fields, at any depth, that the sheet calls something else

    name: Public[Name] = ""
    role: Role = "player"
    status: Status = "active"
    important: bool = False
    tags: Public[tuple[Name, ...]] = ()
    notes: Public[Live[Text]] = ""
    gm_notes: Private[Live[Text]] = ""
    portrait: PictureId = ""
    numberless: bool = False  # only a name, a line and a picture, until a fight comes
    player: Public[Name] = ""  # the name of whoever plays them
    known_as: Public[Name] = ""  # what the players call an NPC whose name they do not know
    companion: bool = False  # of an important NPC: they travel with the party
    wage: Public[Name] = ""
    morale: Annotated[int, Field(ge=0, le=MORALE_LIMIT)] = 0  # with none, nobody asks
    conditions: Annotated[tuple[Condition, ...], Field(max_length=CONDITION_LIMIT)] = ()

    def as_merged(self) -> dict[str, Any]:
        """The fields that a merge takes one by one from either side. Each must mean the same whatever the rest are."""
        return self.model_dump(mode="json")

    @classmethod
    def from_merged(cls, fields: dict[str, Any]) -> Self:
        return cls.model_validate(fields)

    def as_compared(self) -> dict[str, Any]:
        """The fields as the sheet groups and words them, for showing what differs between two versions."""
        return self.model_dump(mode="json") | {"conditions": [condition.label for condition in self.conditions]}

    @property
    def label(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def public_label(self) -> str:
        """The name in all that the players see. A copy keeps its number."""
        alias = self.known_as.strip()
        if self.is_player or not alias:
            return self.label
        return f"{alias} {self.copy_number}".strip()

    @property
    def copy_number(self) -> str:
        stem, _, last = self.name.rpartition(" ")
        return last if self.role == "extra" and stem and last.isdecimal() else ""

    @property
    def description(self) -> str:
        """What a search looks in, after the name and the tags."""
        return self.notes[:_SEARCHED_NOTES]

    @property
    def is_player(self) -> bool:
        return self.role == "player"

    @property
    def is_companion(self) -> bool:
        return self.companion and self.role == "npc" and self.important

    @property
    def is_major(self) -> bool:
        """Player characters and important NPCs join a fight as themselves; others are copied."""
        return self.is_player or (self.role == "npc" and self.important)
