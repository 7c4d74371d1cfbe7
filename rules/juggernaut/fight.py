"""Fights have no turns: only HP that runs out, and what is left of it afterwards."""

from collections.abc import Iterable
from typing import Literal

from rules.core import (
    EVERYONE,
    CharacterAnswer,
    CharacterId,
    Event,
    GmCommand,
    Name,
    Prompt,
    Refusal,
    Roster,
    Step,
    Who,
)
from rules.juggernaut.check import Attempt, attempts_of, drop
from rules.juggernaut.state import Enemy, Fight, Hero, Keyword, Play, Situation, Stamp, as_hero, heroes

LOWEST_MAX_HP = 1


class FightStarted(Event):
    type: Literal["juggernaut.fight_started"] = "juggernaut.fight_started"


def guard_start(now: Situation) -> None:
    now.require_session()
    if now.table.fight:
        raise Refusal("juggernaut.already_fighting")


def require_fight(now: Situation) -> Fight:
    if now.table.fight is None:
        raise Refusal("juggernaut.no_fight")
    return now.table.fight


def roster_of(now: Situation) -> Roster[Hero | Enemy]:
    """Nobody joins or leaves: everyone in the room is in the fight."""
    return Roster(now.characters, stands=lambda each: not (each.down if isinstance(each, Hero) else each.defeated))


class StartFight(GmCommand):
    type: Literal["juggernaut.start_fight"] = "juggernaut.start_fight"

    def resolve(self, play: Play) -> None:
        guard_start(play)
        fallen = tuple(each.id for each in roster_of(play).fallen if isinstance(each, Hero))
        play.change_table(fight=Fight(fallen=fallen), stamp=None)
        play.tell(EVERYONE, FightStarted())


def count_action(play: Play, hero: Hero) -> None:
    if fight := play.table.fight:
        play.change_table(fight=fight.but(acted={**fight.acted, hero.id: fight.acted.get(hero.id, 0) + 1}))


class Hurt(Event):
    type: Literal["juggernaut.hurt"] = "juggernaut.hurt"
    character: Who
    hp: int
    max_hp: int


class Downed(Event):
    type: Literal["juggernaut.downed"] = "juggernaut.downed"
    character: Who


def hurt(play: Play, hero: Hero) -> None:
    play.tell(EVERYONE, Hurt(character=hero.who, hp=hero.hp - 1, max_hp=hero.max_hp))
    put_hp(play, hero, hero.hp - 1)


def put_hp(play: Play, hero: Hero, hp: int) -> None:
    damage = max(0, hero.hp - hp) if play.state.session.open else 0
    play.put(hero.but(hp=hp, damage_this_session=hero.damage_this_session + damage))
    if hp > 0 or hero.down:
        return
    play.tell(EVERYONE, Downed(character=hero.who))
    drop(play, attempts_of(play, hero.id))
    if (fight := play.table.fight) and hero.id not in fight.fallen:
        play.change_table(fight=fight.but(fallen=(*fight.fallen, hero.id)))


class FightEnded(Event):
    type: Literal["juggernaut.fight_ended"] = "juggernaut.fight_ended"


class GotUp(Event):
    type: Literal["juggernaut.got_up"] = "juggernaut.got_up"
    character: Who
    max_hp_before: int
    max_hp: int


class Scar(Step):
    type: Literal["juggernaut.scar"] = "juggernaut.scar"
    character: CharacterId
    stacks = False
    outlasts_session = True
    in_background = True

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        yield Prompt(type="juggernaut.wound", step=self.id, seat=None, character=now.character(self.character).who)


def end_fight(play: Play) -> None:
    """Won or fled, everyone's HP refills, and whoever was down pays for it."""
    fight = require_fight(play)
    drop(play, [attempt for attempt in play.all_pending(Attempt) if attempt.kind != "check"])
    play.change_table(fight=None)
    play.tell(EVERYONE, FightEnded())
    for hero in heroes(play):
        max_hp = hero.max_hp
        if hero.id in fight.fallen:
            max_hp = max(LOWEST_MAX_HP, max_hp - 1)
            play.tell(EVERYONE, GotUp(character=hero.who, max_hp_before=hero.max_hp, max_hp=max_hp))
            play.push(Scar(id=play.new_step_id(), character=hero.id))
        play.put(hero.but(hp=max_hp, max_hp=max_hp))


class EndFight(GmCommand):
    type: Literal["juggernaut.end_fight"] = "juggernaut.end_fight"

    def resolve(self, play: Play) -> None:
        end_fight(play)


class Scarred(Event):
    type: Literal["juggernaut.scarred"] = "juggernaut.scarred"
    stamp: Stamp


class Wound(GmCommand, CharacterAnswer):
    type: Literal["juggernaut.wound"] = "juggernaut.wound"
    text: Name

    def resolve(self, play: Play) -> None:
        scar, _ = play.answered(self, Scar)
        hero = as_hero(play.character(scar.character))
        keyword = Keyword(id=play.new_id(), text=self.text, wound=True)
        stamp = Stamp(id=scar.id, character=hero.who, by_gm=True, keywords=(keyword,))
        play.put(hero.but(wounds=(*hero.wounds, self.text)))
        play.finish(scar)
        play.change_table(stamp=stamp)
        play.tell(EVERYONE, Scarred(stamp=stamp))
