"""What the import preview shows of one of Panfire's own files."""

from collections.abc import Sequence
from functools import partial

from panfire.gui.prep.import_draft import ImportDraft
from panfire.gui.prep.packs_words import draw_label, draw_told
from panfire.gui.widgets.box import Box
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.names import named
from panfire.model.core.records import Entity
from panfire.model.core.words import listed, sort_key
from panfire.model.exchange.packs import telling
from panfire.model.exchange.packs.arriving import PackArrival
from panfire.model.exchange.planning import Plan
from panfire.model.text.directory import Directory

NAMES_SHOWN = 40


def draw_export(ui: Box, campaign: Campaign, draft: ImportDraft, planned: Plan) -> None:
    page = ui.scroll_area()
    for at, arrival in enumerate(planned.packs):
        _draw_pack(page.card().column(at), campaign, draft, arrival)
    if planned.restores:
        page.note("This campaign is new, so it becomes the exported one: its name, options, fight and journal too.")
    for title, entities in (("New here", planned.added), ("Already here, and the same", planned.unchanged)):
        if names := [thing.label for thing in map(named, entities) if thing]:
            more = [f"{len(names) - NAMES_SHOWN:,} more"] if len(names) > NAMES_SHOWN else []
            page.card(title).label(listed(names[:NAMES_SHOWN] + more), wrap=True)
    if not planned.summary and not planned.packs:
        page.label("The campaign has all of this already.", tone="dim")
    page.space()


def _draw_pack(ui: Box, campaign: Campaign, draft: ImportDraft, arrival: PackArrival) -> None:
    done, here = arrival.done, campaign.links.directory
    draw_label(ui.column("label", gap=2), done.pack.label)
    ui.label(telling.headline(arrival), "strong", "warning" if arrival.is_older else "plain", wrap=True)
    if arrival.is_older:
        go_back = partial(_replace, draft, [done.pack.id])
        ui.check(f"Go back to version {done.pack.label.version}", not arrival.held_back, go_back, "Go back to it")
    if arrival.held_back:
        return
    if done.had is None:
        draw_told(ui, telling.contents(campaign.system, done.added))
    draw_told(ui, [line for line in telling.told(done) if done.had or line.heading != telling.ADDED])
    if yours := [*done.kept, *done.left_out, *done.overruled]:
        _draw_yours(ui.column("yours", gap=4), here, draft, yours, {entry.id for entry in done.overruled})


def _draw_yours(ui: Box, here: Directory, draft: ImportDraft, entries: Sequence[Entity], taken: set[str]) -> None:
    """In the order of the names that they have here, since a tick may change a name, and must not move it."""
    ui.rule()
    ui.label("Tick any that should be the pack’s after all", "small_strong", "dim")
    things = [thing for thing in map(named, entries) if thing]
    things.sort(key=lambda thing: (sort_key((here.get(*thing.key) or thing).name), thing.key))
    ticks = ui.flow(gap=12)
    for thing in things[:NAMES_SHOWN]:
        take = partial(_replace, draft, [thing.id])
        ticks.row(thing.key).check(thing.label, thing.id in taken, take, f"Take the pack’s {thing.label}")
    if len(things) > 1:
        ids = [thing.id for thing in things]
        ticks.check(f"All {len(ids):,}", taken.issuperset(ids), partial(_replace, draft, ids), "Take all the pack’s")


def _replace(draft: ImportDraft, ids: Sequence[str], on: bool) -> None:
    draft.decide(ids, "replace" if on else "skip")
