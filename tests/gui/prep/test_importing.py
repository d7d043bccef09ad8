import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from panfire.gui.prep import exporting
from panfire.gui.prep.importing import import_files, import_text
from panfire.gui.shell import drops
from panfire.model.core.character import Character
from panfire.model.core.tables import RandomTable, table_for
from panfire.model.exchange.export import selection_json
from tests.support.vaults import texts
from tests.support.window import open_app  # noqa: F401


@pytest.fixture
def app(open_app):  # noqa: F811
    return open_app("peril")


@pytest.fixture
def save_as(monkeypatch):
    def choose(path, kind=exporting.EVERYTHING):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), kind))

    return choose


def test_a_pasted_table_is_corrected_given_a_role_and_shown(app, qtmodeltester):
    count = len(app.campaign.all(RandomTable))
    QApplication.clipboard().setText("d4 Cuts\n1. Nick\n2. Gash\n3. Slash\n\nPots\n- Iron\n- Clay")
    app.go("Tables")
    app.click("Paste")
    qtmodeltester.check(app.page.list.rows)
    assert "“Cuts”: No row covers 4." in app.text()
    app.enter("Add a row", "Stab")
    assert "No row covers" not in app.text() and len(app.campaign.all(RandomTable)) == count
    app.choose("Use for", "Cutting Wounds")
    app.page.list.setFocus()
    app.press(Qt.Key.Key_Down, Qt.Key.Key_Space)
    app.click("Import")
    table = table_for(app.campaign, app.desk.system.table_roles()["wounds_cutting"])
    assert [row.text for row in table.rows] == ["Nick", "Gash", "Slash", "Stab"]
    assert len(app.campaign.all(RandomTable)) == count + 1 and app.page.current == table.id


def test_columns_are_split_and_unticked_by_a_click(app):
    import_text(app.desk, "d2\tFen\tHill\n1\tEel\tGoat\n2\tHag\tOgre")
    app.click("A table for each column")
    view = app.page.list
    first = view.visualRect(view.rows.index(0))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(first.left() + 16, first.center().y()))
    app.settle()
    assert [(table.name, table.rows[1].text) for table in app.page.plan.added] == [("Hill", "Ogre")]


def test_an_unreadable_paste_is_put_right_in_place(app):
    import_text(app.desk, "Cuts\n1. Nick\n4-2. Gash")
    assert "Line 3: the range 4–2 runs backwards" in app.text() and not app.find("Import").isEnabled()
    app.type("Text to import", "Cuts\n1. Nick\n2-4. Gash")
    app.click("Import")
    assert app.campaign.get(RandomTable, app.page.current).dice == "1d4"


def test_the_preview_asks_about_a_lone_ac_and_hit_dice(app):
    import_text(app.desk, "Eel: AC 5, HD 2, Att 1 × bite (1d6)")
    assert "assumed to be descending" in app.text() and app.page.plan.npcs[0].armor == 2
    app.choose("A lone AC counts", "up: higher")
    app.type("Stat line", "Eel: AC 5, HD 9, Att 1 × bite (1d6)")
    app.type("Monster's name", "Conger")
    app.desk.rng.seed(1)
    app.click("Roll Hit Dice")
    previewed = app.page.plan.npcs[0].max_defense
    app.click("Import")
    eel = app.character("Conger")
    assert (eel.armor, eel.might, eel.max_defense) == (0, 8, previewed) and previewed != 49


@pytest.mark.parametrize(("answer", "coins"), [("Replace", [777]), ("Keep both", [1, 777])])
def test_a_players_revised_character(app, tmp_path, save_as, qtmodeltester, answer, coins):
    hero = app.campaign.party(Character)[0]
    app.desk.put("Coins", hero.but(coins=777, gm_notes="A spy"))
    save_as(tmp_path / "hero", exporting.FOR_PLAYERS)
    assert exporting.export_characters(app.desk, [hero.id])
    assert "A spy" not in (tmp_path / "hero.json").read_text(encoding="utf-8")
    app.desk.put("Coins", hero.but(coins=1))
    import_files(app.desk, [tmp_path / "hero.json"])
    qtmodeltester.check(app.page.differences)
    assert app.page.differences.rows == [("Coins", "1", "777")] and not app.find("Import").isEnabled()
    assert "is as it was sent out" in app.text()
    app.click(answer)
    app.click("Import")
    assert [c.coins for c in app.campaign.party(Character) if c.name.startswith(hero.name)] == coins


def test_a_returning_sheet_asks_only_about_what_both_changed(app):
    hero = app.campaign.party(Character)[0]
    data = json.loads(selection_json(app.campaign, [hero.id], gm_notes=False))
    data["characters"][0] |= {"coins": 777, "xp": 1, "notes": "<b>Hers</b>"}
    app.desk.put("Meanwhile", hero.but(coins=1, xp=2, player="Di"))
    import_text(app.desk, json.dumps(data))
    assert "→ <b>Hers</b>" in app.text() and "+ Di" in app.text()
    app.click("Take theirs: Coins")
    assert not app.find("Import").isEnabled()
    app.click("Keep mine: XP")
    app.click("Import")
    assert app.character(hero.name) == hero.but(coins=777, xp=2, player="Di", notes="<b>Hers</b>")


def test_what_a_fresh_copy_lacks_is_not_said_to_be_changed_on_both_sides(app):
    hero = app.campaign.party(Character)[0]
    sent = json.loads(selection_json(app.campaign, [hero.id], gm_notes=False))

    def comes_back(**fields):
        import_text(app.desk, json.dumps(sent | {"characters": [sent["characters"][0] | fields]}))

    comes_back(coins=777)
    app.click("Import")
    comes_back(xp=1)
    assert "Back to what was sent out" in app.text() and "Changed on both sides" not in app.text()
    app.click("Take theirs: Coins")
    app.click("Import")
    assert app.character(hero.name) == hero.but(xp=1)


def test_a_whole_campaign_goes_out_and_into_a_new_one(app, open_app, tmp_path, save_as):  # noqa: F811
    save_as(path := tmp_path / "all.json")
    assert exporting.export_campaign(app.desk)
    other = open_app("peril", sample=False)
    import_files(other.desk, [path])
    other.click("Import")
    assert other.campaign.all(Character) == app.campaign.all(Character)
    assert len(json.loads(path.read_bytes())["tables"]) == len(other.campaign.all(RandomTable))


def test_files_that_cannot_be_read_or_written_are_named_in_the_banner(app, tmp_path, save_as):
    assert import_files(app.desk, [tmp_path / "gone.txt"]) is None
    assert "gone.txt cannot be read" in app.window.banner.message
    save_as(app.campaign.path)
    assert not exporting.export_campaign(app.desk)
    assert "a campaign's name" in app.window.banner.message and not app.desk.trouble


def test_a_web_page_gives_a_monster_a_list_made_a_table_and_a_page(app, tmp_path):
    copied = QMimeData()
    copied.setText("lost")
    copied.setHtml(
        "<h1>Mill</h1><p>Two Weir Hags live under it.</p><h2>Smells</h2><ul><li>Tar</li><li>Eel</li></ul>"
        "<h2>Weir Hag</h2><p>AC 5 [14], HD 3, Att 2 × claw (1d4)</p><ul><li><b>Stink:</b> Foes retch.</li></ul>"
    )
    QApplication.clipboard().setMimeData(copied)
    app.go("Tables")
    app.click("Paste")
    assert "44% to Wound" in app.text() and "belongs to nothing" in app.text()
    app.page.list.setFocus()
    app.press(Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Down)
    assert "belongs to nothing" not in app.text()
    app.click("Make it a table")
    app.click("Link monsters' names")
    app.click("Import")
    QApplication.clipboard().clear()
    assert "Two [[Weir Hag]]s live under it.\n\n## Smells\n\n![[Smells]]" in texts(app.campaign)["Mill"]
    assert app.character("Weir Hag").abilities[0].name == "Stink"


def test_a_picture_that_nobody_takes_is_offered_as_a_portrait(app, tmp_path):
    picture = QImage(8, 8, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(path := tmp_path / "face.png"))
    dropped, hero = QMimeData(), app.campaign.party(Character)[0]
    dropped.setUrls([QUrl.fromLocalFile(path)])
    app.go("Tables")
    drops.take(app.window, dropped)
    app.click("Portrait")
    app.choose("Portrait of", hero.name)
    app.click("Import")
    assert app.campaign.picture(portrait := app.character(hero.name).portrait) and portrait != hero.portrait


def test_a_monster_that_looks_right_takes_its_warning_with_it(app):
    import_text(app.desk, "Toad: AC 7 [12], HD 2, bite (1d20)")
    assert "1 warning" in app.text()
    app.click("Looks right")
    assert "1d20 with" not in app.text() and app.page.plan.npcs[0].items


def test_doubtful_monsters_are_gone_through_one_by_one(app):
    stats = "AC 7 [12], HD 2"
    text = f"## Imp\n{stats}\n\n## Wisp\n{stats}, spark (1d4)\n\n## Toad\n{stats}, bite (1d20)"
    import_text(app.desk, f"{text}\n- **Warts:** They are green.")
    assert [item.detail for item in app.page.list.rows.rows] == ["to check", "NPC", "to check"]
    app.type("Add a weapon", "2 forks 1d6\n")
    assert "no damage dice" not in app.text()
    app.click("Next to check")
    assert "It deals 1d20" in app.text()
    app.click("Warts is no ability")
    app.click("Remove bite")
    assert "warning" not in app.text()
    app.click("Import")
    assert [item.name for item in app.character("Imp").items] == ["forks"]
    toad = app.character("Toad")
    assert not toad.items and not toad.abilities and "Warts: They are green." in toad.notes


def test_the_first_monster_is_chosen_in_the_library_while_ctrl_is_still_held(app):
    import_text(app.desk, "Yeti: AC 7 [12], HD 2, bite (1d6)\nAdder: AC 7 [12], HD 1, bite (1d4)")
    window = app.page.window().windowHandle()
    QTest.keyPress(window, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    QTest.keyRelease(window, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert [row.name for row in app.page.npcs.view.chosen] == ["Yeti"]


def test_typing_in_the_preview_is_never_dropped_in_silence(app):
    import_text(app.desk, "Imp: AC 7 [12], HD 2\nWisp: AC 7 [12], HD 1")
    app.type("Stat line", "Imp, with no numbers")
    app.type("Add a weapon", "fork 1d6")
    app.page.list.setFocus()
    app.press(Qt.Key.Key_Down)
    app.type("Add a weapon", "spark 1d4")
    app.click("Import")
    assert "could not be read" in app.text() and app.find("Stat line").toPlainText() == "Imp, with no numbers"
    app.click("Import")
    assert [item.name for name in ("Imp", "Wisp") for item in app.character(name).items] == ["fork", "spark"]


@pytest.mark.parametrize(("page", "brought"), [("Notebook", "1 table and 1 page"), ("Tables", "1 table")])
def test_notes_that_are_pasted_in_the_notebook_are_kept_with_their_table(app, page, brought):
    app.go(page)
    import_text(app.desk, "# The ferry\nIt leaves at dusk, and leaks.\n\nd4 Fares\n1-2 A nun\n3-4 Geese")
    assert app.page.plan.summary == brought


def test_a_monster_that_ran_into_another_is_split_off_and_corrections_stay(app):
    import_text(app.desk, "Imp: AC 7 [12], HD 2\nWisp: AC 7 [12], HD 1, spark (1d4)")
    app.enter("Add a weapon", "fork 1d6")
    app.find("Stat line").appendPlainText("\nHeron: AC 9 [10], HD 2, beak (1d8)")
    app.click("Import")
    app.click("Split into 2 monsters")
    assert "Heron" not in app.find("Stat line").toPlainText()
    app.click("Import")
    assert [item.name for name in ("Imp", "Heron") for item in app.character(name).items] == ["fork", "beak"]


def test_a_short_table_is_as_tall_as_its_rows_and_its_source_has_the_rest(app):
    import_text(app.desk, "d2 Fares\n1. A nun\n2. Geese")
    app.settle()
    view = app.page.editor.view
    short = view.height()
    assert short < app.page.height() / 3 and "1. A nun\n2. Geese" in app.text()
    app.enter("Add a row", "Drovers")
    assert view.height() > short and not view.verticalScrollBar().maximum()


def test_a_pasted_title_comes_back_when_the_page_is_given_another_name(app):
    import_text(app.desk, "# The ferry\nIt leaves at dusk, and leaks.")
    assert app.page.plan.added[0].text == "It leaves at dusk, and leaks.\n"
    app.enter("Page's name", "Crossing")
    assert app.page.plan.added[0].text.startswith("# The ferry\n")
