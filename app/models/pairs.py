from sqlalchemy import BigInteger, Index, Text
from sqlmodel import Field, SQLModel

from app.models import table_of


class PairRow(SQLModel, table=True):
    __tablename__ = "pair"

    id: str = Field(primary_key=True)
    first: str = Field(index=True)
    second: str = Field(index=True)
    # Rises with every change to the sheet. Raising it is also how writers take turns.
    version: int
    # The secret in the read-only link, kept as it is so that both members can copy the link again.
    link: str | None = Field(index=True)


class NoteRow(SQLModel, table=True):
    """One thing that happened to a pair, or that a member wrote. The buddy sheet is its notes, read in order."""

    __tablename__ = "pair_note"
    __table_args__ = (Index(None, "room", "seq"),)

    pair: str = Field(primary_key=True, foreign_key="pair.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)
    type: str
    at: int = Field(sa_type=BigInteger)
    # The command that it came from, so that undo can take it away. Null for what a member wrote.
    room: str | None
    seq: int | None
    format: int
    body: str = Field(sa_type=Text)


PAIRS = table_of(PairRow)
NOTES = table_of(NoteRow)
