"""The party at a glance or by its things, and the ways to add to it."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from panfire.gui.pages.character_menu import begin_character, character_commands
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.cards import CardList
from panfire.gui.widgets.control_box import ButtonLook
from panfire.model.core import company
from panfire.model.core.action import Action
from panfire.model.core.character import Character
from panfire.model.core.glance import Glance, in_party

if TYPE_CHECKING:
    from panfire.gui.party.things import ThingsForm

_TABS = (("glance", "At a glance"), ("things", "Things"))


def new_character(desk: Desk) -> None:
    begin_character(desk, "New character", desk.system.draft().but(status="draft"))


def random_character(desk: Desk) -> None:
    desk.commit(company.generate(desk.campaign, desk.system, desk.rng, beside=desk.campaign.party(Character)))


class PartyPage(Page):
    def __init__(self, desk: Desk) -> None:
        # The menus import this module at every launch, for its commands.
        from panfire.gui.party.at_a_glance import AtAGlance

        super().__init__(desk)
        self._tab = "glance"
        self.glance = AtAGlance(desk)

    @property
    def list(self) -> CardList:
        """The party as release 1's cards, for programs that read it. The window shows the grid."""
        self._cards.cards.reload()
        return self._cards

    @cached_property
    def _cards(self) -> CardList:
        desk, world = self.desk, self.campaign

        def fetch(shown: Sequence[Glance], count: int) -> Sequence[Glance]:
            return [
                in_party(world, desk.system, one) for one in self.glance.characters(len(shown) + count)[len(shown) :]
            ]

        cards = CardList("Party", fetch, lambda id: character_commands(desk, world.get(Character, id)), desk.attempt)
        cards.chosen.connect(desk.open_character)
        return cards

    @cached_property
    def things(self) -> "ThingsForm":
        from panfire.gui.party.things import ThingsForm

        return ThingsForm(self.desk, self._draw_ways_to_add)

    def close_front(self) -> bool:
        return self.things.close_front() if self._tab == "things" else self.glance.stop_asking()

    def take_keyboard(self) -> None:
        super().take_keyboard()
        if self._tab == "glance" and self.glance.characters(1):
            self.after_drawing(self.glance.take_keyboard)
            self.after_drawing(self.glance.unfold)

    def proceed(self) -> None:
        if self._tab == "glance":
            self.glance.proceed()

    def shows(self, kind: type[Action]) -> bool:
        return self._tab == "glance" and kind is self.glance.overview.roll_type

    def show_action(self, kind: type[Action]) -> None:
        self.turn_to("glance")
        self.glance.refresh()
        self.take_keyboard()

    def turn_to(self, tab: str) -> None:
        self._tab = tab
        self.refresh()
        self.desk.view_changed.emit()

    def draw(self, ui: Box) -> None:
        head = ui.row("title")
        head.label("Party", "title")
        if self.desk.system.kit.has_things:
            head.tabs(_TABS, self._tab, self.turn_to)
        if self._tab == "things":
            self.things.draw_tools(head)
            ui.add(self.things, 1)
        else:
            self._draw_glance(ui, head)

    def _draw_glance(self, ui: Box, head: Box) -> None:
        desk = self.desk
        any_retired = bool(self.campaign.characters("", ("player",), ("retired",), limit=1))
        self.glance.retired &= any_retired
        if any_retired:
            head.chip("Retired", self.glance.retired, self.glance.show_retired)
        head.space()
        if self.glance.characters(1):
            buttons = head
            ui.add(self.glance, 1)
        else:
            from panfire.gui.shell.new_campaign import draw_settings

            draw_settings(desk, ui)
            buttons = ui.empty(
                "Nobody here yet", "Build a character, roll one in a click, or drop a player’s file here."
            )
        self._draw_ways_to_add(buttons)

    def _draw_ways_to_add(self, buttons: Box) -> None:
        buttons.button("Random character", partial(random_character, self.desk), icon="dices")
        look: ButtonLook = "" if self.glance.characters(1) else "primary"
        buttons.button("New character", partial(new_character, self.desk), look, icon="plus")
