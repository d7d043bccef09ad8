from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from panfire.model.core.dice import Throw
from panfire.model.core.errors import BadInput
from panfire.model.core.expression import Expression


def typed(text, *faces):
    """Rolled with these faces, each going to the first die that has none."""
    throw = Throw()
    for face in faces:
        Expression(text).roll(throw)
        throw = Throw(throw.faces | {throw.missing[0].slot: face})
    return Expression(text).roll(throw)


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("2D6 + 1", (3, 4), 8, "[3, 4] + 1"),
        ("d%", (100,), 100, "[100]"),
        ("4d6kh3", (1, 5, 3, 6), 14, "[1 dropped, 5, 3, 6]"),
        ("2d20kl1", (15, 4), 4, "[15 dropped, 4]"),
        ("3d6dh", (2, 6, 3), 5, "[2, 6 dropped, 3]"),
        ("2d4!", (4, 4, 1, 2), 11, "[4→4→1, 2]"),
        ("d10+", (7,), 7, "[7]"),
        ("d10+ + 3", (7,), 10, "[7] + 3"),
        ("d10+3", (10,), 13, "[10] + 3"),
        ("(1d6+1)×10", (2,), 30, "([2] + 1) × 10"),
        ("10−2*3-d4/2", (3,), 3, "10 − 2 × 3 − [3] / 2"),
        ("4dF", (1, 2, 3, 3), 1, "[−1, 0, 1, 1]"),
        ("2d6", (3,), None, ""),
    ],
)
def test_typed_faces(text, faces, total, working):
    rolled = typed(text, *faces)
    assert (rolled.total, rolled.working) == (total, working)


def test_a_d10_plus_can_flub_or_kick():
    assert [typed("d10+ + 2", face).critical for face in (10, 11, 12)] == ["", "Flub", "Kick"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at its end"),
        ("2d6 wolves", "at “wolves”"),
        ("(d6", "at its end"),
        ("0d6", "at least one die"),
        ("d1000001", "1,000,000 sides"),
        ("600d6+401d6", "at most 1,000 dice"),
        ("d1!", "for ever"),
        ("4dF!", "only ordinary dice"),
        ("2d6kh3", "more dice than it rolls"),
        ("2d6dl2", "keeps none"),
        ("d6/(d3-2)", "divide by zero"),
        ("(" * 99 + "1" + ")" * 99, "at most 20 brackets"),
        ("1+" * 100 + "1", "at most 200 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        Expression(text)


small = st.recursive(
    st.sampled_from(["d2", "2d3", "dF", "3d2kh2", "2", "7"]),
    lambda inner: st.builds("({}{}{})".format, inner, st.sampled_from("+-*"), inner) | inner.map("({}/2)".format),
    max_leaves=3,
)


@given(small)
def test_totals_and_span_agree_with_every_way_that_the_dice_can_fall(text):
    expression, throw = Expression(text), Throw()
    expression.roll(throw)
    ways = product(*([(die.slot, face) for face in range(1, die.sides + 1)] for die in throw.missing))
    totals = sorted({expression.roll(Throw(dict(way))).total for way in ways})
    assert list(expression.totals()) == totals and expression.span() == (totals[0], totals[-1])


def test_any_text_is_refused_in_one_line_or_rolls_the_same_from_its_faces():
    rng, rolled = Random(1), 0
    for _ in range(5_000):
        text = "".join(rng.choices([*"0126+-*/()!%f \n²", "d", "d", "d6", "d10+", "kh", "dl"], k=rng.randint(1, 7)))
        try:
            expression = Expression(text)
        except BadInput as error:
            assert "\n" not in str(error)
            continue
        throw = Throw(rng=rng)
        assert expression.roll(throw) == expression.roll(Throw(throw.faces))
        rolled += 1
    assert rolled > 200
