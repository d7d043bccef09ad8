"""What Obsidian's plugins, Foundry and Perchance write."""

import json

import pytest

from panfire.model.exchange.documents.linking import page_text
from panfire.model.exchange.reading import read_paste
from panfire.model.systems import system_for
from tests.model.exchange.reading import brief, opened, pasted

BOXED = """name: Mud Crab
perception:
  - name: Perception
    desc: +8; darkvision
armorclass:
  - name: AC
    desc: "15; **Fort** +4, **Ref** +7"
health:
  - name: ""
  - name: HP
    desc: "7; __Immunities__ poison"
attacks:
  - name: Melee
    desc: "`pf2:1` pincer +7 (agile) __Damage__ 1d4+1 slashing"
  - name: "**Ranged** ⬻ Spit"
    desc: "+5 __Damage__ 1d6 acid"
sourcebook: _Shore Things_, page 14.
"""


def numbers(found):
    (monster,) = (one.monster for one in found.monsters)
    weapons = [f"{one.name} {one.rolled}" for one in monster.attacks]
    return monster.name, monster.hit_points, found.monsters[0].lone_ac, monster.attack_bonus, weapons


@pytest.mark.parametrize(
    "text",
    [f"```statblock\n{BOXED}```", f'---\nstatblock: true\n{BOXED}---\n```statblock\nmonster: "Mud Crab"\n```'],
    ids=["fence", "front matter"],
)
def test_numbers_that_are_written_as_traits(tmp_path, text):
    found = opened(tmp_path, "crab.md", text)
    assert numbers(found) == ("Mud Crab", 7, 15, 7, ["pincer 1d4+1", "spit 1d6"]) and not found.warnings
    assert [one.name for one in found.monsters[0].monster.abilities] == ["Immunities"]


@pytest.mark.parametrize(
    "action",
    [
        'desc: "Nahkampf: +4. Treffer: 4 (1W4 + 2)."\n  attack_bonus: 4\n  damage_dice: 1d4\n  damage_bonus: 2',
        "to_hit: 4\n  damage: {dice: 1d4, modifier: 2, type: piercing}",
        "desc: A short, bent blade.\n  _Attack:_ +4\n  _Damage:_ 1d4 + 2 cold",
        'desc: "+4 to hit. Hit: 4 (1d4 + 2) cold damage plus 3 (1d6)."\n  damage_dice: 1d4 + 1d6\n  damage_bonus: 2',
    ],
)
def test_an_action_whose_numbers_have_keys_or_lines_of_their_own(action):
    found = pasted(f"```statblock\nname: Imp\nac: 12\nhp: 7\nactions:\n- name: Dirk\n  {action}\n```")
    assert numbers(found) == ("Imp", 7, 12, 4, ["dirk 1d4+2"])


def test_a_bonus_beside_a_named_attack():
    found = pasted("```statblock\nname: Imp\nhp: 8\natk: +3\nattack: Fork\ndamage: 1d12+2 phy\n```")
    assert numbers(found) == ("Imp", 8, None, 3, ["Fork 1d12+2"])


@pytest.mark.parametrize("opening", ["### Imp\n", "> [!statblock] Imp\n"])
def test_actions_under_a_heading_as_large_as_the_monsters(opening):
    text = "- **Armor Class** 12\n- **Hit Points** 7\n\n## Actions\n***Dirk.*** +4 to hit. *Hit:* 4 (1d4 + 2) damage."
    assert numbers(pasted(opening + text)) == ("Imp", 7, 12, 4, ["dirk 1d4+2"])


def test_perchance_in_a_fence_gives_its_lists_and_stays_on_the_page():
    code = "title\n  Sights\noutput\n  {[bird]} over [place]\nbird\n  Crows\n  Gulls\nplace\n  a mill\n  a ford\n"
    found = read_paste(f"Roll this at dawn.\n\n```perchance\n{code}```", system_for("peril"), pages=True)
    assert brief(found).splitlines() == [
        "output 1d1: 1 [[bird]] over [[place]]",
        "bird 1d2: 1 Crows | 2 Gulls",
        "place 1d2: 1 a mill | 2 a ford",
    ]
    assert code in page_text(found.pages[0], {one.id: one.name for one in found.tables})


@pytest.mark.parametrize("code", ["", "\n", "// later\n"])
def test_an_empty_perchance_fence_costs_nothing(code):
    assert brief(pasted(f"d2 Hats\n1. Cap\n2. Hood\n\n```perchance\n{code}```")) == "Hats 1d2: 1 Cap | 2 Hood"


def test_a_foundry_packs_folders_are_passed_over():
    folder = {"_id": "a", "name": "Travel", "type": "Folder", "sorting": "a"}
    table = {"_id": "b", "name": "Hats", "formula": "1d1", "results": [{"text": "Cap", "range": [1, 1]}]}
    assert brief(pasted("\n".join(map(json.dumps, (folder, table))))) == "Hats 1d1: 1 Cap"


def test_a_dragons_hit_dice_may_add_more_than_a_hundred():
    (found,) = pasted("```statblock\nname: Wyrm\nac: 22\nhit_dice: 28d20 + 252\n```").monsters
    assert (found.monster.hit_dice, found.monster.hit_dice_modifier) == (28, 252)


def test_obsidians_comments_and_a_roll_to_hit_are_passed_over():
    action = 'actions:\n  - "name": "2 bite"\n    "desc": "To hit 14 (1d20+4), damage 7 (2d6)"\n'
    found = pasted(f"```statblock\nname: Imp\nac: 12\nhp: 7\n%%spells:\n  - <some>%%\n{action}%%more:\n  - x%%\n```")
    assert numbers(found)[-1] == ["bite 4d6"]


def test_actions_in_another_language_keep_their_bonus_and_a_multiattack_is_warned_of():
    actions = "- [Attaques multiples, Il mord deux fois.]\n- [Morsure, Attaque : +9 pour toucher. Touché : 9 (2d6+2).]"
    found = pasted(f"```statblock\nname: Loup\nac: 12\nhp: 7\nactions:\n{actions}\n```")
    assert numbers(found)[3:] == (9, ["morsure 2d6+2"]) and "Multiattack" in found.warnings[0]
