"""Naming a file that is sent to be saved."""

import re
from urllib.parse import quote

NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f"*/:<>?\\|\u202a-\u202e\u2066-\u2069]+')


def named(name: str, suffix: str, *, inline: bool = False) -> dict[str, str]:
    """A header holds only ASCII, so the real name is percent-encoded beside a plain one for old clients."""
    stem = NOT_IN_A_FILE_NAME.sub(" ", name).strip(" .") or "madang"
    names = f"filename=\"madang{suffix}\"; filename*=UTF-8''{quote(stem + suffix, safe='')}"
    return {"Content-Disposition": f"{'inline' if inline else 'attachment'}; {names}"}
