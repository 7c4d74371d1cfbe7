"""The commands of an attack: declaring it, reacting, covering and rolling damage."""

from typing import Literal

from rules.buddy.attack import Defence, Reaction, Strike, dodge_with, guard_with, has_action
from rules.buddy.character import Character
from rules.buddy.checks import Characters
from rules.buddy.engagements import Move, engaged
from rules.buddy.health import require_standing
from rules.buddy.outcome import Pool
from rules.buddy.powers import chosen_combo, pay, tier_of
from rules.buddy.rolling import Approach, pool_for, throw
from rules.buddy.sheet import Combo, DiceShift, Shift, Weapon
from rules.buddy.state import Play, Situation, distinct
from rules.buddy.terms import Trait
from rules.buddy.turns import mark_acted, require_action, require_lull, the_fight
from rules.core import (
    EVERYONE,
    Answer,
    CharacterId,
    Command,
    Event,
    Invalid,
    Model,
    OptionalLine,
    Question,
    Refusal,
    Who,
)

BARE_HANDS = Weapon(name="-")


class Attacked(Event):
    type: Literal["buddy.attacked"] = "buddy.attacked"
    character: Who
    targets: tuple[Who, ...]
    combo: str
    weapon: str
    # The targets who cannot react.
    berserk: tuple[Who, ...] = ()


def guard_attack(now: Situation, attacker: Character, *, free: bool = False) -> None:
    require_lull(now)
    _require_fighting(now, attacker)
    require_action(now, attacker, "auto" if free else "major")


def _require_fighting(now: Situation, character: Character) -> None:
    if character.id not in the_fight(now).fighters:
        raise Refusal("buddy.not_in_fight", name=character.name)
    require_standing(character)


class Swing(Model):
    """What an attack comes to before any die is rolled."""

    combo: Combo | None
    pool: Pool
    power: int
    extra_damage_dice: int


class Means(Approach):
    character: CharacterId
    weapon: OptionalLine = ""
    # Left out, it is the combo's skill or else the weapon's.
    skill: Trait | None = None

    def swing(self, now: Situation) -> Swing:
        attacker = now.controlled(self.character)
        combo = chosen_combo(now, attacker, self.combo)
        weapon = attacker.find(attacker.sheet.weapons, self.weapon) if self.weapon else BARE_HANDS
        pool = pool_for(now, attacker, self.skill or (combo.skill if combo else None) or weapon.skill, combo, self)
        added, tier = BARE_HANDS if combo and combo.includes_weapon else weapon, tier_of(attacker, combo)
        return Swing(
            combo=combo,
            pool=pool.but(modifier=pool.modifier + added.accuracy),
            power=tier.attack + added.attack + attacker.modifiers.attack,
            extra_damage_dice=tier.damage_dice,
        )


class AskSwing(Question, Means):
    type: Literal["buddy.attack_preview"] = "buddy.attack_preview"

    def answer(self, now: Situation) -> Swing:
        return self.swing(now)


class Attack(Command, Means):
    type: Literal["buddy.attack"] = "buddy.attack"
    targets: Characters
    free: bool = False
    # First engage the first target with the minor action, unless one of them is within reach already.
    close_in: bool = False

    def resolve(self, play: Play) -> None:
        attacker, targets = play.controlled(self.character), distinct(play, self.targets)
        guard_attack(play, attacker, free=self.free)
        for target in targets:
            if target.id == attacker.id:
                raise Invalid("buddy.same_character", name=attacker.name)
            _require_fighting(play, target)
        if self.close_in and not any(engaged(play, attacker.id, target.id) for target in targets):
            Move(character=attacker.id, to=targets[0].id).resolve(play)
        swing = self.swing(play)
        attacked = Attacked(
            character=attacker.who,
            targets=tuple(target.who for target in targets),
            combo=self.combo,
            weapon=self.weapon,
            berserk=tuple(target.who for target in targets if target.berserk),
        )
        play.tell(EVERYONE, attacked)
        strike = Strike(
            id=play.new_step_id(),
            attacker=attacker.id,
            outcome=throw(play, attacker, swing.pool, "attack"),
            combo=swing.combo,
            power=swing.power,
            extra_damage_dice=swing.extra_damage_dice,
            free=self.free,
            defences=tuple(Defence(target=c.id, reaction="none" if c.berserk else None) for c in targets),
        )
        play.push(strike)
        strike.defended(play)


class Reacted(Event):
    type: Literal["buddy.reacted"] = "buddy.reacted"
    character: Who
    reaction: Reaction
    guard: int
    covering: Who | None = None


class React(Answer, Approach):
    type: Literal["buddy.react"] = "buddy.react"
    reaction: Reaction

    def resolve(self, play: Play) -> None:
        strike, prompt = play.answered(self, Strike)
        target = play.character(prompt.about.id)
        if target.berserk and self.reaction != "none":
            raise Refusal("buddy.berserk_cannot_react", name=target.name)
        combo = chosen_combo(play, target, self.combo)
        defence = strike.defence_of(target.id).but(reaction=self.reaction)
        if self.reaction == "dodge":
            pool = dodge_with(play, target, combo, self)
            defence = defence.but(dodge=throw(play, target, pool, "dodge", strike.outcome.total))
        else:
            guard = guard_with(target, combo) if self.reaction == "guard" else 0
            defence = defence.but(guard=guard)
            play.tell(EVERYONE, Reacted(character=target.who, reaction=self.reaction, guard=guard))
        pay(play, target.id, combo)
        strike.defended(play, defence)


class Cover(Answer):
    """Take an engaged ally's damage, guarding. It costs this round's action, unless a combo does it."""

    type: Literal["buddy.cover"] = "buddy.cover"
    target: CharacterId
    combo: OptionalLine = ""

    def resolve(self, play: Play) -> None:
        strike, prompt = play.answered(self, Strike)
        ally, target = play.character(prompt.about.id), play.character(self.target)
        if target.who not in strike.within_reach(play, ally):
            raise Refusal("buddy.cannot_cover", name=ally.name, target=target.name)
        combo = chosen_combo(play, ally, self.combo)
        if combo is None:
            if not has_action(play, ally):
                raise Refusal("buddy.already_acted", name=ally.name)
            mark_acted(play, ally.id)
        guard = guard_with(ally, combo)
        play.tell(EVERYONE, Reacted(character=ally.who, reaction="guard", guard=guard, covering=target.who))
        pay(play, ally.id, combo)
        strike.defended(play, Defence(target=target.id, reaction="none", guard=guard, covered_by=ally.id))


class Damage(Answer):
    type: Literal["buddy.damage"] = "buddy.damage"
    extra_dice: DiceShift = 0
    modifier: Shift = 0

    def resolve(self, play: Play) -> None:
        strike, _ = play.answered(self, Strike)
        strike.land(play, self.extra_dice, self.modifier)
