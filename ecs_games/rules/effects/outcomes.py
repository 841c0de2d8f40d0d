"""The effects that end a level."""

from ecs_games.components import Banner
from ecs_games.core.world import World


def win(world: World, text: str = "") -> None:
    """End the level as won. If that ends the game, the text is shown in place of `You win!`"""
    world.status = "won"
    world.resource(Banner).verdict = str(text)


def lose(world: World, text: str = "") -> None:
    """End the game as lost. The text is shown in place of `Game over`."""
    world.status = "lost"
    world.resource(Banner).verdict = str(text)


def restart(world: World) -> None:
    """Restart the level after this tick. Variables carry over as they do to a next level."""
    world.status = "restarting"
