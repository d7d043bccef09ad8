"""Backups that make themselves, off the thread that writes."""

from pathlib import Path
from threading import Event, Thread

from panfire.model.core.errors import StorageError
from panfire.model.storage.backups import back_up, thin
from panfire.model.storage.header import open_checked

FIRST_DELAY = 20.0  # seconds from the first change to a backup
DELAY = 300.0  # and from each later one


class Keeper:
    """Backs a campaign up a while after it changes, and when it closes."""

    def __init__(self, path: Path) -> None:
        self.trouble = ""  # why the last backup failed
        self._path = path
        self._changed = Event()
        self._closing = Event()
        self._thread: Thread | None = None

    def note_change(self) -> None:
        self._changed.set()
        if self._thread is None:
            self._thread = Thread(target=self._run, name="backups", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join()

    def _run(self) -> None:
        delay, closing = FIRST_DELAY, False
        while not closing:
            closing, delay = self._closing.wait(delay), DELAY
            if self._changed.is_set():
                self._changed.clear()
                self._back_up()

    def _back_up(self) -> None:
        try:
            with open_checked(self._path)[0] as database:
                back_up(database, "automatic")
            thin(self._path)
            self.trouble = ""
        except StorageError as error:
            self.trouble = f"No backup was made. {error}"
            self._changed.set()
