from datetime import datetime, timedelta

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLabel

from panfire.gui.shell.backups import BackupsDialog, choose_backup, dated
from panfire.model.campaign.campaign import Campaign
from panfire.model.storage.backups import list_backups
from tests.support.campaigns import adding, names_in
from tests.support.campaigns import path as path


@pytest.fixture
def show(qtbot):
    def show(path):
        dialog = BackupsDialog(None, path)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return show


def text_of(dialog):
    return "\n".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible())


def test_a_ruined_campaign_is_restored_by_keyboard(path, qtbot, qtmodeltester):
    with Campaign.open(path) as campaign:
        campaign.commit(adding("<b>Bryn"))
    path.write_bytes(b"")
    seen = []

    def choose_the_older():
        dialog = QApplication.activeModalWidget()
        qtmodeltester.check(dialog.chooser.model)
        seen.append(text_of(dialog))
        qtbot.keyClick(dialog.chooser.view, Qt.Key.Key_Down)
        seen.append(text_of(dialog))
        qtbot.keyClick(dialog.chooser.view, Qt.Key.Key_Return)

    QTimer.singleShot(0, choose_the_older)
    assert choose_backup(None, path)
    assert "2 characters. Last change: Add <b>Bryn" in seen[0]
    assert "1 character. Last change: Add Ash" in seen[1]
    assert names_in(path) == ["Ash"]


def test_a_refusal_is_shown_and_the_dialog_stays(path, show, qtbot):
    dialog = show(path)
    with Campaign.open(path):
        dialog.chooser.find_control("Restore").click()
        qtbot.waitUntil(lambda: "open in another Panfire" in text_of(dialog))
    assert dialog.isVisible()


def test_an_unreadable_backup_cannot_be_chosen(path, show):
    list_backups(path)[0].path.write_bytes(b"")
    dialog = show(path)
    assert "is empty" in text_of(dialog)
    assert not dialog.chooser.find_control("Restore").isEnabled()


def test_with_no_backups_it_says_so(tmp_path, show):
    dialog = show(tmp_path / "new.panfire")
    assert "No backups yet" in text_of(dialog)
    assert dialog.chooser.find_control("Restore") is None


def test_dates_read_as_people_say_them():
    evening = datetime.now().replace(hour=19, minute=30, second=5)
    assert dated(evening) == "Today at 19:30:05"
    assert dated(evening - timedelta(days=1)) == "Yesterday at 19:30:05"
    assert dated(datetime(2020, 3, 7, 19, 30)) == "Saturday 7 March 2020 at 19:30:00"
