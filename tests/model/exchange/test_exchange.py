import cProfile
import json
from pathlib import Path
from random import Random

import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.core import company, table_edits
from panfire.model.core.change import Change, portrait_id
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.errors import BadInput, NotAllowed
from panfire.model.core.fight import Encounter
from panfire.model.core.journal import note
from panfire.model.core.tables import RandomTable, table_for
from panfire.model.core.world import Chronicle
from panfire.model.exchange.export import campaign_json, selection_json
from panfire.model.exchange.links import own_ids
from panfire.model.exchange.planning import Choices, plan
from panfire.model.exchange.reading import read_paste
from panfire.model.peril import ledger
from panfire.model.peril.classes import CharacterClass
from panfire.model.peril.state import Casting

PICTURE = b"\x89PNG\r\n\x1a\n and so on"
BOTH = pytest.mark.parametrize("game", ["peril", "pancakes"])


@pytest.fixture
def game():
    return "peril"


@pytest.fixture
def old(game, tmp_path):
    with Campaign.create(tmp_path / "old.panfire", game, sample=True) as campaign:
        hero = campaign.party(Character)[0].but(portrait=portrait_id(PICTURE), gm_notes="A spy", notes='Żó <b>&\n"x"')
        campaign.commit(Change("Portrait", put=(hero,), portraits=(PICTURE,)))
        yield campaign


@pytest.fixture
def new(game, tmp_path):
    with Campaign.create(tmp_path / "new.panfire", game) as campaign:
        yield campaign


def hero_of(campaign):
    return next(character for character in campaign.party(Character) if character.portrait)


def records(campaign):
    return {kind: campaign.all(kind) for kind in campaign.system.entity_types.values()}


def planned(campaign, text, **choices):
    return plan(campaign, read_paste(text, campaign.system), Choices(**choices))


def bring(campaign, text, **choices):
    (made := planned(campaign, text, **choices)).carry_out(campaign)
    return made


def revised(campaign, **fields):
    data = json.loads(selection_json(campaign, [hero_of(campaign).id], gm_notes=False))
    data["characters"][0] |= fields
    del data["sent"]  # as in release 1, which leaves nothing to merge by
    return json.dumps(data)


@BOTH
def test_a_whole_campaign_comes_back_equal_and_undoes_in_one_step(old, new):
    first, second, *_ = old.all(RandomTable)
    old.commit(table_edits.delete(old, first))
    old.commit(Change("Edit", put=(table_edits.with_row_added(second, "Mine"), second.but(id="twin"))))
    old.commit(company.generate(old, old.system, Random(1), 5))
    old.commit(note("Remember the ferry"))
    old.commit(note("Never mind"))
    old.undo()
    before = records(new)
    assert bring(new, campaign_json(old)).warnings == []
    assert records(new) == records(old) and new.log() == old.log()
    assert new.portrait(hero_of(new).portrait) == PICTURE
    assert campaign_json(new) == campaign_json(old)
    new.undo()
    assert records(new) == before and all(logged.struck for logged in new.log())


@BOTH
def test_importing_a_campaign_into_itself_changes_nothing(old):
    before = records(old), old.log()
    assert bring(old, campaign_json(old)).summary == ""
    assert (records(old), old.log()) == before


def test_a_campaign_under_way_keeps_its_own_state_and_doubles_nothing(old, new):
    new.commit(company.generate(new, new.system, Random(1)))
    counts = len(old.all(RandomTable)), len(old.all(CharacterClass))
    warning = bring(new, campaign_json(old)).warnings[-1]
    assert "keeps its own options" in warning and "stash, money and clocks. The file's were left out" in warning
    assert (len(new.all(RandomTable)), len(new.all(CharacterClass))) == counts
    assert new.one(Chronicle).name == "new" and len(new.characters()) == len(old.characters()) + 1


def test_a_table_edited_in_the_new_campaign_is_not_lost(old, new):
    edited = table_edits.with_row_added(new.all(RandomTable)[0], "Mine")
    new.commit(Change("Edit", put=(edited,)))
    bring(new, campaign_json(old))
    assert [table.rows for table in new.all(RandomTable)].count(edited.rows) == 1


@BOTH
def test_the_fixed_keys(old, game):
    data = json.loads(campaign_json(old))
    assert (data["format"], data["version"], data["system"]) == ("panfire", 2, game)
    assert all({"name", "dice", "rows"} <= table.keys() for table in data["tables"])
    keys = {"name", "traits", "might", "armor", "max_defense"} if game == "peril" else {"name", "traits", "skills"}
    assert all(keys <= character.keys() for character in data["characters"])


def test_a_selection_carries_its_portrait_and_class_and_nothing_else(old, new):
    own = CharacterClass(name="Ferryman")
    old.commit(Change("Class", put=(own, hero_of(old).but(class_id=own.id))))
    text = selection_json(old, [hero_of(old).id])
    assert json.loads(text)["tables"] == [] and "journal" not in json.loads(text)
    bring(new, text)
    assert new.all(Character) == [hero_of(old)] and new.get(CharacterClass, own.id) == own
    assert new.portrait(hero_of(new).portrait) == PICTURE


def test_a_players_version_of_a_class_does_not_overwrite_the_gms(old, new):
    theirs = old.all(CharacterClass)[0].but(name="Ferryman")
    old.commit(Change("Class", put=(theirs, hero_of(old).but(class_id=theirs.id))))
    mine = new.get(CharacterClass, theirs.id)
    bring(new, selection_json(old, [hero_of(old).id]), verdict="replace")
    assert new.get(CharacterClass, theirs.id) == mine
    assert new.get(CharacterClass, hero_of(new).class_id).name == "Ferryman"


def test_the_gms_notes_can_be_left_out(old):
    old.commit(note("The ferry sinks"))
    text = campaign_json(old, gm_notes=False)
    assert "A spy" not in text and "The ferry sinks" not in text and "Żó" in text


def test_a_character_who_is_here_shows_what_differs_and_waits_for_an_answer(old):
    hero = hero_of(old)
    traits = [trait.model_dump() for trait in hero.traits]
    traits[0]["rank"] = 3
    made = planned(old, revised(old, coins=777, traits=[*traits, {"name": "Lame", "rank": 1}]))
    assert made.clashes[0].differences == [
        ("Coins", str(hero.coins), "777"),
        (f"Traits › {hero.traits[0].name} › rank", str(hero.traits[0].rank), "3"),
        ("Traits", "—", "Lame 1"),
    ]
    with pytest.raises(NotAllowed, match="here already"):
        made.carry_out(old)


def test_replacing_keeps_the_gms_notes(old):
    hero = hero_of(old)
    bring(old, revised(old, coins=777), verdict="replace")
    assert hero_of(old) == hero.but(coins=777)


@BOTH
def test_a_copy_shares_nothing(old):
    hero = hero_of(old)
    [copy] = bring(old, revised(old, notes="Revised"), verdict="keep both").added
    assert old.get(Character, hero.id) == hero
    assert (old.get(Character, copy.id).name, copy.notes) == (f"{hero.name} 2", "Revised")
    assert own_ids(copy).isdisjoint(own_ids(hero))


def test_a_copied_encounter_points_at_the_copies(old):
    originals = {row.id for row in old.characters()}
    added = bring(old, campaign_json(old), verdict="keep both").added
    npcs = {group.npc for entity in added if isinstance(entity, Encounter) for group in entity.groups}
    assert npcs and npcs.isdisjoint(originals) and all(old.find(Character, id) for id in npcs)


def test_a_table_whose_name_is_taken_is_numbered_and_can_take_a_role(new):
    bring(new, "Cuts\n1. Nick\n2. Gash")
    findings = read_paste("cuts\n1. Slash\n2. Stab\n\nCuts\n1. Graze\n2. Slit", new.system)
    made = plan(new, findings, Choices(roles={findings.tables[0].id: "wounds_cutting"}))
    made.carry_out(new)
    assert [table.name for table in made.added] == ["cuts 2", "Cuts 3"]
    assert table_for(Edit(new), new.system.table_roles()["wounds_cutting"]).name == "cuts 2"


@pytest.mark.parametrize(
    ("ac", "counting", "armor"), [(5, None, 2), (5, "ascending", 0), (16, None, 3), (16, "descending", 0)]
)
def test_a_lone_ac(new, ac, counting, armor):
    made = planned(new, f"Eel: AC {ac}, HD 2+2, Att 1 × bite (1d6), THAC0 17", counting=counting)
    assert (made.npcs[0].armor, made.npcs[0].max_defense, made.npcs[0].might) == (armor, 13, 2)
    assert ["assumed" in warning for warning in made.warnings] == [True] * (counting is None)


def test_a_low_ac_counts_up_among_others_that_must(new):
    made = planned(new, "\n".join(f"Eel {ac}: AC {ac}, HD 2, bite (1d6)" for ac in (5, 14, 16)))
    assert [npc.armor for npc in made.npcs] == [0, 2, 3] and "assumed to be ascending" in made.warnings[0]


def test_rolled_hit_dice_follow_the_seed(new):
    rolled = [planned(new, "Eel: AC 5 [14], HD 3", seed=seed).npcs[0].max_defense for seed in (1, 1, *range(2, 9))]
    assert rolled[0] == rolled[1] and len(set(rolled)) > 2 and all(3 <= defense <= 30 for defense in rolled)


def test_an_edited_derived_number_is_pointed_out(old):
    assert "max_defense is “99” in the file, but works out as" in planned(old, revised(old, max_defense=99)).warnings[0]


def test_a_character_written_by_hand_has_the_numbers_given(new):
    ann = {"name": "Ann", "traits": [], "might": 2, "armor": 1, "max_defense": 14}
    head = {"format": "panfire", "version": 1, "system": "peril"}
    made = planned(new, json.dumps(head | {"characters": [ann]}))
    [added] = made.added
    assert (added.might, added.armor, added.max_defense, added.defense, made.warnings) == (2, 1, 14, 14, [])
    with pytest.raises(BadInput, match=r"“Ann”.*defense"):
        planned(new, json.dumps(head | {"characters": [ann | {"max_defense": -1}]}))


def test_a_caster_takes_their_standing_spells_along(old, new):
    [spell] = old.all(Casting)
    bring(new, selection_json(old, [spell.caster]))
    assert new.all(Casting) == [spell]


def test_damaged_exports_are_refused_with_the_cause(old):
    good = json.loads(campaign_json(old))
    hero, entry = good["characters"][0], good["journal"][0]
    for change, cause in [
        ({"system": "pancakes"}, "it is for PANCAKES, and this campaign plays The Peril System"),
        ({"version": 99}, "version 99 of the export format"),
        ({"version": "one"}, "whole number"),
        ({"format": "other"}, "not a Panfire export"),
        ({"characters": {}}, "must be a list"),
        ({"characters": [hero, hero]}, "share the id"),
        ({"characters": [hero]}, "who is not in the file"),
        ({"characters": [hero | {"level": 0}]}, "character 1, .*level"),
        ({"characters": [hero | {"name": "\ud800"}]}, "character 1"),
        ({"tables": [{"name": "T", "dice": "2000d6"}]}, "table 1, “T”: dice: .*1,000 dice"),
        ({"records": {"spaceship": []}}, "no records of the kind “spaceship”"),
        ({"portraits": dict.fromkeys(good["portraits"], "AAAA")}, "portrait .* is damaged"),
        ({"journal": [entry | {"time": "noon"}]}, "ISO 8601"),
    ]:
        with pytest.raises(BadInput, match=cause):
            read_paste(json.dumps(good | change), old.system)


@pytest.mark.parametrize("verdict", ["replace", "skip"])
@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("answer", [ledger.let_be, ledger.undo_casting])
def test_the_campaigns_own_ledger_of_spells_stands(old, answer, whole, verdict):
    [spell] = old.all(Casting)
    text = campaign_json(old) if whole else selection_json(old, [spell.caster])
    old.commit(Change("Days", put=(old.one(Chronicle).but(day=40),)))
    old.commit(answer(old, spell))
    before = old.all(Casting)
    bring(old, text, verdict=verdict)
    assert old.all(Casting) == before != [spell]


def test_a_copy_of_a_caster_has_spells_of_their_own(old):
    [spell] = old.all(Casting)
    copy, _ = bring(old, selection_json(old, [spell.caster]), verdict="keep both").added
    assert {casting.caster for casting in old.all(Casting)} == {spell.caster, copy.id}


def test_a_word_that_happens_to_be_an_id_is_no_reference(old, new):
    witch, items = CharacterClass(id="Witch", name="Witch"), RandomTable(id="items", name="Loot", dice="1d6")
    old.commit(Change("Ids", put=(witch, items, hero_of(old).but(background="Witch", class_id="Witch"))))
    new.commit(Change("Ids", put=(witch.but(skill="Herbs"), items.but(dice="1d8"))))
    assert json.loads(selection_json(old, [hero_of(old).id]))["tables"] == []
    bring(new, selection_json(old, [hero_of(old).id], ["items"]))
    hero = hero_of(new)
    assert (hero.background, hero.items) == ("Witch", hero_of(old).items)
    assert new.get(CharacterClass, hero.class_id).name == "Witch 2"


def test_a_file_with_no_picture_leaves_the_portrait(old):
    hero = hero_of(old)
    bring(old, revised(old, portrait="", coins=777), verdict="replace")
    assert old.get(Character, hero.id) == hero.but(coins=777) and old.portrait(hero.portrait) == PICTURE


@pytest.mark.parametrize(("scope", "few"), [("selection", 1_000), ("campaign", 200)])
def test_three_times_the_tables_take_three_times_the_work(tmp_path, scope, few):
    def calls(count):
        tables = [{"id": f"t{at}", "name": f"Omens {at}", "dice": "1d6"} for at in range(count)]
        text = json.dumps({"format": "panfire", "version": 2, "system": "peril", "scope": scope, "tables": tables})
        with Campaign.create(tmp_path / f"{count}.panfire", "peril") as campaign, cProfile.Profile() as profile:
            assert len(bring(campaign, text).added) == count
            bring(campaign, text.replace("1d6", "1d8"))
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(3 * few) < 3.3 * calls(few)


def test_a_release_1_export_is_told_from_one_written_by_hand(new):
    data = json.loads((Path(__file__).parents[2] / "fixtures/format-1/peril.json").read_bytes())
    hero = data["characters"][0] | {"max_defense": 99}
    head = {"format": "panfire", "version": 1, "system": "peril", "portraits": data["portraits"]}
    made = planned(new, json.dumps(head | {"characters": [hero]}))
    assert made.added[0].max_defense != 99 and "but works out as" in made.warnings[0]
    del hero["base_defense"]
    assert planned(new, json.dumps(head | {"characters": [hero]})).added[0].max_defense == 99
