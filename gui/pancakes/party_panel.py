"""A test from the party's grid: a line for each who rolls, and one for their opponent."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from panfire.gui.pancakes.roll_panel import RollPanel, face_tone
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core.character import Character
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import on_stage
from panfire.model.core.words import has_words, number, percent, same_name
from panfire.model.core.working import added
from panfire.model.pancakes.party_check import Attempt, PartyCheck, PartyCheckResult
from panfire.model.pancakes.play import Side
from panfire.model.pancakes.rules import TARGETS
from panfire.model.pancakes.stance import Stance


class PartyCheckPanel(RollPanel[PartyCheck, PartyCheckResult]):
    title = "Test"
    action_type = PartyCheck
    in_combat = False
    home = "Party"

    def start(self) -> PartyCheck:
        raise NotAllowed("Click a Trait in the party’s grid.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after the opponent rolls the program's dice."""
        named = self.focusWidget() is self.control("against") and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if named and not self.desk.types_dice and self.control("roll"):
            self.proceed()
        else:
            super().keyPressEvent(event)

    def draw_action(self, ui: Box, action: PartyCheck, outcome: PartyCheckResult) -> None:
        card = ui.card(look="result", gap=6)
        self._draw_heading(card.row("heading", gap=6), action, outcome)
        lines = card.grid((0, 0, 3, 0, 7, 3 if len(outcome.attempts) > 1 else 0, 0, 0, 0), row_gap=3)
        for attempt in outcome.attempts:
            self._draw_attempt(lines, action, outcome, attempt)
        if outcome.rival:
            self._draw_rival(lines, action, outcome, outcome.rival)
        if len(outcome.attempts) == 1:
            self._draw_skill(card, outcome.attempts[0].side)
        else:
            for side in (attempt.side for attempt in outcome.attempts if attempt.side.stance.untrained):
                self.draw_more_skills(card, side.sheet.label, side, self._stance)
        if any(attempt.tied for attempt in outcome.attempts):
            row = card.row("tie")
            row.label("The GM rules the tie", tone="dim")
            for ruling, text in (("wins", "The character wins"), ("loses", "The opponent wins")):
                row.chip(text, action.ruling == ruling, partial(self._rule, ruling))
            row.space()
        ui.space()

    def _draw_heading(self, row: Box, action: PartyCheck, outcome: PartyCheckResult) -> None:
        row.label(outcome.title, "heading", stretch=2)
        row.label("against", "small", "dim")
        for name, target in TARGETS.items():
            chosen = outcome.rival is None and action.target == target
            row.chip(f"{name} {target}", chosen, partial(self._against_number, target))
        row.text("Against", action.against, self._against, "a number, an NPC, or +4", id="against")
        hint = "Keep the number and the result out of the player view"
        row.chip("Secret", action.secret, lambda on: self.change(secret=on), hint=hint)

    def _draw_skill(self, card: Box, side: Side) -> None:
        """For one who rolls alone there is room to change the Trait, or to name a Skill that they lack."""
        row = card.row("skill")
        self.draw_approach(row.column(stretch=1), "Test", side, self._stance)
        self.draw_teaching(row, side)
        row.space()

    def _stance(self, stance: Stance) -> None:
        self.set(self.action.with_stance(stance))

    def _draw_side(self, lines: Box, side: Side) -> None:
        lines.label(side.sheet.label, "strong")
        self.d10_plus(lines, side.roll.thrown.die)
        lines.label(" · ".join(filter(None, (added(side.terms), side.roll.trail))), "small", "dim", wrap=True)
        lines.label("" if side.critical else side.shown, "heading").setMinimumWidth(theme.px(24))

    def _draw_attempt(self, lines: Box, action: PartyCheck, outcome: PartyCheckResult, attempt: Attempt) -> None:
        side, name = attempt.side, attempt.side.sheet.label
        self._draw_side(lines, side)
        verdict = lines.row(("verdict", side.sheet.id))
        if side.critical:
            verdict.label(f"{side.critical}, {attempt.verdict}".rstrip(", "), "strong", face_tone(side.face))
            question = "What goes wrong?" if side.critical == "Flub" else "What goes right?"
            story = action.stories.get(side.sheet.id, "")
            verdict.text(f"{name}’s {side.critical}", story, partial(self._tell, side.sheet.id), question)
        elif attempt.verdict:
            verdict.label(attempt.verdict, "strong", attempt.tone, stretch=1)
        else:
            verdict.label(
                f"{percent(attempt.chance)} to {'win' if outcome.rival else 'succeed'}", "small", "dim", stretch=1
            )
        if several := len(outcome.attempts) > 1:
            # The grid has their Skillz too, but the roll may have pushed those out of sight.
            self.skill_choice(lines, name, side, self._stance)
        else:
            lines.space()
        self.modifier(lines, name, side, self._stance)
        self.bennie_menu(lines, side.roll, outcome, name)
        if several:
            leave = partial(self.set, action.without(side.sheet.id))
            lines.button("", leave, "quiet", icon="x", name=f"{name} does not roll")
        else:
            lines.space()

    def _draw_rival(self, lines: Box, action: PartyCheck, outcome: PartyCheckResult, rival: Side) -> None:
        self._draw_side(lines, rival)
        choices = lines.row("opponent", gap=4)
        if rival.critical:
            choices.label(rival.critical, "strong", face_tone(rival.face))
        if action.opponent:
            traits = [(key, f"{key.title()} {number(value)}") for key, value in rival.sheet.ratings.items()]
            choices.choice("Opponent’s Trait", traits, rival.stance.trait, self._opposing_trait, 4)
            skills = [("", "No Skill"), *((one.name, f"{one.name} {one.level}") for one in rival.sheet.skills)]
            choices.choice("Opponent’s Skill", skills, next(iter(rival.stance.skills), ""), self._opposing_skill, 5)
        else:
            choices.space()
        lines.space()
        self.modifier(lines, "Opponent’s", rival, self._oppose) if action.opponent else lines.space()
        self.bennie_menu(lines, rival.roll, outcome, rival.sheet.label)
        lines.space()

    def _oppose(self, stance: Stance) -> None:
        self.change(opponent=stance)

    def _opposing_trait(self, trait: str) -> None:
        if opponent := self.action.opponent:
            self._oppose(opponent.but(trait=trait))

    def _opposing_skill(self, name: str) -> None:
        if opponent := self.action.opponent:
            self._oppose(opponent.but(skills=(name,) if name else ()))

    def _against_number(self, target: int, _: bool) -> None:
        self.decide(self.action.against_number(target))

    def _against(self, text: str) -> None:
        self.set(self.action.against_typed(text, self._called))

    def _called(self, name: str) -> list[Character]:
        """The very name first. Among others, those who are here come before the rest of the library."""
        rows = self.campaign.characters(name, ("npc",), ("active",), limit=20)
        known = [*on_stage(self.campaign, Character), *(self.campaign.get(Character, row.id) for row in rows)]
        found = [one for one in known if has_words(one.name, name)]
        return sorted(found, key=lambda one: (not same_name(one.name, name), one.is_player))

    def _rule(self, ruling: str, _: bool) -> None:
        self.decide(self.action.but(ruling=ruling))

    def _tell(self, id: str, story: str) -> None:
        self.change(stories=self.action.stories | {id: story})
