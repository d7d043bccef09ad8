"""The turn order: its rows, the words that they ask for, and Next turn."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal

from panfire.gui.combat import row_menu
from panfire.gui.combat.order_list import OrderList
from panfire.gui.combat.row_menu import pass_turn, rolled_title, row_commands
from panfire.gui.pages.conditions import add_condition, draw_condition_entry
from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.portraits import thumbnail
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, announce
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.model.core import groups, roster
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.fight import Fight
from panfire.model.core.glance import Glance
from panfire.model.core.order import OrderRow, order_rows

EXITS = row_menu.EXITS


def next_turn(desk: Desk) -> None:
    if desk.campaign.one(Fight).running:
        pass_turn(desk, "Next turn", partial(roster.next_row, system=desk.system))


def _end_fight(desk: Desk) -> None:
    title = rolled_title(desk)
    if desk.edit("End the fight", partial(roster.end, system=desk.system)) and title:
        desk.refused.emit(f"The fight ended with a roll not applied ({title}). Undo brings both back.")


def fight_commands(desk: Desk) -> list[Command | None]:
    system = desk.system
    why_not = "" if desk.campaign.one(Fight).running else "There is no fight."

    def command(id: str, text: str, write: Callable[..., object], **arguments: object) -> Command:
        return Command(text, lambda: desk.edit(text, partial(write, system=system, **arguments)), "", why_not, id=id)

    next_round = partial(pass_turn, desk, "Next round", partial(roster.next_round, system=system))
    return [
        Command("Next turn", lambda: next_turn(desk), "Ctrl+Shift+N", why_not, id="fight.next-turn"),
        Command("Next round", next_round, why_not=why_not, id="fight.next-round"),
        None,
        command("fight.party-first", "Party goes first", roster.order_by_side, party_first=True),
        command("fight.foes-first", "Foes go first", roster.order_by_side, party_first=False),
        None,
        Command("End the fight", partial(_end_fight, desk), why_not=why_not, id="fight.end"),
    ]


class TurnOrder(DeskForm):
    add_wanted = Signal()
    asked = Signal()  # it is done with the keyboard
    gap = 8

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.list = OrderList(
            self._rows, self._commands, desk.attempt, lambda row: thumbnail(self.campaign, row.portrait, row.name)
        )
        self.list.menu.aboutToHide.connect(self._after_the_menu, Qt.ConnectionType.QueuedConnection)
        self.list.moved.connect(self._move)
        self.list.opened.connect(self._open)
        self.list.condition_wanted.connect(self.ask_condition)
        self.list.doubleClicked.connect(self._look_closer)
        self.announced = ""
        self._targets: tuple[str, ...] = ()
        self._opened: set[str] = set()  # the keys of the groups whose members are listed
        self._asking, self._about = "", ""  # "condition" or "alias", and the id of the row that it is for

    def _after_the_menu(self) -> None:
        """After the mouse has opened a row's menu, the keyboard belongs with the action again."""
        if self.list.by_mouse and not self._asking:
            self.asked.emit()

    def mark_targets(self, targets: tuple[str, ...]) -> None:
        if targets != self._targets:
            self._targets = targets
            self.list.mark(targets)

    def draw(self, ui: Box) -> None:
        desk, fight = self.desk, self.campaign.one(Fight)
        head = ui.row("head", gap=5)
        head.label(f"Round {fight.round}" if fight.running else "No fight", "heading")
        head.space()
        head.button("Add", self.add_wanted.emit, name="Add to the fight")
        self.list.reload()
        if not fight.running:
            ui.button("Start a fight", self._start, "primary", icon="swords")
        if self.list.rows:
            ui.add(self.list, 1)
        else:
            ui.space()
        if self._asking and (row := self.list.row(self._about)):
            self._draw_question(ui.column("question", gap=4), row)
        if fight.running:
            foot = ui.row("foot", gap=5)
            foot.button("Next turn (N)", partial(next_turn, desk), name="Next turn", stretch=1)
            foot.menu("", fight_commands(desk)[1:], icon="ellipsis", name="More for this fight")
        self._announce(fight)

    def _draw_question(self, box: Box, row: OrderRow) -> None:
        if self._asking == "condition":
            box.label(f"A condition for {row.name}", "small", "dim")
            line = draw_condition_entry(box, self.desk, partial(self._answer, add_condition, row))
        else:
            box.label(f"The players know {row.name} as", "small", "dim")
            line = box.row("alias", gap=4)
            answer = partial(self._answer, _set_alias, row)
            line.entry("Name for the players", answer, "The Voice", id="alias", each_line=False)
        line.button("", self.stop_asking, "quiet", icon="x", name="Never mind")

    def ask_condition(self, id: str) -> None:
        self._ask("condition", id)

    def _ask(self, what: str, id: str) -> None:
        self._asking, self._about = what, id
        self.refresh()
        self.focus(what)

    def _answer(self, give: Callable[[Desk, Sequence[str], str], bool], row: OrderRow, text: str) -> bool:
        ids = row.ids if give is _set_alias else row.standing_ids
        if given := give(self.desk, ids, text):
            self.stop_asking()
            self.after_drawing(ignore_a_second_enter)
        return given

    def stop_asking(self) -> bool:
        """Says whether it was."""
        was_asking, self._asking = bool(self._asking), ""
        if was_asking:
            self.forget_remark()
            self.after_drawing(self.asked.emit)
        return was_asking

    def _rows(self, shown: Sequence[Glance], count: int) -> list[OrderRow]:
        rows = [] if shown else order_rows(self.campaign, self.desk.system, self._opened)
        return [row.with_targets(self._targets) for row in rows]

    def _start(self) -> None:
        party = [(member, 1, False) for member in roster.called_up(self.campaign, self.desk.system)]
        self.desk.edit("Start a fight", lambda edit: roster.add(edit, self.desk.system, party))
        self.add_wanted.emit()

    def _announce(self, fight: Fight) -> None:
        row = next((row for row in self.list.rows if row.active), None)
        text = f"Round {fight.round}: {row.name}{'’' if row.members else '’s'} turn" if row else ""
        if row and text != self.announced:
            self.show_whose_turn()
            announce(self.list, text)
        self.announced = text

    def show_newcomer(self) -> None:
        """In a long order they join out of sight, which looks like nothing happening."""
        self.list.scrollToBottom()

    def show_whose_turn(self) -> None:
        if row := next((row for row in self.list.rows if row.active), None):
            self.list.scrollTo(self.list.cards.index_of(row.id))

    def _move(self, id: str, line: int) -> None:
        """To where the row on that line of the list is. An opened group's members move with it."""
        fight, rows, row = self.campaign.one(Fight), self.list.rows, self.list.row(id)
        if row is None or not fight.combatant(row.ids[0]):
            return
        places = groups.rows(fight)
        there = groups.row_of(fight, rows[min(max(line, 0), len(rows) - 1)].ids[0])
        to = places.index(there)
        if there == groups.row_of(fight, row.ids[0]):
            to += 1 if line > self.list.cards.index_of(id).row() else -1
        has_rolled = rolled_title(self.desk) or any(one.entry.kind == "roll" for one in self.campaign.log(limit=1))

        def move(edit: Edit) -> None:
            groups.move(edit, row.ids[0], to)
            if fight.round == 1 and not has_rolled:  # the GM is still setting the order
                roster.follow_new_leader(edit, self.desk.system, fight)

        self.desk.edit("Change the order", move)
        self.list.setCurrentIndex(self.list.cards.index_of(id))

    def _open(self, id: str, opened: bool) -> None:
        row = self.list.row(id)
        if row and (combatant := self.campaign.one(Fight).combatant(row.ids[0])):
            self._opened = self._opened | {combatant.group} if opened else self._opened - {combatant.group}
            self.refresh()
            whole = next(at for at, one in enumerate(self.list.rows) if combatant.id in one.ids)
            self.list.setCurrentIndex(self.list.cards.index(whole))

    def _look_closer(self) -> None:
        if row := self.list.row(self.list.current_id()):
            if row.members:
                self._open(row.id, not row.opened)
            else:
                self.desk.open_character(row.id)

    def _commands(self, id: str) -> list[Command | None]:
        row = self.list.row(id)
        if row is None:
            return []
        character = self.campaign.get(Character, row.ids[0])
        own: list[Command | None] = []
        if row.members:
            own.append(Command("Close the group" if row.opened else "Open the group", self._look_closer))
        if character.known_as:
            own.append(Command("Give the players the true name", partial(_set_alias, self.desk, row.ids, "")))
        elif not character.is_player:
            own.append(Command("Another name for the players…", partial(self._ask, "alias", id)))
        own.append(Command("Add a condition…", partial(self.ask_condition, id)))
        return row_commands(self.desk, row, own)


def _set_alias(desk: Desk, ids: Sequence[str], name: str) -> bool:
    return desk.put(
        "Name for the players", *(desk.campaign.get(Character, id).but(known_as=name.strip()) for id in ids)
    )
