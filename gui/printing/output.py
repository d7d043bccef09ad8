"""Sends a job to a PDF file or to a printer.

Each writer is a generator that gives the number of every page as it is done. Closing it early cancels the job.
"""

from collections.abc import Generator, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QIODevice, QRectF, QSaveFile
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter

from panfire.gui.printing.ink import Page
from panfire.gui.printing.job import Job
from panfire.gui.printing.painting import PagePainter
from panfire.model.core.errors import BadInput, StorageError

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

Steps = Generator[int, None, None]


def write_pdf(job: Job, path: Path) -> Steps:
    """The file appears, or is replaced, only once all of it has been written."""
    try:
        if path.suffix.lower() == ".panfire" or (path.exists() and path.samefile(job.campaign.path)):
            raise BadInput(f"{path} is a campaign's name. Choose another for the PDF.")
        if path.exists() and not path.is_file():
            raise BadInput(f"{path} is not a file. Give the PDF a file's name.")
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error
    file = QSaveFile(str(path))
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        raise StorageError(f"Cannot write {path}: {file.errorString()}.")
    writer = QPdfWriter(file)
    writer.setPageLayout(job.layout)
    writer.setTitle(job.title)
    writer.setCreator("Panfire")
    painter = QPainter(writer)
    try:
        yield from _paint(job.pages(), writer, painter)
    except BaseException:
        file.cancelWriting()
        raise
    finally:
        painter.end()
        saved = file.commit()
    if not saved:
        raise StorageError(f"Cannot write {path}: {file.errorString()}.")


def send_to_printer(job: Job, printer: "QPrinter") -> Steps:
    """Pages are shrunk or enlarged to the printer's paper, if that is not the job's."""
    if printer.outputFileName():
        yield from write_pdf(job, Path(printer.outputFileName()))
        return
    printer.setFullPage(True)
    printer.setDocName(job.title)
    printer.setPageOrientation(job.layout.orientation())
    painter = QPainter()
    if not painter.begin(printer):
        raise StorageError(f"The printer “{printer.printerName()}” did not take the job.")
    try:
        yield from _paint(job.pages(), printer, painter)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()


def _paint(pages: Iterable[Page], device: QPagedPaintDevice, painter: QPainter) -> Steps:
    artist = PagePainter(painter)
    for number, page in enumerate(pages, 1):
        if number > 1 and not device.newPage():
            raise StorageError(f"Page {number} could not be started.")
        artist.paint(page, QRectF(0, 0, device.width(), device.height()))
        yield number
