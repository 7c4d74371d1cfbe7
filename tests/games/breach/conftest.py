import pytest

from tests.games.breach.story import Story


@pytest.fixture
def story():
    return Story()
