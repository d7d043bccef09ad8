"""What every builder and sheet has: the name, the portrait, the notes and the menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QResizeEvent

from panfire.gui.pages.character_menu import character_commands
from panfire.gui.pages.conditions import draw_conditions
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.portraits import choose_portrait, portrait_icon
from panfire.gui.pages.spare import is_tall, is_written_in
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.gui.widgets.typed import EntryField, typing
from panfire.model.core import company, conditions
from panfire.model.core.change import Notice
from panfire.model.core.character import Character
from panfire.model.core.world import C


class CharacterForm(Page, Generic[C]):
    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk)
        self.id = id
        self._before_edit: C | None = None
        self._other_changes = 0
        self._asks_condition = False
        self._tall: bool | None = None  # as it was last drawn, if that matters
        self.made_at: int | None = None  # the desk's count of changes, if the character was made to open this form

    @property
    def is_untouched(self) -> bool:
        """Whether making the character is still the last thing that was done, here or anywhere."""
        typing.flush()
        half_typed = any(line.text() for line in self.findChildren(EntryField))
        return self.made_at == self.desk.changes and not half_typed and not self.campaign.held

    def closeEvent(self, event: QCloseEvent) -> None:
        front = self.desk.in_front
        opened_again = front is not self and isinstance(front, CharacterForm) and front.id == self.id
        if self.is_untouched and not opened_again:
            self.desk.undo()

    def _keep_as_draft(self) -> None:
        self.made_at = None
        self.desk.close_task()

    @property
    def subject(self) -> str:
        return f"{super().subject}/{self.id}"

    def noticed(self, notice: Notice) -> None:
        if notice.keys - {(Character.kind, self.id)}:
            self._other_changes += 1

    @property
    def figures(self) -> object:
        """The inputs of a part that may show anything but this character's name, portrait and notes."""
        character = self.campaign.find(Character, self.id)
        return character and character.but(name="", portrait="", notes="", gm_notes=""), self._other_changes

    @property
    def character(self) -> C:
        character: C = self.campaign.get(self.desk.system.character_type, self.id)
        return character

    def take_keyboard(self) -> None:
        super().take_keyboard()
        if not self.character.name:
            self.focus("name")

    def draw(self, ui: Box) -> None:
        # After a deletion, the window closes this form.
        if character := self.campaign.find(self.desk.system.character_type, self.id):
            self.draw_character(ui, character)

    def draw_character(self, ui: Box, character: C) -> None:
        raise NotImplementedError

    def save(self, what: str, character: C, merge: bool = True) -> bool:
        """Write the character. Edits of the same `what` in a row are one undo step, unless `merge` is off."""
        key = f"{self.id} {what}" if merge else ""
        if self._before_edit is None or not self.desk.merges(key):
            self._before_edit = self.character
        return self.desk.commit(
            company.edited(self.campaign, self.desk.system, what, self._before_edit, character, key)
        )

    def change(self, what: str, **fields: Any) -> bool:
        return self.save(what, self.character.but(**fields))

    def name_row(self, ui: Box) -> Box:
        """The way back, the portrait, the name and the menu. Add the form's own buttons to the row."""
        character = self.character
        row = ui.row("title", gap=6)
        if not self.desk.solo:
            self.back_button(row)
        pictures = [
            Command("Choose a portrait…", lambda: choose_portrait(self.desk, self.id, self)),
            Command(
                "Remove the portrait",
                lambda: self.change("portrait", portrait=""),
                why_not="" if character.portrait else "There is no portrait.",
            ),
        ]
        portrait = row.menu("", pictures, "quiet", name="Portrait", hint="Portrait: choose one, or drop a picture here")
        portrait.setIcon(portrait_icon(self.campaign, character))
        portrait.setIconSize(QSize(theme.px(34), theme.px(34)))
        row.text("Name", character.name, lambda name: self.change("name", name=name), "Name", title=True, id="name")
        self.draw_beside_name(row)
        if character.status == "retired":
            row.badge("Retired", "warning")
        playing = [Command("Add a condition…", self._ask_condition), None] if character.status == "active" else []
        commands = [*playing, *character_commands(self.desk, character)]
        row.menu("", commands, icon="ellipsis", name="More for this character")
        if self._asks_condition or conditions.of(self.campaign, character):
            draw_conditions(ui, self.desk, character)
        if self.desk.narrow and character.status == "draft":
            return ui.flow("tools")
        return row

    def draw_beside_name(self, row: Box) -> None:
        """What stands between the name and the menu."""

    def _ask_condition(self) -> None:
        self._asks_condition = True
        self.focus("condition")

    def finish_row(self, ui: Box, problem: str, finish: Callable[[], object]) -> None:
        """The foot of a builder. `problem` is the first thing that keeps the draft from play."""
        row = ui.row("finish")
        row.label(problem or "Ready to play.", tone="warning" if problem else "good", stretch=1)
        if not self.desk.solo:
            row.button("Keep as draft", self._keep_as_draft)
        row.button("Finish character", partial(self._enter_lines, finish), "primary", why_not=problem, id="main")

    def _enter_lines(self, finish: Callable[[], object]) -> None:
        """What is typed in a line and not yet entered is meant too. It may be refused, or raise a new problem."""
        if not (typed := [line for line in self.findChildren(EntryField) if line.isVisible() and line.text().strip()]):
            finish()
            return

        def enter() -> None:
            for line in typed:
                line.enter_all()
                if line.text().strip():
                    return
            self.proceed()

        self.after_drawing(enter)

    def draw_notes(self, ui: Box) -> None:
        """Two cards, side by side in a row or one above the other in a column."""
        self._draw_notes_in((ui, ui), int(ui.shape == "row"))

    def _draw_notes_in(self, boxes: Sequence[Box], stretch: int) -> None:
        from panfire.gui.pages.live.notes import notes_area

        cards = (
            ("Notes", "Notes", "notes", "notes", "Looks, debts, promises…"),
            ("GM only", "GM notes", "GM notes", "gm_notes", "Never in the player view, and printed only if you ask"),
        )
        for box, (title, name, what, field, hint) in zip(boxes, cards[:1] if self.desk.solo else cards, strict=False):
            write = partial(self._write_notes, what, field)
            notes_area(box.card(title, stretch), self.desk, name, getattr(self.character, field), write, hint)

    def draw_spare_notes(self, column: Box, beside: Box | None = None) -> None:
        """At the foot of a builder's one or two columns, if a tall window has room for them."""
        self._tall = is_tall(self) or (bool(self._tall) and is_written_in(self))
        if self._tall and beside:
            self._draw_notes_in((column, beside), 1)
        elif self._tall:
            self.draw_notes(column.row("notes", stretch=1, gap=10))
        column.space(int(not self._tall))
        if beside:
            beside.space(int(not self._tall or self.desk.solo))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._tall not in (None, is_tall(self)):
            self.refresh()
        if is_written_in(self):
            self.keep_focus_in_sight()

    def _write_notes(self, what: str, field: str, text: str) -> None:
        self.change(what, **{field: text})
