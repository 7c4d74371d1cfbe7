"""Static files, served from memory under an address that changes when any of them does."""

import hashlib
from functools import cache

from app.resources import GAME_FOLDERS, STATIC


class Assets:
    def __init__(self) -> None:
        folders = {"": STATIC} | {f"games/{found.parent.name}/": found for found in GAME_FOLDERS.glob("*/static")}
        self.files = {
            prefix + file.relative_to(folder).as_posix(): file.read_bytes()
            for prefix, folder in sorted(folders.items())
            for file in sorted(folder.rglob("*"))
            if file.is_file()
        }
        # One request for all the shared styles, with no build step. Layers, not file order, settle what wins.
        self.files["madang.css"] = b"\n".join(self.files[name] for name in self.under("css/", ".css"))
        self.version = hashlib.sha256(b"".join(self.files.values())).hexdigest()[:12]

    def under(self, folder: str, suffix: str) -> list[str]:
        return [name for name in self.files if name.startswith(folder) and name.endswith(suffix)]


@cache
def assets() -> Assets:
    return Assets()
