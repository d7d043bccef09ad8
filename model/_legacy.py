"""The modules that have moved since a release. Each old name gives the very same module as the new one."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "panfire.gui.combat.panel": "panfire.gui.pages.panel",
    "panfire.gui.combat.quick_npc": "panfire.gui.pages.quick_npc",
    "panfire.gui.games": "panfire.gui.pages.games",
    "panfire.gui.prep.rows": "panfire.gui.widgets.rows",
    "panfire.gui.printing.blocks": "panfire.gui.pages.blocks",
    "panfire.gui.printing.pacer": "panfire.gui.widgets.pacer",
    "panfire.gui.shell.character_form": "panfire.gui.pages.character_form",
    "panfire.gui.shell.character_menu": "panfire.gui.pages.character_menu",
    "panfire.gui.shell.desk": "panfire.gui.pages.desk",
    "panfire.gui.shell.game": "panfire.gui.pages.game",
    "panfire.gui.shell.log_view": "panfire.gui.pages.log_view",
    "panfire.gui.shell.portraits": "panfire.gui.pages.portraits",
    "panfire.gui.shell.preferences": "panfire.gui.pages.preferences",
    "panfire.model.storage.portraits": "panfire.model.storage.pictures",
}


class _OldNames:
    """A finder and loader for Python's import system."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def keep_old_names() -> None:
    if not any(isinstance(finder, _OldNames) for finder in sys.meta_path):
        sys.meta_path.insert(0, _OldNames())
