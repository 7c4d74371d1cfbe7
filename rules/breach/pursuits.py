"""A pursuit is how a character goes about one session."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.breach.sheet import Fated, Pursuit, SkillModifier, Words, as_fated, require_distinct_skills
from rules.breach.state import Play, Situation, all_fated
from rules.core import (
    EVERYONE,
    CharacterAnswer,
    CharacterId,
    Event,
    GmCommand,
    Invalid,
    Line,
    Missing,
    Name,
    OptionalLine,
    Prompt,
    Refusal,
    Step,
    Who,
    require_distinct,
)

MOST_PURSUITS = 60


def _ours(code: str, plus: Iterable[str], bonuses: dict[str, int], *, advanced: bool = False) -> Pursuit:
    modifiers = [SkillModifier(skill=skill, fate=1) for skill in plus]
    modifiers += [SkillModifier(skill=skill, bonus=bonus) for skill, bonus in bonuses.items()]
    name, text = Words(code=f"breach.pursuit.{code}"), Words(code=f"breach.pursuit.{code}.text")
    return Pursuit(id=code, name=name, text=text, advanced=advanced, modifiers=tuple(modifiers))


STARTER_PURSUITS = (
    _ours("hired_gun", ["intimidate"], {"pistol": 1, "rifle": 1}),
    _ours("doorkeeper", ["toughness"], {"brawl": 1, "blade": 1}),
    _ours("snoop", ["notice"], {"tracking": 1, "lore": 1}),
    _ours("night_caller", ["stealth"], {"locks": 1, "athletics": 1}),
    _ours("go_between", ["persuade"], {"barter": 1, "perform": 1}),
    _ours("mender", ["medicine"], {"machines": 1, "centering": 1}),
    _ours("far_walker", ["survival"], {"riding": 1, "tracking": 1}),
    _ours("table_shark", ["gambling"], {"deceive": 1, "sorcery": 1}),
    _ours("last_bullet", ["pistol", "rifle"], {"notice": 1, "persuade": -1}, advanced=True),
    _ours("seam_reader", ["sorcery", "lore"], {"willpower": 1, "athletics": -1}, advanced=True),
    _ours("borrowed_face", ["deceive", "perform"], {"stealth": 2, "centering": -1}, advanced=True),
)


def all_pursuits(now: Situation) -> tuple[Pursuit, ...]:
    return STARTER_PURSUITS + now.table.pursuits


def open_to(now: Situation, unlocked: Iterable[str] = ()) -> tuple[Pursuit, ...]:
    return tuple(pursuit for pursuit in all_pursuits(now) if not pursuit.advanced or pursuit.id in unlocked)


def pursuit_named(now: Situation, pursuit_id: str) -> Pursuit:
    for pursuit in all_pursuits(now):
        if pursuit.id == pursuit_id:
            return pursuit
    raise Missing("breach.no_such_pursuit")


def first_pursuit(now: Situation, pursuit_id: str | None) -> Pursuit | None:
    pursuit = pursuit_named(now, pursuit_id) if pursuit_id else None
    if pursuit and pursuit.advanced:
        raise Refusal("breach.advanced_at_creation")
    return pursuit


class PursuitPrompt(Prompt):
    type: str = "breach.pursue"
    pursuits: tuple[Pursuit, ...]
    current: str | None


class Choosing(Step):
    type: Literal["breach.pursuit"] = "breach.pursuit"
    character: CharacterId
    stacks = False
    in_background = True

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        fated = as_fated(now.character(self.character))
        pursuits, current = open_to(now, fated.unlocked), fated.pursuit.id if fated.pursuit else None
        yield PursuitPrompt(step=self.id, seat=fated.owner, character=fated.who, pursuits=pursuits, current=current)

    def reconsider(self, play: Play) -> None:
        """Whoever comes back can still choose, unasked."""
        if play.player_has_left(play.character(self.character)):
            play.finish(self)


class Hinted(Event):
    type: Literal["breach.hinted"] = "breach.hinted"
    text: str


class Hint(GmCommand):
    """Say what kind of session this will be, and ask everyone for a pursuit."""

    type: Literal["breach.hint"] = "breach.hint"
    text: Line

    def resolve(self, play: Play) -> None:
        play.require_session()
        play.change_table(hint=self.text)
        play.tell(EVERYONE, Hinted(text=self.text))
        asked = {step.character for step in play.all_pending(Choosing)}
        for fated in all_fated(play):
            if fated.id not in asked:
                play.put(fated.but(pursuit_fixed=False))
                play.push(Choosing(id=play.new_step_id(), character=fated.id))


class Pursued(Event):
    type: Literal["breach.pursued"] = "breach.pursued"
    character: Who
    pursuit: Pursuit


def guard_pursue(now: Situation, character: CharacterId) -> Fated:
    fated = as_fated(now.controlled(character))
    if fated.pursuit_fixed:
        raise Refusal("breach.pursuit_fixed", name=fated.name)
    return fated


class Pursue(CharacterAnswer):
    """Also open unasked, since a GM may drop the hint in chat."""

    type: Literal["breach.pursue"] = "breach.pursue"
    pursuit: Name

    def resolve(self, play: Play) -> None:
        fated, pursuit = guard_pursue(play, self.character), pursuit_named(play, self.pursuit)
        if pursuit not in open_to(play, fated.unlocked):
            raise Refusal("breach.pursuit_locked", name=fated.name)
        play.finish_all(Choosing, fated.id)
        play.put(fated.but(pursuit=pursuit, pursuit_fixed=play.state.session.open))
        play.tell(EVERYONE, Pursued(character=fated.who, pursuit=pursuit))


class PursuitUnlocked(Event):
    type: Literal["breach.pursuit_unlocked"] = "breach.pursuit_unlocked"
    character: Who
    name: Words
    unlocked: bool


class Unlock(GmCommand):
    type: Literal["breach.unlock_pursuit"] = "breach.unlock_pursuit"
    character: CharacterId
    pursuit: Name
    unlocked: bool = True

    def resolve(self, play: Play) -> None:
        fated, pursuit = as_fated(play.character(self.character)), pursuit_named(play, self.pursuit)
        if not pursuit.advanced:
            raise Refusal("breach.pursuit_is_novice")
        others = tuple(other for other in fated.unlocked if other != pursuit.id)
        play.put(fated.but(unlocked=(*others, pursuit.id) if self.unlocked else others))
        play.tell(EVERYONE, PursuitUnlocked(character=fated.who, name=pursuit.name, unlocked=self.unlocked))


class PursuitAdded(Event):
    type: Literal["breach.pursuit_added"] = "breach.pursuit_added"
    pursuit: Pursuit


class AddPursuit(GmCommand):
    type: Literal["breach.add_pursuit"] = "breach.add_pursuit"
    name: Name
    text: OptionalLine = ""
    advanced: bool = False
    modifiers: Annotated[tuple[SkillModifier, ...], Field(max_length=8)] = ()

    def resolve(self, play: Play) -> None:
        if len(play.table.pursuits) >= MOST_PURSUITS:
            raise Refusal("breach.list_full", most=MOST_PURSUITS)
        require_distinct("breach.listed_twice", [*(pursuit.name.text for pursuit in play.table.pursuits), self.name])
        require_distinct_skills(modifier.skill for modifier in self.modifiers)
        name, text = Words(text=self.name), Words(text=self.text)
        pursuit = Pursuit(id=play.new_id(), name=name, text=text, advanced=self.advanced, modifiers=self.modifiers)
        play.change_table(pursuits=(*play.table.pursuits, pursuit))
        play.tell(EVERYONE, PursuitAdded(pursuit=pursuit))


class PursuitRemoved(Event):
    type: Literal["breach.pursuit_removed"] = "breach.pursuit_removed"
    name: Words


class RemovePursuit(GmCommand):
    """Whoever follows it keeps it until they next choose."""

    type: Literal["breach.remove_pursuit"] = "breach.remove_pursuit"
    pursuit: Name

    def resolve(self, play: Play) -> None:
        pursuit = pursuit_named(play, self.pursuit)
        if pursuit in STARTER_PURSUITS:
            raise Invalid("breach.starter_pursuit_stays")
        play.change_table(pursuits=tuple(other for other in play.table.pursuits if other != pursuit))
        play.tell(EVERYONE, PursuitRemoved(name=pursuit.name))
