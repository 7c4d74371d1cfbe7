"""`ccfolia`: the older CCFOLIA log. The tools that read it depend on its very whitespace."""

import re
from collections.abc import AsyncIterator
from html import escape

from app.exchange.logs.log import Log
from app.exchange.logs.passages import Passage
from app.exchange.logs.voices import colour_in
from app.topics.chat import Said

OPENING = """<!DOCTYPE html>
<html lang="{language}">
  <head>
    <meta charset="UTF-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1.0" />
    <meta name="generator" content="Madang" />
    <title>ccfolia - logs</title>
  </head>
  <body>
"""
MESSAGE = """
<p style="color:{colour};">
  <span> [{tab}]</span>
  <span>{name}</span> :
  <span>
    {text}
  </span>
</p>
"""
CLOSING = """
  </body>
</html>
"""
# What follows the name in a line drawn by `ui.change`.
CHANGE = re.compile(r" (.+?) (-?\d+) → (-?\d+)( · .*)?")


async def write(log: Log) -> AsyncIterator[str]:
    yield OPENING.format(language=log.look.language)
    async for passage in log.passages():
        entry = passage.entry
        lines = _lines(log, passage)
        if remarks := ", ".join(filter(None, (passage.aside, *log.marks(entry)))):
            lines.append(f"({remarks})")
        yield MESSAGE.format(
            colour=colour_in(log.room, passage),
            tab=entry.tab if entry.tab in ("main", "info") else "other",
            name=escape(passage.speaker or "system"),
            text="<br>".join(map(escape, lines)),
        )
    yield CLOSING


def _lines(log: Log, passage: Passage) -> list[str]:
    if isinstance(said := passage.entry.event, Said) and said.roll:
        return f"{said.text} {said.roll.text(log.look.words)}".split("\n")
    lines = passage.lines()
    who = passage.body.css_first(".note > .who")
    if who and len(lines) == 1 and (change := CHANGE.fullmatch(lines[0].removeprefix(who.text()))):
        return [f"[ {who.text()} ] {change[1]} : {change[2]} → {change[3]}"]
    return lines
