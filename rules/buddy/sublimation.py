"""Sublimating a Titus, for one boon."""

from typing import Literal, get_args

from rules.buddy.attack import Strike
from rules.buddy.character import Character, Lois
from rules.buddy.checks import Called
from rules.buddy.health import change_hp, require_down
from rules.buddy.imprint import dissolve
from rules.buddy.outcome import Outcome
from rules.buddy.state import Play, Situation, present, scenario_id
from rules.buddy.statuses import cure, require_status
from rules.buddy.terms import D10, Status
from rules.core import EVERYONE, CharacterId, Command, Event, Line, OptionalLine, Refusal, Who
from rules.core.text import loosely

OrdinaryBoon = Literal["dice", "result", "critical", "rise", "clear"]
Boon = Literal[OrdinaryBoon, "damage", "full_rise", "recharge"]

EXTRA_DICE = 10
EXTRA_DAMAGE_DICE = 5
RISING_HP = 10
# The D-Lois 특권계급, as sheets in each language name it, without spaces.
PRIVILEGE = ("특권계급", "特権階級", "privilege")


def boons_of(lois: Lois) -> tuple[Boon, ...]:
    """An imprint Lois sublimates like an S-Lois."""
    return get_args(Boon if lois.kind == "s" or lois.imprint else OrdinaryBoon)


def rising_hp(character: Character) -> int:
    return min(character.sheet.full_hp, RISING_HP + character.sheet.body)


def is_privileged(character: Character) -> bool:
    names = (loosely(lois.name) for lois in character.lois if lois.kind == "d")
    return any(word in name for name in names for word in PRIVILEGE)


class Sublimated(Event):
    type: Literal["buddy.sublimated"] = "buddy.sublimated"
    character: Who
    lois: str
    boon: Boon
    recipient: Who
    effect: str
    # Set when it was the imprint Lois.
    pair: str | None
    scenario: str


class CheckRaised(Event):
    type: Literal["buddy.check_raised"] = "buddy.check_raised"
    outcome: Outcome


class Sublimate(Command):
    type: Literal["buddy.sublimate"] = "buddy.sublimate"
    character: CharacterId
    lois: Line
    boon: Boon
    # What `clear` removes. Without one it is some other harm, which the table tracks in words.
    status: Status | None = None
    # What `recharge` gives a use back to.
    effect: OptionalLine = ""
    for_partner: bool = False
    personal = True

    def resolve(self, play: Play) -> None:
        character = play.owned(self.character)
        lois = character.find(character.lois, self.lois)
        if lois.state != "titus":
            raise Refusal("buddy.not_a_titus", lois=lois.name)
        if self.boon not in boons_of(lois):
            raise Refusal("buddy.boon_needs_s_lois", lois=lois.name)
        recipient = _partner(play, character, lois) if self.for_partner else character
        play.put(character.with_lois(lois, lois.but(state="sublimated")))
        sublimated = Sublimated(
            character=character.who,
            lois=lois.name,
            boon=self.boon,
            recipient=recipient.who,
            effect=self.effect,
            pair=character.pair_of(lois),
            scenario=scenario_id(play),
        )
        play.tell(EVERYONE, sublimated)
        self._grant(play, play.character(recipient.id))
        if lois.imprint:
            dissolve(play, character, lois.imprint)

    def _grant(self, play: Play, character: Character) -> None:
        boons = character.boons
        match self.boon:
            case "dice":
                play.put(character.but(boons=boons.but(dice=boons.dice + EXTRA_DICE)))
            case "critical":
                play.put(character.but(boons=boons.but(critical=boons.critical - 1)))
            case "damage":
                play.put(character.but(boons=boons.but(damage_dice=boons.damage_dice + EXTRA_DAMAGE_DICE)))
            case "result":
                _raise_check(play, character)
            case "rise" | "full_rise":
                require_down(character)
                hp = rising_hp(character) if self.boon == "rise" else character.sheet.full_hp
                change_hp(play, character.id, hp, "sublimation")
            case "clear" if self.status:
                require_status(character, self.status)
                cure(play, character.id, self.status)
            case "recharge":
                if not (used := character.used.get(self.effect)):
                    raise Refusal("buddy.nothing_to_recharge", name=character.name)
                play.put(character.but(used=character.used | {self.effect: used - 1}))


def _partner(now: Situation, character: Character, lois: Lois) -> Character:
    if not (lois.imprint and is_privileged(character)):
        raise Refusal("buddy.needs_privilege")
    if (partner := present(now, lois.imprint)) is None:
        raise Refusal("buddy.partner_absent", partner=lois.name)
    return partner


def _raise_check(play: Play, character: Character) -> None:
    """Add 1d10 to the latest check, and carry the new result into whatever still hangs on it."""
    old = character.latest
    if old is None or old.check.doomed:
        raise Refusal("buddy.no_check_to_raise", name=character.name)
    strike = next((step for step in play.all_pending(Strike) if step.mentions(old.id)), None)
    if strike is None and old.purpose in ("attack", "dodge"):
        raise Refusal("buddy.attack_is_over")
    raised = old.boosted(play.chance.die(D10))
    revise_check(play, character, raised)
    if strike and old.purpose == "attack":
        play.update(strike.but(outcome=raised))
    elif strike:
        strike.defended(play, strike.defence_of(character.id).but(dodge=raised))


def revise_check(play: Play, character: Character, raised: Outcome) -> None:
    """Put a raised result in the place of the character's latest check, and of an opposed roll that it sets."""
    play.put(character.but(latest=raised))
    play.change_table(last_check=raised)
    play.tell(EVERYONE, CheckRaised(outcome=raised))
    if raised.success and character.maddened_by == raised.id:
        cure(play, character.id, "berserk")
    for called in play.all_pending(Called):
        if called.against and called.against.id == raised.id:
            play.update(called.but(against=raised))
