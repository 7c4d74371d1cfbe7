"""A check in progress: each side tells a gag and rolls, then the result settles."""

from collections.abc import Iterable
from typing import Literal

from rules.core import EVERYONE, CharacterId, Event, Model, Prompt, Refusal, SeatId, Step, Who, barred_by
from rules.gag import dice
from rules.gag.dice import Roll
from rules.gag.scoring import Vote
from rules.gag.state import Comedian, Npc, Options, Outcome, Play, Situation, Trait
from rules.gag.stress import change_life, stress, would_go_berserk
from rules.gag.turns import Fight


class Side(Model):
    character: CharacterId
    stat: Trait
    # On the stat, for this check alone.
    bonus: int = 0
    # None until the gag has been scored. An NPC starts with its fixed pool.
    points: int | None = None
    # The vote that gave the points.
    gag: str | None = None
    judges: tuple[SeatId, ...] = ()
    relieved: tuple[SeatId, ...] = ()
    can_be_joined: bool = False
    gamble: int = 0
    strike: int = 0
    roll: Roll | None = None

    def value(self, now: Situation) -> int:
        return now.character(self.character).value(self.stat) + self.bonus

    def pool(self, now: Situation) -> int:
        points = self.points or 0
        return points if isinstance(now.character(self.character), Npc) else dice.pool_for(points)

    def chance(self, now: Situation, quota: int) -> float:
        needed = successes_needed(quota, now.options) - self.strike
        return float(dice.chance_with_gamble(self.pool(now), self.value(now), needed, self.gamble))

    @property
    def is_empty(self) -> bool:
        return self.points == 0 and not self.gamble and not self.strike

    @property
    def fumbled(self) -> bool:
        return self.roll is not None and self.roll.net < 0

    @property
    def successes(self) -> int:
        return self.roll.successes if self.roll else 0


class Rolled(Event):
    type: Literal["gag.rolled"] = "gag.rolled"
    character: Who
    stat: Trait
    roll: Roll
    opposed: bool


class Judged(Event):
    type: Literal["gag.judged"] = "gag.judged"
    outcome: Outcome


class PerformPrompt(Prompt):
    type: Literal["gag.perform"] = "gag.perform"
    style: str


class RollPrompt(Prompt):
    type: Literal["gag.roll"] = "gag.roll"
    pool: int
    gamble: int
    strike: int
    # Someone could still step in with a reaction.
    joinable: bool
    # Of passing. None when opposed.
    chance: float | None


class Costs(Model):
    stress: int
    life: int


class AcceptPrompt(Prompt):
    type: Literal["gag.accept"] = "gag.accept"
    costs: Costs
    berserk: bool
    joinable: bool


class RerollPrompt(Prompt):
    type: Literal["gag.reroll"] = "gag.reroll"
    chance: float
    berserk: bool


class StepInPrompt(Prompt):
    choices: tuple[Who, ...]


def successes_needed(quota: int, options: Options) -> int:
    return quota + options.quota_must_exceed


class Check(Step):
    type: Literal["gag.check"] = "gag.check"
    sides: tuple[Side, ...]
    # None when opposed.
    quota: int | None = None
    attack: bool = False

    def side_of(self, character: CharacterId) -> Side | None:
        return next((side for side in self.sides if side.character == character), None)

    def with_side(self, side: Side) -> "Check":
        return self.but(sides=tuple(side if old.character == side.character else old for old in self.sides))

    @property
    def to_roll(self) -> Side | None:
        return next((side for side in self.sides if side.roll is None), None)

    @property
    def joinable(self) -> Side | None:
        """The side whose gag is between its reveal and its roll."""
        side = self.to_roll or self.sides[0]
        return side if side.can_be_joined else None

    def loser(self, now: Situation) -> Side | None:
        first = self.sides[0]
        if self.quota is not None:
            needed = successes_needed(self.quota, now.options)
            passed = first.roll and not first.is_empty and dice.passes(first.successes, first.roll.net, needed)
            return None if passed else first
        fewer, more = sorted(self.sides, key=lambda side: side.successes)
        return fewer if fewer.successes < more.successes else None

    def costs_to(self, loser: Side) -> Costs:
        gap = self.sides[0].successes - loser.successes
        return Costs(stress=(self.quota is None) + loser.fumbled, life=gap if self.attack else 0)

    def guard_reroll(self) -> None:
        if self.quota is None:
            raise Refusal("gag.no_opposed_reroll")
        if self.sides[0].fumbled:
            raise Refusal("gag.no_reroll_after_fumble")
        if self.sides[0].is_empty:
            raise Refusal("gag.no_reroll_without_dice")

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        side = self.to_roll or self.loser(now) or self.sides[0]
        character = now.character(side.character)
        seat, who = character.player, character.who
        if side.roll is not None:
            yield from self._ways_on(now, side)
        elif side.points is None and isinstance(character, Comedian):
            yield PerformPrompt(step=self.id, seat=seat, character=who, style=character.style)
        else:
            yield RollPrompt(
                step=self.id,
                seat=seat,
                character=who,
                pool=side.pool(now),
                gamble=side.gamble,
                strike=side.strike,
                joinable=side.can_be_joined,
                chance=None if self.quota is None else side.chance(now, self.quota),
            )
        if joinable := self.joinable:
            yield from self._chances_to_step_in(now, now.character(joinable.character))

    def _ways_on(self, now: Situation, loser: Side) -> Iterable[Prompt]:
        character, costs = now.character(loser.character), self.costs_to(loser)
        seat, who = character.player, character.who
        berserk = would_go_berserk(character, costs.stress)
        yield AcceptPrompt(
            step=self.id, seat=seat, character=who, costs=costs, berserk=berserk, joinable=loser.can_be_joined
        )
        if self.quota is not None and not barred_by(self.guard_reroll):
            chance, berserk = loser.chance(now, self.quota), would_go_berserk(character, 1)
            yield RerollPrompt(step=self.id, seat=seat, character=who, optional=True, chance=chance, berserk=berserk)

    def _chances_to_step_in(self, now: Situation, performer: Comedian | Npc) -> Iterable[Prompt]:
        """Only the seat that is looking is offered any: nobody waits for these, and nobody stands in."""
        others = (c for c in now.characters if c.player != performer.player)
        choices = tuple(c.who for c in others if c.player == now.seat.id or (c.player is None and now.seat.is_gm))
        for way in ("gag.react", "gag.heckle") if choices else ():
            yield StepInPrompt(type=way, step=self.id, seat=now.seat.id, choices=choices, optional=True)

    def skip(self, play: Play) -> None:
        """An untold gag scores nothing, waiting dice are rolled, and a failure stands."""
        side = self.to_roll
        if side is None:
            self.settle(play)
        elif side.points is None:
            self.with_side(side.but(points=0)).go_on(play)
        else:
            self.roll(play, side)

    def roll(self, play: Play, side: Side) -> None:
        character, opposed = play.character(side.character), self.quota is None
        stat = side.value(play)
        roll = dice.roll(play.chance, side.pool(play), stat, opposed=opposed, gamble=side.gamble, strike=side.strike)
        play.tell(EVERYONE, Rolled(character=character.who, stat=side.stat, roll=roll, opposed=opposed))
        play.change_table(reveal=None)
        self.with_side(side.but(roll=roll, can_be_joined=False)).go_on(play)

    def go_on(self, play: Play) -> None:
        """Ask for what is still missing, or else judge the dice."""
        check, first = self, self.sides[0]
        if self.quota is not None and first.is_empty:
            no_dice = Roll(stat=first.value(play))
            check = self.with_side(first.but(roll=no_dice))
        check = play.advance(check)
        if check.to_roll:
            return
        loser = check.loser(play)
        # A player character's failure waits for its player, who may yet turn it.
        if loser and isinstance(play.character(loser.character), Comedian):
            check._announce(play, provisional=True)
        else:
            check.settle(play)

    def settle(self, play: Play) -> None:
        play.finish(self)
        self._announce(play, provisional=False)
        if loser := self.loser(play):
            if self.quota is None:
                stress(play, loser.character, 1, "lost")
            if loser.fumbled:
                stress(play, loser.character, 1, "fumble")
            change_life(play, loser.character, -self.costs_to(loser).life)
        if self.attack and (fight := play.pending(Fight)):
            fight.pass_turn(play)

    def _announce(self, play: Play, *, provisional: bool) -> None:
        loser = self.loser(play)
        outcome = Outcome(
            success=loser is None if self.quota is not None else loser is self.sides[1],
            successes=self.sides[0].successes,
            quota=self.quota,
            rolls=tuple((play.character(side.character).who, side.roll) for side in self.sides if side.roll),
            provisional=provisional,
        )
        play.change_table(last_check=outcome)
        play.tell(EVERYONE, Judged(outcome=outcome))


class CheckVote(Vote):
    """The vote on a check's gag, or on a reaction to it, whose scores replace the first."""

    type: Literal["gag.check_vote"] = "gag.check_vote"
    side: CharacterId

    def conclude(self, play: Play, points: int) -> None:
        check = play.pending(Check)
        if check and (side := check.side_of(self.side)):
            joinable = self.purpose == "check"
            scored = side.but(
                points=points, gag=self.id, judges=self.judges, relieved=self.relieved, can_be_joined=joinable
            )
            check.with_side(scored.but(roll=None)).go_on(play)
