from panfire.gui.printing.blocks import Card, Column, Panel, Paper, Paragraph, Prose, Sheet, Stat, Stats
from tests.support.scuffle.system import SYSTEM


def stats(character):
    return [Stat("Puff", f"/ {character.puff}", pencil=True), Stat("Brawn", str(character.brawn))]


class ScufflePaper(Paper):
    def sheet(self, world, character):
        return Sheet(SYSTEM.summary(character), [Stats(stats(character))])

    def blank_sheet(self, world):
        return Sheet("", [Stats([Stat("Puff"), Stat("Brawn")])])

    def card(self, world, character):
        return Card(SYSTEM.summary(character), stats(character))

    def tracking_columns(self, world):
        return [Column("Puff"), Column("Left", weight=4)]

    def tracking_row(self, world, character):
        return [str(character.puff), ""]

    def screen(self, world):
        topics = [Prose(title, [Paragraph(text.replace("*", ""))]) for title, text in SYSTEM.reference(world)]
        return [Panel("Scuffle", [topics, [], []])]


PAPER = ScufflePaper()
