"""The four bundled settings."""

from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean

import pytest

from panfire.gui.cli import main
from panfire.model.campaign.campaign import Campaign
from panfire.model.campaign.packs.bundled import bundled_pack
from panfire.model.campaign.packs.installing import install
from panfire.model.campaign.packs.removing import remove
from panfire.model.core.edit import Edit
from panfire.model.core.goods import shop
from panfire.model.core.goods.gear import Gear
from panfire.model.core.goods.money import Currency
from panfire.model.core.names import linked_keys, name_key, named
from panfire.model.core.packs import InstalledPack
from panfire.model.core.tables import RandomTable
from panfire.model.pancakes.kit import KIT
from panfire.model.pancakes.menus import GEAR_ROLES, menus
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.system import SYSTEM
from tests.model.pancakes.test_generation import campaign, parties, with_tables

PACKS = {pack.key: pack for pack in SYSTEM.bundled_packs()}
each_pack = pytest.mark.parametrize("key", ["pulp", "fantasy", "space", "heroes"])


@each_pack
def test_a_pack_has_enough_and_every_hint_and_link_finds_something(key):
    world, entries = campaign(key), PACKS[key].contents().entries
    tables = menus(world)
    assert len(tables["concepts"].options) >= 30 and len(tables["skills"].options) >= 80
    assert all(len(tables[role].options) == len(tables[role].table.rows) for role in SYSTEM.table_roles())
    hinted_at = [tables[role] for role in ("skills", *GEAR_ROLES)]
    for concept in tables["concepts"].options:
        lost = [word for word in concept.words if not any(menu.suiting(word) for menu in hinted_at)]
        assert not lost and len(concept.traits) >= 2, concept.text
    for role, kind in GEAR_ROLES.items():
        assert {(row.item.kind, row.item.ranged) for row in tables[role].options} == {(kind, "ranged" in role)}
    assert set().union(*map(linked_keys, entries)) <= {name_key(entry.name) for entry in entries}
    assert {entry.source for entry in entries if not isinstance(entry, Sheet)} == {"Panfire"}
    assert all(type(entry).model_validate_json(entry.model_dump_json()) == entry for entry in entries)


def test_packs_can_stand_side_by_side_under_lasting_ids():
    usual = {role.table.id for role in SYSTEM.table_roles().values()}
    entries = [entry for pack in PACKS.values() for entry in pack.contents().entries if entry.id not in usual]
    for keys in ([name_key(entry.name) for entry in entries], [entry.id for entry in entries]):
        assert [key for key, times in Counter(keys).items() if times > 1] == []
    assert {"pancakes-space-medkit", "pancakes-pulp-furious-goose"} <= set(keys)


def test_a_setting_replaces_the_usual_tables_and_a_second_one_takes_their_roles():
    world = Edit(campaign("space"))
    assert not any("Crossbow" in row.text for table in world.all(RandomTable) for row in table.rows)
    install(world, SYSTEM, bundled_pack(SYSTEM, "pulp"), filter(None, map(named, world.all(RandomTable))))
    assert menus(world)["concepts"].table.name == "Concepts (Pulp)"
    assert menus(world)["ranged_weapons"].by_key["crossbow"].item.hd == 4
    for pack in world.all(InstalledPack):
        world.include(remove(world, SYSTEM, world.get(InstalledPack, pack.id))[0])
    assert world.all(RandomTable) == campaign().all(RandomTable)


@each_pack
def test_the_shop_sells_the_packs_gear_at_a_price_and_nothing_else(key):
    wares = shop.stock(campaign(key), KIT).wares
    assert {ware.thing.name for ware in wares} == {gear.name for gear in campaign(key).all(Gear)}
    assert len(wares) >= 90 and all(ware.price and ware.shelf for ware in wares)


def test_a_stack_and_a_description_come_with_the_gear():
    patches = KIT.read(campaign("space"), "stim patches")
    assert (patches.count, patches.value, patches.note) == (3, 60, "Each heals 1d4! hit points at once.")


def test_a_setting_names_the_money_only_while_nobody_has_any():
    assert [campaign(key).one(Currency).name for key in PACKS] == ["coins", "coins", "credits", "dollars"]
    world = Edit(campaign("space"))
    world.include(remove(world, SYSTEM, world.all(InstalledPack)[0])[0])
    assert world.one(Currency) == Currency() and not world.all(Gear)
    world.put(parties("")[0][0])
    install(world, SYSTEM, bundled_pack(SYSTEM, "heroes"))
    assert world.one(Currency) == Currency()


# How many of each a starting party of four should beat, and the least and the most of its chance.
_FAIR = {
    "pushover": (4, 0.9, 1),
    "goon": (4, 0.6, 1),
    "professional": (2, 0.6, 1),
    "elite": (1, 0.6, 1),
    "nemesis": (1, 0.3, 0.95),
}


@each_pack
def test_every_foe_has_a_move_and_is_as_dangerous_as_its_tag_says(key):
    world, rng = campaign(key), Random(1)
    foes = world.all(Sheet)
    assert len(foes) >= 15
    for foe in foes:
        habits = foe.habits.attack.skills + foe.habits.defence.skills + foe.habits.initiative.skills
        assert foe.notes.startswith("**") and len(foe.weapons) == 2 and all(map(foe.skill, habits)), foe.name
        count, least, most = _FAIR[foe.tags[0]]
        sides = 4 if most < 1 else 1
        fights = [SYSTEM.simulation(world, party[:4], [foe] * count) for party in parties(key)[:sides]]
        assert least <= mean(bool(fight.play(rng).won) for fight in fights * 6) <= most, foe.name


def test_hints_go_out_in_a_pack_and_work_where_it_is_installed(tmp_path):
    home, away, file = (str(tmp_path / name) for name in ("home.panfire", "away.panfire", "pack.json"))
    with Campaign.create(Path(home), "pancakes") as made_in:
        own = with_tables(concepts=["Whaler (suits: Luck, sea)"], skills=["Sulks", "Rows (suits: sea)", "Bakes"])
        made_in.commit(own.change("Write tables"))
    Campaign.create(Path(away), "pancakes").close()
    assert main(["export", home, "--pack", "Sea", "--table", "My concepts", "--table", "My skills", "-o", file]) == 0
    assert main(["import", away, file]) == 0
    with Campaign.open(Path(away)) as opened:
        sheet = SYSTEM.generate(opened, Random(1))
    assert (sheet.concept, sheet.skills[1].name) == ("Whaler", "Rows") and sheet.traits.luck >= 5


@each_pack
def test_the_gear_of_the_rules_has_its_numbers_in_every_setting(key):
    typed = ["short sword", "9mm Pistol", "Buckler", "Kevlar", "Buckler (AM 5)", "Short straw"]
    numbers = ["WM 2, HD 4", "WM 2, HD 4, Aim", "AM 2", "AM 6", "AM 5", ""]
    assert [KIT.read(campaign(key), text).numbers for text in typed] == numbers
