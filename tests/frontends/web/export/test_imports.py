import re
from pathlib import Path

import pytest

import ecs_games
from ecs_games import LoadError
from ecs_games.frontends.web.export.engine import LEFT_OUT, UNUSED_BY_ENGINE
from ecs_games.frontends.web.export.imports import check_imports


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("import numpy.linalg", "numpy"),
        ("from PIL import Image", "PIL"),
        ("def later(): import arcade", "arcade"),
        ("import tkinter", "tkinter"),
        ("from ecs_games import gym", "ecs_games.gym"),
    ],
)
def test_a_package_that_the_page_lacks_is_refused_by_name(write, source, name):
    with pytest.raises(LoadError, match=rf"mine\.py:2:\d+: error: a page has no {name};"):
        check_imports([write("mine.py", f"import random\n{source}")])


def test_what_the_page_has_or_never_runs_is_let_through(write):
    source = """
        import esper, statistics, helper
        from ecs_games import system
        try:
            import numpy
        except ImportError:
            import scipy
        if __name__ == "__main__":
            import arcade
    """
    with pytest.raises(LoadError) as caught:
        check_imports([write("mine.py", source), write("helper.py", "")])
    assert [problem.message.split(";")[0] for problem in caught.value.problems] == ["a page has no scipy"]


def test_the_engine_imports_none_of_what_only_a_page_with_python_has():
    package = Path(ecs_games.__file__).parent
    left_out = (*LEFT_OUT, "export", "studio", "window", "terminal", "image")
    sources = [
        path
        for path in package.rglob("*.py")
        if not {*path.relative_to(package).with_suffix("").parts} & {*left_out}
    ]
    lines = (re.findall(r"^ *(?:import|from) (\w+)", path.read_text("utf-8"), re.MULTILINE) for path in sources)
    imported = {name for names in lines for name in names}
    assert "tomllib" in imported
    assert not imported & UNUSED_BY_ENGINE
