"""Every test here runs for each listed game, and for one that shared code has never heard of."""

import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.systems import SYSTEMS, system_for
from tests.support import scuffle


@pytest.fixture(params=[*SYSTEMS, "scuffle"])
def key(request, monkeypatch):
    scuffle.install(monkeypatch)
    return request.param


@pytest.fixture
def system(key):
    return system_for(key)


@pytest.fixture
def campaign(key, tmp_path):
    with Campaign.create(tmp_path / "sample.panfire", key, sample=True) as campaign:
        yield campaign
