"""One character's roll, as their sheet shows it."""

from functools import partial

from panfire.gui.pages.played_sheet import beside_total
from panfire.gui.pancakes.roll_panel import RollPanel, face_tone
from panfire.gui.widgets.box import Box
from panfire.model.core.log import Tone
from panfire.model.core.words import percent
from panfire.model.pancakes import turns
from panfire.model.pancakes.calls import TITLES, Call, CallResult
from panfire.model.pancakes.play import Side
from panfire.model.pancakes.rules import MEDIUM, TARGETS
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Options


class CallPanel(RollPanel[Call, CallResult]):
    title = "A roll from a sheet"
    action_type = Call
    in_combat = False

    @classmethod
    def sheet_of(cls, action: Call) -> str:
        return action.stance.who

    def start(self) -> Call:
        return Call.usual(turns.actor(self.campaign))

    def take_keyboard(self) -> None:
        super().take_keyboard()
        self.after_drawing(self._ask_for_the_skill)

    def _ask_for_the_skill(self) -> None:
        if self.control("skill") and not self.action.stance.untrained.strip():
            self.focus("skill")

    def _stance(self, stance: Stance) -> None:
        self.change(stance=stance)

    def draw_action(self, ui: Box, action: Call, outcome: CallResult) -> None:
        title, thrown, is_damage = TITLES[action.purpose], outcome.thrown, action.purpose == "damage"
        card = ui.card(look="result", gap=6)
        card.setAccessibleName(f"{title} section")
        tone = "plain" if is_damage else face_tone(thrown.die.face)
        left = beside_total(card, outcome.shown, title if self.alone else f"{outcome.sheet.label}: {title}", tone)
        if outcome.side:
            self._draw_choices(left, title, action, outcome.side)
        elif is_damage:
            self._draw_weapon(left.row("weapon"), action, outcome)
        elif action.purpose == "lesson":
            hint = "Name the Skill, then type the teacher’s roll"
            left.text("Skill taught", action.stance.untrained, partial(self._name_skill, action), hint, id="skill")
        row = left.row("die")
        if is_damage:
            self.draw_acing(row, thrown)
        else:
            self.d10_plus(row, thrown.die, big=True)
            row.note(outcome.adds, stretch=1)
            self._draw_verdict(row, outcome)
        if outcome.roll:
            # Beside the die where they fit, since each line here hides one of the sheet's.
            is_crowded = is_damage or self.desk.narrow or outcome.roll.trail
            self.draw_bennies(left if is_crowded else row, outcome.roll, outcome, "damage" if is_damage else "")
        ui.space()

    def _name_skill(self, action: Call, name: str) -> None:
        self._stance(action.stance.but(untrained=name))

    def _draw_verdict(self, row: Box, outcome: CallResult) -> None:
        if outcome.verdict:
            tone: Tone = "plain" if outcome.success is None else "good" if outcome.success else "bad"
            row.label(outcome.verdict, "strong", tone, wrap=outcome.success is None, stretch=outcome.success is None)
        elif outcome.chance is not None:
            row.label(f"{percent(outcome.chance)} to succeed", tone="dim")

    def _draw_weapon(self, row: Box, action: Call, outcome: CallResult) -> None:
        sheet, stance = outcome.sheet, action.stance
        weapons = [(item.label, f"{item.label} · HD {item.hd}") for item in self.campaign.one(Options).weapons(sheet)]
        held = sheet.weapon(stance.weapon).label
        row.choice("Weapon", weapons, held, lambda name: self._stance(stance.but(weapon=name)), 1)

    def _draw_choices(self, card: Box, role: str, action: Call, side: Side) -> None:
        has_gear_row = action.purpose in ("attack", "defence", "test")
        self.draw_approach(card, role, side, self._stance, modifier=not has_gear_row)
        if action.purpose == "attack":
            self.draw_weapon(card, side, self._stance)
        elif action.purpose == "defence":
            self.draw_armor(card, side, self._stance)
        elif action.purpose == "test":
            row = card.row("gear")
            self._draw_target(row.flow("target", stretch=1, gap=4), action, side)
            self.modifier(row, role, side, self._stance)

    def _draw_target(self, flow: Box, action: Call, side: Side) -> None:
        def against(target: int, on: bool) -> None:
            self.change(target=target if on else None)

        for name, value in TARGETS.items():
            flow.chip(f"{name} {value}", value == action.target, partial(against, value))
        if action.target is None:
            flow.button("Other…", self._ask_target, "chip", name="Another target number")
        else:
            flow.number("Target number", action.target, lambda value: self.change(target=value), -99, 999, id="target")
        if self.desk.solo:
            return
        if action.target is not None:
            flow.chip("Secret", action.secret, lambda on: self.change(secret=on), hint="Keep it out of the player view")
        self.draw_teaching(flow, side)

    def _ask_target(self) -> None:
        self.change(target=MEDIUM)
        self.focus("target")
