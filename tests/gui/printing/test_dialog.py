import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QFileDialog

from panfire.gui.printing.choices import Choice, choices
from panfire.gui.printing.picker import Picker
from panfire.gui.widgets import pacer, theme
from panfire.model.core.change import Change
from panfire.model.core.fight import Encounter
from panfire.model.core.tables import RandomTable
from tests.gui.printing.reading import read_pdf
from tests.support.scuffle.system import Scuffler


@pytest.fixture
def pdf(tmp_path, monkeypatch):
    """Where the file dialog says to save. It leaves the extension off."""
    (tmp_path / "pdfs").mkdir()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "pdfs/party"), ""))
    return tmp_path / "pdfs/party.pdf"


def test_what_is_ticked_is_previewed_and_saved(opened, pdf, qtbot):
    user = opened()
    assert "2 of 3 characters" in user.text()
    assert len(user.form.preview.pages) == 2
    ticks = user.form.find_control("What is printed")
    ticks.setCurrentIndex(ticks.model().index(0))
    qtbot.keyClick(ticks, Qt.Key.Key_Space)
    user.choose("Paper", "Letter")
    assert len(user.form.preview.pages) == 1
    user.click("Save PDF…")
    assert [(page.words[0][0], page.size) for page in read_pdf(pdf)] == [("Gus", (612, 792))]
    assert "Saved party.pdf." in user.text()


@pytest.mark.parametrize("x", [15, 150], ids=["the box", "the name"])
def test_a_click_on_a_row_ticks_it(opened, qtbot, x):
    form = opened().form
    ticks = form.find_control("What is printed")
    spot = QPoint(x, ticks.visualRect(ticks.model().index(2)).center().y())
    for ticked in (3, 2):
        qtbot.mouseClick(ticks.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        assert len(form.order.ids) == ticked


def test_the_paper_size_is_remembered(opened):
    for paper in ("Letter", "A4"):
        opened().choose("Paper", paper)
        assert opened().form.find_control("Paper").currentText() == paper


def test_the_preview_is_black_on_white_in_the_dark_theme(opened):
    preview = opened().form.preview
    theme.apply("dark")
    image = preview.viewport().grab(preview.page_rect(0).toRect().adjusted(2, 2, -2, -2)).toImage()
    theme.apply("light")
    assert image.pixelColor(3, 3) == QColor("white")
    assert min(image.pixelColor(x, y).lightness() for x in range(20, 90) for y in range(20, 60)) < 40


def test_a_combatant_that_exists_only_in_the_fight_can_be_printed(opened, campaign):
    extra = campaign.characters(roles=("extra",))[0]
    user = opened("cards", [extra.id])
    assert (user.form.order.ids, len(user.form.preview.pages)) == ((extra.id,), 1)


def test_with_nothing_ticked_it_says_what_to_do(opened):
    user = opened()
    user.click("None")
    assert "Tick the characters that you want." in user.text()
    assert not user.form.find_control("Print…").isEnabled()


def test_the_ready_made_characters_that_are_added_are_those_on_the_pages(opened, campaign):
    user = opened()
    user.choose("Pages", "Ready-made characters")
    shown = [str(page) for page in user.form.preview.pages]
    user.click("Add to the party")
    assert len(campaign.party(Scuffler)) == 8
    assert sorted(str(page) for page in user.form.preview.pages) == sorted(shown)


@pytest.mark.parametrize("way", ["Cancel", "Esc"])
def test_a_long_job_shows_progress_and_can_be_stopped(opened, pdf, qtbot, monkeypatch, way):
    user = opened("pregens")
    monkeypatch.setattr(pacer, "SLICE", -1)
    user.form.find_control("Save PDF…").click()
    while user.form.printing_job.progress == 0:
        QApplication.processEvents()
    assert not user.form.find_control("Pages").isEnabled()
    if way == "Cancel":
        user.click("Cancel")
        assert "Cancelled." in user.text()
    else:
        qtbot.keyClick(user.dialog, Qt.Key.Key_Escape)
        user.form = None
    assert list(pdf.parent.iterdir()) == []


def test_a_file_that_cannot_be_written_is_reported_in_the_dialog(opened, pdf):
    user = opened()
    pdf.parent.rmdir()
    user.click("Save PDF…")
    assert "cannot be written" in user.text()


def test_a_missing_glyph_is_named_before_anything_is_printed(opened, campaign):
    campaign.commit(Change("Add", put=(Scuffler(name="Ivy", notes="\U0002fffd"),)))
    assert "U+2FFFD" in opened().text()


def test_searching_keeps_the_ticks_that_it_hides(qtmodeltester):
    picker = Picker()
    picker.offer([Choice(name, name, True) for name in ("Rat", "Bat", "Ogre")], ["Ogre"])
    qtmodeltester.check(picker)
    picker.narrow("AT")
    picker.tick_shown()
    assert (picker.rowCount(), picker.ticked) == (2, ("Rat", "Bat", "Ogre"))


def test_names_are_sorted_searched_and_matched_as_people_expect(campaign, printed):
    names = ["Élodie O’Neil", "Rat 2", "Rat 10", "Zed"]
    tables = [campaign.all(RandomTable)[0].but(id=name, name=name) for name in names]
    campaign.commit(
        Change("Add", put=(*tables, *(Encounter(name=n) for n in names), *(Scuffler(name=n) for n in names)))
    )
    picker = Picker()
    for kind in ("sheets", "encounter", "table"):
        picker.offer(choices(campaign, kind), [])
        assert [choice.name for choice in picker.rows if choice.name in names] == names
        picker.narrow("o'neil elo")
        assert [choice.name for choice in picker.rows] == names[:1]
    assert [page.words[0][0] for page in printed("--name", "elodie  o'neil")] == ["Élodie"]


def test_a_screen_reader_is_told_which_page_is_in_sight(open_app):
    app = open_app("pancakes")
    app.desk.print_wanted.emit("sheets", [])
    form = QApplication.activeModalWidget().form
    while form.laying_out.running:
        app.settle()
    app.click("Page width")
    form.preview.setFocus()
    app.press(*[Qt.Key.Key_PageDown] * 20)
    assert form.preview.currentIndex().data() == "Page 4 of 4"
    form.window().close()


def test_the_list_ends_with_its_rows_and_no_pages_have_no_zoom(opened, qtbot):
    user = opened()
    ticks = user.form.find_control("What is printed")
    qtbot.waitUntil(lambda: ticks.viewport().height() == 3 * ticks.sizeHintForRow(0))
    user.click("None")
    assert "Nothing to print" in user.text() and "0 pages" not in user.text()
