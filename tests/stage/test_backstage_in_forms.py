"""A slip of the thumb in one of the GM's forms does not bring a backstage NPC on."""

import re

from tests.games.breach.player import GUARD
from tests.games.breach.story import Story as BreachStory
from tests.games.buddy.night import Night
from tests.games.buddy.player import overed
from tests.games.gag.troupe import Troupe
from tests.games.juggernaut.story import Story as JuggernautStory
from tests.support.pages import panel


def test_an_opposed_gag_starts_against_someone_on_stage():
    troupe = Troupe()
    troupe.gm.do("character.hide", character=troupe.boss())
    form = panel(troupe.gm, "oppose", character=troupe.hogu)
    assert f'name="opponent" value="{troupe.foil}"' in form
    assert "부장님 (무대 뒤)" in form


def test_double_cross_starts_a_contest_on_stage_and_marks_who_is_not():
    night = Night()
    foe = night.fight(action_value=30)
    night.gm.do("character.hide", character=overed(night.gm, "흑막", enemy=True))
    assert re.search(r'name="defender".*?value="(\w+)" selected', panel(night.gm, "call"), re.DOTALL)[1] == foe
    for form in (panel(night.gm, "fight"), panel(night.gm, "move", character=foe)):
        assert re.search(r"흑막[^<]* \(무대 뒤\)", form)


def test_the_enemy_on_stage_is_the_first_that_can_strike():
    story = JuggernautStory()
    story.gm.do("character.hide", character=story.gm.create("juggernaut.add_enemy", "흑막", difficulty=9))
    story.gm.create("juggernaut.add_enemy", "게", difficulty=4)
    story.gm.do("juggernaut.start_fight")
    assert re.findall("<p><b>(.+?)</b>", panel(story.gm, "strike")) == ["게", "흑막"]


def test_one_who_could_join_dramatic_time_is_marked():
    story = BreachStory()
    story.gm.do("character.hide", character=story.gm.create("breach.add_npc", "흑막", **GUARD))
    story.fight()
    assert "흑막 (무대 뒤)" in panel(story.gm, "drama")
