from contextlib import ExitStack

import pytest

from tests.support.server import Server


@pytest.fixture
def serve(tmp_path):
    """Starts a server that ends with the test, and that must not have logged a crash."""
    servers = []
    with ExitStack() as running:

        def start(data=tmp_path / "data", **settings):
            servers.append(running.enter_context(Server(data, **settings)))
            return servers[-1]

        yield start
        for server in servers:
            server.assert_quiet()
