"""A character in play. Every number can be edited, and every Trait and Skill rolled."""

from functools import partial

from panfire.gui.pages.played_sheet import PlayedSheet, Rolls
from panfire.gui.pancakes.late_bennies import draw_late_bennie
from panfire.gui.pancakes.sheet_form import STANDINGS, SheetForm
from panfire.gui.widgets import theme
from panfire.gui.widgets.big_number import big_number
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput
from panfire.model.core.records import replaced, toggled, without
from panfire.model.core.words import counted
from panfire.model.pancakes import turns
from panfire.model.pancakes.attack import Attack
from panfire.model.pancakes.bennies import spend_elsewhere
from panfire.model.pancakes.calls import TITLES, Call, Purpose
from panfire.model.pancakes.checks import Contest, Lesson
from panfire.model.pancakes.gear import HIT_DICE_LIMIT
from panfire.model.pancakes.harm import Harm
from panfire.model.pancakes.rules import Standing
from panfire.model.pancakes.sheet import QUICK_RATINGS, TRAITS, Sheet, Untrained
from panfire.model.pancakes.state import Options
from panfire.model.pancakes.wording import shortened

_USUAL: tuple[Purpose, ...] = ("test", "attack", "damage", "defence", "initiative")
_LESSONS = {"": "", "fresh": "taught: the next try is at 0", "spent": "taught", "flubbed": "the lesson was Flubbed"}


def _read_as_text(box: Box) -> None:
    """What is written shows that it is a field only when it is pointed at."""
    if not box.styleSheet():
        box.setStyleSheet("TextField:!focus:!hover { background: transparent; border-color: transparent; }")


class LiveSheet(PlayedSheet[Sheet], SheetForm):
    harm_hint = "Take 7, or heal 2d4"

    def rolls(self) -> Rolls:
        def call(purpose: Purpose, text: str = "", why_not: str = "") -> Command:
            return Command(text or TITLES[purpose], partial(self._call, purpose), why_not=why_not, id=f"roll.{purpose}")

        sheet, world = self.character, self.campaign
        more: list[Command | None] = [
            Command("Damage or heal…", partial(self.begin, lambda who: Harm(targets=(who.id,))), id="roll.harm")
        ]
        if world.one(Options).coming_to:
            more.append(call("coming_to", why_not=f"{sheet.label} is awake." if sheet.hit_points else ""))
        if self.desk.solo:
            more += [call("teaching", "Teach a Skill"), call("lesson", "Be taught a Skill")]
        else:
            more += [
                Command("Be taught a Skill", partial(self.begin, partial(Lesson.usual, world)), id="roll.lesson"),
                Command("Contest", partial(self.begin, partial(Contest.usual, world)), id="roll.contest"),
                Command("Attack someone", partial(self.begin, partial(Attack.usual, world)), id="roll.at-someone"),
            ]
        return Rolls([call(purpose) for purpose in _USUAL], more)

    def harm_called(self, typed: str) -> Harm:
        return Harm.called(self.id, typed)

    def _call(self, purpose: Purpose, **choices: object) -> None:
        """Where the program rolls, the dice fall at once: every choice can still be changed without a new roll."""

        def make(sheet: Sheet) -> Call:
            call = Call.usual(sheet, purpose, **choices)
            waits = self.desk.types_dice or purpose == "lesson" or call.resolve(self.campaign, Throw()).blocked
            return call if waits else call.rolled(self.campaign, self.rng)

        self.begin(make)

    def draw_character(self, ui: Box, character: Sheet) -> None:
        row = self.name_row(ui)
        self.send_button(row)
        self.draw_rolls(ui)
        page = ui.scroll_area(gap=8)
        _read_as_text(page)
        page.part("figures", self.figures, partial(self._draw_figures, character))
        if self.desk.narrow:
            self.draw_concept(page)
        self.draw_notes(page.row("notes", gap=10))
        if character.history:
            told = [f"Session {gain.session}: {gain.text}" for gain in reversed(character.history)]
            page.card("History of gains").label("\n".join(told), wrap=True)

    def draw_beside_name(self, row: Box) -> None:
        """On a line of its own, the concept would push the last Trait off a laptop's screen."""
        if name := self.control("name"):
            snug = max(name.fontMetrics().horizontalAdvance(self.character.name) + theme.px(40), theme.px(180))
            name.setMaximumWidth(self.maximumWidth() if self.desk.narrow else snug)
        if not self.desk.narrow:
            cell = row.row("concept", stretch=1)
            _read_as_text(cell)
            self.draw_concept(cell)

    def _draw_figures(self, character: Sheet, page: Box) -> None:
        self._draw_vitals(page.row("vitals", gap=10), character)
        columns = page.row("columns", gap=10)
        narrow = self.desk.narrow
        left, right = columns.column("left", 0 if narrow else 2, gap=10), columns.column("right", 3, gap=10)
        if character.quick:
            self._draw_quick(right.card("Quick numbers", gap=4), character)
        self._draw_traits(left.card(gap=4), character)
        self._draw_skills(right.card(gap=3), character)
        is_brief = narrow or not character.is_player  # the Traits' column is the longer one
        stuff = (page if narrow else right).card(stretch=int(not is_brief), gap=3)
        self.draw_gear(stuff, character)
        stuff.space()
        self._draw_injuries((right if is_brief else left).card("Injuries", stretch=1, gap=6), character)

    def test(self, **choices: object) -> None:
        self._call("test", **choices)

    def _draw_vitals(self, top: Box, sheet: Sheet) -> None:
        card = top.card(stretch=3, gap=2)
        row = card.row(gap=0 if self.desk.narrow else 4)
        row.label("Hit points", "heading")
        big_number(row, "Hit points", sheet.hit_points, self._set_hit_points, 0, sheet.max_hit_points, stops=True)
        row.label("of", tone="dim")
        big_number(row, "Maximum hit points", sheet.max_hit_points, self._set_maximum, 1, style="heading")
        row.label("" if self.desk.narrow else sheet.maximum_working, "small", "dim", stretch=1)
        row = card.row("state")
        gauge = self.desk.system.gauge(self.campaign, sheet)
        if sheet.hit_points or not self.desk.narrow:  # an empty bar gives way to the word "Unconscious"
            row.bar("Hit points left", [(gauge.current, gauge.tone)], gauge.maximum, 1)
        if state := turns.condition(self.campaign.one(Options), sheet):
            row.badge(*state)
        if not sheet.hit_points:
            row.check("Dead", sheet.dead, lambda dead: self.change("death", dead=dead))
        if sheet.healing_owed:
            owed = f"Roll {counted(sheet.healing_owed, 'healing die', 'healing dice')}"
            row.button(owed, partial(self.begin, lambda who: Harm(mode="rest", targets=(who.id,))), "small")
        elif self.desk.solo and sheet.damage and not sheet.dead:
            row.button("Rest a day", partial(self.desk.run, "game.pass-a-day"), "small", hint="It earns a healing die")
        if sheet.is_player:  # NPCs spend the GM's
            self._draw_bennies(top.card(stretch=2, gap=0), sheet)

    def _draw_bennies(self, card: Box, sheet: Sheet) -> None:
        row = card.row()
        row.label("Bennies", "heading")
        big_number(row, "Bennies", sheet.bennies, lambda count: self.change("bennies", bennies=count), high=99)
        row.space()
        if self.desk.solo and sheet.bennies:
            ways, hint = card.flow("spending", gap=4), "On a foe’s roll or damage, or to cancel the GM’s bennie"
            ways.button("Spend one", self._spend_bennie, "small", name="Spend a bennie", hint=hint)
            draw_late_bennie(ways, self.desk, "small")
        else:
            card.note(f"Each session starts with {sheet.session_bennies}, for Luck.")

    def _spend_bennie(self) -> None:
        self.settle()
        self.desk.commit(spend_elsewhere(self.campaign, self.id))

    def _set_hit_points(self, value: int) -> None:
        self.save("hit points", self.character.with_hit_points(value))

    def _set_maximum(self, value: int) -> None:
        self.save("maximum hit points", self.character.with_maximum(value))

    def _draw_quick(self, card: Box, sheet: Sheet) -> None:
        quick, grid = sheet.quick, card.grid((1, 0, 1, 0), gap=16, row_gap=3)
        assert quick is not None

        def change(field: str, value: int) -> None:
            self.change(field.replace("_", " "), quick=quick.but(**{field: value}))

        for field in QUICK_RATINGS:
            grid.label(field.title(), "strong")
            big_number(
                grid, f"{field.title()} bonus", getattr(quick, field), partial(change, field), -99, 99, "heading"
            )
        grid.label("HD", "strong")
        big_number(grid, "HD", quick.hit_dice, partial(change, "hit_dice"), 0, HIT_DICE_LIMIT, "heading")

    def _draw_traits(self, card: Box, sheet: Sheet) -> None:
        self._heading(card, "Traits")
        grid = card.grid((0, 1, 0, 0), gap=6, row_gap=0)
        for trait, use in TRAITS.items():
            title = trait.title()
            grid.check(title, trait in sheet.used_traits, partial(self._mark_trait, trait), f"{title} used")
            if self.desk.narrow:
                grid.space()
            else:
                hint = grid.label(use, "small", "dim")
                hint.setMinimumWidth(hint.sizeHint().width())
            change = partial(self.set_trait, trait)
            big_number(grid, title, sheet.traits[trait], change, -99, 99, "heading", signed=False)
            grid.button("", partial(self.test, trait=trait, skills=()), "quiet", icon="dices", name=f"Roll {title}")
        card.space()

    def _mark_trait(self, trait: str, used: bool) -> None:
        self.change(f"{trait.title()} used", used_traits=toggled(self.character.used_traits, trait, used))

    def _draw_skills(self, card: Box, sheet: Sheet) -> None:
        self._heading(card, "Skillz")
        for at, skill in enumerate(sheet.skills):
            row, name = card.row(("skill", at), gap=0 if self.desk.narrow else 5), f"Skill {at + 1}"
            row.check("", skill.used, partial(self.set_skill, at, "used"), f"{skill.name} used")
            self.skill_name(row, at, skill)
            if skill.standing != "skill":
                self._draw_standing(row, skill.standing)
            big_number(row, f"{name} level", skill.level, partial(self.set_skill, at, "level"), 0, 99, "heading")
            row.button("", partial(self.test, skills=(skill.name,)), "quiet", icon="dices", name=f"Roll {skill.name}")
            commands = [
                Command(
                    f"Make it {'the' if standing == 'mastery' else 'a'} {title}",
                    partial(self.set_standing, at, standing),
                )
                for standing, title in STANDINGS.items()
                if standing != skill.standing
            ]
            remove = Command("Remove", partial(self.remove_skill, at))
            row.menu("", [*commands, None, remove], "quiet", icon="ellipsis", name=f"More for {name}")
        for at, tried in enumerate(sheet.untrained):
            row = card.row(("untrained", at), gap=5)
            row.label(tried.name)
            row.label(", ".join(filter(None, ["untrained", _LESSONS[tried.lesson]])), "small", "dim", stretch=1)
            again = partial(self.test, skills=(), untrained=tried.name)
            row.button("", again, "quiet", icon="dices", name=f"Roll {tried.name}")
            forget = partial(
                self.change, f"untrained {shortened(tried.name, 40)}", untrained=without(sheet.untrained, at)
            )
            row.button("", forget, "quiet", icon="x", name=f"Remove {tried.name}")
        row = card.row("add")
        row.entry("Add a Skill", self.add_skill, "+ Add a Skill")
        row.entry("Note an untrained try", self._note_attempt, "+ An untrained try")

    def _draw_standing(self, row: Box, standing: Standing) -> None:
        if self.desk.narrow:
            star = row.label("★★" if standing == "mastery" else "★", tone="accent")
            star.setToolTip(STANDINGS[standing])
            star.setAccessibleName(STANDINGS[standing])
        else:
            row.badge(f"★ {STANDINGS[standing]}", "accent")

    def _note_attempt(self, name: str) -> bool:
        sheet = self.character
        if sheet.skill(name) or sheet.attempt(name):
            raise BadInput(f"“{name}” is already on the sheet.")
        return self.save("untrained Skill", sheet.with_attempt(Untrained(name="").but(name=name)), merge=False)

    def _draw_injuries(self, card: Box, sheet: Sheet) -> None:
        def write(at: int, text: str) -> None:
            self.change(f"injury {at + 1}", injuries=replaced(sheet.injuries, at, text))

        def keep(injuries: tuple[str, ...]) -> bool:
            return self.save("injuries", self.character.but(injuries=injuries), merge=False)

        for at, injury in enumerate(sheet.injuries):
            row = card.row(("injury", at), gap=5)
            row.text(f"Injury {at + 1}", injury, partial(write, at))
            row.button(
                "", partial(keep, without(sheet.injuries, at)), "quiet", icon="x", name=f"Remove injury {at + 1}"
            )
        card.entry("Add an injury", lambda text: keep((*self.character.injuries, text)), "+ Add an injury")
        card.space()

    def _heading(self, card: Box, title: str) -> None:
        row = card.row("title")
        row.label(title, "heading", stretch=1)
        row.label("ticked: used" if self.desk.narrow else "ticked: used this session", "small", "dim")
