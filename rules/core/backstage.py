"""NPCs that only the GMs know of, masks, and extras. A game does nothing to get them.

A game's rules never meet a backstage NPC among `now.characters`. One that a GM's command names is lent to that
command, and `behind_the_curtain` then decides whether the players saw it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from rules.core.cast import CharacterAdded, CharacterRenamed, introduce, let_go_of
from rules.core.commands import GmCommand
from rules.core.events import Event, Told, Who
from rules.core.hidden_numbers import keep_numbers_from_players
from rules.core.model import CharacterId, Model
from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.seats import EVERYONE, GMS
from rules.core.state import Character, Extra, State
from rules.core.text import Name, OptionalName

_AnyPlay = Play[Any, Any, Any]


class Revealed(Event):
    type: Literal["character.revealed"] = "character.revealed"
    character: Who


class WentBack(Event):
    type: Literal["character.went_back"] = "character.went_back"
    character: Who


class MaskSet(Event):
    type: Literal["character.mask_set"] = "character.mask_set"
    character: Who
    true_name: str
    numbers_hidden: bool


def reveal(play: _AnyPlay, npc: Character) -> None:
    play.put(npc.but(backstage=False))
    play.tell(EVERYONE, Revealed(character=npc.who))


def send_back(play: _AnyPlay, npc: Character) -> None:
    let_go_of(play, npc)
    play.put(play.cast_member(npc.id).but(backstage=True))
    play.tell(EVERYONE, WentBack(character=npc.who))


def masked(npc: Character, mask: str) -> Character:
    """The mask becomes its name, so that no rule and no line can give the true one away. An empty mask takes it off."""
    true_name = npc.true_name or npc.name
    return npc.but(name=mask or true_name, true_name=true_name if mask else "")


class _NpcCommand(GmCommand):
    character: CharacterId

    def npc(self, play: _AnyPlay) -> Character:
        character = play.cast_member(self.character)
        if character.owner is not None:
            raise Refusal("backstage.not_an_npc", name=character.name)
        return character


class Reveal(_NpcCommand):
    type: Literal["character.reveal"] = "character.reveal"

    def resolve(self, play: _AnyPlay) -> None:
        if not (npc := self.npc(play)).backstage:
            raise Refusal("backstage.on_stage_already", name=npc.name)
        reveal(play, npc)


class Hide(_NpcCommand):
    type: Literal["character.hide"] = "character.hide"

    def resolve(self, play: _AnyPlay) -> None:
        if (npc := self.npc(play)).backstage:
            raise Refusal("backstage.there_already", name=npc.name)
        send_back(play, npc)


class Mask(_NpcCommand):
    """What is left out stays as it is."""

    type: Literal["character.mask"] = "character.mask"
    mask: OptionalName = ""
    unmask: bool = False
    numbers_hidden: bool | None = None

    def resolve(self, play: _AnyPlay) -> None:
        was = npc = self.npc(play)
        if self.mask or self.unmask:
            npc = masked(npc, "" if self.unmask else self.mask)
        if self.numbers_hidden is not None:
            npc = npc.but(numbers_hidden=self.numbers_hidden)
        play.put(npc)
        play.tell(GMS, MaskSet(character=npc.who, true_name=npc.true_name, numbers_hidden=npc.numbers_hidden))
        if npc.name != was.name and not npc.backstage:
            play.tell(EVERYONE, CharacterRenamed(character=npc.who, before=was.name, unmasked=self.unmask))


class CreateExtra(GmCommand):
    type: Literal["extra.create"] = "extra.create"
    name: Name

    def resolve(self, play: _AnyPlay) -> None:
        introduce(play, Extra(id=play.new_character_id(), name=self.name, owner=None))


@contextmanager
def behind_the_curtain(play: _AnyPlay, command: Model | None = None) -> Iterator[None]:
    """Wraps a change to the game. An NPC that took part in play comes on stage; of any other, only the GMs hear."""
    before = play.state
    unseen = {npc.id for npc in before.cast if npc.backstage}
    named = command.mentioned(unseen) if command and unseen and play.seat.is_gm else set()
    if not isinstance(command, _NpcCommand):
        _set_backstage(play, named, False)
    yield
    # Unless the command says otherwise, what is made from a backstage NPC is backstage too.
    if play.backstage or (play.backstage is None and named):
        known = {character.id for character in before.cast}
        unseen |= {npc.id for npc in play.state.cast if npc.owner is None and npc.id not in known}
    unseen -= {told.event.character.id for told in play.told if isinstance(told.event, Revealed)}
    if unseen:
        _sort_out(play, before, unseen)
    keep_numbers_from_players(play, before)


def _sort_out(play: _AnyPlay, before: State[Any, Any], unseen: set[CharacterId]) -> None:
    acted = _took_part(play, before, unseen)
    announced = {told.event.character.id for told in play.told if isinstance(told.event, CharacterAdded)}
    entrances = [Told(Revealed(character=npc.who), EVERYONE) for npc in play.state.cast if npc.id in acted - announced]
    staying = unseen - acted
    kept = [_for_the_gms(told) if told.event.mentioned(staying) else told for told in play.told]
    play.told = entrances + kept
    _set_backstage(play, acted, False)
    _set_backstage(play, staying, True)


def _for_the_gms(told: Told) -> Told:
    event = told.event.but(backstage=True) if isinstance(told.event, CharacterAdded) else told.event
    return told._replace(event=event, audience=GMS)


def _took_part(play: _AnyPlay, before: State[Any, Any], unseen: set[CharacterId]) -> set[CharacterId]:
    """Those who are in a fight or a check now, or have openly done something to somebody on stage."""
    now, was = play.state, {character.id: character for character in before.cast}
    signs: list[Model] = [step for step in now.pending if step not in before.pending]
    if any(was.get(each.id) != each for each in now.cast if each.id not in unseen):
        signs += [told.event for told in play.told if told.audience.everyone]
    changed = {field for field, value in now.table if value != getattr(before.table, field)}
    named: set[CharacterId] = now.table.mentioned(unseen, within=changed)
    named.update(*(sign.mentioned(unseen) for sign in signs))
    return named & {character.id for character in now.cast}


def _set_backstage(play: _AnyPlay, npcs: set[CharacterId], backstage: bool) -> None:
    for npc in play.state.cast:
        if npc.id in npcs and npc.backstage != backstage:
            play.put(npc.but(backstage=backstage))
