"""What must hold in every game, however it is played."""

import pytest

from rules.registry import GAMES
from tests.support.players import player_of, random_play

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.mark.parametrize("seed", range(6))
def test_following_the_prompts_meets_no_dead_end_and_breaks_no_invariant(game, seed):
    for table in random_play(game, seed, steps=300):
        player_of(game).check_invariants(table)


def test_every_part_and_event_survives_being_stored(game):
    rules = GAMES[game]
    for table in random_play(game, seed=10, steps=250):
        state = table.state
        assert rules.table.model_validate_json(state.table.model_dump_json()) == state.table
        assert all(rules.character_adapter.validate_json(c.model_dump_json()) == c for c in state.characters)
        assert all(rules.steps[s.type].model_validate_json(s.model_dump_json()) == s for s in state.pending)
    assert all(rules.events[e.type].model_validate_json(e.model_dump_json()) == e for e, _ in table.told)


def test_the_gm_can_always_clear_the_table(game):
    for table in random_play(game, seed=12, steps=150):
        state = table.state
        for _ in range(4 * len(state.pending)):
            if waiting := table.gm.spotlight.waiting:
                table.gm.do("step.cancel", step=waiting[-1].step)
        assert not table.state.pending
        table.state = state
