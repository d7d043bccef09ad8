"""Any record may hold pictures, which last as long as it or the history does."""

import json
from typing import ClassVar

import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.campaign.check import check
from panfire.model.core.change import Change, picture_id
from panfire.model.core.records import Entity, PictureId
from panfire.model.exchange.export import campaign_json
from panfire.model.exchange.planning import Choices, plan
from panfire.model.exchange.reading import read_paste
from panfire.model.storage import history
from tests.support.campaigns import adding, sql
from tests.support.scuffle.system import SYSTEM

PICTURES = (b"\x89PNG\r\n\x1a\none", b"\x89PNG\r\n\x1a\ntwo")
IDS = tuple(map(picture_id, PICTURES))


class Album(Entity):
    kind: ClassVar[str] = "album"

    pictures: tuple[PictureId, ...] = ()


@pytest.fixture
def campaign(path, monkeypatch):
    monkeypatch.setattr(SYSTEM, "record_types", (Album,))
    with Campaign.open(path) as campaign:
        campaign.commit(Change("Album", put=(Album(id="a", pictures=IDS),), portraits=(*PICTURES, b"unused")))
        yield campaign


def test_a_picture_goes_once_neither_a_record_nor_an_undo_step_holds_it(campaign, monkeypatch):
    monkeypatch.setattr(history, "STEP_LIMIT", 2)
    campaign.commit(Change("Fewer", put=(Album(id="a", pictures=IDS[:1]),)))
    campaign.commit(adding("Bryn"))
    assert tuple(map(campaign.picture, IDS)) == PICTURES and campaign.picture(picture_id(b"unused")) is None
    campaign.commit(adding("Cole"))
    assert list(map(campaign.picture, IDS)) == [PICTURES[0], None]


def test_they_travel_in_an_export_and_check_misses_none(campaign, tmp_path):
    with Campaign.create(tmp_path / "new.panfire", "scuffle") as new:
        plan(new, read_paste(campaign_json(campaign), SYSTEM), Choices()).carry_out(new)
        assert tuple(map(new.picture, new.get(Album, "a").pictures)) == PICTURES
    assert check(new.path).contents == "1 character, 0 portraits, 1 log entry, 2 other pictures"
    sql(new.path, "DELETE FROM portrait WHERE id = ?", IDS[1])
    assert check(new.path).problems == ["A picture of the album is missing or damaged."]


def test_an_export_that_lacks_one_comes_in_without_it(campaign):
    data = json.loads(campaign_json(campaign))
    del data["portraits"][IDS[0]]
    found = read_paste(json.dumps(data), SYSTEM)
    assert Album(id="a", pictures=("", IDS[1])) in found.archives[0].records
    assert "album" in found.warnings[0] and "picture is not in the file" in found.warnings[0]
