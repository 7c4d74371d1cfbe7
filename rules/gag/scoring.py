"""The sealed vote on a gag. What its points then do is up to each kind of vote."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules import core
from rules.core import (
    EVERYONE,
    Answer,
    CharacterId,
    Event,
    GmCommand,
    Prompt,
    Refusal,
    Role,
    SeatId,
    Step,
    Who,
    only,
)
from rules.gag.state import Comedian, Paddle, Play, Reveal, Situation, Table
from rules.gag.stress import stress

BEST_SCORE = 2
MISSING_SCORE = 1

Purpose = Literal["check", "reaction", "secret", "bullying"]


class Performed(Event):
    type: Literal["gag.performed"] = "gag.performed"
    character: Who
    text: str
    purpose: Purpose


class Voted(Event):
    type: Literal["gag.voted"] = "gag.voted"
    judge: SeatId


class Laughed(Event):
    type: Literal["gag.laughed"] = "gag.laughed"
    spectator: str


class Revealed(Event):
    type: Literal["gag.revealed"] = "gag.revealed"
    reveal: Reveal


class ScorePrompt(Prompt):
    type: Literal["gag.score"] = "gag.score"
    given: int | None


class Vote(Step):
    purpose: Purpose
    performer: CharacterId
    text: str
    judges: tuple[SeatId, ...]
    scores: dict[SeatId, int] = Field(default_factory=dict)
    laughs: tuple[SeatId, ...] = ()
    # Judges who have already had their stress relief from this gag.
    relieved: tuple[SeatId, ...] = ()

    def conclude(self, play: Play, points: int) -> None:
        raise NotImplementedError

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        for judge in self.judges:
            given = self.scores.get(judge)
            # Once given, a score is no longer awaited, so no GM is offered this prompt to stand in with.
            yield ScorePrompt(step=self.id, seat=judge, given=given, optional=given is not None)
        for seat in now.seats:
            if seat.role == "spectator" and seat.id not in self.laughs:
                yield Prompt(type="gag.laugh", step=self.id, seat=seat.id, optional=True)

    def skip(self, play: Play) -> None:
        self.reveal(play)

    def open(self, play: Play) -> None:
        performer = play.character(self.performer)
        if isinstance(performer, Comedian) and not performer.secret_locked and performer.secret:
            play.put(performer.but(secret_locked=True))
        play.tell(EVERYONE, Performed(character=performer.who, text=self.text, purpose=self.purpose))
        play.change_table(reveal=None)
        play.push(self)
        if not self.judges:
            self.reveal(play)

    def reveal(self, play: Play) -> None:
        paddles = tuple(
            Paddle(judge=play.seat_of(j).name, points=self.scores.get(j, MISSING_SCORE), missing=j not in self.scores)
            for j in self.judges
        )
        reveal = Reveal(
            id=self.id,
            performer=play.character(self.performer).who,
            text=self.text,
            paddles=paddles,
            points=sum(paddle.points for paddle in paddles),
            laughs=len(self.laughs),
        )
        play.finish(self)
        play.change_table(reveal=reveal)
        play.tell(EVERYONE, Revealed(reveal=reveal))
        laughed = tuple(j for j in self.judges if self.scores.get(j) == BEST_SCORE and j not in self.relieved)
        for judge in laughed:
            _relieve(play, judge)
        self.but(relieved=self.relieved + laughed).conclude(play, reveal.points)


def judges_of(now: Situation, performer: Comedian) -> tuple[SeatId, ...]:
    """Everyone playing but the seat that tells the gag, which for a berserk character is the GM's."""
    teller = performer.player or now.seat.id
    return tuple(seat.id for seat in now.seats if seat.is_playing and seat.id != teller)


def _relieve(play: Play, judge: SeatId) -> None:
    """A judge with several characters laughs as the most stressed of them."""
    if own := [c for c in play.characters if isinstance(c, Comedian) and c.owner == judge]:
        stress(play, max(own, key=lambda comedian: comedian.stress).id, -1, "laughed")


class Score(Answer):
    type: Literal["gag.score"] = "gag.score"
    points: Annotated[int, Field(ge=0, le=BEST_SCORE)]

    def resolve(self, play: Play) -> None:
        if isinstance(play.top, Vote) and self.prompt is None and play.seat.id not in play.top.judges:
            raise Refusal("gag.not_a_judge")
        vote, _ = play.answered(self, Vote)
        # That a judge changed their mind is as sealed as the score.
        play.tell(only(play.seat.id) if play.seat.id in vote.scores else EVERYONE, Voted(judge=play.seat.id))
        vote = vote.but(scores={**vote.scores, play.seat.id: self.points})
        play.update(vote)
        if len(vote.scores) == len(vote.judges):
            vote.reveal(play)


class Laugh(Answer):
    type: Literal["gag.laugh"] = "gag.laugh"
    by = frozenset[Role]({"spectator"})
    personal = True

    def resolve(self, play: Play) -> None:
        vote, _ = play.answered(self, Vote)
        play.update(vote.but(laughs=(*vote.laughs, play.seat.id)))
        play.tell(EVERYONE, Laughed(spectator=play.seat.name))


class CloseVote(GmCommand):
    type: Literal["gag.close_vote"] = "gag.close_vote"

    def resolve(self, play: Play) -> None:
        if not isinstance(play.top, Vote):
            raise Refusal("gag.no_vote")
        play.top.reveal(play)


def unvoted(state: core.State[Comedian, Table]) -> core.State[Comedian, Table]:
    pending = tuple(step.but(scores={}) if isinstance(step, Vote) else step for step in state.pending)
    return replace(state, pending=pending)
