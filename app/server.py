"""Putting the application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.discovery import modules_in
from app.play.people import People
from app.play.rooms import Rooms
from app.settings import Settings
from app.storage.database import Database
from app.storage.engine import open_engine
from app.storage.migrations import migrate
from app.web.errors import handle_errors
from app.web.guards import Guards
from app.web.visit import Services


def create_app(settings: Settings | None = None) -> FastAPI:
    chosen = settings or Settings()

    @asynccontextmanager
    async def running(app: FastAPI) -> AsyncIterator[None]:
        database = Database(open_engine(chosen))
        migrate(database.engine)
        app.state.services = Services(chosen, Rooms(database, chosen), People(database))
        yield
        await database.close()

    # The bundled documentation pages load their scripts from another host.
    app = FastAPI(
        title="Madang",
        version=version("madang"),
        openapi_url="/api/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        lifespan=running,
    )
    for module in modules_in("app.web.routes"):
        app.include_router(module.router)
    handle_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guards, settings=chosen)
    return app
