"""The campaign's name, its money and its game's options, drawn from the options record itself."""

from functools import partial

from panfire.gui.pages.desk import Page
from panfire.gui.widgets.box import Box
from panfire.model.core.goods.money import Currency
from panfire.model.core.options import Option, options_of
from panfire.model.core.records import without
from panfire.model.core.world import Chronicle


class SettingsPage(Page):
    opens_once = True

    def draw(self, ui: Box) -> None:
        if self.desk.solo:
            self.title_row(ui, "House rules")
        else:
            ui.label("Campaign settings", "title")
        body = ui.scroll_area()
        campaign = body.card("Your table" if self.desk.solo else "Campaign")
        if self.desk.solo:
            campaign.label("Set these as your table plays, so that your rolls come out as the GM’s do.", wrap=True)
        else:
            campaign.text("Campaign name", self.campaign.one(Chronicle).name, self._rename, "Name")
        campaign.note(f"Saved as you go in {self.campaign.path}")
        if self.desk.system.kit.has_things:
            self._draw_money(body.card("Money", gap=6), self.campaign.one(Currency))
        rules = body.card(f"{self.desk.system.title}: options", gap=4)
        rules.note("An option applies from now on. Past results stay as they were.")
        for option in options_of(self.campaign.one(self.desk.system.options_type)):
            rules.rule()
            row = rules.row(option.key)
            if isinstance(option.value, bool):
                row.check(option.title, option.value, partial(self._set, option))
            else:
                row.label(option.title)
                row.number(option.title, option.value, partial(self._set, option), option.low, option.high)
            row.space()
            rules.note(option.description).setContentsMargins(2, 0, 0, 4)
        body.space()

    def _draw_money(self, card: Box, currency: Currency) -> None:
        def keep(changed: Currency, merge: str = "") -> bool:
            return self.desk.put("The campaign’s money", changed, merge=merge)

        row = card.row("name")
        row.label("It is called")
        row.text("Money’s name", currency.name, lambda name: keep(currency.named(name), "money's name"), "coins")
        row.entry(
            "Add another coin", lambda typed: keep(currency.with_rate(typed)), "Another coin: sp = 0.1, or 10 sp = 1"
        )
        rates = card.flow("rates")
        for at, coin in enumerate(currency.rates):
            remove = partial(keep, currency.but(rates=without(currency.rates, at)))
            text = f"1 {coin.name} = {currency.text(coin.worth)}"
            rates.button(text, remove, "small", icon="x", name=f"Remove the rate {text}")
        card.note("Any of these can be typed wherever money is. Small change is kept to a hundredth; less is refused.")

    def _rename(self, name: str) -> None:
        self.desk.put("Rename the campaign", self.campaign.one(Chronicle).but(name=name), merge="campaign name")

    def _set(self, option: Option, value: int) -> None:
        options = self.campaign.one(self.desk.system.options_type).but(**{option.key: value})
        merge = "" if isinstance(value, bool) else f"option {option.key}"
        self.desk.put(f"Option: {option.title}", options, merge=merge)
