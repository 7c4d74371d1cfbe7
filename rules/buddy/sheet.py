"""What a player writes on a character sheet. Play changes none of it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.buddy.formula import Formula
from rules.buddy.terms import Ability, BroadSkill, Impulse, Period, Skill, Timing, Trait
from rules.core import Line, Model, Name, OptionalLine, OptionalName, OptionalProse
from rules.dice.double_cross import LOWEST_CRITICAL, USUAL_CRITICAL

HIGHEST_LEVEL = 99
HIGHEST_RATE = 999
HIGHEST_HP = 9999
HIGHEST_SHIFT = 999
HIGHEST_CRITICAL = 20
BASE_HP = 20
MOST_IN_A_COMBO = 20

Level = Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)]
DiceShift = Annotated[int, Field(ge=-HIGHEST_LEVEL, le=HIGHEST_LEVEL)]
Shift = Annotated[int, Field(ge=-HIGHEST_SHIFT, le=HIGHEST_SHIFT)]
Rate = Annotated[int, Field(ge=0, le=HIGHEST_RATE)]


class Speciality(Model):
    skill: BroadSkill = "info"
    name: Name
    level: Level = 0

    @property
    def trait(self) -> str:
        return f"{self.skill}:{self.name}"


class Power(Model):
    """An effect or a combo: something used at a timing, for `cost` plus `cost_dice` d10 of encroachment."""

    name: Line
    timing: Timing = "major"
    cost: Level = 0
    cost_dice: Level = 0
    notes: OptionalProse = ""


class Adds(Model):
    """What an effect brings to a combo that is summed."""

    dice: Formula = ""
    critical_shift: Formula = ""
    lowest_critical: Annotated[int, Field(ge=LOWEST_CRITICAL, le=USUAL_CRITICAL)] | None = None
    modifier: Formula = ""
    attack: Formula = ""
    damage_dice: Formula = ""
    guard: Formula = ""


class Effect(Power):
    level: Level = 1
    adds: Adds = Adds()
    # How often it can be used in each period; None is without limit.
    uses: Annotated[int, Field(ge=1, le=HIGHEST_LEVEL)] | None = None
    per: Period = "scenario"


class Tier(Model):
    """A combo's numbers from one encroachment rate upwards. They add to the ability, the skill and any weapon."""

    at: Rate = 0
    dice: DiceShift = 0
    critical: Annotated[int, Field(ge=LOWEST_CRITICAL, le=HIGHEST_CRITICAL)] = USUAL_CRITICAL
    modifier: Shift = 0
    attack: Shift = 0
    damage_dice: Level = 0
    guard: Shift = 0


class Combo(Power):
    # None for a combo that needs no check.
    skill: Trait | None = None
    # In place of the skill's own ability.
    ability: Ability | None = None
    attacks: bool = False
    ignores_armor: bool = False
    # Its numbers count the weapon already, as totals worked out elsewhere do.
    includes_weapon: bool = False
    # Those of these that are on the sheet with a limit are counted as used.
    effects: Annotated[tuple[Line, ...], Field(max_length=MOST_IN_A_COMBO)] = ()
    # Whether their costs and numbers are added to the combo's own. Otherwise its own are the totals.
    summed: bool = False
    tiers: Annotated[tuple[Tier, ...], Field(max_length=8)] = ()

    def tier(self, encroachment: int) -> Tier | None:
        """None while the rate is below the combo's lowest tier."""
        reached = (tier for tier in self.tiers or (Tier(),) if tier.at <= encroachment)
        return max(reached, key=lambda tier: tier.at, default=None)


class Weapon(Model):
    name: Line
    skill: Trait = "melee"
    accuracy: Shift = 0
    attack: Shift = 0
    guard: Shift = 0
    notes: OptionalProse = ""


class Armor(Model):
    name: Line
    armor: Shift = 0
    dodge: Shift = 0
    action: Shift = 0
    notes: OptionalProse = ""


class Profile(Model):
    """The personal data, which the buddy sheet shows too."""

    code_name: OptionalLine = ""
    age: OptionalName = ""
    gender: OptionalName = ""
    works: OptionalLine = ""
    cover: OptionalLine = ""
    syndromes: Annotated[tuple[Name, ...], Field(max_length=3)] = ()
    awakening: OptionalName = ""
    impulse: Impulse | None = None

    @classmethod
    def within(cls, whole: "Profile") -> Self:
        """This part of a larger model, such as the sheet in a command."""
        return cls(**{field: getattr(whole, field) for field in cls.model_fields})


class Sheet(Profile):
    body: Level
    sense: Level
    mind: Level
    social: Level
    base_encroachment: Rate = 0
    skills: dict[Skill, Level] = Field(default_factory=dict)
    specialities: Annotated[tuple[Speciality, ...], Field(max_length=40)] = ()
    # None works each out from the abilities.
    max_hp: Annotated[int, Field(ge=1, le=HIGHEST_HP)] | None = None
    action_value: Rate | None = None
    resurrect_level: Level = 1
    effects: Annotated[tuple[Effect, ...], Field(max_length=80)] = ()
    combos: Annotated[tuple[Combo, ...], Field(max_length=40)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=20)] = ()
    armor: Annotated[tuple[Armor, ...], Field(max_length=20)] = ()
    notes: OptionalProse = ""

    @property
    def abilities(self) -> dict[Ability, int]:
        return {"body": self.body, "sense": self.sense, "mind": self.mind, "social": self.social}

    @property
    def full_hp(self) -> int:
        return self.max_hp or 2 * self.body + self.mind + BASE_HP

    @property
    def initiative(self) -> int:
        if self.action_value is not None:
            return self.action_value
        return 2 * self.sense + self.mind + sum(piece.action for piece in self.armor)

    def level_in(self, trait: str) -> int:
        """A speciality that is not on the sheet falls back on its skill."""
        levels = {str(skill): level for skill, level in self.skills.items()}
        levels |= {speciality.trait: speciality.level for speciality in self.specialities}
        return levels.get(trait, levels.get(trait.partition(":")[0], 0))


LoisKind = Literal["ordinary", "d", "s"]
LoisState = Literal["intact", "titus", "sublimated"]


class LoisEntry(Model):
    name: Line
    relation: OptionalLine = ""
    positive: OptionalName = ""
    negative: OptionalName = ""
    # Which of the two feelings is on the surface.
    shown: Literal["positive", "negative"] = "positive"
    kind: LoisKind = "ordinary"
    fixed: bool = False
    notes: OptionalProse = ""
