"""Experience for the characters, and the GM's share at a table of any size."""

from typing import Annotated, Literal

from pydantic import Field

from rules.buddy.backtrack import homecoming, points_for_rate
from rules.buddy.character import Character
from rules.buddy.state import Award, Earned, ExperiencePart, GmShare, Play, Situation, as_pc, present, scenario_id
from rules.core import EVERYONE, CharacterId, Event, GmCommand, Model, Refusal, SeatId, require_distinct

S_LOIS_POINTS = 5
DOUBLED_POINTS = 3

Points = Annotated[int, Field(ge=0, le=999)]


def suggested_parts(now: Situation, character: Character) -> dict[ExperiencePart, int]:
    """What the table can work out, with the points that nearly every player earns."""
    backtrack = homecoming(now, character)
    rate = character.encroachment if backtrack.final is None else backtrack.final
    has_s_lois = any(lois.kind == "s" and lois.state == "intact" for lois in character.lois)
    return {
        "encroachment": 0 if backtrack.extra else DOUBLED_POINTS if backtrack.doubled else points_for_rate(rate),
        "stayed": 1,
        "roleplay": 1,
        "helped_player": 1,
        "helped_session": 1,
        "arranged": 0,
        "s_lois": S_LOIS_POINTS if has_s_lois else 0,
        "scenario": 0,
    }


def gm_share(players: tuple[int, ...], mpc: int | None, *, arranged: bool) -> GmShare:
    one_on_one = len(players) == 1 and mpc is not None
    summed = (mpc, *players) if len(players) == 1 and mpc is not None else players
    divisor = min(len(summed), 3)
    arranging = int(arranged and not one_on_one)
    as_gm = sum(summed) // divisor + arranging
    return GmShare(
        table="one_on_one" if one_on_one else "solo" if divisor == 1 else "two" if divisor == 2 else "many",
        summed=summed,
        divisor=divisor,
        arranging=arranging,
        as_gm=as_gm,
        mpc=mpc,
        points=max(as_gm, mpc or 0),
    )


class Earning(Model):
    character: CharacterId
    # The total. Left out, it is the suggested parts with `parts` written over them.
    points: Points | None = None
    parts: dict[ExperiencePart, Points] = Field(default_factory=dict)


class Awarded(Event):
    type: Literal["buddy.awarded"] = "buddy.awarded"
    award: Award
    scenario: str


class GiveAward(GmCommand):
    """Sent again in the same scenario, it replaces the earlier award."""

    type: Literal["buddy.award"] = "buddy.award"
    experience: Annotated[tuple[Earning, ...], Field(min_length=1, max_length=50)]
    # Whether it was the GM who arranged the session.
    arranged: bool = False
    scenario_points: Points = 0

    def resolve(self, play: Play) -> None:
        earned = {entry.character: self._earned(play, entry) for entry in self.experience}
        if len(earned) < len(self.experience):
            names = (earned[entry.character].character.name for entry in self.experience)
            require_distinct("buddy.duplicate_name", names)
        award = Award(earned=tuple(earned.values()), gm=self._gm_share(play, tuple(earned.values())))
        for old in play.table.award.earned if play.table.award else ():
            _credit(play, old.character.id, -old.points)
        for new in award.earned:
            _credit(play, new.character.id, new.points)
        play.change_table(award=award)
        play.tell(EVERYONE, Awarded(award=award, scenario=scenario_id(play)))

    def _earned(self, now: Situation, entry: Earning) -> Earned:
        character = as_pc(now.character(entry.character))
        if entry.points is not None:
            return Earned(character=character.who, points=entry.points, parts={})
        parts = suggested_parts(now, character)
        parts["scenario"] = self.scenario_points
        parts |= entry.parts
        return Earned(character=character.who, points=sum(parts.values()), parts=parts)

    def _gm_share(self, now: Situation, earned: tuple[Earned, ...]) -> GmShare:
        """Someone who played several characters counts once, with the best of them."""
        best: dict[SeatId, int] = {}
        for entry in earned:
            owner = now.character(entry.character.id).owner
            assert owner is not None
            best[owner] = max(best.get(owner, 0), entry.points)
        players = tuple(points for seat, points in best.items() if not now.seat_of(seat).is_gm)
        if not players:
            raise Refusal("buddy.award_needs_a_player")
        mpc = max((points for seat, points in best.items() if now.seat_of(seat).is_gm), default=None)
        return gm_share(players, mpc, arranged=self.arranged)


def _credit(play: Play, character_id: CharacterId, points: int) -> None:
    if character := present(play, character_id):
        play.put(character.but(experience=max(0, character.experience + points)))
