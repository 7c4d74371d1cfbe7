"""Flipping from a fate deck: a character's own, or the one that the table shares."""

from collections.abc import Collection
from typing import Literal

from rules.breach.hands import deal
from rules.breach.piles import FateDeck
from rules.breach.sheet import as_fated
from rules.breach.state import Play, Situation, all_fated
from rules.core import EVERYONE, CharacterId, Event, Model, Refusal, Who


class Reshuffled(Event):
    type: Literal["breach.reshuffled"] = "breach.reshuffled"
    # None for the shared deck.
    character: Who | None


class FaceUp(Model):
    """Flipped cards remember their deck, since the room's option can change while they lie on the table."""

    deck: CharacterId | None
    cards: tuple[str, ...]


def deck_for(now: Situation, character: CharacterId) -> CharacterId | None:
    return None if now.options.shared_fate_deck else character


def fate_deck(now: Situation, deck: CharacterId | None) -> FateDeck:
    return as_fated(now.character(deck)).fate if deck else now.table.fate


def flip(play: Play, character: CharacterId, count: int) -> FaceUp:
    deck = deck_for(play, character)
    return FaceUp(deck=deck, cards=tuple(_flip_one(play, deck) for _ in range(count)))


def discard(play: Play, face_up: FaceUp, keeping: Collection[str] = ()) -> FaceUp:
    """Returns what stays on the table."""
    fate = fate_deck(play, face_up.deck)
    spent = tuple(card for card in face_up.cards if card not in keeping)
    staying = tuple(card for card in fate.face_up if card not in spent)
    _put(play, face_up.deck, FateDeck(discards=fate.discards + spent, face_up=staying))
    return face_up.but(cards=tuple(card for card in face_up.cards if card in keeping))


def _flip_one(play: Play, deck: CharacterId | None) -> str:
    if not fate_deck(play, deck).pile:
        _reshuffle(play, deck)
    fate = fate_deck(play, deck)
    card = play.chance.card(fate.pile)
    _put(play, deck, fate.but(face_up=(*fate.face_up, card)))
    return card


def _reshuffle(play: Play, deck: CharacterId | None) -> None:
    fate = fate_deck(play, deck)
    if not fate.discards:
        raise Refusal("breach.every_card_is_out")
    _put(play, deck, fate.but(discards=()))
    play.tell(EVERYONE, Reshuffled(character=play.character(deck).who if deck else None))
    if play.options.published_draws:
        for fated in all_fated(play):
            if deck in (None, fated.id):
                deal(play, fated, 1)


def _put(play: Play, deck: CharacterId | None, fate: FateDeck) -> None:
    if deck:
        play.put(play.character(deck).but(fate=fate))
    else:
        play.change_table(fate=fate)
