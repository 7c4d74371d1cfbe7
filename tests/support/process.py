"""The `madang` command in a process of its own, forked from one that has already imported it, which saves seconds."""

import multiprocessing
import os
import pkgutil
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preload"])


class Forked:
    """As much of `Popen` as the tests use. `constants` replaces module constants, so that no test waits out a timer."""

    def __init__(self, arguments, environment, log, constants=None):
        self._process = _FORKS.Process(target=_run, args=(arguments, environment, log, constants or {}), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=60):
        self._process.join(timeout)
        assert self.poll() is not None, "the process is still running"
        return self.poll()


def _run(arguments, environment, log, constants):
    from app.cli import main

    os.setsid()
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.environ.clear()
    os.environ.update(environment)
    for name, value in constants.items():
        module, _, constant = name.partition(":")
        pkgutil.resolve_name(name)
        setattr(sys.modules[module], constant, value)
    sys.argv = ["madang", *map(str, arguments)]
    main()
