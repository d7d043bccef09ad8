# PyInstaller's recipe for all three systems. build.py runs it, in an environment where Panfire is installed.
import re
import shutil
import subprocess
import sys
from importlib.metadata import distribution, packages_distributions, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from crates import crate_notices
from icons import draw_icons
from steps import own_files

WORK = Path(workpath)
LICENCES = "panfire/resources/licences"  # the About box shows every file there
# Qt's wheels carry no licences, so those are among the resources. PyInstaller asks for no notice in what it freezes.
NOTICED_ELSEWHERE = {"panfire", "PySide6", "shiboken6", "_pyi_rth_utils"}
IN_RUST = {"pydantic_core", "python-calamine"}
UNUSED_MODULES = (
    "PIL PySide6.QtDBus PySide6.QtNetwork _hashlib _ssl bz2 lzma mypy readline "
    "setuptools sqlalchemy.testing ssl tkinter unittest"
).split()
UNUSED_QT = re.compile(
    r"Qt6?(Qml|Quick|Network|Pdf|VirtualKeyboard|EglFS|EglFs)|opengl32sw|/translations/"
    r"|/plugins/(egldeviceintegrations|generic|networkinformation|tls|wayland-graphics-integration-\w+)/"
    r"|q(eglfs|linuxfb|minimal|minimalegl|vkkhrdisplay|vnc|direct2d|gtk3|pdf|icns|tga|wbmp)\.|virtualkeyboard"
)
# A Linux desktop has the rest (fontconfig, GLib, OpenGL, X11), and its own copies suit its drivers and settings.
CARRIED = re.compile(r"lib(python|sqlite3|ffi|uuid|xkbcommon|xcb-(cursor|icccm|image|keysyms|render-util|util|xkb))")


def from_linux(source):
    return sys.platform == "linux" and source.startswith(("/lib", "/usr/lib")) and "/python3" not in source


def wanted(entry):
    name, source, _ = entry
    return not UNUSED_QT.search(name.replace("\\", "/")) and (not from_linux(source) or CARRIED.match(name))


def library_licences(modules):
    owners = packages_distributions()
    packages = {name.partition(".")[0] for name, source, _ in modules if "site-packages" in (source or "")}
    for library in {owner for package in packages - NOTICED_ELSEWHERE for owner in owners[package]}:
        files = [file for file in distribution(library).files if file.name.startswith("LICENSE")]
        if not files:
            sys.exit(f"{library} is in the bundle, and has no licence file.")
        for file in files:
            yield library + file.name.removeprefix("LICENSE").removesuffix(".md").removesuffix(".txt"), file.locate()
        crates = list(crate_notices(library, WORK))
        if library in IN_RUST and not crates:
            sys.exit(f"{library} is in the bundle, and its wheel does not list its Rust crates.")
        yield from crates


def check_nothing_is_missing(modules, datas):
    carried = {name.replace("\\", "/") for name, _, _ in datas}
    for name, _, _ in modules:
        carried |= {name.replace(".", "/") + ending for ending in (".py", "/__init__.py")}
    if missing := own_files() - carried:
        sys.exit(f"The frozen program lacks {', '.join(sorted(missing))}.")


def licences(modules, binaries):
    """Those of Panfire, Python and the libraries that the bundle carries, as (name, path)."""
    yield "Panfire", Path(SPECPATH).parent / "LICENSE"
    folders = Path(shutil.__file__).parent, Path(sys.base_prefix)
    yield "Python", next(path for folder in folders for path in folder.glob("LICENSE*"))
    yield from library_licences(modules)
    for name, source, _ in binaries:
        if from_linux(source):
            owner = subprocess.check_output(["dpkg", "-S", f"*/{Path(source).name}"], encoding="utf-8").split(":")[0]
            yield name.split(".so")[0], Path("/usr/share/doc", owner, "copyright")


analysis = Analysis(
    ["launch.py"],
    datas=collect_data_files("panfire.resources"),
    # Games and pages are imported by name, and so is SQLAlchemy's dialect.
    hiddenimports=[
        *collect_submodules("panfire.gui", on_error="raise"),
        *collect_submodules("panfire.model", on_error="raise"),
        "panfire.resources",
        "sqlalchemy.dialects.sqlite",
    ],
    excludes=UNUSED_MODULES,
)
binaries = list(filter(wanted, analysis.binaries))
datas = list(filter(wanted, analysis.datas))
datas += [(f"{LICENCES}/{name}.txt", str(path), "DATA") for name, path in dict(licences(analysis.pure, binaries)).items()]
check_nothing_is_missing(analysis.pure, datas)

draw_icons(WORK)
icon = {"win32": str(WORK / "panfire.ico"), "darwin": str(WORK / "panfire.icns")}.get(sys.platform)
# On Linux, a program that is started from the desktop opens no console anyway.
names = ["panfire"] if sys.platform == "linux" else ["panfire-window", "panfire"]
archive = PYZ(analysis.pure)
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=name == "panfire", icon=icon, upx=False)
    for name in names
]
folder = COLLECT(*programs, binaries, datas, name="panfire", upx=False)

if sys.platform == "darwin":
    CAMPAIGN = "app.panfire.campaign"
    BUNDLE(
        folder,
        name="Panfire.app",
        icon=icon,
        bundle_identifier="app.panfire.Panfire",
        version=version("panfire"),
        info_plist={
            "CFBundleExecutable": "panfire-window",
            "LSMinimumSystemVersion": "14.4",  # that of the Qt in constraints.txt
            "LSBackgroundOnly": False,  # PyInstaller would infer it from the console program
            "LSApplicationCategoryType": "public.app-category.role-playing-games",
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Panfire campaign",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "panfire.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [CAMPAIGN],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": CAMPAIGN,
                    "UTTypeDescription": "Panfire campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["panfire"]},
                }
            ],
        },
    )
