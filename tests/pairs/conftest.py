import pytest

from tests.pairs.playing import Pair


@pytest.fixture
def strangers(open_room):
    return Pair(open_room)


@pytest.fixture
def pair(strangers):
    """They have paired once: 서윤 from 90% to 78%, 도하 from 32% to 44%."""
    strangers.encroach(strangers.a, 90)
    strangers.pair()
    return strangers
