"""The end of a session, for the whole party on one screen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pancakes.roll_panel import MassRollPanel
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.change import Notice
from panfire.model.core.log import Tone
from panfire.model.core.records import replaced, toggled, without
from panfire.model.core.words import counted, percent
from panfire.model.core.world import Chronicle
from panfire.model.pancakes.growth import Growth, Relabel, Step, boons
from panfire.model.pancakes.state import Options
from panfire.model.pancakes.wording import apart
from panfire.model.pancakes.wrap_up import Progress, WrapUp, WrapUpResult


class AdvancementPanel(MassRollPanel[WrapUp, WrapUpResult]):
    title = "End the session"
    action_type = WrapUp
    in_combat = False
    narration_hint = "A last word for the journal (optional)"

    def start(self) -> WrapUp:
        return WrapUp(session=self.campaign.one(Chronicle).session)

    def applied(self, action: WrapUp, outcome: WrapUpResult) -> None:
        self.desk.show_task(Summary(self.desk, action.session, outcome.everyone))

    def _end_act(self, ends: bool) -> None:
        self.decide(self.action.but(act_ends=ends))

    def _plan(self, id: str, **choices: object) -> None:
        self.set(self.action.with_plan(id, **choices))

    def draw_action(self, ui: Box, action: WrapUp, outcome: WrapUpResult) -> None:
        self.draw_discarded(ui, action)
        row = ui.card().row()
        row.check(f"Act {outcome.act} ends too", action.act_ends, self._end_act, "The Act ends")
        row.note(
            "Go in any order, and leave when you like: nothing is lost, and no sheet changes until Apply.", stretch=1
        )
        for progress in outcome.everyone:
            self._draw_character(ui.column(progress.sheet.id).card(gap=6), action, progress, outcome)
        draw_summary(ui.card("What will change", look="result"), outcome.everyone)
        ui.space()

    def _draw_character(self, card: Box, action: WrapUp, progress: Progress, outcome: WrapUpResult) -> None:
        sheet, growth = progress.sheet, progress.growth
        id, name, plan = sheet.id, sheet.label, action.plan(sheet.id)
        row = card.row("title")
        row.label(name, "heading")
        if not sheet.is_player and sheet.has_marks:
            row.check("Advances", not plan.left_out, lambda on: self._plan(id, left_out=not on), f"{name} advances")
        if growth and not growth.steps:
            row.note("Nothing is ticked as used on the sheet.", stretch=1)
        else:
            row.space()
        if growth and action.act_ends:
            self._draw_boon(row, progress, growth)
        if growth:
            more = partial(self._plan, id, relabels=(*plan.relabels, Relabel()))
            few = "That takes two or more Skillz." if len(growth.narrow) < 2 else ""
            row.button("Relabel Skillz", more, "small", name=f"Relabel {name}'s Skillz", why_not=few)
        if progress.missing:
            dice = counted(progress.missing, "die", "dice")
            roll = partial(self.roll, lambda die: die.key.startswith((f"{id}.", f"healing.{id}.")))
            row.button(f"Roll {dice}", roll, "small", name=f"Roll for {name}")
        elif progress.ready:
            row.badge("✓ Done", "good")
        if growth:
            for step in growth.steps:
                self._draw_step(card.row(step.key), growth, step)
            for at, relabel in enumerate(plan.relabels):
                self._draw_relabel(card.column(("relabel", at)).card(look="well"), growth, at, relabel)
        if progress.healing:
            what, dice_box = _halves(card.row("healing"))
            what.label("Healing, last of all", tone="dim")
            self.draw_acing(dice_box, progress.healing.thrown)
            if progress.healed:
                dice_box.label(progress.summary[-1], "strong", "good")
                self.bennie_menu(dice_box, progress.healing, outcome, f"{name}'s healing")
            if progress.healing.trail:
                card.note(progress.healing.trail)

    def _draw_boon(self, row: Box, progress: Progress, growth: Growth) -> None:
        sheet, picks = progress.sheet, boons(progress.sheet, self.campaign.one(Options))
        commands = [Command(words, partial(self._plan, sheet.id, boon=boon), why_not=no) for boon, words, no in picks]
        picked = next((words for boon, words, no in picks if boon == growth.plan.boon and not no), "")
        text = f"Act break: {picked}" if picked else "Pick for the Act break"
        row.menu(text, commands, "small" if picked else "primary", name=f"{sheet.label}'s Act break")

    def _draw_step(self, row: Box, growth: Growth, step: Step) -> None:
        id, name, flipped = growth.sheet.id, growth.sheet.label, growth.plan.flipped
        what, rest = _halves(row)
        what.check(
            "",
            step.rolls,
            lambda _: self._plan(id, flipped=toggled(flipped, step.key, step.key not in flipped)),
            f"{name} rolls {step.title}",
            "Untick to skip this roll",
            step.why_not,
        )
        if step.key == "trait":
            choices = list(growth.trait_choices.items())
            what.choice(f"{name}'s Trait roll", choices, growth.trait, lambda trait: self._plan(id, trait=trait), 1)
        else:
            what.label(step.title, stretch=1)
        for die in step.dice:
            self.d10_plus(rest, die)
        rest.label(step.why_not or f"{percent(step.chance)} · {step.hint}", "small", "dim", stretch=1)
        tone: Tone = "dim" if not step.change else "good" if step.change > 0 else "bad"
        rest.label(step.verdict if step.rolls else "skipped", "strong", tone)

    def _draw_relabel(self, well: Box, growth: Growth, at: int, relabel: Relabel) -> None:
        id, name, relabels = growth.sheet.id, growth.sheet.label, growth.plan.relabels

        def change(**fields: object) -> None:
            self._plan(id, relabels=replaced(relabels, at, relabel.but(**fields)))

        def toggle(skill: str, on: bool) -> None:
            change(skills=toggled(relabel.skills, skill, on))

        chips = well.flow()
        for skill in growth.narrow:
            text, chosen = f"{apart(skill.name)} {skill.level}", skill.name in relabel.skills
            chips.chip(text, chosen, partial(toggle, skill.name), name=f"{name} relabels {skill.name}")
        row = well.row()
        row.label("become", tone="dim")
        row.text(f"{name}'s new Skill", relabel.name, lambda text: change(name=text), "One broad Skill")
        drop = partial(self._plan, id, relabels=without(relabels, at))
        row.button("", drop, "quiet", icon="x", name=f"Drop {name}'s relabelling")


def _halves(row: Box) -> tuple[Box, Box]:
    """Two parts whose widths do not depend on their contents, so that the dice of every line stand in one column."""
    halves = row.row("what", stretch=2, gap=4), row.row("rest", stretch=3)
    for half in halves:
        half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return halves


def draw_summary(card: Box, everyone: Sequence[Progress]) -> None:
    grid = card.grid((0, 1), gap=20)
    for progress in everyone:
        nothing = "nothing yet" if progress.missing else "no change"
        grid.label(progress.sheet.label, "strong")
        grid.label(" · ".join(progress.summary) or nothing, tone="plain" if progress.summary else "dim", wrap=True)
    if not everyone:
        card.note("Nobody played this session.")


class Summary(Page):
    def __init__(self, desk: Desk, session: int, everyone: Sequence[Progress]) -> None:
        super().__init__(desk)
        self._session, self._everyone = session, everyone

    def noticed(self, notice: Notice) -> None:
        if self.campaign.one(Chronicle).in_session and self.desk.in_front is self:
            QTimer.singleShot(0, self, self.desk.close_task)  # Undo has taken the ending back, or the next has begun

    def draw(self, ui: Box) -> None:
        self.title_row(ui, f"Session {self._session} is over").button(
            "Done", self.desk.close_task, "primary", id="main"
        )
        page = ui.scroll_area()
        card = page.card("What changed")
        draw_summary(card, self._everyone)
        card.rule()
        card.note("This is in the journal too, and each gain is in the history on its character's sheet.")
        page.space()
