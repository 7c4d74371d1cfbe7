"""A check in progress: each side tells a gag and rolls, then the result settles."""

from collections.abc import Iterable
from typing import Literal

from rules.core import EVERYONE, Event, Model, Prompt, Refusal, barred_by
from rules.gag import dice
from rules.gag.contest import CheckVote, Contest, DroppedOut
from rules.gag.scoring import BEST_SCORE, judges_of
from rules.gag.side import Rolled, Side, successes_needed
from rules.gag.state import Comedian, Npc, Outcome, Play, Situation, player_of
from rules.gag.stepping_in import (
    StepInPrompt,
    anyone_could_step_in,
    chances_to_step_in,
    holder_has_gone,
    prompts_while_held,
)
from rules.gag.stress import change_life, stress, would_go_berserk
from rules.gag.turns import Fight

__all__ = [
    "AcceptPrompt", "Check", "CheckVote", "Costs", "Judged", "PerformPrompt", "RerollPrompt", "RollPrompt", "Rolled",
    "Side", "StepInPrompt", "successes_needed",
]  # fmt: skip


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


class Check(Contest):
    type: Literal["gag.check"] = "gag.check"
    # None when opposed.
    quota: int | None = None
    attack: bool = False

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

    def waits_for_loser(self, now: Situation) -> bool:
        """A player character's failure is provisional, since its player may yet turn it."""
        loser = self.loser(now)
        return loser is not None and isinstance(now.character(loser.character), Comedian)

    def could_be_turned(self, now: Situation) -> bool:
        """With the dice down: by a reroll, by a friend's reaction to a gag that won none, or by a secret gag."""
        if (loser := self.loser(now)) is None:
            return False
        if not barred_by(self.guard_reroll) or anyone_could_step_in(now, loser):
            return True
        return _secret_could_fire(now, now.character(loser.character))

    def rolls_by_itself(self, now: Situation) -> bool:
        """The next roll is an NPC's, or has no dice in it and nobody who could win it some."""
        if (side := self.to_roll) is None:
            return False
        if isinstance(now.character(side.character), Npc):
            return True
        return side.is_empty and not anyone_could_step_in(now, side)

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        if (held := self.held) and held.held_by:
            yield from prompts_while_held(now, self, held, now.seat_of(held.held_by))
            return
        side = self.to_roll or self.loser(now) or self.sides[0]
        character = now.character(side.character)
        seat, who = player_of(now, character), character.who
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
            yield from chances_to_step_in(now, self, joinable)

    def _ways_on(self, now: Situation, loser: Side) -> Iterable[Prompt]:
        character, costs = now.character(loser.character), self.costs_to(loser)
        seat, who = player_of(now, character), character.who
        berserk = would_go_berserk(character, costs.stress)
        yield AcceptPrompt(
            step=self.id, seat=seat, character=who, costs=costs, berserk=berserk, joinable=loser.can_be_joined
        )
        if self.quota is not None and not barred_by(self.guard_reroll):
            chance, berserk = loser.chance(now, self.quota), would_go_berserk(character, 1)
            yield RerollPrompt(step=self.id, seat=seat, character=who, optional=True, chance=chance, berserk=berserk)

    def proceed_unasked(self, play: Play) -> bool:
        if self.to_roll and self.rolls_by_itself(play):
            self.roll(play, self.to_roll)
        elif not self.to_roll and not self.could_be_turned(play):
            self.settle(play)
        else:
            return False
        return True

    def reconsider(self, play: Play) -> None:
        """Nobody waits for a holder who has gone, or for a character with no life left to roll with."""
        fallen = [side for side in self.sides if play.character(side.character).life == 0]
        if self.held and holder_has_gone(play, self.held):
            self.let_go(play, self.held)
        elif fallen and self.to_roll:
            play.tell(EVERYONE, DroppedOut(character=play.character(fallen[0].character).who))
            self.cancel(play)
        elif self.loser(play) in fallen:
            self.settle(play)

    def skip(self, play: Play) -> None:
        """A hold is let go, an untold gag scores nothing, waiting dice are rolled, and a failure stands."""
        side = self.to_roll
        if self.held:
            self.let_go(play, self.held)
        elif side is None:
            self.settle(play)
        elif side.points is None:
            self.with_side(side.but(points=0)).go_on(play)
        else:
            self.roll(play, side)

    def hear(self, play: Play, vote: CheckVote) -> None:
        vote.open(play)

    def roll(self, play: Play, side: Side) -> None:
        self.with_side(side.rolled(play, opposed=self.quota is None)).go_on(play)

    def accept(self, play: Play, side: Side) -> None:
        self.settle(play)

    def go_on(self, play: Play) -> None:
        check, first = self, self.sides[0]
        if self.quota is not None and first.is_empty:
            check = self.with_side(first.without_dice(play))
        check = play.advance(check)
        if check.to_roll:
            return
        if check.waits_for_loser(play):
            check.announce(play, provisional=True)
        else:
            check.settle(play)

    def settle(self, play: Play) -> None:
        play.finish(self)
        self.take_effect(play)
        if self.attack and (fight := play.pending(Fight)):
            fight.pass_turn(play)

    def take_effect(self, play: Play) -> None:
        """The verdict is final, and the loser pays."""
        self.announce(play, provisional=False)
        if loser := self.loser(play):
            if self.quota is None:
                stress(play, loser.character, 1, "lost")
            if loser.fumbled:
                stress(play, loser.character, 1, "fumble")
            change_life(play, loser.character, -self.costs_to(loser).life)

    def announce(self, play: Play, *, provisional: bool) -> None:
        loser = self.loser(play)
        outcome = Outcome(
            success=loser is None if self.quota is not None else loser is self.sides[1],
            successes=self.sides[0].successes,
            quota=self.quota,
            rolls=tuple((play.character(side.character).who, side.roll) for side in self.sides if side.roll),
            provisional=provisional,
            attack=self.attack,
        )
        play.change_table(last_check=outcome)
        play.tell(EVERYONE, Judged(outcome=outcome))


def _secret_could_fire(now: Situation, character: Comedian | Npc) -> bool:
    """Its owner has the stress to spend, and there are judges enough to give it the points."""
    if isinstance(character, Npc) or character.secret is None or character.stress < character.secret.cost:
        return False
    return BEST_SCORE * len(judges_of(now, character)) >= character.secret_needs
