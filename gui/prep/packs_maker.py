"""Choosing what goes into a pack, and saving it."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QApplication

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.prep.import_models import Item, ItemsModel
from panfire.gui.prep.packs_words import draw_told
from panfire.gui.prep.search import SearchField
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.drafts import Drafts
from panfire.gui.widgets.rows import Caption, RowList
from panfire.gui.widgets.save_dialog import ask_where
from panfire.gui.widgets.typed import typing
from panfire.model.core.change import Key, Notice
from panfire.model.core.names import Named
from panfire.model.core.packs import Chosen, Pack, PackRecipe
from panfire.model.core.records import NAME_LIMIT, TEXT_LIMIT, new_id
from panfire.model.core.words import counted, has_words, listed
from panfire.model.exchange.export import pack_json, save
from panfire.model.exchange.packs import making, own, telling
from panfire.model.exchange.packs.labels import next_version
from panfire.model.exchange.packs.reading import label_from
from panfire.model.exchange.packs.telling import Told

_FIELDS = (
    ("name", "Name", "The Salt Marsh"),
    ("version", "Version", "1"),
    ("author", "Author", ""),
    ("licence", "Licence", "Such as CC BY 4.0"),
    ("about", "About", "One line that says what it is"),
)
_OWN = "own"


def save_pack(desk: Desk, pack: Pack) -> Path | None:
    """Ask where, and write it there. None for Cancel."""
    name, folder = f"{pack.label.name} {pack.label.version}", desk.campaign.path.parent
    answer = ask_where(QApplication.activeWindow(), "Save the pack", folder, name, ".json", "Panfire pack (*.json)")
    if answer:
        save(desk.campaign, pack_json(desk.system, pack), answer[0])
    return answer[0] if answer else None


class PackMaker(Page):
    saved = Signal(str, str)  # the pack's id, and its file

    def __init__(self, desk: Desk, last: PackRecipe | None = None) -> None:
        """With `last`, it starts from the version before. Either way, it goes on from where it was left."""
        super().__init__(desk)
        self.drafts = Drafts()
        self._draft_key = f"pack/{last.id if last else 'new'}"
        try:
            self._recipe = PackRecipe.model_validate_json(self.campaign.draft(self._draft_key))
        except ValidationError:
            following = last and last.but(about_it=last.about_it.but(version=next_version(last.about_it.version)))
            self._recipe = following or PackRecipe()
        self._kind = ""
        self._things: list[Named] = []
        self._own: set[Key] = set()
        self._gathered: making.Gathered | None = None
        ticks = ItemsModel(lambda item, on: self.attempt(self.list, partial(self._tick, [item], on)))
        self.list: RowList[Item] = RowList("Entries", ticks, lambda item: Caption(item.name, aside=item.detail), 1)
        self.search = SearchField("Search the entries", self.refresh)
        self.list.typed.connect(self.search.take)
        self.list.entered_row.connect(self._toggle)
        self.search.returnPressed.connect(self._tick_first)

    def noticed(self, notice: Notice) -> None:
        self._things, self._gathered = [], None

    def take_keyboard(self) -> None:
        self.focus("pack-version" if self._recipe.about_it.name else "pack-name")

    @property
    def gathered(self) -> making.Gathered:
        if self._gathered is None:
            self._gathered = making.gather(self.campaign, self._recipe.keys, self._recipe.gm_notes)
        return self._gathered

    def draw(self, ui: Box) -> None:
        if not self._things:
            self._things = making.choices(self.campaign)
            self._own = {thing.key for thing in making.own_choices(self.campaign)}
        title = self.title_row(ui, "Make a pack")
        hint, why_not = "Save the pack (Ctrl+Enter)", "" if self.gathered.entries else "Tick what goes into it first."
        title.button("Save the pack…", self._save, "primary", hint=hint, why_not=why_not, id="save")
        body = ui.row("body", stretch=1, gap=14)
        left = body.column("pack", stretch=1)
        self._draw_label(left.card("Its label").grid([0, 1]))
        if self.gathered.entries:
            self._draw_contents(left)
        else:
            advice = "Tick entries on the right. What they link to comes along, with its pictures."
            left.empty("Nothing in it yet", advice)
        self._draw_choice(body.column("choice", stretch=1))

    def _draw_label(self, grid: Box) -> None:
        for field, title, example in _FIELDS:
            grid.label(title, tone="dim")
            value, write = getattr(self._recipe.about_it, field), partial(self._write, field)
            grid.text(f"Pack's {field}", value, write, example, id=f"pack-{field}").setMaxLength(NAME_LIMIT)

    def _draw_contents(self, ui: Box) -> None:
        gathered, page = self.gathered, ui.scroll_area()
        card = page.card("What it holds", gap=6)
        draw_told(card, telling.contents(self.desk.system, gathered.entries.values()))
        if gathered.players:
            draw_told(card, [Told("Player characters stay behind", listed(gathered.players))])
        page.space()
        if gathered.with_gm_notes:
            text = f"Send the GM’s notes on {counted(len(gathered.with_gm_notes), 'NPC')}"
            hint = "Whatever those notes link to comes along too"
            ui.check(text, self._recipe.gm_notes, lambda on: self._keep(gm_notes=on), "Send the GM’s notes", hint)

    def _draw_choice(self, ui: Box) -> None:
        row = ui.row("narrow", gap=6)
        row.add(self.search, 1)
        kinds = {thing.kind: telling.heading_for(thing.noun) for thing in self._things}
        options = [("", "Everything"), (_OWN, "Made or edited here"), *kinds.items()]
        row.choice("Kind", options, self._kind, partial(setattr, self, "_kind")).setFixedWidth(theme.px(180))
        items = self._items()
        current = self.list.rows.at(self.list.currentIndex())
        self.list.show_rows(items, current.key if current else None)
        self.list.add_to(ui)
        row = ui.row("all", gap=6)
        row.button("All", partial(self._tick, items, True), name="Tick all shown", hint="Tick all shown", stretch=1)
        row.button(
            "None", partial(self._tick, items, False), name="Untick all shown", hint="Untick all shown", stretch=1
        )

    def _items(self) -> list[Item]:
        """What the GM made comes first, since that is what packs are mostly made of."""
        chosen, brought_by, search = set(self._recipe.keys), self.gathered.brought_by, self.search.text()
        items = []
        for at, thing in sorted(enumerate(self._things), key=lambda one: one[1].key not in self._own):
            is_of_kind = thing.key in self._own if self._kind == _OWN else self._kind in ("", thing.kind)
            if is_of_kind and has_words(f"{thing.name} {thing.folder} {thing.noun}", search):
                detail = f"with {brought_by[thing.key]}" if thing.key in brought_by else thing.noun
                items.append(Item("export", at, thing.label, detail, thing.key in chosen))
        return items

    def _tick(self, items: Iterable[Item], on: bool) -> None:
        keys, chosen = {self._things[item.at].key for item in items}, set(self._recipe.keys)
        chosen = chosen | keys if on else chosen - keys
        self._keep(chosen=tuple(Chosen(kind=kind, id=id) for kind, id in sorted(chosen)))

    def _toggle(self, index: QModelIndex) -> None:
        if item := self.list.rows.at(index):
            self.attempt(self.list, partial(self._tick, [item], not item.wanted))

    def _tick_first(self) -> None:
        """And be ready for the next name."""
        if self.search.text().strip():
            self.attempt(self.list, partial(self._tick, self._items()[:1], True))
            self.search.selectAll()

    def _write(self, field: str, text: str) -> None:
        self._keep(about_it=self._recipe.about_it.but(**{field: text}))

    def _keep(self, **changes: object) -> None:
        self._recipe = self._recipe.but(**changes)
        if "about_it" not in changes:
            self._gathered = None
        if not self.campaign.read_only and len(text := self._recipe.model_dump_json()) <= TEXT_LIMIT:
            self.desk.drafts.keep(self._draft_key, text)

    def proceed(self) -> None:
        if (button := self.control("save")) and button.isEnabled():
            self.attempt(button, self._save)

    def _save(self) -> None:
        typing.flush()
        if not self._recipe.about_it.name.strip() and (field := self.control("pack-name")):
            self.tell(field, "A pack needs a name.", "bad")
            self.focus("pack-name")
            return
        label = label_from(self._recipe.about_it.model_dump())
        pack = making.make(self.campaign, label, self.gathered)
        if (path := save_pack(self.desk, pack)) is None:
            return
        warning = own.keep(self.desk.system, pack)
        if not self.campaign.read_only:
            last = making.recipe_called(self.campaign, label.name)
            recipe = self._recipe.but(id=last.id if last else new_id(), about_it=label)
            self.desk.put(f"Make the pack {label.name}", recipe)
            self.desk.drafts.keep(self._draft_key, "")
        self.desk.close_task()
        self.saved.emit(pack.id, str(path))
        if warning:
            self.desk.refused.emit(f"“{path.name}” is saved, but {warning}")
