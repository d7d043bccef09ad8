"""The party's grid, with the roll that it began beneath it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from panfire.gui.pages.character_menu import character_commands
from panfire.gui.pages.conditions import add_condition, draw_condition_entry, ending_command, ending_commands
from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.loot_offer import draw_loot
from panfire.gui.pages.panel import ActionPanel
from panfire.gui.pages.portraits import thumbnail
from panfire.gui.pages.spare import is_tall, is_written_in
from panfire.gui.party.grid import PartyGrid
from panfire.gui.party.grid_cells import NEW_CONDITION
from panfire.gui.party.grid_model import GridModel
from panfire.gui.party.particulars import MOST_CARDS, Particulars
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box, wanted_height
from panfire.gui.widgets.container import move_aside
from panfire.gui.widgets.controls import Command, fill_menu
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.model.core.action import Action
from panfire.model.core.character import Character
from panfire.model.core.overview import Figure, Member, Tag, member, typed_over

_AT_FIRST = 40  # members, until more are asked for


class AtAGlance(DeskForm):
    gap = 8

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.overview = desk.game.overview()
        self.retired = False  # they are listed, in place of the party
        self._shown = _AT_FIRST
        self._naming_condition = ""  # whose condition is being typed
        self._panel: ActionPanel[Any, Any] | None = None
        self._particulars = self._cards()
        self._under_roll: Particulars | None = None
        self._strip: Box | None = None  # what stands above the grid
        self._shows_roll = False
        self.menu = QMenu(self)
        self.grid = PartyGrid(
            GridModel(desk.system.gauge_name, self.overview.headings, self._typed, self),
            lambda one: thumbnail(self.campaign, one.portrait, one.name),
        )
        self.grid.chosen.connect(desk.open_character)
        self.grid.rolled.connect(self._roll)
        self.grid.tagged.connect(self._tag)
        self.grid.menu_wanted.connect(lambda id, point: self._pop_up(self._commands(id), point))
        desk.pending_changed.connect(self._follow_roll)
        self._fitting = QTimer(self, singleShot=True, interval=0)
        self._fitting.timeout.connect(self._fit_roll)
        self._root.installEventFilter(self)
        cast("QApplication", QApplication.instance()).focusChanged.connect(self._follow_keyboard)

    def _cards(self) -> Particulars:
        cards = Particulars(self.desk, lambda: self.characters(MOST_CARDS + 1))
        cards.setParent(self)
        cards.hide()
        return cards

    def _follow_roll(self) -> None:
        """A roll with no dice down is dropped without any change to the campaign."""
        if self._shows_roll and self.waiting is None:
            self.refresh()

    @property
    def waiting(self) -> Action | None:
        kind = self.overview.roll_type
        return self.campaign.pending(kind) if kind else None

    @property
    def panel(self) -> ActionPanel[Any, Any]:
        if self._panel is None:
            kind = next(one for one in self.desk.game.panels() if one.action_type is self.overview.roll_type)
            self._panel = kind(self.desk)
            self._panel.settled.connect(self.grid.setFocus)
            self._panel.settled.connect(self.forget_remark)
        return self._panel

    def characters(self, limit: int) -> list[Character]:
        retired = self.retired and bool(self.campaign.characters("", ("player",), ("retired",), limit=1))
        statuses = ("retired",) if retired else ("draft", "active")
        rows = self.campaign.characters("", ("player",), statuses, 0, limit)
        players = [found for row in rows if (found := self.campaign.find(Character, row.id))]
        return players if retired else [*players, *self.campaign.companions(Character)]

    def draw(self, ui: Box) -> None:
        world, waiting = self.campaign, self.waiting
        self._shows_roll = waiting is not None
        characters = self.characters(self._shown + 1)
        members = [member(world, self.desk.system, self.overview, one) for one in characters[: self._shown]]
        self.grid.grid.show(members, self.overview.in_use(world, waiting) if waiting else {})
        self._strip = ui.column("strip")
        self.desk.game.draw_party(self.desk, self._strip)
        draw_loot(self.desk, self._strip)
        ui.add(self.grid, 1_000)
        if len(characters) > self._shown:
            ui.button("Show more of the party", partial(setattr, self, "_shown", 2 * self._shown), "quiet")
        if bearer := world.find(Character, self._naming_condition) if self._naming_condition else None:
            box = ui.column("question", gap=4)
            box.label(f"A condition for {bearer.label}", "small", "dim")
            line = draw_condition_entry(box, self.desk, partial(self._add_condition, bearer.id))
            line.button("", self.stop_asking, "quiet", icon="x", name="Never mind")
        if waiting:
            ui.add(self.panel, 1)
        else:
            ui.note(self.overview.hint)
            ui.add(self._particulars, 1)
        self.after_drawing(self._fit_roll)

    def _fit_roll(self) -> None:
        """The roll has its height first, and the grid what is left. The strip folds if that is not even one member."""
        if (strip := self._strip) is None:
            return
        folded, grid_height = False, theme.ANY_SIZE
        if self._shows_roll:
            self._give_cards()
            others = [one for one, _ in self._root.wanted if one and one not in (strip, self.grid, self.panel)]
            room = self.height() - self.panel.whole_height(self.width(), self) - 2 * self.gap
            room -= sum(wanted_height(one, self.width()) + self.gap for one in others)
            under_strip = room - wanted_height(strip, self.width())
            folded = under_strip < self.grid.height_within(0) and not self._is_in_strip(self.window().focusWidget())
            grid_height = self.grid.height_within(room if folded else under_strip)
        strip.setHidden(folded)
        move_aside(strip)
        self.grid.setMaximumHeight(grid_height)

    def unfold(self) -> None:
        """A command may be about to ask something in the strip. It folds again unless that takes the keyboard."""
        if self._strip:
            self._strip.show()
            self._fitting.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._shows_roll:
            self._fitting.start()
        return False

    def _is_in_strip(self, widget: QWidget | None) -> bool:
        return bool(widget and self._strip and self._strip.isAncestorOf(widget))

    def _follow_keyboard(self, old: QWidget | None, new: QWidget | None) -> None:
        if self._shows_roll and self._is_in_strip(old) != self._is_in_strip(new):
            self._fitting.start()

    def _give_cards(self) -> None:
        has_cards = is_tall(self) or is_written_in(self.panel)
        if has_cards != (self.panel.spare is not None):
            self._under_roll = self._under_roll or self._cards()
            self.panel.spare = self._under_roll if has_cards else None
            self.panel.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_roll()

    def show_retired(self, retired: bool) -> None:
        self.retired = retired
        self._particulars.refresh()
        self.refresh()

    def take_keyboard(self) -> None:
        if self.waiting:
            self.after_drawing(self.panel.take_keyboard)
        else:
            self.grid.setFocus()

    def proceed(self) -> None:
        if self.waiting:
            self.panel.proceed()

    def stop_asking(self) -> bool:
        """Says whether it was."""
        was_asking, self._naming_condition = bool(self._naming_condition), ""
        if was_asking:
            self.forget_remark()
            self.grid.setFocus()
        return was_asking

    # Rolling

    def _roll(self, id: str, key: str, joins: bool) -> None:
        waiting = self.waiting
        ids = [id] if id else self.overview.everyone(self.campaign)
        if joins and waiting:
            ids = list(dict.fromkeys([*waiting.who_acts(), id]))
        self._begin(lambda: self.overview.rolling(self.campaign, waiting, ids, key))

    def _begin(self, make: Callable[[], Action]) -> None:
        def begin() -> None:
            if self.desk.keep(make()):
                self.panel.refresh()
                self.take_keyboard()

        self.attempt(self.grid, begin)

    def _tag(self, id: str, tag: Tag, point: QPoint) -> None:
        if tag.kind == NEW_CONDITION.kind and not tag.name:
            self._ask_condition(id)
        elif tag.kind == "condition":
            self._pop_up([ending_command(self.desk, [id], tag.name)], point)
        elif tag.kind == "state":
            self.desk.open_character(id)
        else:
            self._begin(lambda: self.overview.tagged(self.campaign, self.waiting, id, tag))

    # Changing

    def _typed(self, who: Member, figure: Figure | None, text: str) -> None:
        desk, world = self.desk, self.campaign

        def write() -> None:
            if figure is None:
                desk.put(f"{who.name}: player", world.get(Character, who.id).but(player=text.strip()))
            elif text.strip():
                desk.commit(typed_over(world, desk.system, self.overview, who.id, figure, text, desk.rng))

        self.attempt(self.grid, write)

    def _ask_condition(self, id: str) -> None:
        self._naming_condition = id
        self.refresh()
        self.focus("condition")

    def _add_condition(self, id: str, text: str) -> bool:
        if added := add_condition(self.desk, [id], text):
            self.stop_asking()
            self.after_drawing(partial(self.grid.point_at_new_condition, id))
            ignore_a_second_enter()
        return added

    def _commands(self, id: str) -> list[Command | None]:
        index = self.grid.currentIndex()
        figure = self.grid.grid.figure(index) if index.isValid() else None
        lines: list[Command | None] = [Command("Open the sheet", partial(self.desk.open_character, id))]
        if figure and self.grid.grid.flags(index) & Qt.ItemFlag.ItemIsEditable:
            lines.append(Command(f"Change {figure.title}", lambda: self.grid.edit(index)))
        lines += [Command("Add a condition…", partial(self._ask_condition, id)), *ending_commands(self.desk, [id])]
        return [*lines, None, *character_commands(self.desk, self.campaign.get(Character, id))]

    def _pop_up(self, commands: Sequence[Command | None], point: QPoint) -> None:
        fill_menu(self.menu, commands, self.desk.attempt)
        self.menu.popup(point)
