"""What a seat is shown of a character. An enemy's sheet and HP are the GM's."""

from typing import Literal

from rules.buddy.backtrack import Way, lois_dice, way_home
from rules.buddy.character import Bond, Boons, Character, Lois, Modifiers
from rules.buddy.combos import totalled
from rules.buddy.encroachment import bonus_dice, bonus_levels
from rules.buddy.powers import require_ready
from rules.buddy.sheet import Combo, Effect, Sheet, Tier
from rules.buddy.state import Options
from rules.buddy.sublimation import Boon, boons_of, is_privileged, rising_hp
from rules.buddy.terms import Status
from rules.core import CharacterView, Model, Reason, Seat, barred_by


class Figure(CharacterView):
    """What anybody can see by looking."""

    kind: Literal["pc", "enemy"]
    damage: int
    down: bool
    action_value: int
    statuses: tuple[Status, ...]
    poison_rank: int


class LoisView(Lois):
    # What it could be sublimated for.
    boons: tuple[Boon, ...]


class EffectView(Model):
    effect: Effect
    # With the encroachment bonus.
    level: int
    uses_left: int | None


class ComboView(Model):
    # With its effects added up.
    combo: Combo
    tier: Tier | None
    barred: Reason | None


class Card(Figure):
    sheet: Sheet
    hp: int
    max_hp: int
    armor: int
    encroachment: int
    bonus_dice: int
    bonus_levels: int
    modifiers: Modifiers
    boons: Boons
    effects: tuple[EffectView, ...]
    combos: tuple[ComboView, ...]
    lois: tuple[LoisView, ...]
    privileged: bool
    rising_hp: int
    # The imprinted pair if there is one, or else the pair that played last.
    pair: str | None
    bonds: tuple[Bond, ...]
    imprint: Bond | None
    experience: int
    lost: bool
    backtrack_dice: int

    def ways_home(self, given_up: int) -> tuple[Way, Way]:
        """Single and doubled, were backtrack rolled now with so many Lois fewer."""
        dice = self.backtrack_dice - given_up
        return way_home(self.encroachment, dice, dice), way_home(self.encroachment, 2 * dice, dice)


def show_character(character: Character, seat: Seat, options: Options) -> CharacterView:
    if not character.is_pc and not seat.is_gm:
        return Figure.model_validate(character, from_attributes=True)
    sheet, rate, imprint = character.sheet, character.encroachment, character.imprint_bond
    levels = bonus_levels(rate, options)
    combos = (totalled(combo, sheet.effects, rate, options) for combo in sheet.combos)
    worked_out = {
        "max_hp": sheet.full_hp,
        "bonus_dice": bonus_dice(rate, options),
        "bonus_levels": levels,
        "effects": [
            EffectView(effect=e, level=e.level + levels, uses_left=character.uses_left(e)) for e in sheet.effects
        ],
        "combos": [
            ComboView(combo=c, tier=c.tier(rate), barred=barred_by(require_ready, character, c)) for c in combos
        ],
        "lois": [LoisView(**dict(lois), boons=boons_of(lois)) for lois in character.lois],
        "privileged": is_privileged(character),
        "rising_hp": rising_hp(character),
        "pair": imprint.pair if imprint else next(reversed(character.pairs), None),
        "imprint": imprint,
        "backtrack_dice": lois_dice(character),
    }
    copied = {field: getattr(character, field) for field in Card.model_fields.keys() - worked_out.keys()}
    return Card.model_validate(copied | worked_out)
