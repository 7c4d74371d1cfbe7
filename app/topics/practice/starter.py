"""A game's starter scenario: `templates/games/<game>/starter.<language>.toml`, an ordinary scenario file."""

from functools import cache
from typing import Literal

from app.play.change import Change
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import page_section
from app.render.translator import LANGUAGES
from app.resources import GAME_FOLDERS
from app.topics.scenarios.file import Scenario, read_scenario
from app.topics.scenarios.opening import open_scenario
from app.topics.stage.scenes import Scene
from rules.core import GMS_ONLY, Missing, Model, Refusal, Who


@cache
def starter_of(game: str, language: str) -> Scenario | None:
    file = GAME_FOLDERS / game / f"starter.{language}.toml"
    return read_scenario(file.read_text(encoding="utf-8")) if file.is_file() else None


def _is_set_out(game: str, scenes: list[Scene]) -> bool:
    """While any of its scenes is there, in either language."""
    versions = (starter_of(game, language) for language in LANGUAGES)
    titles = {scene.title for version in versions if version for scene in version.scenes}
    return any(scene.title in titles for scene in scenes)


class StarterView(Model):
    name: str
    notes: str
    is_set_out: bool
    # The room's characters that share a name with one of its NPCs, such as the foe of an earlier starter.
    namesakes: tuple[Who, ...] = ()


@page_section
def starter(source: Source, language: str) -> StarterView | None:
    """For GMs alone, since the notes give the story away."""
    if (scenario := starter_of(source.game.id, language)) is None or not source.seat.is_gm:
        return None
    is_set_out = _is_set_out(source.game.id, source.all(Scene))
    names = {npc.name for npc in scenario.npcs}
    namesakes = tuple(who for who in map(source.who, source.known()) if who.name in names)
    return StarterView(name=scenario.name, notes=scenario.notes, is_set_out=is_set_out, namesakes=namesakes)


class OpenStarter(RoomCommand):
    """Add the game's starter scenario to what the room has, hidden from the players."""

    type: Literal["scenario.open_starter"] = "scenario.open_starter"
    by = GMS_ONLY
    language: Literal["ko", "en"] = "ko"

    async def resolve(self, change: Change) -> None:
        game = change.room.game.id
        if (scenario := starter_of(game, self.language)) is None:
            raise Missing("starter.none")
        if _is_set_out(game, change.room.all(Scene)):
            raise Refusal("starter.already_set_out")
        await open_scenario(change, scenario)
