"""An attack or a defence, as a sheet shows it."""

from panfire.gui.pages.played_sheet import beside_total
from panfire.gui.peril.parts import PerilPanel, actor
from panfire.gui.peril.side_box import SideBox
from panfire.gui.widgets.box import Box
from panfire.model.core.records import clipped
from panfire.model.peril import calling
from panfire.model.peril.alone import Move, Swing, SwingOutcome
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.exchange import Role
from panfire.model.peril.things import WEAPON_DICE_LIMIT

_ATTACKS: list[tuple[Move, str]] = [("melee", "Melee"), ("shot", "Ranged")]
_DEFENCES: list[tuple[Move, str]] = [("defend", "In melee"), ("evade", "Against a shot")]


class SwingPanel(PerilPanel[Swing, SwingOutcome]):
    title = "A roll from a sheet"
    action_type = Swing
    in_combat = False

    @classmethod
    def sheet_of(cls, action: Swing) -> str:
        return action.side.who

    def start(self) -> Swing:
        return Swing.opening(self.campaign, actor(self.campaign))

    def _choose(self, move: Move) -> None:
        if move != self.action.move:
            who = self.campaign.get(PerilCharacter, self.action.side.who)
            self.start_again(Swing.opening(self.campaign, who, move))
        self.take_keyboard()

    def draw_action(self, ui: Box, action: Swing, outcome: SwingOutcome) -> None:
        strike = outcome.strike
        role: Role = "attacker" if action.attacks else "defender"
        box = SideBox(self, role, lambda: self.action.side, lambda side: self.change(side=side))
        card = ui.card(look="result", gap=6)
        card.setAccessibleName(f"{'Attack' if action.attacks else 'Defence'} section")
        row = card.row("move", gap=5)
        row.tabs(_ATTACKS if action.attacks else _DEFENCES, action.move, self._choose)
        row.label("" if self.alone else strike.who.label, "strong", stretch=1)
        if outcome.aimed:
            row.badge("Aimed", "accent")
        self._draw_wounding(row, action, outcome, box)
        total = "" if strike.total is None or not strike.handful else str(strike.total)
        left = beside_total(card, total, "damage" if strike.handful else "no damage")
        box.draw_choices(left, strike, "the foe", action.move == "shot")
        if strike.handful:
            dice = left.flow("damage")
            self.handful(dice, strike.handful, lambda die: action.attacks and strike.is_top(die), big=True)
            dice.label(f"{strike.formula}, {calling.CALLED}" if strike.called else strike.formula, tone="dim")
        box.draw_perils(left, strike.who, outcome.perils, action.usual_danger)
        if outcome.highest:
            left.label(outcome.highest, "strong", "accent", wrap=True)
        if outcome.wound_dice:
            dice = left.flow("wounds")
            for die in outcome.wound_dice:
                self.die(dice, die)
            dice.label(outcome.wound_rolls or "Wound dice", "strong" if outcome.wound_rolls else "body")
            if action.wounds:
                dice.button("", lambda: self.change(wounds=action.wounds - 1), "quiet", icon="x", name="One Wound less")
        ui.space()

    def _draw_wounding(self, row: Box, action: Swing, outcome: SwingOutcome, box: SideBox) -> None:
        if outcome.may_sunder:
            name = outcome.strike.item.name
            hint = f"Lose {name}, and cause a Wound."
            text = f"Sunder {clipped(name, 16)} to Wound"
            row.chip(text, action.side.sunders, lambda on: box.edit(sunders=on), name="Sunder the weapon", hint=hint)
        if outcome.strike.handful:
            why_not = "That is the most." if action.wounds >= WEAPON_DICE_LIMIT else ""
            row.button("Roll a Wound", self._wound, "small", hint="When the GM says that it Wounds", why_not=why_not)

    def _wound(self) -> None:
        self.change(wounds=self.action.wounds + 1)
        if not self.desk.types_dice:
            self.roll()
        self.take_keyboard()
