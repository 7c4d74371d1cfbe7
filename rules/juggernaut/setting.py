"""What the campaign is about."""

from typing import Literal

from rules.core import EVERYONE, Event, GmCommand, Prose
from rules.juggernaut.state import Play


class SettingChanged(Event):
    type: Literal["juggernaut.setting_changed"] = "juggernaut.setting_changed"
    text: str


class SetSetting(GmCommand):
    type: Literal["juggernaut.set_setting"] = "juggernaut.set_setting"
    text: Prose

    def resolve(self, play: Play) -> None:
        play.change_table(setting=self.text)
        play.tell(EVERYONE, SettingChanged(text=self.text))
