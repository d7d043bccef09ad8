"""Sessions, turns, days and rests: their commands, and a page for many days or for resting only some."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.live.dice_prompt import bring_log_into_sight, throw
from panfire.gui.peril.ledger_page import draw_reminders
from panfire.gui.peril.parts import heading
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, announce
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.model.core.change import Change
from panfire.model.core.fight import on_stage
from panfire.model.core.table_rolls import TableRoll
from panfire.model.core.world import Chronicle
from panfire.model.peril import ledger, passing, turns
from panfire.model.peril.character import PerilCharacter
from panfire.model.text.rolling import table_roll

RESTS = {
    False: ("Ten minutes’ rest", "Restores all Defense, and takes a turn."),
    True: ("Meal and sleep", "Restores all Defense and spent Defense Dice, and leads to the next morning."),
}


class Question(QObject):
    """What the Party page's strip is asking. A desk has one, so that a command can ask it and both tabs show it."""

    asked = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.topic = ""  # "meal", "table" or "xp"
        self.resting: Sequence[str] | None = None  # with None, all who travel
        self.sparing: tuple[str, ...] = ()  # those who keep their rations
        self.others_fed = True
        self.sharing = False  # it stays as the GM last had it

    @classmethod
    def of(cls, desk: Desk) -> "Question":
        return desk.findChild(cls) or cls(desk)


def ask(desk: Desk, topic: str, resting: Sequence[str] | None = None) -> None:
    question = Question.of(desk)
    question.topic, question.resting, question.sparing, question.others_fed = topic, resting, (), True
    desk.show_page("Party")
    question.asked.emit()


def _take_a_turn(desk: Desk, passed: Callable[[], Change]) -> None:
    """With the table's roll, if one is due. Until real dice for it are typed, nothing has happened."""
    world = desk.campaign

    def commit(rolled: TableRoll | None) -> None:
        change = passed()
        change = replace(change, log=(*change.log, *rolled.change().log)) if rolled else change
        if not desk.commit(change):
            return
        if sum(len(spans) for entry in change.log for spans in entry.lines) > 1:  # more than the turn's number
            bring_log_into_sight(desk)
        if listener := QApplication.focusWidget():
            announce(listener, " ".join(entry.text for entry in change.log))

    if table := turns.table_due(world):
        throw(desk, partial(table_roll, world, world.links.directory, table), commit)
    else:
        commit(None)


def _rest(desk: Desk, full: bool, ids: Sequence[str] | None = None) -> None:
    if full and desk.solo:
        desk.commit(passing.meal_and_sleep(desk.campaign, who_rests(desk)))
    elif full:
        ask(desk, "meal", ids)
    else:
        _take_a_turn(desk, lambda: passing.rest(desk.campaign, who_rests(desk, ids)))


def who_rests(desk: Desk, ids: Sequence[str] | None = None) -> list[PerilCharacter]:
    """As they are now. With no ids, the party and its companions."""
    if ids is None:
        return desk.campaign.travellers(PerilCharacter)
    return [one for one in on_stage(desk.campaign, PerilCharacter) if one.id in ids]


def turn_command(desk: Desk) -> Command:
    run = partial(_take_a_turn, desk, partial(turns.pass_turn, desk.campaign))
    return Command("A turn passes", run, "Ctrl+Shift+T", turns.why_no_turn(desk.campaign), id="game.pass-a-turn")


def session_command(desk: Desk) -> Command:
    world = desk.campaign
    if world.one(Chronicle).in_session:
        return Command("End session", lambda: desk.commit(passing.end_session(world)), id="game.end-session")
    return Command("Start session", lambda: desk.commit(passing.start_session(world)), id="game.start-session")


def rest_commands(desk: Desk) -> list[Command]:
    """For the whole party and its companions."""
    why_not = passing.why_no_rest(desk.campaign, who_rests(desk))
    return [
        Command(title, partial(_rest, desk, full), why_not=why_not, id="game.full-rest" if full else "game.rest")
        for full, (title, _) in RESTS.items()
    ]


def pass_days(desk: Desk, days: int) -> None:
    desk.commit(passing.pass_days(desk.campaign, days))


def time_commands(desk: Desk) -> list[Command | None]:
    return [turn_command(desk), *rest_commands(desk), None, *rarer_commands(desk)]


def own_commands(desk: Desk) -> list[Command | None]:
    """For a player's window."""
    day = Command("A day passes", partial(pass_days, desk, 1), id="game.pass-a-day")
    return [*rest_commands(desk), None, turn_command(desk), day]


def why_no_party(desk: Desk) -> str:
    return "" if desk.campaign.party(PerilCharacter) else "The party has nobody in it yet."


def rarer_commands(desk: Desk) -> list[Command]:
    table = partial(ask, desk, "table")
    return [
        Command("Roll a table as turns pass…", table, why_not=why_no_party(desk), id="game.wandering-table"),
        Command("A day passes", partial(pass_days, desk, 1), id="game.pass-a-day"),
        Command("More days, or rest for only some…", lambda: desk.show_task(TimePage(desk)), id="game.pass-days"),
    ]


class TimePage(Page):
    opens_once = True

    def __init__(self, desk: Desk) -> None:
        from panfire.gui.combat.spare_room import CharacterCards

        super().__init__(desk)
        self._cards = CharacterCards(desk)
        self._days = 1
        self._resting = {member.id for member in who_rests(desk)}

    def draw(self, ui: Box) -> None:
        self.title_row(ui, "Time and rest")
        body = ui.scroll_area()
        card = body.card()
        heading(card, f"Day {self.campaign.one(Chronicle).day}", "Days heal nothing, and standing spells grow restless")
        row = card.row()
        row.number("Days", self._days, self._set_days, 1, passing.DAYS_LIMIT, id="days")
        row.button("Pass the days", self._pass, "primary")
        row.space()
        if ledger.due(self.campaign):
            draw_reminders(self.desk, body.column("reminders", gap=6))
        self._draw_rest(body.card())
        body.add(self._cards, 1)

    def _draw_rest(self, card: Box) -> None:
        heading(card, "Rest", "No rest heals a Wound or frees a magic die")
        everyone = sorted(on_stage(self.campaign, PerilCharacter), key=lambda one: not one.is_player)
        grid = card.grid([0, 0, 1], gap=24)
        for one in everyone:
            grid.check(one.label, one.id in self._resting, partial(self._toggle, one.id))
            grid.label(f"Defense {one.defense} of {one.max_defense}", tone="dim")
            grid.label(f"Defense Dice {one.dice_left} of {one.level}", tone="dim")
        resting = [one for one in everyone if one.id in self._resting]
        why_not = passing.why_no_rest(self.campaign, resting)
        row = card.row()
        for full, (title, hint) in RESTS.items():
            row.button(title, partial(self._rest, resting, full), hint=hint, why_not=why_not)
        row.note(why_not, "warning", stretch=1)

    def take_keyboard(self) -> None:
        self.focus("days", select=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.focusWidget() is self.control("days"):
            self.attempt(self, self._pass)
            ignore_a_second_enter()
        else:
            super().keyPressEvent(event)

    def _set_days(self, days: int) -> None:
        self._days = days

    def _pass(self) -> None:
        pass_days(self.desk, self._days)

    def _toggle(self, id: str, on: bool) -> None:
        self._resting = self._resting | {id} if on else self._resting - {id}

    def _rest(self, resting: list[PerilCharacter], full: bool) -> None:
        _rest(self.desk, full, [one.id for one in resting])
