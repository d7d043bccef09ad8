"""Casting a spell, and a standing spell's mishap or doom."""

from typing import Any

from PySide6.QtWidgets import QLineEdit

from panfire.gui.pages.played_sheet import beside_total
from panfire.gui.peril.parts import PerilPanel, actor, heading
from panfire.gui.peril.wound_box import draw_harm_choice, draw_wounds
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import on_stage
from panfire.model.core.words import counted, percent
from panfire.model.peril import calling, classes, ledger
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.magic import BONUS_LIMIT, Backfire, Cast, CastOutcome, Fester, FesterOutcome

_WORDS_WIDTH = 220  # many dice wrap before the spell's words are narrower
_EFFECTS = [("none", "[sum] does nothing here"), ("damage", "Deal [sum]"), ("heal", "Heal [sum]")]


def _draw_backfire(panel: PerilPanel[Any, Any], card: Box, backfire: Backfire) -> Box:
    """Gives its last row, for more controls."""
    well = card.consequence(gap=5)
    row = well.row("backfire")
    for die in backfire.dice:
        panel.die(row, die)
    words = row.column("words", stretch=1, gap=0)
    words.spans(backfire.log_line)
    words.note(backfire.table.name if backfire.dice or backfire.place else "The GM’s choice")
    hint = f"Or type a {backfire.kind} from a book"
    inside = (well.flow if sum(len(one.dice) for one in backfire.handfuls) > 3 else row.row)("inside", gap=4)
    for handful in backfire.handfuls:
        panel.handful(inside, handful)
    row = well.row("typed")
    row.text("Type the result", panel.action.backfire, lambda text: panel.change(backfire=text), hint)
    return row


class CastPanel(PerilPanel[Cast, CastOutcome]):
    title = "Cast"
    action_type = Cast
    picks_many = True
    aims_once = False

    @property
    def action(self) -> Cast:
        return super().action.but(works_backfire=True)

    @classmethod
    def sheet_of(cls, action: Cast) -> str:
        return action.who

    def start(self) -> Cast:
        acting = actor(self.campaign)
        casters = (one for one in (acting, *on_stage(self.campaign, PerilCharacter)) if one.magic_dice)
        return Cast.opening(next(casters, acting))

    def set_targets(self, targets: tuple[str, ...]) -> None:
        self.set(self.action.with_targets(self.campaign, targets))

    def focus(self, id: str, select: bool = False) -> None:
        """Once a first casting is rolled, Apply waits to be told what undoes it, so the keyboard goes there."""
        undoing, waiting = self.control("undoing"), self.campaign.pending(Cast)
        is_unsaid = isinstance(undoing, QLineEdit) and not undoing.text().strip()
        super().focus("undoing" if id == "apply" and is_unsaid and waiting and waiting.faces else id, select)

    def _choose(self, id: str) -> None:
        self.start_again(Cast.opening(self.campaign.get(PerilCharacter, id)))

    def _choose_spell(self, name: str) -> None:
        self.change(spell=name, undoing="", effect=None, shared=None, as_class="")
        if not name:
            self.focus("new-spell")

    def draw_action(self, ui: Box, action: Cast, outcome: CastOutcome) -> None:
        who = self.campaign.get(PerilCharacter, action.who)
        card = ui.card(gap=6)
        row = self.who_row(card, "Caster", who.id, self._choose)
        spells = [*((spell.name, spell.name) for spell in who.spells), ("", "A new spell…")]
        row.choice("Spell", spells, outcome.spell.name if outcome.known else "", self._choose_spell)
        if len(casting := classes.casting_classes(self.campaign, who)) > 1:
            ways = [(one.id, f"As {one.label}") for one in casting]
            row.choice("Whose mishaps and dooms", ways, outcome.class_id, lambda id: self.change(as_class=id))
        row.text("Subject", action.subject, lambda text: self.change(subject=text), "On whom, or on what?")
        if not outcome.known or action.spell != outcome.spell.name or self._is_naming():
            hint = "Its name. Casting it puts it in Memory."
            card.text("New spell", action.spell, lambda text: self.change(spell=text), hint, id="new-spell")
        row = card.row("dice")
        row.label("Magic dice", tone="dim")
        self.dice_count(row, "Magic dice", "dice", 0, outcome.free)
        row.label(f"{outcome.free} of {who.magic_dice} free", "small", "dim").setContentsMargins(0, 0, 12, 0)
        row.label("Bonus dice", tone="dim")
        self.dice_count(row, "Bonus dice", "bonus", 0, BONUS_LIMIT)
        if action.bonus:
            things = [("", "Use up nothing"), *((item.name, f"Use up {item.name}") for item in who.items)]
            row.choice("Component", things, action.component, lambda name: self.change(component=name), stretch=1)
        else:
            row.space()  # where the component will be, so that the + stays under the mouse
        if not outcome.spell.undoing:
            self._ask_for_undoing(card.row("undoing"), action, outcome)
        self._draw_targets(card.flow("targets", gap=5), action, outcome)
        self._draw_result(ui.card(look="result", gap=5), action, outcome)

    def _draw_targets(self, flow: Box, action: Cast, outcome: CastOutcome) -> None:
        flow.choice("What [sum] does", _EFFECTS, outcome.effect, lambda effect: self.change(effect=effect))
        self.target_chips(flow, every=self.desk.solo)
        if outcome.effect != "none" and len(action.targets) > 1:
            hint = "They divide [sum] between them. With this off, each takes it all."
            flow.chip("Shared", outcome.shared, lambda on: self.change(shared=on), hint=hint)
        elif outcome.effect != "none" and not action.targets and not self.alone:
            flow.label("Click combatants to choose them.", "small", "dim")

    def _is_naming(self) -> bool:
        """The field stays while it is typed in, although its text may pass through a known spell's name."""
        field = self.focusWidget()
        return field is not None and field.objectName() == "new-spell"

    def _ask_for_undoing(self, row: Box, action: Cast, outcome: CastOutcome) -> None:
        row.label("Undone by", tone="dim")
        hint = "First casting: what undoes it?"
        row.text("Undone by", action.undoing, lambda text: self.change(undoing=text), hint, id="undoing")
        if (idea := outcome.spell.suggested_undoing) and not action.undoing:
            row.button(f"“{idea}”", lambda: self.change(undoing=idea), "chip", name="Take the suggested undoing")

    def _draw_result(self, card: Box, action: Cast, outcome: CastOutcome) -> None:
        mishap, doom = outcome.chances
        if self.alone:
            card = beside_total(card, "" if outcome.total is None else str(outcome.total), "sum")
        count = ledger.dice_words(action.dice + action.bonus)
        numbers = "" if outcome.total is None else f": {count}" if self.alone else f": {count}, sum {outcome.total}"
        heading(card, (outcome.spell.name or "A spell") + numbers, f"Mishap {percent(mishap)} · doom {percent(doom)}")
        body = card.row("spell")
        if roll := outcome.handful:
            row = body.flow("dice")
            self.handful(row, roll, lambda die: roll.faces.count(die.face) > 1, big=True, tone="warning")
            if roll.called:
                row.label(calling.CALLED, "small", "dim")
        words = body.column("words", stretch=1, gap=1)
        words.setMinimumWidth(theme.px(_WORDS_WIDTH))
        if outcome.text:
            words.label(outcome.text, wrap=True)
        if terms := " · ".join(filter(None, (outcome.terms, outcome.spell.undoing and f"Undone by {outcome.undoing}"))):
            words.note(terms)
        for question in outcome.questions:
            self.question_row(card, question)
        if backfire := outcome.backfire:
            row = _draw_backfire(self, card, backfire)
            if backfire.damage:
                takes = f"The caster takes {backfire.damage}"
                row.check(
                    takes, not action.spared, lambda on: self.change(spared=not on), "The caster takes the damage"
                )
        self.draw_tolls(card, outcome.tolls)
        if outcome.wounds:
            draw_harm_choice(self, card.flow("harm"))
        draw_wounds(self, card, outcome.wounds)


class FesterPanel(PerilPanel[Fester, FesterOutcome]):
    title = "A spell left standing"
    action_type = Fester
    in_combat = False

    @property
    def action(self) -> Fester:
        return super().action.but(works_backfire=True)

    def start(self) -> Fester:
        for casting in ledger.due(self.campaign) or ledger.standing(self.campaign):
            return Fester(casting=casting.id)
        raise NotAllowed("No spell is standing.")

    def draw_action(self, ui: Box, action: Fester, outcome: FesterOutcome) -> None:
        casting = outcome.casting
        card = ui.card(look="result")
        heading(card, casting.label, f"Standing for {counted(ledger.age(self.campaign, casting), 'day')}")
        row = card.row("kind")
        row.tabs([(False, "Mishap"), (True, "Doom")], action.doom, lambda doom: self.change(doom=doom))
        row.note("It befalls the spell’s subject, and not the caster.", stretch=1)
        _draw_backfire(self, card, outcome.backfire)
