"""Clues: a public name and check, and texts that only the GMs know until they are found. See also `investigating`."""

from typing import Annotated, Literal

from pydantic import Field

from app.ids import new_id
from app.play.change import Change
from app.play.room import Part, Room
from app.play.sources import Source
from app.play.topics import RoomCommand
from app.play.views import section
from app.topics.chat.cues import cue
from rules.core import EVERYONE, GMS_ONLY, CharacterId, Event, Line, Missing, Model, OptionalLine, Refusal, Who
from rules.core.text import typed

MOST_CLUES, MOST_FINDINGS = 200, 6

ClueId = Annotated[str, typed(64)]


class Finding(Model):
    # The lowest result that finds it. With none, a success does.
    needs: Annotated[int, Field(ge=0, le=9999)] | None = None
    text: Annotated[str, typed(2_000, multiline=True)]


Findings = Annotated[tuple[Finding, ...], Field(min_length=1, max_length=MOST_FINDINGS)]


class Clue(Part):
    type: Literal["clue"] = "clue"
    name: str
    check: str = ""
    findings: tuple[Finding, ...]
    # On the board, where everyone sees its name and check.
    open: bool = False
    # The indexes of the findings that everyone knows.
    found: tuple[int, ...] = ()
    # Those whose next check is for this clue, and those whose latest was.
    investigators: tuple[CharacterId, ...] = ()
    tried: tuple[CharacterId, ...] = ()

    @property
    def unfound(self) -> list[int]:
        return [index for index in range(len(self.findings)) if index not in self.found]


class FindingView(Model):
    needs: int | None
    found: bool
    # Empty for a player until it is found.
    text: str


class ClueView(Model):
    id: str
    name: str
    check: str
    open: bool
    solved: bool
    findings: tuple[FindingView, ...]
    investigators: tuple[Who, ...]


@section
def clues(source: Source) -> list[ClueView]:
    is_gm = source.seat.is_gm

    def show(clue: Clue) -> ClueView:
        findings = tuple(
            FindingView(
                needs=each.needs, found=index in clue.found, text=each.text if is_gm or index in clue.found else ""
            )
            for index, each in enumerate(clue.findings)
        )
        investigators = tuple(source.who(each) for each in clue.investigators if each in source.cast())
        public = clue.model_dump(include={"id", "name", "check", "open"})
        return ClueView(**public, solved=not clue.unfound, findings=findings, investigators=investigators)

    return [show(clue) for clue in source.all(Clue) if is_gm or clue.open]


class _Writing(RoomCommand):
    by = GMS_ONLY
    name: Line
    check: OptionalLine = ""
    findings: Findings


class Create(_Writing):
    type: Literal["clue.create"] = "clue.create"

    async def resolve(self, change: Change) -> None:
        if len(change.room.all(Clue)) >= MOST_CLUES:
            raise Refusal("clue.too_many", most=MOST_CLUES)
        change.put(Clue(id=new_id(), name=self.name, check=self.check, findings=self.findings))


class Edit(_Writing):
    """A text that was found stays so only while it reads the same, so that an edit never gives a secret away."""

    type: Literal["clue.edit"] = "clue.edit"
    clue: ClueId

    async def resolve(self, change: Change) -> None:
        old = clue_in(change.room, self.clue)
        known = {old.findings[index].text for index in old.found}
        found = tuple(index for index, each in enumerate(self.findings) if each.text in known)
        change.put(old.but(name=self.name, check=self.check, findings=self.findings, found=found))


class Delete(RoomCommand):
    type: Literal["clue.delete"] = "clue.delete"
    by = GMS_ONLY
    clue: ClueId

    async def resolve(self, change: Change) -> None:
        change.drop(clue_in(change.room, self.clue))


class Opened(Event):
    type: Literal["clue.opened"] = "clue.opened"
    clue: str
    name: str
    check: str


class Open(RoomCommand):
    type: Literal["clue.open"] = "clue.open"
    by = GMS_ONLY
    clue: ClueId
    open: bool = True

    async def resolve(self, change: Change) -> None:
        clue = clue_in(change.room, self.clue)
        if self.open:
            put_on_board(change, clue)
        else:
            take_off_board(change, clue)


class Found(Event):
    """With no findings, the check fell short."""

    type: Literal["clue.found"] = "clue.found"
    clue: str
    name: str
    # None when the GM revealed it by hand.
    character: Who | None
    findings: tuple[int, ...]
    texts: tuple[str, ...]


class Reveal(RoomCommand):
    type: Literal["clue.reveal"] = "clue.reveal"
    by = GMS_ONLY
    clue: ClueId
    # Counted from 0. Left out, all of them.
    finding: int | None = None

    async def resolve(self, change: Change) -> None:
        clue = clue_in(change.room, self.clue)
        if not (chosen := [index for index in clue.unfound if self.finding in (None, index)]):
            raise Refusal("clue.nothing_left", name=clue.name)
        find(change, clue, chosen, None)


def _named(room: Room | Source, name: str) -> Clue | None:
    return next((each for each in room.all(Clue) if each.name == name), None)


@cue("clue", "단서", knows=_named)
async def _cue_clue(change: Change, name: str) -> None:
    if (named := _named(change.room, name)) is None:
        raise Missing("script.cue_unknown", name=name)
    put_on_board(change, named)


def put_on_board(change: Change, clue: Clue) -> None:
    if not clue.open:
        change.put(clue.but(open=True))
        change.tell(EVERYONE, Opened(clue=clue.id, name=clue.name, check=clue.check))


def take_off_board(change: Change, clue: Clue) -> None:
    change.put(clue.but(open=False, investigators=(), tried=()))


def find(change: Change, clue: Clue, findings: list[int], by: Who | None) -> None:
    clue = clue.but(open=True, found=(*clue.found, *findings))
    change.put(clue if clue.unfound else clue.but(investigators=()))
    texts = tuple(clue.findings[index].text for index in findings)
    change.tell(EVERYONE, Found(clue=clue.id, name=clue.name, character=by, findings=tuple(findings), texts=texts))


def clue_in(room: Room, clue_id: str) -> Clue:
    if (found := room.part(Clue, clue_id)) is None:
        raise Missing("clue.unknown")
    return found
