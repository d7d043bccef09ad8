"""What a session's log is gathered into."""

from random import Random

import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.core import company, journal, library, roster
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.goods import loot, moves
from panfire.model.core.goods.holders import LOOT, STASH
from panfire.model.core.log import LogEntry, Logged, line, strong
from panfire.model.core.recap import recap
from panfire.model.core.world import Chronicle
from panfire.model.peril.character import Trait
from panfire.model.peril.edits import award_xp
from tests.support.goods import Table


@pytest.mark.parametrize("game", ["pancakes", "peril"])
def test_fights_notes_and_the_last_word_come_from_what_was_not_undone(game, tmp_path):
    with Campaign.create(tmp_path / "c.panfire", game) as campaign:
        system = campaign.system
        campaign.commit(company.generate(campaign, system, Random(1)))
        for step in (
            lambda edit: roster.add(edit, system, [(company.person(system, "Rat"), 1, False)]),
            lambda edit: roster.add(edit, system, [(company.person(system, "Latecomer"), 1, False)]),
            lambda edit: roster.end(edit, system),
        ):
            step(edit := Edit(campaign))
            campaign.commit(edit.change("Fight"))
        for text in ("Owes ten", "The door gives way", "A slip"):
            campaign.commit(journal.note(text))
        campaign.undo()
        last_time = recap(campaign, system, campaign.log(limit=None))
        assert [fight.partition(" (")[0] for fight in last_time.fights] == ["With Rat and Latecomer"]
        assert last_time[1:] == ([], [], ["Owes ten"], "The door gives way")


def test_harm_is_what_the_party_still_carries(tmp_path):
    with Campaign.create(tmp_path / "c.panfire", "pancakes", sample=True) as campaign:
        hero = campaign.party(Character)[0]
        full = campaign.system.gauge(campaign, hero).maximum
        campaign.commit(Change("Hurt", put=(hero.but(damage=2),)))
        harm = recap(campaign, campaign.system, ()).harm
        assert len(harm) == 1 and harm[0].startswith(f"{hero.label} ({full - 2} of {full}")


def test_a_fight_goes_by_its_foes_and_everyones_gain_is_told(tmp_path):
    with Campaign.create(tmp_path / "c.panfire", "peril") as campaign:
        system = campaign.system
        campaign.commit(company.generate(campaign, system, Random(1), 2))
        party, (rat, ogre) = campaign.party(Character), (system.quick_npc(name, {}) for name in ("Rat", "Ogre"))
        campaign.commit(library.stock([rat, ogre]))

        def do(step, *arguments):
            step(edit := Edit(campaign), system, *arguments)
            campaign.commit(edit.change("Fight"))

        do(roster.add, [(one, 1, False) for one in party])
        do(roster.add, [(ogre, 1, False)])
        do(roster.end)
        campaign.commit(library.send_to_fight(campaign, system, [rat], 6, False))
        do(roster.add, [(ogre, 1, False)])
        campaign.commit(award_xp(campaign, campaign.party(Character), "100"))
        last_time = recap(campaign, system, campaign.log(limit=None))
        assert [fight.partition(" (")[0] for fight in last_time.fights] == ["With Ogre", "With 6 Rats and Ogre"]
        assert [gain.partition(" gains")[0] for gain in last_time.gains] == [one.label for one in party]


def test_loot_is_a_gain_and_a_hand_over_is_none():
    table = Table("peril")
    table.stock(LOOT, "Deed", "Key")
    table.do(loot.take, loot.on_offer(table.world, table.kit)[0], table["Ash"])
    table.do(loot.take_all, table[STASH])
    table.do(moves.hand_thing, table["Ash"], 0, table["Bryn"])
    assert gains_of(table, table.world.entries) == [
        "Ash gets Deed from the loot",
        "The stash gets the loot: Key",
    ]


def gains_of(table, entries):
    log = [Logged(number=0, session=1, time="", entry=entry) for entry in reversed(entries)]
    return recap(table.world, table.system, log).gains


@pytest.mark.parametrize(
    ("game", "harm"),
    [("pancakes", {"injuries": ("Limp",)}), ("peril", {"traits": (Trait(name="Limp", kind="wound"),)})],
)
def test_of_an_edit_on_a_sheet_only_what_was_gained_is_a_gain(game, harm):
    table = Table(game)
    table.world.put(Chronicle(in_session=True))
    bare = table.kit.with_things(table["Ash"].character, ()).but(coins=5)

    def having(*names):
        return table.kit.with_things(bare, tuple(table.kit.read(table.world, name) for name in names))

    edits = [(having("Rope", "Pot"), having("Lamp").but(coins=1)), (having("Book that gains pages"), bare)]
    edits.append((bare.but(**dict.fromkeys(harm, ())), bare.but(**harm)))
    entries = [company.edited(table.world, table.system, "sheet", *edit).log[0] for edit in edits]
    assert gains_of(table, entries) == ["Ash: gains Lamp"]


def test_a_skill_that_fell_at_the_sessions_end_is_no_gain():
    lines = [line(strong("Ash"), ": Sails 3 → 2; Knots 9 → 10."), line(strong("Bryn"), ": Lies 2 → 1.")]
    ending = LogEntry(lines=(line(strong("Session 1 ends"), "."), *lines))
    assert gains_of(Table("pancakes"), [ending]) == ["Ash: Knots 9 → 10"]
