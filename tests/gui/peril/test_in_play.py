"""The rulings and the sheet's entry lines, by real keys and clicks."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from panfire.gui.pages.preferences import Preferences
from panfire.gui.peril.paper import PAPER
from panfire.gui.widgets.box import Box
from panfire.model.core.fight import Fight
from panfire.model.peril.check import Check
from panfire.model.peril.state import CharacterClass, Scene
from tests.evenings.test_evening_b import last, open_sheet, select
from tests.gui.peril.test_screens import items
from tests.support import hands


@pytest.fixture
def app(open_app):
    return open_app("peril")


def settle_the_attack(app):
    app.click("Roll")
    app.click("Apply")


def test_a_second_attack_is_rolled_against_and_may_have_a_bonus(app):
    app.desk.put("Toughen Ash", app.character("Ash").but(base_defense=90, defense=90))
    app.go("Combat")
    app.target("Owlbear")
    for bonus in (0, -2):
        app.set("Attacker’s bonus or penalty", bonus)
        for label, face in (("Ash Kettle: damage", 5), ("Owlbear: damage die", 1), ("Owlbear: damage die", 2)):
            app.die(label, face)
        settle_the_attack(app)
    assert (app.character("Ash").defense, app.character("Owlbear").defense) == (78, 26)


def test_a_thrown_sword_is_picked_up_from_the_panel(app):
    app.go("Combat")
    app.click("Ranged")
    app.choose("Attacker’s weapon", "Arming sword")
    app.die("Ash Kettle: damage", 2)
    settle_the_attack(app)
    app.click("Melee")
    assert "Unarmed" in app.find("Attacker’s weapon").currentText()
    app.click("Pick up Arming sword")
    assert "Arming sword" in app.find("Attacker’s weapon").currentText()


@pytest.mark.parametrize("ending", ["applied", "left", "rolled"])
def test_after_a_shot_the_next_to_act_has_their_own_usual_attack(app, ending):
    app.go("Combat")
    fight = app.campaign.one(Fight)
    *acted, before = fight.ids[: fight.ids.index(app.character("Owlbear").id)]
    app.desk.put("Turn", fight.but(active=before, acted=tuple(acted)))
    app.click("Ranged")
    if ending != "left":
        app.click("Roll")
    if ending == "applied":
        app.click("Apply")
    app.click("Next turn")
    if ending == "rolled":
        assert app.campaign.one(Fight).active == before
        app.click("Apply")
        app.click("Next turn")
    assert app.find("Attacker").currentText() == "Owlbear"
    assert "Claws" in app.find("Attacker’s weapon").currentText()


def test_pasted_secret_dangers_all_stay_secret_and_so_does_a_half_written_one(app):
    app.press((Qt.Key.Key_R, hands.CTRL))
    assert app.campaign.pending(Check)
    app.click("New scene")
    app.click("Secret")
    app.type("Name a danger", "a pit")
    app.reopen()
    app.press((Qt.Key.Key_R, hands.CTRL))
    hands.click(app.find("Name a danger"))
    app.press(Qt.Key.Key_End)
    hands.paste("\nspikes\nrats")
    app.press(Qt.Key.Key_Return)
    assert [(one.name, one.secret) for one in app.campaign.one(Scene).dangers] == [
        (name, True) for name in ("a pit", "spikes", "rats")
    ]


def test_a_half_named_danger_and_a_narration_outlast_a_restart_and_another_attacker(app):
    app.go("Combat")
    app.type("Narration", "Mud flies")
    app.choose("Attacker", "Bryn")
    app.pick("Add a danger for the attacker", "Name another")
    app.type("The attacker’s danger", "a low bra")
    app.reopen()
    app.go("Combat")
    assert (app.find("The attacker’s danger").text(), app.find("Narration").text()) == ("a low bra", "Mud flies")


def test_what_is_typed_or_pasted_at_an_empty_slot_is_added_and_logged(app):
    open_sheet(app, "Ash")
    select(app, "Inventory", "")
    app.press("nets, two\n")
    assert last(app).text == "Ash Kettle: gains nets, two."
    select(app, "Inventory", "")
    hands.paste("Chalk\nSoap\n-10 coins")
    app.press(Qt.Key.Key_Return)
    assert items(app, "Ash")[-3:] == ["nets, two", "Chalk", "Soap"]
    assert last(app).text == "Ash Kettle: money 40 → 30."
    entries = len(app.campaign.log())
    select(app, "Inventory", "Soap")
    app.type("Inventory: name", "Lye")
    assert items(app, "Ash")[-1] == "Lye" and len(app.campaign.log()) == entries


def test_a_skill_cannot_be_added_twice(app):
    open_sheet(app, "Cole")
    app.enter("Add to Memory", "DIVER (Skill)")
    assert "has the Skill Diver already" in app.text()
    assert app.find("Add to Memory").text() == "DIVER (Skill)"


def test_a_wound_is_made_permanent_by_a_tick_box(app):
    open_sheet(app, "Ash")
    app.enter("Add a Wound", "Hacked wrist: Bind it this minute or faint.")
    assert not app.find("Hacked wrist is permanent", QCheckBox).isChecked()
    app.click("Hacked wrist is permanent")
    assert [(wound.name, wound.permanent) for wound in app.character("Ash").wounds] == [("Severed hand", True)]


def test_a_class_page_updates_whoever_has_joined_since_and_esc_goes_back(app):
    open_sheet(app, "Cole")
    app.click("Edit classes")
    page, wizard = app.page, app.campaign.get(CharacterClass, app.character("Cole").class_id)
    app.click("In order")
    app.desk.put("Join", app.character("Bryn").but(class_id=wizard.id))
    app.type("Class name", "Witch")
    assert app.character("Bryn").class_name == "Witch" and wizard.id in page.subject
    app.press(Qt.Key.Key_Escape)
    app.set("Dooms so far", 2)
    assert app.campaign.get(CharacterClass, wizard.id).dooms_in_order
    assert "2 dooms" in repr(PAPER.sheet(app.campaign, app.character("Cole")))


def test_every_card_of_the_sheet_the_builder_and_the_class_page_has_a_name(app):
    def unnamed():
        cards = [box for box in app.visible(Box) if box.property("look") == "card" and app.page.isAncestorOf(box)]
        assert len(cards) > 3
        return [card for card in cards if not card.accessibleName()]

    open_sheet(app, "Cole")
    assert not unnamed()
    app.click("Edit classes")
    assert not unnamed()
    app.go("Party")
    app.click("New character")
    assert not unnamed()


def test_the_gm_screen_names_both_forms_of_a_wound(app):
    cutting = PAPER.screen(app.campaign)[-1].columns[0][0]
    assert cutting.rows[9] == ("10", "Hacked wrist", "Severed hand")


def test_a_first_casting_asks_what_undoes_it_where_the_keyboard_is(app):
    app.go("Magic")
    app.click("Cole Harrow casts Borrowed Voice")
    app.press(Qt.Key.Key_Return, "a sneeze", Qt.Key.Key_Return, Qt.Key.Key_Return)
    assert [spell.undoing for spell in app.character("Cole").spells] == ["birdsong", "a sneeze"]


def test_spare_room_on_the_magic_page_has_the_casters_mishaps_and_dooms(app):
    app.window.resize(1280, 900)
    app.go("Magic")
    wizard = app.campaign.get(CharacterClass, app.character("Cole").class_id)
    assert all(app.text().count(row) == 1 for row in (*wizard.mishaps, *wizard.dooms))


def test_a_danger_is_left_out_of_a_party_check_under_its_modifiers(app):
    app.go("Party")
    app.heading("Check")
    assert "Roll for nightfall" not in app.names()
    app.click("Modifiers…")
    app.click("Roll for nightfall")
    settle_the_attack(app)
    assert "slick mud" in last(app).text and "nightfall" not in last(app).text


def test_a_sheet_says_what_sundering_does_and_counts_its_last_defense_die(app):
    app.desk.put("Tire Ash", app.character("Ash").but(spent_dice=1))
    open_sheet(app, "Ash")
    assert "XP 2,300 · Road warden" in app.text()
    app.click("Defend")
    assert app.find("Sunder the weapon").text() == "Sunder Arming sword to Wound"
    app.click("Rally")
    assert "of 1 Defense Die left" in app.text()
    app.pick("Other rolls", "Damage or heal")
    assert app.text().count("Type a") == 1


def test_a_check_for_three_against_three_dangers_needs_no_scrolling_with_large_text(open_app):
    Preferences().set("text_size", 150)
    app = open_app("peril")
    app.window.resize(1280, 680)
    app.go("Party")
    app.heading("Check")
    app.click("Roll")
    last_row = app.find("Cole Harrow does not roll")
    assert hands.in_sight(last_row)
    assert hands.in_sight(app.find("Task"))
