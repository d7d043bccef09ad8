"""Making a character: every step is a die to roll or type, and a table to pick from."""

from functools import partial

from panfire.gui.peril.base_form import MEASURES, PerilForm
from panfire.gui.peril.parts import heading, written
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core import company
from panfire.model.core.dice import Die
from panfire.model.core.goods.money import Currency
from panfire.model.core.log import dim, line, strong
from panfire.model.core.names import unlinked
from panfire.model.peril import content, creation, edits, opposites, slots
from panfire.model.peril.character import PerilCharacter, TraitKind
from panfire.model.peril.creation import CARDS, EQUIPMENT, TRAIT_STEPS, step
from panfire.model.peril.rows import short
from panfire.model.peril.state import CharacterClass

CARD_HINTS = {"profile": "the face", "form": "the body", "gift": "a strength", "fault": "a weakness"}


class Builder(PerilForm):
    def draw_character(self, ui: Box, character: PerilCharacter) -> None:
        problems = creation.problems(character)
        row = self.name_row(ui)
        row.button("Roll the rest", self._roll_rest, icon="dices")
        row.button("Roll all", self._roll_all, hint="Roll everything again, and keep the name and the class")
        row.button("Copy a veteran from paper", self._finish, hint="Go straight to the sheet, where nothing is limited")
        body = ui.scroll_area()
        if "name" in problems and character.picks:
            body.note(problems["name"], "warning")
        for at, kind in enumerate(CARDS):
            if at == 0 or (at == 2 and self.desk.narrow):
                cards = body.row("traits", gap=10)
            self._draw_card(cards.card(stretch=1, gap=6), character, kind, problems.get(kind, ""))
        self._draw_measures(body.row("measures", gap=10), character)
        row = (body.column if self.desk.narrow else body.row)("rest", gap=10)
        self._draw_calling(row.card(stretch=1, gap=3), character, problems)
        card = row.card(stretch=1, gap=3)
        load = slots.load(slots.used(self.campaign, character), character.inventory_slots)
        top = heading(card, "Equipment", f"{self.campaign.one(Currency).text(character.money)} · slots: {load}")
        top.button("", partial(self._roll, *EQUIPMENT), "quiet", icon="dices", name="Roll the equipment")
        top.setMinimumHeight(theme.px(18) + 12)  # a drop-down's, so that the two cards' dice stand level
        if things := creation.class_things(character):
            card.spans(line(strong(f"{character.class_name}: "), ", ".join(things)), "small")
        for key in EQUIPMENT:
            self._draw_step(card, character, key)
        card.space()
        self.draw_spare_notes(body)
        self.finish_row(ui, next(iter(problems.values()), ""), self._finish)

    def _draw_card(self, card: Box, character: PerilCharacter, kind: TraitKind, problem: str) -> None:
        row = heading(card, kind.title(), CARD_HINTS[kind])
        row.button("", partial(self._roll, *CARDS[kind]), "quiet", icon="dices", name=f"Roll the {kind.title()}")
        for key in CARDS[kind]:
            self._draw_step(card, character, key, button=False)
        at = next((at for at, trait in enumerate(character.traits) if trait.kind == kind), None)
        if not problem and at is not None:
            self._draw_trait(card, character, kind, at)
        elif character.picks:
            card.note(problem, "warning")
        card.space()

    def _draw_trait(self, card: Box, character: PerilCharacter, kind: TraitKind, at: int) -> None:
        trait = character.traits[at]
        card.label(trait.name + (f", rank {trait.rank}" if trait.rank else ""), "heading", "accent", wrap=True)
        question = opposites.question(character, trait)
        hint = "Write a line that explains it…" if question else "How it shows…"
        written(card, f"{kind.title()} note", trait.note, partial(self._note, at), hint, "small")
        if question:
            card.note(question, "dim" if trait.note.strip() else "warning")

    def _draw_step(self, card: Box, character: PerilCharacter, key: str, button: bool = True) -> None:
        title, pick = step(key).title, character.picks.get(key)
        table = creation.step_table(self.campaign, key, character)
        rows = content.ordered_rows(table)
        row = card.row(key, gap=6)
        die = Die(key, max((one.high for one in rows), default=1), f"{title} die", True, pick.face if pick else None)
        row.die(die, partial(self._pick, key), partial(self._roll, key))
        current = next((one.low for one in rows if pick and one.low <= pick.face <= one.high), None)
        options: list[tuple[int | None, str]] = [(one.low, short(unlinked(one.result))) for one in rows]
        placeholder = "Or a background, for its Skill" if key == "background" and character.class_id else title
        row.choice(title, options, current, partial(self._pick, key), 1, placeholder if button else "Roll or pick")
        if button:
            row.button("", partial(self._roll, key), "quiet", icon="dices", name=f"Roll: {title}")

    def _draw_measures(self, row: Box, character: PerilCharacter) -> None:
        values = {
            "defense": (f"d{character.defense_die}", f"Defense {character.max_defense}"),
            "inventory": (str(character.inventory_slots), "slots"),
            "memory": (str(character.memory_slots), "slots"),
        }
        for measure, title in MEASURES.items():
            card = row.card(stretch=1, gap=4)
            card.setAccessibleName(f"{title} section")
            named = card.row()
            named.label(title, tone="dim")
            top = card.row() if self.desk.narrow else named
            top.label(values[measure][0], "title")
            sway = character.sway(measure)
            suggested = " · suggested" if sway.effect and not sway.chosen else ""
            top.label(values[measure][1] + suggested, "small", "dim", wrap=True, stretch=1)
            self.sway_choice(card, character, measure)

    def _draw_calling(self, card: Box, character: PerilCharacter, problems: dict[str, str]) -> None:
        self.class_choice(heading(card, "Calling"), character, self._take_class)
        for key in creation.steps_for(character, self.campaign):
            if key not in (*TRAIT_STEPS, *EQUIPMENT):
                self._draw_step(card, character, key)
        for field in ("background", "abilities"):
            if field in problems and character.picks:
                card.note(problems[field], "warning")
        if character.magic_dice and not character.spells:
            card.note("Roll or pick the starting spells.", "warning")
        for skill in character.skills:
            card.spans(
                line(strong(f"{skill.name} {skill.rank}. "), dim(f"Skill; {skill.note}" if skill.note else "Skill")),
                "small",
            )
        if character.magic_dice:
            card.spans(line(strong(f"{character.magic_dice} magic dice. "), dim("Twice what the class gives")), "small")
        for ability in character.abilities:
            card.spans(line(strong(f"{ability.name}. "), dim(ability.text)), "small")
        for spell in character.spells:
            card.spans(line(strong(f"{spell.name}. "), dim(spell.full_text)), "small")
        card.space()

    def _note(self, at: int, text: str) -> None:
        character = self.character
        self.save("Trait note", edits.with_trait(character, at, character.traits[at].but(note=text)))

    def _pick(self, key: str, face: int | None) -> None:
        self.save(step(key).title, creation.picked(self.campaign, self.character, self.desk.rng, key, face))

    def _roll(self, *keys: str) -> None:
        self.save("roll", creation.rolled(self.campaign, self.character, self.desk.rng, *keys), merge=False)

    def _roll_rest(self) -> None:
        self.save("roll the rest", creation.completed(self.campaign, self.character, self.desk.rng), merge=False)

    def _roll_all(self) -> None:
        self.save("roll all", creation.rolled_again(self.campaign, self.character, self.desk.rng), merge=False)

    def _take_class(self, chosen: CharacterClass | None) -> None:
        member = creation.with_class(self.campaign, self.character, chosen, self.desk.rng)
        # One who was ready to play stays so.
        if not self.desk.types_dice and not creation.problems(self.character):
            member = creation.with_class_rolls(self.campaign, member, self.desk.rng)
        self.save("class", member, merge=False)

    def _finish(self) -> None:
        self.desk.commit(company.enlist(self.campaign, self.character))
