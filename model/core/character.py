"""What a character has in every game. Each game subclasses it with its sheet."""

from typing import ClassVar, Literal

from panfire.model.core.records import Entity, Name, Text

# An extra is a numbered copy or an improvised NPC, and lasts as long as its fight.
Role = Literal["player", "npc", "extra"]
Status = Literal["draft", "active", "retired"]


class Character(Entity):
    kind: ClassVar[str] = "character"

    name: Name = ""
    role: Role = "player"
    status: Status = "active"
    important: bool = False
    tags: tuple[Name, ...] = ()
    notes: Text = ""
    gm_notes: Text = ""
    portrait: Name = ""

    @property
    def label(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def is_player(self) -> bool:
        return self.role == "player"

    @property
    def is_major(self) -> bool:
        """Player characters and important NPCs join a fight as themselves; others are copied."""
        return self.is_player or (self.role == "npc" and self.important)
