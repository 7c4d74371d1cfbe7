"""Aspects, and our own starter skills. Any other name is a skill too."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from rules.core import Name, OptionalName

Aspect = Literal["might", "grace", "speed", "resilience", "intellect", "charm", "cunning", "tenacity"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
PHYSICAL, MENTAL = ASPECTS[:4], ASPECTS[4:]
# What a duel can be fought with.
Stat = Literal[Aspect, "defense", "willpower"]

MOST_ASPECT = MOST_RANK = 5
AspectValue = Annotated[int, Field(ge=-MOST_ASPECT, le=MOST_ASPECT)]
Rank = Annotated[int, Field(ge=0, le=MOST_RANK)]

# Each code with its Korean name: whoever types 회피 on a sheet or in a chart means the evade that raises defense.
STARTER_SKILLS = {
    "evade": "회피", "centering": "평정", "toughness": "맷집", "notice": "감지",
    "pistol": "권총", "rifle": "소총", "blade": "검술", "brawl": "격투",
    "athletics": "운동", "stealth": "은신", "locks": "자물쇠", "riding": "승마",
    "survival": "생존", "tracking": "추적", "medicine": "의술", "machines": "기계",
    "lore": "학식", "sorcery": "주술", "persuade": "설득", "deceive": "속임수",
    "intimidate": "위협", "barter": "흥정", "gambling": "도박", "perform": "공연",
}  # fmt: skip
_CODES = {
    name: code
    for code, korean in {**STARTER_SKILLS, "defense": "방어", "willpower": "의지"}.items()
    for name in (code, korean)
}


def skill_named(name: str) -> str:
    return _CODES.get(name.casefold(), name)


Skill = Annotated[Name, AfterValidator(skill_named)]
OptionalSkill = Annotated[OptionalName, AfterValidator(skill_named)]
