"""Showing a prepared scene opens the rules' scene too."""

from typing import Any

from rules.buddy.scenes import NewScene
from rules.buddy.state import Situation, pcs


def open_scene(now: Situation, title: str, choices: dict[str, Any]) -> NewScene | None:
    """Calls in those whose players are here, unless the GM has chosen. Outside a session there is only scenery."""
    if not now.state.session.open:
        return None
    playing = {seat.id for seat in now.seats if seat.is_playing}
    everyone = [character.id for character in pcs(now) if character.owner in playing and not character.lost]
    return NewScene.model_validate({"characters": everyone} | choices | {"title": title})
