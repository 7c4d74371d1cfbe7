"""What every answer tells the browser, unless its route says otherwise."""

from starlette.types import Message, Send

# Inline style attributes carry numbers for gauges and colours. Nothing inline can run.
POLICY = (
    "default-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
DEFAULT_HEADERS = (
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # Invites and recovery links are in the address.
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
)


def with_default_headers(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = {name for name, _ in message["headers"]}
            message["headers"] = [*message["headers"], *(pair for pair in DEFAULT_HEADERS if pair[0] not in own)]
        await send(message)

    return send_with_headers
