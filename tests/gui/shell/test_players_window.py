from itertools import chain
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QLabel

from panfire.gui.prep.importing import import_files
from panfire.gui.shell import drops
from panfire.model.campaign.campaign import Campaign
from panfire.model.core import company
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.exchange.export import campaign_json, selection_json
from panfire.model.peril.alone import Swing
from panfire.model.systems import SYSTEMS
from tests.gui.test_every_screen import faults_of
from tests.support.players import gms_words, half_a_screen
from tests.support.tour import players_pages, players_rolls


@pytest.fixture
def sent(tmp_path):
    """A file with the last of a sample's party, who in Peril is a caster."""

    def write(key):
        with Campaign.create(tmp_path / "GM.panfire", key, sample=True) as campaign:
            who = campaign.party(Character)[-1]
            (tmp_path / "sent.json").write_text(selection_json(campaign, [who.id], gm_notes=False), "utf-8")
        return tmp_path / "sent.json", who

    return write


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_screen_of_a_dropped_character_fits_half_a_screen_and_has_nothing_of_the_gms(open_app, sent, key):
    path, who = sent(key)
    app, dropped = open_app(), QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    drops.take(app.window, dropped)
    half_a_screen(app)
    assert app.window.workspace.character == who.but(gm_notes="")
    app.desk.rng, faults = Random(1), {}
    for screen in chain(players_rolls(app), players_pages(app)):
        words = [] if screen == "House rules…" else gms_words(app)  # the rules speak of NPCs
        faults[screen] = [*words, *faults_of(app)]
    assert len(faults) > 12
    assert {screen: found for screen, found in faults.items() if found} == {}
    assert (app.window.width(), app.window.height()) == (640, 680)


def test_one_undoable_command_makes_it_a_campaign_and_the_same_file_leads_back_to_it(open_app, sent):
    path, who = sent("pancakes")
    app = open_app(path=path)
    home = app.campaign.path
    app.menu("File", "Make it a full campaign")
    assert "Combat page" in app.names() and app.campaign.party(Character)[0].id == who.id
    app.click("Undo")
    assert "Combat page" not in app.names() and "Send to the GM…" in app.names()
    app.menu("File", "Close")
    assert app.window.files.open(path) and app.campaign.path == home


def test_a_file_that_is_no_character_says_so_and_leaves_nothing(open_app, tmp_path, home):
    with Campaign.create(tmp_path / "GM.panfire", "peril") as campaign:
        campaign.commit(company.generate(campaign, campaign.system, Random(1), strength=0))
        npc, whole = selection_json(campaign, [campaign.all(Character)[0].id]), campaign_json(campaign)
    texts = {npc: "no player character", whole: "a whole campaign", npc[:200]: "not valid JSON", "": "not a character"}
    texts[npc.replace('"peril"', '"chess"', 1)] = "not for any game"
    app, path = open_app(), tmp_path / "sent.json"
    for text, cause in texts.items():
        path.write_text(text, "utf-8")
        assert not app.window.files.open(path) and cause in app.window.banner.message
    assert not list(home.glob("characters/*"))


def test_a_builder_that_was_left_without_a_name_is_used_again(open_app):
    app, paths = open_app(), []
    for name in ("", "Wren", ""):
        app.click("Just make a character: PANCAKES")
        app.press(name)
        paths.append(app.campaign.path.stem)
        app.menu("File", "Close")
    assert paths == ["My PANCAKES character", "My PANCAKES character", "My PANCAKES character 2"]


def test_a_player_pays_for_a_bennie_on_a_foes_roll_and_counts_rounds(open_app, sent):
    path, who = sent("pancakes")
    app = open_app()
    app.window.files.open(path)
    half_a_screen(app)
    app.click("Spend a bennie")
    assert app.character(who.name).bennies == who.bennies - 1 and "A round passes" not in app.names()
    app.pick("More for this character", "Add a condition")
    app.press("Burning 1d4, 2 rounds\n")
    app.click("A round passes")
    assert app.campaign.log()[0].entry.text == "A round passes.\nBurning: 1d4 damage."
    app.click("A round passes")
    assert app.character(who.name).conditions == ()


@pytest.mark.parametrize(("key", "blows"), [("pancakes", ("99", "heal 2")), ("peril", ("99", "3", "4"))])
def test_a_blow_that_waits_for_a_ruling_is_not_lost_to_the_next(open_app, sent, key, blows):
    app = open_app(path=sent(key)[0])
    for blow in blows[:-1]:
        app.enter("Take damage", blow)
    (kind,) = (kind for kind in app.desk.system.action_types if app.campaign.pending(kind))
    waiting = app.campaign.pending(kind)
    app.enter("Take damage", blows[-1])
    assert app.campaign.pending(kind) == waiting and "still waits" in app.text()


def test_a_later_sheet_cannot_be_kept_as_a_hidden_copy(open_app, sent):
    path, who = sent("pancakes")
    app = open_app(path=path)
    with Campaign.open(path.with_name("GM.panfire")) as campaign:
        campaign.commit(Change("Pay", put=(who.but(coins=999),)))
        path.write_text(selection_json(campaign, [who.id], gm_notes=False), "utf-8")
    import_files(app.desk, [path])
    assert "Merge" in app.names() and "Keep both" not in app.names()


def test_undoing_the_end_of_a_session_closes_its_summary(open_app, sent):
    app = open_app(path=sent("pancakes")[0])
    app.click("Start session")
    app.click("End session")
    app.click("Apply")
    assert "is over" in app.text()
    app.desk.undo()
    app.settle()
    assert "is over" not in app.text()


def test_the_line_that_adds_stuff_stays_in_sight_as_the_list_grows(open_app):
    app = open_app()
    app.click("Just make a character: PANCAKES")
    half_a_screen(app)
    app.find("Add stuff").setFocus()
    app.press("Rope\n", "Lamp\n", "Map\n")
    app.settle()
    assert not app.find("Add stuff").visibleRegion().isEmpty()


def test_the_bonus_dice_stay_under_the_mouse(open_app, sent):
    app = open_app(path=sent("peril")[0])
    half_a_screen(app)
    app.click("Cast")
    before = app.find("Bonus dice").x()
    app.set("Bonus dice", 1)
    assert "Component" in app.names() and app.find("Bonus dice").x() == before


def test_a_narrow_sheet_has_room_to_say_unconscious_and_keeps_its_headings_level(open_app, sent):
    path, who = sent("pancakes")
    app = open_app(path=path)
    half_a_screen(app)
    hero = app.campaign.get(Character, who.id)
    skills = tuple(hero.skills[0].but(name=f"Knack {at}") for at in range(12))
    app.desk.put("Fall", hero.but(damage=hero.max_hit_points, skills=skills))
    app.settle()
    labels = {label.text(): label for label in app.visible(QLabel)}
    assert labels["Unconscious"].width() >= labels["Unconscious"].sizeHint().width()
    assert labels["Traits"].height() <= labels["Traits"].sizeHint().height() + 2


@pytest.mark.parametrize("between", [("Undo",), ("Undo", "restart"), ("Undo", "Redo", "Undo")])
def test_a_roll_that_came_back_is_neither_applied_nor_dropped_by_the_next(open_app, sent, between):
    app = open_app(path=sent("peril")[0])
    for button in ("Defend", "Roll", "Apply", *between):
        app.reopen() if button == "restart" else app.click(button)
    waiting = app.campaign.pending(Swing)
    app.click("Attack")
    assert app.campaign.pending(Swing) == waiting and "still waits" in app.text()
    assert [row for row in app.campaign.log() if not row.struck and "defends" in row.entry.text] == []
    app.click("Discard")
    assert "still waits" not in app.text()
    for button in ("Attack", "Roll", "Defend"):
        app.click(button)
    assert "shoots" in app.campaign.log()[0].entry.text


def test_a_roll_on_another_sheet_never_drops_a_waiting_one_in_silence(open_app):
    app = open_app("peril")
    for name in ("Ash Kettle", "Bryn Sloe"):
        app.desk.open_character(app.character(name).id)
        app.click("Defend")
        told = app.window.banner.message
        app.click("Roll")
    assert "was not applied" in told and app.campaign.undo_label == "Begin another roll"
