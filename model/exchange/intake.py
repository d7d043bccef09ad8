"""Files, folders, pictures or a paste, read and planned as one import. The command and the window both use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from panfire.model.core.change import picture_id
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.notebook import NamedPicture
from panfire.model.core.progress import Progress
from panfire.model.core.system import AnySystem
from panfire.model.exchange.findings import Findings
from panfire.model.exchange.notes.contents import PICTURE_SUFFIXES
from panfire.model.exchange.notes.planning import NotesPlan, plan_notes
from panfire.model.exchange.notes.reading import FoundFile, Notes, is_note, read_notes
from panfire.model.exchange.planning import Choices
from panfire.model.exchange.reading import read_files, read_paste
from panfire.model.exchange.snapshot import Known


class PictureUse(NamedTuple):
    kind: Literal["handout", "map", "portrait"] = "handout"
    monster: str = ""  # a portrait is of a monster that was found, by its id,
    character: Character | None = None  # or of somebody who is here
    portrait: bytes = b""  # at a portrait's size


@dataclass
class Intake:
    # The notes' tables and monsters are here too, to be edited in one place.
    findings: Findings = field(default_factory=Findings)
    notes: Notes = field(default_factory=Notes)

    @property
    def is_empty(self) -> bool:
        return not self.findings.count and not self.notes.files


def gather(
    given: Sequence[Path] | str,
    system: AnySystem,
    split_columns: bool = False,
    progress: Progress | None = None,
    pages: Literal["none", "offered", "all"] = "offered",
) -> Intake:
    """With pages "offered" there is a preview to see it in, so a file that cannot be read costs only itself."""
    if isinstance(given, str):
        return (
            Intake(read_paste(given, system, split_columns, progress, pages != "none")) if given.strip() else Intake()
        )
    kept = {path: None for path in given if path.is_dir() or _is_picture(path) or (pages == "all" and is_note(path))}
    others = [path for path in given if path not in kept]
    notes = read_notes(list(kept), system, progress, split_columns) if kept else Notes()
    try:
        findings = read_files(others, system, split_columns, progress, pages != "none", goes_on=pages == "offered")
    except BadInput as error:
        if pages != "offered" or not kept:
            raise
        findings = Findings(warnings=[f"{error} The file was left out."])
    for found in (*(file.findings for file in notes.files), *notes.lists):
        findings.tables += found.tables
        findings.monsters += found.monsters
        findings.entries += found.entries
        findings.spare += found.spare
        findings.calls |= found.calls
        findings.written |= found.written
        findings.has_columns |= found.has_columns
    return Intake(findings, notes)


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES


def plan_intake(
    campaign: Known,
    intake: Intake,
    choices: Choices,
    uses: Mapping[str, PictureUse] | None = None,
    progress: Progress | None = None,
) -> NotesPlan:
    """`uses` says what each picture is for, by its id."""
    findings, uses = intake.findings, uses or {}
    files = [_as_used(file, uses.get(file.kept.id)) for file in intake.notes.files]
    portraits = [use for file in files if (use := uses.get(file.kept.id)) and use.portrait]
    if all(isinstance(file.kept, NamedPicture) for file in files):
        # Among notes, a portrait stays in the notebook too, since a page may show it.
        files = [file for file in files if not uses.get(file.kept.id, PictureUse()).portrait]
    sources = [*(file.findings for file in files), *intake.notes.lists]
    of_notes = {table.id for found in sources for table in found.tables}
    of_notes |= {monster.id for found in sources for monster in found.monsters}
    of_notes |= {entry.id for found in sources for entry in found.entries}
    others = replace(
        findings,
        tables=[table for table in findings.tables if table.id not in of_notes],
        monsters=[monster for monster in findings.monsters if monster.id not in of_notes],
        entries=[entry for entry in findings.entries if entry.id not in of_notes],
    )
    choices = replace(
        choices,
        portraits={use.character.id if use.character else use.monster: use.portrait for use in portraits},
        revised=[use.character.but(portrait=picture_id(use.portrait)) for use in portraits if use.character],
    )
    return plan_notes(campaign, replace(intake.notes, files=files), choices, others, findings, progress)


def _as_used(file: FoundFile, use: PictureUse | None) -> FoundFile:
    return replace(file, kept=file.kept.but(fogged=True)) if use and use.kind == "map" else file
