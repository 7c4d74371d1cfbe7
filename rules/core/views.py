"""What a seat is shown. A view lists what to show, so a new field of state is hidden until someone adds it here."""

from collections.abc import Callable
from typing import ParamSpec

from pydantic import SerializeAsAny

from rules.core.events import Who
from rules.core.model import CharacterId, Model, SeatId, StepId
from rules.core.refusal import Reason, Refusal
from rules.core.steps import Prompt

P = ParamSpec("P")


class CharacterView(Model):
    id: CharacterId
    name: str
    owner: SeatId | None


class Action(Model):
    """Something a seat may start unasked. If it cannot now, `barred` is the refusal that it would get."""

    type: str
    character: Who | None = None
    barred: Reason | None = None


def barred_by(guard: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Reason | None:
    """Try the very guard that the command runs."""
    try:
        guard(*args, **kwargs)
    except Refusal as refusal:
        return refusal.reason
    return None


class Waiting(Model):
    """An open step, and whom it waits for. A seat of None is the GM."""

    step: StepId
    type: str
    seats: tuple[SeatId | None, ...]


class Spotlight(Model):
    """One seat's answer to "what now?"."""

    prompts: tuple[SerializeAsAny[Prompt], ...]
    offers: tuple[SerializeAsAny[Prompt], ...]
    # For a GM: other seats' prompts that it may answer with `on_behalf_of`.
    stand_ins: tuple[SerializeAsAny[Prompt], ...]
    waiting: tuple[Waiting, ...]
    table: SerializeAsAny[Model]
    last_check: SerializeAsAny[Model] | None
