"""An order, carried out one page at a time."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TypeVar

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize

from panfire.gui.pages.blocks import AnyPaper
from panfire.gui.pages.desk import Desk
from panfire.gui.pages.games import paper_for
from panfire.gui.printing.documents import Documents, panel_document, table_document
from panfire.gui.printing.handouts import for_the_players
from panfire.gui.printing.ink import Page
from panfire.gui.printing.live_layout import HANDOUT, SCREEN, LiveLayout
from panfire.gui.printing.notebook import for_the_gm, on_the_screen
from panfire.gui.printing.order import COUNT_LIMIT, KINDS, Order
from panfire.gui.printing.pages import Chapter, Document, Press
from panfire.gui.printing.screen_choice import Piece
from panfire.gui.printing.summary import party_summary
from panfire.model.campaign.campaign import Campaign
from panfire.model.core import company
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.notebook import NotebookPage
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import listed
from panfire.model.core.world import Chronicle

SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
NAMED_GLYPHS = 20
_NAMED_PAGES = 5

T = TypeVar("T")


def ready_made(campaign: Campaign, order: Order) -> Change:
    """The order's random characters, which `panfire generate` makes too from that seed, read as a word."""
    return company.generate(campaign, campaign.system, Random(str(order.seed)), order.count)


class Job:
    def __init__(self, campaign: Campaign, order: Order, desk: Desk | None = None) -> None:
        if not 1 <= order.count <= COUNT_LIMIT:
            raise BadInput(f"The count must be from 1 to {COUNT_LIMIT}.")
        self.campaign = campaign
        self.order = order
        self.progress = 0.0  # from 0 to 1
        self._desk = desk  # for the cards that pages embed
        self._passed_over: list[str] = []  # the pages that have nothing for a handout
        turn = QPageLayout.Orientation
        orientation = turn.Landscape if order.kind in ("party", "encounter", "screen") else turn.Portrait
        self.layout = QPageLayout(QPageSize(SIZES[order.paper]), orientation, QMarginsF())
        name = " ".join(campaign.one(Chronicle).name.split())
        self.title = " – ".join(filter(None, (name, self._only_page() or KINDS[order.kind])))
        size = self.layout.fullRectPoints()
        self._press = Press(size.width(), size.height(), f"{campaign.system.title}\n{name}")

    def pages(self) -> Iterator[Page]:
        paper = paper_for(self.campaign.system.key)
        documents = Documents(self.campaign, paper, self.order.gm_notes)
        if self.order.kind == "cards":
            yield from self._press.cards(map(documents.card, self._characters()))
        elif self.order.kind == "screen":
            yield from self._screen(paper)
        elif self.order.kind == "party":
            if party := list(self._characters()):
                yield from self._press.pages(party_summary(self.campaign, self.campaign.system, paper, party))
        elif self.order.kind == "pages":
            yield from self._notebook()
        elif self.order.kind == "handouts":
            yield from self._handouts()
        elif self.order.has_fields:
            yield from self._fillable(paper, documents)
        else:
            for document in self._documents(documents):
                yield from self._press.pages(document)

    @property
    def warning(self) -> str:
        """Names the characters that no font has, and the pages that gave no handout, in what is laid out so far."""
        return " ".join(filter(None, (self._no_font(), self._no_handout())))

    def _no_handout(self) -> str:
        names = [f"“{name}”" for name in self._passed_over[:_NAMED_PAGES]]
        if len(self._passed_over) > _NAMED_PAGES:
            names.append(f"{len(self._passed_over) - _NAMED_PAGES:,} more")
        return f"There is nothing for the players in {listed(names)}." if names else ""

    def _no_font(self) -> str:
        missing = self._press.setter.missing
        names = [
            " ".join(filter(None, (f"U+{ord(glyph):04X}", unicodedata.name(glyph, ""), f"({glyph})")))
            for glyph in missing[:NAMED_GLYPHS]
        ]
        if len(missing) > NAMED_GLYPHS:
            names.append(f"{len(missing) - NAMED_GLYPHS} more")
        return f"No font on this computer has {listed(names)}: a box is printed instead." if names else ""

    def _screen(self, paper: AnyPaper) -> Iterator[Page]:
        if not (self.order.rules or self.order.ids):
            raise BadInput("Without the rules, the GM screen needs a table or a page.")
        panels = paper.screen(self.campaign) if self.order.rules else ()
        for at, panel in enumerate(self._counting(panels), 1):
            # How many panels the GM's own pieces take is not known until they are laid out.
            number = f"panel {at}" if self.order.ids else f"panel {at} of {len(panels)}"
            yield from self._press.pages(panel_document(panel), number)
        if self.order.ids:
            desk = self._desk = self._desk or Desk(self.campaign)
            layout = LiveLayout(self._press.setter, *self._press.column_room, SCREEN)
            pieces = (on_the_screen(desk, Piece.of(key)) for key in self._counting(self.order.ids))
            chapters = (Chapter(title, note, layout.strips(parts)) for title, note, parts in pieces)
            yield from self._press.columns(chapters, len(panels) + 1)

    def _notebook(self) -> Iterator[Page]:
        desk = self._desk = self._desk or Desk(self.campaign)
        layout = LiveLayout(self._press.setter, *self._press.room)
        chapters = (
            Chapter(page.label, page.folder, layout.strips(for_the_gm(desk, page))) for page in self._notebook_pages()
        )
        if self.order.ids:
            yield from self._press.running_text(chapters, self._only_page())

    def _only_page(self) -> str:
        """The name of the one page that the GM is printing. A handout never has one."""
        alone = self.order.kind == "pages" and len(self.order.ids) == 1
        page = self.campaign.links.directory.get(NotebookPage.kind, self.order.ids[0]) if alone else None
        return " ".join(page.label.split()) if page else ""

    def _handouts(self) -> Iterator[Page]:
        layout = LiveLayout(self._press.setter, *self._press.room, HANDOUT)
        self._passed_over = []
        for page in self._notebook_pages():
            if parts := for_the_players(self.campaign, page.text):
                yield from self._press.bare(layout.strips(parts))
            else:
                self._passed_over.append(page.label)
        if self.order.ids and len(self._passed_over) == len(self.order.ids):
            nothing, self._passed_over = self._no_handout(), []
            raise BadInput(f"{nothing} A handout holds a page’s pictures, and what is marked with Read aloud.")

    def _notebook_pages(self) -> Iterator[NotebookPage]:
        return (self.campaign.get(NotebookPage, id) for id in self._counting(self.order.ids))

    def _fillable(self, paper: AnyPaper, documents: Documents) -> Iterator[Page]:
        from panfire.gui.printing.fillable import Fillable

        order = self.order
        if order.kind == "sheets" and len(order.ids) > COUNT_LIMIT:
            raise BadInput(f"A fillable PDF holds at most {COUNT_LIMIT} sheets.")
        sheets = Fillable(self.campaign, paper, documents, self._press)
        everyone: Iterable[Character | None] = self._characters()
        if order.kind == "blank":
            everyone = self._counting([None] * order.count)
        elif order.kind == "pregens":
            everyone = self._ready_made()
        for number, character in enumerate(everyone, 1):
            yield from sheets.pages(number, character)

    def _ready_made(self) -> Iterator[Character]:
        return self._counting([one for one in ready_made(self.campaign, self.order).put if isinstance(one, Character)])

    def _documents(self, documents: Documents) -> Iterable[Document]:
        order = self.order
        match order.kind:
            case "blank":
                return (documents.blank() for _ in self._counting(range(order.count)))
            case "pregens":
                return map(documents.sheet, self._ready_made())
            case "encounter":
                return map(documents.tracking, self._counting(order.ids))
            case "table":
                return (table_document(self.campaign.get(RandomTable, id)) for id in self._counting(order.ids))
            case _:
                return map(documents.sheet, self._characters())

    def _characters(self) -> Iterator[Character]:
        return (self.campaign.get(Character, id) for id in self._counting(self.order.ids))

    def _counting(self, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items, 1):
            self.progress = done / len(items)
            yield item
