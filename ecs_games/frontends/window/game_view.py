"""One game, as a view for anybody's arcade window."""

from pathlib import Path

import arcade

from ecs_games.components import Position
from ecs_games.core.world import World
from ecs_games.frontends.shared.frame import BoardView, Frame, Rect
from ecs_games.frontends.window.console_view import ConsoleView
from ecs_games.loading.game import Game
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.scene import Scene
from ecs_games.shell.console import Console
from ecs_games.shell.pages.opening import game_page
from ecs_games.shell.watched_game import WatchedGame


class GameView(ConsoleView):
    """Plays a game as `ecs-games play` does. To draw over it, override `on_draw` and call `super()` first."""

    def __init__(
        self,
        game: Game | str | Path,
        *,
        seed: int | None = None,
        level: int | str | Path = 1,
        window: arcade.Window | None = None,
    ) -> None:
        """`level` is the number of the level to begin with, or a level file to play in place of them all."""
        self._first, level_file = (level, None) if isinstance(level, int) else (1, Path(level))
        self._watched, self._seed = WatchedGame(game, level_file), seed
        if not 1 <= self._first <= len(self._watched.levels):
            raise ValueError(f"there is no level {level}; give one from 1 to {len(self._watched.levels)}")
        super().__init__(Console(), window)
        self._begin()

    @property
    def playthrough(self) -> Playthrough:
        """A restart or a reload makes a new one."""
        return self._page.play

    @property
    def world(self) -> World:
        """Each level has a new one."""
        return self._page.play.world

    @property
    def cell_size(self) -> float:
        """The side of a cell, in window coordinates."""
        board, _, ratio = self._placement()
        return board.cell / ratio

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        """A point of the board in window coordinates. The cell (x, y) has its middle at (x + 0.5, y + 0.5)."""
        board, frame, ratio = self._placement()
        across, down = board.pixel(x, y)
        return across / ratio, (frame.height - down) / ratio

    def center_of(self, entity: int) -> tuple[float, float]:
        """The middle of an entity as it is drawn, between cells, in window coordinates."""
        moving = self._placement()[0].scene.moving
        at = next((each for each in moving if each.entity == entity), None) or self.world.get(entity, Position)
        return self.to_window(at.x + 0.5, at.y + 0.5)

    def on_show_view(self) -> None:
        """After a quit, the game begins again."""
        super().on_show_view()
        if not self._console.pages:
            self._begin()

    def _begin(self) -> None:
        self._page = game_page(self._console, self._watched, seed=self._seed, first=self._first, saved=False)
        self._console.open(self._page)

    def _placement(self) -> tuple[BoardView, Frame, float]:
        """The board as it was last drawn, its frame, and the pixels to a unit of the window."""
        frame = self._frame or self._console.draw(self._lay_out)
        # After a quit, or in a tiny window, there is no board, and what is drawn on it shrinks to nothing.
        board = frame.shaken or BoardView(Scene(0, 0, (), ()), Rect(0, 0, 0, 0), 0)
        return board, frame, frame.width / max(self.width, 1)
