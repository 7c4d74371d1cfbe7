"""An attack under way: the targets react, allies may cover, and then damage is rolled."""

from collections.abc import Iterable
from typing import Literal

from rules.buddy.character import Character
from rules.buddy.engagements import engaged
from rules.buddy.health import change_hp
from rules.buddy.odds import chance_of_success
from rules.buddy.outcome import Outcome, Pool
from rules.buddy.powers import pay, tier_of, usable_combos
from rules.buddy.rolling import PLAINLY, Approach, pool_for
from rules.buddy.sheet import Combo
from rules.buddy.state import Play, Situation, distinct
from rules.buddy.terms import D10
from rules.buddy.turns import spend_action, the_fight, turn_of
from rules.core import EVERYONE, CharacterId, Event, Model, Prompt, Step, Who

Reaction = Literal["dodge", "guard", "none"]


class Defence(Model):
    target: CharacterId
    # None until the target has chosen.
    reaction: Reaction | None = None
    dodge: Outcome | None = None
    guard: int = 0
    covered_by: CharacterId | None = None

    @property
    def hit(self) -> bool:
        return not (self.dodge and self.dodge.success)


class ComboDefence(Model):
    """What dodging and guarding come to with one combo."""

    combo: Combo
    dodge: Pool
    dodge_chance: float
    guard: int


class ReactPrompt(Prompt):
    type: Literal["buddy.react"] = "buddy.react"
    attacker: Who
    result: int
    # It may have gone berserk since the attack was declared.
    berserk: bool
    dodge: Pool
    # Of that pool, with no combo.
    dodge_chance: float
    guard: int
    combos: tuple[str, ...]
    with_combos: tuple[ComboDefence, ...] = ()


class CoverPrompt(Prompt):
    type: Literal["buddy.cover"] = "buddy.cover"
    optional: bool = True
    targets: tuple[Who, ...]
    has_action: bool
    combos: tuple[str, ...]


class DamagePrompt(Prompt):
    type: Literal["buddy.damage"] = "buddy.damage"
    targets: tuple[Who, ...]
    dice: int
    power: int


class Blow(Model):
    character: Who
    covering: Who | None
    armor: int
    guard: int
    damage: int


class DamageRolled(Event):
    type: Literal["buddy.damage_rolled"] = "buddy.damage_rolled"
    character: Who
    dice: tuple[int, ...]
    power: int
    total: int
    blows: tuple[Blow, ...]


class Missed(Event):
    type: Literal["buddy.missed"] = "buddy.missed"
    character: Who


def damage_dice(result: int) -> int:
    return max(0, result) // 10 + 1


def guard_with(character: Character, combo: Combo | None) -> int:
    best_weapon = max((weapon.guard for weapon in character.sheet.weapons), default=0)
    return max(0, best_weapon + character.modifiers.guard + tier_of(character, combo).guard)


def dodge_with(now: Situation, character: Character, combo: Combo | None, approach: Approach = PLAINLY) -> Pool:
    return pool_for(now, character, (combo.skill if combo else None) or "dodge", combo, approach)


def has_action(now: Situation, character: Character) -> bool:
    return character.id not in the_fight(now).acted and turn_of(now, character.id) is None


def reaction_combos(now: Situation, character: Character) -> list[Combo]:
    return [combo for combo in usable_combos(now, character) if combo.timing in ("reaction", "auto")]


class Strike(Step):
    type: Literal["buddy.strike"] = "buddy.strike"
    attacker: CharacterId
    outcome: Outcome
    combo: Combo | None
    power: int
    extra_damage_dice: int
    free: bool
    defences: tuple[Defence, ...]

    @property
    def undecided(self) -> list[Defence]:
        return [defence for defence in self.defences if defence.reaction is None]

    @property
    def hits(self) -> list[Defence]:
        return [] if self.outcome.check.doomed else [defence for defence in self.defences if defence.hit]

    def defence_of(self, target: CharacterId) -> Defence:
        return next(defence for defence in self.defences if defence.target == target)

    def dice_for(self, attacker: Character) -> int:
        return damage_dice(self.outcome.total) + self.extra_damage_dice + attacker.boons.damage_dice

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        attacker = now.character(self.attacker)
        for target in (now.character(defence.target) for defence in self.undecided):
            dodge, combos = dodge_with(now, target, None), reaction_combos(now, target)
            yield ReactPrompt(
                step=self.id,
                seat=target.owner,
                character=target.who,
                attacker=attacker.who,
                result=self.outcome.total,
                berserk=target.berserk,
                dodge=dodge,
                dodge_chance=chance_of_success(dodge, self.outcome.total),
                guard=guard_with(target, None),
                combos=tuple(combo.name for combo in combos),
                with_combos=tuple(self._met_with(now, target, combo) for combo in combos),
            )
        if not self.undecided:
            yield DamagePrompt(
                step=self.id,
                seat=attacker.owner,
                character=attacker.who,
                targets=tuple(now.character(defence.covered_by or defence.target).who for defence in self.hits),
                dice=self.dice_for(attacker),
                power=self.power,
            )
        yield from self._cover_offers(now)

    def _met_with(self, now: Situation, target: Character, combo: Combo) -> ComboDefence:
        dodge = dodge_with(now, target, combo)
        chance = chance_of_success(dodge, self.outcome.total)
        return ComboDefence(combo=combo, dodge=dodge, dodge_chance=chance, guard=guard_with(target, combo))

    def within_reach(self, now: Situation, ally: Character) -> tuple[Who, ...]:
        """The targets that this character could cover."""
        exposed = (now.character(defence.target) for defence in self.hits if defence.covered_by is None)
        return tuple(c.who for c in exposed if c.id != ally.id and c.kind == ally.kind and engaged(now, ally.id, c.id))

    def _cover_offers(self, now: Situation) -> Iterable[Prompt]:
        busy = {self.attacker, *(defence.covered_by for defence in self.defences)}
        for ally in distinct(now, the_fight(now).fighters):
            if ally.id in busy or ally.down or ally.berserk:
                continue
            targets, can_act, combos = self.within_reach(now, ally), has_action(now, ally), reaction_combos(now, ally)
            if targets and (can_act or combos):
                yield CoverPrompt(
                    step=self.id,
                    seat=ally.owner,
                    character=ally.who,
                    targets=targets,
                    has_action=can_act,
                    combos=tuple(combo.name for combo in combos),
                )

    def skip(self, play: Play) -> None:
        if not self.undecided:
            self.land(play)
        else:
            self.defended(play, *(defence.but(reaction="none") for defence in self.undecided))

    def defended(self, play: Play, *changed: Defence) -> None:
        by_target = {defence.target: defence for defence in (*self.defences, *changed)}
        strike = self.but(defences=tuple(by_target.values()))
        play.update(strike)
        if not strike.hits:
            play.tell(EVERYONE, Missed(character=self.outcome.character))
            strike.conclude(play)

    def land(self, play: Play, extra_dice: int = 0, modifier: int = 0) -> None:
        attacker = play.character(self.attacker)
        dice = play.chance.dice(max(0, self.dice_for(attacker) + extra_dice), D10)
        power = self.power + modifier
        total = sum(dice) + power
        blows = tuple(self._blow(play, defence, total) for defence in self.hits)
        play.put(attacker.but(boons=attacker.boons.but(damage_dice=0)))
        play.tell(EVERYONE, DamageRolled(character=attacker.who, dice=dice, power=power, total=total, blows=blows))
        for blow in blows:
            if blow.damage:
                change_hp(play, blow.character.id, -blow.damage, "damage")
        self.conclude(play)

    def _blow(self, now: Situation, defence: Defence, total: int) -> Blow:
        struck = now.character(defence.covered_by or defence.target)
        armor = 0 if self.combo and self.combo.ignores_armor else struck.armor
        return Blow(
            character=struck.who,
            covering=now.character(defence.target).who if defence.covered_by else None,
            armor=armor,
            guard=defence.guard,
            damage=max(0, total - armor - defence.guard),
        )

    def conclude(self, play: Play) -> None:
        play.finish(self)
        pay(play, self.attacker, self.combo)
        if not self.free:
            spend_action(play, self.attacker, "major")
