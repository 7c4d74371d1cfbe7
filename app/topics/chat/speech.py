"""Speech, narration, whispers and dice lines."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator
from pydantic_core import PydanticCustomError

from app.play.change import Change
from app.play.entries import MAIN_TAB, TabId
from app.play.room import Member, Room
from app.play.topics import RoomCommand, Signal
from app.topics.characters.backstage import bring_on
from app.topics.characters.portraits import expression_in
from app.topics.chat import shorthand
from app.topics.chat.mentions import mentioned_in
from app.topics.chat.pictures import attach
from app.topics.chat.private_lines import looks_private, whisper_in, with_secret_roll_spelled_out
from app.topics.chat.replies import Quote, quote_for
from app.topics.chat.tabs import Seats, Tab, open_tab
from app.topics.chat.voices import colour_of, usual_colour
from app.topics.room.quoting import Seq
from app.topics.uploads.holding import UploadId
from rules.core import (
    ANYONE,
    Audience,
    Character,
    CharacterId,
    Event,
    Forbidden,
    Invalid,
    OptionalName,
    OptionalProse,
    Refusal,
    SeatId,
    Who,
    only,
)
from rules.core.text import Colour
from rules.dice import Roll, Speech, apply_changes, interpret


class Said(Event):
    type: Literal["chat.said"] = "chat.said"
    # The seat's name. It speaks as itself, as a character, as a passer-by whom the GM names, or as the narrator.
    speaker: str
    character: Who | None = None
    expression: str = ""
    alias: str = ""
    narration: bool = False
    colour: Colour = ""
    text: str
    # What the speaker does, not what they say.
    action: bool = False
    picture: UploadId | None = None
    quote: Quote | None = None
    # The seats that it names with `@`.
    calls: tuple[SeatId, ...] = ()
    whispered_to: tuple[str, ...] = ()
    roll: Roll | None = None
    changed_sheet: bool = False
    edited: bool = False
    # A deleted line keeps neither its text nor its roll, only that it had one.
    deleted: bool = False
    had_roll: bool = False
    # A secret roll is revealed by saying it again, to all: the first line is `revealed`, and the second `reveals` it.
    revealed: bool = False
    reveals: int | None = None

    @property
    def name(self) -> str:
        return self.character.name if self.character else self.alias or self.speaker

    @property
    def is_editable(self) -> bool:
        return not (self.roll or self.changed_sheet or self.deleted)

    @property
    def is_secret(self) -> bool:
        return bool(self.roll and self.roll.secret) and not self.revealed and self.reveals is None


class RolledSecretly(Event):
    type: Literal["chat.rolled_secretly"] = "chat.rolled_secretly"
    name: str


class NotRolled(Event):
    """Tells the sender alone that the line before it went out as plain chat."""

    type: Literal["chat.not_rolled"] = "chat.not_rolled"


class Say(RoomCommand):
    type: Literal["chat.say"] = "chat.say"
    by = ANYONE
    picture: UploadId | None = None
    text: Annotated[OptionalProse, Field(validate_default=True)] = ""
    to: Seats = ()
    tab: TabId = MAIN_TAB
    character: CharacterId | None = None
    expression: OptionalName = ""
    alias: OptionalName = ""
    narration: bool = False
    action: bool = False
    reply_to: Seq | None = None
    # Reads `/me`, `/desc` and a GM's `Name: …`, and tells the sender of a command that was not rolled.
    shorthand: bool = False

    @field_validator("text")
    @classmethod
    def _says_something(cls, text: str, fields: ValidationInfo) -> str:
        if not (text or fields.data.get("picture")):
            raise PydanticCustomError("missing", "empty")
        return text

    async def resolve(self, change: Change) -> None:
        line = self._addressed(change.room)
        if self.shorthand:
            line = line._in_full(change.room, change.actor)
        await line._say(change)

    def _addressed(self, room: Room) -> "Say":
        listeners, text = whisper_in(room, self.text)
        return self.but(to=listeners or self.to, text=text)

    def _in_full(self, room: Room, actor: Member) -> "Say":
        line = self
        named, words = shorthand.speaker_in(room.state.cast, self.text) if actor.is_gm else (None, "")
        if named:
            expression = self.expression if named.id == self.character else ""
            line = self.but(text=words, character=named.id, expression=expression, alias="", narration=False)
        if described := shorthand.DESCRIPTION.fullmatch(line.text):
            return line.but(text=described[1], narration=True, character=None, expression="", alias="")
        if acted := shorthand.ACTION.fullmatch(line.text):
            return line.but(text=acted[1], action=True)
        return line._addressed(room) if named else line

    async def _say(self, change: Change) -> None:
        room, actor = change.room, change.actor
        tab, character = open_tab(room, actor, self.tab), self._character(room, actor)
        listeners = audience_of(room, actor, tab, self.to)
        text, expression = expression_in(room, self.character, self.text, self.expression)
        speech = self._interpreted(change, character, text)
        said = self._said(room, actor, character, expression, speech)
        is_for_the_gms = said.is_secret and not self.to
        audience = only(actor.id, gms=True) if is_for_the_gms else listeners
        quote = None if self.reply_to is None else await quote_for(change, self.reply_to, audience)
        if character and audience.everyone and not speech.changes:
            bring_on(change, {character.id})
        change.tell(audience, said.but(quote=quote, calls=mentioned_in(room, said.text, audience)), tab.id)
        if self.picture:
            await attach(change, self.picture, change.entries[-1])
        if is_for_the_gms:
            roller = actor.name if character and character.backstage else said.name
            change.tell(listeners, RolledSecretly(name=roller), tab.id)
        if character and speech.changes:
            with change.playing() as play:
                apply_changes(play, character, speech.changes)
        elif self.shorthand and not (speech.roll or self.action) and shorthand.seems_meant_as_a_command(speech.text):
            change.tell(only(actor.id), NotRolled(), tab.id)

    def _interpreted(self, change: Change, character: Character | None, text: str) -> Speech:
        room, spelled_out = change.room, with_secret_roll_spelled_out(text)
        if self.action:
            speech = Speech(text)
        else:
            speech = interpret(spelled_out, room.game, character, change.chance, room.setup.options)
        if speech.roll and speech.roll.secret:
            return speech
        if spelled_out != text or (not self.to and any(map(looks_private, {text, speech.text}))):
            raise Invalid("chat.looks_private")
        return speech

    def _character(self, room: Room, actor: Member) -> Character | None:
        if sum(map(bool, (self.character, self.alias, self.narration))) > 1:
            raise Invalid("chat.one_voice")
        if (self.alias or self.narration) and not actor.is_gm:
            raise Forbidden("role.gm_only")
        return room.situation(actor).controlled_member(self.character) if self.character else None

    def _said(self, room: Room, actor: Member, character: Character | None, expression: str, speech: Speech) -> Said:
        return Said(
            speaker=actor.name,
            character=character.who if character else None,
            expression=expression,
            alias=self.alias,
            narration=self.narration,
            colour=colour_of(character) if character else usual_colour(self.alias or actor.id),
            text=speech.text,
            action=self.action,
            picture=self.picture,
            whispered_to=tuple(room.member(seat).name for seat in dict.fromkeys(self.to)),
            roll=speech.roll,
            changed_sheet=bool(speech.changes),
        )


class Typing(Signal):
    """Reaches only those whom the line will."""

    type: Literal["chat.typing"] = "chat.typing"
    by = ANYONE
    tab: TabId = MAIN_TAB
    to: Seats = ()

    def audience(self, room: Room, sender: Member) -> Audience:
        return audience_of(room, sender, open_tab(room, sender, self.tab), self.to)


def audience_of(room: Room, speaker: Member, tab: Tab, whispered_to: tuple[SeatId, ...]) -> Audience:
    for listener in map(room.member, whispered_to):
        if not tab.audience.includes(listener):
            raise Refusal("chat.not_in_tab", name=listener.name)
    return only(speaker.id, *whispered_to) if whispered_to else tab.audience
