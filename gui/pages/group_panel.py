"""What a group's attack looks like in any game: its heading, and each attacker's target."""

from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.panel import ActionPanel
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.cards import text_width
from panfire.gui.widgets.container import REST_OF_ROW
from panfire.gui.widgets.controls import Command
from panfire.model.core import conditions, groups, together
from panfire.model.core.action import Action, Outcome
from panfire.model.core.character import Character
from panfire.model.core.errors import NotAllowed
from panfire.model.core.fight import Fight
from panfire.model.core.together import GroupAttack, Pairing

_A = TypeVar("_A", bound=GroupAttack)
_O = TypeVar("_O", bound=Outcome)

_OFFERED = 40  # targets in a menu
_BUTTONS = 14  # a row's targets, at the most
_LETTERS = (16, 8, 5, 4, 3, 2)  # on each, as there is room
_EDGES, _TIGHT_EDGES = 12, 6  # what a button takes beside its letters
_GAPS = 90  # a row's margins and gaps, which do not grow with the text
_MORE = "▾"


class _Aims(NamedTuple):
    """A row's targets, which take one line."""

    named: Sequence[tuple[Character, str]] = ()  # with none, a drop-down stands for them all
    letters: int = 5
    tight: bool = False
    partial: bool = False  # a menu has the rest


def _fitted(targets: Sequence[Character], room: int) -> _Aims | None:
    for letters, edges in (*((letters, _EDGES) for letters in _LETTERS), (_LETTERS[-1], _TIGHT_EDGES)):
        names = together.short_names(targets, letters)
        if sum(text_width(name, "small") + edges for name in names) <= room:
            return _Aims(list(zip(targets, names, strict=True)), letters, edges == _TIGHT_EDGES)
    return None


def _who(attacker: Character, fight: Fight) -> str:
    number = groups.number_of(attacker, fight.combatant(attacker.id))
    return f"#{number}" if number else together.short_names([attacker], 8)[0]


class GroupPanel(ActionPanel[_A, _O]):
    """It takes the place of a single attack's panel while a group has the turn."""

    in_combat = False
    ends_with_fight = True
    attacks = True
    die_side = 26  # and the height of a row, so that eight leave room for the cards
    row_width = 366  # what a rolled row's dice and words need
    # Found once, for the heading and every row.
    _likely: Sequence[Character] = ()
    _others: Sequence[Character] = ()
    _aims = _Aims()
    _held: Mapping[str, Sequence[str]] = MappingProxyType({})  # conditions, by attacker
    _shared: Sequence[str] = ()  # those that every attacker has

    @classmethod
    def suits(cls, desk: Desk) -> bool:
        return len(together.attackers(desk.campaign, desk.system)) > 1

    @property
    def action(self) -> _A:
        return self.still_standing(super().action)

    def still_standing(self, action: _A) -> _A:
        return action.without_the_gone(self.campaign)

    def single(self, pair: Pairing) -> Action:
        """That attack by itself, for all that a row has no room for."""
        raise NotImplementedError

    def pick(self, id: str) -> None:
        self.set(self.action.picked(id))

    def draw_heading(self, card: Box, action: _A, working: str) -> Box:
        """Gives the row, for more buttons at its end."""
        row = card.row("heading", gap=6)
        row.label(f"{action.title(self.campaign)} {'attack' if len(action.pairs) > 1 else 'attacks'}", "heading")
        if theme.is_large():  # large text leaves it no room beside the buttons
            row.space()
            card.note(working)
        else:
            row.label(working, "small", "dim", stretch=1, wrap=True)
        first = action.pairs[0]
        self._find_targets(action)
        self._draw_shared_conditions(card, action)
        on_one = len(action.whom_it_targets()) == 1
        all_on_one = "Then each click in the order turns them all on that one, and adds no target"
        row.chip("All on one", on_one, lambda _: self.set(action.all_on(first.target)), hint=all_on_one)
        spread = "Over every enemy, or over those whom you then click in the order"
        row.chip("Spread", not on_one, lambda _: self._spread(), hint=spread)
        return row

    def _find_targets(self, action: _A) -> None:
        world = self.campaign
        self._likely = together.likely_targets(world, self.desk.system, action.pairs[0].attacker)
        listed = {*action.who_acts(), *(one.id for one in self._likely)}
        rest = (one.id for one in world.one(Fight).order if not one.exit and one.id not in listed)
        self._others = [*self._likely, *(world.get(Character, id) for id in rest)][:_OFFERED]
        self._aims = self._aims_for(action)

    def _aims_for(self, action: _A) -> _Aims:
        room = self.width() - _GAPS - theme.px(self.row_width)
        targets = together.in_reach(self.campaign, action, self._likely, _BUTTONS)
        if len(targets) >= len(self._likely) and (every := _fitted(targets, room)):
            return every
        room -= text_width(_MORE, "small") + _EDGES
        for count in range(len(targets), 2, -1):
            if some := _fitted(together.in_reach(self.campaign, action, self._likely, count), room):
                return some._replace(partial=True)
        return _Aims(partial=True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        drawn = self._worked_out if self._drawn_after == self.desk.changes else None
        if drawn and event.size().width() != event.oldSize().width() and self._aims != self._aims_for(drawn[0]):
            self.refresh()

    def _draw_shared_conditions(self, card: Box, action: _A) -> None:
        world = self.campaign
        attackers = (world.get(Character, id) for id in action.who_acts())
        self._held = {one.id: [held.label for held in conditions.of(world, one)] for one in attackers}
        first, *others = self._held.values()
        self._shared = [label for label in first if others and all(label in held for held in others)]
        if self._shared:
            card.note(f"All: {', '.join(self._shared)}", "warning")

    def _spread(self) -> None:
        self.set(self.action.spread_over([one.id for one in self._likely]))

    def draw_pair(self, grid: Box, action: _A, pair: Pairing) -> None:
        """A row's first two cells: the attacker, whose menu has everyone in the fight, and a button for each target."""
        attacker = self.campaign.get(Character, pair.attacker)
        last = "" if len(action.pairs) > 1 else "Nobody else is attacking."
        aims = [Command(f"Attack {one.label}", partial(self._aim, attacker.id, one.id)) for one in self._others]
        commands = [
            Command("Attack alone", partial(self._alone, pair)),
            Command("Hold back", lambda: self.set(self.action.without(attacker.id)), why_not=last),
            None,
            *aims,
        ]
        name = f"More for {attacker.label}"
        menu = grid.menu(_who(attacker, self.campaign.one(Fight)), commands, "quiet", name=name, hint=name)
        menu.setFixedHeight(theme.px(self.die_side))
        self._draw_targets(grid.row(("targets", attacker.id), gap=2), attacker, pair.target, aims)

    def _draw_targets(self, cell: Box, attacker: Character, aimed_at: str, aims: Sequence[Command]) -> None:
        shown, buttons = self._aims.named, []
        own = self.campaign.get(Character, aimed_at)
        if shown and all(target.id != own.id for target, _ in shown):
            shown = [*shown[:-1], (own, together.short_names([own], self._aims.letters)[0])]
        for at, (target, short) in enumerate(shown):
            aim, name = partial(self._aim, attacker.id, target.id), f"{attacker.label} attacks {target.label}"
            button = cell.button(short, aim, "target", name=name, hint=name, id=f"target {attacker.id} {at}", stretch=1)
            button.setCheckable(True)
            button.setChecked(target.id == own.id)
            buttons.append(button)
        if self._aims.partial:
            text = _MORE if shown else f"{together.short_names([own], self._aims.letters)[0]} {_MORE}"
            name, hint = f"{attacker.label}’s target", f"{attacker.label} attacks {own.label}"
            buttons.append(cell.menu(text, aims, "target", name=name, hint=hint, stretch=1))
        for button in buttons:
            theme.dress(button, fit="tight" if self._aims.tight else "")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has the attacker's menu, and far fewer stops

    def draw_conditions(self, grid: Box, pair: Pairing) -> None:
        """After a row's last cell: a line under it, for what that attacker has and the others lack."""
        if own := [label for label in self._held[pair.attacker] if label not in self._shared]:
            who = _who(self.campaign.get(Character, pair.attacker), self.campaign.one(Fight))
            grid.space()
            words = grid.label(f"{who}: {', '.join(own)}", "small", "warning", stretch=REST_OF_ROW)
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def _aim(self, attacker: str, target: str) -> None:
        self.set(self.action.re_aimed(attacker, target))

    def _alone(self, pair: Pairing) -> None:
        if self.action.faces:
            raise NotAllowed("The group’s dice are already rolled. Apply or discard them first.")
        single = self.single(pair)
        if self.desk.discard(self.action_type):
            self.desk.begin(single)
