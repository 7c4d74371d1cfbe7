"""A room is a campaign; the GM opens and closes its sessions."""

from dataclasses import replace
from typing import Any, Literal

from rules.core.commands import GmCommand
from rules.core.events import Event
from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.seats import EVERYONE
from rules.core.state import Session


class SessionStarted(Event):
    type: Literal["session.started"] = "session.started"
    number: int


class SessionEnded(Event):
    type: Literal["session.ended"] = "session.ended"
    number: int


class StartSession(GmCommand):
    type: Literal["session.start"] = "session.start"
    undoable = False

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        if play.state.session.open:
            raise Refusal("session.already_open")
        session = Session(number=play.state.session.number + 1, open=True)
        play.state = replace(play.state, session=session)
        play.tell(EVERYONE, SessionStarted(number=session.number))
        play.game.start_session(play)


class EndSession(GmCommand):
    type: Literal["session.end"] = "session.end"
    undoable = False

    def resolve(self, play: Play[Any, Any, Any]) -> None:
        play.require_session()
        while unfinished := [step for step in play.state.pending if not step.outlasts_session]:
            unfinished[-1].cancel(play)
        play.game.end_session(play)
        play.state = replace(play.state, session=play.state.session.but(open=False))
        play.tell(EVERYONE, SessionEnded(number=play.state.session.number))
