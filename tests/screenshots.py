"""Screenshots of the sample campaigns.

python -m tests.screenshots                 the README's and the manual's, into docs/images
python -m tests.screenshots --all FOLDER    every screen of both games, to look through; see --help
"""

import argparse
import os
import re
from itertools import chain, count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import sleep

from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDFBitmap_BGRA
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygon
from PySide6.QtWidgets import QApplication

from panfire.gui.pages.preferences import TEXT_SIZES, Preferences
from panfire.gui.prep.importing import import_files, import_text
from panfire.gui.printing.job import Job
from panfire.gui.printing.order import Order
from panfire.gui.printing.output import write_pdf
from panfire.gui.widgets.collector import collect_on_this_thread
from panfire.model.campaign.campaign import Campaign
from panfire.model.core.notebook import NotebookPage
from panfire.model.systems import SYSTEMS
from tests.model.exchange.homebrew.samples import CLASS, SPELLS
from tests.support import live
from tests.support.detours import detours, in_front
from tests.support.forms import viewed
from tests.support.tour import players_pages, players_rolls, tour
from tests.support.window import App

IMAGES = Path(__file__).parent.parent / "docs" / "images"
AMBUSH = """> [!read] A tree lies across the path. It has been sawn.

2d6 [[Bandit]]s wait in the ferns.

- [ ] Their boots were made in [[Sallow]]

## The way on
![[Map of the wood.png]]
"""


def opened(folder, key, theme="Light", size=(1280, 680), sample=True):
    path = folder / f"{key}-{len(list(folder.iterdir()))}.panfire"
    Campaign.create(path, key, "" if sample else "New campaign", sample).close()
    app = App(path)
    app.menu("View", theme)
    app.window.resize(*size)
    app.desk.rng = Random(4)
    return app


def roll_until(app, words=""):
    """Roll again until the result can be applied and reads as the picture needs."""
    for _ in range(200):
        app.click("Roll")
        if app.find("Apply").isEnabled() and words in app.text():
            return
        app.click("Discard")
    raise AssertionError(f"No roll gave {words!r}")


def wait_until(app, ready):
    for _ in range(1200):
        app.settle()
        if ready():
            return
        sleep(0.1)
    raise AssertionError(f"Still waiting, with these on show: {app.names()}")


def picture(app, widget=None):
    live.views(app)
    for _ in range(8):  # each round lays out one more level
        app.settle()
    return (widget or app.window).grab().toImage()


def keep(name, image):
    assert image.save(str(IMAGES / f"{name}.webp"), quality=85)


def top_of(image, height):
    return image.copy(0, 0, image.width(), height)


def leading_to(left, right):
    """Two pictures side by side, with an arrow between them."""
    edge, gap = 8, 36
    height = max(left.height(), right.height()) + 2 * edge
    both = QImage(left.width() + gap + right.width() + 2 * edge, height, QImage.Format.Format_RGB32)
    both.fill(QColor("#2b2520"))
    x, y = edge + left.width(), height // 2
    with QPainter(both) as painter:
        painter.drawImage(edge, edge, left)
        painter.drawImage(x + gap, edge, right)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#f59e42"))
        painter.drawPolygon(QPolygon([QPoint(x + 8, y - 20), QPoint(x + gap - 7, y), QPoint(x + 8, y + 20)]))
    return both


def page_to_fight(folder):
    app = opened(folder, "peril", size=(1230, 640))
    app.menu("Fight", "End the fight")
    ambush = NotebookPage(name="The ambush", text=AMBUSH)
    app.desk.put("Write a page", ambush)
    app.desk.open(ambush.kind, ambush.id)
    app.window.resize(app.window.minimumWidth(), 640)
    whole = picture(app, app.page)
    left = live.views(app)[0].mapTo(app.page, QPoint()).x() - 22
    page = whole.copy(QRect(left, 0, whole.width() - left, whole.height()))
    app.window.resize(1230, 640)
    app.desk.rng = Random(0)
    live.click(app, "Fight")
    app.menu("Fight", "Foes go first")
    roll_until(app)
    keep("page-to-fight", leading_to(page, picture(app, app.page)))
    app.close()


def preparation(folder):
    app = opened(folder, "peril")
    app.enter("Roll or write a note", "Wood wanderers")
    app.desk.open(*app.campaign.links.directory.find("The Wood")[0].key)
    keep("notebook", picture(app))
    import_text(app.desk, f"{CLASS}\n{SPELLS}")
    wait_until(app, lambda: "Import" in app.names() and app.find("Import").isEnabled())
    keep("import", picture(app, app.page))
    app.menu("View", "Dark")
    app.go("Library")
    app.click("Encounters")
    app.click("Forecast")
    wait_until(app, lambda: "Cancel" not in app.names())
    keep("forecast", top_of(picture(app, app.page), 432))
    app.close()


def play(folder):
    app = opened(folder, "pancakes", size=(1366, 728))
    app.click("Add to the fight")
    app.type("Search the library", "Guard")
    app.set("How many", 5)
    app.click("Add from the library")
    app.click("Done")
    app.click("Roll")
    app.click("Apply")
    app.click("Begin the round")
    app.card_menu("Cy", "Add a condition")
    app.press("Grappled -2, 2 rounds\n")
    while "Spread" not in app.names():
        roll_until(app)
        app.click("Apply and next")
    roll_until(app, "Kick")
    keep("combat", picture(app))
    app.click("Apply and next")
    app.click("Player view")
    view = app.window.workspace.player_view
    view.resize(960, 540)
    keep("player-view", picture(app, view))
    view.close()
    app.go("Party")
    app.heading("Perception")
    app.tag("Mara", "Danger sense")
    app.desk.rng = Random(5)
    roll_until(app)
    keep("party", picture(app, app.page))
    app.close()


def sheet_back(folder):
    app, path = opened(folder, "peril", size=(960, 560)), folder / "Cole.pdf"
    cole = app.character("Cole")
    for _ in write_pdf(Job(app.campaign, Order(ids=(cole.id,), fillable=True)), path):
        pass
    with viewed(path, path) as viewer:
        viewer.type("1/defense", "9")
        viewer.type("1/coins", "95")
        viewer.type(f"{viewer.spare('1/thing')}/name", "A wren in a cage")
    app.desk.open_character(cole.id)
    app.enter("Add to Inventory", "Axe (d8)")
    app.enter("Add to Inventory", "20 coins")
    import_files(app.desk, [path])
    wait_until(app, lambda: "sheet is back" in app.text())
    preview = picture(app, app.page)
    with PdfDocument(path) as pdf:
        pdf.init_forms()
        page = pdf[0].render(scale=1, force_bitmap_format=FPDFBitmap_BGRA)
        sheet = QImage(bytes(page.buffer), page.width, page.height, QImage.Format.Format_RGB32).copy()
    keep("sheet-back", leading_to(top_of(sheet, preview.height()), preview))
    app.close()


def players_window():
    app = App()
    app.menu("View", "Light")
    app.click("Just make a character: PANCAKES")
    app.window.resize(800, 680)
    app.desk.rng = Random(3)
    app.click("Roll the rest")
    app.click("Finish character")
    app.click("Start session")
    app.desk.rng = Random(0)
    app.click("Attack")
    keep("players-window", picture(app))
    app.close()


def manual(folder):
    IMAGES.mkdir(exist_ok=True)
    for scene in (page_to_fight, preparation, play, sheet_back):
        scene(folder)
    players_window()


def as_a_player(app):
    """The tour ends in a player's window, which is also used at half the width."""
    app.window.resize(app.window.width() // 2, app.window.height())
    app.press(Qt.Key.Key_Escape)
    yield "Half a sheet"
    for screen in chain(players_rolls(app), players_pages(app)):
        yield f"Half {screen}"


def every_screen(folder, out, theme, size, sample):
    out.mkdir(parents=True, exist_ok=True)
    for key in SYSTEMS:
        numbers = count(1)
        for walk in (tour, detours):
            Preferences().set("player_window_place", None)
            app = opened(folder, key, theme, size, sample)
            for screen in chain(walk(app), as_a_player(app) if sample and walk is tour else ()):
                name = "-".join(re.findall(r"\w+", screen.lower().replace("’", "")))
                assert picture(app, in_front(app)).save(str(out / f"{key}-{next(numbers):03}-{name}.png"))
            app.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 680), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--scale", default="1")
    parser.add_argument("--text", type=int, choices=TEXT_SIZES, default=100, help="the text size, in percent")
    parser.add_argument("--empty", action="store_true", help="new campaigns in place of the samples")
    args = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ.update(PANFIRE_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR=args.scale)
        collect_on_this_thread(QApplication(["screenshots", "-style", "fusion"]))
        if args.all:
            Preferences().set("text_size", args.text)
            every_screen(Path(home), args.all, args.theme.title(), args.size, not args.empty)
        else:
            manual(Path(home))


if __name__ == "__main__":
    main()
