import os
from pathlib import Path

import pytest

# Resolved on import, since each test runs in a folder of its own.
FOLDER = os.environ.get("ECS_GAMES_VECTORS") and Path(os.environ["ECS_GAMES_VECTORS"]).resolve()


@pytest.fixture
def vectors():
    if not FOLDER:
        pytest.skip("ECS_GAMES_VECTORS names no folder of rule vectors")
    return lambda name: (FOLDER / name).read_text("utf-8")
