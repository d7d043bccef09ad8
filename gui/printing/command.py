"""`panfire print`. Qt and the campaign are imported only when it runs."""

import secrets
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from contextlib import closing
from pathlib import Path

from panfire.gui.display import require_qt
from panfire.gui.printing.order import COUNT_LIMIT, DEFAULT_COUNTS, FILLABLE, FROM_NOTEBOOK, KINDS, PAPERS, Order
from panfire.model.core.errors import BadInput


def add_print_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf", help="the PDF to write")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="the paper size (default: a4)")
    parser.add_argument(
        "--what",
        choices=KINDS,
        default="sheets",
        help="the player characters' sheets (the default), the party on one page, blank sheets, "
        "ready-made characters, NPC cards, encounters' tracking sheets, random tables, the GM screen, "
        "the notebook's pages, or handouts of what those have for the players",
    )
    parser.add_argument(
        "--name",
        action="append",
        default=[],
        help="print only this character, encounter, table or page; may be repeated. "
        "For the GM screen, a table, a page or PAGE#HEADING, in place of those chosen in the print window",
    )
    parser.add_argument(
        "--rules",
        action=BooleanOptionalAction,
        help="whether the GM screen has the rules (default: as chosen in the print window, or else with them)",
    )
    parser.add_argument(
        "--folder", action="append", default=[], help="print the pages in this folder of the notebook; may be repeated"
    )
    parser.add_argument("--gm-notes", action="store_true", help="include GM notes and secret dangers")
    parser.add_argument(
        "--fillable", action="store_true", help="give sheets fields to type in; `panfire import` reads them back"
    )
    parser.add_argument(
        "--count",
        type=int,
        metavar="N",
        help=f"how many blank sheets (default: 1) or ready-made characters (default: 6), up to {COUNT_LIMIT}",
    )
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same ready-made characters")


def run_print(args: Namespace) -> None:
    # Before Qt, which takes less memory that way round.
    from panfire.gui.printing.choices import NOUNS, named
    from panfire.gui.printing.screen_choice import ScreenChoice
    from panfire.model.campaign.campaign import Campaign
    from panfire.model.core.words import counted

    folders = getattr(args, "folder", ())  # a caller's own Namespace may have none
    rules = getattr(args, "rules", None)
    fillable = getattr(args, "fillable", False)
    if fillable and args.gm_notes:
        raise BadInput("A fillable sheet is for a player, so --fillable does not go with --gm-notes.")
    for option, given, kinds in (
        ("--name", bool(args.name), NOUNS),
        ("--folder", bool(folders), FROM_NOTEBOOK),
        ("--count", args.count is not None, DEFAULT_COUNTS),
        ("--fillable", fillable, FILLABLE),
        ("--seed", args.seed is not None, ("pregens",)),
        ("--rules" if rules else "--no-rules", rules is not None, ("screen",)),
    ):
        if given and args.what not in kinds:
            raise BadInput(f"{option} goes only with --what {' or '.join(kinds)}.")

    with Campaign.open(Path(args.campaign), read_only=True) as campaign:
        order = Order(
            args.what,
            named(campaign, args.what, args.name, folders),
            args.paper,
            args.gm_notes,
            DEFAULT_COUNTS.get(args.what, 1) if args.count is None else args.count,
            secrets.randbits(32) if args.seed is None else args.seed,
            ScreenChoice.read(campaign).rules if rules is None else rules,
            fillable,
        )
        _start_qt()
        from panfire.gui.printing.job import Job
        from panfire.gui.printing.output import write_pdf
        from panfire.gui.widgets.collector import collecting_between

        job, pages = Job(campaign, order), 0
        with closing(write_pdf(job, args.output)) as written, closing(collecting_between(written)) as steps:
            for pages in steps:
                if sys.stderr.isatty():
                    print(f"Page {pages} ({job.progress:.0%})", end="\r", file=sys.stderr)
    print(f"Wrote {counted(pages, 'page')} to {args.output}.")
    if job.warning:
        print(f"panfire: warning: {job.warning}", file=sys.stderr)


def _start_qt() -> None:
    require_qt()
    from PySide6.QtCore import QLoggingCategory
    from PySide6.QtGui import QGuiApplication

    # Qt would list every font that lacks a script, where our own warning takes one line.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    if QGuiApplication.instance() is None:
        # Windows needs no display, and its offscreen platform would not see the system's fonts.
        QGuiApplication(["panfire"] if sys.platform == "win32" else ["panfire", "-platform", "offscreen"])
