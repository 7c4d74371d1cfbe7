"""The game's terms as sheets made elsewhere write them, in Japanese or Korean."""

import re
from typing import get_args

from rules.buddy.palette import NUMBER_NAMES
from rules.buddy.terms import ABILITY_OF, BroadSkill, Impulse, Timing
from rules.dice import name_key

IMPULSES: dict[str, Impulse] = {
    name: impulse
    for names in ("解放 吸血 飢餓 殺戮 破壊 加虐 嫌悪 闘争 妄想 自傷 恐怖 憎悪",
                  "해방 흡혈 기아 살육 파괴 가학 혐오 투쟁 망상 자학 공포 증오")
    for name, impulse in zip(names.split(), get_args(Impulse), strict=True)
}  # fmt: skip
TIMINGS: dict[Timing, tuple[str, ...]] = {
    "major": ("メジャー", "메이저"),
    "minor": ("マイナー", "마이너"),
    "reaction": ("リア", "리액션"),
    "setup": ("セットアップ", "셋업"),
    "initiative": ("イニシアチブ", "이니셔티브"),
    "cleanup": ("クリンナップ", "클린업"),
    "auto": ("オート", "오토"),
    "constant": ("常時", "상시"),
}
_TRAITS = {name_key(name): trait for trait in ABILITY_OF for name in (trait, *NUMBER_NAMES.get(trait, ()))}


def timing_named(text: str) -> Timing | None:
    """The first of several, as in `メジャー／リア`."""
    return next((timing for timing, names in TIMINGS.items() if text.startswith(names)), None)


def speciality_named(text: str) -> dict[str, str] | None:
    skill, *name = re.split("[:：]", text.strip("〈〉<> "), maxsplit=1)
    if name and name[0].strip() and (broad := _TRAITS.get(name_key(skill))) in get_args(BroadSkill):
        return {"skill": str(broad), "name": name[0].strip()}
    return None


def trait_named(text: str) -> str | None:
    if speciality := speciality_named(text):
        return "{skill}:{name}".format(**speciality)
    return _TRAITS.get(name_key(text.strip("〈〉<>【】:： ")))
