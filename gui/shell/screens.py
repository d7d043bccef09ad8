"""Which page or task is in front, and how the desk's wishes to go somewhere are met."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from panfire.gui.combat.page import RollPage
from panfire.gui.pages.desk import Desk, Page
from panfire.gui.pages.game import PanelType, Place
from panfire.gui.shell.middle import Middle
from panfire.gui.shell.places import Rail, homes, pages
from panfire.gui.shell.trail import Stop, Trail
from panfire.gui.shell.waiting_roll import WaitingRoll
from panfire.gui.widgets.form import Form
from panfire.gui.widgets.second_enter import ignore_a_second_enter
from panfire.gui.widgets.tab_order import TabOrdered
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.action import Action
from panfire.model.core.change import Notice
from panfire.model.core.character import Character
from panfire.model.core.fight import Fight


def form_for(character: Character) -> str:
    return "builder" if character.status == "draft" else "person" if character.numberless else "sheet"


class Screens(TabOrdered):
    """It lays nothing out: a subclass places the rail and `_middle`, in which the screen in front is shown."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.desk = desk = Desk(campaign, self)
        self.places = self._list_places()
        self.pages: dict[str, QWidget] = {}
        self.tasks: list[QWidget] = []
        self.current: QWidget | None = None
        self._characters: dict[QWidget, tuple[str, str]] = {}  # whom a task shows, and in which form
        self._trail = Trail()
        self.rail = Rail(list(self.places.values()), desk.show_page, list(self.places))
        self._middle = Middle()
        self.waiting_roll = WaitingRoll(desk, self._shows, self._go_to_roll)
        self._middle.column.addWidget(self.waiting_roll)
        desk.view_changed.connect(self.waiting_roll.follow)
        desk.page_wanted.connect(self._show_page)
        desk.task_wanted.connect(self._show_task)
        desk.task_done.connect(self._finish_task)
        desk.character_wanted.connect(self._show_character)
        desk.record_wanted.connect(self._show_record)
        desk.back_wanted.connect(self._back)
        desk.action_wanted.connect(self._begin)
        desk.changed.connect(self._follow_characters)

    def _list_places(self) -> dict[str, Place]:
        return pages(self.desk)

    def take_keyboard(self) -> None:
        if isinstance(self.current, Form):
            self.current.take_keyboard()

    def _front(self, widget: QWidget) -> None:
        if widget is not self.current:
            if self.current is not None:
                self.setFocus(Qt.FocusReason.OtherFocusReason)
            self.current = widget
            self._middle.show_screen(widget)
            self.waiting_roll.follow()
            self.desk.in_front = widget
        self.take_keyboard()

    def _show_page(self, id: str) -> None:
        self._turn_to(id)
        self._drop_tasks(*self.tasks, *self._trail.clear())

    def _turn_to(self, id: str) -> QWidget:
        if id not in self.pages:
            self.pages[id] = self.places[id].make(self.desk)
        self.rail.current = id
        self.rail.refresh()
        return self.pages[id]

    def _show_record(self, kind: str, id: str, heading: str) -> None:
        if task := self.desk.game.screen_for(self.desk, kind, id):
            self._show_task(task)
            return
        left = self.pages[self.rail.current]
        stop = Stop(self.rail.current, left.shown_record if isinstance(left, Page) else None, self.tasks)
        page = self._turn_to(homes(self.desk)[kind])
        if isinstance(page, Page):
            page.show_record(kind, id)
        moved = page is not left or stop.tasks or stop.record not in (None, (kind, id))
        forgotten = self._trail.add(stop) if moved else []
        self.tasks = []
        self._drop_tasks(*forgotten)
        if heading and isinstance(page, Page):
            page.show_heading(heading)

    def _back(self) -> None:
        if isinstance(self.current, Page) and self.current.close_front():
            return
        if self.tasks:
            self._close_task()
        elif stop := self._trail.pop():
            page = self._turn_to(stop.page)
            if isinstance(page, Page) and stop.record and stop.record != page.shown_record:
                page.show_record(*stop.record)
            self.tasks = stop.tasks
            self._drop_tasks()

    def _show_task(self, task: QWidget) -> None:
        if isinstance(task, Page) and task.opens_once and type(task) is type(self.current):
            task.setParent(self)
            task.deleteLater()
            return
        self.tasks.append(task)
        self._front(task)

    def _close_task(self) -> None:
        self._drop_tasks(*self.tasks[-1:])

    def _finish_task(self) -> None:
        self._close_task()
        ignore_a_second_enter()

    def _drop_tasks(self, *dropped: QWidget) -> None:
        self.tasks = [task for task in self.tasks if task not in dropped]
        self._trail.forget(dropped)
        self._front(self.tasks[-1] if self.tasks else self.pages[self.rail.current])
        for task in dropped:
            self._characters.pop(task, None)
            task.close()
            task.deleteLater()

    def _show_character(self, id: str) -> None:
        character = self.desk.campaign.find(Character, id)
        if character is None:
            return
        from panfire.gui.pages.person import PersonForm

        game, form = self.desk.game, form_for(character)
        forms: dict[str, Callable[[Desk, str], QWidget]] = {
            "builder": game.builder,
            "sheet": game.sheet,
            "person": PersonForm,
        }
        old = [task for task, (shown, _) in self._characters.items() if shown == id]
        task = forms[form](self.desk, id)
        self._characters[task] = (id, form)
        self.tasks.append(task)
        self._drop_tasks(*old)

    def _follow_characters(self, notice: Notice) -> None:
        """Close the sheet of someone who is gone, and swap builder and sheet when a draft is finished or unfinished."""
        for task, (id, form) in list(self._characters.items()):
            if notice.touches(Character, id):
                character = self.desk.campaign.find(Character, id)
                swapped = character is not None and form != form_for(character)
                if swapped and task in self.tasks:
                    self._show_character(id)
                elif swapped or character is None:
                    self._drop_tasks(task)

    def _begin(self, action: Action) -> None:
        old = self.desk.campaign.pending(type(action))
        loses_dice = old is not None and not old.faces.items() <= action.faces.items()
        if old and not old.faces and not action.narration:
            action = action.but(narration=old.narration)
        if not self.desk.keep(action, "Begin another roll" if loses_dice else ""):
            return
        panel = self._panel_for(action)
        if loses_dice:
            self.desk.refused.emit(f"An earlier roll was not applied ({panel.title}). Undo brings it back.")
        if panel.home:
            self._show_page(panel.home)
        if isinstance(self.current, Page) and (panel.home or self.current.hosts(action)):
            self.current.show_action(type(action))
        else:
            # A kind of action is pending only once, so a second page would show the same one.
            same = [task for task in self.tasks if isinstance(task, RollPage) and type(task.panel) is panel]
            self.tasks.append(RollPage(self.desk, panel))
            self._drop_tasks(*same)

    def _panel_for(self, action: Action) -> PanelType:
        return next(panel for panel in self.desk.game.panels() if panel.action_type is type(action))

    def _shows(self, kind: type[Action]) -> bool:
        return isinstance(self.current, Page) and self.current.shows(kind)

    def _go_to_roll(self, action: Action) -> None:
        panel = self._panel_for(action)
        if self.desk.campaign.one(Fight).running and (panel.in_combat or panel.ends_with_fight):
            self.desk.show_page("Combat")
        self.desk.begin(action)

    @property
    def shown_character(self) -> str:
        return self._characters[self.current][0] if self.current in self._characters else ""
