"""A real `madang serve` on loopback."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """Keywords are settings: `Server(folder, host_passphrase="…")`."""

    def __init__(self, data, **settings):
        self.data, self.port = data, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        settings = {"rate_limits": "off", "data": data, "port": self.port, **settings}
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("MADANG_")}
        self.environment |= {f"MADANG_{name.upper()}": str(value) for name, value in settings.items()}
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False, cookies=no_cookies)
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self._log_read = 0

    def start(self):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "app", "serve"],
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=self._log,
            start_new_session=True,
        )
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                if self.http.get("/healthz").status_code == 200:
                    return self
            except httpx.TransportError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"the server did not start:\n{self.new_log()}")

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def new_log(self):
        self._log.seek(self._log_read)
        text = self._log.read()
        self._log_read = self._log.tell()
        return text

    def assert_quiet(self):
        log = self.new_log()
        assert "Traceback" not in log, log[-3000:]
        assert "No wording" not in log, log[-3000:]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()
        self._log.close()
