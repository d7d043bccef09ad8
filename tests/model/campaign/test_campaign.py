import os

import pytest

from panfire.model.campaign import shelf
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Change, Notice, portrait_id
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.records import TEXT_LIMIT
from panfire.model.core.tables import RandomTable
from panfire.model.core.world import Chronicle
from panfire.model.storage import history
from panfire.model.storage.portraits import PORTRAIT_LIMIT
from tests.support.campaigns import adding, entry, names, names_in, sql
from tests.support.scuffle.system import Scuffler, Shove

SHOVE = Shove(shover="Ash", target="Ash", faces={"shove/d6": 4})


class Trip(Shove):
    kind = "trip"


def edit(campaign, merge="", **fields):
    campaign.commit(Change("Edit", put=(campaign.get(Scuffler, "Ash").but(**fields),), merge=merge))


def give_portrait(campaign, picture, merge=""):
    ash = campaign.get(Scuffler, "Ash").but(portrait=portrait_id(picture))
    campaign.commit(Change("Portrait", put=(ash,), portraits=(picture, b"unused"), merge=merge))


def pictures(campaign):
    return {picture for (picture,) in sql(campaign.path, "SELECT picture FROM portrait")}


def test_a_new_campaign_is_set_up_with_nothing_to_undo(path):
    name = "50% of #1 Zoë" + "?" * (os.name != "nt")  # all special in a URI; Windows forbids the last
    with Campaign.create(path.with_name(f"{name}.panfire"), "scuffle") as plain:
        assert plain.one(Chronicle).name == name
        assert [table.name for table in plain.all(RandomTable)] == ["Names"]
    with Campaign.create(path.with_name("b.panfire"), "scuffle", sample=True) as sample:
        assert (sample.one(Chronicle).name, sample.undo_label) == ("Closing Time", "")
        assert sample.one(Fight).running
        assert "A fight begins" in sample.log()[0].entry.text


def test_creating_never_overwrites_and_leaves_no_half_file(path):
    before = path.read_bytes()
    with pytest.raises(BadInput, match="already exists"):
        Campaign.create(path, "scuffle")
    with pytest.raises(BadInput, match="no folder"):
        Campaign.create(path.parent / "missing" / "b.panfire", "scuffle")
    with pytest.raises(BadInput, match="name"):
        Campaign.create(path.with_name("b.panfire"), "scuffle", name="x" * 501)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


def test_every_field_comes_back_as_the_games_own_type(path):
    text = "<b>'; DROP TABLE log; --\n\0Żółć 🎲"
    fields = {"role": "npc", "status": "retired", "important": True, "tags": (text, "b"), "gm_notes": text, "lost": 3}
    hero = Scuffler(id="007", name=text, notes="1e3", **fields)
    with Campaign.open(path) as campaign:
        campaign.commit(Change("Add", put=(hero,)))
    with Campaign.open(path) as campaign:
        assert campaign.find(Character, "007") == hero


def test_listeners_hear_of_a_change_once_it_is_in_the_file(campaign):
    heard = []
    campaign.listen(lambda notice: heard.append((notice, names_in(campaign.path))))
    campaign.commit(adding("Bryn"))
    campaign.undo()
    notice = Notice(frozenset({("character", "Bryn")}), log=True)
    assert heard == [(notice, ["Ash", "Bryn"]), (notice, ["Ash"])]


def test_a_change_that_changes_nothing_is_no_step_and_keeps_redo(campaign):
    campaign.commit(adding("Bryn"))
    campaign.undo()
    before = campaign.path.read_bytes()
    campaign.commit(Change("Nothing", put=(campaign.get(Character, "Ash"),), delete=(("character", "nobody"),)))
    assert (campaign.undo_label, campaign.redo_label) == ("Add Ash", "Add Bryn")
    assert campaign.path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda ash: {"put": (ash.but(puff=-1),)}, "puff"),
        (lambda ash: {"put": (ash.but(puff=object()),)}, "wrong kind"),
        (lambda ash: {"put": (ash.but(notes="x" * (TEXT_LIMIT + 1)),)}, "notes.*200000"),
        (lambda ash: {"put": (ash.but(name="\ud800"),)}, "broken character"),
        (lambda ash: {"log": (entry("x" * 400_001),)}, "400,000"),
        (lambda ash: {"portraits": (bytes(PORTRAIT_LIMIT + 1),)}, "5 MB"),
    ],
)
def test_nothing_unreadable_or_oversize_is_written(campaign, change, cause):
    before = campaign.path.read_bytes()
    with pytest.raises(BadInput, match=cause):
        campaign.commit(Change("Bad", **change(campaign.get(Character, "Ash"))))
    assert campaign.path.read_bytes() == before


def test_undo_and_redo_survive_a_restart_and_strike_the_log(path):
    with Campaign.open(path) as campaign:
        campaign.commit(adding("Bryn"))
        campaign.undo()
    with Campaign.open(path) as campaign:
        assert [logged.struck for logged in campaign.log()] == [True, False]
        campaign.redo()
        campaign.redo()
        assert (names(campaign), [logged.struck for logged in campaign.log()]) == (["Ash", "Bryn"], [False, False])
        for _ in range(3):
            campaign.undo()
        assert (names(campaign), campaign.undo_label, campaign.redo_label) == ([], "", "Add Ash")
        campaign.commit(adding("Cole"))
        assert (campaign.redo_label, [logged.struck for logged in campaign.log()]) == ("", [False, True, True])


def test_typing_merges_into_one_step_but_not_across_an_undo(campaign):
    for name in ("A", "An", "Ann"):
        edit(campaign, "name", name=name)
    edit(campaign, "notes", notes="tall")
    campaign.undo()
    edit(campaign, "name", name="Anna")
    campaign.undo()
    assert names(campaign) == ["Ann"]
    campaign.undo()
    assert (names(campaign), campaign.undo_label) == (["Ash"], "Add Ash")


def test_the_history_is_bounded(campaign, monkeypatch):
    monkeypatch.setattr(history, "STEP_LIMIT", 5)
    for puff in range(20, 32):
        edit(campaign, puff=puff)
    assert sql(campaign.path, "SELECT count(*) FROM version") == [(5,)]
    while campaign.undo_label:
        campaign.undo()
    assert campaign.get(Scuffler, "Ash").puff == 26


def test_a_portrait_lasts_while_a_character_or_a_step_refers_to_it(campaign, monkeypatch):
    monkeypatch.setattr(history, "STEP_LIMIT", 2)
    give_portrait(campaign, b"first")
    give_portrait(campaign, b"abandoned")
    campaign.undo()
    assert pictures(campaign) == {b"first", b"abandoned"}
    give_portrait(campaign, b"passing", merge="portrait")
    give_portrait(campaign, b"last", merge="portrait")
    assert pictures(campaign) == {b"first", b"last"}
    edit(campaign, puff=1)
    edit(campaign, puff=2)
    assert pictures(campaign) == {b"last"}
    assert campaign.portrait(portrait_id(b"last")) == b"last"
    assert campaign.portrait(portrait_id(b"first")) is None


def test_pending_actions_survive_a_restart_outside_undo(path):
    with Campaign.open(path) as campaign:
        campaign.keep(SHOVE.but(faces={}))
        campaign.keep(Trip(shover="a", target="b"))
        campaign.keep(SHOVE)
        campaign.undo()
    with Campaign.open(path) as campaign:
        assert (campaign.pending(Shove), campaign.pending_kinds()) == (SHOVE, ["shove", "trip"])
        campaign.commit(adding("Bryn"), settles=Shove)
        campaign.commit(Change("Nothing"), settles=Trip)
        assert campaign.pending(Shove) is None
    assert sql(path, "SELECT * FROM pending") == []


def test_the_cast_and_whole_kinds_follow_changes_past_the_cache(campaign, monkeypatch):
    monkeypatch.setattr(shelf, "RECENT_LIMIT", 1)
    assert (len(campaign.cast(Character)), campaign.all(Encounter)) == (1, [])
    campaign.commit(adding("aaron", role="npc", important=True))
    campaign.commit(adding("Mook", role="npc"))
    campaign.commit(Change("Plan", put=(Encounter(id="b"), Encounter(id="a"))))
    assert [character.name for character in campaign.cast(Character)] == ["aaron", "Ash"]
    assert [encounter.id for encounter in campaign.all(Encounter)] == ["a", "b"]
    campaign.undo()
    edit(campaign, status="retired")
    assert [character.name for character in campaign.cast(Character)] == ["aaron"]
    assert (campaign.all(Encounter), campaign.find(Encounter, "a")) == ([], None)


def test_characters_are_listed_by_name_and_found_by_name_or_tag(campaign):
    campaign.commit(adding("Żaneta", role="npc", tags=("Guard", "100%")))
    campaign.commit(adding("bryn", role="npc", tags=("guard house",), status="retired"))
    campaign.commit(adding("Guard 2", role="extra", tags=("passing",)))

    def found(*arguments, **options):
        return [row.name for row in campaign.characters(*arguments, **options)]

    assert found() == ["Ash", "bryn", "Żaneta"]
    assert found("GUARD") == ["bryn", "Żaneta"]
    assert found("gua żA") == found("%") == found(roles=("npc",), statuses=("active",)) == ["Żaneta"]
    assert found("_") == []
    assert found(offset=1, limit=1) == ["bryn"]
    assert campaign.tags() == ["100%", "Guard", "guard house"]


@pytest.mark.parametrize("sheet", ["{", "[]", '{"puff": "many"}', '{"new": 1}', b"\xff", "[" * 100_000], ids=range(6))
def test_one_unreadable_record_is_skipped_reported_and_left_alone(path, sheet):
    with Campaign.open(path) as campaign:
        campaign.commit(adding("Bryn"))
    sql(path, "UPDATE character SET sheet = ? WHERE id = 'Ash'", sheet)
    sql(path, "UPDATE log SET entry = '{' WHERE number = 2")
    sql(path, "INSERT INTO pending VALUES (1, 'shove', '{}')")
    with Campaign.open(path) as campaign:
        assert [character.name for character in campaign.cast(Character)] == names(campaign) == ["Bryn"]
        assert [logged.number for logged in campaign.log(limit=1)] == [1]
        assert campaign.pending(Shove) is None
        what = [line.partition(" cannot be read")[0] for line in campaign.unreadable]
        assert what == ["The character “Ash”", "Log entry 2", "The pending shove"]
        campaign.commit(adding("Cole"))
    assert sql(path, "SELECT sheet FROM character WHERE id = 'Ash'") == [(sheet,)]


def test_overwriting_an_unreadable_record_can_be_undone(path):
    sql(path, "UPDATE record SET data = '{\"name\": ' WHERE kind = 'chronicle'")
    with Campaign.open(path) as campaign:
        campaign.commit(Change("Rename", put=(campaign.one(Chronicle).but(name="Again"),)))
        assert campaign.unreadable == []
        campaign.undo()
        assert len(campaign.unreadable) == 1
    assert sql(path, "SELECT data FROM record WHERE kind = 'chronicle'") == [('{"name": ',)]
