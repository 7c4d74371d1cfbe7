"""What a turn is spent on: attacks, and any other action."""

from typing import Literal

from rules.breach.cards import Played
from rules.breach.damage import Blow, DamageFlip, fate_for_margin
from rules.breach.drama import Turn, current_turn, guard_turn
from rules.breach.duel import Duel
from rules.breach.fate import Modifiers
from rules.breach.flips import Option
from rules.breach.sheet import MOST_AP, Cost, Fated, Npc, Weapon, as_fated
from rules.breach.standing import Side, Standing
from rules.breach.state import Play, Situation
from rules.breach.turn import pay, require_target
from rules.core import (
    EVERYONE,
    CharacterAnswer,
    CharacterId,
    Event,
    GmCommand,
    Name,
    OptionalLine,
    Refusal,
    Who,
)

BARE_HANDS = Weapon(name="unarmed", aspect="might", skill="brawl", damage=(1, 2, 3))


class Strike(Duel):
    """The duel of an attack, which holds up its turn. Against an NPC's attack, the duel is the victim's."""

    type: Literal["breach.strike"] = "breach.strike"
    blow: Blow
    stacks = True

    def option(self, side: Side, card: str) -> Option:
        played = self.standing.with_side(side.but(cheated=Played.of(card)))
        return super().option(side, card).but(damage_fate=self._damage_fate(played) if played.cards_down else None)

    def conclude(self, play: Play) -> None:
        super().conclude(play)
        if (fate := self._damage_fate(self.standing)) is not None:
            play.push(DamageFlip(id=play.new_step_id(), blow=self.blow, fate=fate))

    def _damage_fate(self, standing: Standing) -> int | None:
        """None for a miss."""
        defending = standing.sides[0].character.id == self.blow.victim.id
        return fate_for_margin(abs(standing.margin)) if (standing.margin < 0) == defending else None


class Attacked(Event):
    type: Literal["breach.attacked"] = "breach.attacked"
    attacker: Who
    victim: Who
    # None for bare hands and for an NPC.
    weapon: str | None
    cost: int
    duel: Standing


class TurnAnswer(CharacterAnswer):
    def actor(self, play: Play) -> Fated | Npc:
        actor = guard_turn(play, self.character)
        if self.prompt not in (None, f"{current_turn(play).id}.{actor.id}"):
            raise Refusal("prompt.stale")
        return actor


class Attack(TurnAnswer):
    type: Literal["breach.attack"] = "breach.attack"
    target: CharacterId
    # Left out, the first on the sheet.
    weapon: Name | None = None
    unarmed: bool = False
    # For whoever flips first: the attacker, or an NPC's victim.
    plus: Modifiers = 0
    minus: Modifiers = 0

    def resolve(self, play: Play) -> None:
        attacker, victim = self.actor(play), play.character(self.target)
        require_target(play, attacker, victim)
        weapon = self._weapon(attacker)
        pay(play, attacker, weapon.ap)
        step = play.new_step_id()
        standing = self._standing(step, attacker, victim, weapon).but(attacker=attacker.who)
        damage = attacker.damage if isinstance(attacker, Npc) else weapon.damage
        play.push(
            Strike(id=step, standing=standing, blow=Blow(attacker=attacker.who, victim=victim.who, damage=damage))
        )
        name = None if weapon is BARE_HANDS else weapon.name
        play.tell(
            EVERYONE, Attacked(attacker=attacker.who, victim=victim.who, weapon=name, cost=weapon.ap, duel=standing)
        )

    def _weapon(self, attacker: Fated | Npc) -> Weapon:
        weapons = attacker.weapons if isinstance(attacker, Fated) and not self.unarmed else ()
        for weapon in weapons:
            if self.weapon in (None, weapon.name):
                return weapon
        if self.weapon:
            raise Refusal("breach.no_such_weapon", name=attacker.name, weapon=self.weapon)
        return BARE_HANDS

    def _standing(self, step: str, attacker: Fated | Npc, victim: Fated | Npc, weapon: Weapon) -> Standing:
        if isinstance(attacker, Npc):
            side = Side.of(as_fated(victim), "defense", "", self.plus, self.minus)
            return Standing(id=step, sides=(side,), target=attacker.attack, npc=attacker.who)
        side = Side.of(attacker, weapon.aspect, weapon.skill, self.plus, self.minus)
        if isinstance(victim, Npc):
            return Standing(id=step, sides=(side,), target=victim.defense, npc=victim.who)
        return Standing(id=step, sides=(side, Side.of(victim, "defense")), target=None)


class Acted(Event):
    type: Literal["breach.acted"] = "breach.acted"
    character: Who
    text: str
    cost: int


class Act(TurnAnswer):
    """Moving, reloading, taking cover: whatever is not an attack."""

    type: Literal["breach.act"] = "breach.act"
    text: OptionalLine = ""
    cost: Cost = 1

    def resolve(self, play: Play) -> None:
        actor = self.actor(play)
        pay(play, actor, self.cost)
        play.tell(EVERYONE, Acted(character=actor.who, text=self.text, cost=self.cost))


class ApGranted(Event):
    type: Literal["breach.ap_granted"] = "breach.ap_granted"
    character: Who


def guard_grant(now: Situation) -> Turn:
    turn = current_turn(now)
    if turn.extra_ap:
        raise Refusal("breach.third_ap_granted", name=now.character(turn.character).name)
    return turn


class GrantAp(GmCommand):
    type: Literal["breach.grant_ap"] = "breach.grant_ap"

    def resolve(self, play: Play) -> None:
        turn = guard_grant(play)
        actor = play.character(turn.character)
        play.update(turn.but(extra_ap=True))
        play.put(actor.but(ap=min(MOST_AP, actor.ap + 1)))
        play.tell(EVERYONE, ApGranted(character=actor.who))
