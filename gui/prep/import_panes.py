"""The right-hand side of the import preview, for each kind of thing but a table or a monster."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QSizePolicy

from panfire.gui.pages.desk import Desk
from panfire.gui.pages.portraits import read_picture, read_portrait
from panfire.gui.prep.import_draft import ImportDraft
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.model.core.character import Character
from panfire.model.core.errors import BadInput
from panfire.model.core.notebook import NotebookPage
from panfire.model.core.records import clipped
from panfire.model.exchange.documents.linking import page_text
from panfire.model.exchange.intake import PictureUse
from panfire.model.exchange.merging import Verdict
from panfire.model.exchange.notes.contents import differing_parts
from panfire.model.exchange.notes.planning import Conflict
from panfire.model.exchange.notes.reading import FoundFile

NOTE_VERDICTS: list[tuple[Verdict | None, str]] = [
    ("skip", "Keep mine"),
    ("replace", "Take the folder's"),
    ("keep both", "Keep both"),
]
_TEXT_SHOWN = 3_000  # characters
_PICTURE_SIDE = 300
_USES = {
    "handout": "It goes into the Notebook, and Show puts all of it on the players' screen.",
    "map": "It goes into the Notebook, hidden from the players until you reveal a part.",
    "portrait": "",
}


def draw_page(ui: Box, draft: ImportDraft, at: int) -> None:
    page = draft.intake.findings.pages[at]
    ui.text("Page's name", page.name, partial(draft.rename_page, at), "Name", stretch=0, title=True)
    made = draft.made(page.id)
    if ("page", at) in draft.left_out:
        ui.note("Tick it to keep the rest of the text as a page, with its tables and monsters linked in place.")
    _draw_words(ui, made.text if isinstance(made, NotebookPage) else page_text(page, {}))


def _draw_words(ui: Box, text: str) -> None:
    ui.text_area("Page's text", clipped(text, _TEXT_SHOWN), lambda _: None).setReadOnly(True)


def draw_written(ui: Box, text: str) -> None:
    """To hold a short table against. It has only the room that the rows leave."""
    spare = ui.column("written", stretch=1)
    spare.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
    if text:
        shown = spare.scroll_area(gap=4)
        draw_excerpt(shown, "As it was written", text)
        shown.space()


def draw_excerpt(ui: Box, title: str, text: str) -> None:
    ui.label(title, "small_strong", "dim")
    ui.label(clipped(text, _TEXT_SHOWN), tone="dim", wrap=True)


def draw_file(ui: Box, desk: Desk, draft: ImportDraft, file: FoundFile) -> None:
    ui.label(file.path, "title", wrap=True)
    if isinstance(file.kept, NotebookPage):
        made = draft.made(file.kept.id)
        _draw_words(ui, made.text if isinstance(made, NotebookPage) else file.kept.text)
        return
    id, use = file.kept.id, draft.use_of(file.kept.id)
    row = ui.row("use")
    row.tabs([(kind, kind.capitalize()) for kind in _USES], use.kind, lambda kind: draft.use(id, PictureUse(kind)))  # type: ignore[arg-type]
    if use.kind == "portrait":
        sitters = [(one.id, one.monster.name) for one in draft.intake.findings.monsters]
        sitters += [(one.id, one.label) for one in desk.campaign.characters()]
        sitter = use.character.id if use.character else use.monster
        row.choice("Portrait of", sitters, sitter, partial(_sit, desk, draft, file), placeholder="Whose?")
    row.space()
    ui.note(_USES[use.kind] or ("" if use.portrait else "Choose whose it is. Until then, it goes into the Notebook."))
    if picture := _thumbnail(file.location, id, theme.px(_PICTURE_SIDE)):
        pixmap = QPixmap()
        pixmap.loadFromData(picture)
        shown = ui.scroll_area("picture")
        shown.label("").setPixmap(pixmap)
        shown.space()
    else:
        ui.note("This picture cannot be shown. It may be damaged.", "warning")
        ui.space()


@lru_cache(maxsize=4)
def _thumbnail(path: Path, id: str, side: int) -> bytes:
    """The id is there so that a file which is read again is also drawn again."""
    try:
        return read_picture(path, side)
    except BadInput:
        return b""


def _sit(desk: Desk, draft: ImportDraft, file: FoundFile, id: str) -> None:
    character = desk.campaign.find(Character, id)
    draft.use(file.kept.id, PictureUse("portrait", "" if character else id, character, read_portrait(file.location)))


def draw_conflict(ui: Box, conflict: Conflict, decide: Callable[[Sequence[str], Verdict | None], object]) -> None:
    ui.label(f"{conflict.here.label} was edited here and in the folder", "heading", wrap=True)
    answers = ui.row("answers")
    answers.tabs(NOTE_VERDICTS, conflict.verdict, partial(decide, [conflict.here.id]))
    answers.space()
    here, there = conflict.here, conflict.file.kept
    shown = ui.scroll_area("texts")
    if isinstance(here, NotebookPage) and isinstance(there, NotebookPage):
        both = shown.row("both")
        for title, text in zip(("Mine", "The folder's"), differing_parts(here.text, there.text), strict=True):
            card = both.column(title, stretch=1).card(title, stretch=1)
            card.note(text[:_TEXT_SHOWN] if text.strip() else "Nothing here.", "plain" if text.strip() else "dim")
            card.space()
    else:
        shown.note("A map keeps its pins and what is revealed, whichever picture it takes.")
    shown.space()
