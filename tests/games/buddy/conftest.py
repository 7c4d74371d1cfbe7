import pytest

from tests.games.buddy.night import Night


@pytest.fixture
def night():
    return Night(lois=[{"name": "어머니"}, {"name": "선배", "kind": "s"}, {"name": "실험체", "kind": "d"}])
