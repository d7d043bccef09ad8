"""A check from the party's grid: a line for each who rolls, with a Peril Die for each of the scene's dangers."""

from functools import partial

from panfire.gui.pages.desk import Desk
from panfire.gui.peril.check_panel import check_tone, check_working, draw_modifiers
from panfire.gui.peril.parts import PerilPanel, answer_chips, peril_tone
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.cards import text_width
from panfire.model.core.errors import NotAllowed
from panfire.model.core.records import toggled
from panfire.model.core.words import percent
from panfire.model.peril import perils
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.check import Check, CheckOutcome
from panfire.model.peril.party_check import PartyCheck, PartyCheckOutcome
from panfire.model.peril.state import Scene

_WORDS_WIDTH = 76  # beside each Peril Die, so that the dice of one danger stand in a column
_VERDICT_WIDTH = 64  # the same before a roll and after, so that the Peril Dice stay where they are


class PartyCheckPanel(PerilPanel[PartyCheck, PartyCheckOutcome]):
    title = "Check"
    action_type = PartyCheck
    in_combat = False
    home = "Party"
    last_field = "task"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._unfolded = False

    def start(self) -> PartyCheck:
        raise NotAllowed("Click a Trait in the party’s grid.")

    def draw_action(self, ui: Box, action: PartyCheck, outcome: PartyCheckOutcome) -> None:
        card, first = ui.card(look="result", gap=6), action.checks[0]
        row = card.row("heading", gap=6)
        row.label(outcome.title, "heading")
        row.text("Task", first.task, lambda text: self._for_all(task=text), "forages, resists poison…", id="task")
        row.entry("Name a danger", self._add_danger, "+ A danger, or (a secret one)", each_line=False)
        if self._unfolded or first.advantage or first.modifier or first.boons or first.banes or first.ignored:
            draw_modifiers(card.flow("modifiers", gap=8), first, self._for_all)
            self._draw_dangers(card, first)
        else:
            unfold = partial(setattr, self, "_unfolded", True)
            hint = "Advantage, a bonus or penalty, boons and banes, and leaving a danger out of this roll"
            row.button("Modifiers…", unfold, "chip", hint=hint)
        if not self.campaign.one(Scene).dangers:
            card.note("No danger is named, so the rules ask for no roll. It is made if you wish.")
        may_wrap = any(len(result.perils) > 3 for result in outcome.checks)
        lines = card.grid((0, 0, 0, 1, 8 if may_wrap else 3, 0), row_gap=12 if may_wrap else 4)
        for check, result in zip(action.checks, outcome.checks, strict=True):
            self._draw_check(lines, action, check, result)
        ui.space()

    def _draw_dangers(self, card: Box, check: Check) -> None:
        dangers = self.campaign.one(Scene).dangers
        if not dangers:
            return
        flow = card.flow("dangers", gap=4)
        flow.label("This roll", tone="dim")
        for danger in dangers:
            name = f"Roll for {danger.name}"
            on, icon = danger.name not in check.ignored, "eye-off" if danger.secret else ""
            flow.chip(danger.name, on, partial(self._include, danger.name), icon=icon, name=name, hint=name)

    def _draw_check(self, lines: Box, action: PartyCheck, check: Check, result: CheckOutcome) -> None:
        who, rolled = self.campaign.get(PerilCharacter, check.who), result.result is not None
        lines.label(who.label, "strong")
        dice = lines.row(("dice", who.id), gap=3)
        for die in result.d20s:
            self.die(dice, die, check_tone(result))
        for die in result.boon_dice:
            self.die(dice, die)
        if rolled:
            verdict = lines.label("success" if result.success else "failure", "strong", check_tone(result))
        else:
            verdict = lines.label(percent(result.chance), "small", "dim")
        verdict.setFixedWidth(theme.px(_VERDICT_WIDTH))
        working = f"{check_working(result)} against {result.target}".strip()
        lines.label(" · ".join(filter(None, (working, result.reason))), "small", "dim", wrap=True)
        dangers = lines.flow(("perils", who.id), gap=4)
        for peril in result.perils:
            row = dangers.row(peril.danger.name, gap=5)
            if peril.die:
                self.die(row, peril.die, peril_tone(peril))
            words = row.column("words", gap=0)
            width = text_width(peril.danger.name, "small") + 4
            words.setFixedWidth(min(max(width, theme.px(_WORDS_WIDTH)), 2 * theme.px(_WORDS_WIDTH)))
            words.label(peril.result or ("Peril Die" if peril.die else "No die"), "small_strong", peril_tone(peril))
            words.label(peril.danger.name, "small", "dim").setToolTip(plain.tip(peril.cause))
            answer_chips(row, who, check, result.perils, peril, lambda one: self.set(self.action.with_check(one)))
        if len(action.checks) > 1:
            leave = partial(self.set, action.without(who.id))
            lines.button("", leave, "quiet", icon="x", name=f"{who.label} does not roll")
        else:
            lines.space()

    def _for_all(self, **choices: object) -> None:
        self.set(self.action.for_all(**choices))

    def _include(self, name: str, on: bool) -> None:
        self._for_all(ignored=toggled(self.action.checks[0].ignored, name, not on))

    def _add_danger(self, text: str) -> bool:
        added = self.desk.commit(perils.add_danger(self.campaign, text))
        if self.desk.types_dice:
            self.take_keyboard()
        return added
