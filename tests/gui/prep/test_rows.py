import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from panfire.gui.widgets.cards import text_width
from panfire.gui.widgets.rows import in_whole_parts
from tests.support.scuffle.system import Scuffler


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Defense 16 · Might 2 · Armor 0", {"Defense…", "Defense 16 · …", "Defense 16 · Might 2 · …"}),
        ("Owlbear, 2 × Eel (hidden, ally)", {"Owlbear…", "Owlbear, 2 × Eel…"}),
    ],
)
def test_at_any_width_a_row_drops_whole_parts(app, text, shown):
    widths = range(text_width("Defense 16 · …", "small"), text_width(text, "small") + 1)
    assert {text} < {in_whole_parts(text, width) for width in widths} <= {text, *shown}


def test_only_a_row_that_is_cut_short_has_a_tooltip(app, monkeypatch):
    tips = []
    monkeypatch.setattr(QToolTip, "showText", lambda _, text, *__: tips.append(text))
    app.desk.put("Stock", Scuffler(name="<b>Zed</b> " + "the long " * 12 + "last", role="npc"))
    app.go("Library")
    view = app.find("NPCs", type(app.page.npcs.view))
    view.grab()
    for at in range(2):
        spot = view.visualRect(view.rows.index(at)).center()
        QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, spot, QPoint()))
    nothing, whole = sorted(tips)
    assert not nothing and "&lt;b&gt;Zed" in whole and "long last" in whole


def test_a_short_list_ends_with_its_rows_and_a_blurb_wraps(open_app):
    app = open_app("pancakes", sample=False)
    app.go("Library")
    app.click("Packs")
    view = app.find("Packs", type(app.page.npcs.view))
    heights = [view.sizeHintForRow(at) for at in range(4)]
    assert view.viewport().height() == sum(heights) and not view.verticalScrollBar().maximum()
    assert min(heights) > 50
