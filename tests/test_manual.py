"""The manual and the help keep up with one another, and with the program."""

import re
from pathlib import Path

import pytest

from panfire.model.systems import SYSTEMS, system_for

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """Each one's file and heading."""
    for in_markdown, in_html in re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, heading = (in_markdown or in_html).partition("#")
        if "://" not in name:
            yield (page.parent / name).resolve() if name else page.resolve(), heading


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {path.name}#{heading}"
        for page in (README, *PAGES)
        for path, heading in links(page)
        if not path.exists() or (heading and heading not in anchors(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_used():
    assert {page.resolve() for page in PAGES} <= {path for path, _ in links(README)}
    used = {path for page in (README, *PAGES) for path, _ in links(page)}
    assert {picture.resolve() for picture in (ROOT / "docs" / "images").iterdir()} <= used


def test_the_help_names_only_buttons_and_menus_that_the_source_has():
    source = "".join(read(path) for path in (ROOT / "gui").rglob("*.py"))
    topics = [path for path in (ROOT / "resources" / "help").rglob("*.md") if "about" not in path.name]
    bold = [words for topic in topics for words in re.findall(r"\*\*([^*]+)\*\*", read(topic))]
    names = {name for words in bold for name in " ".join(words.split()).split(" › ")}
    texts = set(re.findall(r'"([A-Z][^"\n]*?)…?"', source.replace("&", "")))
    assert names and names - texts == set()


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_formats_name_every_kind_of_record(key):
    described = read(ROOT / "docs" / "file-format.md") + read(ROOT / "docs" / "export-format.md")
    assert [kind for kind in system_for(key).entity_types if f"`{kind}`" not in described] == []
