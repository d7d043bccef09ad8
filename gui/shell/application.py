"""The running program."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from panfire.gui.shell.error_reporter import ErrorReporter
from panfire.gui.shell.main_window import MainWindow
from panfire.model.core.content import resource


class _QuitAfterPaint(QObject):
    """For the builds' self-test and the launch benchmark."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, QApplication.closeAllWindows)
        return False


class Application(QApplication):
    def __init__(self) -> None:
        # The style sheet is written for Fusion. Named here, it spares PySide building all of QStyle's enums.
        super().__init__([sys.argv[0], "-style", "fusion"])
        self.setApplicationName("Panfire")
        self.setDesktopFileName("panfire")
        self.setWindowIcon(QIcon(str(resource("icons", "panfire.svg"))))
        self.window = MainWindow()

    def show_window(self, path: Path | None, quit_after_paint: bool = False) -> None:
        if quit_after_paint:
            self.window.installEventFilter(_QuitAfterPaint(self))
        else:
            ErrorReporter(self.window.banner).install()
        # Everything is saved already, so Ctrl+C in a terminal may simply end the program.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if path is not None and not self.window.files.open(path) and quit_after_paint:
            raise SystemExit(f"panfire: {self.window.banner.message}")
        self.window.show()

    def event(self, event: QEvent) -> bool:
        # How macOS hands over a campaign that was double-clicked.
        if isinstance(event, QFileOpenEvent):
            self.window.files.open(Path(event.file()))
            return True
        return super().event(event)
