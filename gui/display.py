"""Says what to do where Qt would abort: no display, or no system libraries."""

import ctypes
import os
import sys
from importlib import import_module

from panfire.model.core.errors import PanfireError

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0"
)


def _missing(error: Exception) -> PanfireError:
    advice = f" On Debian or Ubuntu: sudo apt install {DEBIAN_PACKAGES}" if sys.platform == "linux" else ""
    return PanfireError(f"Qt cannot start ({error}).{advice}")


def require_qt() -> None:
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        raise _missing(error) from error


def require_window() -> None:
    require_qt()
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform != "xcb":
        return
    from PySide6.QtCore import QLibraryInfo

    try:
        if os.environ.get("DISPLAY"):
            ctypes.CDLL(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath) + "/platforms/libqxcb.so")
            if _x_answers():
                return
    except OSError as error:
        raise _missing(error) from error
    raise PanfireError(
        "There is no display to open a window on. Start Panfire from a desktop, or see `panfire --help` "
        "for the commands that need none."
    )


def _x_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server with no other client resets when its last one leaves, just as Qt connects.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
