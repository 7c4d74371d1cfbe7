"""What a seat is being asked, and whom the table waits for."""

from collections.abc import Sequence
from typing import NamedTuple

from app.play.sources import Source
from app.play.views import page_section, section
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
    asking = source.once(_asking)
    return asking.waiting(source.seat) if (public := asking.waiting_if_public()) is None else public


@page_section
def is_idle(source: Source) -> bool:
    """Nothing holds the story up, and this seat is asked nothing."""
    if not (steps := source.once(waiting)):
        return True
    return all(source.game.steps[step.type].in_background for step in steps) and not source.once(prompts)


@page_section
def waits_only_for(source: Source, step_type: str) -> bool:
    return {step.type for step in source.once(waiting)} == {step_type}


class Awaited(NamedTuple):
    step: StepId
    type: str
    command: str | None
    # By name, less the reader. None is the GM, and a seat that has left has an empty name.
    others: list[str | None]
    # Those of them who have no page open, so that nobody waits without knowing why.
    offline: list[str]
    # The character's name, where several steps of one kind would otherwise read alike.
    about: str = ""
    # Those who have stepped away, whether or not their page is open.
    away: Sequence[str] = ()


@page_section
def awaited(source: Source) -> list[Awaited]:
    """A player who is being asked has the question to look at, so another's answer changes nothing of theirs."""
    if not (steps := source.once(waiting)):
        return []
    reader, names = source.seat, source.once(_names)
    me = (reader.id, None) if reader.is_gm else (reader.id,)

    def show(step: Waiting) -> Awaited:
        others = [seat for seat in step.seats if seat not in me]
        seated = [seat for seat in others if seat and seat in names]
        away = [names[seat] for seat in seated if seat in source.once(_away)]
        offline = [names[seat] for seat in seated if seat not in source.present() and seat not in source.once(_away)]
        named = [seat and names.get(seat, "") for seat in others]
        has_twin = any(other.type == step.type for other in steps if other is not step)
        about = step.character.name if has_twin and step.character else ""
        return Awaited(step.step, step.type, step.command, named, offline, about, away)

    return [show(step) for step in steps if reader.is_gm or reader.id not in step.seats]


def _away(source: Source) -> set[SeatId]:
    return {seat.id for seat in source.seats() if seat.away}


def _names(source: Source) -> dict[SeatId, str]:
    return {seat.id: seat.name for seat in source.seats()}
