"""The Library's tab of packs: those that the campaign has, and those that it could have."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFileDialog

from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.prep.packs_maker import PackMaker, save_pack
from panfire.gui.prep.packs_words import draw_label, draw_told
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.gui.widgets.list_model import ListModel
from panfire.gui.widgets.rows import Caption, RowList
from panfire.model.campaign.packs.removing import remove
from panfire.model.core.change import Change, Notice
from panfire.model.core.errors import PanfireError
from panfire.model.core.packs import InstalledPack, Pack, PackRecipe
from panfire.model.exchange.packs import own, telling
from panfire.model.exchange.packs.arriving import adding
from panfire.model.exchange.packs.listing import Listed, chosen_here, entries_here, listing
from panfire.model.exchange.packs.telling import Told


class PacksTab(DeskForm):
    title = "Packs"
    kind = InstalledPack

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.current = ""
        self._news: tuple[str, Sequence[Told]] | None = None  # of the last thing done here, until the next change
        self._last_read: tuple[own.Offer, Pack] | None = None
        lines = ListModel[Listed](lambda line: line.id, lambda line: line.label.name)
        self.view = RowList("Packs", lines, _caption, wraps=True)
        self.view.picked.connect(lambda line: self.select(line.id))
        self.view.entered_row.connect(lambda: self.focus("pack-button"))
        self.view.setParent(self)
        self.view.hide()

    def select(self, id: str) -> None:
        self.current, self._news, self._last_read = id, None, None
        self.refresh()

    def noticed(self, notice: Notice) -> None:
        self._news = None

    def draw_buttons(self, row: Box) -> None:
        """Beside the tabs."""
        row.button("Import…", self._choose_file, name="Import a pack", icon="folder-open")
        row.button("Make a pack…", self._make, icon="plus")

    def draw(self, ui: Box) -> None:
        lines = listing(self.campaign)
        if not lines:
            advice = "A pack is one file of foes, gear, tables and more, to share or to use in another campaign."
            ui.empty("No packs yet", advice).button("Make a pack…", self._make, "primary", name="Make a first pack")
            return
        asked = (one for one in lines if self.current in (one.id, one.recipe.id if one.recipe else one.id))
        line = next(asked, None) or next((one for one in lines if one.installed), lines[0])
        self.current = line.id
        self.view.show_rows(lines, line.id)
        body = ui.row("body", stretch=1, gap=10)
        side = body.column("list")
        self.size_list(side, 290)
        self.view.add_to(side)
        page = body.scroll_area((line.id, bool(line.installed)), gap=0)  # after Remove, the news is at the top
        pack = page.card(gap=10)
        page.space()
        self._draw_buttons(draw_label(pack.column("label", gap=2), line.label), line)
        if self._news:
            well = pack.card(look="well", gap=6)
            well.label(self._news[0], "strong", "good", wrap=True)
            draw_told(well, self._news[1])
        pack.rule()
        self._draw_contents(pack.column("contents", gap=10), line)
        if line.installed:
            # Well away from Add, so that a second click on that cannot take the pack out again.
            pack.rule()
            foot = pack.row("foot")
            foot.note("Whatever you edited, and whatever is in use, stays.", stretch=1)
            foot.button("Remove the pack", partial(self._remove, line.installed), icon="trash")

    def _draw_buttons(self, row: Box, line: Listed) -> None:
        offer, more = line.offer, []
        if offer and line.newer_version:
            text = f"Update to {line.newer_version}"
            row.button(text, partial(self._add, offer), "primary", name="Update the pack", id="pack-button")
        elif line.recipe:
            row.button("Make the next version…", partial(self._make, line.recipe), "primary", id="pack-button")
        elif offer and not line.installed:
            row.button("Add to the campaign", partial(self._add, offer), "primary", id="pack-button")
        if offer and offer.is_own:
            more.append(Command("Save a copy…", partial(self._save_copy, offer)))
            more.append(Command("Stop offering it", partial(own.forget, offer)))
        if line.recipe:
            more.append(Command("Forget what was chosen for it", partial(self._forget_recipe, line.recipe)))
        if more:
            row.menu("", more, icon="ellipsis", name="More for this pack")

    def _draw_contents(self, ui: Box, line: Listed) -> None:
        system = self.desk.system
        if line.installed:
            entries, edited = entries_here(self.campaign, line.installed)
            if edited:
                draw_told(ui, [Told("Edited here, so a newer version leaves these alone", telling.names_of(edited))])
            draw_told(ui, telling.contents(system, entries))
        elif line.offer:
            try:
                draw_told(ui, telling.contents(system, self._read(line.offer).contents.entries))
            except PanfireError as error:
                ui.label(str(error), tone="bad", wrap=True)
        elif line.recipe:
            draw_told(ui, telling.by_kind(system, chosen_here(self.campaign, line.recipe)))

    def _read(self, offer: own.Offer) -> Pack:
        if self._last_read is None or self._last_read[0] != offer:
            self._last_read = offer, offer.read(self.desk.system)
        return self._last_read[1]

    def _add(self, offer: own.Offer) -> None:
        change, done = adding(self.campaign, offer.read(self.desk.system))
        if self.desk.commit(change):
            lines = [line for line in telling.told(done) if done.had or line.heading != telling.ADDED]
            self._news = "The pack is updated." if done.had else "The pack is added.", lines
            self.current = done.pack.id
            self.view.setFocus()

    def _remove(self, pack: InstalledPack) -> None:
        change, removal = remove(self.campaign, self.desk.system, pack)
        if self.desk.commit(change):
            self._news = f"{pack.title} is removed. Undo brings it back.", telling.told_of_removal(removal)
            self.view.setFocus()

    def _forget_recipe(self, recipe: PackRecipe) -> None:
        self.desk.commit(Change(f"Forget the choice for {recipe.about_it.name}", delete=((recipe.kind, recipe.id),)))

    def _save_copy(self, offer: own.Offer) -> None:
        if path := save_pack(self.desk, offer.read(self.desk.system)):
            self._saved(self.current, str(path))

    def _make(self, recipe: PackRecipe | None = None) -> None:
        maker = PackMaker(self.desk, recipe)
        maker.saved.connect(self._saved)
        self.desk.show_task(maker)

    def _saved(self, id: str, path: str) -> None:
        self.select(id)
        is_offered = any(line.id == id and line.offer for line in listing(self.campaign))
        done = "The pack is saved, and is offered for your new campaigns." if is_offered else "The pack is saved."
        self._news = done, [Told("The file to share", path)]
        self.refresh()

    def _choose_file(self) -> None:
        from panfire.gui.prep.importing import import_files

        folder = str(self.campaign.path.parent)
        if name := QFileDialog.getOpenFileName(self, "Import a pack", folder, "Packs (*.json);;All files (*)")[0]:
            import_files(self.desk, [name], wait=False)


def make_a_pack(desk: Desk) -> None:
    """From any page."""
    maker = PackMaker(desk)
    maker.saved.connect(lambda id, _: desk.open(InstalledPack.kind, id))
    desk.show_task(maker)


def _caption(line: Listed) -> Caption:
    return Caption(line.label.name, line.label.about or telling.byline(line.label), line.state)
