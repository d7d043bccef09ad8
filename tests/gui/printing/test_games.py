"""Each real game's pages, read back from PDFs."""

from random import Random

import pytest

from panfire.gui.printing.job import Job
from panfire.gui.printing.order import PAPERS, Order
from panfire.model.core.change import Change
from panfire.model.systems import SYSTEMS
from tests.gui.printing.reading import assert_tidy
from tests.gui.printing.test_documents import LONG_NAME, with_portrait

pytestmark = pytest.mark.parametrize("game", list(SYSTEMS))


@pytest.mark.parametrize("paper", PAPERS)
def test_a_starting_character_takes_one_page_portrait_included(campaign, printed, paper):
    rng = Random(7)
    party = [campaign.system.generate(campaign, rng) for _ in range(25)]
    with_portrait(campaign, party[0])
    portrait = campaign.get(type(party[0]), party[0].id).portrait
    campaign.commit(Change("Party", put=tuple(member.but(portrait=portrait) for member in party)))
    assert len(list(Job(campaign, Order(ids=tuple(member.id for member in party), paper=paper)).pages())) == 25
    (page,) = printed("--name", party[0].id, "--paper", paper)
    assert len(page.pictures) == 1
    assert party[0].name in page.text
    assert_tidy([page])


@pytest.mark.parametrize("what", ["sheets", "blank", "cards", "encounter", "screen"])
def test_the_sample_campaign_prints_tidily_in_the_bundled_fonts(printed, capsys, what):
    pages = printed("--what", what, "--paper", "letter")
    assert_tidy(pages)
    assert {page.size for page in pages} == {(792, 612) if what in ("encounter", "screen") else (612, 792)}
    assert set().union(*(page.fonts for page in pages)) == {("Inter", True), ("Vollkorn", True)}
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("what", ["blank", "screen"])
def test_a_blank_sheet_and_each_panel_take_one_page(printed, what, paper):
    assert not [page.text for page in printed("--what", what, "--paper", paper) if "continued" in page.text]


@pytest.mark.parametrize("what", ["sheets", "cards"])
def test_a_draft_with_a_long_name_prints(campaign, printed, what):
    with_portrait(campaign, campaign.system.draft().but(name=LONG_NAME))
    pages = printed("--what", what, "--name", LONG_NAME)
    assert "Name024!" in pages[0].text
    assert_tidy(pages)
