"""Reading and clicking the rows of a list in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView


def rows(app, name):
    model = app.find(name, QAbstractItemView).model()
    return [model.index(at, 0).data() for at in range(model.rowCount())]


def click_row(app, name, text, modifier=Qt.KeyboardModifier.NoModifier):
    view = app.find(name, QAbstractItemView)
    index = view.model().index(rows(app, name).index(text), 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, view.visualRect(index).center())
    app.settle()
