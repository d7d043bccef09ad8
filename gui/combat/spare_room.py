"""What fills the room that an action leaves: the cards of those in it, and the notes that the fight came from."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live.card_view import page_ticker
from panfire.gui.pages.live.cards import card_of, fighting_card
from panfire.gui.pages.live.dice_prompt import bring_log_into_sight, throw
from panfire.gui.pages.live.inline import Setting
from panfire.gui.pages.live.view import LiveView
from panfire.gui.pages.spare import SpareForm, is_tall
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core import groups, morale, roster
from panfire.model.core.change import Notice
from panfire.model.core.character import Character
from panfire.model.core.expression import Expression
from panfire.model.core.fight import Encounter, Fight
from panfire.model.core.names import named
from panfire.model.core.notebook import NotebookPage, Pin
from panfire.model.core.order import in_view
from panfire.model.core.real_dice import roll_expression
from panfire.model.text import tree
from panfire.model.text.pages import ticked
from panfire.model.text.parsing import parse

_CARDS, _PARTY_CARDS = 3, 6
_CARD_WIDTH = 200  # at the least
_LEAST_HEIGHT, _USUAL_HEIGHT, _TITLE_HEIGHT = 104, 280, 88  # a title may take two lines
_WORTH_SHOWING = 170  # a title and about five lines


class _Cards(DeskForm):
    """A row of cards that end where the longest text does."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._involved: tuple[str, ...] = ()
        self._broken: tuple[str, int] | None = None  # whose morale broke, and in which round
        self._usual_height = 0  # up to which they fill their room, however short
        self._row: Box | None = None
        self._texts: list[LiveView] = []

    def _fit_height(self) -> None:
        longest = max((round(text.document().size().height()) for text in self._texts), default=0)
        if self._row:
            needed = max(longest + theme.px(_TITLE_HEIGHT), theme.px(self._usual_height))
            self._row.setMaximumHeight(needed if self._texts else 0)

    def _new_text(self) -> LiveView:
        view = LiveView(self.desk, "")
        view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        view.setMinimumHeight(theme.px(22))
        view.document().documentLayout().documentSizeChanged.connect(self._fit_height)
        return view

    def _text(self, card: Box, name: str, blocks: tree.Blocks, setting: Setting) -> None:
        card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        view = card.keep("text", self._new_text, 1)
        self._texts.append(view)
        view.setAccessibleName(name)
        view.show_text(blocks, setting)
        self.bind(view, lambda: None)

    def _draw_character(self, card: Box, npc: Character) -> None:
        fight = self.campaign.one(Fight)
        combatant = fight.combatant(npc.id)
        name = groups.kind_of(combatant, npc) if combatant else npc.label
        head = card.row("title", gap=4)
        words = head.flow(stretch=1, gap=3)  # buttons go under a name that leaves them no room
        words.label(name, "heading")
        if self._broken == (npc.id, fight.round):
            words.button("They flee", partial(self._flee, npc), "small", name=f"{name} flees", id="flee")
        if npc.morale:
            hint = f"Panfire’s aid: they break if {morale.MORALE_DICE} shows more than {npc.morale}"
            roll = partial(self._roll_morale, npc)
            words.button(f"Morale {npc.morale}", roll, "small", name=f"Roll {name}’s morale", hint=hint, id="morale")
        head.button("", partial(self.desk.open_character, npc.id), "quiet", icon="arrow-up-right", name=f"Open {name}")
        self._text(card, f"{name}’s card", fighting_card(self.desk, npc), Setting())

    def _roll_morale(self, npc: Character) -> None:
        roll = partial(roll_expression, Expression(morale.MORALE_DICE), "Morale")
        throw(self.desk, roll, lambda rolled: self._log_morale(npc, rolled.total or 0))

    def _log_morale(self, npc: Character, total: int) -> None:
        if not self.desk.commit(morale.rolled(self.campaign, npc, total)):
            return
        if morale.breaks(npc, total):
            self._broken = npc.id, self.campaign.one(Fight).round
            self.refresh()
        else:
            bring_log_into_sight(self.desk)

    def _flee(self, npc: Character) -> None:
        self._broken, system = None, self.desk.system
        ids = groups.able_to_flee(self.campaign, system, npc.id)
        self.desk.edit("They flee", lambda edit: roster.set_exits(edit, system, ids, "fled"))


class CharacterCards(_Cards, SpareForm):
    """The cards of those in an action, or else the party's. Beside the order, those of the rest of the fight follow."""

    def __init__(self, desk: Desk, whole_fight: bool = False) -> None:
        super().__init__(desk)
        self.least_height = _LEAST_HEIGHT if whole_fight else _WORTH_SHOWING
        self._whole_fight = whole_fight
        self._elsewhere: Sequence[Character] = ()

    def show_for(self, involved: tuple[str, ...], elsewhere: Sequence[Character] = ()) -> None:
        """Those who have a card `elsewhere` get no second one."""
        if (involved, elsewhere) != (self._involved, self._elsewhere):
            self._involved, self._elsewhere = involved, elsewhere
            self.refresh_after_paint()

    def noticed(self, notice: Notice) -> None:
        if notice.keys:
            self.refresh_after_paint()

    def concerns(self, notice: Notice) -> bool:
        return False

    def _characters(self) -> list[Character]:
        world, fight = self.campaign, self.campaign.one(Fight)
        ranked = [one for id in self._involved if (one := world.find(Character, id))]
        if self._whole_fight:
            firsts = {one.group or one.id: one.id for one in reversed(fight.order) if not one.exit}
            rest = filter(None, (world.find(Character, id) for id in reversed(firsts.values())))
            ranked += sorted(rest, key=lambda one: one.is_player)

        def kind(one: Character) -> str:
            combatant = fight.combatant(one.id)
            return groups.kind_of(combatant, one) if combatant and one.role == "extra" else one.id

        shown: dict[str, Character] = {}
        for one in ranked or world.party(Character):
            shown.setdefault(kind(one), one)
        for one in self._elsewhere:
            shown.pop(kind(one), None)
        return list(shown.values())[: _CARDS if self._whole_fight else _PARTY_CARDS]

    def draw(self, ui: Box) -> None:
        row = self._row = ui.row(stretch=1, gap=10)
        ui.space(0)
        self._texts = []
        for at, one in enumerate(self._characters()):
            # A player may well lean over to watch their own roll.
            shown = one.but(gm_notes="") if one.is_player else one
            self._draw_character(row.column(at, stretch=1).card(stretch=1, gap=4), shown)
        self._fit_height()


class SpareRoom(_Cards):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._found: list[Character] | None = None  # whose cards it shows, until something changes
        self._source = 0  # which of several is on show
        self._cards = _CARDS  # how many there is room for
        self._others: CharacterCards | None = None  # a second row, in a tall window
        self._tall = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def resizeEvent(self, event: QResizeEvent) -> None:
        cards = min(max(self.width() // theme.px(_CARD_WIDTH), _CARDS - 1), _CARDS)
        if (cards, is_tall(self)) != (self._cards, self._tall):
            self._cards, self._found = cards, None
            self.refresh()

    def show_for(self, involved: tuple[str, ...]) -> None:
        if involved != self._involved:
            self._involved, self._found = involved, None
            if self._inputs is None or self._inputs != self.inputs():
                self.refresh()
            elif self._tall and self._others:
                self._others.show_for(involved, self._npcs())

    def _sources(self) -> list[tuple[Pin, Encounter | NotebookPage]]:
        found = ((pin, self.campaign.links.entity((pin.kind, pin.id))) for pin in self.campaign.one(Fight).sources)
        return [
            (pin, entity)
            for pin, entity in found
            if isinstance(entity, NotebookPage) or (isinstance(entity, Encounter) and (entity.notes or entity.dangers))
        ]

    def noticed(self, notice: Notice) -> None:
        self._found = None

    def concerns(self, notice: Notice) -> bool:
        return bool(notice.keys)

    def _npcs(self) -> list[Character]:
        if self._found is None:
            self._found = in_view(self.campaign, self._involved, self._cards - bool(self._sources()))
        return self._found

    def inputs(self) -> object:
        if not self.isVisible():
            return None
        return self._npcs(), self._sources(), self._broken and self.campaign.one(Fight)

    def draw(self, ui: Box) -> None:
        row = self._row = ui.row(stretch=1_000, gap=10)
        self._tall = is_tall(self)
        self._usual_height = 0 if self._tall else _USUAL_HEIGHT
        if self._tall:
            self._others = self._others or CharacterCards(self.desk, whole_fight=True)
            ui.add(self._others, 1).show_for(self._involved, self._npcs())
        else:
            ui.space(0)
        self._texts = []
        for at, npc in enumerate(self._npcs()):
            self._draw_character(row.column(at, stretch=1).card(stretch=1, gap=4), npc)
        if sources := self._sources():
            self._draw_source(row.column("notes", stretch=1).card(stretch=1, gap=4), sources)
        row.setMinimumHeight(theme.px(_LEAST_HEIGHT) if self._texts else 0)
        self._fit_height()

    def _draw_source(self, card: Box, sources: list[tuple[Pin, Encounter | NotebookPage]]) -> None:
        pin, source = sources[self._source % len(sources)]
        thing, title = named(source), pin.heading or source.label
        head = card.row("title", gap=4)
        head.label(title, "heading", wrap=True, stretch=1)
        if len(sources) > 1:
            following = partial(setattr, self, "_source", self._source + 1)
            head.button("", following, "quiet", icon="chevron-right", name="The next notes of this fight")
        go = partial(self.desk.open, pin.kind, pin.id, pin.heading)
        head.button("", go, "quiet", icon="arrow-up-right", name=f"Open {title}")
        if isinstance(source, Encounter):
            dangers = [tree.Dangers(source.dangers, ())] if source.dangers else []
            self._text(card, f"{title}’s notes", (*parse(source.notes), *dangers), Setting(thing, self._ticker(source)))
        elif thing and (shown := card_of(self.desk, thing, pin.heading)):
            self._text(card, f"{title}’s notes", shown.blocks, Setting(thing, page_ticker(self.desk, source.id)))

    def _ticker(self, encounter: Encounter) -> Callable[[int, bool], object]:
        def tick(line: int, on: bool) -> None:
            now = self.campaign.get(Encounter, encounter.id)
            self.desk.put(f"{now.label}: {'tick' if on else 'untick'}", now.but(notes=ticked(now.notes, line, on)))

        return tick
