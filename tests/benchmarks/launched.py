"""Run as `CAMPAIGN ACTIONS [MAP]`: the real `panfire CAMPAIGN`, which says when it has painted and can be used.

With "" for the campaign it is the start page, and with -1 actions it stops at the first frame.

With a number of actions, it then visits every page, plays that many, shows the map, and reports its memory in MiB
(Linux only).
"""

import builtins
import os
import sys
from pathlib import Path

from panfire.gui import app, cli


def memory(which):
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text(encoding="utf-8").splitlines())
    return int(status[which].split()[0]) / 1024


def use(window, actions):
    from random import Random
    from statistics import median

    from tests.benchmarks.window import Table

    table, rng = Table(window), Random(1)
    table.tour()
    used = []
    for _ in range(actions):
        table.play(rng)
        used.append(memory("VmRSS"))
    # The caches and the undo history have filled by halfway. Medians, since a few MiB come and go all the time.
    halfway, last = (median(used[end - actions // 10 : end]) for end in (actions // 2, actions))
    peak, growth = memory("VmHWM"), last - halfway
    table.show_a_map(rng, Path(sys.argv[3]).read_bytes())
    print(peak, growth, memory("VmHWM"), flush=True)


def watch_for_the_paint(require_window=app.require_window):
    """It stands in for the step at which the program first loads Qt, so that the order of imports is the real one."""
    pythons_own = builtins.__import__
    require_window()
    builtins.__import__ = pythons_own
    from PySide6.QtWidgets import QApplication

    def painted():
        QApplication.closeAllWindows = lambda: None
        print("painted", flush=True)
        try:
            if (actions := int(sys.argv[2])) > 0:
                use(QApplication.instance().window, actions)
        except Exception:
            sys.excepthook(*sys.exc_info())
        os._exit(0)

    QApplication.closeAllWindows = painted
    if int(sys.argv[2]) < 0:
        from panfire.gui.shell.main_window import MainWindow

        MainWindow.furnish = lambda window, path: painted() if window.painted else os._exit(1)


if __name__ == "__main__":
    os.environ["PANFIRE_QUIT_AFTER_PAINT"] = "1"
    app.require_window = watch_for_the_paint
    sys.exit(cli.main(list(filter(None, sys.argv[1:2]))))
