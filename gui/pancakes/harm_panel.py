"""Damage or healing for any number of targets, from no attacker."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSpinBox

from panfire.gui.pancakes.damage_chart import draw_prospect
from panfire.gui.pancakes.roll_panel import RollPanel, hit_points_line
from panfire.gui.widgets.box import Box
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight, on_stage
from panfire.model.pancakes import turns
from panfire.model.pancakes.bennies import Stands
from panfire.model.pancakes.gear import HIT_DICE_LIMIT
from panfire.model.pancakes.harm import Effect, Harm, HarmResult, Share
from panfire.model.pancakes.prospect import prospect
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.state import Options

_CHIPS = 16  # with more to pick from, a group is one chip
_MODES = (("damage", "Damage"), ("heal", "Medicine or potion"), ("rest", "Natural healing"))


def _is_unfinished(share: Share) -> bool:
    awaits_ruling = share.effect is not None and share.effect.may_kill and share.effect.dies is None
    return awaits_ruling or share.roll.thrown.total is None


def _asks_nothing(share: Share) -> bool:
    return not (share.effect and (share.effect.may_kill or share.effect.may_maim))


class HarmPanel(RollPanel[Harm, HarmResult]):
    title = "Damage or heal"
    action_type = Harm
    last_field = "amount"
    aims_once = False
    picks_many = True

    @classmethod
    def sheet_of(cls, action: Harm) -> str:
        return action.targets[0] if len(action.targets) == 1 else ""

    @classmethod
    def has_begun(cls, action: Harm) -> bool:
        return bool(action.faces or (action.amount and not action.dice))

    def start(self) -> Harm:
        if not on_stage(self.campaign, Sheet):
            raise NotAllowed("Nobody is here to hurt or heal. Make a character first.")
        return Harm()

    def take_keyboard(self) -> None:
        """With no dice in play, the next thing to say is how much: a click, a number and Enter do it."""
        amount = self.control("amount")
        if isinstance(amount, QSpinBox) and not self.action.dice:
            amount.setFocus()
            amount.selectAll()
            self.after_drawing(self.turn_to_ruling)
        else:
            super().take_keyboard()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Either number may be the last one typed. Real dice are then typed too, not rolled."""
        in_a_number = self.focusWidget() in (self.control("amount"), self.control("dice"))
        if not in_a_number or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.desk.types_dice and self.action.dice:
            self.take_keyboard()
        else:
            self.proceed()

    def set_targets(self, targets: tuple[str, ...]) -> None:
        self.change(targets=targets)
        self.take_keyboard()

    def _toggle(self, ids: list[str], _on: bool) -> None:
        self.toggle_targets(ids)

    def draw_action(self, ui: Box, action: Harm, outcome: HarmResult) -> None:
        self._draw_choices(ui.card(), action, outcome)
        # Until there is something to show, the line above the buttons says what is lacking.
        if any(share.effect or share.roll.thrown.has_dice for share in outcome.shares):
            self._draw_result(ui.card(look="result", gap=6), action, outcome)
        ui.space()

    def _draw_result(self, card: Box, action: Harm, outcome: HarmResult) -> None:
        if outcome.common:
            self.draw_acing(card.row("common"), outcome.common)
        shares = outcome.shares
        if self.pager.has_pages(shares) and all(share.effect for share in shares):
            shares = tuple(sorted(shares, key=_asks_nothing))  # so that nobody dies on a page that is not looked at
        for share in self.pager.shown(card, shares, _is_unfinished):
            thrown = share.roll.thrown
            own_dice = thrown.has_dice and thrown != outcome.common
            if not own_dice and not share.effect:
                continue
            box = card.column(share.sheet.id, gap=5)
            if own_dice:
                row = box.row("dice")
                row.label(share.sheet.label, tone="dim")
                self.draw_acing(row, thrown)
            if share.effect and len(outcome.shares) > 1:
                self._draw_among_others(box, share.effect, share.roll, outcome)
                continue
            if share.effect:
                self.draw_effect(box, share.effect)
            self.draw_bennies(box, share.roll, outcome, "damage" if action.mode == "damage" else "healing")
        if action.mode == "damage" and action.dice and not (outcome.change or outcome.blocked or self.alone):
            weakest = min(
                (share.sheet for share in outcome.shares), key=lambda one: (not one.hit_points, one.hit_points)
            )
            chart = prospect(action.dice, action.amount, weakest.hit_points, self.campaign.one(Options).maimed)
            draw_prospect(card, chart, f"For {weakest.label}, the dice")

    def _draw_among_others(self, box: Box, effect: Effect, roll: Stands, outcome: HarmResult) -> None:
        """One line each, as in the other rolls of many."""
        row = box.row("effect")
        row.spans(hit_points_line(effect, "   Hit points "), stretch=1)
        if outcome.offers_on(roll):
            self.bennie_menu(row, roll, outcome, effect.before.label)
        if roll.trail:
            box.note(roll.trail)
        self.draw_mercy(box, effect)

    def _draw_medic(self, row: Box, action: Harm) -> None:
        medics = [("", "Nobody"), *((sheet.id, sheet.label) for sheet in on_stage(self.campaign, Sheet))]
        row.label("Medic", tone="dim")
        row.choice("Medic", medics, action.medic, lambda id: self.change(medic=id), 1)
        row.note("They may bennie the dice too.", stretch=1)

    def _draw_choices(self, card: Box, action: Harm, outcome: HarmResult) -> None:
        if not self.alone:
            self._draw_targets(card, action, outcome)
            card.rule()
        card.flow("modes").tabs(_MODES, action.mode, lambda mode: self.change(mode=mode))
        if action.mode == "rest":
            card.note("Each target rolls one d4 for each day of rest that they are owed.")
        else:
            row = card.row("amount")
            row.number("Amount", action.amount, lambda amount: self.change(amount=amount), id="amount")
            row.label("hit points, plus", tone="dim")
            row.number("Acing d4s", action.dice, lambda dice: self.change(dice=dice), high=HIT_DICE_LIMIT, id="dice")
            row.label("acing d4s", tone="dim")
            row.space()
            if action.mode == "damage" and action.dice and len(action.targets) > 1:
                row.check("Roll for each", action.separately, lambda on: self.change(separately=on))
            if action.mode == "heal" and not self.desk.solo:
                self._draw_medic(card.row("medic"), action)

    def _draw_targets(self, card: Box, action: Harm, outcome: HarmResult) -> None:
        stage = {one.id: one for one in (*on_stage(self.campaign, Sheet), *(share.sheet for share in outcome.shares))}
        everyone = turns.in_play(self.campaign) or [one for one in self.campaign.party(Sheet) if not one.dead]
        targets = card.flow("targets")
        bands = [[sheet] for sheet in stage.values()]
        if len(bands) > _CHIPS:
            bands = turns.bands(self.campaign, stage.values())
        fighting = set(self.campaign.one(Fight).ids)
        offered = [band for at, band in enumerate(bands) if at < _CHIPS or band[0].id not in fighting]
        for band in offered:
            name, ids = turns.band_name(self.campaign, band), [sheet.id for sheet in band]
            targets.chip(name, set(ids) <= set(action.targets), partial(self._toggle, ids), name=f"Target {name}")
        if len(offered) < len(bands):
            card.note("Click the others in the turn order.")
        shortcuts = card.row("groups", gap=4)
        shortcuts.label("Pick", "small", "dim")
        groups = {"Everyone": everyone, "The party": [one for one in everyone if one.is_player], "Nobody": []}
        if groups["Everyone"] == groups["The party"]:
            del groups["Everyone"]
        for text, group in groups.items():
            shortcuts.button(text, partial(self.set_targets, tuple(one.id for one in group)), "small")
        shortcuts.space()
