"""Two players in an open session. Clara holds 2C 4H 9S, and Otto AS 8H KS."""

from dataclasses import replace

from rules.breach.cards import DECK
from tests.games.breach.player import GUARD, fated
from tests.support.table import Table


class Story:
    def __init__(self, clara=None, **options):
        self.table = Table("breach", "민지", "도윤", **options)
        self.gm, self.player, self.other = self.table
        self.clara, self.otto = fated(self.player, **clara or {}), fated(self.other, "오토", triggers=[])
        self.guard = self.gm.create("breach.add_npc", "경비병", **GUARD)
        self.gm.do("session.start", cards=["9S", "4H", "2C", "AS", "8H", "KS"])

    @property
    def sheet(self):
        return self.player.sheet(self.clara)

    @property
    def outcome(self):
        return self.gm.last_check.success, self.gm.last_check.total

    @property
    def asked(self):
        return [prompt.type for sitter in self.table for prompt in sitter.spotlight.prompts]

    def call(self, target=10, **terms):
        """Grace 2 and pistol 1: the card and 3."""
        self.gm.do("breach.call", character=self.clara, target=target, **{"aspect": "grace", "skill": "pistol"} | terms)

    def flip(self, *cards):
        return self.player.do("breach.flip", cards=cards)

    def fight(self, initiative="QD"):
        self.gm.do("breach.start_drama", characters=[self.clara, self.guard], cards=[initiative])

    def shoot(self, card, **fields):
        self.player.do("breach.attack", character=self.clara, target=self.guard, **fields)
        self.flip(card)

    def set(self, character, field, value):
        return self.gm.do("character.set", character=character, field=field, value=value)

    def leave_in_deck(self, *cards):
        clara = self.gm.now.character(self.clara)
        fate = clara.fate.but(discards=tuple(card for card in DECK if card not in cards))
        characters = (clara.but(fate=fate), *self.table.state.characters[1:])
        self.table.state = replace(self.table.state, characters=characters)
