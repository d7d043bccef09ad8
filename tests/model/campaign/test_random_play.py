import pytest
from hypothesis.stateful import run_state_machine_as_test

from panfire.model.systems import SYSTEMS
from tests.support.evening import EFFORT, RandomEvening


@pytest.mark.parametrize("system", SYSTEMS)
def test_undoing_everything_gives_the_start_and_the_file_is_never_behind(system):
    run_state_machine_as_test(lambda: RandomEvening(system), settings=EFFORT)
