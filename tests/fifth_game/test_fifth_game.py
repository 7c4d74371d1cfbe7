"""A game is one package and one template folder. This one is dropped into a copy of the product, and played."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import Room
from tests.support.server import Server
from tests.support.tab import DESKTOP

HERE = Path(__file__).parent


class ServerOfACopy(Server):
    def launch(self):
        command, log = [sys.executable, "-m", "app", "serve"], self._log
        self.process = subprocess.Popen(
            command, cwd=self.data.parent, env=self.environment, stdout=log, stderr=log, process_group=0
        )
        return self


def test_a_new_game_needs_no_change_to_the_app(tmp_path, open_tab):
    for folder in ("app", "rules", "templates", "static", "alembic"):
        shutil.copytree(HERE.parents[1] / folder, tmp_path / folder)
    for folder in ("rules", "templates"):
        shutil.copytree(HERE / folder, tmp_path / folder, dirs_exist_ok=True)

    with ServerOfACopy(tmp_path / "data") as server:
        assert "앞면이면 1점" in server.http.get("/").text
        gm, minji = (open_tab(seat, size=DESKTOP) for seat in Room(server, "coin", "민지", table_dice=True))
        minji.click("캐릭터 고르기")
        minji.panel.get_by_label("이름").fill("찰스")
        minji.click("캐릭터 만들기")
        gm.click("내기 걸기")
        minji.spotlight.locator(".by-hand").fill("1")
        minji.click("던지기")
        expect(gm.log).to_contain_text("찰스가 앞면을 냈어요.")
        expect(gm.card("찰스")).to_contain_text("점수 1")
        gm.click("되돌리기")
        gm.click("이 행동 되돌리기")
        expect(minji.card("찰스")).to_contain_text("점수 0")
        server.assert_quiet()
