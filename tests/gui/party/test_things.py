from decimal import Decimal

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from panfire.gui.party import thing_list
from panfire.gui.party.shop import buy_spot
from panfire.gui.party.thing_list import counter_spots
from panfire.gui.peril.slot_grid import use_spot
from panfire.gui.widgets.cards import text_width
from panfire.model.core import roster
from panfire.model.core.allegiance import sides_in
from panfire.model.core.character import Character
from panfire.model.core.goods.holders import party_holders
from panfire.model.core.tables import RandomTable, Row
from panfire.model.peril.things import Item
from tests.support import hands
from tests.support.goods import GAMES

Key, CTRL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def opened(open_app, key, names=("Ash", "Bryn")):
    app = open_app(key, sample=False)
    app.desk.put("Party", *(app.desk.system.draft().but(name=name, status="active") for name in names))
    app.click("Things")
    return app


@pytest.fixture(params=GAMES)
def app(open_app, request):
    return opened(open_app, request.param)


def held(app):
    everyone = party_holders(app.campaign, app.desk.system.kit)
    return {one.title: [thing.tally for thing in one.things] for one in everyone if one.things}


def purses(app):
    return [one.money for one in party_holders(app.campaign, app.desk.system.kit)]


def row(app, whose, at):
    view = app.find(f"{whose}’s things")
    return view, view.visualRect(view.things.index(at))


def choose(app, whose, at):
    view, rect = row(app, whose, at)
    hands.click(view.viewport(), rect.center())


def latest(app):
    return app.campaign.log(limit=1)[0].entry.text


def test_things_are_added_used_found_and_handed_on(app, qtmodeltester):
    app.enter("Add to Ash", "Torches (6)")
    app.enter("Add to Ash", "50 ft rope")
    view, rect = row(app, "Ash", 0)
    for _ in range(2):
        hands.click(view.viewport(), counter_spots(rect, view.things.rows[0])[0].center())
    assert latest(app) == "Ash uses Torches × 2, and has 4."
    qtmodeltester.check(view.things)
    app.type("Search everyone’s things", "ropes")
    assert [one.spoken for one in view.things.rows] == ["Torches, 4", "50 ft rope, matches the search"]
    choose(app, "Ash", 0)
    app.press((Key.Key_Right, CTRL | SHIFT), Key.Key_Left, Key.Key_Down, (Key.Key_Right, CTRL), (Key.Key_Right, CTRL))
    assert held(app) == {"Ash": ["Torches × 3"], "Bryn": ["Torches × 1"], "Stash": ["50 ft rope"]}
    # The offscreen platform runs no drag, so this is its last event.
    data, bryn = view.carrying(0), app.find("Bryn’s things")
    bryn.dropEvent(QDropEvent(QPointF(20, 80), Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, hands.PLAIN))
    assert (held(app)["Bryn"], latest(app)) == (["Torches × 4"], "Ash hands Torches × 3 to Bryn.")


def test_money_is_typed_refused_beside_its_field_given_and_shared(app):
    app.enter("Stash’s coins", "131")
    app.click("Share out coins")
    app.enter("Bryn’s coins", "-10")
    app.enter("Ash’s coins", "-5 sp")
    assert purses(app) == [Decimal("64.5"), 55, 1]
    for typed, why in (("-100", "there is only 55"), ("lots", "no amount of money"), ("+0.5 cp", "finer than that")):
        app.enter("Bryn’s coins", typed)
        card = app.find("Bryn section")
        assert any(why in label.text() and card.isAncestorOf(label) for label in app.visible(QLabel))
    app.pick("More for Ash", "Give coins")
    app.type("Amount", "45 sp")
    app.pick("Give to…", "Bryn")
    assert purses(app) == [60, Decimal("59.5"), 1]


def test_shopping_hiring_and_light(open_app):
    app = opened(open_app, "peril")
    app.enter("Ash’s coins", "4")
    app.click("Hire")
    app.press("Pib, 1 coin a day", Key.Key_Return)
    app.click("Shop")
    app.choose("Buyer", "Pib")
    app.choose("Purse", "Ash")
    app.type("Search the shop", "torch")
    assert "Pib’s slots: 1 → 2 of 12" in app.text()
    wares = app.find("For sale")
    for _ in range(2):
        hands.click(wares.viewport(), buy_spot(wares.visualRect(wares.currentIndex())).center())
    assert "Ash has 1 coin, and cannot pay 3." in app.text()
    app.click("Back")
    choose(app, "Pib", 1)
    app.click("Light")
    assert row(app, "Pib", 1)[0].things.rows[1].spoken == "Torches, 6, 1 lit"
    app.pick("More for Pib", "Dismiss")
    assert app.campaign.companions(Character) == []


def test_twelve_characters_stand_in_rows_beside_the_stash(open_app):
    app = opened(open_app, "pancakes", [f"Hero {number}" for number in range(1, 13)])
    cards = [app.find(f"{name} section") for name in ("Hero 1", "Hero 4", "Hero 12", "Stash")]
    corners = [card.mapTo(app.page, card.rect().topRight()) for card in cards]
    assert corners[0].y() == corners[1].y() == corners[3].y() < corners[2].y()
    assert corners[2].x() < corners[3].x() < app.page.width()


def test_the_money_is_named_and_typed_on_a_sheet(app):
    app.go("Settings")
    app.type("Money’s name", "credits")
    app.enter("Add another coin", "4 chits = 1")
    app.desk.open_character(app.character("Ash").id)
    app.enter("Credits", "+6 chits")
    app.enter("Add to Inventory" if app.desk.system.kit.has_slots else "Add stuff", "Arrows x20")
    assert (purses(app)[0], held(app)) == (Decimal("1.5"), {"Ash": ["Arrows × 20"]})


def test_one_click_on_a_peril_sheet_uses_one_of_release_1s_rations(open_app):
    app = open_app("peril")
    app.desk.put("As release 1 had it", app.character("Ash").with_items((Item(name="Three rations"),)))
    app.desk.open_character(app.character("Ash").id)
    grid = app.find("Inventory")
    [at] = (slot.thing for slot in grid.slots.rows if slot.name == "Three rations")
    hands.click(grid.viewport(), use_spot(grid.visualRect(grid.slots.index(at))).center())
    assert (grid.slots.rows[at].name, latest(app)) == ("Rations × 2", "Ash Kettle: Rations 3 → 2.")


def test_a_fights_loot_survives_a_restart_and_is_handed_out(open_app):
    app = opened(open_app, "pancakes")
    system = app.desk.system
    app.click("Hire")
    app.press("Pib", Key.Key_Return)
    guard = system.quick_npc("Guard", {}).but(coins=9, gear=(system.kit.read(app.campaign, "9mm Pistol"),), damage=99)
    app.go("Combat")
    app.click("Start a fight")
    assert list(sides_in(app.campaign).values()) == ["party", "party", "ally"]
    app.desk.put("Guard", guard := guard.but(important=True))
    app.desk.edit("Add", lambda edit: roster.add(edit, system, [(guard, 1, False)]))
    app.menu("Fight", "End the fight")
    app.reopen()
    app.go("Combat")
    app.pick("Give 9mm Pistol (Guard)", "Bryn")
    app.click("All to the stash")
    assert (held(app), purses(app)) == ({"Bryn": ["9mm Pistol"]}, [0, 0, 0, 9])
    assert "Leave the loot" not in app.names()


def test_a_tables_treasure_goes_to_the_stash_from_the_log(open_app):
    app = opened(open_app, "peril")
    only = Row(low=1, high=1, text="130 coins and a [[Short sword]]")
    app.desk.put("Table", RandomTable(name="Treasure", dice="1d1", rows=(only,)))
    app.press((Key.Key_L, CTRL), "Treasure", Key.Key_Return)
    log = app.find("Log")
    log.setFocus()
    app.press(Key.Key_Home, Key.Key_Space, Key.Key_Down, Key.Key_Down, Key.Key_Return)
    assert (held(app), purses(app)) == ({"Stash": ["Short sword"]}, [0, 0, 130])


def test_a_long_name_takes_a_second_line_unless_height_stands_for_slots(open_app):
    for key, who, wraps in (("pancakes", "Bo Tanner", True), ("peril", "Ash Kettle", False)):
        app = open_app(key)
        app.desk.run("view.things")
        app.enter(f"Add to {who}", "Pin")
        app.enter(f"Add to {who}", "Letter of introduction to the harbour master")
        things = app.find(f"{who}’s things")
        heights = {row.name: things.visualRect(things.things.index_of(row.at)).height() for row in things.things.rows}
        assert (heights["Letter of introduction to the harbour master"] > heights["Pin"]) == wraps


def test_a_hoard_is_added_part_by_part_and_in_one_step(app):
    app.enter("Add to Stash", "$1,200, a garnet (50 gp), 5 sp and 3 torches.")
    assert (purses(app)[-1], held(app)) == (Decimal("1200.5"), {"Stash": ["Garnet", "Torches × 3"]})
    app.click("Undo")
    app.enter("Add to Stash", "Silver torc, 200 coins")
    assert (purses(app)[-1], held(app)) == (0, {"Stash": ["Silver torc"]})
    app.desk.open_character(app.character("Ash").id)
    line = next(name for name in app.names() if name in ("Add to Inventory", "Add stuff"))
    app.enter(line, "12 coins, an idol")
    app.enter(line, "-$2")
    assert (purses(app)[0], held(app)["Ash"]) == (10, ["Idol"])


def test_a_long_list_scrolls_under_its_holders_name(app):
    ash, kit = app.character("Ash"), app.desk.system.kit
    app.desk.put("Hoard", kit.with_things(ash, tuple(kit.read(app.campaign, f"Key {n}") for n in range(40))))
    app.enter("Ash’s coins", "lots")  # a refusal takes some of the card's room
    things = app.find("Ash’s things")
    things.reveal(39)
    app.settle()
    assert things.visibleRegion().contains(things.visualRect(things.things.index(39)).center())
    assert not any(app.find(name).visibleRegion().isEmpty() for name in ("More for Ash", "Add to Ash", "More for Bryn"))


@pytest.mark.parametrize(
    ("key", "line", "numbers"),
    [
        ("pancakes", "Long-handled copper warming pan (WM 1, HD 3)", "WM 1, HD 3"),
        ("peril", "Coat of boiled eelskin (Armor 1)", "Armor 1"),
        ("peril", "Anvil (3 slots)", "3 slots"),
    ],
)
def test_a_things_numbers_are_painted_whole_and_its_name_comes_first(open_app, monkeypatch, key, line, numbers):
    app = opened(open_app, key, ("Ash", "Bryn", "Cole", "Dara"))
    app.enter("Add to Ash", line)
    places, write = {}, thing_list.write

    def spy(painter, rect, text, *look):
        places[text] = rect.translated(0, 0)
        return write(painter, rect, text, *look)

    monkeypatch.setattr(thing_list, "write", spy)
    view, rect = row(app, "Ash", 0)
    view.grab()
    assert rect.contains(places[numbers]) and places[numbers].width() >= text_width(numbers, "small")
    [name] = (place for text, place in places.items() if text and line.startswith(text))
    assert name.top() == rect.top() and name.height() < 25


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_card_ends_with_its_things_and_the_room_under_it_takes_a_drop(app):
    app.window.resize(1920, 1080)
    app.enter("Add to Ash", "Kettle")
    card = app.find("Stash section")
    assert card.width() <= 300 and card.height() < 200 and "Drag things here" in app.text()
    point = card.mapTo(app.page, QPoint(20, 500))
    under, data = app.page.childAt(point), app.find("Ash’s things").carrying(0)
    spot, how = under.mapFrom(app.page, point), (Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, hands.PLAIN)
    for event in (QDragEnterEvent(spot, *how), QDropEvent(QPointF(spot), *how)):
        QApplication.sendEvent(under, event)
    assert held(app) == {"Stash": ["Kettle"]}


def test_with_nobody_in_the_party_it_offers_a_first_character(open_app):
    app = opened(open_app, "pancakes", ())
    assert "New character" in app.names()
    app.click("Random character")
    assert len(purses(app)) == 2 and "New character" not in app.names()


def test_the_shop_proposes_a_purse_with_money_keeps_to_it_and_says_what_is_short(open_app):
    app = opened(open_app, "peril", ("Ash", "Bryn", "Cole"))
    app.enter("Bryn’s coins", "2")
    app.enter("Cole’s coins", "3")
    app.click("Shop")
    app.type("Search the shop", "torch")
    app.find("Buy").setFocus()
    app.press(Key.Key_Space)
    assert (purses(app), held(app)) == ([0, 2, 0, 0], {"Ash": ["Torches × 6"]})
    assert "Cole is 3 coins short." in app.text() and not app.find("Buy").isEnabled()
    assert app.page.hasFocus()
    app.choose("Buyer", "Bryn")
    assert app.find("For sale").offers.rows[0].spoken.endswith("3 coins, 1 short")
    app.choose("Buyer", "Ash")
    app.choose("Purse", "Ash")
    assert "Ash is 3 coins short." in app.text()
