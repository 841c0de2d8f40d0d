"""Path search: go to the nearest dot by the shortest path that no ghost can cut off.

The window tints the cells that were searched.

ecs-games play pacman --agent examples/path_agent.py
"""

from ecs_games import Playthrough
from ecs_games.board import distances, ways_for
from ecs_games.components import COMPASS

ACTION_FOR = {direction: name for name, direction in COMPASS.items()}
MARGIN = 2
"""A cell is safe if Pac-Man can get there at least this many steps before any ghost."""


def agent(play: Playthrough) -> str:
    world = play.world
    [pacman] = world.every("pacman")
    ghosts = [each for each in world.every("ghost") if not world.matches(each, "eaten")]
    dangers = [distances(world, each) for each in ghosts if not world.matches(each, "frightened")]
    exits = ways_for(world, pacman)
    start = world.cell_of(pacman)

    # The search is breadth first, so the first dot that it finds is the nearest.
    # Each entry is a cell, the number of steps to it, and the first action on the way there.
    queue = [(start, 0, "")]
    seen = {start}
    for cell, steps, first_action in queue:
        play.mark(cell, "lime")
        if first_action and world.at(*cell, "dot"):
            return first_action
        for direction, next_cell in exits[cell]:
            is_safe = all(steps + MARGIN < danger.get(next_cell, 999) for danger in dangers)
            if is_safe and next_cell not in seen:
                seen.add(next_cell)
                queue.append((next_cell, steps + 1, first_action or ACTION_FOR[direction]))

    # No dot is safe, so head for the farthest cell that is.
    _, _, first_action = queue[-1]
    return first_action
