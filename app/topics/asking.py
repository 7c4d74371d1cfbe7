"""What a seat is being asked, and whom the table waits for."""

from typing import NamedTuple

from app.play.views import Source, page_section, section
from rules.core import Asking, Prompt, SeatId, StepId, Waiting


def _asking(source: Source) -> Asking:
    return Asking(source.situation(), source.game.commands)


@section
def prompts(source: Source) -> list[Prompt]:
    return source.once(_asking).prompts(source.seat)


@section
def offers(source: Source) -> list[Prompt]:
    return source.once(_asking).offers(source.seat)


@section
def stand_ins(source: Source) -> list[Prompt]:
    return source.once(_asking).stand_ins(source.seat)


@section
def waiting(source: Source) -> list[Waiting]:
    return source.once(_asking).waiting(source.seat)


class Awaited(NamedTuple):
    step: StepId
    type: str
    # By name, less the reader. None is the GM, and a seat that has left has an empty name.
    others: list[str | None]


@page_section
def awaited(source: Source) -> list[Awaited]:
    reader, names = source.seat, source.once(_names)
    me = (reader.id, None) if reader.is_gm else (reader.id,)
    return [
        Awaited(each.step, each.type, [seat and names.get(seat, "") for seat in each.seats if seat not in me])
        for each in source.once(waiting)
    ]


def _names(source: Source) -> dict[SeatId, str]:
    return {seat.id: seat.name for seat in source.seats()}
