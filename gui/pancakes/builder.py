"""Making a character: 30 points, six Skillz and some stuff."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from panfire.gui.pancakes.sheet_form import STANDINGS, SheetForm
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core.errors import NotAllowed
from panfire.model.core.log import Tone
from panfire.model.core.words import percent
from panfire.model.pancakes import creation, generation, odds
from panfire.model.pancakes.rules import MEDIUM, TRAIT_CAP
from panfire.model.pancakes.sheet import TRAITS, Sheet


class Builder(SheetForm):
    def draw_character(self, ui: Box, character: Sheet) -> None:
        problems = creation.problems(character)
        row = self.name_row(ui)
        if not character.veteran:
            row.button("Roll the rest", self._roll_the_rest, icon="dices", hint="Keeps what you have chosen")
        veteran = "Back to the creation limits" if character.veteran else "Copy a veteran from paper"
        row.button(veteran, lambda: self.save("veteran", character.but(veteran=not character.veteran), merge=False))
        # Each column scrolls alone, so that a long list of stuff never pushes the budget out of sight.
        if self.desk.narrow:
            left = right = ui.scroll_area()
        else:
            columns = ui.row("columns", stretch=1, gap=10)
            left, right = columns.scroll_area("left", 11), columns.scroll_area("right", 10)
        traits = left.card(gap=4)
        self._draw_traits(traits, character)
        self.draw_concept(row := right.row("concept"))
        self._suggest(row, "concept", generation.suggested_concepts(self.campaign), self._set_concept)
        self._draw_derived(right.row("derived", gap=10), character)
        skills = right.card(gap=6)
        self._draw_skills(skills, character)
        for card, field in ((traits, "traits"), (skills, "skills")):
            for problem in problems:
                if problem.field == field:
                    card.note(problem.text, "bad")
        stuff = right.card(gap=6)
        self.draw_gear(stuff, character)
        self.draw_spare_notes(left, None if right is left else right)
        self.finish_row(ui, problems[0].text if problems else "", self._finish)

    def _roll_the_rest(self) -> None:
        rolled = generation.roll_the_rest(self.campaign, self.desk.rng, self.character, self.campaign.party(Sheet))
        self.save("roll the rest", rolled, merge=False)

    def _suggest(
        self, row: Box, what: str, names: list[str], on_pick: Callable[[str], object], why_not: str = ""
    ) -> None:
        options = [(name, name) for name in names]
        choice = row.choice(f"Suggest a {what}", options, "", on_pick, placeholder="Ideas…", why_not=why_not)
        choice.setFixedWidth(theme.px(92))

    def _set_concept(self, concept: str) -> None:
        self.save("concept", self.character.but(concept=concept), merge=False)

    def _finish(self) -> None:
        self.desk.commit(creation.finish(self.campaign, generation.with_usual_attack(self.campaign, self.character)))

    def _draw_traits(self, card: Box, sheet: Sheet) -> None:
        row = card.row("title")
        row.label("Traits", "heading", stretch=1)
        row.label(f"chance against {MEDIUM}", "small", "dim")
        self._draw_budget(card, sheet)  # first, since with large text the last Traits are out of sight
        card.rule()
        grid = card.grid((1, 0, 0, 0), gap=6, row_gap=7)
        for trait, use in TRAITS.items():
            value, title = sheet.traits[trait], trait.title()
            names = grid.column(trait, gap=0)
            names.space()
            names.label(title, "strong")
            names.note(use)
            names.space()
            if sheet.veteran:
                grid.space()
                grid.number(title, value, partial(self.set_trait, trait), -99, 99)
            else:
                grid.pips(title, value, TRAIT_CAP, partial(self.set_trait, trait), low=1)
                grid.label(str(value), "heading").setMinimumWidth(theme.px(16))
            chance = grid.label(percent(odds.success(value, MEDIUM)), "small", "dim")
            chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            chance.setMinimumWidth(theme.px(34))

    def _draw_budget(self, card: Box, sheet: Sheet) -> None:
        spent = creation.budget(sheet)
        if sheet.veteran:
            card.note(f"{spent.in_traits} points in Traits. A veteran may hold any values.")
            return
        row, over = card.row("budget"), spent.left < 0
        parts: list[tuple[int, Tone]] = [(spent.in_traits, "bad" if over else "accent"), (spent.in_skills, "warning")]
        row.bar("Points spent", parts, creation.POINTS, 1)
        left = f"{-spent.left} over {creation.POINTS}" if over else f"{spent.left} of {creation.POINTS} left"
        row.label(left, "strong", "bad" if over else "plain")
        card.note(f"{spent.in_traits} in Traits, {spent.in_skills} in Skillz (at most {creation.SKILL_POINTS})")

    def _draw_derived(self, row: Box, sheet: Sheet) -> None:
        for title, value, working, stretch in (
            ("Hit points", sheet.max_hit_points, sheet.maximum_working, 3),
            ("Bennies", sheet.session_bennies, f"Luck {sheet.traits.luck}", 2),
        ):
            card = row.card(stretch=stretch, gap=0)
            card.setAccessibleName(f"{title} section")
            card.label(title, tone="dim")
            numbers = card.row()
            numbers.label(str(value), "total")
            numbers.label(working, "small", "dim", stretch=1)

    def _draw_skills(self, card: Box, sheet: Sheet) -> None:
        row = card.row("title")
        row.label("Skillz", "heading", stretch=1)
        row.label("" if sheet.veteran else "★ marks the Strength", "small", "dim")
        for at, skill in enumerate(sheet.skills):
            row, name = card.row(("skill", at), gap=5), f"Skill {at + 1}"
            if sheet.veteran:
                self.skill_name(row, at, skill)
                row.choice(f"{name} standing", list(STANDINGS.items()), skill.standing, partial(self.set_standing, at))
                low, high = 0, 99
            else:
                strong = skill.standing != "skill"
                star = row.button(
                    "★" if strong else "☆", partial(self._star, at), "quiet", name=f"{name} is the Strength"
                )
                star.setCheckable(True)
                star.setChecked(strong)
                star.setFont(theme.font("heading"))
                star.setStyleSheet(f"color: {theme.colour('accent' if strong else 'dim').name()}; padding: 0 4px")
                self.skill_name(row, at, skill)
                low, high = creation.free_level(skill), creation.TOP_LEVEL
            row.number(f"{name} level", skill.level, partial(self.set_skill, at, "level"), low, high)
            row.button("", partial(self.remove_skill, at), "quiet", icon="x", name=f"Remove {name}")
        if creation.lacks_strength(sheet):
            card.note("No Strength is chosen. Click a ☆, and that Skill starts at 2 for free.", "warning")
        count = len(sheet.skills)
        how = "and its level: Sailing, 4" if sheet.veteran else f"({count} of {creation.SKILL_COUNT}), then Enter"
        # The line stays when the list is full, since it may hold pasted Skillz that found no room.
        row, has_room = card.row("add"), creation.has_room(sheet)
        row.entry("Add a Skill", self.add_skill, f"Add a Skill {how}" if has_room else "The list is full")
        names = generation.suggested_skills(self.campaign, sheet)
        self._suggest(row, "Skill", names, self.add_skill, "" if has_room else "The list is full.")

    def add_skill(self, text: str) -> bool:
        if not creation.has_room(self.character):
            raise NotAllowed(f"A new character has at most {creation.SKILL_COUNT} Skillz. Remove one first.")
        return super().add_skill(text)

    def _star(self, at: int) -> None:
        self.save("Strength", creation.starred(self.character, at), merge=False)
