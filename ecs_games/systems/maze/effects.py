"""The effects and places that a maze adds to the rules."""

from ecs_games.components import AI, Cell, Landmarks
from ecs_games.components.values import Seconds, Who
from ecs_games.rules.firing import Firing, place
from ecs_games.rules.rulebook import effect
from ecs_games.systems.maze import homing, moods
from ecs_games.systems.maze.survey import FRUIT_SPOT


@effect
def frighten(firing: Firing, who: Who, *, for_: Seconds) -> None:
    """Reverse hunters and make them `frightened`. The `waves` timer pauses meanwhile."""
    moods.frighten(firing.world, firing.entities(who), for_)


@effect(needs=AI)
def send_home(firing: Firing, who: Who = "self") -> None:
    """Mark entities with an `ai` as `eaten`, until they have got back to the house or to their start."""
    homing.send_home(firing.world, firing.entities(who))


@place
def fruit_spot(firing: Firing) -> list[Cell]:
    """In a `maze`, where fruit appears."""
    spot = (firing.world.resources.find(Landmarks) or Landmarks()).cells.get(FRUIT_SPOT)
    return [spot] if spot else []
