import json

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QFileDialog

from panfire.gui.printing.dialog import PrintDialog
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight
from tests.support.rows import click_row, rows
from tests.support.scuffle.system import Scuffler
from tests.support.scuffle.tavern import labels


def stock(app, *names, **fields):
    app.desk.put("Stock", *(Scuffler(name=name, role="npc", **fields) for name in names))


def test_an_empty_library_offers_the_ready_made_foes_once(empty_app):
    app = empty_app
    app.go("Library")
    assert "No NPCs yet" in app.text()
    app.click("Browse the ready-made foes")
    assert app.find("Ready-made").isChecked() and not app.find("Generate").isChecked()
    app.find("Add Bouncer").setFocus()
    app.press(Qt.Key.Key_Return, Qt.Key.Key_Return, Qt.Key.Key_Space)
    assert rows(app, "NPCs") == ["Bouncer"]
    assert app.window.focusWidget().text() == "✓ Added"
    assert "✓ All added" in app.text() and not {"Add all", "Add Bouncer"} & set(app.names())
    app.click("Undo")
    app.click("Add all")
    assert rows(app, "NPCs") == ["Bouncer"]
    assert "Paste monsters" not in app.names()


def test_an_npc_from_numbers_is_tagged_selected_and_undone_in_one_step(app):
    app.go("Library")
    app.click("From numbers")
    app.press("<b>Guard</b> & co", Qt.Key.Key_Tab)
    app.set("Puff", 7)
    app.type("Tags for new NPCs", "watch, town")
    app.click("Add to the library")
    guard = app.character("<b>Guard</b> & co")
    assert (guard.role, guard.puff, guard.tags) == ("npc", 7, ("watch", "town"))
    assert app.find("Tags").text() == "watch, town"
    app.click("Undo")
    assert rows(app, "NPCs") == ["Bouncer"]


def test_a_batch_comes_at_the_chosen_strength(empty_app):
    app = empty_app
    app.go("Library")
    app.click("Generate")
    app.set("How many NPCs", 5)
    app.choose("Strength", "Burly")
    app.click("Generate NPCs")
    assert [npc.puff >= 18 for npc in app.campaign.all(Character)] == [True] * 5


def test_the_full_sheet_makes_an_npc_and_not_a_player_character(app):
    app.go("Library")
    app.click("Full sheet")
    app.type("Name", "Landlord")
    app.click("Finish")
    app.click("Back")
    assert rows(app, "NPCs") == ["Bouncer", "Landlord"]
    assert app.character("Landlord").status == "active"


def test_the_list_loads_as_it_scrolls_and_searches_everything(app, qtmodeltester):
    stock(app, *(f"Rat {number:03}" for number in range(150)), tags=("tavern cellar",))
    app.go("Library")
    model = app.page.npcs.model
    assert model.rowCount() == model.page
    app.press("rat 149")
    assert rows(app, "NPCs") == ["Rat 149"]
    app.type("Search NPCs", "")
    app.choose("Tag", "tavern")
    assert rows(app, "NPCs") == ["Bouncer"]
    app.choose("Tag", "tavern cellar")
    qtmodeltester.check(model)
    while model.canFetchMore(QModelIndex()):
        model.fetchMore(QModelIndex())
    assert rows(app, "NPCs") == [f"Rat {number:03}" for number in range(150)]
    app.type("Search NPCs", "%")
    assert "No NPC matches" in app.text()


def test_a_new_npc_beyond_the_loaded_rows_is_brought_into_view(app):
    stock(app, *(f"Rat {number}" for number in range(70)))
    app.go("Library")
    app.click("From numbers")
    app.press("Zed", Qt.Key.Key_Return)
    assert [row.name for row in app.page.npcs.view.chosen] == ["Zed"]


def test_typing_tags_keeps_the_commas(app):
    app.go("Library")
    click_row(app, "NPCs", "Bouncer")
    app.type("Tags", "door,")
    assert app.find("Tags").text() == "door,"
    assert app.campaign.tags() == ["door"]


def test_copies_go_to_the_fight_hidden(app):
    app.go("Library")
    click_row(app, "NPCs", "Bouncer")
    app.set("Copies", 2)
    app.click("Hidden from players")
    app.click("Add to the fight")
    assert labels(app.campaign)[-2:] == ["Bouncer 3", "Bouncer 4"]
    assert len(app.campaign.one(Fight).hidden_ids) == 2
    assert "Round 1" in app.text()


def test_an_important_npc_joins_in_person_and_only_once(app):
    app.go("Library")
    click_row(app, "NPCs", "Bouncer")
    app.click("Important")
    app.click("Add to the fight")
    assert app.campaign.characters("Bouncer")[0].id in app.campaign.one(Fight).ids
    app.go("Library")
    assert not app.find("Important").isEnabled()
    app.click("Add to the fight")
    assert "Bouncer is in the fight already." in app.text()


def test_several_are_tagged_enrolled_and_deleted_together(app):
    stock(app, "Cat", "Dog")
    app.go("Library")
    click_row(app, "NPCs", "Cat")
    app.pick("More for these NPCs", "Duplicate")
    click_row(app, "NPCs", "Dog", Qt.KeyboardModifier.ControlModifier)
    app.enter("Tag them all", "pet")
    assert [row.name for row in app.campaign.characters("pet")] == ["Cat (copy)", "Dog"]
    app.pick("Add to an encounter", "New encounter")
    assert {"How many Cat (copy)", "How many Dog"} <= set(app.names())
    app.click("NPCs")
    app.pick("More for these NPCs", "Delete")
    assert rows(app, "NPCs") == ["Bouncer", "Cat"]
    assert sorted(len(encounter.groups) for encounter in app.campaign.all(Encounter)) == [0, 1]


def test_the_selection_is_exported_and_printed(app, monkeypatch, tmp_path):
    stock(app, "Cat")
    app.go("Library")
    click_row(app, "NPCs", "Cat")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "cat.json"), ""))
    app.pick("More for these NPCs", "Export")
    assert [npc["name"] for npc in json.loads((tmp_path / "cat.json").read_bytes())["characters"]] == ["Cat"]
    app.pick("More for these NPCs", "Print cards")
    order = app.window.findChild(PrintDialog).form.order
    assert (order.kind, order.ids) == ("cards", (app.character("Cat").id,))
    app.click("Close")


def test_an_npc_gets_another_name_and_a_morale(app):
    app.go("Library")
    click_row(app, "NPCs", "Bouncer")
    app.type("Known to the players as", "The Wall")
    app.set("Morale", 9)
    npc = app.campaign.get(Character, app.campaign.characters(roles=("npc",))[0].id)
    assert (npc.name, npc.public_label, npc.morale) == ("Bouncer", "The Wall", 9)


def test_find_makes_an_npc_from_any_page(open_app):
    app = open_app("pancakes", sample=False)
    app.press((Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier), "new npc", Qt.Key.Key_Return, "Orla Finch")
    app.click("Add to the library")
    assert [row.name for row in app.campaign.characters("orla")] == ["Orla Finch"]
