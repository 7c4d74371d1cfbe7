"""A check's result, for clues. It counts once its player has accepted it. Attacks find nothing out."""

from collections.abc import Iterable

from rules.core import Event
from rules.core.results import CheckResult
from rules.gag.check import Judged


def results_in(event: Event) -> Iterable[CheckResult]:
    if isinstance(event, Judged) and event.outcome.rolls and not (event.outcome.provisional or event.outcome.attack):
        (actor, _), *_ = event.outcome.rolls
        yield CheckResult(actor.id, event.outcome.success, event.outcome.successes)
