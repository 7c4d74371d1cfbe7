"""Sheets and the table."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rules import core
from rules.core import Model, Refusal, SeatId, Who
from rules.gag.dice import Roll

Stat = Literal["mind", "skill", "body"]
SubStat = Literal["life", "luck", "grit"]
Trait = Literal[Stat, SubStat]
Effect = Literal["swap", "gamble", "strike", "serenity", "sense"]

STATS: tuple[Stat, ...] = get_args(Stat)
SUB_STATS: tuple[SubStat, ...] = get_args(SubStat)


class Options(core.Options):
    quota_must_exceed: bool = False
    bullying_needs_consent: bool = True


class SecretGag(Model):
    cost: int
    phrase: str
    effect: Effect


class Swap(Model):
    sub_stat: SubStat
    stat: Stat
    rounds: int


class Fighter(core.Character):
    # Damage is kept rather than life, so that it survives a swap or a modifier.
    damage: int = 0
    modifiers: dict[Trait, int] = Field(default_factory=dict)

    def value(self, trait: Trait) -> int:
        raise NotImplementedError

    @property
    def max_life(self) -> int:
        return max(0, self.value("life"))

    @property
    def life(self) -> int:
        return max(0, self.max_life - self.damage)

    @property
    def player(self) -> SeatId | None:
        """Who is asked to act for it; None is the GM."""
        return self.owner


class Comedian(Fighter):
    kind: Literal["comedian"] = "comedian"
    stats: dict[Stat, int]
    mapping: dict[SubStat, Stat]
    style: str = ""
    origins: dict[Stat, str] = Field(default_factory=dict)
    # None between the GM's veto and the rewrite.
    secret: SecretGag | None
    secret_locked: bool = False
    secrets_fired: int = 0
    stress: int = 0
    berserk: bool = False
    smoked: bool = False
    swap: Swap | None = None

    def value(self, trait: Trait) -> int:
        modifier = self.modifiers.get(trait, 0)
        if trait == "mind" or trait == "skill" or trait == "body":
            return self.stats[trait] + modifier
        swapped = self.swap.stat if self.swap and self.swap.sub_stat == trait else None
        return self.value(swapped or self.mapping[trait]) + modifier

    @property
    def player(self) -> SeatId | None:
        return None if self.berserk else self.owner

    @property
    def secret_needs(self) -> int:
        """The points that fire its secret gag: 2 the first time in a session, then 4, 6 and so on."""
        return 2 * (self.secrets_fired + 1)


class Npc(Fighter):
    kind: Literal["npc"] = "npc"
    sub_stats: dict[SubStat, int]
    pool: int

    def value(self, trait: Trait) -> int:
        if trait == "mind" or trait == "skill" or trait == "body":
            raise Refusal("gag.npc_has_no_stats", name=self.name)
        return self.sub_stats[trait] + self.modifiers.get(trait, 0)


Character = Annotated[Comedian | Npc, Field(discriminator="kind")]


class Paddle(Model):
    judge: str
    points: int
    # The vote was closed before this judge gave it.
    missing: bool = False


class Reveal(Model):
    """A gag and its scores, all turned over."""

    id: str
    performer: Who
    text: str
    paddles: tuple[Paddle, ...]
    points: int
    laughs: int
    # What a heckle has since taken off the points.
    heckled: int = 0


class Outcome(Model):
    """The latest check, from the moment its dice are down."""

    # The attacker's, if opposed.
    success: bool
    successes: int
    quota: int | None
    rolls: tuple[tuple[Who, Roll], ...]
    provisional: bool
    attack: bool = False


class Table(Model):
    reveal: Reveal | None = None
    last_check: Outcome | None = None


Situation = core.Situation[Comedian | Npc, Table, Options]
Play = core.Play[Comedian | Npc, Table, Options]


def player_of(now: Situation, character: Comedian | Npc) -> SeatId | None:
    """Who is asked to act for it now. None is the GM, who also plays for a player who has left."""
    return now.seat_to_ask(character) if character.player else None
