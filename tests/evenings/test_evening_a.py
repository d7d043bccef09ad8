"""An evening of PANCAKES, through the real widgets and with typed dice."""

import shutil

from PySide6.QtCore import Qt

from panfire.gui.widgets.die_field import DieField
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Change
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Encounter, Fight, Group
from panfire.model.core.world import Chronicle
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.sheet import Sheet, Skill
from panfire.model.pancakes.state import Round, Session
from panfire.model.pancakes.system import SYSTEM
from panfire.model.pancakes.wrap_up import WrapUp

ENTER = Qt.Key.Key_Return


class Loaded:
    """The program's dice, known in advance."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0)


def prepare(path):
    """The sample's cast before their first session. Mara has a Mastery, and five guards and a sniper wait."""
    sample = Edit()
    SYSTEM.add_sample(sample)
    cast = {sheet.name: sheet.but(bennies=0) for sheet in sample.all(Sheet) if sheet.role != "extra"}
    mara = cast["Mara Quill"]
    cast["Mara Quill"] = mara.with_skill(mara.skills[0], mara.skills[0].but(standing="mastery"))
    groups = (Group(npc=cast["Guard"].id, count=5), Group(npc=cast["Sniper"].id, hidden=True))
    with Campaign.create(path, "pancakes", "The Zeppelin Job") as campaign:
        campaign.commit(Change("Prepare", put=(*cast.values(), Encounter(name="The gondola", groups=groups))))
    return path


def dice(app, label, *faces):
    for face in faces:
        app.die(label, face)


def last_entry(app):
    return app.campaign.log(limit=1)[0].entry


def gm_bennies(app):
    return app.campaign.one(Session).gm_bennies


def active(app):
    return app.campaign.get(Sheet, app.campaign.one(Fight).active).name


def open_sheet(app, name):
    app.go("Party")
    app.target(name)


def start_the_session(app):
    app.click("I type dice")
    app.click("Start session")
    app.click("Dagny Voss is here")
    app.click("Begin the session")
    assert [app.character(name).bennies for name in ("Bo", "Cy", "Dagny", "Mara")] == [4, 3, 0, 3]
    assert gm_bennies(app) == 3
    app.click("Dagny Voss arrives")
    assert (app.character("Dagny").bennies, gm_bennies(app), app.campaign.one(Session).absent) == (2, 4, ())
    app.click("Undo")
    assert "Absent" in app.text()


def bluff(app):
    open_sheet(app, "Bo")
    app.click("Roll Charisma")
    app.choose("Test Skill", "Owes everyone money")
    app.click("Another target number")
    app.press("14", Qt.Key.Key_Tab)
    app.click("Secret")
    app.die("Bo Tanner: roll", 6)
    assert "Failure by 1" in app.text()
    app.choose("Test Skill", "Looks as if he works here")
    app.click("Apply")
    bo, entry = app.character("Bo"), last_entry(app)
    assert "Success" in entry.text and "secret 14" in entry.text
    assert "against" not in entry.public and "success" not in entry.public
    assert (bo.bennies, bo.used_traits) == (4, ("charisma",))
    assert [skill.name for skill in bo.skills if skill.used] == ["Looks as if he works here"]


def learn_engines(app):
    open_sheet(app, "Cy")
    app.click("Roll Heck")
    app.choose("Test Skill", "Untrained Skill…")
    app.type("Test untrained Skill", "Airship engines")
    assert "− Airship engines (untrained) 1" in app.text()
    app.click("Someone teaches it…")
    app.choose("Teacher", "Mara")
    app.die("Mara Quill: teaching", "k")
    app.click("Apply")
    assert "+ Airship engines 1" in app.text()
    app.die("Cy Marrow: roll", 9)
    app.click("Apply")
    cy = app.character("Cy")
    assert (cy.skill("Airship engines"), cy.untrained) == (Skill(name="Airship engines", used=True), ())


def bribe(app):
    open_sheet(app, "Mara")
    app.click("Old money used")
    assert app.character("Mara").skill("Old money").used


def roll_initiative(app):
    app.go("Combat")
    app.click("Add to the fight")
    app.choose("A saved encounter", "The gondola")
    fight = app.campaign.one(Fight)
    assert len(fight.order) == 9 and app.character("Dagny").id not in fight.ids
    app.click("Each of the Guards rolls")
    app.desk.rng = Loaded(9, 5, 6, 1, 11, 4)  # the sniper, then the guards
    app.click("Roll NPCs")
    app.press("5", ENTER, "10", ENTER, "2", ENTER, ENTER)
    order = [app.campaign.get(Sheet, id).name for id in app.campaign.one(Fight).ids]
    assert order[:3] == ["Cy Marrow", "Sniper", "Guard 2"] and order[-1] == "Guard 4"
    assert "Guard 4 Flubs" in last_entry(app).text and "Sniper" not in last_entry(app).public
    fields = [stop.accessibleName() for stop in app.page.tab_stops() if "intention" in stop.accessibleName()]
    assert (fields[0], fields[-1]) == ("Guard 3's intention", "Cy Marrow's intention")
    app.enter("Guard 2's intention", "shoot Mara")
    app.click("Begin the round")
    app.click("Next turn")
    app.click("Next turn")
    assert active(app) == "Guard 2" and "Declared: “shoot Mara”" in app.text()


def intercept(app):
    app.click("Contest")
    app.choose("Side 2", "Guard 1")
    app.choose("Side 1", "Cy")
    app.choose("Side 1 Trait", "Reflexes")
    app.choose("Side 1 Skill", "No Skill")
    app.choose("Side 2 Trait", "Athletics")
    app.die("Cy Marrow", 4)
    app.die("Guard 1", 5)
    app.click("Apply")
    assert "Cy Marrow wins" in last_entry(app).text and active(app) == "Guard 2"


def shoot_mara(app):
    app.click("Attack")
    app.target("Mara")
    app.click("Kevlar")
    app.die("Guard 2: attack", 7)
    app.die("Mara Quill: defence", 5)
    assert "A hit, 13 to 9" in app.text()
    app.click("Force a re-roll: Mara Quill (Guard 2's attack)")
    app.die("Guard 2: attack", 1)
    assert "A miss, 7 to 9" in app.text()
    app.click("Cancel it: GM (Guard 2's attack)")
    assert "A hit, 13 to 9" in app.text()
    app.click("Force a re-roll: Mara Quill (Guard 2's attack)")
    app.die("Guard 2: attack", 8)
    dice(app, "damage die", 4, 4, 4, 3, 4, 4, 3, 3, 3)
    app.type("Mara Quill's injury", "Left ear")
    app.click("Apply")
    mara = app.character("Mara")
    assert (mara.hit_points, mara.injuries, mara.bennies, gm_bennies(app)) == (12, ("Left ear",), 1, 2)
    assert "Hurt −1" in last_entry(app).text


def late_bennie(app):
    app.pick("Bennie on the last roll", "Mara Quill: re-roll the damage")
    assert "Reopened for a bennie" in app.text()
    app.press("11", ENTER, ENTER)
    mara = app.character("Mara")
    assert (mara.hit_points, mara.injuries, mara.bennies, gm_bennies(app)) == (33, (), 0, 2)
    assert "Hurt" not in last_entry(app).text


def drop_a_guard_in_a_tie(app):
    assert active(app) == "Bo Tanner"
    app.target("Guard 1")
    app.die("Bo Tanner: attack", 9)
    app.die("Guard 1: defence", 2)
    dice(app, "damage die", 4, 4, 4, 3, 4, 4, 3, 3)
    app.click("Apply")
    assert app.character("Guard 1").hit_points == 0
    app.click("Next turn")
    assert active(app) == "Guard 1"
    app.target("Bo")
    app.die("Guard 1: attack", 9)
    app.die("Bo Tanner: defence", 2)
    assert "A hit, 15 to 5" in app.text()
    dice(app, "damage die", 4, 4, 4, 3, 4, 4, 3, 2, 2)
    app.click("Apply")
    assert (app.character("Bo").hit_points, app.character("Bo").injuries) == (6, ())


def both_kick(app):
    app.click("Next turn")
    app.target("Cy")
    app.die("Guard 5: attack", 12)
    app.die("Cy Marrow: defence", 12)
    assert "Things get wild!" in app.text() and not app.find("Apply").isEnabled()
    assert not app.find("Re-roll: Cy Marrow (Cy Marrow's defence)").isEnabled()
    app.click("It misses")
    assert app.find("Apply and next").hasFocus()
    app.type("Narration", "The gondola tears loose")
    app.click("Apply")
    assert "The gondola tears loose" in last_entry(app).text
    app.click("Damage or heal")
    app.click("Everyone")
    app.set("Acing d4s", 3)
    dice(app, "Damage die", 3, 2, 2)
    app.click("Apply")
    assert [app.character(name).hit_points for name in ("Bo", "Cy", "Mara", "Guard 2")] == [0, 37, 26, 21]
    assert app.character("Guard 1").dead


def crash_in_an_attack(app, open_app, tmp_path):
    app.click("Next turn")
    app.click("Next turn")
    app.target("Bo")
    app.die("Guard 3: attack", 6)
    app.die("damage die", 2)
    # A copy of the open file is all that a killed program leaves behind.
    app = open_app(path=shutil.copy(app.campaign.path, tmp_path / "after the crash.panfire"))
    app.go("Combat")
    assert (app.campaign.one(Fight).round, active(app)) == (1, "Guard 3")
    assert [die.text() for die in app.visible(DieField) if die.text()] == ["6", "2"]
    assert (app.character("Mara").bennies, app.character("Bo").bennies, gm_bennies(app)) == (0, 4, 2)
    return app


def spare_bo(app):
    dice(app, "damage die", 1, 1, 1)
    assert not app.find("Apply").isEnabled()
    app.click("Spare Bo Tanner")
    app.click("Apply")
    assert not app.character("Bo").dead and app.campaign.pending(Attack) is None
    app.click("Next turn")
    assert app.campaign.one(Fight).round == 2
    app.die("Bo Tanner: Coming To", 10)
    app.click("Apply")
    assert app.character("Bo").hit_points == 1


def flee_and_surrender(app):
    app.desk.rng = Loaded(1, 10, 2, 3, 4)
    app.click("Roll NPCs")
    app.press("1", ENTER, "5", ENTER, "6", ENTER, ENTER, "n")
    assert active(app) == "Guard 2"
    app.card_menu("Guard 2", "Fled")
    assert active(app) == "Cy Marrow"
    app.menu("Fight", "End the fight")
    assert not app.campaign.one(Fight).running and not app.campaign.one(Round).slots


def advance(app):
    app.menu("Game", "Pass days…")
    app.set("Days", 2)
    app.click("Pass the days")
    app.click("End session")
    app.click("The Act ends")
    app.pick("Cy Marrow's Act break", "Health 3 → 4")
    app.pick("Mara Quill's Act break", "Old money becomes a Strength")
    dice(app, "Mara Quill: Old money", 12, 12, 1)
    app.die("Bo Tanner: Not the face!", 11)
    app.click("Cy Marrow rolls Falls well 1")
    app.choose("Mara Quill's Trait roll", "Trade it")
    app.die("Knows every bolt of the Albatross, extra roll", 3)
    app.click("Relabel Cy Marrow's Skillz")
    for name in ("Swings from anything", "Falls well", "No fear of heights"):
        app.click(f"Cy Marrow relabels {name}")
    app.type("Cy Marrow's new Skill", "Acrobat")

    app.click("Discard")
    assert not app.campaign.pending(WrapUp)

    app.reopen()
    assert app.character("Cy").traits.health == 3
    app.click("Undo")
    app.click("End session")
    app.pick("Bo Tanner's Act break", "Luck 4 → 5")
    for label, face in {"Bo Tanner: Looks": 1, "Bo Tanner: Trait": 5, "Cy Marrow: Airship": 2}.items():
        app.die(label, face)
    app.die("Cy Marrow: Trait", 10)
    app.die("Mara Quill: Danger sense", 1)
    for name in ("Bo Tanner", "Cy Marrow", "Mara Quill"):
        dice(app, f"{name}: healing die", 3, 2)
    app.click("Apply")
    assert "Session 1 is over" in app.text() and "Act break: Health 3 → 4" in app.text()
    assert "End session" not in app.names()
    for name in ("Undo", "End session", "Apply"):
        app.click(name)


def check_the_file(campaign):
    bo, cy, dagny, mara = campaign.party(Sheet)
    assert (cy.hit_points, cy.max_hit_points) == (42, 52)
    assert [(skill.name, skill.level, skill.standing) for skill in cy.skills] == [
        ("Acrobat", 2, "strength"),
        ("Stage combat, mostly", 1, "skill"),
        ("Airship engines", 2, "skill"),
    ]
    assert (bo.hit_points, bo.traits.luck, bo.skill("Not the face!").level) == (6, 5, 0)
    assert (mara.hit_points, mara.mastery.level, mara.injuries) == (31, 4, ())
    assert mara.skill("Old money") == Skill(name="Old money", level=2, standing="strength")
    assert [gain.text for gain in bo.history] == ["Act break: Luck 4 → 5", "Not the face! 1 → 0"]
    assert not dagny.history and not any(sheet.has_marks for sheet in (bo, cy, mara))
    chronicle = campaign.one(Chronicle)
    assert (chronicle.session, chronicle.in_session, chronicle.day, campaign.one(Session).act) == (1, False, 3, 2)
    assert not [
        sheet for sheet in campaign.all(Sheet) if sheet.role == "extra" or (sheet.damage and not sheet.is_player)
    ]


def test_evening_a(open_app, tmp_path):
    app = open_app(path=prepare(tmp_path / "evening.panfire"))
    for step in (start_the_session, bluff, learn_engines, bribe):
        step(app)
    for step in (roll_initiative, intercept, shoot_mara, late_bennie, drop_a_guard_in_a_tie, both_kick):
        step(app)
    app = crash_in_an_attack(app, open_app, tmp_path)
    for step in (spare_bo, flee_and_surrender, advance):
        step(app)
    app.reopen()
    check_the_file(app.campaign)
