"""Fights through real keys and clicks, which are counted."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from panfire.gui.pages.preferences import Preferences
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.die_field import DieField
from panfire.model.core import roster
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Fight
from panfire.model.peril.state import CharacterClass
from panfire.model.peril.system import SYSTEM
from panfire.model.peril.things import Memory
from tests.model.peril.table import person
from tests.support import hands

ENTER = Qt.Key.Key_Return


@pytest.fixture
def inputs(monkeypatch):
    """A list that grows by one for each click and each key."""
    sent = []
    click, press, write = hands.click, hands.press, hands.write
    monkeypatch.setattr(hands, "click", lambda *where: (sent.append("click"), click(*where)))
    monkeypatch.setattr(hands, "press", lambda *key: (sent.append("key"), press(*key)))
    monkeypatch.setattr(hands, "write", lambda text, pace=0: (sent.extend(text), write(text, pace)))
    return sent


def fight(open_app, count, weapon="Bite (d4, natural)", defense=4, foes_first=True):
    """A party of four, and so many rats."""
    app = open_app("peril", sample=False)
    edit = Edit(app.campaign)
    edit.put(CharacterClass(id="mage", name="Mage", mishaps=["Take 1d6 damage."]))
    zap = Memory(name="Zap", kind="spell", note="Deals [sum] damage.", undoing="rain")
    party = [person(edit, name, "Sword (d8)", defense=60) for name in ("Ash", "Bryn", "Cole", "Dunn")]
    party[0] = person(edit, "Ash", "Flail (2d6)", defense=60)
    party[2] = party[2].but(class_id="mage", magic_dice=4, memories=(zap,))
    edit.put(party[2])
    rats = [(person(edit, "Brine Rat", weapon, role="npc", defense=defense), count, False)]
    heroes = [(one, 1, False) for one in party]
    roster.add(edit, SYSTEM, rats + heroes if foes_first else heroes + rats)
    app.desk.commit(edit.change("Begin"))
    app.desk.rng = Random(4)
    app.go("Combat")
    return app


def turn(app):
    fight = app.campaign.one(Fight)
    return app.campaign.find(type(app.character("Ash")), fight.active).name


def last(app):
    return app.campaign.log()[0].entry.text


def column(app):
    for _ in range(4):
        app.settle()
    return app.page.panel.findChild(QScrollArea)


def test_five_rats_attack_bryn_in_three_actions_and_one_undo_takes_it_back(open_app, inputs):
    app = fight(open_app, 5)
    entries = len(app.campaign.log())
    inputs.clear()
    app.target("Bryn")
    app.press(ENTER, ENTER)
    assert len(inputs) == 3 and turn(app) == "Ash"
    assert last(app).startswith("5 Brine Rats attack Bryn") and len(app.campaign.log()) == entries + 1
    app.click("Undo")
    assert (turn(app), app.character("Bryn").defense) == ("Brine Rat 1", 60)
    app.click("Bryn strikes Brine Rat 4")
    app.die("Bryn: damage", 8)
    assert "Brine Rat 4: 4 → 0, out" in app.text()
    app.click("Apply and next")
    assert [bool(one.exit) for one in app.campaign.one(Fight).order[:5]] == [False, False, False, True, False]


def test_eight_attack_three_of_four_in_five_actions_and_then_in_two(open_app, inputs):
    app = fight(open_app, 8, "Claws (2d6, natural)", defense=40)
    inputs.clear()
    for name in ("Ash", "Bryn", "Cole"):
        app.target(name)
    app.press(ENTER)
    area = column(app)
    assert not area.horizontalScrollBar().maximum()
    assert not app.find("Cole strikes Brine Rat 8").visibleRegion().isEmpty()
    app.press(ENTER)
    assert len(inputs) == 5 and turn(app) == "Ash"
    app.press("nnnn", ENTER, ENTER)
    assert app.campaign.one(Fight).round == 2 and turn(app) == "Ash"
    assert last(app).startswith("8 Brine Rats attack Ash, Bryn and Cole")


def test_the_folded_choices_reach_every_row_and_the_defender(open_app):
    app = fight(open_app, 2, defense=40)
    app.target("Bryn")
    app.click("More choices")
    app.set("Attacker’s bonus or penalty", 2)
    app.choose("Defender’s reply", "Cannot fight back")
    for role in ("attacker", "defender"):
        app.click(f"Remove the {role}’s die for the melee")
    for name, face in (("Rat 1: damage", 1), ("Rat 2: damage", 4), ("Wound die", 2)):
        app.die(name, face)
    app.click("Sunder Sword against Wound 1")
    app.click("Apply and next")
    bryn = app.character("Bryn")
    assert (bryn.defense, bryn.wounds, bryn.items) == (51, [], ())


def test_a_duel_takes_three_actions_then_two_and_nine_keys_with_real_dice(open_app, inputs):
    app = fight(open_app, 2, defense=90, foes_first=False)
    for count in (3, 2):
        inputs.clear()
        if count == 3:
            app.target("Brine Rat 2")
        app.press(ENTER)
        assert column(app) and (app.page.panel.spare.height() >= 130 or "Wound to" in app.text())
        app.press(ENTER)
        assert len(inputs) == count and last(app).startswith("Ash attacks Brine Rat 2") and turn(app) == "Bryn"
        app.press("nnnn")
    app.click("I type dice")
    app.click("Melee")
    inputs.clear()
    app.press("6", ENTER, "3", ENTER, "2", ENTER, "5", ENTER, ENTER)
    assert len(inputs) == 9 and "2d6 called as a total, 6" in last(app) and turn(app) == "Bryn"


def test_a_total_is_refused_beside_its_field_or_asks_for_its_highest_faces(open_app):
    app = fight(open_app, 1, defense=90, foes_first=False)
    app.click("I type dice")
    app.click("Melee")
    app.press("13", ENTER)
    assert "2d6 cannot total 13" in app.text()
    app.press("9", ENTER, "3", ENTER, "2", ENTER, "5", ENTER)
    assert "How many of Ash’s dice show 6?" in app.text()
    app.press("1", ENTER, "4", ENTER, ENTER)
    assert len(app.character("Brine Rat").wounds) == 1


def test_faces_that_are_typed_in_a_total_are_not_asked_for_again(open_app):
    app = fight(open_app, 1, defense=90, foes_first=False)
    app.click("I type dice")
    app.click("Melee")
    app.press("6")
    app.press(" 3", ENTER, "3", ENTER, "2", ENTER, "5", ENTER, "4", ENTER, ENTER)
    assert "2d6 shows 6, 3" in last(app) and len(app.character("Brine Rat").wounds) == 1


def test_a_spell_puts_two_rats_out_and_its_mishap_hurts_the_caster(open_app):
    app = fight(open_app, 3, foes_first=False)
    app.press("nn")
    app.click("Cast")
    app.set("Magic dice", 2)
    for name in ("Brine Rats", "Brine Rat 2"):  # all three, and then one less
        app.target(name)
    for name, face in (("magic die", 3), ("magic die", 3), ("Mishap d1", 1), ("In the mishap", 5)):
        app.die(name, face)
    assert "Brine Rat 3   Defense 4 → 0, out" in app.text()
    app.enter("Type the result", "Take 5 damage.")
    app.press(ENTER)
    assert [one.exit for one in app.campaign.one(Fight).order[4:]] == ["out", "", "out"]
    assert (app.character("Cole").defense, turn(app)) == (55, "Dunn")


def test_a_horde_is_drawn_a_page_at_a_time_and_rolled_whole(open_app):
    app = fight(open_app, 30, "Nip (d2, natural)")
    assert len(app.visible(DieField)) < 40
    app.click("Later rows")
    app.click("Later rows")
    app.find("More for Brine Rat 30")
    app.click("Roll")
    app.click("Apply and next")
    assert last(app).startswith("30 Brine Rats attack Ash")


def test_a_groups_sums_and_wound_are_brought_into_sight_with_its_choices_unfolded(open_app):
    Preferences().set("text_size", 150)
    app = fight(open_app, 12, weapon="Bite (2d12, natural)")
    app.window.resize(1280, 680)
    app.desk.put("Bruise", app.character("Ash").but(defense=1))
    app.click("All on one")
    app.target("Ash")
    app.click("More choices")
    app.click("Roll")
    for _ in range(8):
        app.settle()
    for key in ("/sums", "/wound"):
        part = next(box for box in app.visible(Box) if box.path.endswith(key))
        assert hands.in_sight(part)


def test_the_longest_word_of_a_peril_die_fits_a_groups_row_with_large_text(open_app):
    Preferences().set("text_size", 150)
    app = fight(open_app, 3)
    app.window.resize(1280, 680)
    panel = app.page.panel
    panel.roll()
    panel.change(faces={key: 6 if ".peril." in key else face for key, face in panel.action.faces.items()})
    words = [label for label in column(app).findChildren(QLabel) if label.text() == "Glimmering"]
    assert len(words) == 6
    assert all(label.width() >= label.fontMetrics().horizontalAdvance("Glimmering") for label in words)
