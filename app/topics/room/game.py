"""The game's share of a seat's view."""

from collections.abc import Mapping

from pydantic_core import to_jsonable_python

from app.play.sources import Source
from app.play.views import api_key, page_section, section
from rules.core import Action, CharacterView, Extra, Model, Refusal, SeatId, Session
from rules.core.hidden_numbers import all_veiled, veiled
from rules.core.views import ExtraView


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
    """Only a character that `has_sheet` is fit for the game's own card and sheet."""
    found = source.character(character_id)
    if isinstance(found, Extra):
        return ExtraView.model_validate(found, from_attributes=True)
    shown = source.game.show_character(found, source.seat, source.setup().options)
    if found.backstage or found.numbers_hidden:
        shown = shown.but(backstage=found.backstage, numbers_hidden=found.numbers_hidden)
    if found.numbers_hidden and character_id in source.hidden_numbers():
        shown = all_veiled(shown)
    # Open pages hold on to it, and half of its size is pydantic's note of which fields were given.
    shown.model_fields_set.clear()
    return shown


@page_section
def has_sheet(source: Source, character_id: str) -> bool:
    """False for an extra, and for an NPC whose numbers are hidden from this seat."""
    return not source.is_extra(character_id) and character_id not in source.hidden_numbers()


@section
def player_character(source: Source, character_id: str) -> CharacterView:
    if source.owner(character_id) is None:
        raise Refusal("character.is_npc", name=source.who(character_id).name)
    return character(source, character_id)


@page_section
def characters(source: Source) -> list[CharacterView]:
    """What a game's pages choose from, so extras are left out. A GM's ends with those backstage."""
    found = (character(source, each) for each in source.known() if not source.is_extra(each))
    return sorted(found, key=lambda each: each.backstage)


@api_key("characters")
def _all_characters(source: Source) -> list[CharacterView]:
    hidden = source.hidden_numbers()
    return [
        CharacterView.model_validate(dict(shown), extra="ignore") if shown.id in hidden else shown
        for shown in (character(source, each) for each in source.known())
    ]


@section
def numbers(source: Source, character_id: str) -> Mapping[str, int]:
    return source.game.numbers(source.character(character_id)) if has_sheet(source, character_id) else {}


@page_section
def table(source: Source) -> Model:
    shown, hidden = source.game.show_table(source.situation()), source.hidden_numbers()
    return veiled(shown, hidden) if hidden else shown


@api_key("table")
def _table_with_nulls(source: Source) -> object:
    shown, hidden = source.once(table), source.hidden_numbers()
    return veiled(to_jsonable_python(shown), hidden, instead=None) if hidden else shown


@page_section
def on_table(source: Source, field: str) -> object:
    """For a card, which would otherwise be redrawn whenever anything on the table changes."""
    return getattr(source.once(table), field)


@section
def last_check(source: Source) -> Model | None:
    return source.game.show_last_check(source.situation())


@section
def actions(source: Source) -> list[Action]:
    return list(source.game.actions(source.situation()))


@page_section
def without_players(source: Source) -> list[str]:
    """The characters whose players have stepped away or left. A form does not tick them beforehand."""
    playing = {None, *(seat.id for seat in source.seats() if seat.is_playing)}
    return [each for each in source.cast() if source.owner(each) not in playing]


@section
def has_character(source: Source) -> bool:
    return source.seat.id in map(source.owner, source.cast())
