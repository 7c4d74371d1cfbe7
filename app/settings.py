"""What the host can set. Each field is also the environment variable `MADANG_<FIELD>`."""

from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MADANG_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=1, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("madang", appauthor=False))
    workers: int = Field(default=1, ge=1)
    public_url: str = ""
    database_url: str = Field(default="", repr=False)
    host_passphrase: str = Field(default="", repr=False)
    rate_limits: bool = True

    @field_validator("public_url")
    @classmethod
    def _whole_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment):
            raise ValueError("must look like https://example.org or https://example.org/madang")
        return url.rstrip("/")

    @property
    def base_path(self) -> str:
        """The sub-path that a proxy serves us under, or nothing."""
        return urlsplit(self.public_url).path
