"""Melee and ranged attacks: both sides' choices and dice, and what comes of them."""

from functools import partial

from panfire.gui.pages.desk import Desk
from panfire.gui.peril.parts import PerilPanel, actor, heading, reveal, toll_line
from panfire.gui.peril.side_box import REPLIES, SideBox
from panfire.gui.peril.wound_box import draw_wound
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.allegiance import enmity_between
from panfire.model.core.records import clipped
from panfire.model.core.words import percent
from panfire.model.peril import calling, gear, leaving
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.exchange import ROLES, Exchange, ExchangeOutcome, Melee, Role, Shot


class ExchangePanel(PerilPanel[Exchange, ExchangeOutcome]):
    attacks = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None

    def start(self) -> Exchange:
        return self.action_type.opening(self.campaign, actor(self.campaign))

    def pick(self, id: str) -> None:
        if id != self.action.attacker.who:
            self._choose("defender", id)

    def _choose(self, role: Role, id: str) -> None:
        action = self.action
        if id == action.side(role).who:
            return
        if role == "defender":
            self.set(action.against(self.campaign, id))
        else:
            attacker, target = self.campaign.get(PerilCharacter, id), action.defender.who
            foe = enmity_between(self.campaign, self.campaign.get(PerilCharacter, target), attacker)
            self.start_again(action.opening(self.campaign, attacker, target if foe else ""))

    def _side_box(self, role: Role) -> SideBox:
        return SideBox(self, role, lambda: self.action.side(role), lambda side: self.change(**{role: side}))

    def draw_action(self, ui: Box, action: Exchange, outcome: ExchangeOutcome) -> None:
        sides = ui.row("sides", gap=10)
        for role in ROLES:
            card, who = sides.card(stretch=1, gap=5), outcome.strikes[role].who
            self._draw_choices(card, role, action, outcome)
            self._draw_damage(card, role, action, outcome)
            self._side_box(role).draw_perils(card, who, outcome.perils[role], action.usual_danger)
            card.space()
        self._draw_result(ui.card(look="result", gap=4), action, outcome)

    def _draw_choices(self, card: Box, role: Role, action: Exchange, outcome: ExchangeOutcome) -> None:
        side, strike = action.side(role), outcome.strikes[role]
        other = next(one.who for key, one in outcome.strikes.items() if key != role)
        row = self.who_row(card, role.title(), side.who, partial(self._choose, role))
        row.space()
        if role == "attacker" and not action.ranged:
            row.chip("Maneuver", action.maneuver is not None, self._declare, hint="The loser rolls another Peril Die.")
            if action.maneuver is not None:
                hint = "a trip, a shove, a disarm…"
                card.text(
                    "Which maneuver", action.maneuver, lambda text: self.change(maneuver=text), hint, id="maneuver"
                )
        elif not action.ranged:
            row.menu("", self._replies(action, outcome), "quiet", icon="ellipsis", name="Defender’s options")
        self._side_box(role).draw_choices(card, strike, other.label, action.ranged)

    def _declare(self, on: bool) -> None:
        self.change(maneuver="" if on else None)
        if on:
            self.focus("maneuver")

    def _replies(self, action: Exchange, outcome: ExchangeOutcome) -> list[Command | None]:
        again = "Use the roll that stands" if action.roll_again else "Roll again, although a roll stands"
        return [
            *(Command(words, partial(self.change, reply=reply)) for reply, words in REPLIES.items()),
            None,
            Command(
                again,
                partial(self.change, roll_again=not action.roll_again),
                why_not="" if outcome.stand or action.roll_again else "No roll stands against this attacker.",
            ),
        ]

    def _draw_damage(self, card: Box, role: Role, action: Exchange, outcome: ExchangeOutcome) -> None:
        strike = outcome.strikes[role]
        if not strike.handful and not outcome.stand:
            card.note("Rolls no damage against a shot." if action.ranged else "Cannot fight back, and counts as 0.")
            return
        many = card.flow("many dice") if strike.handful and strike.weapon.dice > 2 else None
        row = card.row("damage", gap=6)
        if strike.handful:
            self.handful(many or row, strike.handful, lambda die: role == "attacker" and strike.is_top(die), big=True)
        formula = strike.formula if strike.handful else f"The roll stands: {strike.working}"
        if strike.handful and strike.called:
            formula += f", {calling.CALLED}"
        row.label(formula + ", aimed" * (outcome.aimed and role == "attacker"), tone="dim", wrap=True, stretch=1)
        row.label("" if strike.total is None else str(strike.total), "total")
        if role == "defender" and not outcome.strikes_back:
            spent = outcome.stand and outcome.stand.spent
            card.note("It has done its damage this round." if spent else "Its damage is kept for another attacker.")

    def _draw_result(self, card: Box, action: Exchange, outcome: ExchangeOutcome) -> None:
        attack, answer = outcome.strikes.values()
        chance = f"Wound chance {'was ' * bool(outcome.after)}{percent(outcome.chance)}"
        if outcome.out_before_a_wound:
            chance = "" if outcome.after else f"No Wound chance: {answer.who.label} would be out first"
        verb = "shoots at" if action.ranged else "attacks"
        heading(card, outcome.headline or f"{attack.who.label} {verb} {answer.who.label}", chance)
        if not outcome.after:
            card.note("Click a combatant to change the target. Roll, or type real dice or their total.")
            if action.ranged and not outcome.aimed:
                card.note("Without an aim, a shot Wounds only a target at 0 Defense.")
            if action.ranged and gear.leaves_the_hand(attack.item):
                card.note(f"{attack.item.name} is thrown, and out of hand until it is picked up.")
            if attack.who.defense == 0 and outcome.strikes_back and not leaving.applies(self.campaign, attack.who):
                card.note(f"{attack.who.label} is at 0: any damage in return is a permanent Wound.", "bad")
        else:
            row = card.row("losses")
            # The attacker's first, as the two sides' cards stand.
            for toll in sorted(outcome.tolls.values(), key=lambda toll: toll.before.id != attack.who.id):
                row.spans(toll_line(toll), stretch=1)
        if outcome.question:
            self.question_row(card, outcome.question)
        for number, wound in enumerate(outcome.wounds, 1):
            draw_wound(self, card, wound, number)
        chips = card.flow("sunder")
        for role in outcome.may_sunder:
            strike = outcome.strikes[role]
            victim = (answer if role == "attacker" else attack).who
            chips.chip(
                f"Sunder {clipped(strike.item.name, 16)} to Wound {victim.label}",
                action.side(role).sunders,
                partial(self._sunder, role),
                name=f"Sunder the {role}’s weapon",
                hint=f"{strike.who.label} loses {strike.item.name}, and causes one more Wound.",
            )
        shown = (bool(outcome.after), len(outcome.wounds))
        if shown != self._shown and not (outcome.after and self.desk.types_dice and self._missing):
            self._shown = shown
            if outcome.after:
                reveal(card)

    def _sunder(self, role: Role, on: bool) -> None:
        self._side_box(role).edit(sunders=on)


class MeleePanel(ExchangePanel):
    title = "Melee"
    action_type = Melee


class ShotPanel(ExchangePanel):
    title = "Ranged"
    action_type = Shot
