import pytest

from tests.games.gag.troupe import Troupe


@pytest.fixture
def troupe():
    return Troupe()
