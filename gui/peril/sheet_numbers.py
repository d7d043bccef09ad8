"""The top of the sheet: numbers that can be read across a table, and edited where they stand."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent

from panfire.gui.peril.base_form import SheetPart
from panfire.gui.widgets import theme
from panfire.gui.widgets.big_number import big_number
from panfire.gui.widgets.box import Box
from panfire.model.core.log import Tone
from panfire.model.core.working import added
from panfire.model.peril import edits, ledger
from panfire.model.peril.character import LEVEL_LIMIT, POOL_LIMIT, PerilCharacter
from panfire.model.peril.classes import with_level

CORRECTION_ENDS_MS = 1500  # for older programs: nothing here waits for it


class Numbers(SheetPart):
    def draw_character(self, ui: Box, character: PerilCharacter) -> None:
        cards = ui.row(gap=10)
        self._draw_defense(cards, character)
        row = self._stat(cards, "Defense Dice", f"left of {character.level}d{character.defense_die}")
        spend = self._setter("Defense Dice", edits.with_dice_left)
        big_number(row, "Defense Dice left", character.dice_left, spend, high=character.level)
        row = self._stat(cards, "Might", "to damage", 10)
        might = self._setter("Might", lambda who, value: who.but(might=value))
        big_number(row, "Might", character.might, might, -99, 99)
        if self.desk.narrow:
            cards = ui.row("second", gap=10)
        row = self._stat(cards, "Armor", added(character.armor_terms).removeprefix("+ ") or "off Wound rolls")
        big_number(row, "Armor", character.armor, self._setter("Armor", edits.with_armor), high=99)
        self._draw_magic(cards, character)
        # The number comes first, since a long line loses its end. Large text leaves room for it alone.
        calling = "" if theme.is_large() else character.class_names or character.background
        note = " · ".join(filter(None, (f"XP {character.xp:,}", calling)))
        row = self._stat(cards, "Level", note, 11 if theme.is_large() else 15)
        level = self._setter("level", lambda who, value: with_level(self.campaign, who, value))
        big_number(row, "Level", character.level, level, 1, LEVEL_LIMIT)

    def _stat(self, cards: Box, title: str, note: str, stretch: int = 11, tone: Tone = "dim") -> Box:
        """A card, and in its middle the row for the number."""
        if self.desk.narrow:  # the two rows' edges meet
            stretch = 4 if cards.wanted else 5
        card = cards.card(stretch=stretch, gap=0)
        card.arrangement.setContentsMargins(4, 4, 4, 5)
        card.label(title, "strong").setAlignment(Qt.AlignmentFlag.AlignCenter)
        outer = card.row(stretch=1, gap=0)
        outer.space()
        row = outer.row(gap=0)
        outer.space()
        card.label(note, "small", tone).setAlignment(Qt.AlignmentFlag.AlignCenter)
        return row

    def _draw_defense(self, cards: Box, character: PerilCharacter) -> None:
        note = f"{character.base_defense} + shield {character.shield}" if character.shield else "current, of maximum"
        down = not character.defense
        row = self._stat(cards, "Defense", "At 0: Wounds are permanent" if down else note, 20, "bad" if down else "dim")
        correct = self._setter("Defense", PerilCharacter.with_defense)
        big_number(row, "Defense", character.defense, correct, high=character.max_defense, stops=True)
        row.label("of", tone="dim")
        maximum = self._setter("maximum Defense", edits.with_max_defense)
        big_number(row, "Maximum Defense", character.max_defense, maximum, character.shield, style="heading")

    def _draw_magic(self, cards: Box, character: PerilCharacter) -> None:
        pool, bound = character.magic_dice, ledger.bound_dice(self.campaign, character)
        row = self._stat(cards, "Magic dice", f"free, and {bound} bound" if pool else "not a caster", 14)
        if pool:
            free = row.label(str(ledger.free_dice(self.campaign, character)), "total")
            free.setAlignment(Qt.AlignmentFlag.AlignCenter)
            free.setMinimumWidth(theme.px(38))  # to weigh against the stepper's hidden minus and plus
            row.label("of", tone="dim")
        resize = self._setter("magic dice", lambda who, value: who.but(magic_dice=value))
        big_number(row, "Magic dice", pool, resize, high=POOL_LIMIT, style="heading" if pool else "total")

    def _setter(self, what: str, edit: Callable[[PerilCharacter, int], PerilCharacter]) -> Callable[[int], object]:
        return lambda value: self.save(what, edit(self.character, value))

    def hideEvent(self, event: QHideEvent) -> None:
        """Only for older programs, which may call it by this class's name."""
        super().hideEvent(event)
