"""The combat screen: the turn order beside the game's action panels."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPaintEvent, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox

from panfire.gui.combat.add import AddCombatants
from panfire.gui.combat.turn_order import TurnOrder, next_turn
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.game import PanelType
from panfire.gui.pages.loot_offer import draw_loot
from panfire.gui.pages.panel import ActionPanel
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.deck import Deck
from panfire.gui.widgets.typed import typing
from panfire.model.core import together
from panfire.model.core.action import Action
from panfire.model.core.change import Notice
from panfire.model.core.fight import Fight
from panfire.model.core.lapsing import has_the_turn
from panfire.model.core.order import is_won

if TYPE_CHECKING:
    from panfire.gui.combat.spare_room import SpareRoom


class CombatPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._types = {panel.action_type.kind: panel for panel in desk.game.panels()}
        self._panels: dict[str, ActionPanel[Any, Any]] = {}
        self._adder: AddCombatants | None = None
        self._deck = Deck()
        self._painted = False
        self._spare_rooms: dict[str, SpareRoom] = {}
        self._adding = False
        self._out_of_turn = False  # as a late bennie's roll is. Afterwards a group that has the turn gets its tab back
        self._turn = self._whose_turn()
        self.kind = (
            next((kind for kind in self.campaign.pending_kinds() if self._waits_here(kind)), "") or self._usual()
        )
        self.order = TurnOrder(desk)
        self.order.add_wanted.connect(self._begin_adding)
        self.order.asked.connect(self.take_keyboard)
        self.order.list.chosen.connect(self._pick)
        self._next = QShortcut(Qt.Key.Key_N, self, self._next_turn)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._arm_next)

    @property
    def tabs(self) -> list[PanelType]:
        return [panel for panel in self._types.values() if panel.in_combat]

    @property
    def panel(self) -> ActionPanel[Any, Any]:
        if self.kind not in self._panels:
            panel = self._panels[self.kind] = self._types[self.kind](self.desk)
            panel.passes_turns = True
            if self._painted:
                self._give_spare_room(panel)
            panel.settled.connect(self._settled)
            panel.aimed.connect(self._follow_aim)
        return self._panels[self.kind]

    def paintEvent(self, event: QPaintEvent) -> None:
        """The cards come a moment after the rest, since live text is slow to load and a launch may open here."""
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._furnish)

    def _furnish(self) -> None:
        for panel in self._panels.values():
            if panel.spare is None:
                self._give_spare_room(panel)
                panel.refresh()
        self._follow_aim()

    def _give_spare_room(self, panel: ActionPanel[Any, Any]) -> None:
        from panfire.gui.combat.spare_room import SpareRoom

        panel.spare = self._spare_rooms[panel.action_type.kind] = SpareRoom(self.desk)
        panel.spare.setParent(panel)
        panel.spare.hide()
        panel.give_spare = self._give_spare_room

    def show_action(self, kind: type[Action]) -> None:
        self.kind, self._adding = kind.kind, False
        begun = self.campaign.pending(kind)
        self._out_of_turn = begun is not None and not has_the_turn(self.campaign.one(Fight), begun.who_acts())
        self.panel.refresh()  # its action may be a new one, and the keyboard must go to that one's dice
        self.refresh()
        self.take_keyboard()

    def hosts(self, action: Action) -> bool:
        return True

    def shows(self, kind: type[Action]) -> bool:
        return kind.kind == self.kind or self._has_a_tab(kind.kind)

    def show_tab(self, kind: type[Action]) -> None:
        """That action or, while a group has the turn, the group's form of it."""
        self.show_action(self._types[self._under(kind.kind)].action_type)

    def ask_condition(self) -> None:
        """For the row that has the keyboard, or else the target, or else whoever has the turn."""
        rows = self.order.list
        turn = [row.id for row in rows.rows if row.active]
        choices = [rows.current_id()] if rows.hasFocus() else []
        choices += [*self.panel.targets[:1], *turn, *(row.id for row in rows.rows)]
        self.order.ask_condition(next(filter(None, choices), ""))

    def _follow_aim(self) -> None:
        panel = self.panel
        self.order.mark_targets(panel.targets)
        if spare := self._spare_rooms.get(self.kind):
            spare.show_for((*panel.who_acts, *panel.targets))

    def take_keyboard(self) -> None:
        if self.isVisible() and not self._adding:
            self.after_drawing(lambda: self.panel.take_keyboard())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.take_keyboard()
            QTimer.singleShot(0, self, self.order.show_whose_turn)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text the order gives way a little, since the dice have more need of the room."""
        usual = max(min(theme.px(268), self.width() * 3 // 10), theme.px(228))
        self.order.setFixedWidth(max(usual, self.width() // 4))

    def noticed(self, notice: Notice) -> None:
        back = [kind for kind in sorted(notice.pending) if self._half_rolled(kind) and self._has_a_tab(kind)]
        turn = self._whose_turn()
        if turn == self._turn and not back:
            return
        self._turn = turn
        if back:
            self.kind = back[0]
        elif not self._half_rolled(self.kind) or not self._types[self.kind].action_type.outlasts_turn:
            self.kind = self._usual()
        self.panel.refresh()
        self.refresh()
        self.take_keyboard()

    def close_front(self) -> bool:
        if self.order.stop_asking():
            return True
        was_adding = self._adding
        if was_adding:
            self.order.show_whose_turn()
            self.show_action(self._types[self.kind].action_type)
        return was_adding

    def proceed(self) -> None:
        (self._adder if self._adding and self._adder else self.panel).proceed()

    def _arm_next(self) -> None:
        """A list or a drop-down takes letters, to find a line by."""
        takes_letters = isinstance(QApplication.focusWidget(), QComboBox | QAbstractItemView)
        self._next.setEnabled(not takes_letters and not self._adding)

    def draw(self, ui: Box) -> None:
        self._arm_next()
        sides = ui.row(stretch=1, gap=12)
        sides.add(self.order)
        main = sides.column(stretch=1)
        if self._adding and self._adder:
            main.add(self._adder, 1)
            return
        tab = self._types[self.kind].stands_in_for or self._types[self.kind].action_type
        waiting = tab, self._round_end()
        shown = [panel for panel in self._types.values() if panel.in_combat or panel.action_type in waiting]
        options = [(panel.action_type, panel.title) for panel in shown]
        main.part("tabs", (options, tab), lambda box: box.flow(gap=5).tabs(options, tab, self.show_tab))
        if is_won(self.campaign, self.desk.system):
            row = main.column("won").card(look="well").row()
            row.label("No foe is left standing.", "strong", stretch=1)
            row.button("End the fight", partial(self.desk.run, "fight.end"), "small")
        if not self.campaign.one(Fight).running:
            draw_loot(self.desk, main)
        self.desk.game.draw_prompts(self.desk, main)
        main.add(self._deck, 1).turn_to(self.panel)
        self._follow_aim()

    def _has_a_tab(self, kind: str) -> bool:
        return self._types[kind].in_combat or self._types[kind].stands_in_for is not None

    def _under(self, tab: str) -> str:
        """Dice that are already down decide it."""
        stand_ins = [kind for kind, one in self._types.items() if one.stands_in_for and one.stands_in_for.kind == tab]
        rolled = [kind for kind in (tab, *stand_ins) if self._half_rolled(kind)]
        return next(iter(rolled or [kind for kind in stand_ins if self._types[kind].suits(self.desk)]), tab)

    def _whose_turn(self) -> tuple[int, str, bool, bool]:
        """With whether it is a group's, and whether the round is ending."""
        fight = self.campaign.one(Fight)
        return fight.round, fight.active, len(together.attackers(self.campaign, self.desk.system)) > 1, fight.ending

    def _half_rolled(self, kind: str) -> bool:
        pending = self.campaign.pending(self._types[kind].action_type) if kind in self._types else None
        return bool(pending and pending.faces)

    def _waits_here(self, kind: str) -> bool:
        return self._half_rolled(kind) and not self._types[kind].home

    def _round_end(self) -> type[Action] | None:
        return self.desk.system.round_end_type if self.campaign.one(Fight).awaits_damage else None

    def _usual(self) -> str:
        if round_end := self._round_end():
            return round_end.kind
        return self._under((self.desk.game.action_for_turn(self.campaign) or self.tabs[0].action_type).kind)

    def _settled(self) -> None:
        if not self._types[self.kind].in_combat:
            self.kind = self._usual()
            self.refresh()
        elif self._out_of_turn:
            self.show_tab(self.panel.action_type)
        self.take_keyboard()

    def _next_turn(self) -> None:
        typing.flush()
        next_turn(self.desk)

    def _pick(self, id: str) -> None:
        if not self._adding and (row := self.order.list.row(id)):
            self.panel.attempt(self.panel, lambda: self.panel.choose_row(row))
            self.take_keyboard()

    def _begin_adding(self) -> None:
        if self._adder is None:
            self._adder = AddCombatants(self.desk)
            self._adder.done.connect(self.close_front)
            self._adder.added.connect(self.order.show_newcomer)
        if not self._adding:
            self._adder.begin()
        self._adding = True
        self.refresh()
        self._adder.focus("search", select=True)


class RollPage(Page):
    """One action's panel over another page, for a roll from a sheet."""

    def __init__(self, desk: Desk, kind: PanelType) -> None:
        from panfire.gui.combat.spare_room import CharacterCards

        super().__init__(desk)
        self.panel = kind(desk)
        self.panel.settled.connect(desk.close_task)
        if not desk.solo:
            self._cards = self.panel.spare = CharacterCards(desk)
            self._cards.setParent(self.panel)
            self._cards.hide()
            self.panel.aimed.connect(self._follow_aim)

    def _follow_aim(self) -> None:
        self._cards.show_for((*self.panel.who_acts, *self.panel.targets))

    def take_keyboard(self) -> None:
        self.panel.take_keyboard()

    def shows(self, kind: type[Action]) -> bool:
        return kind is self.panel.action_type

    def proceed(self) -> None:
        self.panel.proceed()

    def draw(self, ui: Box) -> None:
        self.title_row(ui, self.panel.title)
        ui.add(self.panel, 1)
