"""Seeded random play. Each game has a `tests/games/<game>/player.py` that says how to play it:

- `set_up(table, rng)` makes the characters;
- `answer(sitter, prompt, rng)` gives the fields of a legal answer to a prompt;
- `moves(table, rng)` lists `(sitter, command, fields)` that might be tried unasked, legal or not;
- `check_invariants(table)` asserts what must always hold;
- `with_other_secrets(table, sitter)` gives the same state but for what only that seat may know.
"""

import contextlib
import random
from importlib import import_module

from rules.core import Refusal
from tests.support.table import Table


def player_of(game):
    return import_module(f"tests.games.{game}.player")


def random_play(game, seed, steps):
    """Yields the table after each move."""
    rng, player = random.Random(seed), player_of(game)
    switches = [name for name, field in Table(game).game.options.model_fields.items() if field.annotation is bool]
    table = Table(game, "민지", "도윤", "서아", seed=seed, **{name: rng.random() < 0.5 for name in switches})
    table.join("구경꾼", "spectator")
    player.set_up(table, rng)
    table.gm.do("session.start")
    for _ in range(steps):
        random_move(table, player, rng)
        yield table


def random_move(table, player, rng):
    asked = [(sitter, prompt) for sitter in table for prompt in sitter.spotlight.prompts]
    offered = [(sitter, prompt) for sitter in table for prompt in sitter.spotlight.offers]
    gm, luck = table.gm, rng.random()
    assert asked or not table.state.pending, f"a dead end: {table.state.pending}"
    if luck < 0.01 or not table.state.session.open:
        gm.do("session.end" if table.state.session.open else "session.start")
    elif luck < 0.06 and gm.spotlight.waiting:
        gm.do(rng.choice(["step.skip", "step.skip", "step.cancel"]), step=rng.choice(gm.spotlight.waiting).step)
    elif luck < 0.10 and (stand_ins := gm.spotlight.stand_ins):
        prompt = rng.choice(stand_ins)
        sitter = next(sitter for sitter in table if sitter.id == prompt.seat)
        gm.do(prompt.type, prompt=prompt.id, on_behalf_of=prompt.seat, **player.answer(sitter, prompt, rng))
    elif luck < 0.80 and asked:
        sitter, prompt = rng.choice(offered if offered and luck < 0.25 else asked)
        sitter.do(prompt.type, prompt=prompt.id, **player.answer(sitter, prompt, rng))
    else:
        sitter, command, fields = rng.choice([*player.moves(table, rng), _edit(table, rng)])
        with contextlib.suppress(Refusal):
            sitter.do(command, **fields)


def _edit(table, rng):
    character = rng.choice(table.state.characters)
    if character.owner is None and rng.random() < 0.2:
        return table.gm, "character.remove", {"character": character.id}
    field, value = rng.choice(list(table.game.numbers(character).items()))
    return table.gm, "character.set", {"character": character.id, "field": field, "value": value + rng.randint(-4, 4)}


# The other games keep nothing from anybody.
KEEPS_SECRETS = {"gag": "player", "breach": "player", "buddy": "gm"}


def secrets_varied(game, tables):
    """At each moment that has a secret: the table, its state as it is and with other secrets, and who must not tell."""
    varied = 0
    for table in tables:
        keeper = next(sitter for sitter in table if sitter.seat.role == KEEPS_SECRETS[game])
        state, other = table.state, player_of(game).with_other_secrets(table, keeper)
        if other != state:
            varied += 1
            yield table, (state, other), [sitter for sitter in table if sitter is not keeper]
            table.state = state
    assert varied
