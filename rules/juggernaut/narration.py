"""Whoever loses the check tells what happens, with the winner's keywords. It holds up nobody."""

from collections.abc import Iterable
from typing import Literal

from rules.core import EVERYONE, Answer, CharacterId, Event, GmCommand, Prompt, Prose, Refusal, Step, Who
from rules.juggernaut.passages import Passage, marks_in
from rules.juggernaut.state import Excerpt, Keyword, Kind, Outcome, Play, Situation

EXCERPT_LENGTH = 200


class NarratePrompt(Prompt):
    kind: Kind
    success: bool
    intent: str
    keywords: tuple[Keyword, ...]
    # The ids of those that a passage has spelled out so far.
    used: tuple[str, ...]


class Lapsed(Event):
    type: Literal["juggernaut.lapsed"] = "juggernaut.lapsed"
    character: Who
    keywords: tuple[Keyword, ...]


class Narration(Step):
    type: Literal["juggernaut.narration"] = "juggernaut.narration"
    character: CharacterId
    kind: Kind = "check"
    success: bool
    intent: str
    keywords: tuple[Keyword, ...]
    used: tuple[str, ...] = ()
    stacks = False
    in_background = True

    @property
    def untold(self) -> tuple[Keyword, ...]:
        return tuple(keyword for keyword in self.keywords if keyword.id not in self.used)

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        hero = now.character(self.character)
        narrator = None if self.success else now.seat_to_ask(hero)
        yield NarratePrompt(
            type="juggernaut.narrate",
            step=self.id,
            seat=narrator,
            character=hero.who,
            kind=self.kind,
            success=self.success,
            intent=self.intent,
            keywords=self.keywords,
            used=self.used,
        )
        yield Prompt(type="juggernaut.move_on", step=self.id, seat=narrator, character=hero.who, optional=True)

    def cancel(self, play: Play) -> None:
        """By the GM, or by the session's end. The log says what the story never got to."""
        self.close(play)
        if self.untold:
            play.tell(EVERYONE, Lapsed(character=play.character(self.character).who, keywords=self.untold))

    def close(self, play: Play) -> None:
        """Keywords that have had their story leave the spotlight."""
        play.finish(self)
        if play.table.stamp and play.table.stamp.keywords == self.keywords:
            play.change_table(stamp=None)


def owe_narration(play: Play, outcome: Outcome, keywords: tuple[Keyword, ...]) -> None:
    narration = Narration(
        id=play.new_step_id(),
        character=outcome.character.id,
        kind=outcome.kind,
        success=outcome.success,
        intent=outcome.intent,
        keywords=keywords,
    )
    play.push(narration)


def forget_bare_narrations(play: Play, character: CharacterId) -> None:
    """With no keyword to honour, a narration is not worth a reminder once the story has moved on."""
    for narration in play.all_pending(Narration):
        if narration.character == character and not narration.keywords:
            play.finish(narration)


class Narrated(Event):
    type: Literal["juggernaut.narrated"] = "juggernaut.narrated"
    character: Who
    by_gm: bool
    keywords: tuple[Keyword, ...]
    passage: Passage

    @property
    def text(self) -> str:
        """Like any line that has words, it can be quoted and can call a cut-in."""
        return self.passage.text


class Narrate(Answer):
    type: Literal["juggernaut.narrate"] = "juggernaut.narrate"
    text: Prose
    # Keeps the keywords pinned for another passage.
    more: bool = False

    def resolve(self, play: Play) -> None:
        narration, prompt = play.answered(self, Narration)
        passage = Passage(id=play.new_id(), text=self.text, marks=marks_in(self.text, narration.keywords))
        if self.more:
            used = (k.id for k in narration.keywords if k.id in narration.used or passage.uses(k))
            play.update(narration.but(used=tuple(used)))
        else:
            narration.close(play)
        if not narration.success:
            excerpt = Excerpt(passage=passage.id, character=prompt.about, text=self.text[:EXCERPT_LENGTH])
            play.change_table(correctable=(*correctable_but(play, narration.character), excerpt))
        narrated = Narrated(
            character=prompt.about, by_gm=narration.success, keywords=narration.keywords, passage=passage
        )
        play.tell(EVERYONE, narrated)


class MovedOn(Event):
    type: Literal["juggernaut.moved_on"] = "juggernaut.moved_on"
    character: Who
    by_gm: bool


class MoveOn(Answer):
    """The narrator is done without another passage, having told it aloud or in chat."""

    type: Literal["juggernaut.move_on"] = "juggernaut.move_on"

    def resolve(self, play: Play) -> None:
        narration, prompt = play.answered(self, Narration)
        narration.close(play)
        play.tell(EVERYONE, MovedOn(character=prompt.about, by_gm=narration.success))


def correctable_but(now: Situation, character: CharacterId) -> tuple[Excerpt, ...]:
    return tuple(excerpt for excerpt in now.table.correctable if excerpt.character.id != character)


class Corrected(Event):
    type: Literal["juggernaut.corrected"] = "juggernaut.corrected"
    excerpt: Excerpt
    text: str


class Correct(GmCommand):
    """Cut in on a character's latest passage, which stays in the log beside the correction."""

    type: Literal["juggernaut.correct"] = "juggernaut.correct"
    character: CharacterId
    text: Prose

    def resolve(self, play: Play) -> None:
        character = play.character(self.character)
        excerpt = next((found for found in play.table.correctable if found.character.id == character.id), None)
        if excerpt is None:
            raise Refusal("juggernaut.nothing_to_correct", name=character.name)
        play.tell(EVERYONE, Corrected(excerpt=excerpt, text=self.text))
