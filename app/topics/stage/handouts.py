"""Handouts: a text for their readers, and a secret for their holders. `HandoutView.of` filters the secret."""

from collections.abc import Iterable
from typing import Annotated, Literal

from app.ids import new_id
from app.play.change import Change
from app.play.room import Member, Room
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import section
from app.topics.chat.cues import cue
from app.topics.chat.tabs import Seats
from app.topics.stage.ordering import Ordered, Place, in_order, last_position, move
from app.topics.stage.slots import seat_in
from app.topics.uploads.holding import Holder, UploadId, discard_unheld, require_usable
from rules.core import EVERYONE, GMS_ONLY, Audience, Event, Line, Missing, Model, OptionalName, Refusal, SeatId, only
from rules.core.text import typed

MOST_HANDOUTS = 200

Page = Annotated[str, typed(10_000, multiline=True, optional=True)]


class Handout(Holder, Ordered):
    type: Literal["handout"] = "handout"
    title: str
    text: str = ""
    image: UploadId | None = None
    # Nobody in particular is everybody.
    to: tuple[SeatId, ...] = ()
    secret: str = ""
    holders: tuple[SeatId, ...] = ()
    draft: bool = False
    revealed: bool = False
    # With a slot, `to` and `holders` follow whoever has it. The text may be for that player alone, and the
    # handout may go out as soon as the slot is given.
    slot: str = ""
    slot_only: bool = False
    with_slot: bool = False

    def addressed_to(self, seat: SeatId) -> "Handout":
        """For the seat that has its slot. What has been shown to everyone stays so."""
        is_private = self.slot_only and (self.draft or bool(self.to))
        return self.but(to=(seat,) if is_private else (), holders=(seat,))

    def is_read_by(self, seat: Member) -> bool:
        return seat.is_gm or (not self.draft and (not self.to or seat.id in (*self.to, *self.holders)))

    def is_held_by(self, seat: Member) -> bool:
        """Whether the seat knows its secret part."""
        return seat.is_gm or (not self.draft and seat.id in self.holders)

    def shown_by(self, seat: Member) -> "Handout":
        """Once a reader has shown everyone all that it knows. It is no different if there is a secret that it lacks."""
        return self.but(to=(), draft=False, revealed=self.revealed or (self.is_held_by(seat) and bool(self.secret)))

    def uploads(self) -> Iterable[str | None]:
        return (self.image,)

    def uploads_shown_to(self, seat: Member, room: Room) -> Iterable[str | None]:
        return self.uploads() if self.is_read_by(seat) else ()


class HandoutView(Model):
    id: str
    title: str
    text: str
    image: str | None
    # Empty for those who may not read it, who are not told whether there is one.
    secret: str
    draft: bool
    private: bool
    revealed: bool
    can_reveal: bool
    slot: str = ""
    # For the GM alone.
    slot_only: bool = False
    with_slot: bool = False
    to: tuple[SeatId, ...] = ()
    holders: tuple[SeatId, ...] = ()

    @classmethod
    def of(cls, handout: Handout, seat: Member) -> "HandoutView":
        held = handout.is_held_by(seat)
        return cls(
            **handout.model_dump(include={"id", "title", "text", "image", "draft", "revealed", "slot"}),
            **handout.model_dump(include={"to", "holders", "slot_only", "with_slot"} if seat.is_gm else set()),
            secret=handout.secret if held or handout.revealed else "",
            private=bool(handout.to),
            can_reveal=handout.shown_by(seat) != handout,
        )


@section
def handouts(source: Source) -> list[HandoutView]:
    seat = source.seat
    return [HandoutView.of(each, seat) for each in in_order(source.all(Handout)) if each.is_read_by(seat)]


@section
def handout(source: Source, handout_id: str) -> HandoutView:
    return HandoutView.of(_readable(source.part(Handout, handout_id), source.seat), source.seat)


class Given(Event):
    type: Literal["handout.given"] = "handout.given"
    handout: str
    title: str
    private: bool


class Writing(RoomCommand):
    by = GMS_ONLY
    title: Line
    text: Page = ""
    image: UploadId | None = None
    to: Seats = ()
    secret: Page = ""
    holders: Seats = ()
    draft: bool = False
    slot: OptionalName = ""
    slot_only: bool = False

    async def write(self, change: Change, old: Handout) -> None:
        await require_usable(change, self.image, "picture")
        fields = self.model_dump(include=set(Writing.model_fields) - {"type"})
        new = old.but(**fields, revealed=old.revealed and self.secret == old.secret)
        for seat in (*self.to, *self.holders):
            change.room.situation(change.actor).seat_of(seat)
        if self.slot:
            # Handing it out before its slot has a seat means that it goes out when the slot is given.
            taker = seat_in(change.room, self.slot)
            new = new.but(to=(), holders=(), draft=True, with_slot=not self.draft and (old.with_slot or taker is None))
            if taker:
                shown_to_all = old.slot_only and not (old.draft or old.to or self.draft)
                new = new.but(draft=not shown_to_all).addressed_to(taker).but(draft=self.draft)
        rewrite(change, old, new)
        discard_unheld(change)


class Create(Writing):
    type: Literal["handout.create"] = "handout.create"

    async def resolve(self, change: Change) -> None:
        if len(change.room.all(Handout)) >= MOST_HANDOUTS:
            raise Refusal("handout.too_many", most=MOST_HANDOUTS)
        await self.write(
            change, Handout(id=new_id(), title=self.title, draft=True, position=last_position(change.room, Handout))
        )


class Edit(Writing):
    type: Literal["handout.edit"] = "handout.edit"
    handout: str

    async def resolve(self, change: Change) -> None:
        await self.write(change, _readable(change.room.part(Handout, self.handout), change.actor))


class Give(RoomCommand):
    """Hands out a draft, to those it was written for."""

    type: Literal["handout.give"] = "handout.give"
    by = GMS_ONLY
    handout: str

    async def resolve(self, change: Change) -> None:
        _give(change, _readable(change.room.part(Handout, self.handout), change.actor))


def _titled(room: Room | Source, title: str) -> list[Handout]:
    """Several may share a title, as when each slot has its own."""
    return [each for each in room.all(Handout) if each.title == title]


@cue("handout", "핸드아웃", knows=_titled)
async def _cue_handout(change: Change, title: str) -> None:
    if not (titled := _titled(change.room, title)):
        raise Missing("script.cue_unknown", name=title)
    for each in in_order(titled):
        _give(change, each)


def _give(change: Change, old: Handout) -> None:
    new = old
    if old.slot and old.draft:
        if (taker := seat_in(change.room, old.slot)) is None:
            raise Refusal("handout.slot_empty", slot=old.slot)
        new = old.addressed_to(taker)
    rewrite(change, old, new.but(draft=False))


class Move(RoomCommand):
    type: Literal["handout.move"] = "handout.move"
    by = GMS_ONLY
    handout: str
    to: Place

    async def resolve(self, change: Change) -> None:
        move(change, _readable(change.room.part(Handout, self.handout), change.actor), self.to)


class Revealed(Event):
    type: Literal["handout.revealed"] = "handout.revealed"
    handout: str
    title: str
    name: str
    secret: str


class Reveal(RoomCommand):
    type: Literal["handout.reveal"] = "handout.reveal"
    handout: str

    async def resolve(self, change: Change) -> None:
        found = _readable(change.room.part(Handout, self.handout), change.actor)
        if (shown := found.shown_by(change.actor)) == found:
            raise Refusal("handout.already_public", title=found.title)
        change.put(shown)
        secret = shown.secret if shown.revealed else ""
        change.tell(EVERYONE, Revealed(handout=shown.id, title=shown.title, name=change.actor.name, secret=secret))


class Delete(RoomCommand):
    type: Literal["handout.delete"] = "handout.delete"
    by = GMS_ONLY
    handout: str

    async def resolve(self, change: Change) -> None:
        change.drop(_readable(change.room.part(Handout, self.handout), change.actor))
        discard_unheld(change)


def _readable(found: Handout | None, seat: Member) -> Handout:
    if found is None or not found.is_read_by(seat):
        raise Missing("handout.unknown")
    return found


def rewrite(change: Change, old: Handout, new: Handout) -> None:
    """Whoever can read more of it than before is told."""
    change.put(new)
    if audience := _newly_told(change.room, old, new):
        change.tell(audience, Given(handout=new.id, title=new.title, private=not audience.everyone))


def _newly_told(room: Room, old: Handout, new: Handout) -> Audience | None:
    if not new.draft and not new.to and (old.draft or old.to):
        return EVERYONE

    def knows(seat: Member, version: Handout) -> int:
        return version.is_read_by(seat) + bool(version.secret and version.is_held_by(seat))

    gainers = [seat.id for seat in room.members if not seat.is_gm and knows(seat, new) > knows(seat, old)]
    return only(*gainers, gms=True) if gainers else None
