"""The campaign's gear, to be bought out of any purse."""

from decimal import Decimal
from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.money_field import money_field
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.cards import paint_pill, text_width
from panfire.gui.widgets.controls import announce
from panfire.gui.widgets.lettering import RIGHT, write
from panfire.gui.widgets.list_model import Index, ListModel
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.gui.widgets.theme import px
from panfire.model.core.goods import shop
from panfire.model.core.goods.holders import STASH, Holder, party_holders
from panfire.model.core.goods.money import Currency
from panfire.model.core.goods.shop import Offer, Ware
from panfire.model.core.names import unlinked
from panfire.model.core.tables import RandomTable

_CARRIED_SHOWN = 24
_NOTE_SHOWN = 300
_NAME_WIDTH = 170  # the shelf and the slots make way for this much


def buy_spot(row: QRect) -> QRect:
    return QRect(row.right() - px(48), row.top() + px(4), px(39), px(20))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "_WareList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, px(28))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        offer, rect = self._view.offers.rows[index.row()], option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(theme.colour("accent" if self._view.hasFocus() else "line"), 1))
            painter.setBrush(theme.colour("sunken"))
            painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        text = rect.adjusted(px(8), 0, -px(58), 0)
        write(painter, text, offer.short, "small", "bad", RIGHT)
        text.setRight(text.right() - self._view.short_width)
        for words, width, tone in (
            (offer.price, 92, "plain"),
            (offer.slots, 56, "dim"),
            (offer.ware.shelf, 112, "dim"),
        ):
            if words and (words is offer.price or text.width() - px(width) >= px(_NAME_WIDTH)):
                write(
                    painter,
                    QRect(text.right() - px(width), text.top(), px(width), text.height()),
                    words,
                    "small",
                    tone,
                    RIGHT,
                )
                text.setRight(text.right() - px(width + 4))
        text.setLeft(text.left() + write(painter, text, offer.ware.thing.tally, "body", "plain") + px(8))
        write(painter, text, offer.ware.thing.brief if offer.ware.thing.is_arms else "", "small", "dim")
        paint_pill(painter, buy_spot(rect), "Buy", "accent" if offer.affordable else "dim")
        painter.restore()


class _WareList(QListView):
    chosen = Signal()
    wanted = Signal()  # the current one, to be bought
    _is_first_click = False  # so that a double one buys once

    def __init__(self) -> None:
        super().__init__()
        self.offers: ListModel[Offer] = ListModel(lambda offer: offer.ware.key, lambda offer: offer.spoken, self)
        self.short_width = 0  # of the column that says what the payer lacks
        self.setModel(self.offers)
        self.setItemDelegate(_Delegate(self))
        self.setUniformItemSizes(True)
        self.setAccessibleName("For sale")
        self.setAccessibleDescription("Enter buys.")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def ware(self) -> Ware | None:
        offer = self.offers.at(self.currentIndex())
        return offer.ware if offer else None

    def show_offers(self, offers: list[Offer]) -> None:
        was, blocked = self.ware, self.blockSignals(True)
        self.offers.set_rows(offers)
        self.short_width = max((text_width(one.short, "small") + px(10) for one in offers if one.short), default=0)
        self.viewport().update()
        same = self.offers.index_of(was.key if was else None)
        self.setCurrentIndex(same if same.isValid() else self.offers.index(0))
        self.blockSignals(blocked)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.chosen.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._is_first_click = event.type() == QEvent.Type.MouseButtonPress

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        is_first, self._is_first_click = self._is_first_click, False
        on_buy = buy_spot(self.visualRect(self.currentIndex())).contains(event.position().toPoint())
        if is_first and on_buy and event.button() == Qt.MouseButton.LeftButton:
            self.wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.wanted.emit()
        else:
            super().keyPressEvent(event)


class Shop(Page):
    def __init__(self, desk: Desk, buyer: str = "") -> None:
        super().__init__(desk)
        self._buyer, self._payer = buyer, ""  # with no payer, the buyer pays
        self._payer_is_chosen = False
        self._buy_for(buyer)
        self._search = ""
        self._lots = 1
        self.list = _WareList()
        self.list.chosen.connect(self._chosen)
        self.list.wanted.connect(lambda: self.attempt(self.control("buy") or self.list, self._buy))

    def _parties(self) -> tuple[Holder, Holder]:
        everyone = {one.id: one for one in party_holders(self.campaign, self.desk.system.kit)}
        buyer = everyone.get(self._buyer) or next(iter(everyone.values()))
        return buyer, everyone.get(self._payer, buyer)

    def _buy_for(self, id: str) -> None:
        """The purse is proposed only now: one that runs out must not hand the next bill to somebody else."""
        self._buyer = id
        if not self._payer_is_chosen:
            buyer, everyone = self._parties()[0], party_holders(self.campaign, self.desk.system.kit)
            self._payer = shop.usual_payer(buyer, everyone).id

    def _pay_by(self, id: str) -> None:
        self._payer, self._payer_is_chosen = id, bool(id)

    def take_keyboard(self) -> None:
        self.focus("search")

    def draw(self, ui: Box) -> None:
        world, kit, currency = self.campaign, self.desk.system.kit, self.campaign.one(Currency)
        (buyer, payer), everyone = self._parties(), party_holders(world, kit)
        head = ui.row("title")
        self.back_button(head)
        head.label("Shop", "title")
        search = head.text("Search the shop", self._search, self._find, "Search; Enter buys", id="search")
        if not search.isClearButtonEnabled():
            search.setClearButtonEnabled(True)
            search.returnPressed.connect(self.list.wanted)
        head.label("For", tone="dim")
        head.choice("Buyer", [(one.id, one.title) for one in everyone], buyer.id, self._buy_for)
        head.label("paid by", tone="dim")
        purses = [
            ("" if one.id == buyer.id else one.id, f"{one.title}: {currency.text(one.money)}") for one in everyone
        ]
        head.choice("Purse", purses, "" if payer.id == buyer.id else payer.id, self._pay_by)
        body = ui.row("body", 1)
        self.list.show_offers(shop.offers(world, self._search, payer))
        body.add(self.list, 2)
        side = body.column("side", 1)
        self.size_list(side, 270)
        if ware := self.list.ware:
            self._draw_ware(side.card(gap=6), ware, buyer, payer)
        else:
            side.card().note("Nothing here matches." if self._search else "The campaign’s tables of gear are empty.")
        self._draw_carried(side.column("carried", 1), buyer)

    def _draw_ware(self, card: Box, ware: Ware, buyer: Holder, payer: Holder) -> None:
        currency = self.campaign.one(Currency)
        card.label(ware.thing.tally, "heading")
        if ware.thing.note.strip():
            card.note(unlinked(ware.thing.note[:_NOTE_SHOWN]))
        row = card.row("numbers", gap=5)
        row.label("List price", "small", "dim")
        money_field(row, "Price", ware.price, currency, partial(self._set_price, ware), id="price")
        row.space()
        row.label("×", tone="dim")
        row.number("How many", self._lots, partial(setattr, self, "_lots"), 1, shop.most(ware))
        if (now := buyer.load(self.campaign)) and (
            then := shop.load_after(self.campaign, ware, self._lots, buyer, payer)
        ):
            over = f", overloaded by {then.excess}" if then.excess else ""
            card.note(f"{buyer.title}’s slots: {now.used} → {then.text}{over}", "bad" if over else "dim")
        cost = "" if ware.price is None else f" for {currency.text(ware.price * self._lots)}"
        lack = shop.shortfall(ware, self._lots, payer)
        short = f"{payer.subject} is {currency.text(lack)} short." if lack else ""
        if short:
            card.note(short, "bad")
        card.button(f"Buy{cost}", self._buy, "primary", name="Buy", why_not=short, id="buy")

    def _draw_carried(self, ui: Box, buyer: Holder) -> None:
        room = ui.scroll_area()
        card = room.card(gap=4)
        room.space()
        card.label("In the stash" if buyer.id == STASH else f"{buyer.title} carries", "strong")
        card.note("\n".join(thing.tally for thing in buyer.things[-_CARRIED_SHOWN:]) or "Nothing yet", "plain")
        if (ware := self.list.ware) and ware.gear:
            ui.button("Edit it in the Library", partial(self.desk.open, ware.gear.kind, ware.gear.id), "small")
            return
        table = self.desk.system.kit.shelves(self.campaign)[0].table
        hint = "The shop also sells the rows of the gear tables. A row may end with its price: Rope, 2 coins."
        ui.button("Edit the gear tables", partial(self.desk.open, RandomTable.kind, table.id), "small", hint=hint)

    def _find(self, search: str) -> None:
        self._search, self._lots = search, 1
        self.after_drawing(lambda: self.list.setCurrentIndex(self.list.offers.index(0)))

    def _chosen(self) -> None:
        self._lots = 1
        self.refresh()

    def _set_price(self, ware: Ware, price: Decimal) -> bool:
        return self.desk.commit(shop.set_price(self.campaign, ware, price))

    def proceed(self) -> None:
        self.list.wanted.emit()

    def _buy(self) -> None:
        if (ware := self.list.ware) is None:
            return  # the card beside the list says why
        if ware.price is None:
            self.focus("price")
        change = shop.buy(self.campaign, ware, self._lots, *self._parties())
        if self.desk.commit(change):
            announce(self, change.log[0].text)
            if (search := self.control("search")) and search.hasFocus():
                self.focus("search", select=True)
            ignore_a_second_enter()
