"""A session under way, with the moves that most tests begin with."""

from tests.games.juggernaut.player import BAKER, KEEPER, hero
from tests.support.table import Table

BACKGROUNDS_FOR_POOL = {1: [], 2: [BAKER], 3: [KEEPER], 4: [KEEPER, BAKER]}


class Story:
    """민지 plays `pc`, and 도윤 plays `friend`."""

    def __init__(self, **options):
        self.table = Table("juggernaut", "민지", "도윤", **options)
        self.gm, self.player, self.other = self.table
        self.pc, self.friend = hero(self.player), hero(self.other, "나래")
        self.gm.do("session.start")

    @property
    def sheet(self):
        return self.gm.sheet(self.pc)

    def enemy(self, difficulty, hp=None):
        enemy = self.gm.create("juggernaut.add_enemy", "크라켄", difficulty=difficulty)
        if hp is not None:
            self.set("hp", hp, enemy)
        return enemy

    def set(self, field, value, character=None):
        return self.gm.do("character.set", character=character or self.pc, field=field, value=value)

    def roll(self, *dice, character=None, **call):
        """Call a check, at difficulty 5 unless told otherwise, and roll it with as many dice as are given."""
        character = character or self.pc
        temporary = ["행운의 동전"] * max(0, len(dice) - 4)
        for text in temporary:
            self.gm.do("juggernaut.grant", character=character, text=text)
        self.gm.do("juggernaut.call", character=character, **(call or {"difficulty": 5}))
        backgrounds = BACKGROUNDS_FOR_POOL[min(len(dice), 4)]
        sitter = self.player if character == self.pc else self.other
        return sitter.do("juggernaut.roll", backgrounds=backgrounds, temporary=temporary, dice=dice)

    def attack(self, enemy, *dice, **who):
        return self.roll(*dice, kind="attack", enemy=enemy, **who)

    def dodge(self, enemy, *dice, **who):
        return self.roll(*dice, kind="dodge", enemy=enemy, **who)
