"""Sheets in and out. A CCFOLIA piece is already one."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core import OptionalProse, introduce
from rules.core.cast import SheetNumber
from rules.core.ccfolia import Piece, Reading, Value, whole
from rules.core.porting import Fields, Portable, Porter, copied
from rules.core.remarks import number_in
from rules.dice import name_key
from rules.free.sheets import ParamRow, StatusRow, checked
from rules.free.state import INITIATIVE, Play, Sheet


class PortableSheet(Portable):
    status: tuple[StatusRow, ...] = ()
    params: tuple[ParamRow, ...] = ()
    initiative: SheetNumber = 0
    notes: OptionalProse = ""

    def enter(self, play: Play) -> None:
        status, params = tuple(row.stored() for row in self.status), tuple(row.stored() for row in self.params)
        sheet = Sheet(**self.identity(play), status=status, params=params, initiative=self.initiative, notes=self.notes)
        introduce(play, checked(sheet))


class PortablePc(PortableSheet):
    kind: Literal["pc"]


class PortableNpc(PortableSheet):
    npc = True
    kind: Literal["npc"]


def pack(sheet: Sheet) -> Fields:
    rows = sheet.model_dump(include={"status", "params"})
    return copied(sheet, PortableSheet, **rows) | {"kind": "pc" if sheet.owner else "npc"}


def from_piece(reading: Reading, npc: bool) -> Fields:
    piece, taken = reading.piece, {INITIATIVE}
    status, params = [], []
    for row in (*piece.status, *piece.params):
        is_bar = row in piece.status
        if name_key(row.label) in taken:
            reading.remarks.note(row.label, str(row.value))
        elif is_bar and (value := number_in(str(row.value or 0))) is not None:
            status.append({"label": row.label, "value": value, "max": whole(row.label, row.max or 0) or None})
        else:
            params.append({"label": row.label, "value": row.value})
        taken.add(name_key(row.label))
    reading.remaining.clear()
    rest = {"initiative": piece.initiative or 0, "notes": reading.notes()}
    return {"kind": "npc" if npc else "pc", "status": status, "params": params} | rest


def to_piece(sheet: Sheet) -> Piece:
    status = tuple(Value(bar.label, bar.value, bar.max or "") for bar in sheet.status)
    return Piece(status, tuple(Value(row.label, row.value) for row in sheet.params), sheet.initiative, sheet.notes)


PORTER = Porter(
    portable=Annotated[PortablePc | PortableNpc, Field(discriminator="kind")],
    pack=pack,
    from_piece=from_piece,
    to_piece=to_piece,
)
