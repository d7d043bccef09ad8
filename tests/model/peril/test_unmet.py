"""Outside a fight, an NPC is named to the players only if they know of them."""

import pytest

from panfire.model.peril.magic import Cast
from panfire.model.peril.recovery import Rally
from tests.model.peril.table import apply, melee, person

pytestmark = pytest.mark.parametrize("known", [{}, {"known_as": "A beggar"}, {"companion": True}])


def heard(world):
    entry = world.entries[-1]
    return " ".join([entry.public, *(moment.text for moment in entry.moments)])


def names_as_known(text, known):
    return ("Otto" in text, "A beggar" in text) == ("companion" in known, "known_as" in known)


def test_an_attack_and_its_wounds(world, known):
    person(world, "Ash")
    person(world, "Otto", role="npc", important=True, **known)
    apply(world, melee("Ash", "Otto"), 4, 1, 2)
    assert "Wound" in world.entries[-1].text and names_as_known(heard(world), known)
    apply(world, melee("Otto", "Ash"), 4, 1, 2)
    assert "Wound to Ash" in heard(world) and names_as_known(heard(world), known)


def test_a_rally_and_a_spell(world, known):
    person(world, "Otto", role="npc", important=True, current=5, magic_dice=2, **known)
    for action in (Rally(who="Otto"), Cast(who="Otto", spell="Fog", undoing="wind")):
        apply(world, action, 3)
        assert names_as_known(heard(world), known)


def test_the_subject_of_a_spell_which_goes_into_the_casters_file(world, known):
    person(world, "Otto", role="npc", important=True, **known)
    assert names_as_known(Cast(who=person(world, "Ash").id).with_targets(world, ("Otto",)).subject, known)
