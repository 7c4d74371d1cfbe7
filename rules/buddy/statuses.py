"""Bad statuses, and the modifiers that players' own effects give."""

from typing import Annotated, Literal

from pydantic import Field

from rules.buddy.character import Character, Modifiers
from rules.buddy.sheet import HIGHEST_LEVEL
from rules.buddy.state import Play, Situation
from rules.buddy.terms import Status
from rules.core import EVERYONE, CharacterId, Command, Event, Refusal, Who


def suffers(now: Situation, character: Character, status: Status) -> bool:
    """Bad statuses matter only in a fight."""
    return now.table.fight is not None and status in character.statuses


class StatusChanged(Event):
    type: Literal["buddy.status_changed"] = "buddy.status_changed"
    character: Who
    status: Status
    gained: bool
    rank: int = 0


def inflict(play: Play, character_id: CharacterId, status: Status, rank: int = 0) -> None:
    character = play.character(character_id)
    if status == "poison":
        rank = max(rank, character.poison_rank)
        character = character.but(poison_rank=rank)
    play.put(character.but(statuses=tuple(dict.fromkeys((*character.statuses, status)))))
    play.tell(EVERYONE, StatusChanged(character=character.who, status=status, gained=True, rank=rank))


def cure(play: Play, character_id: CharacterId, *statuses: Status) -> None:
    for status in statuses:
        character = play.character(character_id)
        if status in character.statuses:
            left = tuple(kept for kept in character.statuses if kept != status)
            play.put(character.but(statuses=left, poison_rank=character.poison_rank if "poison" in left else 0))
            play.tell(EVERYONE, StatusChanged(character=character.who, status=status, gained=False))


def cure_everyone(play: Play, *, keep_berserk: bool) -> None:
    for character in play.characters:
        cure(play, character.id, *(s for s in character.statuses if not (keep_berserk and s == "berserk")))


def require_status(character: Character, status: Status) -> None:
    if status not in character.statuses:
        raise Refusal("buddy.no_such_status", name=character.name)


class Inflict(Command):
    type: Literal["buddy.inflict"] = "buddy.inflict"
    character: CharacterId
    status: Status
    rank: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)] = 1

    def resolve(self, play: Play) -> None:
        inflict(play, play.controlled(self.character).id, self.status, self.rank if self.status == "poison" else 0)


class Cure(Command):
    type: Literal["buddy.cure"] = "buddy.cure"
    character: CharacterId
    status: Status

    def resolve(self, play: Play) -> None:
        require_status(play.controlled(self.character), self.status)
        cure(play, self.character, self.status)


class Modified(Event):
    type: Literal["buddy.modified"] = "buddy.modified"
    character: Who
    modifiers: Modifiers


class Modify(Command):
    type: Literal["buddy.modify"] = "buddy.modify"
    character: CharacterId
    modifiers: Modifiers = Modifiers()

    def resolve(self, play: Play) -> None:
        character = play.controlled(self.character)
        play.put(character.but(modifiers=self.modifiers))
        play.tell(EVERYONE, Modified(character=character.who, modifiers=self.modifiers))
