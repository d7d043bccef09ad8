from random import Random

import pytest
from PySide6.QtCore import QModelIndex, QPoint, Qt
from PySide6.QtWidgets import QApplication

from panfire.gui.peril.paper import PAPER
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.fight import Fight
from panfire.model.core.tables import Row
from panfire.model.exchange.export import selection_json
from panfire.model.exchange.planning import Choices, plan
from panfire.model.exchange.reading import read_paste
from panfire.model.peril import content, ledger
from panfire.model.peril.state import PerilOptions

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def app(open_app):
    app = open_app("peril")
    app.desk.rng = Random(4)
    return app


def sheet(app, name):
    app.go("Party")
    app.target(name)


def items(app, name):
    return [item.name for item in app.character(name).items]


def test_a_character_is_built_from_dice_rolled_at_home(app):
    app.go("Party")
    app.click("New character")
    assert not app.find("Finish character").isEnabled()
    app.type("Name", "Dell")
    for label, face in (("First Profile", 5), ("Second Profile", 6), ("First Form", 10), ("Second Form", 10)):
        app.die(label, face)
    app.die("Gift", 11)
    assert "has no face 11" in app.text()
    app.die("Gift", 1)
    app.die("Fault", 10)
    app.choose("Fault", "Dim Witted")
    app.choose("Trait for Inventory", "no Trait counts")
    app.click("Roll the rest")
    app.click("Finish character")
    dell = app.character("Dell")
    assert [trait.label for trait in dell.traits] == ["Wrathful, Serene", "Stout 1", "Sharp Eyes", "Dim Witted"]
    assert (dell.status, dell.defense_die, dell.inventory_slots, dell.memory_slots) == ("active", 12, 12, 8)


def test_a_veteran_is_copied_with_a_class_that_the_gm_writes(app):
    app.go("Party")
    app.click("New character")
    app.type("Name", "Old <b>Nan</b> & co")
    app.click("Edit classes")
    app.click("New class")
    app.type("Class name", "Witch")
    app.type("Template A abilities", "Cackle: it carries\n\nBroom")
    app.set("Template A magic dice", 1)
    app.click("Add a template")
    app.set("Template B magic dice", 2)
    app.type("Mishaps", "Warts\nMore warts")
    app.click("Back")
    app.choose("Class", "Witch")
    app.click("Copy a veteran from paper")
    for name, number in (("Level", 5), ("Maximum Defense", 41), ("Might", 4), ("Armor", 2), ("Memory slots", 14)):
        app.set(name, number)
    app.enter("Add a Trait", "Wizened")
    app.set("Rank of Trait 1", 3)
    app.choose("Kind to add", "Spell")
    app.enter("Add to Memory", "Curdle: spoils [sum] pails")
    app.enter("Award XP", "1,200")
    nan = app.character("Old <b>Nan</b> & co")
    assert (nan.level, nan.defense, nan.might, nan.armor, nan.magic_dice, nan.memory_slots) == (5, 41, 4, 2, 6, 14)
    assert [ability.name for ability in nan.abilities] == ["Cackle", "Broom"]
    assert (nan.traits[0].label, nan.spells[0].note, nan.xp) == ("Wizened 3", "spoils [sum] pails", 1200)
    assert [one.mishaps for one in content.classes(app.campaign) if one.name == "Witch"] == [("Warts", "More warts")]


def test_things_move_equip_and_go_by_keyboard(app, qtmodeltester):
    sheet(app, "Ash")
    grid = app.find("Inventory")
    qtmodeltester.check(grid.slots)
    qtmodeltester.check(app.find("Memory").slots)
    grid.setFocus()
    grid.select(2)
    app.press((Qt.Key.Key_Up, CONTROL), (Qt.Key.Key_Up, CONTROL), (Qt.Key.Key_Up, CONTROL))
    assert items(app, "Ash")[:3] == ["Round shield", "Arming sword", "Boiled leather"]
    app.press(Qt.Key.Key_Space)
    assert app.character("Ash").max_defense == 14
    app.press(Qt.Key.Key_Delete)
    assert "Round shield" not in items(app, "Ash")
    app.click("Undo")
    assert grid.slots.rows[0].spoken == "Slot 1, Round shield, Defense +4"


def test_a_drop_moves_a_thing_within_its_own_grid_only(app):
    sheet(app, "Cole")
    inventory, memory = app.find("Inventory").slots, app.find("Memory").slots
    dragged = inventory.mimeData([inventory.index(0)])
    assert not memory.dropMimeData(dragged, Qt.DropAction.CopyAction, 1, 0, QModelIndex())
    assert inventory.dropMimeData(dragged, Qt.DropAction.CopyAction, 3, 0, QModelIndex())
    assert items(app, "Cole")[:4] == ["Arrows", "Quilted coat", "Short bow", "Stone idol"]


def test_things_are_edited_and_handed_over(app):
    sheet(app, "Cole")
    grid = app.find("Inventory")
    grid.select(0)
    app.choose("Damage die", "d8")
    app.set("Wound range", 2)
    grid.customContextMenuRequested.emit(QPoint())
    next(action for action in grid.parent().form.menu.actions() if action.text() == "Hand to Bryn Sloe").trigger()
    grid.parent().form.menu.hide()
    assert app.character("Bryn").items[-1].detail == "d8 piercing, ranged, Wound range 2"
    grid.select(len(items(app, "Cole")))
    app.set("Coins to hand over", 60)
    app.pick("Hand to…", "Ash")
    assert (app.character("Cole").coins, app.character("Ash").coins) == (90, 100)
    app.enter("Add to Inventory", "House (500 slots)")
    assert "at most 20 slots" in app.text()
    app.enter("Add to Inventory", "Chain mail")
    assert "“Chain mail” has no numbers for a fight yet" in app.text()
    app.find("Memory").select(0)
    assert app.find("Skill rank").maximum() == 2
    app.click("Trained by a master")
    app.set("Skill rank", 3)
    assert app.character("Cole").skills[0].rank == 3


def test_the_sheet_shows_every_slot_and_logs_a_run_of_steps_once(app):
    sheet(app, "Ash")
    app.shot(app.campaign.path.with_suffix(".png"))
    for grid in map(app.find, ("Inventory", "Memory")):
        assert grid.viewport().visibleRegion().boundingRect().height() >= grid.height() - 2
    entries = len(app.campaign.log())
    for _ in range(3):
        app.find("Defense").stepBy(-1)
    app.reopen()
    assert [one.entry.text for one in app.campaign.log()[:-entries]] == ["Ash Kettle: Defense 18 → 15."]
    app.click("Undo")
    assert app.character("Ash").defense == 18 and app.campaign.log()[0].struck


def test_a_maximum_typed_slowly_neither_harms_nor_heals(app):
    sheet(app, "Bryn")
    app.set("Defense", 9)
    app.pace = 600
    app.set("Maximum Defense", 20)
    assert (app.character("Bryn").defense, app.character("Bryn").max_defense) == (9, 20)


def test_the_last_row_of_a_long_table_can_be_picked(app):
    rows = tuple(Row(low=at, high=at, text=f"Thing {at}") for at in range(1, 501))
    app.desk.put("Gear", content.table(app.campaign, "gear").but(dice="1d500", rows=rows))
    sheet(app, "Ash")
    app.pick("Add gear", "Rows 401 to 500")
    for text in ("Rows 481 to 500…", "500 · Thing 500"):
        menu = QApplication.activePopupWidget()
        menu.hide()
        assert menu.actions()[-1].text() == text
        menu.actions()[-1].trigger()
    assert items(app, "Ash")[-1] == "Thing 500"


def test_an_attack_outlives_its_defender(app):
    app.go("Combat")
    app.die("Ash Kettle: damage", 7)
    app.card_menu("Owlbear", "Remove from the fight")
    assert "Click another target" in app.text()
    app.target("Bandit")
    app.pick("Add a danger for the attacker", "Name a secret one")
    app.enter("The attacker’s danger", "a pit")
    app.click("Roll")
    app.click("Apply")
    entry = app.campaign.log(limit=1)[0].entry
    assert app.character("Bandit").defense == 2 and "a pit" in entry.text and "a pit" not in entry.public


def test_a_routine_exchange_is_three_clicks_and_one_undo(app):
    app.go("Combat")
    app.target("Bandit")
    app.click("Roll")
    app.click("Apply")
    assert app.character("Bandit").defense < 10 and app.character("Ash").defense < 18
    app.click("Undo")
    assert (app.character("Bandit").defense, app.character("Ash").defense) == (10, 18)


def test_a_half_rolled_exchange_survives_a_restart_and_its_wound_can_be_healed(app):
    app.go("Combat")
    app.target("Bandit")
    app.pick("Defender’s options", "Cannot fight back")
    app.die("Ash Kettle: damage", 3)
    app.reopen()
    app.go("Combat")
    app.click("Sunder the attacker’s weapon")
    app.pick("Change Wound 1", "Gashed thigh")
    app.click("Roll")
    app.click("Apply")
    assert (app.character("Bandit").defense, app.character("Ash").defense) == (6, 18)
    assert "Arming sword" not in items(app, "Ash")
    app.card_menu("Bandit", "Open the sheet")
    app.click("Heal Gashed thigh")
    assert not app.character("Bandit").wounds


def test_the_dice_of_a_new_spell_can_be_seen_once_it_has_a_name(app):
    app.go("Combat")
    app.click("Cast")
    app.desk.types_dice = True
    app.find("Magic dice").setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    app.set("Magic dice", 2)
    assert QApplication.focusWidget().accessibleName() == "Cole Harrow: casting total"
    app.choose("Spell", "A new spell")
    app.settle()
    app.type("New spell", "Fireball")
    assert not app.find("Cole Harrow: magic die 1").visibleRegion().isEmpty()


def test_damage_is_a_click_a_number_and_enter(app):
    app.go("Combat")
    app.click("Damage or heal")
    app.target("Owlbear")
    app.press("7", Qt.Key.Key_Return)
    assert app.character("Owlbear").defense == 29


def test_forbidden_moves_say_why(app):
    app.go("Combat")
    app.desk.put("Tire Ash", app.character("Ash").but(spent_dice=2, defense=1))
    app.click("Rally")
    assert "no Defense Dice left" in app.find("Apply").accessibleDescription()
    app.click("Cast")
    assert app.find("Magic dice").maximum() == 2
    app.go("Party")
    assert app.campaign.one(Fight).running
    assert "Nobody rests in combat" in app.find("Ten minutes’ rest").accessibleDescription()


def test_a_reminder_leads_to_a_doom_for_the_subject(app):
    for _ in range(2):
        app.pick("Time", "A day passes")
    app.go("Magic")
    assert "Standing for 3 days" in app.text()
    app.click("Mishap or doom from Briar Wall, on the ford")
    app.click("Doom")
    app.die("Doom", 2)
    app.click("Apply")
    assert "Doom: The nearest wood moves" in app.campaign.log(limit=1)[0].entry.text
    assert not ledger.due(app.campaign)


def test_an_exported_caster_keeps_their_dice_bound(app, tmp_path):
    cole = app.character("Cole")
    exported = selection_json(app.campaign, [cole.id])
    with Campaign.create(tmp_path / "other.panfire", "peril") as other:
        plan(other, read_paste(exported, other.system), Choices()).carry_out(other)
        assert (ledger.free_dice(other, cole), [one.spell for one in ledger.standing(other)]) == (2, ["Briar Wall"])


def test_an_empty_campaign_says_what_to_do_first(open_app):
    app = open_app("peril", sample=False)
    app.go("Combat")
    for tab in ("Melee", "Ranged", "Check", "Cast", "Rally", "Aim", "Damage or heal"):
        app.click(tab)
        assert "Make a character" in app.text()


def test_paper_shows_slots_bound_dice_and_the_options(app):
    stats, _, holdings, spells = PAPER.sheet(app.campaign, app.character("Cole")).blocks
    assert (stats.boxes[-1].marks.count, stats.boxes[-1].marks.filled) == (4, 2)
    inventory = holdings.columns[0][0].rows
    assert [row.number for row in inventory] == [str(number) for number in range(1, 17)]
    assert [row.number for row in inventory if row.continued] == ["5", "6"]
    assert "undone by birdsong" in spells.rows[0].note
    app.desk.put("Options", PerilOptions(reminder_days=9))
    assert "every 9 days" in repr(PAPER.screen(app.campaign))


def test_a_class_is_given_spells_and_taken_as_a_second_one_at_a_level(app):
    app.desk.open("peril_class", "peril-hedge-wizard")
    app.enter("Add a spell", "Parch R: 30' T: a creature D: [dice] turns It is thirsty.")
    app.enter("Add a spell", "Ebb: The water goes out.")
    app.set("Template A spells", 1)
    app.desk.open_character(app.character("Ash Kettle").id)
    app.click("Grant a level")
    app.choose("Template", "Hedge wizard A")
    app.choose("New spell 1", "Parch")
    app.click("Roll")
    app.click("Apply")
    ash = app.character("Ash Kettle")
    assert (ash.calling, ash.magic_dice) == ("Level 3 road warden / hedge wizard", 2)
    assert [spell.full_text for spell in ash.spells] == [
        "Range: 30' · Target: a creature · Duration: [dice] turns. It is thirsty."
    ]
    app.click("Give up Hedge wizard")
    assert (app.character("Ash Kettle").calling, app.character("Ash Kettle").magic_dice) == ("Level 3 road warden", 0)
