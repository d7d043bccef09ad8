"""What the PANCAKES panels are made of: one side of a roll, bennies, acing dice and what damage does."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.panel import ActionPanel
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.dice import Die, Throw
from panfire.model.core.log import LogLine, Tone, bad, dim, good, line, strong
from panfire.model.core.records import toggled
from panfire.model.core.words import number
from panfire.model.core.working import added
from panfire.model.pancakes.bennies import Offer, Stands, bennie_words
from panfire.model.pancakes.checks import Lesson, why_no_lesson
from panfire.model.pancakes.harm import Effect, Harmful
from panfire.model.pancakes.play import MassRoll, Result, Roll, Side
from panfire.model.pancakes.rules import ACE, CRITICALS, FLUB, KICK, MAIMED_ABOVE, TARGETS
from panfire.model.pancakes.sheet import Sheet
from panfire.model.pancakes.stance import Stance
from panfire.model.pancakes.state import Options
from panfire.model.pancakes.throws import Thrown
from panfire.model.pancakes.wording import apart, shortened

A = TypeVar("A", bound=Roll)
T = TypeVar("T", bound=MassRoll)
R = TypeVar("R", bound=Result)
OnStance = Callable[[Stance], object]

# An untrained Skill whose name is still to be typed.
_UNNAMED = " "
_PAYER_LENGTH = 13  # one with a longer name goes by its first word
_LESSONS = {"": "untrained", "fresh": "taught", "spent": "untrained", "flubbed": "lesson Flubbed"}
_MOVES = {"reroll": "Re-roll", "force": "Force a re-roll", "cancel": "Cancel it", "take_back": "Take back"}


def face_tone(face: int | None) -> Tone:
    return "good" if face == KICK else "bad" if face == FLUB else "plain"


def _verb(offer: Offer, what: str) -> str:
    return f"Re-roll {what}" if what and offer.move in ("reroll", "force") else _MOVES[offer.move]


def _words(offer: Offer, what: str = "") -> str:
    if not offer.payer:
        return "Take back the bennie"
    payer = offer.payer if len(offer.payer) <= _PAYER_LENGTH else offer.payer.split()[0]
    verb = "Re-roll" if offer.move == "force" and not what else _verb(offer, what)  # or it outgrows half a panel
    return f"{verb}: {shortened(payer, _PAYER_LENGTH)}'s bennie ({offer.left} left)"


def _untrained_id(side: Side) -> str:
    return f"untrained.{side.roll.key}"


def hit_points_line(effect: Effect, lead: str = " ") -> LogLine:
    before, after = effect.before, effect.after
    left = (good if after.hit_points > before.hit_points else bad)(str(after.hit_points))
    state = dim(f"  ·  {effect.condition.text}") if effect.condition else ""
    return line(strong(before.label), f"{lead}{before.hit_points} → ", left, state)


def spent(desk: Desk, action: A, offer: Offer) -> A:
    """The action with a bennie spent. Where the program rolls, the dice that the bennie calls for fall at once."""
    return with_new_dice(desk, action, action.accept(offer))


def with_new_dice(desk: Desk, action: A, changed: A) -> A:
    """The changed action with, where the program rolls, the dice that only the change calls for."""
    if desk.types_dice:
        return changed
    before = Throw(action.faces)
    action.resolve(desk.campaign, before)
    return changed.rolled(desk.campaign, desk.rng, lambda die: die.key not in before.dice)


class RollPanel(ActionPanel[A, R]):
    face_keys = frozenset("123456789FK")

    def draw(self, ui: Box) -> None:
        if (pending := self.campaign.pending(self.action_type)) and pending.reopens:
            ui.label("Reopened for a bennie. Apply replaces the last result.", "small", "accent")
        super().draw(ui)

    def decide(self, action: A) -> None:
        """Take the GM's ruling, and move on to the dice that it calls for, or to Apply."""
        self.set(action)
        self.take_keyboard()

    def who(self, box: Box, name: str, current: Sheet, on_pick: Callable[[Sheet], object], stretch: int = 0) -> None:
        self.who_choice(box, name, current.id, lambda id: on_pick(self.campaign.get(Sheet, id)), stretch)

    # One side of a roll. `role` starts the name of each of its controls.

    def draw_approach(self, card: Box, role: str, side: Side, on_stance: OnStance, modifier: bool = False) -> None:
        sheet, stance = side.sheet, side.stance
        row = card.row("approach")
        traits = [(key, f"{key.title()} {number(value)}") for key, value in sheet.ratings.items()]
        current = stance.trait_for(sheet, side.use)
        row.choice(f"{role} Trait", traits, current, lambda trait: on_stance(stance.but(trait=trait)), 5)
        self.skill_choice(row, role, side, on_stance)
        if modifier:
            self.modifier(row, role, side, on_stance)
        self.draw_more_skills(card, role, side, on_stance)

    def skill_choice(self, box: Box, role: str, side: Side, on_stance: OnStance) -> None:
        sheet, stance = side.sheet, side.stance
        skills, new = stance.skills_for(sheet, self.campaign.one(Options))
        options: list[tuple[tuple[str, str], str]] = [(("", ""), "No Skill")]
        options += [((skill.name, ""), f"{apart(skill.name)} {skill.level}") for skill in sheet.skills]
        options += [(("", tried.name), f"{tried.name} ({_LESSONS[tried.lesson]})") for tried in sheet.untrained]
        options.append((("", _UNNAMED), "Untrained Skill…"))
        if new or stance.untrained == _UNNAMED:
            attempt = sheet.attempt(new)
            current = ("", attempt.name if attempt else _UNNAMED)
        else:
            current = (skills[0].name if skills else "", "")

        def pick(value: tuple[str, str]) -> None:
            on_stance(stance.but(skills=(value[0],) if value[0] else (), untrained=value[1]))
            if value[1] == _UNNAMED:
                self.focus(_untrained_id(side))

        box.choice(f"{role} Skill", options, current, pick, 5)

    def draw_more_skills(self, box: Box, role: str, side: Side, on_stance: OnStance) -> None:
        """The name of an untrained Skill, and further Skillz where they add up."""
        stance, options = side.stance, self.campaign.one(Options)
        if stance.untrained:
            box.text(
                f"{role} untrained Skill",
                stance.untrained.strip(),
                lambda name: on_stance(stance.but(untrained=name or _UNNAMED)),
                "Name the Skill. It counts as −1",
                id=_untrained_id(side),
            )
        chosen = tuple(skill.name for skill in stance.skills_for(side.sheet, options)[0])
        if options.several_skills and (chosen or stance.untrained):
            chips = box.flow(f"{role} skills")

            def toggle(name: str, on: bool) -> None:
                on_stance(stance.but(skills=toggled(chosen, name, on)))

            for skill in side.sheet.skills:
                text, name = f"{apart(shortened(skill.name, 28))} {skill.level}", f"{role} adds {skill.name}"
                chips.chip(text, skill.name in chosen, partial(toggle, skill.name), name=name)

    def draw_teaching(self, box: Box, side: Side) -> None:
        """For a Skill that is being tried untrained."""
        sheet, name = side.sheet, side.stance.untrained.strip()
        if name and not sheet.skill(name) and not self.desk.solo:
            box.button(
                "Someone teaches it…",
                lambda: self.desk.begin(Lesson.usual(self.campaign, sheet, name)),
                "small",
                why_not=why_no_lesson(sheet, name),
            )

    def modifier(self, box: Box, role: str, side: Side, on_stance: OnStance) -> None:
        stance = side.stance
        if box.shape == "row":
            box.label("±", tone="dim")
        box.number(f"{role} modifier", stance.modifier, lambda by: on_stance(stance.but(modifier=by)), -99, 99, True)

    def draw_weapon(self, card: Box, side: Side, on_stance: OnStance) -> None:
        row, stance, options = card.row("gear"), side.stance, self.campaign.one(Options)
        weapons = [(item.label, f"{item.label} · HD {item.hd}") for item in options.weapons(side.sheet)]
        held = side.sheet.weapon(stance.weapon).label
        # A new weapon brings its own Trait.
        row.choice("Weapon", weapons, held, lambda name: on_stance(stance.but(weapon=name, trait="")), 1)
        self.modifier(row, "Attack", side, on_stance)

    def draw_armor(self, card: Box, side: Side, on_stance: OnStance) -> None:
        def cover(at: int, covers: bool) -> None:
            on_stance(side.stance.with_cover(at, covers))

        row = card.row("gear")
        armor = row.flow(stretch=1)
        for at, item in enumerate(side.sheet.armor):
            armor.chip(
                f"{shortened(item.label, 18)} · {item.stats[0]}",
                side.stance.covered_by(at, item),
                partial(cover, at),
                name=item.label,
                hint=f"{item.text}. It counts while it is ticked as covering this blow.",
            )
        if not side.sheet.armor:
            armor.label("No armor", "small", "dim")
        self.modifier(row, "Defence", side, on_stance)

    def draw_total(self, card: Box, side: Side, result: Result) -> None:
        row = card.row("total")
        self.d10_plus(row, side.roll.thrown.die, big=True)
        row.note(added(side.terms), stretch=1)
        row.label(side.shown, "total", face_tone(side.face))
        self.draw_bennies(card, side.roll, result)

    def d10_plus(self, box: Box, die: Die, big: bool = False) -> None:
        self.die(box, die, face_tone(die.face), big, CRITICALS)

    def draw_target(self, box: Box, target: int, secret: bool, field: str) -> None:
        presets = box.flow("presets", gap=4)
        for name, value in TARGETS.items():
            presets.chip(f"{name} {value}", value == target, partial(self._set_target, field, value))
        row = box.row("target")
        row.number("Target number", target, lambda value: self.change(**{field: value}), -99, 999)
        row.chip("Secret", secret, lambda on: self.change(secret=on), hint="Keep it out of the player view")
        row.space()

    def _set_target(self, field: str, value: int, _: bool) -> None:
        self.change(**{field: value})

    # Bennies

    def draw_bennies(self, box: Box, roll: Stands, result: Result, what: str = "") -> None:
        if roll.trail:
            box.note(roll.trail)
        if offers := result.offers_on(roll):
            buttons = box.flow("bennies")
            for offer in offers:
                move, hint = _verb(offer, what), "Undo the last bennie, for a slip of the hand"
                if offer.payer:
                    move, hint = f"{move}: {offer.payer}", f"Costs one bennie. {offer.payer} has {offer.left} left."
                spend, name = partial(self._spend, offer), f"{move} ({offer.what})"
                buttons.button(_words(offer, what), spend, "small", name=name, hint=hint, why_not=offer.why_not)

    def bennie_menu(self, box: Box, roll: Stands, result: Result, name: str) -> None:
        """The same offers, where there is room for one button."""
        offers = result.offers_on(roll)
        commands = [Command(_words(offer), partial(self._spend, offer), why_not=offer.why_not) for offer in offers]
        box.menu("Bennie", commands, "small", name=f"Bennie for {name}", why_not="" if offers else "Roll first.")

    def bennie_commands(self, offers: list[Offer]) -> list[Command]:
        """For a menu that covers several rolls."""
        return [
            Command(
                bennie_words(offer) if offer.payer else f"Take back the bennie on {offer.what}",
                partial(self._spend, offer),
                why_not=offer.why_not,
            )
            for offer in offers
        ]

    def _spend(self, offer: Offer) -> None:
        self.decide(spent(self.desk, self.action, offer))

    # Damage and healing

    def draw_acing(self, box: Box, thrown: Thrown) -> None:
        dice = box.flow("dice", stretch=1 if box.shape == "row" else 0, gap=5)
        # One die needs no total beside it, unless a player may call out what it aced to.
        if thrown.handful and (len(thrown.chains) != 1 or self.desk.types_dice):
            self.total(dice, thrown.handful, thrown.dice)
            words = thrown.text if thrown.called else "or" if thrown.total is None else "="
            dice.label(words, tone="dim").setMinimumHeight(theme.px(32))
        for chain in thrown.chains:
            for die in chain:
                if die is not thrown.die:
                    sign = dice.label("+" if die is chain[0] else "→", tone="dim" if die is chain[0] else "accent")
                    sign.setMinimumHeight(theme.px(32))
                self.die(dice, die, "accent" if die.face == ACE else "plain")

    def draw_effect(self, box: Box, effect: Effect) -> None:
        box.spans(hit_points_line(effect, "   Hit points "))
        self.draw_mercy(box, effect)

    def draw_mercy(self, box: Box, effect: Effect, named: bool = False) -> None:
        """The questions of Death and Maimed. Among several victims, each is `named`."""
        before, name = effect.before, effect.before.label
        whose = f"{shortened(name, 20)}: " if named else ""
        action = self.action
        if not isinstance(action, Harmful):
            return
        mercy = action.mercy(before.id)

        def answer(**answers: object) -> None:
            self.set(action.answer(before.id, **answers))
            if "dies" in answers:
                self.take_keyboard()

        if effect.may_kill:
            row = box.column(("death", before.id)).consequence().row()
            row.label(f"{whose}Death", "strong", "bad")
            cause = "The blow would reach −10 or less." if before.hit_points else "Struck while unconscious."
            row.note("The tied blows together would reach −10 or less." if effect.adds_up else cause, stretch=1)
            tone: Tone = "bad" if effect.dies else "plain"
            row.chip("Dies", effect.dies is True, lambda _: answer(dies=True), tone, name=f"{name} dies")
            row.chip("Spared", effect.dies is False, lambda _: answer(dies=False), name=f"Spare {name}")
        if effect.may_maim:
            row = box.column(("maimed", before.id)).consequence().row()
            row.label(f"{whose}Maimed", "strong", "dim" if mercy.unmaimed else "bad")
            question = f"More than {MAIMED_ABOVE} at once. What is lost?"
            row.text(f"{name}'s injury", mercy.injury, lambda text: answer(injury=text), question)
            row.chip("No injury", mercy.unmaimed, lambda on: answer(unmaimed=on), name=f"No injury for {name}")


class MassRollPanel(RollPanel[T, R]):
    """A campaign from release 1 may hold dice that Discard put aside."""

    def draw_discarded(self, ui: Box, action: T) -> None:
        if action.discarded and not action.reopens:
            row = ui.column("discarded").card(look="well").row()
            row.note("The dice and choices that were here before are kept.", stretch=1)
            row.button("Bring them back", lambda: self.decide(action.brought_back()), "small")
