from ecs_games import Playthrough
from ecs_games.board import distances


def worth(future: Playthrough) -> float:
    """How good this position is. Higher is better."""
    world = future.world
    steps = distances(world, world.every("pacman")[0])
    to_dots = [steps[world.cell_of(dot)] for dot in world.every("dot")]
    to_ghosts = [steps.get(world.cell_of(ghost), 99) for ghost in world.every("ghost")]
    danger = max(4 - min(to_ghosts, default=99), 0)
    return world.variables["score"] - min(to_dots, default=0) - 100 * danger


def agent(play: Playthrough) -> str:
    return max(play.legal_actions(), key=lambda action: worth(play.after(action)))
