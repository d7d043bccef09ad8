"""Run as `CAMPAIGN`: the steps of a launch one by one, with the seconds that each takes."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from time import perf_counter

STEPS = (
    "import sqlmodel (also in the bare script)",
    "import storage and the core: tables, record classes",
    "import Qt (also in the bare script)",
    "import the shell: widget classes, Qt's enums",
    "start Qt, load fonts and theme, make the window",
    "open the file, import the game, build its page",
    "lay out and paint",
)


def steps(path):
    yield import_module("sqlmodel")
    yield import_module("panfire.model.campaign.campaign")
    yield import_module("PySide6.QtWidgets")
    yield (shell := import_module("panfire.gui.shell.application"))
    yield (application := shell.Application())
    yield application.window.files.open(path)
    application.window.show()
    yield application.processEvents()


if __name__ == "__main__":
    gc.disable()
    start, times, running = perf_counter(), [], steps(Path(sys.argv[1]))
    for _ in STEPS:
        next(running)
        times.append(perf_counter() - start - sum(times))
    print("painted", *times, sep="\n", flush=True)
    os._exit(0)
