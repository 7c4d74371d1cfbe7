"""The database's tables. JSON is kept as text, because PostgreSQL's JSONB would reorder its keys."""

from sqlalchemy import MetaData, Table
from sqlmodel import SQLModel

from app.discovery import modules_in

# SQLite can only alter a constraint that has a name.
SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
}


def table_of(model: type[SQLModel]) -> Table:
    """Statements run on the Core table: an ORM session for each command costs several times the command."""
    return SQLModel.metadata.tables[str(model.__tablename__)]


def all_tables() -> MetaData:
    modules_in(__name__)
    return SQLModel.metadata
