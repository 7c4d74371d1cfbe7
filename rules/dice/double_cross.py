"""The Double Cross check: d10s that are rolled again for as long as any of them is critical."""

from rules.core import Chance, Invalid, Model
from rules.dice.cup import Cup
from rules.dice.roll import Throw

SIDES = 10
USUAL_CRITICAL = 10
LOWEST_CRITICAL = 2


class Wave(Model):
    """The dice that were thrown together, in the order they fell."""

    faces: tuple[int, ...]
    # Positions in `faces`: the critical dice, or else the one highest.
    counted: tuple[int, ...]
    score: int

    @property
    def throw(self) -> Throw:
        """The wave as dice to draw."""
        ignored = set(range(len(self.faces))) - set(self.counted)
        return Throw(sides=SIDES, faces=self.faces, ignored=tuple(sorted(ignored)))


class Check(Model):
    critical_value: int
    modifier: int
    waves: tuple[Wave, ...]

    @property
    def critical(self) -> bool:
        return len(self.waves) > 1

    @property
    def fumble(self) -> bool:
        """All ones on the first roll."""
        return bool(self.waves) and max(self.waves[0].faces) == 1

    @property
    def doomed(self) -> bool:
        """A fumble, or no dice to roll, fails whatever the difficulty."""
        return self.fumble or not self.waves

    @property
    def total(self) -> int:
        return 0 if self.doomed else sum(wave.score for wave in self.waves) + self.modifier

    def meets(self, difficulty: int) -> bool:
        return not self.doomed and self.total >= difficulty


def roll_check(chance: Chance, dice: int, critical_value: int = USUAL_CRITICAL, modifier: int = 0) -> Check:
    """A wave with a critical die scores 10, and its critical dice roll again; any other scores its highest."""
    if critical_value < LOWEST_CRITICAL:
        raise Invalid("dice.critical_too_low", lowest=LOWEST_CRITICAL)
    waves: list[Wave] = []
    cup = Cup(chance)
    while dice > 0:
        faces = cup.dice(dice, SIDES)
        if criticals := tuple(n for n, face in enumerate(faces) if face >= critical_value):
            waves.append(Wave(faces=faces, counted=criticals, score=SIDES))
        else:
            waves.append(Wave(faces=faces, counted=(faces.index(max(faces)),), score=max(faces)))
        dice = len(criticals)
    return Check(critical_value=critical_value, modifier=modifier, waves=tuple(waves))
