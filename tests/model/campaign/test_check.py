import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.campaign.check import check
from panfire.model.core.change import Change, portrait_id
from panfire.model.core.errors import StorageError
from panfire.model.core.fight import Combatant, Encounter, Fight, Group
from tests.support.campaigns import garble_table, sql
from tests.support.scuffle.system import Scuffler


@pytest.fixture
def full(path):
    bryn = Scuffler(id="Bryn", name="Bryn", portrait=portrait_id(b"face"))
    records = bryn, Fight(order=(Combatant(id="Ash"),)), Encounter(name="Ambush", groups=(Group(npc="Bryn"),))
    with Campaign.open(path) as campaign:
        campaign.commit(Change("Fill", put=records, portraits=(b"face",)))
    return path


def test_a_sound_file_is_counted_beside_its_writer(full):
    with Campaign.open(full):
        assert check(full) == ("2 characters, 1 portrait, 1 log entry", [])


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE character SET sheet = '{\"puff\": -1}' WHERE id = 'Ash'", "“Ash” cannot be read (puff:"),
        ("UPDATE character SET role = 'ghost' WHERE id = 'Ash'", "“Ash” cannot be read (role:"),
        ("UPDATE record SET data = 'null' WHERE kind = 'table'", "The table “scuffle-names” cannot be read"),
        ("INSERT INTO record VALUES ('dragon', 'a', '{}', '', '', '')", "no such records"),
        ("UPDATE log SET time = 'teatime'", "Log entry 1 cannot be read"),
        ("INSERT INTO pending VALUES (1, 'shove', '[]')", "The pending shove cannot be read"),
        ("UPDATE portrait SET picture = x'00'", "portrait of “Bryn” is missing or damaged"),
        ("UPDATE version SET row = '{}' WHERE step = 1", "history of “Add Ash” is damaged"),
        ("DELETE FROM character WHERE id = 'Ash'", "fight holds a combatant who is not"),
        ("DELETE FROM character WHERE id = 'Bryn'", "“Ambush” holds an NPC who is not"),
    ],
)
def test_each_kind_of_bad_record_is_named(full, statement, problem):
    sql(full, statement)
    [found] = check(full).problems
    assert problem in found


def test_damage_that_opening_does_not_meet_is_found(full):
    garble_table(full, "glossary")
    Campaign.open(full).close()
    assert "damaged" in check(full).problems[0]


def test_a_damaged_step_is_refused_and_changes_nothing(full):
    sql(full, "UPDATE version SET row = '[' WHERE id = 'Bryn'")
    with Campaign.open(full) as campaign:
        with pytest.raises(StorageError, match="history of “Fill” is damaged"):
            campaign.undo()
        assert campaign.find(Scuffler, "Bryn")
