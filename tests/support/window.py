"""Works the real window with real keys and clicks. Controls are found by accessible name among what is visible."""

from functools import cache
from itertools import product

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QCheckBox,
    QFrame,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from panfire.gui.party.grid import PartyGrid
from panfire.gui.party.grid_cells import menu_spot
from panfire.gui.party.grid_model import FIRST_FIGURE
from panfire.gui.shell.main_window import MainWindow
from panfire.gui.widgets import theme
from panfire.gui.widgets.background import Background
from panfire.gui.widgets.cards import CardList
from panfire.gui.widgets.die_field import DieField
from panfire.gui.widgets.typed import typing
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.character import Character
from panfire.model.core.fight import on_stage
from tests.support import hands


class App:
    def __init__(self, path=None):
        self.path = path
        self.pace = 0  # milliseconds between typed keys
        self._start()

    def _start(self):
        self.window = MainWindow()
        self.window.resize(1280, 680)
        if self.path:
            assert self.window.files.open(self.path), self.window.banner.message
        self.window.show()
        self.window.activateWindow()
        self.settle()

    def close(self):
        if self.window.desk:
            typing.flush()
            self.campaign.held.clear()
            self.desk.drafts.refused.clear()
        self.window.close()
        self.window.deleteLater()
        self.settle()

    def reopen(self):
        """Quit, and start again on the same file."""
        self.path = self.campaign.path
        self.close()
        self._start()

    @property
    def desk(self):
        return self.window.desk

    @property
    def campaign(self):
        return self.desk.campaign

    @property
    def page(self):
        """The page or task in front."""
        return self.window.workspace.current

    def character(self, name):
        ids = [c.id for c in on_stage(self.campaign, Character) if name in (c.name, c.name.partition(" ")[0])]
        ids += [row.id for row in self.campaign.characters(name) if row.name == name]
        assert ids, f"Nobody is called {name!r}"
        return self.campaign.get(Character, ids[0])

    def settle(self):
        QApplication.processEvents()
        for reading in self.window.findChildren(Background):
            reading.finish()
        # A drop-down resizes itself on a timer of Qt's, and the layout that puts it back must not be left waiting.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    # Looking

    def visible(self, kind=QWidget):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def names(self):
        return [w.accessibleName() for w in self.visible() if w.accessibleName() and not isinstance(w, QLabel)]

    def find(self, name, kind=QWidget, nth=0):
        """Of several with one name, the page's come first, top to bottom and left to right."""
        self.settle()
        found = [w for w in self.visible(kind) if w.accessibleName() == name and not isinstance(w, QLabel)]
        assert len(found) > nth, f"No control {name!r} among {self.names()}"
        self.settle()
        page = self.window.workspace and self.page

        def place(widget):
            point = widget.mapToGlobal(widget.rect().topLeft())
            return not (page and page.isAncestorOf(widget)), point.y(), point.x()

        return sorted(found, key=place)[nth]

    def text(self):
        """Everything that can be read in the window, a line for each label, button, field and row."""
        lines = []
        for widget in self.visible():
            if isinstance(widget, QLabel):
                lines.append(widget.accessibleName() or widget.text())
            elif isinstance(widget, QAbstractButton):
                lines.append(widget.text().replace("&&", "&"))
            elif isinstance(widget, QLineEdit):
                lines.append(widget.text())
            elif isinstance(widget, QPlainTextEdit | QTextEdit):
                lines.append(widget.toPlainText())
            elif isinstance(widget, PartyGrid):
                cells = product(range(widget.grid.rowCount()), range(widget.grid.columnCount()))
                lines += dict.fromkeys(widget.grid.index(*cell).data() for cell in cells)
            elif isinstance(widget, QAbstractItemView) and widget.model():
                lines += [str(widget.model().index(row, 0).data()) for row in range(widget.model().rowCount())]
        return "\n".join(filter(None, lines))

    def shot(self, path):
        for _ in range(8):  # each round lays out one more level
            self.settle()
        assert self.window.grab().save(str(path))

    # Doing

    def go(self, page):
        self.click(f"{page} page")

    def click(self, name, nth=0):
        button = self.find(name, QAbstractButton, nth)
        assert button.isEnabled(), f"{name!r} is unavailable: {button.accessibleDescription()}"
        self._click(button)

    def type(self, name, text, nth=0):
        """Replace a field's text, and let the half second pass in which it is saved."""
        self._fill(self.find(name, nth=nth), text)
        typing.flush()
        self.settle()

    def enter(self, name, text, nth=0):
        """Replace a field's text, and press Enter."""
        self._enter(self.find(name, nth=nth), text)

    def die(self, label, face):
        """Type a face into the first empty die whose label holds this text, or else into the first such die."""
        self.settle()
        dice = [die for die in self.visible(DieField) if label in die.accessibleName()]
        assert dice, f"No die {label!r} among {[die.accessibleName() for die in self.visible(DieField)]}"
        order = {id(stop): at for at, stop in enumerate(self.page.tab_stops())}
        self._enter(min(dice, key=lambda die: (die.die.face is not None, order.get(id(die), 0))), str(face))

    def set(self, name, number, nth=0):
        """A stepper or a row of pips."""
        control = self.find(name, nth=nth)
        if isinstance(control, QAbstractSlider):
            control.setFocus()
            self.press(str(number))
        else:
            self._fill(control, str(number))
            self.press(Qt.Key.Key_Tab)

    def choose(self, name, text, nth=0):
        """The line of a drop-down that is this text, or else the first that holds it."""
        choice = self.find(name, nth=nth)
        at = _best(text, [choice.itemText(index) for index in range(choice.count())])
        self._click(choice)
        # By key, since Qt ignores a click that comes this soon after the list has opened.
        self.press(Qt.Key.Key_Home, *[Qt.Key.Key_Down] * at, Qt.Key.Key_Return)
        self._come_back()

    def menu(self, title, text):
        bar = self.window.menuBar()
        menu = next(menu for name, menu in self.window.menus.menus.items() if name.replace("&", "") == title)
        self.settle()
        hands.click(bar, bar.actionGeometry(menu.menuAction()).center())
        self._trigger(menu, text)

    def pick(self, name, text, nth=0):
        """A line of a button's menu."""
        button = self.find(name, QAbstractButton, nth)
        assert button.isEnabled(), f"{name!r} is unavailable: {button.accessibleDescription()}"
        failures = []

        def choose():
            try:
                self._trigger(menu, text)
            except AssertionError as failure:
                failures.append(failure)

        # The click returns only once the menu has closed.
        menu = button.menu()
        menu.aboutToShow.connect(lambda: QTimer.singleShot(0, choose), Qt.ConnectionType.SingleShotConnection)
        self._click(button)
        self._come_back()
        if failures:
            raise failures[0]

    def target(self, name):
        """Click a character's card: in the turn order it picks the target, and in the party it opens the sheet."""
        self.settle()
        if self.visible(PartyGrid):
            self.cell(name, "Who")
            return
        cards, place, _ = self._card(name)
        hands.click(cards.viewport(), place.center())

    def cell(self, name, heading, line=0):
        """Click in the party's grid, on a member's first or second line."""
        grid, index = self._cell(name, heading, line)
        hands.click(grid.viewport(), grid.visualRect(index).center())

    def tag(self, name, text):
        """Click a member's Skill, Trait or condition in the party's grid."""
        grid, index = self._cell(name, "", 1)
        at = _best(text, [tag.text for tag in grid.grid.member(index).tags] + ["+ Condition"])
        hands.click(grid.viewport(), grid.place_of(index, at).center())

    def heading(self, title):
        grid, index = self._cell("", title, 0)
        header = grid.horizontalHeader()
        hands.click(header.viewport(), QPoint(grid.visualRect(index).center().x(), header.height() // 2))

    def _cell(self, name, heading, line):
        grid = self.find("Party", PartyGrid)
        titles = [grid.grid.headerData(at, Qt.Orientation.Horizontal) for at in range(grid.grid.columnCount())]
        row = 2 * _best(name, [member.name for member in grid.grid.members]) + line
        index = grid.grid.index(row, titles.index(heading) if heading else FIRST_FIGURE)
        grid.scrollTo(index)
        return grid, index

    def card_menu(self, name, text):
        self.settle()
        if self.visible(PartyGrid):
            grid, index = self._cell(name, "Who", 0)
            hands.click(grid.viewport(), menu_spot(grid.visualRect(index)).center())
            self._trigger(self.page.glance.menu, text)
            return
        cards, place, is_pip = self._card(name)
        if is_pip:
            hands.right_click(cards.viewport(), place.center())
        else:
            hands.click(cards.viewport(), cards.menu_spot(place).center())
        self._trigger(cards.menu, text)

    def press(self, *keys):
        """Keys to whatever has the focus: text to type, a Qt.Key, or a (Qt.Key, modifier) pair."""
        for key in keys:
            if isinstance(key, str):
                hands.write(key, self.pace)
            else:
                hands.press(*(key if isinstance(key, tuple) else (key,)))
        self.settle()

    def _click(self, control):
        self._come_back()
        (hands.click_left_end if isinstance(control, QCheckBox) else hands.click)(control)
        self.settle()

    def _card(self, name):
        self.settle()
        cards = self.visible(CardList)[0]
        rows = list(enumerate(cards.cards.rows))
        rows += [(at, member) for at, row in rows for member in getattr(row, "members", ())]
        at, found = rows[_best(name, [row.name for _, row in rows])]
        cards.scrollTo(cards.cards.index(at))
        if found is not cards.cards.rows[at]:
            return cards, cards.place_of(found.id), True
        place = cards.visualRect(cards.cards.index(at))
        # A group's pips are in its middle, and its name above them.
        place.setHeight(min(place.height(), 44) if getattr(found, "members", ()) else place.height())
        return cards, place, False

    def _fill(self, field, text):
        assert field.isEnabled(), f"{field.accessibleName()!r} is unavailable: {field.accessibleDescription()}"
        self._click(field)
        hands.replace_text(text, self.pace)

    def _enter(self, field, text):
        self._fill(field, text)
        self.press(Qt.Key.Key_Return)

    def _trigger(self, menu, text):
        assert menu.isVisible(), f"The menu with {text!r} did not open"
        try:
            action = menu.actions()[_best(text, [action.text().replace("&&", "&") for action in menu.actions()])]
            assert action.isEnabled(), f"{text!r} is unavailable: {action.toolTip()}"
        except AssertionError:
            menu.close()
            self._come_back()
            raise
        menu.setActiveAction(action)
        hands.press(Qt.Key.Key_Return)
        self._come_back()

    def _come_back(self):
        """A window manager gives the keyboard back when a popup closes, and the offscreen platform has none."""
        self.settle()
        if not QApplication.activeModalWidget() and isinstance(QApplication.activeWindow(), QMenu | QFrame | None):
            self.window.activateWindow()
        self.settle()


def _best(text, texts):
    found = [at for at, each in enumerate(texts) if each == text] + [
        at for at, each in enumerate(texts) if text in each
    ]
    assert found, f"No {text!r} among {texts}"
    return found[0]


@pytest.fixture(scope="session")
def new_campaign(tmp_path_factory):
    """The bytes of a new campaign's file. Making one takes longer than most tests do."""

    @cache
    def made(system_key, sample):
        path = tmp_path_factory.mktemp("new") / f"{system_key}-1.panfire"
        Campaign.create(path, system_key, sample=sample).close()
        return path.read_bytes()

    return made


@pytest.fixture
def open_app(qtbot, tmp_path, new_campaign, monkeypatch):
    """Opens a window on a new campaign of a game, on an existing `path`, or with neither on the start page."""
    monkeypatch.setattr("panfire.gui.widgets.die_field._BOUNCE_MS", 0)  # tests type faster than any hand slips
    apps = []

    def opened(system_key=None, sample=True, path=None):
        if system_key and path is None:
            path = tmp_path / f"{system_key}-{len(apps) + 1}.panfire"
            if apps:  # a second campaign must not share the first one's ids
                Campaign.create(path, system_key, sample=sample).close()
            else:
                path.write_bytes(new_campaign(system_key, sample))
        apps.append(App(path))
        return apps[-1]

    yield opened
    for app in apps:
        app.close()
    theme.apply(theme.current.mode)  # the usual text size again. With a window open, that takes a second
