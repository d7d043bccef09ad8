"""Starting a campaign from the window, and asking for its setting."""

from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING

from panfire.model.core.packs import InstalledPack
from panfire.model.core.records import clipped
from panfire.model.core.world import Chronicle
from panfire.model.systems import system_for

if TYPE_CHECKING:
    from panfire.gui.pages.desk import Desk
    from panfire.gui.shell.files import Files
    from panfire.gui.widgets.box import Box
    from panfire.model.exchange.packs.listing import Listed

_COLUMNS = 4
_NAME_LIMIT = 20
_ABOUT_LIMIT = 110


def start(files: "Files", system: str) -> None:
    from panfire.model.campaign.campaign import Campaign

    if path := files.ask_path(f"New {system_for(system).short_title} campaign", "Untitled campaign"):
        files.show(lambda: Campaign.create(path, system))


def draw_settings(desk: "Desk", ui: "Box") -> None:
    """Asked above the empty party, where it stands in nobody's way: one click answers it, and so does going on."""
    if desk.solo or desk.campaign.read_only or desk.campaign.one(Chronicle).session:
        return
    from panfire.model.exchange.packs.listing import listing

    lines = [line for line in listing(desk.campaign) if line.offer and (line.installed or not line.recipe)]
    if not lines:
        return
    card = ui.card(gap=6)
    head = card.row("head")
    head.label("Choose a setting", "heading")
    head.note("It brings foes, gear and tables, which characters are then made from.", stretch=1)
    head.button("All packs", partial(desk.open, InstalledPack.kind, ""), "quiet")
    grid = card.grid([1] * min(max(len(lines), 2), _COLUMNS), gap=14, row_gap=8)
    for line in lines[: 2 * _COLUMNS]:
        _draw_setting(desk, grid.column(line.id, gap=4), line)


def _draw_setting(desk: "Desk", tile: "Box", line: "Listed") -> None:
    """The button stays as large, and where it is, once the pack is in, so that a second click does nothing."""
    name = line.label.name
    shown = clipped(name, _NAME_LIMIT)
    tile.button(
        shown,
        partial(_add, desk, line),
        "primary" if line.installed else "",
        icon="check" if line.installed else "plus",
        name=f"Setting: {name}, added" if line.installed else f"Setting: {name}",
        id=f"setting-{line.id}",
    )
    below = tile.row("about", gap=2)
    about = shorten(line.label.about, _ABOUT_LIMIT, placeholder="…")
    below.note(about or f"Version {line.label.version}", stretch=1)
    if line.installed:
        below.button("", partial(_remove, desk, line.installed), "quiet", icon="x", name=f"Take out {name}")
    tile.space()


def _add(desk: "Desk", line: "Listed") -> None:
    from panfire.model.exchange.packs.arriving import adding

    if line.offer and not line.installed:
        desk.commit(adding(desk.campaign, line.offer.read(desk.system))[0])


def _remove(desk: "Desk", pack: InstalledPack) -> None:
    from panfire.model.campaign.packs.removing import remove

    desk.commit(remove(desk.campaign, desk.system, pack)[0])
