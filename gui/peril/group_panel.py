"""A group's attack: a row for each attacker, and one roll for each defender."""

from collections.abc import Callable, Sequence
from functools import partial

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.group_panel import GroupPanel
from panfire.gui.peril.parts import PerilPanel
from panfire.gui.peril.side_box import REPLIES, SideBox
from panfire.gui.peril.wound_box import draw_wounds
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core import together
from panfire.model.core.action import Action
from panfire.model.core.dice import Die, Throw
from panfire.model.core.errors import NotAllowed
from panfire.model.core.records import clipped, toggled
from panfire.model.core.together import Pairing
from panfire.model.peril.exchange import ROLES, Melee, Reply, Shot
from panfire.model.peril.group_attack import Bout, GroupExchange, GroupMelee, GroupOutcome, GroupShot, sums
from panfire.model.peril.perils import PerilDie
from panfire.model.peril.sides import Side


def _gap() -> int:
    """Large text leaves the rows so little room that a Peril Die's word would be cut."""
    return 2 if theme.is_large() else 4


class _GroupExchangePanel(GroupPanel[GroupExchange, GroupOutcome], PerilPanel[GroupExchange, GroupOutcome]):
    row_width = 380

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._unfolded = False
        self._defender = ""  # whose choices the fold shows
        self._just_rolled: tuple[GroupExchange, Throw, GroupOutcome] | None = None

    def roll(self, only: Callable[[Die], bool] | None = None) -> None:
        """Rolling works every row out, which is slow for a horde, so the drawing that follows takes that outcome."""
        action = self.action
        throw = Throw(action.faces, self.desk.rng, only)
        outcome = action.resolve(self.campaign, throw)
        self._just_rolled = action.but(faces=throw.faces), throw, outcome
        self.set(self._just_rolled[0])

    def work_out(self, action: GroupExchange) -> tuple[Throw, GroupOutcome]:
        known, self._just_rolled = self._just_rolled, None
        return known[1:] if known and known[0] == action else super().work_out(action)

    def start(self) -> GroupExchange:
        attackers = together.attackers(self.campaign, self.desk.system)
        if not attackers:
            raise NotAllowed("No group has the turn.")
        likely = together.likely_targets(self.campaign, self.desk.system, attackers[0].id)
        return self.action_type.opening(self.campaign, attackers, likely)

    def single(self, pair: Pairing) -> Action:
        return self.action.alone(self.campaign, pair)

    def draw_action(self, ui: Box, action: GroupExchange, outcome: GroupOutcome) -> None:
        card = ui.card(look="result", gap=4)
        attack = outcome.bouts[0].outcome.strikes["attacker"]
        row = self.draw_heading(card, action, f"{clipped(attack.item.name, 20)} {attack.formula}")
        hint = "Weapons, Traits, Skills, dangers and bonuses"
        row.chip("More", self._unfolded, self._unfold, name="More choices", hint=hint)
        bouts = self.pager.shown(card, outcome.bouts, lambda bout: bout.outcome.change is None)
        if self._unfolded:
            self._draw_choices(card.row("choices", gap=6), action, outcome, bouts)
        self._draw_rows(card, action, bouts)
        if outcome.tolls:
            card.rule()
            row = card.row("sums")
            row.must_be_seen = True
            row.spans(sums(outcome.tolls), stretch=1)
        draw_wounds(self, card, outcome.wounds, brief=True)

    def _unfold(self, on: bool) -> None:
        self._unfolded = on

    def _draw_rows(self, card: Box, action: GroupExchange, bouts: Sequence[Bout]) -> None:
        grid = card.grid((0, 0, 0, 0, 0, 1, 1), "rows", gap=4 if theme.is_large() else 5, row_gap=1)
        defence = "" if action.single_type.ranged else "Defense"
        own = "Own Peril" if any(bout.outcome.perils["attacker"] for bout in bouts) else ""
        for title in ("" if theme.is_large() else "Who", "Target", "Damage", defence, "", own, "Target’s Peril"):
            grid.label(title, "small", "dim")
        rolled: set[tuple[str, str]] = set()  # the rolls in defence whose dice are drawn already
        for bout in bouts:
            outcome = bout.outcome
            attack, answer = outcome.strikes.values()
            self.draw_pair(grid, action, bout.pair)
            cell = grid.row("damage", gap=_gap())
            assert attack.handful
            self.handful(cell, attack.handful, attack.is_top, most=1)
            cell.label(f"= {attack.total}" if attack.total is not None and attack.terms else "", "small", stretch=1)
            cell = grid.row("defence", gap=_gap())
            self._draw_defence(cell, action, bout)
            if answer.handful and (answer.who.id, answer.formula) not in rolled:
                rolled.add((answer.who.id, answer.formula))
                self.handful(cell, answer.handful, most=1)
            cell.space()
            if outcome.question:
                cell = grid.row("question", gap=4)
                self.question(cell, outcome.question)
            verdict = bout.verdict.text.replace(", ", ",\n") if theme.is_large() else bout.verdict.text
            (cell if outcome.question else grid).label(verdict, "small_strong", bout.verdict.tone, wrap="\n" in verdict)
            for role in ROLES:
                self._draw_perils(grid, outcome.perils[role])
            self.draw_conditions(grid, bout.pair)

    def _draw_defence(self, cell: Box, action: GroupExchange, bout: Bout) -> None:
        """The defender's total, which is also the switch for who takes it."""
        outcome = bout.outcome
        attack, answer = outcome.strikes.values()
        if not answer.handful and not outcome.stand:
            return
        spent = action.meets_a_spent_roll(self.campaign, bout.pair)
        name = f"{answer.who.label} strikes {attack.who.label}"
        takes, meets = (
            ("struck back", "not struck") if answer.total is None else (f"takes {answer.total}", f"vs {answer.total}")
        )
        cell.chip(
            takes if outcome.strikes_back else meets,
            outcome.strikes_back,
            lambda _: self.set(self.action.striking(self.campaign, bout.pair)),
            "accent" if outcome.strikes_back else "dim",
            name=name,
            hint=f"{name}. One attacker takes the damage of a roll in defence.",
            why_not="That roll has done its damage this round." if spent else "",
            id=f"struck {attack.who.id}",
        )

    def _draw_perils(self, grid: Box, perils: Sequence[PerilDie]) -> None:
        dice = [one for one in perils if one.die]
        cell = grid.column("many perils", gap=2) if len(dice) > 1 else None
        for peril in dice:
            self.peril_cell((cell or grid).row("peril", gap=_gap()), peril)
        if not dice:
            grid.space()

    def _draw_choices(self, row: Box, action: GroupExchange, outcome: GroupOutcome, shown: Sequence[Bout]) -> None:
        first, ranged = outcome.bouts[0], action.single_type.ranged
        usual = first.exchange.usual_danger
        card = row.card(stretch=1, look="well", gap=5)
        top = card.row("who")
        top.label("Each attacker", "strong", stretch=1)
        if not ranged:
            top.chip("Maneuver", action.maneuver, lambda on: self.change(maneuver=on))
        box = SideBox(self, "attacker", lambda: self.action.side, lambda side: self.change(side=side))
        attack = first.outcome.strikes["attacker"]
        box.draw_choices(card, attack, "the target", ranged)
        box.draw_perils(card, attack.who, first.outcome.perils["attacker"], usual, with_dice=False)
        chips = card.flow("sunder", gap=4)
        for bout in shown:
            if "attacker" in bout.outcome.may_sunder:
                who = bout.outcome.strikes["attacker"].who
                hint = f"{who.label} loses the weapon, and causes one more Wound."
                chips.chip(f"{who.label} sunders", who.id in action.sundering, partial(self._sunder, who.id), hint=hint)
        card.space()
        self._draw_defender(row.card(stretch=1, look="well", gap=5), action, outcome)

    def _sunder(self, id: str, on: bool) -> None:
        self.change(sundering=toggled(self.action.sundering, id, on))

    def _draw_defender(self, card: Box, action: GroupExchange, outcome: GroupOutcome) -> None:
        firsts = {bout.pair.target: bout for bout in reversed(outcome.bouts)}
        bout = firsts.get(self._defender) or outcome.bouts[0]
        id, answer = bout.pair.target, bout.outcome.strikes["defender"]
        defence = action.defence(self.campaign, id)

        def put(side: Side) -> None:
            self.set(self.action.with_defence(defence.but(side=side)))

        def reply(reply: Reply) -> None:
            self.set(self.action.with_defence(defence.but(reply=reply)))

        row = card.row("who", gap=6)
        names = [(one, firsts[one].outcome.strikes["defender"].who.label) for one in action.whom_it_targets()]
        row.choice("Defender", names, id, self._show_defender, stretch=1)
        if not action.single_type.ranged:
            row.choice("Defender’s reply", list(REPLIES.items()), defence.reply, reply, stretch=1)
        box = SideBox(self, "defender", lambda: self.action.defence(self.campaign, id).side, put)
        box.draw_choices(card, answer, "the attacker", ranged=False)
        box.draw_perils(card, answer.who, bout.outcome.perils["defender"], bout.exchange.usual_danger, with_dice=False)
        if any(one.pair.target == id and "defender" in one.outcome.may_sunder for one in outcome.bouts):
            words = f"Sunder {clipped(answer.item.name, 16)} to Wound"
            hint = f"{answer.who.label} loses the weapon, and Wounds the attacker who is struck."
            card.flow("sunder").chip(words, defence.side.sunders, lambda on: box.edit(sunders=on), hint=hint)
        card.space()

    def _show_defender(self, id: str) -> None:
        self._defender = id


class GroupMeleePanel(_GroupExchangePanel):
    title = "A group’s melee"
    action_type = GroupMelee
    stands_in_for = Melee


class GroupShotPanel(_GroupExchangePanel):
    title = "A group’s shots"
    action_type = GroupShot
    stands_in_for = Shot
