"""The key under which a game's data is stored."""

from ecs_games.loading.game import Game


def game_key(game: Game) -> str:
    """A player's copy of a shipped game keeps its scores and keys apart from the original's."""
    return game.name if game.shipped else f"own/{game.name}"
