"""What each seat is shown of a free room. Its sheets are open to all."""

from rules.core import CharacterView, Model, Options, Seat, Who
from rules.free.state import Param, Sheet, Situation, Status


class SheetView(CharacterView):
    status: tuple[Status, ...]
    params: tuple[Param, ...]
    initiative: int
    notes: str


def show_character(sheet: Sheet, _seat: Seat, _options: Options) -> SheetView:
    return SheetView.model_validate(sheet, from_attributes=True)


class Turn(Model):
    character: Who
    initiative: int


class TableView(Model):
    # Those with an initiative, highest first.
    order: tuple[Turn, ...]


def show_table(now: Situation) -> TableView:
    turns = (Turn(character=sheet.who, initiative=sheet.initiative) for sheet in now.characters if sheet.initiative)
    return TableView(order=tuple(sorted(turns, key=lambda turn: -turn.initiative)))
