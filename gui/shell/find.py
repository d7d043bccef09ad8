"""Find: one field, over any screen, that reaches every thing and every command."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QLayout,
    QLineEdit,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)
from shiboken6 import isValid

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live import acts
from panfire.gui.pages.live.card_view import CardView
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, announce
from panfire.gui.widgets.lettering import RIGHT, write
from panfire.gui.widgets.list_model import Index, ListModel
from panfire.gui.widgets.pacer import Pacer
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.gui.widgets.theme import px
from panfire.model.campaign.finding import JOURNAL, Finder, Found
from panfire.model.core.change import Notice
from panfire.model.core.jotting import jot
from panfire.model.core.names import Named
from panfire.model.core.notebook import Pins
from panfire.model.core.tables import RandomTable
from panfire.model.text.acts import is_dice

_COMMAND, _DICE = "command", "dice"
_CARD_AFTER_MS = 90
_AROUND_CARD = 72  # the height of the field, the card's title and the line at the foot
_VERBS = {RandomTable.kind: "Enter rolls · Shift+Enter opens", _DICE: "Enter rolls", _COMMAND: "Enter does it"}
_MOVES = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}
_OWN_KEYS = (*_MOVES, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


def _spoken(found: Found) -> str:
    return ", ".join(filter(None, (found.thing.label, found.thing.noun, found.excerpt)))


class Find(DeskForm):
    margins = (10, 10, 10, 10)
    gap = 8

    def __init__(self, desk: Desk, over: QWidget, commands: Callable[[], list[Command]]) -> None:
        super().__init__(desk)
        self.setParent(over)
        self._over = over
        self._list_commands = commands
        self._commands: dict[str, Command] = {}
        self._before: QWidget | None = None  # what had the keyboard
        self._finder = Finder(desk.campaign)
        self._reading = Pacer(lambda: None, lambda _: self._search(), self)
        self.field = QLineEdit()
        self.field.setAccessibleName("Find")
        things = "a page, a rule" if desk.solo else "a page, a person, a table"
        self.field.setPlaceholderText(f"Find {things} or a command, or roll 2d6")
        self.field.textEdited.connect(self._typed)
        self.field.installEventFilter(self)
        self.results: ListModel[Found] = ListModel(lambda found: found.thing.key, _spoken, self)
        self.list = QListView()
        self.list.setAccessibleName("Found")
        self.list.setModel(self.results)
        self.list.setItemDelegate(_Delegate(self))
        self.list.setUniformItemSizes(True)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(self._clicked)
        self.card = CardView(desk, tallest=290, peeks=False)
        # A card can take longer to lay out than the search, so it waits for a pause in the typing.
        self._resting = QTimer(self, singleShot=True, interval=_CARD_AFTER_MS)
        self._resting.timeout.connect(self.refresh)
        theme.dress(self.list, look="bare")
        theme.dress(self, look="result")  # its edge must stand out from the cards under it
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)  # `_place` sizes it
        self.hide()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)
        over.installEventFilter(self)
        for signal in (desk.record_wanted, desk.character_wanted, desk.page_wanted):
            signal.connect(self.hide)

    @property
    def chosen(self) -> Found | None:
        return self.results.at(self.list.currentIndex())

    def begin(self) -> None:
        """The last words are there to be used again, or typed over."""
        if not self.isVisible():
            self._before = QApplication.focusWidget()
        self._commands = {command.id: command for command in self._list_commands() if not command.why_not}
        self._place()
        self.show()
        self.raise_()
        self.field.setFocus()
        self.field.selectAll()
        self._search()
        self._reading.start(self._finder.reading())

    def end(self) -> None:
        if self._before is not None and isValid(self._before) and self._before.isVisible():
            self._before.setFocus()
        else:
            self._over.setFocus()
        self.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self._reading.cancel()

    def concerns(self, notice: Notice) -> bool:
        return False

    def draw(self, ui: Box) -> None:
        self.after_drawing(self._place)
        ui.add(self.field)
        found = self.chosen
        if found is None:
            ui.label(
                "Nothing found. Try fewer words." if self.field.text().strip() else "Type a few letters.", tone="dim"
            )
            return
        row = ui.row("results", stretch=1, gap=12)
        row.add(self.list, 1)
        side = row.column("preview")
        side.setFixedWidth(self.width() * 2 // 5)
        if found.thing.kind in (_COMMAND, _DICE, JOURNAL):
            side.label(found.thing.label, "heading", wrap=True)
            side.label(found.excerpt, tone="dim", wrap=True)
        else:
            if not self._resting.isActive():
                self.card.show_thing(found.thing, found.heading)
            if self.card.thing == found.thing:
                side.add(self.card)
        side.space()
        side.note(_VERBS.get(found.thing.kind, "Enter opens"))

    def _place(self) -> None:
        """With nothing to list, it is no taller than its field and a line."""
        full = max(px(430), self._over.height() * 3 // 5)
        top, height = px(52), full if self.chosen else self.field.sizeHint().height() + px(20) + 28
        size = QSize(max(px(820), self._over.width() // 2), height).boundedTo(self._over.size() - QSize(40, top + 14))
        self.card.view.limit_height(size.height() - px(_AROUND_CARD) - 44)
        self.setGeometry((self._over.width() - size.width()) // 2, top, size.width(), size.height())

    def _typed(self) -> None:
        self._resting.start()
        self._search()

    def _search(self) -> None:
        text, directory = self.field.text(), self.campaign.links.directory
        commands = [Named(_COMMAND, id, one.text.rstrip("…"), _COMMAND) for id, one in self._commands.items()]
        found = [self._with_keys(one) for one in self._finder.find(text, others=commands)]
        if self.desk.solo:
            found = [one for one in found if one.thing.kind != RandomTable.kind]
        if is_dice(text):
            found.insert(0, Found(0, Named(_DICE, text, f"Roll {text.strip()}", _DICE), "Into the log"))
        if not text.strip():
            pins = self.campaign.one(Pins).pins
            pinned = ((directory.get(pin.kind, pin.id), pin.heading) for pin in pins)
            found = list({thing: Found(0, thing, heading, heading) for thing, heading in pinned if thing}.values())
        if found != self.results.rows or not found:
            self.results.set_rows(found)
            self._choose(0)

    def _with_keys(self, found: Found) -> Found:
        command = self._commands.get(found.thing.id) if found.thing.kind == _COMMAND else None
        keys = QKeySequence.listFromString(command.shortcut) if command and command.shortcut else []
        return found._replace(excerpt=keys[0].toString(QKeySequence.SequenceFormat.NativeText)) if keys else found

    def _choose(self, row: int) -> None:
        self.list.setCurrentIndex(self.results.index(min(max(row, 0), len(self.results.rows) - 1)))
        self.refresh()
        if found := self.chosen:
            announce(self.field, _spoken(found))

    def _clicked(self, index: QModelIndex) -> None:
        self._go(
            self.results.rows[index.row()], bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
        )

    def _go(self, found: Found, only_open: bool) -> None:
        desk, thing = self.desk, found.thing
        self.end()
        if thing.kind == _COMMAND:
            desk.run(thing.id)
        elif thing.kind == _DICE:
            desk.attempt(lambda: acts.log_roll(desk, jot(thing.id, desk.rng)))
        elif only_open:
            desk.open(thing.kind, thing.id, found.heading)
        else:
            desk.attempt(lambda: acts.follow(desk, [thing], found.heading))
        ignore_a_second_enter()

    def _focus_moved(self, old: QWidget | None, new: QWidget | None) -> None:
        if (
            self.isVisible()
            and new
            and new.window() is self.window()
            and new is not self
            and not self.isAncestorOf(new)
        ):
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._over and event.type() == QEvent.Type.Resize:
            self._place()
        if not (watched is self.field and isinstance(event, QKeyEvent) and event.key() in _OWN_KEYS):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            if step := _MOVES.get(Qt.Key(event.key())):
                self._choose(self.list.currentIndex().row() + step)
            elif event.key() == Qt.Key.Key_Escape:
                self.end()
            elif found := self.chosen:
                self._go(found, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        return True


class _Delegate(QStyledItemDelegate):
    def __init__(self, find: Find) -> None:
        super().__init__(find)
        self._find = find

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, px(30))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        found = self._find.results.rows[index.row()]
        painter.save()
        if index == self._find.list.currentIndex():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("sunken"))
            painter.drawRoundedRect(option.rect.adjusted(0, 1, -2, -1), 7, 7)
        room, noun = QRect(option.rect.adjusted(10, 0, -10, 0)), found.thing.noun
        write(painter, QRect(room.topLeft(), QSize(px(72), room.height())), noun[:1].upper() + noun[1:], "small", "dim")
        room.setLeft(room.left() + px(76))
        room.setLeft(room.left() + write(painter, room, found.thing.label, "strong", "text") + 8)
        aside = found.excerpt or found.thing.folder
        write(painter, room, aside, "small", "dim", *([RIGHT] if found.thing.kind == _COMMAND else []))
        painter.restore()
