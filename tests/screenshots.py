"""Screenshots of the sample campaigns.

python -m tests.screenshots                 the README's and the manual's, into docs/images
python -m tests.screenshots --all FOLDER    every screen of both games, to look through; see --help
"""

import argparse
import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from panfire.model.campaign.campaign import Campaign
from panfire.model.systems import SYSTEMS
from tests.support.tour import tour
from tests.support.window import App

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def opened(folder, key, theme="Light", size=(1366, 728), sample=True):
    path = folder / f"{key}-{len(list(folder.iterdir()))}.panfire"
    Campaign.create(path, key, "" if sample else "New campaign", sample).close()
    app = App(path)
    app.menu("View", theme)
    app.window.resize(*size)
    app.desk.rng = Random(4)
    return app


def every_screen(folder, out, theme, size, sample):
    out.mkdir(parents=True, exist_ok=True)
    for key in SYSTEMS:
        app = opened(folder, key, theme, size, sample)
        for number, screen in enumerate(tour(app), 1):
            app.shot(out / f"{key}-{number:02}-{screen.lower().replace(' ', '-')}.png")
        app.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    parser.add_argument("--size", type=int, nargs=2, default=(1280, 680), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--scale", default="1")
    parser.add_argument("--empty", action="store_true", help="new campaigns in place of the samples")
    args = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ.update(PANFIRE_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR=args.scale)
        QApplication([])
        if args.all:
            every_screen(Path(home), args.all, args.theme.title(), args.size, not args.empty)
        else:
            manual(Path(home))


if __name__ == "__main__":
    main()
