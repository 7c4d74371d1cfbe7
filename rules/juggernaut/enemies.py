"""An enemy is one number: the difficulty of every roll against it, and its HP when fresh."""

from collections.abc import Sequence
from typing import Literal

from rules.core import EVERYONE, Event, GmCommand, Name, Who, introduce
from rules.juggernaut.dice import EASIEST, Difficulty
from rules.juggernaut.state import Enemy, Play, Situation, heroes

DAMAGE_PER_DIFFICULTY = 2


class AddEnemy(GmCommand):
    type: Literal["juggernaut.add_enemy"] = "juggernaut.add_enemy"
    name: Name
    difficulty: Difficulty

    def resolve(self, play: Play) -> None:
        enemy_id = play.new_character_id()
        introduce(play, Enemy(id=enemy_id, name=self.name, owner=None, difficulty=self.difficulty, hp=self.difficulty))


def wear(now: Situation) -> int:
    """HP refills, so fatigue shows in the enemies: how much harder to suggest that the next one be."""
    return max((hero.damage_this_session for hero in heroes(now)), default=0) // DAMAGE_PER_DIFFICULTY


class EnemyChanged(Event):
    type: Literal["juggernaut.enemy_changed"] = "juggernaut.enemy_changed"
    enemy: Who
    hit: bool
    wounds: int
    promotions: int
    hp_before: int
    hp: int
    difficulty_before: int
    difficulty: int


def strike(play: Play, enemy: Enemy, *, hit: bool, wounds: Sequence[str] = (), promotions: int = 0) -> None:
    """The hit, its wounds and its promotions land together, so a promotion can save an enemy from the hit."""
    shift = promotions - len(wounds)
    struck = enemy.but(
        difficulty=max(EASIEST, enemy.difficulty + shift),
        hp=max(0, enemy.hp - hit + shift),
        wounds=(*enemy.wounds, *wounds),
        promotions=enemy.promotions + promotions,
    )
    play.put(struck)
    changed = EnemyChanged(
        enemy=enemy.who,
        hit=hit,
        wounds=len(wounds),
        promotions=promotions,
        hp_before=enemy.hp,
        hp=struck.hp,
        difficulty_before=enemy.difficulty,
        difficulty=struck.difficulty,
    )
    play.tell(EVERYONE, changed)
