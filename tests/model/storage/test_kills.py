from random import Random

from tests.stress import stress


def test_a_killed_writer_loses_nothing_and_leaves_no_lock(tmp_path):
    tally = stress(tmp_path, "pancakes", 3, Random(1))
    assert tally["kills"] == 3
    assert tally["acknowledged writes"] >= 3
