"""Trait tests, contests and teaching."""

from functools import partial

from panfire.gui.pancakes.roll_panel import RollPanel, face_tone
from panfire.gui.pancakes.verdict import draw_faces, draw_verdict
from panfire.gui.widgets.box import Box
from panfire.model.core.log import Tone
from panfire.model.core.records import replaced, without
from panfire.model.core.words import percent
from panfire.model.pancakes import odds, turns
from panfire.model.pancakes.calls import Call
from panfire.model.pancakes.checks import (
    CONTEST_LIMIT,
    NOBODY,
    Check,
    CheckResult,
    Contest,
    ContestResult,
    Lesson,
    LessonResult,
)
from panfire.model.pancakes.party_check import PartyCheck
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance


class CheckPanel(RollPanel[Check, CheckResult]):
    title = "Test"
    action_type = Check

    def start(self) -> Check:
        return Check.usual(turns.actor(self.campaign))

    def pick(self, id: str) -> None:
        self._roll_for(self.campaign.get(Sheet, id))

    def _roll_for(self, sheet: Sheet) -> None:
        self._stance(Stance.usual(sheet, "test"))

    def _stance(self, stance: Stance) -> None:
        self.change(stance=stance)

    def draw_action(self, ui: Box, action: Check, outcome: CheckResult) -> None:
        side, top = outcome.side, ui.row("sides", gap=10)
        card = top.card(stretch=5, gap=6)
        row = card.row("who")
        self.who(row, "Who rolls", side.sheet, self._roll_for, 1)
        self.modifier(row, "Test", side, self._stance)
        self.draw_approach(card, "Test", side, self._stance)
        self.draw_total(card, side, outcome)
        card.space()
        card = top.card("Target number", 4)
        self.draw_target(card, action.target, action.secret, "target")
        card.space()
        card = ui.card(look="result", gap=6)
        chance = percent(outcome.chance)
        if outcome.verdict:
            tone: Tone = "good" if outcome.success else "bad"
            story = side.critical and "What does it look like? A line below goes into the log."
            draw_verdict(card, outcome.verdict, tone, f"The chance was {chance}", story)
        else:
            draw_verdict(card, f"{chance} to succeed", "plain", "Any Kick succeeds, any Flub fails")
        draw_faces(card, outcome.faces, side.face)
        ui.space()
        if (name := action.stance.untrained.strip()) and not side.sheet.skill(name) and not outcome.blocked:
            row = card.row("teach")
            row.note(f"{name} is noted, and can be learned when the session ends.", stretch=1)
            self.draw_teaching(row, side)


class ContestPanel(RollPanel[Contest, ContestResult]):
    title = "Contest"
    action_type = Contest

    def start(self) -> Contest:
        return Contest.usual(self.campaign, turns.actor(self.campaign))

    def pick(self, id: str) -> None:
        stances = self.action.stances
        if id not in [stance.who for stance in stances]:
            self._seat(len(stances) - 1, self.campaign.get(Sheet, id))

    def _seat(self, at: int, sheet: Sheet) -> None:
        self._stance(at, Stance.usual(sheet, "test"))

    def _stance(self, at: int, stance: Stance) -> None:
        self.change(stances=replaced(self.action.stances, at, stance))

    def _add(self) -> None:
        stances = self.action.stances
        newcomer = turns.other_than(self.campaign, *(stance.who for stance in stances))
        self.change(stances=(*stances, Stance.usual(newcomer, "test")))

    def _rule(self, ruling: str, _: bool) -> None:
        self.decide(self.action.but(ruling=ruling))

    def draw_action(self, ui: Box, action: Contest, outcome: ContestResult) -> None:
        for at, side in enumerate(outcome.sides):
            if at % 2 == 0:
                pair = ui.row("sides", gap=10)
            role, on_stance = f"Side {at + 1}", partial(self._stance, at)
            card = pair.card(stretch=1, gap=6)
            row = card.row("who")
            self.who(row, role, side.sheet, partial(self._seat, at), 1)
            self.modifier(row, role, side, on_stance)
            if len(outcome.sides) > 2:
                drop = partial(self.change, stances=without(action.stances, at))
                row.button("", drop, "quiet", icon="x", name=f"Remove side {at + 1}")
            self.draw_approach(card, role, side, on_stance)
            self.draw_total(card, side, outcome)
            card.space()
        card = ui.card(look="result", gap=6)
        tie = f"{percent(outcome.tie_chance)} a tie, for the GM to decide"
        aside = "The chances were" if outcome.verdict else tie
        draw_verdict(card, outcome.verdict or "The highest total wins", "plain", aside, outcome.uproar)
        bars = card.grid((0, 1, 0), gap=10, row_gap=2)
        for side, chance in zip(outcome.sides, outcome.chances, strict=True):
            bars.label(side.sheet.label, "strong" if side.sheet in outcome.leaders else "body")
            bars.bar(f"{side.sheet.label}'s chance", [(round(chance * 100), "accent")], 100)
            bars.label(percent(chance), "strong")
        if len(outcome.leaders) > 1:
            rulings = card.flow("tie")
            for id, name in (*((sheet.id, sheet.label) for sheet in outcome.leaders), (NOBODY, "Nobody")):
                rulings.chip(f"{name} wins", action.ruling == id, partial(self._rule, id))
        ui.space()
        full = f"A contest holds at most {CONTEST_LIMIT}." if len(outcome.sides) >= CONTEST_LIMIT else ""
        row = card.row("add")
        row.button("Add a side", self._add, "small", icon="plus", why_not=full)
        row.space()


class LessonPanel(RollPanel[Lesson, LessonResult]):
    title = "Teach"
    action_type = Lesson
    in_combat = False

    def start(self) -> Lesson:
        return Lesson.usual(self.campaign, turns.actor(self.campaign))

    def take_keyboard(self) -> None:
        super().take_keyboard()
        self.after_drawing(self._ask_for_the_skill)

    def _ask_for_the_skill(self) -> None:
        if self.control("skill") and not self.action.skill.strip():
            self.focus("skill")

    def _teach(self, name: str) -> None:
        self.decide(self.action.but(skill=name))

    def applied(self, action: Lesson, outcome: LessonResult) -> None:
        for waiting in (self.campaign.pending(Call), self.campaign.pending(Check)):
            if waiting and waiting.stance.who == action.learner and waiting.stance.untrained:
                self.desk.begin(waiting)
                return
        if (together := self.campaign.pending(PartyCheck)) and action.learner in together.who_acts():
            self.desk.begin(together)

    def draw_action(self, ui: Box, action: Lesson, outcome: LessonResult) -> None:
        card = ui.card()
        grid = card.grid((1, 1, 2))
        for title in ("Teacher", "Learner", "Skill"):
            grid.label(title, "small", "dim")
        self.who(grid, "Teacher", outcome.teacher, lambda sheet: self.change(teacher=sheet.id))
        self.who(grid, "Learner", outcome.learner, lambda sheet: self.change(learner=sheet.id))
        grid.text("Skill taught", action.skill, lambda name: self.change(skill=name), "Name the Skill", id="skill")
        card.note(f"{outcome.teacher.label} needs this Skill or one close to it. Click one to teach it by name:")
        known = card.flow("known")
        for skill in outcome.teacher.skills:
            known.button(skill.name, partial(self._teach, skill.name), "small", name=f"Teach {skill.name}")
        card = ui.card(look="result", gap=6)
        die, critical, rare = outcome.thrown.die, outcome.thrown.critical, percent(odds.ONE_FACE)
        verdict = f"{critical}! {outcome.verdict}" if critical else outcome.verdict or "A bare d10+, with no bennies"
        rule = f"Kick ({rare}): level 1 at once. Flub ({rare}): no more tries this session. Else one try at 0, not −1."
        row = card.row("roll", gap=12)
        self.d10_plus(row, die, big=True)
        row.label(verdict, "heading", face_tone(die.face), wrap=True, stretch=1)
        card.note(rule)
        ui.space()
