"""Run as `CAMPAIGN ACTIONS`: the real `panfire CAMPAIGN`, which says when it has painted.

With a number of actions, it then visits every page, plays that many, and reports its memory in MiB (Linux only).
"""

import os
import sys
from pathlib import Path

from panfire.gui import app, cli


def memory(which):
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text(encoding="utf-8").splitlines())
    return int(status[which].split()[0]) / 1024


def use(window, actions):
    from random import Random

    from tests.benchmarks.window import Table

    table, rng = Table(window), Random(1)
    table.tour()
    halfway = 0
    for played in range(actions):
        # The caches and the undo history have filled by then.
        halfway = memory("VmRSS") if played == actions // 2 else halfway
        table.play(rng)
    print(memory("VmHWM"), memory("VmRSS") - halfway, flush=True)


def watch_for_the_paint(require_window=app.require_window):
    """It stands in for the step at which the program first loads Qt, so that the order of imports is the real one."""
    require_window()
    from PySide6.QtWidgets import QApplication

    def painted():
        QApplication.closeAllWindows = lambda: None
        print("painted", flush=True)
        try:
            if actions := int(sys.argv[2]):
                use(QApplication.instance().window, actions)
        except Exception:
            sys.excepthook(*sys.exc_info())
        os._exit(0)

    QApplication.closeAllWindows = painted


if __name__ == "__main__":
    os.environ["PANFIRE_QUIT_AFTER_PAINT"] = "1"
    app.require_window = watch_for_the_paint
    sys.exit(cli.main([sys.argv[1]]))
