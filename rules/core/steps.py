"""Waiting on people: pending steps, and what each of them asks."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import computed_field

from rules.core.events import Who
from rules.core.model import CharacterId, SeatId, StepId, Tagged
from rules.core.seats import Seat

if TYPE_CHECKING:
    from rules.core.play import Play
    from rules.core.situation import Situation


class Prompt(Tagged):
    """A question to one seat. Its `type` is the command that answers it; subclasses add what the answer needs."""

    step: StepId
    # None asks whichever GM answers first.
    seat: SeatId | None
    character: Who | None = None
    # Another way on, or a chance to step in: the table is not waiting for it.
    optional: bool = False

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        return f"{self.step}.{self.character.id}" if self.character else self.step

    @property
    def about(self) -> Who:
        """The character, for the kinds of prompt that always have one."""
        assert self.character is not None
        return self.character

    def is_for(self, seat: Seat) -> bool:
        return seat.is_gm if self.seat is None else seat.id == self.seat


class Step(Tagged):
    id: StepId

    # Of the steps that stack, only the latest asks anything. The others run beside them and hold up nobody.
    stacks: ClassVar[bool] = True
    # Known to the GM and to whoever it asks, and nobody else.
    private: ClassVar[bool] = False
    outlasts_session: ClassVar[bool] = False
    # The story goes on without it, so the seats that it does not ask are still shown what they can do next.
    in_background: ClassVar[bool] = False

    def prompts(self, now: "Situation[Any, Any, Any]") -> Iterable[Prompt]:
        raise NotImplementedError

    def proceed_unasked(self, play: "Play[Any, Any, Any]") -> bool:
        """In a `brisk` room: if something here leaves nothing to decide, do it now and return True.

        Go only by what every seat may know, since everyone sees whether the table waited.
        """
        return False

    def reconsider(self, play: "Play[Any, Any, Any]") -> None:
        """In any room: stop waiting for seats that have left. If there are none, change nothing."""

    def let_go_of(self, play: "Play[Any, Any, Any]", character_id: CharacterId) -> None:
        """A character is about to leave the room, which it can do only if no step mentions it after this."""

    def skip(self, play: "Play[Any, Any, Any]") -> None:
        """Move on without the answer, in the way that decides least for the absent."""
        self.cancel(play)

    def cancel(self, play: "Play[Any, Any, Any]") -> None:
        """Drop the step with no outcome."""
        play.finish(self)
