"""The `madang` command."""

import ipaddress
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn

import ifaddr
import segno
import typer
import uvicorn
from pydantic import ValidationError

from app.settings import Settings

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, help="Madang, a table that knows the rules.")

Data = Annotated[Path | None, typer.Option(help="The folder for the database and uploads.")]


@cli.callback()
def _commands() -> None:
    """Without a command, serve."""


@cli.command()
def serve(
    host: Annotated[str | None, typer.Option(help="127.0.0.1 by default; 0.0.0.0 lets your network in.")] = None,
    port: Annotated[int | None, typer.Option(help="8000 by default.")] = None,
    data: Data = None,
    workers: Annotated[int | None, typer.Option(help="Processes. More than one needs PostgreSQL.")] = None,
    public_url: Annotated[str | None, typer.Option(help="The address that players use, behind a proxy.")] = None,
) -> None:
    """Migrate the database and serve rooms."""
    settings = settings_from(host=host, port=port, data=data, workers=workers, public_url=public_url)
    if settings.workers > 1 and not settings.database_url:
        fail("SQLite cannot wake other processes, so --workers needs PostgreSQL: set MADANG_DATABASE_URL.")
    _announce(settings)
    uvicorn.run(
        "app.server:create_app",
        factory=True,
        host=settings.host,
        port=settings.port,
        workers=settings.workers,
        # The access log would hold invites and recovery links.
        access_log=False,
        log_level="warning",
        ws_max_size=4096,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=10,
    )


def settings_from(**flags: object) -> Settings:
    """Flags go into the environment, where worker processes find them too."""
    os.environ.update({f"MADANG_{name.upper()}": str(value) for name, value in flags.items() if value is not None})
    try:
        return Settings()
    except ValidationError as invalid:
        fail("\n".join(f"{error['loc'][0]}: {error['msg']}" for error in invalid.errors()))


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _announce(settings: Settings) -> None:
    everywhere = settings.host in ("0.0.0.0", "::")
    typer.echo(f"Madang is at {_url('127.0.0.1' if everywhere else settings.host, settings.port)}")
    typer.echo(f"Its data is in {'PostgreSQL' if settings.database_url else settings.data}")
    if settings.public_url or not _is_loopback(settings.host):
        shared = settings.public_url or _url(_own_address() if everywhere else settings.host, settings.port)
        typer.echo(f"Open {shared} yourself, so that your invites carry it:")
        with suppress(UnicodeEncodeError):
            segno.make(shared, micro=False).terminal(compact=True)
    sys.stdout.flush()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _own_address() -> str:
    """A guess at the one that friends on the same network can reach: home routers mostly give out 192.168.*."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return min(usable, key=lambda address: not address.startswith("192.168."), default=socket.gethostname())


def main() -> None:
    arguments = sys.argv[1:]
    serving = not arguments or (arguments[0].startswith("-") and arguments[0] != "--help")
    cli(["serve", *arguments] if serving else arguments, prog_name="madang")
