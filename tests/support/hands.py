"""Keys and clicks, sent in at the top of a window as the system sends them.

Qt itself then decides what they reach: a covered button is not pressed, a shortcut may take a key, and focus moves.
"""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from panfire.gui.widgets.tab_order import ancestors

CTRL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier
LONGEST_TYPED = 60  # characters; nobody types more into a test, so they are pasted


def settle():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def click(widget, point=None, send=QTest.mouseClick):
    point = point or widget.rect().center()
    for area in ancestors(widget):
        if isinstance(area, QScrollArea) and area.widget():
            inside = widget.mapTo(area.widget(), point)
            area.ensureVisible(inside.x(), inside.y(), 10, 10)
    window = widget.window()
    spot = widget.mapTo(window, point)
    under = window.childAt(spot) or window
    assert under is widget or widget.isAncestorOf(under), f"{widget.accessibleName()!r} is under {under} at {spot}"
    send(window.windowHandle(), Qt.MouseButton.LeftButton, PLAIN, spot)
    settle()


def double_click(widget, point=None):
    click(widget, point, QTest.mouseDClick)


def click_left_end(widget):
    """Where a tick box is."""
    click(widget, QPoint(8, widget.height() // 2))


def _keyboard():
    widget = QApplication.activePopupWidget() or QApplication.focusWidget() or QApplication.activeWindow()
    return widget.window().windowHandle()


def press(key, modifiers=PLAIN):
    QTest.keyClick(_keyboard(), key, modifiers)
    settle()


def write(text, pace=0):
    """A key for each character, `pace` milliseconds apart."""
    for letter in text:
        if letter == "\n":
            press(Qt.Key.Key_Return)
            continue
        if letter.isascii():
            QTest.sendKeyEvent(QTest.KeyAction.Click, _keyboard(), Qt.Key(ord(letter.upper())), letter, PLAIN)
        else:
            # PySide 6.8's QTest would send only the letter's first byte.
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                QApplication.sendEvent(_keyboard(), QKeyEvent(kind, Qt.Key.Key_unknown, PLAIN, letter))
        if pace:
            QTest.qWait(pace)
    settle()


def paste(text):
    QApplication.clipboard().setText(text)
    press(Qt.Key.Key_V, CTRL)


def replace_text(text, pace=0):
    """In the field that has the keyboard."""
    press(Qt.Key.Key_A, CTRL)
    if not text:
        press(Qt.Key.Key_Backspace)
    elif len(text) > LONGEST_TYPED or "\t" in text:
        paste(text)
    else:
        write(text, pace)


def right_click(widget, point):
    QTest.mouseClick(
        widget.window().windowHandle(), Qt.MouseButton.RightButton, PLAIN, widget.mapTo(widget.window(), point)
    )
    settle()


def drag(widget, start, end):
    window, left = widget.window(), Qt.MouseButton.LeftButton
    QTest.mousePress(window.windowHandle(), left, PLAIN, widget.mapTo(window, start))
    for point in ((start + end) / 2, end):
        QTest.mouseMove(window.windowHandle(), widget.mapTo(window, point))
    QTest.mouseRelease(window.windowHandle(), left, PLAIN, widget.mapTo(window, end))
    settle()
