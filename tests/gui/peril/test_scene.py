"""What a saved encounter does to the scene, and what the players are told."""

from panfire.model.core import public
from panfire.model.core.fight import Danger, Encounter, Group
from panfire.model.peril.state import Scene

DANGERS = tuple(Danger(name=name) for name in ("Smoke", "Cold", "Rising black water", "Rotten floor"))


def with_an_ambush(open_app):
    app = open_app("peril")
    app.desk.run("fight.end")
    abbot = app.desk.system.quick_npc("Abbot", {})
    ambush = Encounter(name="Ambush", groups=(Group(npc=abbot.id),), dangers=DANGERS[3:])
    app.desk.put("Prepare", abbot, ambush, Scene(dangers=DANGERS))
    app.desk.open(ambush.kind, ambush.id)
    return app


def test_an_encounter_unticks_the_dangers_that_it_displaces_and_says_so(open_app):
    app = with_an_ambush(open_app)
    app.click("Start the fight")
    assert app.campaign.one(Scene) == Scene(dangers=DANGERS[3:], unticked=DANGERS[:3])
    assert "Dangers no longer ticked: Smoke, Cold and Rising black water." in app.text()


def test_a_foe_gets_its_name_for_the_players_in_the_encounter(open_app):
    app = with_an_ambush(open_app)
    app.type("Abbot is known to the players as", "A monk")
    app.click("Start the fight")
    seen = [figure.name for figure in public.scene(app.campaign, app.desk.system, app.campaign.log()).order]
    assert "A monk" in seen and "Abbot" not in seen


def test_a_long_party_check_starts_with_every_verdict(open_app):
    app = with_an_ambush(open_app)
    app.go("Party")
    app.heading("Check")
    for name, face in (("Ash", 20), ("Bryn", 1), ("Cole", 20)):
        app.die(name, face)
    app.click("Roll")
    app.click("Apply")
    told = next(iter(app.campaign.log(limit=1))).entry.public
    assert told.startswith("Success: Ash Kettle and Cole Harrow. Failure: Bryn Sloe. Ash Kettle makes a check")
