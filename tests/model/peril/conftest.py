import pytest

from tests.model.peril.table import new_world


@pytest.fixture
def world():
    return new_world()
