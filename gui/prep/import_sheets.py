"""What the import preview shows of a character who is in the campaign already."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from panfire.gui.prep.import_draft import ImportDraft
from panfire.gui.prep.import_models import DifferencesModel
from panfire.gui.prep.tables_rows import WrappingView
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.exchange.differences import Difference
from panfire.model.exchange.merging import Clash, Verdict
from panfire.model.exchange.returning import Question, SheetMerge

VERDICTS: list[tuple[Verdict | None, str]] = [("replace", "Replace"), ("keep both", "Keep both"), ("skip", "Skip")]
_WAYS: list[tuple[Verdict | None, str]] = [(None, "Merge"), ("keep both", "Keep both"), ("skip", "Skip")]
_ANSWERS: list[tuple[Verdict, str]] = [("skip", "Keep mine"), ("replace", "Take theirs")]
_LINES_SHOWN = 200


class ClashPane:
    def __init__(self, owner: QWidget, draft: ImportDraft, solo: bool = False) -> None:
        self._draft = draft
        self._solo = solo
        self.differences = DifferencesModel()
        self._view = WrappingView("Differences", self.differences)
        self._view.setParent(owner)
        self._view.hide()
        self._view.setSizeAdjustPolicy(WrappingView.SizeAdjustPolicy.AdjustToContents)

    def draw(self, ui: Box, clash: Clash) -> None:
        self.differences.set_rows(clash.differences)
        row = ui.row("clash")
        if clash.merge:
            row.label(f"{clash.here.label}’s sheet is back", "heading", stretch=1)
            way = None if clash.verdict == "replace" else clash.verdict
            row.tabs(self._offered(_WAYS), way, partial(self._decide_way, clash))
            self._draw_merge(ui.scroll_area(clash.here.id), clash, clash.merge)
            return
        row.label(f"{clash.here.label} is here already", "heading", stretch=1)
        row.tabs(self._offered(VERDICTS), clash.verdict, partial(self._draft.decide, [clash.here.id]))
        gms = ", and keeps your GM notes if it has none. Keep both adds a copy"
        ui.note(f"Replace takes the file's sheet{'' if self._solo else gms}.")
        ui.add(self._view)
        ui.space()

    def _offered(self, ways: list[tuple[Verdict | None, str]]) -> list[tuple[Verdict | None, str]]:
        """A player's window shows one sheet, and would hide a copy."""
        return [way for way in ways if not (self._solo and way[0] == "keep both")]

    def _draw_merge(self, ui: Box, clash: Clash, merge: SheetMerge) -> None:
        if clash.verdict == "skip":
            ui.note("None of this is taken.", "warning")
        elif clash.verdict == "keep both":
            ui.note("Your sheet stays as it is, and theirs is added as a copy.", "warning")
        else:
            if both := [question for question in merge.questions if question.key not in merge.as_sent]:
                card = ui.card("Changed on both sides")
                if clash.is_undecided:
                    card.note("Choose a side for each, and then Import.", "warning")
                self._draw_questions(card, both)
            if as_sent := [question for question in merge.questions if question.key in merge.as_sent]:
                card = ui.card("Back to what was sent out")
                card.note("They may have filled in a fresh copy, so yours stays unless you take theirs.")
                self._draw_questions(card, as_sent)
        if merge.taken:
            _draw_changes(ui.card("They changed"), merge.taken)
        elif not merge.questions:
            ui.label("Your sheet has all of their changes already.", tone="dim")
        if merge.kept:
            _draw_changes(ui.card("You changed meanwhile, and that stays"), merge.kept)
        ui.space()

    def _draw_questions(self, card: Box, questions: Sequence[Question]) -> None:
        for question in questions[:_LINES_SHOWN]:
            self._draw_question(card.column(question.key, gap=3), question)
        if len(questions) > 1:
            row = card.row("all")
            row.button("Keep all of mine", partial(self._answer_all, questions, "skip"), "small")
            row.button("Take all of theirs", partial(self._answer_all, questions, "replace"), "small")
            row.space()

    def _draw_question(self, ui: Box, question: Question) -> None:
        first, *more = (difference.shortened() for difference in question.differences)
        grid = ui.grid((3, 4, 4), "values", row_gap=3)
        _draw_what(grid, first.what)
        for (answer, text), value in zip(_ANSWERS, (first.here, first.there), strict=True):
            row = grid.row(answer)
            pick = partial(self._answer, question, answer)
            row.chip(text, question.answer == answer, pick, name=f"{text}: {first.what}")
            row.label(value, wrap=True, stretch=1)
        for what, here, there in more:
            _draw_what(grid, what)
            grid.label(here, wrap=True)
            grid.label(there, wrap=True)

    def _answer(self, question: Question, answer: Verdict, _: bool) -> None:
        self._draft.decide([question.key], answer)

    def _answer_all(self, questions: Sequence[Question], answer: Verdict) -> None:
        self._draft.decide((question.key for question in questions), answer)

    def _decide_way(self, clash: Clash, verdict: Verdict | None) -> None:
        id, verdicts = clash.here.id, dict(self._draft.choices.verdicts)
        if verdict:
            verdicts[id] = verdict
        elif verdicts.pop(id, None) is None and clash.verdict == "skip":
            # It was left out unasked, as an old file is, so it takes a word to bring it in.
            verdicts[id] = "replace"
        self._draft.choose(verdicts=verdicts)


def _draw_what(grid: Box, what: str) -> None:
    """Its limit keeps the values near it in a wide window."""
    grid.label(what, tone="dim", wrap=True).setMaximumWidth(theme.px(150))


def _draw_changes(card: Box, changes: Sequence[Difference]) -> None:
    grid = card.grid((3, 8), row_gap=3)
    for change in changes[:_LINES_SHOWN]:
        _draw_what(grid, change.what)
        grid.label(change.shortened().told, wrap=True)
    if len(changes) > _LINES_SHOWN:
        card.note(f"And {len(changes) - _LINES_SHOWN:,} more.")
