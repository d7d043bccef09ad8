"""`panfire import` and `panfire export`. Building their parsers imports nothing heavy."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from panfire.model.core.errors import BadInput
from panfire.model.core.words import counted, same_name
from panfire.model.exchange.packs import commands as packs

if TYPE_CHECKING:
    from panfire.model.campaign.campaign import Campaign
    from panfire.model.exchange.merging import Clash
    from panfire.model.exchange.planning import Plan

DIFFERENCES_SHOWN = 6
LINES_SHOWN = 100


def add_import_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="Panfire JSON, a document, a sheet, a picture or a folder"
    )
    parser.add_argument(
        "--pages", action="store_true", help="keep each document as a page too, as a folder's notes are"
    )
    parser.add_argument("--link-names", action="store_true", help="link monsters' names in new pages and older tables")
    known = parser.add_mutually_exclusive_group()
    for flag, verdict, what in (
        ("--replace", "replace", "replace it with the file's"),
        ("--keep-both", "keep both", "add the file's as a copy"),
        ("--skip-existing", "skip", "leave it as it is"),
    ):
        text = f"when a character or a page is here already, {what}"
        known.add_argument(flag, dest="verdict", action="store_const", const=verdict, help=text)
    known.add_argument(
        "--keep-mine", action="store_true", help="where both you and a player changed a field, keep your value"
    )
    parser.add_argument(
        "--ac",
        choices=("ascending", "descending"),
        help="how a lone AC counts (default: ascending above 10 or if most of its file's are, else descending)",
    )
    parser.add_argument("--split-columns", action="store_true", help="make a table of each column of results")
    parser.add_argument("--roll-hit-dice", action="store_true", help="roll monsters' Hit Dice, not their average")
    parser.add_argument("--seed", type=int, help="roll Hit Dice, the same way each time")
    parser.add_argument("--dry-run", action="store_true", help="say what would be imported, and change nothing")


def run_import(args: Namespace) -> None:
    from random import getrandbits

    from panfire.model.campaign.campaign import Campaign
    from panfire.model.exchange.intake import gather, plan_intake
    from panfire.model.exchange.notes.planning import tally
    from panfire.model.exchange.planning import Choices

    seed = getrandbits(64) if args.roll_hit_dice and args.seed is None else args.seed
    with Campaign.open(args.campaign, read_only=args.dry_run) as campaign:
        pages = getattr(args, "pages", False)
        intake = gather(args.files, campaign.system, args.split_columns, pages="all" if pages else "none")
        findings = intake.findings
        choices = Choices(args.ac, seed, args.verdict, link_names=getattr(args, "link_names", False))
        whole = plan_intake(campaign, intake, choices)
        if getattr(args, "keep_mine", False):
            asked = (one.key for clash in whole.whole.undecided if clash.merge for one in clash.merge.questions)
            whole = plan_intake(campaign, intake, replace(choices, verdicts=dict.fromkeys(asked, "skip")))
        if whole.question:
            raise BadInput(f"{whole.question} Give --replace, --keep-both or --skip-existing.")
        planned = whole.whole
        counts = [f"{heading}: {amount}" for heading, amount in tally(whole, intake.notes) if intake.notes.files]
        if planned.undecided:
            raise BadInput(_question(planned.undecided))
        if args.verdict != "skip":
            packs.refuse_older(planned.packs)
        if not args.dry_run:
            planned.carry_out(campaign)
        for warning in planned.warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        if any(found.lone_ac is not None for found in findings.monsters):
            hint = "Give --ac ascending or --ac descending to say how a lone AC counts."
            print(f"A lone AC was read as {args.ac}." if args.ac else hint)
        if findings.has_columns and not args.split_columns:
            print("Give --split-columns to make a table of each column.")
        if planned.mentions and not choices.link_names:
            print("Give --link-names to link monsters' names in the new pages, and in tables that were here.")
        packs.report_packs(planned.packs)
        _report(campaign, planned, args.dry_run, counts)


def _question(clashes: Sequence["Clash"]) -> str:
    from panfire.model.exchange.findings import quoted

    merge = clashes[0].merge
    asked = [question for question in merge.questions if question.answer is None] if merge else []
    found = [one for question in asked for one in question.differences] or clashes[0].differences
    shown = [f"{quoted(what, 60)[1:-1]}: {quoted(here)} to {quoted(there)}" for what, here, there in found]
    more = [f"{len(found) - DIFFERENCES_SHOWN} more"] * (len(found) > DIFFERENCES_SHOWN)
    others = f", like {counted(len(clashes) - 1, 'other character')}" if clashes[1:] else ""
    name, what = quoted(clashes[0].here.label), f"({'; '.join(shown[:DIFFERENCES_SHOWN] + more)}){others}"
    if asked:
        advice = "Give --replace to take the file's values, or --keep-mine."
        return f"{name} was changed both here and in the file {what}. {advice}"
    return f"{name} is already in the campaign and differs {what}. Give --replace, --keep-both or --skip-existing."


def _report(campaign: "Campaign", planned: "Plan", dry_run: bool, counts: Sequence[str] = ()) -> None:
    from panfire.model.core.character import Character
    from panfire.model.core.names import named
    from panfire.model.core.tables import RandomTable

    merges = {one.here.id: one.merge for one in planned.clashes if one.merge and one.verdict in (None, "replace")}
    for merge in merges.values():
        answered = (one for asked in merge.questions if asked.answer == "replace" for one in asked.differences)
        for change in (*merge.taken, *answered):
            print(f"Changed: {merge.sheet.label}: {change.what}: {change.shortened().told}")
    replaced = [entity for entity in planned.replaced if entity.id not in merges]
    groups = {"Added": planned.added, "Replaced": replaced, "Already here": planned.unchanged}
    for word, entities in groups.items():
        for entity in entities[:LINES_SHOWN]:
            if isinstance(entity, RandomTable):
                print(f"{word}: {entity.name} ({entity.dice}, {counted(len(entity.rows), 'row')})")
            elif isinstance(entity, Character):
                print(f"{word}: {entity.label} ({campaign.system.summary(entity)})")
            elif (entry := named(entity)) and entry.noun in ("class", "spell", "gear"):
                print(f"{word}: {entry.label} ({entry.noun})")
        if len(entities) > LINES_SHOWN:
            print(f"{word}: {len(entities) - LINES_SHOWN:,} more")
    for count in counts:
        print(count)
    done = "Would import" if dry_run else "Imported"
    print(f"{done} {planned.summary}." if planned.summary else "There is nothing new to import.")


def add_export_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="the JSON file (default: standard output)")
    for kind in ("character", "table"):
        text = f"only this {kind}, by name or id; may be repeated"
        parser.add_argument(f"--{kind}", action="append", default=[], metavar="NAME", help=text)
    parser.add_argument("--party", action="store_true", help="only the active player characters")
    parser.add_argument("--no-gm-notes", action="store_true", help="write a file for players, with no notes or secrets")
    parser.add_argument("--markdown", type=Path, metavar="FOLDER", help="write the notebook there as notes, not JSON")
    edited = parser.add_mutually_exclusive_group()
    for flag, verdict, what in (("--replace", "replace", "replace it"), ("--skip-existing", "skip", "leave it")):
        text = f"with --markdown: when a file was edited in the folder, {what}"
        edited.add_argument(flag, dest="verdict", action="store_const", const=verdict, help=text)
    packs.add_pack_arguments(parser)


def run_export(args: Namespace) -> None:
    from panfire.model.campaign.campaign import Campaign
    from panfire.model.core.tables import RandomTable
    from panfire.model.exchange.export import campaign_json, deliver, selection_json
    from panfire.model.exchange.notes.commands import export_markdown

    if packs.wants_a_pack(args):
        packs.export_pack(args)
        return
    if getattr(args, "markdown", None):
        export_markdown(args)
        return
    with Campaign.open(args.campaign, read_only=True) as campaign:
        if args.character or args.table or args.party:
            characters = _named("character", args.character, [(row.id, row.name) for row in campaign.characters()])
            tables = _named("table", args.table, [(table.id, table.name) for table in campaign.all(RandomTable)])
            if args.party:
                characters += [row.id for row in campaign.characters(roles=("player",), statuses=("active",))]
            if not characters and not tables:
                raise BadInput("The campaign has no active player characters.")
            text = selection_json(campaign, characters, tables, gm_notes=not args.no_gm_notes)
        else:
            text = campaign_json(campaign, gm_notes=not args.no_gm_notes)
        if deliver(campaign, text, args.output):
            print(f"Wrote {args.output}.")
        for trouble in campaign.unreadable:
            print(f"Warning: {trouble} It was left out.", file=sys.stderr)


def _named(kind: str, wanted: Sequence[str], known: Sequence[tuple[str, str]]) -> list[str]:
    ids = []
    for word in wanted:
        # Rene and René may be two people, so the very spelling comes first.
        found = [id for id, name in known if word in (id, name)] or [id for id, name in known if same_name(word, name)]
        if not found:
            raise BadInput(f"The campaign has no {kind} called “{word}”.")
        ids += found
    return ids
