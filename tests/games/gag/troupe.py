"""A GM, two players and their comedians, with a session open. Each has mind 7, skill 6 and body 6."""

from tests.support.table import Table

MAPPING = {"life": "body", "luck": "mind", "grit": "skill"}


def sheet_fields(effect="strike", cost=2):
    secret = {"cost": cost, "phrase": "그건 제 잔상입니다만", "effect": effect}
    return {"mind": 7, "skill": 6, "body": 6, "mapping": MAPPING, "secret": secret}


class Troupe:
    def __init__(self, effect="strike", cost=2, **options):
        self.table = Table("gag", "민지", "도윤", **options)
        self.gm, self.minji, self.doyun = self.table
        self.hogu = self.minji.create("gag.create", "호구", **sheet_fields(effect, cost))
        self.foil = self.doyun.create("gag.create", "바람잡이", **sheet_fields())
        self.gm.do("session.start")

    def sheet(self, character):
        return self.gm.sheet(character)

    def set(self, character, **numbers):
        for field, value in numbers.items():
            self.gm.do("character.set", character=character, field=field, value=value)

    def boss(self, life=6, pool=3):
        return self.gm.create("gag.add_npc", "부장님", life=life, luck=5, grit=5, pool=pool)

    def call(self, quota=2):
        self.gm.do("gag.call", character=self.hogu, stat="mind", quota=quota)

    def perform(self, *points, by=None):
        (by := by or self.minji).do("gag.perform", text="왕이 넘어지면? 킹콩.")
        self.score(*points, but=by)

    def score(self, *points, but=None):
        judges = (sitter for sitter in self.table if sitter is not (but or self.minji))
        for judge, given in zip(judges, points, strict=False):
            judge.do("gag.score", points=given)

    def secret(self, *points):
        self.minji.do("gag.secret", character=self.hogu, text="잔상입니다만")
        self.score(*points)

    @property
    def pool(self):
        return self.minji.prompt("gag.roll").pool
