"""Where the rules' patterns last matched, for the inspector."""

from ecs_games.components import Cell
from ecs_games.core.events import Fired
from ecs_games.core.world import World


class RuleMatches:
    """Use it through `world.cache`. A world's log lasts one tick, and the inspector is opened long after."""

    def __init__(self, world: World) -> None:
        self.tick = 0
        self._fired: list[Fired] = []

    def note(self, world: World) -> None:
        """Call this after each tick."""
        if fired := [event for event in world.events.log if isinstance(event, Fired) and event.cells]:
            self.tick, self._fired = world.tick - 1, fired
        elif self.tick >= world.tick - 1:
            self._fired = []

    def by_rule(self, world: World) -> dict[str, list[tuple[Cell, ...]]]:
        """The cells of each match. There are none if that tick has been undone."""
        found: dict[str, list[tuple[Cell, ...]]] = {}
        for each in self._fired if self.tick < world.tick else ():
            found.setdefault(each.rule, []).append(each.cells)
        return found
