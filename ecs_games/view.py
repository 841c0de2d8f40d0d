"""Play a game inside your own arcade window. Importing this imports arcade."""

from ecs_games.frontends.window import ADD_ARCADE, has_arcade

if not has_arcade():
    raise ModuleNotFoundError(f"a window needs arcade; add it with `{ADD_ARCADE}`", name="arcade")

from ecs_games.frontends.window.game_view import GameView

__all__ = ["GameView"]
