"""What goes to standard error. No address is ever logged: invites and recovery links are addresses."""

from typing import Any

from app.settings import Settings


def log_config(settings: Settings) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
        # Below a warning, libraries log addresses, headers and statements.
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {"app": {"level": settings.log_level.upper()}},
    }
