"""Python's collection of cycles, kept to the window's thread.

Left to itself it runs on whichever thread is allocating, such as the one that makes backups. A list that a closed page
never showed has no parent and is freed then, and Qt can crash when a view and its model die on another thread.
"""

import gc
from collections.abc import Generator, Iterable
from time import monotonic

from PySide6.QtCore import QObject, QTimer

_LOOK_EVERY_MS = 500


def collect_if_due() -> None:
    """By Python's own thresholds: the young objects often, and the old ones seldom."""
    young, middle, old = (count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True))
    if young:
        gc.collect(2 if old else 1 if middle else 0)


def collect_on_this_thread(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner, interval=_LOOK_EVERY_MS)
    timer.timeout.connect(collect_if_due)
    timer.start()


def collecting_between(steps: Iterable[int]) -> Generator[int, None, None]:
    """As seldom as the window does, for a long job that has no event loop.

    A fillable page keeps some 230 small objects until its file is written, and Python would walk them again and again.
    """
    was_enabled, looked = gc.isenabled(), monotonic()
    gc.disable()
    try:
        for step in steps:
            yield step
            if monotonic() - looked > _LOOK_EVERY_MS / 1000:
                collect_if_due()
                looked = monotonic()
    finally:
        if was_enabled:
            gc.enable()
