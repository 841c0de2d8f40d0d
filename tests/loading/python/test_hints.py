"""A beginner's mistakes in Python, and the remedy that is shown for each."""

import pytest

GAME = """\
from ecs_games import *
@component
class Door:
    {body}
@system
def act(world):
    [door] = world.every(Door)
    {line}
game = Game("g", levels="@D\\n", legend={{"@": [Player()], "D": [{door}]}}, win={win})
"""


@pytest.fixture
def error(write, cli):
    def error(line="pass", body="needs: int = 2", door="Door()", win="None"):
        game = write("g/game.py", GAME.format(body=body, line=line, door=door, win=win))
        done = cli("run", game, "--ticks", 1)
        assert done.exit_code == 1
        return next(line for line in done.stderr.splitlines() if ": error: " in line)

    return error


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("door.needs", "write world.get(entity, Door).needs"),
        ("door.needs = 1", "write world.get(entity, Door).needs"),
        ("door.x", "write world.get(entity, Position).x"),
        ("world.query(Door)[0].needs", "for entity, component in world.query(Door)"),
        ("1 < Door.needs", "write world.get(entity, Class).field"),
        ("world.get(door, Door).neds = 1", 'did you mean "needs"?'),
        ("world.get(door, Door).hp = 1", "as in hp: int = 1"),
        ("Player().speed = 1", 'no field "speed"; use one of control'),
        ('world.spawn(Look("yellow", "key"))', '"yellow" is a colour, and not a shape'),
    ],
)
def test_an_error_in_a_system_has_a_remedy(error, line, remedy):
    assert remedy in error(line)


def test_a_number_that_cannot_be_meant_as_an_entity_gets_no_hint(error):
    assert "has no attribute 'append' (in the system" in error("world.tick.append(1)")


def test_a_field_that_is_set_only_in_init(error):
    assert "as in needs: int = 1, and write no __init__" in error(body="def __init__(self): self.needs = 2")


@pytest.mark.parametrize(
    "use", [{"line": "world.get(door, Door).hp -= 1"}, {"door": "Door(5)"}, {"door": "Door(hp=5)"}]
)
def test_a_field_with_no_annotation(error, use):
    assert "write hp: int = 3" in error(body="hp = 3", **use)


def test_a_lambda_is_not_told_to_be_a_def(error):
    assert error(win="lambda: False").endswith("has the wrong parameters; write lambda world: ...")
