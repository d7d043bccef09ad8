from panfire.gui.printing.dialog import PrintDialog
from panfire.model.core import roster
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Danger, Encounter, Fight, Group
from panfire.model.peril.state import Scene
from panfire.model.systems import system_for
from tests.support.rows import click_row, rows
from tests.support.scuffle.tavern import labels


def open_encounters(app):
    app.go("Library")
    app.click("Encounters")


def named(app, name):
    return next(encounter for encounter in app.campaign.all(Encounter) if encounter.name == name)


def test_an_encounter_is_lined_up_by_clicks_and_started_in_one(app, qtmodeltester):
    app.menu("Fight", "End the fight")
    open_encounters(app)
    qtmodeltester.check(app.page.encounters.model)
    app.click("New encounter")
    assert not app.find("Start the fight").isEnabled()
    app.press("Back door")
    click_row(app, "foes", "Bouncer")
    app.click("Hide Bouncer")
    for _ in range(2):
        click_row(app, "foes", "Bouncer")
    assert [(group.count, group.hidden) for group in named(app, "Back door").groups] == [(1, True), (2, False)]
    assert rows(app, "Saved encounters") == ["Back door", "Last orders"]
    assert "Add a danger" not in app.names()
    app.click("Start the fight")
    assert labels(app.campaign) == ["Dot", "Gus", "Bouncer 1", "Bouncer 2", "Bouncer 3"]
    assert app.campaign.one(Fight).order[-1].hidden


def test_too_many_foes_are_refused_and_start_nothing(app):
    open_encounters(app)
    app.set("How many Bouncer", 200)
    for act in (lambda: app.click("Join the fight"), lambda: click_row(app, "foes", "Bouncer")):
        act()
        assert "A fight holds at most 200 combatants." in app.text()
    assert len(app.campaign.one(Fight).order) == 4


def test_duplicating_deleting_and_undoing(app):
    open_encounters(app)
    app.pick("More for this encounter", "Duplicate")
    app.click("Remove Bouncer")
    assert (len(named(app, "Last orders").groups), named(app, "Last orders 2").groups) == (1, ())
    click_row(app, "Saved encounters", "Last orders")
    for _ in range(2):
        app.pick("More for this encounter", "Delete")
    assert "No encounters yet" in app.text()
    app.click("Undo")
    assert rows(app, "Saved encounters") == ["Last orders 2"]


def test_dangers_can_be_secret(open_app):
    app = open_app("peril", sample=False)
    open_encounters(app)
    app.click("Make an encounter")
    for danger in ("fog", "a <pit>", "bees"):
        app.enter("Add a danger", danger)
    app.click("Keep a <pit> secret")
    app.click("Remove bees")
    app.enter("Add a danger", "x" * 501)
    assert named(app, "New encounter").dangers == (Danger(name="fog"), Danger(name="a <pit>", secret=True))
    assert "at most 500 characters" in app.text()
    app.enter("Add a danger", "(eels), a net (secret)")
    assert [one.name for one in named(app, "New encounter").dangers if one.secret] == ["a <pit>", "eels", "a net"]


def test_joining_a_fight_adds_to_the_scenes_dangers():
    edit, peril = Edit(), system_for("peril")
    edit.put(foe := peril.foes()[0])
    for names in (("fog", "mud"), ("mud", "bees")):
        dangers = tuple(Danger(name=name) for name in names)
        roster.start_encounter(edit, peril, Encounter(groups=(Group(npc=foe.id),), dangers=dangers))
    assert [danger.name for danger in edit.one(Scene).dangers] == ["fog", "mud", "bees"]


def test_an_encounter_has_a_tracking_sheet(app):
    open_encounters(app)
    app.pick("More for this encounter", "Print a tracking sheet")
    order = app.window.findChild(PrintDialog).form.order
    assert (order.kind, order.ids) == ("encounter", (named(app, "Last orders").id,))
    app.click("Close")


def test_a_group_changes_sides_and_notes_alone_can_be_started(app):
    app.menu("Fight", "End the fight")
    open_encounters(app)
    app.pick("Side of Bouncer", "Ally")
    assert named(app, "Last orders").groups[0].side == "ally" and not app.find("Forecast").isEnabled()
    app.click("Remove Bouncer")
    app.desk.put("Notes", named(app, "Last orders").but(notes="The roof leaks."))
    app.click("Start the encounter")
    assert labels(app.campaign) == ["Dot", "Gus"] and "The roof leaks." in app.text()
