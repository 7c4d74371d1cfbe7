"""Markdown, for guides and for what users write. Raw HTML stays text, and nothing is fetched from elsewhere."""

from markdown_it import MarkdownIt
from markupsafe import Markup

from app.resources import GAME_FOLDERS

_MARKDOWN = MarkdownIt("js-default", {"html": False}).disable("image")
_AS_TYPED = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")


def markdown(text: str) -> Markup:
    """A line break that was typed is kept."""
    return Markup(_AS_TYPED.render(text))


def game_text(game: str, name: str, language: str) -> Markup:
    """A game's `guide` or `gm` page, or nothing if it has none."""
    file = GAME_FOLDERS / game / f"{name}.{language}.md"
    return Markup(_MARKDOWN.render(file.read_text(encoding="utf-8")) if file.is_file() else "")
