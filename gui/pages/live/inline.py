"""The words within a line as HTML: links, dice and buttons, with a spot for each thing that can be clicked."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from pathlib import PurePosixPath
from typing import NamedTuple

from PySide6.QtGui import QFont, QPixmap

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.live import acts, holdings, pills
from panfire.gui.widgets import theme
from panfire.model.core.goods.money import Currency
from panfire.model.core.goods.treasure import described, gear_called, treasure_in
from panfire.model.core.names import RULES, Named, name_key
from panfire.model.core.notebook import NotebookPage
from panfire.model.core.records import ONLY
from panfire.model.core.tables import RandomTable
from panfire.model.text.tree import Dice, Link, Run, WebLink, Words, with_links

_TAGS = {"b": "b", "i": "i", "s": "s", "c": "code"}
APART = "&#8288;"  # Qt would paint a background on under the space that follows it


class Spot(NamedTuple):
    label: str  # what it does, for a screen reader: "Roll 2d6"
    run: Callable[[], object]
    thing: Named | None = None  # whose card to show under the pointer
    heading: str = ""
    # For a picture, in place of `run`: told how far across and down it was clicked, from 0 to 1.
    run_at: Callable[[float, float], object] | None = None


class Setting(NamedTuple):
    """Where a text stands."""

    owner: Named | None = None  # the page, or other thing, that it belongs to
    tick: Callable[[int, bool], object] | None = None  # edits the box on a line; without it, boxes only show
    size: int = 13
    is_past: bool = False  # it tells what happened, so its treasure has been given already
    is_result: bool = False  # of a table, where a thing's bare name is treasure

    @property
    def font(self) -> QFont:
        font = theme.font()
        font.setPixelSize(theme.px(self.size))
        return font


class Inline:
    """In the HTML, a spot's address is its index, and an image's is its key in `images`."""

    def __init__(self, desk: Desk, setting: Setting, ratio: float) -> None:
        self.spots: list[Spot] = []
        self.images: dict[str, Callable[[], QPixmap]] = {}
        self.shown: set[tuple[str, str]] = set()  # the things whose contents stand in it
        self._desk = desk
        self._directory = desk.campaign.links.directory
        self._setting = setting
        self._ratio = ratio
        self._under = ""  # the latest heading

    def runs(self, runs: Sequence[Run]) -> str:
        return "".join(map(self._run, runs))

    def pill(self, text: str, spot: Spot | None = None, tone: str = "accent", icon: str = "") -> str:
        return self._anchor(spot, self._image(f"{text} {tone} {icon}", pills.pill(text, tone, icon, self._ratio), text))

    def treasure(self, runs: Sequence[Run], is_result: bool = False) -> str:
        """The buttons that hand out what a line holds, if it holds anything."""
        desk, owner = self._desk, self._setting.owner
        if desk.solo or self._setting.is_past or (owner and owner.kind == RULES):
            return ""
        self.shown.add((Currency.kind, ONLY))
        if not (finds := treasure_in(desk.campaign, desk.system.kit, with_links(runs), is_result)):
            return ""
        what = described(finds)
        give = self.pill("Give to…", Spot(f"Give {what} to…", partial(acts.offer_treasure, desk, finds)))
        stash = Spot(f"Put {what} in the stash", partial(acts.stash_treasure, desk, finds))
        return f" {give}&nbsp;{self.pill('To the stash', stash, 'text')}"

    def _image(self, key: str, pixmap: QPixmap, words: str) -> str:
        name, size = f"image:{abs(hash(key))}", pixmap.deviceIndependentSize().toSize()
        self.images[name] = lambda: pixmap
        return f'<img src="{name}" width={size.width()} height={size.height()} alt="{escape(words)}" align="middle">'

    def _anchor(self, spot: Spot | None, html: str, style: str = "") -> str:
        if spot is None:
            return html
        self.spots.append(spot)
        return f'<a href="spot:{len(self.spots) - 1}" style="text-decoration:none; {style}">{html}</a>'

    def _run(self, run: Run) -> str:
        match run:
            case Words(text, style):
                return styled(text, style)
            case Dice():
                spot = Spot(f"Roll {run.text}", partial(acts.roll_dice, self._desk, run.expression))
                look = f"background-color:{ink('sunken')}; color:{ink('text')}; font-weight:600"
                return self._anchor(spot, f"&nbsp;{escape(run.text).replace(' ', '&nbsp;')}&nbsp;", look) + APART
            case WebLink(address, text, style):
                spot = Spot(f"Open {address} in the browser", partial(acts.open_outside, address))
                return self._anchor(spot, f"<u>{styled(text, style)}</u>&#8239;↗", f"color:{ink('accent')}")
        return self._link(run)

    def _meant(self, link: Link) -> list[Named]:
        owner = link.thing or self._setting.owner
        things = self._directory.find(link.name) if link.name else [owner] if owner else []
        if [thing.noun for thing in things] == ["page", "table"] and self._came_of(*things):
            # Another page means the note, as it did in the vault. Anything else means the table.
            is_note = link.rolls or link.heading or (owner and owner.noun == "page" and owner.key != things[0].key)
            return things[:1] if is_note else things[1:]
        return things

    def _came_of(self, page: Named, table: Named) -> bool:
        """Whether the table was imported from the note that the page keeps."""
        source = self._desk.campaign.get(RandomTable, table.id).source
        return name_key(PurePosixPath(source).stem.replace("_", " ")) == name_key(page.name.replace("_", " "))

    def _link(self, link: Link) -> str:
        desk, things, words = self._desk, self._meant(link), styled(link.text, link.style)
        if link.rolls and (pages := [thing for thing in things if thing.kind == NotebookPage.kind]):
            return self._roller(Spot(f"Roll on {link.text}", partial(holdings.roll_call, desk, pages, link)), words)
        if not things and (gear := gear_called(desk.campaign, desk.system.kit, link.name)):
            spot = Spot(f"Give {gear.text} to…", partial(acts.offer_treasure, desk, [gear]))
            return self._anchor(spot, f"<u>{words}</u>", _linked())
        if not things:
            spot = Spot(f"Make {link.name}", partial(acts.offer_to_make, desk, link.name, self._setting.owner))
            return self._anchor(spot if link.name else None, f"<u>{words}</u>", f"color:{ink('dim')}")
        follow = partial(acts.follow, desk, things, link.heading)
        only = things[0] if len(things) == 1 else None
        if only and only.noun == "table":
            html = self._roller(Spot(f"Roll on {only.label}", follow, only), words)
        else:
            label = f"Open {only.label}" if only else f"Choose which {link.name}"
            html = self._anchor(Spot(label, follow, only, link.heading), f"<u>{words}</u>", _linked())
        if link.how_many and not desk.solo and (npcs := self._directory.find(link.name, ("NPC",))):
            fight = partial(acts.fight, desk, npcs, link.how_many, self._setting.owner, self._under)
            spot = Spot(f"Fight {link.how_many} {link.text}", fight)
            html += f"&nbsp;{self.pill('Fight', spot, icon='swords')}"
        return html

    def _roller(self, spot: Spot, words: str) -> str:
        icon = self._image("dice", pills.icon("dices", self._ratio), "")
        return self._anchor(spot, f"{icon}&#8239;<u>{words}</u>", _linked())


def ink(tone: str) -> str:
    return theme.colour(tone).name()


def _linked() -> str:
    return f"color:{ink('accent')}"


def styled(text: str, style: str) -> str:
    html = escape(text).replace("\n", "<br>").replace("  ", " &nbsp;")
    for letter in style:
        html = (
            f'<span style="color:{ink("dim")}">{html}</span>'
            if letter == "d"
            else f"<{_TAGS[letter]}>{html}</{_TAGS[letter]}>"
        )
    return html
