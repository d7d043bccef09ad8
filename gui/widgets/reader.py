"""A page of Panfire's own Markdown, in the theme's fonts."""

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QTextBrowser

from panfire.gui.widgets import theme


class Reader(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._shown: object = None
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(18)

    def show_markdown(self, markdown: str) -> None:
        if self._shown == (wanted := (markdown, theme.current.mode, theme.current.scale)):
            return
        self._shown = wanted
        document, features = self.document(), QTextDocument.MarkdownFeature
        document.setDefaultFont(theme.font())
        document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        self._dress_blocks(document)
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                grid = table.format()
                grid.setBorderCollapse(True)
                grid.setBorderBrush(theme.colour("line"))
                grid.setBorder(1)
                grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                grid.setCellSpacing(0)
                grid.setCellPadding(5)
                grid.setBottomMargin(10)
                table.setFormat(grid)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _dress_blocks(self, document: QTextDocument) -> None:
        block = document.begin()
        while block.isValid():
            cursor, shape = QTextCursor(block), block.blockFormat()
            shape.setNonBreakableLines(False)
            shape.setLineHeight(118, 1)
            if level := shape.headingLevel():
                shape.setTopMargin(14 if block.blockNumber() else 0)
                shape.setBottomMargin(4)
                heading = QTextCharFormat()
                heading.setFont(theme.font("title" if level == 1 else "heading"))
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(heading)
            elif not cursor.currentTable() and not shape.hasProperty(QTextFormat.Property.BlockCodeFence):
                shape.setBottomMargin(3 if block.textList() else 7)
            cursor.setBlockFormat(shape)
            block = block.next()
