"""The NPCs that are selected in the library, and what can be done with them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from panfire.gui.pages.character_menu import companion_command, delete_characters, export, important_check, print_pages
from panfire.gui.pages.desk import Desk
from panfire.gui.pages.games import paper_for
from panfire.gui.pages.live.card_view import pin_button
from panfire.gui.pages.live.inline import Setting
from panfire.gui.pages.live.notes import notes_area
from panfire.gui.pages.live.view import LiveView
from panfire.gui.widgets import plain
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command, explain
from panfire.model.core import company, library
from panfire.model.core.character import MORALE_LIMIT, Character
from panfire.model.core.fight import COMBATANT_LIMIT, Encounter, Fight
from panfire.model.core.log import line, strong
from panfire.model.core.names import named
from panfire.model.core.packs import origin_of
from panfire.model.core.words import counted, listed
from panfire.model.text.parsing import parse

NAMES_SHOWN = 20
_NOTES_SHOWN = 1000  # characters
_NAMES_LENGTH = 300  # as much as fits without scrolling


class NpcDetails:
    def __init__(self, desk: Desk, show_npc: Callable[[str], None], show_encounter: Callable[[str], None]) -> None:
        self._desk = desk
        self._show_npc = show_npc
        self._show_encounter = show_encounter
        self._count = 1
        self._hidden = False
        self._typed_tags = ""

    def draw(self, ui: Box, npcs: Sequence[Character]) -> None:
        top = ui.row("title", gap=6)
        top.label(npcs[0].label if len(npcs) == 1 else counted(len(npcs), "NPC"), "title", stretch=1)
        if len(npcs) == 1:
            top.button("Open sheet", partial(self._desk.open_character, npcs[0].id))
            if thing := named(npcs[0]):
                pin_button(self._desk, top, thing, look="")
        top.menu("", self._commands(npcs), icon="ellipsis", name="More for these NPCs")
        body = ui.scroll_area(npcs[0].id, gap=8) if len(npcs) == 1 else ui.column("several")
        if len(npcs) == 1:
            if not npcs[0].numberless:
                self._draw_stats(body, npcs[0])
            if npcs[0].notes.strip():
                notes = body.keep("notes", lambda: LiveView(self._desk, "Their notes", tallest=160))
                notes.show_text(parse(npcs[0].notes[:_NOTES_SHOWN]), Setting())
            self._draw_fields(body, npcs[0])
            if origin := origin_of(self._desk.campaign, (npcs[0].kind, npcs[0].id)):
                body.note(origin.words)
        else:
            more = [f"{len(npcs) - NAMES_SHOWN:,} more"] * (len(npcs) > NAMES_SHOWN)
            names = listed([*(npc.label for npc in npcs[:NAMES_SHOWN]), *more])
            body.label(plain.opening(names, _NAMES_LENGTH), tone="dim", wrap=True)
            body.entry("Tag them all", partial(self._tag_all, npcs), "Tag them all, then press Enter")
        ui.rule()
        self._draw_sending(ui, npcs)

    def _commands(self, npcs: Sequence[Character]) -> list[Command | None]:
        desk, ids = self._desk, [npc.id for npc in npcs]
        return [
            Command("Print cards…", lambda: print_pages(desk, "cards", *ids)),
            Command("Export…", lambda: export(desk, *ids)),
            None,
            *([] if ids[1:] else [companion_command(desk, npcs[0])]),
            Command("Duplicate", partial(self._duplicate, npcs[0]), why_not="Select one NPC." if ids[1:] else ""),
            Command("Delete", lambda: delete_characters(desk, *npcs)),
        ]

    def _duplicate(self, npc: Character) -> None:
        if self._desk.commit(change := company.duplicate(npc)):
            self._show_npc(change.put[0].id)

    def _draw_stats(self, ui: Box, npc: Character) -> None:
        """The same stat block as the printed card has."""
        card = paper_for(self._desk.system.key).card(self._desk.campaign, npc)
        if card.subtitle:
            ui.note(card.subtitle)
        stats = ui.row("stats", gap=5)
        for stat in card.stats:
            well = stats.card(stretch=1, look="well", gap=0)
            well.arrangement.setContentsMargins(7, 5, 2, 4)
            well.label(stat.label, "small", "dim")
            well.label(stat.on_screen, "heading")
        gauge = self._desk.system.gauge(self._desk.campaign, npc)
        if npc.is_major and gauge.current < gauge.maximum:
            ui.note(f"{self._desk.system.gauge_name} now: {gauge.current} of {gauge.maximum}", "warning")
        for paragraph in card.lines:
            text = plain.with_numbers_tied(plain.opening(paragraph.text))
            ui.spans(line(strong(f"{paragraph.lead} " if paragraph.lead else ""), text))

    def _draw_fields(self, ui: Box, npc: Character) -> None:
        important_check(ui, self._desk, npc, "Important: fights in person, and keeps the harm")
        ui.label("GM notes", "small", "dim")
        notes_area(
            ui,
            self._desk,
            "GM notes",
            npc.gm_notes,
            lambda text: self._save(npc.id, "GM notes", gm_notes=text),
            "Never shown to players",
            2,
            stretch=1,
        )
        fields = ui.grid((0, 1))
        fields.label("Tags", "small", "dim")
        fields.text("Tags", self._tags_text(npc), partial(self._retag, npc.id), "With commas between")
        fields.label("Known as", "small", "dim")
        row = fields.row()
        row.text(
            "Known to the players as",
            npc.known_as,
            lambda text: self._save(npc.id, "name for the players", known_as=text),
            "What players call them",
        )
        row.label("Morale", "small", "dim")
        morale = row.number("Morale", npc.morale, lambda to: self._save(npc.id, "morale", morale=to), 0, MORALE_LIMIT)
        explain(morale, f"From 1 to {MORALE_LIMIT}, for a morale roll in a fight. With 0 there is none.")

    def _tags_text(self, npc: Character) -> str:
        """Tidying the tags while they are typed would eat each comma."""
        return self._typed_tags if library.tags_from(self._typed_tags) == npc.tags else ", ".join(npc.tags)

    def _retag(self, id: str, text: str) -> None:
        self._typed_tags = text
        self._save(id, "tags", tags=library.tags_from(text))

    def _save(self, id: str, what: str, **fields: Any) -> None:
        npc = self._desk.campaign.get(Character, id)
        self._desk.put(f"{npc.label}: {what}", npc.but(**fields), merge=f"{id} {what}")

    def _tag_all(self, npcs: Sequence[Character], tags: str) -> bool:
        return self._desk.put(f"Tag {counted(len(npcs), 'NPC')}", *library.tagged(library.stock(npcs), tags).put)

    def _draw_sending(self, ui: Box, npcs: Sequence[Character]) -> None:
        world = self._desk.campaign
        why_not = "" if all(npc.status == "active" for npc in npcs) else "Drafts and the retired cannot fight."
        row = ui.row("copies")
        row.label("Copies", tone="dim")
        alone = "An important NPC comes alone." if all(npc.is_major for npc in npcs) else ""
        count = partial(setattr, self, "_count")
        row.number("Copies", 1 if alone else self._count, count, 1, COMBATANT_LIMIT, why_not=alone)
        row.check("Hidden from players", self._hidden, partial(setattr, self, "_hidden"))
        row.space()
        saved = [Command(one.label, partial(self._enrol, npcs, one)) for one in library.encounters(world)]
        row = ui.row("send")
        new = Command("New encounter", lambda: self._enrol(npcs, library.new_encounter(world)))
        row.menu("Add to an encounter", [new, None, *saved], why_not=why_not, stretch=1)
        text = "Add to the fight" if world.one(Fight).running else "Start a fight"
        row.button(text, partial(self._send, npcs), "primary", icon="swords", why_not=why_not, stretch=1)

    def _enrol(self, npcs: Sequence[Character], encounter: Encounter) -> None:
        encounter = library.with_npcs(encounter, npcs, self._count, self._hidden)
        if self._desk.put(f"{encounter.label}: foes", encounter):
            self._count, self._hidden = 1, False
            self._show_encounter(encounter.id)

    def _send(self, npcs: Sequence[Character]) -> None:
        desk = self._desk
        if desk.commit(library.send_to_fight(desk.campaign, desk.system, npcs, self._count, self._hidden)):
            self._count, self._hidden = 1, False
            desk.show_page("Combat")
