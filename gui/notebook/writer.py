"""The field in which a page is written, and its toolbar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QSizePolicy

from panfire.gui.notebook import pasting
from panfire.gui.notebook.cells import select_cell, step_to_cell
from panfire.gui.notebook.highlighting import Highlighter
from panfire.gui.pages.desk import Desk
from panfire.gui.pages.live.completion import Completion
from panfire.gui.pages.portraits import is_picture
from panfire.gui.widgets import theme
from panfire.gui.widgets.box import Box
from panfire.gui.widgets.keystrokes import typing
from panfire.gui.widgets.typed import TextArea
from panfire.model.core.errors import BadInput
from panfire.model.core.notebook import PAGE_LIMIT
from panfire.model.text import writing

_Move = QTextCursor.MoveOperation
_KEEP = QTextCursor.MoveMode.KeepAnchor
_NEXT_LINE = "\N{PARAGRAPH SEPARATOR}"  # as a cursor gives it
_INDENT = "    "
_TABLE = "\n\n| Name | Notes |\n|---|---|\n|  |  |\n"


class _Tool(NamedTuple):
    name: str
    icon: str
    keys: str
    run: Callable[[], object]


class Writer(TextArea):
    def __init__(self, desk: Desk, folder: Callable[[], str], hand_on: Callable[[str], object]) -> None:
        """`folder` is where the pictures that are pasted here go."""
        super().__init__(hand_on)
        self._desk = desk
        self._folder = folder
        self._tools = [
            _Tool("Heading", "heading", "Ctrl+Shift+H", partial(self._begin_lines, "## ")),
            _Tool("Bold", "bold", "Ctrl+B", partial(self._wrap, "**", "**")),
            _Tool("Italic", "italic", "Ctrl+I", partial(self._wrap, "*", "*")),
            _Tool("List", "list", "Ctrl+Shift+U", partial(self._begin_lines, "- ")),
            _Tool("Box to tick", "square-check", "Ctrl+Shift+X", partial(self._begin_lines, "- [ ] ")),
            _Tool("Link", "link", "Ctrl+Shift+K", partial(self._wrap, "[[", "]]")),
            _Tool("Read aloud", "message-square-quote", "Ctrl+Shift+A", partial(self._begin_lines, "> [!read] ")),
            _Tool("Table", "table", "", self._add_table),
            _Tool("Picture", "image", "", self._choose_pictures),
        ]
        if desk.solo:
            self._tools = [tool for tool in self._tools if tool.name != "Read aloud"]
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setUndoRedoEnabled(False)
        Highlighter(self.document())
        Completion(desk, self)

    def draw_tools(self, row: Box) -> None:
        for tool in self._tools:
            keys = QKeySequence(tool.keys).toString(QKeySequence.SequenceFormat.NativeText)
            hint = f"{tool.name} ({keys})" if keys else tool.name
            row.button("", partial(self._use, tool), "quiet", icon=tool.icon, name=tool.name, hint=hint)

    def follow_theme(self) -> None:
        font = theme.font()
        font.setPixelSize(theme.px(14))
        if font != self.font():
            self.setFont(font)
            self.setTabStopDistance(self.fontMetrics().horizontalAdvance(_INDENT))

    def go_to_line(self, line: int) -> None:
        """With that line at the top."""
        self.setTextCursor(QTextCursor(block := self.document().findBlockByNumber(line)))
        self.verticalScrollBar().setValue(block.firstLineNumber())

    def go_to(self, position: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        self.setTextCursor(cursor)

    def top_line(self) -> int:
        return self.firstVisibleBlock().blockNumber()

    def _use(self, tool: _Tool) -> None:
        self.setFocus()
        typing.flush()
        typing.new_run()
        self._desk.attempt(tool.run)

    def _tool_for(self, event: QKeyEvent) -> _Tool | None:
        return next(
            (one for one in self._tools if one.keys and QKeySequence(event.keyCombination()) == QKeySequence(one.keys)),
            None,
        )

    def _wrap(self, before: str, after: str) -> None:
        cursor = self.textCursor()
        if cursor.selectedText().strip():
            start = cursor.selectionStart()
            cursor.insertText(writing.wrapped(cursor.selectedText(), before, after))
            cursor.setPosition(start, _KEEP)  # so that the same key takes the marks off
        else:
            cursor.clearSelection()
            cursor.movePosition(_Move.StartOfBlock, _KEEP)
            left, line = cursor.selectedText(), cursor.block().text()
            left, right = writing.marked_between(left, line[len(left) :], before, after)
            cursor.clearSelection()
            cursor.movePosition(_Move.EndOfBlock, _KEEP)
            cursor.insertText(left + right)
            cursor.setPosition(cursor.position() - len(right.encode("utf-16-le")) // 2)
        self.setTextCursor(cursor)

    def _change_lines(self, change: Callable[[str], str]) -> None:
        cursor = self.textCursor()
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        cursor.setPosition(self.document().findBlock(start).position())
        cursor.setPosition(end, _KEEP)
        cursor.movePosition(_Move.EndOfBlock, _KEEP)
        cursor.insertText("\n".join(map(change, cursor.selectedText().split(_NEXT_LINE))))
        self.setTextCursor(cursor)

    def _begin_lines(self, mark: str) -> None:
        marks = iter([mark])
        # Only a passage's first line says that it is one.
        self._change_lines(lambda line: writing.begun_with(line, next(marks, mark.replace("[!read] ", ""))))

    def _new_line(self) -> None:
        cursor = self.textCursor()
        line = cursor.block().text()
        marker = writing.marker_of(line)
        if marker and marker == line:
            # Enter on an empty item ends the list.
            cursor.movePosition(_Move.StartOfBlock, _KEEP)
            cursor.insertText("\n")
        else:
            cursor.insertText("\n" + (writing.next_marker(line) if cursor.positionInBlock() >= len(marker) else ""))
        self.ensureCursorVisible()

    def _add_table(self) -> None:
        self.insertPlainText(_TABLE)
        select_cell(self, self.textCursor().block().previous(), 0)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            in_list = bool(writing.marker_of(self.textCursor().block().text()).strip("> "))
            if event.type() == QEvent.Type.ShortcutOverride and self._tool_for(event):
                event.accept()
                return True
            # Anywhere but in a table or a list, Tab leaves the field.
            is_tab = event.type() == QEvent.Type.KeyPress and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
            if is_tab and step_to_cell(self, forwards=event.key() == Qt.Key.Key_Tab):
                return True
            if is_tab and in_list:
                deeper = event.key() == Qt.Key.Key_Tab
                self._change_lines(
                    lambda line: _INDENT + line if deeper else line.removeprefix(_INDENT).removeprefix("\t")
                )
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if tool := self._tool_for(event):
            self._use(tool)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._new_line()
        elif event.text() == "]" and self._is_before("]"):
            self.moveCursor(_Move.NextCharacter)  # a link's closing marks were put there already
        else:
            super().keyPressEvent(event)
            if event.text() == " ":
                self._drop_second_marker()

    def _is_before(self, letter: str) -> bool:
        cursor = self.textCursor()
        return not cursor.hasSelection() and self.document().characterAt(cursor.position()) == letter

    def _drop_second_marker(self) -> None:
        cursor = self.textCursor()
        line = cursor.block().text()
        if cursor.atBlockEnd() and (once := writing.said_once(line)) != line:
            cursor.movePosition(_Move.StartOfBlock, _KEEP)
            cursor.insertText(once)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """Other files, and folders, fall through to the window, which imports them."""
        if files := [Path(url.toLocalFile()) for url in source.urls() if url.isLocalFile()]:
            return all(map(is_picture, files))
        return source.hasImage() or source.hasUrls() or source.hasHtml() or source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        typing.flush()
        self._desk.attempt(lambda: self._paste(source))

    def _paste(self, source: QMimeData) -> None:
        text = pasting.markdown_of(self._desk, source, self._folder())
        self._insert(text if text == source.text() else self._set_apart(text))

    def _choose_pictures(self) -> None:
        self._insert(self._set_apart(pasting.choose_pictures(self._desk, self, self._folder())))

    def _set_apart(self, text: str) -> str:
        """Run into the end of a table's row, a picture would not be shown at all."""
        before, after, cursor = QTextCursor(self.document()), QTextCursor(self.document()), self.textCursor()
        before.setPosition(cursor.selectionStart(), _KEEP)
        after.setPosition(cursor.selectionEnd())
        after.movePosition(_Move.End, _KEEP)
        return writing.set_apart(text, before.selection().toPlainText(), after.selection().toPlainText())

    def _insert(self, text: str) -> None:
        kept = self.document().characterCount() - 1 - len(self.textCursor().selectedText())
        if kept + len(text) > PAGE_LIMIT:
            raise BadInput(f"That is too much for one page, which holds {PAGE_LIMIT:,} characters. Nothing was pasted.")
        typing.new_run()
        self.insertPlainText(text)
        typing.flush()
        typing.new_run()
        self.ensureCursorVisible()
