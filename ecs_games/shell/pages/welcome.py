"""The offer to continue a saved game, which is on show behind it."""

from functools import partial

from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.game_menus import start_anew
from ecs_games.shell.pages.page import Choice, Menu
from ecs_games.shell.saves.slot import LoadedGame
from ecs_games.shell.screen import Line


class WelcomePage(Menu):
    title = "Welcome back"
    columns = 30
    # The game under it must not reload, and so begin, before the player has chosen.
    stands_alone = True

    def __init__(self, game: GamePage, loaded: LoadedGame) -> None:
        super().__init__(game.console)
        self._game, self._loaded = game, loaded
        game.preview(loaded)

    def lines(self) -> list[Line]:
        play = self._loaded.play
        return [Line(f"You left off in {play.level.title or f'Level {play.number}'}", "dim")]

    def choices(self) -> list[Choice]:
        return [
            Choice("Continue", self._continue, icon="play"),
            Choice("New game", partial(start_anew, self._game), icon="restart"),
        ]

    def back(self) -> None:
        self._game.close()

    def _continue(self) -> None:
        self.close()
        self._game.resume(self._loaded)
