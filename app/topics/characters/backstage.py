"""What the GMs are shown of their NPCs, and a backstage NPC coming on by speaking. See `rules.core.backstage`."""

from collections.abc import Collection

from app.play.change import Change
from app.play.room import Room
from app.play.sources import Source
from app.play.views import page_section, section
from rules.core import CharacterId, Model
from rules.core.backstage import reveal


class Npc(Model):
    id: CharacterId
    name: str
    # Empty unless `name` is a mask.
    true_name: str
    backstage: bool
    numbers_hidden: bool
    extra: bool = False

    @property
    def label(self) -> str:
        """Tells two masks apart."""
        return f"{self.true_name} ({self.name})" if self.true_name else self.name


@page_section
def backstage(source: Source) -> tuple[str, ...]:
    return source.backstage()


@page_section
def npc(source: Source, character_id: str) -> Npc | None:
    """None for a player's character, and for anyone but a GM."""
    if not source.seat.is_gm or source.owner(character_id) is not None:
        return None
    return Npc.model_validate(source.character(character_id), from_attributes=True)


@section
def npcs(source: Source) -> list[Npc]:
    return [found for each in source.known() if (found := npc(source, each))]


async def follow(change: Change) -> None:
    """Whatever topic names a backstage NPC in a line for everyone, such as its speech, brings it on."""
    waiting = _backstage_in(change.before) & _backstage_in(change.room)
    public = [entry.event for entry in change.entries if waiting and entry.audience.everyone]
    if named := {npc for event in public for npc in event.mentioned(waiting)}:
        bring_on(change, named)


def bring_on(change: Change, named: Collection[str]) -> None:
    """Those of them who are backstage, for a line that names them. Undo cannot unsay a line, so it stops here."""
    if waiting := [each for each in change.room.state.cast if each.backstage and each.id in named]:
        with change.playing(undoable=False) as play:
            for each in waiting:
                reveal(play, each)


def _backstage_in(room: Room) -> set[CharacterId]:
    return {each.id for each in room.state.cast if each.backstage}
