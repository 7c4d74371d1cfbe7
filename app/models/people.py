from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel

from app.models import table_of


class PersonRow(SQLModel, table=True):
    __tablename__ = "person"

    id: str = Field(primary_key=True)
    created_at: int = Field(sa_type=BigInteger)


class CredentialRow(SQLModel, table=True):
    """A token or a link. One of them stands for several people once a browser has redeemed a link of another."""

    __tablename__ = "credential"

    hash: str = Field(primary_key=True)
    person: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE", index=True)
    kind: str
    position: int
    expires_at: int | None = Field(sa_type=BigInteger)


PEOPLE = table_of(PersonRow)
CREDENTIALS = table_of(CredentialRow)
