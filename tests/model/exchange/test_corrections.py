from dataclasses import replace
from random import Random

import pytest

from panfire.model.core.errors import BadInput
from panfire.model.exchange import corrections
from tests.model.exchange.reading import opened, pasted

GIANT = """```statblock
name: Slate Giant
ac: 17
hp: 60
hit_dice: 8d10
skillsaves:
  - athletics: 9
actions:
  - name: Multiattack
    desc: It makes two club attacks.
  - name: Club
    desc: "Melee Weapon Attack: +7 to hit. Hit: 12 (2d8 + 3) bludgeoning damage."
```"""
TROLL = """## Ice Troll
It smells of old snow.

AC 4 [15], HD 6, Att 2 × claw (1d8), ML 10

### Abilities
- **Regrow** heals 2 hp a round.
- **Brittle** Takes double damage from hammers.
"""
HOUND = """<h2>Hound</h2>
<table><tr><th>AC</th><th>HD</th><th>Att</th></tr><tr><td>7</td><td>3</td><td>bite (1d4)</td></tr></table>"""


def weapons(found):
    return [f"{one.name} {one.rolled}" for one in found.monster.attacks]


@pytest.mark.parametrize(
    ("text", "old", "new", "changed"),
    [(GIANT, "hp: 60", "hp: 50", {"hit_points": 50}), (TROLL, "ML 10", "ML 7", {"morale": 7})],
)
def test_an_edit_of_the_text_changes_nothing_else(text, old, new, changed):
    (found,) = pasted(text).monsters
    edited = corrections.rewritten(found, found.text.replace(old, new)).monster
    assert replace(edited, original="", notes="") == replace(found.monster, original="", notes="", **changed)
    assert edited.attacks and edited.abilities


def test_monsters_of_a_web_page_and_of_a_sheet_are_edited_too(tmp_path):
    sheet = opened(tmp_path, "foes.csv", "Name,AC,HD,Attacks\nHound,7,3,bite (1d4)\nRat,9,1,nip (1d2)")
    for found in (pasted(HOUND).monsters[0], sheet.monsters[0]):
        edited = corrections.rewritten(found, found.text.replace("1d4", "1d6"))
        assert (edited.monster.name, edited.lone_ac, weapons(edited)) == ("Hound", 7, ["bite 1d6"])


def test_corrections_by_hand_outlast_an_edit_of_the_text():
    (found,) = pasted(TROLL).monsters
    found = corrections.with_weapons(corrections.without_weapon(found, 0), "2 fists 1d6, bite 1d10")
    found = corrections.ability_as_description(corrections.renamed(found, " Rime Troll "), 1)
    found = corrections.rewritten(found, found.text.replace("HD 6", "HD 7"))
    assert (found.monster.name, found.monster.hit_dice) == ("Rime Troll", 7)
    assert weapons(found) == ["fists 2d6", "bite 1d10"]
    assert [one.name for one in found.monster.abilities] == ["Regrow"]
    assert "Brittle: Takes double damage" in found.monster.notes and "HD 7" in found.monster.notes


def test_a_doubt_goes_with_its_cause():
    (found,) = pasted("Next comes the Imp\n\nAC 7 [12], HD 2, ML 15").monsters
    assert len(found.doubts) == len(found.warnings) == 3
    found = corrections.with_weapons(corrections.renamed(found, "Imp"), "fork d6")
    assert found.doubts == ("has a morale of 15, which is not on 2d6, so it stays in its notes.",)
    assert corrections.rewritten(found, found.text.replace("15", "9")).doubts == ()


@pytest.mark.parametrize(
    ("correct", "text", "cause"),
    [
        (corrections.with_weapons, "claws", "has no damage dice"),
        (corrections.with_weapons, "maul 99d6", "at most 20 dice"),
        (corrections.rewritten, "Only words.", "must be one monster"),
        (corrections.rewritten, "AC 7, HD 900, bite (1d6)", "may be at most 100"),
        (corrections.rewritten, "x" * 200_000, "at most 100,000 characters"),
    ],
    ids=range(5),
)
def test_a_bad_correction_names_its_cause(correct, text, cause):
    with pytest.raises(BadInput, match=cause):
        correct(pasted(TROLL).monsters[0], text)


@pytest.mark.parametrize("seed", range(20))
def test_text_that_is_broken_and_put_back_gives_the_same_monster(seed):
    rng = Random(seed)
    first = found = pasted(rng.choice([GIANT, TROLL])).monsters[0]
    for _ in range(5):
        cut = rng.randrange(len(first.text))
        try:
            found = corrections.rewritten(found, first.text[:cut] + first.text[cut + rng.randint(1, 9) :])
        except BadInput:
            continue
    assert corrections.rewritten(found, first.text).monster == first.monster
