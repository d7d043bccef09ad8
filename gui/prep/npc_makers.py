"""The ways to add NPCs to the library."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from panfire.gui.pages.character_menu import begin_character
from panfire.gui.pages.desk import Desk
from panfire.gui.pages.quick_npc import QuickNpc
from panfire.gui.widgets import plain, theme
from panfire.gui.widgets.box import Box
from panfire.model.campaign import ready_made
from panfire.model.core import company, library
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.records import new_id

BATCH_LIMIT = 200
_PASTED, _TAGS = "stat lines", "tags for new NPCs"  # drafts


def _draw_added(row: Box, text: str, id: str) -> None:
    """In place of the button with this id. If that had the keyboard, this holds it, and Tab goes on from here."""
    label = row.form.bind(row.label(f"✓ {text}", "small", "dim"), lambda: None)
    label.setObjectName(id)
    focused = QApplication.focusWidget()
    label.setFocusPolicy(Qt.FocusPolicy.TabFocus if focused and focused.objectName() == id else Qt.FocusPolicy.NoFocus)


class NpcMakers:
    """What has been typed for each way. `made` is given the ids of new NPCs."""

    def __init__(self, desk: Desk, made: Callable[[Sequence[str]], None]) -> None:
        self._desk = desk
        self._made = made
        self._quick = QuickNpc(desk.system, desk.drafts, "new NPC")
        self._count = 3
        self._strength = 0
        self.ways: dict[str, Callable[[Box], None]] = {
            "From numbers": self._draw_quick,
            "Generate": self._draw_batch,
            "Ready-made": self._draw_foes,
        }
        if desk.system.converts_monsters:
            self.ways["Paste monsters"] = self._draw_paste

    @property
    def pasted(self) -> str:
        return self._desk.drafts.read(_PASTED)

    @pasted.setter
    def pasted(self, text: str) -> None:
        self._desk.drafts.keep(_PASTED, text)

    @property
    def _tags(self) -> str:
        return self._desk.drafts.read(_TAGS)

    def full_sheet(self) -> None:
        begin_character(self._desk, "New NPC", self._desk.system.draft().but(role="npc"), lambda id: self._made([id]))

    def _commit(self, change: Change) -> None:
        if self._desk.commit(change):
            self._made([entity.id for entity in change.put if isinstance(entity, Character)])

    def _draw_tags(self, ui: Box) -> None:
        ui.text(
            "Tags for new NPCs",
            self._tags,
            partial(self._desk.drafts.keep, _TAGS),
            "Tags, with commas between (optional)",
        )

    def _draw_quick(self, ui: Box) -> None:
        ui.label("An NPC from a few numbers", "heading")
        self._quick.draw(ui)
        self._draw_tags(ui)
        ui.button("Add to the library", self._add_quick, "primary", icon="plus", id="add-npc")
        ui.note("The sheet has the rest, if they turn out to matter.")

    def _add_quick(self) -> None:
        self._commit(library.tagged(library.stock([self._quick.character()]), self._tags))
        self._quick.clear()

    def _draw_batch(self, ui: Box) -> None:
        ui.label("Random NPCs", "heading")
        ui.note("Whole characters with names and gear, from this campaign's tables.")
        row = ui.row()
        row.number("How many NPCs", self._count, partial(setattr, self, "_count"), 1, BATCH_LIMIT)
        strengths = list(enumerate(self._desk.system.strengths))
        row.choice("Strength", strengths, self._strength, partial(setattr, self, "_strength"), stretch=1)
        self._draw_tags(ui)
        ui.button("Generate NPCs", self._add_batch, "primary")

    def _add_batch(self) -> None:
        desk = self._desk
        batch = company.generate(desk.campaign, desk.system, desk.rng, self._count, self._strength)
        self._commit(library.tagged(batch, self._tags))

    def _draw_foes(self, ui: Box) -> None:
        campaign = self._desk.campaign
        foes = self._desk.system.foes_for(campaign)
        missing = ready_made.not_in_library(campaign, foes)
        top = ui.row()
        top.label("Panfire's own foes", "heading", stretch=1)
        top.setMinimumHeight(theme.px(32))
        if missing:
            top.button("Add all", partial(self._add_foes, missing), "primary", id="add-all")
        else:
            _draw_added(top, "All added", "add-all")
        page = ui.scroll_area()
        rows = page.card(gap=7)
        for foe in foes:
            row = rows.row(foe.name)
            words = row.column(stretch=1, gap=0)
            words.label(foe.label, "strong")
            words.note(plain.with_numbers_tied(self._desk.system.summary(foe)))
            # One width for either, so that no summary wraps anew and moves another Add under the pointer.
            place, id = row.column("add"), f"add {foe.name}"
            place.setFixedWidth(theme.px(56))
            if foe in missing:
                place.button("Add", partial(self._add_foes, [foe]), "small", name=f"Add {foe.label}", id=id)
            else:
                _draw_added(place, "Added", id)
        page.space()

    def _add_foes(self, foes: Sequence[Character]) -> None:
        self._desk.commit(library.stock([foe.but(id=new_id()) for foe in foes]))

    def _draw_paste(self, ui: Box) -> None:
        ui.label("Old-school monsters", "heading")
        ui.note("Paste stat lines from a book or a blog, one or many. You see each NPC before it is added.")
        example = "Owlbear: AC 5 [14], HD 5, Att 2 × claw (1d8), 1 × bite (1d8)"
        area = ui.draft_area("Stat lines", _PASTED, example, id="stat-lines")
        ui.button("Preview", partial(self._preview, area), "primary")

    def _preview(self, area: QPlainTextEdit) -> None:
        from panfire.gui.prep.importing import import_text

        if not area.toPlainText().strip():
            raise BadInput("Paste a stat line first.")
        preview = import_text(self._desk, area.toPlainText(), wait=False)
        # The text must not invite a second import.
        preview.imported.connect(partial(setattr, self, "pasted", ""))
