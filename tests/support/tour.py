"""A walk through every screen of an open campaign, for the checks that hold on all of them."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from panfire.gui.prep.importing import import_files, import_text
from panfire.model.core.change import Change
from panfire.model.core.character import Character
from panfire.model.core.fight import Fight, combatants
from panfire.model.core.packs import PackLabel
from panfire.model.exchange import own_file
from panfire.model.exchange.export import pack_json, selection_json
from panfire.model.exchange.packs import making
from tests.model.exchange.homebrew.samples import CLASS, PRICES, SPELLS


def _tabs(app):
    buttons = app.page.findChildren(QAbstractButton)
    return [tab.accessibleName() for tab in buttons if tab.isVisible() and tab.property("look") == "tab"]


def can(app, name):
    return name in app.names() and app.find(name).isEnabled()


def _rolling(app, name):
    yield name
    if can(app, "Roll"):
        app.click("Roll")
        yield f"{name} rolled"


def _pages(app):
    for place in app.window.workspace.places:
        app.go(place)
        if not (tabs := _tabs(app)):
            yield place
        for tab in tabs:
            app.click(tab)
            yield from _rolling(app, f"{place} {tab}")
            if can(app, "Discard"):
                app.click("Discard")


def _crowd(app):
    """The group's attack, and a roll in the party's grid."""
    if group := next((row for row in app.page.order.list.rows if row.members), None):
        app.card_menu(group.name, "Give the turn")
        yield from _rolling(app, "Group attack")
        app.click("Discard")
    app.go("Party")
    headings = [heading for heading in app.desk.game.overview().headings if heading.rolls]
    if headings and app.campaign.party(Character):
        app.click("At a glance")
        app.heading(headings[0].title)
        yield from _rolling(app, "Party roll")
        app.go("Journal")
        yield "A waiting roll"
        app.go("Party")
        app.click("Discard")


def _characters(app):
    app.go("Party")
    everyone = combatants(app.campaign, Character) or app.campaign.party(Character)
    for role in ("player", "extra"):
        if character := next((each for each in everyone if each.role == role), None):
            app.desk.open_character(character.id)
            yield f"Sheet of {role}"
            if role == "player":
                app.page.rolls().usual[0].run()
                yield from _rolling(app, "Sheet’s roll")
                app.click("Discard")
    app.menu("Edit", "New character")
    yield "Builder"


def _notebook(app):
    directory = app.campaign.links.directory
    for picture in directory.of_kind("named_picture")[:1]:
        app.desk.open(*picture.key)
        yield "Map"
    for page in directory.of_kind("page")[:1]:
        app.desk.open(*page.key)
        app.click("Write")
        yield "Writing"


def _game_menu(app):
    for command in app.desk.game.commands(app.desk):
        app.go("Party")
        if command and not command.why_not:
            app.desk.attempt(command.run)
            if app.window.workspace.tasks:
                yield from _rolling(app, f"Game {command.text.rstrip('…')}")


def _written(app, name, text):
    path = app.campaign.path.with_name(f"{app.campaign.path.stem} {name}.json")
    path.write_text(text, "utf-8")
    return path


def _pasting(app):
    if app.desk.system.class_type:
        import_text(app.desk, f"{CLASS}\n{SPELLS}")
        yield "Import a class"
        app.click("Import")
        app.go("Library")
        app.click("Spells")
        yield "Imported spells"
    import_text(app.desk, f"Prices\n{PRICES}")
    yield "Import a price list"
    app.click("Import")
    yield "Imported gear"


def _packs(app):
    app.desk.run("file.make-pack")
    yield "Make a pack"
    chosen = making.gather(app.campaign, [thing.key for thing in making.own_choices(app.campaign)])
    name = app.campaign.all(app.desk.system.kit.gear_type)[0].label
    pack = making.make(app.campaign, PackLabel(name=name, version="1", about=name), chosen)
    import_files(app.desk, [_written(app, "pack", pack_json(app.desk.system, pack))])
    yield "Import a pack"
    app.click("Import")
    yield "Imported pack"


def sent_out(app, character):
    """The file that the GM sends to this character's player."""
    return _written(app, "sent", selection_json(app.campaign, [character.id], gm_notes=False))


def _returning(app, who):
    """The player and the GM have both changed the sheet, and in one place differently."""
    with own_file.receive(own_file.read_delivery(sent_out(app, who)), "Theirs") as theirs:
        theirs.commit(
            Change("Write", put=(theirs.get(Character, who.id).but(name=f"{who.name} the Bold", notes="Rich"),))
        )
        returned = _written(app, "returned", selection_json(theirs, [who.id], gm_notes=False))
    app.desk.put("Write", who.but(name=f"Old {who.name}"))
    import_files(app.desk, [returned])
    yield "A returning sheet"


def _printing(app):
    app.desk.print_wanted.emit("blank", [])
    app.click("Fillable PDF")
    dialog = QApplication.activeModalWidget()
    while dialog.form.laying_out.running:
        app.settle()
    yield "Print fillable sheets"
    dialog.close()
    app.window.activateWindow()


def players_rolls(app):
    """In a player's window: everything in the Game menu."""
    for command in app.window.menus.commands.in_menu("game"):
        if command and not command.why_not and command.id != "fight.proceed":
            app.desk.run(command.id)
            if can(app, "Roll"):
                app.click("Roll")
            yield command.text
            app.press(Qt.Key.Key_Escape)


def players_pages(app):
    app.menu("Edit", "New page")
    app.type("Page’s text", "> [!read] A letter\n\n2d6 [[Wolf]]s guard 30 coins.")
    yield "Writing"
    app.click("Read")
    yield "Reading"
    app.go("Journal")
    yield "Journal"
    app.desk.put("Unfinish", app.window.workspace.character.but(status="draft"))
    app.go("Sheet")
    yield "Builder"


def _players_window(app, who):
    app.desk.drafts.refused.clear()  # or the window would ask about what a check has typed
    assert app.window.files.open(sent_out(app, who))
    app.desk.rng = Random(1)
    yield "Player’s sheet"
    app.page.rolls().usual[0].run()
    yield from _rolling(app, "Player’s roll")


def _steps(app):
    app.desk.rng = Random(1)
    yield from _pages(app)
    app.go("Combat")
    app.click("Add to the fight")
    yield "Add to the fight"
    app.click("Done")
    yield from _crowd(app)
    yield from _notebook(app)
    yield from _characters(app)
    import_text(app.desk, "d4 Omens\n1. Red moon\n2. Sour milk\n4. Cold hearth")
    yield "Import"
    if app.campaign.one(Fight).running:
        app.menu("Fight", "End the fight")
    yield from _game_menu(app)
    if party := app.campaign.party(Character):
        # These look the same in an empty campaign, or need a character.
        yield from _pasting(app)
        yield from _packs(app)
        yield from _printing(app)
        yield from _returning(app, party[0])
        yield from _players_window(app, party[-1])


def settled(app, screens):
    for name in screens:
        app.settle()
        app.settle()
        yield name


def tour(app):
    """Gives each screen's name while it is on show. It changes the campaign as it goes."""
    return settled(app, _steps(app))
