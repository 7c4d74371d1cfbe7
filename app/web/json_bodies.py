"""JSON that nests deeply is refused before anything recurses into it."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute

from rules.core import Invalid

DEEPEST = 32


class ShallowJsonRequest(Request):
    async def json(self) -> Any:
        body = await self.body()
        try:
            value = json.loads(body)
        except RecursionError:
            raise Invalid("request.too_deep", most=DEEPEST) from None
        if body.count(b"[") + body.count(b"{") > DEEPEST and _is_too_deep(value):
            raise Invalid("request.too_deep", most=DEEPEST)
        return value


class ShallowJsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_shallow(request: Request) -> Response:
            return await handle(ShallowJsonRequest(request.scope, request.receive))

        return handle_shallow


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        nests = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [inner for nest in nests for inner in nest]
    return any(isinstance(each, dict | list) for each in level)
