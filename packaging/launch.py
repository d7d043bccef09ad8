"""The frozen program's entry point. Both executables run it, and their names tell them apart."""

import sys
from pathlib import Path

if Path(sys.executable).stem == "panfire-window":
    from panfire.gui.app import main
else:
    from panfire.gui.cli import main

sys.exit(main())
