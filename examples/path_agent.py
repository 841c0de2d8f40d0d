"""Path search: go to the nearest dot by the shortest way that no ghost can cut off. The window tints the
cells that were searched.

ecs-games play pacman --agent examples/path_agent.py
"""

from ecs_games import Playthrough, Position
from ecs_games.board import distances, ways_for
from ecs_games.components import COMPASS

NAMES = {way: name for name, way in COMPASS.items()}
MARGIN = 2


def agent(play: Playthrough) -> str:
    world = play.world
    [pacman] = world.every("pacman")
    ghosts = [each for each in world.every("ghost") if not world.matches(each, "eaten")]
    dangers = [distances(world, each) for each in ghosts if not world.matches(each, "frightened")]
    exits, start = ways_for(world, pacman), world.get(pacman, Position).cell

    # Breadth first, so the first dot that is met is the nearest. Each cell notes the first step towards it.
    queue, seen = [(start, 0, "")], {start}
    for cell, steps, first in queue:
        play.mark(cell, "lime")
        if first and world.at(*cell, "dot"):
            return first
        for way, end in exits[cell]:
            if end not in seen and all(steps + MARGIN < danger.get(end, 999) for danger in dangers):
                seen.add(end)
                queue.append((end, steps + 1, first or NAMES[way]))
    # No dot is safe, so make for the farthest cell that is.
    return queue[-1][2]
