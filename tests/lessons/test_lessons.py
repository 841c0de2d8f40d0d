"""Each lesson's tests fail on its starter files, and pass on a solution. The studio runs them so too."""

from pathlib import Path

import pytest

from ecs_games import load_game
from ecs_games.frontends.web.studio.projects.starters import files_in
from ecs_games.frontends.web.studio.running.pytest_runner import run_tests

LESSONS = sorted(path.parent for path in Path(__file__).parents[2].glob("lessons/*/README.md"))
SOLUTIONS = Path(__file__).with_name("solutions")
WORKED_EXAMPLES = ["test_blinky_aims_at_pacman"]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.name)


def outcomes(lesson, changes=None):
    return {row["name"]: row for row in run_tests(lesson.name, files_in(lesson) | (changes or {}), Path.cwd())}


@each_lesson
def test_the_starter_plays_and_fails_every_task(lesson):
    assert load_game(lesson).examine_all()[1] == []
    rows = outcomes(lesson)
    assert len(rows) >= 2
    assert [name for name, row in rows.items() if row["outcome"] != "failed"] in ([], WORKED_EXAMPLES)


@each_lesson
def test_a_solution_passes(lesson):
    rows = outcomes(lesson, files_in(SOLUTIONS / lesson.name))
    assert len(rows) >= 2
    assert [row["text"] for row in rows.values() if row["outcome"] != "passed"] == []


def test_a_students_test_that_cannot_fail_gets_no_mark():
    lazy = (
        (LESSONS[3] / "test_ghosts.py").read_bytes().replace(b'pytest.fail("write this test")', b"assert True")
    )
    marks = [row["outcome"] for row in outcomes(LESSONS[3], {"test_ghosts.py": lazy}).values()]
    assert marks == ["passed"] * 4 + ["failed"] * 3


def test_an_agent_that_ignores_the_ghost_gets_half_the_marks():
    reckless = (SOLUTIONS / "6-agent/agent.py").read_bytes().replace(b" - 100 * danger", b"")
    assert [row["outcome"] for row in outcomes(LESSONS[5], {"agent.py": reckless}).values()] == [
        "passed",
        "failed",
    ]
