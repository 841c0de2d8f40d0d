"""Let a game that is made inside this clone run its own tests.

The project's tests use pytest's `importlib` mode, in which a test cannot import the files beside it.
A game's tests do that, as in `from game import Coin`.
"""

import sys
from pathlib import Path

import pytest

PROJECT_TESTS = Path(__file__).parent / "tests"


def pytest_collectstart(collector):
    if isinstance(collector, pytest.Module) and PROJECT_TESTS not in collector.path.parents:
        sys.path.insert(0, str(collector.path.parent))
