"""Opens the window. `panfire-window` starts here, with no console on Windows."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path

from panfire.gui.display import require_window
from panfire.model.core.errors import PanfireError


def run(path: Path | None = None) -> int:
    # Loading modules makes many objects and no garbage, so the collector would only slow it down.
    gc.disable()
    # Before Qt, whose import hook makes everything imported after it slower and about 20 MiB larger.
    import_module("panfire.model.campaign.campaign")
    require_window()
    from panfire.gui.shell.application import Application

    application = Application()
    application.show_window(path, quit_after_paint=os.environ.get("PANFIRE_QUIT_AFTER_PAINT") == "1")
    gc.freeze()
    gc.enable()
    return application.exec()


def main() -> int:
    try:
        return run(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
    except PanfireError as error:
        print(f"panfire: {error}", file=sys.stderr)
        return 1
