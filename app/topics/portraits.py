"""A character's portraits, one for each expression. They go wherever the character goes."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from sqlalchemy import Connection, delete, or_, select, update

from app.keeping.shelf import NOT_DELETED
from app.models.characters import KEPT
from app.models.uploads import UPLOADS
from app.play.change import Change
from app.play.room import Key, Member, Room
from app.play.topics import RoomCommand
from app.play.views import Source, section
from app.uploads.holding import Holder, UploadId, discard_unheld, require_usable
from rules.core import CharacterId, Missing, Model, Refusal
from rules.core.text import OptionalName

MOST_EXPRESSIONS = 24


class Expression(Model):
    # Empty for the usual face.
    name: str
    upload: UploadId


class Portraits(Holder):
    """Its id is the character's."""

    type: Literal["portraits"] = "portraits"
    expressions: tuple[Expression, ...] = ()

    def named(self, name: str) -> Expression | None:
        return next((each for each in self.expressions if each.name.casefold() == name.casefold()), None)

    def wearing(self, name: str = "") -> UploadId:
        """The usual face stands in for an expression that has since been removed."""
        return (self.named(name) or self.named("") or self.expressions[0]).upload

    def uploads(self) -> Iterable[str]:
        return (expression.upload for expression in self.expressions)

    def uploads_shown_to(self, seat: Member, room: Room) -> Iterable[str]:
        return self.uploads()


@section
def portraits(source: Source) -> list[Portraits]:
    return source.all(Portraits)


@section
def expressions(source: Source, character_id: str) -> tuple[Expression, ...]:
    return own.expressions if (own := source.part(Portraits, character_id)) else ()


def expression_in(room: Room, character: CharacterId | None, text: str, chosen: str) -> tuple[str, str]:
    """A line's words and its expression. As in CCFOLIA's palettes, a closing ` @smile` chooses one for that line."""
    own = (room.part(Portraits, character) if character else None) or Portraits(id="")
    words, _, name = text.rpartition(" @")
    if words.strip() and name and (typed := own.named(name)):
        return words.rstrip(), typed.name
    if not chosen:
        return text, ""
    if (found := own.named(chosen)) is None:
        raise Missing("portrait.unknown", name=chosen)
    return text, found.name


class SetPortrait(RoomCommand):
    type: Literal["portrait.set"] = "portrait.set"
    character: CharacterId
    expression: OptionalName = ""
    upload: UploadId

    async def resolve(self, change: Change) -> None:
        own = _portraits_to_edit(change, self.character)
        await require_usable(change, self.upload, "portrait")
        fresh, old = Expression(name=self.expression, upload=self.upload), own.named(self.expression)
        chosen = [fresh if each is old else each for each in own.expressions] + ([] if old else [fresh])
        if len(chosen) > MOST_EXPRESSIONS:
            raise Refusal("portrait.too_many", most=MOST_EXPRESSIONS)
        change.put(own.but(expressions=tuple(sorted(chosen, key=lambda each: each.name != ""))))
        change.write(partial(_dedicate, upload=self.upload, character=self.character))
        discard_unheld(change)


class RemovePortrait(RoomCommand):
    type: Literal["portrait.remove"] = "portrait.remove"
    character: CharacterId
    expression: OptionalName = ""

    async def resolve(self, change: Change) -> None:
        own = _portraits_to_edit(change, self.character)
        if (unwanted := own.named(self.expression)) is None:
            raise Missing("portrait.unknown", name=self.expression)
        if kept := tuple(each for each in own.expressions if each is not unwanted):
            change.put(own.but(expressions=kept))
        else:
            change.drop(own)
        discard_unheld(change)


async def follow(change: Change) -> None:
    before, room = change.before, change.room
    if change.deletes_room:
        change.write(partial(_clear_out, room=room.id))
    elif room.parts is not before.parts:
        for own in room.all(Portraits):
            # A removed character leaves its portraits behind for the log, and may come back.
            character = Key("character", own.id)
            if before.part(Portraits, own.id) is None or (character in room.stored and character not in before.stored):
                change.write(partial(_bring, character=own.id, room=room.id))


def _portraits_to_edit(change: Change, character: CharacterId) -> Portraits:
    change.room.situation(change.actor).controlled(character)
    return change.room.part(Portraits, character) or Portraits(id=character)


def _dedicate(connection: Connection, upload: str, character: str) -> None:
    """A file follows one character, so two cannot share it."""
    free = or_(UPLOADS.c.character.is_(None), UPLOADS.c.character == character)
    if not connection.execute(update(UPLOADS).where(UPLOADS.c.id == upload, free), {"character": character}).rowcount:
        raise Refusal("portrait.taken")


def _bring(connection: Connection, character: str, room: str) -> None:
    connection.execute(update(UPLOADS).where(UPLOADS.c.character == character).values(room=room))


def _clear_out(connection: Connection, room: str) -> None:
    lasting = select(KEPT.c.id).where(NOT_DELETED)
    unwanted = or_(UPLOADS.c.character.is_(None), UPLOADS.c.character.not_in(lasting))
    connection.execute(delete(UPLOADS).where(UPLOADS.c.room == room, unwanted))
