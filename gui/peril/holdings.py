"""The sheet's Inventory and Memory: a slot grid each, and an editor for the thing that is selected."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.live.notes import notes_area
from panfire.gui.pages.money_field import money_field
from panfire.gui.pages.thing_fields import draw_count, draw_price
from panfire.gui.pages.thing_fields import labelled as labelled
from panfire.gui.peril.base_form import SheetPart
from panfire.gui.peril.item_fields import draw_numbers
from panfire.gui.peril.parts import add_line, heading, reveal
from panfire.gui.peril.row_menu import row_menu
from panfire.gui.peril.slot_grid import KEYS, SlotGrid
from panfire.gui.peril.spell_parts import draw_spell_menus, draw_spell_texts, draw_terms
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, fill_menu
from panfire.model.core.fight import on_stage
from panfire.model.core.goods import moves
from panfire.model.core.goods.holders import STASH, Holder, holder
from panfire.model.core.goods.lines import as_stack, hoard_in
from panfire.model.core.goods.money import Currency
from panfire.model.core.records import moved, replaced, without
from panfire.model.peril import content, edits, gear, light, rows, slots, spellbook
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.kit import KIT
from panfire.model.peril.things import (
    SIZE_LIMIT,
    Item,
    Memory,
    MemoryKind,
)
from panfire.model.peril.weapon_names import sounds_like_arms

KINDS: list[tuple[MemoryKind, str]] = [("skill", "Skill"), ("spell", "Spell"), ("memory", "Memory")]


class Holding(SheetPart):
    """One card of slots."""

    title: str

    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk, id)
        self._editor: Box | None = None  # the part of the editor that a click brings into view
        self.grid = grid = SlotGrid(self.title)
        grid.slots.moved.connect(self._moved)
        grid.removed.connect(lambda index: self.attempt(grid, partial(self.remove, index)))
        self.menu = QMenu(grid)
        grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        grid.customContextMenuRequested.connect(self._show_menu)
        grid.chosen.connect(self.refresh)
        grid.clicked.connect(self._show_editor)
        grid.opened.connect(lambda: self.focus("thing" if self.control("thing") else "add"))
        grid.typed.connect(self._type_on)

    def draw_character(self, ui: Box, character: PerilCharacter) -> None:
        self._editor = None
        card = ui.card(stretch=1, gap=3)
        self.draw_card(card, character)
        card.space()

    def draw_card(self, card: Box, character: PerilCharacter) -> None:
        raise NotImplementedError

    def reorder(self, index: int, to: int) -> None:
        raise NotImplementedError

    def remove(self, index: int) -> None:
        raise NotImplementedError

    def commands(self, index: int) -> list[Command | None]:
        """For a right click on a thing."""
        return [Command("Remove", partial(self.remove, index))]

    def _show_menu(self, point: QPoint) -> None:
        slot = self.grid.current
        if slot and slot.thing is not None:
            fill_menu(self.menu, self.commands(slot.thing), partial(self.attempt, self.grid))
            self.menu.popup(self.grid.viewport().mapToGlobal(point))

    def draw_heading(self, card: Box, used: int, capacity: int) -> None:
        heading(card, self.title, slots.load(used, capacity), "bad" if used > capacity else "dim")

    def draw_grid(self, card: Box, laid_out: list[slots.Slot]) -> slots.Slot | None:
        self.grid.show_slots(laid_out)
        card.add(self.grid)
        return self.grid.current

    def editor(self, card: Box, index: int, thing: Item | Memory, edit: Callable[..., object]) -> tuple[Box, Box, Box]:
        """Gives the editor, its row of buttons, and the flow that says what kind of thing it is."""
        well = card.card(look="well", gap=6)
        row = well.row("name", gap=6)
        row.text(f"{self.title}: name", thing.name, lambda text: edit(name=text), id="thing")
        row.button("", lambda: self.grid.select(-1), "quiet", icon="check", name=f"Done with {thing.name}")
        actions = self._editor = well.row("actions", gap=6)
        actions.button("Remove", partial(self.remove, index), "small", name=f"Remove {thing.name}", hint=KEYS)
        note = well.text_area if isinstance(thing, Memory) else partial(notes_area, well, self.desk)
        note(f"{self.title}: note", thing.note, lambda text: edit(note=text), "Note", 3 if thing.note else 1)
        kind = well.flow("kind")
        labelled(kind, "Slots").number(f"{self.title}: slots", thing.slots, lambda n: edit(slots=n), high=SIZE_LIMIT)
        return well, actions, kind

    def table_menu(self, row: Box, role: str, text: str, add: Callable[[str], object]) -> None:
        table = content.table(self.campaign, role)
        roll = Command("Roll one", lambda: add(table.pick(self.desk.rng).text))
        row_menu(row, f"+ {text}", f"Add {text.lower()}", [roll, None], table, add)

    def _moved(self, index: int, to: int) -> None:
        self.attempt(self.grid, partial(self.reorder, index, to))
        self.grid.select(to)

    def _type_on(self, event: QKeyEvent) -> None:
        """What is typed at a slot goes into the line that adds."""
        self.focus("add")
        if field := self.control("add"):
            QApplication.sendEvent(field, event.clone())

    def _show_editor(self) -> None:
        if self._editor:
            reveal(self._editor)


class Inventory(Holding):
    title = "Inventory"

    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk, id)
        self._handing = Decimal(0)  # how much money; 0 is all of it
        self._typed = ""  # the name of the last thing that was added, if it sounds like a weapon or armor
        self.grid.used.connect(lambda index: self.attempt(self.grid, partial(self._use_one, index)))
        self.grid.toggled.connect(lambda index: self.attempt(self.grid, partial(self._equip, index)))

    def draw_card(self, card: Box, character: PerilCharacter) -> None:
        self.draw_heading(card, slots.used(self.campaign, character), character.inventory_slots)
        add_line(card, "Add to Inventory", self._add, KIT.example, "add")
        if bare := next((item for item in character.items if item.name == self._typed and not item.is_arms), None):
            advice = f"“{bare.title}” has no numbers for a fight yet. Click it to give it some."
            card.label(advice, "small", "warning", wrap=True)
        current = self.draw_grid(card, slots.inventory(character, self.campaign))
        if current and current.thing is not None:
            self._draw_item(card, current.thing, character.items[current.thing])
        elif current and not current.is_empty and not self.desk.solo:
            self._draw_coins(card, character)
        row = card.flow("more", gap=5)
        currency = self.campaign.one(Currency)
        money_field(labelled(row, currency.title), currency.title, character.money, currency, self._set_money)
        menus = row.row("menus", gap=5)  # so that they wrap together
        for role, text in (("weapons", "Weapon"), ("armor", "Armor"), ("gear", "Gear")):
            self.table_menu(menus, role, text, self._add)

    def commands(self, index: int) -> list[Command | None]:
        item = self.character.items[index]
        use = [Command(item.handling, partial(self._equip, index))] if item.can_be_equipped else []
        if item.can_burn:
            use.append(Command(item.lighting, partial(self._set_lit, index, not item.lit)))
        if as_stack(item).can_be_used:
            use.append(Command("Use one", partial(self._use_one, index)))
        return [*use, *self._takers(partial(self._hand_item, index), "Hand to "), None, *super().commands(index)]

    def _takers(self, hand: Callable[[str], object], prefix: str = "") -> list[Command]:
        others = (one for one in on_stage(self.campaign, PerilCharacter) if one.id != self.id)
        takers = [*((one.label, one.id) for one in others), ("the stash" if prefix else "The stash", STASH)]
        return [] if self.desk.solo else [Command(prefix + label, partial(hand, id)) for label, id in takers]

    def _draw_item(self, card: Box, index: int, item: Item) -> None:
        edit = partial(self._edit, index)
        well, actions, row = self.editor(card, index, item, edit)
        self._draw_handing(actions, partial(self._hand_item, index))
        if item.can_burn:
            actions.button(item.lighting, partial(self._set_lit, index, not item.lit), "small")
        actions.space()
        if item.thrown:
            actions.button("Pick up", partial(self._equip, index), "small", name=f"Pick up {item.name}")
        elif item.can_be_equipped:
            actions.check("In use", item.equipped, lambda _: self._equip(index))
        draw_count(row, item, partial(self._recount, index), partial(self._revise, index))
        draw_price(row, item, self.campaign.one(Currency), partial(self._revise, index))
        draw_numbers(well, row, item, edit)

    def _draw_coins(self, card: Box, character: PerilCharacter) -> None:
        row = self._editor = card.card(look="well").row()
        currency, money = self.campaign.one(Currency), min(self._handing or character.money, character.money)
        money_field(row, f"{currency.title} to hand over", money, currency, self._set_handing)
        row.label(currency.label, tone="dim", stretch=1)
        self._draw_handing(row, partial(self._hand_money, money))

    def _draw_handing(self, row: Box, hand: Callable[[str], object]) -> None:
        if not self.desk.solo:
            row.menu("Hand to…", self._takers(hand), "small")

    def _set_handing(self, money: Decimal) -> None:
        moves.paying(self.campaign, self._holder(self.id), money, "hand over")
        self._handing = money

    def _holder(self, id: str) -> Holder:
        return holder(self.campaign, KIT, id)

    def _hand_item(self, index: int, id: str) -> None:
        self.grid.select(-1)
        self.desk.commit(moves.hand_thing(self.campaign, self._holder(self.id), index, self._holder(id)))

    def _hand_money(self, money: Decimal, id: str) -> None:
        self.desk.commit(moves.hand_money(self.campaign, self._holder(self.id), money, self._holder(id)))

    def _add(self, text: str) -> bool:
        self._typed = text.strip() if sounds_like_arms(text) else ""
        if hoard_in(text, self.campaign.one(Currency)):
            return self.desk.commit(moves.add_line(self.campaign, Holder(KIT, self.character), text, self.desk.rng))
        return self.desk.commit(gear.gain(self.campaign, self.character, text, self.desk.rng, self.desk.system))

    def _set_money(self, money: Decimal) -> None:
        self.save(self.campaign.one(Currency).label, self.character.with_money(money))

    def _edit(self, index: int, **fields: Any) -> None:
        self._revise(index, self.character.items[index].but(**fields))

    def _use_one(self, index: int) -> None:
        item = as_stack(self.character.items[index])
        self._revise(index, item.with_count(item.count - 1))

    def _recount(self, index: int, count: int) -> None:
        self._revise(index, self.character.items[index].with_count(count))

    def _revise(self, index: int, item: Item) -> None:
        character = self.character
        self.save(f"item {index + 1}", character.with_items(replaced(character.items, index, item.revived())))

    def _set_lit(self, index: int, lit: bool) -> None:
        self.desk.commit(light.set_lit(self.campaign, self.character, index, lit))

    def _equip(self, index: int) -> None:
        item = self.character.items[index]
        if item.thrown:
            self.desk.commit(gear.pick_up(self.campaign, self.character, index))
        elif item.can_be_equipped:
            changed = gear.equipped(self.character, index, not item.equipped)
            self.save(f"{item.handling.lower()} {item.name}", changed, merge=False)

    def reorder(self, index: int, to: int) -> None:
        self.save("move an item", self.character.but(items=moved(self.character.items, index, to)))

    def remove(self, index: int) -> None:
        self.grid.select(-1)
        items = self.character.items
        self.save(f"drop {items[index].name}", self.character.with_items(without(items, index)), merge=False)


class Memories(Holding):
    title = "Memory"

    def __init__(self, desk: Desk, id: str) -> None:
        super().__init__(desk, id)
        self._kind_key = f"{self.subject}/kind"

    @property
    def _kind(self) -> MemoryKind:
        """Kept with the half-written line that it is for."""
        return next((kind for kind, _ in KINDS if kind == self.drafts.read(self._kind_key)), "memory")

    def draw_card(self, card: Box, character: PerilCharacter) -> None:
        self.draw_heading(card, character.memory_used, character.memory_slots)
        row = card.row("add", gap=2)
        hints = {"skill": "Diver", "spell": "Name: what it does", "memory": "The old map (2 slots)"}
        add_line(
            row, "Add to Memory", lambda text: self._add(rows.read_memory(text, self._kind)), hints[self._kind], "add"
        )
        kind = row.choice("Kind to add", KINDS, self._kind, self._set_kind)
        if not kind.styleSheet():
            kind.setStyleSheet("QComboBox { padding: 1px 0 1px 6px; }")
        current = self.draw_grid(card, slots.memory(character))
        if current and current.thing is not None:
            self._draw_memory(card, current.thing, character.memories[current.thing])
        draw_spell_menus(card.flow("more", gap=5), self.desk, character, self._add)
        draw_spell_texts(card, character)

    def _draw_memory(self, card: Box, index: int, memory: Memory) -> None:
        edit = partial(self._edit, index)
        well, actions, row = self.editor(card, index, memory, edit)
        actions.space()
        row.choice("Kind of memory", KINDS, memory.kind, lambda kind: edit(kind=kind))
        if memory.kind == "skill":
            labelled(row, "Rank").number("Skill rank", memory.rank, lambda rank: edit(rank=rank), 1, memory.top_rank)
            row.check("Trained by a master", memory.master, lambda on: edit(master=on), hint="Rank 3 needs a master.")
        if memory.kind == "spell":
            hint = "set when first cast"
            labelled(well, "Undone by").text("Spell’s undoing", memory.undoing, lambda text: edit(undoing=text), hint)
            draw_terms(well, self.desk, memory, edit)

    def _set_kind(self, kind: MemoryKind) -> None:
        self.drafts.keep(self._kind_key, kind)
        self.focus("add")

    def _add(self, memory: Memory) -> bool:
        memory = spellbook.completed(self.campaign, memory)
        return self.save(f"learn {memory.name}", edits.with_new_memory(self.character, memory), merge=False)

    def _edit(self, index: int, **fields: Any) -> None:
        memory = self.character.memories[index].but(**fields)
        self.save(f"memory {index + 1}", edits.with_memory(self.character, index, memory))

    def reorder(self, index: int, to: int) -> None:
        self.save("move a memory", self.character.but(memories=moved(self.character.memories, index, to)))

    def remove(self, index: int) -> None:
        memories = self.character.memories
        self.grid.select(-1)
        self.save(f"forget {memories[index].name}", self.character.but(memories=without(memories, index)), merge=False)
