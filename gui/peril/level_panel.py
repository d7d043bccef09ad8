"""Granting a level."""

from functools import partial

from panfire.gui.pages.desk import Desk
from panfire.gui.peril.parts import PerilPanel, actor, heading, in_one_line
from panfire.gui.widgets.box import Box
from panfire.model.core.dice import Die
from panfire.model.core.log import good, line, strong
from panfire.model.peril import slots
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.growth import LevelOutcome, LevelUp, open_classes, template_name

CHOICES = [("roll", "Roll an ability"), ("taught", "Be taught one"), ("improve", "Improve one")]


class LevelPanel(PerilPanel[LevelUp, LevelOutcome]):
    title = "Grant a level"
    action_type = LevelUp
    in_combat = False

    @property
    def action(self) -> LevelUp:
        return super().action.but(offers_spells=True)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        if desk.solo:
            self.title = "Gain a level"

    def start(self) -> LevelUp:
        return LevelUp(who=actor(self.campaign).id)

    def draw_action(self, ui: Box, action: LevelUp, outcome: LevelOutcome) -> None:
        who = self.campaign.get(PerilCharacter, action.who)
        card = ui.card()
        row = self.who_row(card, "Who", who.id, lambda id: self.start_again(LevelUp(who=id)))
        row.label(f"{who.calling} · XP {who.xp:,}", tone="dim", stretch=1)
        if outcome.die:
            row = card.row("die")
            self.die(row, outcome.die, big=True)
            row.label("A new Defense Die, rolled and added to Defense", tone="dim", stretch=1)
        self._draw_classes(card, who, outcome)
        if not outcome.template:
            self._draw_choice(card, who, action, outcome)
        self._draw_offers(card, action, outcome)
        card = ui.card(look="result", gap=6)
        after = outcome.after
        heading(
            card, f"{who.label} reaches level {after.level}" if after else "What the level brings", outcome.template
        )
        if after:
            numbers = (
                ("Defense", who.max_defense, after.max_defense),
                ("Defense Dice", who.level, after.level),
                ("Might", who.might, after.might),
                ("Magic dice", who.magic_dice, after.magic_dice),
            )
            changes = [line(f"{title} {old} → ", good(str(new))) for title, old, new in numbers if old != new]
            card.spans(in_one_line(changes))
        else:
            card.note("+1 Might, one more Defense Die, and:")
        for ability in outcome.gains:
            card.spans(line(strong(f"{ability.label}. "), ability.text))
        for spell in outcome.spells:
            card.spans(line(strong(f"{spell.name}. "), spell.full_text))
        if after and after.memory_used > after.memory_slots:
            card.note(f"Memory: {slots.load(after.memory_used, after.memory_slots)}", "warning")
        ui.space()

    def _draw_classes(self, card: Box, who: PerilCharacter, outcome: LevelOutcome) -> None:
        classes = open_classes(self.campaign, who)
        options = [(one.id, template_name(who, one)) for one in classes]
        if all(one.id != who.class_id for one in classes):
            options.insert(0, ("", "No template"))
        if len(options) > 1:
            row = card.row("template")
            row.label("Template", tone="dim")
            row.choice("Template", options, outcome.class_id, lambda id: self.set(self.action.for_class(id)))
            row.label("The next of their own class, or the first of another", tone="dim", stretch=1)

    def _draw_offers(self, card: Box, action: LevelUp, outcome: LevelOutcome) -> None:
        for at, offer in enumerate(outcome.offers):
            row = card.row(("spell", at))
            self.die(row, offer.die, big=True)
            name, pick = f"New spell {at + 1}", partial(self._pick_spell, offer.die)
            row.choice(name, offer.choices, offer.face, pick, placeholder="Pick a new spell")
            passed = offer.die.face != offer.face
            words = "That one is known, so it is the next." if passed else f"A new spell, from “{offer.source}”"
            row.label(words, tone="dim", stretch=1)
        if outcome.offers or action.declines_spells:
            if outcome.spells_due:
                row = card.flow("decline")
                row.check("No new spell", action.declines_spells, lambda on: self.change(declines_spells=on))
        elif outcome.spells_due:
            card.note("There is no new spell, since every one on the list is known.")

    def _pick_spell(self, die: Die, face: int | None) -> None:
        self.set(self.action.with_face(die, face))

    def _draw_choice(self, card: Box, who: PerilCharacter, action: LevelUp, outcome: LevelOutcome) -> None:
        row = card.row("choice", gap=6)
        choices = [*CHOICES, ("spell", "Learn a spell")] if who.magic_dice else CHOICES
        row.tabs(choices, action.choice, lambda choice: self.change(choice=choice, text=""))
        row.space()
        if action.choice == "spell":
            return
        row = card.row("ability")
        if action.choice == "roll":
            for die in outcome.ability_dice:
                self.die(row, die, big=True)
            row.label("On the ability table. One that is known already improves.", tone="dim", stretch=1)
            return
        if action.choice == "improve":
            known = [(at, ability.label) for at, ability in enumerate(who.abilities)]
            row.choice("Ability to improve", known, action.improved, lambda at: self.change(improved=at))
        hint = "Name: what it does" if action.choice == "taught" else "What it does now (optional)"
        row.text("Ability", action.text, lambda text: self.change(text=text), hint)
