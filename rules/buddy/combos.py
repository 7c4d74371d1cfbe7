"""Adding up a combo from its effects, at the levels that encroachment gives them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.buddy.encroachment import bonus_levels, level_thresholds
from rules.buddy.formula import value_at
from rules.buddy.sheet import HIGHEST_CRITICAL, HIGHEST_LEVEL, HIGHEST_SHIFT, MOST_IN_A_COMBO, Combo, Effect, Tier
from rules.buddy.state import Options, Situation
from rules.core import Model, Question
from rules.dice.double_cross import LOWEST_CRITICAL, USUAL_CRITICAL


def totalled(combo: Combo, effects: Sequence[Effect], encroachment: int, options: Options) -> Combo:
    """The combo as if its totals at this rate had been written out."""
    if not combo.summed:
        return combo
    held = [effect for effect in effects if effect.name in combo.effects]
    own = combo.tier(encroachment)
    return combo.but(
        summed=False,
        cost=min(HIGHEST_LEVEL, combo.cost + sum(effect.cost for effect in held)),
        cost_dice=min(HIGHEST_LEVEL, combo.cost_dice + sum(effect.cost_dice for effect in held)),
        tiers=(_with_effects(own, held, bonus_levels(encroachment, options)),) if own else combo.tiers,
    )


def _with_effects(own: Tier, effects: Sequence[Effect], levels: int) -> Tier:
    def total(field: str, lowest: int, highest: int) -> int:
        added = sum(value_at(getattr(effect.adds, field), effect.level + levels) for effect in effects)
        return max(lowest, min(highest, int(getattr(own, field)) + added))

    critical = _critical(effects, levels) + own.critical - USUAL_CRITICAL
    return own.but(
        dice=total("dice", -HIGHEST_LEVEL, HIGHEST_LEVEL),
        critical=max(LOWEST_CRITICAL, min(HIGHEST_CRITICAL, critical)),
        modifier=total("modifier", -HIGHEST_SHIFT, HIGHEST_SHIFT),
        attack=total("attack", -HIGHEST_SHIFT, HIGHEST_SHIFT),
        damage_dice=total("damage_dice", 0, HIGHEST_LEVEL),
        guard=total("guard", -HIGHEST_SHIFT, HIGHEST_SHIFT),
    )


def _critical(effects: Sequence[Effect], levels: int) -> int:
    """Of the effects that lower it, the one with the lowest floor sets the floor."""
    shifts = [(value_at(each.adds.critical_shift, each.level + levels), each.adds.lowest_critical) for each in effects]
    floors = (floor or LOWEST_CRITICAL for shift, floor in shifts if shift < 0)
    return max(min(floors, default=LOWEST_CRITICAL), USUAL_CRITICAL + sum(shift for shift, _ in shifts))


class Totals(Model):
    cost: int
    cost_dice: int
    # One for each rate at which the numbers change.
    tiers: tuple[Tier, ...]


class AskTotals(Question):
    """For a combo that is still being written, so it reads no sheet."""

    type: Literal["buddy.combo_totals"] = "buddy.combo_totals"
    combo: Combo
    effects: Annotated[tuple[Effect, ...], Field(max_length=MOST_IN_A_COMBO)] = ()

    def answer(self, now: Situation) -> Totals:
        tiers: list[Tier] = []
        for rate in sorted({0, *level_thresholds(now.options), *(tier.at for tier in self.combo.tiers)}):
            combo = totalled(self.combo, self.effects, rate, now.options)
            if (tier := combo.tier(rate)) and not (tiers and tiers[-1].but(at=tier.at) == tier):
                tiers.append(tier.but(at=rate))
        return Totals(cost=combo.cost, cost_dice=combo.cost_dice, tiers=tuple(tiers))
