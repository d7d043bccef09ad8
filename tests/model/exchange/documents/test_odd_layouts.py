"""Stat blocks as they stand in adventures and house bestiaries. What is not understood must bring a warning."""

import pytest

from tests.model.exchange.reading import brief, pasted
from tests.model.exchange.test_monsters import told

STATS = "AC 7 [12], HD 2, Att 1 × fork (1d6)"
IMP = "Imp: HD 2 AC 12; 1 fork 1d6"


@pytest.mark.parametrize(
    "text",
    [
        f"1 Imp: {STATS}",
        f"2d6 Imp, {STATS}",
        f"Imp ×4: {STATS}",
        f"Imp(1) — {STATS}",
        f"## 3. Imp\n{STATS}",
        f"**Imp**\\\n{STATS}",
        f"**So far**:\n\n**Imp** — *a small and spiteful thing.*\n\n{STATS}",
        f"**Imp**\n\nIt was sent up from below to keep an eye on the Duke of\nMarsh-End.\n\n{STATS}",
        "Imp HD 2 AC 7 [12] fork (1d6) MV 9",
        f"**Imp** (p.12) — a small and spiteful thing.\n{STATS}",
        f"Imp: {STATS} + hold (whoever is held and cannot break free takes d4 each round)",
        "Imp [AC: 7 [12] | HD: 2 | ATK: 1 fork | DMG: 1d6 | XP: 20 ]",
        "Imp\nAC 7 [12]; HD 2; fork (1d6); save as a thief",
        "Imp\nAC 7 [12], HD 2\nfork (d6, leaves a mark)",
        "Imp: AC 7 [12]; HD 2; #AT 1 fork; Dmg 1d6 (3 hits in a row pin the victim)",
        "Imp\nAC: 7 [12]\nHD: 2\nAttacks: 1 fork\nDamage: 1d6\nSpecial Defenses: Needs silver\nweapons to hit",
        f"Imp\nA small, spiteful thing\nwith two short horns and\na long tail.\n{STATS}",
        f"## Imp\nCR: 1/2 | {STATS}",
        f"Imp\n{STATS}, SAN 1/1d4",
        f"Imp\n{STATS}, FRT 1d4/1d8",
        f"*Imp*\\\n{STATS}",
        f"## Imp\n- **Source:** p. 4\n- **CR:** 2 (unarmed) | {STATS}",
        f"<p><strong>Imp</strong>: <em>{STATS}</em></p>",
        f"Next comes the Imp\n\n{STATS}",
        f"“I” is for “Imp”\n\n{STATS}",
        f"Second watch: 3 Imp. {STATS}",
        f"Imp🔗\n{STATS}",
        f"Imp: F2, {STATS}",
        f"- **Imp** (p.166): {STATS}",
        f'## Imp\n~~~ statblock size="small"\n{STATS}\n~~~',
        "Imp (2 Hit Dice, AC 7 [12], fork 1d6)",
        "Imp Armor as leather, 2 Hit Dice, fork 1d6",
        "Imp\nAD: 12 HD/AB/SV: 2 Dam: 1 × fork (1d6)",
        "Imp\n+--+--+\n|AC |7 [12]|\n+--+--+\n|HD |2|\n+--+--+\n|ATK|fork 1d6|\n|   |(see below)|\n+--+--+",
        "# Imp\n> [!infobox|right]\n> ###### Details\n> :FasShield: AC 7 [12]\n> :LiHeart: HD 2\n> Att fork (1d6)",
        f"# Imp\n{STATS}\n\n## Short stat block\nHD 2, AC 12, fork (1d6)",
        "## Imp\nHD 2\n\n| HP | AC | Att |\n|-|-|-|\n| - | 7 [12] | fork (1d6) |",
        "Imp\nAC: 7 [12]\nHD: 2\nAttacks: – 1 fork –\nDamage: 1d6",
        "Imp\nAC: 7 [12]\nHD: 2\nAttacks: 1 fork + special\nDamage: 1d6/round",
        "Imp\nAC: 7 [12]\nHD: 2\nAttacks: 1\nDamage: 1d6 (fork)",
        "Imp: AC 7 [12], HD 2, #AT: 1, D: fork (1-6)",
        "Imp\nAC 7 [12], HD 2\nAttacks: d6 fork (hurts DEX)",
        "Imp: AC 7 [12]; HD 2; Atk 1 glare (harmless, but its friends gain +4 next round), 1 fork (1d6)",
    ],
)
def test_name_and_weapon_are_read_clean(text):
    assert [told(one) for one in pasted(text).monsters] == [IMP]


@pytest.mark.parametrize(
    ("text", "abilities"),
    [
        (f"Imp: {STATS}, XP 20. Cold blood: It cannot freeze.", [("Cold blood", "It cannot freeze.")]),
        (f"Imp: {STATS}, XP 20. SA steals hats, SD none.", [("Special", "steals hats")]),
        (f"Imp: {STATS}; Special—immune to fire", [("Special", "immune to fire")]),
        (
            f"Imp\n{STATS}\n- Shy: It hides.\n- Armor plates: They clank.",
            [("Shy", "It hides."), ("Armor plates", "They clank.")],
        ),
        (f"Imp\n{STATS}\nS +1, D +2, Ch -1, AL C, LV 2\nShy. It hides from all.", [("Shy", "It hides from all.")]),
        (f"Imp\n{STATS}\nHot Foot (CHA Spell). One boot smokes.", [("Hot Foot (CHA Spell)", "One boot smokes.")]),
        (f"Imp ({STATS}; MV 9; immune to fire)", [("Special", "immune to fire")]),
        (f"Imp: {STATS}; Special: none. Equipment: a sack of old hats.", []),
        (f"Imp\n{STATS}\nChallenge Level/XP: 2/30\nIt lives in a chimney, and likes it.", []),
        (f"IMP\n{STATS}\nSOOTY\nIt hides in smoke.", [("SOOTY", "It hides in smoke.")]),
        (f"## Imp\n{STATS}\n\n**Sooty:**\n\nIt hides in smoke.", [("Sooty", "It hides in smoke.")]),
        (
            f"## Imp\n{STATS}\n\n- **Shy:** -1 in daylight.\n- **Sight:** 60'.",
            [("Shy", "-1 in daylight."), ("Sight", "60'.")],
        ),
        (f"Imp\n{STATS}\n• Hat and coat. It wears both.", [("Hat and coat", "It wears both.")]),
        (f"Imp\n{STATS}\nShy: It hides. Quick Feet: It runs.", [("Shy", "It hides."), ("Quick Feet", "It runs.")]),
    ],
)
def test_abilities(text, abilities):
    [one] = pasted(text).monsters
    assert [(ability.name, ability.text) for ability in one.monster.abilities] == abilities


@pytest.mark.parametrize(
    ("attacks", "weapons"),
    [
        ("Attacks: 1 fork, 1 tail\nDamage: 1d6 fork 2d6 tail", "1 fork 1d6, 1 tail 2d6"),
        ("Attacks: 3 (2 claws, bite)\nDamage: 1d3/1d3/1d8", "2 claws 1d3, 1 bite 1d8"),
        ("Atk 2 claws 1d4 + 1 club 1d6", "2 claws 1d4, 1 club 1d6"),
        ("Attacks: 2 claws (1d4 x2)", "2 claws 1d4"),
        ("Attack: claw (1d4)\nFull Attack: 2 claws (1d4) and bite (1d6)", "2 claws 1d4, 1 bite 1d6"),
        ("Attacks: 1 lash\nDamage: 3-6", "1 lash 1d4+2"),
        ("Attacks: claws and bite (2d8)", "1 claws and bite 2d8"),
        ("Attacks: claw/claw/bite 1d4/1d4/1d8", "2 claw 1d4, 1 bite 1d8"),
        ("Attacks: 2 hooves or 1 horn\nDamage: 1d8 horn, 1d4 hoof", "1 horn 1d8, 2 hooves 1d4"),
    ],
)
def test_a_routine_is_read_clause_by_clause(attacks, weapons):
    found = pasted(f"Imp\nAC: 7 [12]\nHD: 2\n{attacks}")
    assert [told(one) for one in found.monsters] == [f"Imp: HD 2 AC 12; {weapons}"]
    assert not found.warnings


def test_a_grid_that_lost_its_empty_corner_keeps_each_name_over_its_column():
    found = pasted("Imp | Eel | |\n-|-|-|\nAC: | 12 | 13 |\nHD: | 1 | 2 |\n#AT: | 1-4 | 1 |\nDmg: | Nil | 1-6 |")
    assert [told(one) for one in found.monsters] == ["Imp: HD 1 lone 12; ", "Eel: HD 2 lone 13; 1 attack 1d6"]


def test_a_grids_first_field_is_no_name():
    found = pasted("Imp\nSize/Type: | Small Fiend |\n---|---|\nAC: | 7 [12] |\nHD: | 2 |\nAttack: | fork (1d6) |")
    assert [told(one) for one in found.monsters] == [IMP]


def test_actions_that_are_only_numbers_are_weapons():
    actions = "  - name: Fork x2\n    desc: (near) +3 (1d6 + itch)\n  - name: Tail x1\n    desc: +3 (1d4)"
    [one] = pasted(f"```statblock\nname: Imp\nac: 13\nhp: 7\nactions:\n{actions}\n```").monsters
    assert told(one) == "Imp: hp 7 lone 13 bonus 3; 2 fork 1d6, 1 tail 1d4"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (f"## 4. Boiler Room\nAn imp tends the fire here.\n\n{STATS}", "may have the wrong name"),
        (f"## Imp\n{STATS}\n\nIt is a coward at heart, so treat it as Morale 5 when alone.", "“Morale 5” apart"),
        ("Imp: HP 7, Morale 6, thick hide -d2, fork d6", "armor that takes off “d2”"),
        ("Imp: HP 7, Morale 6, comes in a pack of about d6", "may have been misread"),
        ("Imp\nAC: 13\nHD: 2\nAttacks: 1 fork\nDamage: 1d4 or 1d6", "more damage dice than attacks"),
        ("Imp\nAC: 13\nHD: 2\nAttacks: 1 fork (1d4)\nDamage: 1d4, 1d8", "“1d8”, which went to none"),
    ],
)
def test_what_may_be_wrong_is_named(text, warning):
    assert any(warning in one for one in pasted(text).warnings)


def test_a_column_of_rolls_that_was_left_empty_is_counted():
    found = pasted("| d3 | Hats |\n|-|-|\n| | Cap |\n| | Hood |\n| | Helm |")
    assert brief(found) == "Hats 1d3: 1 Cap | 2 Hood | 3 Helm"
    assert "counted from 1" in found.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "## Hats\nEvery morning, roll d3:\n- **1:** Cap\n- **2-3:** Hood",
        "## Hats\n\nAll wear one. When you meet, roll 1d3:\n\n| d3 | Hat |\n|-|-|\n| 1 | Cap |\n| 2-3 | Hood |",
        "## Hats\n\nUse the usual table (d3):\n\n1. Cap\n2-3. Hood",
        "Does anybody have a list or two that they could share?\n\nHats\n\n1. Cap\n2-3. Hood",
        "Hats\n1Cap\n2-3Hood",
        "Hats\n\n• Roll when somebody comes in from the rain.\n\n1. Cap\n2-3. Hood",
        "Hats\n1::Cap\n2-3::Hood",
    ],
)
def test_an_instruction_gives_the_die_and_the_heading_the_name(text):
    assert brief(pasted(text)) == "Hats 1d3: 1 Cap | 2–3 Hood"


def test_a_line_that_opens_with_a_games_own_word_takes_it_for_hit_points_and_says_so():
    found = pasted("### Imp\n7 VIM, 1 Armor, 12 LUK, fork (d6)\n\n### Wisp\n2 VIM, 15 LUK, 9 WIT, spark (d4)")
    assert [(one.monster.name, one.monster.hit_points, one.monster.armor) for one in found.monsters] == [
        ("Imp", 7, 1),
        ("Wisp", 2, None),
    ]
    assert "“Imp” has no hit points, so its “7 VIM” was taken for them." in found.warnings[0]


@pytest.mark.parametrize("points", ["7 2d6", "2d6 + 1 (2d6 + 1)"])
def test_the_dice_of_hit_points_are_no_weapon(points):
    found = pasted(f"Imp\nArmor Class 12\nHit Points {points}\nSpeed 20ft")
    assert found.monsters[0].monster.attacks == () and not [one for one in found.warnings if "2d6" in one]


def test_neither_a_picture_nor_the_next_blocks_name_is_an_ability():
    block = "- {0}\n```statblock\nname: {0}\nimage: [[{0}, small.png]]\nac: 12\nhp: 7\ntraits:\n- [Sly, Hides.]\n```\n"
    found = pasted(block.format("Imp") + block.format("Wisp"))
    assert [[ability.name for ability in one.monster.abilities] for one in found.monsters] == [["Sly"], ["Sly"]]


def test_the_first_of_several_titled_tables_under_a_heading_has_its_own_title():
    table = "**{}:**\n| d2 | Sight |\n|-|-|\n| 1 | Crows |\n| 2 | Smoke |\n\n"
    found = pasted(f"## On the road\n\n{table.format('By day')}{table.format('By night')}")
    assert [one.name for one in found.tables] == ["By day", "By night"]


def test_a_table_within_a_spell_can_be_rolled():
    spell = "## Muddle\nRange: 30 feet\nDuration: 1 turn\n\nThe victim rolls for what it does."
    found = pasted(f"# Spells\n{spell}\n\n| d2 | Deed |\n|-|-|\n| 1 | Flees |\n| 2 | Sits |")
    assert brief(found) == "Muddle 1d2: 1 Flees | 2 Sits" and "Flees" in found.entries[0].spell.text


@pytest.mark.parametrize(
    ("attacks", "weapons"),
    [
        ("Atk 2 claws (1d4/1d4), 1 bite (1d6)", ["2d4", "1d6"]),
        ("Atk 3 (1d4/1d4/1d6)", ["2d4", "1d6"]),
        ("3 attacks (d8 each)", ["3d8"]),
        ("Dam turns a victim to slime in 1d4 rounds", []),
        ("THAC0 20, 1d6 damage.", ["1d6"]),
        ("bite (1d6), 1d4 damage.", ["1d6", "1d4"]),
        ("Att claws (2 x 1d4), bite (1d8)", ["2d4", "1d8"]),
        ("Att (2) claws 1d4, (1) bite 1d8", ["2d4", "1d8"]),
        ("Att claws d6 (x2) or bite d8", ["2d6", "1d8"]),
        ("Att 2 claws, 1 bite; Dmg 1d4 (x2), 1d8", ["2d4", "1d8"]),
        ("Attack: 13, Damage: 1d8", ["1d8"]),
    ],
)
def test_blows_are_counted_once(attacks, weapons):
    assert [one.rolled for one in pasted(f"Imp: AC 7, HD 2, {attacks}").monsters[0].monster.attacks] == weapons


@pytest.mark.parametrize(
    ("written", "dice", "modifier"), [("2+1", 2, 1), ("1 -1", 1, -1), ("1/2", 0.5, 0), ("4**", 4, 0)]
)
def test_hit_dice_before_their_label(written, dice, modifier):
    monster = pasted(f"Imp ({written} HD, AC 7, fork 1d6)\nMorale- 6").monsters[0].monster
    assert (monster.name, monster.hit_dice, monster.hit_dice_modifier, monster.morale) == ("Imp", dice, modifier, 6)


@pytest.mark.parametrize(
    ("attack", "ability"),
    [
        ("bite (1d6, save or sleep)", ("Bite", "Plus save or sleep")),
        ("touch (energy drain)", ("Touch", "energy drain")),
    ],
)
def test_what_an_attack_does_besides_damage_is_an_ability(attack, ability):
    (found,) = pasted(f"Imp: AC 7, HD 2, Att {attack}").monsters[0].monster.abilities
    assert (found.name, found.text) == ability


def test_a_second_die_behind_an_effect_is_warned_of():
    assert "“1d8”, which went to none" in pasted("Imp: AC 7, HD 2, Atk 1 sting (1d6 + sleep or 1d8)").warnings[0]


@pytest.mark.parametrize("heading", ["", "## "])
def test_see_main_entry_brings_the_abilities_that_it_names(heading):
    family = f"{heading}Moth\n- Dust: It makes men sneeze.\n- Drawn to light: It follows lamps.\n"
    kind = f"{heading and '### '}Grave Moth\n{STATS}\n- Dust; Drawn to light: See main entry."
    (found,) = pasted(family + kind).monsters
    assert [one.name for one in found.monster.abilities] == ["Dust", "Drawn to light"]


def test_a_label_above_rows_is_their_title_when_prose_stands_above_it():
    found = pasted("ferryman_77\nI wrote this for the ford last week.\nToll:\n1 = A coin\n2 = A song")
    assert brief(found) == "Toll 1d2: 1 A coin | 2 A song"


def test_a_table_below_a_monsters_lines_has_its_own_title():
    rows = "".join(f"{at}. Clan {at}\n" for at in range(1, 7))
    found = pasted(f"## Vole\n3 hp, STR 9, DEX 12\nAttacks: d6 bow\nSwims well\n\nVole clans\n\n{rows}")
    assert [one.name for one in found.tables] == ["Vole clans"] and found.monsters[0].monster.attacks


def test_a_mount_on_a_price_list_is_a_monster_too():
    found = pasted("Name\tCost\nMule\t8 gp\nPony\t30 gp\nCart\t9 gp\n\nMULE\nAC 11, HP 5, ATK 1 kick +1 (1d4)")
    assert [one.monster.name for one in found.monsters] == ["MULE"] and len(found.entries) == 3


def test_unlabelled_stat_lines_that_become_a_table_are_warned_of():
    found = pasted("Foes\n- Imp | 12 | 7 | Fork: +3 hit, 1d6\n- Wisp | 15 | 2 | Spark: +1 hit, 1d4")
    assert "2 stat lines stay in this table" in found.warnings[0]


def test_a_terse_line_below_a_monster_is_the_next_one():
    found = pasted(f"Imp: {STATS}\n\nLantern heron - 2 HD, unarmoured, beak d8")
    assert [told(one) for one in found.monsters] == [IMP, "Lantern heron: HD 2 AC 10; 1 beak 1d8"]
    assert not found.monsters[0].monster.abilities and not found.warnings
