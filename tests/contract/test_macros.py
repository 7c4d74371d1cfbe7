"""Nothing is written in a template and then left out of every page."""

import re
from collections import Counter

from app.resources import TEMPLATES
from tests.released.record import ROOT

# Their macros are looked up by an event's, a prompt's or a question's type.
DRAWN_BY_TYPE = {"lines", "prompts", "moments", "answers", "highlights"}


def test_every_macro_is_called():
    templates = list(TEMPLATES.rglob("*.html"))
    sources = (file.read_text("utf-8") for file in (*templates, *(ROOT / "app").rglob("*.py")))
    mentions = Counter(word for source in sources for word in re.findall(r"\w+", source))
    called_by_name = (file for file in templates if not {file.stem, file.parent.name} & DRAWN_BY_TYPE)
    macros = [name for file in called_by_name for name in re.findall(r"macro (\w+)\(", file.read_text("utf-8"))]
    assert macros
    assert [name for name in macros if mentions[name] == macros.count(name)] == []
