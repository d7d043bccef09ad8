"""A library NPC's own rolls, while copies of it are in the fight."""

from random import Random

import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.core import roster
from panfire.model.core.character import Character
from panfire.model.core.dice import Throw
from panfire.model.core.edit import Edit
from panfire.model.core.fight import is_unseen
from panfire.model.pancakes.checks import Check
from panfire.model.pancakes.party_check import PartyCheck
from panfire.model.peril.check import Check as PerilCheck


def with_mummies(campaign, *copies):
    """Each copy is whether it is hidden, and what the players call it."""
    edit, mummy = Edit(campaign), campaign.system.quick_npc("Mummy", {})
    edit.put(mummy)
    for hidden, alias in copies:
        [copy] = roster.join(edit, campaign.system, mummy, hidden=hidden)
        edit.put(copy.but(known_as=alias))
    return edit, mummy


def rolls(game, world, mummy):
    if game == "peril":
        return [PerilCheck(who=mummy.id, insist=True)]
    spotting = PartyCheck.usual(world.party(Character)[0]).against_typed("Mummy", lambda _: [mummy])
    return [Check.usual(mummy), spotting]


@pytest.mark.parametrize("game", ["pancakes", "peril"])
@pytest.mark.parametrize(
    ("copies", "unseen"),
    [
        ([], False),
        ([(True, "")], True),
        ([(False, "A shadow")], True),
        ([(True, ""), (False, "A shadow")], True),
        ([(True, ""), (False, "")], False),
    ],
)
def test_they_name_it_only_if_its_copies_do(tmp_path, game, copies, unseen):
    campaign = Campaign.create(tmp_path / "one.panfire", game, sample=True)
    world, mummy = with_mummies(campaign, *copies)
    assert is_unseen(world, mummy.id) == unseen
    for action in rolls(game, world, mummy):
        heard = []
        for seed in range(30):  # enough for a Flub and a Kick
            outcome = action.resolve(world, Throw(action.rolled(world, Random(seed)).faces))
            heard += [moment.text for moment in outcome.moments]
            for entry in outcome.change.log if outcome.change else ():
                heard += [entry.public, *(moment.text for moment in entry.moments)]
        assert ("Mummy" in " ".join(heard)) != unseen
    campaign.close()
