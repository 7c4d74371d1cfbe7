"""The server migrates through `app.storage.migrations`; the `alembic` command is for writing revisions."""

from alembic import context
from sqlalchemy import Connection

from app.models import all_tables
from app.settings import Settings
from app.storage.engine import open_engine


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=all_tables(), render_as_batch=True)
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with open_engine(Settings()).begin() as opened:
        run(opened)
