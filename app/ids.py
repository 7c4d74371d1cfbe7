"""Names for things, and secrets."""

import base64
import hashlib
import re
import secrets
from typing import Annotated

from pydantic import StringConstraints

ID_PATTERN = r"^[a-z0-9]{1,32}$"
# As `new_id` makes them. The last sign tells one from a word, so that an archive's ids can be found by their shape.
MADE_ID_PATTERN = r"^[a-z2-7]{15}0$"

AnId = Annotated[str, StringConstraints(pattern=ID_PATTERN)]


def new_id() -> str:
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()[:15] + "0"


def is_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None


def new_secret() -> str:
    """Letters and digits only, so that no messenger cuts a link short."""
    return base64.b32encode(secrets.token_bytes(20)).decode().lower()


def digest(secret: str) -> str:
    """Secrets are random, so a plain hash is enough to make the stored form useless."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def same_secret(given: str, known: str) -> bool:
    return secrets.compare_digest(digest(given), digest(known))
