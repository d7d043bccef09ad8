"""A player's part of the window: one character, a notebook, the journal and the rules, in half a screen."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.game import Place
from panfire.gui.pages.played_sheet import PlayedSheet
from panfire.gui.pages.preferences import Preferences
from panfire.gui.shell.banner import Banner
from panfire.gui.shell.header import Header
from panfire.gui.shell.party_page import new_character
from panfire.gui.shell.places import homes, pages
from panfire.gui.shell.screens import form_for
from panfire.gui.shell.workspace import ROOMY_WIDTH, Workspace
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.action import Action
from panfire.model.core.change import Notice
from panfire.model.core.character import Character

SHEET = "Sheet"
_SHARED = ("Notebook", "Journal", "Rules")
_CHOSEN = "own character"  # the draft that says whose sheet is on show, in a file with several
_PAGE_WIDTH = 850  # with less, pages take their narrow form
_LOG_HEIGHT = 124


class PlayerSpace(Workspace):
    sheet_replaced = Signal()

    def __init__(self, campaign: Campaign, preferences: Preferences, banner: Banner) -> None:
        self._sheet_of = ("", "")  # whom the first page shows, and in which form
        super().__init__(campaign, preferences, banner)
        self.desk.pending_changed.connect(self._fit)
        self.desk.changed.connect(self._fit)

    def _list_places(self) -> dict[str, Place]:
        every = pages(self.desk)
        return {SHEET: Place(SHEET, "user", _Nobody), **{id: every[id] for id in _SHARED}}

    def _make_header(self) -> Header:
        return _PlayerHeader(self)

    def _lay_out(self) -> None:
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addWidget(self._header)
        whole.addWidget(self._banner)
        self._sides = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        whole.addLayout(self._sides, 1)
        self._sides.addWidget(self._middle, 1)
        self._sides.addWidget(self.log)
        for unused in (self.rail, self.pinned):
            unused.setParent(self)
            unused.hide()

    def start(self) -> None:
        self._replace_sheet()
        self._show_page(SHEET)

    @property
    def campaign_name(self) -> str:
        character = self.character
        return character.name.strip() if character and character.name.strip() else super().campaign_name

    # The character

    @property
    def characters(self) -> list[Character]:
        rows = self.desk.campaign.characters(roles=("player",))
        return [found for row in rows if (found := self.desk.campaign.find(Character, row.id))]

    @property
    def character(self) -> Character | None:
        return self.desk.campaign.find(Character, self._sheet_of[0])

    @property
    def sheet(self) -> PlayedSheet[Character] | None:
        sheet = self.pages.get(SHEET)
        return sheet if isinstance(sheet, PlayedSheet) and self.character else None

    @property
    def shown_character(self) -> str:
        return self._sheet_of[0]

    def _replace_sheet(self) -> None:
        everyone, chosen = self.characters, self.desk.drafts.read(_CHOSEN) or self._sheet_of[0]
        character = next((one for one in everyone if one.id == chosen), everyone[0] if everyone else None)
        wanted = (character.id, form_for(character)) if character else ("", "")
        if wanted == self._sheet_of:
            return
        self._sheet_of, old = wanted, self.pages.pop(SHEET, None)
        if character:
            game = self.desk.game
            self.pages[SHEET] = (game.builder if wanted[1] == "builder" else game.sheet)(self.desk, character.id)
            self.pages[SHEET].setParent(self)
            self.pages[SHEET].hide()
        if self.rail.current == SHEET:
            self._turn_to(SHEET)
            self._drop_tasks()
        if old:
            old.close()
            old.deleteLater()
        self.sheet_replaced.emit()

    def _show_character(self, id: str) -> None:
        if id != self._sheet_of[0] and self._sheet_of[0]:
            self.desk.drafts.keep(_CHOSEN, id)
            self._replace_sheet()
        self._show_page(SHEET)

    def _follow_characters(self, notice: Notice) -> None:
        if notice.touches(Character):
            self._replace_sheet()

    # Getting about

    def _show_page(self, id: str) -> None:
        """Shared pages ask for the GM's, such as Party, and the sheet stands for them all."""
        super()._show_page(id if id in self.places else SHEET)

    def _show_record(self, kind: str, id: str, heading: str) -> None:
        if homes(self.desk).get(kind) in self.places:
            super()._show_record(kind, id, heading)
        else:
            self._show_task(_CardPage(self.desk, kind, id))

    def _front(self, widget: QWidget) -> None:
        super()._front(widget)
        self._header.refresh()
        self._fit()

    def _begin(self, action: Action) -> None:
        if (sheet := self.sheet) and sheet.hosts(action):
            self._show_page(SHEET)
        elif sheet and not self.desk.attempt(sheet.settle):  # its marks may count in this one, as at a session's end
            return
        super()._begin(action)

    def _go_to_roll(self, action: Action) -> None:
        self.desk.begin(action)

    def _follow_side_panel(self, notice: Notice) -> None:
        """There are no pins, and no players' screen."""

    def _fit(self) -> None:
        """With no room at the side, the log is a strip under the sheet, and makes way for the roll in hand."""
        roomy, narrow = self.width() >= theme.px(ROOMY_WIDTH), self.width() < theme.px(_PAGE_WIDTH)
        sheet = self.sheet
        at_rest = sheet is not None and self.current is sheet and not sheet.is_rolling
        in_notebook = self.current is not None and self.current is self.pages.get("Notebook")
        self.log.setVisible(roomy or at_rest or in_notebook if self._log_wanted is None else self._log_wanted)
        self._sides.setDirection(QBoxLayout.Direction.LeftToRight if roomy else QBoxLayout.Direction.TopToBottom)
        self.log.setMinimumWidth(max(theme.px(262), self.width() // 5) if roomy else 0)
        self.log.setMaximumWidth(self.log.minimumWidth() if roomy else self.maximumWidth())
        strip = min(max(theme.px(_LOG_HEIGHT), self.height() // 6), self.height() // 5)
        self.log.lie_flat(0 if roomy else strip)
        if (roomy, narrow) != (self._header.roomy, self.desk.narrow):
            self._header.roomy, self.desk.narrow = roomy, narrow
            self.desk.refitted.emit()


class _PlayerHeader(Header):
    def __init__(self, space: PlayerSpace) -> None:
        super().__init__(space.desk, space.print_here, space.show_players)
        self._space = space

    def draw(self, ui: Box) -> None:
        desk, space, row = self.desk, self._space, ui.row(gap=5)
        for id, place in space.places.items():
            tab = row.button(place.name, partial(desk.show_page, id), "tab", name=f"{place.name} page")
            tab.setCheckable(True)
            tab.setChecked(id == space.rail.current)
        row.space()
        if (character := space.character) and character.status == "active":
            desk.game.draw_own_header(desk, row.row("game", gap=5))
        self.draw_tools(row)


class _Nobody(Page):
    def draw(self, ui: Box) -> None:
        buttons = ui.empty("Nobody here yet", "Build a character, or drop the file that your GM sent here.")
        buttons.button("New character", partial(new_character, self.desk), "primary", icon="plus")


class _CardPage(Page):
    """For a thing whose own page is the GM's, such as a spell or a class."""

    def __init__(self, desk: Desk, kind: str, id: str) -> None:
        from panfire.gui.pages.live.view import LiveView

        super().__init__(desk)
        self._key = kind, id
        self._view = LiveView(desk, "Card")

    def draw(self, ui: Box) -> None:
        from panfire.gui.pages.live.cards import card_of
        from panfire.gui.pages.live.inline import Setting

        thing = self.campaign.links.directory.get(*self._key)
        card = card_of(self.desk, thing) if thing else None
        self.title_row(ui, card.title if card else "It is no longer in this file")
        self._view.show_text(card.blocks if card else (), Setting(thing, size=14))
        ui.card(stretch=1).add(self._view, 1)
