"""A player's own file: making one, finding one again, and starting one from what a GM sent."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput, PanfireError
from panfire.model.core.folders import data_folder
from panfire.model.core.notebook import NotebookPage
from panfire.model.core.world import Chronicle, World
from panfire.model.exchange.export import house_rules
from panfire.model.exchange.findings import Findings
from panfire.model.exchange.planning import Choices, plan
from panfire.model.exchange.reading import game_of, read_files
from panfire.model.storage.errors import plainly
from panfire.model.systems import system_for


class Delivery(NamedTuple):
    """What a GM sent."""

    system: str
    characters: list[Character]
    findings: Findings


def read_delivery(path: Path) -> Delivery:
    system = game_of(path)
    findings = read_files([path], system_for(system))
    players = [one for archive in findings.archives for one in archive.characters if one.is_player]
    is_whole = any(archive.whole for archive in findings.archives)
    if not players or is_whole:
        holds = "a whole campaign" if is_whole else "no player character"
        raise BadInput(f"“{path.name}” holds {holds}. Make or open a campaign, and import it there.")
    return Delivery(system, players, findings)


def is_home_of(world: World, delivery: Delivery) -> bool:
    return world.one(Chronicle).solo and any(world.find(Character, one.id) for one in delivery.characters)


def home_of(delivery: Delivery, but: Path | None) -> Path | None:
    """The player's file that has one of these characters. `but` is open, and must not be opened twice."""
    return next((own.path for own in _own_files(but) if is_home_of(own, delivery)), None)


def receive(delivery: Delivery, stem: str) -> Campaign:
    campaign = _create(delivery.system, stem, delivery.characters[0].label)
    try:
        planned = plan(campaign, delivery.findings, Choices())
        kinds = {rules.kind for rules in house_rules(campaign, campaign.system)}
        sent = [one for archive in delivery.findings.archives for one in archive.records if one.kind in kinds]
        campaign.commit(replace(planned.change, put=(*planned.change.put, *sent)))
    except BaseException:
        campaign.close()
        campaign.path.unlink()
        raise
    return campaign


def unused(system: str, but: Path | None) -> Path | None:
    """A file in which nobody has got as far as a name."""
    return next((own.path for own in _own_files(but) if own.system.key == system and _is_blank(own)), None)


def _is_blank(own: Campaign) -> bool:
    nameless = all(one.status == "draft" and not one.name for one in own.all(Character))
    return own.one(Chronicle).solo and nameless and not own.log(limit=1) and not own.all(NotebookPage)


def fresh(system: str) -> Campaign:
    name = f"My {system_for(system).short_title} character"
    return _create(system, name, name)


def made_a_campaign(world: World) -> Change:
    return Change("Make it a full campaign", put=(world.one(Chronicle).but(solo=False),))


def _folder() -> Path:
    return data_folder() / "characters"


def _own_files(but: Path | None) -> Iterator[Campaign]:
    """Each is open for reading until the next is asked for."""
    for path in sorted(_folder().glob("*.panfire")):
        if path.resolve() != but:
            with suppress(PanfireError), Campaign.open(path, read_only=True) as campaign:
                yield campaign


def _create(system: str, stem: str, name: str) -> Campaign:
    paths = (_folder() / f"{stem if number == 1 else f'{stem} {number}'}.panfire" for number in count(1))
    path = next(one for one in paths if not one.exists())
    with plainly(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    return Campaign.create(path, system, name, solo=True)
