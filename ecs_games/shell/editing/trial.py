"""The pages on which the editor's level is played: by its author, and by the solver."""

from dataclasses import replace

from ecs_games.play.replay import Replay
from ecs_games.shell.console import Console, Page
from ecs_games.shell.icons import icon
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.playback import PlaybackPage
from ecs_games.shell.playing.presenter import Presenter
from ecs_games.shell.playing.session import Options
from ecs_games.shell.screen import Item, Panel, Pointer, Screen
from ecs_games.shell.watched_game import WatchedGame


class _WithBackButton(Page):
    """A finger has no Escape key, so it gets a button. In a terminal that would hide part of the board."""

    presenter: Presenter

    @property
    def _has_button(self) -> bool:
        return not (self.console.in_terminal or self.presenter.inspector)

    def pointer(self, pointer: Pointer) -> None:
        if self._has_button and pointer.kind == "press" and pointer.item == 0:
            self.close()
        else:
            super().pointer(pointer)

    def screen(self) -> Screen:
        screen = super().screen()
        if not self._has_button:
            return screen
        panel = screen.panel or Panel(place="below", columns=22)
        # It is not drawn as selected, since Enter belongs to the game.
        button = Item("Back to the editor", icon=icon("back"))
        return replace(screen, panel=panel._replace(items=(button,), selected=-1))


class TrialPage(_WithBackButton, GamePage):
    def __init__(self, console: Console, watched: WatchedGame) -> None:
        super().__init__(console, watched, Options(trial=True))


class SolutionPage(_WithBackButton, PlaybackPage):
    def __init__(self, console: Console, solution: Replay, verdict: str) -> None:
        super().__init__(console, solution)
        self._verdict = verdict

    def screen(self) -> Screen:
        return replace(super().screen(), title=self._verdict)
