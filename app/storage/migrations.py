"""Bringing a database to the schema that this version uses."""

import logging
from pathlib import Path

from sqlalchemy import Engine

from app.storage.backup import back_up, dated
from app.storage.engine import for_reading
from app.storage.schema import changing_schema, revision_of, revisions, upgrade

log = logging.getLogger(__name__)


def migrate(engine: Engine, backups: Path) -> None:
    latest = revisions()[-1]
    with for_reading(engine).begin() as connection:
        if revision_of(connection) == latest:
            return
    with changing_schema(engine) as connection:
        # Another process may have done it while this one waited.
        if (revision := revision_of(connection)) == latest:
            return
        if revision is not None:
            back_up(engine, file := dated(backups, f"before-{latest}"))
            log.info("Backed up to %s.", file)
        upgrade(connection)
    log.info("Migrated the database from %s to schema %s.", revision or "nothing", latest)
