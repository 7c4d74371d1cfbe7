"""People, rooms and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def required(name: str, kind: type[sa.types.TypeEngine] = sa.String) -> sa.Column:
    return sa.Column(name, kind, nullable=False)


def in_room(table: str, *key: str) -> tuple[sa.schema.SchemaItem, ...]:
    return (
        required("room"),
        sa.PrimaryKeyConstraint("room", *key, name=f"pk_{table}"),
        sa.ForeignKeyConstraint(["room"], ["room.id"], name=f"fk_{table}_room", ondelete="CASCADE"),
    )


def upgrade() -> None:
    op.create_table(
        "person",
        required("id"),
        required("created_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_person"),
    )
    op.create_table(
        "credential",
        required("hash"),
        required("person"),
        required("kind"),
        required("position", sa.Integer),
        sa.Column("expires_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("hash", "person", name="pk_credential"),
        sa.ForeignKeyConstraint(["person"], ["person.id"], name="fk_credential_person", ondelete="CASCADE"),
    )
    op.create_table(
        "room",
        required("id"),
        required("name"),
        required("game"),
        required("options", sa.Text),
        required("format", sa.Integer),
        required("invite"),
        required("seq", sa.Integer),
        sa.Column("undoable", sa.Integer),
        required("opened_at", sa.BigInteger),
        required("changed_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("id", name="pk_room"),
    )
    op.create_table(
        "seat",
        *in_room("seat", "id"),
        required("id"),
        required("position", sa.Integer),
        sa.Column("person", sa.String),
        required("name"),
        required("role"),
        required("away", sa.Boolean),
        required("removed", sa.Boolean),
        required("private_after", sa.Integer),
        sa.Column("claim", sa.String),
        sa.ForeignKeyConstraint(["person"], ["person.id"], name="fk_seat_person"),
    )
    op.create_table(
        "part",
        *in_room("part", "kind", "id"),
        required("kind"),
        required("id"),
        required("position", sa.BigInteger),
        required("format", sa.Integer),
        required("body", sa.Text),
    )
    op.create_table(
        "event",
        *in_room("event", "seq"),
        required("seq", sa.Integer),
        required("type"),
        required("seat"),
        required("session", sa.Integer),
        required("at", sa.BigInteger),
        sa.Column("audience", sa.Text),
        required("tab"),
        required("by_hand", sa.Boolean),
        required("undone", sa.Boolean),
        required("format", sa.Integer),
        required("body", sa.Text),
    )
    op.create_table(
        "command",
        *in_room("command", "seat", "id"),
        required("seat"),
        required("id"),
        required("first_seq", sa.Integer),
        required("seq", sa.Integer),
        required("format", sa.Integer),
        sa.Column("undo", sa.Text),
        sa.Column("undoable_before", sa.Integer),
    )
    op.create_index("ix_credential_person", "credential", ["person"])
    op.create_index("ix_seat_person", "seat", ["person"])
    op.create_index("ix_part_id", "part", ["id"])
    op.create_index("ix_event_room_type_seq", "event", ["room", "type", "seq"])
    op.create_index("ix_event_room_tab_seq", "event", ["room", "tab", "seq"])
    op.create_index("ix_command_room_seq", "command", ["room", "seq"])
