"""Pictures and music."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "upload",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("room", sa.String),
        sa.Column("character", sa.String),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("purpose", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("media_type", sa.String, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("thumbnail", sa.LargeBinary, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_upload"),
        sa.ForeignKeyConstraint(["room"], ["room.id"], name="fk_upload_room", ondelete="SET NULL"),
    )
    op.create_index("ix_upload_room", "upload", ["room"])
    op.create_index("ix_upload_character", "upload", ["character"])
