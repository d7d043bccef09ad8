"""What every page is handed: the open campaign, the one way to write to it, and the ways to other pages."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget
from shiboken6 import isValid

from panfire.gui.pages.games import game_for
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.drafts import Drafts
from panfire.gui.widgets.form import Form
from panfire.gui.widgets.typed import typing
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.action import Action
from panfire.model.core.change import Change, Key, Notice
from panfire.model.core.character import Character
from panfire.model.core.edit import Edit
from panfire.model.core.errors import PanfireError, StorageError
from panfire.model.core.fight import Fight
from panfire.model.core.lapsing import lapses, narration_key, with_lapsed
from panfire.model.core.records import Entity
from panfire.model.core.world import Chronicle
from panfire.model.text.sessions import starts_a_session, with_session_begun

if TYPE_CHECKING:
    from panfire.gui.pages.game import Game

_LAPTOP = 1280  # a window's width


class _SavedDrafts(Drafts):
    def __init__(self, desk: "Desk") -> None:
        super().__init__()
        self._desk = desk

    def read(self, key: str) -> str:
        return self._desk.campaign.draft(key)

    def keep(self, key: str, text: str) -> None:
        if text != self.read(key):
            self._desk.commit(Change("", drafts=((key, text),)))

    def settle(self, key: str, refused: tuple[str, str] | None = None) -> None:
        super().settle(key, refused)
        if self._desk.typing_refused != bool(self.refused):
            self._desk.typing_refused = bool(self.refused)
            self._desk.saving_changed.emit()


class Desk(QObject):
    changed = Signal(Notice)
    refused = Signal(str)  # a message for the banner
    saving_changed = Signal()
    pending_changed = Signal()  # a waiting action has been saved or dropped, which is no change to any record
    view_changed = Signal()  # a page has turned to another of its tabs
    refitted = Signal()  # `narrow` has changed
    page_wanted = Signal(str)
    task_wanted = Signal(QWidget)
    task_done = Signal()
    character_wanted = Signal(str)
    record_wanted = Signal(str, str, str)
    back_wanted = Signal()
    command_wanted = Signal(str)
    action_wanted = Signal(Action)
    print_wanted = Signal(str, list)  # one of the print window's kinds, and ids
    send_wanted = Signal(str)  # a character's id: to their player or, from a player's window, to the GM
    export_wanted = Signal(list)  # characters' ids
    import_wanted = Signal(str)  # a text, for the preview

    def __init__(self, campaign: Campaign, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.system = campaign.system
        self.solo = campaign.one(Chronicle).solo  # this is a player's window. If that changes, the file is opened anew
        self.in_front: QWidget | None = None  # the page or task, for a command that acts in place
        self.narrow = False  # a page has about 610 pixels, as only a player's window may
        self.rng = Random()
        self.drafts: Drafts = _SavedDrafts(self)
        self.peek: QWidget | None = None  # the card that floats under the pointer, once there has been one
        self.trouble = ""  # why the last write failed, until one succeeds
        self.typing_refused = False  # some field shows more than the file holds
        self._brought_back: frozenset[str] = frozenset()  # the kinds of action that the latest undo or redo did
        self.just_rolled: set[str] = set()  # the kinds of action last touched here, and not by Undo, Redo or a restart
        self.changes = 0  # how many there have been, so that a form can tell whether it has drawn the latest
        self.changed.connect(self._count_change)
        campaign.listen(self._announce)

    @property
    def game(self) -> "Game":
        return game_for(self.system.key)

    @property
    def types_dice(self) -> bool:
        """The table rolls real dice, so the keyboard goes to the first empty one."""
        return self.campaign.real_dice

    @types_dice.setter
    def types_dice(self, typed: bool) -> None:
        self.campaign.real_dice = typed

    def _count_change(self) -> None:
        self.changes += 1

    def _announce(self, notice: Notice) -> None:
        self._brought_back = notice.pending
        self.changed.emit(notice)

    # Writing. Each gives False, and tells the user why, when it had no effect.

    def commit(self, change: Change, settles: type[Action] | None = None) -> bool:
        """A change that the file will not take is held, and counts: the window says that it is not saved."""
        change = replace(change, merge=self._in_this_run(change.merge))
        if fight := next((entity for entity in change.put if isinstance(entity, Fight)), None):
            waiting = [action for action in self.fight_actions() if type(action) is not settles]
            change = with_lapsed(change, self.campaign.one(Fight), fight, waiting)
        if not self.solo and starts_a_session(self.campaign, change):
            change = with_session_begun(self.campaign, self.campaign.links.directory, change)
        try:
            self._commit_or_hold(change, settles)
        except PanfireError as error:
            self.drafts.refusals += 1
            self.refused.emit(str(error))
            return False
        self.just_rolled |= {kind for kind, _ in change.pending}
        if (change.pending or settles) and not change.log:
            self.pending_changed.emit()
        return True

    def _commit_or_hold(self, change: Change, settles: type[Action] | None) -> None:
        try:
            self.campaign.commit(change, settles)
        except StorageError as error:
            self.campaign.hold(change, settles)
            self._set_trouble(str(error))
        else:
            self._set_trouble("")

    def merges(self, merge: str) -> bool:
        """Whether a change with this key would be more of the latest undo step."""
        return self.campaign.merges(self._in_this_run(merge))

    def _in_this_run(self, merge: str) -> str:
        return f"{merge} #{typing.run}" if merge else ""

    def try_again(self) -> None:
        """Save what is held, and see whether the file is still there and ours."""
        campaign = self.campaign
        if not campaign.read_only and self.attempt(campaign.save_held) and self.attempt(campaign.file.verify):
            self._set_trouble("")

    def _set_trouble(self, trouble: str) -> None:
        if trouble or self.trouble:
            self.trouble = trouble
            self.saving_changed.emit()

    def undo(self) -> None:
        self._travel(self.campaign.undo)

    def redo(self) -> None:
        self._travel(self.campaign.redo)

    def _travel(self, step: Callable[[], None]) -> None:
        typing.flush()
        before = self.campaign.one(Fight)
        if self.attempt(step):
            self.just_rolled -= self._brought_back
            passing = [one for one in self.fight_actions() if lapses(one) and one.kind not in self._brought_back]
            lapsed = with_lapsed(Change(""), before, self.campaign.one(Fight), passing)
            if lapsed.pending and self.commit(lapsed):
                self.changed.emit(Notice(pending=frozenset(kind for kind, _ in lapsed.pending)))

    def fight_actions(self) -> list[Action]:
        """The pending actions that belong to the fight."""
        if not self.campaign.pending_kinds():
            return []
        kinds = [panel.action_type for panel in self.game.panels() if panel.in_combat or panel.ends_with_fight]
        return [action for kind in kinds if (action := self.campaign.pending(kind))]

    def put(self, label: str, *entities: Entity, merge: str = "") -> bool:
        return self.commit(Change(label, put=entities, merge=merge))

    def edit(self, label: str, write: Callable[[Edit], object], merge: str = "") -> bool:
        """Commit what a rule writes into an edit."""
        edit = Edit(self.campaign)
        write(edit)
        return self.commit(edit.change(label, merge))

    def keep(self, action: Action, label: str = "") -> bool:
        """Save an action that is not applied yet. With a label, Undo brings back the one that it replaces."""
        try:
            change = self.campaign.keeping(action)
        except PanfireError as error:
            self.drafts.refusals += 1
            self.refused.emit(str(error))
            return False
        key = narration_key(type(action))
        # From here on the action holds its narration.
        taken = ((key, ""),) if action.narration and self.campaign.draft(key) else ()
        return change is None or self.commit(replace(change, label=label, drafts=taken))

    def discard(self, kind: type[Action]) -> bool:
        """Dice that have been rolled can be had back with Undo."""
        action = self.campaign.pending(kind)
        if kind.kind not in self.campaign.pending_kinds():
            return True
        return self.commit(Change("Discard a roll" if action and action.faces else ""), kind)

    def attempt(self, run: Callable[[], object]) -> bool:
        """Run anything that may be refused, with the refusal shown in the window's banner."""
        try:
            run()
        except StorageError as error:
            self._set_trouble(str(error))
            return False
        except PanfireError as error:
            self.refused.emit(str(error))
            return False
        return True

    # Going places

    def show_page(self, name: str) -> None:
        """By its id: "Party", "Combat", "Library", "Tables", "Journal", "Rules", or one of the game's own."""
        typing.flush()
        self.page_wanted.emit(name)

    def open(self, kind: str, id: str, heading: str = "") -> None:
        """Go to the whole of a thing, by its entity's kind, or to an NPC's place in the library by "npc"."""
        typing.flush()
        if kind == Character.kind:
            self.character_wanted.emit(id)
        else:
            self.record_wanted.emit(kind, id, heading)

    def back(self) -> None:
        """Close what is in front or, after `open`, return to the screen that it was called from, as that was left."""
        typing.flush()
        self.back_wanted.emit()

    def run(self, command: str) -> None:
        """One of the window's commands, by its id."""
        self.command_wanted.emit(command)

    def open_character(self, id: str) -> None:
        """The builder for a draft, or else the sheet."""
        self.open(Character.kind, id)

    def begin(self, action: Action) -> None:
        """Show an action's panel with these choices: in its tab on the combat page, or else over the current page."""
        typing.flush()
        self.action_wanted.emit(action)

    def resume(self, kind: type[Action], afresh: Callable[[], Action]) -> None:
        """Show an action where it was left or, if none of its kind is pending, a new one."""
        self.attempt(lambda: self.begin(self.campaign.pending(kind) or afresh()))

    def show_task(self, widget: QWidget) -> None:
        """Lay a screen over the current page, until `close_task` or another page is chosen. The window then owns it."""
        typing.flush()
        self.task_wanted.emit(widget)

    def close_task(self) -> None:
        typing.flush()
        self.task_done.emit()


class DeskForm(Form):
    """A form that draws again after every change to the campaign that `concerns` it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.campaign = desk.campaign
        self.drafts = desk.drafts
        self._inputs: object = None
        self._side_list: tuple[QWidget, int] | None = None
        desk.changed.connect(self._noticed)
        if desk.solo:
            desk.refitted.connect(self._draw_whole)

    @property
    def rng(self) -> Random:
        return self.desk.rng

    def noticed(self, notice: Notice) -> None:
        """Told of every change, to keep what the form remembers true. It must not write to the campaign."""

    def concerns(self, notice: Notice) -> bool:
        """Whether the change may show here. It only answers."""
        return True

    def inputs(self) -> object:
        """All that the form shows of the campaign, if it can say. While that stays equal, it does not draw again."""
        return None

    def size_list(self, column: QWidget, least: int) -> None:
        """The list at a page's side, which widens with the window."""
        self._side_list = column, least
        grown = least * self.window().width() // _LAPTOP
        column.setFixedWidth(max(theme.px(least), min(grown, theme.px(least * 1.5))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._side_list and isValid(self._side_list[0]):
            self.size_list(*self._side_list)

    def _noticed(self, notice: Notice) -> None:
        self.noticed(notice)
        if not self.concerns(notice):
            return
        if self._inputs is not None and self._inputs == self.inputs():
            self.pass_over()
        else:
            self.refresh()

    def _draw(self) -> None:
        self._inputs = self.inputs()
        super()._draw()


class Page(DeskForm):
    """A form that fills the middle of the window, as a page or as a task. It is about 900 by 590 at the least."""

    margins = (14, 12, 14, 12)
    opens_once = False  # as a task, it is not laid over another of its kind
    wants_prose = False  # what is imported while it is in front is meant to be kept whole, as a page

    def show_record(self, kind: str, id: str) -> None:
        """Bring into view what `Desk.open` was asked for, on the page that is that kind's home."""

    def show_heading(self, heading: str) -> None:
        """After `show_record`, if a part of the thing was asked for."""

    @property
    def shown_record(self) -> Key | None:
        """What Back should bring into view again."""
        return None

    def close_front(self) -> bool:
        """Close whatever is open within the page, for Back. Says whether anything was."""
        return False

    def shows(self, kind: type[Action]) -> bool:
        """Whether that kind of action is in sight here, or a tab away."""
        return False

    def hosts(self, action: Action) -> bool:
        """Whether an action that is begun here is shown in place."""
        return False

    def show_action(self, kind: type[Action]) -> None:
        """Bring into view an action that has been begun, on the page that is its panel's `home`."""

    def proceed(self) -> None:
        """Press the main button of the action on show: as a rule, the one whose id is `main`."""
        if isinstance(button := self.control("main"), QAbstractButton):
            button.click()

    def print_here(self) -> bool:
        """Open the print window on what the page shows. Says whether it had anything of its own to print."""
        return False

    def take_picture(self, data: QMimeData) -> bool:
        """A picture was dropped or pasted on the page. Says whether the page had a use for it."""
        return False

    def back_button(self, row: Box) -> None:
        row.button("", self.desk.close_task, "quiet", icon="arrow-left", name="Back", hint="Back (Esc)")

    def title_row(self, ui: Box, title: str) -> Box:
        """A task's heading, after the way back. Add its buttons to the row."""
        row = ui.row("title")
        self.back_button(row)
        row.label(title, "title")
        row.space()
        return row
