"""Saved encounters: the list, the one being edited, and the NPCs to add to it."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QSizePolicy

from panfire.gui.pages.character_menu import print_pages
from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live.card_view import pin_button
from panfire.gui.pages.live.notes import notes_area
from panfire.gui.prep.namesakes import warn_of_namesakes
from panfire.gui.prep.npc_list import NpcList
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.gui.widgets.list_model import ListModel
from panfire.gui.widgets.rows import Caption, RowList
from panfire.model.core import library
from panfire.model.core.allegiance import SIDES
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.dangers import dangers_typed
from panfire.model.core.fight import COMBATANT_LIMIT, Allegiance, Danger, Encounter, Fight, Group
from panfire.model.core.names import named
from panfire.model.core.records import replaced, without

_SIDES: tuple[Allegiance, ...] = ("foe", "ally", "neutral")


def save(desk: Desk, id: str, what: str, merge: bool = False, **fields: Any) -> bool:
    encounter = desk.campaign.get(Encounter, id).but(**fields)
    return desk.put(f"{encounter.label}: {what}", encounter, merge=f"{id} {what}" * merge)


def _group_name(group: Group, npc: Character) -> str:
    """Tells the controls of two groups of one NPC apart."""
    words = ("hidden" if group.hidden else "", "" if group.side == "foe" else group.side, npc.label)
    return " ".join(filter(None, words))


def draw_count(desk: Desk, row: Box, encounter: Encounter, at: int, npc: Character) -> None:
    """The size of one of an encounter's groups."""
    group = encounter.groups[at]

    def resize(count: int) -> None:
        groups = replaced(encounter.groups, at, group.but(count=count))
        save(desk, encounter.id, f"number of {npc.label}", True, groups=groups)

    name = f"How many {_group_name(group, npc)}"
    alone = "An important NPC comes alone." if npc.is_major else ""
    row.number(name, 1 if alone else group.count, resize, 1, COMBATANT_LIMIT, why_not=alone)


def start(desk: Desk, id: str) -> None:
    if desk.commit(library.start(desk.campaign, desk.system, desk.campaign.get(Encounter, id))):
        desk.show_page("Combat")


def draw_start(desk: Desk, row: Box, encounter: Encounter) -> None:
    running = desk.campaign.one(Fight).running
    if encounter.groups or library.why_not_start(encounter):
        text = "Join the fight" if running else "Start the fight"
        hint = "A fight is running: these foes join it." if running else "The party against these foes"
    else:
        text = "Add to the fight" if running else "Start the encounter"
        hint = "Its notes come into view on the Combat page."
    row.button(
        text,
        partial(start, desk, encounter.id),
        "primary",
        icon="swords",
        hint=hint,
        why_not=library.why_not_start(encounter),
    )


class Encounters(DeskForm):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.current = ""
        self.model = ListModel[Encounter](lambda encounter: encounter.id, lambda encounter: encounter.label)
        self.view = RowList("Saved encounters", self.model, self._caption)
        self.view.picked.connect(lambda encounter: self.select(encounter.id))
        self.foes = NpcList(desk, "foes", ready_only=True)
        self.foes.view.clicked.connect(self._add_foe)
        self.foes.view.doubleClicked.connect(self._add_foe)
        self.foes.search.returnPressed.connect(lambda: self._add_foe(self.foes.model.index(0)))
        self.foes.view.entered_row.connect(self._add_foe)
        for widget in (self.view, self.foes):
            widget.setParent(self)
            widget.hide()

    def select(self, id: str) -> None:
        self.current = id
        self.refresh()

    def make(self, like: Encounter | None = None) -> None:
        encounter = library.new_encounter(self.campaign, like)
        if self.desk.put("New encounter", encounter):
            self.select(encounter.id)
            # The first one is made by the page, before this form is on show.
            self.focus("encounter-name", select=True)

    def draw(self, ui: Box) -> None:
        encounter = self._list()
        if encounter is None:
            buttons = ui.empty(
                "No encounters yet", "Line up foes now, see how the fight should go, and start it in one click."
            )
            buttons.button("Make an encounter", self.make, "primary")
            return
        body = ui.row(stretch=1, gap=10)
        side = body.column("list")
        self.size_list(side, 190)
        self.view.add_to(side)
        self._draw_encounter(body.card("", 9).column(encounter.id, stretch=1), encounter)
        picker = body.column("foes", stretch=5, gap=4)
        picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        picker.label("Add foes", "heading")
        if self.campaign.characters(roles=("npc",), statuses=("active",), limit=1):
            picker.note("Each click adds one.")
            picker.add(self.foes, 1)
        else:
            picker.note("The library has no NPCs yet. Add some under NPCs.")
            picker.space()

    def _list(self) -> Encounter | None:
        """Brings the list up to date, and gives the encounter to show."""
        encounters = library.encounters(self.campaign)
        shown = next((one for one in encounters if one.id == self.current), encounters[0] if encounters else None)
        self.current = shown.id if shown else ""
        self.view.show_rows(encounters, self.current)
        self.view.viewport().update()  # a caption also names NPCs, who may have changed
        return shown

    def _caption(self, encounter: Encounter) -> Caption:
        return Caption(encounter.label, library.line_up(self.campaign, encounter))

    def _draw_encounter(self, ui: Box, encounter: Encounter) -> None:
        desk, id = self.desk, encounter.id
        top = ui.row("title", gap=6)
        top.text(
            "Encounter's name",
            encounter.name,
            lambda name: save(desk, id, "name", True, name=name),
            "Name",
            title=True,
            id="encounter-name",
        )
        if thing := named(encounter):
            pin_button(desk, top, thing, look="")
            warn_of_namesakes(ui, self.campaign, thing)
        delete = Change(f"Delete {encounter.label}", delete=((encounter.kind, id),))
        commands = [
            Command("Print a tracking sheet…", partial(print_pages, desk, "encounter", id)),
            None,
            Command("Duplicate", partial(self.make, encounter)),
            Command("Delete", partial(desk.commit, delete)),
        ]
        top.menu("", commands, icon="ellipsis", name="More for this encounter")
        body = ui.scroll_area(gap=8)
        self._draw_groups(body, encounter)
        if desk.system.has_dangers:
            self._draw_dangers(body, encounter)
        body.label("Notes", "small", "dim")
        hint = "The ground, what they want, when they run"
        notes_area(
            body,
            desk,
            "Encounter's notes",
            encounter.notes,
            lambda text: save(desk, id, "notes", True, notes=text),
            hint,
            stretch=1,
        )
        buttons = ui.row("buttons")
        any_foe = any(group.side == "foe" for group in encounter.groups)
        why_not = "" if any_foe else "With no foes, there is no fight to forecast."
        buttons.button("Forecast", self._forecast, icon="dices", hint="Play it thousands of times", why_not=why_not)
        buttons.space()
        draw_start(desk, buttons, encounter)

    def _draw_groups(self, ui: Box, encounter: Encounter) -> None:
        groups, change = encounter.groups, partial(save, self.desk, encounter.id, "foes")
        if not groups:
            rest = "dangers and notes" if self.desk.system.has_dangers else "notes"
            advice = f"No foes yet. Click some in the list on the right, or run it on {rest} alone."
            ui.label(advice, tone="dim", wrap=True)
        for at, group in enumerate(groups):
            if (npc := self.campaign.find(Character, group.npc)) is None:
                continue
            both = ui.column(("group", at), gap=2)
            row = both.row(gap=6)
            draw_count(self.desk, row, encounter, at, npc)
            row.label(npc.label, "strong", stretch=1)
            sides = [
                Command(SIDES[side], partial(self._revise, at, side=side), checked=side == group.side)
                for side in _SIDES
            ]
            shown = SIDES[group.side]
            row.menu(f"{shown} ▾", sides, "chip", name=f"Side of {npc.label}", hint=shown)
            hint = "Reinforcements: in the turn order, and out of the player view"
            hide = partial(self._hide, at)
            row.chip("Hidden", group.hidden, hide, name=f"Hide {npc.label}", hint=hint)
            row.button("", partial(change, groups=without(groups, at)), "quiet", icon="x", name=f"Remove {npc.label}")
            # Under the controls, so that its wrapping never moves them.
            under = both.row("under")
            under.note(library.summary(self.desk.system, npc), stretch=1)
            alias = partial(self._set_alias, npc.id)
            field = under.text(f"{npc.label} is known to the players as", npc.known_as, alias, "Known as", stretch=0)
            field.setFixedWidth(theme.px(120))

    def _set_alias(self, id: str, name: str) -> None:
        npc = self.campaign.get(Character, id)
        self.desk.put(f"{npc.label}: name for the players", npc.but(known_as=name), merge=f"{id} known as")

    def _draw_dangers(self, ui: Box, encounter: Encounter) -> None:
        dangers, change = encounter.dangers, partial(save, self.desk, encounter.id, "dangers")
        ui.label("Dangers", "small", "dim")
        for at, danger in enumerate(dangers):
            row = ui.row(("danger", at), gap=6)
            row.label(danger.name, stretch=1)
            row.chip("Secret", danger.secret, partial(self._keep_secret, at), name=f"Keep {danger.name} secret")
            remove = partial(change, dangers=without(dangers, at))
            row.button("", remove, "quiet", icon="x", name=f"Remove {danger.name}")
        ui.entry("Add a danger", lambda line: change(dangers=(*dangers, *_dangers_in(line))))

    def _hide(self, at: int, hidden: bool) -> None:
        self._revise(at, hidden=hidden)

    def _revise(self, at: int, **fields: Any) -> None:
        groups = self.campaign.get(Encounter, self.current).groups
        save(self.desk, self.current, "foes", groups=replaced(groups, at, groups[at].but(**fields)))

    def _keep_secret(self, at: int, secret: bool) -> None:
        dangers = self.campaign.get(Encounter, self.current).dangers
        save(self.desk, self.current, "dangers", dangers=replaced(dangers, at, dangers[at].but(secret=secret)))

    def _add_foe(self, index: QModelIndex) -> None:
        if row := self.foes.model.at(index):
            self.attempt(self.foes, partial(self._enrol, row.id))

    def _enrol(self, npc: str) -> None:
        grown = library.with_npcs(self.campaign.get(Encounter, self.current), [self.campaign.get(Character, npc)])
        save(self.desk, self.current, "foes", groups=grown.groups)

    def _forecast(self) -> None:
        from panfire.gui.prep.forecast import ForecastPage

        self.desk.show_task(ForecastPage(self.desk, self.current))


def _dangers_in(line: str) -> list[Danger]:
    return [Danger(name="", secret=secret).but(name=name) for name, secret in dangers_typed(line)]
