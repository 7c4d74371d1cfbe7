import pytest

from tests.games.juggernaut.story import Story


@pytest.fixture
def story():
    return Story()


@pytest.fixture
def fight(story):
    story.gm.do("juggernaut.start_fight")
    return story
