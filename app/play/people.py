"""People have no accounts. A token stands for them, and a link carries that to another browser."""

import time
from collections import OrderedDict, deque
from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select

from app.clock import now_ms
from app.ids import digest, new_id, new_secret
from app.models.people import CREDENTIALS, PEOPLE
from app.storage.database import Database
from rules.core import Missing

LinkKind = Literal["transfer", "recovery"]

TRANSFER_MINUTES = 15
TOKENS_REMEMBERED = 20_000


class Identity(NamedTuple):
    token: str
    # Several once the browser has redeemed a link of another. New seats go to the first.
    people: tuple[str, ...]
    # When the database last vouched for it, by the monotonic clock.
    read_at: float = 0

    @property
    def person(self) -> str:
        return self.people[0]


class People:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._remembered: OrderedDict[str, Identity] = OrderedDict()
        # A read that began before a token was revoked may end after.
        self._just_revoked: deque[str] = deque(maxlen=100)

    def remembered(self, token: str) -> Identity | None:
        """Without asking the database. Another process may have revoked it since."""
        return self._remembered.get(token)

    async def identify(self, token: str) -> Identity | None:
        people = await self._database.read(partial(_people_of, secret=token, kinds=("token",))) if token else ()
        if not people or token in self._just_revoked:
            self._remembered.pop(token, None)
            return None
        self._remembered[token] = identity = Identity(token, people, time.monotonic())
        if len(self._remembered) > TOKENS_REMEMBERED:
            self._remembered.popitem(last=False)
        return identity

    async def revoke(self, identity: Identity) -> None:
        """This token alone. Its people keep their other tokens and their links."""
        revocation = delete(CREDENTIALS).where(CREDENTIALS.c.hash == digest(identity.token))
        await self._database.write(lambda connection: connection.execute(revocation))
        self._just_revoked.append(identity.token)
        self._remembered.pop(identity.token, None)

    async def issue_link(self, identity: Identity, kind: LinkKind) -> str:
        """A transfer link works once, and briefly. A recovery link works until the next is made."""
        secret = new_secret()
        expires_at = now_ms() + TRANSFER_MINUTES * 60_000 if kind == "transfer" else None

        def replace_link(connection: Connection) -> None:
            earlier = (CREDENTIALS.c.person.in_(identity.people), CREDENTIALS.c.kind == kind)
            hashes = select(CREDENTIALS.c.hash).where(*earlier)
            connection.execute(delete(CREDENTIALS).where(CREDENTIALS.c.hash.in_(hashes)))
            _grant(connection, secret, kind, identity.people, expires_at)

        await self._database.write(replace_link)
        return secret

    async def behind_link(self, secret: str) -> tuple[str, ...]:
        return await self._database.read(partial(_behind_link, secret=secret))

    async def redeem(self, secret: str, holder: Identity | None) -> Identity:
        """A new token for the link's people, and for those that this browser already stood for."""
        token = new_secret()

        def exchange(connection: Connection) -> Identity:
            people = tuple(dict.fromkeys((holder.people if holder else ()) + _behind_link(connection, secret)))
            spent = (CREDENTIALS.c.hash == digest(secret), CREDENTIALS.c.kind == "transfer")
            if not connection.execute(delete(CREDENTIALS).where(*spent)).rowcount:
                # A recovery link, unless another process has just spent it.
                _behind_link(connection, secret)
            _grant(connection, token, "token", people)
            return Identity(token, people)

        return await self._database.write(exchange)


def newcomer() -> Identity:
    """Nobody yet: `register` them in the transaction that first seats them."""
    return Identity(new_secret(), (new_id(),))


def register(connection: Connection, identity: Identity) -> None:
    if connection.scalar(select(PEOPLE.c.id).where(PEOPLE.c.id == identity.person)) is None:
        connection.execute(insert(PEOPLE), {"id": identity.person, "created_at": now_ms()})
        _grant(connection, identity.token, "token", identity.people)


def _grant(on: Connection, secret: str, kind: str, people: tuple[str, ...], expires_at: int | None = None) -> None:
    shared = {"hash": digest(secret), "kind": kind, "expires_at": expires_at}
    on.execute(insert(CREDENTIALS), [shared | {"person": person, "position": n} for n, person in enumerate(people)])


def _behind_link(connection: Connection, secret: str) -> tuple[str, ...]:
    if people := _people_of(connection, secret, ("transfer", "recovery")):
        return people
    raise Missing("link.unknown")


def _people_of(connection: Connection, secret: str, kinds: tuple[str, ...]) -> tuple[str, ...]:
    in_time = or_(CREDENTIALS.c.expires_at.is_(None), CREDENTIALS.c.expires_at > now_ms())
    matching = (CREDENTIALS.c.hash == digest(secret), CREDENTIALS.c.kind.in_(kinds), in_time)
    return tuple(connection.scalars(select(CREDENTIALS.c.person).where(*matching).order_by(CREDENTIALS.c.position)))
