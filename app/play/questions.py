"""What a seat can ask or signal without changing the room."""

from typing import Any

from app.models.log import EVENTS
from app.play.live_room import LiveRoom
from app.play.room import Member
from app.play.topics import RoomQuestion, topics
from rules.core import Invalid, Model, Recollection


async def ask(
    live: LiveRoom, seat: Member, question_type: str, fields: dict[str, Any], *, ignore_unknown: bool = False
) -> Model:
    game = live.room.game
    kind = game.questions.get(question_type) or game.recollections.get(question_type)
    if (known := kind or topics().questions.get(question_type)) is None:
        raise Invalid("command.unknown", type=question_type)
    question = known.model_validate(fields | {"type": question_type}, extra="ignore" if ignore_unknown else None)
    question.require_role(seat)
    if isinstance(question, RoomQuestion):
        return await question.answer(live, seat)
    if isinstance(question, Recollection):
        types = [event.model_fields["type"].default for event in question.reads]
        pages = live.history.visible(seat, EVENTS.c.type.in_(types), ~EVENTS.c.undone)
        return question.answer([entry.event async for page in pages for entry in page])
    return question.answer(live.room.situation(seat))


def send_signal(live: LiveRoom, seat: Member, fields: dict[str, Any]) -> None:
    if (kind := topics().signals.get(signal_type := str(fields.get("type")))) is None:
        raise Invalid("command.unknown", type=signal_type)
    signal = kind.model_validate(fields)
    signal.require_role(seat)
    live.signal(signal.audience(live.room, seat), {**signal.model_dump(mode="json"), "by": seat.id, "name": seat.name})
