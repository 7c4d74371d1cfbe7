"""Cut-ins: a picture, a sound or both, which flash across the stage. Each is the GM's secret until it has played."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from app.ids import new_id
from app.play.change import Change
from app.play.room import Member, Room
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import page_section, section
from app.render import moments
from app.topics.uploads.holding import Holder, UploadId, discard_unheld, require_usable
from rules.core import GMS_ONLY, Invalid, Missing, Name, Refusal
from rules.core.text import typed

MOST_CUT_INS = 100

# The page synthesises them, in static/js/lib/sounds.js.
BuiltIn = Literal["drumroll", "rimshot", "fanfare", "letdown", "gong", "impact"]
MomentName = Annotated[str, typed(64, optional=True)]


class CutIn(Holder):
    type: Literal["cut_in"] = "cut_in"
    name: str
    picture: UploadId | None = None
    sound: UploadId | None = None
    built_in: BuiltIn | None = None
    # What plays it besides the GM: a public line that ends in its name, and the moment of this name.
    by_line: bool = True
    moment: str = ""
    # Whether these files have played, after which anyone may fetch them.
    played: bool = False
    # How long its animation takes, which is measured when it first plays.
    seconds: Annotated[float, Field(ge=0)] = 0

    @property
    def is_empty(self) -> bool:
        """A scenario or an archive may have come without its files."""
        return not (self.picture or self.sound or self.built_in)

    def uploads(self) -> Iterable[str | None]:
        return self.picture, self.sound

    def uploads_shown_to(self, seat: Member, room: Room) -> Iterable[str | None]:
        return self.uploads() if self.played or seat.is_gm else ()


@section
def cut_ins(source: Source) -> list[CutIn]:
    return source.all(CutIn) if source.seat.is_gm else []


@page_section
def moment_names(source: Source) -> list[str]:
    return moments.moment_names(source.game.id)


class _Draft(RoomCommand):
    by = GMS_ONLY
    name: Name
    picture: UploadId | None = None
    sound: UploadId | None = None
    built_in: BuiltIn | None = None
    by_line: bool = True
    moment: MomentName = ""

    async def write(self, change: Change, onto: CutIn) -> None:
        await require_usable(change, self.picture, "picture")
        await require_usable(change, self.sound, "music")
        require_moment(change.room, self.moment)
        if self.sound and self.built_in:
            raise Invalid("cut_in.two_sounds")
        if (namesake := named(change.room, self.name)) and namesake.id != onto.id:
            raise Refusal("cut_in.name_taken", name=self.name)
        written = onto.but(name=self.name, picture=self.picture, sound=self.sound, built_in=self.built_in)
        if written.is_empty:
            raise Invalid("cut_in.empty", name=self.name)
        has_new_files = not {*written.uploads()} <= {*onto.uploads(), None}
        change.put(written.but(by_line=self.by_line, moment=self.moment, played=onto.played and not has_new_files))
        discard_unheld(change)


class Create(_Draft):
    type: Literal["cut_in.create"] = "cut_in.create"

    async def resolve(self, change: Change) -> None:
        if len(change.room.all(CutIn)) >= MOST_CUT_INS:
            raise Refusal("cut_in.too_many", most=MOST_CUT_INS)
        await self.write(change, CutIn(id=new_id(), name=self.name))


class Edit(_Draft):
    type: Literal["cut_in.edit"] = "cut_in.edit"
    cut_in: str

    async def resolve(self, change: Change) -> None:
        await self.write(change, cut_in_of(change.room, self.cut_in))


class Delete(RoomCommand):
    type: Literal["cut_in.delete"] = "cut_in.delete"
    by = GMS_ONLY
    cut_in: str

    async def resolve(self, change: Change) -> None:
        change.drop(cut_in_of(change.room, self.cut_in))
        discard_unheld(change)


def require_moment(room: Room, name: str) -> None:
    if name and name not in (known := moments.moment_names(room.game.id)):
        raise Invalid("cut_in.moment_unknown", name=name, names=", ".join(known))


def cut_in_of(room: Room, cut_in_id: str) -> CutIn:
    if (found := room.part(CutIn, cut_in_id)) is None:
        raise Missing("cut_in.unknown")
    return found


def named(room: Room | Source, name: str) -> CutIn | None:
    return next((each for each in room.all(CutIn) if each.name.casefold() == name.casefold()), None)
