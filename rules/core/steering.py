"""The GM can always move the table on."""

from typing import Any, Literal

from rules.core.commands import GmCommand
from rules.core.events import Event
from rules.core.model import StepId
from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.seats import EVERYONE, GMS
from rules.core.steps import Step


class StepSkipped(Event):
    type: Literal["step.skipped"] = "step.skipped"
    step: str


class StepCancelled(Event):
    type: Literal["step.cancelled"] = "step.cancelled"
    step: str


class Skip(GmCommand):
    type: Literal["step.skip"] = "step.skip"
    step: StepId

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        step = _open_step(play, self.step)
        play.tell(GMS if step.private else EVERYONE, StepSkipped(step=step.type))
        step.skip(play)


class Cancel(GmCommand):
    type: Literal["step.cancel"] = "step.cancel"
    step: StepId

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        step = _open_step(play, self.step)
        play.tell(GMS if step.private else EVERYONE, StepCancelled(step=step.type))
        step.cancel(play)


def _open_step(play: Play[Any, Any, Any], step_id: StepId) -> Step:
    for step in play.open_steps():
        if step.id == step_id:
            return step
    raise Refusal("prompt.stale")
