"""Making characters, and the GM's hand on their sheets."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules.core import (
    EVERYONE,
    Answer,
    CharacterId,
    Command,
    Event,
    GmCommand,
    Invalid,
    Line,
    Model,
    Name,
    OptionalLine,
    Prompt,
    Refusal,
    Step,
    Who,
    introduce,
    require_within,
)
from rules.gag.fight import join_fight
from rules.gag.state import STATS, Comedian, Effect, Npc, Play, SecretGag, Situation, Stat, SubStat, Trait
from rules.gag.stress import as_comedian

STARTING_STAT = 4
POINTS_TO_ADD = 7
HIGHEST_STAT = 10
HIGHEST_NPC_NUMBER = 99

StatValue = Annotated[int, Field(ge=STARTING_STAT, le=HIGHEST_STAT)]
NpcNumber = Annotated[int, Field(ge=1, le=HIGHEST_NPC_NUMBER)]


class SecretChoice(Model):
    cost: Annotated[int, Field(ge=1, le=10)]
    phrase: Line
    effect: Effect

    def checked(self) -> SecretGag:
        if self.effect == "swap" and self.cost < 2:
            raise Invalid("gag.swap_too_cheap")
        return SecretGag(cost=self.cost, phrase=self.phrase, effect=self.effect)


def require_starting_stats(stats: dict[Stat, int]) -> None:
    for value in stats.values():
        require_within(value, STARTING_STAT, HIGHEST_STAT)
    if (added := sum(stats.values()) - STARTING_STAT * len(stats)) != POINTS_TO_ADD:
        raise Invalid("gag.wrong_points", added=added, needed=POINTS_TO_ADD)


class Create(Command):
    type: Literal["gag.create"] = "gag.create"
    name: Name
    mind: StatValue
    skill: StatValue
    body: StatValue
    mapping: dict[SubStat, Stat]
    style: OptionalLine = ""
    origins: dict[Stat, OptionalLine] = Field(default_factory=dict)
    secret: SecretChoice

    def resolve(self, play: Play) -> None:
        stats: dict[Stat, int] = {"mind": self.mind, "skill": self.skill, "body": self.body}
        require_starting_stats(stats)
        if set(self.mapping.values()) != set(STATS):
            raise Invalid("gag.mapping_repeats")
        comedian = Comedian(
            id=play.new_character_id(),
            name=self.name,
            owner=play.seat.id,
            stats=stats,
            mapping=self.mapping,
            style=self.style,
            origins={stat: origin for stat, origin in self.origins.items() if origin},
            secret=self.secret.checked(),
        )
        introduce(play, comedian)


class AddNpc(GmCommand):
    type: Literal["gag.add_npc"] = "gag.add_npc"
    name: Name
    life: NpcNumber
    luck: NpcNumber
    grit: NpcNumber
    pool: Annotated[int, Field(ge=0, le=HIGHEST_NPC_NUMBER)]
    joins_fight: bool = False

    def resolve(self, play: Play) -> None:
        sub_stats: dict[SubStat, int] = {"life": self.life, "luck": self.luck, "grit": self.grit}
        npc = Npc(id=play.new_character_id(), name=self.name, owner=None, sub_stats=sub_stats, pool=self.pool)
        introduce(play, npc)
        if self.joins_fight:
            join_fight(play, npc.id)


class Modified(Event):
    type: Literal["gag.modified"] = "gag.modified"
    character: Who
    stat: Trait
    amount: int


class Modify(GmCommand):
    """A temporary modifier, until the session ends or the GM sets it to 0."""

    type: Literal["gag.modify"] = "gag.modify"
    character: CharacterId
    stat: Trait
    amount: Annotated[int, Field(ge=-10, le=10)]

    def resolve(self, play: Play) -> None:
        character = play.character(self.character)
        character.value(self.stat)  # refuses a stat that an NPC lacks
        modifiers = {**character.modifiers, self.stat: self.amount}
        play.put(character.but(modifiers={trait: amount for trait, amount in modifiers.items() if amount}))
        play.tell(EVERYONE, Modified(character=character.who, stat=self.stat, amount=self.amount))


class SecretVetoed(Event):
    type: Literal["gag.secret_vetoed"] = "gag.secret_vetoed"
    character: Who


class SecretRewritten(Event):
    type: Literal["gag.secret_rewritten"] = "gag.secret_rewritten"
    character: Who
    # Its player sent the vetoed one back as it was.
    unchanged: bool = False


class RewritePrompt(Prompt):
    type: Literal["gag.rewrite_secret"] = "gag.rewrite_secret"
    vetoed: SecretGag
    reason: str


class Rewrite(Step):
    type: Literal["gag.rewrite"] = "gag.rewrite"
    character: CharacterId
    vetoed: SecretGag
    reason: str = ""
    stacks = False
    outlasts_session = True
    in_background = True

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        character = now.character(self.character)
        yield RewritePrompt(
            step=self.id,
            seat=now.seat_to_ask(character),
            character=character.who,
            vetoed=self.vetoed,
            reason=self.reason,
        )

    def cancel(self, play: Play) -> None:
        self.finish_with(play, self.vetoed)

    def finish_with(self, play: Play, secret: SecretGag) -> None:
        play.put(play.character(self.character).but(secret=secret))
        play.finish(self)


class Veto(GmCommand):
    """Open to the GM until the character tells its first gag."""

    type: Literal["gag.veto"] = "gag.veto"
    character: CharacterId
    # For its player alone, since it may give the gag away.
    reason: OptionalLine = ""

    def resolve(self, play: Play) -> None:
        comedian = as_comedian(play.character(self.character))
        if comedian.secret is None:
            raise Refusal("gag.secret_vetoed", name=comedian.name)
        if comedian.secret_locked:
            raise Refusal("gag.secret_locked", name=comedian.name)
        play.put(comedian.but(secret=None))
        play.push(Rewrite(id=play.new_step_id(), character=comedian.id, vetoed=comedian.secret, reason=self.reason))
        play.tell(EVERYONE, SecretVetoed(character=comedian.who))


class RewriteSecret(Answer):
    type: Literal["gag.rewrite_secret"] = "gag.rewrite_secret"
    secret: SecretChoice

    def resolve(self, play: Play) -> None:
        rewrite, prompt = play.answered(self, Rewrite)
        rewrite.finish_with(play, secret := self.secret.checked())
        play.tell(EVERYONE, SecretRewritten(character=prompt.about, unchanged=secret == rewrite.vetoed))
