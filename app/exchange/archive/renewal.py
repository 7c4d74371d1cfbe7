"""New ids for everything in an archive.

Characters, pairs and uploads are known by id across a whole server. Were their ids kept, importing a room beside its
original, or an edited archive, would write on somebody else's character or buddy sheet.
"""

import re
from collections.abc import Callable
from typing import Any

from app.ids import new_id

# As `new_id` makes them. Going by shape finds ids wherever a game or a topic keeps them.
AN_ID = re.compile("[a-z2-7]{16}")
# Where people's own words are kept, which may happen to have that shape.
WORDS = frozenset({
    "code_name", "cover", "description", "effect", "expression", "hint", "intent", "label", "lines", "mark",
    "name", "negative", "notes", "palette", "phrase", "place", "player", "positive", "question", "reason",
    "relation", "secret", "setting", "signed_by", "skill", "summary", "text", "title", "value", "works",
})  # fmt: skip


class Renewal:
    def __init__(self) -> None:
        self._new: dict[str, str] = {}

    def of_state(self, value: Any) -> Any:
        """Anything that looks like an id gets a new one."""
        return _replaced(value, self._issue)

    def of_record(self, value: Any) -> Any:
        """Only the ids that the state had. Events are never acted on, so one that is left can do no harm."""
        return _replaced(value, lambda text: self._new.get(text, text))

    def _issue(self, text: str) -> str:
        return self._new.setdefault(text, new_id()) if AN_ID.fullmatch(text) else text


def _replaced(value: Any, renew: Callable[[str], str], among_words: bool = False) -> Any:
    if isinstance(value, dict):
        return {renew(key): _replaced(each, renew, key in WORDS) for key, each in value.items()}
    if isinstance(value, list):
        return [_replaced(each, renew, among_words) for each in value]
    return renew(value) if isinstance(value, str) and not among_words else value
