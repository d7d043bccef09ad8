"""The window: the start page, or one open campaign."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QVBoxLayout, QWidget

from panfire.gui.pages.preferences import Preferences
from panfire.gui.widgets import theme

# This module is all that loads before the first frame. The rest is imported where it is used.
if TYPE_CHECKING:
    from panfire.gui.pages.desk import Desk
    from panfire.gui.shell.workspace import Workspace
    from panfire.model.campaign.campaign import Campaign

_GM_PLACE, _PLAYER_PLACE = "window", "player_window"
_LEAST_WIDTHS = {_GM_PLACE: 960, _PLAYER_PLACE: 640}
_SHEET_WIDTH = 590  # what a sheet needs, which grows with the text


class MainWindow(QMainWindow):
    def __init__(self, bare: bool = False) -> None:
        """A `bare` one can only be shown, in its theme and place, until `furnish` is called."""
        super().__init__()
        self.preferences = Preferences()
        self.workspace: Workspace | None = None
        self.painted = False
        self.furnished = False
        self._place = _GM_PLACE  # whose size and position the window has
        self.setMinimumSize(_LEAST_WIDTHS[_GM_PLACE], 560)
        if not self.preferences.restore_place(self._place, self):
            self.resize((self.screen().availableSize() - QSize(8, 32)).boundedTo(QSize(1366, 800)))
        self.setWindowTitle("Panfire")
        if not bare:
            self.furnish()

    def furnish(self, path: Path | None = None) -> None:
        """Add the menus, and the campaign at `path` or else the start page."""
        from panfire.gui.shell.banner import Banner
        from panfire.gui.shell.files import Files
        from panfire.gui.shell.menus import Menus
        from panfire.gui.shell.start_page import StartPage
        from panfire.gui.widgets.second_click import SecondClickGuard

        self.apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(self.apply_theme)
        self.files = Files(self)
        self.banner = Banner()
        self.start_page = StartPage(self.files)
        self._layout = QVBoxLayout(centre := QWidget(self))
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addWidget(self.banner)
        self._layout.addWidget(self.start_page, 1)
        if path:
            self.files.open(path)
        # Last, so that nothing is drawn for the start page and then again for a campaign.
        self.menus = Menus(self)
        self.setCentralWidget(centre)
        centre.show()
        self.setAcceptDrops(True)
        SecondClickGuard(self)
        self.furnished = True
        if self.workspace:
            self.workspace.take_keyboard()

    @property
    def desk(self) -> "Desk | None":
        return self.workspace.desk if self.workspace else None

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted = True
        if not self.furnished:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.ground(self.preferences.theme))

    def apply_theme(self) -> None:
        theme.apply(self.preferences.theme, self.preferences.text_size / 100)
        self._set_least_width()

    def _set_least_width(self) -> None:
        self.setMinimumWidth(max(_LEAST_WIDTHS[self._place], theme.px(_SHEET_WIDTH)))

    def show_campaign(self, campaign: "Campaign") -> bool:
        """The window owns the campaign from here on, whether or not it could show it."""
        from panfire.gui.shell.messages import Messages

        if not self.close_campaign():
            campaign.close()
            return False
        self.start_page.hide()
        self.workspace = workspace = self._workspace_for(campaign)
        self._take_place(_PLAYER_PLACE if workspace.desk.solo else _GM_PLACE)
        self._layout.addWidget(workspace, 1)
        self._messages = Messages(workspace.desk, self.banner, self.files)
        workspace.desk.changed.connect(self._retitle)
        workspace.desk.changed.connect(self._follow_owner)
        workspace.desk.command_wanted.connect(self._run)
        workspace.start()
        self._messages.report_damage()
        self.preferences.remember(campaign.path)
        self._retitle()
        self._list_commands_again()
        return True

    def _workspace_for(self, campaign: "Campaign") -> "Workspace":
        from panfire.gui.shell.workspace import Workspace
        from panfire.model.core.world import Chronicle

        if not campaign.one(Chronicle).solo:
            return Workspace(campaign, self.preferences, self.banner)
        from panfire.gui.shell.player_space import PlayerSpace

        space = PlayerSpace(campaign, self.preferences, self.banner)
        space.sheet_replaced.connect(self._list_commands_again)
        return space

    def _list_commands_again(self) -> None:
        if self.furnished:
            self.menus.rebuild()

    def _take_place(self, place: str) -> None:
        """A player's window and a GM's each keep their own size."""
        if place != self._place:
            self.preferences.save_place(self._place, self)
            self._place = place
            self._set_least_width()
            self.preferences.restore_place(place, self)

    def _follow_owner(self) -> None:
        """A player's file has become a campaign, or Undo has turned it back. Its history is in the file."""
        from panfire.model.core.world import Chronicle

        if self.desk and self.desk.solo != self.desk.campaign.one(Chronicle).solo:
            QTimer.singleShot(0, self.desk, partial(self.files.open, self.desk.campaign.path))

    def close_campaign(self) -> bool:
        """Back to the start page, unless the user would rather not lose what could not be saved."""
        last_words = ""
        if self.workspace is not None:
            if not self._messages.may_close():
                return False
            self._layout.insertWidget(0, self.banner)
            news = self.workspace.desk.campaign.file.news
            told = len(news)
            self.workspace.shut()
            last_words = " ".join(news[told:])
            self.workspace = None
            self.start_page.refresh()
            self.start_page.show()
            self.menus.rebuild()
            self._retitle()
        self.banner.say(last_words)
        return True

    def _run(self, command: str) -> None:
        self.menus.commands.run(command)

    def _retitle(self) -> None:
        name = self.workspace.campaign_name if self.workspace else ""
        # Qt reads [*] in a title as its own placeholder, unless it is doubled.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – Panfire" if name else "Panfire")
        if self.desk:
            self.preferences.set_name(self.desk.campaign.path, name if self.desk.solo else "")

    def refused(self, message: str) -> None:
        if self.workspace:
            self._messages.refused(message)
        else:
            self.banner.say(message)

    def changeEvent(self, event: QEvent) -> None:
        # Files are moved and replaced while the user is in another program.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.desk:
            self.desk.try_again()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        from panfire.gui.shell import drops

        if drops.wanted(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from panfire.gui.shell import drops

        event.acceptProposedAction()
        drops.take(self, event.mimeData(), event.position().toPoint())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.save_place(self._place, self)
        event.setAccepted(not self.furnished or self.close_campaign())
