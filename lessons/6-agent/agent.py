from ecs_games import Playthrough
from ecs_games.board import distances


def worth(future: Playthrough) -> float:
    """How good this state of the game is. Higher is better."""
    world = future.world
    return world.variables["score"]


def agent(play: Playthrough) -> str:
    return max(play.legal_actions(), key=lambda action: worth(play.after(action)))
