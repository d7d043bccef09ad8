import json
from decimal import Decimal
from random import Random

import pytest

from panfire.model.campaign.campaign import Campaign
from panfire.model.campaign.check import check
from panfire.model.core import company
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.errors import NotAllowed
from panfire.model.core.goods.money import Currency
from panfire.model.core.received import Received
from panfire.model.exchange import own_file
from panfire.model.exchange.differences import Difference
from panfire.model.exchange.export import campaign_json, selection_json
from panfire.model.exchange.planning import Choices, plan
from panfire.model.exchange.reading import read_paste
from panfire.model.exchange.returning import merge_sheet
from panfire.model.exchange.sent import Basis
from panfire.model.peril import ledger, passing
from panfire.model.peril.character import Sway, Trait
from panfire.model.peril.state import Casting, CharacterClass
from panfire.model.peril.things import Item, Memory, Weapon
from tests.support.goods import GAMES, SWORD, Table

BOTH = pytest.mark.parametrize("game", GAMES)


class Side:
    """One campaign's view of the hero."""

    def __init__(self, campaign, id):
        self.campaign, self.id, self.kit = campaign, id, campaign.system.kit

    @property
    def hero(self):
        return self.campaign.get(Character, self.id)

    @property
    def has(self):
        return [thing.name for thing in self.kit.things(self.hero)]

    def set(self, **fields):
        self.campaign.commit(Change("Edit", put=(self.hero.but(**fields),)))

    def get(self, line):
        self.campaign.commit(Change("Get", put=(self.kit.receiving(self.hero, self.kit.read(self.campaign, line)),)))

    def send(self, gm_notes=False):
        return selection_json(self.campaign, [self.id], gm_notes=gm_notes)

    def plan(self, text, **choices):
        return plan(self.campaign, read_paste(text, self.campaign.system), Choices(**choices))

    def take(self, text, **choices):
        (planned := self.plan(text, **choices)).carry_out(self.campaign)
        return planned


@pytest.fixture
def game():
    return "peril"


@pytest.fixture
def gm(game, tmp_path):
    with Campaign.create(tmp_path / "gm.panfire", game) as campaign:
        campaign.commit(company.generate(campaign, campaign.system, Random(3)))
        side = Side(campaign, campaign.party(Character)[0].id)
        side.set(gm_notes="A spy", coins=10, notes="")
        yield side


@pytest.fixture
def player(gm, game, tmp_path):
    with Campaign.create(tmp_path / "player.panfire", game) as campaign:
        side = Side(campaign, gm.id)
        side.take(gm.send())
        yield side


def edited(text, **fields):
    data = json.loads(text)
    data["characters"][0] |= fields
    return json.dumps(data)


@BOTH
def test_the_players_changes_and_the_gms_are_both_kept(gm, player, game):
    player.set(coins=3)
    player.get("Zither")
    gm.get(SWORD[game].replace("Sword", "Moonblade"))
    gm.set(gm_notes="A double spy")
    before = gm.hero
    [clash] = gm.take(player.send()).clashes
    assert [change.told for change in clash.merge.taken] == ["10 → 3", "+ Zither"]
    assert [change.told for change in clash.merge.kept] == ["+ Moonblade"]
    assert (gm.has[-2:], gm.hero.coins, gm.hero.gm_notes) == (["Moonblade", "Zither"], 3, "A double spy")
    assert check(gm.campaign.path).problems == []
    gm.campaign.undo()
    assert gm.hero == before and not gm.campaign.all(Received)


@pytest.mark.parametrize(("answer", "coins"), [("replace", 3), ("skip", 20)])
def test_a_field_that_both_changed_is_asked_about_once(gm, player, answer, coins):
    player.set(coins=3, notes="Hers")
    gm.set(coins=20)
    text = player.send()
    planned = gm.plan(text)
    [question] = planned.clashes[0].merge.questions
    assert question.differences == [("Coins", "20", "3")]
    with pytest.raises(NotAllowed):
        planned.carry_out(gm.campaign)
    gm.take(text, verdicts={question.key: answer})
    assert (gm.hero.coins, gm.hero.notes) == (coins, "Hers")
    gm.set(notes="Mine")
    before = campaign_json(gm.campaign)
    for verdict in (None, "replace"):
        assert gm.take(text, verdict=verdict).summary == ""
    assert campaign_json(gm.campaign) == before


def test_sheets_go_back_and_forth_for_weeks(gm, player):
    for coins in (3, 10, 7):
        player.set(coins=coins)
        gm.get(f"Gift number {coins}")
        gm.take(player.send())
        assert gm.hero.coins == coins
    gm.set(coins=50)
    player.set(notes="Hers")
    player.take(gm.send())
    gm.take(player.send())
    assert gm.hero.but(gm_notes="") == player.hero and (player.hero.coins, gm.hero.notes) == (50, "Hers")


def test_a_character_that_the_player_made_merges_too(gm, player):
    """The same two campaigns, with their parts swapped."""
    player.set(gm_notes="Owes the guild", coins=99)
    gm.set(notes="Hers")
    player.take(gm.send())
    assert (player.hero.coins, player.hero.notes, player.hero.gm_notes) == (99, "Hers", "Owes the guild")


def test_a_change_that_both_made_is_remembered_so_that_its_undoing_comes_through(gm, player):
    player.set(coins=3)
    gm.set(coins=3)
    gm.take(player.send())
    player.set(coins=10)
    gm.take(player.send())
    assert gm.hero.coins == 10


def test_an_older_file_is_left_out(gm, player):
    player.set(coins=3)
    gm.take(older := player.send())
    player.set(coins=4)
    gm.take(player.send())
    assert "imported before" in gm.take(older).warnings[0] and gm.hero.coins == 4


def test_a_file_filled_in_afresh_does_not_undo_its_first_return(gm):
    sent = gm.send()
    gm.take(edited(sent, coins=3))
    planned = gm.take(edited(sent, notes="Hers"))
    assert (gm.hero.coins, gm.hero.notes) == (3, "Hers") and "Coins “10” is back to" in planned.warnings[0]
    assert gm.take(edited(sent, xp=1)).warnings == [f"{gm.hero.label}: Notes “Hers” is not in the file, and stays."]


def test_a_file_that_is_edited_further_goes_on_from_its_last_return(gm):
    sent = gm.send()
    for coins in (3, 5):
        assert gm.take(edited(sent, coins=coins)).warnings == [] and gm.hero.coins == coins


def test_a_field_is_put_back_unasked_in_a_file_that_keeps_its_earlier_edits(gm):
    sent = gm.send()
    gm.take(edited(sent, coins=3, xp=5, notes="Hers"))
    gm.set(xp=9)
    [clash] = (planned := gm.plan(again := edited(sent, notes="Hers"))).undecided
    [question] = clash.merge.questions
    assert (clash.merge.taken, question.differences) == ([("Coins", "3", "10")], [("XP", "9", "0")])
    assert not (planned.warnings or clash.merge.as_sent)
    gm.take(again, verdicts={question.key: "skip"})
    gm.set(coins=3)
    assert not gm.take(again).clashes and (gm.hero.coins, gm.hero.xp) == (3, 9)


@pytest.mark.parametrize("game", ["pancakes"])
def test_the_same_tick_does_not_make_a_fresh_copy_the_earlier_file(gm):
    sent = gm.send()
    gm.take(edited(sent, coins=3, used_traits=["aim"]))
    [clash] = gm.take(edited(sent, used_traits=["aim"])).clashes
    assert gm.hero.coins == 3 and [question.key for question in clash.merge.questions] == [*clash.merge.as_sent] != []


def test_an_equal_sheet_sent_another_week_is_another_file(gm):
    for _ in range(3):
        gm.take(edited(gm.send(), coins=3))
        assert gm.hero.coins == 3
        gm.set(coins=10)


def test_an_unedited_export_undoes_nothing_unless_asked(gm):
    text = gm.send(gm_notes=True)
    gm.set(coins=20)
    assert gm.take(text).summary == "" and gm.hero.coins == 20
    gm.take(text, verdict="replace")
    assert gm.hero.coins == 10


def test_no_secret_rides_along(gm, player):
    player.set(gm_notes="Her own secret")
    gm.take(edited(player.send(gm_notes=True), coins=3), verdict="replace")
    [sent] = read_paste(gm.send(), gm.campaign.system).archives[0].sent.values()
    assert sent.sheet.gm_notes == sent.received.gm_notes == ""
    assert "received" not in json.loads(campaign_json(gm.campaign, gm_notes=False))["records"]


def test_a_change_that_the_rules_no_longer_allow_is_named_and_left_out(gm):
    gm.set(items=(), base_defense=10, defense=2)
    text = edited(gm.send(), defense=9, coins=3)
    gm.set(base_defense=5)
    planned = gm.take(text)
    assert (gm.hero.defense, gm.hero.coins) == (2, 3) and "Defense “9” does not fit" in planned.warnings[0]


def test_a_class_that_the_gm_revised_meanwhile_is_not_doubled(gm):
    kind = gm.campaign.all(CharacterClass)[0].but(text="One")
    gm.campaign.commit(Change("Class", put=(kind, gm.hero.but(class_id=kind.id))))
    text = edited(gm.send(), coins=3)
    gm.campaign.commit(Change("Class", put=(kind.but(text="Two"),)))
    assert gm.take(text).added == []


@pytest.mark.parametrize("damage", ["AAAA", "e30=", 7, None])
def test_a_damaged_record_of_what_was_sent_falls_back_on_asking(gm, damage):
    data = json.loads(edited(gm.send(), coins=3)) | {"sent": {gm.id: damage}}
    planned = gm.plan(json.dumps(data))
    assert "is damaged" in planned.warnings[0] and planned.undecided[0].merge is None


def test_deleting_a_character_forgets_what_came(player):
    player.campaign.commit(company.delete(player.campaign, player.campaign.system, player.hero))
    assert player.campaign.all(Received) == []


def merged(table, base, ours, theirs, answer=None):
    return merge_sheet(table.system, Basis(base, base), ours, theirs, lambda key: answer)


def told(table, base, **fields):
    return [f"{change.what}: {change.told}" for change in merged(table, base, base, base.but(**fields)).taken]


def test_a_peril_sheets_changes_are_told_in_its_own_words():
    table, axe = Table("peril"), Item(name="Axe", weapon=Weapon())
    base = table["Ash"].character.but(items=(axe,), traits=(), memories=(), sways={}, level=2)
    assert told(table, base, traits=(Trait(name="Gash", kind="wound"),)) == ["Wounds: + Gash"]
    assert told(table, base, memories=(Memory(name="Fog", kind="spell"),)) == ["Memory: + Fog"]
    assert told(table, base, spent_dice=1) == ["Defense Dice left: 2 → 1"]
    assert told(table, base, sways={"memory": Sway(trait="Sly", effect=1, chosen=True)}) == [
        "Trait for Memory: + Sly helps",
        "Memory slots: 12 → 16",
    ]
    assert told(table, base, items=(axe.but(weapon=Weapon(sides=8), equipped=True), Item(name="Pegs", count=4))) == [
        "Inventory › Axe › weapon: d6 cutting → d8 cutting",
        "Inventory › Axe › in use: no → yes",
        "Inventory: + Pegs × 4",
    ]


def test_a_pancakes_sheets_changes_are_told_in_its_own_words():
    table = Table("pancakes")
    base = table["Ash"].character.with_trait("aim", 1).but(injuries=("Limp",))
    assert told(table, base, traits=base.traits.but(aim=2), injuries=("Limp", "Cut"), used_traits=("aim",)) == [
        "Traits › Aim: 1 → 2",
        "Injuries: + Cut",
        "Traits used: + Aim",
    ]


def test_money_is_told_as_one_figure_under_the_campaigns_name_for_it(gm):
    gm.campaign.commit(Change("Money", put=(Currency(name="marks"),)))
    [clash] = gm.plan(edited(gm.send(), coins=3, small_change="0.5")).clashes
    assert clash.merge.taken == [("Marks", "10", "3.5")]


def test_money_is_one_field():
    table = Table("peril")
    base = table["Ash"].character.with_money(Decimal(10))
    merge = merged(table, base, base.with_money(Decimal(20)), base.with_money(Decimal("10.5")), "skip")
    assert merge.sheet.money == 20 and len(merge.questions) == 1


def test_a_thing_that_one_dropped_and_the_other_changed_is_asked_about():
    table = Table("peril")
    base = table["Ash"].character.but(items=(Item(name="Rope"), Item(name="Pot")))
    merge = merged(table, base, base.but(items=(Item(name="Rope", note="Frayed"),)), base.but(items=base.items[1:]))
    assert [question.differences for question in merge.questions] == [[("Inventory", "Rope", "—")]]
    assert [item.name for item in merge.sheet.items] == ["Rope"]


def mutated(table, sheet, rng, who):
    """Edits that touch nothing which the other side's do."""
    things, mine = list(table.kit.things(sheet)), slice(who, None, 2)
    own = [thing.but(note=f"Note {who}") if rng.random() < 0.4 else thing for thing in things[mine]]
    things[mine] = [None if rng.random() < 0.3 else thing for thing in own]
    things += [table.kit.read(table.world, f"Relic {who}{letter}") for letter in "abc"[: rng.randrange(4)]]
    fields = {("notes", "player")[who]: str(rng.random()), "tags": (*sheet.tags, f"tag {who}")}
    return table.kit.with_things(sheet, tuple(filter(None, things))).but(**fields)


@BOTH
def test_edits_apart_merge_alike_from_either_side(game):
    table = Table(game)
    for seed in range(25):
        rng = Random(seed)
        base = table.system.generate(table.world, rng)
        unique = {thing.name: thing.stowed() for thing in table.kit.things(base)}
        base = table.kit.with_things(base, tuple(unique.values()))
        one, other = (mutated(table, base, rng, who) for who in (0, 1))
        assert merged(table, base, one, base).sheet == one == merged(table, base, base, one).sheet
        ways = merged(table, base, one, other), merged(table, base, other, one)
        sets = [set(table.kit.things(sheet)) for sheet in (base, one, other)]
        expected = (sets[1] & sets[2]) | (sets[1] ^ sets[2]) - sets[0]
        for way in ways:
            assert not way.questions and not way.warnings and set(table.kit.things(way.sheet)) == expected
            assert (way.sheet.notes, way.sheet.player) == (one.notes, other.player)
            assert set(way.sheet.tags) == {*one.tags, *other.tags}


def test_a_long_text_is_shown_where_it_differs():
    change = Difference("Notes", "a" * 500 + " old", "a" * 500 + " new").shortened()
    assert change.told == f"…{'a' * 29} old → …{'a' * 29} new"


def test_a_players_new_file_starts_with_the_gms_house_rules_and_never_changes_them(gm, tmp_path):
    gm.campaign.commit(Change("Money", put=(Currency(name="marks"),)))
    (path := tmp_path / "hero.json").write_text(gm.send(), encoding="utf-8")
    with own_file.receive(own_file.read_delivery(path), "Hero") as own:
        assert own.one(Currency).name == "marks"
        own.commit(Change("Money", put=(Currency(name="beans"),)))
        (player := Side(own, gm.id)).set(coins=3)
        assert gm.take(player.send()).warnings == []
    assert (gm.hero.coins, gm.campaign.one(Currency).name) == (3, "marks")


def cast(side, spell):
    casting = Casting(caster=side.id, caster_name="Ash", spell=spell, undoing="rain", dice=1, day=1, reminded=1)
    side.campaign.commit(Change("Cast", put=(casting,)))


def undo(side, spell):
    [casting] = (one for one in side.campaign.all(Casting) if one.spell == spell)
    side.campaign.commit(ledger.undo_casting(side.campaign, casting))


def standing(side):
    return {one.spell for one in ledger.standing(side.campaign, side.hero)}


def test_a_spell_that_a_player_cast_binds_its_dice_for_the_gm_too_from_the_gms_today(gm, player):
    gm.set(magic_dice=2)
    gm.campaign.commit(passing.pass_days(gm.campaign, 40))
    cast(player, "Fog")
    assert gm.plan(player.send(), verdict="skip").summary == ""
    assert gm.take(sent := player.send()).warnings == ["“Fog” stands in the file, and will stand here too."]
    assert (ledger.free_dice(gm.campaign, gm.hero), ledger.due(gm.campaign)) == (1, [])
    undo(gm, "Fog")
    assert gm.plan(sent).summary == ""
    assert player.take(gm.send()).summary and standing(player) == set()


@pytest.mark.parametrize("seed", range(3))
def test_both_sides_come_to_the_same_standing_spells(gm, player, seed):
    rng, stands = Random(seed), set()
    for step in range(14):
        one, other = rng.sample([gm, player], 2)
        if rng.random() < 0.4:
            other.take(one.send())
        elif standing(one) and rng.random() < 0.5:
            undo(one, spell := rng.choice(sorted(standing(one))))
            stands.discard(spell)
        else:
            cast(one, f"Spell {step}")
            stands.add(f"Spell {step}")
    gm.take(player.send())
    player.take(gm.send())
    assert standing(gm) == standing(player) == stands


def test_a_newcomers_standing_spell_is_not_overdue_on_arrival(player, tmp_path):
    cast(player, "Fog")
    with Campaign.create(tmp_path / "old.panfire", "peril") as old:
        old.commit(passing.pass_days(old, 40))
        Side(old, player.id).take(player.send())
        assert [one.day for one in ledger.standing(old)] == [41]


@pytest.mark.parametrize(("sent", "ours", "merged"), [(19, 24, 24), (19, 19, 19), (52, 40, 40), (52, 52, 60)])
def test_raising_health_is_no_change_to_the_hit_points_that_are_left(sent, ours, merged):
    table = Table("pancakes")
    base = table["Ash"].character.with_trait("health", 4).with_hit_points(sent)
    theirs = base.with_trait("health", 5)
    merge = merge_sheet(table.system, Basis(base, base), base.with_hit_points(ours), theirs, lambda key: None)
    assert (merge.sheet.hit_points, merge.sheet.max_hit_points, merge.questions) == (merged, 60, [])


@pytest.mark.parametrize("player_has_sent", [False, True])
def test_a_form_that_comes_back_meanwhile_hides_none_of_the_gms_changes_from_the_player(gm, player, player_has_sent):
    if player_has_sent:
        gm.take(player.send())
        player.set(notes="Hers")
        gm.take(player.send())
    gm.set(xp=500)
    gm.take(edited(gm.send(), coins=3))
    player.take(gm.send())
    gm.take(player.send())
    assert [(side.hero.xp, side.hero.coins) for side in (gm, player)] == [(500, 3)] * 2


def test_a_form_that_comes_back_meanwhile_leaves_the_players_next_file_its_basis(gm, player):
    player.set(coins=3)
    gm.take(player.send())
    gm.take(edited(gm.send(), xp=500))
    player.set(coins=10)
    gm.take(player.send())
    assert (gm.hero.xp, gm.hero.coins) == (500, 10)


def test_what_is_typed_in_the_gms_form_reaches_the_gm_by_way_of_the_players_window(gm, player):
    player.take(edited(gm.send(), coins=3))
    gm.set(xp=500)
    player.take(gm.send())
    gm.take(player.send())
    assert [(side.hero.xp, side.hero.coins) for side in (gm, player)] == [(500, 3)] * 2
