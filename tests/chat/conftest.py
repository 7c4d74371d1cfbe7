import pytest


@pytest.fixture
def room(open_room):
    return open_room("free", "민지", "도윤", table_dice=True)
