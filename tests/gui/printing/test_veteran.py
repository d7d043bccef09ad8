import pytest

from panfire.model.pancakes.sheet import Skill
from tests.gui.printing.reading import assert_tidy
from tests.gui.printing.test_documents import LONG_NAME, with_portrait


@pytest.mark.parametrize("game", ["pancakes"])
def test_sixty_skillz_a_long_name_and_three_thousand_words_are_all_printed(campaign, printed):
    skills = tuple(Skill(name=f"Knack{at}", level=at % 9 + 1) for at in range(60))
    veteran = campaign.system.draft().but(name=LONG_NAME, status="active", skills=skills, notes="saga " * 3000)
    with_portrait(campaign, veteran)
    pages = printed("--name", LONG_NAME)
    words = [word for page in pages for word, _ in page.words]
    assert sorted(word for word in words if word.startswith("Knack")) == sorted(skill.name for skill in skills)
    assert (words.count("saga"), words.count("Name024!")) == (3000, len(pages))
    assert_tidy(pages)
