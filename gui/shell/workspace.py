"""An open campaign's part of the window: header, rail, the current page or task, and the log."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from panfire.gui.combat.page import CombatPage
from panfire.gui.notebook.last_open import INTERRUPTED, LastOpen
from panfire.gui.pages.character_menu import print_pages
from panfire.gui.pages.desk import Page
from panfire.gui.pages.preferences import Preferences
from panfire.gui.shell.banner import Banner
from panfire.gui.shell.drawer import Drawer
from panfire.gui.shell.header import Header
from panfire.gui.shell.last_backup import wait_for_last_backup
from panfire.gui.shell.log_panel import LogPanel
from panfire.gui.shell.pinned import Pinned
from panfire.gui.shell.recap_slot import RecapSlot
from panfire.gui.shell.screens import Screens
from panfire.gui.widgets import theme
from panfire.gui.widgets.controls import Command
from panfire.gui.widgets.form import Form
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.change import Notice
from panfire.model.core.fight import Fight
from panfire.model.core.notebook import Pins, Showing
from panfire.model.core.world import Chronicle

if TYPE_CHECKING:
    from panfire.gui.shell.find import Find

# With less room than this, as at a large text size, the header is shortened and the log makes way.
ROOMY_WIDTH = 1180
_BESIDE_WIDTH = 1130  # with less, a log that is asked for lies over the page


class Workspace(Screens):
    def __init__(self, campaign: Campaign, preferences: Preferences, banner: Banner) -> None:
        super().__init__(campaign)
        desk = self.desk
        desk.types_dice = preferences.types_dice
        self._preferences = preferences
        self.player_view: QWidget | None = None
        self._log_wanted: bool | None = None
        self.pinned = Pinned(desk)
        self.log = LogPanel(desk, preferences)
        self._drawer = Drawer(self, (self.pinned, self.log), self._put_log_away)
        self.finder: Find | None = None
        self._recap = RecapSlot(desk, self._middle.column, self.take_keyboard)
        self._header = self._make_header()
        self._banner = banner
        self._beside_log = QHBoxLayout()
        self._lay_out()
        desk.pending_changed.connect(self._follow_recap)
        desk.view_changed.connect(self._follow_recap)
        theme.current.changed.connect(self._follow_recap)
        desk.print_wanted.connect(self._print)
        desk.export_wanted.connect(self._export)
        desk.import_wanted.connect(self._import)
        desk.send_wanted.connect(self._send)
        desk.changed.connect(self._follow_side_panel)
        theme.current.changed.connect(self._fit)

    def _make_header(self) -> Header:
        return Header(self.desk, self.print_here, self.show_players)

    def start(self) -> None:
        """Open where the table left off."""
        campaign = self.desk.campaign
        was_writing = LastOpen.read(self.desk.drafts).mode == INTERRUPTED
        self._show_page("Notebook" if was_writing else "Combat" if campaign.one(Fight).running else "Party")
        self._follow_recap()

    @property
    def campaign_name(self) -> str:
        return self.desk.campaign.one(Chronicle).name

    def tab_stops(self) -> list[QWidget]:
        middle = (self.waiting_roll, self._recap.card, self.current)
        parts = (self._header, self._banner, self.rail, *middle, self.pinned, self.log)
        return [stop for part in parts if isinstance(part, Form) and part.isVisible() for stop in part.tab_stops()]

    def _lay_out(self) -> None:
        whole, sides = QVBoxLayout(self), self._beside_log
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addWidget(self._header)
        whole.addWidget(self._banner)
        whole.addLayout(layers := QGridLayout(), 1)
        layers.addLayout(sides, 0, 0)
        layers.addWidget(self._drawer.shade, 0, 0)
        layers.addLayout(over := QHBoxLayout(), 0, 0)
        sides.addWidget(self.rail)
        sides.addWidget(self._middle, 1)
        over.addStretch()
        over.addLayout(side := QVBoxLayout())
        side.addWidget(self.pinned)
        side.addWidget(self.log, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def toggle_log(self) -> None:
        self._log_wanted = self.log.isHidden()
        self._fit()

    def _put_log_away(self) -> None:
        had_keyboard = any(part.isAncestorOf(self.window().focusWidget() or self) for part in (self.pinned, self.log))
        self._log_wanted = None
        self._fit()
        if had_keyboard:
            self.take_keyboard()

    def _fit(self) -> None:
        for part in (self.pinned, self.log):
            part.setFixedWidth(max(theme.px(262), self.width() // 5))
        roomy = self.width() >= theme.px(ROOMY_WIDTH)
        self.log.setVisible(roomy if self._log_wanted is None else self._log_wanted)
        self._fit_pins()
        shown, beside = not self.log.isHidden(), self.width() >= theme.px(_BESIDE_WIDTH)
        self._beside_log.setContentsMargins(0, 0, self.log.width() if shown and beside else 0, 0)
        self._drawer.set_out(shown and not beside)
        if (roomy, shown) != (self._header.roomy, self._header.log_shown):
            self._header.roomy, self._header.log_shown = roomy, shown
            self._header.refresh()

    def _fit_pins(self) -> None:
        self.pinned.setVisible(not self.log.isHidden() and self.pinned.wanted)
        self.pinned.tallest = self.height() // 2
        self.pinned.fit()

    def _follow_side_panel(self, notice: Notice) -> None:
        """What has just been pinned or shown must be seen."""
        if notice.touches(Pins) and not notice.touches(Chronicle) and self.log.isHidden():
            self.toggle_log()
        if notice.touches(Showing) and self.desk.campaign.one(Showing) != Showing():
            self.show_players()
        if notice.touches(Chronicle) or self._recap.card:
            self._follow_recap()
        if notice.keys:
            self._fit_pins()

    def open_find(self, commands: Callable[[], list[Command]]) -> None:
        from panfire.gui.shell.find import Find

        self.finder = self.finder or Find(self.desk, self, commands)
        self.finder.begin()

    def _front(self, widget: QWidget) -> None:
        stop = None if self.tasks else self._trail.last  # a task has its own way back
        way_back = self.places[stop.page].name if stop else ""
        if way_back != self._header.way_back:
            self._header.way_back = way_back
            self._header.refresh()
        if widget is not self.current:
            self._drawer.close()
        self._fit_recap(widget)
        super()._front(widget)

    def _follow_recap(self) -> None:
        self._recap.follow(self.rail.current)
        self._fit_recap(self.current)

    def _fit_recap(self, screen: QWidget | None) -> None:
        """A fight needs its room. With large text so do a roll, a task, and any page but Party and its own."""
        waits = screen is self.pages.get("Combat")
        if self._recap.card and theme.is_large() and isinstance(screen, Page):
            kinds = [panel.action_type for panel in self.desk.game.panels()]
            is_rolling = any(screen.shows(kind) and self.desk.campaign.pending(kind) for kind in kinds)
            waits |= is_rolling or screen not in (self.pages.get("Party"), self.pages.get(self._recap.page))
        self._recap.set_waiting(waits)

    def _back(self) -> None:
        if self.finder and self.finder.isVisible():
            self.finder.end()
        elif not self._drawer.close():
            super()._back()

    def combat(self) -> CombatPage:
        """Go to the combat page."""
        self.desk.show_page("Combat")
        assert isinstance(self.current, CombatPage)
        return self.current

    def proceed(self) -> None:
        if isinstance(self.current, Page):
            self.current.proceed()

    def print_here(self) -> None:
        """The page or the sheet on show, or else the party's."""
        if not (isinstance(self.current, Page) and self.current.print_here()):
            print_pages(self.desk, "sheets", *filter(None, [self.shown_character]))

    def _print(self, kind: str, ids: list[str]) -> None:
        from panfire.gui.printing.dialog import open_print

        open_print(self.desk, kind, ids)

    def _export(self, ids: list[str]) -> None:
        from panfire.gui.prep.exporting import export_characters

        export_characters(self.desk, ids)

    def _import(self, text: str) -> None:
        from panfire.gui.prep.importing import import_text

        import_text(self.desk, text, wait=False)

    def _send(self, id: str) -> None:
        from panfire.gui.prep.exporting import send_character

        if path := send_character(self.desk, id):
            self._banner.confirm(f"“{path.name}” is in {path.parent}. Pass it on as you would any file.")

    def show_players(self) -> None:
        from panfire.gui.combat.player_view import PlayerView

        if self.player_view is None:
            self.player_view = PlayerView(self.desk)
            self._preferences.restore_place("player_view", self.player_view)
        self.player_view.show()
        self.activateWindow()  # some systems take no notice of WA_ShowWithoutActivating
        self.player_view.raise_()

    def shut(self) -> None:
        """Stop everything that reads the campaign, and close it."""
        if self.player_view is not None:
            self._preferences.save_place("player_view", self.player_view)
            self.player_view.close()
            self.player_view.deleteLater()
        self.hide()
        if self.finder:
            self.finder.close()
        for widget in (*self.tasks, *self._trail.tasks, *self.pages.values()):
            widget.close()
        wait_for_last_backup(self.desk.campaign.file.keeper, self.window())
        self.desk.campaign.close()
        self.deleteLater()
