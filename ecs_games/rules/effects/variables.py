"""The effects that change a variable or a field, such as `score +10` and `other.hp -self.power`."""

from dataclasses import dataclass

from ecs_games.components.values import VariableName, Who
from ecs_games.core.errors import GameError
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.expressions import Expression, calculate
from ecs_games.rules.language.fields import Field
from ecs_games.rules.rulebook import effect
from ecs_games.rules.running import blame


def limit(world: World, variable: str, most: int) -> None:
    """Lower a variable to this maximum, if it is above it."""
    world.variables[variable] = min(world.variables[variable], most)


@effect
def change(firing: Firing, name: VariableName, sign: str, by: int) -> None:
    variables = firing.world.variables
    try:
        variables[name] = value = round(by if sign == "=" else calculate(variables[name], sign, by))
    except GameError as error:
        raise GameError(f"in the variable {name}, {error}") from None
    if name == "level":
        # Setting it to its present value restarts the level.
        firing.world.variables.on_level(value)


@effect
def change_field(firing: Firing, who: Who, field: Field, sign: str, by: int) -> None:
    world = firing.world
    for entity in firing.entities(who):
        value = by if sign == "=" else calculate(field.read(world.entities.components(entity)), sign, by)
        field.write(world, entity, value)


@dataclass(frozen=True, slots=True)
class Formula:
    """A field of a kind that is an expression. It is evaluated for each entity as that is made."""

    field: Field
    expression: Expression
    label: str

    def __call__(self, world: World, entity: int) -> None:
        try:
            self.field.write(world, entity, self.expression.value(Firing(world, entity)))
        except GameError as error:
            raise blame(self.label, error) from None
