"""Characters and pairs, which outlive rooms."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "kept_character",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("person", sa.String, nullable=False),
        sa.Column("given_by", sa.String),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("room", sa.String),
        sa.Column("format", sa.Integer),
        sa.Column("body", sa.Text),
        sa.Column("changed_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_kept_character"),
        sa.ForeignKeyConstraint(["person"], ["person.id"], name="fk_kept_character_person"),
    )
    op.create_table(
        "pair",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("first", sa.String, nullable=False),
        sa.Column("second", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("link", sa.String),
        sa.PrimaryKeyConstraint("id", name="pk_pair"),
    )
    op.create_table(
        "pair_note",
        sa.Column("pair", sa.String, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("type", sa.String, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("room", sa.String),
        sa.Column("seq", sa.Integer),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("pair", "position", name="pk_pair_note"),
        sa.ForeignKeyConstraint(["pair"], ["pair.id"], name="fk_pair_note_pair", ondelete="CASCADE"),
    )
    op.create_index("ix_kept_character_person", "kept_character", ["person"])
    for column in ("first", "second", "link"):
        op.create_index(f"ix_pair_{column}", "pair", [column])
    op.create_index("ix_pair_note_room_seq", "pair_note", ["room", "seq"])
