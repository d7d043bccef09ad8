"""A check or a save, with the scene's dangers."""

from collections.abc import Callable
from functools import partial

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.played_sheet import beside_total
from panfire.gui.peril.parts import PerilPanel, actor, answer_chips, ask_for_answers, heading, skill_chips, trait_switch
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core.log import Tone
from panfire.model.core.records import toggled
from panfire.model.core.words import free_name, number, percent
from panfire.model.core.working import added
from panfire.model.peril import perils
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.check import BOON_LIMIT, Check, CheckOutcome
from panfire.model.peril.state import Scene

_VERDICT_WIDTH = 280  # many boons wrap before the verdict and the chance are cut


class CheckPanel(PerilPanel[Check, CheckOutcome]):
    title = "Check"
    action_type = Check

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._unfolded = False

    @classmethod
    def sheet_of(cls, action: Check) -> str:
        return action.who

    def start(self) -> Check:
        return Check(who=actor(self.campaign).id)

    def pick(self, id: str) -> None:
        if id != self.action.who:
            self.start_again(self.action.swapped_for(id))

    def applied(self, action: Check, outcome: CheckOutcome) -> None:
        if following := next((id for id in action.waiting if self.campaign.find(PerilCharacter, id)), None):
            self.desk.begin(action.passed_to(following))

    def _for_everyone(self, on: bool) -> None:
        others = (member.id for member in self.campaign.party(PerilCharacter) if member.id != self.action.who)
        self.change(waiting=tuple(others) if on else ())

    def draw_action(self, ui: Box, action: Check, outcome: CheckOutcome) -> None:
        who = self.campaign.get(PerilCharacter, action.who)
        card = ui.card(gap=7)
        row = self.who_row(card, "Who", who.id, self.pick)
        row.text("Task", action.task, lambda text: self.change(task=text), "forages, fords the river, resists poison…")
        everyone = f"Then {len(action.waiting)} more" if action.waiting else "Whole party"
        hint = "After Apply, the same check comes up for each of the others."
        if not self.desk.solo:
            row.chip(everyone, bool(action.waiting), self._for_everyone, name="Whole party", hint=hint)
        chips = card.flow("traits", gap=4)
        for trait in who.traits:
            trait_switch(chips, who, trait, action.effect(trait.name), partial(self._use_trait, trait.name))
        skill_chips(chips, who, action.skills, lambda skills: self.set(action.with_skills(skills)))
        in_use = bool(action.advantage or action.modifier or action.boons or action.banes)
        if self._unfolded or in_use:
            draw_modifiers(card.flow("modifiers", gap=8), action, self.change)
        else:
            chips.button("Modifiers…", self._unfold, "chip", hint="Advantage, a bonus or penalty, boons and banes")
        row = ui.row("dangers", gap=10)
        self._draw_dangers(row.card(stretch=5, gap=5), action, outcome)
        # The foot of a sheet is wide and low, so a list of dangers would push the d20 out of sight.
        beside = self.alone and not self.desk.narrow and len(self.campaign.one(Scene).dangers) > 1
        card = row.card(stretch=3, look="result", gap=2) if beside else ui.card(look="result")
        if outcome.safe:
            self._draw_no_roll(card)
        else:
            self._draw_result(card, outcome, upright=beside)

    def _use_trait(self, name: str, effect: int) -> None:
        self.set(self.action.with_trait(name, effect))

    def _unfold(self) -> None:
        self._unfolded = True
        self.focus("advantage")

    def _draw_dangers(self, card: Box, action: Check, outcome: CheckOutcome) -> None:
        dangers = self.campaign.one(Scene).dangers
        row = card.row("add")
        row.label("Dangers", "heading")
        row.entry("Name a danger", self._add_danger, "Name one, then Enter: it stays for the scene", each_line=False)
        if self.desk.solo:
            unnamed = free_name("something unseen", (danger.name for danger in dangers))
            hint = "A die for a danger that the GM does not name"
            row.button("+ Unnamed", partial(self._add_danger, unnamed), "small", name="An unnamed danger", hint=hint)
        else:
            hint = "Players will see its die, and not its name."
            row.chip("Secret", bool(self.remembered("secret")), self._keep_secret, hint=hint)
        if dangers:
            row.button("New scene", lambda: self.desk.commit(perils.clear_scene()), "small", hint="Clear the dangers")
        who = self.campaign.get(PerilCharacter, action.who)
        dice = {peril.danger.name: peril for peril in outcome.perils}
        for danger in dangers:
            name = danger.name
            if peril := dice.get(name):
                row = self.peril_row(card, peril)
                answer_chips(row, who, action, outcome.perils, peril, self.set)
            else:
                row = card.row(("peril", name), gap=7)
                row.label(f"{name}: not in this roll", "small", "dim", stretch=1)
            row.check("This roll", name in dice, partial(self._include, name), name=f"Roll for {name}")
            if not self.desk.solo:
                row.button(
                    "",
                    partial(self._set_secret, name, not danger.secret),
                    "quiet",
                    icon="eye-off" if danger.secret else "eye",
                    name=f"Reveal {name}" if danger.secret else f"Make {name} secret",
                )
            row.button("", partial(self._remove, name), "quiet", icon="x", name=f"Remove {name}")
        ask_for_answers(card, action, outcome.perils)
        card.space()

    def _keep_secret(self, on: bool) -> None:
        self.remember("secret", "yes" if on else "")

    def _add_danger(self, name: str) -> bool:
        if added := self.desk.commit(perils.add_danger(self.campaign, name, bool(self.remembered("secret")))):
            self._keep_secret(False)
        return added

    def _include(self, name: str, on: bool) -> None:
        self.change(ignored=toggled(self.action.ignored, name, not on))

    def _set_secret(self, name: str, secret: bool) -> None:
        self.desk.commit(perils.set_secret(self.campaign, name, secret))

    def _remove(self, name: str) -> None:
        self.desk.commit(perils.remove_danger(self.campaign, name))

    def _draw_no_roll(self, card: Box) -> None:
        card.label("No danger, so no roll is needed", "heading", wrap=True)
        row = card.row("safe")
        row.note("Apply notes it in the log. Name a danger if there is one.", stretch=1)
        row.button("Roll anyway", partial(self.change, insist=True))

    def _draw_result(self, card: Box, outcome: CheckOutcome, upright: bool) -> None:
        """The dice stand beside the verdict or, `upright`, under it."""
        rolled, tone = outcome.result is not None, check_tone(outcome)
        verdict = f"{'Success' if outcome.success else 'Failure'}, {outcome.result} against {outcome.target}"
        title = verdict if rolled else f"Needs {outcome.target} or more"
        chance = f"Chance {'was ' * rolled}{percent(outcome.chance)}"
        working = " · ".join(filter(None, (check_working(outcome), outcome.reason or "No Trait counts")))
        if upright:
            card.label(title, "heading")
            card.note(chance)
        if self.alone:
            card = beside_total(card, "" if outcome.result is None else number(outcome.result), "Check", tone)
        card.space()
        body = card if upright else card.row("roll")
        row = body.flow("dice")
        for die in outcome.d20s:
            self.die(row, die, tone, big=True)
        for die in outcome.boon_dice:
            self.die(row, die)
        if upright:
            card.note(working)
        else:
            words = body.column("working", stretch=1, gap=0)
            words.setMinimumWidth(theme.px(_VERDICT_WIDTH))
            heading(words, title, chance)
            words.note(working)
        card.space()


def check_tone(outcome: CheckOutcome) -> Tone:
    return "plain" if outcome.result is None else "good" if outcome.success else "bad"


def check_working(outcome: CheckOutcome) -> str:
    """Nothing for a bare d20, whose face is all there is to say."""
    if outcome.result is None:
        return added(outcome.terms)
    return outcome.working if outcome.terms or outcome.boon_dice or len(outcome.d20s) > 1 else ""


def draw_modifiers(row: Box, action: Check, change: Callable[..., object]) -> None:
    rolls = [(0, "One d20"), (1, "Advantage"), (-1, "Disadvantage")]
    row.choice("Advantage", rolls, action.advantage, lambda value: change(advantage=value), id="advantage")
    row.label("Bonus", tone="dim")
    row.number("Bonus", action.modifier, lambda value: change(modifier=value), -99, 99, signed=True)
    row.label("Boons", tone="dim")
    row.number("Boons", action.boons, lambda value: change(boons=value), high=BOON_LIMIT)
    row.label("Banes", tone="dim")
    row.number("Banes", action.banes, lambda value: change(banes=value), high=BOON_LIMIT)
