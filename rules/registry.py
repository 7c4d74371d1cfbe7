"""Every game that a room can play: each package here that has a `game` module."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

import rules
from rules.core import Game


def _discover() -> dict[str, Game]:
    packages = (found.name for found in iter_modules(rules.__path__) if found.ispkg and found.name != "core")
    modules = (f"rules.{package}.game" for package in packages)
    games: list[Game] = [import_module(module).GAME for module in modules if find_spec(module)]
    return {game.id: game for game in games}


GAMES = _discover()
