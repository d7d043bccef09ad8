"""The top of a round: Coming To, the initiative grid, and intentions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.round_end_panel import RoundEndPanel
from panfire.gui.pancakes.roll_panel import MassRollPanel, RollPanel, face_tone
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.typed import TextField, typing
from panfire.model.core import groups, roster
from panfire.model.core.fight import Fight
from panfire.model.core.records import toggled
from panfire.model.core.words import percent, signed
from panfire.model.core.working import added
from panfire.model.pancakes import turns
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.initiative import ComingTo, ComingToResult, Initiative, InitiativeResult
from panfire.model.pancakes.play import Side
from panfire.model.pancakes.round_end import PancakesRoundEnd
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Round
from panfire.model.pancakes.wording import shortened


def _counted(name: str, band: Sequence[Sheet]) -> str:
    return f"{name} × {len(band)}" if len(band) > 1 else name


class PancakesRoundEndPanel(RoundEndPanel[PancakesRoundEnd]):
    action_type = PancakesRoundEnd


class ComingToPanel(RollPanel[ComingTo, ComingToResult]):
    title = "Coming To"
    action_type = ComingTo
    in_combat = False
    ends_with_fight = True

    def start(self) -> ComingTo:
        return ComingTo()

    def _rolls(self, id: str, on: bool) -> None:
        self.change(resting=toggled(self.action.resting, id, not on))

    def _skip(self) -> None:
        self.desk.commit(turns.skip_coming_to(self.campaign), ComingTo)
        self.settled.emit()

    def draw_action(self, ui: Box, action: ComingTo, outcome: ComingToResult) -> None:
        card = ui.card(look="result")
        row = card.row("title")
        row.label("Coming To", "heading", stretch=1)
        if not action.reopens:
            row.button("Skip", self._skip, "small", hint="Go straight to initiative")
        card.note(f"The round is over. A Health test against {outcome.target} wakes with 1 hit point.")
        grid = card.grid((0, 0, 1, 1, 0), gap=10)
        for sleeper in outcome.sleepers:
            name, roll, wakes = sleeper.sheet.label, sleeper.roll, sleeper.wakes
            grid.check(shortened(name, 30), roll is not None, partial(self._rolls, sleeper.sheet.id), f"{name} rolls")
            self.d10_plus(grid, roll.thrown.die, big=True) if roll else grid.space()
            grid.note(f"{added(sleeper.terms)} · {percent(sleeper.chance)}")
            verdict = "" if wakes is None else "Comes to" if wakes else "Stays down"
            grid.label(verdict, "heading", "good" if wakes else "bad")
            self.bennie_menu(grid, roll, outcome, name) if roll else grid.space()
        for sleeper in outcome.sleepers:
            if sleeper.roll and sleeper.roll.trail:
                card.note(sleeper.roll.trail)
        ui.space()


class InitiativePanel(MassRollPanel[Initiative, InitiativeResult]):
    """One tab for all that comes before the round's first turn, so that Enter walks through it."""

    title = "Initiative"
    action_type = Initiative

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._coming_to: ComingToPanel | None = None

    def start(self) -> Initiative:
        return Initiative(by_group=True)

    @property
    def _phase(self) -> turns.Phase:
        pending = self.campaign.pending(Initiative)
        return "initiative" if pending and pending.reopens else turns.phase(self.campaign)

    def draw(self, ui: Box) -> None:
        if self._phase == "coming_to":
            if self._coming_to is None:
                self._coming_to = ComingToPanel(self.desk)
                self._coming_to.settled.connect(self.take_keyboard)
            if self._coming_to.spare is None and self.give_spare:
                self.give_spare(self._coming_to)
                self._coming_to.refresh()
            ui.add(self._coming_to, 1)
        elif self._phase == "declaring":
            self._draw_intentions(ui)
        else:
            super().draw(ui)

    def proceed(self) -> None:
        if self._phase == "coming_to" and self._coming_to:
            self._coming_to.proceed()
        elif self._phase == "declaring":
            self._begin()
        else:
            super().proceed()

    def take_keyboard(self) -> None:
        if self._phase == "coming_to" and self._coming_to:
            self._coming_to.take_keyboard()
        elif self._phase == "declaring":
            self.focus("begin")
        else:
            super().take_keyboard()

    def applied(self, action: Initiative, outcome: InitiativeResult) -> None:
        if self._phase == "declaring":
            self.take_keyboard()
        elif outcome.late and self.campaign.one(Fight).active:
            # Left here, two more presses of Enter would roll the whole round's order anew.
            self.desk.begin(self.campaign.pending(Attack) or Attack.usual(self.campaign, turns.actor(self.campaign)))

    def _stance(self, stance: Stance) -> None:
        self.set(self.action.with_stance(stance))

    def draw_action(self, ui: Box, action: Initiative, outcome: InitiativeResult) -> None:
        self.draw_discarded(ui, action)
        card = ui.card(look="result", gap=6)
        round = self.campaign.one(Fight).round
        row = card.row("title")
        row.label("Initiative for latecomers" if outcome.late else f"Initiative for round {round}", "heading")
        row.space()
        row.label("Type a face and Enter · K is a Kick, F a Flub", "small", "dim")
        if self.campaign.one(Round).slots and not outcome.late and not action.reopens:
            card.note("This round has its order. Rolling again replaces it and starts from the top.", "warning")
        rows = list(zip(outcome.names, outcome.sides, outcome.bands, strict=True))
        rows = list(self.pager.shown(card, rows, lambda row: row[1].face is None))
        grid = card.grid((0, 0, 1, 0, 1, 0, 0), row_gap=3)
        for name, side, band in rows:
            self._draw_roll(grid, name, side, band, outcome)
        for _, side, _ in rows:
            if side.roll.trail:
                card.note(side.roll.trail)
        ui.space()

    def _draw_roll(self, grid: Box, name: str, side: Side, band: Sequence[Sheet], outcome: InitiativeResult) -> None:
        role = f"{name}'s initiative"
        grid.label(_counted(name, band), "strong" if side.sheet.is_player else "body").setMaximumWidth(theme.px(130))
        self.d10_plus(grid, side.roll.thrown.die)
        working = added(side.terms)
        grid.note(signed(side.bonus) if theme.is_large() else working).setToolTip(plain.tip(working))
        grid.label(side.shown, "heading", face_tone(side.face)).setMinimumWidth(theme.px(42))
        cell = grid.column(band[0].id, gap=3)
        self.skill_choice(cell, role, side, self._stance)
        self.draw_more_skills(cell, role, side, self._stance)
        self.modifier(grid, role, side, self._stance)
        # Until the die is down there is nothing to bennie, and afterwards it is too late to split.
        if len(band) > 1 and side.face is None and not self.action.reopens:
            hint = "Split the group, so that each has an initiative and a turn"
            grid.button("Each rolls", partial(self._split, band), "small", name=f"Each of the {name} rolls", hint=hint)
        else:
            self.bennie_menu(grid, side.roll, outcome, name)

    def _split(self, band: Sequence[Sheet]) -> None:
        self.desk.edit("Split a group", lambda edit: groups.split(edit, {sheet.id for sheet in band}, each=True))

    def _draw_intentions(self, ui: Box) -> None:
        column = ui.scroll_area("intentions")
        card = column.card(look="result", gap=6)
        card.label("Intentions, slowest first", "heading")
        card.note("Everyone says what they mean to do. Write down as much or as little as you like.")
        slots, bands = self.campaign.one(Round).slots, self.pager.shown(card, turns.declaring(self.campaign))
        grid = card.grid((0, 1, 3), row_gap=3)
        for band in bands:
            first, name = band[0], turns.band_name(self.campaign, band)
            slot = slots[first.id]
            grid.label(slot.mark, "strong", face_tone(slot.face))
            grid.label(_counted(name, band), "strong" if first.is_player else "body")
            grid.text(f"{name}'s intention", slot.intention, partial(self._declare, first.id))
        column.add(self.spare, 1) if self.spare else column.space()
        row = ui.row("begin")
        row.note("Enter moves to the next line. N skips all this.", stretch=1)
        row.button("Begin the round", self._begin, "primary", icon="swords", id="begin")

    def _declare(self, id: str, intention: str) -> None:
        self.desk.commit(turns.declare(self.campaign, id, intention))

    def _begin(self) -> None:
        self.desk.edit("Begin the round", lambda edit: roster.next_turn(edit, self.desk.system))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        field = QApplication.focusWidget()
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and self._phase == "declaring" and isinstance(field, TextField):
            typing.flush()
            stops = self.tab_stops()
            following = stops[stops.index(field) + 1]
            if isinstance(following, TextField):
                following.setFocus()
            else:
                self.focus("begin")
        else:
            super().keyPressEvent(event)
