from random import Random

import pytest

from panfire.model.core import company
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput
from panfire.model.core.fight import Encounter, Group
from panfire.model.core.records import NAME_LIMIT
from tests.support.scuffle.system import SYSTEM, Scuffler
from tests.support.scuffle.tavern import GUARD, fight_of, labels, turn


def test_a_finished_draft_joins_the_party():
    world, draft = Edit(), SYSTEM.draft().but(name="Dot")
    world.include(company.enlist(world, draft))
    assert world.party(Scuffler) == [draft.but(status="active")]


def test_a_seed_used_again_overwrites_nobody():
    world = Edit()
    for _ in range(2):
        world.include(company.generate(world, SYSTEM, Random(1), 3))
    assert len(world.party(Scuffler)) == 6


@pytest.mark.parametrize("count", [0, -1, company.BATCH_LIMIT + 1])
def test_a_batch_has_limits(count):
    with pytest.raises(BadInput, match="from 1 to 10,000"):
        company.generate(Edit(), SYSTEM, Random(1), count)


def test_a_duplicate_of_an_extra_is_a_library_npc_whose_name_fits():
    (copy,) = company.duplicate(GUARD.but(role="extra", name="x" * NAME_LIMIT)).put
    assert (copy.role, len(copy.name)) == ("npc", NAME_LIMIT)
    assert copy.id != GUARD.id


def test_retiring_leaves_the_fight_and_the_party():
    world = fight_of("A", "B")
    world.include(company.retire(world, SYSTEM, world.get(Scuffler, "A")))
    assert (labels(world), turn(world)) == (["B"], (1, "B"))
    assert [member.name for member in world.party(Scuffler)] == ["B"]
    world.include(company.retire(world, SYSTEM, world.get(Scuffler, "A"), retired=False))
    assert len(world.party(Scuffler)) == 2


def test_deleting_leaves_nothing_pointing_at_the_character():
    world = fight_of("A", "H", hidden="H")
    world.put(Encounter(id="gate", groups=(Group(npc="H"), Group(npc="guard"))))
    world.include(company.delete(world, SYSTEM, world.get(Scuffler, "H")))
    assert labels(world) == ["A"]
    assert world.get(Encounter, "gate").groups == (Group(npc="guard"),)
    assert world.find(Scuffler, "H") is None
