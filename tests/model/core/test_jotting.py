from random import Random

import pytest

from panfire.model.core.errors import BadInput
from panfire.model.core.jotting import jot


def entry(text):
    return jot(text, Random(1)).log[0]


@pytest.mark.parametrize(
    ("text", "headline"),
    [("3d1+1", "3d1+1: 4"), ("/roll 2D1 - 5", "2D1 - 5: −3"), ("2d1 + 1 wolves", "2d1 + 1: 3 wolves")],
)
def test_dice_are_rolled(text, headline):
    assert (entry(text).kind, entry(text).text.splitlines()[0]) == ("roll", headline)


@pytest.mark.parametrize("text", ["Bo owes 2d6 coins", "12 guards at the door", "dragon!", "roll for it later", "42"])
def test_anything_else_is_a_note(text):
    assert (entry(text).kind, entry(text).text) == ("note", text)


@pytest.mark.parametrize(("text", "cause"), [("2d6+", "at its end"), ("5000d6", "1,000 dice"), ("1d0", "sides")])
def test_dice_that_cannot_be_rolled_are_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        entry(text)
