"""The immutable value that commands, events, state and views are all made of."""

from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any, NewType, Self, TypeVar

from pydantic import BaseModel, ConfigDict

SeatId = NewType("SeatId", str)
CharacterId = NewType("CharacterId", str)
StepId = NewType("StepId", str)


class Model(BaseModel):
    # Unknown keys are forbidden, or a renamed field would silently fall back to its default.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __eq__(self, other: object) -> bool:
        """Pages compare views all the time, and pydantic's own test allows for much that a `Model` never has."""
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        if not changes.keys() <= self.__dict__.keys():
            raise AttributeError(f"{type(self).__name__} has no field {changes.keys() - self.__dict__.keys()}")
        return self.model_copy(update=changes)

    def mentions(self, identifier: str) -> bool:
        return identifier in _leaves(self.model_dump())


class Tagged(Model):
    """A member of a discriminated union: each concrete class narrows `type` to a literal default."""

    type: str


TaggedT = TypeVar("TaggedT", bound=Tagged)


def declared_in(modules: Iterable[ModuleType], base: type[TaggedT]) -> dict[str, type[TaggedT]]:
    """The concrete subclasses of `base` in these modules, by tag."""
    classes = (found for module in modules for found in vars(module).values() if isinstance(found, type))
    tagged = ((found.model_fields["type"], found) for found in classes if issubclass(found, base))
    return {tag.default: found for tag, found in tagged if not tag.is_required()}


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        yield from value
        yield from _leaves(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(item)
    else:
        yield value
