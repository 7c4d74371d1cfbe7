"""Saying no. The app words each code in the reader's language."""

from collections.abc import Iterable
from functools import lru_cache

from rules.core.model import Model

Detail = str | int


class Reason(Model):
    code: str
    details: dict[str, Detail]


class Refusal(Exception):
    def __init__(self, code: str, /, **details: Detail) -> None:
        super().__init__(code, details)
        self.code = code
        self.details = details

    @property
    def reason(self) -> Reason:
        return _reason(self.code, *self.details.items())


@lru_cache(maxsize=1024)
def _reason(code: str, *details: tuple[str, Detail]) -> Reason:
    """The same few bar everyone's actions after every command."""
    return Reason(code=code, details=dict(details))


class Forbidden(Refusal):
    """Somebody else could do this."""


class Missing(Refusal):
    """The thing named does not exist, or not for this reader."""


class Invalid(Refusal):
    """The input could never be right, whatever the state of play."""


def require_distinct(code: str, texts: Iterable[str]) -> None:
    """Commands pick things by name, so none may come twice. The refusal has the repeated one as `text`."""
    seen: set[str] = set()
    for text in texts:
        if text in seen:
            raise Invalid(code, text=text)
        seen.add(text)
