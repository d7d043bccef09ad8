"""The Library's tabs of spells, gear and classes: a list, beside the entry that is picked."""

from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any, Generic

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live import acts
from panfire.gui.pages.live.card_view import pin_button
from panfire.gui.pages.live.cards import card_of
from panfire.gui.pages.live.inline import Setting
from panfire.gui.pages.live.notes import notes_area
from panfire.gui.pages.live.view import LiveView
from panfire.gui.pages.money_field import money_field
from panfire.gui.pages.thing_fields import labelled
from panfire.gui.prep.namesakes import warn_of_namesakes
from panfire.gui.prep.search import SearchField
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.gui.widgets.list_model import ListModel
from panfire.gui.widgets.rows import Caption, RowList
from panfire.model.core import cataloguing
from panfire.model.core.goods import shop
from panfire.model.core.goods.gear import Gear
from panfire.model.core.goods.money import Currency
from panfire.model.core.goods.thing import Thing
from panfire.model.core.names import Named, named
from panfire.model.core.packs import origin_of
from panfire.model.core.records import Entity
from panfire.model.core.spells import Spell
from panfire.model.core.words import counted, listed
from panfire.model.core.world import E


def _named(entry: Entity) -> Named:
    thing = named(entry)
    assert thing
    return thing


def _fill(area: QWidget) -> None:
    area.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)


class EntryTab(DeskForm, Generic[E]):
    title: str  # of the tab
    noun: str
    advice: str  # while there are none
    _fills_a_card = True  # with a text box that takes the spare room

    def __init__(self, desk: Desk, kind: type[E]) -> None:
        super().__init__(desk)
        self.kind = kind
        self.current = ""
        self.model = ListModel[E](lambda entry: entry.id, lambda entry: _named(entry).label)
        self.view = RowList(self.title, self.model, self._caption)
        self.view.picked.connect(self._picked)
        self.view.entered_row.connect(lambda: self._edit_current())
        self.search = SearchField(f"Search {self.title.lower()}", self._searched)
        self.view.typed.connect(self.search.take)
        for widget in (self.view, self.search):
            widget.setParent(self)
            widget.hide()

    @property
    def subject(self) -> str:
        return f"{super().subject}/{self.current}"

    def select(self, id: str) -> None:
        """Drops a search that would hide it."""
        self.search.clear()
        self.current = id
        self.refresh()

    def make(self, like: E | None = None) -> None:
        entry = cataloguing.copy_of(self.campaign, like or self.kind().but(name=f"New {self.noun}"))
        if self.desk.put(f"New {self.noun}", entry):
            self.select(entry.id)
            self._edit_current()

    def draw_buttons(self, row: Box) -> None:
        """Beside the tabs."""
        row.button("Paste", self._paste, name=f"Paste {self.title.lower()}", hint=self.advice)
        row.button(f"New {self.noun}", self.make, icon="plus")

    def draw(self, ui: Box) -> None:
        entries = cataloguing.entries(self.campaign, self.kind, self.search.text())
        if not entries and not self.search.text():
            self._draw_first_steps(ui.empty(f"No {self.title.lower()} yet", self.advice))
            return
        entry = next((one for one in entries if one.id == self.current), entries[0] if entries else None)
        self.current = entry.id if entry else ""
        self.view.show_rows(entries, self.current)
        body = ui.row("body", stretch=1, gap=10)
        side = body.column("list")
        self.size_list(side, 290)
        side.add(self.search)
        self.view.add_to(side)
        if entry is None:
            body.empty("Nothing matches that", "The search reads names and texts.")
            return
        room = body.column("entry", stretch=1, gap=0)
        room.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        sheet = room.card(stretch=int(self._fills_a_card)).column(entry.id, stretch=1)
        room.space(int(not self._fills_a_card))
        self._draw_title(sheet.row("title", gap=6), entry)
        warn_of_namesakes(sheet, self.campaign, _named(entry))
        self._draw_entry(sheet, entry)

    def _draw_first_steps(self, buttons: Box) -> None:
        buttons.button("Paste from the clipboard", self._paste, "primary")
        buttons.button("Write one", self.make)

    def _draw_title(self, row: Box, entry: E) -> None:
        thing = _named(entry)
        rename = partial(self._save_field, "name")
        row.text(f"{self.noun.capitalize()}'s name", thing.name, rename, "Name", title=True, id="name")
        if origin := origin_of(self.campaign, thing.key):
            row.badge(origin.words, "dim")
        pin_button(self.desk, row, thing, look="")
        commands = [Command("Duplicate", partial(self.make, entry)), Command("Delete", partial(self._delete, entry))]
        row.menu("", commands, icon="ellipsis", name=f"More for this {self.noun}")

    def _draw_entry(self, ui: Box, entry: E) -> None:
        raise NotImplementedError

    def _caption(self, entry: E) -> Caption:
        raise NotImplementedError

    def _edit_current(self) -> None:
        self.focus("name", select=True)

    def _picked(self, entry: E) -> None:
        self.current = entry.id
        self.refresh()

    def _searched(self) -> None:
        self.current = ""
        self.refresh()

    def _paste(self) -> None:
        from panfire.gui.prep.importing import paste

        paste(self.desk)

    def _save_field(self, field: str, value: object) -> bool:
        return self._save(field, self.campaign.get(self.kind, self.current).but(**{field: value}))

    def _save(self, what: str, entry: E) -> bool:
        if self.search.text() and not self.search.hasFocus():
            # An edit may take it out of what the search finds, and the fields would turn to another entry.
            self.select(entry.id)
        change = cataloguing.revise(self.campaign, self.desk.system, entry, f"{_named(entry).label}: {what}")
        return self.desk.commit(replace(change, merge=f"{entry.id} {what}"))

    def _delete(self, entry: E) -> None:
        if self.desk.commit(cataloguing.delete(self.campaign, self.desk.system, entry, _named(entry).label)):
            rows = self.model.rows
            at = next(at for at, row in enumerate(rows) if row.id == entry.id)
            self.current = next((row.id for row in (*rows[at + 1 :], *reversed(rows[:at]))), "")


class _Spells(EntryTab[Spell]):
    title, noun = "Spells", "spell"
    advice = "Copy a list of spells from a blog or your notes, and paste it here."

    def _caption(self, entry: Spell) -> Caption:
        return Caption(entry.label, " · ".join(value for _, value in entry.terms) or entry.gist)

    def _draw_entry(self, ui: Box, entry: Spell) -> None:
        body = ui.column("spell", stretch=1, gap=6)
        terms = body.grid((1, 1, 1), "terms", row_gap=2)
        fields = ("range", "target", "duration")
        for field in fields:
            terms.label(field.capitalize(), "small", "dim")
        for field in fields:
            terms.text(field.capitalize(), getattr(entry, field), partial(self._save_field, field))
        body.label("What it does", "small", "dim")
        hint = "[dice] is how many dice were cast, and [sum] their total."
        _fill(notes_area(body, self.desk, "Spell's text", entry.text, partial(self._save_field, "text"), hint))
        body.label("Undone by", "small", "dim")
        body.text(
            "Undone by", entry.undoing, partial(self._save_field, "undoing"), "A suggestion for its first casting"
        )
        if classes := cataloguing.classes_with(self.campaign, self.desk.system, entry):
            body.note(f"A spell of {listed(_named(one).label for one in classes)}.")


class _Gear(EntryTab[Gear]):
    title, noun = "Gear", "gear"
    advice = "Copy a price list from a text or a spreadsheet, and paste it here. The shop sells it."

    def _caption(self, entry: Gear) -> Caption:
        facts = cataloguing.gear_facts(self.campaign, self.desk.system.kit, entry)
        return Caption(entry.label, " · ".join(facts), entry.shelf)

    def _draw_first_steps(self, buttons: Box) -> None:
        super()._draw_first_steps(buttons)
        kit = self.desk.system.kit
        if shop.stock(self.campaign, kit).wares:
            hint = "Each row of the gear tables becomes an entry, to which the row then links."
            buttons.button(
                "Take it from the tables", lambda: self.desk.commit(shop.as_gear(self.campaign, kit)), hint=hint
            )

    def _draw_entry(self, ui: Box, entry: Gear) -> None:
        body, thing = ui.column("gear", stretch=1), entry.thing
        sale = body.row("sale", gap=12)
        money_field(labelled(sale, "Price"), "Price", thing.value, self.campaign.one(Currency), self._set_price)
        labelled(sale, "Sold in lots of").number("How many the price buys", thing.count, self._set_count, low=1)
        sale.label("Shelf", "small", "dim")
        sale.text("Shelf", entry.shelf, partial(self._save_field, "shelf"), "In the shop")
        body.label("In play", "small", "dim")
        self.desk.game.draw_gear(body.column("numbers"), thing, self._revise)
        body.label("Description", "small", "dim")
        _fill(notes_area(body, self.desk, "Description", thing.note, self._describe, "What it is good for", 2))
        row = ui.row("buttons")
        row.space()
        row.button("Give to…", partial(acts.offer_gear, self.desk, entry.id))

    @property
    def _gear(self) -> Gear:
        return self.campaign.get(self.kind, self.current)

    def _revise(self, thing: Thing, what: str = "numbers") -> bool:
        return self._save(what, self._gear.with_thing(thing))

    def _describe(self, note: str) -> bool:
        return self._revise(self._gear.thing.but(note=note), "description")

    def _set_price(self, price: Decimal) -> bool:
        return self._save("price", self._gear.priced(price))

    def _set_count(self, count: int) -> bool:
        return self._save("count", self._gear.sold_in(count))


class _ClassText(LiveView):
    """As tall as its text where there is room, and scrolling where there is not."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "The class", tallest=2000)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(60), theme.px(40))


class _Classes(EntryTab[Any]):
    """A class is read here, and edited on its game's own page."""

    title, noun = "Classes", "class"
    advice = "Copy a whole class from a blog or your notes, and paste it here. Its spells come too."
    _fills_a_card = False

    def __init__(self, desk: Desk, kind: type[Entity]) -> None:
        super().__init__(desk, kind)
        self._text = _ClassText(desk)
        self._text.setParent(self)
        self._text.hide()

    def _caption(self, entry: Any) -> Caption:
        spells = counted(len(entry.spells), "spell") if entry.spells else "No spells of its own"
        return Caption(_named(entry).label, spells)

    def _draw_entry(self, ui: Box, entry: Any) -> None:
        if card := card_of(self.desk, _named(entry)):
            self._text.show_text(card.blocks, Setting(_named(entry)))
        ui.add(self._text, 1)
        row = ui.row("buttons")
        row.space()
        row.button("Edit the class", self._edit_current, "primary")

    def _edit_current(self) -> None:
        self.desk.open(self.kind.kind, self.current)


def entry_tabs(desk: Desk) -> list[EntryTab[Any]]:
    """Those that the game has a use for."""
    system = desk.system
    tabs: list[EntryTab[Any]] = []
    if system.class_type:
        tabs.append(_Classes(desk, system.class_type))
    if system.has_spells:
        tabs.append(_Spells(desk, Spell))
    if system.kit.has_things:
        tabs.append(_Gear(desk, system.kit.gear_type))
    return tabs
