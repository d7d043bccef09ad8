"""What can be known of the downloads without building them."""

import json
import re
import runpy
import sys
from pathlib import Path

import pytest

from panfire.model.core.content import resource

ROOT = Path(__file__).parent.parent


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(("failures", "works"), [(0, True), (2, True), (3, False)])
def test_a_command_that_fails_now_and_then_is_tried_again(tmp_path, failures, works):
    run_patiently = runpy.run_path(str(ROOT / "packaging/steps.py"))["run_patiently"]
    script = f"import sys; tries = open(sys.argv[1], 'a'); tries.write('x'); sys.exit(tries.tell() <= {failures})"
    command = (sys.executable, "-c", script, tmp_path / "tries")
    if works:
        run_patiently(*command, pauses=(0, 0))
    else:
        with pytest.raises(SystemExit, match="failed"):
            run_patiently(*command, pauses=(0, 0))
    assert (tmp_path / "tries").stat().st_size == min(failures + 1, 3)


def test_the_debs_maintainer_has_an_address():
    assert re.search(r"^Maintainer: [^<>,]+ <\S+@\S+>$", read("packaging/linux/control"), re.MULTILINE)


def test_the_manual_gives_the_least_macos_that_the_app_declares():
    declared = re.search(r'"LSMinimumSystemVersion": "([\d.]+)"', read("packaging/panfire.spec"))
    assert f"macOS {declared[1]} or later" in read("docs/releases.md")


@pytest.mark.parametrize("library", ["ICU", "libwebp", "libtiff", "libjpeg-turbo", "libpng", "HarfBuzz", "FreeType"])
def test_the_notices_of_what_qt_contains_are_carried(library):
    assert "Copyright" in (resource("licences") / f"Qt-with-{library}.txt").read_text(encoding="utf-8")


@pytest.fixture
def crates():
    return runpy.run_path(str(ROOT / "packaging/crates.py"))


def test_the_crates_inside_a_library_are_listed_with_their_licences(crates, tmp_path, monkeypatch):
    def crate(name, licence, **more):
        return {
            "name": name,
            "version": "1.2",
            "purl": f"pkg:cargo/{name}",
            "licenses": [{"expression": licence}],
        } | more

    parts = [
        crate("sieve", "(Unlicense OR MIT) AND Zlib", author="Ewa Żak <ewa@example.invalid>, Ivo"),
        crate("ladle", "Apache-2.0"),
        crate("scaffold", "Unheard-of", scope="excluded"),
    ]
    (info := tmp_path / "soup-1.dist-info/sboms").mkdir(parents=True)
    (info / "soup.cyclonedx.json").write_text(json.dumps({"components": parts}), encoding="utf-8")
    (info.parent / "RECORD").write_text("soup-1.dist-info/sboms/soup.cyclonedx.json,,", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    notices = {name: path.read_text(encoding="utf-8") for name, path in crates["crate_notices"]("soup", tmp_path)}
    assert notices.pop("soup-crates").splitlines()[-2:] == [
        "ladle 1.2, by the authors of ladle: Apache-2.0",
        "sieve 1.2, by Ewa Żak, Ivo: MIT and Zlib",
    ]
    assert list(notices) == [f"Rust-crates-under-{name}" for name in ("Apache-2.0", "MIT", "Zlib")]
    with pytest.raises(SystemExit, match="no text"):
        crates["terms_of"](parts[-1])
