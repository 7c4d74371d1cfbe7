"""Speech, whispers and dice lines."""

from typing import Annotated, Literal

from pydantic import Field

from app.play.change import Change
from app.play.topics import RoomCommand
from rules.core import ANYONE, EVERYONE, Audience, CharacterId, Event, Prose, SeatId, Who, only
from rules.dice import Roll, roll_line


class Said(Event):
    type: Literal["chat.said"] = "chat.said"
    speaker: str
    character: Who | None
    text: str
    whispered_to: tuple[str, ...]
    roll: Roll | None


class Say(RoomCommand):
    type: Literal["chat.say"] = "chat.say"
    by = ANYONE
    text: Prose
    to: Annotated[tuple[SeatId, ...], Field(max_length=50)] = ()
    tab: Literal["main", "other", "info"] = "main"
    character: CharacterId | None = None

    async def resolve(self, change: Change) -> None:
        room, actor = change.room, change.actor
        character = room.situation(actor).controlled(self.character).who if self.character else None
        listeners = tuple(room.member(seat).name for seat in dict.fromkeys(self.to))
        roll = roll_line(self.text, change.chance, default_die=room.game.default_die)
        said = Said(speaker=actor.name, character=character, text=self.text, whispered_to=listeners, roll=roll)
        change.tell(self._audience(actor.id, roll), said, self.tab)

    def _audience(self, speaker: SeatId, roll: Roll | None) -> Audience:
        if self.to:
            return only(speaker, *self.to)
        return only(speaker, gms=True) if roll and roll.secret else EVERYONE
