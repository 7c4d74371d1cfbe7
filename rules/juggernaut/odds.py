"""What the GM sees while setting a difficulty."""

from typing import Literal

from rules.core import GMS_ONLY, CharacterId, Line, Model, Question
from rules.juggernaut.check import Ticked
from rules.juggernaut.dice import Difficulty, chance_of_at_least, keywords_against
from rules.juggernaut.state import Situation, as_hero


class PoolOdds(Model):
    pool: int
    success: float
    # Of a success with at least one to spare.
    keyword: float
    keywords_against: int


class Odds(Model):
    by_pool: tuple[PoolOdds, ...]


class AskOdds(Question):
    """For the backgrounds given, or else for every pool that the character could bring."""

    type: Literal["juggernaut.odds"] = "juggernaut.odds"
    by = GMS_ONLY
    character: CharacterId
    difficulty: Difficulty
    backgrounds: tuple[Line, ...] | None = None
    temporary: tuple[Line, ...] | None = None

    def answer(self, now: Situation) -> Odds:
        hero = as_hero(now.character(self.character))
        if self.backgrounds is None and self.temporary is None:
            pools = list(range(1, Ticked(backgrounds=hero.backgrounds, temporary=hero.temporary).pool + 1))
        else:
            pools = [Ticked.on_sheet(hero, self.backgrounds or (), self.temporary or ()).pool]
        return Odds(by_pool=tuple(map(self.of_pool, pools)))

    def of_pool(self, pool: int) -> PoolOdds:
        return PoolOdds(
            pool=pool,
            success=float(chance_of_at_least(1, pool, self.difficulty)),
            keyword=float(chance_of_at_least(2, pool, self.difficulty)),
            keywords_against=keywords_against(pool),
        )
