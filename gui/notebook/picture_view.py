"""One picture at full size, with the tools that make it a map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from panfire.gui.notebook.canvas import Canvas
from panfire.gui.pages.desk import Desk, DeskForm
from panfire.gui.pages.live import acts
from panfire.gui.pages.live.card_view import pin_button
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.controls import Command
from panfire.model.core.change import Notice
from panfire.model.core.names import named
from panfire.model.core.notebook import MapPin, NamedPicture, NotebookPage, Showing
from panfire.model.core.records import replaced, without
from panfire.model.text import maps, pages

# Each tool, its caption, and what to do with it.
_TOOLS = {
    "look": ("Look", "Scroll to zoom, drag to move, and click a pin to open its room."),
    "reveal": ("Reveal", "Drag over what the players now see, or click a pin. They see only the bright part."),
    "hide": ("Hide", "Drag over what the players must not see, or click a pin."),
    "pins": ("Pins", "Click to add a pin, or drag one to move it. The players never see them."),
}


class PictureView(DeskForm):
    gap = 6

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.id = ""
        self._tool = "look"
        self._pin: int | None = None
        self.canvas = canvas = Canvas(desk.campaign)
        canvas.setParent(self)
        canvas.hide()
        for signal, act in (
            (canvas.clicked, self._clicked),
            (canvas.pin_clicked, self._pin_clicked),
            (canvas.pin_moved, self._move_pin),
            (canvas.boxed, self._patch),
        ):
            signal.connect(partial(self._attempt, act))

    def _attempt(self, act: Callable[..., object], *values: object) -> None:
        self.attempt(self.canvas, partial(act, *values))

    @property
    def subject(self) -> str:
        return f"{super().subject}/{self.id}"

    @property
    def picture(self) -> NamedPicture:
        return self.campaign.get(NamedPicture, self.id)

    def show_picture(self, id: str) -> None:
        if id != self.id:
            self.id, self._tool, self._pin = id, "look", None
            self.refresh()

    def take_keyboard(self) -> None:
        self.after_drawing(self.canvas.setFocus)

    def put_tool_down(self) -> bool:
        held, self._tool = self._tool != "look", "look"
        self.refresh()
        return held

    def concerns(self, notice: Notice) -> bool:
        return bool(notice.keys)

    def draw(self, ui: Box) -> None:
        picture = self.campaign.find(NamedPicture, self.id)
        if picture is None or (thing := named(picture)) is None:
            return
        if self._pin is not None and self._pin >= len(picture.pins):
            self._pin = None
        row = ui.row("title", gap=6)
        row.text(
            "Picture’s name",
            picture.name,
            lambda name: self._save("name", self.picture.but(name=name), True),
            title=True,
        )
        showing = self.campaign.one(Showing).named_picture == picture.id
        show = partial(acts.show_picture, self.desk, "" if showing else picture.id)
        if not self.desk.solo:
            row.button("Take down" if showing else "Show the players", show, icon="monitor", id="show")
        pin_button(self.desk, row, thing, look="")
        row.menu("", picture_commands(self.desk, self.id), icon="ellipsis", name="More for this picture")
        row = ui.row("tools", gap=5)
        if not self.desk.solo:
            row.tabs([(tool, text) for tool, (text, _) in _TOOLS.items()], self._tool, partial(setattr, self, "_tool"))
        row.space()
        row.button("", partial(self.canvas.zoom, -1), "quiet", icon="minus", name="Zoom out", repeats=True)
        row.button("", partial(self.canvas.zoom, 1), "quiet", icon="plus", name="Zoom in", repeats=True)
        ui.note("Scroll to zoom, and drag to move." if self.desk.solo else _TOOLS[self._tool][1])
        self.canvas.show_picture(picture, self._tool, self._pin)
        ui.add(self.canvas, 1)
        if picture.pins:
            self._draw_pin(ui.row("pin", gap=6), picture)

    def _draw_pin(self, row: Box, picture: NamedPicture) -> None:
        """All that a click on a pin can do, for the keyboard too."""
        listed = [(at, f"Pin {pin.label}") for at, pin in enumerate(picture.pins)]
        row.choice("Which pin", listed, self._pin, partial(setattr, self, "_pin"), placeholder="Choose a pin")
        if (at := self._pin) is None:
            row.space()
            return
        pin = picture.pins[at]
        if self._tool != "pins":
            why_not = "" if pin.link else "It opens nothing yet. Choose Pins to give it a heading."
            row.button("Open its room", partial(acts.follow_pin, self.desk, pin), why_not=why_not)
            row.button(
                "Reveal around it", lambda: self._save("reveal", maps.with_patch(self.picture, maps.around(pin), True))
            )
            row.space()
            return
        row = row.row(at, stretch=1, gap=6)
        label = row.text("Pin’s label", pin.label, lambda text: self._edit_pin(at, label=text), stretch=0, id="label")
        label.setFixedWidth(theme.px(56))
        row.label("opens", tone="dim")
        rooms = maps.rooms(self.campaign.links.directory, self._pages())
        hint = pin.link or ("A heading…" if rooms else "Put this picture on a page first")
        row.choice("Pin opens", list(rooms.items()), pin.link, lambda link: self._edit_pin(at, link=link), 1, hint)
        row.button("", partial(self._remove_pin, at), "quiet", icon="trash", name="Remove this pin")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters that are typed on the map are meant for the chosen pin."""
        if self.canvas.hasFocus() and event.text().isalnum() and isinstance(label := self.control("label"), QLineEdit):
            self.focus("label", select=True)
            QApplication.sendEvent(label, event.clone())
        else:
            super().keyPressEvent(event)

    def _pages(self) -> list[NotebookPage]:
        thing = named(self.picture)
        return [
            one for one in (self.campaign.links.mentioning(thing) if thing else ()) if isinstance(one, NotebookPage)
        ]

    def _save(self, what: str, picture: NamedPicture, typed: bool = False) -> None:
        self.desk.put(f"{picture.label}: {what}", picture, merge=f"picture {picture.id} {what}" if typed else "")

    def _put_pin(self, at: int, pin: MapPin, typed: bool = False) -> None:
        self._pin = at
        self._save(f"pin {at + 1}", self.picture.but(pins=replaced(self.picture.pins, at, pin)), typed)

    def _edit_pin(self, at: int, **fields: str) -> None:
        self._put_pin(at, self.picture.pins[at].but(**fields), typed="label" in fields)

    def _remove_pin(self, at: int) -> None:
        self._pin = None
        self._save("pins", self.picture.but(pins=without(self.picture.pins, at)))

    def _move_pin(self, at: int, x: float, y: float) -> None:
        self._put_pin(at, maps.moved(self.picture.pins[at], x, y))

    def _patch(self, corners: tuple[float, float, float, float]) -> None:
        self._save(self._tool, maps.with_patch(self.picture, corners, self._tool == "reveal"))

    def _clicked(self, x: float, y: float) -> None:
        if self._tool == "pins" and 0 <= x <= 1 and 0 <= y <= 1:
            self._pin = len(self.picture.pins)
            self._save("pins", maps.with_pin(self.picture, x, y, self.campaign.links.directory, self._pages()))

    def _pin_clicked(self, at: int) -> None:
        self._pin, pin = at, self.picture.pins[at]
        if self._tool in ("reveal", "hide"):
            self._patch(maps.around(pin))
        elif self._tool == "look" and pin.link:
            acts.follow_pin(self.desk, pin)


def picture_commands(desk: Desk, id: str) -> list[Command | None]:
    def cover(text: str, fogged: bool) -> Command:
        return Command(text, lambda: desk.put(text, desk.campaign.get(NamedPicture, id).but(fogged=fogged, patches=())))

    def delete() -> None:
        desk.commit(pages.delete(desk.campaign, desk.system, desk.campaign.get(NamedPicture, id)))

    covers = [] if desk.solo else [cover("Hide all of it", True), cover("Reveal all of it", False), None]
    return [*covers, Command("Delete", delete)]
