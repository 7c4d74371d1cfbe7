"""Lines of a script that will not do what they seem to, found for the GM before anyone hears them."""

import re
from collections.abc import Iterator
from itertools import islice

from app.play.sources import Source
from app.play.views import page_section
from app.topics.characters.portraits import Portraits
from app.topics.chat.cues import cue_in, name_unknown_in
from app.topics.chat.scripts import Script
from app.topics.chat.shorthand import SPOKEN, speaker_in
from rules.core import Reason

_MOST_DOUBTS = 5
# Each is held against the whole cast, while other rooms wait.
_MOST_LINES_READ = 1_000
# What stands before a colon is taken for a name if it is short, and neither a sentence nor a time.
_LIKE_A_NAME = re.compile(r"[^.,!“”\"]{0,19}[^.,!“”\"\d]")
_CLOSING_EXPRESSION = re.compile(r" @(\S+)$")


@page_section
def doubts(source: Source, script_id: str, line: int | None = None) -> list[Reason]:
    """About one line, or the first few about the whole script."""
    if not source.seat.is_gm or (script := source.part(Script, script_id)) is None or not script.has_shorthand:
        return []
    lines = dict.fromkeys(script.lines[:_MOST_LINES_READ] if line is None else script.lines[line : line + 1])
    return list(islice((doubt for each in lines for doubt in _doubts_about(source, each)), _MOST_DOUBTS))


def _doubts_about(source: Source, line: str) -> Iterator[Reason]:
    if cue_in(line):
        if (name := name_unknown_in(source, line)) is not None:
            yield Reason(code="script.cue_unknown", details={"name": name})
        return
    speaker, words = speaker_in(source.situation().state.cast, line)
    if speaker is None:
        if (spoken := SPOKEN.fullmatch(line)) and _LIKE_A_NAME.fullmatch(spoken[1]):
            yield Reason(code="script.speaker_unknown", details={"name": spoken[1]})
    elif tag := _CLOSING_EXPRESSION.search(words):
        portraits = source.part(Portraits, speaker.id)
        if not (portraits and portraits.named(tag[1])):
            yield Reason(code="script.expression_unknown", details={"name": speaker.name, "expression": tag[1]})
