"""Maps, and what the players are shown."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage

from panfire.gui.pages.portraits import set_portrait
from panfire.model.core import public, roster
from panfire.model.core.change import Change
from panfire.model.core.log import LogEntry
from panfire.model.core.notebook import NamedPicture
from panfire.model.peril.state import Scene
from panfire.model.text.pages import add_pictures
from tests.support import hands, live, notebook

ROOMS = (
    "![[barrow.png]]\n\n## 1. Door\n> [!read] A slab, ajar.\nDangers: (a pit)\n\n"
    + "Salt.\n\n" * 40
    + "## 2. Hall\nDangers: urns, (noise)\n"
)


@pytest.fixture
def app(open_app, plan):
    app = open_app("peril", sample=False)
    app.desk.commit(add_pictures(app.campaign.links.directory, [("barrow", plan.read_bytes())], "")[0])
    notebook.write(app, "Barrow", ROOMS)
    return app


def spot(app, across, down):
    place = app.find("Picture").place()
    return place.topLeft() + QPoint(int(place.width() * across), int(place.height() * down))


def on_the_tv(app):
    """The colours that the players' window has been given."""
    view = app.window.workspace.player_view
    app.window.activateWindow()
    app.settle()
    image = view.showcase.image
    assert view.showcase.isVisible() and not view.stage.isVisible()
    pixels = {image.pixel(x, y) for x in range(image.width()) for y in range(0, image.height(), 7)}
    return {name for name in ("red", "blue") if QColor(name).rgb() in pixels}


def the_map(app):
    return app.campaign.all(NamedPicture)[0]


def test_only_what_is_revealed_reaches_the_players_window(app):
    live.click(app, "Open barrow.png")
    app.click("Reveal")
    hands.drag(app.find("Picture"), spot(app, 0.1, 0.2), spot(app, 0.45, 0.8))
    app.click("Show the players")
    assert on_the_tv(app) == {"red"}
    hands.drag(app.find("Picture"), spot(app, 0.9, 0.8), spot(app, 0.6, 0.2))
    assert on_the_tv(app) == {"red", "blue"}
    app.click("Hide")
    hands.drag(app.find("Picture"), spot(app, 0.02, 0.02), spot(app, 0.55, 0.98))
    assert on_the_tv(app) == {"blue"}
    app.pick("More for this picture", "Hide all")
    assert on_the_tv(app) == set()
    app.click("Undo")
    app.reopen()
    app.click("Player view")
    assert on_the_tv(app) == {"blue"}


def test_a_new_pin_finds_its_heading_and_a_click_on_it_opens_the_room(app):
    live.click(app, "Open barrow.png")
    app.click("Pins")
    for across in (0.25, 0.6):
        hands.click(app.find("Picture"), spot(app, across, 0.5))
    hands.drag(app.find("Picture"), spot(app, 0.6, 0.5), spot(app, 0.75, 0.5))
    assert [(pin.label, pin.link, round(pin.x, 2)) for pin in the_map(app).pins] == [
        ("1", "[[Barrow#1. Door]]", 0.25),
        ("2", "[[Barrow#2. Hall]]", 0.75),
    ]
    app.press(Qt.Key.Key_Escape, Qt.Key.Key_Escape)
    app.type("Page’s name", "Grave")
    live.click(app, "Open barrow.png", across=0.75)
    reader = app.find("Page")
    assert reader.viewport().rect().contains(reader.place_of(reader.spots[-1]))
    live.click(app, "Set the scene: urns")
    assert [danger.name for danger in app.campaign.one(Scene).dangers] == ["urns", "noise"]


def test_letters_typed_after_a_click_label_the_new_pin(app):
    live.click(app, "Open barrow.png")
    app.click("Pins")
    hands.click(app.find("Picture"), spot(app, 0.25, 0.5))
    app.press("B2", Qt.Key.Key_Return)
    assert [pin.label for pin in the_map(app).pins] == ["B2"]


def test_a_map_is_zoomed_pinned_and_revealed_by_keyboard(app):
    live.click(app, "Open barrow.png")
    app.click("Pins")
    app.find("Picture").setFocus()
    app.press("+++", *[Qt.Key.Key_Left] * 40, Qt.Key.Key_Return)
    assert the_map(app).pins[0].x < 0.25
    app.click("Reveal")
    app.press(Qt.Key.Key_Return)
    [patch] = the_map(app).patches
    assert patch.left == 0 and 0.2 < patch.right < 0.5


def test_a_passage_and_a_portrait_are_shown_and_taken_down_from_any_screen(app, plan):
    live.click(app, "Show: A slab")
    assert on_the_tv(app) == set() and app.window.workspace.player_view.showcase.words == "A slab, ajar."
    app.menu("Edit", "Random character")
    app.go("Party")
    hero = app.page.list.cards.rows[0]
    set_portrait(app.desk, hero.id, plan)
    app.card_menu(hero.name, "Show the portrait")
    view = app.window.workspace.player_view
    assert not view.showcase.words and view.showcase.image.pixelColor(5, 5).red() > 240
    app.click("Take down")
    assert view.stage.isVisible() and not view.showcase.isVisible() and "Take down" not in app.names()


def test_each_page_shows_its_own_picture(app, tmp_path):
    letter = QImage(40, 40, QImage.Format.Format_RGB32)
    letter.fill(QColor("lime"))
    letter.save(str(tmp_path / "letter.png"))
    app.desk.commit(
        add_pictures(app.campaign.links.directory, [("letter", (tmp_path / "letter.png").read_bytes())], "")[0]
    )
    notebook.write(app, "Post", "![[letter.png]]")
    reader = app.find("Page")
    assert reader.viewport().grab().toImage().pixelColor(reader.place_of(reader.spots[0]).center()) == QColor("lime")


def test_between_fights_the_players_see_no_old_rolls(open_app):
    app = open_app("peril")
    app.desk.commit(Change("Blow", log=(LogEntry(lines=(), public="Ash hits."),)))
    app.desk.edit("End", lambda edit: roster.end(edit, app.desk.system))
    app.desk.commit(Change("Check", log=(LogEntry(lines=(), public="Ash climbs."),)))
    assert public.scene(app.campaign, app.desk.system, app.campaign.log()).latest == ("Ash climbs.",)
