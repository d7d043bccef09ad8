"""PANCAKES as the window sees it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.game import Game, PanelType
from panfire.gui.pancakes.late_bennies import draw_late_bennie
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.action import Action
from panfire.model.core.fight import Fight
from panfire.model.core.words import listed
from panfire.model.core.world import Chronicle, World
from panfire.model.pancakes import sessions, turns
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.checks import Check, Contest, Lesson
from panfire.model.pancakes.gear import Item
from panfire.model.pancakes.harm import Harm
from panfire.model.pancakes.initiative import Initiative
from panfire.model.pancakes.overview import PancakesOverview
from panfire.model.pancakes.party_check import PartyCheck
from panfire.model.pancakes.play import Roll
from panfire.model.pancakes.rules import FLUB
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.state import Round, Session
from panfire.model.pancakes.wrap_up import WrapUp


class PancakesGame(Game):
    def builder(self, desk: Desk, id: str) -> QWidget:
        from panfire.gui.pancakes.builder import Builder

        return Builder(desk, id)

    def sheet(self, desk: Desk, id: str) -> QWidget:
        from panfire.gui.pancakes.live_sheet import LiveSheet

        return LiveSheet(desk, id)

    def panels(self) -> Sequence[PanelType]:
        from panfire.gui.pancakes.advancement import AdvancementPanel
        from panfire.gui.pancakes.attack_panel import AttackPanel
        from panfire.gui.pancakes.call_panel import CallPanel
        from panfire.gui.pancakes.check_panels import CheckPanel, ContestPanel, LessonPanel
        from panfire.gui.pancakes.group_attack_panel import JointAttackPanel
        from panfire.gui.pancakes.harm_panel import HarmPanel
        from panfire.gui.pancakes.party_panel import PartyCheckPanel
        from panfire.gui.pancakes.round_panels import ComingToPanel, InitiativePanel, PancakesRoundEndPanel

        return (
            *(AttackPanel, CheckPanel, ContestPanel, HarmPanel, InitiativePanel),
            *(LessonPanel, ComingToPanel, AdvancementPanel, JointAttackPanel, PartyCheckPanel, CallPanel),
            PancakesRoundEndPanel,
        )

    def overview(self) -> PancakesOverview:
        return PancakesOverview()

    def draw_gear(self, box: Box, thing: Item, revise: Callable[[Item], object]) -> None:
        from panfire.gui.pancakes.gear_fields import draw_numbers

        draw_numbers(box.flow(gap=12), thing, revise)

    def action_for_turn(self, world: World) -> type[Action] | None:
        return Attack if world.one(Fight).active else Initiative

    def commands(self, desk: Desk) -> Sequence[Command | None]:
        return [
            *self.own_commands(desk),
            None,
            Command("Trait test", partial(_test, desk), "Ctrl+R", id="game.test"),
            Command("Contest", partial(_open, desk, Contest), "Ctrl+Shift+R", id="game.contest"),
            Command("Teach a Skill", partial(_open, desk, Lesson), id="game.teach"),
            Command("Damage or heal", partial(_open, desk, Harm), "Ctrl+D", id="game.harm"),
        ]

    def own_commands(self, desk: Desk) -> Sequence[Command | None]:
        playing = desk.campaign.one(Chronicle).in_session
        return [
            Command(
                "Start a session" if desk.solo else "Start a session…",
                partial(_start_session, desk),
                why_not="One is going." * playing,
                id="game.start-session",
            ),
            Command(
                "End the session…",
                partial(_end_session, desk),
                why_not="None is going." * (not playing),
                id="game.end-session",
            ),
            Command("Pass a day", partial(_pass_a_day, desk), id="game.pass-a-day"),
            Command("Pass days…", partial(_pass_days, desk), id="game.pass-days"),
        ]

    def combatant_commands(self, desk: Desk, id: str) -> Sequence[Command]:
        world = desk.campaign
        sheet, slot = world.get(Sheet, id), world.one(Round).slots.get(id)
        commands = [
            Command("Attack now", lambda: desk.begin(Attack.usual(world, sheet))),
            Command("Trait test", lambda: desk.begin(Check.usual(sheet))),
            Command("Damage or heal", lambda: desk.begin(Harm(targets=(id,)))),
        ]
        if id in world.one(Session).absent:
            commands.append(Command("The player arrives", partial(_arrive, desk, id)))
        if slot and slot.face == FLUB:
            text = "Lose the turn after all" if slot.excused else "Act despite the Flub"
            commands.append(Command(text, lambda: desk.commit(turns.excuse(world, id, not slot.excused))))
        return commands

    def draw_header(self, desk: Desk, row: Box) -> None:
        world = desk.campaign
        if world.one(Chronicle).in_session:
            row.button("End session", partial(_end_session, desk))
            row.label("GM's bennies", "small", "dim")
            count = world.one(Session).gm_bennies
            row.number("GM's bennies", count, lambda count: desk.commit(sessions.set_gm_bennies(world, count)), high=99)
        else:
            row.button("Start session", partial(_start_session, desk))
        draw_late_bennie(row, desk)

    def draw_own_header(self, desk: Desk, row: Box) -> None:
        if desk.campaign.one(Chronicle).in_session:
            row.button("End session", partial(_end_session, desk), hint="Roll for advancement")
        else:
            row.button("Start session", partial(_start_session, desk), hint="Refill your bennies")

    def draw_party(self, desk: Desk, column: Box) -> None:
        world = desk.campaign
        if not (cast := world.cast(Sheet)):
            return
        row = column.flow("time")
        row.button("Teach", partial(_open, desk, Lesson), "small")
        row.button("Damage or heal", partial(_open, desk, Harm), "small")
        row.button("Pass a day", partial(_pass_a_day, desk), "small")
        row.button("Pass days…", partial(_pass_days, desk), "small")
        if owed := tuple(sheet.id for sheet in cast if sheet.healing_owed and not sheet.dead):
            row.button("Roll the healing owed", lambda: desk.begin(Harm(mode="rest", targets=owed)), "small")
        absent = world.one(Session).absent
        for sheet in (sheet for sheet in cast if sheet.id in absent):
            hint = "Refills their bennies, and gives the GM one"
            row.button(f"{sheet.label} arrives", partial(_arrive, desk, sheet.id), "small", hint=hint)

    def draw_prompts(self, desk: Desk, column: Box) -> None:
        world = desk.campaign
        slots, active = world.one(Round).slots, world.one(Fight).active
        if not active:
            return
        if active in slots and slots[active].intention.strip():
            column.label(f"Declared: “{slots[active].intention.strip()}”", tone="accent")
        if late := [sheet for sheet in turns.in_play(world) if sheet.hit_points and sheet.id not in slots]:
            row = column.row("late")
            whom = listed(turns.band_name(world, band) for band in turns.bands(world, late)) if slots else "this round"
            row.label(f"No initiative yet for {whom}.", "small", "warning", stretch=1)
            row.button("Roll them in" if slots else "Roll it", partial(_open, desk, Initiative), "small")


def _harm(world: World) -> Harm:
    turns.actor(world)  # with nobody here, it refuses as the other rolls do
    return Harm()


_STARTS: dict[type[Roll], Callable[[World], Roll]] = {
    Check: lambda world: Check.usual(turns.actor(world)),
    Contest: lambda world: Contest.usual(world, turns.actor(world)),
    Lesson: lambda world: Lesson.usual(world, turns.actor(world)),
    Harm: _harm,
    Initiative: lambda world: Initiative(by_group=True),
}


def _open(desk: Desk, kind: type[Roll]) -> None:
    desk.resume(kind, lambda: _STARTS[kind](desk.campaign))


def _test(desk: Desk) -> None:
    """In place: on the sheet that is open, beside the order, or else under the party's grid."""
    from panfire.gui.pancakes.live_sheet import LiveSheet

    page, world = desk.in_front, desk.campaign
    if isinstance(page, LiveSheet):
        page.test()
    elif isinstance(page, Page) and page.shows(Check):
        _open(desk, Check)
    else:
        desk.resume(PartyCheck, lambda: PartyCheck.usual(turns.actor(world)))


def _start_session(desk: Desk) -> None:
    from panfire.gui.pancakes.advancement import Summary
    from panfire.gui.pancakes.session import Attendance

    if isinstance(desk.in_front, Summary):
        desk.close_task()
    if desk.solo:
        desk.commit(sessions.start(desk.campaign))
    else:
        desk.show_task(Attendance(desk))


def _end_session(desk: Desk) -> None:
    session, begun = desk.campaign.one(Chronicle).session, desk.campaign.pending(WrapUp)
    # Beside the turn order there is too little room for it.
    desk.show_page("Party")
    desk.begin(begun if begun and begun.session == session else WrapUp(session=session))


def _arrive(desk: Desk, id: str) -> None:
    desk.commit(sessions.arrive(desk.campaign, id))


def _pass_a_day(desk: Desk) -> None:
    desk.commit(sessions.pass_days(desk.campaign, 1))


def _pass_days(desk: Desk) -> None:
    from panfire.gui.pancakes.session import Days

    desk.show_task(Days(desk))


GAME = PancakesGame()
