"""One seat's room page, and which of its regions need drawing again.

A template declares a region with `live(id, template, **arguments)`. The screen notes what the region reads from the
view, and draws it again when any of that changes. With `alike=`, one drawing serves every seat that has the same
language, role and `alike`; such a region must not otherwise depend on who is looking.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from app.play.entries import Entry
from app.play.room import Key, Member, Room
from app.play.views import PRESENCE, View, changes_between
from app.render.lines import Line, draw_line
from app.render.look import Look
from rules.core import Missing, SeatId


@dataclass(slots=True)
class Region:
    template: str
    arguments: dict[str, Any]
    alike: Hashable
    parent: str | None
    reads: frozenset[Key] = frozenset()
    fingerprint: int | None = None


# Only the newest lines are about to be drawn for other seats too.
SHARED_LINES = 16

# What has been worked out for one moment of a room. It goes when that moment does.
_SHARED: WeakKeyDictionary[Room, dict[Hashable, Any]] = WeakKeyDictionary()


class Screen:
    def __init__(self, look: Look, room: Room, seat: Member, present: frozenset[SeatId]) -> None:
        self._look = look
        self._room, self._seat, self._present = room, seat, present
        self._regions: dict[str, Region] = {}

    def page(self, **context: Any) -> Markup:
        return self.fragment("room/page.html", **context)

    def panel(self, name: str, query: Mapping[str, str], **context: Any) -> Markup:
        for template in (f"game/panels/{name}.html", f"panels/{name}.html"):
            if self._look.has(template):
                return self.fragment(template, query=defaultdict(str, query), **context)
        raise Missing("request.not_found")

    def fragment(self, template: str, **context: Any) -> Markup:
        view = View(self._room, self._seat, self._present)
        return self._look.render(template, view=view, live=partial(self._declare, view, None, {}), **context)

    def all_regions(self) -> dict[str, Markup]:
        view, drawn = View(self._room, self._seat, self._present), dict[str, Markup]()
        self._regions.clear()
        self._look.render("room/layout.html", view=view, live=partial(self._declare, view, None, drawn), lines="")
        return drawn

    def move_on(self, room: Room, seat: Member, present: frozenset[SeatId]) -> tuple[dict[str, Markup], bool]:
        """The regions that now look different, and whether anything but the log has changed."""
        shared = _SHARED.setdefault(room, {})
        if (changed := shared.get(self._room.seq)) is None:
            changed = shared[self._room.seq] = changes_between(self._room, room)
        if present != self._present:
            changed = changed | {PRESENCE}
        self._room, self._seat, self._present = room, seat, present
        return (self._redraw(changed), True) if changed else ({}, False)

    def lines(self, entries: Iterable[Entry]) -> Markup:
        return Markup("".join(map(self.line, entries)))

    def line(self, entry: Entry) -> Markup:
        line = Line.read_by(self._seat, entry)
        if entry.seq <= self._room.seq - SHARED_LINES:
            return draw_line(self._look, line)
        shared, key = _SHARED.setdefault(self._room, {}), (self._look, entry.seq, line.mine, line.is_gm)
        if key not in shared:
            shared[key] = draw_line(self._look, line)
        drawn: Markup = shared[key]
        return drawn

    def _redraw(self, changed: set[Key]) -> dict[str, Markup]:
        view, drawn = View(self._room, self._seat, self._present), {}
        for region_id, region in list(self._regions.items()):
            # A parent comes first, and replaces its children as it is drawn.
            if region.reads.isdisjoint(changed) or self._regions.get(region_id) is not region:
                continue
            before, had_children = region.fingerprint, self._forget_children(region_id)
            html = self._draw(view, region_id, region)
            if had_children or region.fingerprint != before:
                drawn[region_id] = html
        return drawn

    def _forget_children(self, parent: str) -> bool:
        children = [region_id for region_id, region in self._regions.items() if region.parent == parent]
        for child in children:
            self._forget_children(child)
            del self._regions[child]
        return bool(children)

    def _declare(
        self,
        view: View,
        parent: str | None,
        drawn: dict[str, Markup],
        region_id: str,
        template: str,
        /,
        alike: Hashable = None,
        **arguments: Any,
    ) -> Markup:
        self._regions[region_id] = region = Region(template, arguments, alike, parent)
        drawn[region_id] = self._draw(view, region_id, region)
        return drawn[region_id]

    def _draw(self, view: View, region_id: str, region: Region) -> Markup:
        shared = _SHARED.setdefault(self._room, {})
        key = (self._look, region_id, self._seat.role, region.alike, self._present)
        if region.alike is not None and key in shared:
            html, region.reads = shared[key]
        else:
            declared = len(self._regions)
            with view.noting() as read:
                live = partial(self._declare, view, region_id, {})
                html = self._look.render(region.template, view=view, live=live, region=region_id, **region.arguments)
            region.reads = frozenset(read)
            if region.alike is not None and len(self._regions) == declared:
                shared[key] = html, region.reads
        region.fingerprint = hash(html)
        return Markup(html)
