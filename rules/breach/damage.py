"""Damage is a flip and not a duel: nobody cheats it, and it fires no trigger."""

from collections.abc import Iterable
from typing import Literal

from rules.breach import decks
from rules.breach.cards import BLACK_JOKER, RED_JOKER, VALUES, Played
from rules.breach.decks import FaceUp
from rules.breach.fate import best_keepable, cards_to_flip, keepable
from rules.breach.flips import ChoosePrompt, Flipping, FlipPrompt, Option
from rules.breach.sheet import Damage, Fated, Npc
from rules.breach.state import Hit, Play, Severity, Situation, all_fated
from rules.core import EVERYONE, Event, GmCommand, Model, Prompt, Refusal, Who


def fate_for_margin(margin: int) -> int:
    if margin == 0:
        return -2
    if margin <= 5:
        return -1
    return 0 if margin <= 10 else 1


def severity_of(card: str) -> Severity:
    if card == BLACK_JOKER:
        return "none"
    if card == RED_JOKER:
        return "critical"
    if VALUES[card] <= 5:
        return "weak"
    return "moderate" if VALUES[card] <= 10 else "severe"


def damage_of(card: str, damage: Damage) -> int:
    weak, moderate, severe = damage
    return {"none": 0, "weak": weak, "moderate": moderate, "severe": severe, "critical": severe}[severity_of(card)]


def through_armor(damage: int, armor: int) -> int:
    return max(1, damage - armor) if damage else 0


class Blow(Model):
    attacker: Who
    victim: Who
    damage: Damage


class Damaged(Event):
    type: Literal["breach.damaged"] = "breach.damaged"
    hit: Hit


class Downed(Event):
    type: Literal["breach.downed"] = "breach.downed"
    character: Who


def put_fighter(play: Play, changed: Fated | Npc) -> None:
    """For any change that can bring a character's wounds to 0."""
    if changed.down and not play.character(changed.id).down:
        play.tell(EVERYONE, Downed(character=changed.who))
    play.put(changed.but(wounds_taken=min(changed.wounds_taken, changed.max_wounds)))


class Rested(Event):
    type: Literal["breach.rested"] = "breach.rested"
    characters: tuple[Who, ...]


class Rest(GmCommand):
    """Wounds outlast a session, until the GM says that there has been time to heal."""

    type: Literal["breach.rest"] = "breach.rest"

    def resolve(self, play: Play) -> None:
        if play.table.drama:
            raise Refusal("breach.no_rest_in_drama")
        wounded = [fated for fated in all_fated(play) if fated.wounds_taken]
        if not wounded:
            raise Refusal("breach.nobody_wounded")
        for fated in wounded:
            play.put(fated.but(wounds_taken=0))
        play.tell(EVERYONE, Rested(characters=tuple(fated.who for fated in wounded)))


class DamageFlip(Flipping):
    type: Literal["breach.damage"] = "breach.damage"
    blow: Blow
    fate: int
    face_up: FaceUp | None = None

    def by_npc(self, now: Situation) -> bool:
        return isinstance(now.character(self.blow.attacker.id), Npc)

    def flipper(self, now: Situation) -> Fated | Npc:
        """An NPC has no deck, so its victim flips for it."""
        return now.character((self.blow.victim if self.by_npc(now) else self.blow.attacker).id)

    def prompts(self, now: Situation) -> Iterable[Prompt]:
        flipper = self.flipper(now)
        if self.face_up is None:
            yield FlipPrompt(
                step=self.id,
                seat=flipper.owner,
                character=flipper.who,
                purpose="damage",
                count=cards_to_flip(self.fate),
                fate=self.fate,
            )
            return
        options = (Option(card=card, result=self._dealt(now, card)) for card in keepable(self.face_up.cards, self.fate))
        yield ChoosePrompt(
            step=self.id,
            seat=flipper.owner,
            character=flipper.who,
            purpose="damage",
            flipped=self.face_up.cards,
            options=tuple(options),
        )

    def flip(self, play: Play, character: Who) -> None:
        face_up = decks.flip(play, character.id, cards_to_flip(self.fate))
        flipped = self.but(face_up=face_up)
        if self.by_npc(play) or len(set(map(severity_of, keepable(face_up.cards, self.fate)))) == 1:
            flipped.skip(play)
        else:
            play.update(flipped)
            play.tell(EVERYONE, DamageFlipped(character=character, flipped=face_up.cards, fate=self.fate))

    def keep(self, play: Play, character: Who, played: Played) -> None:
        assert self.face_up is not None
        self.cancel(play)
        victim, dealt = play.character(self.blow.victim.id), self._dealt(play, played.card)
        hurt = victim.but(wounds_taken=victim.wounds_taken + dealt)
        hit = Hit(
            id=self.id,
            attacker=self.blow.attacker,
            victim=victim.who,
            fate=self.fate,
            flipped=self.face_up.cards,
            kept=played.card,
            severity=severity_of(played.card),
            damage=damage_of(played.card, self.blow.damage),
            armor=victim.armor,
            dealt=dealt,
            wounds=hurt.wounds,
        )
        play.change_table(last_hit=hit)
        play.tell(EVERYONE, Damaged(hit=hit))
        put_fighter(play, hurt)

    def skip(self, play: Play) -> None:
        flipper = self.flipper(play).who
        if self.face_up is None:
            self.flip(play, flipper)
        else:
            self.keep(play, flipper, Played.of(best_keepable(self.face_up.cards, self.fate)))

    def cancel(self, play: Play) -> None:
        if self.face_up:
            decks.discard(play, self.face_up)
        play.finish(self)

    def _dealt(self, now: Situation, card: str) -> int:
        return through_armor(damage_of(card, self.blow.damage), now.character(self.blow.victim.id).armor)


class DamageFlipped(Event):
    """Told only when there is a card to choose."""

    type: Literal["breach.damage_flipped"] = "breach.damage_flipped"
    character: Who
    flipped: tuple[str, ...]
    fate: int
