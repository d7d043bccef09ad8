from PySide6.QtCore import QModelIndex, Qt

from panfire.gui.widgets import theme
from panfire.model.core import roster
from panfire.model.core.character import Character
from panfire.model.core.fight import Encounter, Fight, combatants


def test_an_encounter_with_no_foes_starts_no_fight(open_app):
    app = open_app("peril", sample=False)
    app.desk.put("New encounter", Encounter())
    app.go("Combat")
    app.click("Add to the fight")
    app.choose("A saved encounter", "Unnamed encounter")
    assert "Add a foe to the encounter first." in app.text()
    assert not app.campaign.one(Fight).running


def test_enter_adds_the_best_match_and_not_the_one_before(open_app):
    app = open_app("peril", sample=False)
    names = ("Bandit", "Bandit chief", "Abbot of the undercroft", "The Abbot")
    app.desk.put("NPCs", *(app.desk.system.quick_npc(name, {}) for name in names))
    app.go("Combat")
    app.click("Add to the fight")
    for typed in ("bandit chief", "2 bandits", "the abbot"):
        app.enter("Search the library", typed)
    fighting = sorted(one.name for one in combatants(app.campaign, Character))
    assert fighting == ["Bandit 1", "Bandit 2", "Bandit chief", "The Abbot"]


def test_an_improvised_name_may_say_how_many_and_a_second_enter_adds_nobody(open_app):
    app = open_app("peril", sample=False)
    app.go("Combat")
    app.click("Add to the fight")
    app.enter("NPC's name", "2 wolves")
    app.press(Qt.Key.Key_Return, (Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier))
    assert [one.name for one in combatants(app.campaign, Character)] == ["Wolf 1", "Wolf 2"]


def test_the_end_of_a_fight_proposes_no_attack_on_a_friend(open_app):
    app = open_app("peril")
    app.desk.edit("End", lambda edit: roster.end(edit, app.desk.system))
    app.go("Combat")
    assert "There is no fight yet" in app.text() and "Roll" not in app.names()


def test_an_empty_campaigns_fight_says_what_to_do_first(open_app):
    app = open_app("pancakes", sample=False)
    app.go("Combat")
    assert "New character" in app.names()
    app.click("Add to the fight")
    assert "Turn order" not in app.names()
    app.type("Search the library", "zebra")
    assert "No NPC matches" in app.text()


def test_ready_made_foes_follow_the_librarys_own_and_join_without_being_stocked(open_app):
    app = open_app("peril", sample=False)
    guards = [app.desk.system.quick_npc(f"Guard {number}", {}) for number in range(60)]
    app.desk.put("NPCs", *guards[1:], app.desk.system.quick_npc("Bandit", {"defense": 3}))
    app.go("Combat")
    app.click("Add to the fight")
    foes = app.find("NPCs to add").model()
    while foes.canFetchMore(QModelIndex()):
        foes.fetchMore(QModelIndex())
    names = [row.name for row in foes.rows]
    assert names[60:] == sorted(foe.name for foe in app.desk.system.foes() if foe.name != "Bandit")
    for typed in ("bandit", "2 famine wolves"):
        app.enter("Search the library", typed)
    fighting = {one.name: one.defense for one in combatants(app.campaign, Character)}
    assert fighting == {"Bandit": 3, "Famine wolf 1": 11, "Famine wolf 2": 11}
    assert len(app.campaign.characters("", ("npc",))) == 60


def test_the_order_ends_with_its_rows(open_app):
    app = open_app("peril")
    order = app.find("Turn order")
    foot, image = order.place_of(order.rows[-1].id).bottom(), order.grab().toImage()
    assert [image.pixelColor(8, foot + by) for by in (-2, 2)] == [theme.colour("panel"), theme.colour("background")]


def test_a_typed_count_goes_with_its_words(open_app):
    app = open_app("peril", sample=False)
    app.desk.put("NPC", app.desk.system.quick_npc("Eel", {}))
    app.go("Combat")
    app.click("Add to the fight")
    for typed in ("4 herons", "eel"):
        app.enter("Search the library", typed)
    assert len(combatants(app.campaign, Character)) == 1


def test_the_list_gives_each_foes_numbers_and_letters_typed_in_it_search(open_app):
    app = open_app("peril")
    app.click("Add to the fight")
    foes = app.find("NPCs to add")
    foes.setFocus()
    app.press("owl", Qt.Key.Key_Tab)
    assert foes.model().index(0).data(Qt.ItemDataRole.AccessibleTextRole).startswith("Owlbear, Defense 36")


def test_deleting_a_foe_says_which_encounters_lost_it(open_app):
    app = open_app("peril")
    app.desk.open("npc", app.character("Bog bride").id)
    app.pick("More for these NPCs", "Delete")
    assert "out of Lights on the fen" in app.window.banner.message


def test_how_many_agrees_with_what_the_search_says(open_app):
    app = open_app("pancakes", sample=False)
    app.desk.put("NPCs", *(app.desk.system.quick_npc(name, {}) for name in ("Goose", "Mummy")))
    app.go("Combat")
    app.click("Add to the fight")
    app.enter("Search the library", "2 geese")
    assert (app.find("Search the library").text(), app.find("How many").value()) == ("geese", 1)
    app.enter("NPC's name", "Farmer")
    assert len(app.campaign.one(Fight).order) == 3
    app.enter("Search the library", "4 xorns")
    app.enter("NPC's name", "Xorn")
    assert len(app.campaign.one(Fight).order) == 7
    app.type("Search the library", "2 geese")
    app.set("How many", 3)
    app.type("Search the library", "mummy")
    assert app.find("How many").value() == 3
    app.click("Done")
    app.click("Add to the fight")
    assert (app.find("Search the library").text(), app.find("How many").value()) == ("", 1)


def test_a_ready_made_foe_is_not_listed_again_once_the_library_has_it(open_app):
    app = open_app("peril", sample=False)
    app.go("Combat")
    app.click("Add to the fight")
    app.type("Search the library", "troll")
    [troll] = [one for one in app.desk.system.foes_for(app.campaign) if "troll" in one.name.lower()]
    app.desk.put("Stock the library", troll)
    assert [row.id for row in app.find("NPCs to add").model().rows] == [troll.id]
