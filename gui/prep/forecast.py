"""The forecast of an encounter, which starts again whenever either side changes."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.prep.charts import ChanceBar, LengthChart, WinRing
from panfire.gui.prep.encounters import draw_count, draw_start
from panfire.gui.prep.forecast_run import Run
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.theme import Style
from panfire.model.core.change import Notice
from panfire.model.core.character import Character
from panfire.model.core.errors import PanfireError
from panfire.model.core.fight import Encounter
from panfire.model.core.forecast import FIGHTS, Estimate, Forecast, Matchup, is_dead, matchup
from panfire.model.core.library import group_label
from panfire.model.core.log import Span, Tone, dim, line
from panfire.model.core.records import toggled
from panfire.model.core.words import counted, listed

LOOK_EVERY_MS = 125


def _draw_chance(ui: Box, name: str, chance: Estimate, tone: Tone, style: Style = "body") -> None:
    ui.spans(line(Span(text=f"{name} {chance.text}", tone=tone), dim(f"  {chance.margin_text}")), style)


class ForecastPage(Page):
    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk)
        self._id = id
        self._absent: tuple[str, ...] = ()
        self._rested = False
        self._reinforcements = True
        self._sides: Matchup | None = None  # None while the fights have to be played afresh
        self.run: Run | None = None
        self._timer = QTimer(self, interval=LOOK_EVERY_MS)
        self._timer.timeout.connect(self._look_in)

    def noticed(self, notice: Notice) -> None:
        if notice.keys:
            self._sides = None

    def concerns(self, notice: Notice) -> bool:
        return bool(notice.keys)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous() and self.run and self.run.busy:
            self._cancel()
            self._sides = None
            self.refresh()

    def draw(self, ui: Box) -> None:
        encounter = self.campaign.find(Encounter, self._id)
        top = self.title_row(ui, f"Forecast: {encounter.label}" if encounter else "Forecast")
        if encounter is None:
            self._cancel()
            ui.empty("Nothing to forecast", "That encounter is no longer in the campaign.")
            return
        progress = top.row("progress")
        draw_start(self.desk, top, encounter)
        body = ui.scroll_area()
        self._draw_sides(body, encounter)
        try:
            sides = self._sides or self._begin(encounter)
        except PanfireError as error:
            body.empty("Nothing to forecast", str(error))
            return
        if sides.dead:
            body.note(f"The dead are left out: {listed(sides.dead)}.")
        assert self.run
        # Read in this order, a run that has ended has its last result in hand.
        busy, forecast = self.run.busy, self.run.latest
        self._draw_progress(progress, busy, forecast.fights if forecast else 0)
        if forecast is None:
            body.empty("Rolling…" if busy else "Cancelled", "")
            return
        charts = body.row("charts", stretch=2, gap=10)
        self._draw_verdict(charts.card(stretch=1), sides, forecast)
        self._draw_rounds(charts.card(stretch=1, gap=2), forecast)
        self._draw_fates(body.card(stretch=1), sides, forecast)
        notes = body.card("What it assumes", gap=3)
        for text in sides.simulation.assumptions:
            notes.note(f"•  {text}")
        notes.note("•  Reinforcements fight from the first round. Margins are in points, and hold 19 times in 20.")

    def _begin(self, encounter: Encounter) -> Matchup:
        self._cancel()
        party = [member for member in self.campaign.travellers(Character) if member.id not in self._absent]
        self._sides = matchup(self.campaign, self.desk.system, encounter, party, self._rested, self._reinforcements)
        self.run = Run(self._sides.simulation, FIGHTS)
        self._timer.start()
        return self._sides

    def _cancel(self) -> None:
        self._timer.stop()
        if self.run:
            self.run.cancel()

    def _look_in(self) -> None:
        if self.run and not self.run.busy:
            self._timer.stop()
            if self.run.failure:
                raise self.run.failure
        self.refresh()

    def _choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._sides = None

    def _draw_progress(self, row: Box, busy: bool, played: int) -> None:
        row.label(counted(played, "fight"), "small", "dim")
        if busy:
            row.bar("Progress", [(played, "accent")], FIGHTS).setFixedWidth(120)
            row.button("Cancel", self._cancel)
        else:
            row.button("Run again", partial(self._choose, "_sides", None))

    def _draw_sides(self, ui: Box, encounter: Encounter) -> None:
        row = ui.flow("party")
        for member in self.campaign.travellers(Character):
            if not is_dead(self.campaign, self.desk.system, member):
                row.chip(member.label, member.id not in self._absent, partial(self._attend, member.id))
        hint = "Unharmed and with nothing spent, rather than as they are now"
        row.check("At full strength", self._rested, partial(self._choose, "_rested"), hint=hint)
        row = ui.flow("foes", gap=12)
        for at, group in enumerate(encounter.groups):
            if npc := self.campaign.find(Character, group.npc):
                cell = row.row(at, gap=6)
                draw_count(self.desk, cell, encounter, at, npc)
                cell.label(group_label(group, npc))
        if any(group.hidden for group in encounter.groups):
            row.check("With the hidden", self._reinforcements, partial(self._choose, "_reinforcements"))

    def _attend(self, id: str, present: bool) -> None:
        self._choose("_absent", toggled(self._absent, id, not present))

    def _draw_verdict(self, card: Box, sides: Matchup, forecast: Forecast) -> None:
        row = card.row(gap=16)
        row.keep("ring", WinRing, 2).show_endings(forecast.ending(True), forecast.lost, forecast.win_tone)
        words = row.column(stretch=3, gap=3)
        words.space()
        words.label(forecast.verdict, "title", wrap=True)
        if forecast.toll:
            _draw_chance(words, sides.simulation.toll, forecast.toll, "bad" if forecast.costly else "plain", "heading")
        _draw_chance(words, "Wins", forecast.ending(True), forecast.win_tone)
        _draw_chance(words, "Loses", forecast.lost, "bad")
        for name, chance in (("Both sides fall", forecast.both_fall), ("Undecided", forecast.ending(None))):
            if chance.times:
                _draw_chance(words, name, chance, "plain")
        words.space()

    def _draw_rounds(self, card: Box, forecast: Forecast) -> None:
        mean, margin = forecast.rounds
        top = card.row()
        top.label(f"{mean:.1f} rounds", "heading")
        top.label(f"on average, ± {max(margin, 0.01):.2f}", "small", "dim", stretch=1)
        lengths = forecast.lengths(12)
        if any(bar.not_won for bar in lengths):
            top.label("Hatched: not won", "small", "dim")
        card.keep("lengths", LengthChart, 1).show_lengths(lengths, forecast.win_tone)

    def _draw_fates(self, card: Box, sides: Matchup, forecast: Forecast) -> None:
        fates = sides.simulation.fates
        grid = card.grid([2, *[3] * len(fates)], gap=14, row_gap=4)
        grid.label("What it costs", "heading")
        for fate in fates:
            grid.label(fate, "small", "dim")
        for name, chances in zip(sides.party, forecast.fates, strict=True):
            grid.label(name, "strong")
            for fate, chance in zip(fates, chances, strict=True):
                tone = "bad" if fate == fates[-1] else "warning"
                grid.keep("chance", ChanceBar).show_chance(f"{name}: {fate}", chance, tone)
