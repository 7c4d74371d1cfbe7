"""Programs that some tests need."""

import os
import shutil

import pytest


def program(name, *other_places):
    """Its path. Without it a test is skipped, except in CI."""
    found = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), *map(str, other_places)]))
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {name}, which is not installed")
    return found
