"""The ledger of standing spells, and the reminders that come from it."""

from functools import partial

from PySide6.QtCore import Qt

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.widgets.box import Box
from panfire.model.core.fight import on_stage
from panfire.model.core.names import unlinked
from panfire.model.core.tables import RandomTable
from panfire.model.core.words import counted
from panfire.model.core.world import World
from panfire.model.peril import backfires, content, ledger
from panfire.model.peril.character import PerilCharacter
from panfire.model.peril.magic import Cast, Fester
from panfire.model.peril.state import Casting

REMINDERS_SHOWN = 3
_ROWS_SHOWN = 12
_WHAT_STANDS = "Every casting is listed here, and holds its dice, until it is undone."
_NO_CASTER = "Nobody has magic dice. Give a character a class that casts."


def draw_casting(desk: Desk, box: Box, casting: Casting, narrow: bool = False) -> None:
    world = desk.campaign
    well = box.card(look="well", gap=5)
    row = well.row("casting", gap=6)
    words = row.column(stretch=1, gap=1)
    words.label(casting.label, "strong", wrap=True)
    caster = world.find(PerilCharacter, casting.caster)
    words.note(f"{caster.label if caster else casting.caster_name} · {ledger.terms(casting)}")
    due = ledger.is_due(world, casting)
    if due:
        words.note(f"Standing for {counted(ledger.age(world, casting), 'day')}: it works on its subject.", "warning")
    row = well.flow("buttons", gap=5) if narrow else row
    row.button(
        "Mishap or doom",
        lambda: desk.begin(Fester(casting=casting.id)),
        "small",
        name=f"Mishap or doom from {casting.label}",
    )
    if due:
        row.button(
            "Not yet", lambda: desk.commit(ledger.let_be(world, casting)), "small", name=f"Let {casting.label} be"
        )
    row.button(
        "It is undone",
        lambda: desk.commit(ledger.undo_casting(world, casting)),
        "small",
        name=f"{casting.label} is undone",
        hint="The spell ends, and its dice return.",
    )


def draw_reminders(desk: Desk, column: Box) -> None:
    due = ledger.due(desk.campaign)
    for casting in due[:REMINDERS_SHOWN]:
        draw_casting(desk, column, casting)
    if due[REMINDERS_SHOWN:]:
        column.note(f"The Magic page has {counted(len(due[REMINDERS_SHOWN:]), 'more reminder')}.", "warning")


def _casters(world: World) -> list[PerilCharacter]:
    return [one for one in on_stage(world, PerilCharacter) if one.magic_dice]


def _draw_risk(card: Box, table: RandomTable) -> None:
    """Mishaps or dooms."""
    card.label(table.name, "heading", wrap=True)
    rows = content.ordered_rows(table)
    grid = card.grid((0, 1), gap=10, row_gap=3)
    for one in rows[:_ROWS_SHOWN]:
        grid.label(one.faces, tone="dim").setAlignment(Qt.AlignmentFlag.AlignTop)
        grid.label(unlinked(one.result), wrap=True)
    if rows[_ROWS_SHOWN:]:
        card.note(f"And {counted(len(rows) - _ROWS_SHOWN, 'more row')}.")
    card.space()


class LedgerPage(Page):
    def __init__(self, desk: Desk) -> None:
        from panfire.gui.combat.spare_room import CharacterCards

        super().__init__(desk)
        self._cards = CharacterCards(desk)
        self._cards.setParent(self)
        self._cards.hide()

    def draw(self, ui: Box) -> None:
        world = self.campaign
        castings, casters = ledger.standing(world), _casters(world)
        row = ui.row("title")
        row.label("Magic", "title")
        pools = row.flow("pools", stretch=1)
        for caster in casters:
            pools.badge(f"{caster.label}: {ledger.free_dice(world, caster)} of {caster.magic_dice} magic dice free")
        row.button(
            "Cast a spell",
            lambda: self.desk.begin(Cast.opening(casters[0])),
            icon="sparkles",
            why_not="" if casters else _NO_CASTER,
        )
        knowing = [caster for caster in casters if caster.is_major and caster.spells]
        if not castings and not knowing:
            ui.empty("No spell is standing", _WHAT_STANDS if casters else _NO_CASTER)
            return
        body = ui.scroll_area()
        card = body.card("Standing spells", gap=6)
        for casting in castings:
            draw_casting(self.desk, card, casting)
        if not castings:
            card.note(f"No spell is standing. {_WHAT_STANDS}")
        for caster in knowing:
            self._draw_spells(body.column(caster.id).card(f"{caster.label}’s spells"), caster)
        for at, tables in enumerate(backfires.risked_by(world, casters)):
            row = body.row(("risks", at), gap=10)
            for table in tables:
                _draw_risk(row.card(stretch=1, gap=4), table)
        body.add(self._cards, 1)

    def _draw_spells(self, card: Box, caster: PerilCharacter) -> None:
        for at, spell in enumerate(caster.spells):
            card.rule()
            row = card.row(at)
            words = row.column(stretch=1, gap=1)
            words.label(spell.name, "strong", wrap=True)
            if spell.note:
                words.label(unlinked(spell.note), wrap=True)
            if terms := " · ".join(filter(None, (spell.terms, spell.undoing and f"Undone by {spell.undoing}"))):
                words.note(terms)
            cast = partial(self.desk.begin, Cast(who=caster.id, spell=spell.name))
            row.button("Cast", cast, "small", name=f"{caster.label} casts {spell.name}")
