from pathlib import Path
from typing import get_args

import pytest

from ecs_games.components.palette import COLORS, BuiltInColor, BuiltInShape
from ecs_games.core.pack import STANDARD
from ecs_games.scene.shapes.shape import nameable_shapes

ROOT = Path(__file__).parents[2]


def test_editors_are_told_every_built_in_name():
    assert set(get_args(BuiltInColor)) == set(COLORS)
    assert set(get_args(BuiltInShape)) == set(nameable_shapes(STANDARD))


@pytest.mark.slow
def test_mypy_finds_each_planted_mistake_and_nothing_in_the_examples(write, cli, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    planted = Path(__file__).with_name("planted.txt").read_text("utf-8")
    cli("new", "coins", "--python")
    sound = ["coins", *(str(ROOT / "examples" / name) for name in ("snake", "pacman", "tetris"))]
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    # A cache that lasts spares reading the whole package each time.
    options = ["--strict", "--follow-imports=silent", f"--cache-dir={ROOT / '.mypy_cache/games'}"]
    report, _, _ = mypy.run([*options, str(write("planted.py", planted)), *sound])
    found = {line.partition(": error")[0] for line in report.splitlines() if ": error" in line}
    lines = enumerate(planted.splitlines(), 1)
    assert found == {f"planted.py:{at}" for at, line in lines if line.endswith("# mistake")}, report
