"""What the builder and the live sheet share: the Skillz and the stuff."""

from decimal import Decimal
from functools import partial

from panfire.gui.pages.character_form import CharacterForm
from panfire.gui.pages.loot_offer import taker_commands
from panfire.gui.pages.money_field import money_field
from panfire.gui.pages.thing_fields import draw_count, draw_price, labelled
from panfire.gui.widgets.big_number import big_number
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.goods import moves
from panfire.model.core.goods.holders import Holder
from panfire.model.core.goods.lines import hoard_in
from panfire.model.core.goods.money import Currency, money_line
from panfire.model.core.goods.thing import stacked
from panfire.model.core.records import moved, replaced, without
from panfire.model.pancakes.creation import read_skill
from panfire.model.pancakes.edits import with_new_skill, with_skill_renamed
from panfire.model.pancakes.gear import HIT_DICE_LIMIT, Item
from panfire.model.pancakes.generation import catalogue
from panfire.model.pancakes.growth import with_standing
from panfire.model.pancakes.kit import KIT
from panfire.model.pancakes.rules import Standing
from panfire.model.pancakes.sheet import Sheet, Skill

STANDINGS: dict[Standing, str] = {"skill": "Skill", "strength": "Strength", "mastery": "Mastery"}
_KINDS = {"weapon": "a weapon", "armor": "armor", "thing": "plain stuff"}


class SheetForm(CharacterForm[Sheet]):
    _opened: int | None = None  # the item whose count, price and description are on show

    def draw_concept(self, box: Box) -> None:
        concept = self.character.concept
        box.text("Concept", concept, lambda text: self.change("concept", concept=text), "Who are they, in a line?")

    def set_trait(self, trait: str, value: int) -> None:
        self.save(trait.title(), self.character.with_trait(trait, value))

    # Skillz

    def add_skill(self, text: str) -> bool:
        return self.save("new Skill", with_new_skill(self.character, read_skill(text)), merge=False)

    def set_skill(self, at: int, field: str, value: object) -> None:
        skills = self.character.skills
        self.change(f"Skill {at + 1} {field}", skills=replaced(skills, at, skills[at].but(**{field: value})))

    def set_standing(self, at: int, standing: Standing) -> None:
        self.save("standing", with_standing(self.character, at, standing), merge=False)

    def remove_skill(self, at: int) -> None:
        self.save("remove a Skill", self.character.but(skills=without(self.character.skills, at)), merge=False)

    def skill_name(self, row: Box, at: int, skill: Skill) -> None:
        row.text(f"Skill {at + 1}", skill.name, partial(self._rename_skill, at), "Name this Skill")

    def _rename_skill(self, at: int, name: str) -> None:
        self.save(f"Skill {at + 1} name", with_skill_renamed(self.character, at, name))

    # Stuff

    def draw_gear(self, card: Box, sheet: Sheet) -> None:
        row = card.row("title")
        row.label("Stuff", "heading", stretch=1)
        listed = [(text, text) for text in catalogue(self.campaign)]
        row.choice("Add from the tables", listed, "", self._add_item, placeholder="From the tables…")
        for at, item in enumerate(sheet.gear):
            row, name = card.row(("item", at), gap=2), f"Item {at + 1}"
            row.text(name, item.name, partial(self._set_item, at, "name"), stretch=2)
            if item.kind == "weapon":
                self._stat(row, at, "WM", item.wm, -99, 99)
                self._stat(row, at, "HD", item.hd, 0, HIT_DICE_LIMIT)
            elif item.kind == "armor":
                row.text(f"{name} covers", item.note, partial(self._set_item, at, "note"), "Covers")
                self._stat(row, at, "AM", item.am, -99, 99)
            if item.is_counted:
                big_number(
                    row,
                    f"{name} count",
                    item.count,
                    partial(self._recount, at),
                    int(item.is_arms),
                    style="strong",
                    prefix="× ",
                )
            row.menu("", self._item_commands(at, item), "quiet", icon="ellipsis", name=f"More for item {at + 1}")
            if at == self._opened:
                self._draw_details(card.card(look="well", gap=6), at, item)
        row, currency = card.row("add"), self.campaign.one(Currency)
        row.entry("Add stuff", self._add_item, f"+ {KIT.example.replace('coins', currency.label)}")
        money_field(labelled(row, currency.title), currency.title, sheet.money, currency, self._set_money)

    def _draw_details(self, well: Box, at: int, item: Item) -> None:
        from panfire.gui.pages.live.notes import notes_area

        row = well.flow("numbers")
        draw_count(row, item, partial(self._recount, at), partial(self._revise, at, "count"))
        draw_price(row, item, self.campaign.one(Currency), partial(self._revise, at, "price"))
        row.button("Done", partial(setattr, self, "_opened", None), "small", name=f"Done with item {at + 1}")
        if item.kind != "armor":
            notes_area(well, self.desk, "Description", item.note, partial(self._set_item, at, "note"), "Description", 2)

    def _stat(self, row: Box, at: int, stat: str, value: int, low: int, high: int) -> None:
        change = partial(self._set_item, at, stat.lower())
        big_number(row, f"Item {at + 1} {stat}", value, change, low, high, "strong", f"{stat} ", signed=False)

    def _item_commands(self, at: int, item: Item) -> list[Command | None]:
        gear, change = self.character.gear, partial(self._set_item, at)
        commands: list[Command | None] = [
            Command(f"Make it {words}", partial(change, "kind", kind))
            for kind, words in _KINDS.items()
            if kind != item.kind
        ]
        if item.kind == "weapon":
            use = f"Use it with {'Fighting' if item.ranged else 'Aim'} (now {'Aim' if item.ranged else 'Fighting'})"
            commands.insert(0, Command(use, partial(change, "ranged", not item.ranged)))
        first = Command("Move to the top", partial(self._set_gear, moved(gear, at, 0)))
        details = Command("Count, price and description…", partial(setattr, self, "_opened", at))
        givings = taker_commands(self.desk, partial(self._hand, at), "Give to {}", but=self.id)
        in_play = self.character.status == "active"
        return [
            details,
            *commands,
            None,
            *(givings if in_play else ()),
            None,
            first,
            Command("Remove", partial(self._set_gear, without(gear, at))),
        ]

    def _set_gear(self, gear: tuple[Item, ...]) -> bool:
        self._opened = None
        return self.save("stuff", self.character.but(gear=gear), merge=False)

    def _add_item(self, text: str) -> bool:
        if hoard_in(text, self.campaign.one(Currency)):
            return self.desk.commit(moves.add_line(self.campaign, Holder(KIT, self.character), text, self.rng))
        if money := money_line(text, self.campaign.one(Currency), self.rng):
            return self._set_money(self.character.money + money.value)
        return self._set_gear(stacked(self.character.gear, KIT.read(self.campaign, text)))

    def _set_money(self, money: Decimal) -> bool:
        return self.save(self.campaign.one(Currency).label, self.character.with_money(money))

    def _hand(self, at: int, taker: Holder) -> None:
        self._opened = None
        self.desk.commit(moves.hand_thing(self.campaign, Holder(KIT, self.character), at, taker))

    def _recount(self, at: int, count: int) -> None:
        self._revise(at, "count", self.character.gear[at].with_count(count))

    def _revise(self, at: int, what: str, item: Item) -> None:
        self.change(f"item {at + 1} {what}", gear=replaced(self.character.gear, at, item.revived()))

    def _set_item(self, at: int, field: str, value: object) -> None:
        self._revise(at, field, self.character.gear[at].but(**{field: value}))
