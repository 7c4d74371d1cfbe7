import os
import subprocess
import sys
from pathlib import Path

from tests.support.client import frames_until

BOT = Path(__file__).parents[2] / "docs" / "bot.py"


def test_the_manuals_bot_judges_a_gag(open_room, open_vote):
    room = open_room("gag", "민지", "도윤")
    bot = subprocess.Popen([sys.executable, BOT, room.invite_url], env=os.environ | {"no_proxy": "*"})
    try:
        with room.gm.stream() as stream:
            frames_until(stream, "심사위원 봇")
            vote = open_vote(room)
            frames_until(stream, "gag.voted")
    finally:
        bot.kill()
        bot.wait()
    for judge in (vote.gm, vote.judge):
        judge.do("gag.score", points=0)
    assert vote.performer.prompt("gag.roll")["pool"] == 2
