"""The Rules page: the game as this campaign plays it."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QTimer, QUrl
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from panfire.gui.pages.desk import Desk, Page
from panfire.gui.prep.search import SearchField
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.list_model import ListModel
from panfire.gui.widgets.reader import Reader
from panfire.gui.widgets.rows import Caption, RowList
from panfire.model.core.system import Topic
from panfire.model.core.words import folded, has_words


class RulesPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.search = SearchField("Search the rules", self.refresh)
        titles = ListModel[Topic](lambda topic: topic.title, lambda topic: topic.title)
        self.topics = RowList("Topics", titles, lambda topic: Caption(topic.title), lines=1)
        self.topics.selectionModel().currentChanged.connect(self._go_to)
        self.topics.clicked.connect(self._go_to)
        self.text = RulesText("Rules text")
        self.topics.typed.connect(self.search.take)

    def take_keyboard(self) -> None:
        self.search.setFocus()

    def show_record(self, kind: str, id: str) -> None:
        """A topic, by its title."""
        self.search.clear()
        self.refresh()
        # The text has no height to scroll through until it has been laid out.
        QTimer.singleShot(0, self, lambda: self._turn_to(id))

    def _turn_to(self, title: str) -> None:
        self.topics.setCurrentIndex(self.topics.rows.index_of(title))
        self.text.go_to(title)

    def draw(self, ui: Box) -> None:
        system, search = self.desk.system, self.search.text()
        words = folded(search).split()
        topics = [
            topic for topic in system.reference(self.campaign) if has_words(f"{topic.title} {topic.markdown}", search)
        ]
        topics.sort(key=lambda topic: not any(has_words(topic.title, word) for word in words))
        if topics != self.topics.rows.rows:
            self.topics.selectionModel().clear()
            self.topics.rows.set_rows(topics)
        self.text.show_topics(topics, words)
        top = ui.row("top", gap=12)
        top.label(system.title, "title")
        top.label("" if self.desk.solo else "with this campaign's options", tone="dim", stretch=1)
        top.add(self.search, 1)
        if not topics:
            ui.empty("Nothing matches", "No topic has all of those words.")
            return
        body = ui.row("body", stretch=1, gap=10)
        side = body.column("topics")
        side.setFixedWidth(theme.px(160 if self.desk.narrow else 220))
        self.topics.add_to(side)
        body.add(self.text, 1)

    def _go_to(self, index: QModelIndex) -> None:
        if topic := self.topics.rows.at(index):
            self.text.go_to(topic.title)


class RulesText(Reader):
    def loadResource(self, type: int, name: QUrl | str) -> None:
        """A campaign's own words may be among the rules, and must not fetch files."""

    def show_topics(self, topics: Sequence[Topic], words: Sequence[str]) -> None:
        self.show_markdown("\n\n".join(f"# {title}\n\n{text}" for title, text in topics))
        self.setExtraSelections([mark for word in words if len(word) > 1 for mark in self._marks(word)])

    def go_to(self, title: str) -> None:
        block = self.document().begin()
        while block.isValid() and (block.blockFormat().headingLevel(), block.text()) != (1, title):
            block = block.next()
        self.verticalScrollBar().setValue(int(self.document().documentLayout().blockBoundingRect(block).top()) - 14)

    def _marks(self, word: str) -> list[QTextEdit.ExtraSelection]:
        marks = []
        for start, end in _places(self.document().toPlainText(), word):
            cursor = QTextCursor(self.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            mark, look = QTextEdit.ExtraSelection(), QTextCharFormat()
            look.setBackground(theme.colour("accent"))
            look.setForeground(theme.colour("panel"))
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        return marks


def _places(text: str, word: str) -> list[tuple[int, int]]:
    """Where each match of a folded word starts and ends, counted in UTF-16 as Qt counts."""
    if not (found := list(re.finditer(re.escape(word), folded(text)))):
        return []
    # Folding turns some letters into two, and others into none.
    owners, at = [], 0
    for letter in text:
        end = at + (2 if ord(letter) > 0xFFFF else 1)
        owners += [(at, end)] * (1 if letter.isascii() else len(folded(letter)))
        at = end
    return [(owners[match.start()][0], owners[match.end() - 1][1]) for match in found]
