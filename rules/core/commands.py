"""What a seat can send to a game: commands, which change it, and questions, which do not."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rules.core.events import Event
from rules.core.model import CharacterId, Model, Tagged
from rules.core.play import Play
from rules.core.refusal import Forbidden
from rules.core.seats import GMS_ONLY, PARTICIPANTS, Role, Seat
from rules.core.situation import Situation
from rules.core.steps import Prompt


class Request(Tagged):
    by: ClassVar[frozenset[Role]] = PARTICIPANTS

    def require_role(self, seat: Seat) -> None:
        if seat.role not in self.by:
            raise Forbidden("role.gm_only") if self.by == GMS_ONLY else Forbidden("role.not_allowed")


class Command(Request):
    # Consent, hidden cards and the like: the GM cannot send it on a seat's behalf.
    personal: ClassVar[bool] = False
    # Undo goes back as far as the latest command that cannot be undone.
    undoable: ClassVar[bool] = True

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        raise NotImplementedError


class GmCommand(Command):
    by = GMS_ONLY


class Answer(Command):
    prompt: str | None = None

    def fits(self, prompt: Prompt) -> bool:
        return True


class CharacterAnswer(Answer):
    """An answer that also says which of the seat's characters it is for."""

    character: CharacterId

    def fits(self, prompt: Prompt) -> bool:
        return prompt.character is not None and prompt.character.id == self.character


class Question(Request):
    """Worked out on demand, such as the odds while the GM sets a difficulty."""

    def answer(self, now: Situation[Any, Any, Any]) -> Model:
        raise NotImplementedError


class Recollection(Request):
    """A question put to the log: it is given the events of these kinds that its asker may see, less any undone."""

    reads: ClassVar[tuple[type[Event], ...]]

    def answer(self, events: Sequence[Event]) -> Model:
        raise NotImplementedError
