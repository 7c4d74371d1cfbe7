"""Where the folders that are not Python live: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
GAME_FOLDERS = TEMPLATES / "games"
STATIC = _ROOT / "static"
MIGRATIONS = _ROOT / "alembic"
LOCALES = _PACKAGE / "locales"
