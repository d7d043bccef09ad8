import pytest
from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest

from panfire.gui.combat.stage import shortened
from panfire.gui.combat.stage_cards import spread
from panfire.gui.combat.stage_text import opening
from panfire.model.core import groups, journal, roster
from panfire.model.core.change import Change
from panfire.model.core.fight import Fight
from panfire.model.core.log import line
from panfire.model.core.public import Figure, Member
from panfire.model.core.system import Badge, Gauge


def open_view(app):
    app.click("Player view")
    return app.window.workspace.player_view


def test_it_follows_the_fight_and_undo(app):
    stage = open_view(app).stage
    assert "Dot, has the turn, Puff 10 of 10" in stage.accessibleDescription()
    foe = app.character("Bouncer 1")
    app.desk.edit("Shove", lambda edit: (edit.put(foe.but(lost=7)), edit.log(line("for 7"), public="A shove!")))
    app.desk.commit(Change("Notes", log=journal.note("Private").log * 50))
    assert "Bouncer 1, Bloodied\nBouncer 2, Unharmed\nA shove!" in stage.accessibleDescription()
    for _ in range(2):
        app.click("Undo")
    assert stage.accessibleDescription().endswith("Bouncer 1, Unharmed\nBouncer 2, Unharmed")


def test_not_a_pixel_tells_of_a_hidden_foe_or_its_turn(app):
    view, system = open_view(app), app.desk.system
    before = view.grab().toImage()
    app.desk.edit("Lurk", lambda edit: roster.add(edit, system, [(system.foes()[0], 1, True)]))
    lurker = app.campaign.one(Fight).ids[-1]
    app.desk.edit("First", lambda edit: (roster.move(edit, lurker, 0), roster.give_turn(edit, lurker)))
    assert view.grab().toImage() == before
    app.desk.edit("Reveal", lambda edit: roster.set_hidden(edit, lurker, False))
    assert view.grab().toImage() != before


def test_in_a_huge_fight_the_turn_stays_on_screen(app):
    view, system = open_view(app), app.desk.system
    app.desk.edit("Mob", lambda edit: roster.add(edit, system, [(system.foes()[0], 60, False)]))
    app.desk.edit("Split", lambda edit: groups.split(edit, edit.one(Fight).ids, each=True))
    pictures = []
    for id in app.campaign.one(Fight).ids[-2:]:
        app.desk.edit("Turn", lambda edit, id=id: roster.give_turn(edit, id))
        pictures.append(view.grab().toImage())
    assert pictures[0] != pictures[1]


def test_a_name_that_is_cut_short_keeps_its_number(qapp):
    metrics = QFontMetrics(qapp.font())
    name = shortened("Warden of the Nine Marshes 12", metrics, 100)
    assert name.endswith("… 12") and metrics.horizontalAdvance(name) <= 100
    assert shortened("Imp 2", metrics, 100) == "Imp 2"


def test_full_screen_comes_and_goes_by_key(empty_app):
    view = open_view(empty_app)
    view.activateWindow()  # as a click on it does
    empty_app.settle()
    QTest.keyClick(view, Qt.Key.Key_F11)
    assert view.isFullScreen()
    QTest.keyClick(view, Qt.Key.Key_Escape)
    assert not view.isFullScreen()


@pytest.mark.parametrize("name", ["Guard", "Her Radiance the Baroness Orlova of the Nine Marshes", "W" * 120])
def test_nine_rows_fit_one_screen_with_whole_names(qapp, name):
    guards = tuple(Member(f"Guard {at}", str(at), Badge("Unharmed"), True, False) for at in range(1, 9))
    hero = Figure("Cy Marrow", (Badge("Hurt −1", "bad"), Badge("Grappled −2 · 2 rounds", "warning")), Gauge(17, 44))
    group, foe = Figure("Guards", (Badge("8 of 8 up"),), members=guards), Figure(name, (Badge("Unharmed"),))
    room = QSizeF(1208, 493)
    found = spread([hero, foe, hero, group, foe, hero, foe, group, hero], room, 3)
    assert found.zoom >= (0.9 if name == "Guard" else 0.65) and found.cards[1][1].name.text == name
    assert all((place.y() + card.height) * found.zoom <= room.height() for place, card in found.cards)


def test_a_small_fight_is_one_column(qapp):
    hero, foe = Figure("Cy Marrow", (Badge("Armor 1"),), Gauge(17, 44)), Figure("Owlbear", (Badge("Unharmed"),))
    found = spread([hero, hero, hero, foe, foe], QSizeF(1208, 493), 3)
    assert {place.x() for place, _ in found.cards} == {0} and found.zoom >= 1


def test_a_long_result_ends_in_an_ellipsis_inside_its_room(qapp):
    words = opening("Guard 1 hits Bo Tanner for 13. " * 12, (36, 27), "strong", 500, 108)
    assert words.text.endswith("…") and words.height <= 108 and words.font.pixelSize() == 27
