import pytest

from panfire.model.pancakes import creation
from panfire.model.pancakes.sheet import TRAITS, Sheet
from panfire.model.pancakes.system import SYSTEM


@pytest.fixture
def app(open_app):
    app = open_app("pancakes", sample=False)
    app.desk.put("New character", SYSTEM.draft().but(id="new"))
    app.desk.open_character("new")
    return app


def draft(app):
    return app.campaign.get(Sheet, "new")


def test_building_by_hand_across_a_restart(app):
    app.type("Name", "<b>Mara</b> & co")
    for trait in TRAITS:
        app.set(trait.title(), 2 if trait in ("aim", "luck") else 3)
    app.enter("Add a Skill", "Sailing")
    app.enter("Add a Skill", "sailing")
    assert "“sailing” is already on the sheet." in app.text()
    app.enter("Add a Skill", "Knots")
    app.click("Skill 1 is the Strength")
    app.set("Skill 1 level", 3)
    assert "One point is unspent. Raise a Trait or a Skill." in app.text()
    assert not app.find("Finish character").isEnabled()
    app.click("Keep as draft")
    app.reopen()
    app.desk.open_character("new")
    app.set("Skill 2 level", 2)
    app.enter("Add stuff", "Cutlass (WM 1, HD 5)")
    app.choose("Add from the tables", "Kevlar")
    app.enter("Add stuff", "buckler")
    app.set("Item 1 WM", 2)
    app.click("Finish character")
    sheet = draft(app)
    assert (sheet.status, sheet.name, sheet.hit_points, sheet.bennies) == ("active", "<b>Mara</b> & co", 44, 2)
    assert [item.text for item in sheet.gear] == ["Cutlass (WM 2, HD 5)", "Kevlar (AM 6, torso)", "Buckler (AM 2)"]
    assert "Roll Aim" in app.names()


def test_rolling_the_rest_is_one_step(app):
    app.set("Luck", 8)
    app.click("Roll the rest")
    assert not creation.problems(draft(app)) and draft(app).traits.luck >= 8
    app.click("Undo")
    assert (draft(app).skills, draft(app).traits.luck) == ((), 8)


def test_a_veteran_goes_past_the_limits(app):
    app.type("Name", "Old Tom")
    app.click("Copy a veteran from paper")
    app.set("Aim", 12)
    for number in range(9):
        app.enter("Add a Skill", f"Trick {number}, {number + 1}")
    app.choose("Skill 1 standing", "Mastery")
    app.choose("Skill 9 standing", "Mastery")
    app.set("Skill 9 level", 13)
    app.click("Finish character")
    sheet = draft(app)
    assert (sheet.status, sheet.traits.aim, sheet.mastery.name, sheet.mastery.level) == ("active", 12, "Trick 8", 13)
    assert (sheet.skills[3].name, sheet.skills[3].level) == ("Trick 3", 4)
