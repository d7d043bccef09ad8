"""What a campaign remembers of a sheet that came from elsewhere, so that the next one can be merged."""

from typing import Annotated, ClassVar

from pydantic import Field

from panfire.model.core.character import CharacterId
from panfire.model.core.marks import Private
from panfire.model.core.records import Entity, Name


class Received(Entity):
    """It has its character's id. A second, with an id made from that, has the other campaign's own last sheet."""

    kind: ClassVar[str] = "received"

    character: CharacterId
    sheet: Private[str]  # the public part of the latest one, as JSON
    format: int  # of that JSON
    side: Private[Name] = ""  # tells this campaign from others that have the character. Empty in the first one
    against: Private[Name] = ""  # a digest of the sheet that the latest was compared with
    turn: Annotated[int, Field(ge=0)] = 0  # how many have come
    digests: Private[tuple[Name, ...]] = ()  # of the last few that came
    ledger: Private[tuple[Name, ...]] = ()  # the ids of the standing spells, or the like, that have come with them
