"""The game's share of a seat's view."""

from collections.abc import Mapping

from app.play.views import Source, section
from rules.core import Action, CharacterView, SeatId, Session, Spotlight


@section
def session(source: Source) -> Session:
    return source.session()


@section
def cast(source: Source) -> tuple[str, ...]:
    return source.cast()


@section
def owner(source: Source, character_id: str) -> SeatId | None:
    return source.owner(character_id)


@section
def character(source: Source, character_id: str) -> CharacterView:
    return source.game.show_character(source.character(character_id), source.seat, source.setup().options)


@section
def characters(source: Source) -> list[CharacterView]:
    return [character(source, character_id) for character_id in source.cast()]


@section
def numbers(source: Source, character_id: str) -> Mapping[str, int]:
    return source.game.numbers(source.character(character_id))


@section
def spotlight(source: Source) -> Spotlight:
    return source.game.spotlight(source.situation())


@section
def actions(source: Source) -> list[Action]:
    return list(source.game.actions(source.situation()))


@section
def has_character(source: Source) -> bool:
    return any(each.owner == source.seat.id for each in source.situation().characters)
