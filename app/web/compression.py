"""Answers are compressed, since phones are often on slow lines."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

# Their answers are empty or tiny, and they are nearly all the requests.
TOO_SMALL = ("/commands", "/signals")


class Compressing(GZipMiddleware):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(app, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not scope["path"].endswith(TOO_SMALL):
            return await super().__call__(scope, receive, send)
        return await self.app(scope, receive, send)
