"""Panfire's own foes, as far as a campaign's library does not have them yet."""

from collections.abc import Iterable

from panfire.model.campaign.campaign import Campaign, CharacterRow
from panfire.model.core.character import Character
from panfire.model.storage import entities


def not_in_library(campaign: Campaign, foes: Iterable[Character]) -> list[Character]:
    return [foe for foe in foes if all(row.name != foe.name for row in campaign.characters(foe.name, ("npc",)))]


def matching(foes: Iterable[Character], search: str) -> list[CharacterRow]:
    """As a search of the library would list them."""
    return entities.with_unsaved([], {foe.id: foe for foe in foes}, search, ("npc",), ("active",))
