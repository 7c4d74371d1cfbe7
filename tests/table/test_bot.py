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


def test_the_bot_says_why_it_cannot_join(open_room):
    command = [sys.executable, BOT, open_room("gag", "심사위원 봇").invite_url]
    ended = subprocess.run(command, env=os.environ | {"no_proxy": "*"}, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr.count("\n"), "심사위원 봇" in ended.stderr) == (1, 1, True)
