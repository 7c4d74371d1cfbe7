"""What an attack is most likely to be, so that its player is asked only where there is a real choice."""

from rules.buddy.character import Character
from rules.buddy.engagements import engaged, guard_move
from rules.buddy.powers import usable_combos
from rules.buddy.sheet import Combo, Weapon
from rules.buddy.state import Situation, distinct
from rules.buddy.turns import the_fight
from rules.core import Model, Who, barred_by


class Aim(Model):
    # Blank for a plain attack, and for bare hands.
    combo: str
    weapon: str
    target: Who | None
    close_in: bool
    # No other target or weapon is worth asking about.
    obvious: bool


def aims_of(now: Situation, attacker: Character) -> tuple[Aim, ...]:
    """One for each combo that can attack now, and last the plain attack."""
    combos = [combo for combo in usable_combos(now, attacker) if combo.attacks]
    return tuple(_aim(now, attacker, combo) for combo in (*combos, None))


def _aim(now: Situation, attacker: Character, combo: Combo | None) -> Aim:
    skill = combo.skill if combo else None
    suited = [weapon for weapon in attacker.sheet.weapons if skill in (None, weapon.skill)]
    weapon = max(suited, key=lambda each: (each.attack, each.accuracy), default=None)
    is_melee = (skill or (weapon.skill if weapon else "melee")) == "melee"

    foes = [each for each in distinct(now, the_fight(now).fighters) if each.kind != attacker.kind and not each.down]
    near = [foe for foe in foes if engaged(now, attacker.id, foe.id)]
    in_reach = near if is_melee else foes
    close_in = bool(foes) and not in_reach and barred_by(guard_move, now, attacker) is None
    targets = in_reach or foes
    target = max(targets, key=lambda foe: foe.damage, default=None)

    counted_in = combo is not None and combo.includes_weapon
    one_weapon = weapon is None or counted_in or all(_as_good(weapon, other) for other in suited)
    return Aim(
        combo=combo.name if combo else "",
        weapon=weapon.name if weapon else "",
        target=target.who if target else None,
        close_in=close_in,
        obvious=one_weapon and len(targets) == 1 and (bool(in_reach) or close_in),
    )


def _as_good(weapon: Weapon, other: Weapon) -> bool:
    return weapon.skill == other.skill and weapon.attack >= other.attack and weapon.accuracy >= other.accuracy
