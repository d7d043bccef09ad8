"""The live sheet. Every number on it can be edited."""

from collections.abc import Callable
from functools import partial
from typing import Any

from panfire.gui.peril.base_form import MEASURES, PerilForm
from panfire.gui.peril.holdings import Inventory, Memories
from panfire.gui.peril.ledger_page import draw_casting
from panfire.gui.peril.parts import heading
from panfire.gui.shell.desk import Desk
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.records import replaced, without
from panfire.model.core.working import added
from panfire.model.peril import edits, ledger, rows
from panfire.model.peril.character import LEVEL_LIMIT, POOL_LIMIT, TRAIT_RANK, XP_LIMIT, PerilCharacter, Trait
from panfire.model.peril.check import Check
from panfire.model.peril.classes import class_of, reclassed, with_level
from panfire.model.peril.growth import LevelUp
from panfire.model.peril.magic import Cast
from panfire.model.peril.state import CharacterClass
from panfire.model.peril.wounds import wound_trait

TRAIT_KINDS = [(kind, kind.title()) for kind in ("profile", "form", "gift", "fault", "other")]


class Sheet(PerilForm):
    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk, id)
        self._holdings = Inventory(desk, id), Memories(desk, id)
        self._noting: set[int] = set()  # Traits whose note is being written

    def draw_character(self, ui: Box, character: PerilCharacter) -> None:
        row = self.name_row(ui)
        row.button("Check or save", lambda: self.desk.begin(Check(who=self.id)), icon="dices")
        if character.magic_dice or character.spells:
            row.button("Cast", lambda: self.desk.begin(Cast.opening(self.character)), icon="sparkles")
        row.button("Grant a level", lambda: self.desk.begin(LevelUp(who=self.id)))
        body = ui.scroll_area()
        self._draw_growth(body.row("growth"), character)
        self._draw_numbers(body.row("numbers", gap=10), character)
        row = body.row("traits", gap=10)
        self._draw_traits(row.card(stretch=1, gap=5), character)
        self._draw_wounds(row.card(stretch=1, gap=5), character)
        row = body.row("holdings", gap=10)
        for holding in self._holdings:
            row.add(holding, 1)
        if castings := ledger.standing(self.campaign, character):
            card = body.card("Spells still standing", gap=6)
            for casting in castings:
                draw_casting(self.desk, card, casting)
        self._draw_abilities(body.card("Abilities", gap=5), character)
        self._draw_sizes(body.card("Which Trait counts", gap=5), character)
        self.draw_notes(body.row("notes", gap=10))

    def _through(self, what: str, edit: Callable[[PerilCharacter, int], PerilCharacter]) -> Callable[[int], object]:
        return lambda value: self.save(what, edit(self.character, value))

    def _draw_growth(self, row: Box, character: PerilCharacter) -> None:
        row.label("Level", tone="dim")
        row.number("Level", character.level, self._set_level, 1, LEVEL_LIMIT)
        row.label("XP", tone="dim")
        row.number("XP", character.xp, lambda value: self.change("XP", xp=value), high=XP_LIMIT)
        row.entry("Award XP", self._award, "+ XP, Enter", stretch=0).setMaximumWidth(96)
        row.text(
            "Background", character.background, lambda text: self.change("background", background=text), "Background"
        )
        self.class_choice(row, character, self._take_class)

    def _draw_numbers(self, cards: Box, character: PerilCharacter) -> None:
        def stat(title: str, note: str, stretch: int = 2, bad: bool = False) -> Box:
            card = cards.card(stretch=stretch, gap=4)
            card.label(title, "strong")
            row = card.row(gap=6)
            card.note(note, "bad" if bad else "dim")
            card.space()
            return row

        shield = f"{character.base_defense} + shield {character.shield}" if character.shield else "current, of maximum"
        row = stat("Defense", shield if character.defense else "At 0: Wounds are permanent", 3, not character.defense)
        row.number("Defense", character.defense, self._correct, high=character.max_defense)
        row.label("of", tone="dim")
        row.number(
            "Maximum Defense", character.max_defense, self._through("Defense", edits.with_max_defense), character.shield
        )
        row.space()
        row = stat("Defense Dice", f"d{character.defense_die}, left of {character.level}")
        left = self._through("Defense Dice", edits.with_dice_left)
        row.number("Defense Dice left", character.dice_left, left, high=character.level)
        row.space()
        row = stat("Might", "added to damage")
        row.number("Might", character.might, lambda value: self.change("Might", might=value), -99, 99, signed=True)
        row.space()
        row = stat("Armor", added(character.armor_terms).removeprefix("+ ") or "off Wound rolls")
        row.number("Armor", character.armor, self._through("Armor", edits.with_armor), high=99)
        row.space()
        bound = ledger.bound_dice(self.campaign, character)
        pool = f"{ledger.free_dice(self.campaign, character)} free, {bound} bound"
        row = stat("Magic dice", pool if character.magic_dice else "not a caster")
        row.number(
            "Magic dice", character.magic_dice, lambda n: self.change("magic dice", magic_dice=n), high=POOL_LIMIT
        )
        row.space()

    def _trait_row(self, card: Box, at: int, trait: Trait) -> Box:
        row = card.row(("trait", at), gap=5)
        row.text(f"Trait {at + 1}", trait.name, lambda text: self._edit_trait(at, name=text))
        row.pips(
            f"Rank of Trait {at + 1}", trait.rank, TRAIT_RANK, lambda rank: self._edit_trait(at, rank=rank), size=13
        )
        if trait.note or at in self._noting:
            card.text(f"Note on Trait {at + 1}", trait.note, lambda text: self._note(at, text), "How it shows")
        return row

    def _draw_traits(self, card: Box, character: PerilCharacter) -> None:
        heading(card, "Traits", "helps 10+ · neither 13+ · hinders 16+")
        for at, trait in enumerate(character.traits):
            if trait.kind != "wound":
                commands = [
                    Command("Write a note", partial(self._open_note, at)),
                    Command("Remove", partial(self._remove_trait, at)),
                    None,
                    *(
                        Command(f"Mark as {title}", partial(self._edit_trait, at, kind=kind))
                        for kind, title in TRAIT_KINDS
                    ),
                ]
                row = self._trait_row(card, at, trait)
                row.menu(trait.kind.title(), commands, "small", name=f"More for Trait {at + 1}").setMinimumWidth(64)
        card.entry("Add a Trait", lambda text: self._add_trait(Trait(name="").but(name=text)))
        card.space()

    def _draw_wounds(self, card: Box, character: PerilCharacter) -> None:
        heading(card, "Wounds", "" if character.wounds else "none")
        for at, wound in enumerate(character.traits):
            if wound.kind == "wound":
                row = self._trait_row(card, at, wound)
                lasting = partial(self._set_permanent, at)
                row.chip("Permanent", wound.permanent, lasting, name=f"{wound.name} is permanent")
                row.button("Heal", partial(self._heal, at), "small", name=f"Heal {wound.name}")
        card.entry("Add a Wound", lambda text: self._add_trait(wound_trait(text)))
        card.space()

    def _draw_abilities(self, card: Box, character: PerilCharacter) -> None:
        for at, ability in enumerate(character.abilities):
            row = card.row(("ability", at), gap=5)
            row.text(f"Ability {at + 1}", ability.name, partial(self._edit_ability, at, "name"))
            row.text(f"What ability {at + 1} does", ability.text, partial(self._edit_ability, at, "text"), stretch=4)
            if ability.improved:
                row.badge(f"improved ×{ability.improved}", "good")
            remove = partial(self.change, f"lose {ability.name}", abilities=without(character.abilities, at))
            row.button("", remove, "quiet", icon="x", name=f"Remove ability {at + 1}")
        card.entry("Add an ability", self._add_ability, "Add an ability. Name: what it does")

    def _draw_sizes(self, card: Box, character: PerilCharacter) -> None:
        grid = card.grid([0, 0, 0, 1], gap=12)
        for measure, title in MEASURES.items():
            grid.label(title, tone="dim")
            self.sway_choice(grid, character, measure)
            if measure == "defense":
                grid.label(f"d{character.defense_die}", "strong")
            else:
                size = character.inventory_slots if measure == "inventory" else character.memory_slots
                grid.number(
                    f"{title} slots", size, self._through(title, partial(edits.with_capacity, measure)), high=90
                )
            grid.label("")

    def _set_level(self, level: int) -> None:
        self.save("level", with_level(self.campaign, self.character, level))

    def _award(self, text: str) -> bool:
        return self.desk.commit(edits.award_xp(self.campaign, self.character, text))

    def _correct(self, defense: int) -> None:
        self.desk.commit(edits.correct_defense(self.campaign, self.character, defense))

    def _take_class(self, chosen: CharacterClass | None) -> None:
        character = self.character
        self.save("class", reclassed(character, class_of(self.campaign, character), chosen), merge=False)

    def _add_trait(self, trait: Trait) -> bool:
        return self.save("new Trait", self.character.but(traits=(*self.character.traits, trait)), merge=False)

    def _edit_trait(self, at: int, **fields: Any) -> None:
        self.save(f"Trait {at + 1}", edits.with_trait(self.character, at, self.character.traits[at].but(**fields)))

    def _set_permanent(self, at: int, on: bool) -> None:
        self._edit_trait(at, permanent=on)

    def _open_note(self, at: int) -> None:
        self._noting.add(at)
        self.focus_on(f"Note on Trait {at + 1}")

    def _note(self, at: int, text: str) -> None:
        self._noting.add(at)
        self._edit_trait(at, note=text)

    def _remove_trait(self, at: int) -> None:
        self._noting.clear()
        self.save("remove a Trait", self.character.but(traits=without(self.character.traits, at)), merge=False)

    def _heal(self, at: int) -> None:
        self._noting.clear()
        self.desk.commit(edits.heal_wound(self.campaign, self.character, at))

    def _add_ability(self, text: str) -> bool:
        abilities = (*self.character.abilities, rows.read_ability(text))
        return self.save("new ability", self.character.but(abilities=abilities), merge=False)

    def _edit_ability(self, at: int, field: str, text: str) -> None:
        abilities = self.character.abilities
        self.change(f"ability {at + 1}", abilities=replaced(abilities, at, abilities[at].but(**{field: text})))
