import sys

import pytest

from panfire.gui import display
from panfire.model.core.errors import PanfireError


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_what_to_do(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(PanfireError, match=r"no display.*panfire --help"):
        display.require_window()


def test_a_missing_library_is_named(monkeypatch):
    def fail(_):
        raise ImportError("libEGL.so.1: cannot open shared object file")

    monkeypatch.setattr(display, "import_module", fail)
    with pytest.raises(PanfireError, match="libEGL"):
        display.require_window()
