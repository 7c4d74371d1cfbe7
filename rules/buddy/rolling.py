"""Rolling a check, and the one answer to every step that waits for dice."""

from typing import Literal

from rules.buddy.character import Character
from rules.buddy.encroachment import bonus_dice
from rules.buddy.outcome import Outcome, Pool, Purpose, verdict
from rules.buddy.powers import combos_for, tier_of
from rules.buddy.sheet import Combo, DiceShift, Shift
from rules.buddy.state import Play, Situation, without
from rules.buddy.statuses import suffers
from rules.buddy.terms import ability_for
from rules.core import EVERYONE, Answer, CharacterId, Event, Model, OptionalLine, Prompt, Step
from rules.dice.double_cross import LOWEST_CRITICAL, roll_check

DAZED_DICE = 2
MOST_DICE = 300

Asked = Literal["check", "opposed", "impulse", "entry", "pairing"]


class Approach(Model):
    """What the roller brings to one check."""

    combo: OptionalLine = ""
    extra_dice: DiceShift = 0
    critical_shift: DiceShift = 0
    modifier: Shift = 0


PLAINLY = Approach()


def pool_for(
    now: Situation, character: Character, skill: str, combo: Combo | None = None, approach: Approach = PLAINLY
) -> Pool:
    sheet, tier, modifiers, boons = character.sheet, tier_of(character, combo), character.modifiers, character.boons
    ability = (combo.ability if combo else None) or ability_for(skill)
    dazed = DAZED_DICE if suffers(now, character, "dazed") else 0
    encumbrance = sum(piece.dodge for piece in sheet.armor) if skill == "dodge" else 0
    critical_value = tier.critical + modifiers.critical + boons.critical + approach.critical_shift
    return Pool(
        skill=skill,
        ability=ability,
        combo=combo.name if combo else "",
        ability_dice=sheet.abilities[ability],
        bonus_dice=bonus_dice(character.encroachment, now.options),
        other_dice=min(MOST_DICE, tier.dice + modifiers.dice + boons.dice + approach.extra_dice - dazed),
        critical_value=max(LOWEST_CRITICAL, critical_value),
        modifier=sheet.level_in(skill) + tier.modifier + modifiers.result + encumbrance + approach.modifier,
    )


class Checked(Event):
    type: Literal["buddy.checked"] = "buddy.checked"
    outcome: Outcome


def throw(play: Play, character: Character, pool: Pool, purpose: Purpose, difficulty: int | None = None) -> Outcome:
    check = roll_check(play.chance, pool.dice, pool.critical_value, pool.modifier)
    outcome = Outcome(
        id=play.new_id(),
        character=character.who,
        purpose=purpose,
        pool=pool,
        check=check,
        difficulty=difficulty,
        total=check.total,
        success=verdict(check, check.total, difficulty),
    )
    play.put(character.but(latest=outcome, boons=character.boons.but(dice=0, critical=0)))
    play.change_table(last_check=outcome, flow=None, shaken=without(play.table.shaken, character.id))
    play.tell(EVERYONE, Checked(outcome=outcome))
    return outcome


class ComboPool(Model):
    combo: Combo
    pool: Pool


class RollPrompt(Prompt):
    type: Literal["buddy.roll"] = "buddy.roll"
    purpose: Asked
    pool: Pool | None = None
    difficulty: int | None = None
    combos: tuple[str, ...] = ()
    with_combos: tuple[ComboPool, ...] = ()


class AwaitingDice(Step):
    def ask_for_check(
        self, now: Situation, character_id: CharacterId, purpose: Asked, skill: str, difficulty: int | None
    ) -> RollPrompt:
        character = now.character(character_id)
        combos = combos_for(now, character, skill)
        return RollPrompt(
            step=self.id,
            seat=character.owner,
            character=character.who,
            purpose=purpose,
            pool=pool_for(now, character, skill),
            difficulty=difficulty,
            combos=tuple(combo.name for combo in combos),
            with_combos=tuple(ComboPool(combo=each, pool=pool_for(now, character, skill, each)) for each in combos),
        )

    def roll(self, play: Play, character: Character, approach: Approach) -> None:
        raise NotImplementedError

    def skip(self, play: Play) -> None:
        """There is nothing to decide, so the dice are rolled plainly."""
        for prompt in list(self.prompts(play)):
            step = next(step for step in play.all_pending(AwaitingDice) if step.id == self.id)
            step.roll(play, play.character(prompt.about.id), PLAINLY)


class Roll(Answer, Approach):
    type: Literal["buddy.roll"] = "buddy.roll"

    def resolve(self, play: Play) -> None:
        step, prompt = play.answered(self, AwaitingDice)
        step.roll(play, play.character(prompt.about.id), self)
