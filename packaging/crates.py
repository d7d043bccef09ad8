"""Notices for the Rust crates that are compiled into a library, from the bill of materials in its wheel."""

import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

TEXTS = Path(__file__).resolve().parent / "licences"  # each is named by its SPDX identifier


def crates_in(library: str) -> list[dict]:
    """Without those that only build it."""
    files = distribution(library).files
    bills = [file for file in files if file.parent.name == "sboms" and file.name.endswith(".cyclonedx.json")]
    parts = [part for bill in bills for part in json.loads(bill.read_text(encoding="utf-8")).get("components", ())]
    return [part for part in parts if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded"]


def terms_of(crate: dict) -> list[str]:
    """The licences that it is used under: of each choice that it offers, the first whose text is here."""
    offered = " AND ".join(one.get("expression") or one["license"]["id"] for one in crate.get("licenses", ()))
    chosen = []
    for choice in offered.split(" AND "):
        names = (name.strip("() ") for name in choice.split(" OR "))
        if not (name := next((name for name in names if (TEXTS / f"{name}.txt").exists()), None)):
            sys.exit(f"The crate {crate['name']} is under “{offered}”, and {TEXTS} has no text for that.")
        chosen.append(name)
    return chosen


def _line(crate: dict) -> str:
    authors = re.sub(r" *<[^>]*>", "", crate.get("author", "")) or f"the authors of {crate['name']}"
    return f"{crate['name']} {crate['version']}, by {authors}: {' and '.join(terms_of(crate))}\n"


def crate_notices(library: str, folder: Path) -> Iterator[tuple[str, Path]]:
    """As (name, path): a list of its crates, which is written into the folder, and the texts of their licences."""
    if not (crates := crates_in(library)):
        return
    heading = (
        f"{library} contains these Rust crates. The copyright in each belongs to its authors and contributors.\n"
        "Each licence is beside this list, in a file named Rust-crates-under-LICENCE.txt.\n\n"
    )
    path = folder / f"{library}-crates.txt"
    path.write_text(heading + "".join(sorted(map(_line, crates))), encoding="utf-8")
    yield path.stem, path
    for name in sorted({name for crate in crates for name in terms_of(crate)}):
        yield f"Rust-crates-under-{name}", TEXTS / f"{name}.txt"
