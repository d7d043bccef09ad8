"""What a click on live text does."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QCursor, QDesktopServices
from PySide6.QtWidgets import QApplication, QMenu

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.live.dice_prompt import bring_log_into_sight, throw
from panfire.gui.pages.loot_offer import taker_commands
from panfire.gui.widgets.controls import Command, announce, fill_menu
from panfire.model.core import company
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.errors import NotAllowed
from panfire.model.core.expression import Rolled
from panfire.model.core.fight import Danger, Fight
from panfire.model.core.goods import treasure
from panfire.model.core.goods.holders import STASH, Holder, holder
from panfire.model.core.jotting import dice_roll
from panfire.model.core.names import Named
from panfire.model.core.notebook import MapPin, NotebookPage, Pin, Showing
from panfire.model.core.records import LINE_LIMIT, NAME_LIMIT, ONLY, Entity
from panfire.model.core.tables import RandomTable
from panfire.model.text import acts, rolling
from panfire.model.text.maps import link_of
from panfire.model.text.pages import new_page

SHOWING = Showing.kind, ONLY


def follow(desk: Desk, things: Sequence[Named], heading: str = "") -> None:
    """The obvious thing: a table is rolled, and anything else is opened."""

    def go(thing: Named) -> None:
        if thing.kind == RandomTable.kind:
            roll_table(desk, thing.id)
        else:
            desk.open(thing.kind, thing.id, heading)

    with_one(desk, things, go)


def roll_table(desk: Desk, id: str) -> None:
    roll_on(desk, desk.campaign.get(RandomTable, id))


def roll_on(desk: Desk, table: RandomTable) -> None:
    campaign = desk.campaign
    roll = partial(rolling.table_roll, campaign, campaign.links.directory, table)
    throw(desk, roll, lambda result: log_roll(desk, result.change()))


def roll_dice(desk: Desk, dice: str) -> None:
    throw(desk, partial(dice_roll, dice), partial(log_roll, desk))


def log_roll(desk: Desk, change: Change) -> None:
    if not desk.commit(change):
        return
    bring_log_into_sight(desk)
    if listener := QApplication.focusWidget():
        announce(listener, change.log[0].text.partition("\n")[0])


def fight(desk: Desk, npcs: Sequence[Named], how_many: str, owner: Named | None = None, heading: str = "") -> None:
    """If a page calls for it, that part of the page stays in view during the fight."""
    page = owner if owner and owner.kind == NotebookPage.kind else None
    source = Pin(kind=page.kind, id=page.id, heading=heading[:LINE_LIMIT]) if page else None

    def count(npc: Named) -> None:
        throw(desk, partial(acts.count_roll, desk.campaign.get(Character, npc.id), how_many), partial(begin, npc))

    def begin(npc: Named, rolled: Rolled) -> None:
        foe = desk.campaign.get(Character, npc.id)
        if desk.commit(acts.fight(desk.campaign, desk.system, foe, how_many, rolled, source)):
            desk.open(Fight.kind, ONLY)

    with_one(desk, npcs, count)


def _give_treasure(desk: Desk, finds: Sequence[treasure.Find], taker: Holder) -> None:
    def give(settled: Sequence[treasure.Find]) -> None:
        # Real dice take a while, in which the taker may have changed.
        log_roll(desk, treasure.give(desk.campaign, settled, holder(desk.campaign, taker.kit, taker.id)))

    throw(desk, partial(treasure.rolled, finds), give)


def stash_treasure(desk: Desk, finds: Sequence[treasure.Find]) -> None:
    _give_treasure(desk, finds, holder(desk.campaign, desk.system.kit, STASH))


def offer_treasure(desk: Desk, finds: Sequence[treasure.Find]) -> None:
    """All of it to one taker or, if there are several finds, one of them."""
    commands: list[Command | None] = [
        *taker_commands(desk, partial(_give_treasure, desk, finds), "All to {}" if finds[1:] else "Give to {}")
    ]
    if finds[1:]:
        commands += [None, *(Command(f"Only {one.text}…", partial(offer_treasure, desk, [one])) for one in finds[:20])]
    choose(desk, commands)


def offer_gear(desk: Desk, id: str) -> None:
    thing = desk.campaign.get(desk.system.kit.gear_type, id).thing
    offer_treasure(desk, [treasure.Find(thing.tally, "", thing)])


def set_scene(desk: Desk, dangers: tuple[Danger, ...]) -> None:
    desk.commit(acts.set_scene(desk.campaign, desk.system, dangers))


def is_showing(desk: Desk, words: str) -> bool:
    return bool(words) and desk.campaign.one(Showing).words == words


def show_words(desk: Desk, words: str) -> None:
    """With none, what is shown is taken down."""
    desk.put("Show a passage" if words else "Take it down", Showing().but(words=words))


def show_picture(desk: Desk, id: str) -> None:
    """With none, what is shown is taken down."""
    desk.put("Show a picture" if id else "Take it down", Showing(named_picture=id))


def follow_pin(desk: Desk, pin: MapPin) -> None:
    link = link_of(pin)
    things = desk.campaign.links.directory.find(link.name) if link else []
    if link is None or not things:
        raise NotAllowed(f"Pin {pin.label} opens a page that is no longer in the notebook.")
    follow(desk, things, link.heading)


def open_outside(address: str) -> None:
    QDesktopServices.openUrl(QUrl(address))


def offer_to_make(desk: Desk, link: str, beside: Named | None) -> None:
    """For a link to nothing. A page goes into the folder that the link names, or else beside the link."""
    folder, _, name = link.rpartition("/")
    name, folder = name[:NAME_LIMIT], folder.lstrip("./") or (beside.folder if beside else "")
    directory, system = desk.campaign.links.directory, desk.system

    def make(entity: Entity) -> None:
        if desk.put(f"Make {name}", entity):
            desk.open(entity.kind, entity.id)

    page = Command(f"Make the page “{name}”", lambda: make(new_page(directory, name, folder)))
    others = [
        Command("Make a person, with no numbers", lambda: make(company.person(system, name))),
        Command("Make an NPC to fight", lambda: make(company.person(system, name).but(numberless=False))),
        Command("Make a random table", lambda: make(RandomTable(name=name, dice="1d1"))),
    ]
    choose(desk, [page] if desk.solo else [page, *others])


def with_one(desk: Desk, things: Sequence[Named], run: Callable[[Named], object]) -> None:
    if len(things) == 1:
        run(things[0])
    else:
        choose(desk, [Command(described(thing), partial(run, thing)) for thing in things])


def described(thing: Named) -> str:
    """Enough to tell it from others of its name."""
    return f"{thing.label} ({thing.noun} in {thing.folder})" if thing.folder else f"{thing.label} ({thing.noun})"


def choose(desk: Desk, commands: Sequence[Command | None]) -> None:
    """A menu at the pointer or, if that is elsewhere, in the middle of what has the keyboard."""
    owner = QApplication.focusWidget() or QApplication.activeWindow()
    menu, point = QMenu(owner.window() if owner else None), QCursor.pos()
    if owner and not owner.window().geometry().contains(point):
        point = owner.mapToGlobal(owner.rect().center())
    menu.aboutToHide.connect(menu.deleteLater, Qt.ConnectionType.QueuedConnection)
    fill_menu(menu, commands, desk.attempt)
    menu.popup(point)
    menu.setActiveAction(menu.actions()[0])
