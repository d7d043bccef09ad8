"""The Rules page: the game as this campaign plays it."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QUrl
from PySide6.QtGui import QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from panfire.gui.prep.rows import Caption, RowList
from panfire.gui.prep.search import search_field
from panfire.gui.shell.desk import Desk, Page
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.list_model import ListModel
from panfire.model.core.system import Topic

_MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


class RulesPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shown: object = None
        self.search = search_field("Search the rules", "Search the rules", self.refresh)
        titles = ListModel[Topic](lambda topic: topic.title, lambda topic: topic.title)
        self.topics = RowList("Topics", titles, lambda topic: Caption(topic.title), lines=1)
        self.topics.selectionModel().currentChanged.connect(self._go_to)
        self.topics.clicked.connect(self._go_to)
        self.text = RulesText()

    def draw(self, ui: Box) -> None:
        system, words = self.desk.system, self.search.text().casefold().split()
        topics = [
            topic
            for topic in system.reference(self.campaign)
            if all(word in f"{topic.title} {topic.markdown}".casefold() for word in words)
        ]
        topics.sort(key=lambda topic: not any(word in topic.title.casefold() for word in words))
        if self._shown != (wanted := (topics, words, theme.current.mode, theme.current.scale)):
            self._shown = wanted
            self.topics.selectionModel().clear()
            self.topics.rows.set_rows(topics)
            self.text.show_topics(topics, words)
        top = ui.row("top", gap=12)
        top.label(system.title, "title")
        top.label("with this campaign's options", tone="dim", stretch=1)
        top.add(self.search, 1)
        if not topics:
            ui.empty("Nothing matches", "No topic has all of those words.")
            return
        body = ui.row("body", stretch=1, gap=10)
        body.add(self.topics).setFixedWidth(theme.px(220))
        body.add(self.text, 1)

    def _go_to(self, index: QModelIndex) -> None:
        if topic := self.topics.rows.at(index):
            self.text.go_to(topic.title)


class RulesText(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._headings: dict[str, QTextBlock] = {}
        self.setAccessibleName("Rules text")
        self.setOpenLinks(False)

    def loadResource(self, type: int, name: QUrl | str) -> None:
        """A campaign's own words may be among the rules, and must not fetch files."""

    def show_topics(self, topics: Sequence[Topic], words: Sequence[str]) -> None:
        document = self.document()
        document.setDefaultFont(theme.font())
        document.setMarkdown("\n\n".join(f"# {title}\n\n{text}" for title, text in topics), _MARKDOWN)
        document.setDocumentMargin(18)
        document.setIndentWidth(20)
        self._headings = {}
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        block = document.begin()
        while block.isValid():
            self._dress_block(block)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _dress_table(frame)
        cursor.endEditBlock()
        self.setExtraSelections([mark for word in words if len(word) > 1 for mark in self._marks(word)])

    def go_to(self, title: str) -> None:
        if block := self._headings.get(title):
            top = self.document().documentLayout().blockBoundingRect(block).top()
            self.verticalScrollBar().setValue(int(top) - 14)

    def _dress_block(self, block: QTextBlock) -> None:
        cursor, shape = QTextCursor(block), block.blockFormat()
        if cursor.currentTable():
            return
        shape.setLineHeight(120, shape.LineHeightTypes.ProportionalHeight.value)
        shape.setTopMargin(0)
        shape.setBottomMargin(3 if block.textList() else 7)
        if level := shape.headingLevel():
            self._headings.setdefault(block.text(), block)
            shape.setTopMargin(22 if block.position() else 0)
            shape.setBottomMargin(2)
            look = QTextCharFormat()
            look.setFont(theme.font("title" if level == 1 else "heading"))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(look)
        cursor.setBlockFormat(shape)

    def _marks(self, word: str) -> list[QTextEdit.ExtraSelection]:
        marks, cursor = [], QTextCursor(self.document())
        while not (cursor := self.document().find(word, cursor)).isNull():
            mark, look = QTextEdit.ExtraSelection(), QTextCharFormat()
            look.setBackground(theme.colour("accent"))
            look.setForeground(theme.colour("panel"))
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        return marks


def _dress_table(table: QTextTable) -> None:
    shape = table.format()
    shape.setBorderCollapse(True)
    shape.setBorder(1)
    shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderBrush(theme.colour("line"))
    shape.setCellSpacing(0)
    shape.setCellPadding(5)
    shape.setTopMargin(4)
    shape.setBottomMargin(10)
    table.setFormat(shape)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        look = cell.format()
        look.setBackground(theme.colour("sunken"))
        cell.setFormat(look)
