"""Rallying, aiming, and damage or healing by the GM's word."""

from panfire.gui.pages.played_sheet import beside_total
from panfire.gui.pages.round_end_panel import RoundEndPanel
from panfire.gui.peril.parts import PerilPanel, actor, defense_change, heading
from panfire.gui.peril.wound_box import draw_harm_choice, draw_wounds
from panfire.gui.widgets.box import Box
from panfire.model.core.action import Outcome
from panfire.model.core.round_end import RoundEndOutcome
from panfire.model.core.words import counted
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.recovery import Aim, Hurt, HurtOutcome, Rally, RallyOutcome
from panfire.model.peril.round_end import PerilRoundEnd, wounds_in


class RallyPanel(PerilPanel[Rally, RallyOutcome]):
    title = "Rally"
    action_type = Rally

    @classmethod
    def sheet_of(cls, action: Rally) -> str:
        return action.who

    def start(self) -> Rally:
        return Rally(who=actor(self.campaign).id)

    def pick(self, id: str) -> None:
        self.start_again(Rally(who=id))

    def draw_action(self, ui: Box, action: Rally, outcome: RallyOutcome) -> None:
        who = self.campaign.get(PerilCharacter, action.who)
        # On a sheet there is nobody to choose, and so one card is enough.
        choices = None if self.alone else ui.card()
        card = ui.card(look="result", gap=6)
        if self.alone:
            card = beside_total(card, str(outcome.after.defense) if outcome.after else "", "Defense")
        heading(card, f"{who.label} rallies", f"Defense {who.defense} of {who.max_defense}")
        row = self.who_row(choices or card, "Who", who.id, self.pick)
        row.label("Spend" if self.alone else "spends", tone="dim")
        self.dice_count(row, "Defense Dice", "dice", 1, max(who.dice_left, 1))
        left = counted(who.dice_left, "Defense Die", "Defense Dice")
        row.label(f"of {left} left (d{who.defense_die})", tone="dim", stretch=1)
        if outcome.handful:
            self.handful(card.flow("dice"), outcome.handful, big=True)
        if outcome.after:
            card.spans(defense_change(who, outcome.after))
        card.note("It takes the whole turn. Spent dice return with a meal and a full rest.")


class AimPanel(PerilPanel[Aim, Outcome]):
    title = "Aim"
    action_type = Aim

    def start(self) -> Aim:
        return Aim(who=actor(self.campaign).id)

    def pick(self, id: str) -> None:
        self.start_again(Aim(who=id))

    def draw_action(self, ui: Box, action: Aim, outcome: Outcome) -> None:
        self.who_row(ui.card(), "Who", action.who, self.pick).space()
        card = ui.card(look="result", gap=6)
        heading(card, f"{self.campaign.get(PerilCharacter, action.who).label} takes aim")
        card.note("The next shot Wounds on a highest face. Any other action loses the aim.")


class HurtPanel(PerilPanel[Hurt, HurtOutcome]):
    title = "Damage or heal"
    action_type = Hurt
    last_field = "amount"
    aims_once = False
    picks_many = True

    @classmethod
    def sheet_of(cls, action: Hurt) -> str:
        return action.targets[0] if len(action.targets) == 1 else ""

    @classmethod
    def has_begun(cls, action: Hurt) -> bool:
        return bool(action.faces) or action.amount.strip().isdecimal()

    def start(self) -> Hurt:
        actor(self.campaign)  # says what to do first in an empty campaign
        return Hurt()

    def take_keyboard(self) -> None:
        if self.campaign.pending(Hurt) and not self.action.amount:
            self.focus("amount")
        else:
            super().take_keyboard()

    def set_targets(self, targets: tuple[str, ...]) -> None:
        self.change(targets=targets)
        self.take_keyboard()

    def draw_action(self, ui: Box, action: Hurt, outcome: HurtOutcome) -> None:
        card = ui.card()
        if not self.alone:
            self.target_chips(card.flow("targets", gap=5), every=True)
        row = card.row("amount", gap=6)
        modes = [("damage", "Damage"), ("heal", "Heal"), ("set", "Correct to")]
        row.tabs(modes, action.mode, lambda mode: self.change(mode=mode))
        row.text("Amount", action.amount, lambda text: self.change(amount=text), "7, or 2d6", id="amount")
        if action.mode == "damage":
            row.check("It Wounds", action.wounding, lambda on: self.change(wounding=on), hint="Even above 0 Defense")
        if outcome.wounds:
            draw_harm_choice(self, row)
        if outcome.amount is None and not outcome.handfuls:
            return  # there is no result yet, and the line at the foot says what to type
        card = ui.card(look="result", gap=6)
        heading(card, {"damage": "Damage", "heal": "Healing", "set": "A correction"}[action.mode])
        if outcome.handfuls:
            dice = card.flow("dice")
            for handful in outcome.handfuls:
                self.handful(dice, handful)
            card.note("" if outcome.amount is None else f"{outcome.working} = {outcome.amount}")
        self.draw_tolls(card, outcome.tolls)
        if action.mode == "set":
            card.note("No Wound follows, and later rolls stand. The log calls it a correction.")
        draw_wounds(self, card, outcome.wounds)


class PerilRoundEndPanel(RoundEndPanel[PerilRoundEnd], PerilPanel[PerilRoundEnd, RoundEndOutcome]):
    action_type = PerilRoundEnd

    def draw_rulings(self, card: Box, outcome: RoundEndOutcome) -> None:
        if wounds := wounds_in(outcome.rows):
            draw_harm_choice(self, card.flow("harm"))
            draw_wounds(self, card, wounds)
