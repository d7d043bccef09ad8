"""A page of sheets against a page of plain text, and a fillable page against one that is not."""

from random import Random

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QFont, QPageSize, QPdfWriter, QTextDocument

from panfire.gui.printing.job import Job
from panfire.gui.printing.order import Order
from panfire.gui.printing.output import write_pdf
from panfire.gui.widgets.collector import collecting_between
from panfire.gui.widgets.fonts import TEXT
from panfire.model.campaign.campaign import Campaign
from panfire.model.core import company
from panfire.model.core.character import Character
from tests.benchmarks.measure import Figure, medians, timed

SHEETS = 100
PARAGRAPH = "The party crossed the salt marsh by night, counting torches, and reached the drowned abbey at dawn. " * 8


def printing(folder, system):
    pages = {}

    def sheets():
        *_, pages["sheets"] = collecting_between(write_pdf(Job(campaign, Order(ids=ids)), folder / "sheets.pdf"))

    def forms():
        job = Job(campaign, Order(ids=ids, fillable=True))
        *_, pages["forms"] = collecting_between(write_pdf(job, folder / "forms.pdf"))

    def plain():
        writer = QPdfWriter(str(folder / "plain.pdf"))
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        document = QTextDocument()
        document.documentLayout().setPaintDevice(writer)
        document.setDefaultFont(QFont(TEXT, 10))
        document.setPageSize(QSizeF(writer.width(), writer.height()))
        document.setPlainText("\n".join([PARAGRAPH] * 8 * SHEETS))
        document.print_(writer)
        pages["plain"] = document.pageCount()

    with Campaign.create(folder / f"{system}-sheets.panfire", system) as campaign:
        campaign.commit(company.generate(campaign, campaign.system, Random(1), SHEETS))
    with Campaign.open(campaign.path, read_only=True) as campaign:
        ids = tuple(who.id for who in campaign.party(Character))
        sides = medians(3, lambda: timed(sheets) / pages["sheets"], lambda: timed(plain) / pages["plain"])
        fillable = medians(7, lambda: timed(forms) / pages["forms"], lambda: timed(sheets) / pages["sheets"])
    yield Figure(f"print: a page of {SHEETS} sheets / a page of plain text", 1.5, *sides)
    yield Figure(f"print: a page of {SHEETS} fillable sheets / of plain ones", 3, *fillable)
