"""The one renderer: the blocks of live text as the HTML that Qt lays out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from html import escape
from itertools import chain

from PySide6.QtGui import QFontMetrics, QTextDocument

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.live import acts, holdings, illustrations, pills
from panfire.gui.pages.live.cards import card_of
from panfire.gui.pages.live.inline import APART, Inline, Setting, Spot, ink, styled
from panfire.gui.widgets import theme
from panfire.gui.widgets.fonts import HEADING
from panfire.model.core.notebook import NamedPicture, Showing
from panfire.model.text import tree
from panfire.model.text.pages import keyed_rooms
from panfire.model.text.tree import Block, Link, Run

_HEADING_SIZES = (1.6, 1.3, 1.15, 1.05, 1, 1)  # times the text's
_ROOM_FOR_TWO = 560  # the width from which text stands beside a picture
_PICTURES_SHARE = 0.46  # of that width
_GUTTER = 16


class Markup(Inline):
    """One rendering."""

    def __init__(self, desk: Desk, setting: Setting, width: int, ratio: float) -> None:
        super().__init__(desk, setting, ratio)
        self.anchors: set[str] = set()  # of the headings so far
        self.fits_width = False  # it holds a picture or a wide table, and must be made again for another width
        self._width = width
        self._embedded = False
        self._keys_rooms = True  # a numbered list's items are rooms, unless it is itself in a part of the page
        self._gap = theme.px(setting.size * 0.55)

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "".join(map(self._block, blocks))

    def flow(self, blocks: Iterable[Block]) -> Iterator[str]:
        """A whole text, a block at a time. Where there is room, what follows a picture stands beside it."""
        rest, ahead = iter(blocks), list[Block]()
        while (block := ahead.pop() if ahead else next(rest, None)) is not None:
            found = self._picture_in(block) if self._width >= theme.px(_ROOM_FOR_TWO) else None
            if found is None:
                yield self._block(block)
                continue
            before, picture, after = found
            yield self._line(before)
            html, ahead = self._beside(picture, chain([tree.Paragraph(after)], rest))
            yield html

    def _picture_in(self, block: Block) -> tuple[tree.Runs, NamedPicture, tree.Runs] | None:
        """A paragraph's first picture, between the runs on either side of it."""
        runs = block.runs if isinstance(block, tree.Paragraph) else ()
        for at, run in enumerate(runs):
            if isinstance(run, Link) and run.embeds and (picture := self._picture_meant(run)):
                return runs[:at], picture, runs[at + 1 :]
        return None

    def _beside(self, picture: NamedPicture, blocks: Iterator[Block]) -> tuple[str, list[Block]]:
        """Takes blocks until they are as tall as the picture. Gives also the next picture's, if that came first.

        They share a table with it, since Qt would drop a list or a passage below a floating picture.
        """
        whole, gutter = self._width, theme.px(_GUTTER)
        size = illustrations.size_in(self._desk.campaign, picture, int(whole * _PICTURES_SHARE))
        column = max(size.width(), theme.px(170))
        self._width = whole - column - gutter
        left, height, ahead = "", 0.0, []
        for block in blocks:
            if self._picture_in(block):
                ahead.append(block)
                break
            html = self._block(block)
            left, height = left + html, height + self._height_of(html)
            if height >= size.height() and not isinstance(block, tree.Heading):
                break
        self._width = whole
        if not left:
            return self._picture(picture, whole), ahead
        right = self._picture(picture, column)
        cells = f'<td style="padding-right:{gutter}px">{left}</td><td width={column}>{right}</td>'
        return f'<table cellspacing=0 cellpadding=0 width="100%"><tr>{cells}</tr></table>', ahead

    def _height_of(self, html: str) -> float:
        document = QTextDocument()
        document.setDocumentMargin(0)
        document.setDefaultFont(self._setting.font)
        document.setHtml(html)
        document.setTextWidth(self._width)
        return document.size().height() + self._gap if html else 0

    def _mark(self, anchor: str) -> str:
        self.anchors.add(anchor)
        return f'<a name="{anchor}">{APART}</a>'

    def _paragraph(self, html: str, spacing: float = 1.5) -> str:
        height = f"line-height:{theme.px(self._setting.size * spacing)}px; -qt-line-height-type:minimum"
        return f'<p style="margin:0 0 {self._gap}px 0; {height}">{html}</p>'

    def _block(self, block: Block) -> str:
        match block:
            case tree.Paragraph(runs):
                return self._line(runs)
            case tree.Heading():
                if not self._embedded:
                    self._under, self._keys_rooms = block.title, block.level == 1
                size = theme.px(self._setting.size * _HEADING_SIZES[block.level - 1])
                font = f"font-family:'{HEADING}'; font-size:{size}px; font-weight:600"
                mark = "" if self._embedded else self._mark(f"line-{block.line}")
                margins = f"margin:{2 * self._gap}px 0 {self._gap // 2}px 0"
                return f'<p style="{margins}; {font}">{mark}{self.runs(block.runs)}</p>'
            case tree.Listing():
                return self._listing(block)
            case tree.Quote():
                return self._quote(block)
            case tree.Grid():
                return self._grid(block)
            case tree.Code(text):
                return self._panel(f'<div style="white-space:pre-wrap; font-family:monospace">{escape(text)}</div>')
            case tree.Dangers() if self._desk.system.has_dangers:
                return self._dangers(block)
            case tree.Dangers():
                return self._line(block.runs)
        return f'<hr style="background-color:{ink("line")}">'

    def _line(self, runs: Sequence[Run]) -> str:
        """A picture or a card breaks its paragraph, and stands by itself."""
        parts, waiting = [], []
        for run in (*runs, None):
            embedded = self._embed(run) if isinstance(run, Link) and run.embeds else ""
            if run is not None and not embedded:
                waiting.append(self._run(run))
                continue
            if run is None:
                waiting.append(self.treasure(runs, self._setting.is_result))
            if words := "".join(waiting).removeprefix("<br>").removesuffix("<br>").strip():
                parts.append(self._paragraph(words))
            parts.append(embedded)
            waiting = []
        return "".join(parts)

    def _listing(self, listing: tree.Listing) -> str:
        rows, gap = [], self._gap
        self._gap = gap // 3
        under, rooms = self._under, keyed_rooms([listing]) if self._keys_rooms and not self._embedded else []
        keys_rooms, self._keys_rooms = self._keys_rooms, False
        for at, item in enumerate(listing.items):
            mark = "•" if listing.start is None else f"{listing.start + at}."
            mark = mark if item.ticked is None else self._box(item)
            if listing.start is not None and not self._embedded:
                mark = self._mark(f"line-{item.line}") + mark
            self._under = rooms[at].title if rooms else under
            dim = f' style="color:{ink("dim")}"' if item.ticked else ""
            cells = f'<td align="right" style="white-space:nowrap; padding-right:7px">{self._paragraph(mark)}</td>'
            rows.append(f'<tr>{cells}<td width="100%"{dim}>{self.blocks(item.blocks)}</td></tr>')
        self._gap, self._under, self._keys_rooms = gap, under, keys_rooms
        return f'<table cellspacing=0 cellpadding=0 width="100%" style="margin:0 0 {gap}px 3px">{"".join(rows)}</table>'

    def _box(self, item: tree.Item) -> str:
        words, tick = tree.plain_text(item.blocks[:1])[:80], None if self._embedded else self._setting.tick
        label = f"Untick {words}" if item.ticked else f"Tick {words}"
        spot = Spot(label, partial(tick, item.line, not item.ticked)) if tick else None
        return self._anchor(spot, self._image(f"box {item.ticked}", pills.box(bool(item.ticked), self._ratio), label))

    def _quote(self, quote: tree.Quote) -> str:
        inside = self.blocks(quote.blocks)
        if not quote.read_aloud or self._desk.solo:
            return self._panel(inside, edge="line")
        words = tree.read_out(quote)
        showing = acts.is_showing(self._desk, words)
        button = self._show_button(words[:60], showing, partial(acts.show_words, self._desk, "" if showing else words))
        passage = f'<div style="font-style:italic">{inside}</div>'
        if is_narrow(self._width):
            return self._panel(passage + self._paragraph(button), edge="accent")
        return self._panel(passage, edge="accent", aside=button)

    def _panel(self, html: str, edge: str = "background", aside: str = "") -> str:
        ground = f'bgcolor="{ink("background")}"'
        padding = f"padding:{self._gap - 2}px 10px {self._gap + 1}px 10px"
        cells = f'<td width=3 bgcolor="{ink(edge)}"></td><td {ground} style="{padding}">{html}</td>'
        if aside:
            cells += (
                f'<td width={theme.px(104)} {ground} align="right" valign="middle" style="padding:6px">{aside}</td>'
            )
        margins = f"margin:{self._gap // 2}px 0 {self._gap + 2}px 0"
        return f'<table cellspacing=0 cellpadding=0 width="100%" style="{margins}"><tr>{cells}</tr></table>'

    def _fits(self, grid: tree.Grid) -> bool:
        """Whether each column has room for its longest word, and some to spare: Qt does not share it out exactly."""
        metrics = QFontMetrics(self._setting.font)
        columns = (" ".join(map(tree.plain, cells)).split() for cells in zip(*grid.rows, strict=False))
        longest = (max(words, key=len, default="") for words in columns)
        return sum(metrics.horizontalAdvance(word) + theme.px(16) for word in longest) <= self._width * 0.85

    def _stacked(self, grid: tree.Grid) -> str:
        """A paragraph for each row, with each cell after its column's title."""
        titles, paragraphs = [styled(tree.plain(cell), "d") for cell in grid.rows[0]], []
        for row in grid.rows[1:]:
            cells = (f"{title} {self.runs(cell)}" for title, cell in zip(titles[1:], row[1:], strict=False) if cell)
            paragraphs.append(self._paragraph(" · ".join([f"{titles[0]} <b>{self.runs(row[0])}</b>", *cells])))
        return "".join(paragraphs)

    def _grid(self, grid: tree.Grid) -> str:
        if len(grid.aligns) > 2 and len(grid.rows) > 1:
            self.fits_width = True
            if not self._fits(grid):
                return self._stacked(grid)
        rows, first_spot = [], len(self.spots)
        for at, row in enumerate(grid.rows):
            look = f'bgcolor="{ink("background")}" style="font-weight:600"' if at == 0 else ""
            cells = (
                f'<td align="{align}" {look}>{self.runs(cell)}</td>'
                for cell, align in zip(row, grid.aligns, strict=False)
            )
            rows.append(f"<tr>{''.join(cells)}</tr>")
        if [type(run) for run in grid.rows[0][0]] == [tree.Dice] and grid.rows[1:]:
            roll = partial(holdings.roll_grid, self._desk, grid, self._under, tree.plain(grid.rows[0][0]))
            self.spots[first_spot] = self.spots[first_spot]._replace(run=roll)
        frame = f"border-collapse:collapse; border-color:{ink('line')}; border-style:solid; margin-bottom:{self._gap}px"
        return f'<table border=1 cellspacing=0 cellpadding=5 style="{frame}">{"".join(rows)}</table>'

    def _dangers(self, block: tree.Dangers) -> str:
        named = [self.pill(one.name, None, "text", "eye-off" if one.secret else "") for one in block.dangers]
        label = f"Set the scene: {', '.join(danger.name for danger in block.dangers)}"
        button = self.pill("Set the scene", Spot(label, partial(acts.set_scene, self._desk, block.dangers)))
        return self._paragraph(" ".join(["<b>Dangers:</b>", *named, button]), 1.85)  # so that no pills touch

    def _embed(self, link: Link) -> str:
        """Empty if it must stay a link: it means no one thing, or is itself inside a card."""
        things = self._meant(link)
        if len(things) != 1:
            return ""
        thing = things[0]
        if picture := self._picture_meant(link):
            return self._picture(picture, self._width)
        card = None if self._embedded else card_of(self._desk, thing, link.heading)
        if card is None:
            return ""
        self.shown.add(thing.key)
        outer, self._embedded = self._setting, True
        self._setting = outer._replace(owner=thing)
        title = self._paragraph(self._link(Link("", card.title, link.heading, style="b", thing=thing)))
        inside = title + self.blocks(card.blocks)
        self._setting, self._embedded = outer, False
        return self._panel(inside, edge="line")

    def _picture_meant(self, link: Link) -> NamedPicture | None:
        things = self._meant(link)
        if len(things) == 1 and things[0].kind == NamedPicture.kind:
            return self._desk.campaign.find(NamedPicture, things[0].id)
        return None

    def _picture(self, picture: NamedPicture, width: int) -> str:
        self.shown.add((picture.kind, picture.id))
        self.fits_width = True
        desk = self._desk
        size = illustrations.size_in(desk.campaign, picture, width)
        name = f"picture:{abs(hash((picture, size.width())))}"  # so the same HTML always shows the same thing
        if size.isEmpty():
            return self._paragraph(styled(f"The picture “{picture.label}” cannot be read.", "d"))
        self.images[name] = partial(illustrations.drawn, desk.campaign, picture, size, self._ratio)
        open_it = partial(desk.open, picture.kind, picture.id)
        spot = Spot(f"Open {picture.label}", open_it, run_at=partial(illustrations.clicked, desk, picture, size))
        html = self._anchor(spot, f'<img src="{name}" width={size.width()} height={size.height()}>')
        if desk.solo:
            return self._paragraph(html)
        showing = desk.campaign.one(Showing).named_picture == picture.id
        parts = [
            self._show_button(picture.label, showing, partial(acts.show_picture, desk, "" if showing else picture.id))
        ]
        if picture.fogged:
            parts += [self.pill("Reveal…", Spot(f"Reveal more of {picture.label}", open_it), "text")]
            caption = styled("Players see the bright part".replace(" ", "\N{NO-BREAK SPACE}"), "d")
            parts += [f'<span style="font-size:{theme.px(11)}px">{caption}</span>']
        return f'<p style="margin:{self._gap // 2}px 0 3px 0">{html}</p>{self._paragraph(" ".join(parts))}'

    def _show_button(self, what: str, showing: bool, run: Callable[[], object]) -> str:
        self.shown.add(acts.SHOWING)
        if showing:
            return self.pill("Showing", Spot(f"Take down: {what}", run), "accent", "monitor")
        return self.pill("Show", Spot(f"Show: {what}", run), "text", "monitor")


def is_narrow(width: int) -> bool:
    """Whether a button beside a passage would leave it a few words to the line."""
    return width < theme.px(380)
