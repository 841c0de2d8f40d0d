"""Play a game inside your own arcade window. Importing this imports arcade."""

from ecs_games.frontends.window.game_view import GameView

__all__ = ["GameView"]
