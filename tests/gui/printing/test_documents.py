"""What every game's pages share."""

import pypdfium2
import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from panfire.gui import cli
from panfire.gui.widgets import theme
from panfire.model.campaign.campaign import Campaign
from panfire.model.core import company
from panfire.model.core.change import Change, portrait_id
from panfire.model.core.character import Character
from panfire.model.core.fight import Danger, Encounter, Group
from panfire.model.core.tables import RandomTable, Row
from tests.gui.printing.reading import assert_tidy
from tests.support.scuffle.system import Scuffler

LONG_NAME = " ".join(f"Name{at:03}" for at in range(25)) + "!"


def put(campaign, *entities):
    campaign.commit(Change("Put", put=entities))


def with_portrait(campaign, character, width=600, height=800):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x336699)
    image.save(buffer, "PNG")
    picture = bytes(buffer.data())
    campaign.commit(Change("Portrait", put=(character.but(portrait=portrait_id(picture)),), portraits=(picture,)))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_party_prints_a_sheet_each_in_embedded_fonts(printed, paper, size):
    pages = printed("--paper", paper)
    assert [page.size for page in pages] == [size, size]
    assert [page.words[0][0] for page in pages] == ["Dot", "Gus"]
    assert "Gus · 1 of 1" in pages[1].text
    assert "Closing Time" in pages[0].text
    assert pages[0].fonts == {("Inter", True), ("Vollkorn", True)}


@pytest.mark.parametrize("shape", [(600, 800), (900, 300)])
def test_a_portrait_keeps_its_shape(campaign, printed, shape):
    with_portrait(campaign, Scuffler(name=LONG_NAME), *shape)
    (page,) = printed("--name", LONG_NAME)
    ((left, bottom, right, top),) = page.pictures
    assert (right - left) / (top - bottom) == pytest.approx(shape[0] / shape[1], rel=0.02)
    assert_tidy([page])


def test_long_notes_flow_on_with_the_name_and_a_number_on_every_page(campaign, printed):
    words = [f"word{at}" for at in range(3000)]
    put(campaign, Scuffler(name=LONG_NAME, notes=" ".join(words)))
    pages = printed("--name", LONG_NAME)
    assert len(pages) > 2
    assert [word for page in pages for word, _ in page.words if word.startswith("word")] == words
    for at, page in enumerate(pages, 1):
        assert [word for word, _ in page.words if word.startswith("Name")] == LONG_NAME.split()
        assert f"{at} of {len(pages)}" in page.text
    assert_tidy(pages)


@pytest.mark.parametrize("what", ["sheets", "cards"])
def test_text_with_no_spaces_is_broken_and_not_clipped(campaign, printed, what):
    put(campaign, Scuffler(id="wide", name="W" * 500, notes="Q" * 1500))
    pages = printed("--what", what, "--name", "wide")
    assert sum(page.text.count("Q") for page in pages) == 1500
    assert pages[0].text.count("W") >= 500
    assert_tidy(pages)


@pytest.mark.parametrize("what", ["sheets", "cards"])
def test_gm_notes_print_only_on_request(campaign, printed, what):
    put(campaign, Scuffler(name="Ivy", notes="Likes plums.", gm_notes="Is the traitor."))
    (plain,), (full,) = printed("--what", what, "--name", "ivy"), printed("--what", what, "--name", "Ivy", "--gm-notes")
    assert ("Likes plums." in plain.text, "traitor" in plain.text) == (True, False)
    assert "GM notes Is the traitor." in full.text


@pytest.mark.parametrize(
    "text",
    ["Zażółć gęślą", "Фёдор Щукин", "Ξανθίππη Ψ", "Goblin 10", "<b>A</b> & <img src=x>", "Office fluff (A-Z) 3x4 ->"],
    ids=["Polish", "Cyrillic", "Greek", "digits", "markup", "ligatures"],
)
def test_text_can_be_copied_as_it_was_typed(campaign, printed, capsys, text):
    put(campaign, Scuffler(name=text, notes=text))
    (page,) = printed("--name", text)
    assert page.text.count(text) == 3  # the title, the notes and the foot
    assert {family for family, _ in page.fonts} == {"Inter", "Vollkorn"}
    assert capsys.readouterr().err == ""


def test_a_glyph_that_no_font_has_is_named(campaign, printed, capsys):
    put(campaign, Scuffler(name="Ivy", notes="Łuk\u200d\ttab \U0002fffd and \U0002fffd"))
    (page,) = printed("--name", "Ivy")
    assert "tab" in page.text
    warning = capsys.readouterr().err
    assert "U+2FFFD" in warning
    assert warning.count("U+") == 1


def test_pages_are_the_same_under_both_themes(printed, tmp_path):
    pictures = []
    for mode in ("dark", "light"):
        theme.apply(mode)
        printed("--name", "Dot")
        with pypdfium2.PdfDocument((tmp_path / "out.pdf").read_bytes()) as pdf:
            pictures.append(bytes(pdf[0].render().buffer))
    assert pictures[0] == pictures[1]
    assert pictures[0][:3] == b"\xff\xff\xff"


def test_six_cards_share_a_page_and_a_long_one_goes_on_to_another(campaign, printed):
    put(campaign, *(Scuffler(name=f"Goon{at}", role="npc") for at in range(5)))
    put(campaign, Scuffler(name="Windbag", role="npc", notes="blah " * 200))
    first, second = printed("--what", "cards")
    assert all(name in first.text for name in ("Bouncer", "Goon0", "Goon4"))
    assert "Windbag continued" in second.text
    assert second.text.count("blah") == 200
    assert_tidy([first, second])


def test_blank_sheets_have_nobody_on_them(printed):
    pages = printed("--what", "blank", "--count", "3")
    assert [("Name" in page.text, "Dot" in page.text) for page in pages] == [(True, False)] * 3


def test_ready_made_characters_follow_the_seed_and_stay_out_of_the_campaign(campaign, printed):
    before = campaign.all(Character)
    first, again, other = ([page.text for page in printed("--what", "pregens", "--seed", seed)] for seed in "112")
    assert len(first) == 6
    assert first == again != other
    assert campaign.all(Character) == before


def test_generate_adds_the_characters_that_were_printed_from_the_same_seed(campaign, printed):
    pages = " ".join(page.text for page in printed("--what", "pregens", "--count", "2", "--seed", "12"))
    before = {one.id for one in campaign.all(Character)}
    campaign.close()
    assert cli.main(["generate", str(campaign.path), "--count", "2", "--seed", "12"]) == 0
    with Campaign.open(campaign.path) as grown:
        added = [one.name for one in grown.all(Character) if one.id not in before]
    assert len(added) == 2 and all(name in pages for name in added)


def test_a_tracking_sheet_numbers_the_foes_afresh_and_keeps_secrets(campaign, printed):
    rat = Scuffler(name="Rat", role="npc", puff=3)
    dangers = (Danger(name="Smoke"), Danger(name="Trapdoor", secret=True))
    put(campaign, rat, Encounter(name="Cellar", groups=(Group(npc=rat.id, count=2),), dangers=dangers, notes="Damp."))
    (page,) = printed("--what", "encounter", "--name", "Cellar")
    assert page.size == (842, 595)
    assert "Dot 10 Gus 14 Rat 1 3 Rat 2 3" in page.text
    assert [word in page.text for word in ("Smoke", "Damp.", "Trapdoor", "Bouncer")] == [True, True, False, False]
    assert "Trapdoor" in printed("--what", "encounter", "--name", "Cellar", "--gm-notes")[0].text
    assert "Bouncer 2" in printed("--what", "encounter", "--name", "this fight")[0].text


def test_a_tracking_sheet_numbers_the_hidden_last_as_the_fight_will(campaign, printed):
    rat = Scuffler(name="Rat", role="npc", puff=3)
    groups = (Group(npc=rat.id, count=2, hidden=True), Group(npc=rat.id, count=2))
    put(campaign, rat, Encounter(name="Cellar", groups=groups))
    (page,) = printed("--what", "encounter", "--name", "Cellar")
    assert "Rat 1 3 Rat 2 3 Rat 3 (hidden) 3 Rat 4 (hidden) 3" in page.text


@pytest.mark.parametrize(("rows", "pages"), [(100, 1), (120, 3)])
def test_a_table_prints_every_row_with_its_rolls(campaign, printed, rows, pages):
    lines = tuple(Row(low=2 * at + 1, high=2 * at + 2, text=f"result{at}") for at in range(rows))
    put(campaign, RandomTable(name="Omens", dice=f"1d{2 * rows}", rows=lines, source="An almanac"))
    found = printed("--what", "table", "--name", "Omens")
    text = " ".join(page.text for page in found)
    assert len(found) == pages
    assert f"Roll 1d{2 * rows} · An almanac" in text
    assert all(f"{row.low}–{row.high} {row.text}" in text for row in lines)
    assert_tidy(found)


@pytest.mark.parametrize("what", ["sheets", "cards", "encounter", "table"])
def test_a_link_prints_as_its_words_and_all_else_as_it_was_typed(campaign, printed, what):
    text = "# 2*3*4 [[Rat]]s, [[Annis|the widow]], [a map](map.md) [sic] _so_ [it](https://example.org)"
    put(
        campaign,
        Scuffler(name="It", notes=text, gm_notes="Ask [[Gus]]."),
        Encounter(name="It", notes=text),
        RandomTable(name="It", dice="1d1", rows=[Row(low=1, high=1, text=text)]),
    )
    (page,) = printed("--what", what, "--name", "It", "--gm-notes")
    assert "# 2*3*4 Rats, the widow, a map [sic] _so_ [it]" in page.text
    assert "[[" not in page.text


@pytest.mark.parametrize("game", ["pancakes", "peril"])
@pytest.mark.parametrize("what", ["sheets", "cards"])
def test_a_person_with_no_numbers_prints_none(campaign, printed, what):
    put(campaign, company.person(campaign.system, "Tom").but(notes="Sells eels."))
    (page,) = printed("--what", what, "--name", "Tom")
    body = page.text.removesuffix("Tom · 1 of 1").removesuffix("Cards · page 1")
    assert "Sells eels." in body
    assert not any(letter.isdigit() for letter in body)
