"""The print window: what to print on the left, and the pages on the right."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QApplication, QDialog, QVBoxLayout, QWidget

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.preferences import settings
from panfire.gui.printing.choices import NOUNS, choices
from panfire.gui.printing.ink import Page
from panfire.gui.printing.job import Job, ready_made
from panfire.gui.printing.order import COUNT_LIMIT, DEFAULT_COUNTS, FILLABLE, FROM_NOTEBOOK, KINDS, PAPERS, Order
from panfire.gui.printing.output import Steps, lay_out, print_pages, write_pdf
from panfire.gui.printing.picker import Picker, PickerView
from panfire.gui.printing.preview import Preview
from panfire.gui.printing.screen_choice import ScreenChoice, without_repeats
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.form import Form
from panfire.gui.widgets.pacer import Pacer
from panfire.gui.widgets.save_dialog import ask_where
from panfire.gui.widgets.typed import typing
from panfire.model.core.errors import PanfireError
from panfire.model.core.log import Tone
from panfire.model.core.words import counted

PREVIEW_LIMIT = 120  # pages
SEARCH_FROM = 9  # choices
HINTS = {
    "blank": "Empty sheets to fill in with a pencil.",
    "pregens": "Random starting characters for a one-shot. The campaign gets them only if you add them.",
    "screen": "Tick your own tables and pages. A ticked page lists its sections. The campaign remembers them.",
    "pages": "Your own copy, with every secret in it.",
    "handouts": "Only the read-aloud passages and the pictures. A map has no pins, and its hidden parts stay hidden.",
}
_FOR_PLAYERS = ("sheets", "blank", "pages")
_FILLABLE_HINTS = {
    "sheets": "To type in, with no GM notes. Drop a saved one on the main window to take the player’s changes.",
    "blank": "Empty sheets to type in. Drop a saved one on the main window, and it becomes a character.",
    "pregens": "Random starting characters to type in. Drop a saved one on the main window to add it.",
}
_CANCELLED: tuple[str, Tone] = ("Cancelled.", "dim")


def open_print(desk: Desk, kind: str = "sheets", ids: Sequence[str] = ()) -> "PrintDialog":
    """With no ids, the usual ones are ticked, such as the party."""
    typing.flush()
    owner = desk.parent()
    dialog = PrintDialog(desk, kind, ids, owner.window() if isinstance(owner, QWidget) else QApplication.activeWindow())
    dialog.open()
    return dialog


class PrintDialog(QDialog):
    def __init__(self, desk: Desk, kind: str, ids: Sequence[str], parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = PrintForm(desk, kind, ids)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.form)
        room = parent.size() if parent else self.screen().availableSize()
        self.resize(min(room.width() - 40, 1400), room.height() - 30)

    def done(self, result: int) -> None:
        self.form.stop()
        super().done(result)


class PrintForm(Form):
    margins = (14, 12, 14, 14)

    def __init__(self, desk: Desk, kind: str, ids: Sequence[str]) -> None:
        super().__init__()
        self.desk = desk
        self.preview = Preview()
        self.picker = Picker()
        self._list = PickerView(self.picker)
        self._pages: list[Page] = []
        self._whole = True
        self._trouble = ""  # why the order gave no pages
        self._message: tuple[str, Tone] = ("", "plain")
        self.laying_out = Pacer(self.refresh, self._laid_out, self)
        self.printing = Pacer(self.refresh, self._printed, self)
        self.picker.ticked_changed.connect(self._ticked)

        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        paper = str(settings().value("paper"))
        self.order = Order(paper=paper if paper in PAPERS else "letter" if american else "a4")
        self._choose_kind(kind, ids)

    def stop(self) -> None:
        self.laying_out.cancel()
        self.printing.cancel()

    def draw(self, ui: Box) -> None:
        row = ui.row(stretch=1, gap=14)
        side = row.column(gap=10)
        side.setFixedWidth(theme.px(300))
        side.label("Print", "title")
        options = side.card()
        side.space()
        options.setEnabled(not self.printing.running)
        self._draw_options(options)
        self._draw_actions(side)

        main = row.column(stretch=1)
        top = main.row()
        if not self.desk.narrow:
            top.label(KINDS[self.order.kind], "heading")
        if self._pages or self.laying_out.running:
            top.label(self._page_count(), tone="dim", stretch=1)
            top.tabs([(True, "Whole pages"), (False, "Page width")], self._whole, self._zoom)
            main.add(self.preview, 1)
            self.preview.show_pages(self._pages, self._whole)
        elif self._trouble:
            main.empty("Nothing to print", self._trouble)
        else:
            noun = NOUNS.get(self.order.kind, "page")
            advice = f"Tick the {noun}s that you want." if self.picker.offered else f"This campaign has no {noun}s yet."
            main.empty("Nothing to print", advice)
        if self._job.warning:
            main.note(self._job.warning, "warning")

    def _draw_options(self, ui: Box) -> None:
        order = self.order
        fields = ui.grid((0, 1))
        fields.label("Pages", tone="dim")
        kinds = [(kind, text) for kind, text in KINDS.items() if kind in _FOR_PLAYERS or not self.desk.solo]
        fields.choice("Pages", kinds, order.kind, self._choose_kind)
        fields.label("Paper", tone="dim")
        fields.choice("Paper", list(PAPERS.items()), order.paper, self._choose_paper)
        if order.kind in DEFAULT_COUNTS:
            row = ui.row("count")
            row.label("How many", tone="dim", stretch=1)
            row.number("How many", order.count, lambda count: self._change(count=count), 1, COUNT_LIMIT)
        if order.kind in FILLABLE:
            ui.check("Fillable PDF", order.fillable, self.make_fillable)
        if order.kind in NOUNS:
            self._draw_picker(ui)
        else:
            ui.note(self._fillable_hint() if order.has_fields else HINTS[order.kind])
            if order.kind == "pregens":
                buttons = ui.flow()
                buttons.button("Roll again", lambda: self._change(seed=self.desk.rng.getrandbits(32)), icon="dices")
                buttons.button("Add to the party", self._add_to_party, icon="plus")

    def _draw_picker(self, ui: Box) -> None:
        picker, kind = self.picker, self.order.kind
        if kind == "screen":
            ui.check("Include the rules", self.order.rules, lambda on: self._choose_screen(on, self.order.ids))
        row = ui.row("ticks", gap=4)
        among = "ticked" if kind == "screen" else f"of {counted(len(picker.offered), NOUNS[kind])}"
        row.label(f"{len(self.order.ids):,} {among}", "small", "dim", stretch=1)
        row.button("All", picker.tick_shown, "small", hint="Tick all that are shown")
        row.button("None", picker.tick_none, "small")
        if picker.searches_notes:
            ui.text("Find", picker.search, picker.narrow, "Find by name or folder")
        elif len(picker.offered) >= SEARCH_FROM:
            ui.text("Find", picker.search, picker.narrow, "Find by name")
        ui.add(self._list, 1)
        if kind in HINTS:
            ui.note(HINTS[kind])
        elif self.order.has_fields:
            ui.note(self._fillable_hint())
        elif kind not in ("table", "party") and not self.desk.solo:
            text = "Include secret dangers" if kind == "encounter" else "Include GM notes"
            ui.check(text, self.order.gm_notes, lambda on: self._change(gm_notes=on))

    def make_fillable(self, on: bool) -> None:
        self._change(fillable=on)
        self.refresh()

    def _fillable_hint(self) -> str:
        return "To type in, with any PDF viewer." if self.desk.solo else _FILLABLE_HINTS[self.order.kind]

    def _draw_actions(self, ui: Box) -> None:
        if self._message[0]:
            ui.note(*self._message)
        row = ui.row("actions")
        if self.printing.running:
            row.bar("Progress", [(round(self.printing_job.progress * 100), "accent")], 100, stretch=1)
            row.button("Cancel", self._cancel)
            return
        needs_ticks = self.order.kind in NOUNS and self.order.kind != "screen"
        why_not = "Nothing is ticked." if needs_ticks and not self.order.ids else self._trouble
        to_type_in = self.order.has_fields
        row.button("Print…", self._print, "" if to_type_in else "primary", icon="printer", why_not=why_not, stretch=1)
        row.button("Save PDF…", self._save, "primary" if to_type_in else "", why_not=why_not, stretch=1)
        row.button("Close", self.window().close)

    def _page_count(self) -> str:
        if len(self._pages) == PREVIEW_LIMIT:
            return f"the preview stops at {PREVIEW_LIMIT} pages; all are printed"
        return counted(len(self._pages), "page") + ("…" if self.laying_out.running else "")

    # Changing the order

    def _choose_kind(self, kind: str, ids: Sequence[str] = ()) -> None:
        offered = choices(self.desk.campaign, kind, ids)
        usual = [choice.id for choice in offered if choice.usual]
        self.picker.searches_notes = kind in (*FROM_NOTEBOOK, "screen")
        # A page's handout is one choice away from the page.
        if not ids and kind in FROM_NOTEBOOK and self.order.kind in FROM_NOTEBOOK:
            ids = self.order.ids
        self.picker.offer(offered, ids or usual[: 1 if kind in ("encounter", "table", *FROM_NOTEBOOK) else None])
        self._list.scrollTo(self.picker.index_of(next(iter(self.picker.ticked), "")))
        self.preview.verticalScrollBar().setValue(0)
        seed = self.desk.rng.getrandbits(32)
        rules = ScreenChoice.read(self.desk.campaign).rules
        self._change(kind=kind, ids=self.picker.ticked, count=DEFAULT_COUNTS.get(kind, 1), seed=seed, rules=rules)

    def _ticked(self) -> None:
        if self.order.kind == "screen":
            self._choose_screen(self.order.rules, without_repeats(self.order.ids, self.picker.ticked))
        else:
            self._change(ids=self.picker.ticked)

    def _choose_screen(self, rules: bool, keys: tuple[str, ...]) -> None:
        self.desk.commit(ScreenChoice(rules, keys).keeping)
        self.picker.offer_again(choices(self.desk.campaign, "screen", keys), keys)
        self._change(ids=self.picker.ticked, rules=rules)

    def _choose_paper(self, paper: str) -> None:
        settings().setValue("paper", paper)
        self._change(paper=paper)

    def _zoom(self, whole: bool) -> None:
        self._whole = whole

    def _add_to_party(self) -> None:
        change = ready_made(self.desk.campaign, self.order)
        self.desk.campaign.commit(change)
        self._choose_kind("sheets", [character.id for character in change.put])
        self._message = (f"{counted(len(change.put), 'character')} joined the party.", "good")

    def _change(self, **changes: Any) -> None:
        self.order = replace(self.order, **changes)
        self._job = Job(self.desk.campaign, self.order, self.desk)
        self._pages, self._trouble, self._message = [], "", ("", "plain")
        self.laying_out.start(self._lay_out())

    def _lay_out(self) -> Generator[None, None, None]:
        for page in islice(self._job.pages(), PREVIEW_LIMIT):
            self._pages.append(page)
            yield

    def _laid_out(self, trouble: str) -> None:
        if not self._pages:
            self._trouble = trouble
        elif trouble:
            self._message = (trouble, "bad")
        self.refresh()

    # Printing

    def _save(self) -> None:
        job = Job(self.desk.campaign, self.order, self.desk)
        folder = Path(str(settings().value("pdf_folder", str(Path.home()))))
        if answer := ask_where(self, "Save PDF", folder, job.title, ".pdf", "PDF (*.pdf)"):
            path, _ = answer
            settings().setValue("pdf_folder", str(path.parent))
            self._start(job, write_pdf(job, path), "Saving…", lambda: (f"Saved {path.name}.", "good"))

    def _print(self) -> None:
        job = Job(self.desk.campaign, self.order, self.desk)
        pages: list[Page] = []
        self._start(job, lay_out(job, pages), "Laying out the pages…", lambda: self._send(job, pages))

    def _send(self, job: Job, pages: list[Page]) -> tuple[str, Tone]:
        from panfire.gui.printing.printer import ask_for_printer, what_is_known

        printer = ask_for_printer(self, job, len(pages))
        if printer is None:
            return _CANCELLED
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            return what_is_known(printer, print_pages(job, pages, printer))
        except PanfireError as error:
            return str(error), "bad"
        finally:
            QApplication.restoreOverrideCursor()

    def _start(self, job: Job, steps: Steps, doing: str, finish: Callable[[], tuple[str, Tone]]) -> None:
        """`finish` is called after the last step, and gives the message to show."""
        self.printing_job, self._finish, self._message = job, finish, (doing, "dim")
        self.printing.start(steps)

    def _cancel(self) -> None:
        self.printing.cancel()
        self._message = _CANCELLED

    def _printed(self, trouble: str) -> None:
        self._message = ("", "plain")
        self.refresh()
        failed: tuple[str, Tone] = (trouble, "bad")
        text, tone = failed if trouble else self._finish()
        # A long job may meet characters that the preview never reached.
        if tone != "bad" and self.printing_job.warning not in ("", self._job.warning):
            text, tone = f"{text} {self.printing_job.warning}", "warning"
        self._message = (text, tone)
        self.refresh()
