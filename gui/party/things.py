"""Everyone's things side by side: the party's, its companions' and the stash's."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import QPoint
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy

from panfire.gui.pages.character_menu import companion_command
from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.loot_offer import draw_loot
from panfire.gui.pages.money_field import money_field
from panfire.gui.party.bars import Bars, usual_sharers
from panfire.gui.party.handling import Handling
from panfire.gui.party.thing_list import ThingList
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.cards import text_width
from panfire.gui.widgets.controls import Command, announce, explain, fill_menu
from panfire.model.core.goods import moves
from panfire.model.core.goods.holders import STASH, Holder, party_holders
from panfire.model.core.goods.listing import listing, matches
from panfire.model.core.goods.money import Currency
from panfire.model.core.goods.thing import Stash
from panfire.model.core.words import listed

_NARROWEST, _WIDEST = 150, 300  # a column, with the gap beside it
_SHORTEST = 136  # a name, a purse, two things and the line for another


class _Column(Box):
    """A holder's card and the room under it. A thing may be dropped anywhere in it."""

    def __init__(self, row: Box, things: ThingList) -> None:
        super().__init__(row.form)
        self._things = things
        self.path = f"{row.path}/{things.owner}"
        self.setAcceptDrops(True)

    def hasHeightForWidth(self) -> bool:
        """Or one wrapped line would have Qt give a long list its full height, and push the field out of sight."""
        return not self._things.scrolls and super().hasHeightForWidth()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._things.welcome(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._things.welcome(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._things.dragLeaveEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self._things.take(event)


class ThingsForm(DeskForm):
    """The page that holds it gives `draw_tools` the rest of its title row."""

    gap = 8

    def __init__(self, desk: Desk, draw_ways_to_add: Callable[[Box], None]) -> None:
        super().__init__(desk)
        self._draw_ways_to_add = draw_ways_to_add  # to the party, while it is empty
        self._handling = Handling(desk)
        self._bars = Bars(desk, self._handling, self.close_front)
        self._lists: dict[str, ThingList] = {}
        self._holders: list[Holder] = []
        self._search = ""
        self._bar = ""  # "thing", "purse" or "hire"
        self._whose, self._at, self._among = "", 0, 0  # what the bar is about, and how many things they had then
        self._across = 0
        self.menu = QMenu(self)

    def draw_tools(self, row: Box) -> None:
        currency = self.campaign.one(Currency)
        search = row.text("Search everyone’s things", self._search, self._find, "Who has…", 0, id="search things")
        search.setClearButtonEnabled(True)
        search.setFixedWidth(theme.px(150))
        row.label(self._found(), "small", "dim", stretch=1)
        row.button("Hire", self.ask_whom_to_hire, hint="A hireling or other companion")
        row.button("Shop", self.open_shop)
        empty = "" if self._handling.holder(STASH).money else f"The stash has no {currency.label}."
        hint = "The stash’s money, equally among the player characters"
        row.button(f"Share out {currency.label}", self._share, hint=hint, why_not=empty)

    def _having(self) -> list[tuple[Holder, int]]:
        """Each holder who has what is searched for, with the first such thing."""
        found = []
        for one in party_holders(self.campaign, self.desk.system.kit) if self._search.strip() else ():
            places = [at for at, thing in enumerate(one.things) if thing.count and matches(thing, self._search)]
            found += [(one, at) for at in places[:1]]
        return found

    def _found(self) -> str:
        return (listed(one.title for one, _ in self._having()) or "Nobody") if self._search.strip() else ""

    def _find(self, search: str) -> None:
        self._search = search
        self.refresh()
        announce(self, self._found())
        for one, at in self._having()[:1]:
            self._reveal(one.id, at)

    def open_shop(self) -> None:
        from panfire.gui.party.shop import Shop

        self.desk.show_task(Shop(self.desk, self._whose))

    def _share(self) -> None:
        self.desk.commit(moves.share_out(self.campaign, self.desk.system.kit, usual_sharers(self.desk)))

    # Drawing

    def _fitting(self) -> int:
        """Columns side by side, without the stash's. Several rows of them are kept even."""
        room, wanted = max(self.width() // theme.px(_NARROWEST) - 1, 1), max(len(self._holders) - 1, 1)
        return ceil(wanted / ceil(wanted / room))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._across != self._fitting():
            self.refresh()

    def draw(self, ui: Box) -> None:
        self._holders = *people, stash = party_holders(self.campaign, self.desk.system.kit)
        self._across = across = self._fitting()
        owner = next((one for one in self._holders if one.id == self._whose), None)
        if self._bar != "hire" and (owner is None or (self._bar == "thing" and len(owner.things) != self._among)):
            self._bar = ""
        self.desk.game.draw_party(self.desk, ui)
        draw_loot(self.desk, ui)
        board = ui.row("board", 1, gap=6)
        board.setMinimumHeight(theme.px(_SHORTEST))
        if people:
            rows = _columns(board, "people", across).scroll_area(gap=6)
            for first in range(0, len(people), across):
                row = rows.row(("people", first), int(first + across >= len(people)), gap=6)
                for one in people[first : first + across]:
                    self._draw_holder(row, one, scrolls=len(people) <= across)
                for _ in range(len(people), first + across):
                    row.column("vacant", 1)
        else:
            nobody = board.column("nobody", 3)
            self._draw_ways_to_add(nobody.empty("Nobody here yet", "Each of the party gets a column for their things."))
        self._draw_holder(_columns(board, "stash", 1).scroll_area().row("stash", 1), stash, scrolls=True)
        board.space(0)
        if self._bar == "hire":
            self._bars.draw_hiring(ui)
        elif owner and self._bar == "thing":
            self._bars.draw_thing(ui, owner, self._at)
        elif owner and self._bar == "purse":
            self._bars.draw_purse(ui, owner)

    def _draw_holder(self, row: Box, owner: Holder, scrolls: bool) -> None:
        """A list that `scrolls` by itself leaves the name and the purse in sight."""
        id, load, currency = owner.id, owner.load(self.campaign), self.campaign.one(Currency)
        things = self._list(id)
        things.has_slots, things.scrolls = load is not None, scrolls
        column = _shared(self.open(row.keep(id, partial(_Column, row, things), 1)))
        column.set_gap(0)
        card = column.card(gap=2)
        column.space()
        card.arrangement.setContentsMargins(7, 7, 7, 7)
        head = card.row("head", gap=4)
        head.label(owner.title, "strong").setContentsMargins(3, 0, 0, 0)
        if owner.character and owner.character.is_companion:
            head.label("hired", "small", "dim").setMinimumWidth(1)
        head.space()
        if load:
            slots = head.label(load.text, "small", "bad" if load.excess else "dim")
            explain(slots, "Slots. Ruling: a stack takes its slots once, unless it is of armor or larger weapons.")
            slots.setFixedWidth(text_width(load.text, "small") + 2)
        purse = card.row("purse", gap=0)
        name = f"{owner.title}’s {currency.label}"
        money_field(purse, name, owner.money, currency, partial(self._handling.set_money, id), True, f"purse {id}")
        purse.space(0)
        purse.menu("", self._holder_commands(owner), "quiet", icon="ellipsis", name=f"More for {owner.title}")
        free = max(load.capacity - load.used, 0) if load else 0
        chosen = self._at if (self._bar, self._whose) == ("thing", id) else None
        things.show_things(f"{owner.title}’s things", listing(self.campaign, owner, self._search), free, chosen)
        card.add(things, 1)
        if id == STASH and not owner.things:
            card.note("What the party shares. Drag things here.").setContentsMargins(3, 0, 0, 2)
        if aside := _aside(owner):
            label = card.label(aside, "small", "dim")
            label.setContentsMargins(3, 0, 0, 2)
            explain(label, aside)
        add = partial(self._handling.do, moves.add_line, id)
        line = card.entry(f"Add to {owner.title}", lambda text: add(text, self.desk.rng), "Add a thing", id=f"add {id}")
        explain(line, owner.kit.example)

    def _holder_commands(self, owner: Holder) -> list[Command | None]:
        money, purse = self.campaign.one(Currency).label, partial(self._open_purse, owner.id)
        if (character := owner.character) is None:
            return [Command(f"Give or share out {money}…", purse), Command("Say where it is kept…", purse)]
        commands: list[Command | None] = [
            Command(f"Give {money}…", purse),
            Command("Open the sheet", partial(self.desk.open_character, owner.id)),
        ]
        if character.is_companion:
            commands += [Command("Change the wage…", purse), None, companion_command(self.desk, character)]
        return commands

    def _list(self, id: str) -> ThingList:
        if id not in self._lists:
            things = self._lists[id] = ThingList(id)
            things.setParent(self)

            def tried(run: Callable[..., object]) -> Callable[..., None]:
                return lambda *values: self.attempt(things, partial(run, id, *values))

            things.chosen.connect(tried(self._choose))
            things.opened.connect(tried(self._edit))
            things.stepped.connect(tried(self._handling.step))
            things.removed.connect(tried(partial(self._handling.do, moves.drop)))
            things.reordered.connect(tried(self._reorder))
            things.handed_on.connect(tried(self._hand_on))
            things.dropped.connect(tried(self._drop))
            things.left.connect(tried(self._go_across))
            things.menu_wanted.connect(partial(self._offer, things))
            things.typed.connect(partial(self._type_on, id))
        return self._lists[id]

    # The bar

    def _open(self, bar: str, id: str = "", at: int = 0) -> None:
        self._bar, self._whose, self._at = bar, id, at
        self._among = len(self._handling.holder(id).things) if id else 0
        self._bars.forget()
        self.refresh()

    def ask_whom_to_hire(self) -> None:
        self._open("hire")
        self.focus("hire")

    def _open_purse(self, id: str) -> None:
        self._open("purse", id)
        self.focus("amount")

    def _choose(self, id: str, at: int) -> None:
        self._open("thing", id, at)
        self._reveal(id, at)

    def _reveal(self, id: str, at: int) -> None:
        self.after_drawing(lambda: self._list(id).reveal(at))

    def _edit(self, id: str, at: int) -> None:
        self._choose(id, at)
        self.focus("thing")

    def close_front(self) -> bool:
        """Says whether the bar was open."""
        was_open, self._bar = bool(self._bar), ""
        if was_open:
            self.refresh()
            if things := self._lists.get(self._whose):
                self.after_drawing(things.setFocus)
        return was_open

    # Moving things, and the keyboard

    def _along(self, id: str, by: int) -> Holder:
        ids = [one.id for one in self._holders]
        return self._holders[(ids.index(id) + by) % len(ids)]

    def _go_across(self, id: str, by: int) -> None:
        other = self._along(id, by)
        self._go_to(other.id, min(max(self._list(id).currentIndex().row(), 0), len(other.things) - 1))

    def _go_to(self, id: str, at: int) -> None:
        if at < 0:
            self._bar = ""
        else:
            self._choose(id, at)
        self.after_drawing(self._list(id).setFocus)

    def _hand_on(self, id: str, at: int, by: int, one: bool) -> None:
        taker = self._along(id, by)
        if self._hand(id, at, one, taker) and len(self._handling.holder(taker.id).things) > len(taker.things):
            # One that has joined a stack is not followed, or the next key would carry that stack off too.
            self._go_to(taker.id, len(taker.things))

    def _hand(self, id: str, at: int, one: bool, taker: Holder) -> bool:
        several = self._handling.holder(id).thing(at).count > 1
        if handed := self._handling.hand(id, at, 1 if one and several else None, taker):
            announce(self, self.campaign.log(limit=1)[0].entry.text)
        return handed

    def _drop(self, id: str, source: str, at: int, to: int, one: bool) -> None:
        if source == id:
            self._reorder(id, at, to)
        else:
            self._hand(source, at, one, self._handling.holder(id))

    def _reorder(self, id: str, at: int, to: int) -> None:
        to = min(max(to, 0), len(self._handling.holder(id).things) - 1)
        if self._handling.do(moves.reorder, id, at, to):
            self._choose(id, to)

    def _offer(self, things: ThingList, at: int, point: QPoint) -> None:
        fill_menu(self.menu, self._handling.commands(things.owner, at), partial(self.attempt, things))
        self.menu.popup(point)

    def _type_on(self, id: str, event: QKeyEvent) -> None:
        self.focus(f"add {id}")
        if field := self.control(f"add {id}"):
            QApplication.sendEvent(field, event.clone())


def _shared(column: Box) -> Box:
    """Columns keep their shares of the width, whatever they hold."""
    column.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return column


def _columns(board: Box, key: str, across: int) -> Box:
    """Room for so many side by side."""
    room = _shared(board.column(key, across))
    room.setMaximumWidth(across * theme.px(_WIDEST))
    return room


def _aside(owner: Holder) -> str:
    if isinstance(owner.record, Stash):
        return owner.record.where.strip()
    return owner.character.wage.strip() if owner.character and owner.character.is_companion else ""
