from panfire.model.core.fight import Encounter, Fight


def test_an_encounter_with_no_foes_starts_no_fight(open_app):
    app = open_app("peril", sample=False)
    app.desk.put("New encounter", Encounter())
    app.go("Combat")
    app.click("Add to the fight")
    app.choose("A saved encounter", "Unnamed encounter")
    assert "Add a foe to the encounter first." in app.text()
    assert not app.campaign.one(Fight).running
