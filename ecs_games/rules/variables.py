"""Changing a variable."""

from ecs_games.components import resource
from ecs_games.components.values import VariableName
from ecs_games.core.errors import GameError
from ecs_games.rules.conditions import amount
from ecs_games.rules.firing import Firing
from ecs_games.rules.rulebook import effect

_LARGEST = 10**15


@resource(cosmetic=True)
class Course:
    """A world has this where several levels are played in turn, so that changing `level` goes to another."""

    last: int | None = None
    """None where they loop."""
    asked_for: int | None = None


@effect
def change(firing: Firing, name: VariableName, sign: str, operand: int | str) -> None:
    """What `score +10`, `lives -1`, `bonus *2` and `time = 30` are parsed to."""
    variables, value = firing.world.variables, amount(firing.world, operand)
    if sign != "=":
        value = variables[name] * value if sign == "*" else variables[name] + (value if sign == "+" else -value)
    if abs(value) > _LARGEST:
        raise GameError(f"the variable {name} has run away, past {_LARGEST:,}; hold it down with `limit`")
    variables[name] = value
    if name == "level" and (course := firing.world.find_resource(Course)):
        course.asked_for = max(value, 1)
        firing.world.status = "won" if course.last and value > course.last else "restarting"
