"""The live sheet. What play needs is in view at once, and every number on it can be edited."""

from functools import partial

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.played_sheet import PlayedSheet, Rolls
from panfire.gui.peril.base_form import MEASURES, PerilForm
from panfire.gui.peril.holdings import Inventory, Memories
from panfire.gui.peril.sheet_numbers import Numbers
from panfire.gui.peril.sheet_traits import Traits
from panfire.gui.peril.spell_parts import draw_other_classes
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.peril import edits, recovery
from panfire.model.peril.alone import Move, Swing, called_hurt
from panfire.model.peril.character import XP_LIMIT, Measure, PerilCharacter
from panfire.model.peril.check import Check
from panfire.model.peril.classes import class_of, counts_dooms, reclassed
from panfire.model.peril.growth import LevelUp
from panfire.model.peril.magic import Cast
from panfire.model.peril.recovery import Hurt, Rally
from panfire.model.peril.state import CharacterClass, Skirmish


class Sheet(PlayedSheet[PerilCharacter], PerilForm):
    gap = 6
    harm_hint = "Take 7, or 7 split brow"

    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk, id)
        self._numbers = Numbers(desk, id)
        self._traits, self._inventory, self._memories = Traits(desk, id), Inventory(desk, id), Memories(desk, id)

    def rolls(self) -> Rolls:
        # Only the GM knows that there is no danger, so a player who is told to roll, rolls.
        check = partial(self.begin, lambda who: Check(who=who.id, insist=self.desk.solo))
        usual = [
            Command("Check or save", check, id="roll.check"),
            Command("Attack", partial(self._swing, None), id="roll.attack"),
            Command("Defend", partial(self._swing, "defend"), id="roll.defend"),
            Command("Rally", partial(self.begin, lambda who: Rally(who=who.id)), id="roll.rally"),
        ]
        cast = Command("Cast", partial(self.begin, Cast.opening), id="roll.cast")
        aims = self.id not in self.campaign.one(Skirmish).aiming
        more = [
            Command("Take aim" if aims else "Lose the aim", partial(self._aim, aims), id="roll.aim"),
            Command("Damage or heal…", partial(self.begin, lambda who: Hurt(targets=(who.id,))), id="roll.harm"),
        ]
        casts = self.character.magic_dice or self.character.spells
        return Rolls([*usual, cast], more) if casts else Rolls(usual, [*more, cast])

    def harm_called(self, typed: str) -> Hurt:
        return called_hurt(self.campaign, self.character, typed)

    def _swing(self, move: Move | None) -> None:
        self.begin(lambda who: Swing.opening(self.campaign, who, move))

    def _aim(self, aims: bool) -> None:
        self.settle()
        self.desk.commit(recovery.set_aim(self.campaign, self.character, aims))

    def draw_character(self, ui: Box, character: PerilCharacter) -> None:
        row = self.name_row(ui)
        row.button(
            "Gain a level" if self.desk.solo else "Grant a level", partial(self.begin, lambda who: LevelUp(who=who.id))
        )
        self.send_button(row)
        self.draw_rolls(ui)
        body = ui.scroll_area()
        body.add(self._numbers)
        row = body.row("columns", gap=10)
        row.add(self._traits, 10)
        row.add(self._inventory, 12)
        (body if self.desk.narrow else row).add(self._memories, 10 * (not self.desk.narrow))
        rest = (body.column if self.desk.narrow else body.row)("rest", gap=10)
        self._draw_calling(rest.card("Calling", 1), character)
        self._draw_sizes(rest.card("Which Trait counts", 1), character)
        self.draw_notes(body.row("notes", stretch=1, gap=10))

    def _draw_calling(self, card: Box, character: PerilCharacter) -> None:
        grid = card.grid([0, 1], gap=12)
        grid.label("Background", tone="dim")
        grid.text("Background", character.background, lambda text: self.change("background", background=text))
        grid.label("Class", tone="dim")
        self.class_choice(grid.row("class"), character, self._take_class)
        draw_other_classes(grid, self, character)
        grid.label("XP", tone="dim")
        row = grid.row("xp")
        row.number("XP", character.xp, lambda value: self.change("XP", xp=value), high=XP_LIMIT)
        row.entry("Award XP", self._award, "Award XP: a number, then Enter")
        if counts_dooms(self.campaign, character):
            grid.label("Dooms so far", tone="dim")
            row = grid.row("dooms")
            row.number("Dooms so far", character.dooms, lambda value: self.change("dooms", dooms=value))
            row.space()
        card.space()

    def _draw_sizes(self, card: Box, character: PerilCharacter) -> None:
        grid = card.grid([0, 1, 0], gap=12)
        for measure, title in MEASURES.items():
            grid.label(title, tone="dim")
            self.sway_choice(grid, character, measure)
            if measure == "defense":
                grid.label(f"d{character.defense_die}", "strong")
            else:
                size = character.inventory_slots if measure == "inventory" else character.memory_slots
                grid.number(f"{title} slots", size, partial(self._resize, measure), high=90)
        card.space()

    def _resize(self, measure: Measure, slots: int) -> None:
        self.save(MEASURES[measure], edits.with_capacity(measure, self.character, slots))

    def _award(self, text: str) -> bool:
        return self.desk.commit(edits.award_xp(self.campaign, [self.character], text))

    def _take_class(self, chosen: CharacterClass | None) -> None:
        character = self.character
        self.save("class", reclassed(character, class_of(self.campaign, character), chosen), merge=False)
