from datetime import datetime
from random import Random

import pytest

from panfire.model.core.change import Change
from panfire.model.core.errors import BadInput
from panfire.model.core.log import Logged
from panfire.model.core.world import Chronicle
from panfire.model.storage.glossary import BLOCK
from tests.support.campaigns import entry

WORDS = ["Ash", "ashes", "Straße", "ŻÓŁĆ", "100%", "a_b", "竜の洞窟", "<b>", "d6+1", "x"]


def test_entries_take_the_session_as_it_stands_after_the_change(campaign):
    campaign.commit(Change("Start", put=(Chronicle(session=3),), log=(entry("Session 3"),)))
    latest, first = campaign.log()
    assert (latest.session, first.session, campaign.sessions()) == (3, 0, [3, 0])
    assert datetime.fromisoformat(latest.time).utcoffset() is not None


def test_searching_and_paging_agree_with_reading_everything(campaign):
    rng = Random(7)
    # The sizes put a commit's end before, on and after the edge of an index block.
    for session, size in enumerate((BLOCK - 2, 1, 1, BLOCK + 40), 1):
        entries = tuple(entry(" ".join(rng.sample(WORDS, 2)) + f"\n#{rng.randrange(999)}") for _ in range(size))
        campaign.commit(Change("Play", put=(Chronicle(session=session),), log=entries))
        assert campaign.log(limit=1, search=entries[-1].text)[0].entry == entries[-1]
    everything = campaign.log(limit=None)
    assert [logged.number for logged in everything] == list(range(2 * BLOCK + 41, 0, -1))
    for search in ("", "ASH", "strasse żółć", "%", "_", "の", "#12 x", "shes", "nowhere", "ash ashes <b>"):
        for before, session in ((None, None), (BLOCK + 1, None), (700, 4), (None, 2), (1, None), (None, 9)):
            expected = [
                logged
                for logged in everything
                if logged.number < (before or 10**6)
                and session in (None, logged.session)
                and all(word in logged.entry.text.casefold() for word in search.casefold().split())
            ]
            assert campaign.log(before, 110, search, session) == expected[:110]


def test_another_campaigns_entries_keep_their_session_time_and_strike(campaign):
    old = [
        Logged(number=9, session=5, time="2020-01-02T20:00:00+01:00", struck=struck, entry=entry("Long ago"))
        for struck in (True, False)
    ]
    campaign.commit(Change("Import"), journal=old)
    campaign.undo()
    assert [logged.struck for logged in campaign.log(session=5)] == [True, True]
    campaign.redo()
    assert campaign.log(session=5) == [old[1].but(number=3), old[0].but(number=2)]
    with pytest.raises(BadInput, match="time"):
        campaign.commit(Change("Import"), journal=[old[0].but(time="teatime")])
